"""What the procedures of the set-up share, and what a procedure is."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import ClassVar, Literal, NamedTuple

from podium.doctor.examination import Checkup, Examination
from podium.doctor.findings import Finding
from podium.family.kit import LIGHTEST_G, Kit
from podium.links import BoardInfo, Health, Hub, SentCommand
from podium.messages import Action, View
from podium.setup.gauge import Gauge
from podium.tabletop.readings import Reading
from podium.tabletop.table import PODIUMS
from podium.text.errors import Refused

SAME_BLOCK_G = 0.5  # two weighings of one block differ by less
_BLIND_POLLS = 10
_BLIND_MS = 2000


class Query(View):
    """The scales disagree with what the user has just said."""

    kind: Literal["loaded", "other_weight"]
    podium: str
    grams: float


class Unconfirmed(NamedTuple):
    query: Query
    go_ahead: Callable[[int], None]  # takes the time


class Workshop:
    def __init__(self, hub: Hub, kit: Kit, save_kit: Callable[[Kit], object]) -> None:
        self.hub = hub
        self.kit = kit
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
        """A dead reader polls like any other. It shows only when a tagged block stands on it."""
        self.examination.tick(now_ms)
        tagged_g = [block.grams for block in self.kit.blocks.values() if block.uid]
        for podium, gauge in self.gauges.items():
            bears_one = any(abs((gauge.load_g or 0) - grams) <= SAME_BLOCK_G for grams in tagged_g)
            if gauge.tags():
                self._blind.discard(podium)
            elif bears_one and gauge.empty_polls >= _BLIND_POLLS and gauge.steady_ms >= _BLIND_MS:
                self._blind.add(podium)

    def checkups(self, now_ms: int) -> list[Checkup]:
        return [
            replace(checkup, findings=(*checkup.findings, Finding("reader_blind")))
            if checkup.board.playing and checkup.board.colour in self._blind
            else checkup
            for checkup in self.examination.checkups(now_ms)
        ]

    def once_empty(self, boards: Sequence[BoardInfo], go_ahead: Callable[[int], None], now_ms: int) -> None:
        """Goes ahead at once, unless a calibrated board feels a load: then it takes the user's word."""
        for board in boards:
            grams = (board.weight_mg or 0) / 1000
            if board.playing and board.health and board.health.calibrated and grams >= LIGHTEST_G:
                self.unconfirmed = Unconfirmed(Query(kind="loaded", podium=board.colour, grams=grams), go_ahead)
                return
        go_ahead(now_ms)

    def keep(self, kit: Kit) -> None:
        self._save_kit(kit)
        self.kit = kit

    def health(self, podium: str, now_ms: int) -> Health:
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

    def __init__(self, workshop: Workshop) -> None:
        self.workshop = workshop

    def act(self, action: Action, now_ms: int) -> None:
        """Takes one of `actions`."""

    def feed(self, reading: Reading) -> None:
        """Most procedures only look at the gauges."""

    def tick(self, now_ms: int) -> None:
        """One that watches the podiums does it here."""

    def view(self, now_ms: int) -> View:
        raise NotImplementedError
