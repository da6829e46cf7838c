"""Keeps every world that still explains the evidence: it scores what is predicted, and prunes what is far behind.

Players are presumed innocent. As long as one candidate has no fall in it, only such candidates are spoken of.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from operator import attrgetter
from typing import NamedTuple

from podium.tabletop.events import Tables
from podium.tabletop.readings import Block
from podium.tabletop.table import PODIUMS, Table
from podium.tracker.costs import STILL_HAND_PER_MS
from podium.tracker.extras import Extras, Rest
from podium.tracker.gestures import Gesture, Gestures
from podium.tracker.plateaus import Plateau
from podium.tracker.predict import Surroundings, small_g
from podium.tracker.scales import MISTRUSTS
from podium.tracker.sightings import Sightings, waving_refutes
from podium.tracker.worlds import DOUBT, Fall, World
from podium_fw.sensed import Tags

MAX_WORLDS = 48
_KEEP = 15.0  # a world within this of the best is kept in silence, so that later evidence can still overturn it
_WAVE = 6.0  # a block that was waved past a reader is not the next to be placed, or stands on a podium
_TAGS_SETTLE_MS = 800
_ALIKE_SHARE = 0.03


@dataclass(slots=True)
class _Rated:
    world: World
    cost: float = 0.0
    tag_debt: float = 0.0  # the worst that past sightings said against it
    tag_cost: float = 0.0  # what they say now
    total: float = 0.0
    echo: bool = False  # the best world with two blurred blocks swapped

    def but(self, world: World, cost: float = 0.0, echo: bool = False) -> "_Rated":
        return _Rated(world, self.cost + cost, self.tag_debt, self.tag_cost, echo=echo)


class _Branch(NamedTuple):
    total: float
    tag_debt: float
    move: Gesture
    rest: Rest


_total = attrgetter("total")


class Belief:
    def __init__(self, blocks: Mapping[str, Block], world: World) -> None:
        self.sightings = Sightings(blocks)
        self.small_g = small_g(world.scales.taught_g)
        self.reset([world])

    @property
    def worlds(self) -> list[World]:
        return [rated.world for rated in self._rated]

    @property
    def lead(self) -> float:
        """Of the likeliest table over the next."""
        totals = {rated.world.table: rated.total for rated in reversed(self._rated)}
        own = totals.pop(self.best.table)
        return min([_KEEP, *(total - own for total in totals.values())])

    def reset(self, worlds: Sequence[World]) -> None:
        self._rated = [_Rated(world) for world in worlds]
        self._blurred: set[str] = set()  # blocks that could stand in more ways than there was room to keep
        self._tags_changed, self._silence_cost = False, 0.0
        self._sort()

    def change(self, change: Callable[[World], World], cost: Callable[[World], float] = lambda _: 0.0) -> None:
        """Changes every world alike."""
        self._keep(old.but(change(old.world), cost(old.world), old.echo) for old in self._rated)

    def narrow(self, holds: Callable[[World], bool]) -> bool:
        """Takes the players' word. If it is true of no world, this changes nothing and returns False."""
        kept = [rated for rated in self._rated if holds(rated.world)]
        if kept:
            self._keep(kept)
        return bool(kept)

    def name(self, podium: str, floor: int, block: str) -> None:
        """If no world that was kept has this block there, it swaps places with the one that is."""

        def stands(world: World) -> str:
            return next(iter(world.table[podium][floor - 1 : floor]), "")

        self._blurred.discard(block)
        if not self.narrow(lambda world: stands(world) == block) and self.narrow(lambda world: bool(stands(world))):
            self.change(lambda world: world.swapped(block, stands(world)))

    def weigh(self, plateau: Plateau, around: Surroundings) -> None:
        """One turn of the loop: predict, score and prune."""
        moved = abs(plateau.step_g) >= self.small_g
        if moved:
            if len(self.tables) == 1:
                self.sightings.learn_reach(self.best.table, plateau.began_ms)
            self._settle_debts(plateau.began_ms)
        parents = [each for each in self._rated if not each.echo or each is self._rated[0]]
        branches = sorted(self._branches(parents, plateau, around), key=_total)
        if moved and len(self.candidates) <= MAX_WORLDS // 4 and not _fits(parents[0], branches):
            branches = sorted([*branches, *self._branches(_mistrusting(parents), plateau, around)], key=_total)
        shown = self.sightings.shown(plateau.began_ms) if moved else set()
        if any(shown.intersection(each.move.new) for each in branches if each.total <= branches[0].total + DOUBT):
            unshown = ((each, len(each.move.new) == 1 and each.move.new[0] not in shown) for each in branches)
            branches = sorted((each._replace(total=each.total + _WAVE * odd) for each, odd in unshown), key=_total)
        self._keep(_weighed(plateau, branch, world) for branch, world in self._pruned(branches, plateau.podium))
        if moved:
            let_go = any(act.kind == "place" and act.podium == plateau.podium for act in self.best.story[-1:])
            self.sightings.restart(plateau, arrived=plateau.step_g > 0 or let_go)
        self._read_tags(plateau.t_ms)

    def stayed(self, podium: str, for_ms: int) -> None:
        """A podium has been still for this much longer, which no hand on it can be."""
        changed = False
        for rated in self._rated:
            if (extra := rated.world.extra_on(podium)) and extra.owing:
                paid = min(extra.owing, STILL_HAND_PER_MS * for_ms)
                rated.world = rated.world.with_extra(podium, extra._replace(owing=extra.owing - paid))
                rated.cost, changed = rated.cost + paid, True
        if changed:
            self._sort()

    def suspect(self, fall: Fall, odds: float) -> None:
        """Beside each world with no fall, sets one with this fall."""
        innocent = [rated for rated in self._rated if not rated.world.fall]
        self._keep([*self._rated, *(each.but(each.world.after_fall(fall), -odds, each.echo) for each in innocent)])

    def revalue(self, fall: Fall, more_odds: float) -> None:
        self.change(lambda world: world, lambda world: -more_odds * (world.fall == fall))

    def saw(self, podium: str, t_ms: int, tags: Tags) -> None:
        if t_ms - self.sightings.step_ms > _TAGS_SETTLE_MS:
            self._settle_debts(self.sightings.step_ms)  # the next block, on its way in, must not wipe out the last
        for block in self.sightings.heard(podium, t_ms, tags):
            for rated in self._rated:
                rated.cost += _WAVE * waving_refutes(rated.world, podium, block)
        self._tags_changed = True

    def rank(self, t_ms: int) -> None:
        """Weighs the worlds against the tags as they are now."""
        if self._tags_changed or self._silence_cost != self.sightings.silence_cost(t_ms):
            self._read_tags(t_ms)

    def _branches(self, parents: Sequence[_Rated], plateau: Plateau, around: Surroundings) -> Iterator[_Branch]:
        """The likeliest worlds come first, so that what could never catch up with them is not scored."""
        least, noise_variance = float("inf"), _noise_variance(plateau)
        for rated in parents:
            prediction = Gestures(rated.world, plateau, around)
            before = rated.cost + rated.tag_debt + prediction.cost
            for move in prediction.moves():
                if before + move.cost > least + _KEEP:
                    continue
                forecast = prediction.world.scales.forecast(move.load, plateau.drift_doubt_g)
                off_g = plateau.weight_g - forecast.weight_g
                for rest in Extras(prediction, move.load, off_g).rests():
                    total = before + move.cost + rest.cost
                    if rest.weighed:
                        total += forecast.cost(off_g - (rest.extra.grams if rest.extra else 0.0), noise_variance)
                    if total <= least + _KEEP:
                        least = min(least, total + (rest.extra.owing if rest.extra else 0.0))
                        yield _Branch(total, rated.tag_debt, move, rest)

    def _settle_debts(self, t_ms: int) -> None:
        """A block lying nearby is seen again and again. So sightings do not add up: a world owes for its worst."""
        self._read_tags(t_ms)
        for rated in self._rated:
            if not rated.world.touched():  # that hand may hold the block that is seen
                rated.tag_debt = rated.total - rated.cost
        firm = {block for podium, stack in self.best.table.items() for block in self.sightings.firm(podium) & {*stack}}
        self._blurred -= firm - _uncertain(self.tables)

    def _read_tags(self, t_ms: int) -> None:
        self._tags_changed, self._silence_cost = False, self.sightings.silence_cost(t_ms)
        for rated in self._rated if len(self._rated) > 1 else ():
            rated.tag_cost = self.sightings.cost(rated.world, self._silence_cost)
        self._sort()

    def _sort(self) -> None:
        best = min(self._rated, key=lambda rated: rated.cost + rated.tag_cost)
        limit = best.cost + best.tag_cost + DOUBT
        rivals = (r.tag_cost for r in self._rated if r.cost + r.tag_cost <= limit and not any(r.world.extras))
        least = min([best.tag_cost, *rivals])
        for rated in self._rated:
            rated.total = rated.cost + max(rated.tag_debt, rated.tag_cost - least)
        self._rated.sort(key=_total)
        alive = [rated.world for rated in self._rated if rated.total <= self._rated[0].total + DOUBT]
        self.suspects = [world for world in alive if world.fall]
        self.candidates = [world for world in alive if not world.fall] or alive
        self.best = self.candidates[0]
        self.lightest = min(self.candidates, key=lambda world: len(world.table.blocks()))  # falls are judged by it
        self.tables: Tables = tuple(dict.fromkeys(world.table for world in self.candidates))

    def _pruned(self, branches: Sequence[_Branch], podium: str) -> list[tuple[_Branch, World]]:
        """The likeliest distinct worlds. If even the candidates are too many, their blocks are blurred."""
        distinct: dict[object, tuple[_Branch, World]] = {}
        room = self._room()
        for branch in branches[: 3 * MAX_WORLDS]:
            if branch.total > branches[0].total + (_KEEP if len(distinct) < room else DOUBT):
                break
            world = branch.move.make().with_extra(podium, branch.rest.extra)
            distinct.setdefault(_identity(world), (branch, world))
        kept = list(distinct.values())
        if len(kept) > room:
            self._blurred |= _uncertain([world.table for _, world in kept])
        return kept[: self._room()]

    def _room(self) -> int:
        return MAX_WORLDS - len(self._swaps())

    def _swaps(self) -> list[tuple[str, str]]:
        return [
            pair
            for pair in combinations(sorted(self._blurred & self.best.scales.places.keys()), 2)
            if self._alike(*pair)
        ]

    def _alike(self, one: str, other: str) -> bool:
        grams = self.best.scales.taught_g
        return abs(grams[one] - grams[other]) <= _ALIKE_SHARE * grams[one]

    def _keep(self, rated_worlds: Iterable[_Rated]) -> None:
        """Beside the best world stands one for each swap of two blurred blocks, so that none is ruled out."""
        first, *others = sorted(rated_worlds, key=lambda rated: rated.cost + rated.tag_debt)
        bases = [first, *islice((other for other in others if first.world.fall and not other.world.fall), 1)]
        echoes = (base.but(base.world.swapped(*pair), echo=True) for pair in self._swaps() for base in bases)
        distinct: dict[object, _Rated] = {}
        for rated in (first.but(first.world), *echoes, *(other for other in others if not other.echo)):
            if rated.cost + rated.tag_debt <= first.cost + first.tag_debt + 2 * _KEEP:
                distinct.setdefault(_identity(rated.world), rated)
        self._rated, self._tags_changed = list(distinct.values())[: 2 * MAX_WORLDS], True
        least_cost, least_debt = first.cost, min(rated.tag_debt for rated in self._rated)
        for rated in self._rated:
            rated.cost, rated.tag_debt = rated.cost - least_cost, rated.tag_debt - least_debt
        self._sort()


