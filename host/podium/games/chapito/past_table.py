"""The table as it stood at one moment, for a call that is judged later.

When the tracker was in doubt at that moment, this holds each candidate. Play goes on, so each is moved along
with the real blocks, and a candidate is dropped once what it has become contradicts the tracker.
"""

from dataclasses import dataclass, replace

from podium.games.chapito.cards import HOLDS, Card, Verdict, judge
from podium.games.chapito.judge import Change
from podium.games.chapito.moves import without_top
from podium.tabletop.events import Corrected, Lifted, Placed, Tables
from podium.tabletop.table import Place, Stack, Table

_UNKNOWN = "?"


@dataclass(frozen=True, slots=True)
class Candidate:
    then: Table
    now: Table
    held: Stack = ()


@dataclass(frozen=True, slots=True)
class PastTable:
    candidates: tuple[Candidate, ...] = ()
    untouched: bool = False  # no block has moved since

    @classmethod
    def of(cls, tables: Tables) -> "PastTable":
        return cls(tuple(Candidate(table, table) for table in tables), untouched=True)

    @property
    def tables(self) -> Tables:
        return tuple(candidate.then for candidate in self.candidates)

    def verdict(self, card: Card) -> Verdict | None:
        """None unless every candidate agrees on whether the card holds."""
        verdicts = [judge(card, table) for table in self.tables]
        if not verdicts or len({verdict.good for verdict in verdicts}) > 1:
            return None
        return HOLDS if verdicts[0].good else verdicts[0]

    def after(self, change: Change) -> "PastTable":
        if self.untouched and isinstance(change, Corrected):
            return PastTable.of(change.tables)
        moved = tuple(_moved(candidate, change) for candidate in self.candidates)
        still_possible = tuple(each for each in moved if any(_agree(each.now, table) for table in change.tables))
        return PastTable(still_possible or moved)

    def narrowed_to(self, place: Place, block: str | None) -> "PastTable":
        chosen = tuple(candidate for candidate in self.candidates if candidate.then.at(place) == block)
        return replace(self, candidates=chosen or self.candidates)


def _moved(candidate: Candidate, change: Change) -> Candidate:
    now, held = candidate.now, candidate.held
    match change:
        case Lifted(podium=podium, tables=(table, *_)):
            count = max(1, len(now[podium]) - len(table[podium]))
            # With two hands in the air, which one sets down first is not known.
            lifted = () if held else now[podium][-count:]
            return replace(candidate, now=without_top(now, podium, count), held=lifted)
        case Placed(podium=podium, count=count, source=source):
            placed = held if source and len(held) == count else (_UNKNOWN,) * count
            return replace(candidate, now=now.with_stack(podium, now[podium] + placed), held=() if source else held)
    if not change.tables:
        return candidate
    resized = Table(*(_resized(now[podium], len(stack)) for podium, stack in change.tables[0].items()))
    return replace(candidate, now=resized, held=held if isinstance(change, Corrected) else ())


def _resized(stack: Stack, height: int) -> Stack:
    return (stack + (_UNKNOWN,) * height)[:height]


def _agree(ours: Table, theirs: Table) -> bool:
    return all(
        block in (_UNKNOWN, other)
        for podium, stack in ours.items()
        for block, other in zip(stack, theirs[podium], strict=False)
    )
