"""Observes the three load cells together: their waveforms, their plateaus and their faults."""

from collections.abc import Iterator

from podium.tabletop.table import PODIUMS
from podium.tracker.faults import Faults
from podium.tracker.learnt import Learnt, LearntCell
from podium.tracker.plateaus import Plateau, Plateaus
from podium.tracker.waveform import Waveform
from podium.tracker.worlds import World
from podium_fw.sensed import Motion, Resting, Settled

_HAND_G = 1.5
_MOMENT_MS = 300
USUAL_LINGERING = 0.12
_LINGERING_PACE = 0.07


class Cells:
    def __init__(self, learnt: Learnt) -> None:
        self.waveforms = {podium: Waveform() for podium in PODIUMS}
        self.plateaus = {
            podium: Plateaus(podium, self.waveforms, learnt.cells.get(podium, LearntCell()).creep) for podium in PODIUMS
        }
        self._faults = Faults(self.waveforms)
        self.faults = self._faults.found
        self.lingering = USUAL_LINGERING  # the share of recent plateaus that were over in a moment
        self._followed: World | None = None
        self._counted_ms = dict.fromkeys(PODIUMS, 0)

    @property
    def latest(self) -> dict[str, Plateau]:
        return {podium: each.latest for podium, each in self.plateaus.items() if each.latest}

    @property
    def readings_g(self) -> dict[str, float]:
        """What each podium read when it was last still."""
        return {
            podium: each.latest.weight_g + each.drift_g if each.latest else 0.0
            for podium, each in self.plateaus.items()
        }

    @property
    def creeps(self) -> dict[str, float]:
        return {podium: each.creep for podium, each in self.plateaus.items()}

    @property
    def stirring(self) -> dict[str, int]:
        """The podiums that are not still, and since when."""
        return {podium: each.left_ms for podium, each in self.plateaus.items() if each.left_ms is not None}

    def read(self, podium: str, t_ms: int, message: Motion | Settled | Resting) -> Plateau | None:
        plateaus = self.plateaus[podium]
        last, plateau = plateaus.latest, plateaus.read(t_ms, message)
        if isinstance(message, Motion):
            self._faults.moved(podium, t_ms, still=plateaus.left_ms is None)
        else:
            self._faults.rested(podium, t_ms, message)
        if plateau:
            self._counted_ms[podium] = t_ms
        if plateau and last and last.touch != "drift" and min(abs(last.step_g), abs(plateau.step_g)) > _HAND_G:
            brief = plateau.began_ms - last.t_ms < _MOMENT_MS
            self.lingering = min(0.5, self.lingering + _LINGERING_PACE * (brief - self.lingering))
        return plateau

    def stillness_ms(self, t_ms: int) -> Iterator[tuple[str, int]]:
        """How much longer each podium has been still, since this was last asked."""
        for podium, plateaus in self.plateaus.items():
            if (gained_ms := t_ms - self._counted_ms[podium]) > 0:
                self._counted_ms[podium] = t_ms
                if plateaus.left_ms is None:
                    yield podium, gained_ms

    def over_g(self, podium: str) -> float | None:
        """What a podium now bears over its stack, unless its board has yet to say."""
        return None if self.plateaus[podium].resumed else self.waveforms[podium].offset_g()

    def follow(self, world: World) -> None:
        """Clues and faults are measured against what this world has on each podium, apart from a hand."""
        if world is self._followed:
            return
        self._followed = world
        for podium, stack in world.table.items():
            extra, waveform = world.extra_on(podium), self.waveforms[podium]
            lasting_g = extra.grams if extra and not extra.owing else 0.0
            waveform.level_g = world.scales.level_g(podium) + lasting_g + self.plateaus[podium].drift_g
            waveform.load_g = sum(world.scales.taught_g.get(block, 0.0) for block in stack)
