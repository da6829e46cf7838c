"""What one world makes of the scales: a Kalman filter on each podium's level and gain, and on each block's weight.

Most tables are as set-up taught them, so the filter starts narrow. Some are a few per cent off, so every weighing may
also be a surprise. Where a surprise is the likelier, the filter widens first, and then learns from that weighing.
"""

from collections.abc import Mapping
from math import exp, log, sqrt
from statistics import median
from typing import NamedTuple

from podium.tabletop.table import PODIUMS, Stack
from podium.tracker.learnt import Learnt, LearntBlock, LearntCell

# Standard deviations, as shares of a weight.
_GAIN_DOUBT = 0.005
_BLOCK_DOUBT = 0.006
_OFF_CENTRE = 0.003  # a platform weighs a block a little differently wherever it stands
_SURPRISING_GAIN = 0.025
_SURPRISING_DAMP = 0.015  # all blocks alike
_SURPRISING_BLOCK = 0.02
_MOST_OFF = 0.08  # nothing further than this from what set-up taught is kept

_LEAST_ERROR_G = 0.18
_USUAL_SPREAD_G = 0.4  # a weighing that fits, and has this spread, costs nothing
_SURPRISES = (0.04, 0.005)  # their share of the weighings: at first, and at least
_LEAST_MISSES = 0.001  # the share of weighings in which a sound cell is simply wrong
_MISS_G = 4.0  # and by how much, usually
_RECENT = (5, 20)  # shares and errors are means over this many weighings: at first, and at most

_GAINS = len(PODIUMS)  # where they are in the state, after the levels
_BLOCKS = 2 * len(PODIUMS)


class Cell(NamedTuple):
    error_g: float = _LEAST_ERROR_G
    misses: float = _LEAST_MISSES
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
    surprise_variance: float
    surprises: float

    def parts(self, off_g: float, noise_variance: float) -> tuple[float, float]:
        """The likelihood of a reading that is so far off: as a usual weighing, and as a surprise."""
        usual = self.variance + noise_variance
        return (
            (1 - self.surprises) * _density(off_g, usual),
            self.surprises * _density(off_g, usual + self.surprise_variance),
        )

    def cost(self, off_g: float, noise_variance: float) -> float:
        return -log(sum(self.parts(off_g, noise_variance)) + 1e-30)


