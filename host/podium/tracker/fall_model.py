"""Weighs the clues to a fall, all in one place. `tests/rig/fit.py` fits it.

Boosted trees and a small neural network each give log odds. They seldom err alike, so their sum beats either.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import asinh, inf
from operator import mul, truediv
from pathlib import Path
from typing import Any, Protocol

from podium.tracker.clues import NAMES

MODEL_FILE = Path(__file__).parent.parent / "data" / "fall-model.json"

# (its worth,) for a leaf, or (its worth, a clue's index, a threshold, the node at or under it, the node over it)
Node = Sequence[Any]


class Judge(Protocol):
    def odds(self, values: Sequence[float], now_ms: int) -> float:
        """For a fall, on the scale of the worlds' costs."""

    def reasons(self, values: Sequence[float]) -> dict[str, float]:
        """What each clue added to those odds."""


@dataclass(frozen=True)
class FallModel:
    clues: Sequence[str]
    trees: Sequence[Node]
    hopeless: float  # if the trees say less, the network is not asked
    sizes: Sequence[float]  # of each clue: the network sees it on a scale that is logarithmic above that
    layers: Sequence[Sequence[tuple[float, Sequence[float]]]]  # each neuron's bias and weights
    slope: float
    bias: float

    def odds(self, values: Sequence[float], now_ms: int) -> float:
        total = 0.0
        for node in self.trees:
            while len(node) > 1:
                node = node[3] if values[node[1]] <= node[2] else node[4]
            total += node[0]
        if total < self.hopeless:
            return -inf
        signals = list(map(asinh, map(truediv, values, self.sizes)))
        for layer in self.layers:
            sums = [sum(map(mul, weights, signals), bias) for bias, weights in layer]
            signals = [max(0.0, each) for each in sums]
        return self.bias + self.slope * (total + sums[0])

    def reasons(self, values: Sequence[float]) -> dict[str, float]:
        """Only the trees can say."""
        added = dict.fromkeys(NAMES, 0.0)
        for node in self.trees:
            while len(node) > 1:
                child = node[3] if values[node[1]] <= node[2] else node[4]
                added[NAMES[node[1]]] += self.slope * (child[0] - node[0])
                node = child
        return added


@cache
def fitted() -> FallModel:
    model = FallModel(**json.loads(MODEL_FILE.read_bytes()))
    if tuple(model.clues) != NAMES:
        raise RuntimeError("the clues have changed since the model was fitted: run python -m tests.rig.fit")
    return model
