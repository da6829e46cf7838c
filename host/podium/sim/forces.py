"""The forces that reach a platform, in grams against milliseconds."""

import math
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from typing import Protocol

_TREMOR = 0.06  # of the force with which a hand presses
_BLOW_MS = 13  # half the length of a blow, as the sprung platform feels it


class Force(Protocol):
    """Acts from `start_ms` to `end_ms`, and leaves `lasting_g` on the platform."""

    @property
    def start_ms(self) -> float: ...

    @property
    def end_ms(self) -> float: ...

    @property
    def lasting_g(self) -> float: ...

    def grams(self, t_ms: float) -> float: ...


class Ramp:
    """Eases from nothing through `points`, each (milliseconds after the one before, grams), and stays at the last."""

    def __init__(self, start_ms: float, *points: tuple[float, float]) -> None:
        self.start_ms = self.end_ms = start_ms
        self._points = [(start_ms, 0.0)]
        for gap_ms, grams in points:
            self.end_ms += gap_ms
            self._points.append((self.end_ms, grams))
        self.lasting_g = points[-1][1]

    def grams(self, t_ms: float) -> float:
        for (from_ms, from_g), (to_ms, to_g) in pairwise(self._points):
            if t_ms < to_ms:
                share = (t_ms - from_ms) / (to_ms - from_ms)
                return from_g + (to_g - from_g) * share * share * (3 - 2 * share)
        return self.lasting_g


class HandPress(Ramp):
    """A hand bears down, holds and lets go. It sways slowly, and trembles at about 9 Hz."""

    def __init__(self, start_ms: float, length_ms: float, grams: float, random: Random) -> None:
        edge_ms = min(length_ms / 3, 130)
        held_g = grams * random.uniform(0.7, 1)
        super().__init__(start_ms, (edge_ms, grams), (length_ms - 2 * edge_ms, held_g), (edge_ms, 0))
        self._sway = math.tau * random.uniform(1.5, 3.5) / 1000
        self._tremor = math.tau * random.uniform(7, 11) / 1000

    def grams(self, t_ms: float) -> float:
        shake = 1.5 * math.sin(self._sway * t_ms) + math.sin(self._tremor * t_ms)
        return super().grams(t_ms) * (1 + _TREMOR * shake)


def blow(at_ms: float, grams: float) -> Ramp:
    return Ramp(at_ms, (_BLOW_MS, grams), (_BLOW_MS, 0))


@dataclass(frozen=True, slots=True)
class RingingForce:
    """The table swings after a blow, and a platform feels its own load swing with it."""

    start_ms: float
    swing_g: float
    hertz: float
    decay_ms: float
    lasting_g: float = 0.0

    @property
    def end_ms(self) -> float:
        """When the swing has sunk to a hundredth of a gram."""
        return self.start_ms + self.decay_ms * math.log(1 + abs(self.swing_g) * 100)

    def grams(self, t_ms: float) -> float:
        age_ms = t_ms - self.start_ms
        envelope = math.exp(-age_ms / self.decay_ms) * min(1, age_ms / 15)
        return self.swing_g * envelope * math.sin(math.tau * self.hertz * age_ms / 1000)
