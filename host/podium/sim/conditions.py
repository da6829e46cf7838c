"""How well the simulated table was built, and what lies around it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from podium.tabletop.table import PODIUMS

Fault = Literal["cell_unplugged", "cell_saturated", "noisy_supply", "rubbing", "reader_missing", "no_5v", "reader_dead"]
ReaderKind = Literal["pn5180", "rc522"]


@dataclass(frozen=True, slots=True)
class Build:
    """One podium. A `reader_dead` reader reports no fault: it polls, and never sees a tag."""

    sps: float = 80
    cell_kg: float = 5
    zero_error_g: float = 0.0
    drift_g_per_min: float = 0.0
    fault: Fault | None = None


@dataclass(frozen=True, slots=True)
class Conditions:
    reader: ReaderKind = "pn5180"
    weight_only: bool = False  # the boards were flashed with `--reader none`, and no tag was ever taught
    grams: Mapping[str, float] = field(default_factory=dict)  # by block, in place of the ballasted weights
    twins: bool = False  # two pairs of blocks weigh the same
    weight_change: float = 0.0  # 0.01: the blocks have gained 1% since they were taught
    neighbour_tags: bool = False  # a reader now and then reads the lowest block of the next podium
    nearby_tags: bool = False  # and the blocks that lie beside it
    bank_card: bool = False  # someone's card lies by the first podium
    builds: Mapping[str, Build] = field(default_factory=dict)  # by podium; one left out is well built

    @classmethod
    def everywhere(cls, build: Build) -> "Conditions":
        return cls(builds=dict.fromkeys(PODIUMS, build))

    def build(self, podium: str) -> Build:
        return self.builds.get(podium, Build())
