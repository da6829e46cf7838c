"""Boards on USB serial. A port is only listened to until a frame shows that a podium is on it.

The PortBook says which ports may be opened. While all three podiums play, none is opened or even listed.
"""

import asyncio
import errno
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from math import inf
from typing import NamedTuple

from podium.links import ports
from podium.links.base import Sink
from podium.links.port_book import PortBook
from podium.links.ports import Port
from podium.tabletop.table import PODIUMS
from podium.text.phrase import Phrase
from podium_fw.wire import Splitter

_UNSENT_LINES = 16
_BOOT_TEXT_BYTES = 4096
_BROWNOUT = b"Brownout detector was triggered"  # an ESP32's last words when its supply sags


class Pace(NamedTuple):
    scan_s: float = 0.5
    radios_s: float = 8  # that the radios have to bring a missing podium, before the user is asked about a port
    retry_s: float = 2.5  # after a port failed to open
    patience_s: float = 10


class _Cable:
    kind = "usb"

    def __init__(self, port: Port) -> None:
        self.port = port
        self.has_podium = False
        self.boot_text = b""  # the end of what came before any frame
        self.stop = threading.Event()
        self._unsent: deque[bytes] = deque(maxlen=_UNSENT_LINES)

    def send(self, data: bytes) -> None:
        self._unsent.append(data)

    def carry(self, deliver: Callable[[bytes], object], patience_s: float) -> None:
        """Runs in a thread until it is stopped or unplugged, or has heard no podium in time."""
        with ports.open_port(self.port.name) as serial:
            deadline = time.monotonic() + patience_s
            while not self.stop.is_set() and (self.has_podium or time.monotonic() < deadline):
                if data := serial.read(serial.in_waiting or 1):
                    deliver(data)
                while self._unsent:
                    serial.write(self._unsent.popleft())


class UsbLink:
    def __init__(self, book: PortBook, pace: Pace, find_ports: Callable[[], list[Port]] = ports.likely_ports) -> None:
        self._book = book
        self._pace = pace
        self._find_ports = find_ports
        self._present: list[Port] = []
        self._cables: dict[str, _Cable] = {}
        self._tried_s: dict[str, float] = {}

    async def run(self, sink: Sink) -> None:
        missing_since_s = time.monotonic()
        try:
            async with asyncio.TaskGroup() as tasks:
                while True:
                    if len(sink.playing()) == len(PODIUMS):
                        missing_since_s, self._book.unopened = time.monotonic(), ()
                        for port in self._present:
                            sink.withdraw(port.name)
                    else:
                        self._take_stock(await asyncio.to_thread(self._find_ports), sink)
                        for port in self._choose(asks=time.monotonic() - missing_since_s >= self._pace.radios_s):
                            self._cables[port.name] = _Cable(port)
                            tasks.create_task(self._serve(self._cables[port.name], sink))
                    await asyncio.sleep(self._pace.scan_s)
        finally:
            self._book.unopened = ()

    def _take_stock(self, present: list[Port], sink: Sink) -> None:
        for port in set(self._present) - set(present):
            self._tried_s.pop(port.name, None)
            sink.withdraw(port.name)
        self._book.plugged_in(present)
        self._present = present

    def _choose(self, asks: bool) -> list[Port]:
        """The ports to open now. The others are put to the user, if it `asks`."""
        now_s = time.monotonic()
        closed = {port: self._book.stance(port) for port in self._present if port.name not in self._cables}
        self._book.unopened = tuple(each for each in closed.items() if asks and each[1] != "open")
        due = [port for port in closed if now_s - self._tried_s.get(port.name, -inf) >= self._pace.retry_s]
        chosen = [port for port in due if closed[port] == "open"]
        self._tried_s |= {port.name: now_s for port in chosen}
        return chosen

    async def _serve(self, cable: _Cable, sink: Sink) -> None:
        loop, port, first_words = asyncio.get_running_loop(), cable.port, Splitter()

        def hand_in(data: bytes) -> None:
            if cable.stop.is_set():
                return
            if not cable.has_podium:
                cable.boot_text = cable.boot_text[-_BOOT_TEXT_BYTES:] + data
            if not cable.has_podium and first_words.feed(data):
                cable.has_podium = True
                self._book.found_podium(port)
                sink.withdraw(port.name)
            sink.received(cable, data)

        def deliver(data: bytes) -> None:
            loop.call_soon_threadsafe(hand_in, data)

        # A thread of its own: the loop's shared pool has only a few, and this one is held for the whole game.
        pool = ThreadPoolExecutor(1, "usb")
        try:
            if await loop.run_in_executor(pool, ports.is_held, port):
                raise OSError(errno.EBUSY, "held")
            await loop.run_in_executor(pool, cable.carry, deliver, self._pace.patience_s)
            if not cable.has_podium and _BROWNOUT in cable.boot_text:
                sink.notice(port.name, Phrase("keeps_restarting", board=Phrase("board_on", port=port.name)))
            elif not cable.has_podium:
                self._book.found_silent(port)
                sink.notice(port.name, Phrase("port_silent", port=port.name))
        except OSError as error:  # mostly a cable pulled out, which the next scan sees
            if error.errno == errno.EACCES:
                sink.notice(port.name, Phrase("port_denied", port=port.name))
            elif ports.is_busy(error):
                sink.notice(port.name, Phrase("port_busy", port=port.name))
        finally:
            cable.stop.set()
            pool.shutdown()
            del self._cables[port.name]
            sink.closed(cable)
