"""What the judge of moves knows, and its one table of phases.

The blocks are `playing` until something halts them. A halt is named after its cause. While it lasts nothing is a move
and no fall is charged, and it ends as soon as the table that it asks for stands.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from podium.games.base import Handling
from podium.games.chapito.cards import Card, holds
from podium.games.chapito.moves import Move
from podium.tabletop.events import Tables
from podium.tabletop.table import Table

HaltReason = Literal["undo", "two_new", "removed", "foul", "moved", "tidy", "fell", "back", "clear", "build"]
Phase = Literal["playing", HaltReason]


@dataclass(frozen=True, slots=True)
class PhaseRules:
    illegal: bool = False  # it is buzzed, and to accept the table makes it the player's move (C17)
    ended_by_a_move: bool = False  # a set-down that leaves the table one legal move on is that move
    after_fall: bool = False  # it lasts while anything lies loose on a podium
    keeps_what_stands: bool = False  # it asks for no block that has gone (C19)
    afresh: bool = False  # what stood before does not matter, so the podiums need not know it


PHASES: Mapping[Phase, PhaseRules] = {
    "playing": PhaseRules(),
    "undo": PhaseRules(illegal=True, ended_by_a_move=True),  # a move went straight back (C6)
    "two_new": PhaseRules(illegal=True, ended_by_a_move=True),  # several blocks came into play at once
    "removed": PhaseRules(illegal=True, ended_by_a_move=True),  # blocks were taken out of play
    "foul": PhaseRules(illegal=True, ended_by_a_move=True),  # a player saw what no sensor sees (C5)
    "moved": PhaseRules(ended_by_a_move=True),  # the stacks changed while nobody watched
    "tidy": PhaseRules(after_fall=True, keeps_what_stands=True),  # something fell, and leaves play
    "fell": PhaseRules(after_fall=True),  # something fell, and is built again
    "back": PhaseRules(),  # Undo took a move back
    "clear": PhaseRules(afresh=True),  # a game begins on bare podiums (C1)
    "build": PhaseRules(afresh=True),  # a puzzle begins on its own table
}


@dataclass(frozen=True, slots=True)
class PlayedMove:
    """`before` is empty when the move cannot be taken back."""

    move: Move
    seat: int
    before: Tables


@dataclass(frozen=True, slots=True)
class SetDown:
    seat: int
    t_ms: int


@dataclass(frozen=True, slots=True)
class Lift:
    """The top of a stack is in the air. With no `seat`, it is in the hand of whoever moves next."""

    podium: str
    seat: int | None
    began_ms: int
    t_ms: int
    toppled: bool = False  # the crash came as the weight left, so no hand had it
    tidied: bool = False  # it was taken during a tidy-up, and need not come back


@dataclass(frozen=True, slots=True)
class CutShort:
    """The move that a crash interrupted, kept in case that was only an elbow on the table."""

    lift: Lift
    count: int
    standing: Tables
    trail: tuple[PlayedMove, ...]


@dataclass(frozen=True, slots=True)
class JudgedFall:
    """`at_ms` is when it happened, and is its identity wherever a page or an answer refers to it."""

    at_ms: int
    seat: int
    counted: bool = True  # not if it waits for a player's word
    moves_since: int = 0
    cut_short: CutShort | None = None
    disproved: bool = False  # its blocks were set down after all


@dataclass(frozen=True, slots=True)
class Blocks:
    """A table is several candidates while the tracker doubts which block is which."""

    standing: Tables = (Table(),)  # as the game has it, with the blocks in the air where they were lifted
    seen: Tables = (Table(),)  # as the tracker last said, without them
    phase: Phase = "playing"
    rewinds: bool = False  # going back unplays a move, and what falls is built again
    trail: tuple[PlayedMove, ...] = ()  # the last two moves, or all of them if it rewinds
    set_down: SetDown | None = None  # of the last move, until somebody has put blocks back
    lifts: tuple[Lift, ...] = ()
    fall: JudgedFall | None = None  # the latest
    obeyed_ms: int | None = None  # when the blocks were taken off that ended a halt, until play goes on
    buzzed: Move | None = None  # the illegal move, for when it is accepted
    unchecked: HaltReason | None = None  # the halt that begins if the next table is not the game's

    # As in the tracker's status.
    settling: bool = False
    tumbling: bool = False
    cluttered: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not self.standing:
            raise ValueError("a game always has a table")

    @property
    def halt(self) -> HaltReason | None:
        return None if self.phase == "playing" else self.phase

    @property
    def rules(self) -> PhaseRules:
        return PHASES[self.phase]

    @property
    def previous(self) -> Move | None:
        """The move that C6 protects."""
        return self.trail[-1].move if self.trail else None

    @property
    def handling(self) -> Handling:
        if self.halt or (self.lifts and all(lift.tidied for lift in self.lifts)):
            return "mending"
        return "carrying" if self.lifts else "still"

    def meets(self, *cards: Card) -> bool | None:
        """Whether the game's table matches them all. None if that depends on a doubt of the tracker's."""
        verdicts = {all(holds(card, table) for card in cards) for table in self.standing}
        return verdicts.pop() if len(verdicts) == 1 else None
