"""A host in real time, for the tests that use real libraries and real processes."""

import asyncio
import os
import selectors
import time
from contextlib import asynccontextmanager, suppress
from functools import partial

import pytest

from podium.links import Hub, usb
from podium.links.port_book import PortBook
from podium.links.ports import Port
from podium.links.runner import LinkRunner
from podium.tabletop.readings import Resumed
from tests.links.rig import IDENTITY

PATIENCE_S = 60


class _SkippingSelector(selectors.DefaultSelector):
    skipped_s = 0.0

    def select(self, timeout=None):
        if timeout:
            _SkippingSelector.skipped_s += timeout
        return super().select(timeout and 0)


class _SkippingLoop(asyncio.SelectorEventLoop):
    def time(self):
        return super().time() + _SkippingSelector.skipped_s


def run_without_waiting(work):
    """Jumps over every sleep. Only for work that stays within this process and thread."""
    with asyncio.Runner(loop_factory=lambda: _SkippingLoop(_SkippingSelector())) as runner:
        return runner.run(work)


def now_ms():
    return round((time.monotonic() + _SkippingSelector.skipped_s) * 1000)


async def until(condition):
    async with asyncio.timeout(PATIENCE_S):
        while not condition():
            await asyncio.sleep(0.02)


@asynccontextmanager
async def background(work):
    task = asyncio.create_task(work)
    try:
        yield
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


class Host:
    def __init__(self, identity=IDENTITY, clock=now_ms):
        self.clock = clock
        self.hub = Hub(identity)
        self.readings = []
        self.notices = []
        self.withdrawn = []

    def running(self, *links):
        runner = LinkRunner(self.hub, self.clock, self.take, self.notices.append, self.withdrawn.append)
        return background(runner.run(links))

    def take(self, readings):
        self.readings += readings

    def grams(self):
        """By colour, for the podiums that are online and have weighed."""
        podiums = self.hub.podiums(self.clock()).items()
        return {name: round(b.weight_mg / 1000) for name, b in podiums if b.online and b.weight_mg is not None}

    def breaks(self):
        return sorted(reading.podium for reading in self.readings if isinstance(reading.message, Resumed))


class MemoryLink:
    """Runs rigs in real time, as the boards of a Link."""

    def __init__(self, *rigs):
        self.rigs = rigs

    async def run(self, sink):
        def exchange(rig):
            while data := rig.wire.take(rig.board_ms):
                sink.received(rig.wire, data)

        for rig in self.rigs:
            rig.exchange = partial(exchange, rig)
        await keep_time(*self.rigs)


async def keep_time(*rigs):
    done_ms = now_ms()
    while True:
        await asyncio.sleep(0.02)
        step_ms = (now_ms() - done_ms) // 4 * 4
        done_ms += step_ms
        for rig in rigs:
            rig.run(step_ms)


class Terminal:
    """A pseudo-terminal for a USB cable. `path` is a link to the host's end, which keeps its name when replugged."""

    def __init__(self, path, label=""):
        self.path = path
        self._label = label
        self._pluggings = 0
        self.plug()

    def plug(self):
        tty = pytest.importorskip("tty")
        self.board_end, self._host_end = os.openpty()
        tty.setraw(self._host_end)
        os.set_blocking(self.board_end, False)
        self._pluggings += 1
        self.port = Port(str(self.path), self._label, self.path.name, self._pluggings)
        self.path.symlink_to(os.ttyname(self._host_end))

    def unplug(self):
        self.path.unlink()
        os.close(self.board_end)
        os.close(self._host_end)

    def read(self):
        with suppress(BlockingIOError):
            return os.read(self.board_end, 4096)
        return b""

    def write(self, data):
        with suppress(BlockingIOError):
            os.write(self.board_end, data)


def usb_link(terminals, book=None, on_scan=lambda: None, radios_s=0, patience_s=PATIENCE_S):
    """No real port is listed or opened. With no `book`, they are all known podiums."""
    pace = usb.Pace(0.02, radios_s, 0.1, patience_s)
    if book is None:
        book = PortBook(terminals[0].path.parent)
        for terminal in terminals:
            book.found_podium(terminal.port)

    def plugged_in():
        on_scan()
        return [terminal.port for terminal in terminals if terminal.path.exists()]

    return usb.UsbLink(book, pace, plugged_in)
