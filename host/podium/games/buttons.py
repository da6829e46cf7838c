"""The podiums as three buttons and a card reader: readings in, taps and cards laid out.

A tap pushes one platform down and leaves its weight as it was. What else moves a platform fails one of those:

- A bump of the table makes it swing both ways, so the push adds up to nothing, and it shakes all three alike.
- A card or a cup, laid or taken, leaves another weight. A card too light to weigh shows by its tag.
- Someone who leans on it stays too long.

The push is measured as weight times time, which the converter's filter spreads out but does not change,
so the same limit serves at 80 and at 10 samples a second.
"""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field

from podium.games.showings import ShownCards
from podium.tabletop.readings import Reading, Resumed
from podium.tabletop.table import PODIUMS
from podium_fw.sensed import Motion, Resting, Settled, Tags
from podium_fw.tagset import FIRM_HITS

_LEAST_PUSH_G_MS = 1500  # 30 g for 50 ms: far less than a child's finger
_LEAST_PEAK_G = 10
_ONE_WAY_SHARE = 0.6  # of all the swing, the part that must be downwards on balance
_OTHERS_SHARE = 0.3  # of its peak, the most that another platform may swing
_SAME_WEIGHT_G = 0.8  # about half a card
_LONGEST_MS = 2000
_BOUNCE_MS = 500  # a double tap is one press
_VERDICT_MS = 150  # for the other boards' samples to arrive
_VERDICT_WITH_CARD_MS = 800  # for the reader to miss a card that was picked up
_STALE_MS = 3000  # a press that the link held up for longer would answer another question
_APPROACH_MS = 600  # a reader sees a card this long before it touches
_MISSED_MS = 300  # and takes at least this long to miss one that has gone
_LAID_MS = 300  # a card that passes by is not laid
_PACK = 3  # this many cards at once are the pack in the referee's hand
_KEPT_SAMPLES = 512


@dataclass(frozen=True, slots=True)
class Tapped:
    podium: str


@dataclass(frozen=True, slots=True)
class CardLaid:
    card_id: str


@dataclass(frozen=True, slots=True)
class _Push:
    podium: str
    began_ms: int
    ended_ms: int
    peak_g: float
    verdict_ms: int


@dataclass(slots=True)
class _Platform:
    level_g: float | None = None
    swings: deque[tuple[int, float]] = field(default_factory=lambda: deque(maxlen=_KEPT_SAMPLES))  # (ms, grams)
    cards: frozenset[str] = frozenset()  # firmly read
    card_came_ms: int | None = None
    card_left_ms: int | None = None  # at the latest
    lightened_ms: int | None = None  # when the scale last felt something go
    tapped_ms: int | None = None

    def swings_between(self, first_ms: int, last_ms: int) -> list[tuple[int, float]]:
        return [swing for swing in self.swings if first_ms <= swing[0] <= last_ms]

    def card_moved_since(self, t_ms: int) -> bool:
        """Whether a push that began then may have been the hand that laid a card or took one."""
        came_ms, left_ms = self.card_came_ms, self.card_left_ms
        if came_ms is None or came_ms >= t_ms - _APPROACH_MS:
            return came_ms is not None
        felt_going = self.lightened_ms is not None and came_ms < self.lightened_ms <= t_ms
        return left_ms is not None and left_ms >= t_ms and not felt_going


