"""What a tracker knows at a calm moment. Another that starts from this goes on as the first does."""

from dataclasses import dataclass, field

from podium.tabletop.events import Tables
from podium.tabletop.table import Stack, Table
from podium.tracker.learnt import Learnt
from podium.tracker.ringing import Ringing


@dataclass(frozen=True, slots=True)
class Checkpoint:
    table: Table
    ringing: Ringing
    levels_g: tuple[float, float, float] | None = None  # None until the first weights have been checked against `table`
    heard_ms: tuple[tuple[str, int], ...] = ()
    noises_g: tuple[float, ...] = ()
    newcomers: Stack = ()
    in_reach: tuple[tuple[str, str, int], ...] = ()
    reach: tuple[tuple[str, int, int], ...] = ()
    placed_ms: int | None = None
    late_ms: int = 0
    learnt: Learnt = field(default_factory=Learnt)
    tables: Tables = ()  # if others may stand in place of `table`
