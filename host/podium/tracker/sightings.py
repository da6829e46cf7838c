"""What the tags say for or against a table. They are evidence, never truth.

A reader sees the lowest floors well, the next one now and then, and sometimes a block lying beside it or standing
on the next podium. So each sighting has a cost in every world, small where it is to be expected.
"""

from collections import deque
from collections.abc import Iterable, Mapping
from enum import IntEnum

from podium.tabletop.readings import Block
from podium.tabletop.table import PODIUMS, Stack, Table
from podium.tracker.plateaus import Plateau
from podium.tracker.worlds import World
from podium_fw.sensed import Tags
from podium_fw.tagset import FIRM_HITS


class Seen(IntEnum):
    NOT = 0
    FAINT = 1
    FIRM = 2


# What each level of sighting costs, by where the world has the block.
_LOW = (0.0, 1.0, 0.0)
_EDGE = (0.0, 1.0, 1.0)
_SPARE = (0.0, 4.5, 6.5)
_LONG_BESIDE = 1.0  # spare, and seen as well as this before the set-down began
_NEXT_PODIUM = (0.0, 4.5, 6.5)
_OUT_OF_REACH = (0.0, 10.5, 12.0)
_UNSEEN = ((2500, 8.0), (1500, 6.5), (800, 3.5))  # (ms at rest, cost) for silence on a floor within known reach

_EDGE_FLOOR = 3
_LINGER_MS = 700  # a board lists a tag at least this long after its last read
_APPROACH_MS = 2500  # a block on its way to a podium is read this long before it lands, at most
_BESIDE_MS = {Seen.FAINT: 30_000, Seen.FIRM: 6000}  # how far back an earlier sighting still explains a new one
_EVER_MS = 1 << 62
_WAVE_MS = 4000
_WAVE_COUNTS_MS = 10_000


class _History:
    """How one reader has lately seen one block."""

    def __init__(self) -> None:
        self.changes: deque[tuple[int, Seen]] = deque([(0, Seen.NOT)], maxlen=24)

    @property
    def now(self) -> Seen:
        return self.changes[-1][1]

    def best(self, start_ms: int, end_ms: int) -> Seen:
        best = Seen.NOT
        for t_ms, seen in reversed(self.changes):
            if t_ms <= end_ms:
                best = max(best, seen)
            if t_ms <= start_ms:
                break
        return best

    def waved_ms(self) -> int | None:
        """When its latest visit ended, if that was a wave: firm, brief, and not the flicker of a block lying near."""
        left_ms = self.changes[-1][0]
        if self.now or self.best(left_ms - _WAVE_MS, left_ms) < Seen.FIRM:
            return None
        came_ms = left_ms
        for t_ms, seen in reversed(list(self.changes)[:-1]):
            if not seen:
                break
            came_ms = t_ms
        alone = not self.best(came_ms - _BESIDE_MS[Seen.FIRM], came_ms - 1)
        return left_ms if alone and left_ms - came_ms < _WAVE_MS else None


