"""An RFID reader under a platform: each tag near it has some chance of answering a poll."""

from heapq import heappop, heappush
from itertools import count
from random import Random
from typing import NamedTuple

from podium.sim.conditions import Build, ReaderKind

POLL_MS = 100
CLOSE = 0.97  # even a tag that lies on the antenna is missed now and then
STRAY = 0.02
_CHANCE_BY_FLOOR = {"pn5180": (CLOSE, 0.95, 0.3), "rc522": (CLOSE,)}


class Poll(NamedTuple):
    t_ms: int
    podium: str
    uids: list[bytes]


class SimReader:
    def __init__(self, podium: str, kind: ReaderKind, build: Build, random: Random, now_ms: int) -> None:
        self._podium = podium
        self._kind = kind
        self._fault = build.fault
        self._random = random
        self.next_ms = now_ms + random.randint(1, POLL_MS)
        self._chances: dict[bytes, float] = {}
        self._changes: list[tuple[float, int, bytes, float]] = []
        self._order = count()

    def chance_at(self, floor: int) -> float:
        """Floor 1 touches the platform."""
        chances = _CHANCE_BY_FLOOR[self._kind]
        return chances[floor - 1] if floor <= len(chances) else 0.0

    def expose(self, from_ms: float, uid: bytes, chance: float) -> None:
        heappush(self._changes, (from_ms, next(self._order), uid, chance))

    def polls(self, until_ms: int) -> list[Poll]:
        polls = []
        while self.next_ms <= until_ms:
            uids = self._inventory(self.next_ms)
            if self._fault not in ("reader_missing", "no_5v"):  # these never finish an inventory
                polls.append(Poll(self.next_ms, self._podium, [] if self._fault == "reader_dead" else uids))
            self.next_ms += POLL_MS
        return polls

    def _inventory(self, t_ms: int) -> list[bytes]:
        while self._changes and self._changes[0][0] <= t_ms:
            _, _, uid, chance = heappop(self._changes)
            if chance:
                self._chances[uid] = chance
            else:
                self._chances.pop(uid, None)
        return [uid for uid, chance in self._chances.items() if self._random.random() < chance]
