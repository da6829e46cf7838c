"""The co-operative game. Any open card that holds is scored at once, each move spends one of the budget, and a fall
spends several. Falls are the troupe's, so nobody is blamed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from podium.games.chapito import judge
from podium.games.chapito.blocks import Blocks
from podium.games.chapito.cards import Card
from podium.games.chapito.judge import Ruled, Ruling
from podium.games.chapito.setup import Emblem
from podium.games.chapito.state import Asking
from podium.games.chapito.together.offer import BUDGETS, Level
from podium.tabletop.table import Table
from podium.text.errors import Refused

PLAYERS = range(1, 7)
OPEN_CARDS = 3
GOAL = 12
FALL_COST = 2


@dataclass(frozen=True, slots=True)
class Member:
    name: str
    emblem: Emblem


@dataclass(frozen=True, slots=True)
class Scored:
    card: str
    seat: int
    table: Table


@dataclass(frozen=True, slots=True)
class State:
    players: tuple[Member, ...]
    deck: tuple[Card, ...]
    level: Level
    seed: int
    pile: tuple[str, ...]
    open: tuple[str, ...]
    blocks: Blocks
    budget: int
    goal: int = GOAL
    turn: int = 0
    moves: int = 0
    falls: int = 0
    album: tuple[Scored, ...] = ()
    fell_at_move: int | None = None  # of the latest fall, until it is forgiven
    fell_at_ms: int | None = None
    asking: Asking | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def moves_left(self) -> int:
        return self.budget - self.moves - FALL_COST * self.falls

    @property
    def open_cards(self) -> list[Card]:
        return [self.card(card) for card in self.open]

    @property
    def in_doubt(self) -> bool:
        """Whether a card waits for the tracker to learn which block is which."""
        return any(self.blocks.meets(card) is None for card in self.open_cards)

    @property
    def outcome(self) -> Literal["won", "lost"] | None:
        if len(self.album) >= self.goal:
            return "won"
        return "lost" if self.moves_left < 0 or (self.moves_left == 0 and not self.in_doubt) else None

    @property
    def can_forgive(self) -> bool:
        """For a round, since a tidy-up can be over before anybody has objected."""
        return self.fell_at_move is not None and self.moves <= self.fell_at_move + len(self.players)

    @property
    def accepting_costs(self) -> bool:
        """A move, unless the game has yet to begin or a fall has been paid for."""
        return not (self.blocks.rules.afresh or self.blocks.rules.after_fall)

    def card(self, card_id: str) -> Card:
        return next(card for card in self.deck if card.id == card_id)


def new_game(players: Sequence[Member], deck: Sequence[Card], level: Level, seed: int) -> State:
    if len(deck) < GOAL:
        raise Refused("deck_too_small_to_share", cards=len(deck), needed=GOAL)
    random = Random(seed)
    ids = tuple(card.id for card in random.sample(deck, len(deck)))
    blocks = judge.opening(Table(), "clear")
    state = State(tuple(players), tuple(deck), level, seed, ids[OPEN_CARDS:], ids[:OPEN_CARDS], blocks, BUDGETS[level])
    return replace(state, turn=random.randrange(len(players)))


def sensed(state: State, event: object) -> tuple[State, tuple[Ruling, ...]]:
    if state.outcome:
        return replace(state, blocks=judge.watch(state.blocks, event)), ()
    blocks, rulings = judge.hear(state.blocks, event, state.turn)
    return state if blocks is state.blocks else _ruled(state, (blocks, rulings)), rulings


def accept(state: State) -> State:
    """Play goes on from what stands."""
    if state.outcome:
        raise Refused("nothing_to_accept")
    blocks, _ = judge.accept(state.blocks, state.turn)
    return _ruled(state, (blocks, (Ruling("moved", state.turn),) if state.accepting_costs else ()))


def forgive(state: State, fall: int | None) -> State:
    if not state.can_forgive or fall not in (None, state.fell_at_ms):
        raise Refused("no_penalty")
    if state.outcome:  # the blocks may have been put away since
        return _ruled(_forgiven(state), (judge.as_seen(state.blocks), ()))
    return _ruled(_forgiven(state), judge.excuse(state.blocks, state.fell_at_ms))


def undone(state: State, earlier: State) -> State:
    """The blocks go back too, unless they fell."""
    if state.falls != earlier.falls:
        blocks = judge.as_seen(state.blocks) if state.outcome else state.blocks
    else:
        blocks = judge.back_to(state.blocks, earlier.blocks, "clear" if earlier.blocks.halt == "clear" else "back")
    return replace(reshuffled(state, earlier), blocks=blocks)


def reshuffled(state: State, earlier: State) -> State:
    """`earlier` with its pile in a new order, as the next cards may have been seen since."""
    pile = Random(f"{state.seed} {state.pile}").sample(earlier.pile, len(earlier.pile))
    return replace(earlier, pile=tuple(pile), asking=state.asking)


def _ruled(state: State, ruled: Ruled) -> State:
    """What each ruling costs the troupe."""
    blocks, rulings = ruled
    state = replace(state, blocks=blocks)
    for ruling in rulings:
        match ruling.kind:
            case "moved" | "taken_back":
                count = 1 if ruling.kind == "moved" else -1
                state = replace(state, moves=state.moves + count, turn=(state.turn + count) % len(state.players))
            case "fell":
                state = replace(state, falls=state.falls + 1, fell_at_move=state.moves, fell_at_ms=ruling.fall)
            case "never_fell" if state.fell_at_ms == ruling.fall:
                state = _forgiven(state)
    return _scored(state)


def _forgiven(state: State) -> State:
    return replace(state, falls=state.falls - 1, fell_at_move=None, fell_at_ms=None)


def _scored(state: State) -> State:
    """A card that is turned up may hold already, and so may the next."""
    while not state.blocks.halt and len(state.album) < state.goal and state.moves_left >= 0:
        card = next((card.id for card in state.open_cards if state.blocks.meets(card)), None)
        if card is None:
            break
        slot, mover = state.open.index(card), (state.turn - 1) % len(state.players)
        state = replace(
            state,
            open=(*state.open[:slot], *state.pile[:1], *state.open[slot + 1 :]),
            pile=state.pile[1:],
            album=(*state.album, Scored(card, mover, state.blocks.standing[0])),
        )
    return state
