"""A hand: a compliant weld to a mocap body, driven by overlapping minimum-jerk strokes."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.random import Generator
from scipy.spatial.transform import Rotation

from tests.rig.scenario import Array
from tests.rig.world import TICK, World

# x, y, z in m; rx, ry, rz a rotation vector in rad; lift the intended upward force in N; grip 0..1
CHANNELS = ("x", "y", "z", "rx", "ry", "rz", "lift", "grip")


@dataclass(frozen=True)
class Stroke:
    start: float
    seconds: float
    to: dict[str, float]

    @property
    def end(self) -> float:
        return self.start + self.seconds


def stroke(start: float, seconds: float, **to: float) -> Stroke:
    """Move the named channels to absolute values; list strokes in the order they take over."""
    return Stroke(start, seconds, to)


def _minimum_jerk(u: Array) -> Array:
    u = np.clip(u, 0, 1)
    return u**3 * (10 - 15 * u + 6 * u**2)


class Hand:
    """Holds one block from construction until release()."""

    def __init__(self, world: World, rng: Generator, block: int, twist_stiffness: float, firmness: float = 1) -> None:
        player = world.scenario.player
        self.world, self.block = world, block
        self.command = np.concatenate((world.pos[block], np.zeros(5)))
        self._stiffness = player.stiffness * firmness
        self._mass = player.hand_mass * firmness
        self._damping_ratio = player.damping_ratio
        self._omega = np.sqrt(self._stiffness / self._mass)
        self._grasped = Rotation.from_quat(world.pose[block, 3:].copy(), scalar_first=True)
        # Physiological tremor at 7-12 Hz on top of a slower, larger sway; rotations as if on a 5 cm lever.
        self._hz = np.hstack((rng.uniform(7, 12, (6, 4)), rng.uniform(0.3, 2.5, (6, 4))))
        self._phase = rng.uniform(0, 2 * np.pi, (6, 8))
        self._shake = player.tremor / np.sqrt(2) * np.outer([1, 1, 1, 10, 10, 10], [1] * 4 + [2] * 4)
        linear, angular = world.model.body(f"b{block}").invweight0
        world.model.eq_data[block, 10] = 2 * np.sqrt(twist_stiffness / self._stiffness * angular / linear)

    def __getitem__(self, channel: str) -> float:
        return float(self.command[CHANNELS.index(channel)])

    def run(self, *strokes: Stroke) -> None:
        world = self.world
        t = np.arange(1, max(2, round(max(s.end for s in strokes) / TICK)) + 1) * TICK
        path = np.tile(self.command, (len(t), 1))
        for s in strokes:
            shape = _minimum_jerk((t - s.start) / s.seconds)
            for name, value in s.to.items():
                c = CHANNELS.index(name)
                path[:, c] += (value - self.command[c]) * shape
                self.command[c] = value

        # The weld damps against the world, so lead the target to make it damp against the hand instead.
        target = path[:, :6] + 2 * self._damping_ratio / self._omega * np.gradient(path[:, :6], TICK, axis=0)
        clock = (world.next_free * TICK + t)[:, None, None]
        target += (self._shake * np.sin(2 * np.pi * self._hz * clock + self._phase)).sum(axis=2)
        target[:, 2] += path[:, 6] / self._stiffness
        quat = (Rotation.from_rotvec(target[:, 3:]) * self._grasped).as_quat(scalar_first=True)

        # A soft constraint of impedance d adds a mass m*d/(1-d): grip scales mass, spring and damper together.
        added = self._mass * np.clip(path[:, 7], 0, 1) ** 2
        impedance = np.maximum(added / (added + world.mass[self.block]), 1e-4)
        refs = -np.outer(impedance, [self._omega**2, 2 * self._damping_ratio * self._omega])
        solimp, solref = world.model.eq_solimp[self.block, :2], world.model.eq_solref[self.block]
        mocap_pos, mocap_quat = world.data.mocap_pos[self.block], world.data.mocap_quat[self.block]

        def command(i: int) -> None:
            world.data.eq_active[self.block] = True
            mocap_pos[:], mocap_quat[:], solimp[:], solref[:] = target[i, :3], quat[i], impedance[i], refs[i]

        world.act(partial(command, i) for i in range(len(t)))

    def release(self, seconds: float) -> None:
        self.run(stroke(0, seconds, grip=0))
        self.world.then(self._open)

    def _open(self) -> None:
        self.world.data.eq_active[self.block] = False


def poke(world: World, block: int, height: float, way: Array, distance: float, seconds: float) -> None:
    """A springy fingertip moves in along `way` and back out, pushing on the block `height` above its centre."""
    body = world.data.body(f"b{block}")
    local = np.array([0, 0, height])
    origin = world.pos[block] + body.xmat.reshape(3, 3) @ local
    u = np.arange(0, 2, TICK / seconds)
    depth = 0.0
    for reach in distance * (_minimum_jerk(u) - _minimum_jerk(u - 1)):
        arm = body.xmat.reshape(3, 3) @ local
        moved = world.pos[block] + arm - origin
        if abs(moved[2]) > 0.015:  # the block has dropped away from under the finger
            break
        previous, depth = depth, max(0.0, reach - moved @ way)
        force = way * max(0.0, 400 * depth + 2 * (depth - previous) / TICK)
        body.xfrc_applied = np.concatenate((force, np.cross(arm, force)))
        world.tick()
    body.xfrc_applied = 0
