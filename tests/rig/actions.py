"""What the player tries to do. Physics decides what comes of it, and truth.py reads the result."""

from __future__ import annotations

import numpy as np
from numpy.random import Generator

from tests.rig.hand import Hand, poke, stroke
from tests.rig.scenario import GRAVITY, Array
from tests.rig.truth import Stacks, Unclear, fallen_since
from tests.rig.world import TICK, N, World


class Impossible(Exception):
    """The action cannot be done in this position."""


class Actor:
    """Plays one action from the given position."""

    def __init__(self, world: World, rng: Generator, stacks: Stacks) -> None:
        self.world, self.rng, self.stacks = world, rng, stacks
        self.player = world.scenario.player
        self.start = world.now
        self.lifted: list[int] = []  # every block that was picked up
        self.bumped_while_holding = False
        self.via: Stacks | None = None  # the table between two moves that overlap
        self.style = ""  # how the set-down or bump was done, for the notes

    # Actions

    def place(self, mishap: str = "") -> None:
        free = [b for b in range(N) if not any(b in stack for stack in self.stacks)]
        target = self._podium(1 if mishap == "off_centre" else 0)
        if not free:
            raise Impossible
        self._transfer([int(self.rng.choice(free))], target, mishap)

    def move(self, mishap: str = "") -> None:
        least = 2 if mishap == "tilt" else 1
        source = self._podium(least)
        target = self._podium(1 if mishap == "off_centre" else 0, besides=source)
        self._transfer(self._top_of(source, least), target, mishap)

    def put_back(self, think: bool = False) -> None:
        source = self._podium(1)
        group = self._top_of(source, 1)
        hand = self._pick_up(group)
        x, y, z = hand["x"], hand["y"], hand["z"]
        hand.run(stroke(0, self._time(0.35, 0.6), z=z + self.rng.uniform(0.01, 0.06)))
        if think or self.rng.random() < 0.5:
            dx, dy = self.rng.uniform(-0.05, 0.05), self.rng.uniform(-0.06, 0.02)
            hand.run(stroke(0, self._travel_time(group, np.hypot(dx, dy)), x=x + dx, y=y + dy))
        if think:
            self._think(hand)
        else:
            hand.run(stroke(0, self.rng.uniform(0.05, 0.5)))
        self._deliver(hand, group, source)

    def steady(self) -> None:
        stack = self.stacks[self._podium(1)]
        top = self.rng.random() < 0.7
        hand = Hand(self.world, self.rng, stack[-1] if top else int(self.rng.choice(stack)), 0.01, firmness=0.5)
        force = -self._log_uniform(0.1, 2.0) if top else self.rng.uniform(-0.4, 0.08)
        hand.run(stroke(0, self._time(0.08, 0.2), grip=1), stroke(0, self._time(0.15, 0.4), lift=force))
        for _ in range(self.rng.integers(1, 4)):
            hand.run(stroke(0, self.rng.uniform(0.3, 1.0), lift=force * self.rng.uniform(0.6, 1.3)))
        hand.release(self._time(0.08, 0.25))

    def wobble(self) -> None:
        """A knock that rocks a stack, rather than only sliding a block."""
        self._poke(self.stacks[self._podium(3)][-2], self.rng.uniform(0.005, 0.015))
        self.world.wait(0.2)
        if self.world.log(self.start).upright.min() > np.cos(np.radians(1)):
            raise Unclear("it did not rock")

    def knock(self) -> None:
        stack = self.stacks[self._podium(2)]
        block = stack[-1] if self.rng.random() < 0.5 else int(self.rng.choice(stack[1:]))
        self._poke(block, self.rng.uniform(0.018, 0.05))

    def bump(self, hard: bool = False) -> None:
        """A knee or hip against the table, or a knuckle, mug or fist on top of it."""
        sideways = hard or self.rng.random() < 0.4
        self.style = "side" if sideways else "top"
        at = np.array([self.rng.uniform(-0.45, 0.45), self.rng.uniform(-0.4, -0.15), -0.02])
        if sideways:
            impulse = self.rng.uniform(4, 9) if hard else self._log_uniform(0.4, 3.5)
            way, seconds = np.append(self._direction(), self.rng.uniform(-0.3, 0.5)), self.rng.uniform(0.03, 0.1)
        else:
            impulse = self._log_uniform(0.05, 1.2)
            way, seconds = np.append(0.15 * self._direction(), -1), self.rng.uniform(0.006, 0.03)
        for repeat in range(self.rng.choice([1, 2, 3], p=[0.7, 0.2, 0.1])):
            self.world.wait(self.rng.uniform(0.08, 0.3) if repeat else 0)
            self.world.thump(way * impulse * np.pi / 2 / seconds, at, seconds)
            impulse *= self.rng.uniform(0.4, 1.0)

    def straighten(self) -> None:
        """Take most of the top block's weight, shift and turn it a little, and let go."""
        block = self.stacks[self._podium(1)][-1]
        hand, rng = self._pick_up([block]), self.rng
        x, y, z = hand["x"], hand["y"], hand["z"]
        for _ in range(rng.integers(1, 4)):
            dx, dy = rng.normal(0, 0.002, 2)
            up = rng.uniform(0, 0.002)
            hand.run(stroke(0, self._time(0.15, 0.4), x=x + dx, y=y + dy, z=z + up, rz=rng.normal(0, 0.1)))
        self._set_down(hand, [block], z)

    def drum(self) -> None:
        """Fingers tap or rest on a platform."""
        self._fidget(self._podium(0))

    def pause_before_tidying(self) -> float:
        return self.rng.uniform(1, 4)

    def pick_off(self, block: int) -> None:
        """Take a loose block off a platform and put it down on the table."""
        hand = self._pick_up([block])
        hand.run(stroke(0, self._time(0.3, 0.45), z=hand["z"] + 0.05, y=hand["y"] + np.copysign(0.015, hand["y"])))
        self._to_table(hand, [block])

    # Stages of carrying

    def _transfer(self, group: list[int], target: int, mishap: str) -> None:
        source = next((i for i, stack in enumerate(self.stacks) if group[0] in stack), None)
        if mishap == "two_hands" and source is not None and len(self.stacks[source]) > len(group):
            self.world.press(source, self._finger(self.rng.uniform(0.9, 2.0)))
            self.world.wait(self._time(0.1, 0.4))
        hand = self._pick_up(group)
        if mishap == "two_hands" and self.stacks[target]:
            hand.run(stroke(0, self._time(0.3, 0.5), z=hand["z"] + 0.03))
            self.world.let_go(0, 0.2)
            self.world.press(target, self._finger(20))
        elif mishap == "meddled":
            self._fidget(int(self.rng.choice([i for i in range(3) if i not in (source, target)])))
        elif mishap == "park":
            hand = self._park(hand, group)
        elif mishap == "hover":
            self._hover(hand, group, int(self.rng.choice([i for i in range(3) if i not in (source, target)])))
        elif mishap in ("tilt", "slip"):
            self._fumble(hand, group, target, mishap)
            if mishap == "slip":
                return
        elif mishap == "think":
            hand.run(stroke(0, self._time(0.4, 0.6), z=hand["z"] + self.rng.uniform(0.02, 0.07)))
            self._think(hand)
        self._deliver(hand, group, target, mishap == "off_centre")
        if mishap == "two_hands":
            self.world.let_go(self.rng.uniform(0, 0.9), self._time(0.1, 0.3))

    def _park(self, hand: Hand, group: list[int]) -> Hand:
        """Stand the blocks on the table, to think or to change grip, and pick them up again."""
        hand.run(stroke(0, self._time(0.3, 0.5), z=hand["z"] + 0.04))
        self._to_table(hand, group)
        self.world.wait(self.rng.uniform(0.5, 2.5))
        if fallen_since(self.world, self.start):
            raise Unclear("the parked blocks fell")
        return self._pick_up(group)

    def _hover(self, hand: Hand, group: list[int], podium: int) -> None:
        """Try the blocks on one podium without letting go, and think better of it."""
        z = self._approach(hand, group, podium)
        share = self.rng.uniform(-0.8, 0.7)  # of their weight that the hand still carries
        hand.run(stroke(0, self._time(0.3, 0.5), z=z), stroke(0.25, 0.25, lift=share * self._weight(group)))
        hand.run(stroke(0, self.rng.uniform(0.1, 0.9)))
        hand.run(stroke(0, 0.2, lift=self._weight(group)), stroke(0.1, self._time(0.3, 0.5), z=z + 0.03))
        if fallen_since(self.world, self.start):
            raise Unclear("the try brought something down")

    def _finger(self, seconds: float) -> Array:
        """Newtons at each tick of a hand that steadies: it wanders and trembles, and is never still."""
        t = np.arange(0, seconds, TICK)
        hz = np.append(self.rng.uniform(0.2, 2, 4), self.rng.uniform(7, 12, 3))
        sizes = np.append(self.rng.uniform(0.03, 0.2, 4), self.rng.uniform(0.005, 0.03, 3))
        wander = (sizes * np.sin(2 * np.pi * (hz * t[:, None] + self.rng.random(7)))).sum(axis=1)
        ease = np.clip(np.minimum(t, seconds - t) / self._time(0.12, 0.3), 0, 1)
        return self._log_uniform(0.1, 1.5) * (1 + wander) * ease**2 * (3 - 2 * ease)

    def _fidget(self, podium: int) -> None:
        if self.rng.random() < 0.4:
            self.world.press(podium, self._finger(self.rng.uniform(0.6, 2.5)))
            return
        taps = [np.zeros(round(self.rng.uniform(0.02, 1.0) / TICK))]
        for _ in range(self.rng.integers(1, 6)):
            touch = np.sin(np.linspace(0, np.pi, round(self.rng.uniform(0.03, 0.12) / TICK)))
            taps += [self._log_uniform(0.3, 3) * touch, np.zeros(round(self.rng.uniform(0.08, 0.35) / TICK))]
        self.world.press(podium, np.concatenate(taps))

    def _think(self, hand: Hand) -> None:
        """Hold still; now and then the table gets bumped meanwhile, which sounds much like a spill."""
        seconds, share = self.rng.uniform(1, 8), self.rng.uniform(0.1, 0.9)
        end = self.world.now * TICK + seconds
        hand.run(stroke(0, share * seconds))
        if self.rng.random() < self.player.clumsiness:
            self.bump()
            self.bumped_while_holding = True
        hand.run(stroke(0, max(0.01, end - self.world.now * TICK)))

    def _reach_for(self, group: list[int]) -> Hand:
        lever = np.average(self.world.pos[group, 2], weights=self.world.mass[group]) - self.world.pos[group[0], 2]
        return Hand(self.world, self.rng, group[0], twist_stiffness=max(0.01, 0.3 + 14 * self._weight(group) * lever))

    def _pick_up(self, group: list[int]) -> Hand:
        self.lifted += group
        weight, hand = self._weight(group), self._reach_for(group)
        close = self._time(0.1, 0.25)
        hand.run(
            stroke(0, close, grip=1, lift=-self._log_uniform(0.03, 0.7)),
            stroke(close + self._time(0, 0.12), self._time(0.08, 0.22), lift=weight * self.rng.uniform(0.9, 1.05)),
        )
        return hand

    def _carry(self, hand: Hand, group: list[int], x: float, y: float, z: float, turn: float = 0) -> None:
        """Rise, cross and sink to (x, y, z), going over or in front of whatever is in the way."""
        world, half = self.world, self.world.size[group[0], 2] / 2
        origin, goal = np.array([hand["x"], hand["y"]]), np.array([x, y])
        distance = float(np.linalg.norm(goal - origin))
        line = np.linspace(origin, goal, 20)
        peak, swerve = max(hand["z"] + (self.rng.uniform(0.012, 0.035) if distance > 0.08 else 0), z), 0.0
        tops = [(world.pos[b, :2], self._bottom(b) + world.size[b, 2]) for b in range(N) if b not in group]
        tops += [(np.array([p.x, 0]), p.height) for p in world.scenario.podiums]
        for xy, top in tops:
            gaps = np.linalg.norm(line - xy, axis=1)
            if (
                gaps.min() < max(0.075, world.scenario.podiums[0].width / 2 + 0.03)
                and top + half + 0.012 > peak
                and distance > 0.08
            ):
                if min(gaps[0], gaps[-1]) > 0.12 and top + half > peak + 0.04 and abs(y - origin[1]) < 0.08:
                    swerve = -0.11
                else:
                    peak = top + half + 0.012
        rise = self._time(0.3, 0.4) + 1.2 * (peak - hand["z"])
        cross = self._travel_time(group, distance + 2 * abs(swerve))
        leave = max(0.5 * rise, 0.9 * rise - 0.35 * cross) if peak - hand["z"] > 0.002 else 0
        sink = self._time(0.25, 0.35) + 1.2 * (peak - z)
        strokes = [stroke(0, rise, z=peak), stroke(leave, cross, x=x, rz=hand["rz"] + turn)]
        if swerve:
            strokes += [stroke(leave, cross / 2, y=swerve), stroke(leave + cross / 2, cross / 2, y=y)]
        else:
            strokes += [stroke(leave, cross, y=y)]
        if peak - z > 0.002:
            strokes += [stroke(max(rise, leave + 0.8 * cross), sink, z=z)]
        hand.run(*strokes)

    def _approach(self, hand: Hand, group: list[int], target: int, off_centre: bool = False) -> float:
        """Bring the blocks just above their place; return the height at which they will rest."""
        world, podium = self.world, self.world.scenario.podiums[target]
        base = [b for b in self.stacks[target] if b not in group]
        if base:
            floor = self._bottom(base[-1]) + world.size[base[-1], 2]
            aim = world.pos[[base[0], base[-1]], :2].mean(axis=0) + self.rng.normal(0, self.player.aim, 2)
        else:
            floor, aim = podium.height, np.array([podium.x, 0]) + self.rng.normal(0, 0.005, 2)
        if off_centre:
            aim += self._direction() * world.size[base[-1], :2].mean() / 2 * self.rng.uniform(0.85, 1.35)
        z = floor + world.size[group[0], 2] / 2
        if not self._spilt(group):
            self._carry(hand, group, aim[0], aim[1], z + self.rng.uniform(0.008, 0.02), self.rng.normal(0, 0.15))
        return z

    def _deliver(self, hand: Hand, group: list[int], target: int, off_centre: bool = False) -> None:
        z = self._approach(hand, group, target, off_centre)
        if self._spilt(group):
            self._to_table(hand, group)
        else:
            self._set_down(hand, group, z)

    def _set_down(self, hand: Hand, group: list[int], z: float) -> None:
        rng = self.rng
        clumsy = rng.random() < self.player.clumsiness
        self.style = str(rng.choice(["slam", "let_go"] if clumsy else ["gentle"] * 4 + ["small_drop"]))
        rx, ry = rng.normal(0, np.radians(1.5 if clumsy else 0.5) / np.sqrt(len(group)), 2)
        if self.style in ("let_go", "small_drop"):
            gap = rng.uniform(0.002, 0.007) if clumsy else rng.uniform(0.0003, 0.0015)
            sag = hand["z"] - self.world.pos[group[0], 2]
            hand.run(stroke(0, self._time(0.25, 0.45), z=z + gap + sag, rx=rx, ry=ry))
            hand.release(rng.uniform(0.015, 0.05))
            return
        seconds = rng.uniform(0.1, 0.2) if clumsy else self._time(0.3, 0.55)
        press = rng.uniform(2, 7) if clumsy else self.player.press * rng.lognormal(0, 0.5)
        hand.run(
            stroke(0, seconds, z=z - rng.uniform(0, 0.003 if clumsy else 0.001), rx=rx, ry=ry),
            stroke(0.7 * seconds, rng.uniform(0.06, 0.12) if clumsy else self._time(0.12, 0.3), lift=-press),
        )
        hand.run(stroke(0, self._time(0.04, 0.35), lift=-press * rng.uniform(0.2, 0.9)))
        hand.release(self._time(0.06, 0.2))

    def _fumble(self, hand: Hand, group: list[int], target: int, mishap: str) -> None:
        """Part of the way there, either the wrist tips or the fingers lose the block."""
        share, podium = self.rng.uniform(0.2, 0.75), self.world.scenario.podiums[target]
        x = hand["x"] + share * (podium.x - hand["x"])
        y = (1 - share) * hand["y"] - self.rng.uniform(0, 0.07)
        near = [b for b in range(N) if b not in group and np.hypot(*(self.world.pos[b, :2] - [x, y])) < 0.08]
        z = max([hand["z"], 0.05, *(self.world.pos[near, 2] + 0.05)]) + self.rng.uniform(0.015, 0.08)
        self._carry(hand, group, x, y, z)
        if mishap == "slip":
            rx, ry, dx, dy = self.rng.normal(0, [0.1, 0.1, 0.015, 0.015])
            hand.run(stroke(0, 0.25, rx=rx, ry=ry, x=x + dx, y=y + dy), stroke(0.1, 0.04, grip=0))
            hand.release(0.004)
            return
        rx, ry = self._direction() * np.radians(self.rng.uniform(14, 38))
        tip = self.rng.uniform(0.25, 0.6)
        hand.run(stroke(0, tip, rx=rx, ry=ry), stroke(tip + self.rng.uniform(0.15, 0.4), 0.4, rx=0, ry=0))

    def _to_table(self, hand: Hand, group: list[int]) -> None:
        """Put down whatever is still in the hand."""
        world = self.world
        group = [
            b
            for b in group
            if np.hypot(*(world.pos[b, :2] - world.pos[group[0], :2])) < 0.03
            and world.pos[b, 2] >= world.pos[group[0], 2]
        ]
        hand.run(stroke(0, self._time(0.15, 0.3), lift=self._weight(group)))
        spots = [world.free_spot(self.rng, group[0]) for _ in range(8)]
        x, y = min(spots, key=lambda s: np.hypot(s[0] - hand["x"], s[1] - hand["y"]) + (abs(s[1]) < 0.11))
        rotation = world.data.xmat[world.model.body(f"b{group[0]}").id].reshape(3, 3)
        z = float(np.abs(rotation[2]) @ world.size[group[0]]) / 2
        self._carry(hand, group, x, y, z + 0.015)
        if abs(world.pos[group[0], 2] - z - 0.015) > 0.01:
            raise Unclear("the hand is snagged")
        style = self.style
        self._set_down(hand, group, z)
        self.style = style

    # Helpers

    def _poke(self, block: int, distance: float) -> None:
        height = self.rng.uniform(0.1, 0.48) * self.world.size[block, 2]
        way = np.append(self._direction(), self.rng.uniform(-0.3, 0.15))
        seconds = self.rng.uniform(0.05, 0.15) + 2 * distance
        poke(self.world, block, height, way / np.linalg.norm(way), distance, seconds)

    def _spilt(self, group: list[int]) -> bool:
        return bool(fallen_since(self.world, self.start, held=group[0]))

    def _podium(self, least: int, besides: int | None = None) -> int:
        options = [i for i in range(3) if len(self.stacks[i]) >= least and i != besides]
        if not options:
            raise Impossible
        return int(self.rng.choice(options))

    def _top_of(self, podium: int, least: int) -> list[int]:
        counts = np.arange(least, len(self.stacks[podium]) + 1)
        odds = 1 / np.sqrt(counts)
        return self.stacks[podium][-self.rng.choice(counts, p=odds / odds.sum()) :]

    def _travel_time(self, group: list[int], distance: float) -> float:
        """Brisk with one block, and slow enough with a tall stack to keep it from tipping."""
        seconds = self._time(0.35, 0.5) + 1.2 * distance * self.player.pace
        for i in range(1, len(group)):
            centre = np.average(self.world.pos[group[i:]], axis=0, weights=self.world.mass[group[i:]])
            margin = min(
                self.world.size[b, :2].min() / 2 - np.hypot(*(centre - self.world.pos[b])[:2])
                for b in group[i - 1 : i + 1]
            )
            limit = GRAVITY * min(0.3, max(margin, 0.003) / max(centre[2] - self._bottom(group[i]), 0.01))
            seconds = max(seconds, np.sqrt(5.77 * distance / (0.6 * limit)))
        return float(seconds)

    def _bottom(self, block: int) -> float:
        return float(self.world.pos[block, 2] - self.world.size[block, 2] / 2)

    def _weight(self, group: list[int]) -> float:
        return float(self.world.mass[group].sum() * GRAVITY)

    def _time(self, low: float, high: float) -> float:
        return self.rng.uniform(low, high) * self.player.pace

    def _log_uniform(self, low: float, high: float) -> float:
        return float(np.exp(self.rng.uniform(np.log(low), np.log(high))))

    def _direction(self) -> Array:
        angle = self.rng.uniform(0, 2 * np.pi)
        return np.array([np.cos(angle), np.sin(angle)])
