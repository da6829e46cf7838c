"""The main loop. It is polled, not asyncio, whose idle loop sleeps for a 10 ms tick: most of a sample period."""

import gc
import sys
from os import urandom
from time import sleep_ms, sleep_us

import machine
from machine import SPI, WDT, Pin
from micropython import const
from neopixel import NeoPixel

from podium_fw import heap, pins
from podium_fw.button import Button
from podium_fw.drivers.clock import ticks_ms
from podium_fw.drivers.hx711 import Hx711
from podium_fw.drivers.reader import Reader
from podium_fw.links.choose import attach_links
from podium_fw.node import Node
from podium_fw.ring import Ring
from podium_fw.settings import Store
from podium_fw.ticks import since

_WATCHDOG_MS = const(30_000)
_PROMPT_WATCHDOG_MS = const(3_600_000)
_CRASH_PAUSE_MS = const(2000)
_LINKS_MS = const(5)  # serving idle links on every pass would take half of the board's time
_PANEL_MS = const(20)
_NAP_US = const(1000)
_COLLECT_MS = const(250)  # tag polls make garbage, and the heap must not fill between two collections


class App:
    def __init__(self, store: Store) -> None:
        settings = store.load()
        self.ring = ring = Ring(NeoPixel(Pin(pins.RING_DATA, Pin.OUT), pins.RING_LEDS))
        self.node = node = Node(settings, machine.unique_id()[-4:], urandom(4), ring.show, ring.identify, store.save)
        self.button = Button(Pin(pins.BUTTON, Pin.IN, Pin.PULL_UP), self._pressed)
        self.cell = Hx711(Pin(pins.HX711_DOUT, Pin.IN, Pin.PULL_UP), Pin(pins.HX711_SCK, Pin.OUT, value=0))
        self.reader = _make_reader(node)
        self._links_ms = self._panel_ms = self._collected_ms = ticks_ms()

    def step(self) -> None:
        """One pass. The load cell is looked at before each other job, so no two of them add up to a lost sample."""
        self._weigh()
        idle_us = self.reader.step() if self.reader else _NAP_US
        if since(ticks_ms(), self._links_ms) >= _LINKS_MS:
            self._serve()
        elif idle_us:
            sleep_us(min(idle_us, _NAP_US))

    def stop(self) -> None:
        if self.reader:
            self.reader.stop()
        self.ring.paint(0)
        for link in self.node.links:
            link.close()

    def _serve(self) -> None:
        self._weigh()
        self._links_ms = t_ms = ticks_ms()
        self.node.poll(t_ms)
        if since(t_ms, self._panel_ms) >= _PANEL_MS:
            self._panel_ms = t_ms
            self._weigh()
            self.button.update(t_ms)
            self.ring.update(t_ms, self.node)

    def _weigh(self) -> None:
        counts = self.cell.read(self.node.scale.period_us)
        if counts is None:
            return
        t_ms = ticks_ms()
        self.node.sample(t_ms, counts)
        # Just after a sample there is a whole period to spare. Left alone, the collector would pick its own moment.
        if since(t_ms, self._collected_ms) >= _COLLECT_MS:
            self._collected_ms = t_ms
            gc.collect()

    def _pressed(self) -> None:
        self.ring.show("pressed")
        self.node.press()


def _make_reader(node: Node) -> "Reader | None":
    kind = node.settings.get("reader", "")
    nss, rst = Pin(pins.READER_NSS, Pin.OUT, value=1), Pin(pins.READER_RST, Pin.OUT, value=0)
    if kind == "none":  # one that is fitted all the same stays in reset
        return None
    spi = SPI(
        pins.READER_SPI,
        baudrate=1_000_000,  # slow enough for 30 cm of loose wire
        sck=Pin(pins.READER_SCK),
        mosi=Pin(pins.READER_MOSI),
        miso=Pin(pins.READER_MISO, Pin.IN, Pin.PULL_UP),  # not afterwards: setting a pin up takes it off the bus
    )
    return Reader(node, kind, spi, nss, rst, Pin(pins.READER_BUSY, Pin.IN, Pin.PULL_DOWN))


def main() -> None:
    """Returns to the prompt on Ctrl-C. After any other exception the board restarts."""
    app = None
    try:
        try:
            watchdog = WDT(timeout=_WATCHDOG_MS)
            machine.freq(240_000_000)
            app = App(Store())
            heap.grow()
            attach_links(app.node)
            heap.pack(False)
            while True:
                app.step()
                watchdog.feed()
        except Exception as error:
            sys.print_exception(error)
            sleep_ms(_CRASH_PAUSE_MS)  # even a firmware that fails at once leaves mpremote time to break in
            machine.reset()
    except KeyboardInterrupt:
        # The watchdog cannot be stopped, but on the ESP32 making it again sets a new timeout.
        WDT(timeout=_PROMPT_WATCHDOG_MS)
        if app:
            app.stop()
