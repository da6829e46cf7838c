"""Reads the shape of a motion: whether a shaken or noisy podium is still underneath, and what made a step."""

from collections.abc import Iterable
from itertools import pairwise
from math import pi, sin
from operator import mul, sub
from statistics import median
from typing import Literal

from podium.tracker.waveform import KEPT, LONGEST, PERIOD_MS, Waveform

# release:  a hand pressed, then let go                  blow:    wood met wood
# soft:     it came with neither                         jump:    quicker than the HX711 passes any force
# drift:    nothing touched the podium                   unknown: its shape was filtered away, or lost
Touch = Literal["release", "blow", "soft", "jump", "drift", "unknown"]

# (a low pass, and the most swing that it can still). The first passes a hand's tremor, and not a table's ring.
_LOW_PASSES = (
    ((0.026, 0.092, 0.167, 0.215, 0.215, 0.167, 0.092, 0.026), 6.0),
    (tuple(sin(pi * at / 19) ** 2 / 9.5 for at in range(1, 19)), 40.0),
)
_WINDOW = 12
_QUICK_SHARE = 0.25  # of its swing, a ring of 16 Hz or more shows as jolts; a tremor of 10 Hz shows 0.08
_JOLT_PER_NOISE = 0.754  # the median jolt of white noise
_PRESS_G = 6.0
_BLOW_SHARE = 0.2  # wood meeting wood adds this much of its weight within one sample; a finger is softer
_JUMP_SHARE = 0.85  # the filter lets two thirds of a sudden load through in one sample, and no more


def stillness(waveform: Waveform, others: Iterable[Waveform]) -> tuple[float, float] | None:
    """The weight and its noise, if what moves is no hand: it is too quick for one, or it moves every podium."""
    swing_g = _swing_g(waveform)
    for low_pass, most_g in _LOW_PASSES:
        grams, share = waveform.latest(len(low_pass) * 3 // 2), 1.5 / most_g  # of a swing, this much may get through
        means = [sum(map(mul, low_pass, grams[len(low_pass) * at // 4 :])) for at in range(3)]
        wander_g = max(means) - min(means)
        if swing_g <= most_g and wander_g <= 0.2 + share * swing_g and not waveform.slow:
            break
    else:
        return None
    shaken_g = max(_swing_g(other) * other.bareness if other.moving else 0.0 for other in others) / waveform.bareness
    if swing_g > 2 * shaken_g and median(waveform.wave(waveform.heard_ms).jolts[-8:]) < _QUICK_SHARE * swing_g:
        return None
    return sum(means) / 3, max(waveform.noise_g, share * swing_g + wander_g)


def _swing_g(waveform: Waveform) -> float:
    grams = waveform.latest(_WINDOW)
    return (max(grams) - min(grams)) / 2


def noise_g(waveform: Waveform) -> float:
    """Over the last second of a motion, as if it were all noise."""
    return median(waveform.wave(waveform.heard_ms).jolts) / _JOLT_PER_NOISE


def extremes_g(waveform: Waveform, began_ms: int, *ends_g: float) -> tuple[float, float]:
    """The least and the most that a podium has borne since then."""
    count = min(LONGEST, round((waveform.sampled_ms - began_ms) / PERIOD_MS) + 1)
    borne = [*ends_g, *(waveform.wave(waveform.sampled_ms, count).borne if count > 0 else ())]
    return min(borne), max(borne)


def touch(waveform: Waveform, began_ms: int, from_g: float, weight_g: float) -> Touch:
    """How the podium came from the one weight to the other."""
    count = round((waveform.sampled_ms - began_ms) / PERIOD_MS) + 3
    if waveform.slow or count < 3:
        return "unknown"
    grams, borne, jolts = waveform.wave(waveform.sampled_ms, min(LONGEST, count))
    step_g, noise = abs(weight_g - from_g), 5 * waveform.noise_g
    over_g = max(max(grams) - max(weight_g, from_g), min(weight_g, from_g) - min(grams))
    rises = list(map(sub, grams[1:], grams))
    *_, second_g, largest_g = sorted(map(abs, rises[-KEPT:]))
    if largest_g > max(_JUMP_SHARE * step_g, 3 * noise) and second_g < 0.02 * step_g + 1.4 * noise:
        return "jump"
    press_g = sorted(borne[-28:])[-min(4, len(borne))] - weight_g
    if press_g > _PRESS_G + noise and max(jolts[-14:]) < 0.2 * press_g + noise:
        return "release"
    sharp = max(abs(later - earlier) for earlier, later in pairwise(rises)) > _BLOW_SHARE * step_g + noise
    recoil_g = min(max(rises), -min(rises))
    return "blow" if sharp and max(over_g, recoil_g / 2) > 0.02 * step_g + noise else "soft"
