"""Everything one recording draws at random: blocks, furniture, sensors and player."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from hardware import block_sizes, response

Array = NDArray[np.float64]

PODIUMS = ("red", "yellow", "blue")
BLOCKS = ("elephant", "lion", "bear", "seal", "monkey", "clown", "acrobat", "magician", "strongman")
TILE_SETS = ("calm", "budget", "rowdy", "twins")  # podiums the size of the boxed game's tiles
HOME_SETS = ("built", "floor", "lively", "children")  # the podium and blocks of the build guide
WIDE_SETS = ("folding", "mixed")  # the same podium on a light folding table, and in any home at all
SETS = (*TILE_SETS, *HOME_SETS, *WIDE_SETS, "varied")  # the last: any home, any table top and any hands
BATCHES = {"practice": 6, "held": 12}
GRAVITY = 9.81


@dataclass(frozen=True)
class Block:
    grams: float
    enrolled_grams: float
    size: tuple[float, ...]  # m
    uid: str
    tag_gain: float


@dataclass(frozen=True)
class Podium:
    x: float  # m
    width: float  # m
    height: float  # m, table to platform top
    mass: float  # kg that moves with the platform
    stiffness: float  # N/m
    damping_ratio: float
    rate: float  # samples/s
    zero: int
    counts_per_gram: float
    calibration_error: float  # relative
    noise: float  # g rms
    drift: float  # g, largest excursion over the recording
    creep: float  # share of the load
    creep_seconds: float
    corner_error: tuple[float, ...]  # relative error at the x and y edges
    reach: float  # m above the platform at which half the reads succeed
    side_reach: float  # m from the platform centre, likewise
    miss_rate: float
    tilt_stiffness: float = 0  # N m/rad about the pivot; 0 is rigid
    pivot: float = 0  # m from the platform's centre


@dataclass(frozen=True)
class Table:
    mass: float  # kg, modal
    bounce_hz: float
    rock_hz: float
    sway_hz: float
    damping_ratio: float
    centre: tuple[float, ...]  # m, relative to the middle podium
    friction: float
    contact_damping: float  # lower is bouncier
    cloth_seconds: float = 0  # how long a cloth or a mat takes to stop a block; 0 is bare wood
    mat_hz: float = 0  # a podium's bounce on a mat; 0 if it stands on something hard


@dataclass(frozen=True)
class Player:
    pace: float  # multiplies durations
    stiffness: float  # N/m
    hand_mass: float  # kg felt at the fingertips
    tremor: float  # m rms
    aim: float  # m, sd of the placement offset
    press: float  # N, median overshoot on placing
    clumsiness: float  # share of set-downs that are firm or clumsy
    rest: tuple[float, float]  # s
    damping_ratio: float = 0.7  # a hand with less bobs on the block that it has set down


@dataclass(frozen=True)
class Habits:
    """What the hands of one `varied` game tend to do. Each action is drawn afresh around these."""

    softness: float  # share of set-downs in which the weight is handed over with no press
    plucking: float  # share of lifts with no press first
    lingering: float  # s, median time for which the hand stays on a block that it has set down
    heel: float  # share of moves with the heel of a hand on a rim
    brushing: float  # share of moves that brush a stack
    fussing: float  # share of moves with a false start, or a second touch afterwards
    sweeping: float  # share of loose blocks that are swept off a platform, and not picked off
    towering: float  # share of moves that go to the tallest stack
    taste: int  # seeds how much more or less often than usual each script is played


@dataclass(frozen=True)
class Scenario:
    reader: str
    rowdy: bool
    blocks: tuple[Block, ...]
    podiums: tuple[Podium, ...]
    table: Table
    player: Player
    childish: bool = False
    company: float = 0  # things that other people do to the table, a second
    habits: Habits | None = None


class _Draw:
    """Uniform draws from the stated range; practice batches keep to its middle 80%."""

    def __init__(self, rng: Generator, wide: bool) -> None:
        self.rng = rng
        self.margin = 0.0 if wide else 0.1

    def __call__(self, low: float, high: float) -> float:
        return low + (high - low) * self.rng.uniform(self.margin, 1 - self.margin)

    def spread(self, low: float, high: float) -> float:
        """Even on a log scale."""
        return float(np.exp(self(np.log(low), np.log(high))))

    def sign(self) -> int:
        return int(self.rng.choice([-1, 1]))


def _masses(rng: Generator, twins: bool) -> Array:
    count = 7 if twins else 9
    slack = 55 - 18 - 2.5 * (count - 1)
    grams = 18 + np.sort(rng.uniform(0, slack, count)) + 2.5 * np.arange(count)
    if twins:
        grams = np.append(grams, rng.choice(grams, 2, replace=False) + rng.uniform(-0.1, 0.1, 2))
    return rng.permutation(grams)


def _block(draw: _Draw, grams: float, reader: str) -> Block:
    shape = np.exp(draw.rng.uniform(-0.2, 0.2, 3))
    volume = grams / draw(0.45, 0.7) * 1e-6
    size = np.clip(shape * (volume / shape.prod()) ** (1 / 3), 0.030, 0.055)
    return Block(
        grams=grams,
        enrolled_grams=round(grams + draw(-0.15, 0.15), 2),
        size=tuple(size.tolist()),
        uid=("E004" if reader == "pn5180" else "04") + draw.rng.bytes(6).hex().upper(),
        tag_gain=draw(0.96, 1.04),
    )


def _podium(draw: _Draw, x: float, width: float, reader: str, rowdy: bool, sign: int) -> Podium:
    far = reader == "pn5180"
    return Podium(
        x=x,
        width=width,
        height=draw(0.032, 0.038),
        mass=draw(0.05, 0.11),
        stiffness=draw(2e4, 3e4),
        damping_ratio=draw(0.025, 0.06),
        rate=80 * draw(0.97, 1.03),
        zero=draw.sign() * int(draw(5e4, 9e5)),
        counts_per_gram=sign * draw(900, 2200),
        calibration_error=draw(-0.003, 0.003),
        noise=draw(0.10, 0.25) if rowdy else draw(0.03, 0.12),
        drift=draw(0.03, 0.38),
        creep=draw(1e-4, 5e-4),
        creep_seconds=draw(20, 90),
        corner_error=(draw(-0.0015, 0.0015), draw(-0.0015, 0.0015)),
        reach=draw(0.070, 0.110) if far else draw(0.030, 0.040),
        side_reach=width / 2 + draw(0.020, 0.036) if far else draw(0.036, 0.044),
        miss_rate=draw(0.02, 0.10),
    )


def draw_scenario(rng: Generator, set_name: str, index: int, wide: bool) -> Scenario:
    draw = _Draw(rng, wide)
    if set_name in TILE_SETS:
        return _on_tiles(draw, set_name, index)
    if set_name == "varied":
        return _varied(draw, index)
    return _at_home(draw, set_name, _on_tiles(draw, "budget" if index % 2 else "calm", index))


def _at_home(draw: _Draw, set_name: str, s: Scenario) -> Scenario:
    """The build guide's beech blocks, on a podium whose disc is here a square of the same area."""
    pitch, width = draw(0.160, 0.230), round(response.PLATFORM_DIAMETER_MM / 1000 * np.sqrt(np.pi) / 2, 3)
    side, far = block_sizes.SIDE / 1000, s.reader == "pn5180"
    blocks = []
    for block, nominal in zip(s.blocks, draw.rng.permutation(sorted(block_sizes.WEIGHTS_G.values())), strict=True):
        grams = float(nominal) + draw(-block_sizes.TOLERANCE_G, block_sizes.TOLERANCE_G)
        size = (float(nominal) / block_sizes.BEECH_G_PER_CM3 / 1e6 / side**2, side, side)
        blocks.append(replace(block, grams=grams, enrolled_grams=round(grams + draw(-0.15, 0.15), 2), size=size))
    podiums = tuple(
        replace(
            p,
            x=(i - 1) * pitch,
            width=width,
            height=response.PLATFORM_HEIGHT_MM / 1000,
            pivot=response.PIVOT_OFFSET_MM / 1000,
            mass=draw(0.85e-3 * response.MOVING_MASS_G, 1.15e-3 * response.MOVING_MASS_G),
            stiffness=draw(*response.VERTICAL_N_PER_M),
            tilt_stiffness=draw(*response.TILT_NM_PER_RAD),
            noise=draw(*response.NOISE_G),
            side_reach=draw(0.055, 0.080) if far else p.side_reach,
            reach=draw(0.035, 0.075) if far else p.reach,  # one floor or two
            counts_per_gram=draw.sign() * draw(*response.COUNTS_PER_G),
        )
        for i, p in enumerate(s.podiums)
    )
    s = replace(s, blocks=tuple(blocks), podiums=podiums)
    conditions = {"floor": _on_stone, "folding": _on_folding_table, "lively": _in_company, "children": _by_children}
    if set_name == "mixed":
        return _mixed(draw, s)
    return conditions[set_name](draw, s) if set_name in conditions else s


