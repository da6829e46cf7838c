"""Makes the three scales agree about one block, with one another and with what the blocks were taught to weigh.

A stack is followed by the weight that leaves one podium and reaches another, so agreement matters more than truth.
"""

from dataclasses import replace
from statistics import median
from typing import Literal

from podium.family.kit import HEAVIEST_G, LIGHTEST_G
from podium.links import SentCommand
from podium.messages import Action, View
from podium.setup.workshop import Procedure, SetupAction, Workshop
from podium.tabletop.readings import Block
from podium.tabletop.table import PODIUMS
from podium.text.errors import Refused

AGREE_SHARE = 0.005  # under 2 g on a stack of nine
_AGREE_G = 0.2
_MENDABLE_SHARE = 0.06  # a larger gap is a miscounted coin or another block
_SAME_MEASURE_SHARE = 0.03  # less than parts two neighbouring blocks

Verdict = Literal["agree", "differ", "new_measure", "far", "matched"]


class MatchScales(SetupAction):
    do: Literal["match"] = "match"


class CrossCheckPage(View):
    block: str | None  # the taught block that is the measure
    taught_g: float | None
    grams: dict[str, float]
    stale: list[str]
    verdict: Verdict | None


class CrossCheck(Procedure):
    actions = (MatchScales,)

    def __init__(self, workshop: Workshop) -> None:
        super().__init__(workshop)
        blocks = workshop.kit.blocks
        self._block = max(blocks, key=lambda name: blocks[name].grams, default=None)
        self._grams: dict[str, float] = {}
        self._matches: list[SentCommand] = []
        # The known weight may still lie where it was last used.
        self._stale = {podium for podium, gauge in workshop.gauges.items() if gauge.loaded}

    def act(self, action: Action, now_ms: int) -> None:
        workshop, verdict = self.workshop, self._verdict()
        if verdict not in ("differ", "new_measure"):
            raise Refused("bad_request", field="do")
        healths = {podium: workshop.health(podium, now_ms) for podium in PODIUMS}
        if verdict == "new_measure":
            workshop.keep(replace(workshop.kit, blocks=self._rescaled_blocks(), scales_changed=True))
        true_g = self._taught_g or self._middle_g
        for podium, health in healths.items():
            counts_per_kg = round(health.counts_per_kg * self._grams[podium] / true_g)
            self._matches.append(workshop.hub.calibrate(podium, health.zero_counts, counts_per_kg, now_ms))
        workshop.requests += self._matches

    def tick(self, now_ms: int) -> None:
        if not self._matches:
            self._weigh()
        if self.workshop.kit.scales_changed and self._verdict() in ("agree", "matched"):
            self.workshop.keep(replace(self.workshop.kit, scales_changed=False))

    def view(self, now_ms: int) -> CrossCheckPage:
        return CrossCheckPage(
            block=self._block,
            taught_g=self._taught_g,
            grams={podium: round(grams, 1) for podium, grams in self._grams.items()},
            stale=sorted(self._stale),
            verdict=self._verdict(),
        )

    @property
    def _taught_g(self) -> float | None:
        return self.workshop.kit.blocks[self._block].grams if self._block else None

    @property
    def _middle_g(self) -> float:
        return median(self._grams.values())

    def _weigh(self) -> None:
        for podium, gauge in self.workshop.gauges.items():
            if not gauge.loaded:
                self._stale.discard(podium)
            elif gauge.load_g is not None and podium not in self._stale:
                self._grams[podium] = gauge.load_g
                tags, blocks = gauge.tags(), self.workshop.kit.blocks
                self._block = next((name for name, block in blocks.items() if [block.uid] == tags), self._block)

    def _rescaled_blocks(self) -> dict[str, Block]:
        factor = self._middle_g / (self._taught_g or self._middle_g)
        return {name: Block(old.uid, round(old.grams * factor, 2)) for name, old in self.workshop.kit.blocks.items()}

    def _gap_g(self, true_g: float) -> float:
        return max(abs(grams - true_g) for grams in self._grams.values())

    def _verdict(self) -> Verdict | None:
        if self._matches:  # some may have obeyed, so a failure needs new weighings
            results = {request.result for request in self._matches}
            return None if None in results else "matched" if results == {"done"} else "far"
        if len(self._grams) < len(PODIUMS):
            return None
        middle_g = self._middle_g
        true_g = self._taught_g or middle_g
        if abs(middle_g - true_g) > _SAME_MEASURE_SHARE * true_g:
            possible = all(LIGHTEST_G <= block.grams <= HEAVIEST_G for block in self._rescaled_blocks().values())
            return "new_measure" if possible and self._gap_g(middle_g) <= _MENDABLE_SHARE * middle_g else "far"
        if self._gap_g(true_g) <= max(_AGREE_G, AGREE_SHARE * true_g):
            return "agree"
        return "differ" if self._gap_g(true_g) <= _MENDABLE_SHARE * true_g else "far"
