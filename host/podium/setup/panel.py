"""The set-up as the session sees it. Whatever a step learns is stored at once, so it may be left at any point."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import SerializeAsAny

from podium.family.kit import Kit
from podium.links import Hub
from podium.messages import Action, View
from podium.messages.kinds import Declared, Word
from podium.setup.boards import Boards, find_board
from podium.setup.calibration import CalibrationStep
from podium.setup.cross_check import CrossCheck
from podium.setup.finish import Finish
from podium.setup.reach import Reach
from podium.setup.readiness import blocks_will_do, reads_tags
from podium.setup.service import Service
from podium.setup.teaching import BlockTeaching, CardTeaching
from podium.setup.workshop import Procedure, Query, SetupAction, Workshop
from podium.tabletop.readings import Reading
from podium.tabletop.table import PODIUMS
from podium.text.errors import Refused

STEPS: dict[str, type[Procedure]] = {
    "boards": Boards,
    "scales": CalibrationStep,
    "check": CrossCheck,
    "blocks": BlockTeaching,
    "reach": Reach,
    "cards": CardTeaching,
    "finish": Finish,
    "service": Service,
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
    then: Literal["boards", "blocks"] = "blocks"


class AnswerQuery(SetupAction):
    do: Literal["answer"] = "answer"
    go_ahead: bool


class Progress(View):
    boards: bool
    scales: bool
    blocks: bool


class SetupView(View):
    step: str
    page: Annotated[SerializeAsAny[View], Declared("unknown")]  # that procedure's own, such as a `BoardsPage`
    working: bool
    trouble: str | None
    query: Query | None
    done: Progress
    scales_changed: bool  # since the blocks were taught, so that the cross-check is a must
    reads_tags: bool
    online: Sequence[str]
    grams: dict[str, float | None]


class Setup:
    def __init__(self, hub: Hub, kit: Kit, save_kit: Callable[[Kit], object]) -> None:
        self._workshop = Workshop(hub, kit, save_kit)
        self._open("boards")

    @property
    def actions(self) -> Sequence[type[SetupAction]]:
        return (Open, Identify, StartOver, ForgetBlocks, AnswerQuery, *self._step.actions)

    def act(self, action: Action, now_ms: int) -> None:
        workshop = self._workshop
        workshop.requests = [request for request in workshop.requests if request.result is None]
        unconfirmed, workshop.unconfirmed = workshop.unconfirmed, None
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
                self._open(action.then)
            case AnswerQuery():
                if unconfirmed and action.go_ahead:
                    unconfirmed.go_ahead(now_ms)
            case _:
                self._step.act(action, now_ms)

    def feed(self, reading: Reading, now_ms: int) -> None:
        self._workshop.gauges[reading.podium].feed(reading)
        self._workshop.examination.feed(reading)
        self._step.feed(reading)

    def tick(self, now_ms: int) -> None:
        self._workshop.tick(now_ms)
        self._step.tick(now_ms)

    def close(self, now_ms: int) -> None:
        """No page watches any more. A later `tick` opens it again."""
        self._workshop.examination.close(now_ms)

    def view(self, now_ms: int) -> SetupView:
        workshop = self._workshop
        online, calibrated = workshop.online(now_ms), workshop.calibrated(now_ms)
        return SetupView(
            step=self._name,
            page=self._step.view(now_ms),
            working=workshop.working,
            trouble=workshop.trouble,
            query=workshop.unconfirmed.query if workshop.unconfirmed else None,
            done=Progress(
                boards=len(online) == len(PODIUMS),
                scales=len(calibrated) == len(PODIUMS),
                blocks=blocks_will_do(workshop.hub, workshop.kit, now_ms),
            ),
            scales_changed=workshop.kit.scales_changed,
            reads_tags=reads_tags(workshop.hub, now_ms),
            online=online,
            grams={podium: self._grams(podium) for podium in calibrated if podium in online},
        )

    def _grams(self, podium: str) -> float | None:
        weight_g = self._workshop.gauges[podium].weight_g
        return None if weight_g is None else round(weight_g, 1) + 0.0  # never -0.0

    def _open(self, name: str) -> None:
        self._name = name
        self._step = STEPS[name](self._workshop)
