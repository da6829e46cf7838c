"""What each movement does to the three cells and readers. It knows weights and times, and no stacks.

Sizes and lengths follow a rigid-body simulation of hands, blocks and sprung platforms on a sprung table.
Each method schedules its signals from `t_ms` on; those that take time return when the movement ends.
"""

from collections.abc import Mapping, Sequence
from operator import itemgetter
from random import Random

from podium.sim.cell import Sample, SimCell
from podium.sim.conditions import Conditions
from podium.sim.forces import HandPress, Ramp, RingingForce, blow
from podium.sim.reader import STRAY, Poll, SimReader
from podium.tabletop.table import PODIUMS

_PLATFORM_G = 60
_BOUNCE = 0.35


class Physics:
    def __init__(self, seed: int, conditions: Conditions, loads_g: Mapping[str, float], now_ms: int) -> None:
        # Each part draws from its own stream, so the signals do not depend on how often the clock is advanced.
        self._random = Random(f"{seed} hands")
        self._conditions = conditions
        self._loads_g = dict(loads_g)
        self._hertz = self._random.uniform(22, 31)
        self._decay_ms = self._random.uniform(70, 105)
        self.cells: dict[str, SimCell] = {}
        self.readers: dict[str, SimReader] = {}
        for podium in PODIUMS:
            build = conditions.build(podium)
            self.cells[podium] = SimCell(podium, build, Random(f"{seed} {podium} cell"), loads_g[podium], now_ms)
            self.readers[podium] = SimReader(podium, conditions.reader, build, Random(f"{seed} {podium} tags"), now_ms)

    def advance(self, now_ms: int) -> list[Sample | Poll]:
        signals: list[Sample | Poll] = []
        for podium in PODIUMS:
            signals += self.cells[podium].samples(now_ms)
            signals += self.readers[podium].polls(now_ms)
        signals.sort(key=itemgetter(0))
        return signals

    def lift(self, t_ms: float, podium: str, grams: float) -> float:
        """Fingers press as they close, then take the weight."""
        between = self._random.uniform
        grasp_ms, rise_ms = between(170, 280), between(90, 160)
        self.cells[podium].apply(HandPress(t_ms, grasp_ms + rise_ms / 2, between(5, 70), self._random))
        self._change_load(t_ms + grasp_ms, podium, -grams, rise_ms)
        return t_ms + grasp_ms + rise_ms

    def set_down(self, t_ms: float, podium: str, grams: float) -> float:
        """A knock as wood meets wood; then the hand either lets go at once or presses first."""
        between = self._random.uniform
        knock_g = grams * between(0.1, 0.9)
        self._change_load(t_ms, podium, grams, between(15, 40))
        self.cells[podium].apply(blow(t_ms + 10, knock_g))
        self.cells[podium].apply(RingingForce(t_ms + 25, knock_g / 5, self._hertz, 35))
        self._shake(t_ms, min(knock_g, 60) * between(0.00005, 0.00015))
        if self._random.random() < 0.3:
            return t_ms + 200
        press_ms = between(250, 480)
        self.cells[podium].apply(HandPress(t_ms + 20, press_ms, between(15, 220), self._random))
        return t_ms + 20 + press_ms

    def lay(self, t_ms: float, podium: str, grams: float) -> float:
        """Something light, put down or (with negative grams) picked up by the fingertips."""
        self._change_load(t_ms + 100, podium, grams, 120)
        self.cells[podium].apply(HandPress(t_ms, 350, self._random.uniform(2, 12), self._random))
        return t_ms + 350

    def tip(self, t_ms: float, podium: str, grams: float) -> float:
        """A shove, a lean on one edge, and the weight slides off. Returns when the blocks reach the table."""
        between = self._random.uniform
        shove = Ramp(
            t_ms,
            (between(40, 70), grams * between(0.1, 0.5)),
            (between(50, 90), -grams * between(0.2, 0.45)),
            (between(70, 120), -grams),
        )
        self.cells[podium].apply(shove)
        self._loads_g[podium] -= grams
        impact_ms = shove.end_ms + between(30, 110)
        self.cells[podium].apply(blow(impact_ms, grams * between(1.0, 1.5)))  # a block clips the platform's edge
        return impact_ms

    def crash(self, t_ms: float, blocks_g: Sequence[float]) -> float:
        """Blocks hit the table one after another, and each bounces once."""
        between = self._random.uniform
        for grams in blocks_g:
            strength = grams * between(0.0026, 0.0034)
            self._shake(t_ms, strength)
            self._shake(t_ms + between(110, 220), strength * _BOUNCE)
            t_ms += between(25, 80)
        return t_ms + 650

    def land(self, t_ms: float, podium: str, grams: float) -> None:
        """A falling block hits a platform, hops and stays."""
        self.cells[podium].apply(blow(t_ms, grams * self._random.uniform(4, 7)))
        self.cells[podium].apply(blow(t_ms + 110, grams * 1.5))
        self._change_load(t_ms + 110, podium, grams, 30)

    def bump(self, t_ms: float, strength: float) -> float:
        self._shake(t_ms, strength * self._random.uniform(0.15, 0.45))
        return t_ms + 650

    def press(self, t_ms: float, podium: str, length_ms: float) -> float:
        self.cells[podium].apply(HandPress(t_ms, length_ms, self._random.uniform(15, 120), self._random))
        return t_ms + length_ms

    def press_and_tug(self, t_ms: float, podium: str) -> float:
        """As a builder tests for rubbing, letting go after each."""
        for grams in (self._random.uniform(100, 250), -self._random.uniform(60, 110)):
            self.cells[podium].apply(HandPress(t_ms, 400, grams, self._random))
            t_ms += 1100
        return t_ms

    def tap(self, t_ms: float, podium: str) -> float:
        between = self._random.uniform
        finger = Ramp(t_ms, (between(25, 50), between(150, 400)), (between(50, 110), 0))
        self.cells[podium].apply(finger)
        self._shake(t_ms, between(0.002, 0.008))
        return finger.end_ms + 150

    def stand_tag(self, t_ms: float, uid: bytes, podium: str, floor: int) -> None:
        self.hide_tag(t_ms, uid)
        self.readers[podium].expose(t_ms, uid, self.readers[podium].chance_at(floor))
        if floor == 1 and self._conditions.neighbour_tags:
            for other in PODIUMS:
                if abs(PODIUMS.index(other) - PODIUMS.index(podium)) == 1:
                    self.readers[other].expose(t_ms, uid, STRAY)

    def hide_tag(self, t_ms: float, uid: bytes) -> None:
        for reader in self.readers.values():
            reader.expose(t_ms, uid, 0)

    def leave_tag(self, t_ms: float, uid: bytes) -> None:
        """The tag lies on the table, perhaps at the edge of a reader's field."""
        self.hide_tag(t_ms, uid)
        if self._conditions.nearby_tags and self._random.random() < 0.5:
            self.readers[self._random.choice(PODIUMS)].expose(t_ms, uid, STRAY * self._random.uniform(1, 6))

    def _change_load(self, t_ms: float, podium: str, grams: float, over_ms: float) -> None:
        self.cells[podium].apply(Ramp(t_ms, (over_ms, grams)))
        self._loads_g[podium] += grams

    def _shake(self, t_ms: float, gravities: float) -> None:
        """Every platform swings, by its share of the table's acceleration times the mass that it carries."""
        for podium, cell in self.cells.items():
            swing_g = gravities * (_PLATFORM_G + self._loads_g[podium]) * self._random.uniform(0.7, 1.1)
            cell.apply(RingingForce(t_ms, swing_g, self._hertz, self._decay_ms))
