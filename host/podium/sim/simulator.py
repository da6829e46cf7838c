"""Three boards under a simulated table: a Link to the Hub, and gestures and a view for the dashboard."""

import asyncio
from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random

from podium.family.kit import ScaleProof
from podium.links import Hub, Identity, Sink
from podium.links.identity import BoardSettings
from podium.sim.actions import AnySimAction, PressButton, Refit, Unbox, perform
from podium.sim.air import LinkFaults
from podium.sim.board import SimBoard
from podium.sim.conditions import Build, Conditions
from podium.sim.table import SimTable
from podium.sim.view import Flaw, LaidCard, SimView
from podium.tabletop.readings import Reading
from podium.tabletop.table import PODIUMS, Table

_BUSY_STEP_S = 0.015
_RESTING_STEP_S = 0.05
_SLICE_MS = 50  # a board's loop runs at least this often, however late the host is
_ASLEEP_MS = 60_000  # a longer gap means that the laptop slept
_NO_READER = {"reader": "none"}


class Simulator:
    """Its boards start as set-up would leave them. A `podium` is a place on the table, whatever its colour."""

    def __init__(
        self,
        identity: Identity,
        clock: Callable[[], int],
        seed: int = 0,
        start: Table | None = None,
        conditions: Conditions | None = None,
    ) -> None:
        self.table = SimTable(seed, conditions, start, clock())
        self.rehearsing = False
        self.flaws: dict[str, Flaw] = {}
        self._clock = clock
        self.boards = {podium: self._board(identity, podium, seed) for podium in PODIUMS}
        proofs = {
            board.id.hex(): ScaleProof(0.0, self.table.calibration(podium)[1], agrees=True)
            for podium, board in self.boards.items()
        }
        self.kit = replace(self.table.kit(), scales=proofs, on_trust=False)

    async def run(self, sink: Sink) -> None:
        while True:
            self.step(sink, self._clock())
            await asyncio.sleep(_BUSY_STEP_S if self.table.busy else _RESTING_STEP_S)

    def step(self, sink: Sink, now_ms: int) -> None:
        for board, data in self._traffic(now_ms):
            sink.received(board, data)

    def pump(self, hub: Hub, now_ms: int) -> list[Reading]:
        """`step` and the Hub's tick, for a caller that has no event loop."""
        readings = [reading for board, data in self._traffic(now_ms) for reading in hub.receive(board, data, now_ms)]
        hub.tick(now_ms)
        return readings

    def reboot(self, podium: str) -> None:
        self.boards[podium].reboot(self.table.now_ms)

    def cut(self, podium: str, length_ms: int) -> None:
        self.boards[podium].cut_until_ms = self.table.now_ms + length_ms

    def set_faults(self, faults: LinkFaults | None) -> None:
        for board in self.boards.values():
            board.faults = faults

    def sweep(self) -> None:
        """Bare podiums at once. No sensor feels the blocks go, so whoever follows them must start afresh."""
        self.table.lay_out(Table(), self.table.now_ms)
        for board in self.boards.values():
            board.forget_weight()

    def unbox(self, twins: bool = False, readers: bool = True) -> None:
        """Empties the podiums, and makes the boards forget their table, colour and calibration."""
        self.table.unbox(twins)
        self.rehearsing = True
        for podium, board in self.boards.items():
            board.flash = {} if readers else dict(_NO_READER)
            self.reboot(podium)

    def refit(self, podium: str, flaw: Flaw | None) -> None:
        self.table.refit(podium, Build(sps=10 if flaw == "slow" else 80, fault="rubbing" if flaw == "rubs" else None))
        self.flaws.pop(podium, None)
        if flaw:
            self.flaws[podium] = flaw

    def act(self, action: AnySimAction, now_ms: int) -> None:
        if isinstance(action, Unbox):
            self.unbox(action.twins, action.readers)
        elif isinstance(action, Refit):
            self.refit(action.podium, action.flaw)
        elif isinstance(action, PressButton):
            self.boards[action.podium].press_button()
        else:
            perform(self.table, action)

    def view(self, now_ms: int) -> SimView:
        table = self.table
        return SimView(
            stacks=table.truth,
            hand=table.in_hand,
            hand_from=table.hand_from,
            spare=table.spare,
            loose=table.loose,
            objects=table.objects_g,
            cards={podium: LaidCard(game=card.game, card=card.card_id) for podium, card in table.cards.items()},
            rings={podium: board.ring for podium, board in self.boards.items()},
            boards={board.id.hex(): podium for podium, board in self.boards.items()},
            flaws=self.flaws,
            busy=table.busy,
            rehearsing=self.rehearsing,
        )

    def _board(self, identity: Identity, podium: str, seed: int) -> SimBoard:
        zero_counts, counts_per_kg = self.table.calibration(podium)
        settings: BoardSettings = {"colour": podium, "zero_counts": zero_counts, "counts_per_kg": counts_per_kg}
        conditions = self.table.conditions
        return SimBoard(
            settings | identity.board_settings() | (_NO_READER if conditions.weight_only else {}),
            conditions.reader,
            conditions.build(podium).fault,
            Random(f"{seed} {podium} board"),
            self.table.now_ms,
        )

    def _traffic(self, now_ms: int) -> Iterator[tuple[SimBoard, bytes]]:
        if now_ms - self.table.now_ms > _ASLEEP_MS:
            self.table.skip(now_ms - _SLICE_MS)
        while self.table.now_ms < now_ms:
            for signal in self.table.advance(min(now_ms, self.table.now_ms + _SLICE_MS)):
                self.boards[signal.podium].sense(signal)
            for board in self.boards.values():
                while data := board.take(self.table.now_ms):
                    yield board, data
