"""Measures how many floors each reader sees, from a stack in a known order."""

from collections.abc import Sequence
from itertools import takewhile

from podium.messages import View
from podium.setup.context import Procedure, SetupContext

_FLOORS = 4
_TOLERANCE = 0.03


class ReachPage(View):
    stack: Sequence[str]
    floors: dict[str, int]


class Reach(Procedure):
    def __init__(self, context: SetupContext) -> None:
        super().__init__(context)
        blocks = context.kit.blocks
        tagged = [name for name, block in blocks.items() if block.uid]
        self._stack = sorted(tagged, key=lambda name: -blocks[name].grams)[:_FLOORS]
        self._floors: dict[str, int] = {}

    def tick(self, now_ms: int) -> None:
        blocks = [self.context.kit.blocks[name] for name in self._stack]
        stack_g = sum(block.grams for block in blocks)
        for podium, gauge in self.context.gauges.items():
            if gauge.load_g is not None and abs(gauge.load_g - stack_g) <= _TOLERANCE * stack_g:
                seen = list(takewhile(gauge.tags().__contains__, (block.uid for block in blocks)))
                self._floors[podium] = len(seen)
                if not gauge.tags():
                    self.context.expect_tag([podium], now_ms)

    def view(self, now_ms: int) -> ReachPage:
        return ReachPage(stack=tuple(self._stack), floors=self._floors)
