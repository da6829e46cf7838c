"""Turns simulated forces and poses into HX711 samples and RFID polls."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.interpolate import BSpline
from scipy.signal import lfilter
from scipy.special import expit

from tests.rig.company import shaking
from tests.rig.scenario import BLOCKS, PODIUMS, Array, Podium, Scenario
from tests.rig.world import TICK, Log

Line = dict[str, Any]
_FULL_SCALE = 1 << 23


def header(s: Scenario) -> Line:
    return {
        "format": "podium-raw",
        "version": 1,
        "podiums": {
            name: {
                "zero": p.zero,
                "counts_per_gram": round(p.counts_per_gram * (1 + p.calibration_error), 1),
                "reader": s.reader,
            }
            for name, p in zip(PODIUMS, s.podiums, strict=True)
        },
        "blocks": {
            name: {"uid": None if s.reader == "none" else b.uid, "grams": b.enrolled_grams}
            for name, b in zip(BLOCKS, s.blocks, strict=True)
        },
    }


def _outages(rng: Generator, t: Array, every: float, shortest: float, longest: float) -> NDArray[np.bool_]:
    """Which times fall in an outage; outages never run into one another."""
    out = np.zeros(len(t), bool)
    start = rng.exponential(every)
    while start < t[-1]:
        end = start + rng.uniform(shortest, longest)
        out |= (t >= start) & (t < end)
        start = end + 0.3 + rng.exponential(every)
    return out


def _glitch(rng: Generator, counts: int) -> int:
    doubled = ((counts << 1 | 1) + _FULL_SCALE) % (2 * _FULL_SCALE) - _FULL_SCALE
    return int(rng.choice([-1, 0, _FULL_SCALE - 1, -_FULL_SCALE, doubled, counts >> 1]))


def _hx711(rng: Generator, p: Podium, grams: Array, moment: Array, rowdy: bool) -> list[tuple[float, int]]:
    clock = np.arange(1, len(grams) + 1) * TICK
    signal = grams + moment @ np.array(p.corner_error) / (p.width / 2)
    lag = TICK / p.creep_seconds
    signal += p.creep * lfilter([lag], [1, lag - 1], grams)
    knots = np.linspace(0, clock[-1], 8)
    wander = np.append(0, np.cumsum(rng.normal(rng.normal(), 1, 7)))
    signal += p.drift * np.interp(clock, knots, wander / np.abs(wander).max())

    # sinc^4: four boxcars of one conversion each, so a step settles in 50 ms.
    kernel = BSpline.basis_element(np.arange(5) / p.rate)(np.arange(0, 4 / p.rate, TICK))
    signal = lfilter(kernel / kernel.sum(), 1, signal)
    t = np.arange(rng.uniform(0, 1 / p.rate), clock[-1] - 0.002, 1 / p.rate)
    sampled = np.interp(t, clock, signal) + rng.normal(0, p.noise, len(t))
    counts = np.clip(np.rint(p.zero + sampled * p.counts_per_gram), -_FULL_SCALE, _FULL_SCALE - 1).astype(int)
    t += rng.uniform(0, 0.0015, len(t))  # the firmware notices a conversion a little late
    if rowdy:
        keep = ~_outages(rng, t, every=6, shortest=0.015, longest=0.085)
        t, counts = t[keep], counts[keep]
        bad = rng.random(len(t)) < 1 / 300
        for i in np.flatnonzero(bad[1:] & ~bad[:-1]) + 1:
            counts[i] = _glitch(rng, int(counts[i]))
    return list(zip(t.tolist(), counts.tolist(), strict=True))


def _rfid(rng: Generator, s: Scenario, p: Podium, log: Log) -> list[tuple[float, list[str]]]:
    end = len(log.pos) * TICK
    t = rng.uniform(0, 0.1) + np.cumsum(rng.uniform(0.094, 0.106, int(end / 0.09)))
    t = t[t < end]
    rows = ((t - rng.uniform(0.005, 0.03, len(t))) / TICK).astype(int)  # a poll is reported after it ran
    offset = log.pos[rows] - [p.x, 0, p.height]
    distance = np.hypot(np.hypot(offset[:, :, 0], offset[:, :, 1]) / p.side_reach, offset[:, :, 2] / p.reach)
    coupling = np.array([b.tag_gain for b in s.blocks]) * np.cbrt(0.2 + 0.8 * np.abs(log.upright[rows]))
    seen = rng.random(distance.shape) < (1 - p.miss_rate) * expit((1 - distance / coupling) / 0.035)
    if s.rowdy:
        seen[_outages(rng, t, every=12, shortest=0.2, longest=1.0)] = False
    return [
        (float(when), [s.blocks[b].uid for b in rng.permutation(np.flatnonzero(row))])
        for when, row in zip(t, seen, strict=True)
    ]


def record(rng: Generator, s: Scenario, log: Log) -> list[Line]:
    lines: list[Line] = []
    grams = log.grams + shaking(rng, s, log) if s.company else log.grams
    for i, (name, p) in enumerate(zip(PODIUMS, s.podiums, strict=True)):
        samples = _hx711(rng, p, grams[:, i], log.moment[:, i], s.rowdy)
        lines += [{"t_ms": int(t * 1000), "podium": name, "counts": counts} for t, counts in samples]
        if s.reader != "none":
            lines += [{"t_ms": int(t * 1000), "podium": name, "tags": tags} for t, tags in _rfid(rng, s, p, log)]
    return sorted(lines, key=lambda line: line["t_ms"])
