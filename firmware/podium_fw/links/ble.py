"""BLE: one service, with notifications up and writes down. Lines are cut to fit whatever MTU was agreed."""

import struct

import bluetooth

from podium_fw.links import Link, names
from podium_fw.ticks import since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from podium_fw.node import Node

_CONNECT, _DISCONNECT, _WRITE, _MTU_EXCHANGED = 1, 2, 3, 21
_WRITE_NO_RESPONSE, _WRITE_WITH_RESPONSE, _NOTIFY = 0x04, 0x08, 0x10
_LEAST_PIECE = 20  # at MTU 23; the stack silently cuts a longer notification
_OFFERED_MTU = 185
_PIECES_PER_POLL = 4
_INBOX_WRITES = 24
_ADVERTISE_US = 100_000
_RETRY_MS = 5000
_BUSY_MS = 10
_STRANGER_MS = 20_000


class BleLink(Link):
    def __init__(self, node: "Node") -> None:
        super().__init__()
        self._node = node
        self._radio: "Any" = bluetooth.BLE()  # the published stubs mistype every handle
        self._service: "Any" = bluetooth.UUID(names.SERVICE_UUID)
        self._up_handle = self._down_handle = 0
        self._central: "int | None" = None  # set by the interrupt; 0 is a valid handle
        self._changed = False
        self._piece = _LEAST_PIECE
        self._inbox: "list[bytes]" = []
        self._advertised_table: "bytes | None" = None
        self._welcome_ms = self._paused_ms = self._pause_ms = 0

    def poll(self, t_ms: int) -> "bytes | None":
        if self._changed:
            self._changed = False
            self.up = self._central is not None
            self.unsent = b""
            self._advertised_table = None  # a connection ends the advertising
            self._welcome_ms = t_ms
        if not 0 <= since(t_ms, self._paused_ms) < self._pause_ms:
            self._pause_ms = 0
            self._paused_ms = t_ms
            try:
                self._work(t_ms)
            except OSError:
                # Once started, this is a full queue (ENOMEM) or a connection just lost: nothing is dropped for it.
                self._pause_ms = _BUSY_MS if self._up_handle else _RETRY_MS
                self.fault = "" if self._up_handle else "no_start"
        return self._inbox.pop(0) if self._inbox else None

    def close(self) -> None:
        self._radio.active(False)

    def _work(self, t_ms: int) -> None:
        node, central = self._node, self._central
        if not self._up_handle:
            self._start()
        elif central is None:
            if node.table != self._advertised_table:
                self._advertise()
        else:
            if node.hosted:
                self._welcome_ms = t_ms
            elif since(t_ms, self._welcome_ms) > _STRANGER_MS:  # while it stays, our own host cannot find us
                self._welcome_ms = t_ms
                self._radio.gap_disconnect(central)
            for _ in range(_PIECES_PER_POLL):
                if self.unsent:
                    piece = self.unsent[: self._piece]
                    self._radio.gatts_notify(central, self._up_handle, piece)
                    self.unsent = self.unsent[len(piece) :]

    def _start(self) -> None:
        radio = self._radio
        radio.active(True)
        radio.config(mtu=_OFFERED_MTU, gap_name="Podium")
        radio.irq(self._interrupt)
        up = (bluetooth.UUID(names.UP_UUID), _NOTIFY)
        down = (bluetooth.UUID(names.DOWN_UUID), _WRITE_NO_RESPONSE | _WRITE_WITH_RESPONSE)
        ((up_handle, self._down_handle),) = radio.gatts_register_services(((self._service, (up, down)),))
        radio.gatts_set_buffer(self._down_handle, 2 * _OFFERED_MTU, True)  # else writes are cut to 20 bytes
        self._up_handle = up_handle
        self.fault = ""

    def _advertise(self) -> None:
        node = self._node
        flags = b"\x02\x01\x06"
        service = b"\x11\x07" + bytes(self._service)
        table = struct.pack("<BBH4sB", 8, 0xFF, names.MAKER_ID, node.table, 0)
        name = ("Podium " + node.colour).strip().encode()
        self._radio.gap_advertise(None)
        self._radio.gap_advertise(_ADVERTISE_US, flags + service + table, resp_data=bytes((len(name) + 1, 9)) + name)
        self._advertised_table = node.table

    def _interrupt(self, event: int, data: "Any") -> None:
        """It can cut into `poll` anywhere, so it only flags and queues."""
        if event == _CONNECT:
            self._central = data[0]
            self._changed = True
        elif event == _DISCONNECT:
            self._central = None
            self._piece = _LEAST_PIECE
            self._changed = True
        elif event == _MTU_EXCHANGED:
            self._piece = data[1] - 3
        elif event == _WRITE:
            written = self._radio.gatts_read(self._down_handle)
            if len(self._inbox) < _INBOX_WRITES:
                self._inbox.append(written)