def _fits(best: _Rated, branches: Sequence[_Branch]) -> bool:
    """The scales have been weighing well, and this plateau gives no cause to doubt them."""
    exact = (branch.total for branch in branches if not branch.rest.extra)
    return best.world.scales.used and next(exact, _KEEP) < best.cost + best.tag_debt + 1


def _mistrusting(rated_worlds: Sequence[_Rated]) -> list[_Rated]:
    """Each candidate again, with scales or blocks that are not as it thought."""
    candidates = (rated for rated in rated_worlds if rated.total <= rated_worlds[0].total + DOUBT)
    wider = ((rated, *rated.world.scales.mistrusted(doubts)) for rated in candidates for doubts in MISTRUSTS)
    return [rated.but(rated.world._replace(scales=scales), cost) for rated, scales, cost in wider]


def _weighed(plateau: Plateau, branch: _Branch, world: World) -> _Rated:
    load, rest = branch.move.load, branch.rest
    if rest.weighed and not (rest.extra and rest.extra.kind == "hand"):  # a hand teaches nothing
        weight_g = plateau.weight_g - (rest.extra.grams if rest.extra else 0.0)
        scales = world.scales.weighed(load, plateau.drift_doubt_g, weight_g, _noise_variance(plateau))
    else:
        scales = world.scales.loaded(load, plateau.drift_doubt_g) if load.blocks else world.scales
    return _Rated(world._replace(scales=scales), branch.total - branch.tag_debt, branch.tag_debt)


def _noise_variance(plateau: Plateau) -> float:
    """A plateau is the mean of a few samples."""
    return (0.6 * plateau.noise_g) ** 2


def _identity(world: World) -> object:
    """Of worlds that agree on this much, only the likeliest is kept."""
    extras = tuple(extra and extra.kind for extra in world.extras)
    return world.table, world.in_hand(), extras, world.fall, world.scales.doubts


def _uncertain(tables: Sequence[Table]) -> set[str]:
    """The blocks that do not stand in the same place on all of these tables."""
    places = [{(b, p, floor) for p in PODIUMS for floor, b in enumerate(table[p])} for table in tables]
    return {block for block, _, _ in set.union(*places) - set.intersection(*places)}
