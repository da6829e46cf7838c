"""Notes which stacks may have been put in another order while the game was not watching: in a pause, or in set-up.

The same blocks weigh the same in any order, so only the fact that they were off their podium can tell.
"""

from collections.abc import Iterable, Mapping

from podium.tabletop.events import Correction, Placed
from podium.tabletop.readings import Block, Reading
from podium.tabletop.table import Table
from podium_fw.sensed import Settled

_STILL_THERE = 0.5  # of a block's weight


class Meddling:
    def __init__(self) -> None:
        self._floors: dict[str, int] = {}  # by podium: the lowest floor whose block may have changed places
        self._first_g: Mapping[str, float] = {}
        self._lowest_g: dict[str, float] = {}

    def follow(self, events: Iterable[object]) -> None:
        """In a pause the tracker follows every move, but blocks that are only put back may have been shuffled."""
        for event in events:
            if isinstance(event, Placed) and event.count > 1 and event.source == event.podium:
                self._doubt(event.podium, len(event.tables[0][event.podium]) - event.count + 1)

    def begin_weighing(self, weights_g: Mapping[str, float]) -> None:
        """In set-up it follows nothing."""
        self._first_g, self._lowest_g = weights_g, dict(weights_g)

    def weigh(self, reading: Reading) -> None:
        if isinstance(reading.message, Settled) and reading.podium in self._lowest_g:
            self._lowest_g[reading.podium] = min(self._lowest_g[reading.podium], reading.message.weight_mg / 1000)

    def end_weighing(self, table: Table, blocks: Mapping[str, Block]) -> None:
        for podium, lowest_g in self._lowest_g.items():
            gone_g = self._first_g[podium] - lowest_g
            for floor, block in reversed(list(enumerate(table[podium], 1))):
                grams = blocks[block].grams if block in blocks else 0.0
                if gone_g > _STILL_THERE * grams:
                    self._doubt(podium, floor)
                gone_g -= grams
        self._lowest_g = {}

    def corrections(self) -> list[Correction]:
        """What to tell the tracker, once."""
        floors, self._floors = self._floors, {}
        return [Correction("handled", podium=podium, floor=floor) for podium, floor in floors.items()]

    def _doubt(self, podium: str, floor: int) -> None:
        self._floors[podium] = min(floor, self._floors.get(podium, floor))
