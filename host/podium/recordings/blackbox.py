"""Stands before the tracker, and keeps the last minutes of all that it was given, in bounded memory."""

import struct
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from podium.links.info import BoardInfo
from podium.recordings import report
from podium.recordings.labels import Label
from podium.recordings.report import Equipment, FreshTracker, TrackerInput, Word
from podium.tabletop.events import Correction, TableEvent, Tables
from podium.tabletop.readings import Block, Reading
from podium.tabletop.table import PODIUMS, Table
from podium.tracker import Learnt, Tracker
from podium_fw.sensed import Motion, Resting, Settled, Tags

_REELS = 8
_REEL_MS = 60_000  # a new reel begins at the first calm moment after this
_REEL_BYTES = 400_000  # or, calm or not, when it is this full: about three minutes of all three podiums in motion
_LEAD_IN_MS = 20_000  # a report of some labels has at least so much from before them
_HEAD = struct.Struct("<qqBBH")  # when it arrived and when it was made, its podium and kind, its payload's length
_KINDS = list(report.MESSAGES.values())
_TICK, _WORD = 254, 255


@dataclass(slots=True)
class _Reel:
    """A report can begin wherever a reel does."""

    start: FreshTracker
    began_ms: int | None = None
    tape: bytearray = field(default_factory=bytearray)
    words: list[Word] = field(default_factory=list)

    def entries(self) -> Iterator[TrackerInput]:
        tape, at, words = bytes(self.tape), 0, iter(self.words)
        while at < len(tape):
            now_ms, t_ms, podium, kind, length = _HEAD.unpack_from(tape, at)
            at += _HEAD.size + length
            if kind in (_TICK, _WORD):
                yield now_ms, next(words) if kind == _WORD else None
            else:
                yield now_ms, Reading(PODIUMS[podium], t_ms, _KINDS[kind].unpack(tape[at - length : at]))


class BlackBox:
    def __init__(
        self,
        blocks: Mapping[str, Block],
        expected: Table | Tables | None,
        table_gain: float,
        learnt: Learnt | None = None,
    ) -> None:
        self.tracker = Tracker(blocks, expected, table_gain, learnt=learnt)
        self.recording = True  # off during set-up, whose coins and presses would push the game out
        self._blocks = blocks
        self._uids = {bytes.fromhex(block.uid) for block in blocks.values()}
        self._reels = deque([_Reel(self._start())], maxlen=_REELS)
        self._interrupted = False

    def carry_on_from(self, earlier: "BlackBox") -> None:
        """Before anything is fed: what that one kept stays, and this tracker's doings follow it."""
        if earlier._reels[0].began_ms is not None:
            self._reels, self._interrupted = earlier._reels, True

    def feed(self, reading: Reading, now_ms: int) -> list[TableEvent]:
        message = reading.message
        if type(message) not in _KINDS:
            return []
        if isinstance(message, Tags):  # a card in somebody's hand or pocket is nobody else's business
            message = Tags(tuple(tag for tag in message.tags if tag[0] in self._uids))
        self._keep(now_ms, _KINDS.index(type(message)), reading.t_ms, PODIUMS.index(reading.podium), message.pack())
        return self.tracker.feed(reading, now_ms)

    def tick(self, now_ms: int) -> list[TableEvent]:
        self._keep(now_ms, _TICK)
        return self.tracker.tick(now_ms)

    def correct(self, correction: Correction, now_ms: int) -> list[TableEvent]:
        if self.tracker.takes(correction):
            self.note(correction, now_ms)
        return self.tracker.correct(correction, now_ms)

    def note(self, word: Word, now_ms: int) -> None:
        self._keep(now_ms, _WORD)
        if self.recording:
            self._reels[-1].words.append(word)

    def reporter(
        self, podiums: Mapping[str, BoardInfo] | None = None, labels: Sequence[Label] = ()
    ) -> Callable[[], bytes]:
        """What writes the report of this moment. It is slow, and may run in a thread while play goes on.

        Given labels, it leaves out any others, and the minutes before these.
        """
        from_ms = min((label.start_ms - _LEAD_IN_MS for label in labels), default=-1)
        first = max((at for at, reel in enumerate(self._reels) if (reel.began_ms or 0) <= from_ms), default=0)
        reels = [replace(reel, tape=bytearray(reel.tape)) for reel in list(self._reels)[first:]]
        equipment = Equipment(podiums or {}, self.tracker.learnt)

        def entries() -> Iterator[TrackerInput]:
            now_ms = 0
            for now_ms, entry in chain.from_iterable(map(_Reel.entries, reels)):
                if not (labels and isinstance(entry, Label)):
                    yield now_ms, entry
            yield from ((now_ms, label) for label in labels)

        return lambda: report.packed(reels[0].start, entries(), equipment)

    def holds(self, t_ms: int) -> bool:
        """Whether that moment has yet to be forgotten."""
        began_ms = self._reels[0].began_ms
        return began_ms is not None and began_ms <= t_ms

    def weights(self, start_ms: int, end_ms: int) -> dict[str, list[tuple[int, float]]]:
        """Each podium's (t_ms, grams) between these times."""
        found: dict[str, list[tuple[int, float]]] = {podium: [] for podium in PODIUMS}
        reels = list(self._reels)
        ends_ms = [reel.began_ms for reel in reels[1:]] + [None]
        for reel, ended_ms in zip(reels, ends_ms, strict=True):
            if (ended_ms is None or ended_ms >= start_ms) and (reel.began_ms or 0) <= end_ms:
                for _, entry in reel.entries():
                    if isinstance(entry, Reading):
                        found[entry.podium] += (point for point in _points(entry) if start_ms <= point[0] <= end_ms)
        return found

    def _start(self) -> FreshTracker:
        return FreshTracker(self._blocks, self.tracker.checkpoint())

    def _keep(self, now_ms: int, kind: int, t_ms: int = 0, podium: int = 0, payload: bytes = b"") -> None:
        if not self.recording:
            self._interrupted = True
            return
        if self._interrupted:
            self._interrupted = False
            self.note(self._start(), now_ms)
        reel = self._reels[-1]
        if reel.began_ms is None:
            reel.began_ms = now_ms
        elif len(reel.tape) > _REEL_BYTES or (now_ms - reel.began_ms > _REEL_MS and self.tracker.calm):
            self._reels.append(reel := _Reel(self._start(), now_ms))
        reel.tape += _HEAD.pack(now_ms, t_ms, podium, kind, len(payload)) + payload


def _points(reading: Reading) -> list[tuple[int, float]]:
    message = reading.message
    if isinstance(message, Motion):
        return [(reading.t_ms - age_ms, weight_mg / 1000) for age_ms, weight_mg in message.samples]
    return [(reading.t_ms, message.weight_mg / 1000)] if isinstance(message, Settled | Resting) else []
