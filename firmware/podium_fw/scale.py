"""Raw HX711 counts in; settled weights and motion out.

The platform either rests or moves. At rest the level and the noise are running means, so drift is followed and
never reported as motion. A sample outside the noise starts motion, in which every sample is passed on, until a
short window is flat again. All arithmetic is on small integers: nothing is allocated for a sample at rest, and
the board, whose floats are 32-bit, gives the very results that the host does.
"""

from podium_fw.sensed import Message, Motion, Resting, Settled
from podium_fw.ticks import since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_FULL_SCALE = 0x7FFFFF
_STUCK_WORDS = (0, -1, _FULL_SCALE, -_FULL_SCALE - 1)  # what is read while the data line stays low or high
_MOST_STUCK_WORDS = 4  # in a row; more are a cell that really is at its rail
_SLOW_US = 40_000  # a longer period means that the RATE pin is still on 10 SPS
_WINDOW = 7  # 75 ms at 80 SPS: more than a whole swing of a ringing table, and about one of a hand's tremor
_SLOW_WINDOW = 3
_BATCH = 4  # samples to a Motion message
_BATCH_MS = 45
_RESTING_MS = 500
_RESTLESS_MS = 3000  # motion that lasts longer may be a noisy supply, so the noise estimate is let rise
_MEAN_SAMPLES = 64
_FROZEN_SAMPLES = 16


