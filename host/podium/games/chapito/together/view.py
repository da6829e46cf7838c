"""What the co-operative game's screens show: everything but the order of the pile."""

from typing import Literal

from podium.games.chapito import halts
from podium.games.chapito.cards import Card, podium_of
from podium.games.chapito.halts import Halt
from podium.games.chapito.ringmaster import YesOrNoView, yes_or_no
from podium.games.chapito.together.offer import Level
from podium.games.chapito.together.rules import FALL_COST, Member, Scored, State
from podium.messages import View
from podium.tabletop.table import Table


class SharedPhoto(View):
    seat: int
    card: Card
    table: Table
    podium: str


class TogetherView(View):
    game: Literal["together"] = "together"
    seat: int | None
    players: list[Member]
    level: Level
    turn: int
    cards: list[Card]
    goal: int
    album: list[SharedPhoto]
    budget: int
    moves: int
    moves_left: int
    fall_cost: int
    can_forgive: bool
    fall: int | None  # the one that can be forgiven
    accepting_costs: bool  # a move
    table: Table | None
    halt: Halt | None
    asking: YesOrNoView | None
    outcome: Literal["won", "lost"] | None


def view(state: State, seat: int | None) -> TogetherView:
    def photo(scored: Scored) -> SharedPhoto:
        card = state.card(scored.card)
        podium = podium_of(card.characters[0], scored.table)
        return SharedPhoto(seat=scored.seat, card=card, table=scored.table, podium=podium)

    return TogetherView(
        seat=seat,
        players=list(state.players),
        level=state.level,
        turn=state.turn,
        cards=state.open_cards,
        goal=state.goal,
        album=[photo(scored) for scored in state.album],
        budget=state.budget,
        moves=state.moves,
        moves_left=max(0, state.moves_left),
        fall_cost=FALL_COST,
        can_forgive=state.can_forgive,
        fall=state.fell_at_ms,
        accepting_costs=state.accepting_costs,
        table=state.blocks.seen[0] if state.blocks.seen else None,
        asking=yes_or_no(state.asking),
        halt=None if state.outcome else halts.view(state.blocks),
        outcome=state.outcome,
    )
