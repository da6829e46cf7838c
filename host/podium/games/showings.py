"""When a tagged card is being shown, as opposed to lying within a reader's reach.

The tag of a card that lies there drops out now and then, for a moment or for as long as a hand or a block screens it.
So a card counts again only once it has been away for as long as it had been in reach. That is a second or two for one
held up to a podium, and up to a minute for one left on it, unless the scale feels it being picked up.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from podium.tabletop.readings import Reading, Resumed
from podium_fw.sensed import Resting, Settled, Tags
from podium_fw.tagset import FIRM_HITS

SHORTEST_AWAY_MS = 1000
LONGEST_AWAY_MS = 60_000
_CARD_MG = range(800, 5000)  # one card or two, and far less than a block
_SNAPSHOT_MS = 1500  # the tags told so soon after a stream starts were there before


@dataclass(slots=True)
class _Stay:
    podium: str  # the last to read it
    changed_ms: int  # when it came or went
    readers: set[str] = field(default_factory=set)
    in_reach_ms: int = 0  # in all, before `changed_ms`
    counted: bool = False


class ShownCards:
    def __init__(self, cards: Mapping[str, str]) -> None:
        """`cards` gives a card's id by its tag's uid, in upper-case hex."""
        self._ids = cards
        self._stays: dict[str, _Stay] = {}
        self._levels_mg: dict[str, list[int]] = {}  # the last two at most: a finger may press as it takes a card
        self._resumed_ms: dict[str, int] = {}

    def feed(self, reading: Reading) -> list[str]:
        """The ids of the cards that this reading newly shows. Once each, even if two readers see one."""
        podium, message = reading.podium, reading.message
        if isinstance(message, Tags):
            return self._read(podium, reading.t_ms, message)
        if isinstance(message, Resumed):
            self._resumed_ms[podium] = reading.t_ms
            self._levels_mg.pop(podium, None)
        elif isinstance(message, Settled | Resting):
            earlier = self._levels_mg.get(podium, [])
            if any(level_mg - message.weight_mg in _CARD_MG for level_mg in earlier):
                self._picked_up(podium, reading.t_ms)
            self._levels_mg[podium] = [*([] if isinstance(message, Resting) else earlier[-1:]), message.weight_mg]
        return []

    def _read(self, podium: str, t_ms: int, message: Tags) -> list[str]:
        hits = {self._ids[tag]: count for uid, count in message.tags if (tag := uid.hex().upper()) in self._ids}
        resumed_ms = self._resumed_ms.pop(podium, None)
        lay_there_before = resumed_ms is not None and t_ms - resumed_ms <= _SNAPSHOT_MS
        for card, stay in self._stays.items():
            if card not in hits and stay.readers == {podium}:
                stay.in_reach_ms, stay.changed_ms = stay.in_reach_ms + t_ms - stay.changed_ms, t_ms
            if card not in hits:
                stay.readers.discard(podium)
        shown = []
        for card in sorted(hits):
            lay_here = lay_there_before or (card in self._stays and self._stays[card].podium == podium)
            if hits[card] < FIRM_HITS and not lay_here:  # a stray read, of which the board may never tell the end
                continue
            stay = self._arrive(card, podium, t_ms)
            if lay_there_before:
                stay.counted, stay.in_reach_ms = True, LONGEST_AWAY_MS
            elif hits[card] >= FIRM_HITS and not stay.counted:  # a faint read keeps a card there, and shows nothing
                stay.counted = True
                shown.append(card)
        return shown

    def _arrive(self, card: str, podium: str, t_ms: int) -> _Stay:
        stay = self._stays.get(card)
        if stay is None or (not stay.readers and t_ms - stay.changed_ms >= LONGEST_AWAY_MS):
            stay = self._stays[card] = _Stay(podium, t_ms)
        if not stay.readers:
            if t_ms - stay.changed_ms >= max(SHORTEST_AWAY_MS, stay.in_reach_ms):
                stay.counted = False
            stay.changed_ms = t_ms
        stay.podium = podium
        stay.readers.add(podium)
        return stay

    def _picked_up(self, podium: str, t_ms: int) -> None:
        for stay in self._stays.values():
            if stay.podium == podium:
                stay.in_reach_ms = 0
                stay.changed_ms = t_ms if stay.readers else stay.changed_ms
