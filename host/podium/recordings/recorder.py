"""Turns live boards' raw streams into a `podium-raw` recording."""

import asyncio
import heapq
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from podium.links.base import Link, LinkError
from podium.links.hub import Hub
from podium.links.info import BoardInfo
from podium.links.runner import LinkRunner
from podium.recordings.raw import Calibration, Header, Line, Writer, writing
from podium.tabletop.readings import Block, Reading
from podium.tabletop.table import PODIUMS
from podium.text.errors import PodiumError
from podium_fw.control import RawCounts, RawTags

_HOLD_MS = 2000  # lines wait this long for those of a slower link, because the file is in time order
_BREAK_MS = 250  # over two periods at 10 SPS
_EMPTY_MG = 5000
_STEP_S = 0.25


class RawSorter:
    """Puts the raw Readings of several podiums into one time order, from 0."""

    def __init__(self, start_ms: int) -> None:
        self.samples: Counter[str] = Counter()
        self.breaks: Counter[str] = Counter()
        self._start_ms = start_ms
        self._written_ms = 0
        self._sample_ms: dict[str, int] = {}
        self._held: list[tuple[int, int, Line]] = []
        self._order = count()

    def take(self, reading: Reading) -> None:
        t_ms, message = reading.t_ms - self._start_ms, reading.message
        if isinstance(message, RawTags):
            self._hold(Line(t_ms, reading.podium, [uid for uid, _ in message.tags]))
        elif isinstance(message, RawCounts):
            for age_ms, counts in message.samples:
                self._take_sample(t_ms - age_ms, reading.podium, counts)

    def write(self, writer: Writer, now_ms: int | None) -> None:
        """All that has waited long enough or, with no time given, all that is left."""
        while self._held and (now_ms is None or self._held[0][0] < now_ms - self._start_ms - _HOLD_MS):
            self._written_ms, _, line = heapq.heappop(self._held)
            writer.write(line)
        writer.flush()

    def _take_sample(self, t_ms: int, podium: str, counts: int) -> None:
        last_ms = self._sample_ms.get(podium)
        if last_ms is not None:
            t_ms = max(t_ms, last_ms + 1)  # a better estimate of the board's clock must not reorder its samples
        if self._hold(Line(t_ms, podium, counts)):
            self.samples[podium] += 1
            self.breaks[podium] += last_ms is not None and t_ms - last_ms > _BREAK_MS
            self._sample_ms[podium] = t_ms

    def _hold(self, line: Line) -> bool:
        in_time = line.t_ms >= self._written_ms
        if in_time:
            heapq.heappush(self._held, (line.t_ms, next(self._order), line))
        return in_time


class Recorder:
    def __init__(self, hub: Hub, clock: Callable[[], int], say: Callable[[str], object], wait_s: float = 20) -> None:
        self._hub = hub
        self._clock = clock
        self._say = say
        self._wait_s = wait_s
        self._merger = RawSorter(0)
        self._recorded: list[str] = []

    async def run(
        self,
        links: Sequence[Link],
        path: Path,
        blocks: Mapping[str, Block],
        seconds: float | None,
        table_gain: float = 1.0,
    ) -> None:
        """Records for so many seconds, or until cancelled. Either way the file is whole."""
        try:
            async with asyncio.TaskGroup() as tasks:
                linking = tasks.create_task(LinkRunner(self._hub, self._clock, self._take, self._say).run(links))
                header = replace(self._header(await self._find_podiums(), blocks), table_gain=table_gain)
                with writing(path, header) as writer:
                    await self._record(writer, list(header.podiums), seconds)
                linking.cancel()
        except* PodiumError as errors:
            raise errors.exceptions[0] from None

    def _take(self, readings: list[Reading]) -> None:
        for reading in readings:
            if reading.podium in self._recorded:
                self._merger.take(reading)

    def _online(self) -> dict[str, BoardInfo]:
        podiums = self._hub.podiums(self._clock())
        return {colour: podiums[colour] for colour in PODIUMS if colour in podiums and podiums[colour].online}

    async def _find_podiums(self) -> dict[str, BoardInfo]:
        self._say("Looking for the podiums...")
        with suppress(TimeoutError):
            async with asyncio.timeout(self._wait_s):
                while sum(board.weight_mg is not None for board in self._online().values()) < len(PODIUMS):
                    await asyncio.sleep(_STEP_S)
        if not self._online():
            raise LinkError("no podium of this table answers: check their power, or run `podium doctor`")
        return self._online()

    def _header(self, podiums: Mapping[str, BoardInfo], blocks: Mapping[str, Block]) -> Header:
        calibrations = {}
        for colour in PODIUMS:
            board = podiums.get(colour)
            if board is None or board.health is None:
                self._say(f"The {colour} podium does not answer, and is left out.")
                continue
            health = board.health
            calibrations[colour] = Calibration(health.zero_counts, health.counts_per_kg / 1000, health.reader)
            if not health.calibrated:
                self._say(f"The {colour} podium is not calibrated, so a replay will get its weights wrong.")
            elif abs(board.weight_mg or 0) > _EMPTY_MG:
                self._say(f"The {colour} podium is not empty, and a replay expects it to start so.")
        if not blocks:
            self._say("No block has been taught yet, so a replay will recognise none.")
        return Header(calibrations, blocks)

    async def _record(self, writer: Writer, colours: list[str], seconds: float | None) -> None:
        merger = self._merger = RawSorter(self._clock())
        self._recorded = colours
        for colour in colours:
            self._hub.stream(colour, True, self._clock())
        self._say("Recording. Play as usual; Ctrl-C stops.")
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    while True:
                        await asyncio.sleep(_STEP_S)
                        merger.write(writer, self._clock())
        finally:  # the boards stop streaming by themselves once we fall silent
            merger.write(writer, None)
            for colour in colours:
                breaks = f", with {merger.breaks[colour]} breaks in the link" if merger.breaks[colour] else ""
                self._say(f"{colour}: {merger.samples[colour]:,} samples{breaks}.")
