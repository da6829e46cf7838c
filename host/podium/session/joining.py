"""A phone's way to a name, and out again."""

from typing import Literal

from podium.messages import HostAction, Sender
from podium.messages.handlers import Handlers
from podium.session.actions import Sent
from podium.session.core import Session
from podium.session.seats import seat_of
from podium.text.errors import Refused
from podium.text.names import name_key, same_name, tidy_name

HANDLERS = Handlers[None]()


def names_on_offer(session: Session) -> list[str]:
    """The people in the game and on the start list, whose names a phone need not type."""
    seated = session.match.summary.players if session.match else ()
    listed = (player.name.strip() for player in session.start_list.now.players if not player.bot)
    names = [*(name for name in seated if session.human_seat(name) is not None), *filter(name_key, listed)]
    return [name for at, name in enumerate(names) if seat_of(name, names) == at]


def join(session: Session, typed: str, token: str, now_ms: int) -> str:
    """Returns the name as the table spells it. Anyone can type a name, so one that the table knows needs a yes."""
    name = tidy_name(typed)
    if _is_a_bots(session, name):
        raise Refused("name_taken")
    known = next((each for each in _known_names(session) if same_name(each, name)), None)
    name = tidy_name(known or name)
    session.seats.join(name, token, is_known=known is not None)
    session.seats_changed(now_ms)
    if not session.seats.waits(name):
        session.start_list.welcome(name)
    return name


def _is_a_bots(session: Session, name: str) -> bool:
    seated = session.match is not None and seat_of(name, session.match.summary.players) is not None
    listed = session.start_list.find(name)
    return session.human_seat(name) is None if seated else listed is not None and listed.bot


def _known_names(session: Session) -> list[str]:
    recorded = (record.name for record in session.journal.players())
    remembered = (memory.name for memory in session.settings.choices.remembered)
    return [*names_on_offer(session), session.start_list.now.soloist, *recorded, *remembered]


class Admit(HostAction):
    """Lets in a phone that waits for a yes, or puts one that was left out back on the start list."""

    do: Literal["admit"] = "admit"
    name: str


@HANDLERS.on
def _admit(session: Session, action: Admit, sent: Sent) -> None:
    session.start_list.welcome(session.seats.admit(action.name))
    session.seats_changed(sent.now_ms)


class Release(HostAction):
    do: Literal["release"] = "release"
    name: str


@HANDLERS.on
def _release(session: Session, action: Release, sent: Sent) -> None:
    """A phone that is sent away cannot take its name straight back. A no to a stranger leaves the owner's alone."""
    if not session.seats.waits(action.name):
        session.seats.forget(action.name)
    session.seats.release(action.name)
    session.seats_changed(sent.now_ms)


class Leave(HostAction):
    senders = Sender.PHONE
    do: Literal["leave"] = "leave"


@HANDLERS.on
def _leave(session: Session, action: Leave, sent: Sent) -> None:
    """In mid-game the player plays on at the shared screen. Otherwise they have gone."""
    name = str(sent.phone)
    if not session.seats.waits(name) and not (session.under_way and session.seat_of(name) is not None):
        session.start_list.drop(lambda player: same_name(player.name, name))
    session.seats.release(name)
    session.seats_changed(sent.now_ms)
