"""Lists of samples, and the ways to make, shape and join them."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, pairwise
from random import Random

from podium.sound.clips import RATE_HZ
from podium.sound.loudness import biquad, poles

Signal = list[float]
Curve = Callable[[float], float]  # of the time in seconds

TOP_HZ = 0.45 * RATE_HZ  # a partial above this would fold back as a false note
_SEMITONES = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}


def hz(note: str) -> float:
    """The pitch of a note such as A4 or Bb3."""
    semitones = _SEMITONES[note[0]] - note.count("b") + 12 * (int(note[-1]) - 4)
    return 440 * math.pow(2, semitones / 12)


def times(seconds: float) -> Signal:
    return [index / RATE_HZ for index in range(round(seconds * RATE_HZ))]


def line(*points: tuple[float, float]) -> Curve:
    """Straight segments through (time, value) points, level after the last."""
    segments = list(pairwise(points))

    def value(t: float) -> float:
        for (t0, v0), (t1, v1) in segments:
            if t < t1:
                return v0 + (v1 - v0) * (t - t0) / (t1 - t0)
        return points[-1][1]

    return value


def phases(seconds: float, pitch_hz: Curve) -> Signal:
    return list(accumulate(math.tau * pitch_hz(t) / RATE_HZ for t in times(seconds)))


def noise(seconds: float, dice: Random) -> Signal:
    return [2 * dice.random() - 1 for _ in times(seconds)]


def shaped(signal: Sequence[float], level: Curve) -> Signal:
    return [x * level(index / RATE_HZ) for index, x in enumerate(signal)]


def decayed(signal: Sequence[float], decay_s: float) -> Signal:
    return shaped(signal, lambda t: math.exp(-t / decay_s))


def faded(signal: Sequence[float], in_s: float, out_s: float) -> Signal:
    end_s = len(signal) / RATE_HZ
    return shaped(signal, line((0, 0), (in_s, 1), (end_s - out_s, 1), (end_s, 0)))


def band(signal: Sequence[float], centre_hz: float, q: float) -> Signal:
    k = math.tan(math.pi * centre_hz / RATE_HZ)
    return biquad(signal, (k / q, 0, -k / q), poles(k, q))


def swept(signal: Sequence[float], cutoff_hz: Curve, q: float) -> Signal:
    """A resonant low-pass whose cutoff moves: a mouth, or a mute held over a bell."""
    out = []
    first = second = 0.0
    for index, x in enumerate(signal):
        g = math.tan(math.pi * cutoff_hz(index / RATE_HZ) / RATE_HZ)
        middle = (first + g * (x - second)) / (1 + g * (g + 1 / q))
        low = second + g * middle
        first, second = 2 * middle - first, 2 * low - second
        out.append(low)
    return out


def mix(parts: Iterable[tuple[float, float, Sequence[float]]]) -> Signal:
    """Each part is (start in seconds, gain, signal)."""
    out: Signal = []
    for start_s, gain, signal in parts:
        start = round(start_s * RATE_HZ)
        out.extend([0.0] * (start + len(signal) - len(out)))
        for index, x in enumerate(signal, start):
            out[index] += gain * x
    return out


def normalised(signal: Sequence[float]) -> Signal:
    peak = max(map(abs, signal))
    return [x / peak for x in signal]


def in_tent(signal: Sequence[float], wet: float = 0.25, tail_s: float = 0.25) -> Signal:
    """With the echo of a big top: four echoes that repeat at unrelated intervals, duller each time."""
    dry = [*signal, *(0.0 for _ in times(tail_s))]
    parts = [(0.0, 1.0, dry)]
    for delay_s in (0.0297, 0.0371, 0.0411, 0.0437):
        delay, dull = round(delay_s * RATE_HZ), 0.0
        echo = [0.0] * len(dry)
        for index in range(delay, len(dry)):
            dull += 0.6 * (dry[index - delay] + 0.68 * echo[index - delay] - dull)
            echo[index] = dull
        parts.append((0.0, wet / 2, echo))
    return mix(parts)
