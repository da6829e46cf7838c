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
from podium.setup.context import Procedure, Query, SetupAction, SetupContext, Unconfirmed
from podium.setup.cross_check import CrossCheck
from podium.setup.finish import Finish
from podium.setup.platforms import Platforms
from podium.setup.reach import Reach
from podium.setup.readiness import reads_tags
from podium.setup.service import Service
from podium.setup.teaching import BlockTeaching, CardTeaching
from podium.setup.trial import Trial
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

    def __init__(self, context: SetupContext, step: str | None, now_ms: int) -> None:
        self._context = context
        self._open(step or context.step_left(now_ms) or "boards")

    @property
    def actions(self) -> Sequence[type[SetupAction]]:
        return (Open, Identify, StartOver, ForgetBlocks, Rehearse, AnswerQuery, *self._step.actions)

    @property
    def in_trial_run(self) -> bool:
        return isinstance(self._step, Trial) and self._step.has_begun

    def act(self, action: Action, now_ms: int) -> None:
        """An action ends the question that was asked and the trouble that was shown, unless it is refused."""
        context = self._context
        requests, unconfirmed = context.requests, context.unconfirmed
        context.requests, context.unconfirmed = [request for request in requests if request.result is None], None
        try:
            self._carry_out(action, unconfirmed, now_ms)
        except PodiumError:
            context.requests, context.unconfirmed = requests, unconfirmed
            raise

    def _carry_out(self, action: Action, unconfirmed: Unconfirmed | None, now_ms: int) -> None:
        context = self._context
        match action:
            case Open(step=step) if step not in STEPS:
                raise Refused("bad_request", field="step")
            case Open():
                self._open(action.step)
            case Identify():
                context.requests.append(context.hub.identify(find_board(context, action.board, now_ms).id, now_ms))
            case StartOver():
                context.keep(replace(context.kit.without_blocks(), cards={}))
                self._open("boards")
            case ForgetBlocks():
                context.keep(context.kit.without_blocks())
                self._open(context.step_left(now_ms) or "blocks")
            case Rehearse():
                if {board.link for board in context.hub.boards(now_ms)} != {"sim"}:
                    raise Refused("not_simulated")
                context.keep(Kit(cards=context.kit.cards))
                context.experience.end_trial(passed=None)
                self._open("boards")
            case AnswerQuery():
                if unconfirmed and action.go_ahead:
                    unconfirmed.go_ahead(now_ms)
            case _:
                self._step.act(action, now_ms)

    def feed(self, reading: Reading, now_ms: int) -> None:
        self._context.gauges[reading.podium].feed(reading)
        self._context.examination.feed(reading)
        self._step.feed(reading, now_ms)

    def tick(self, now_ms: int) -> None:
        self._context.tick(now_ms)
        self._step.tick(now_ms)

    def close(self, now_ms: int) -> None:
        """No page watches any more. A later `tick` opens it again."""
        self._context.examination.close(now_ms)

    def view(self, now_ms: int) -> SetupView:
        context = self._context
        online, calibrated = context.online(now_ms), context.calibrated(now_ms)
        went_badly = {
            "platforms": any(proof.rubs for proof in context.proofs(now_ms).values()),
            "trial": context.experience.passed_trial is False,
        }
        return SetupView(
            step=self.step,
            page=self._step.view(now_ms),
            working=context.working,
            trouble=context.trouble,
            query=context.unconfirmed.query if context.unconfirmed else None,
            done=context.steps_done(now_ms) | {"trial": context.experience.passed_trial is not None},
            to_mend=[step for step, badly in went_badly.items() if badly],
            left=context.step_left(now_ms),
            taught=context.kit.complete,
            reads_tags=reads_tags(context.hub, now_ms),
            online=online,
            grams={podium: self._grams(podium) for podium in calibrated if podium in online},
        )

    def _grams(self, podium: str) -> float | None:
        weight_g = self._context.gauges[podium].weight_g
        return None if weight_g is None else round(weight_g, 1) + 0.0  # never -0.0

    def _open(self, name: str) -> None:
        self.step = name
        self._step = STEPS[name](self._context)
