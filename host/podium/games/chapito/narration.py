"""The ringmaster's lines in words, for the three games with blocks."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from podium.games.base import Say
from podium.games.chapito import calls, questions
from podium.games.chapito.state import State
from podium.games.narration import Narration, Room, every_wording, with_names
from podium.text.wording import Wording

_UNNAMED = {"ringmaster.is_held": "ringmaster.any_held", "ringmaster.did_fall": "ringmaster.any_fall"}


class BlockNarration(Narration):
    def words(self, line: Say, wording: Wording, room: Room) -> str:
        if line.key == "ringmaster.how_to_answer" and not room.player_buttons:
            if room.simulated:
                return wording.text("ringmaster.answer_on_screen")
            yes, no = wording.podium(questions.YES_PODIUM), wording.podium(questions.NO_PODIUM)
            return wording.text("ringmaster.answer_on_podiums", yes=yes, no=no)
        params: Mapping[str, Any] = line.params
        if line.key in _UNNAMED and any(block in room.unsure for block in params["characters"]):
            return wording.text(_UNNAMED[line.key])
        if isinstance(card := line.params.get("wanted"), Mapping):
            line = replace(line, params={**line.params, "wanted": _card_text(card, wording)})
        return super().words(line, wording, room)

    def holds(self, topic: str, state: Any, room: Room) -> bool | None:
        return {"turn": not room.table_lost, "question": room.tracker_asks}.get(topic)


class ChapitoNarration(BlockNarration):
    def holds(self, topic: str, state: State, room: Room) -> bool | None:
        if topic == "question":
            return room.tracker_asks or state.asking is not None
        if topic == "photo":
            return bool(calls.freezes_on(state, None))
        return super().holds(topic, state, room)

    def likely(self, state: State) -> Iterator[Say]:
        players = list(enumerate(state.players))
        players = players[state.turn + 1 :] + players[: state.turn + 1]
        yield Say("halt.undo")
        for key in ("turn", "who_called", "holds", "none_holds", "wrong", "fall"):
            for seat, player in players:
                yield from every_wording(f"ringmaster.{key}", name=player.name, count=state.score(seat) + 1)


class PuzzleNarration(BlockNarration):
    def likely(self, state: Any) -> Iterator[Say]:
        yield Say("puzzle.so_far", {"count": state.moves + 1})


class TogetherNarration(BlockNarration):
    def likely(self, state: Any) -> Iterator[Say]:
        yield Say("together.moves_left", {"count": state.moves_left - 1})
        for name in state.names:
            yield Say("turn.of", {"name": name})


def _card_text(card: Mapping[str, Any], wording: Wording) -> str:
    named = with_names(card, wording)
    places = dict(zip(("first", "second", "third"), named["characters"], strict=False))
    return wording.text(f"card.{card['kind']}", names=named["characters"], **named, **places)
