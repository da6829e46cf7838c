"""Reports each weight at which a podium is still, and how it came there. It never decides what that weight is."""

from collections.abc import Mapping
from math import exp, hypot, inf
from typing import NamedTuple

from podium.tracker.touch import Touch, extremes_g, stillness, touch
from podium.tracker.waveform import Waveform
from podium_fw.sensed import Motion, Resting, Settled

_LEAST_CHANGE_G = 0.8  # a smaller change is no news
_QUIET_G = 0.2  # with more noise, the mean over half a second is worth having too
_HANDLED_G = 3.0  # a podium that has strayed no further has only drifted, or ridden a ringing table
_DRIFT_G_PER_MS = 0.00015  # what warmth does to a zero, at most
_CREEP_MS = 3000  # the usual time over which the last of a load arrives
_MOST_CREEP = 0.1
_LET_GO_MS = 400  # until then a finger may still be easing off
_RECOVERY_MS = 1500
_RECOVERY_FADES = 0.97  # with each handling
_CREEP_TRUST_G = 60.0  # what was thought of a cell's creep counts as much as seeing this load arrive


class Plateau(NamedTuple):
    podium: str
    weight_g: float  # without the cell's slow drift and creep
    step_g: float  # since the plateau before
    noise_g: float
    began_ms: int  # when the podium left the plateau before
    t_ms: int
    touch: Touch
    swing_g: float = inf  # from the least that the podium bore meanwhile to the most
    drift_doubt_g: float = 0.0  # how much of the step may be drift, or an earlier load that arrives late
    recovers_g: float = 0.0  # how far this cell has lately gone on moving by itself
    unheard: bool = False  # a fall on the way here would have made no sign: the motion was lost, or sampled too slowly