class Sightings:
    def __init__(self, blocks: Mapping[str, Block]) -> None:
        self._uids = {name: bytes.fromhex(block.uid) for name, block in blocks.items() if block.uid}
        self._histories = {podium: {block: _History() for block in self._uids} for podium in PODIUMS}
        self._seen: dict[str, dict[str, Seen]] = {podium: {} for podium in PODIUMS}  # the news since the last step
        self._set_down_ms = dict.fromkeys(PODIUMS, 0)
        self._arrived_on: str | None = None
        self.reach: dict[tuple[str, int], int] = {}  # (podium, floor): how the last few blocks there were seen
        self.step_ms = 0

    def heard(self, podium: str, t_ms: int, tags: Tags) -> list[str]:
        """Takes a board's set of tags. Returns the blocks that have just been waved past this reader."""
        hits, waved = dict(tags.tags), []
        for block, history in self._histories[podium].items():
            count = hits.get(self._uids[block])
            seen = Seen.NOT if count is None else Seen.FIRM if count >= FIRM_HITS else Seen.FAINT
            if seen == history.now:
                continue  # no news; and a board goes on listing a tag for a while after its block has left
            history.changes.append((t_ms, seen))
            if t_ms > self.step_ms + 2 * _LINGER_MS and history.waved_ms() is not None:
                waved.append(block)
            if seen and (podium == self._arrived_on or t_ms > self.step_ms + _LINGER_MS):
                self._seen[podium][block] = max(self._seen[podium].get(block, seen), seen)
        return waved

    def in_reach(self) -> tuple[tuple[str, str, int], ...]:
        """(podium, block, how well) for each tag that is seen now."""
        return tuple(
            (p, b, seen.now) for p, blocks in self._histories.items() for b, seen in blocks.items() if seen.now
        )

    def recall(self, in_reach: Iterable[tuple[str, str, int]], reach: Iterable[tuple[str, int, int]]) -> None:
        self.reach = {(podium, floor): votes for podium, floor, votes in reach}
        for podium, block, seen in in_reach:
            if history := self._histories.get(podium, {}).get(block):
                history.changes.append((0, Seen(seen)))

    def firm(self, podium: str) -> set[str]:
        return {block for block, history in self._histories[podium].items() if history.now == Seen.FIRM}

    def shown(self, began_ms: int) -> set[str]:
        """The blocks that were waved past a reader shortly before a set-down that began then."""
        since_ms = max(self.step_ms + _LINGER_MS, began_ms - _WAVE_COUNTS_MS)
        histories = [pair for by_block in self._histories.values() for pair in by_block.items()]
        return {block for block, history in histories if (history.waved_ms() or since_ms) > since_ms}

    def learn_reach(self, table: Table, now_ms: int) -> None:
        """Notes which floors each reader saw, while the table was known for sure."""
        if now_ms - self.step_ms < _UNSEEN[-1][0]:
            return
        for podium, stack in table.items():
            for floor, block in enumerate(stack, 1):
                if block in self._uids:
                    vote = 1 if self._histories[podium][block].best(self.step_ms, now_ms) == Seen.FIRM else -2
                    self.reach[podium, floor] = max(-2, min(3, self.reach.get((podium, floor), 0) + vote))

    def restart(self, plateau: Plateau, arrived: bool) -> None:
        """Blocks may have moved, so earlier sightings say nothing of the new table."""
        podium, self.step_ms = plateau.podium, plateau.t_ms
        self._arrived_on = podium if arrived else None
        self._seen = {podium: {} for podium in PODIUMS}
        if plateau.step_g > 0:
            self._set_down_ms[podium] = plateau.began_ms
        if arrived:
            self._seen[podium] = {block: seen.now for block, seen in self._histories[podium].items() if seen.now}

    def contradicts(self, podium: str, stack: Stack) -> bool:
        """Whether the reader firmly sees a block of this stack, and is silent on one that should be below it."""
        firm = self.firm(podium)
        return self._is_silent(podium, stack[: max((at for at, block in enumerate(stack) if block in firm), default=0)])

    def silence_cost(self, now_ms: int) -> float:
        """For each block that a reader should have seen by now, and has not."""
        for after_ms, cost in _UNSEEN:
            if now_ms - self.step_ms >= after_ms:
                return cost
        return 0.0

    def cost(self, world: World, silence_cost: float) -> float:
        places = {block: (p, floor) for p, stack in world.table.items() for floor, block in enumerate(stack, 1)}
        in_hand = world.in_hand() + (world.fallen.blocks if world.fallen else ())
        total = 0.0
        for podium, sightings in self._seen.items():
            instead = self.firm(podium) if silence_cost and self._is_silent(podium, world.table[podium][:1]) else ()
            for block, seen in (sightings | dict.fromkeys(instead, Seen.FIRM)).items():
                lies_there = block not in places and world.littered(podium)
                if not lies_there and (block not in in_hand or podium == self._arrived_on):
                    total += self._sighting_cost(podium, block, seen, places.get(block))
        for block, (podium, floor) in places.items():
            if silence_cost and floor < _EDGE_FLOOR and self._is_silent(podium, (block,)):
                reads = floor == 1 and bool(self.firm(podium))  # whatever reads at all reads the lowest
                total += silence_cost * (self.reach.get((podium, floor), reads) > 0)
        return total

    def _is_silent(self, podium: str, blocks: Stack) -> bool:
        """One of these has a tag, which this reader has not seen since blocks last moved."""
        histories = filter(None, map(self._histories[podium].get, blocks))
        return not all(history.best(self.step_ms, _EVER_MS) for history in histories)

    def _sighting_cost(self, podium: str, block: str, seen: Seen, place: tuple[str, int] | None) -> float:
        if place is not None:
            stands_on, floor = place
            if stands_on != podium:
                return (_NEXT_PODIUM if floor < _EDGE_FLOOR else _OUT_OF_REACH)[seen]
            if floor < _EDGE_FLOOR:
                return _LOW[seen]
            if floor == _EDGE_FLOOR or self.reach.get((podium, floor), 0) > 0:
                return _EDGE[seen]
            if floor > _EDGE_FLOOR + 1:
                return _OUT_OF_REACH[seen]
        before_ms = self._set_down_ms[podium] - _APPROACH_MS
        beside = self._histories[podium][block].best(before_ms - _BESIDE_MS[seen], before_ms) >= seen
        return _LONG_BESIDE if beside else _SPARE[seen]


def waving_refutes(world: World, podium: str, block: str) -> bool:
    """A block that was just waved past a reader stands on no podium, unless it flickers at that reader's edge."""
    return block in world.table.blocks() and block not in world.table[podium][:_EDGE_FLOOR]