class Scales(NamedTuple):
    """It is never changed in place, so worlds share it."""

    taught_g: Mapping[str, float]
    places: Mapping[str, int]  # of each block's share in `state`
    state: list[float]
    covariance: list[list[float]]
    cells: tuple[Cell, ...]
    surprises: float = _SURPRISES[0]

    @classmethod
    def of(cls, taught_g: Mapping[str, float], learnt: Learnt) -> "Scales":
        cells = [learnt.cells.get(podium, LearntCell(gain_doubt=0, error_g=0)) for podium in PODIUMS]
        blocks = [learnt.blocks.get(block, LearntBlock(doubt=0)) for block in taught_g]
        guesses = [
            *((0.0, 0.0) for _ in PODIUMS),
            *((_bounded(cell.gain) - cell.creep, max(_GAIN_DOUBT, cell.gain_doubt)) for cell in cells),
            *((_bounded(block.share), max(_BLOCK_DOUBT, block.doubt)) for block in blocks),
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

    def miss_cost(self, podium: str, off_g: float) -> float:
        return abs(off_g) / _MISS_G - log(self.cells[PODIUMS.index(podium)].misses / 2 / _MISS_G)

    def forecast(self, load: Load, drift_doubt_g: float) -> Forecast:
        slopes, load_g = self._slopes(load)
        variance = sum([one * other * self.covariance[row][at] for row, one in slopes for at, other in slopes])
        shared = (_SURPRISING_GAIN**2 + _SURPRISING_DAMP**2) * load_g**2
        own = sum([(_SURPRISING_BLOCK * slope) ** 2 for _, slope in slopes[2:]])
        variance += self._handling(load, load_g) + drift_doubt_g**2
        return Forecast(self.level_g(load.podium) + load_g, variance, shared + own, self.surprises)

    def loaded(self, load: Load, drift_doubt_g: float = 0.0) -> "Scales":
        """After a load that has not been weighed."""
        level, (slopes, load_g) = PODIUMS.index(load.podium), self._slopes(load)
        spread = self.covariance[level].copy()
        for at, slope in slopes[1:] if load.blocks else ():
            spread = [old + slope * each for old, each in zip(spread, self.covariance[at], strict=True)]
        spread[level] = sum([slope * spread[at] for at, slope in slopes])
        spread[level] += self._handling(load, load_g) + drift_doubt_g**2
        return self._with_level(level, self.state[level] + load_g, spread)

    def weighed(self, load: Load, drift_doubt_g: float, weight_g: float, noise_variance: float) -> "Scales":
        level, forecast = PODIUMS.index(load.podium), self.forecast(load, drift_doubt_g)
        off_g = weight_g - forecast.weight_g
        usual, surprising = forecast.parts(off_g, noise_variance)
        surprise = (surprising + 1e-30) / (usual + surprising + 1e-30)
        before = (self._widened(load, surprise**2) if load.blocks and surprise > 0.1 else self).loaded(
            load, drift_doubt_g
        )
        spread = before.covariance[level]
        variance = spread[level] + noise_variance
        shares = [each / variance for each in spread]
        after = before._replace(
            state=[old + share * off_g for old, share in zip(before.state, shares, strict=True)],
            covariance=[
                [old - share * each for old, each in zip(row, spread, strict=True)] if share else row
                for row, share in zip(before.covariance, shares, strict=True)
            ],
        )
        if not load.blocks:
            return after
        cell = self.cells[level]
        error = cell.error_g**2 + cell.pace * (min(off_g**2, 9 * variance) - variance) * cell.error_g**2 / variance
        surprises = max(_SURPRISES[1], self.surprises + cell.pace * (surprise - self.surprises))
        return after._replace(surprises=surprises)._counted(level, max(_LEAST_ERROR_G, sqrt(error)), missed=False)

    def missed(self, podium: str) -> "Scales":
        level = PODIUMS.index(podium)
        return self._counted(level, self.cells[level].error_g, missed=True)

    def levelled(self, podium: str, level_g: float, noise_g: float = _LEAST_ERROR_G) -> "Scales":
        """It reads this much under its stack, whatever went before."""
        level = PODIUMS.index(podium)
        return self._with_level(level, level_g, [noise_g**2 * (at == level) for at in range(len(self.state))])

    def _slopes(self, load: Load) -> tuple[list[tuple[int, float]], float]:
        """How the next reading depends on each part of the state, and what the load adds to it."""
        level = PODIUMS.index(load.podium)
        gain = self.state[_GAINS + level]
        taught = (block for block in load.blocks if block in self.places)
        blocks = [(self.places[block], load.sign * gain * self.taught_g[block]) for block in taught]
        load_g = sum([slope * self.state[at] for at, slope in blocks])
        return [(level, 1.0), (_GAINS + level, load_g / gain), *blocks], load_g

    def _handling(self, load: Load, load_g: float) -> float:
        return self.cells[PODIUMS.index(load.podium)].error_g ** 2 + (_OFF_CENTRE * load_g) ** 2

    def _widened(self, load: Load, share: float) -> "Scales":
        damp = share * _SURPRISING_DAMP**2
        covariance = [
            row[:_BLOCKS] + [each + damp * (at >= _BLOCKS) for each in row[_BLOCKS:]]
            for at, row in enumerate(self.covariance)
        ]
        gain = _GAINS + PODIUMS.index(load.podium)
        covariance[gain][gain] += share * _SURPRISING_GAIN**2
        for at, _ in self._slopes(load)[0][2:]:
            covariance[at][at] += share * _SURPRISING_BLOCK**2
        return self._replace(covariance=covariance)

    def _with_level(self, level: int, level_g: float, spread: list[float]) -> "Scales":
        state, covariance = self.state.copy(), [row.copy() for row in self.covariance]
        state[level], covariance[level] = level_g, spread
        for row, each in zip(covariance, spread, strict=True):
            row[level] = each
        return self._replace(state=state, covariance=covariance)

    def _counted(self, level: int, error_g: float, missed: bool) -> "Scales":
        old = self.cells[level]
        new = Cell(error_g, max(_LEAST_MISSES, old.misses + old.pace * (missed - old.misses)), old.weighings + 1)
        return self._replace(cells=tuple(new if at == level else cell for at, cell in enumerate(self.cells)))

    def _doubt(self, at: int) -> float:
        return sqrt(self.covariance[at][at])


def _density(off_g: float, variance: float) -> float:
    return _USUAL_SPREAD_G / sqrt(variance) * exp(-(off_g**2) / variance / 2)


def _bounded(share: float) -> float:
    return max(1 - _MOST_OFF, min(1 + _MOST_OFF, share))
