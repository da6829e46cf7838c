"""Finds a lost table again, one instruction at a time.

The players take an unknown stack down block by block, which weighs each of them, then build it again as told.
"""

from collections.abc import Iterable, Mapping
from math import hypot
from typing import NamedTuple

from podium.tabletop.events import Question
from podium.tabletop.table import PODIUMS, Stack, Table
from podium.tracker.first_sight import is_bare
from podium.tracker.predict import small_g
from podium.tracker.scales import Scales

_WORST_FIT = 20.0
_GAIN_LASTS_MS = 300  # no hand is still for so long


class _Step(NamedTuple):
    podium: str
    grams: float


class ResyncGuide:
    def __init__(self, scales: Scales, levels_g: Mapping[str, float], believed: Table, unknown: Iterable[str]) -> None:
        self._scales = scales
        self._levels_g = dict(levels_g)
        self._believed = believed
        self._unknown = set(unknown)
        self._plan: dict[str, list[str]] = {podium: [] for podium in PODIUMS}  # still to stand, bottom to top
        self.table = Table(*(() if podium in self._unknown else stack for podium, stack in believed.items()))

    @property
    def question(self) -> Question | None:
        """The next instruction, or None when `table` is what stands."""
        for podium in PODIUMS:
            if podium in self._unknown:
                return Question("unstack", ("empty",), podium)
        for podium, blocks in self._plan.items():
            if blocks:
                return Question("restack", ("done",), podium, len(self.table[podium]) + 1, (blocks[0],))
        return None

    def answer(self) -> None:
        """The podium is empty though its zero says otherwise, or the players will not rebuild the rest."""
        question = self.question
        if question and question.kind == "unstack":
            self._unknown.discard(str(question.podium))
        else:
            self._plan = {}

    def weigh(self, podium: str, weight_g: float, still_ms: int, tags: set[str]) -> None:
        """A podium has had this weight for so long. `tags` are the blocks that its reader sees firmly."""
        step, stack = _Step(podium, weight_g - self._levels_g[podium]), self.table[podium]
        if abs(step.grams) < small_g(self._scales.taught_g) or (step.grams > 0 and still_ms < _GAIN_LASTS_MS):
            return
        self._levels_g[podium], empty = weight_g, is_bare(self._scales, weight_g)
        if podium in self._unknown:
            self._unstack(step, empty, tags)
        elif step.grams > 0 and (block := self._identify(step, [*tags, *self._plan[podium][:1]], self.table.blocks())):
            self.table = self.table.with_stack(podium, (*stack, block))
            self._plan = {name: [other for other in blocks if other != block] for name, blocks in self._plan.items()}
        elif step.grams < 0 and stack and self._fits(stack[-1:], step):
            self.table = self.table.with_stack(podium, stack[:-1])
        else:
            self._plan[podium] = [*stack, *self._plan[podium]] if empty else []
            self.table = self.table.with_stack(podium, ())
            if not empty:
                self._unknown.add(podium)

    def _unstack(self, step: _Step, empty: bool, tags: set[str]) -> None:
        plan = self._plan[step.podium]
        named = (*self.table.blocks(), *(block for blocks in self._plan.values() for block in blocks))
        if step.grams > 0:
            if plan and self._fits((plan[0],), step):
                del plan[0]  # put back again
        elif block := self._identify(step, [*self._believed[step.podium], *tags], named):
            plan.insert(0, block)
        else:  # several at once: only the old belief can say in which order they stood
            rest = tuple(block for block in self._believed[step.podium] if block not in named)
            plan[:0] = next((rest[cut:] for cut in range(len(rest)) if self._fits(rest[cut:], step)), ())
        if empty:
            self._unknown.discard(step.podium)

    def _misfit(self, blocks: Stack, step: _Step) -> float:
        blocks_g = sum(self._scales.weights_g(step.podium).get(block, 0.0) for block in blocks)
        return ((blocks_g - abs(step.grams)) / hypot(0.3, 0.01 * blocks_g)) ** 2 / 2

    def _fits(self, blocks: Stack, step: _Step) -> bool:
        return self._misfit(blocks, step) < _WORST_FIT

    def _identify(self, step: _Step, hints: list[str], taken: Stack) -> str | None:
        """The block that weighs what the step does. Between blocks that weigh alike, `hints` decide."""
        return min(
            (block for block in self._scales.taught_g if block not in taken and self._fits((block,), step)),
            key=lambda b: self._misfit((b,), step) - 5 * hints.count(b),
            default=None,
        )
