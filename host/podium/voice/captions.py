"""What the ringmaster has just said, for the screens to show. A line is shown at once, however late it is spoken."""

from collections.abc import Mapping

from podium.voice.queue import STALE_MS, QueuedLine

_TIME_TO_READ_MS = 4000
_MOST_SHOWN = 4
_WHAT_TO_DO = "turn"  # the topic that the screen shows anyway, and that reads as an order however old it is


class Captions:
    def __init__(self) -> None:
        self._lines: list[QueuedLine] = []

    def add(self, line: QueuedLine) -> None:
        """The lines of one instant come and go together."""
        kept = [each for each in self._lines if line.t_ms - each.t_ms < _TIME_TO_READ_MS and not line.replaces(each)]
        if len(kept) >= _MOST_SHOWN and kept[0].t_ms != line.t_ms:
            kept = [each for each in kept if each.t_ms != kept[0].t_ms]
        self._lines = [*kept, line]

    def clear(self) -> None:
        self._lines = []

    def shown(self, now_ms: int) -> list[Mapping[str, str]]:
        """Each by language. The latest lines stay, and earlier news for as long as it may still be spoken."""
        return [
            line.texts
            for line in self._lines
            if line.holds() is not False and (line.t_ms == self._lines[-1].t_ms or _is_still_news(line, now_ms))
        ]


def _is_still_news(line: QueuedLine, now_ms: int) -> bool:
    return line.topic != _WHAT_TO_DO and now_ms - line.t_ms - line.excused_ms < STALE_MS
