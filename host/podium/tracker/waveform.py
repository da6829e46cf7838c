"""The last seconds of one podium's weight, on an even grid, as far as its board has told it."""

from typing import NamedTuple

from podium_fw.sensed import Motion, Resting, Settled

PERIOD_MS = 12.5
KEPT = 80  # samples: the last second, in which clues are measured
LONGEST = 320  # and the longest motion whose whole shape is known
_GAP_MS = 22  # a longer time between two samples means that some were lost, or that the chip runs at 10 SPS
_TORN_PERIODS = 4  # a gap this long can hide a blow
_SLOW_PERIOD_MS = 40
_PLATFORM_G = 80.0  # roughly what a bare platform weighs: a shaken podium reads in proportion to all that it carries


class Wave(NamedTuple):
    """Samples, oldest first."""

    grams: list[float]
    borne: list[float]  # the median of five: what stands or presses there, without blows and ringing
    jolts: list[float]  # the third difference: blows and ringing, without what a hand does


class Waveform:
    def __init__(self) -> None:
        self.weight_g: float | None = None  # the latest known
        self.level_g = 0.0  # what the scale reads under the stack that the tracker believes in
        self.load_g = 0.0  # that stack's weight
        self.noise_g = 0.1
        self.period_ms = PERIOD_MS
        self.moving = False
        self.heard_ms = 0
        self.sampled_ms = 0  # the time of the latest sample in motion
        self.torn_ms = 0  # when a motion, or a part of one, was last lost on the way
        self._wave = Wave([], [], [])
        self._end_ms = 0.0

    @property
    def slow(self) -> bool:
        return self.period_ms > _SLOW_PERIOD_MS

    @property
    def bareness(self) -> float:
        """Scales its shaking to that of a bare platform."""
        return _PLATFORM_G / (_PLATFORM_G + self.load_g)

    def moved(self, t_ms: int, motion: Motion) -> None:
        opening_g = motion.samples[0][1] / 1000
        if not self.moving and self.weight_g is not None and abs(opening_g - self.weight_g) > 5 + 5 * self.noise_g:
            self.torn_ms = t_ms
        for age_ms, weight_mg in motion.samples:
            at_ms, grams = t_ms - age_ms, weight_mg / 1000
            if not self.moving:
                if at_ms <= self.sampled_ms:
                    continue  # a motion opens with the two samples before it, which may have closed the last one
                self._wave = _flat(grams, KEPT) if self.weight_g is None else self.wave(at_ms - PERIOD_MS, LONGEST)
                self.moving = True
            elif at_ms - self.sampled_ms > _GAP_MS:
                self._bridge(min(KEPT, round((at_ms - self.sampled_ms) / PERIOD_MS)), grams)
            self._append(grams)
            self.weight_g, self.sampled_ms, self._end_ms = grams, at_ms, at_ms
        self.heard_ms = t_ms
        if len(self._wave.grams) > 2 * LONGEST:
            self._wave = self.wave(t_ms, LONGEST)

    def rested(self, t_ms: int, message: Settled | Resting) -> None:
        weight_g = message.weight_mg / 1000
        if not self.moving and abs(weight_g - (self.weight_g or 0.0)) > 2:  # its motion never reached us
            self._wave, self.torn_ms = _flat(weight_g, KEPT), t_ms
        self.weight_g, self.noise_g = weight_g, message.noise_mg / 1000
        self.heard_ms, self.moving = t_ms, False
        if isinstance(message, Resting):
            self.period_ms = message.period_ms

    def wave(self, now_ms: float, count: int = KEPT) -> Wave:
        """Up to now if the podium rests, and otherwise up to its latest sample."""
        rested = 0 if self.moving else max(0, round((now_ms - self._end_ms) / PERIOD_MS))
        kept = max(0, min(len(self._wave.grams), count - rested))
        flat = _flat(self.weight_g or 0.0, count - kept)
        return Wave(*(old[-kept:] + new for old, new in zip(self._wave, flat, strict=True))) if kept else flat

    def latest(self, count: int) -> list[float]:
        return self._wave.grams[-count:]

    def offset_g(self) -> float:
        """Grams over the level just now, with ringing and bounces left out."""
        if self.weight_g is None:
            return 0.0
        return (self._wave.borne[-1] if self.moving else self.weight_g) - self.level_g

    def _bridge(self, periods: int, to_g: float) -> None:
        from_g = self._wave.grams[-1]
        if periods > _TORN_PERIODS and not self.slow:
            self.torn_ms = self.sampled_ms
        for period in range(1, periods):
            self._append(from_g + (to_g - from_g) * period / periods)

    def _append(self, new_g: float) -> None:
        grams, borne, jolts = self._wave
        jolt_g = abs(new_g - 3 * (grams[-1] - grams[-2]) - grams[-3]) / 4
        grams.append(new_g)
        borne.append(sorted(grams[-5:])[2])
        jolts.append(jolt_g)


def _flat(grams: float, count: int) -> Wave:
    return Wave([grams] * count, [grams] * count, [0.0] * count)
