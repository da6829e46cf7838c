"""What really happened at the table, as the players or a trial run say, and whether the referee got it right."""

from collections.abc import Sequence
from dataclasses import dataclass

from podium.recordings.rows import TIMES_MS
from podium.tabletop.events import Fell, TableEvent, Tables
from podium.tabletop.table import Table


@dataclass(frozen=True, slots=True)
class Label:
    """`kind` is a word for people. What is None is not known."""

    kind: str
    start_ms: int
    end_ms: int
    fell: bool | None = None  # whether something fell between those times
    table: Table | None = None  # what stood at the end
    wrong_table: Table | None = None  # what did not

    def __post_init__(self) -> None:
        if not -TIMES_MS.stop < self.start_ms <= self.end_ms < TIMES_MS.stop:
            raise ValueError("start_ms and end_ms must be times, in that order")
        if self.fell is None and self.table is None and self.wrong_table is None:
            raise ValueError("it must give fell, table or wrong_table")


def mistakes(label: Label, events: Sequence[TableEvent]) -> list[str]:
    """What the tracker had done wrong by the label's end, before the players corrected it. Doubt is no mistake."""
    told = [event for event in events if event.t_ms < label.end_ms]
    charged = sum(isinstance(each, Fell) and each.by != "answer" and each.t_ms >= label.start_ms for each in told)
    tables: Tables = ()
    for event in told:
        tables = getattr(event, "tables", tables)
    found = []
    if label.fell is not None and charged != label.fell:
        found.append("false penalty" if charged else "missed fall")
    if (label.table is not None and label.table not in tables) or tables == (label.wrong_table,):
        found.append("wrong table" if tables else "lost table")
    return found
