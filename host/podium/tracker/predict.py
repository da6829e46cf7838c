"""Lists what can have happened in a world between two plateaus of one podium, and how often each thing does.

Two things happen at once: the blocks move or do not, and whatever else bears on the podium comes, stays or goes.
The costs are judgements of life at a table, not fits: e^-5 is about 1 in 150.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations, permutations
from math import inf, log
from operator import itemgetter
from typing import NamedTuple

from podium.tabletop.table import Stack, Table
from podium.tracker.cells import USUAL_LINGERING
from podium.tracker.plateaus import Plateau
from podium.tracker.scales import Load
from podium.tracker.touch import Touch
from podium.tracker.worlds import DOUBT, LONG_AGO_MS, OVERLAP_MS, TUMBLE_MS, Extra, Parcel, World


class Shape(NamedTuple):
    """What one way of coming to rest costs, if blocks made it, and if a hand did."""

    blocks: float
    hand: float


SHAPES: Mapping[Touch, Shape] = {
    "release": Shape(0.0, 6.2),
    "blow": Shape(0.0, 5.6),
    "unknown": Shape(0.0, 5.6),
    "soft": Shape(0.0, 4.6),
    "sudden": Shape(0.0, 2.6),
    "jump": Shape(6.0, 7.0),  # the cell did it by itself
    "drift": Shape(0.0, 6.0),
}

# The blocks. One lift, the set-down of what was lifted, and one new block cost nothing.
GONE_MISSING = ((3500, 4.6), (2000, 9.0), (0, 12.0))  # (ms in the air, cost): play goes on without blocks
TIDIED_AWAY = 3.0  # blocks that were lifted just after a tumble stay out of play
TWO_AT_ONCE = 7.0
TWO_HANDS = 4.5  # a new block is set down just as another hand lifts
HANDS_FULL = 9.0  # more blocks are lifted while others have long been in the air
HANDED_ON = 5.0  # the next player lifts from a stack that the last has hardly let go of
UNWEIGHED = 2.0  # blocks come from a podium that has not been still since they left it
NEVER_FELL = 1.0  # the very weight that was thought to have fallen is set down
STOOD_THROUGH = 5.5  # a block is set down properly while others fall

# What else bears on a podium.
OBJECT = 10.0  # the most that a hand comes to cost, by staying still
STILL_HAND_PER_MS = 0.018
HAND_MID_MOVE = 3.0  # more, with blocks in the air: the player's hands are full
SECOND_HAND = (1.0, 0.2)  # more, and more for each gram, if blocks moved under it
HOLDS_UP = (1.5, 3.5)  # more, at once and in the end, if it takes weight off the stack
HAND_MOVES_ON = 6.0  # less, if the plateau ends at once: a hand soon moves, and blocks stay
HAND_STAYS = 2.0  # or moves a little, or is still there when something happens on another podium
LIES_LOOSE = 3.0  # a fallen block has stayed on a platform
ODD_HEAP = 5.0  # more, if no blocks weigh that much, or if a hand let go of them
ZERO_SHIFTS = (13.0, 0.1)  # (cost, and more for each gram): a cell is simply wrong after it was handled
SLOW_TO_RECOVER = 4.5  # a cell that has been seen to take its time does so again
COMES_BACK = 1.0  # a cell takes back what it did

Y=Z=1.3
MOST_TIDIED = 2  # more blocks than this cannot lie on a platform, and weigh just what they did standing
_HANDING_MS = 3000  # after a longer time, blocks in the air are no longer on their way
_LEAST_EXTRA_G = 0.7
_FAR_G = 30.0  # a move that leaves more than this unexplained is not worth listing


class Gesture(NamedTuple):
    cost: float
    load: Load
    make: Callable[[], World]
    new: Stack = ()  # what it brings into play


class Rest(NamedTuple):
    """What a move leaves of the reading. If it is `weighed`, then the scales must answer for all but `extra`."""

    cost: float
    extra: Extra | None
    weighed: bool = False


class Surroundings(NamedTuple):
    stirring: Mapping[str, float | None]  # each other podium that is not still, and its weight over its stack if known
    gasped: bool  # so blocks that have gone were not just cleared away
    lingering: float = 0.0  # the share of recent plateaus that were over in a moment


def small_g(taught_g: Mapping[str, float]) -> float:
    """Less than this is no block."""
    return min(8.0, 0.45 * min(taught_g.values(), default=20.0))


class Prediction:
    def __init__(self, world: World, plateau: Plateau, around: Surroundings) -> None:
        podium, extra = plateau.podium, world.extra_on(plateau.podium)
        if extra and extra.kind == "cell" and plateau.began_ms - extra.changed_ms > _HANDING_MS:  # its new zero
            scales = world.scales.levelled(podium, world.scales.level_g(podium) + extra.grams)
            world, extra = world._replace(scales=scales).with_extra(podium, None), None
        self.world = world
        self._plateau, self._podium, self._extra, self._around = plateau, podium, extra, around
        self._shape = SHAPES[plateau.touch]
        self._weights_g, self._small_g = world.scales.weights_g(podium), small_g(world.scales.taught_g)
        self._over_g = plateau.weight_g - world.scales.level_g(podium)
        touching = extra and extra.kind == "hand" and extra.owing
        self._began_ms = extra.since_ms if extra and touching else plateau.began_ms
        moved_on = plateau.touch != "jump" and abs(plateau.step_g) > _LEAST_EXTRA_G + plateau.noise_g
        still_ms = plateau.began_ms - extra.changed_ms if extra and touching and moved_on else inf
        self.cost = min(0.0, STILL_HAND_PER_MS * max(0, still_ms) - HAND_MOVES_ON)
        self._tumbled_ms = LONG_AGO_MS if world.tumble_ms is None else plateau.began_ms - world.tumble_ms
        self._tumbling = self._tumbled_ms < TUMBLE_MS

    def moves(self) -> Iterator[Gesture]:
        world, extra = self.world, self._extra
        unmoved = self._plateau.touch == "drift" or self._plateau.swing_g < self._small_g / 2
        if self._tumbling and self._plateau.swing_g > self._small_g:
            yield from self._falling()
            yield from self.entering(world, STOOD_THROUGH)
            yield from self._never_fell(STOOD_THROUGH)
        elif self._tumbling or (unmoved and not (extra and extra.owing)):
            yield Gesture(0.0, Load(self._podium), lambda: world)
        else:
            in_the_way = ("hand", "loose") if world.tumble_ms is None else ("hand",)
            stays = HAND_STAYS * any(each and each is not extra and each.kind in in_the_way for each in world.extras)
            yield Gesture(stays, Load(self._podium), lambda: world)
            yield from self._lifts(stays + self._shape.blocks)
            yield from self._set_downs(stays + self._shape.blocks + STOOD_THROUGH * world.littered(self._podium))

    def rests(self, move: Gesture, off_g: float) -> Iterator[Rest]:
        """`off_g` is how far the reading is from the stack that this move leaves."""
        was, plateau, moved = self._extra, self._plateau, bool(move.load.blocks)
        kind, change_g = was and was.kind, off_g - (was.grams if was else 0.0)
        now = partial(Extra, grams=off_g, since_ms=was.since_ms if was else plateau.began_ms, changed_ms=plateau.t_ms)
        untouched, eases = plateau.touch == "drift", was is not None and 0 < off_g / was.grams < 1
        yield Rest(COMES_BACK * (kind == "cell"), None, weighed=True)
        if was:
            stays = HAND_STAYS * (kind == "hand" and (moved or not untouched))
            yield Rest(stays + ODD_HEAP * (kind == "loose" and moved), was, weighed=True)
        if min(abs(off_g), abs(change_g)) < _LEAST_EXTRA_G:
            return
        if (off_g > self._small_g and self._tumbling) or (off_g > 0 and kind == "loose"):
            tidying = self._tumbled_ms < LONG_AGO_MS and not self.world.fall and not self._tumbling  # hands press on it
            cleared = 0.0 if (change_g < 0 or tidying) and not moved else LIES_LOOSE + ODD_HEAP
            yield Rest(
                min(cleared if kind == "loose" else inf, self._heap(off_g) if self._tumbling else inf), now("loose")
            )
            return
        if plateau.touch == "jump" and not moved:
            yield Rest(0.0, was._replace(grams=off_g, changed_ms=plateau.t_ms) if was else now("cell"))
        elif kind == "cell" and eases:
            yield Rest(0.0 if untouched else COMES_BACK + log(1 + abs(off_g - change_g)), now("cell"))
        else:
            miss_g = change_g if kind == "cell" else off_g
            missing = inf if kind == "hand" and untouched else ZERO_SHIFTS[0] + ZERO_SHIFTS[1] * abs(miss_g)
            recovering = SLOW_TO_RECOVER + abs(miss_g) / plateau.recovers_g if plateau.recovers_g else inf
            yield Rest(min(missing, recovering), now("cell"))
        if not (moved and (off_g < 0 or (kind == "hand" and move.load.sign > 0))):  # or else it may as well move later
            comes = self._shape.hand - log(max(1.0, self._around.lingering / USUAL_LINGERING))
            comes -= min(Y, Z*log(max(1.0, plateau.noise_g / 0.15)))
            if kind == "hand" and plateau.touch != "release":
                comes = min(comes, 0.0 if eases and untouched else HAND_STAYS + log(1 + abs(change_g) / 2))
            more = SECOND_HAND[0] + SECOND_HAND[1] * off_g if moved else HAND_MID_MOVE * self._hands_full(off_g)
            more += HOLDS_UP[0] * (off_g < 0 <= off_g - change_g)
            yield Rest(comes + more, now("hand", owing=OBJECT + HOLDS_UP[1] * (off_g < 0) - comes))

    def entering(self, world: World, cost: float, held: tuple[Stack, ...] = ()) -> Iterator[Gesture]:
        """One spare block, or two. To set down what is `held` is a move, and brings nothing into play."""
        spare = world.spare()
        two_may_weigh = self._over_g > 1.5 * min(self._weights_g.values(), default=0.0)
        for count, more in ((1, 0.0), (2, TWO_AT_ONCE))[: 1 + two_may_weigh]:
            for some in combinations(spare, count):
                if self._may_weigh(some, 1, _FAR_G if count == 1 else 0.0):
                    for blocks in permutations(some):
                        if blocks not in held:
                            yield self._set_down(cost + more, world, blocks, None)._replace(new=blocks)

    def _lifts(self, cost: float) -> Iterator[Gesture]:
        world, plateau, stack = self.world, self._plateau, self.world.table[self._podium]
        landing = any(over_g is None or over_g > self._small_g for over_g in self._around.stirring.values())
        if not landing and any(
            self._began_ms - each.lifted_ms > _HANDING_MS and not each.excuse for each in world.hand
        ):
            cost += HANDS_FULL
        tidying = self._podium in world.reached and self._tumbled_ms < LONG_AGO_MS
        for count in range(1, len(stack) + 1):
            if self._may_weigh(stack[-count:], -1):
                lift = (
                    self._podium,
                    count,
                    self._began_ms,
                    plateau.t_ms,
                    plateau.unheard or (tidying and count <= MOST_TIDIED),
                )
                yield Gesture(cost, Load(self._podium, stack[-count:], -1), partial(world.after_lift, *lift))

    def _set_downs(self, cost: float) -> Iterator[Gesture]:
        world, began_ms = self.world, self._began_ms
        for parcel in world.hand:
            if self._may_weigh(parcel.blocks, 1):
                rest, more = self._going_on(parcel.lifted_ms - OVERLAP_MS, by_new_block=False)
                more += HANDED_ON * (parcel.lifted_ms + _HANDING_MS < world.hand[-1].lifted_ms < began_ms - OVERLAP_MS)
                yield self._set_down(cost + more, rest, parcel.blocks, parcel)
        if self._over_g < self._small_g:
            return
        yield from self._never_fell(cost)
        yield from self._unweighed(cost + UNWEIGHED)
        rest, more = self._going_on(began_ms - OVERLAP_MS, by_new_block=True)
        held = (world.in_hand(), *(parcel.blocks for parcel in world.hand))
        yield from self.entering(rest, cost + more + TWO_HANDS * bool(rest.hand), held)
        if len(rest.in_hand()) > 1:  # a stack that was lifted just now may have been put down and split already
            split, more = self._going_on(self._plateau.t_ms, by_new_block=True)
            yield from (move for move in self.entering(split, cost + more, held) if set(move.new) < set(rest.in_hand()))
        if world.hand:
            yield from self._handed_on(cost + HANDED_ON)

    def _never_fell(self, cost: float) -> Iterator[Gesture]:
        fallen = self.world.fallen
        if fallen and len(fallen.blocks) > 1 and self._may_weigh(fallen.blocks, 1, 0.0):
            yield self._set_down(cost + NEVER_FELL, self.world, fallen.blocks, fallen)

    def _unweighed(self, cost: float) -> Iterator[Gesture]:
        """A hand may still be on that podium, or its board may have missed the lift."""
        world, more = self._going_on(self._began_ms - OVERLAP_MS, by_new_block=False)
        for source, over_g in self._around.stirring.items():
            for blocks in (world.table[source][cut:] for cut in range(len(world.table[source]))):
                hand_g = 0.0 if over_g is None else over_g + self._weight_g(blocks)
                if hand_g > -self._small_g and self._may_weigh(blocks, 1, 0.0):
                    hidden = SECOND_HAND[1] * min(max(0.0, hand_g), _FAR_G)
                    yield Gesture(
                        cost + more + hidden, Load(self._podium, blocks), partial(self._carry, world, source, blocks)
                    )

    def _carry(self, world: World, source: str, blocks: Stack) -> World:
        world = world._replace(scales=world.scales.loaded(Load(source, blocks, -1)))
        world = world.after_lift(source, len(blocks), self._began_ms, self._began_ms, unseen=False)
        return self._set_down(0.0, world, world.hand[-1].blocks, world.hand[-1]).make()

    def _handed_on(self, cost: float) -> Iterator[Gesture]:
        """A set-down and the next lift ran together on one podium, so only their difference was seen."""
        world, last, t_ms = self.world, self.world.hand[-1], self._plateau.t_ms
        for kept in range(1, len(last.blocks) if self._began_ms - last.lifted_ms < _HANDING_MS else 0):
            if self._may_weigh(last.blocks[:kept], 1, 0.0):
                placed = self._set_down(0.0, world, last.blocks, last).make()
                lift = (self._podium, len(last.blocks) - kept, t_ms, t_ms, False)
                yield Gesture(cost, Load(self._podium, last.blocks[:kept]), partial(placed.after_lift, *lift))
        unseen: list[tuple[Stack, Parcel | None]] = [(parcel.blocks, parcel) for parcel in world.hand[:-1]]
        for blocks, parcel in unseen or [((block,), None) for block in world.spare()]:
            if self._may_weigh(last.blocks + blocks, 1, 0.0):
                more = 0.0 if parcel else TWO_HANDS
                yield Gesture(
                    cost + more, Load(self._podium, last.blocks + blocks), partial(self._with, blocks, parcel)
                )

    def _with(self, blocks: Stack, parcel: Parcel | None) -> World:
        """These blocks landed on the last parcel just as it was lifted, and came along."""
        world, last = self.world, self.world.hand[-1]
        table = world.table.with_stack(last.source, world.table[last.source] + last.blocks)
        world = world._replace(table=table, hand=world.hand[:-1], story=())
        world = world.after_set_down(last.source, blocks, last.lifted_ms, last.lifted_ms, parcel)
        world = world.after_lift(last.source, len(last.blocks + blocks), last.lifted_ms, last.lifted_ms, unseen=False)
        return self._set_down(0.0, world, world.hand[-1].blocks, world.hand[-1]).make()

    def _falling(self) -> Iterator[Gesture]:
        """The fewest blocks have come down that the reading allows, or one fewer if the cell reads low."""
        world, podium, stack = self.world, self._podium, self.world.table[self._podium]
        cuts = range(len(stack), -1, -1)
        most = next((cut for cut in cuts if self._over_g + self._weight_g(stack[cut:]) > -self._slack_g(stack[cut:])), 0)
        only_shaken = abs(self._over_g) < self._small_g and self._plateau.swing_g < _FAR_G
        reached = (*world.reached, *[podium] * (not only_shaken))
        for cut in range(most, min(most + 1, len(stack)) + 1):
            fallen = Parcel(stack[cut:], podium, self._plateau.t_ms) if stack[cut:] else world.fallen
            after = world._replace(table=world.table.with_stack(podium, stack[:cut]), fallen=fallen, reached=reached)
            yield Gesture(0.0, Load(podium, stack[cut:], -1), after._replace)

    def _heap(self, heap_g: float) -> float:
        blocks = (*self.world.spare(), *self.world.table[self._podium])
        heaps = (heap for count in (1, 2, 3) for heap in combinations(blocks, count))
        is_blocks = any(abs(self._weight_g(heap) - heap_g) < self._slack_g(heap) for heap in heaps)
        return LIES_LOOSE + ODD_HEAP * (
            not is_blocks or (self._plateau.step_g > 0 and self._plateau.touch == "release")
        )

    def _going_on(self, before_ms: int, by_new_block: bool) -> tuple[World, float]:
        """Play goes on without what was lifted before then. Players need a moment to see a fall and go on."""
        world, t_ms = self.world, self._plateau.t_ms
        rest = world.without_parcels_before(before_ms, t_ms, by_new_block and not self._around.gasped)
        if rest is world:
            return world, 0.0
        if rest.story is not world.story and rest.story[-1].kind == "write_off":
            return rest, TIDIED_AWAY
        gone_ms = t_ms - world.hand[0].lifted_ms if rest.story is world.story else LONG_AGO_MS
        return rest, next(cost for after_ms, cost in GONE_MISSING if gone_ms >= after_ms)

    def _set_down(self, cost: float, world: World, blocks: Stack, parcel: Parcel | None) -> Gesture:
        make = partial(world.after_set_down, self._podium, blocks, self._began_ms, self._plateau.t_ms, parcel)
        return Gesture(cost, Load(self._podium, blocks), make)

    def _hands_full(self, hand_g: float) -> bool:
        return (
            bool(self.world.hand or (self.world.fall and self.world.fallen))
            and hand_g > self._small_g
            and not self._extra
        )

    def _may_weigh(self, blocks: Stack, sign: int, far_g: float = _FAR_G) -> bool:
        off_g, extra_g = self._over_g - sign * self._weight_g(blocks), self._extra.grams if self._extra else 0.0
        slack_g = self._slack_g(blocks)
        return min(0.0, extra_g) - far_g / 2 - slack_g < off_g < max(0.0, extra_g) + far_g + slack_g

    def _slack_g(self, blocks: Stack) -> float:
        return 2 + 2 * self._plateau.noise_g + 0.06 * self._weight_g(blocks)

    def _weight_g(self, blocks: Stack) -> float:
        return sum([self._weights_g.get(block, 0.0) for block in blocks])


def accepted(candidates: Sequence[World], latest: Mapping[str, Plateau]) -> list[World]:
    """What is on the podiums stands. Clutter joins its stack if it is a block or two, or else is part of the podium."""
    worlds = [World(world.scales, world.table, fallen=world.fallen) for world in candidates]
    for podium, plateau in latest.items():
        costs: dict[Table, tuple[float, World]] = {}
        for world in worlds:
            prediction = Prediction(world, plateau._replace(touch="unknown"), Surroundings({}, gasped=False))
            for move in prediction.moves():
                forecast = world.scales.forecast(move.load, 1.0)
                cost = min(
                    OBJECT + move.cost + len(move.load.blocks),
                    move.cost + forecast.cost(plateau.weight_g - forecast.weight_g, 0.0),
                )
                new = move.make()
                if move.load.sign > 0 and cost < costs.get(new.table, (inf,))[0]:
                    costs[new.table] = cost, World(world.scales.levelled(podium, plateau.weight_g), new.table)
        least, best = min(costs.values(), key=itemgetter(0))
        worlds = [
            world
            for cost, world in costs.values()
            if cost <= least + DOUBT and len(world.table[podium]) == len(best.table[podium])
        ]
    return worlds