class Scale:
    """One load cell. It never tares itself: a board may start with a stack on it."""

    def __init__(self, emit: "Callable[[int, Message], None]", zero_counts: int, counts_per_kg: int) -> None:
        self._emit = emit
        self._set_calibration(zero_counts, counts_per_kg)
        self.resting = False
        self.saturated = False
        self.period_us = 0
        self.wild_samples = 0
        self._level = 0  # in 1/32 counts
        self._noise = self._gram * 64  # one standard deviation, in 1/256 counts
        self._level_samples = 0
        self._noise_samples = 4
        self._activity = 0  # recent change from sample to sample, in counts
        self._recent = [0] * _WINDOW  # a ring of the latest samples, and their times
        self._recent_ms = [0] * _WINDOW
        self._newest = 0
        self._repeats = 0
        self._moving_samples = 0
        self._unsent = 0
        self._suspect: int | None = None
        self._second_suspect: int | None = None
        self._suspect_ms = self._second_suspect_ms = 0
        self._stuck_words = 0
        self._started = False
        self._sample_ms = self._moved_ms = self._told_ms = 0
        self._told_counts = 0

    @property
    def level_counts(self) -> int:
        return self._level >> 5

    @property
    def noise_mg(self) -> int:
        """0 only for a cell that repeats one value, which a live one never does."""
        if self._repeats >= _FROZEN_SAMPLES:
            return 0
        return max(1, min(65535, (self._noise >> 4) * 62 // self._gram))

    def calibrate(self, zero_counts: int, counts_per_kg: int) -> None:
        self._set_calibration(zero_counts, counts_per_kg)
        self.report(self._sample_ms)

    def report(self, t_ms: int) -> None:
        """Says the weight again. While the platform moves there is no need: it will be said when it settles."""
        if self.resting:
            self._tell_settled(t_ms, 0)

    def sample(self, t_ms: int, counts: int) -> None:
        if self._started:
            self._measure_period(max(0, min(1000, since(t_ms, self._sample_ms))) * 1000)
        self._sample_ms = t_ms
        self._stuck_words = min(_MOST_STUCK_WORDS + 1, self._stuck_words + 1) if counts in _STUCK_WORDS else 0
        if 0 < self._stuck_words <= _MOST_STUCK_WORDS:
            self.wild_samples += 1
            return
        if not self._started:
            self._start(t_ms, counts)
        self._screen(t_ms, counts)

    def _screen(self, t_ms: int, counts: int) -> None:
        """The chip's filter spreads a real blow over four samples or more, so a jump waits to see if it has a tail."""
        previous = self._recent[self._newest]
        change, first, second = abs(counts - previous), self._suspect, self._second_suspect
        if first is not None:
            jump = abs(first - previous)
            if second is not None:
                spoiled = change < min(jump, abs(second - previous)) // 50
            else:
                spoiled = change * 6 < jump or abs(counts - first) > 400 * self._gram
                if not spoiled and min(jump, change) > 20 * self._gram:
                    self._second_suspect, self._second_suspect_ms = counts, t_ms
                    return
            self._suspect = self._second_suspect = None
            if not spoiled:
                self._take(self._suspect_ms, first)
                if second is not None:
                    self._take(self._second_suspect_ms, second)
                self._take(t_ms, counts)
                return
            self.wild_samples += 1 if second is None else 2
        if change > 3 * self._gram + 5 * self._activity:
            self._suspect, self._suspect_ms = counts, t_ms
        else:
            self._take(t_ms, counts)

    def _set_calibration(self, zero_counts: int, counts_per_kg: int) -> None:
        self._zero_counts = zero_counts
        self._sign = -1 if counts_per_kg < 0 else 1
        self._ten_grams = max(10, abs(counts_per_kg) // 100)
        self._gram = self._ten_grams // 10

    def _mg(self, counts: int) -> int:
        load = (counts - self._zero_counts) * self._sign
        tens = load // self._ten_grams
        weight_mg = tens * 10000 + (load - tens * self._ten_grams) * 10000 // self._ten_grams
        return max(-1000000000, min(1000000000, weight_mg))

    def _start(self, t_ms: int, counts: int) -> None:
        self._started = True
        self._moved_ms = t_ms
        for index in range(_WINDOW):
            self._recent[index] = counts
            self._recent_ms[index] = t_ms

    def _measure_period(self, gap_us: int) -> None:
        if not self.period_us or (gap_us * 3 < self.period_us and gap_us > 8000):
            self.period_us = gap_us
        else:  # a lost sample must not pass for a slow chip, so a gap counts for little
            self.period_us += (min(gap_us, self.period_us + (self.period_us >> 1) + 1000) - self.period_us + 16) >> 5

    def _take(self, t_ms: int, counts: int) -> None:
        previous = self._recent[self._newest]
        jolt = abs(counts - 2 * previous + self._recent[self._newest - 1])
        self._repeats = min(_FROZEN_SAMPLES, self._repeats + 1) if counts == previous else 0
        self._activity = max(abs(counts - previous), self._activity - (self._activity >> 2))
        self._newest = (self._newest + 1) % _WINDOW
        self._recent[self._newest] = counts
        self._recent_ms[self._newest] = t_ms
        self.saturated = abs(counts) >= _FULL_SCALE
        if self.resting:
            offset = counts - (self._level >> 5)
            if abs(offset) <= max(self._noise >> 6, self._gram >> 2):  # four standard deviations
                self._rest(t_ms, offset)
                return
            self.resting = False
            self._moved_ms = t_ms
            self._moving_samples = 0
            self._unsent = 0 if self.period_us > _SLOW_US else 2  # how the motion began tells what it is
        self._move(t_ms, jolt)

    def _rest(self, t_ms: int, offset: int) -> None:
        if self._level_samples < (_MEAN_SAMPLES >> 3 if self.period_us > _SLOW_US else _MEAN_SAMPLES):
            self._level_samples += 1
        if self._noise_samples < 2 * _MEAN_SAMPLES:
            self._noise_samples += 1
        self._level += (offset << 5) // self._level_samples
        deviation = min(abs(offset), 2 * self._activity)  # a level that only drifts is not noisy
        self._noise += (deviation * 320 - self._noise) // self._noise_samples  # 1.25 mean deviations
        if abs((self._level >> 5) - self._told_counts) > max(self._gram >> 1, self._noise >> 7):
            self._tell_settled(t_ms, 0)  # so that a step measured across a cut link holds little drift
        elif since(t_ms, self._told_ms) >= _RESTING_MS:
            self._told_ms = t_ms
            self._emit(t_ms, Resting(self._mg(self._level >> 5), self.noise_mg, min(255, self.period_us // 1000)))

    def _move(self, t_ms: int, jolt: int) -> None:
        self._moving_samples += 1
        self._unsent += 1
        if since(t_ms, self._moved_ms) > _RESTLESS_MS:
            self._noise += (min(jolt >> 1, 5 * self._gram) * 256 - self._noise) >> 8
        flat = self._settle()
        if flat or self._unsent >= _BATCH or self.period_us * self._unsent > _BATCH_MS * 1000:
            self._tell_motion(t_ms)
        if flat:
            self._tell_settled(t_ms, max(1, min(65535, since(t_ms, self._moved_ms))))

    def _settle(self) -> bool:
        """Comes to rest if the window neither swings nor slopes by more than the noise would."""
        size = _SLOW_WINDOW if self.period_us > _SLOW_US else _WINDOW
        if self._moving_samples < size or self.saturated:
            return False
        window = [self._recent[self._newest - age] for age in range(size)]
        half = size // 2
        slope = abs(sum(window[:half]) - sum(window[-half:])) // half
        noise = self._noise >> 8
        if max(window) - min(window) > 4 * noise + self._gram // 3 or slope > 2 * noise + self._gram // 8:
            return False
        self.resting = True
        self._level = sum(window) // size << 5
        self._level_samples = size
        return True

    def _tell_motion(self, t_ms: int) -> None:
        samples = []
        for age in range(self._unsent - 1, -1, -1):
            index = self._newest - age
            samples.append((min(255, abs(since(t_ms, self._recent_ms[index]))), self._mg(self._recent[index])))
        self._unsent = 0
        self._emit(t_ms, Motion(tuple(samples)))

    def _tell_settled(self, t_ms: int, moved_ms: int) -> None:
        self._told_ms = t_ms
        self._told_counts = self._level >> 5
        self._emit(t_ms, Settled(self._mg(self._told_counts), self.noise_mg, moved_ms))
