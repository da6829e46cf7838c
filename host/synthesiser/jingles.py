"""One short tune for each emblem. A small child must tell them apart, so no two share an instrument or a shape."""

import math
from random import Random

from synthesiser import instruments as play
from synthesiser.signals import Signal, faded, hz, in_tent, line, mix, phases, shaped


def jingle_star() -> Signal:
    """Bells that climb."""

    def bell(note: str) -> Signal:
        return faded(play.struck(0.4, [(hz(note), 1, 0.13), (2.76 * hz(note), 0.3, 0.05)]), 0.001, 0.1)

    return mix((0.09 * beat, 1, bell(note)) for beat, note in enumerate(("C6", "E6", "G6", "C7")))


def jingle_moon() -> Signal:
    """An owl: three hoots on one note, the last one long."""

    def hoot(seconds: float) -> Signal:
        pitch_hz = line((0, hz("D5")), (0.04, hz("E5")), (seconds, 0.97 * hz("E5")))
        breath = line((0, 0), (0.02, 1), (seconds / 2, 0.8), (seconds, 0))
        return shaped([math.sin(phase) + 0.1 * math.sin(2 * phase) for phase in phases(seconds, pitch_hz)], breath)

    return in_tent(mix([(0, 0.8, hoot(0.11)), (0.16, 0.7, hoot(0.09)), (0.28, 1, hoot(0.34))]), tail_s=0.08)


def jingle_heart() -> Signal:
    """Two heartbeats. The marimba carries them on a laptop's speakers, which have no bass."""
    beats = ((0.0, "G3"), (0.12, "C4"), (0.38, "G3"), (0.5, "C4"))
    drums = [(at_s, 0.7, play.drum(hz(note) / 2, 0.04)) for at_s, note in beats]
    return mix([*drums, *((at_s, 1, play.marimba(hz(note), 0.05)) for at_s, note in beats)])


def jingle_crown() -> Signal:
    """A herald: ta-daa."""
    notes = [(0.0, 1.0, play.trumpet(hz("Bb4"), 0.12)), (0.15, 1.0, play.trumpet(hz("F5"), 0.42))]
    return in_tent(mix([*notes, (0, 0.15, play.snare(Random(8)))]), tail_s=0.1)


def jingle_balloon() -> Signal:
    """It swells, and pops."""
    turns = phases(0.42, lambda t: 420 * math.pow(2, 3.6 * t + 0.04 * math.sin(math.tau * 12 * t)))
    swelling = faded([math.sin(phase) + 0.25 * math.sin(2 * phase) for phase in turns], 0.008, 0.02)
    pop = mix([(0, 1, play.drum(520, 0.018)), (0, 0.8, play.burst(1800, 0.6, 0.008, Random(9)))])
    return in_tent(mix([(0, 0.5, swelling), (0.48, 1, pop)]), wet=0.15, tail_s=0.1)


def jingle_flower() -> Signal:
    """A harp that runs down, and turns back."""

    def pluck(note: str) -> Signal:
        return faded(play.struck(0.34, [(n * hz(note), 1 / n, 0.16 / n) for n in range(1, 7)]), 0.002, 0.1)

    return mix((0.075 * beat, 1, pluck(note)) for beat, note in enumerate(("A5", "G5", "E5", "D5", "C5", "E5")))


JINGLES = (jingle_star, jingle_moon, jingle_heart, jingle_crown, jingle_balloon, jingle_flower)
