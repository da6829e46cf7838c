"""The host's side of the conversation with one board."""

from collections import deque

from podium.links.base import CABLES, Channel
from podium.links.commands import Pending, SentCommand
from podium.links.info import BoardHealth, BoardInfo, name_of
from podium.links.stream import Stream, decode
from podium.links.turns import Slot
from podium.tabletop.readings import Resumed
from podium_fw import control
from podium_fw.auth import Key
from podium_fw.sensed import Message, Resting, Settled, Tags
from podium_fw.wire import VERSION, Frame

OLDEST_FIRMWARE = (1, 1, 0)  # the tracker would misread what an earlier one senses
OFFLINE_MS = 4000  # a board sends a status every 3 s at the least
_OLD_BOOT_MS = 10_000  # how long frames from before a reboot may straggle in
_NUDGE_MS = 500
_KEEPS_TURN_MS = 60_000  # a board whose link is cut still polls
_TURN_LASTS_MS = 3_600_000  # a board counts from the start of its turn, which must stay well within a wrap
_RESTARTS = 3  # opening its port restarts a board once, and so does a hand on its plug
_RESTARTS_WITHIN_MS = 300_000
_STEADY = ("idle", "turn", "yes", "no", "drop")  # the other effects pass, and are not worth showing late

Timed = tuple[int, Message]


