"""The service page: each board's live weight, tags and health."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from podium.doctor.examination import Checkup
from podium.doctor.findings import Finding
from podium.doctor.watch import KEPT_MS
from podium.links import BoardHealth
from podium.messages import Action, View
from podium.messages.kinds import Word
from podium.setup.boards import FindingView, find_board, shown
from podium.setup.context import Procedure, SetupAction, SetupContext

_REDRAW_MS = 200


class Tare(SetupAction):
    do: Literal["tare"] = "tare"
    board: Word


class SeenTag(View):
    uid: str
    percent: int
    block: str | None
    card: str | None


class LearntCellView(View):
    gain: float
    creep: float
    error_g: float
    weighings: int


class LearntBlockView(View):
    taught_g: float
    learnt_g: float


class ServicedBoard(View):
    id: str
    colour: str
    link: str
    ours: bool
    firmware: str | None
    reader: str | None
    samples_per_s: float | None
    noise_g: float | None
    calibrated: bool
    pressed: bool
    reader_untested: bool
    findings: Sequence[FindingView]
    plot: list[tuple[int, float]]
    tags: Sequence[SeenTag]
    learnt: LearntCellView | None


class ServicePage(View):
    span_ms: int = KEPT_MS
    missing: Sequence[FindingView] = ()
    boards: Sequence[ServicedBoard] = ()
    blocks: dict[str, LearntBlockView] = Field(default_factory=dict)


class Service(Procedure):
    actions = (Tare,)

    def __init__(self, context: SetupContext) -> None:
        super().__init__(context)
        context.examine_afresh()
        self._view = ServicePage()
        self._drawn_ms: int | None = None

    def act(self, action: Action, now_ms: int) -> None:
        assert isinstance(action, Tare)
        board = find_board(self.context, action.board, now_ms)
        context = self.context
        context.once_empty([board], lambda at_ms: context.requests.append(context.hub.tare(board.id, at_ms)), now_ms)

    def tick(self, now_ms: int) -> None:
        self.context.note_presses(now_ms)

    def view(self, now_ms: int) -> ServicePage:
        if self._drawn_ms is None or now_ms - self._drawn_ms >= _REDRAW_MS:
            self._drawn_ms = now_ms
            self._view = ServicePage(
                missing=shown(self.context.examination.missing(now_ms)),
                boards=[self._board(checkup, now_ms) for checkup in self.context.checkups(now_ms)],
                blocks=self._learnt_blocks(),
            )
        return self._view

    def _board(self, checkup: Checkup, now_ms: int) -> ServicedBoard:
        board, health = checkup.board, checkup.board.health
        experience, podium = self.context.experience, board.colour if board.playing else ""
        advice = [Finding(kind) for where, kind in experience.advice if where == podium and kind != "slow"]
        cell = experience.learnt.cells.get(podium)
        return ServicedBoard(
            id=board.id,
            colour=podium,
            link=board.link,
            ours=board.adopted and board.online,
            firmware=health.firmware if health else None,
            reader=health.reader if health else None,
            samples_per_s=health.samples_per_s if health else None,
            noise_g=checkup.noise_g and round(checkup.noise_g, 2),
            calibrated=bool(health and health.calibrated),
            pressed=checkup.stuck_g is not None,
            reader_untested=bool(health and health.has_reader and not checkup.read_a_tag),
            findings=shown([*checkup.findings, *advice]),
            plot=self._plot(board.colour, health, now_ms) if board.playing and health else [],
            tags=self._tags(board.colour) if board.playing else [],
            learnt=LearntCellView.model_validate(cell, from_attributes=True) if cell and cell.weighings else None,
        )

    def _learnt_blocks(self) -> dict[str, LearntBlockView]:
        learnt = self.context.experience.learnt.blocks
        return {
            name: LearntBlockView(taught_g=block.grams, learnt_g=round(block.grams * learnt[name].share, 2))
            for name, block in self.context.kit.blocks.items()
            if name in learnt
        }

    def _plot(self, podium: str, health: BoardHealth, now_ms: int) -> list[tuple[int, float]]:
        """(milliseconds ago, grams) for each raw sample."""
        return [
            (now_ms - t_ms, round((counts - health.zero_counts) * 1000 / health.counts_per_kg, 2))
            for t_ms, counts in self.context.examination.watches[podium].samples
            if now_ms - t_ms <= KEPT_MS
        ]

    def _tags(self, podium: str) -> list[SeenTag]:
        kit = self.context.kit
        blocks = {block.uid: name for name, block in kit.blocks.items()}
        return [
            SeenTag(
                uid=uid,
                percent=round(share * 100),
                block=blocks.get(uid),
                card=kit.cards[uid].card_id if uid in kit.cards else None,
            )
            for uid, share in self.context.gauges[podium].shares().items()
        ]
