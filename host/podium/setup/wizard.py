"""The set-up as the session sees it. Whatever a step learns is stored at once, so it may be left at any point."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import SerializeAsAny

from podium.family.kit import Kit
from podium.messages import Action, View
from podium.messages.kinds import Declared, Word
from podium.setup.boards import Boards, find_board
from podium.setup.calibration import CalibrationStep
from podium.setup.cross_check import CrossCheck
from podium.setup.finish import Finish
from podium.setup.platforms import Platforms
from podium.setup.reach import Reach
from podium.setup.readiness import reads_tags
from podium.setup.service import Service
from podium.setup.teaching import BlockTeaching, CardTeaching
from podium.setup.trial import Trial
from podium.setup.workshop import Procedure, Query, SetupAction, Unconfirmed, Workshop
from podium.tabletop.readings import Reading
from podium.text.errors import PodiumError, Refused

STEPS: dict[str, type[Procedure]] = {
    "boards": Boards,
    "scales": CalibrationStep,
    "platforms": Platforms,
    "check": CrossCheck,
    "blocks": BlockTeaching,
    "cards": CardTeaching,
    "trial": Trial,
    "finish": Finish,
    "service": Service,
    "reach": Reach,
}


class Open(SetupAction):
    do: Literal["open"] = "open"
    step: str


class Identify(SetupAction):
    do: Literal["identify"] = "identify"
    board: Word


class StartOver(SetupAction):
    do: Literal["start_over"] = "start_over"


class ForgetBlocks(SetupAction):
    do: Literal["forget_blocks"] = "forget_blocks"


class Rehearse(SetupAction):
    """The simulated boards and blocks have been replaced by new ones."""

    do: Literal["rehearse"] = "rehearse"


class AnswerQuery(SetupAction):
    do: Literal["answer"] = "answer"
    go_ahead: bool


class SetupView(View):
    step: str
    page: Annotated[SerializeAsAny[View], Declared("unknown")]  # that procedure's own, such as a `BoardsPage`
    working: bool
    trouble: str | None
    query: Query | None
    done: dict[str, bool]  # by step
    to_mend: list[str]  # the steps that were done, and went badly
    left: str | None  # the first step that a fair game still needs
    taught: bool  # all nine blocks are, well or badly
    reads_tags: bool
    online: Sequence[str]
    grams: dict[str, float | None]


class Wizard:
    """It opens at `step`, or else at the first one that is still to do."""

    def __init__(self, workshop: Workshop, step: str | None, now_ms: int) -> None:
        self._workshop = workshop
        self._open(step or workshop.step_left(now_ms) or "boards")

    @property
    def actions(self) -> Sequence[type[SetupAction]]:
        return (Open, Identify, StartOver, ForgetBlocks, Rehearse, AnswerQuery, *self._step.actions)

    def act(self, action: Action, now_ms: int) -> None:
        """An action ends the question that was asked and the trouble that was shown, unless it is refused."""
        workshop = self._workshop
        requests, unconfirmed = workshop.requests, workshop.unconfirmed
        workshop.requests, workshop.unconfirmed = [request for request in requests if request.result is None], None
        try:
            self._carry_out(action, unconfirmed, now_ms)
        except PodiumError:
            workshop.requests, workshop.unconfirmed = requests, unconfirmed
            raise

    def _carry_out(self, action: Action, unconfirmed: Unconfirmed | None, now_ms: int) -> None:
        workshop = self._workshop
        match action:
            case Open(step=step) if step not in STEPS:
                raise Refused("bad_request", field="step")
            case Open():
                self._open(action.step)
            case Identify():
                workshop.requests.append(workshop.hub.identify(find_board(workshop, action.board, now_ms).id, now_ms))
            case StartOver():
                workshop.keep(replace(workshop.kit.without_blocks(), cards={}))
                self._open("boards")
            case ForgetBlocks():
                workshop.keep(workshop.kit.without_blocks())
                self._open(workshop.step_left(now_ms) or "blocks")
            case Rehearse():
                if {board.link for board in workshop.hub.boards(now_ms)} != {"sim"}:
                    raise Refused("not_simulated")
                workshop.keep(Kit(cards=workshop.kit.cards))
                workshop.experience.end_trial(passed=None)
                self._open("boards")
            case AnswerQuery():
                if unconfirmed and action.go_ahead:
                    unconfirmed.go_ahead(now_ms)
            case _:
                self._step.act(action, now_ms)

    def feed(self, reading: Reading, now_ms: int) -> None:
        self._workshop.gauges[reading.podium].feed(reading)
        self._workshop.examination.feed(reading)
        self._step.feed(reading, now_ms)

    def tick(self, now_ms: int) -> None:
        self._workshop.tick(now_ms)
        self._step.tick(now_ms)

    def close(self, now_ms: int) -> None:
        """No page watches any more. A later `tick` opens it again."""
        self._workshop.examination.close(now_ms)

    def view(self, now_ms: int) -> SetupView:
        workshop = self._workshop
        online, calibrated = workshop.online(now_ms), workshop.calibrated(now_ms)
        went_badly = {
            "platforms": any(proof.rubs for proof in workshop.proofs(now_ms).values()),
            "trial": workshop.experience.passed_trial is False,
        }
        return SetupView(
            step=self.step,
            page=self._step.view(now_ms),
            working=workshop.working,
            trouble=workshop.trouble,
            query=workshop.unconfirmed.query if workshop.unconfirmed else None,
            done=workshop.steps_done(now_ms) | {"trial": workshop.experience.passed_trial is not None},
            to_mend=[step for step, badly in went_badly.items() if badly],
            left=workshop.step_left(now_ms),
            taught=workshop.kit.complete,
            reads_tags=reads_tags(workshop.hub, now_ms),
            online=online,
            grams={podium: self._grams(podium) for podium in calibrated if podium in online},
        )

    def _grams(self, podium: str) -> float | None:
        weight_g = self._workshop.gauges[podium].weight_g
        return None if weight_g is None else round(weight_g, 1) + 0.0  # never -0.0

    def _open(self, name: str) -> None:
        self.step = name
        self._step = STEPS[name](self._workshop)
