"""What is stored of a game. What is loaded is checked, so that a damaged file is found now and not mid-game.

Left out, since the session tells them again: which seats are secret, an open hand, a dispute and the open question.
A change to `StoredGame`, or to a record in it, needs a step in
`migrations`, unless it is a new field with a default.
"""

from dataclasses import dataclass, fields
from typing import TypeVar

from podium.games.chapito.blocks import Blocks
from podium.games.chapito.cards import CHARACTER_COUNT, holds
from podium.games.chapito.ledger import Ledger
from podium.games.chapito.setup import Setup
from podium.games.chapito.state import Calling, Penalty, Phase, State, Win
from podium.tabletop.table import CHARACTERS

Record = TypeVar("Record")


@dataclass(frozen=True, slots=True)
class StoredGame:
    setup: Setup
    phase: Phase
    win: Win | None
    moves: int
    turn: int
    ledger: Ledger
    falls: tuple[int, ...]
    penalty: Penalty | None
    rests_until: tuple[int, ...]
    blocks: Blocks
    calling: Calling


def to_record(state: State) -> StoredGame:
    return _copy(StoredGame, state)


def from_record(game: StoredGame) -> State:
    state = _copy(State, game)
    if not (_cards_add_up(state) and _seats_exist(state) and _phase_fits(state)):
        raise ValueError("the cards, the seats or the phase of this game do not add up")
    return state


def _copy(into: type[Record], source: object) -> Record:
    """The fields that are stored."""
    return into(**{field.name: getattr(source, field.name) for field in fields(StoredGame)})


def _cards_add_up(state: State) -> bool:
    ledger, deck = state.ledger, state.setup.cards
    placed = [card for cards in (*ledger.hands, *ledger.promised, ledger.pile) for card in cards]
    placed += [photo.card for photo in ledger.album if photo.card]
    called = [each.card for each in state.calling.calls] + [each.card for each in state.calling.judged if each.card]
    return (
        all(len(set(card.characters) & set(CHARACTERS)) == CHARACTER_COUNT[card.kind] for card in deck.values())
        and {*placed, *called} <= deck.keys()
        and len(set(placed)) == len(placed)
        and (state.setup.mode != "hands" or len(placed) == len(deck))
        and all(holds(deck[photo.card], photo.table) for photo in ledger.album if photo.card)
    )


def _seats_exist(state: State) -> bool:
    count = len(state.players)
    hands = count if state.setup.mode == "hands" else 0
    seats = [photo.seat for photo in state.ledger.album] + ([state.turn] if count else [])
    seats += [state.penalty.seat] if state.penalty else []
    seats += [state.blocks.fall.seat] if state.blocks.fall else []
    return (
        len(state.falls) == len(state.rests_until) == count
        and len(state.ledger.hands) == len(state.ledger.promised) == hands
        and all(0 <= seat < count for seat in seats)
    )


def _phase_fits(state: State) -> bool:
    if not state.players:
        return state.phase == "watching"
    return state.phase in (("finishing", "over") if state.win else ("playing",))
