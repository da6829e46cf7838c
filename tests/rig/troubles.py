"""Lays a sensor fault over a recording. The truth stays the same.

`lay("creep", header, lines, seed)` draws a shape and a size of that fault. The other functions take given ones.
"""

import math
import random
from bisect import bisect_right
from dataclasses import replace
from typing import NamedTuple

from podium.recordings.raw import Header, Line

FULL_SCALE = 0x7FFFFF


def misread(header, lines, podium, error_g):
    """Adds `error_g(t_ms, grams)` to each of one podium's samples, in order."""
    scale = header.podiums[podium]
    for line in lines:
        if line.podium == podium and isinstance(line.value, int):
            grams = (line.value - scale.zero) / scale.counts_per_gram
            counts = line.value + round(error_g(line.t_ms, grams) * scale.counts_per_gram)
            line = line._replace(value=max(-FULL_SCALE - 1, min(FULL_SCALE, counts)))
        yield line


def overlay(header, lines, podiums, grams_at):
    """Adds `grams_at(t_ms)` to these podiums."""
    for line in lines:
        if line.podium in podiums and isinstance(line.value, int):
            counts = line.value + round(grams_at(line.t_ms) * header.podiums[line.podium].counts_per_gram)
            line = line._replace(value=max(-FULL_SCALE - 1, min(FULL_SCALE, counts)))
        yield line


def pulse(t_ms, start_ms, length_ms, edge_ms=0):
    """From 0 to 1 and back, smoothly if it has edges."""
    share = min(t_ms - start_ms, start_ms + length_ms - t_ms) / max(1e-9, edge_ms)
    return 0.5 - 0.5 * math.cos(math.pi * max(0, min(1, share)))


def noise(header, lines, from_ms, grams, podiums=None, on_ms=math.inf, off_ms=0, seed=0):
    chance = random.Random(seed)

    def grams_at(t_ms):
        return chance.gauss(0, grams) if t_ms >= from_ms and (t_ms - from_ms) % (on_ms + off_ms) < on_ms else 0

    return overlay(header, lines, podiums or header.podiums, grams_at)


def zero(header, lines, from_ms, podium, grams):
    return overlay(header, lines, [podium], lambda t_ms: grams * (t_ms >= from_ms))


def flicker(header, lines, starts_ms, podium, grams, length_ms, edge_ms=0):
    return overlay(header, lines, [podium], lambda t: grams * sum(pulse(t, at, length_ms, edge_ms) for at in starts_ms))


def stuck(lines, from_ms, podium, counts=None, until_ms=math.inf):
    """One value over and over: the last true one, or a rail."""
    for line in lines:
        if line.podium == podium and isinstance(line.value, int):
            if counts is None and line.t_ms >= from_ms:
                counts = line.value
            if from_ms <= line.t_ms < until_ms:
                line = line._replace(value=counts)
        yield line


def floating(header, lines, from_ms, podium, grams, memory=0.0, until_ms=math.inf, seed=0):
    """An open input picks up whatever is in the air; with a `memory` near 1 it wanders."""
    chance, last_g = random.Random(seed), 0.0

    def grams_at(t_ms):
        nonlocal last_g
        last_g = memory * last_g + chance.gauss(0, grams) if from_ms <= t_ms < until_ms else 0
        return last_g

    return overlay(header, lines, [podium], grams_at)


def gain(header, lines, podium, share, over_ms=0, at_g=None):
    """Reads `share` too much: from the start, or more and more for `over_ms`, or more and more up to a load `at_g`."""

    def error_g(t_ms, grams):
        return grams * share * min(1, t_ms / over_ms if over_ms else 1) * min(1, abs(grams) / at_g if at_g else 1)

    return misread(header, lines, podium, error_g)


def heavier(header, shares):
    """The header of a table whose blocks have each gained their share since they were taught."""
    taught = {name: each.grams / (1 + shares.get(name, 0)) for name, each in header.blocks.items()}
    return replace(header, blocks={name: replace(each, grams=taught[name]) for name, each in header.blocks.items()})