def _on_stone(draw: _Draw, s: Scenario) -> Scenario:
    """A stone worktop or a floor."""
    table = replace(s.table, mass=draw.spread(80, 1500), bounce_hz=draw(20, 60), rock_hz=draw(30, 70))
    return replace(s, table=table)


def _on_folding_table(draw: _Draw, s: Scenario) -> Scenario:
    table = replace(s.table, mass=draw(2.5, 6), bounce_hz=draw(10, 32), rock_hz=draw(14, 38), sway_hz=draw(3.5, 8))
    return replace(s, table=table)


def _on_heavy_table(draw: _Draw, s: Scenario) -> Scenario:
    return replace(s, table=replace(s.table, mass=draw.spread(22, 80), bounce_hz=draw(14, 50), rock_hz=draw(20, 55)))


def _in_company(draw: _Draw, s: Scenario) -> Scenario:
    return replace(s, company=draw(0.15, 0.5))


def _by_children(draw: _Draw, s: Scenario) -> Scenario:
    child = replace(
        s.player,
        pace=draw(0.75, 1.2),
        stiffness=draw(180, 400),
        tremor=draw(8e-5, 2.2e-4),
        aim=draw(0.002, 0.0035),
        clumsiness=0.3,
        rest=(0.5, 2.0),
    )
    return replace(s, player=child, childish=True)


