"""Hands with no fixed habits: every force and time is drawn from a wide range, for each game and for each action."""

from __future__ import annotations

import numpy as np
from numpy.random import Generator

from tests.rig.actions import Actor, Impossible
from tests.rig.hand import Hand, stroke
from tests.rig.scenario import Array
from tests.rig.truth import Stacks, fallen_since
from tests.rig.world import TICK, N, World


class VariedActor(Actor):
    def __init__(self, world: World, rng: Generator, stacks: Stacks) -> None:
        super().__init__(world, rng, stacks)
        self.habits = world.scenario.habits

    # Actions

    def overlap(self) -> None:
        """The next player starts before this one has finished, or the moment after."""
        first, target = self._any_move(self.stacks)
        via = _moved(self.stacks, first, target)
        eager = self.rng.random() < 0.7
        second, second_target = self._any_move(via, untouched=target if eager else None)
        is_new = not any(second[0] in stack for stack in via)
        if eager and is_new:
            before, self.stacks = self.stacks, via
            if first[0] in before[second_target]:
                raise Impossible  # its place is not free yet
            other = self._pick_up(second)
            other_z = self._approach(other, second, second_target)
            self.stacks = before
        hand = self._pick_up(first)
        z = self._approach(hand, first, target)
        if eager and is_new:
            with self.world.meanwhile(self.rng.uniform(0.4, 1.1)):
                self._set_down(other, second, other_z)
        elif eager:
            with self.world.meanwhile(self.rng.uniform(0, 0.8)):
                other = self._pick_up(second)
                other.run(stroke(0, self._time(0.3, 0.5), z=other["z"] + 0.02))
            self.world.wait(self.rng.uniform(0, 0.5))
        self._set_down(hand, first, z)
        self.world.catch_up()
        self.stacks = self.via = via
        if not eager:
            self.world.wait(self.rng.uniform(0, 0.4))
            other = self._pick_up(second)
        if not (eager and is_new):
            self._deliver(other, second, second_target)

    def lean(self) -> None:
        """The heel of a hand rests on a rim, and no block is touched."""
        self.world.press(self._podium(0), self._heel(self._log_uniform(0.3, 4)))

    def brush(self, podium: int | None = None) -> None:
        """A sleeve or a knuckle grazes a stack, or an empty platform."""
        podium = self._podium(0) if podium is None else podium
        if self.stacks[podium] and self.rng.random() < 0.6:
            self._poke(self.stacks[podium][-1], self._log_uniform(0.0004, 0.005))
        else:
            self.world.press(podium, self._graze())

    def knock_holding(self) -> None:
        """An arm that carries blocks knocks another stack over."""
        victim = self._podium(2)
        group = self._top_of(self._podium(1, besides=victim), 1)
        hand = self._pick_up(group)
        hand.run(stroke(0, self._time(0.3, 0.8), z=hand["z"] + 0.04))
        self._poke(int(self.rng.choice(self.stacks[victim][1:])), self.rng.uniform(0.02, 0.05))
        hand.run(stroke(0, self.rng.uniform(0.4, 1.2)))
        self._to_table(hand, group)

    def strike(self) -> None:
        """A new block slips from the fingers over the edge of a stack or of a platform."""
        block, target = self._spare(self.stacks), self._podium(0)
        world, podium, stack = self.world, self.world.scenario.podiums[target], self.stacks[target]
        way = self._direction()
        way /= np.abs(way).max()  # to the edge of a square
        if stack and self.rng.random() < 0.75:
            top = stack[-1]
            centre, floor, half = world.pos[top, :2], self._bottom(top) + world.size[top, 2], world.size[top, :2] / 2
        else:
            centre, floor, half = np.array([podium.x, 0]), podium.height, podium.width / 2
        x, y = centre + way * (half + self.rng.uniform(-0.004, 0.012))
        hand = self._pick_up([block])
        self._carry(hand, [block], x, y, floor + world.size[block, 2] / 2 + self._log_uniform(0.008, 0.07))
        rx, ry, dx, dy = self.rng.normal(0, [0.12, 0.12, 0.004, 0.004])
        hand.run(stroke(0, 0.2, rx=rx, ry=ry, x=x + dx, y=y + dy), stroke(0.15, 0.04, grip=0))
        hand.release(0.004)

    def pause_before_tidying(self) -> float:
        return self._log_uniform(0.7, 7)

    def pick_off(self, block: int) -> None:
        """A loose block is swept over the rim, or lifted and tossed aside, or put down with care."""
        world, rng = self.world, self.rng
        world.idle(world.now + round(self._log_uniform(0.02, 1.2) / TICK))
        nearest = min(range(3), key=lambda i: abs(world.scenario.podiums[i].x - world.pos[block, 0]))
        podium = world.scenario.podiums[nearest]
        away = world.pos[block, :2] - [podium.x, 0] + [0, np.copysign(0.02, world.pos[block, 1])]
        x, y = [podium.x, 0] + away / np.abs(away).max() * (podium.width / 2 + rng.uniform(0.03, 0.06))
        if rng.random() < self.habits.heel:
            world.press(nearest, self._heel(rng.uniform(0.3, 1.2)))
        if rng.random() < self.habits.sweeping:
            hand = self._reach_for([block])
            hand.run(stroke(0, self._time(0.04, 0.2), grip=1, lift=-self._log_uniform(0.02, 1.5)))
            hand.run(stroke(0, self._log_uniform(0.2, 0.8), x=x, y=y))
        elif rng.random() < 0.5:
            return super().pick_off(block)
        else:
            hand = self._pick_up([block])
            hand.run(stroke(0, self._time(0.2, 0.4), z=hand["z"] + 0.02), stroke(0.15, self._time(0.25, 0.5), x=x, y=y))
        return hand.release(rng.uniform(0.01, 0.06))

    # Stages of carrying

    def _transfer(self, group: list[int], target: int, mishap: str) -> None:
        rng, habits = self.rng, self.habits
        source = next((i for i, stack in enumerate(self.stacks) if group[0] in stack), None)
        if any(self.stacks) and rng.random() < habits.fussing / 2:
            self._false_start(self._top_of(self._podium(1), 1))
        if source is not None and rng.random() < habits.heel:
            self.world.press(source, self._heel(rng.uniform(0.3, 1.5)))
            self.world.wait(rng.uniform(0, 0.4))
        if rng.random() < habits.brushing:
            self.world.press(self._podium(0), np.append(np.zeros(round(rng.uniform(0, 2) / TICK)), self._graze()))
        super()._transfer(group, target, mishap)
        if mishap or fallen_since(self.world, self.start):
            return
        self.stacks = _moved(self.stacks, group, target)
        if rng.random() < habits.brushing:
            self.world.wait(rng.uniform(0.02, 0.5))
            self.brush(target if rng.random() < 0.6 else None)
        elif rng.random() < habits.fussing:
            self.world.wait(self._log_uniform(0.1, 1.3))
            self._nudge(group[-1])

    def _false_start(self, group: list[int]) -> None:
        """Take some or all of these blocks' weight, and think better of it."""
        hand = self._reach_for(group)
        hand.run(stroke(0, self._time(0.08, 0.25), grip=1, lift=-self._grasp()))
        hand.run(stroke(0, self._time(0.1, 0.4), lift=self._weight(group) * self.rng.uniform(0.1, 1.05)))
        hand.run(stroke(0, self._log_uniform(0.05, 1.2)))
        hand.run(stroke(0, self._time(0.08, 0.3), lift=0))
        hand.release(self._time(0.05, 0.2))
        self.world.wait(self._log_uniform(0.15, 1.2))

    def _nudge(self, block: int) -> None:
        """Square up a block that has just been set down."""
        hand, rng = self._reach_for([block]), self.rng
        dx, dy, rz = rng.normal(0, [0.0015, 0.0015, 0.08])
        hand.run(stroke(0, self._time(0.04, 0.15), grip=1, lift=rng.uniform(-0.4, 0.25)))
        hand.run(stroke(0, self._time(0.1, 0.5), x=hand["x"] + dx, y=hand["y"] + dy, rz=rz))
        hand.release(self._time(0.04, 0.15))

    def _pick_up(self, group: list[int]) -> Hand:
        self.lifted += group
        rng, weight, hand = self.rng, self._weight(group), self._reach_for(group)
        press = self._grasp()
        hand.run(
            stroke(0, self._log_uniform(0.04, 0.3), grip=1, lift=-press if press else weight * rng.uniform(0, 0.3))
        )
        if press and rng.random() < 0.5:
            hand.run(stroke(0, self._log_uniform(0.02, 0.5), lift=-press * rng.uniform(0.3, 1.2)))
        if rng.random() < self.habits.fussing:
            hand.run(stroke(0, self._time(0.08, 0.3), lift=weight * rng.uniform(0.3, 0.9)))
            hand.run(stroke(0, self._log_uniform(0.05, 0.8)))
        hand.run(stroke(0, self._log_uniform(0.06, 0.5) * self.player.pace, lift=weight * rng.uniform(0.95, 1.1)))
        return hand

    def _deliver(self, hand: Hand, group: list[int], target: int, off_centre: bool = False) -> None:
        z = self._approach(hand, group, target, off_centre)
        if self._spilt(group):
            return self._to_table(hand, group)
        if self.rng.random() < self.habits.heel:
            late = np.zeros(round(self.rng.uniform(0, 0.6) / TICK))
            self.world.press(target, np.append(late, self._heel(self.rng.uniform(0.4, 1.8))))
        return self._set_down(hand, group, z)

    def _set_down(self, hand: Hand, group: list[int], z: float) -> None:
        """The blocks touch, the hand gives up their weight or presses, stays a moment, and opens."""
        rng, weight = self.rng, self._weight(group)
        if rng.random() < self.player.clumsiness + 0.1:
            return super()._set_down(hand, group, z)
        soft = rng.random() < self.habits.softness
        self.style = "soft" if soft else "pressed"
        z += hand["z"] - self.world.pos[group[0], 2]  # the hand's sag
        depth = self._log_uniform(2e-5, 1.2e-3 if soft else 3e-3)
        rx, ry = rng.normal(0, np.radians(self._log_uniform(0.05, 1)) / np.sqrt(len(group)), 2)
        seconds = self._time(0.25, 0.6)
        lift = weight * rng.uniform(0, 0.5) if soft else -self.player.press * rng.lognormal(0, 0.7)
        if rng.random() < (0.6 if soft else 0.25):  # the last of the way is felt for, so there is no knock
            hand.run(stroke(0, seconds, z=z + self._log_uniform(3e-4, 1.5e-3), rx=rx / 4, ry=ry / 4))
            seconds, rx, ry = self._time(0.1, 0.35), rx / 4, ry / 4
        giving = seconds * rng.uniform(0.75, 1.15)
        hand.run(
            stroke(0, seconds, z=z - depth, rx=rx, ry=ry),
            stroke(seconds * rng.uniform(0.85, 1), self._log_uniform(0.05, 0.3), z=z - depth * rng.uniform(0, 0.5)),
            stroke(giving, self._log_uniform(0.06, 0.7), lift=lift),
        )
        stay = min(2.0, self.habits.lingering * rng.lognormal(0, 0.8))
        for _ in range(1 + int(stay / 0.3)):
            hand.run(stroke(0, min(stay, 0.3), lift=lift * rng.uniform(0.3, 1.2)))
        opening = self._log_uniform(0.03, 0.3)
        hand.run(stroke(0, opening, lift=hand["lift"] * rng.random()), stroke(0, opening, grip=0))
        return hand.release(0.004)

    def _think(self, hand: Hand) -> None:
        if self.rng.random() < 0.3:
            return super()._think(hand)
        hand.run(stroke(0, self._log_uniform(0.2, 2)))
        self.bumped_while_holding = bool(self.rng.random() < 0.3)
        if self.bumped_while_holding:
            self.bump()
        return hand.run(stroke(0, self._log_uniform(0.1, 2)))

    # Helpers

    def _podium(self, least: int, besides: int | None = None) -> int:
        if least == 0 and self.rng.random() < self.habits.towering:
            return max((int(i) for i in self.rng.permutation(3) if i != besides), key=lambda i: len(self.stacks[i]))
        return super()._podium(least, besides)

    def _grasp(self) -> float:
        """Newtons with which the fingers press as they close."""
        return 0 if self.rng.random() < self.habits.plucking else self._log_uniform(0.03, 1.5)

    def _heel(self, seconds: float) -> Array:
        """Newtons at each tick. It may land with a knock, and it may lie stiller than a fingertip can."""
        rng, t = self.rng, np.arange(0, seconds, TICK)
        hz = np.append(rng.uniform(0.2, 3, 4), rng.uniform(7, 12, 3))
        sizes = self._log_uniform(0.008, 0.12) * np.append(rng.uniform(0.3, 1, 4), rng.uniform(0.05, 0.3, 3))
        wander = (sizes * np.sin(2 * np.pi * (hz * t[:, None] + rng.random(7)))).sum(axis=1)
        landing, leaving = self._log_uniform(0.015, 0.25), self._log_uniform(0.025, 0.25)
        ease = np.clip(np.minimum(t / landing, (seconds - t) / leaving), 0, 1)
        knock = rng.choice([0, rng.uniform(0, 1)]) * np.exp(-((t / landing - 1) ** 2))
        return self._log_uniform(0.25, 6) * (1 + wander + knock) * ease**2 * (3 - 2 * ease)

    def _graze(self) -> Array:
        ticks = round(self._log_uniform(0.015, 0.25) / TICK)
        return self._log_uniform(0.08, 2) * self.rng.choice([1, 1, 1, -0.15]) * np.sin(np.linspace(0, np.pi, ticks))

    def _spare(self, stacks: Stacks) -> int:
        free = [b for b in range(N) if not any(b in stack for stack in stacks)]
        if not free:
            raise Impossible
        return int(self.rng.choice(free))

    def _any_move(self, stacks: Stacks, untouched: int | None = None) -> tuple[list[int], int]:
        """Blocks, and where they go. The `untouched` podium gives none, and takes no new block."""
        others = [i for i in range(3) if i != untouched]
        sources = [i for i in others if stacks[i]]
        if not sources or (sum(map(len, stacks)) < N and self.rng.random() < 0.5):
            return [self._spare(stacks)], int(self.rng.choice(others))
        source = int(self.rng.choice(sources))
        group = stacks[source][-self.rng.integers(1, min(3, len(stacks[source])) + 1) :]
        return group, int(self.rng.choice([i for i in range(3) if i != source]))


def _moved(stacks: Stacks, group: list[int], target: int) -> Stacks:
    return [[b for b in stack if b not in group] + group * (i == target) for i, stack in enumerate(stacks)]
