"""What one podium's sensors have been doing: the noise, whether it comes back after a press, and if a tag answered."""

from collections import deque
from itertools import pairwise
from statistics import median

from podium.family.kit import RUBBING_G
from podium.tabletop.readings import Reading, Resumed
from podium_fw.control import RawCounts
from podium_fw.sensed import Motion, Resting, Settled, TagList

KEPT_MS = 8000
_ENOUGH_SAMPLES = 20
_SIGMA_PER_MEDIAN_STEP = 1.048  # of white Gaussian noise
_PRESS_MG = 30_000
_PRESS_MS = 4000
_RECOVERY_MS = 700  # a cheap cell takes a moment to come back by itself
_BACK_MG = 5000  # lighter than any block or coin
_BACK_FROM_TUG_MG = 15_000  # nothing is ever set down with a tug, so more can be put down to friction
# Until it is calibrated a board takes its cell for a 1 kg one, and a 5 kg cell reads as little as 0.18 of a load.
_UNCALIBRATED_PRESS_MG = 10_000
_UNCALIBRATED_BACK_MG = 3000  # under the 20 g of a block or a known weight, on any cell
_DOWN, _UP = 1, -1


class PressTest:
    """Whether a platform comes back to where it was.

    Friction holds a platform on the side from which it last came, so a second press finds nothing amiss. One press can
    show that it rubs, but only a press and a tug, one after the other, can show that it does not.
    """

    def __init__(self) -> None:
        self.stuck_g: float | None = None  # how far off it stayed. None: it has shown nothing either way
        self.calibrated = True
        self._home_mg: int | None = None
        self._home_ms = 0
        self._way = self._last_way = 0  # of the gesture under way, and of the one before it
        self._back: tuple[int, int] | None = None  # when it came back, and where it had been

    def feed(self, reading: Reading) -> None:
        message = reading.message
        if isinstance(message, Resumed):  # the grams may be of another size from here on
            self._home_mg = self.stuck_g = self._back = None
            self._way = self._last_way = 0
        elif isinstance(message, Motion) and self._home_mg is not None:
            press_mg = _PRESS_MG if self.calibrated else _UNCALIBRATED_PRESS_MG
            for _, weight_mg in message.samples:
                if abs(weight_mg - self._home_mg) > press_mg:
                    self._judge(self._home_mg)
                    self._way = _DOWN if weight_mg > self._home_mg else _UP
        elif isinstance(message, Settled | Resting):
            self._rest(reading.t_ms, message.weight_mg)

    def _rest(self, t_ms: int, weight_mg: int) -> None:
        if self._home_mg is not None:
            off_mg = weight_mg - self._home_mg
            back_mg = _BACK_FROM_TUG_MG if self._way == _UP else _BACK_MG
            back_mg = back_mg if self.calibrated else _UNCALIBRATED_BACK_MG
            if abs(off_mg) > back_mg:
                # Under the empty platform's weight it is being pulled. Before calibration its sign is not known.
                held = off_mg > 0 or weight_mg < -back_mg or not self.calibrated
                if self._way and held and t_ms - self._home_ms < _PRESS_MS:
                    return
                self._judge(self._home_mg)
                self._way = self._last_way = 0
            elif self._back is None and self._way:
                self._back = t_ms, self._home_mg
            elif self._back and t_ms - self._back[0] >= _RECOVERY_MS:
                self._judge(weight_mg)
        self._home_mg, self._home_ms = weight_mg, t_ms

    def _judge(self, weight_mg: int) -> None:
        if self._back is None:
            return
        off_g = abs(weight_mg - self._back[1]) / 1000
        if self._way == -self._last_way or off_g > max(RUBBING_G, self.stuck_g or 0):
            self.stuck_g = off_g
        self._back, self._way, self._last_way = None, 0, self._way


class SensorWatch:
    def __init__(self) -> None:
        self.samples: deque[tuple[int, int]] = deque()  # (t_ms, counts)
        self.press = PressTest()
        self.read_a_tag = False

    def feed(self, reading: Reading) -> None:
        message = reading.message
        self.press.feed(reading)
        if isinstance(message, RawCounts):
            self.samples.extend((reading.t_ms - age_ms, counts) for age_ms, counts in message.samples)
            while self.samples[0][0] < reading.t_ms - KEPT_MS:
                self.samples.popleft()
        elif isinstance(message, TagList):
            self.read_a_tag |= bool(message.tags)

    def noise_counts(self) -> float | None:
        """From the median step between samples, which a press or a wild sample does not move."""
        if len(self.samples) < _ENOUGH_SAMPLES:
            return None
        return _SIGMA_PER_MEDIAN_STEP * median(abs(one[1] - other[1]) for one, other in pairwise(self.samples))
