"""Makes the scales agree about one block, with one another and with the grams that the blocks were taught in.

A stack is followed by the weight that leaves one podium and reaches another, so agreement matters more than truth.
"""

from dataclasses import replace
from statistics import median
from typing import Literal, NamedTuple

from podium.family.kit import HEAVIEST_G, LIGHTEST_G
from podium.messages import Action, View
from podium.setup.context import LEARNABLE_SHARE, Procedure, SetupAction, SetupContext
from podium.setup.readiness import AGREE_SHARE
from podium.tabletop.readings import Block
from podium.tabletop.table import PODIUMS
from podium.text.errors import Refused

_AGREE_G = 0.2
_SAME_MEASURE_SHARE = 0.03  # less than parts two neighbouring blocks
_SAME_CELL_SHARE = 0.015

Agreement = Literal["agree", "matched", "differ", "new_measure", "far", "other_block"]


class MatchScales(SetupAction):
    do: Literal["match"] = "match"


class CrossCheckPage(View):
    block: str | None  # the taught block that is asked for
    podiums: list[str]  # those whose platforms move freely
    grams: dict[str, float]
    stale: list[str]
    verdict: Agreement | None
    odd: str | None  # the podium that is furthest from the others


class _Weighing(NamedTuple):
    board: str
    grams: float
    counts_per_kg: int
    tags: tuple[str, ...]


class CrossCheck(Procedure):
    actions = (MatchScales,)

    def __init__(self, context: SetupContext) -> None:
        super().__init__(context)
        blocks = context.kit.blocks
        self._block = max(blocks, key=lambda name: blocks[name].grams, default=None)
        self._podiums: list[str] = []
        self._weighings: dict[str, _Weighing] = {}
        self._verdict: Agreement | None = None
        # The known weight may still lie where it was last used.
        self._stale = {podium for podium, gauge in context.gauges.items() if gauge.loaded}

    def act(self, action: Action, now_ms: int) -> None:
        context, taught_g = self.context, self._taught_g()
        if self._verdict not in ("differ", "new_measure") or taught_g is None:
            raise Refused("bad_request", field="do")
        zeros = {podium: context.health(podium, now_ms).zero_counts for podium in self._weighings}
        true_g = taught_g if self._verdict == "differ" else self._middle_g
        scales = {podium: round(each.counts_per_kg * each.grams / true_g) for podium, each in self._weighings.items()}
        if self._verdict == "new_measure":
            self._pass(scales, blocks=self._rescaled(true_g / taught_g))
        else:
            self._pass(scales)
        for podium, counts_per_kg in scales.items():
            context.calibrate(podium, zeros[podium], counts_per_kg, now_ms)
        self._verdict = "matched"

    def tick(self, now_ms: int) -> None:
        if self._verdict in ("agree", "matched"):
            return
        context, proofs = self.context, self.context.proofs(now_ms)
        self._podiums = [podium for podium in PODIUMS if podium in proofs and proofs[podium].moves_freely]
        self._weigh(now_ms)
        self._verdict = self._judge()
        if self._verdict == "agree":
            self._pass({podium: each.counts_per_kg for podium, each in self._weighings.items()})
        elif self._verdict:
            context.disprove([each.board for each in self._weighings.values()])

    def view(self, now_ms: int) -> CrossCheckPage:
        grams = {podium: each.grams for podium, each in self._weighings.items()}
        far = [podium for podium in grams if not _within(grams[podium], self._middle_g, LEARNABLE_SHARE)]
        return CrossCheckPage(
            block=self._block,
            podiums=self._podiums,
            grams={podium: round(each, 1) for podium, each in grams.items()},
            stale=sorted(self._stale),
            verdict=None if self.context.working or self.context.trouble else self._verdict,
            odd=far[0] if len(far) == 1 else None,
        )

    @property
    def _middle_g(self) -> float:
        return median(each.grams for each in self._weighings.values())

    @property
    def _tags(self) -> set[tuple[str, ...]]:
        return {each.tags for each in self._weighings.values() if each.tags}

    def _weigh(self, now_ms: int) -> None:
        context, boards = self.context, self.context.hub.podiums(now_ms)
        for podium, gauge in context.gauges.items():
            health = boards[podium].health if podium in self._podiums else None
            if not gauge.loaded:
                self._stale.discard(podium)
            elif gauge.load_g and health and podium not in self._stale:
                weighing = _Weighing(boards[podium].id, gauge.load_g, health.counts_per_kg, tuple(gauge.tags()))
                self._weighings[podium] = weighing
        if self._tags and set(self._podiums) == set(self._weighings):
            context.expect_tag([podium for podium, each in self._weighings.items() if not each.tags], now_ms)

    def _judge(self) -> Agreement | None:
        if not self._podiums or set(self._weighings) != set(self._podiums):
            return None
        middle_g, grams = self._middle_g, [each.grams for each in self._weighings.values()]
        if len(self._tags) > 1 or not all(_within(each, middle_g, LEARNABLE_SHARE) for each in grams):
            return "far"
        if (taught_g := self._taught_g()) is None:
            return "other_block"
        if not _within(middle_g, taught_g, _SAME_MEASURE_SHARE):
            rescaled = self._rescaled(middle_g / taught_g).values()
            return "new_measure" if all(LIGHTEST_G <= each.grams <= HEAVIEST_G for each in rescaled) else "other_block"
        close = all(abs(each - taught_g) <= max(_AGREE_G, AGREE_SHARE * taught_g) for each in grams)
        return "agree" if close else "differ"

    def _taught_g(self) -> float | None:
        """What the thing that was weighed comes to in the grams of the taught blocks, if anything shows it.

        The calibrations that last agreed show it whichever block it is, so they come before anybody's word on that.
        """
        kit = self.context.kit
        if not self._weighings:
            return None
        if not kit.blocks:
            return self._middle_g
        earlier_g = [
            each.grams * each.counts_per_kg / agreed
            for each in self._weighings.values()
            if (agreed := kit.proof(each.board).counts_per_kg)
        ]
        for grams in sorted(earlier_g, key=lambda grams: abs(grams - median(earlier_g))):
            seconded = sum(_within(other, grams, _SAME_CELL_SHARE) for other in earlier_g) > 1
            if seconded and any(_within(grams, block.grams, LEARNABLE_SHARE) for block in kit.blocks.values()):
                return grams
        if tagged := [block.grams for block in kit.blocks.values() if (block.uid,) in self._tags]:
            return tagged[0]
        asked_g = kit.blocks[str(self._block)].grams
        return asked_g if _within(self._middle_g, asked_g, _SAME_MEASURE_SHARE) else None

    def _rescaled(self, factor: float) -> dict[str, Block]:
        return {name: Block(old.uid, round(old.grams * factor, 2)) for name, old in self.context.kit.blocks.items()}

    def _pass(self, counts_per_kg: dict[str, int], blocks: dict[str, Block] | None = None) -> None:
        """A board agrees only while it has this calibration, so one that misses its command is not passed."""
        kit = self.context.kit
        agreed = {self._weighings[podium].board: counts for podium, counts in counts_per_kg.items()}
        scales = {
            board: replace(proof, counts_per_kg=agreed.get(board), agrees=board in agreed)
            for board, proof in kit.scales.items()
        }
        self.context.keep(replace(kit, blocks=blocks or kit.blocks, scales=scales, on_trust=False))


def _within(grams: float, true_g: float, share: float) -> bool:
    return abs(grams - true_g) <= share * true_g