class Plateaus:
    """Of one podium."""

    def __init__(self, podium: str, waveforms: Mapping[str, Waveform], creep: float) -> None:
        self.podium = podium
        self.latest: Plateau | None = None
        self.drift_g = 0.0  # what has been taken off the readings
        self.left_ms: int | None = None  # when the podium left the latest plateau, until it is still again
        self.resumed = False  # its board missed a stretch of play, and has given no weight since
        self.recovers_g = 0.0  # how far it has lately gone on moving by itself
        self._run_g, self._run_ms = 0.0, 0
        self._waveform = waveforms[podium]
        self._others = [waveform for other, waveform in waveforms.items() if other != podium]
        self._still_g = 0.0
        self._still_ms = self._handled_ms = 0
        self._arriving_g = 0.0  # recent changes of load, fading over `_CREEP_MS`
        self._watched_g, self._crept_g = _CREEP_TRUST_G, creep * _CREEP_TRUST_G

    @property
    def creep(self) -> float:
        """The share of a change of load that arrives late."""
        return max(-_MOST_CREEP, min(_MOST_CREEP, self._crept_g / self._watched_g))

    def resume(self, t_ms: int) -> None:
        self.resumed, self._arriving_g = True, 0.0
        self.left_ms = t_ms if self.left_ms is None else min(t_ms, self.left_ms)

    def read(self, t_ms: int, message: Motion | Settled | Resting) -> Plateau | None:
        """Returns a plateau that is news."""
        waveform = self._waveform
        if isinstance(message, Motion):
            waveform.moved(t_ms, message)
            still, moved_ms = stillness(waveform, self._others), message.samples[0][0]
        else:
            moved_ms = message.moved_ms if isinstance(message, Settled) and not waveform.moving else 0
            waveform.rested(t_ms, message)
            averaged = isinstance(message, Resting) and waveform.noise_g > _QUIET_G
            still = message.weight_mg / 1000, waveform.noise_g / (2.5 if averaged else 1)
        if self.left_ms is None and (moved_ms or not still):
            self.left_ms = t_ms - moved_ms
        plateau = self._still(t_ms, *still) if still else None
        if plateau:
            self._follow_recovery(plateau)
            self.latest = plateau
        return plateau

    def _follow_recovery(self, plateau: Plateau) -> None:
        """No hand eases off as slowly and evenly as a cell recovers."""
        if plateau.touch != "drift" or plateau.step_g * self._run_g < 0:
            self._run_g, self._run_ms = 0.0, plateau.t_ms
            self.recovers_g *= _RECOVERY_FADES
        if plateau.touch == "drift":
            self._run_g += plateau.step_g
            if plateau.t_ms - self._run_ms > _RECOVERY_MS and abs(self._run_g) > 1.5 * _HANDLED_G:
                self.recovers_g = max(self.recovers_g, abs(self._run_g))

    def _still(self, t_ms: int, reading_g: float, noise_g: float) -> Plateau | None:
        latest, waveform, resumed = self.latest, self._waveform, self.resumed
        began_ms = t_ms if self.left_ms is None else self.left_ms
        low_g, high_g = extremes_g(waveform, began_ms, self._still_g, reading_g)
        handled = resumed or high_g - low_g > _HANDLED_G + 2 * noise_g
        self.left_ms, self.resumed = None, False
        if waveform.moving and not handled and latest and abs(reading_g - self._still_g) < _LEAST_CHANGE_G + noise_g:
            return None  # the board's own word, when the ringing is over, will be better
        if handled and latest and self._still_ms - latest.t_ms > _RECOVERY_MS:  # what was too little to report
            self.drift_g = self._still_g - latest.weight_g
        was_rough = latest is not None and latest.noise_g > 2 * noise_g
        was_g, arrived_g = self._still_g, self._follow_drift(t_ms, reading_g, not (handled or was_rough))
        weight_g = reading_g - self.drift_g
        if latest is None:
            return Plateau(self.podium, weight_g, 0.0, noise_g, t_ms, t_ms, "unknown")
        step_g = weight_g - latest.weight_g
        if not (handled or was_rough) and abs(step_g) < _LEAST_CHANGE_G + noise_g:
            return None
        torn = resumed or waveform.torn_ms >= began_ms
        shape = "drift" if not handled else "unknown" if torn else touch(waveform, began_ms, was_g, reading_g)
        if handled:
            self._handled_ms = t_ms
            self._arriving_g += 0.0 if torn or shape == "jump" else step_g
            unknown_g = arrived_g * _MOST_CREEP / 4 * _CREEP_TRUST_G / self._watched_g
            doubt_g = hypot(self.creep / 2 * hypot(arrived_g, step_g), unknown_g)
        else:
            may_creep_g = _MOST_CREEP * self._arriving_g * min(0.25, (t_ms - latest.t_ms) / _CREEP_MS)
            doubt_g = hypot(may_creep_g, 0.0 if was_rough else _LEAST_CHANGE_G / 2)
        unheard = resumed or waveform.slow or (torn and waveform.sampled_ms < began_ms)
        swing_g = inf if torn else high_g - low_g
        return Plateau(
            self.podium, weight_g, step_g, noise_g, began_ms, t_ms, shape, swing_g, doubt_g, self.recovers_g, unheard
        )

    def _follow_drift(self, t_ms: int, reading_g: float, untouched: bool) -> float:
        """Takes creep and slow drift off the readings. Returns the load whose creep was due meanwhile."""
        gap_ms, change_g = max(0, t_ms - self._still_ms), reading_g - self._still_g
        arrived_g = self._arriving_g * (1 - exp(-gap_ms / _CREEP_MS))
        self._arriving_g -= arrived_g
        self.drift_g += self.creep * arrived_g
        if untouched and self.latest:
            most_g, over_g = _DRIFT_G_PER_MS * gap_ms, reading_g - self.drift_g - self.latest.weight_g
            self.drift_g += max(-most_g, min(most_g, over_g))
            if abs(self._arriving_g) > _HANDLED_G and self._still_ms - self._handled_ms > _LET_GO_MS:
                self._watched_g += abs(arrived_g)
                most_g = 3 * _MOST_CREEP * abs(arrived_g) + self._waveform.noise_g  # more is a hand
                self._crept_g += max(-most_g, min(most_g, change_g if arrived_g > 0 else -change_g))
        self._still_g, self._still_ms = reading_g, t_ms
        return arrived_g
