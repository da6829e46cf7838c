"""A game of Chapito as it is in memory. `saving` says which parts are stored, and how."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, Literal

from podium.games.base import Announce, Effect, ScoredCard, Step
from podium.games.chapito.blocks import Blocks, HaltReason
from podium.games.chapito.cards import Card, Verdict
from podium.games.chapito.ledger import Ledger, Photo
from podium.games.chapito.past_table import PastTable
from podium.games.chapito.setup import Player, Setup
from podium.tabletop.events import Question, Tables
from podium.tabletop.table import Table
from podium.text.errors import Refused

PENALTY_OPEN_MOVES = 8
READING_MS = 1500  # a press this soon after a question was meant for the one before it, or for none

# "watching" is the referee alone, with no players. A win is "finishing" while others may still share it (C14).
# A halt is the judge's affair. One that began before a win waits under it, in case the win is undone.
Phase = Literal["watching", "playing", "finishing", "over"]


@dataclass(frozen=True, slots=True)
class CallMoment:
    """What a call is judged on (C13): the table at `t_ms`, or the one from just before a lift."""

    t_ms: int
    table: PastTable
    before_lift: PastTable | None = None
    settling: bool = False  # it waits for a set-down
    spoiled: bool = False  # that set-down was illegal

    @property
    def past_tables(self) -> tuple[PastTable, ...]:
        return (self.table, self.before_lift) if self.before_lift else (self.table,)

    def with_each(self, change: Callable[[PastTable], PastTable]) -> "CallMoment":
        return replace(self, table=change(self.table), before_lift=self.before_lift and change(self.before_lift))


@dataclass(frozen=True, slots=True)
class Freeze:
    """A pressed Photo! button, a seat's or the table's (`owner` None). The laptop's own never expires."""

    owner: int | None
    moment: CallMoment
    expires_ms: int | None = None
    card: str | None = None  # a tagged card that holds, and whose player is not known yet
    one_press: bool = False  # by the seat's own button, so the laptop and the podiums take the card
    unread_since_ms: int | None = None  # the host has yet to find which real cards that press can mean
    used: bool = False  # the table's, once a real card has been called on it: the next set-down lets it go


CallWay = Literal["laptop", "phone", "one_press"]


@dataclass(frozen=True, slots=True)
class Call:
    """A card shown and not judged yet. It has no seat when nobody is known to hold it, and no card on trust."""

    seat: int | None
    card: str | None
    moment: CallMoment
    t_ms: int
    way: CallWay = "laptop"


@dataclass(frozen=True, slots=True)
class JudgedCall:
    """A call on trust has no card, and nor has a one-press call that wins nothing."""

    number: int
    seat: int | None
    card: str | None
    verdict: Verdict
    way: CallWay = "laptop"


@dataclass(frozen=True, slots=True)
class Penalty:
    """The latest fall, which `at_ms` identifies. `turn` and `moves` are as they were then; `photo` is its cost."""

    seat: int
    photo: Photo | None
    at_ms: int
    turn: int
    moves: int


@dataclass(frozen=True, slots=True)
class Win:
    """The first winning call. While the game is finishing, calls made together with it may share it (C14)."""

    called_ms: int
    moment_ms: int
    table: Table | None


@dataclass(frozen=True, slots=True)
class Calling:
    """The calls under way, and the latest verdicts."""

    freezes: tuple[Freeze, ...] = ()
    calls: tuple[Call, ...] = ()
    judged: tuple[JudgedCall, ...] = ()
    verdict_count: int = 0  # only ever grows, so that a verdict's number is its identity
    before_lift: CallMoment | None = None  # as the latest lift began


@dataclass(frozen=True, slots=True)
class OpenHand:
    seat: int
    until_ms: int


@dataclass(frozen=True, slots=True)
class LastCall:
    """The latest call with real cards, while it may be disputed. It was judged when `moves` moves had been made."""

    judged: JudgedCall
    moment: CallMoment
    moves: int


@dataclass(frozen=True, slots=True)
class CardCheck:
    """Check this card, on the table of `call` or else of when it was opened."""

    moment: CallMoment
    call: JudgedCall | None = None
    card: Card | None = None


