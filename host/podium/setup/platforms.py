"""Has each platform pressed and tugged, to show that it moves freely. One that rubs spoils every later weighing."""

from podium.messages import View
from podium.setup.context import Procedure, SetupContext


class PlatformsPage(View):
    stuck_g: dict[str, float]  # of those that have been tested
    rubbing: list[str]


class Platforms(Procedure):
    def __init__(self, context: SetupContext) -> None:
        super().__init__(context)
        context.examine_afresh()

    def tick(self, now_ms: int) -> None:
        self.context.note_presses(now_ms)

    def view(self, now_ms: int) -> PlatformsPage:
        proofs = self.context.proofs(now_ms)
        return PlatformsPage(
            stuck_g={podium: proof.stuck_g for podium, proof in proofs.items() if proof.stuck_g is not None},
            rubbing=[podium for podium, proof in proofs.items() if proof.rubs],
        )
