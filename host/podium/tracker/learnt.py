"""What play has shown of the scales and the blocks. It is kept apart from what set-up taught, and never replaces it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace


@dataclass(frozen=True, slots=True)
class LearntCell:
    gain: float = 1.0  # what it reads for each gram that set-up taught
    gain_doubt: float = 0.03  # one standard deviation
    creep: float = 0.0  # the share of a change of load that arrives late
    error_g: float = 0.3  # how far a weighing usually misses, once all that is allowed for
    weighings: int = 0


@dataclass(frozen=True, slots=True)
class LearntBlock:
    share: float = 1.0  # its weight, for each gram that set-up taught
    doubt: float = 0.03  # one standard deviation


@dataclass(frozen=True, slots=True)
class Learnt:
    cells: Mapping[str, LearntCell] = field(default_factory=dict)  # by podium
    blocks: Mapping[str, LearntBlock] = field(default_factory=dict)

    def without_podium(self, podium: str) -> "Learnt":
        return replace(self, cells={name: cell for name, cell in self.cells.items() if name != podium})

    def without_block(self, block: str) -> "Learnt":
        return replace(self, blocks={name: each for name, each in self.blocks.items() if name != block})
