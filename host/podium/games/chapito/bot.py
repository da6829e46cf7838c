"""A player that sees only its own hand and the table, and looks one move ahead, as most children do."""

from collections.abc import Sequence
from itertools import pairwise

from podium.games.base import Repair
from podium.games.chapito import doubts
from podium.games.chapito.actions import Accept, Claim, Decide
from podium.games.chapito.cards import Card, holds
from podium.games.chapito.moves import Move, legal_moves
from podium.games.chapito.state import State
from podium.tabletop.table import Table

IN_PLAY_WORTH = 0.25  # of a character that is on a podium at all, next to one that is in its place
WHIM = 0.15  # the share of idle turns played at random, which keeps two bots from shuffling the same blocks for ever


def choose_call(state: State, seat: int, seen: Table | None = None) -> Claim | None:
    """The action that shows every card of this seat that holds: on the table that it has `seen`, or for sure."""
    if state.halt or state.win or not state.tables:
        return None
    tables = (seen,) if seen in state.tables else state.tables
    waiting = {call.card for call in state.calling.calls}
    cards = [
        card.id for card in _hand(state, seat) if card.id not in waiting and all(holds(card, table) for table in tables)
    ]
    return Claim(cards=tuple(cards)) if cards else None


def choose_move(state: State, seat: int, seen: Table | None = None) -> Move | None:
    """None unless it is this seat's turn and nobody is busy with the table."""
    if seat != state.turn or state.halt or state.win or state.freeze_of(None) or not state.tables:
        return None
    table = seen or state.tables[0]
    hand, random = _hand(state, seat), state.random(f"bot {table}")
    moves = list(legal_moves(table, state.blocks.previous))
    random.shuffle(moves)
    best = max(moves, key=lambda move: _worth(hand, move.played_on(table)))
    scores = any(holds(card, best.played_on(table)) for card in hand)
    return moves[0] if not scores and random.random() < WHIM else best


def _hand(state: State, seat: int) -> list[Card]:
    return [state.card(card) for card in state.ledger.hands[seat]] if state.setup.mode == "hands" else []


def _worth(hand: Sequence[Card], table: Table) -> tuple[int, float]:
    places = {block: (podium, floor) for podium, stack in table.items() for floor, block in enumerate(stack, 1)}
    progress = [_progress(card, places) for card in hand]
    return sum(done == 1 and holds(card, table) for card, done in zip(hand, progress, strict=True)), sum(progress)


def _progress(card: Card, places: dict[str, tuple[str, int]]) -> float:
    """How much of the card is in place, from 0 to 1."""
    spots = [places.get(character) for character in card.characters]
    if card.kind == "trio":
        met = [spot is not None and spot[0] == card.podium for spot in spots]
    elif card.kind == "floor":
        met = [spot is not None and spot[1] == card.floor for spot in spots]
    else:
        met = [bool(low and high and low[0] == high[0] and low[1] < high[1]) for low, high in pairwise(spots)]
    return (sum(met) + IN_PLAY_WORTH * sum(spot is not None for spot in spots)) / (
        len(met) + IN_PLAY_WORTH * len(spots)
    )


class SeatedBot:
    """The bot, as the session seats it."""

    def call(self, state: State, seat: int, seen: Table) -> Claim | None:
        return choose_call(state, seat, seen)

    def answer(self, state: State, seen: Table) -> Decide | None:
        doubt = doubts.open_doubt(state)
        if doubt is None:
            return None
        fitting = [candidate.then for candidate in doubt.past.candidates if candidate.now == seen]
        if not fitting:
            return Decide()
        return Decide(**doubt.place._asdict(), block=fitting[0].at(doubt.place) or doubts.NOBODY)

    def move(self, state: State, seat: int, seen: Table) -> Move | None:
        return choose_move(state, seat, seen)

    def waits(self, state: State) -> bool:
        return bool(state.calling.freezes)

    def repair(self, state: State, seen: Table) -> Repair | None:
        if state.halt is None or state.win:
            return None
        return Repair(seen if seen in state.blocks.standing else state.blocks.standing[0], Accept())
