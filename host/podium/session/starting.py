"""What the pages may ask before a game: who plays, and starting."""

import json
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from podium.games.registry import GAMES
from podium.messages import HostAction
from podium.messages.handlers import Handlers
from podium.messages.kinds import Declared, Word
from podium.session.actions import Sent
from podium.session.core import Session
from podium.text.errors import Refused
from podium.text.names import MAX_NAME_CHARS

HANDLERS = Handlers[None]()


class StartGame(HostAction):
    """All that the Start button does, so that it is done whole or not at all."""

    do: Literal["start"] = "start"
    game: Word
    setup: Annotated[JsonValue, Declared("object")]  # that game's form
    bots: tuple[int, ...] | None = None  # seats
    ask_first: bool = False  # then it is refused, after every other check, if it would end a game under way
    with_phones: bool | None = None  # False: its players' phones lose their seats, and every hand is on the screen
    clear_table: bool = False  # of simulated blocks


@HANDLERS.on
def _start(session: Session, action: StartGame, sent: Sent) -> None:
    if action.game not in GAMES:
        raise Refused("bad_request", field="game")
    match, opening = session.deal(GAMES[action.game], json.dumps(action.setup), action.bots or (), sent.now_ms)
    if action.ask_first and session.under_way:
        raise Refused("game_under_way")
    if action.with_phones is not None:
        session.start_list.keep_phones(action.with_phones)
        for name in () if action.with_phones else match.summary.players:
            session.seats.release(name)
    session.begin(match, opening, sent.now_ms, action.clear_table)


class PlayAgain(HostAction):
    do: Literal["again"] = "again"


@HANDLERS.on
def _play_again(session: Session, action: PlayAgain, sent: Sent) -> None:
    session.start_next(sent.now_ms)


class NamePlayer(HostAction):
    do: Literal["name_player"] = "name_player"
    player: Annotated[int, Field(ge=0)]
    name: Annotated[str, Field(max_length=4 * MAX_NAME_CHARS)]


@HANDLERS.on
def _name_player(session: Session, action: NamePlayer, sent: Sent) -> None:
    session.start_list.rename(action.player, action.name)


class AddPlayer(HostAction):
    do: Literal["add_player"] = "add_player"
    blanks: Annotated[int, Field(ge=0)] = 0  # the empty boxes that the form shows beyond the list
    bot: bool = False


@HANDLERS.on
def _add_player(session: Session, action: AddPlayer, sent: Sent) -> None:
    session.start_list.add(action.blanks, action.bot)


class RemovePlayer(HostAction):
    do: Literal["remove_player"] = "remove_player"
    player: int


@HANDLERS.on
def _remove_player(session: Session, action: RemovePlayer, sent: Sent) -> None:
    session.start_list.remove(action.player)