def creep(header, lines, podium, share, lags_ms, settled=True):
    """A share of each change comes late. The scale was calibrated once it had `settled`, or else at once."""
    lagging, last_ms = [0.0] * len(lags_ms), 0

    def error_g(t_ms, grams):
        nonlocal last_ms
        for at, lag_ms in enumerate(lags_ms):
            lagging[at] += (grams - lagging[at]) * -math.expm1((last_ms - t_ms) / lag_ms)
        last_ms = t_ms
        return share * (sum(lagging) / len(lagging) - grams * settled)

    return misread(header, lines, podium, error_g)


def rubs(header, lines, podium, grams, share=0.0, slips_ms=math.inf, seed=0):
    """Dry friction holds back up to `grams` and a `share` of the load. It lets go of some about every `slips_ms`."""
    chance, load_g, felt_g, last_ms = random.Random(seed), 0.0, 0.0, 0

    def error_g(t_ms, now_g):
        nonlocal load_g, felt_g, last_ms
        load_g += (now_g - load_g) * (1 if abs(now_g - load_g) > 2 else 0.1)  # friction does not hold back the noise
        most_g = grams + share * abs(load_g)
        felt_g = max(load_g - most_g, min(load_g + most_g, felt_g))
        if chance.random() < (t_ms - last_ms) / slips_ms:
            felt_g += (load_g - felt_g) * chance.random()
        last_ms = t_ms
        return felt_g - load_g

    return misread(header, lines, podium, error_g)


def recovers(header, lines, podium, grams, over_g, fade_ms, evenly=False):
    """A press of more than `over_g` leaves up to `grams` behind, which fade evenly or ever more slowly."""
    load_g, left, last_ms = 0.0, 0.0, 0

    def error_g(t_ms, now_g):
        nonlocal load_g, left, last_ms
        passed, last_ms = (t_ms - last_ms), t_ms
        load_g += (now_g - load_g) * -math.expm1(-passed / 2000)
        faded = left - passed / fade_ms if evenly else left * math.exp(-3 * passed / fade_ms)
        left = max(0, faded, min(1, 2 * (now_g - load_g - over_g) / over_g))
        return grams * left

    return misread(header, lines, podium, error_g)


SPOILINGS = {
    "zeros and ones": lambda chance, _: chance.choice([0, -1]),
    "rails": lambda chance, _: chance.choice([FULL_SCALE, -FULL_SCALE - 1]),
    "a slipped clock": lambda chance, counts: chance.choice([counts >> 1, counts << 1 | 1]),
    "a tail of ones": lambda chance, counts: counts | (1 << chance.randint(12, 23)) - 1,
    "a flipped bit": lambda chance, counts: counts ^ 1 << chance.randint(12, 23),
}


def spoiled(lines, podium, share, spoiling="zeros and ones", again=0.0, seed=0):
    """A share of the words are wrong, and the word after a wrong one is too, by the chance `again`."""
    chance, wrong = random.Random(seed), False
    for line in lines:
        if line.podium == podium and isinstance(line.value, int):
            wrong = chance.random() < (max(again, share) if wrong else share)
            if wrong:
                word = SPOILINGS[spoiling](chance, line.value)
                line = line._replace(value=(word + FULL_SCALE + 1) % (1 << 24) - FULL_SCALE - 1)
        yield line


def uneven(lines, podium, gap_ms):
    """A busy loop comes round every `gap_ms()`, and reads the newest conversion if it has not read it yet."""
    kept, samples = [], []
    for line in lines:
        (samples if line.podium == podium and isinstance(line.value, int) else kept).append(line)
    times_ms, now_ms, read = [line.t_ms for line in samples], 0.0, 0
    while read < len(samples):
        now_ms += gap_ms()
        if (made := bisect_right(times_ms, now_ms)) > read:
            kept.append(samples[made - 1]._replace(t_ms=int(now_ms)))
            read = made
    return sorted(kept, key=lambda line: line.t_ms)


# Faults drawn at random. Each takes the recording, the podium and the chance, and gives its shapes by name.


def _signed(chance, low, high):
    return chance.choice([-1, 1]) * chance.uniform(low, high)


def _spread(chance, low, high):
    return low * (high / low) ** chance.random()


