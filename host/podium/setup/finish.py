"""The last step: whatever still stands between these podiums and a fair game."""

from collections.abc import Sequence
from typing import Literal

from podium.family.kit import LIGHTEST_G
from podium.messages import View
from podium.setup.boards import FindingView, shown
from podium.setup.context import Procedure

_NO_NEWS = ("not_calibrated", "reboots")  # a step of its own says the first, and boards get plugged in during set-up


class PodiumFindings(View):
    podium: str
    findings: Sequence[FindingView]


class FinishPage(View):
    podiums: Sequence[PodiumFindings]  # those that have any
    off_zero: dict[str, float]  # loaded, or wrongly calibrated
    verdict: Literal["left", "faults", "clear", "ready"]


class Finish(Procedure):
    def view(self, now_ms: int) -> FinishPage:
        context, podiums = self.context, []
        for checkup in context.checkups(now_ms):
            board, findings = checkup.board, [one for one in checkup.findings if one.code not in _NO_NEWS]
            if findings and board.online and board.adopted and board.colour:
                podiums.append(PodiumFindings(podium=board.colour, findings=shown(findings)))
        faulty = {each.podium for each in podiums if any(finding.stops_play for finding in each.findings)}
        grams = {podium: context.gauges[podium].weight_g or 0 for podium in context.calibrated(now_ms)}
        off_zero = {podium: round(g, 1) for podium, g in grams.items() if abs(g) >= LIGHTEST_G and podium not in faulty}
        left = context.step_left(now_ms)
        return FinishPage(
            podiums=podiums,
            off_zero=off_zero,
            verdict="faults" if faulty else "left" if left else "clear" if off_zero else "ready",
        )
