"""What one world makes of the scales: a Kalman filter on each podium's level and gain, and on each block's weight.

Most tables are as set-up taught them, so the filter starts narrow. Other worlds widen it by one of the `MISTRUSTS`.
A platform that rubs holds some grams back. That `slack` may change at any weighing, but it never adds up.
"""

from collections.abc import Mapping
from math import exp, log, sqrt
from statistics import median
from typing import NamedTuple

from podium.tabletop.table import PODIUMS, Stack
from podium.tracker.learnt import Learnt, LearntBlock, LearntCell


class Doubts(NamedTuple):
    """Standard deviations, as shares of a weight."""

    gain: float  # of each cell
    damp: float  # of all blocks alike
    block: float
    wander: float = 0.0  # of a gain, from one weighing to the next


AS_TAUGHT = Doubts(0.005, 0.0, 0.006)
MISTRUSTS = {Doubts(0.025, 0.02, 0.0, 0.004): 3.3, Doubts(0.01, 0.015, 0.022): 4.0}  # and what each costs
_MISTRUST_LATER = 3.5  # more, once play has begun
_OFF_CENTRE = 0.003  # a platform weighs a block a little differently wherever it stands
_MOST_OFF = 0.08  # nothing further than this from what set-up taught is kept

_LEAST_ERROR_G = 0.18
_USUAL_SPREAD_G = 0.4  # a weighing that fits, and has this spread, costs nothing
_LEAST_SLIPS = 0.001  # the share of weighings at which the slack of a sound cell changes
_SLACK_G = (1.0, 3.5)  # its size: at least, and until slips have shown it
_RECENT = (5, 20)  # shares and errors are means over this many weighings: at first, and at most

_GAINS, _SLACKS, _BLOCKS = (len(PODIUMS) * at for at in (1, 2, 3))  # where they are in the state, after the levels

_Slopes = list[tuple[int, float]]


class Cell(NamedTuple):
    error_g: float = _LEAST_ERROR_G
    slips: float = _LEAST_SLIPS
    slack_g: float = _SLACK_G[1]
    weighings: int = 0

    @property
    def pace(self) -> float:
        """How much the next weighing counts."""
        return 1 / min(_RECENT[0] + self.weighings, _RECENT[1])


class Load(NamedTuple):
    """Blocks come onto a podium, or leave it if `sign` is -1."""

    podium: str
    blocks: Stack = ()
    sign: int = 1


class Forecast(NamedTuple):
    """What the podium should read after a load."""

    weight_g: float
    variance: float
    slack_g: float
    slip_variance: float  # more, if the slack changes
    slips: float

    def parts(self, off_g: float, noise_variance: float) -> tuple[float, float]:
        """The likelihood of a reading that is so far off: with the same slack, and with another."""
        usual = self.variance + noise_variance
        return (
            (1 - self.slips) * _density(off_g, usual) + 1e-30,
            self.slips * _density(off_g + self.slack_g, usual + self.slip_variance),
        )

    def cost(self, off_g: float, noise_variance: float) -> float:
        return -log(sum(self.parts(off_g, noise_variance)))


