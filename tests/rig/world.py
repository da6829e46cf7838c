"""The MuJoCo scene (table, sprung platforms, blocks, grip) and its tick-by-tick log."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import mujoco
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from tests.rig.scenario import GRAVITY, Array, Podium, Scenario

STEP = 0.001  # s
TICK = 0.002  # s between hand commands and log rows
N = 9  # geoms 0-8 are the blocks, 9-11 the platforms, 12 the table, 13-15 the podium bases
PLATFORM, TABLE, GEOMS = 9, 12, 16
_CALM_TICKS = 30
_BASE_KG = 0.25
_STATE = mujoco.mjtState.mjSTATE_INTEGRATION


@dataclass(frozen=True)
class Log:
    """One row per tick."""

    grams: Array  # (ticks, 3) spring force of each cell
    moment: Array  # (ticks, 3, 2) g*m about each platform's centre
    pos: Array  # (ticks, 9, 3)
    upright: Array  # (ticks, 9) cosine of the tilt
    vel: Array  # (ticks, 9, 3)


def _xml(s: Scenario) -> str:
    def spring(inertia: float, hz: float, ratio: float) -> str:
        omega = 2 * np.pi * hz
        return f'stiffness="{inertia * omega**2}" damping="{2 * ratio * inertia * omega}"'

    def hinges(p: Podium) -> str:
        """The printed platform bends under a load, so a tall stack sways, and the cell feels it."""
        spring = f'stiffness="{p.tilt_stiffness}" damping="{p.tilt_stiffness * 6e-4}" armature="5e-5"'
        axes = ("1 0 0", "0 1 0") if p.tilt_stiffness else ()
        return "".join(f'<joint axis="{axis}" pos="0 {p.pivot} -0.012" {spring}/>' for axis in axes)

    def podium(i: int, p: Podium) -> str:
        parts = f"""<geom name="g{13 + i}" pos="{p.x} 0 {(p.height - 0.008) / 2}" mass="{_BASE_KG}"
                  size="{p.width / 2 - 0.004} {p.width / 2 - 0.004} {(p.height - 0.008) / 2}"/>
            <body pos="{p.x} 0 {p.height}" gravcomp="1">
              <joint name="cell{i}" type="slide" axis="0 0 1" stiffness="{p.stiffness}"
                     damping="{2 * p.damping_ratio * np.sqrt(p.stiffness * p.mass)}"/>
              {hinges(p)}
              <geom name="g{PLATFORM + i}" pos="0 0 -0.012" size="{p.width / 2} {p.width / 2} 0.012" mass="{p.mass}"/>
              <site name="cell{i}"/>
            </body>"""
        mat = f'<joint type="slide" axis="0 0 1" {spring(_BASE_KG + p.mass, s.table.mat_hz, 0.2)}/>'
        return f'<body gravcomp="1">{mat}{parts}</body>' if s.table.mat_hz else parts

    # Contacts stiffen over their first 80 microns; with a constant impedance, bouncy stacks chatter for ever.
    t = s.table
    inertia = t.mass * 0.45**2
    centre = f"{t.centre[0]} {t.centre[1]} -0.02"
    podiums = "".join(map(podium, range(3), s.podiums))
    cloth = f'priority="1" friction="{t.friction + 0.25}" solref="{t.cloth_seconds} 0.9"' if t.cloth_seconds else ""
    blocks = "".join(
        f"""<body name="b{i}" pos="{0.1 * i - 0.4} 0.6 {b.size[2] / 2}"><freejoint/>
              <geom name="g{i}" size="{" ".join(str(d / 2) for d in b.size)}" mass="{b.grams / 1000}"/></body>"""
        for i, b in enumerate(s.blocks)
    )
    welds = "".join(f'<weld body1="hand{i}" body2="b{i}" relpose="0 0 0 1 0 0 0" active="false"/>' for i in range(N))
    return f"""<mujoco>
      <option timestep="{STEP}" gravity="0 0 {-GRAVITY}" jacobian="dense"/>
      <default><geom type="box" friction="{t.friction}" solimp="0.05 0.95 0.00008"
                     solref="0.005 {t.contact_damping}"/></default>
      <worldbody>
        <body name="table" gravcomp="1">
          <inertial pos="{centre}" mass="{t.mass}" diaginertia="{inertia} {inertia} {inertia}"/>
          <joint type="slide" axis="1 0 0" {spring(t.mass, t.sway_hz, 0.15)}/>
          <joint type="slide" axis="0 1 0" {spring(t.mass, t.sway_hz * 0.85, 0.15)}/>
          <joint type="slide" axis="0 0 1" {spring(t.mass, t.bounce_hz, t.damping_ratio)}/>
          <joint axis="1 0 0" pos="{centre}" {spring(inertia, t.rock_hz, t.damping_ratio)}/>
          <joint axis="0 1 0" pos="{centre}" {spring(inertia, t.rock_hz * 0.85, t.damping_ratio)}/>
          <geom name="g{TABLE}" pos="0 0 -0.05" size="1.2 1.2 0.05" {cloth}/>
          {podiums}
        </body>
        {blocks}
        {"".join(f'<body name="hand{i}" mocap="true"/>' for i in range(N))}
      </worldbody>
      <equality>{welds}</equality>
      <sensor>{"".join(f'<torque site="cell{i}"/>' for i in range(3))}</sensor>
    </mujoco>"""


class World:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.model = mujoco.MjModel.from_xml_string(_xml(scenario))
        self.data = mujoco.MjData(self.model)
        self.size = np.array([b.size for b in scenario.blocks])
        self.mass = np.array([b.grams / 1000 for b in scenario.blocks])
        self._fixed = self.model.nv - 6 * N
        self._cells = np.array([self.model.joint(f"cell{i}").dofadr[0] for i in range(3)])
        self._fingers: list[tuple[int, int, Array]] = []  # podium, first tick, newtons downwards at each tick
        self.pose = self.data.qpos[self._fixed :].reshape(N, 7)  # live views
        self.twist = self.data.qvel[self._fixed :].reshape(N, 6)
        self.pos = self.pose[:, :3]
        self._geom = np.array([int(self.model.geom(g).name[1:]) for g in range(GEOMS)])
        self._grams_per_metre = np.array([-p.stiffness / GRAVITY * 1000 for p in scenario.podiums])
        self._later: deque[Callable[[], None]] = deque()  # what another hand will do, tick by tick
        self._planning = False
        self._calm = 0  # ticks for which no contact has been made or broken
        self._rows: list[Array] = []
        self._contacts: list[NDArray[np.int32]] = []

    @property
    def now(self) -> int:
        """Ticks since the start of the recording."""
        return len(self._rows)

    def tick(self) -> None:
        d = self.data
        if self._fingers:
            self._fingers = [f for f in self._fingers if self.now < f[1] + len(f[2])]
            d.qfrc_applied[:] = 0
            for podium, first, newtons in self._fingers:
                d.qfrc_applied[self._cells[podium]] -= newtons[self.now - first]
        if self._later:
            self._later.popleft()()
        self._step()
        self._rows.append(np.concatenate((d.qpos, d.qvel, d.sensordata)))
        self._contacts.append(d.contact.geom.copy())

    def _step(self) -> None:
        """A `varied` game, whose platforms are soft enough for it, saves time with long steps between impacts."""
        d, contacts = self.data, self.data.ncon
        long = self.scenario.habits and self._calm > _CALM_TICKS
        self.model.opt.timestep = TICK if long else STEP
        mujoco.mj_step(self.model, d, nstep=1 if long else round(TICK / STEP))
        self._calm = self._calm + 1 if d.ncon == contacts else 0

    @property
    def next_free(self) -> int:
        """The tick at which a command given now would be carried out."""
        return self.now + (len(self._later) if self._planning else 0)

    def act(self, commands: Iterable[Callable[[], None]]) -> None:
        """Carries out one command at each tick."""
        if self._planning:
            self._later.extend(commands)
            return
        for command in commands:
            command()
            self.tick()

    def then(self, command: Callable[[], None]) -> None:
        """Carries out a command that takes no time."""
        self._later.append(command) if self._planning else command()

    @contextmanager
    def meanwhile(self, after: float) -> Iterator[None]:
        """What a hand does in this block is only planned. It starts `after` seconds, beside whatever comes next."""
        self._later.extend([lambda: None] * round(after / TICK))
        self._planning = True
        try:
            yield
        finally:
            self._planning = False

    def catch_up(self) -> None:
        while self._later:
            self.tick()

    def press(self, podium: int, newtons: Array) -> None:
        """From now on, a second hand bears on a podium or its stack, whatever else goes on."""
        self._fingers.append((podium, self.now, newtons))

    def let_go(self, after: float, seconds: float) -> None:
        """The second hand eases off."""
        for i, (podium, first, newtons) in enumerate(self._fingers):
            t = (np.arange(len(newtons)) + first - self.now) * TICK
            share = np.clip((after + seconds - t) / seconds, 0, 1)
            self._fingers[i] = (podium, first, (newtons * share**2 * (3 - 2 * share))[share > 0])

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds / TICK)):
            self.tick()

    def save(self) -> tuple[int, Array]:
        state = np.empty(mujoco.mj_stateSize(self.model, _STATE))
        mujoco.mj_getState(self.model, self.data, state, _STATE)
        return self.now, state

    def restore(self, saved: tuple[int, Array]) -> None:
        del self._rows[saved[0] :], self._contacts[saved[0] :]
        self._fingers, self._calm = [], 0
        self._later.clear()
        mujoco.mj_resetData(self.model, self.data)
        mujoco.mj_setState(self.model, self.data, saved[1], _STATE)
        mujoco.mj_forward(self.model, self.data)

    def log(self, start: int = 0) -> Log:
        rows = np.array(self._rows[start:])
        nq, nv = self.model.nq, self.model.nv
        pose = rows[:, self._fixed : nq].reshape(-1, N, 7)
        return Log(
            grams=rows[:, self._cells] * self._grams_per_metre,
            moment=rows[:, nq + nv :].reshape(-1, 3, 3)[:, :, :2] / GRAVITY * 1000,
            pos=pose[:, :, :3],
            upright=1 - 2 * (pose[:, :, 4] ** 2 + pose[:, :, 5] ** 2),
            vel=rows[:, nq + self._fixed : nq + nv].reshape(-1, N, 6)[:, :, :3],
        )

    def touching(self, start: int) -> NDArray[np.bool_]:
        """(ticks, geoms, geoms): which pairs were in contact."""
        contacts = self._contacts[start:]
        ticks = np.repeat(np.arange(len(contacts)), [len(c) for c in contacts])
        a, b = self._geom[np.concatenate(contacts)].T
        out = np.zeros((len(contacts), GEOMS, GEOMS), bool)
        out[ticks, a, b] = out[ticks, b, a] = True
        return out

    def _quiet(self, ticks: int, grams: float) -> bool:
        log = self.log(self.now - ticks)
        return bool(np.ptp(log.grams, axis=0).max() < grams and np.abs(log.vel).max() < 0.003)

    def settle(self, timeout: float = 5.0) -> int | None:
        """Run until all is at rest; return the tick at which it came to rest."""
        while self._fingers:
            self.tick()
        self.wait(0.06)
        for _ in range(round(timeout / 0.04)):
            self.wait(0.04)
            if self._quiet(50, 1.0):
                return self.now - 50
        return None

    def idle(self, until: int) -> None:
        """Simulate the last of the ringing, then hold the state without physics."""
        while self.now + 25 <= until and not (self.now >= 50 and self._quiet(50, 0.06)):
            self.wait(25 * TICK)
        row = np.mean(self._rows[-50:], axis=0)
        missing = until - self.now
        self._rows += [row] * missing
        self._contacts += [self._contacts[-1]] * missing

    def thump(self, force: Array, at: Array, seconds: float) -> None:
        """A half-sine force pulse at a point of the table."""
        body = self.model.body("table").id
        wrench = np.concatenate((force, np.cross(at - self.data.xipos[body], force)))
        ticks = max(2, round(seconds / TICK))
        for share in np.sin(np.pi * (np.arange(ticks) + 0.5) / ticks):
            self.data.xfrc_applied[body] = share * wrench
            self.tick()
        self.data.xfrc_applied[body] = 0

    def free_spot(self, rng: Generator, block: int) -> Array:
        """Somewhere on the table; one time in five right beside a podium."""
        radius = np.hypot(self.size[:, 0], self.size[:, 1]) / 2
        others = np.arange(N) != block
        while True:
            if rng.random() < 0.2:
                p = self.scenario.podiums[rng.integers(3)]
                away = p.width / 2 + radius[block] + rng.uniform(0.002, 0.015)
                spot = np.array([p.x + rng.uniform(-0.02, 0.02), rng.choice([-1, 1]) * away])
            else:
                spot = np.array([rng.uniform(-0.32, 0.32), rng.choice([-1, -1, -1, 1]) * rng.uniform(0.11, 0.26)])
            gaps = np.linalg.norm(self.pos[:, :2] - spot, axis=1) - radius - radius[block]
            if gaps[others].min() > 0.008:
                return spot

    def lay_out(self, rng: Generator, blocks: list[int]) -> None:
        """Teleport blocks to free spots on the table; the jolt this causes is not recorded."""
        for b in blocks:
            yaw = rng.uniform(-np.pi, np.pi)
            self.pose[b] = [*self.free_spot(rng, b), self.size[b, 2] / 2, np.cos(yaw / 2), 0, 0, np.sin(yaw / 2)]
            self.twist[b] = 0
        self.model.opt.timestep = STEP
        mujoco.mj_step(self.model, self.data, nstep=round(0.8 / STEP))
