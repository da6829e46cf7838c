"""What the tracker says of the table. It speaks of blocks, never of cards or players.

`tables` is every table that still explains the evidence, likeliest first, without the blocks in the air.
One table means sure; several mean doubt; none means lost.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from podium.tabletop.table import Stack, Table

Tables = tuple[Table, ...]
Reason = Literal["toppled", "struck", "rang", "missing", "said", "weighed", "lifted", "alike", "loose", "lost"]
FaultKind = Literal["silent", "frozen", "railed", "floating", "noisy"]
AdviceKind = Literal["gain", "creeps", "rubs", "slow", "uneven"]


class Clue(NamedTuple):
    """One of `tracker/clues.py`, and what it added to the odds of a fall."""

    name: str
    value: float
    worth: float


@dataclass(frozen=True, slots=True)
class Evidence:
    """Why the tracker said what it did.

    | reason  | At `at_ms`                                                                  |
    |---------|-----------------------------------------------------------------------------|
    | toppled | `grams` left `podium` as no hand takes them                                 |
    | struck  | something hit `podium` with `grams` of force                                |
    | rang    | the table rang, with `grams` in the air                                     |
    | missing | `grams` were lifted off `podium`, and play has gone on without them         |
    | said    | a player said so                                                            |
    | weighed | `podium` gained `grams`; `odds` is then the lead over the next best account |
    | lifted  | `grams` were lifted off `podium`, and are still away                        |
    | alike   | `podium` has a block of `grams`, which more than one block weighs           |
    | loose   | `podium` bears `grams` more than its stack                                  |
    | lost    | no account explains the weight on `podium`                                  |
    """

    reason: Reason
    at_ms: int
    podium: str | None = None
    grams: float = 0.0
    odds: float = 0.0
    clues: tuple[Clue, ...] = ()


@dataclass(frozen=True, slots=True)
class Lifted:
    """The top `count` blocks of a podium are in the air. A hand first touched them at `began_ms`."""

    t_ms: int
    tables: Tables
    podium: str
    count: int
    began_ms: int
    evidence: Evidence | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Placed:
    """`count` blocks came to rest on `podium`, which they first touched at `began_ms`.

    `source` is where they were lifted, or None if they entered play.
    """

    t_ms: int
    tables: Tables
    podium: str
    count: int
    source: str | None
    began_ms: int
    evidence: Evidence | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Removed:
    """Blocks in the air were set aside, and did not fall: all of them, or those lifted before `before_ms`."""

    t_ms: int
    tables: Tables
    before_ms: int | None = None


@dataclass(frozen=True, slots=True)
class Gasped:
    """Something may have fallen. It costs nothing: `Fell` follows only if the evidence becomes overwhelming."""

    t_ms: int
    evidence: Evidence


@dataclass(frozen=True, slots=True)
class Fell:
    """Once a tumble. Blocks that fell or were in hand have left play; `Corrected` follows if more of them go.

    `at_ms` is when it happened, as near as is known. `by` is what told: an impact, play going on
    without the missing blocks, or a player's answer.
    """

    t_ms: int
    tables: Tables
    at_ms: int
    by: Literal["impact", "missing", "answer"]
    evidence: Evidence | None = field(default=None, compare=False)
    counts: bool = True  # the session clears it when nobody is to pay, unless a `Fell` with this `at_ms` follows
    carried: Stack = ()  # what the next move had lifted by then, which stays in play


@dataclass(frozen=True, slots=True)
class Corrected:
    """The belief changed with no move: first sight, doubt settled, a fix by hand, a resync, the end of a tumble."""

    t_ms: int
    tables: Tables


@dataclass(frozen=True, slots=True)
class Status:
    """Whether the table on record is current and at rest. The tracker alone decides that."""

    t_ms: int
    known_until_ms: int = 0  # all that happened before this time has been told
    settling: bool = False  # a set-down is under way
    tumbling: bool = False  # blocks of a fall that has been told are still coming down, or lie loose on a podium
    cluttered: tuple[str, ...] = ()  # podiums with weight that is no part of their stack: a fallen block, a hand, a cup
    faults: tuple[tuple[str, FaultKind], ...] = ()  # podiums that cannot be heard or believed


@dataclass(frozen=True, slots=True)
class Advice:
    """A podium weighs badly. Each is told once, and play goes on.

    | advice | The podium                                   | The likely cure                                    |
    |--------|----------------------------------------------|----------------------------------------------------|
    | gain   | reads some per cent more or less than others | calibrate it again                                 |
    | creeps | goes on changing after a load has come       | tighten the cell's screws, and free its wires      |
    | rubs   | weighs the same blocks differently each time | find what touches the platform                     |
    | slow   | samples about 10 times a second              | set the HX711 to 80; till then players call falls  |
    | uneven | loses samples, or sends spoiled ones         | check the HX711's wires and the supply             |
    """

    t_ms: int
    podium: str
    advice: AdviceKind


TableEvent = Lifted | Placed | Removed | Gasped | Fell | Corrected | Status | Advice


@dataclass(frozen=True, slots=True)
class Correction:
    """The players' word, which is final: the only thing that comes back up to the tracker.

    | kind    | Says                                                          |
    |---------|---------------------------------------------------------------|
    | answer  | `choice`, to the question that is being asked                 |
    | name    | the block on `podium` at `floor` is `choice`                  |
    | set     | `table` stands, and nothing is in the air                     |
    | resync  | the stacks are wrong: find them again                         |
    | accept  | what is on the podiums stands, and nothing is in the air      |
    | aside   | the blocks in the air are out of play, and did not fall       |
    | fall    | something fell                                                |
    | handled | the blocks on `podium` from `floor` up may be in a new order  |
    """

    kind: Literal["answer", "name", "set", "resync", "accept", "aside", "fall", "handled"]
    choice: str | None = None
    table: Table | None = None
    podium: str | None = None
    floor: int | None = None


@dataclass(frozen=True, slots=True)
class Question:
    """The one thing to ask or tell the players now. The reply is one of `answers`.

    | kind    | Asks or tells                                           | answers              |
    |---------|---------------------------------------------------------|----------------------|
    | which   | which of `blocks` is on `podium` at `floor`             | each of `blocks`     |
    | missing | where `blocks`, lifted from `podium`, are               | held, fell, aside    |
    | dropped | whether that knock was a dropped block                  | fell, nothing        |
    | clutter | take off `podium` what is no part of its stack `blocks` | accept               |
    | unstack | resync: take the top block off `podium`, set it aside   | empty                |
    | restack | resync: stand `blocks[0]` on `podium`                   | done                 |
    """

    kind: Literal["which", "missing", "dropped", "clutter", "unstack", "restack"]
    answers: tuple[str, ...]
    podium: str | None = None
    floor: int | None = None
    blocks: Stack = ()