class Scales(NamedTuple):
    """It is never changed in place, so worlds share it."""

    taught_g: Mapping[str, float]
    places: Mapping[str, int]  # of each block's share in `state`
    state: list[float]
    covariance: list[list[float]]
    cells: tuple[Cell, ...]
    doubts: Doubts = AS_TAUGHT
    used: bool = False  # it has weighed a block

    @classmethod
    def of(cls, taught_g: Mapping[str, float], learnt: Learnt) -> "Scales":
        cells = [learnt.cells.get(podium, LearntCell(gain_doubt=0, error_g=0)) for podium in PODIUMS]
        blocks = [learnt.blocks.get(block, LearntBlock(doubt=0)) for block in taught_g]
        guesses = [
            *((0.0, 0.0) for _ in PODIUMS),
            *((_bounded(cell.gain) - cell.creep, max(AS_TAUGHT.gain, cell.gain_doubt)) for cell in cells),
            *((0.0, 0.0) for _ in PODIUMS),
            *((_bounded(block.share), max(AS_TAUGHT.block, block.doubt)) for block in blocks),
        ]
        return cls(
            taught_g,
            {block: at for at, block in enumerate(taught_g, _BLOCKS)},
            [guess for guess, _ in guesses],
            [[doubt**2 * (at == row) for at in range(len(guesses))] for row, (_, doubt) in enumerate(guesses)],
            tuple(Cell(max(_LEAST_ERROR_G, cell.error_g), weighings=cell.weighings) for cell in cells),
        )

    def learnt(self, creeps: Mapping[str, float]) -> Learnt:
        """Play cannot tell heavy blocks from three cells that all read high, so the middle cell is taken as true."""
        gains = [self.state[at] + creeps[podium] for at, podium in enumerate(PODIUMS, _GAINS)]
        true = median(gains)
        cells = {
            podium: LearntCell(_bounded(gain / true), self._doubt(at), creeps[podium], cell.error_g, cell.weighings)
            for at, (podium, gain, cell) in enumerate(zip(PODIUMS, gains, self.cells, strict=True), _GAINS)
            if cell.weighings
        }
        blocks = {b: LearntBlock(_bounded(self.state[at] * true), self._doubt(at)) for b, at in self.places.items()}
        return Learnt(cells, blocks if cells else {})

    def level_g(self, podium: str) -> float:
        """What it reads under its stack alone."""
        return self.state[PODIUMS.index(podium)]

    def weights_g(self, podium: str) -> dict[str, float]:
        """Each block, as this podium weighs it."""
        gain = self.state[_GAINS + PODIUMS.index(podium)]
        return {block: gain * self.state[at] * self.taught_g[block] for block, at in self.places.items()}

    def mistrusted(self, doubts: Doubts) -> tuple["Scales", float]:
        """The filter made wider, and what it costs to think so."""
        own = [*[0.0] * _GAINS, *[doubts.gain] * _GAINS, *[0.0] * _GAINS, *[doubts.block] * len(self.places)]
        covariance = [row.copy() for row in self.covariance]
        for at, row in enumerate(covariance):
            row[_BLOCKS:] = [each + doubts.damp**2 * (at >= _BLOCKS) for each in row[_BLOCKS:]]
            row[at] += own[at] ** 2
        return self._replace(covariance=covariance, doubts=doubts), MISTRUSTS[doubts] + _MISTRUST_LATER * self.used

    def forecast(self, load: Load, drift_doubt_g: float) -> Forecast:
        level, (slopes, load_g) = PODIUMS.index(load.podium), self._slopes(load)
        variance = sum([one * other * self.covariance[row][at] for row, one in slopes for at, other in slopes])
        cell, slack = self.cells[level], self.covariance[_SLACKS + level]
        return Forecast(
            self.state[level] + load_g,
            variance + self._handling(load, load_g) + drift_doubt_g**2,
            self.state[_SLACKS + level],
            cell.slack_g**2 + slack[_SLACKS + level] - 2 * sum([slope * slack[at] for at, slope in slopes]),
            cell.slips,
        )

    def loaded(self, load: Load, drift_doubt_g: float = 0.0) -> "Scales":
        """After a load that has not been weighed."""
        level, (slopes, load_g) = PODIUMS.index(load.podium), self._slopes(load)
        after = self._mixed(level, slopes, self._handling(load, load_g) + drift_doubt_g**2)
        after.state[level] = self.state[level] + load_g
        after.covariance[_GAINS + level][_GAINS + level] += self.doubts.wander**2 * bool(load.blocks)
        return after

    def weighed(self, load: Load, drift_doubt_g: float, weight_g: float, noise_variance: float) -> "Scales":
        level, forecast = PODIUMS.index(load.podium), self.forecast(load, drift_doubt_g)
        held, slipped = forecast.parts(weight_g - forecast.weight_g, noise_variance)
        slip, before = slipped / (held + slipped), self.loaded(load, drift_doubt_g)
        if slip > 0.1:
            before = before._slipped(level)
        spread, off_g = before.covariance[level], weight_g - before.state[level]
        variance = spread[level] + noise_variance
        shares = [each / variance for each in spread]
        after = before._replace(
            state=[old + share * off_g for old, share in zip(before.state, shares, strict=True)],
            covariance=[
                [old - share * each for old, each in zip(row, spread, strict=True)] if share else row
                for row, share in zip(before.covariance, shares, strict=True)
            ],
        )
        if not load.blocks and slip <= 0.1:
            return after
        old = self.cells[level]
        error_g = old.error_g * sqrt(1 + old.pace * (1 - slip) * (min(off_g**2 / variance, 9) - 1))
        slips = old.slips + old.pace * (slip - old.slips)
        slack_g = sqrt(old.slack_g**2 + slip * (off_g**2 - old.slack_g**2) / _RECENT[0] * 2)
        new = Cell(max(_LEAST_ERROR_G, error_g), max(_LEAST_SLIPS, slips), max(_SLACK_G[0], slack_g), old.weighings + 1)
        return after._replace(cells=(*self.cells[:level], new, *self.cells[level + 1 :]), used=True)

    def levelled(self, podium: str, level_g: float, noise_g: float = _LEAST_ERROR_G) -> "Scales":
        """It reads this much under its stack, whatever went before."""
        level = PODIUMS.index(podium)
        after = self._mixed(level, [], noise_g**2)
        after.state[level] = level_g
        return after

    def _slopes(self, load: Load) -> tuple[_Slopes, float]:
        """How the next reading depends on each part of the state, and what the load adds to it."""
        level = PODIUMS.index(load.podium)
        gain = self.state[_GAINS + level]
        taught = (block for block in load.blocks if block in self.places)
        blocks = [(self.places[block], load.sign * gain * self.taught_g[block]) for block in taught]
        load_g = sum([slope * self.state[at] for at, slope in blocks])
        return [(level, 1.0), *[(_GAINS + level, load_g / gain)] * bool(blocks), *blocks], load_g

    def _handling(self, load: Load, load_g: float) -> float:
        return self.cells[PODIUMS.index(load.podium)].error_g ** 2 + (_OFF_CENTRE * load_g) ** 2

    def _slipped(self, level: int) -> "Scales":
        """The old slack has left the level, and an unknown one has joined it."""
        slack = _SLACKS + level
        fresh = self._mixed(level, [(level, 1.0), (slack, -1.0)], 0.0)._mixed(slack, [], self.cells[level].slack_g ** 2)
        return fresh._mixed(level, [(level, 1.0), (slack, 1.0)], 0.0)

    def _mixed(self, part: int, slopes: _Slopes, more_variance: float) -> "Scales":
        """A copy, in which one part of the state has become this sum of parts, and some noise."""
        state, covariance, spread = self.state.copy(), [row.copy() for row in self.covariance], [0.0] * len(self.state)
        for at, slope in slopes:
            spread = [old + slope * each for old, each in zip(spread, self.covariance[at], strict=True)]
        spread[part] = sum([slope * spread[at] for at, slope in slopes]) + more_variance
        state[part], covariance[part] = sum([slope * self.state[at] for at, slope in slopes]), spread
        for row, each in zip(covariance, spread, strict=True):
            row[part] = each
        return self._replace(state=state, covariance=covariance)

    def _doubt(self, at: int) -> float:
        return sqrt(self.covariance[at][at])


def _density(off_g: float, variance: float) -> float:
    return _USUAL_SPREAD_G / sqrt(variance) * exp(-(off_g**2) / variance / 2)


def _bounded(share: float) -> float:
    return max(1 - _MOST_OFF, min(1 + _MOST_OFF, share))
