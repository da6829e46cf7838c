"""Lists what else can bear on a podium, once a gesture has left its stack: a heap, a hand, or the cell's own doing."""

from collections.abc import Iterator
from itertools import combinations
from math import inf, log
from typing import Literal, NamedTuple

from podium.tracker import costs
from podium.tracker.cells import USUAL_LINGERING
from podium.tracker.predict import LEAST_EXTRA_G, Prediction
from podium.tracker.scales import Load
from podium.tracker.worlds import LONG_AGO_MS, Extra


class Rest(NamedTuple):
    """What a gesture leaves of the reading. If it is `weighed`, then the scales must answer for all but `extra`."""

    cost: float
    extra: Extra | None
    weighed: bool = False


class Extras:
    """`off_g` is how far the reading is from the stack that this load leaves."""

    def __init__(self, prediction: Prediction, load: Load, off_g: float) -> None:
        was = prediction.extra
        self._at, self._load, self._off_g, self._moved = prediction, load, off_g, bool(load.blocks)
        self._kind: str | None = was.kind if was else None
        self._change_g = off_g - (was.grams if was else 0.0)
        self._untouched = prediction.plateau.touch == "drift"
        self._eases = was is not None and 0 < off_g / was.grams < 1

    def rests(self) -> Iterator[Rest]:
        at, kind, off_g, moved = self._at, self._kind, self._off_g, self._moved
        yield Rest(costs.COMES_BACK * (kind == "cell"), None, weighed=True)
        if at.extra:
            stays = costs.HAND_STAYS * (kind == "hand" and (moved or not self._untouched))
            yield Rest(stays + costs.ODD_HEAP * (kind == "loose" and moved), at.extra, weighed=True)
        if min(abs(off_g), abs(self._change_g)) < LEAST_EXTRA_G:
            return
        if (off_g > at.small_g and at.tumbling) or (off_g > 0 and kind == "loose"):
            yield from self._heaps()
            return
        yield self._cell()
        if not (moved and (off_g < 0 or (kind == "hand" and self._load.sign > 0))):  # or it may as well move later
            yield self._hand()

    def _now(self, kind: Literal["hand", "loose", "cell"], owing: float = 0.0) -> Extra:
        was, plateau = self._at.extra, self._at.plateau
        return Extra(kind, self._off_g, was.since_ms if was else plateau.began_ms, plateau.t_ms, owing)

    def _heaps(self) -> Iterator[Rest]:
        """Blocks come to lie there in a tumble. Afterwards a heap only shrinks, or bears the hand that tidies it."""
        at, grows = self._at, costs.LIES_LOOSE + costs.ODD_HEAP
        if self._kind == "loose":
            pressed = at.tumbled_ms < LONG_AGO_MS and not at.world.fall and not at.tumbling and not self._moved
            due = grows * (self._moved or self._change_g > 0)
            yield Rest(due * (not pressed), self._now("loose", owing=due * pressed))
        if at.tumbling:
            blocks = (*at.world.spare(), *at.world.table[at.podium])
            heaps = (heap for count in (1, 2, 3) for heap in combinations(blocks, count))
            is_blocks = any(abs(at.weight_g(heap) - self._off_g) < at.slack_g(heap) for heap in heaps)
            let_go = at.plateau.step_g > 0 and at.plateau.touch == "release"
            yield Rest(grows if let_go or not is_blocks else costs.LIES_LOOSE, self._now("loose"))

    def _cell(self) -> Rest:
        was, plateau, kind, off_g = self._at.extra, self._at.plateau, self._kind, self._off_g
        if plateau.touch == "jump" and not self._moved:
            return Rest(0.0, was._replace(grams=off_g, changed_ms=plateau.t_ms) if was else self._now("cell"))
        if kind == "cell" and self._eases:
            handled = costs.COMES_BACK + log(1 + abs(off_g - self._change_g))
            return Rest(handled * (not self._untouched), self._now("cell"))
        miss_g = abs(self._change_g if kind == "cell" else off_g)
        shifts = inf if kind == "hand" and self._untouched else costs.ZERO_SHIFTS[0] + costs.ZERO_SHIFTS[1] * miss_g
        recovers = costs.SLOW_TO_RECOVER + miss_g / plateau.recovers_g if plateau.recovers_g else inf
        return Rest(min(shifts, recovers), self._now("cell"))

    def _hand(self) -> Rest:
        at, off_g, change_g = self._at, self._off_g, self._change_g
        comes = at.shape.hand - log(max(1.0, at.around.lingering / USUAL_LINGERING))
        comes -= min(costs.ROUGH[1], 1.3 * log(max(1.0, at.plateau.noise_g / costs.ROUGH[0])))
        if self._kind == "hand" and at.plateau.touch != "release":
            stays = costs.HAND_STAYS + log(1 + abs(change_g) / 2)
            comes = min(comes, stays * (not (self._eases and self._untouched)))
        carrying = bool(at.world.hand or (at.world.fall and at.world.fallen)) and off_g > at.small_g and not at.extra
        more = costs.SECOND_HAND[0] + costs.SECOND_HAND[1] * off_g if self._moved else costs.HAND_MID_MOVE * carrying
        more += costs.HOLDS_UP[0] * (off_g < 0 <= off_g - change_g)
        return Rest(comes + more, self._now("hand", costs.OBJECT + costs.HOLDS_UP[1] * (off_g < 0) - comes))
