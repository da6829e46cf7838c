"""What this table is seen to do: how hard a blow rings it, and how often other people shake it."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import exp, log

from podium.tracker.waveform import Waveform

USUAL_ECHO = 0.012
_ECHOES = 15
_LEAST_BLOW_G = 10.0  # a softer set-down rings no table above the noise
_FAINTEST_G = 0.08  # what a podium may swing by and not report it
_UNREST_MS = 40_000


@dataclass(slots=True)
class Ringing:
    echoes: tuple[float, ...] = (USUAL_ECHO,)  # of the latest set-downs
    unrest: float = 0.0  # shakes with no block behind them, over about the last `_UNREST_MS`
    unrest_g: float = 1.0  # their usual size
    shaken_ms: int = 0

    def __post_init__(self) -> None:
        if not (self.echoes and min(*self.echoes, self.unrest_g) > 0 and self.unrest >= 0):
            raise ValueError("echoes and unrest must be over 0")

    @property
    def echo(self) -> float:
        """The other podiums' jolt for each gram of a blow on one. Company only adds to it, so a low one is taken."""
        return sorted(self.echoes)[len(self.echoes) * 2 // 5]

    def set_down(self, waveforms: Mapping[str, Waveform], podium: str, now_ms: int) -> None:
        jolts = {name: waveform.wave(now_ms).jolts for name, waveform in waveforms.items()}
        own = jolts.pop(podium)
        blow_g = max(own)
        if blow_g > _LEAST_BLOW_G:
            at = own.index(blow_g)
            rung_g = min(max(each[max(0, at - 4) : at + 10]) * waveforms[name].bareness for name, each in jolts.items())
            self.echoes = (*self.echoes, max(_FAINTEST_G, rung_g) / blow_g)[-_ECHOES:]

    def shaken(self, now_ms: int, swing_g: float) -> None:
        """The table rang with nothing in the air and no hand on a podium."""
        if now_ms - self.shaken_ms > 1000:
            self.unrest = self.unrest_at(now_ms) + 1
            self.unrest_g *= exp(log(swing_g / self.unrest_g) / min(self.unrest, 5))
            self.shaken_ms = now_ms

    def unrest_at(self, now_ms: int) -> float:
        return self.unrest * exp(min(0, self.shaken_ms - now_ms) / _UNREST_MS)
