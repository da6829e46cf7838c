"""Each clip as a little score: (start in seconds, gain, sound). The dice are seeded, so a clip never changes."""

import math
from collections.abc import Callable
from random import Random

from synthesiser import instruments as play
from synthesiser.jingles import JINGLES
from synthesiser.signals import (
    Signal,
    band,
    decayed,
    faded,
    hz,
    in_tent,
    line,
    mix,
    noise,
    normalised,
    phases,
    shaped,
    swept,
)

_SAD_NOTES = ("D4", "Db4", "C4")


def _crash(dice: Random) -> Signal:
    """A thud, a cymbal, and seven blocks that each bounce lower and sooner."""
    parts = [(0.0, 0.8, play.drum(85, 0.07)), (0.0, 0.7, play.cymbal(0.9, dice))]
    for block in range(7):
        knock = play.wood(620 + 1100 * dice.random(), dice)
        at_s, flight_s, force = 0.04 * block * (0.6 + 0.6 * dice.random()), 0.1 + 0.07 * dice.random(), 1.0
        for _ in range(5):
            parts.append((at_s, force, knock))
            at_s, flight_s, force = at_s + flight_s, 0.68 * flight_s, 0.62 * force
    return normalised(mix(parts))


def trombone() -> Signal:
    wahs = [(0.75 + 0.46 * beat, 0.5, play.plunger_trombone(hz(note), 0.43)) for beat, note in enumerate(_SAD_NOTES)]
    last = (2.13, 0.5, play.plunger_trombone(hz("B3"), 1.35, wobble=1))
    return in_tent(mix([(0, 1.2, _crash(Random(1))), *wahs, last]), wet=0.18)


def slide_whistle() -> Signal:
    """The long way down, and the landing."""
    dice = Random(2)
    octaves = line((0, -0.2), (0.08, 0), (0.9, -2.1))
    turns = phases(0.9, lambda t: 2100 * math.pow(2, octaves(t) + 0.02 * math.sin(math.tau * 7 * t)))
    breath = band(noise(0.9, dice), 300, 0.4)
    pipe = [(1 + 0.5 * air) * math.sin(at) + 0.08 * math.sin(3 * at) for at, air in zip(turns, breath, strict=True)]
    return in_tent(mix([(0, 0.2, faded(pipe, 0.015, 0.06)), (0.92, 1, _crash(dice))]), wet=0.18)


def _spring(pitch_hz: float, seconds: float) -> Signal:
    def wobble(t: float) -> float:
        return math.exp(-t / 0.5) * math.sin(math.tau * 13 * t)

    rise = line((0, 0.7), (0.12, 1), (seconds, 1.25))
    twang = play.buzz(seconds, lambda t: pitch_hz * rise(t) * (1 + 0.16 * wobble(t)), lambda _: 0.88)
    vowel = line((0, 450), (0.16, 1700), (seconds, 2300))
    mouthed = swept(twang, lambda t: vowel(t) * (1 + 0.3 * wobble(t)), q=6)
    return faded(normalised(decayed(mouthed, seconds / 3)), 0.003, 0.1)


def boing() -> Signal:
    dice = Random(3)
    bounces = [(0.0, 1.0, 130, 0.7), (0.55, 0.8, 165, 0.55), (0.95, 0.65, 210, 0.9)]
    springs = [(at_s, gain, _spring(pitch_hz, seconds)) for at_s, gain, pitch_hz, seconds in bounces]
    knocks = [(at_s, gain / 2, play.wood(5 * pitch_hz, dice)) for at_s, gain, pitch_hz, _ in bounces]
    return in_tent(mix(springs + knocks), wet=0.12)


def cymbal() -> Signal:
    """The drummer's comment on a bad joke: ba-dum, tss."""
    dice = Random(4)
    ba = [(0.0, 0.8, play.snare(dice)), (0.0, 0.5, play.drum(190, 0.06))]
    dum = [(0.16, 0.9, play.drum(125, 0.1)), (0.16, 0.3, play.burst(1500, 0.7, 0.006, dice))]
    return in_tent(mix([*ba, *dum, (0.55, 0.6, play.drum(70, 0.07)), (0.55, 1, play.cymbal(1.6, dice))]))


def horn() -> Signal:
    honks = [(0.55, 415, 0.17), (0.78, 415, 0.17), (1.08, 311, 0.5)]
    parts = [(at_s, 0.8, play.bulb_horn(pitch_hz, seconds)) for at_s, pitch_hz, seconds in honks]
    return in_tent(mix([(0, 1, _crash(Random(5))), *parts]), wet=0.18)


