"""A whole board but for its chips and radios. It has no clock and does no I/O, so the host runs it too.

Settings, all optional: `key` (32 hex digits), `colour`, `zero_counts` and `counts_per_kg` belong to the Node, which
changes them when told to and hands the whole dict to `on_save`. app.py and the links read the rest.
"""

from binascii import hexlify, unhexlify

from podium_fw import control
from podium_fw.auth import NO_TABLE, Key, without_signature
from podium_fw.links import Link
from podium_fw.outbox import Outbox
from podium_fw.scale import Scale
from podium_fw.tagset import TagSet
from podium_fw.ticks import MASK, since
from podium_fw.wire import VERSION, Frame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

NOMINAL_COUNTS_PER_KG = 2_000_000  # a 1 kg bar at gain 128, until it is calibrated
MIN_COUNTS_PER_KG = 20_000
MAX_COUNTS_PER_KG = 100_000_000

_HOST_SILENCE_MS = 10_000
_STATUS_MS = 3000
_CALLING_MS = 1000  # between statuses while no host answers
_URGENT_MS = 100  # the least time between two, whatever a stranger sends
_NO_SAMPLES_MS = 1000
_RAW_BATCH_MS = 90
_LONGEST_POLL_FOR_MS = 10_000
_POLL_SLACK_MS = 8
_LEAST_PERIOD_MS = 100
_FREQUENT = (control.Lights.KIND, control.Turn.KIND)  # and so not followed by a status


def _ignore(*_: object) -> None:
    pass