class Board:
    def __init__(self, board_id: bytes, key: Key, channel: Channel, now_ms: int) -> None:
        self.id = board_id
        self.channel: Channel | None = channel
        self.colour = ""
        self.streaming = False  # whether this host wants raw samples
        self.heard_ms = now_ms
        self.pending = Pending()
        self._key = key
        self._link = channel.kind
        self._upgrade = ""  # which side needs one
        self._table = b""  # unknown until the first status
        self._status: control.Status | None = None
        self._health: BoardHealth | None = None  # of that status, which is asked for far more often than it comes
        self._stream: Stream | None = None
        self._old_boot = (b"", 0)
        self._counter = 0
        self._owes_ack = False
        self._wants_snapshot = False
        self._nudged_ms = now_ms - _NUDGE_MS
        self._latest_ms = 0
        self._steady_lights: control.Lights | None = None
        self._turn: SentCommand | None = None
        self._weight_mg: int | None = None
        self._tags: tuple[str, ...] = ()
        self._pressed_ms: int | None = None
        self._reboots = self._gaps = 0
        self._restarts_ms: deque[int] = deque(maxlen=_RESTARTS)

    @property
    def adopted(self) -> bool:
        return self._table == self._key.table

    @property
    def on_cable(self) -> bool:
        return self._link in CABLES

    @property
    def visible(self) -> bool:
        """Another table's board is none of our business, unless someone has plugged it in."""
        return self.adopted or (bool(self._table) and self.on_cable)

    def online(self, now_ms: int) -> bool:
        return self.channel is not None and now_ms - self.heard_ms < OFFLINE_MS

    def take(self, channel: Channel, frame: Frame, now_ms: int) -> list[Timed]:
        if frame.boot == self._old_boot[0] and now_ms < self._old_boot[1]:
            return []
        self._route(channel, now_ms)
        if frame.kind == control.Status.KIND:
            return self._take_status(frame, now_ms)
        stream = self._stream
        if stream is None or stream.boot != frame.boot or frame.version != VERSION:
            self._nudge(frame, now_ms)
            return []
        message = decode(frame)
        if isinstance(message, control.Done):
            request = self.pending.answer(message.counter, name_of(control.RESULTS, message.result))
            if request and isinstance(request.command, control.Snapshot):
                self._wants_snapshot = False
            return []
        if not self.adopted:
            return []
        self._owes_ack |= stream.is_reliable(frame)
        if not stream.take(frame, now_ms) or message is None:
            return []
        return self._hand_on(stream.timeline.host_ms(frame.stamp), message, now_ms)

    def resume(self) -> Timed:
        """Marks a break in the readings, and asks for a fresh start."""
        self._wants_snapshot = True
        self.pending.settle(control.Snapshot)
        return (self._latest_ms, Resumed())

    def ask(self, command: control.Record, now_ms: int) -> SentCommand:
        request = self.pending.add(command, now_ms)
        self.flush(now_ms)
        return request

    def light(self, effect: str, now_ms: int) -> None:
        command = control.Lights(control.EFFECTS.index(effect))
        if effect in _STEADY:
            self._steady_lights = command
        self.ask(command, now_ms)

    def air_wanted_ms(self, now_ms: int) -> int | None:
        """How long its polls take, if its reader cannot find a free moment by itself as a PN5180 does."""
        status = self._status
        if not (status and self.adopted and now_ms - self.heard_ms < _KEEPS_TURN_MS):
            return None
        return status.poll_ms if name_of(control.READERS, status.reader) == "rc522" else None

    def keep_to(self, slot: Slot, now_ms: int) -> None:
        if self._stream is None:
            return
        timeline = self._stream.timeline
        turn = self._turn
        stands = turn and turn.result != "no_answer" and now_ms - turn.asked_ms < _TURN_LASTS_MS
        given = turn.command if turn and stands else None
        if not (isinstance(given, control.Turn) and slot.matches(given, timeline)):
            self._turn = self.ask(slot.command(timeline, now_ms), now_ms)

    def flush(self, now_ms: int) -> None:
        """Sends the commands that are due, or else the acknowledgement that is owed."""
        # A snapshot waits for the backlog: in a full buffer it would push events out, and so make another gap.
        if self._wants_snapshot and self.adopted and self._stream and self._stream.caught_up:
            self.pending.ensure(control.Snapshot(), now_ms)
        for request in self.pending.due(now_ms):
            if self._send(request.command):
                request.sent_ms = now_ms
                request.counters.append(self._counter)
        if self._owes_ack:
            self._send(control.Ack())

    def info(self, now_ms: int, playing: bool, damaged_frames: int) -> BoardInfo:
        online = self.online(now_ms)
        left_out = online and self.adopted and self.colour and not playing
        return BoardInfo(
            id=self.id.hex(),
            colour=self.colour,
            link=self._link,
            online=online,
            adopted=self.adopted,
            playing=playing,
            problem=self._upgrade or ("same_colour" if left_out else ""),
            health=self._health if self._status else None,
            weight_mg=self._weight_mg,
            tags=self._tags,
            heard_ms=self.heard_ms,
            pressed_ms=self._pressed_ms,
            reboots=self._reboots,
            keeps_restarting=sum(now_ms - at_ms < _RESTARTS_WITHIN_MS for at_ms in self._restarts_ms) == _RESTARTS,
            gaps=self._gaps,
            damaged_frames=damaged_frames,
        )

    def _route(self, channel: Channel, now_ms: int) -> None:
        """A board on both a cable and a radio is served by the cable, and by the other when one falls silent."""
        if channel is not self.channel and (channel.kind in ("usb", self._link) or not self.online(now_ms)):
            self.channel, self._link = channel, channel.kind
        if channel is self.channel:
            self.heard_ms = now_ms

    def _take_status(self, frame: Frame, now_ms: int) -> list[Timed]:
        status = decode(frame)
        self._upgrade = _upgrade_needed(frame.version, status)
        if self._upgrade:  # every version's status starts with the table
            self._table, self._status, self._stream, self.colour = frame.payload[:4], None, None, ""
            return []
        if not isinstance(status, control.Status):
            return []
        stream, was_adopted = self._stream, self.adopted
        broken = stream is None or stream.boot != frame.boot
        if stream is None or broken:
            stream = self._restart(frame, status, now_ms)
        if not stream.is_news(frame, now_ms, same_time_too=True):
            return []
        self._note(status, now_ms)
        if not self.adopted:
            return []
        lost = stream.reconcile(frame, status.floor)
        if not was_adopted:  # what happened before this table knew the board is no part of any game
            stream.delivered, broken = frame.seq, True
            self._latest_ms = max(self._latest_ms, now_ms)
            self.pending.settle(control.Adopt)
        elif lost:
            self._gaps += 1
            broken = True
        self._owes_ack = True
        self._restore(status, now_ms)
        return [self.resume()] if broken else []

    def _restore(self, status: control.Status, now_ms: int) -> None:
        """Asks again for what a board forgets when it restarts or loses its host."""
        if self.streaming and not status.flags & control.STREAMING:
            self.pending.ensure(control.Stream(1), now_ms)
        if self._steady_lights and not status.flags & control.HOSTED:
            self.pending.ensure(self._steady_lights, now_ms)

    def _restart(self, frame: Frame, status: control.Status, now_ms: int) -> Stream:
        if self._stream:
            self._old_boot = (self._stream.boot, now_ms + _OLD_BOOT_MS)
            self._reboots += 1
            self._restarts_ms.append(now_ms)
        self._status = self._turn = None
        self._stream = Stream(frame, status.floor, now_ms)
        return self._stream

    def _note(self, status: control.Status, now_ms: int) -> None:
        if self._status and status.presses != self._status.presses:
            self._pressed_ms = now_ms
        self._counter = max(self._counter, status.counter) if self._status else status.counter
        self._status, self._health, self._table = status, BoardHealth.from_status(status), status.table
        self.colour = control.COLOURS[status.colour] if status.colour < len(control.COLOURS) else ""

    def _hand_on(self, t_ms: int, message: Message, now_ms: int) -> list[Timed]:
        if isinstance(message, control.RawCounts | control.RawTags):
            return [(min(t_ms, now_ms), message)] if self.streaming else []
        if isinstance(message, Settled | Resting):
            self._weight_mg = message.weight_mg
        elif isinstance(message, Tags):
            self._tags = tuple(uid.hex().upper() for uid, _ in message.tags)
        self._latest_ms = max(self._latest_ms, min(t_ms, now_ms))
        return [(self._latest_ms, Resumed() if isinstance(message, control.Rescaled) else message)]

    def _nudge(self, frame: Frame, now_ms: int) -> None:
        """A board answers a stale command with its status, which is what we lack."""
        if self.channel and now_ms - self._nudged_ms >= _NUDGE_MS:
            self._nudged_ms = now_ms
            self.channel.send(Frame(control.Ack.KIND, self.id, frame.boot, 0, 0, b"").line())

    def _send(self, command: control.Record) -> bool:
        if self.channel is None or self._stream is None:
            return False
        if isinstance(command, control.Adopt) and not self.on_cable:  # it was unplugged since it was asked
            return False
        self._counter = (self._counter + 1) & 0xFFFFFFFF
        self._owes_ack = False
        frame = Frame(command.KIND, self.id, self._stream.boot, self._stream.delivered, self._counter, command.pack())
        self.channel.send(self._key.sign(frame).line())
        return True


def _upgrade_needed(protocol: int, status: Message | None) -> str:
    if protocol > VERSION:
        return "upgrade_host"
    too_old = protocol < VERSION or (isinstance(status, control.Status) and tuple(status.firmware) < OLDEST_FIRMWARE)
    return "upgrade_firmware" if too_old else ""