class Controls:
    def __init__(self, cards: Mapping[str, str]) -> None:
        """`cards` gives a card's id by its tag's uid, in upper-case hex."""
        self._ids = cards
        self._platforms = {podium: _Platform() for podium in PODIUMS}
        self._pushes: list[_Push] = []
        self._showings = ShownCards(cards)
        self._shown: set[str] = set()  # and not yet announced
        self._came_ms: dict[str, int] = {}  # those of them that are in reach

    def feed(self, reading: Reading, now_ms: int) -> list[Tapped | CardLaid]:
        # Readings can come late and in a bunch, so this one only vouches for the time before it was made.
        decided = self._decide(min(reading.t_ms, now_ms), now_ms)
        platform, message = self._platforms[reading.podium], reading.message
        self._shown.update(self._showings.feed(reading))
        if isinstance(message, Resumed):
            self._platforms[reading.podium] = _Platform()
        elif isinstance(message, Motion) and platform.level_g is not None:
            platform.swings.extend((reading.t_ms - age, mg / 1000 - platform.level_g) for age, mg in message.samples)
        elif isinstance(message, Settled | Resting):
            if isinstance(message, Settled):
                self._weigh_push(reading.podium, reading.t_ms, message)
            if platform.level_g is not None and platform.level_g - message.weight_mg / 1000 > _SAME_WEIGHT_G:
                platform.lightened_ms = reading.t_ms
            platform.level_g = message.weight_mg / 1000
        elif isinstance(message, Tags):
            self._read_tags(platform, reading.t_ms, message)
        return decided

    def tick(self, now_ms: int) -> list[Tapped | CardLaid]:
        return self._decide(now_ms, now_ms)

    def _decide(self, known_until_ms: int, now_ms: int) -> list[Tapped | CardLaid]:
        due = [push for push in self._pushes if push.verdict_ms <= known_until_ms]
        self._pushes = [push for push in self._pushes if push not in due]
        taps = [Tapped(push.podium) for push in due if now_ms - push.ended_ms <= _STALE_MS and self._accept(push)]
        return [*self._cards_laid(known_until_ms), *taps]

    def _weigh_push(self, podium: str, t_ms: int, settled: Settled) -> None:
        platform = self._platforms[podium]
        began_ms = t_ms - settled.moved_ms
        swings_g = [grams for _, grams in platform.swings_between(began_ms, t_ms)]
        if platform.level_g is None or not swings_g or settled.moved_ms > _LONGEST_MS:
            return
        unchanged = abs(settled.weight_mg / 1000 - platform.level_g) <= max(_SAME_WEIGHT_G, settled.noise_mg / 500)
        one_way = sum(swings_g) >= _ONE_WAY_SHARE * sum(map(abs, swings_g))
        push_g_ms = sum(swings_g) / len(swings_g) * settled.moved_ms
        if unchanged and one_way and push_g_ms >= _LEAST_PUSH_G_MS and max(swings_g) >= _LEAST_PEAK_G:
            wait_ms = _VERDICT_WITH_CARD_MS if platform.cards else _VERDICT_MS
            self._pushes.append(_Push(podium, began_ms, t_ms, max(swings_g), t_ms + wait_ms))

    def _accept(self, push: _Push) -> bool:
        platform = self._platforms[push.podium]
        others = (other for other in self._platforms.values() if other is not platform)
        shaken_g = [abs(grams) for other in others for _, grams in other.swings_between(push.began_ms, push.ended_ms)]
        if max(shaken_g, default=0) > _OTHERS_SHARE * push.peak_g:
            return False
        if platform.card_moved_since(push.began_ms):
            return False
        if platform.tapped_ms is not None and push.began_ms - platform.tapped_ms < _BOUNCE_MS:
            return False
        platform.tapped_ms = push.began_ms
        return True

    def _read_tags(self, platform: _Platform, t_ms: int, message: Tags) -> None:
        uids = (uid.hex().upper() for uid, hits in message.tags if hits >= FIRM_HITS)
        cards = frozenset(self._ids[uid] for uid in uids if uid in self._ids)
        if cards - platform.cards:
            platform.card_came_ms = t_ms
        if platform.cards - cards:
            platform.card_left_ms = t_ms - _MISSED_MS
        platform.cards = cards
        in_reach = {card for each in self._platforms.values() for card in each.cards}
        self._came_ms = {card: self._came_ms.get(card, t_ms) for card in sorted(self._shown & in_reach)}

    def _cards_laid(self, now_ms: int) -> list[CardLaid]:
        if not self._came_ms or now_ms - max(self._came_ms.values()) < _LAID_MS:
            return []
        laid, self._came_ms = self._came_ms, {}
        self._shown -= laid.keys()
        return [CardLaid(card) for card in laid] if len(laid) < _PACK else []