def _mixed(draw: _Draw, s: Scenario) -> Scenario:
    """Any table, a stiffer and noisier cell, and by chance company, children and spoiled samples."""
    rng = draw.rng
    furniture = (_on_folding_table, None, None, _on_heavy_table, _on_stone)[rng.integers(5)]
    stiffer, noisier = draw.spread(1, 3.5), draw.spread(1, 2)
    podiums = tuple(
        replace(p, stiffness=p.stiffness * stiffer, tilt_stiffness=p.tilt_stiffness * stiffer, noise=p.noise * noisier)
        for p in s.podiums
    )
    s = replace(s, podiums=podiums, rowdy=bool(rng.random() < 0.25))
    for condition in (furniture, *(each for each in (_in_company, _by_children) if rng.random() < 0.5)):
        s = condition(draw, s) if condition else s
    return s


def _varied(draw: _Draw, index: int) -> Scenario:
    """Mostly the build guide's podium, with either reader or none. All the rest is as wide as is plausible."""
    rng = draw.rng
    s = _on_tiles(draw, "budget" if index % 3 else "calm", index)
    if rng.random() < 0.85:
        s = _at_home(draw, "built", s)
    stiffer, noisier = draw.spread(0.5, 1.3), draw.spread(0.7, 1.8)
    podiums = tuple(
        replace(
            p,
            stiffness=p.stiffness * stiffer,
            tilt_stiffness=p.tilt_stiffness * stiffer,
            damping_ratio=draw.spread(0.02, 0.15),
            noise=p.noise * noisier,
            rate=draw(74, 92),
        )
        for p in s.podiums
    )
    cover = rng.choice(["bare", "cloth", "mat"], p=[0.55, 0.25, 0.2])
    table = replace(
        s.table,
        mass=draw.spread(3.5, 40) if rng.random() < 0.8 else draw.spread(40, 800),
        bounce_hz=draw.spread(11, 55),
        rock_hz=draw.spread(14, 60),
        sway_hz=draw(4, 12),
        damping_ratio=draw.spread(0.02, 0.15),
        friction=draw(0.3, 0.7),
        contact_damping=draw(0.3, 0.7),
        cloth_seconds={"bare": 0, "cloth": draw(0.005, 0.01), "mat": draw(0.008, 0.02)}[cover],
        mat_hz=draw.spread(22, 70) if cover == "mat" else 0,
    )
    shortest_rest = draw.spread(0.5, 2)
    player = Player(
        pace=draw.spread(0.65, 1.3),
        stiffness=draw.spread(90, 600),
        hand_mass=draw.spread(0.03, 0.35),
        tremor=draw.spread(1e-5, 2e-4),
        aim=draw(0.001, 0.0032),
        press=draw.spread(0.06, 1.5),
        clumsiness=draw.spread(0.02, 0.35),
        rest=(shortest_rest, shortest_rest + draw(0.8, 3)),
        damping_ratio=draw.spread(0.1, 0.9),
    )
    habits = Habits(
        softness=draw(0.05, 0.9),
        plucking=draw(0.05, 0.9),
        lingering=draw.spread(0.04, 0.35),
        heel=draw.spread(0.02, 0.25),
        brushing=draw.spread(0.02, 0.25),
        fussing=draw.spread(0.02, 0.25),
        sweeping=draw(0.1, 0.8),
        towering=draw(0, 0.6),
        taste=int(rng.integers(1 << 30)),
    )
    return replace(
        s,
        reader="none" if index % 3 == 2 else s.reader,
        podiums=podiums,
        table=table,
        player=player,
        childish=bool(rng.random() < 0.5),
        company=draw.spread(0.03, 0.5) if rng.random() < 0.4 else 0,
        habits=habits,
    )


