"""Lines wait their turn to be spoken. One that events have overtaken is dropped, and none is spoken over a penalty."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from podium.games.base import Sound

STALE_MS = 12_000
_LEAD_MS = 120  # a cue is heard alone for so long, and then goes on more softly under the voice
_FANFARE_LEAD_MS = 1500


@dataclass(slots=True, eq=False)
class QueuedLine:
    texts: Mapping[str, str]  # by language
    topic: str | None  # without one, it is cut short by the next step's lines
    t_ms: int  # lines of one instant belong together
    holds: Callable[[], bool | None] = lambda: None  # whether it is still true. If that is not known, age decides
    excused_ms: int = 0  # spent waiting for sounds, which does not age it

    def replaces(self, earlier: "QueuedLine") -> bool:
        return earlier.topic == self.topic and earlier.t_ms != self.t_ms


class VoiceOutlet(Protocol):
    """One place from which lines can be spoken."""

    def prepare(self, texts: Sequence[str]) -> bool:
        """These are next. Returns whether the first can begin."""

    def begin(self, text: str, now_ms: int) -> None: ...

    def keep_speaking(self, now_ms: int) -> bool:
        """False once the line is over."""

    def stop(self) -> None: ...


class LineQueue:
    def __init__(self) -> None:
        self._waiting: list[QueuedLine] = []
        self._speaking: tuple[QueuedLine, VoiceOutlet] | None = None
        self._quiet_until_ms = 0

    @property
    def is_empty(self) -> bool:
        return not (self._waiting or self._speaking)

    def add(self, line: QueuedLine) -> None:
        if line.topic is None and self._speaking and line.replaces(self._speaking[0]):
            self._break_off()
        line.excused_ms = max(0, self._quiet_until_ms - line.t_ms)
        self._waiting = [*(each for each in self._waiting if not line.replaces(each)), line]

    def give_way(self, sound: Sound, length_ms: int, now_ms: int) -> None:
        """That sound has just begun."""
        if sound == "penalty":
            self._break_off()
        else:
            length_ms = min(length_ms, _FANFARE_LEAD_MS if sound == "fanfare" else _LEAD_MS)
        longer_ms = now_ms + length_ms - max(now_ms, self._quiet_until_ms)
        if longer_ms > 0:
            self._quiet_until_ms = now_ms + length_ms
            for line in self._waiting:
                line.excused_ms += longer_ms

    def hush(self) -> None:
        self._waiting, self._quiet_until_ms = [], 0
        self._break_off()

    def tick(self, outlet: VoiceOutlet | None, language: str, now_ms: int) -> None:
        """With no outlet, lines wait for one for as long as they hold."""
        if self._speaking and not self._speaking[1].keep_speaking(now_ms):
            self._speaking = None
        self._waiting = [line for line in self._waiting if _holds(line, now_ms)]
        if not (outlet and self._waiting and outlet.prepare([line.texts[language] for line in self._waiting])):
            return
        if not self._speaking and now_ms >= self._quiet_until_ms:
            line = self._waiting.pop(0)
            self._speaking = line, outlet
            outlet.begin(line.texts[language], now_ms)

    def _break_off(self) -> None:
        speaking, self._speaking = self._speaking, None
        if speaking:
            speaking[1].stop()


def _holds(line: QueuedLine, now_ms: int) -> bool:
    holds = line.holds()
    return now_ms - line.t_ms - line.excused_ms <= STALE_MS if holds is None else holds
