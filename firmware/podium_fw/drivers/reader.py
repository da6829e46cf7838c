"""Finds the tag reader, polls it, and resets it when it hangs.

A reader's work is a generator that yields the microseconds until it wants to go on. Each step is a few SPI frames,
so the main loop is back at the load cell long before the next sample.

Neighbouring readers take turns, with the field off in between. A reader that the host has given a turn keeps to it.
Any other polls at a fixed period, and moves to another moment if it finds the air taken or gets a damaged reply.
"""

from micropython import const

from podium_fw.drivers.chip import Chip, ChipError, random_us
from podium_fw.drivers.clock import ticks_add, ticks_diff, ticks_ms, ticks_us
from podium_fw.ticks import since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from machine import SPI, Pin

    from podium_fw.node import Node

_RESET_US = const(1000)
_START_UP_US = const(50_000)
_BUSY_RISE_US = const(2000)
_RETRY_US = const(1_000_000)
_LEAST_REST_MS = const(20)  # tags forget their state, and a waiting neighbour gets its turn
_FAILURES_TO_REPORT = const(3)
_DOUBT_MS = const(2000)


class Reader:
    """`kind` is one of control.READERS; the empty one means "whichever answers"."""

    def __init__(self, node: "Node", kind: str, spi: "SPI", nss: "Pin", rst: "Pin", busy: "Pin") -> None:
        self._node = node
        self._kind = kind
        self._spi = spi
        self._nss = nss
        self._rst = rst
        self._busy = busy
        self._found = ""
        self._resets = self._failures = 0
        self._wake_us = ticks_us()
        self._steps = self._run()

    def step(self) -> int:
        """Does a little work and returns 0, or else returns the microseconds until some is due."""
        idle_us = ticks_diff(self._wake_us, ticks_us())
        if idle_us > 0:
            return idle_us
        wait_us = next(self._steps)
        self._wake_us = ticks_add(ticks_us(), wait_us)
        return 0

    def stop(self) -> None:
        """Holds the chip in reset, with its field off."""
        self._nss(1)
        self._rst(0)

    def _run(self) -> "Iterator[int]":
        while True:
            try:
                chip = self._make_chip(self._kind or self._found or (yield from self._detect()))
                yield from self._reset()
                yield from chip.start()
                self._found = chip.KIND
                yield from self._poll_for_ever(chip)
            except ChipError as error:
                self.stop()
                self._resets += bool(self._found)
                self._failures += 1
                if self._failures >= _FAILURES_TO_REPORT:
                    self._node.reader(self._found, error.args[0] if self._found else "missing", self._resets)
            if self._failures >= _FAILURES_TO_REPORT:
                self._node.tags(ticks_ms(), [])  # a dead reader must not vouch for the tags that it saw last
                yield _RETRY_US

    def _reset(self) -> "Iterator[int]":
        self.stop()
        yield _RESET_US
        self._rst(1)
        yield _START_UP_US

    def _make_chip(self, kind: str) -> Chip:
        """Imports only the driver in use."""
        if kind == "rc522":
            from podium_fw.drivers.mfrc522 import Mfrc522

            return Mfrc522(self._spi, self._nss)
        from podium_fw.drivers.pn5180 import Pn5180

        return Pn5180(self._spi, self._nss, self._busy)

    def _detect(self) -> "Generator[int, None, str]":
        """Only a PN5180 raises BUSY. To it the frame is a register read; to an MFRC522, a harmless write."""
        yield from self._reset()
        self._nss(0)
        self._spi.write(b"\x04\x02")
        yield _BUSY_RISE_US
        return "pn5180" if self._busy() else "rc522"

    def _poll_for_ever(self, chip: Chip) -> "Iterator[int]":
        complete_ms = ticks_ms()
        while True:
            uids: list[bytes] = []
            complete = yield from chip.poll(uids)
            self._failures = 0
            self._node.reader(chip.KIND, chip.fault, self._resets)
            now_ms = ticks_ms()
            air_us = ticks_diff(ticks_us(), chip.turn_us)
            self._node.polled(now_ms, air_us // 1000)
            if complete:
                complete_ms = now_ms
            # A damaged reply is no sign of absence. But one bad tag must not silence the reader for good.
            if complete or since(now_ms, complete_ms) >= _DOUBT_MS:
                self._node.tags(now_ms, uids)
            turn = self._node.turn
            yield self._rest_us(chip, complete, air_us)
            if self._node.turn is not turn:
                yield self._rest_us(chip, complete, air_us)

    def _rest_us(self, chip: Chip, complete: bool, air_us: int) -> int:
        turn = self._node.turn
        if turn:
            wait_ms: int = (ticks_diff(turn.start_ms, ticks_ms()) - _LEAST_REST_MS) % turn.period_ms
            return 1000 * (_LEAST_REST_MS + wait_ms)
        # In a queue for the air, it sits the next poll out. Else two readers could pass it back and forth for good.
        # That poll may outlast its own, and to be back before it ends would jump the queue.
        least_us = 1000 * _LEAST_REST_MS + (air_us + (air_us >> 2)) * chip.queued
        return max(least_us, chip.PERIOD_US - air_us) if complete else least_us + random_us(chip.PERIOD_US)