def _shutter(dice: Random) -> Signal:
    """The mirror slaps up, the curtain runs, the mirror drops."""

    def clack(pitch_hz: float) -> Signal:
        metal = play.struck(0.04, [(pitch_hz, 0.4, 0.006), (1.83 * pitch_hz, 0.3, 0.004), (420, 0.3, 0.008)])
        return mix([(0, 1, metal), (0, 1, play.burst(4200, 0.6, 0.005, dice))])

    curtain = faded(band(noise(0.07, dice), 5500, 1.2), 0.02, 0.03)
    clacks = [(0.0, 1.0, clack(2900)), (0.018, 0.5, clack(3700)), (0.105, 0.6, clack(3300)), (0.125, 1.0, clack(2100))]
    return normalised(mix([*clacks, (0.035, 0.25, curtain)]))


def gasp() -> Signal:
    """A sharp breath in, and a short "ooh" from a dozen throats. It is over before a penalty has got going."""
    dice = Random(8)
    voices = []
    for _ in range(12):
        pitch_hz, seconds = 150 + 220 * dice.random(), 0.4 + 0.2 * dice.random()
        pitch = line((0, 0.85 * pitch_hz), (0.15, 1.2 * pitch_hz), (seconds, 0.95 * pitch_hz))
        throat = play.buzz(seconds, pitch, lambda _: 0.8)
        vowel = mix([(0, 1, band(throat, 430, 3)), (0, 0.5, band(throat, 850, 5))])
        voices.append((0.06 + 0.08 * dice.random(), 1.0, faded(vowel, 0.06, seconds / 2)))
    air = noise(0.2, dice)
    breath = faded(mix([(0, 1, band(air, 1300, 2)), (0, 0.6, band(air, 2600, 3))]), 0.02, 0.12)
    return in_tent(mix([(0, 0.5, normalised(breath)), (0, 1, normalised(mix(voices)))]), wet=0.25, tail_s=0.1)


def photo() -> Signal:
    dice = Random(6)
    return mix([(0, 1.2, _shutter(dice)), (0.3, 1, in_tent(play.crowd(2.2, 36, dice), wet=0.5))])


def buzzer() -> Signal:
    """Two low reeds, out of tune with each other, in a tin box."""
    reeds = mix((0, 1, play.buzz(0.6, line((0, pitch_hz)), lambda _: 0.93)) for pitch_hz in (116, 123.5))
    rasp = mix([(0, 0.5, reeds), (0, 1, band(reeds, 700, 2)), (0, 0.7, band(reeds, 1800, 3))])
    return faded(rasp, 0.005, 0.04)


# Start in seconds, length in seconds, and the three trumpets' notes.
_FANFARE = (
    (0.00, 0.11, "G4 E4 C4"),
    (0.13, 0.11, "G4 E4 C4"),
    (0.26, 0.11, "G4 E4 C4"),
    (0.39, 0.36, "C5 G4 E4"),
    (0.78, 0.23, "E5 C5 G4"),
    (1.04, 0.11, "C5 G4 E4"),
    (1.17, 0.23, "F5 C5 A4"),
    (1.43, 0.11, "D5 B4 G4"),
    (1.56, 1.20, "G5 E5 C5 C4"),
)


def fanfare() -> Signal:
    dice = Random(7)
    brass = [
        (at_s + 0.004 * desk, 0.6 if desk else 1, play.trumpet(hz(note) * (1 + 0.001 * desk), seconds))
        for at_s, seconds, chord in _FANFARE
        for desk, note in enumerate(chord.split())
    ]
    roll = [(1.17 + 0.043 * stroke, 0.08 + 0.025 * stroke, play.snare(dice)) for stroke in range(9)]
    beats = [(at_s, 0.45, play.drum(hz("C3"), 0.14)) for at_s in (0.39, 1.56)]
    return in_tent(mix([*brass, *roll, *beats, (1.56, 0.45, play.cymbal(1.4, dice))]), wet=0.3, tail_s=0.1)


def wrong() -> Signal:
    """A soft "uh-oh"."""

    def hoot(note: str, seconds: float) -> Signal:
        tone = play.buzz(seconds, line((0, hz(note)), (seconds, 0.97 * hz(note))), lambda _: 0.45)
        return shaped(tone, line((0, 0), (0.025, 1), (seconds / 2, 0.8), (seconds, 0)))

    return in_tent(mix([(0, 1, hoot("G4", 0.16)), (0.2, 1, hoot("Eb4", 0.36))]), wet=0.15, tail_s=0.1)


def turn() -> Signal:
    return mix([(0, 0.8, play.marimba(hz("C5"), 0.08)), (0.1, 1, play.marimba(hz("G5"), 0.1))])


def tap() -> Signal:
    return play.marimba(hz("A5"), 0.075)


_PENALTIES = (trombone, slide_whistle, boing, cymbal, horn)
SCORES: dict[str, Callable[[], Signal]] = {
    score.__name__.replace("_", "-"): score
    for score in (*_PENALTIES, gasp, photo, buzzer, fanfare, wrong, turn, tap, *JINGLES)
}
