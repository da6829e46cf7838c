"""Says when a load cell cannot be believed, from what its board sends in play."""

from collections.abc import Mapping

from podium.tabletop.events import FaultKind
from podium.tracker.touch import noise_g
from podium.tracker.waveform import Waveform
from podium_fw.sensed import Resting, Settled

_TOO_NOISY_G = 1.6  # a weight is then good to about 1 g, which no longer tells blocks 4 g apart for sure
_FLOATING_NOISE_G = 12.0
_BELOW_EMPTY_G = 30.0
_RAILED_SAMPLES = 10
_WILD_MS = 3000  # longer than a tall stack rocks, or a tumble rings
_RESTLESS_MS = 6000
_WELL_MS = 1200  # a fault that comes and goes is one fault


class _Cell:
    def __init__(self) -> None:
        self.fault: FaultKind | None = None
        self.still_ms = 0  # when its weight could last be made out
        self.quiet_ms = 0  # when it last rested, or moved with little noise
        self.sick_ms = 0


class Faults:
    def __init__(self, waveforms: Mapping[str, Waveform]) -> None:
        self._waveforms = waveforms
        self._cells = {podium: _Cell() for podium in waveforms}
        self.found: dict[str, FaultKind] = {}

    def rested(self, podium: str, t_ms: int, message: Settled | Resting) -> None:
        """A live cell always has some noise."""
        cell = self._cells[podium]
        cell.still_ms = t_ms
        if not isinstance(message, Resting):
            return
        cell.quiet_ms = t_ms
        if not message.noise_mg:
            self._find(podium, t_ms, "frozen")
        else:
            self._find(podium, t_ms, "noisy" if message.noise_mg > 1000 * _TOO_NOISY_G else None)

    def moved(self, podium: str, t_ms: int, still: bool) -> None:
        waveform, cell = self._waveforms[podium], self._cells[podium]
        cell.quiet_ms = cell.quiet_ms or t_ms
        if still or not cell.still_ms:
            cell.still_ms = t_ms
        if waveform.slow or noise_g(waveform) <= _TOO_NOISY_G:
            cell.quiet_ms = t_ms
        restless_ms, latest = t_ms - cell.still_ms, waveform.latest(_RAILED_SAMPLES)
        if not waveform.slow and len(set(latest)) == 1 and abs(waveform.offset_g()) > _BELOW_EMPTY_G:
            self._find(podium, t_ms, "railed")
        elif restless_ms > _WILD_MS and self._floats(podium, restless_ms):
            self._find(podium, t_ms, "floating")
        elif t_ms - cell.quiet_ms > _RESTLESS_MS:
            self._find(podium, t_ms, "noisy")
        elif still and cell.fault:
            self._find(podium, t_ms, cell.fault if noise_g(waveform) > 0.7 * _TOO_NOISY_G else None)

    def _floats(self, podium: str, restless_ms: int) -> bool:
        waveform = self._waveforms[podium]
        noises_g = {
            name: noise_g(each) * each.bareness if each.moving else 0.0 for name, each in self._waveforms.items()
        }
        own_g = noises_g.pop(podium) / waveform.bareness
        shaken = restless_ms < _RESTLESS_MS and min(noises_g.values()) > 0.3 * own_g * waveform.bareness
        below_empty = waveform.offset_g() + waveform.load_g < -_BELOW_EMPTY_G - 3 * own_g
        return below_empty or (own_g > _FLOATING_NOISE_G and not shaken)

    def _find(self, podium: str, t_ms: int, fault: FaultKind | None) -> None:
        cell = self._cells[podium]
        if fault:
            cell.sick_ms = t_ms
            cell.fault = self.found[podium] = cell.fault or fault
        elif cell.fault and t_ms - cell.sick_ms > _WELL_MS:
            cell.fault = None
            del self.found[podium]