class Node:
    """`board` names the board for life and `boot` is random at each start; both are 4 bytes."""

    def __init__(
        self,
        settings: "dict[str, Any]",
        board: bytes,
        boot: bytes,
        on_lights: "Callable[[str], object]" = _ignore,
        on_identify: "Callable[[], object]" = _ignore,
        on_save: "Callable[[dict[str, Any]], object]" = _ignore,
    ) -> None:
        self.settings = settings
        self.board = board
        self.boot = boot
        self.links: "list[Link]" = []
        self.turn: "control.Turn | None" = None  # kept when the host is lost, since the neighbours keep theirs
        self.outbox = Outbox(board, boot)
        self.scale = Scale(self.outbox.put, *self._calibration())
        self.tagset = TagSet(self.outbox.put)
        self._on_lights = on_lights
        self._on_identify = on_identify
        self._on_save = on_save
        self._take_settings()
        self._reader = control.READERS.index("none" if settings.get("reader") == "none" else "")
        self._reader_fault = self._reader_resets = self._presses = self._counter = 0
        self._host_ms = self._status_ms = self._sample_ms = 0
        self._poll_ms = self._polled_ms = 0
        self._sampling = self._streaming = self._urgent = False
        self._raw: "list[tuple[int, int]]" = []

    @property
    def hosted(self) -> bool:
        """Whether this board's own host has been heard lately."""
        return self.outbox.link is not None

    def sample(self, t_ms: int, counts: int) -> None:
        self._sampling = True
        self._sample_ms = t_ms
        self.scale.sample(t_ms, counts)
        if self._streaming:
            self._stream(t_ms, counts)

    def tags(self, t_ms: int, uids: "list[bytes]") -> None:
        """One finished inventory."""
        self.tagset.poll(t_ms, uids)
        if self._streaming:
            self.outbox.put(t_ms, control.RawTags(tuple((uid, 0) for uid in uids)))

    def reader(self, kind: str, fault: str = "", resets: int = 0) -> None:
        """Names from control.READERS and control.READER_FAULTS."""
        self._reader = control.READERS.index(kind)
        self._reader_fault = control.READER_FAULTS.index(fault)
        self._reader_resets = resets

    def polled(self, t_ms: int, duration_ms: int) -> None:
        """How long the reader needed the air. The host is told a little more, so that the turns seldom change."""
        longer = duration_ms > self._poll_ms
        if longer or not 0 <= since(t_ms, self._polled_ms) < _LONGEST_POLL_FOR_MS:
            self._poll_ms = duration_ms + (duration_ms >> 3) + _POLL_SLACK_MS
            self._urgent |= longer
        if 2 * (duration_ms + _POLL_SLACK_MS) > self._poll_ms:
            self._polled_ms = t_ms

    def press(self) -> None:
        """A press of the button: the host shows which board this is."""
        self._presses += 1
        self._urgent = True

    def poll(self, t_ms: int) -> None:
        """Serves the links. Call it every few milliseconds; it allocates only when there is traffic."""
        if self._sampling and since(t_ms, self._sample_ms) > _NO_SAMPLES_MS:
            self._sampling = False
            self._raw.clear()
        route = self.outbox.link
        if route and (not route.up or since(t_ms, self._host_ms) > _HOST_SILENCE_MS):
            self.outbox.route(None)
            self._streaming = False
        for link in self.links:
            data = link.poll(t_ms)
            if data:
                for frame in link.splitter.feed(data):
                    self._receive(t_ms, link, frame)
        self._greet(t_ms)
        self.outbox.flush(t_ms)

    def _greet(self, t_ms: int) -> None:
        """The status goes out on every link, so that a host can appear on any."""
        wait_ms = _URGENT_MS if self._urgent else _STATUS_MS if self.outbox.link else _CALLING_MS
        due = not 0 <= since(t_ms, self._status_ms) < wait_ms
        if due:
            self._urgent = False
            self._status_ms = t_ms
        for link in self.links:
            if due or not link.up:
                link.greeted = False
            if not link.greeted and link.has_room():
                link.greeted = self.outbox.say(link, t_ms, self._status())

    def _status(self) -> control.Status:
        scale = self.scale
        radio_fault = 0
        for link in self.links:
            radio_fault = radio_fault or control.RADIO_FAULTS.index(link.fault)
        flags = (
            control.CALIBRATED * ("counts_per_kg" in self.settings)
            | control.HOSTED * self.hosted
            | control.RESTING * scale.resting
            | control.SATURATED * bool(scale.saturated)
            | control.NO_SAMPLES * (not self._sampling)
            | control.STREAMING * self._streaming
        )
        zero_counts, counts_per_kg = self._calibration()
        return control.Status(
            self.table,
            self.outbox.floor,
            self._counter,
            flags,
            control.COLOURS.index(self.colour),
            bytes(control.FIRMWARE),
            self._reader,
            self._reader_fault,
            radio_fault,
            self._presses & 0xFF,
            scale.period_us,
            min(scale.noise_mg, 0xFFFF),
            scale.level_counts,
            zero_counts,
            counts_per_kg,
            scale.wild_samples & 0xFFFF,
            self._reader_resets & 0xFFFF,
            self.outbox.dropped & 0xFFFF,
            min(self._poll_ms, 0xFFFF),
        )

    def _stream(self, t_ms: int, counts: int) -> None:
        raw = self._raw
        raw.append((t_ms, counts))
        if since(t_ms, raw[0][0]) >= _RAW_BATCH_MS:
            samples = tuple((since(t_ms, then), value) for then, value in raw if since(t_ms, then) < 256)
            self.outbox.put(t_ms, control.RawCounts(samples))
            raw.clear()

    def _receive(self, t_ms: int, link: Link, frame: Frame) -> None:
        if frame.board != self.board or frame.kind < control.Ack.KIND:
            return
        # The boot id and the rising number are signed, so a command that is played back is stale.
        current = frame.version == VERSION and frame.boot == self.boot
        trusted = current and frame.stamp > self._counter and self._key is not None and self._key.signed(frame)
        if trusted:
            self._counter = frame.stamp
            self._host_ms = t_ms
            self.outbox.route(link)
            self.outbox.acknowledge(t_ms, frame.seq)
        at_hand = current and link.cable
        if frame.kind == control.Adopt.KIND:
            allowed = at_hand
        else:
            allowed = trusted or (at_hand and frame.kind == control.Identify.KIND)
        if not allowed:
            self._urgent = True  # a host that has just started learns the boot id and the number from the status
        elif frame.kind != control.Ack.KIND:
            result = control.RESULTS.index(self._run(t_ms, frame))
            if frame.kind not in _FREQUENT:
                self.outbox.say(link, t_ms, self._status())
            self.outbox.say(link, t_ms, control.Done(frame.stamp, result))

    def _run(self, t_ms: int, frame: Frame) -> str:
        for kind in control.COMMANDS:
            if frame.kind == kind.KIND:
                try:
                    return self._obey(t_ms, kind.unpack(without_signature(frame)))
                except (ValueError, IndexError):
                    return "invalid"
                except OSError:
                    return "not_saved"
        return "unknown"

    def _obey(self, t_ms: int, command: control.Record) -> str:
        """Obeying twice does no harm, so the host simply repeats a command that got no answer."""
        if isinstance(command, control.Snapshot):
            self.scale.report(t_ms)
            self.tagset.report(t_ms)
        elif isinstance(command, control.Tare):
            if not (self._sampling and self.scale.resting):
                return "moving"
            self._rescale(t_ms, {"zero_counts": self.scale.level_counts})
        elif isinstance(command, control.Calibrate):
            if not MIN_COUNTS_PER_KG <= abs(command.counts_per_kg) <= MAX_COUNTS_PER_KG:
                return "invalid"
            if abs(command.zero_counts) > 1 << 23:
                return "invalid"
            self._rescale(t_ms, {"zero_counts": command.zero_counts, "counts_per_kg": command.counts_per_kg})
        elif isinstance(command, control.Lights):
            self._on_lights(control.EFFECTS[command.effect])
        elif isinstance(command, control.Identify):
            self._on_identify()
        elif isinstance(command, control.Stream):
            self._streaming = bool(command.on)
            self._raw.clear()
        elif isinstance(command, control.SetColour):
            self._save({"colour": control.COLOURS[command.colour]})
        elif isinstance(command, control.Adopt):
            self._save({"key": hexlify(command.key).decode()})
            self.outbox.route(None)
        elif isinstance(command, control.Turn):
            if command.start_ms > MASK or command.period_ms < _LEAST_PERIOD_MS:
                return "invalid"
            self.turn = command
        return "done"

    def _rescale(self, t_ms: int, changes: "dict[str, Any]") -> None:
        self._save(changes)
        self.outbox.put(t_ms, control.Rescaled())
        self.scale.calibrate(*self._calibration())

    def _save(self, changes: "dict[str, Any]") -> None:
        """Nothing changes unless it was stored, and the flash is spared what it already holds."""
        settings = dict(self.settings)
        settings.update(changes)
        if settings != self.settings:
            self._on_save(settings)
            self.settings.update(changes)
            self._take_settings()

    def _take_settings(self) -> None:
        secret = self.settings.get("key")
        self._key = Key(unhexlify(secret)) if secret else None
        self.table = self._key.table if self._key else NO_TABLE
        colour = self.settings.get("colour", "")
        self.colour: str = colour if colour in control.COLOURS else ""

    def _calibration(self) -> "tuple[int, int]":
        return self.settings.get("zero_counts", 0), self.settings.get("counts_per_kg", NOMINAL_COUNTS_PER_KG)
