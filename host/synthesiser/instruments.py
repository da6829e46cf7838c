"""Things that make a noise, each built from what gives the real one its character."""

import math
from collections.abc import Iterable
from random import Random

from synthesiser.signals import (
    TOP_HZ,
    Curve,
    Signal,
    band,
    decayed,
    faded,
    line,
    mix,
    noise,
    normalised,
    phases,
    shaped,
    swept,
    times,
)


def struck(seconds: float, modes: Iterable[tuple[float, float, float]]) -> Signal:
    """Anything hit: a sum of dying tones, each (pitch in Hz, strength, decay in seconds)."""
    clock = times(seconds)
    return mix(
        (0, strength, [math.sin(math.tau * pitch_hz * t) * math.exp(-t / decay_s) for t in clock])
        for pitch_hz, strength, decay_s in modes
        if pitch_hz < TOP_HZ
    )


def burst(centre_hz: float, q: float, decay_s: float, dice: Random) -> Signal:
    return normalised(band(decayed(noise(6 * decay_s, dice), decay_s), centre_hz, q))


def wood(pitch_hz: float, dice: Random) -> Signal:
    """A block hitting the table: a click, and a few unrelated tones that die in milliseconds."""
    tones = struck(0.09, [(pitch_hz, 1, 0.016), (pitch_hz * 1.71, 0.7, 0.01), (pitch_hz * 2.83, 0.5, 0.006)])
    return mix([(0, 0.5, tones), (0, 0.6, burst(2600, 0.7, 0.003, dice)), (0, 0.3, burst(260, 1.5, 0.012, dice))])


def marimba(pitch_hz: float, decay_s: float) -> Signal:
    """Its bars are carved so that the overtones are 4 and 10 times the note."""
    modes = [(pitch_hz, 1, decay_s), (4 * pitch_hz, 0.25, decay_s / 4), (10 * pitch_hz, 0.06, decay_s / 10)]
    return faded(struck(5 * decay_s, modes), 0.002, 0.02)


def drum(pitch_hz: float, decay_s: float) -> Signal:
    """The skin is tighter just after the blow, so the pitch drops."""
    turns = phases(5 * decay_s, lambda t: pitch_hz * (1 + 0.7 * math.exp(-t / 0.02)))
    return decayed([math.sin(phase) + 0.4 * math.sin(1.59 * phase) for phase in turns], decay_s)


def snare(dice: Random) -> Signal:
    return mix([(0, 0.5, drum(200, 0.03)), (0, 1, burst(3800, 0.5, 0.045, dice))])


def cymbal(seconds: float, dice: Random) -> Signal:
    """A wash of noise whose top dies first, over a crowd of unrelated metallic tones."""
    modes = [(420 * math.pow(20, dice.random()), dice.random(), seconds / (3 + 4 * dice.random())) for _ in range(40)]
    shimmer = decayed(band(noise(seconds, dice), 7000, 0.7), seconds / 6)
    wash = decayed(band(noise(seconds, dice), 3500, 0.6), seconds / 4)
    parts = [(0, 0.55, normalised(struck(seconds, modes))), (0, 0.8, shimmer), (0, 0.6, wash)]
    return faded(mix(parts), 0.002, seconds / 3)


def buzz(seconds: float, pitch_hz: Curve, brightness: Curve) -> Signal:
    """Lips or a reed: every harmonic, each `brightness` (below 1) times as strong as the one before."""
    count = int(TOP_HZ / (1.1 * max(map(pitch_hz, times(seconds)))))
    out = []
    for t, phase in zip(times(seconds), phases(seconds, pitch_hz), strict=True):
        ratio = brightness(t)
        # The sum of ratio**n * sin((n + 1) * phase) for n below count, in closed form.
        beyond = math.pow(ratio, count) * (math.sin((count + 1) * phase) - ratio * math.sin(count * phase))
        out.append((1 - ratio) * (math.sin(phase) - beyond) / (1 + ratio * ratio - 2 * ratio * math.cos(phase)))
    return out


def trumpet(pitch_hz: float, seconds: float) -> Signal:
    """Brass scoops up into the note, and gets brighter as it gets louder."""
    breath = line((0, 0), (0.025, 1), (0.08, 0.85), (seconds - 0.03, 0.85), (seconds, 0))
    vibrato = line((0, 0), (0.3, 0), (0.6, 0.005))

    def pitch(t: float) -> float:
        return pitch_hz * (1 - 0.04 * math.exp(-t / 0.015) + vibrato(t) * math.sin(math.tau * 5.5 * t))

    lips = shaped(buzz(seconds, pitch, lambda t: 0.35 + 0.47 * breath(t)), breath)
    return mix([(0, 0.5, lips), (0, 1, band(lips, 1300, 1.2))])


def plunger_trombone(pitch_hz: float, seconds: float, wobble: float = 0) -> Signal:
    """One "wah": the plunger opens and closes over the bell. With `wobble`, the note shakes and sags."""
    breath = line((0, 0), (0.04, 0.9), (0.6 * seconds, 1), (seconds - 0.06, 0.6), (seconds, 0))
    opening = line((0, 0), (0.04, 0.1), (0.17, 1), (0.65 * seconds, 0.8), (seconds, 0.05))
    sag = line((0, 0.95), (0.07, 1), (0.6 * seconds, 1), (seconds, 0.985 - 0.04 * wobble))
    depth = line((0, 0), (0.2, 0), (0.35, wobble))

    def shake(t: float) -> float:
        return depth(t) * math.sin(math.tau * 6 * t)

    lips = buzz(seconds, lambda t: pitch_hz * sag(t) * (1 + 0.025 * shake(t)), lambda t: 0.6 + 0.27 * breath(t))
    muted = swept(shaped(lips, breath), lambda t: 380 + 1150 * opening(t) * (1 + 0.4 * shake(t)), q=3.5)
    return normalised(mix([(0, 1, muted), (0, 0.08, shaped(lips, breath))]))


def bulb_horn(pitch_hz: float, seconds: float) -> Signal:
    """A reed whose pitch follows the squeeze, through the nasal resonances of a small horn."""
    squeeze = line((0, 0), (0.02, 0.9), (0.6 * seconds, 1), (seconds, 0))
    reed = shaped(buzz(seconds, lambda t: pitch_hz * (0.86 + 0.14 * squeeze(t)), lambda _: 0.9), squeeze)
    return normalised(mix([(0, 0.15, reed), (0, 1, band(reed, 1150, 4)), (0, 0.9, band(reed, 2300, 5))]))


def crowd(seconds: float, people: int, dice: Random) -> Signal:
    """Everyone claps at their own pace with their own pair of hands, and tires in their own time."""
    claps = []
    for _ in range(people):
        cup_hz, gap_s = 750 + 1700 * dice.random(), 0.17 + 0.1 * dice.random()
        nearness, until_s = 0.25 + 0.75 * dice.random() ** 2, seconds * (0.55 + 0.45 * dice.random())
        at_s = 0.3 * dice.random()
        while at_s < until_s:
            claps.append((at_s, nearness * (1.15 - at_s / seconds), burst(cup_hz, 1.6, 0.006, dice)))
            at_s += gap_s * (0.9 + 0.2 * dice.random())
    return normalised(mix(claps))
