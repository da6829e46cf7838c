"""Finds the table whenever the tracker has not been following it: at the start, after handling, and when it is lost."""

from collections.abc import Iterable, Mapping, Sequence
from math import inf
from operator import itemgetter

from podium.tabletop.events import Tables
from podium.tabletop.table import PODIUMS, Stack, Table
from podium.tracker.belief import Belief
from podium.tracker.cells import Cells
from podium.tracker.costs import OBJECT
from podium.tracker.first_sight import first_sight, is_bare, orders
from podium.tracker.gestures import Gestures
from podium.tracker.lessons import Lessons
from podium.tracker.plateaus import Plateau
from podium.tracker.predict import Surroundings
from podium.tracker.resync import ResyncGuide
from podium.tracker.worlds import DOUBT, World


class TableFinder:
    def __init__(
        self, belief: Belief, cells: Cells, lessons: Lessons, expected: Tables, podiums: Iterable[str]
    ) -> None:
        self.expected = expected
        self.unweighed = set(podiums)
        self.resync: ResyncGuide | None = None
        self.handled: dict[str, int] = {}  # by podium: the floor from which its order is in doubt
        self.unchecked: set[str] = set()  # podiums whose tags have yet to be held against their stacks
        self._belief = belief
        self._cells = cells
        self._lessons = lessons

    @property
    def found(self) -> bool:
        return not (self.unweighed or self.resync)

    def see_first(self) -> None:
        """Once every podium has a weight, checks the expected table against those."""
        self.unweighed -= set(self._cells.latest)
        if not self.unweighed:
            tables, unknown = first_sight(self._lessons.scales, self.expected, self._cells.readings_g)
            self.start_from(tables)
            self.unchecked = set(PODIUMS)
            if unknown:
                self.lose([*unknown, *self.handled])

    def follow(self, t_ms: int) -> None:
        belief, cells = self._belief, self._cells
        if self.resync:
            for podium, plateau in cells.latest.items():
                still_ms = cells.stirring.get(podium, t_ms) - plateau.t_ms
                self.resync.weigh(podium, cells.readings_g[podium], still_ms, belief.sightings.firm(podium))
            if self.resync.question is None:
                self.start_from((self.resync.table,))
        elif self.handled and not (self.unweighed or belief.best.hand):
            handled, self.handled = self.handled, {}
            if not (tables := orders(belief.tables, handled, belief.sightings)):
                self.lose(list(handled))
            elif tables != belief.tables:
                self.start_from(tables)

    def take_stock(self) -> None:
        """At rest. A podium may bear less than any world explains, or a reader may dispute an order."""
        belief = self._belief
        if short := [p for p in PODIUMS if any(w.clutter_g(p) <= -belief.small_g for w in belief.candidates)]:
            self.lose(short)
        elif not belief.best.hand:
            for podium in sorted(self.unchecked):
                if all(belief.sightings.contradicts(podium, table[podium]) for table in belief.tables):
                    self.handled[podium] = 1
            self.unchecked.clear()

    def set(self, table: Table) -> None:
        """The players say that this stands."""
        kept = (world.scales for world in self._belief.worlds if world.table == table and not self.resync)
        self._lessons.unlearn(next(kept, None))
        self.unchecked.clear()
        self.start_from((table,))

    def accept(self) -> None:
        """The players say that all that is on the podiums stands."""
        self._belief.reset(_accepted(self._belief.candidates, self._cells.latest))

    def lose(self, podiums: Sequence[str]) -> None:
        """Starts a resync of those of these podiums that have anything on them."""
        self._lessons.unlearn()
        scales, weights_g = self._lessons.scales, self._cells.readings_g
        believed = self.resync.table if self.resync else self._belief.best.table
        laden = {podium for podium in PODIUMS if not is_bare(scales, weights_g[podium])}
        standing = Table(*(stack if podium in laden else () for podium, stack in believed.items()))
        self.start_from((Table(),))
        self.resync, self.handled = ResyncGuide(scales, weights_g, standing, laden.intersection(podiums)), {}

    def start_from(self, tables: Tables, newcomers: Stack = ()) -> None:
        scales, self.resync = self._lessons.scales, None
        for podium, plateau in self._cells.latest.items():
            scales = scales.levelled(podium, plateau.weight_g, plateau.noise_g)
        self._belief.reset([World(scales, table, newcomers=newcomers) for table in tables])


def _accepted(candidates: Sequence[World], latest: Mapping[str, Plateau]) -> list[World]:
    """Clutter joins its stack if it is a block or two, or else is part of the podium."""
    worlds = [World(world.scales, world.table, fallen=world.fallen) for world in candidates]
    for podium, plateau in latest.items():
        costs: dict[Table, tuple[float, World]] = {}
        for world in worlds:
            prediction = Gestures(world, plateau._replace(touch="unknown"), Surroundings({}, gasped=False))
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
