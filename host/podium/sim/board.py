"""One simulated board: the firmware's own Node, with a flash memory, a ring, a button and a radio."""

from random import Random

from podium.links import MemoryWire
from podium.links.identity import BoardSettings
from podium.sim.air import Air, LinkFaults
from podium.sim.cell import Sample
from podium.sim.conditions import Fault, ReaderKind
from podium.sim.reader import Poll
from podium_fw.node import NOMINAL_COUNTS_PER_KG, Node
from podium_fw.scale import Scale
from podium_fw.ticks import MASK

_BOOT_MS = 1200
_IDENTIFY_MS = 3000


class SimBoard:
    """It is its own Channel to the host."""

    kind = "sim"

    def __init__(
        self, settings: BoardSettings, reader: ReaderKind, fault: Fault | None, random: Random, now_ms: int
    ) -> None:
        self.id = random.randbytes(4)
        self.flash = settings
        self.faults: LinkFaults | None = None
        self.cut_until_ms = self._now_ms = self._awake_ms = self._blinks_until_ms = now_ms
        self._reader = reader
        self._fault = fault
        self._random = random
        self._up, self._down = Air(random), Air(random)
        self._effect = "idle"
        self._wire = MemoryWire(self._start())

    @property
    def ring(self) -> str:
        return "identify" if self._now_ms < self._blinks_until_ms else self._effect

    @property
    def _has_reader(self) -> bool:
        return self.flash.get("reader") != "none"

    def reboot(self, now_ms: int) -> None:
        self._awake_ms = now_ms + _BOOT_MS
        self._effect = "idle"
        self._wire.plug(self._start())

    def forget_weight(self) -> None:
        """Its scale finds its first weight again."""
        node = self._wire.node
        counts_per_kg = node.settings.get("counts_per_kg", NOMINAL_COUNTS_PER_KG)
        node.scale = Scale(node.outbox.put, node.settings.get("zero_counts", 0), counts_per_kg)

    def press_button(self) -> None:
        self._wire.node.press()

    def sense(self, signal: Sample | Poll) -> None:
        if signal.t_ms < self._awake_ms:
            return
        if isinstance(signal, Sample):
            self._wire.node.sample(self._ticks(signal.t_ms), signal.counts)
        elif self._has_reader:
            self._wire.node.tags(self._ticks(signal.t_ms), signal.uids)

    def send(self, data: bytes) -> None:
        if self._now_ms >= max(self.cut_until_ms, self._awake_ms):
            self._down.put(data, self._now_ms, self.faults)

    def take(self, now_ms: int) -> bytes:
        """Runs the board's loop once, and returns the bytes that reach the host by now."""
        self._now_ms = now_ms
        if now_ms >= self._awake_ms:
            self._wire.send(self._down.take(now_ms))
            data = self._wire.take(self._ticks(now_ms))
            if data and now_ms >= self.cut_until_ms:
                self._up.put(data, now_ms, self.faults)
        return self._up.take(now_ms)

    def _start(self) -> Node:
        node = Node(dict(self.flash), self.id, self._random.randbytes(4), self._light, self._blink, self._save)
        if not self._has_reader:
            return node
        # The drivers learn these two faults from the chip's registers, and tell the Node so.
        if self._fault == "reader_missing":
            node.reader("", "missing")
        else:
            node.reader(self._reader, "no_field" if self._fault == "no_5v" else "")
        return node

    def _ticks(self, now_ms: int) -> int:
        return (now_ms - self._awake_ms) & MASK

    def _light(self, effect: str) -> None:
        self._effect = effect

    def _blink(self) -> None:
        self._blinks_until_ms = self._now_ms + _IDENTIFY_MS

    def _save(self, settings: BoardSettings) -> None:
        self.flash = dict(settings)
