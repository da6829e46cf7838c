"""Lists what the blocks can have done in a world, between two plateaus of one podium."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, permutations
from typing import NamedTuple

from podium.tabletop.table import Stack
from podium.tracker import costs
from podium.tracker.predict import FAR_G, HANDING_MS, Prediction
from podium.tracker.scales import Load
from podium.tracker.worlds import LONG_AGO_MS, OVERLAP_MS, Parcel, World

MOST_TIDIED = 2  # more blocks than this cannot lie on a platform, and weigh just what they did standing


class Gesture(NamedTuple):
    cost: float
    load: Load
    make: Callable[[], World]
    new: Stack = ()  # what it brings into play


class Gestures(Prediction):
    def moves(self) -> Iterator[Gesture]:
        world, extra = self.world, self.extra
        unmoved = self.plateau.touch == "drift" or self.plateau.swing_g < self.small_g / 2
        if self.tumbling and self.plateau.swing_g > self.small_g:
            yield from self._falling()
            yield from self._entering(world, costs.STOOD_THROUGH)
            yield from self._never_fell(costs.STOOD_THROUGH)
        elif self.tumbling or (unmoved and not (extra and extra.owing)):
            yield Gesture(0.0, Load(self.podium), lambda: world)
        else:
            in_the_way = ("hand", "loose") if world.tumble_ms is None else ("hand",)
            stays = costs.HAND_STAYS * any(
                each and each is not extra and each.kind in in_the_way for each in world.extras
            )
            yield Gesture(stays, Load(self.podium), lambda: world)
            yield from self._lifts(stays + self.shape.blocks)
            yield from self._set_downs(stays + self.shape.blocks + costs.STOOD_THROUGH * world.littered(self.podium))

    def _entering(self, world: World, cost: float, held: tuple[Stack, ...] = ()) -> Iterator[Gesture]:
        """One spare block, or two. To set down what is `held` is a move, and brings nothing into play."""
        spare = world.spare()
        two_may_weigh = self.over_g > 1.5 * min(self.weights_g.values(), default=0.0)
        for count, more in ((1, 0.0), (2, costs.TWO_AT_ONCE))[: 1 + two_may_weigh]:
            for some in combinations(spare, count):
                if self.may_weigh(some, 1, FAR_G if count == 1 else 0.0):
                    for blocks in permutations(some):
                        if blocks not in held:
                            yield self._set_down(cost + more, world, blocks, None)._replace(new=blocks)

    def _lifts(self, cost: float) -> Iterator[Gesture]:
        world, plateau, stack = self.world, self.plateau, self.world.table[self.podium]
        landing = any(over_g is None or over_g > self.small_g for over_g in self.around.stirring.values())
        if not landing and any(self.began_ms - each.lifted_ms > HANDING_MS and not each.excuse for each in world.hand):
            cost += costs.HANDS_FULL
        tidying = self.podium in world.reached and self.tumbled_ms < LONG_AGO_MS
        for count in range(1, len(stack) + 1):
            if self.may_weigh(stack[-count:], -1):
                lift = (
                    self.podium,
                    count,
                    self.began_ms,
                    plateau.t_ms,
                    plateau.unheard or (tidying and count <= MOST_TIDIED),
                )
                yield Gesture(cost, Load(self.podium, stack[-count:], -1), partial(world.after_lift, *lift))

    def _set_downs(self, cost: float) -> Iterator[Gesture]:
        world, began_ms = self.world, self.began_ms
        for parcel in world.hand:
            if self.may_weigh(parcel.blocks, 1):
                rest, more = self._going_on(parcel.lifted_ms - OVERLAP_MS, by_new_block=False)
                more += costs.HANDED_ON * (
                    parcel.lifted_ms + HANDING_MS < world.hand[-1].lifted_ms < began_ms - OVERLAP_MS
                )
                yield self._set_down(cost + more, rest, parcel.blocks, parcel)
        if self.over_g < self.small_g:
            return
        yield from self._never_fell(cost)
        yield from self._unweighed(cost + costs.UNWEIGHED)
        rest, more = self._going_on(began_ms - OVERLAP_MS, by_new_block=True)
        held = (world.in_hand(), *(parcel.blocks for parcel in world.hand))
        yield from self._entering(rest, cost + more + costs.TWO_HANDS * bool(rest.hand), held)
        if len(rest.in_hand()) > 1:  # a stack that was lifted just now may have been put down and split already
            split, more = self._going_on(self.plateau.t_ms, by_new_block=True)
            yield from (
                move for move in self._entering(split, cost + more, held) if set(move.new) < set(rest.in_hand())
            )
        if world.hand:
            yield from self._handed_on(cost + costs.HANDED_ON)
            yield from self._topped(cost + costs.TWO_AT_ONCE)

    def _never_fell(self, cost: float) -> Iterator[Gesture]:
        fallen = self.world.fallen
        if fallen and len(fallen.blocks) > 1 and self.may_weigh(fallen.blocks, 1, 0.0):
            yield self._set_down(cost + costs.NEVER_FELL, self.world, fallen.blocks, fallen)

    def _unweighed(self, cost: float) -> Iterator[Gesture]:
        """A hand may still be on that podium, or its board may have missed the lift."""
        world, more = self._going_on(self.began_ms - OVERLAP_MS, by_new_block=False)
        for source, over_g in self.around.stirring.items():
            for blocks in (world.table[source][cut:] for cut in range(len(world.table[source]))):
                hand_g = 0.0 if over_g is None else over_g + self.weight_g(blocks)
                if hand_g > -self.small_g and self.may_weigh(blocks, 1, 0.0):
                    hidden = costs.SECOND_HAND[1] * min(max(0.0, hand_g), FAR_G)
                    yield Gesture(
                        cost + more + hidden, Load(self.podium, blocks), partial(self._carry, world, source, blocks)
                    )

    def _carry(self, world: World, source: str, blocks: Stack) -> World:
        world = world._replace(scales=world.scales.loaded(Load(source, blocks, -1)))
        world = world.after_lift(source, len(blocks), self.began_ms, self.began_ms, unseen=False)
        return self._set_down(0.0, world, world.hand[-1].blocks, world.hand[-1]).make()

    def _handed_on(self, cost: float) -> Iterator[Gesture]:
        """A set-down and the next lift ran together on one podium, so only their difference was seen."""
        world, last, t_ms = self.world, self.world.hand[-1], self.plateau.t_ms
        for kept in range(1, len(last.blocks) if self.began_ms - last.lifted_ms < HANDING_MS else 0):
            if self.may_weigh(last.blocks[:kept], 1, 0.0):
                placed = self._set_down(0.0, world, last.blocks, last).make()
                lift = (self.podium, len(last.blocks) - kept, t_ms, t_ms, False)
                yield Gesture(cost, Load(self.podium, last.blocks[:kept]), partial(placed.after_lift, *lift))

    def _topped(self, cost: float) -> Iterator[Gesture]:
        """A set-down and the next player's new block ran together on one podium."""
        world, last = self.world, self.world.hand[-1]
        for block in world.spare():
            if self.may_weigh((*last.blocks, block), 1, 0.0):
                placed = self._set_down(0.0, world, last.blocks, last).make()
                topped = self._set_down(cost, placed, (block,), None)
                yield topped._replace(load=Load(self.podium, (*last.blocks, block)), new=(block,))

    def _falling(self) -> Iterator[Gesture]:
        """The fewest blocks have come down that the reading allows, or one fewer if the cell reads low."""
        world, podium, stack = self.world, self.podium, self.world.table[self.podium]
        cuts = range(len(stack), -1, -1)
        most = next((cut for cut in cuts if self.over_g + self.weight_g(stack[cut:]) > -self.slack_g(stack[cut:])), 0)
        only_shaken = abs(self.over_g) < self.small_g and self.plateau.swing_g < FAR_G
        reached = (*world.reached, *[podium] * (not only_shaken))
        for cut in range(most, min(most + 1, len(stack)) + 1):
            fallen = Parcel(stack[cut:], podium, self.plateau.t_ms) if stack[cut:] else world.fallen
            after = world._replace(table=world.table.with_stack(podium, stack[:cut]), fallen=fallen, reached=reached)
            yield Gesture(0.0, Load(podium, stack[cut:], -1), after._replace)

    def _going_on(self, before_ms: int, by_new_block: bool) -> tuple[World, float]:
        """Play goes on without what was lifted before then. Players need a moment to see a fall and go on."""
        world, t_ms = self.world, self.plateau.t_ms
        rest = world.without_parcels_before(before_ms, t_ms, by_new_block and not self.around.gasped)
        if rest is world:
            return world, 0.0
        if rest.story is not world.story and rest.story[-1].kind == "write_off":
            return rest, costs.TIDIED_AWAY
        gone_ms = t_ms - world.hand[0].lifted_ms if rest.story is world.story else LONG_AGO_MS
        return rest, next(cost for after_ms, cost in costs.GONE_MISSING if gone_ms >= after_ms)

    def _set_down(self, cost: float, world: World, blocks: Stack, parcel: Parcel | None) -> Gesture:
        make = partial(world.after_set_down, self.podium, blocks, self.began_ms, self.plateau.t_ms, parcel)
        return Gesture(cost, Load(self.podium, blocks), make)
