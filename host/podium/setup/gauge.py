"""What rests on one podium, as the set-up needs it: a steady load, and the tags that really are there."""

from collections import Counter, deque

from podium.family.kit import LIGHTEST_G
from podium.tabletop.readings import Reading, Resumed
from podium_fw.control import RawTags
from podium_fw.sensed import Motion, Resting, Settled

_STEADY_MS = 1100  # the board has averaged a second of samples by then
_TUG_MS = 4000
_POLLS_MS = 1000
_PRESENT_SHARE = 0.5
_ENOUGH_POLLS = 3


class Gauge:
    def __init__(self) -> None:
        self.weight_g: float | None = None
        self.drift_g = 0.0  # the part of `weight_g` that came with no movement, since the last tare or calibration
        self._empty_g = 0.0
        self._settled_ms: int | None = None  # None while it moves
        self._told_ms = self._latest_ms = 0
        self._polls: deque[tuple[int, list[str]]] = deque(maxlen=64)

    @property
    def steady_ms(self) -> int:
        """For how long the board has told of no movement."""
        return 0 if self._settled_ms is None else self._told_ms - self._settled_ms

    @property
    def loaded(self) -> bool:
        return self.weight_g is not None and self.weight_g - self._empty_g >= LIGHTEST_G

    @property
    def load_g(self) -> float | None:
        """The steady step up from the empty platform, so that a zero that has drifted does no harm."""
        if self.weight_g is None or not self.loaded or self.steady_ms < _STEADY_MS:
            return None
        return self.weight_g - self._empty_g

    def feed(self, reading: Reading) -> None:
        message = reading.message
        self._latest_ms = max(self._latest_ms, reading.t_ms)
        if isinstance(message, RawTags):
            self._polls.append((reading.t_ms, [uid.hex().upper() for uid, _ in message.tags]))
        elif isinstance(message, Settled | Resting):
            if isinstance(message, Settled) and message.moved_ms:  # the samples of the movement may have been lost
                self._settled_ms = None
            self._rest(reading.t_ms, message.weight_mg / 1000)
        elif isinstance(message, Resumed):
            self.weight_g = self._settled_ms = None
            self.drift_g = 0.0
        elif isinstance(message, Motion):
            self._settled_ms = None

    def shares(self) -> dict[str, float]:
        """For each tag, its share of the last second's polls. Time is the board's, so a late link changes nothing."""
        polls = [uids for t_ms, uids in self._polls if self._latest_ms - t_ms <= _POLLS_MS]
        hits = Counter(uid for uids in polls for uid in uids)
        return {uid: count / max(len(polls), _ENOUGH_POLLS) for uid, count in sorted(hits.items())}

    def tags(self) -> list[str]:
        """Without a neighbour's stray reads."""
        return [uid for uid, share in self.shares().items() if share >= _PRESENT_SHARE]

    def _is_empty(self, weight_g: float) -> bool:
        """A weight below zero is a hand that tugs at the platform, unless it lasts."""
        if abs(weight_g) < LIGHTEST_G or abs(weight_g - self._empty_g) < LIGHTEST_G:
            return True
        return weight_g < self._empty_g and (weight_g > 0 or self.steady_ms >= _TUG_MS)

    def _rest(self, t_ms: int, weight_g: float) -> None:
        if self.weight_g is None:
            self._empty_g = 0.0 if weight_g > 2 * LIGHTEST_G else weight_g
        elif self._is_empty(weight_g):
            self._empty_g = weight_g
        if self.weight_g is not None and self.steady_ms >= _STEADY_MS:
            self.drift_g += weight_g - self.weight_g
        self.weight_g = weight_g
        self._told_ms = t_ms
        if self._settled_ms is None:
            self._settled_ms = t_ms
