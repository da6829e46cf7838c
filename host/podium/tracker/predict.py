"""What one world expects of one plateau. `gestures` and `extras` go on from here, and list what can have happened."""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from podium.tabletop.table import Stack
from podium.tracker import costs
from podium.tracker.plateaus import Plateau
from podium.tracker.worlds import LONG_AGO_MS, TUMBLE_MS, World

HANDING_MS = 3000  # after a longer time, blocks in the air are no longer on their way
LEAST_EXTRA_G = 0.7
FAR_G = 30.0  # a move that leaves more than this unexplained is not worth listing


class Surroundings(NamedTuple):
    stirring: Mapping[str, float | None]  # each other podium that is not still, and its weight over its stack if known
    gasped: bool  # so blocks that have gone were not just cleared away
    lingering: float = 0.0  # the share of recent plateaus that were over in a moment


def small_g(taught_g: Mapping[str, float]) -> float:
    """Less than this is no block."""
    return min(8.0, 0.45 * min(taught_g.values(), default=20.0))


class Prediction:
    def __init__(self, world: World, plateau: Plateau, around: Surroundings) -> None:
        podium, extra = plateau.podium, world.extra_on(plateau.podium)
        if extra and extra.kind == "cell" and plateau.began_ms - extra.changed_ms > HANDING_MS:  # its new zero
            scales = world.scales.levelled(podium, world.scales.level_g(podium) + extra.grams)
            world, extra = world._replace(scales=scales).with_extra(podium, None), None
        self.world = world
        self.plateau, self.podium, self.extra, self.around = plateau, podium, extra, around
        self.shape = costs.SHAPES[plateau.touch]
        self.weights_g, self.small_g = world.scales.weights_g(podium), small_g(world.scales.taught_g)
        self.over_g = plateau.weight_g - world.scales.level_g(podium)
        touching = extra and extra.kind == "hand" and extra.owing
        self.began_ms = extra.since_ms if extra and touching else plateau.began_ms
        moved_on = plateau.touch != "jump" and abs(plateau.step_g) > LEAST_EXTRA_G + plateau.noise_g
        still_ms = plateau.began_ms - extra.changed_ms if extra and touching and moved_on else inf
        self.cost = min(0.0, costs.STILL_HAND_PER_MS * max(0, still_ms) - costs.HAND_MOVES_ON)
        self.tumbled_ms = LONG_AGO_MS if world.tumble_ms is None else plateau.began_ms - world.tumble_ms
        self.tumbling = self.tumbled_ms < TUMBLE_MS

    def may_weigh(self, blocks: Stack, sign: int, far_g: float = FAR_G) -> bool:
        off_g, extra_g = self.over_g - sign * self.weight_g(blocks), self.extra.grams if self.extra else 0.0
        slack_g = self.slack_g(blocks)
        return min(0.0, extra_g) - far_g / 2 - slack_g < off_g < max(0.0, extra_g) + far_g + slack_g

    def slack_g(self, blocks: Stack) -> float:
        return 2 + 2 * self.plateau.noise_g + 0.06 * self.weight_g(blocks)

    def weight_g(self, blocks: Stack) -> float:
        return sum([self.weights_g.get(block, 0.0) for block in blocks])
