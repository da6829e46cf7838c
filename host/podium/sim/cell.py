"""A platform on a load cell, read by an HX711: forces in, noisy counts out."""

from random import Random
from typing import NamedTuple

from podium.sim.conditions import Build
from podium.sim.forces import Force

_FULL_SCALE = 0x7FFFFF
_STEP_MS = 12.5  # a slow conversion averages the force at this pace
_SUPPLY_NOISE_G = 0.9
_FLOATING_NOISE_COUNTS = 150_000
_FRICTION_G = 2.5


class Sample(NamedTuple):
    t_ms: int
    podium: str
    counts: int


class SimCell:
    def __init__(self, podium: str, build: Build, random: Random, load_g: float, now_ms: int) -> None:
        self.zero_counts = random.randint(-600_000, 600_000)
        # Sources disagree on the signal wires' colours, so real cells come with either sign.
        self.counts_per_g = random.uniform(1825, 2360) / build.cell_kg * random.choice((1, -1))
        self._podium = podium
        self._build = build
        self._random = random
        self._noise_g = random.uniform(0.05, 0.11) * (0.55 if build.sps < 40 else 1)
        if build.fault == "noisy_supply":
            self._noise_g = _SUPPLY_NOISE_G
        self._period_ms = 1000 / (build.sps * random.uniform(0.985, 1.015))
        self._born_ms = now_ms
        self.next_ms = now_ms + random.uniform(1, self._period_ms)
        self._load_g = self._carried_g = load_g
        self._history_g = (load_g, load_g)
        self._forces: list[Force] = []

    def refit(self, build: Build) -> None:
        self._period_ms *= self._build.sps / build.sps
        self._build = build

    def apply(self, force: Force) -> None:
        self._forces.append(force)

    def samples(self, until_ms: int) -> list[Sample]:
        samples = []
        while int(self.next_ms) <= until_ms:
            samples.append(Sample(int(self.next_ms), self._podium, self._convert(self.next_ms)))
            self.next_ms += self._period_ms
        return samples

    def _convert(self, t_ms: float) -> int:
        force_g = self._mean_force_g(t_ms) if self._forces else self._load_g
        if self._build.fault == "rubbing":
            force_g = self._rub(force_g)
        # The chip's filter spreads a change over several conversions.
        older_g, old_g = self._history_g
        self._history_g = (old_g, force_g)
        grams = (older_g + 4 * old_g + force_g) / 6 + self._random.gauss(self._build.zero_error_g, self._noise_g)
        grams += self._build.drift_g_per_min * (t_ms - self._born_ms) / 60_000
        if self._build.fault == "cell_saturated":
            return _FULL_SCALE
        if self._build.fault == "cell_unplugged":  # the inputs float, and pick up whatever is in the air
            return round(self._random.gauss(0, _FLOATING_NOISE_COUNTS))
        return max(-_FULL_SCALE - 1, min(_FULL_SCALE, round(self.zero_counts + grams * self.counts_per_g)))

    def _mean_force_g(self, t_ms: float) -> float:
        steps = max(1, round(self._period_ms / _STEP_MS))
        return sum(self._force_g(t_ms - back * _STEP_MS) for back in reversed(range(steps))) / steps

    def _force_g(self, t_ms: float) -> float:
        passing_g = 0.0
        for force in tuple(self._forces):
            if t_ms < force.start_ms:
                continue
            if t_ms < force.end_ms:
                passing_g += force.grams(t_ms)
            else:
                self._load_g += force.lasting_g
                self._forces.remove(force)
        return self._load_g + passing_g

    def _rub(self, force_g: float) -> float:
        """Friction takes the first grams of any change, so the cell stops short of the load."""
        self._carried_g = max(force_g - _FRICTION_G, min(force_g + _FRICTION_G, self._carried_g))
        return self._carried_g