def _gains(header, lines, podium, chance):
    share, everywhere = _signed(chance, 0.015, 0.05), lines
    for each in header.podiums:
        everywhere = gain(header, everywhere, each, chance.uniform(-0.05, 0.05))
    return {
        "one podium": gain(header, lines, podium, share),
        "every podium": everywhere,
        "as it warms": gain(header, lines, podium, share, over_ms=chance.uniform(60_000, 300_000)),
        "with the load": gain(header, lines, podium, share, at_g=chance.uniform(250, 600)),
    }


def _weights(header, _lines, _podium, chance):
    share = _signed(chance, 0.015, 0.05)
    return {
        "all alike": heavier(header, dict.fromkeys(header.blocks, share)),
        "all one way": heavier(header, {name: share * chance.uniform(0.5, 1) for name in header.blocks}),
        "one block": heavier(header, {chance.choice(list(header.blocks)): share}),
        "each its own way": heavier(header, {name: share * chance.uniform(-1, 1) for name in header.blocks}),
    }


def _creeps(header, lines, podium, chance):
    share, lag_ms = chance.uniform(0.015, 0.07), _spread(chance, 800, 15_000)
    return {
        "arrives late": creep(header, lines, podium, share, [lag_ms]),
        "has a long tail": creep(header, lines, podium, share, [lag_ms / 5, lag_ms, lag_ms * 5]),
        "goes past the weight": creep(header, lines, podium, share * 0.7, [lag_ms], settled=False),
        "sinks back": creep(header, lines, podium, -share, [lag_ms]),
    }


def _rubs(header, lines, podium, chance):
    grams = _spread(chance, 1, 5)
    return {
        "steadily": rubs(header, lines, podium, grams),
        "with the load": rubs(header, lines, podium, grams / 4, share=grams / 200),
        "and slips": rubs(header, lines, podium, grams, slips_ms=_spread(chance, 1500, 10_000), seed=chance.random()),
    }


def _recoveries(header, lines, podium, chance):
    grams, over_g, fade_ms = _spread(chance, 5, 35), _spread(chance, 80, 300), _spread(chance, 3000, 20_000)
    return {
        "ever more slowly": recovers(header, lines, podium, grams, over_g, fade_ms),
        "evenly": recovers(header, lines, podium, grams, over_g, fade_ms, evenly=True),
        "from below": recovers(header, lines, podium, -grams, over_g, fade_ms),
    }


def _spoilings(_header, lines, podium, chance):
    share, again = _spread(chance, 0.005, 0.05), chance.choice([0, 0, 0.3])
    return {name: spoiled(lines, podium, share, name, again, chance.random()) for name in SPOILINGS}


def _unevenness(header, lines, podium, chance):
    usual_ms, stall_ms = chance.uniform(14, 26), chance.uniform(30, 110)

    def looping(podiums, gap_ms):
        slowed = lines
        for each in podiums:
            slowed = uneven(slowed, each, gap_ms)
        yield from slowed

    return {
        "every podium": looping(header.podiums, lambda: usual_ms * chance.uniform(0.3, 1.7)),
        "one podium": looping([podium], lambda: chance.expovariate(1 / usual_ms)),
        "stalls": looping(header.podiums, lambda: stall_ms if chance.random() < 0.5 / stall_ms else 2),
        "slow and regular": looping(header.podiums, lambda: usual_ms),
    }


FAULTS = {
    "gain": _gains,
    "weights": _weights,
    "creep": _creeps,
    "rubs": _rubs,
    "recovers": _recoveries,
    "spoiled": _spoilings,
    "uneven": _unevenness,
}


class Troubled(NamedTuple):
    header: Header
    lines: list[Line]
    podium: str  # the one at fault, where only one is
    shape: str


def lay(fault, header, lines, seed):
    """Seeds 0, 1, 2... take the fault's shapes in turn. Each draws its own size, and a podium."""
    chance, lines = random.Random(f"{fault} {seed}"), list(lines)
    podium = chance.choice(list(header.podiums))
    shapes = list(FAULTS[fault](header, lines, podium, chance).items())
    shape, made = shapes[seed % len(shapes)]
    if isinstance(made, Header):
        return Troubled(made, lines, podium, shape)
    return Troubled(header, list(made), podium, shape)