def _on_tiles(draw: _Draw, set_name: str, index: int) -> Scenario:
    rng = draw.rng
    rowdy = set_name == "rowdy"
    reader = "rc522" if set_name == "budget" or (rowdy and index % 2) else "pn5180"
    width = draw(0.070, 0.090)
    pitch = width + draw(0.09, 0.11)
    backwards = rng.integers(6)  # half the recordings have one cell wired backwards
    return Scenario(
        reader=reader,
        rowdy=rowdy,
        blocks=tuple(_block(draw, float(g), reader) for g in _masses(rng, set_name == "twins")),
        podiums=tuple(
            _podium(draw, (i - 1) * pitch, width, reader, rowdy, -1 if i == backwards else 1) for i in range(3)
        ),
        table=Table(
            mass=draw(6, 22),
            bounce_hz=draw(14, 36),
            rock_hz=draw(20, 42),
            sway_hz=draw(5, 10),
            damping_ratio=draw(0.04, 0.10),
            centre=(draw(-0.25, 0.25), draw(-0.05, 0.2)),
            friction=draw(0.35, 0.6),
            contact_damping=draw(0.3, 0.5),
        ),
        player=Player(
            pace=draw(0.7, 1.0) if rowdy else draw(0.85, 1.25),
            stiffness=draw(250, 550),
            hand_mass=draw(0.15, 0.3),
            tremor=draw(4e-5, 1.5e-4) * (1.4 if rowdy else 1),
            aim=draw(0.001, 0.0025) * (1.3 if rowdy else 1),
            press=draw(0.25, 1.0) * (1.4 if rowdy else 1),
            clumsiness=0.35 if rowdy else 0.12,
            rest=(0.6, 1.5) if rowdy else (1.5, 3.0),
        ),
    )