@dataclass(frozen=True, slots=True)
class Showing:
    """Who is looking at what."""

    secret: frozenset[int] = frozenset()  # the seats of phones and bots
    peek: OpenHand | None = None  # the hand that is open on the laptop
    last_call: LastCall | None = None
    check: CardCheck | None = None


@dataclass(frozen=True, slots=True)
class Asking:
    """The tracker's question. The players have said no to `refused` of its answers.

    `since_ms` is when it was put in its present form, and is the identity that an answer refers to.
    """

    question: Question
    since_ms: int
    refused: int = 0

    def was_heard(self, now_ms: int) -> bool:
        return now_ms >= self.since_ms + READING_MS


@dataclass(frozen=True, slots=True)
class State:
    setup: Setup
    phase: Phase
    win: Win | None = None  # when finishing or over
    moves: int = 0  # only ever grows, so that it tells whether play has gone on

    # What Undo takes back, with the win.
    turn: int = 0
    ledger: Ledger = field(default_factory=Ledger)
    falls: tuple[int, ...] = ()
    penalty: Penalty | None = None
    rests_until: tuple[int, ...] = ()  # by seat: its button works again once `moves` is this

    blocks: Blocks = field(default_factory=Blocks)
    calling: Calling = field(default_factory=Calling)

    # Never stored.
    screens: Showing = field(default_factory=Showing)
    asking: Asking | None = None

    def won(self, win: Win) -> "State":
        return replace(self, phase="finishing", win=win)

    def without_win(self) -> "State":
        return replace(self, phase="playing", win=None)

    def with_calling(self, **changes: Any) -> "State":
        return replace(self, calling=replace(self.calling, **changes))

    def with_screens(self, **changes: Any) -> "State":
        return replace(self, screens=replace(self.screens, **changes))

    @property
    def players(self) -> tuple[Player, ...]:
        return self.setup.players

    @property
    def seats(self) -> range:
        return range(len(self.players))

    @property
    def tables(self) -> Tables:
        return self.blocks.seen

    @property
    def halt(self) -> HaltReason | None:
        return self.blocks.halt

    def card(self, card_id: str) -> Card:
        if card := self.setup.cards.get(card_id):
            return card
        raise Refused("no_such_card", card=card_id[:40])

    def score(self, seat: int) -> int:
        return len(self.ledger.photos(seat))

    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.seats if self.score(seat) >= self.players[seat].target)

    def next_seat(self, seat: int) -> int:
        return (seat + 1) % len(self.players)

    def rest_left(self, seat: int) -> int:
        """The moves until this seat's button works again."""
        return max(0, self.rests_until[seat] - self.moves)

    def freeze_of(self, owner: int | None) -> Freeze | None:
        return next((freeze for freeze in self.calling.freezes if freeze.owner == owner), None)

    def open_penalty(self) -> Penalty | None:
        """The latest penalty, while it can still be cancelled, moved or paid with another card."""
        penalty = self.penalty
        if penalty is None or self.win or self.moves - penalty.moves > PENALTY_OPEN_MOVES:
            return None
        return None if penalty.photo and self.ledger.is_scored(penalty.photo.card) else penalty

    def refilled(self, first_seat: int) -> "State":
        """A card whose return may yet be cancelled is drawn last, so that cancelling disturbs no hand."""
        penalty = self.open_penalty()
        returned = penalty.photo.card if penalty and penalty.photo else None
        return replace(self, ledger=self.ledger.refilled(first_seat, drawn_last=returned, suits=self._suits))

    def random(self, purpose: str) -> Random:
        """The same numbers for the same game at the same point."""
        return Random(f"{self.setup.seed} {self.moves} {purpose}")

    def announce(
        self, event: Literal["turn", "photo", "fall"], seat: int | None, photo: ScoredCard | None = None
    ) -> Effect:
        return Announce(event, () if seat is None else (self.players[seat].name,), photo)

    def _suits(self, seat: int, card_id: str) -> bool:
        return self.card(card_id).kind in self.players[seat].kinds


def then(step: Step[State], follow: Callable[[State], Step[State]]) -> Step[State]:
    """Two steps as one."""
    second = follow(step.state)
    return Step(second.state, step.effects + second.effects, step.undoable or second.undoable)
