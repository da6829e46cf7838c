"""Keeps what play has taught about the scales, and says once when a podium weighs badly. `Advice` lists the cures."""

from collections import deque
from collections.abc import Iterator, Sequence

from podium.tabletop.events import Advice, AdviceKind
from podium.tabletop.table import PODIUMS
from podium.tracker.cells import Cells
from podium.tracker.learnt import Learnt
from podium.tracker.scales import Scales
from podium.tracker.waveform import PERIOD_MS
from podium.tracker.worlds import World

_UNCONFIRMED_MOVES = 8  # so many are unlearnt when the players say that the table was wrong
_OFF_SHARE = 0.025  # of a gain, or of creep: less than the next block differs by, and far more than a sound cell does
_POOR_ERROR_G = 0.7
_POOR_SLIPS = 0.17
_ENOUGH_WEIGHINGS = 4
_UNEVEN_PERIOD_MS = 1.25 * PERIOD_MS


class Lessons:
    def __init__(self, scales: Scales, learnt: Learnt, cells: Cells) -> None:
        self.learnt = learnt
        self.advice: tuple[Advice, ...] = ()  # all that has been given
        self._cells = cells
        self._sure = deque([scales], maxlen=_UNCONFIRMED_MOVES)  # as they were after each move that was sure

    @property
    def scales(self) -> Scales:
        return self._sure[-1]

    def learn(self, candidates: Sequence[World]) -> None:
        """After a set-down. Nothing is learnt from a table in doubt."""
        if len({world.table for world in candidates}) == 1 and not any(candidates[0].extras):
            self._keep(candidates[0].scales)

    def unlearn(self, truth: Scales | None = None) -> None:
        """The table was wrong. If a world had the `truth` all along, what that one learnt stands."""
        scales = truth or self._sure[0]
        self._sure.clear()
        self._keep(scales)

    def advise(self, candidates: Sequence[World], now_ms: int) -> Iterator[Advice]:
        """On each podium that samples badly, or weighs badly. A rubbing one may keep the table in doubt for good."""
        for podium in PODIUMS:
            if any(given.podium == podium for given in self.advice):
                continue
            kinds = [self._on_weighing(podium, world.scales) for world in candidates[:3]]
            agreed = kinds and all(kinds) and (kinds[0] == "rubs" or len({world.table for world in candidates}) == 1)
            if kind := self._on_signal(podium) or (kinds[0] if agreed else None):
                self.advice += (Advice(now_ms, podium, kind),)
                yield self.advice[-1]

    def _keep(self, scales: Scales) -> None:
        self._sure.append(scales)
        self.learnt = scales.learnt(self._cells.creeps)

    def _on_signal(self, podium: str) -> AdviceKind | None:
        waveform = self._cells.waveforms[podium]
        if waveform.period_ms > _UNEVEN_PERIOD_MS:
            return "slow" if waveform.slow else "uneven"
        return "creeps" if self._cells.plateaus[podium].recovers_g else None

    def _on_weighing(self, podium: str, scales: Scales) -> AdviceKind | None:
        cell = scales.cells[PODIUMS.index(podium)]
        if cell.weighings < _ENOUGH_WEIGHINGS:
            return None
        cells = scales.learnt(self._cells.creeps).cells
        learnt = cells[podium]
        if abs(learnt.creep) > _OFF_SHARE:
            return "creeps"
        if cell.error_g > _POOR_ERROR_G or cell.slips > _POOR_SLIPS:
            return "rubs"
        others = [cell.gain for other, cell in cells.items() if other != podium and cell.weighings > 1]
        return "gain" if others and min(abs(learnt.gain - gain) for gain in (1, *others)) > _OFF_SHARE else None
