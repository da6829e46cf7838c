"""What the procedures of the set-up share, and what a procedure is."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import ClassVar, Literal, NamedTuple

from podium.doctor.examination import Checkup, Examination
from podium.doctor.findings import Finding
from podium.family.experience import Experience
from podium.family.kit import LIGHTEST_G, Kit, ScaleProof
from podium.links import BoardHealth, BoardInfo, Hub, SentCommand
from podium.messages import Action, View
from podium.recordings.blackbox import BlackBox
from podium.recordings.labels import Label
from podium.setup.gauge import Gauge
from podium.setup.readiness import scales_agree
from podium.tabletop.readings import Reading
from podium.tabletop.table import PODIUMS
from podium.text.errors import Refused

LEARNABLE_SHARE = 0.04  # the referee learns a gain or a weight that is 5% off, and a weighing errs too


class Query(View):
    """The scales disagree with what the user has just said."""

    kind: Literal["loaded", "other_weight"]
    podium: str
    grams: float


class Unconfirmed(NamedTuple):
    query: Query
    go_ahead: Callable[[int], None]  # takes the time


class SetupContext:
    def __init__(
        self,
        hub: Hub,
        kit: Kit,
        save_kit: Callable[[Kit], object],
        experience: Experience,
        keep_trial: Callable[[Sequence[Label], int, BlackBox], object],
    ) -> None:
        self.hub = hub
        self.kit = kit
        self.experience = experience
        self.keep_trial = keep_trial  # as a labelled report
        self.gauges = {podium: Gauge() for podium in PODIUMS}
        self.examination = Examination(hub)
        self.requests: list[SentCommand] = []  # those that the last action made
        self.unconfirmed: Unconfirmed | None = None
        self._blind: set[str] = set()
        self._save_kit = save_kit

    @property
    def working(self) -> bool:
        return any(request.result is None for request in self.requests)

    @property
    def trouble(self) -> str | None:
        """Why a board did not obey."""
        return next((r.result for r in self.requests if r.result not in (None, "done", "replaced")), None)

    def tick(self, now_ms: int) -> None:
        self.examination.tick(now_ms)
        self._blind = {podium for podium in self._blind if not self.gauges[podium].tags()}

    def examine_afresh(self) -> None:
        """What was found before may have been mended. Only a new press and tug can show that of a platform."""
        self.examination = Examination(self.hub)

    def expect_tag(self, podiums: Iterable[str], now_ms: int) -> None:
        """A tagged block is known to have stood on these, and none answered. A dead reader shows in no other way."""
        boards = self.hub.podiums(now_ms)
        for podium in podiums:
            health = boards[podium].health if podium in boards else None
            if health and health.has_reader and not health.reader_fault:
                self._blind.add(podium)

    def note_presses(self, now_ms: int) -> None:
        """Whatever a platform weighed while it rubbed proves nothing once it is mended."""
        boards = self.hub.podiums(now_ms)
        for podium in self.calibrated(now_ms):
            stuck_g, known = self.examination.watches[podium].press.stuck_g, self.kit.proof(boards[podium].id)
            if stuck_g is not None and (proof := replace(known, stuck_g=round(stuck_g, 1))) != known:
                if proof.rubs or known.rubs:
                    proof = ScaleProof(proof.stuck_g)
                    self.experience.forget_podium(podium)
                self.keep(replace(self.kit, scales={**self.kit.scales, boards[podium].id: proof}))

    def disprove(self, boards: Sequence[str]) -> None:
        if boards:
            proofs = {board: replace(self.kit.proof(board), agrees=False) for board in boards}
            self.keep(replace(self.kit, scales={**self.kit.scales, **proofs}, on_trust=False))

    def proofs(self, now_ms: int) -> dict[str, ScaleProof]:
        return {podium: self.kit.proof(board.id) for podium, board in self.hub.podiums(now_ms).items()}

    def steps_done(self, now_ms: int) -> dict[str, bool]:
        """The steps that a fair game needs, in order."""
        proofs = self.proofs(now_ms).values()
        tested = [proof for proof in proofs if proof.stuck_g is not None]
        return {
            "boards": len(self.online(now_ms)) == len(PODIUMS),
            "scales": len(self.calibrated(now_ms)) == len(PODIUMS),
            "platforms": len(tested) == len(PODIUMS),
            "check": any(proof.agrees for proof in proofs) and scales_agree(self.hub, self.kit, now_ms),
            "blocks": self.kit.complete and not self.kit.misweighed,
        }

    def step_left(self, now_ms: int) -> str | None:
        return next((step for step, done in self.steps_done(now_ms).items() if not done), None)

    def checkups(self, now_ms: int) -> list[Checkup]:
        """The doctor's, with rubbing as the kit has it: handling a podium in another step can look like rubbing."""
        checkups = []
        for checkup in self.examination.checkups(now_ms):
            board, proof = checkup.board, self.kit.proof(checkup.board.id)
            if board.playing and board.health and board.health.calibrated:
                findings = [finding for finding in checkup.findings if finding.code != "rubbing"]
                findings += [Finding("rubbing", {"grams": proof.stuck_g or 0})] * proof.rubs
                findings += [Finding("reader_blind")] * (board.colour in self._blind)
                checkup = replace(checkup, findings=tuple(findings), stuck_g=proof.stuck_g)
            checkups.append(checkup)
        return checkups

    def calibrate(self, podium: str, zero_counts: int, counts_per_kg: int, now_ms: int) -> SentCommand:
        self.experience.forget_podium(podium)
        self.requests.append(self.hub.calibrate(podium, zero_counts, counts_per_kg, now_ms))
        return self.requests[-1]

    def once_empty(self, boards: Sequence[BoardInfo], go_ahead: Callable[[int], None], now_ms: int) -> None:
        """Goes ahead at once, unless a calibrated board feels a load: then it takes the user's word."""
        for board in boards:
            grams = (board.weight_mg or 0) / 1000
            if board.playing and board.health and board.health.calibrated and grams >= LIGHTEST_G:
                self.unconfirmed = Unconfirmed(Query(kind="loaded", podium=board.colour, grams=grams), go_ahead)
                return
        go_ahead(now_ms)

    def keep(self, kit: Kit) -> None:
        """What play had shown of a block goes when the block is taught again, even to the same weight."""
        taught_again = [name for name, block in self.kit.blocks.items() if kit.blocks.get(name) is not block]
        if kit != self.kit:
            self._save_kit(kit)
        self.experience.forget_blocks(taught_again)
        self.kit = kit

    def health(self, podium: str, now_ms: int) -> BoardHealth:
        board = self.hub.podiums(now_ms).get(podium)
        if board is None or not board.online or board.health is None:
            raise Refused("setup_offline")
        return board.health

    def online(self, now_ms: int) -> list[str]:
        boards = self.hub.podiums(now_ms)
        return [podium for podium in PODIUMS if podium in boards and boards[podium].online]

    def calibrated(self, now_ms: int) -> list[str]:
        boards = self.hub.podiums(now_ms)
        return [podium for podium, board in boards.items() if board.health and board.health.calibrated]


class SetupAction(Action):
    to = "setup"


class Procedure:
    """One step of the set-up."""

    actions: ClassVar[Sequence[type[SetupAction]]] = ()

    def __init__(self, context: SetupContext) -> None:
        self.context = context

    def act(self, action: Action, now_ms: int) -> None:
        """Takes one of `actions`."""

    def feed(self, reading: Reading, now_ms: int) -> None:
        """Most procedures only look at the gauges."""

    def tick(self, now_ms: int) -> None:
        """One that watches the podiums does it here."""

    def view(self, now_ms: int) -> View:
        raise NotImplementedError
