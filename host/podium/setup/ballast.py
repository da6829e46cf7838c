"""Which blocks are too alike to tell apart by weight, and how many grams to add to which."""

import math
from collections.abc import Mapping
from typing import NamedTuple


class Spacing(NamedTuple):
    least_g: float
    aim_g: float  # leaves room for the scale on which the ballast is weighed


WITH_TAGS = Spacing(2.5, 3.0)
BY_WEIGHT_ALONE = Spacing(3.0, 4.0)


# The median number of times that a game with checked cards asks which block is which: see docs/figures.md.
QUESTIONS_BY_WEIGHT = 3
QUESTIONS_WITH_TAGS = 1


class Ballast(NamedTuple):
    block: str
    like: str
    add_g: float


def advise(grams: Mapping[str, float], spacing: Spacing) -> list[Ballast]:
    """Touches as few blocks as it can: each that crowds a lighter one moves up to the nearest free weight."""
    kept: dict[str, float] = {}
    crowded = {}
    for block in sorted(grams, key=grams.__getitem__):
        like = next(reversed(kept), None)
        if like and grams[block] - kept[like] < spacing.least_g:
            crowded[block] = like
        else:
            kept[block] = grams[block]
    advice = []
    for block, like in crowded.items():
        add_g = 0.0
        for taken_g in sorted(kept.values()):
            if abs(grams[block] + add_g - taken_g) < spacing.aim_g:
                add_g = math.ceil((taken_g + spacing.aim_g - grams[block]) * 2) / 2
        kept[block] = grams[block] + add_g
        advice.append(Ballast(block, like, add_g))
    return advice
