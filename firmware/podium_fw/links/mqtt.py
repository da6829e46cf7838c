"""MQTT over Wi-Fi, with no call that waits. Whatever goes wrong, the socket is dropped and made again.

Settings: `wifi_name`, `wifi_password`, `broker_host` (numeric, because looking up a name would block), `broker_port`,
`broker_user` and `broker_password`.
"""

import errno
import select
import socket
from binascii import hexlify

import network

from podium_fw.auth import NO_TABLE
from podium_fw.links import Link, packets
from podium_fw.links.names import topic
from podium_fw.ticks import since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from podium_fw.node import Node

_KEEPALIVE_S = 10  # never 0, which some brokers refuse
_PING_MS = 4000
_SILENCE_MS = 9000
_RETRY_MS = 1000
_JOIN_MS = 12_000  # `podium flash` listens for a little longer
# From WLAN.status(), for a network that is in sight: refused; no key where one is needed; a key where none is; and
# connecting, where a wrong key mostly leaves it. A right key meets the first and the last too, but not for long.
_NOT_LET_IN = (202, 210, 211, 1001)
_NOT_AUTHORISED = (b"\x04", b"\x05")
_IPPROTO_TCP, _TCP_NODELAY = 6, 1


class MqttLink(Link):
    def __init__(self, node: "Node") -> None:
        super().__init__()
        self._node = node
        self._wifi: "Any" = None
        self._socket: "Any" = None
        self._poller = select.poll()
        self._reader = packets.Reader()
        self._outgoing = b""
        self._table = NO_TABLE
        self._up_topic = ""
        self._tried_ms: "int | None" = None
        self._joined_ms = self._unseen_ms = self._heard_ms = self._pinged_ms = 0

    def poll(self, t_ms: int) -> "bytes | None":
        try:
            if self._socket:
                self._joined_ms = self._unseen_ms = t_ms
                return self._exchange(t_ms)
            if self._tried_ms is None or not 0 <= since(t_ms, self._tried_ms) < _RETRY_MS:
                self._tried_ms = t_ms
                if self._on_wifi(t_ms):
                    self._connect(t_ms)
        except (OSError, ValueError, RuntimeError):  # the Wi-Fi driver raises RuntimeError for codes it cannot name
            if self.fault != "broker_password":
                self.fault = "no_broker" if self._wifi else "no_start"
            self._tried_ms = t_ms
            self.close()
        return None

    def close(self) -> None:
        """With no DISCONNECT, so that the broker publishes the will."""
        self.up = False
        self.unsent = b""
        if self._socket:
            self._poller.unregister(self._socket)
            self._socket.close()
            self._socket = None

    def _on_wifi(self, t_ms: int) -> bool:
        """Once asked, the driver goes on trying to join by itself."""
        if not self._wifi:
            wifi = network.WLAN(network.STA_IF)
            wifi.active(True)
            wifi.config(pm=wifi.PM_NONE)  # power saving holds incoming packets back for up to 300 ms
            wifi.disconnect()  # a join that began before a soft reset would make `connect` fail
            wifi.connect(self._node.settings.get("wifi_name", ""), self._node.settings.get("wifi_password", ""))
            self._wifi, self.fault = wifi, ""
            self._joined_ms = self._unseen_ms = t_ms
        if self._wifi.isconnected():
            self._joined_ms = self._unseen_ms = t_ms
            return True
        if self._wifi.status() not in _NOT_LET_IN:
            self._unseen_ms = t_ms
            if since(t_ms, self._joined_ms) > _JOIN_MS:
                self.fault = "no_network"
        elif since(t_ms, self._unseen_ms) > _JOIN_MS:
            self.fault = "wifi_password"
        return False

    def _connect(self, t_ms: int) -> None:
        settings = self._node.settings
        address = socket.getaddrinfo(settings.get("broker_host", ""), settings.get("broker_port", 1883))[0][-1]
        self._socket = socket.socket()
        self._poller.register(self._socket, select.POLLIN | select.POLLOUT)
        self._socket.setblocking(False)
        self._socket.setsockopt(_IPPROTO_TCP, _TCP_NODELAY, 1)  # Nagle's algorithm would hold frames for 200 ms
        try:
            self._socket.connect(address)
        except OSError as error:
            if error.errno != errno.EINPROGRESS:
                raise
        self._table = self._node.table
        self._up_topic = self._topic("up")
        self._reader = packets.Reader()
        self._heard_ms = self._pinged_ms = t_ms
        self._outgoing = packets.connect(
            "podium" + hexlify(self._node.board).decode(),
            _KEEPALIVE_S,
            self._topic("state"),
            "offline",
            settings.get("broker_user", ""),
            settings.get("broker_password", ""),
        )

    def _exchange(self, t_ms: int) -> "bytes | None":
        events = 0
        for ready in self._poller.ipoll(0):
            events = ready[1]
        if since(t_ms, self._heard_ms) > _SILENCE_MS:
            raise OSError(errno.ETIMEDOUT)
        if events & select.POLLIN:  # before any error, so that a refusal is read
            return self._read(t_ms)
        if events & ~select.POLLOUT:
            raise OSError(errno.ECONNRESET)
        if not self._outgoing:
            if self.unsent:
                self._outgoing, self.unsent = packets.publish(self._up_topic, self.unsent), b""
            elif self._table != self._node.table:
                self.close()
            if self.up and since(t_ms, self._pinged_ms) > _PING_MS:
                self._outgoing += packets.PING
                self._pinged_ms = t_ms
        if self._outgoing and events:
            self._outgoing = self._outgoing[self._socket.write(self._outgoing) or 0 :]
        return None

    def _read(self, t_ms: int) -> bytes:
        data = self._socket.read(256)
        if data == b"":
            raise OSError(errno.ECONNRESET)
        lines = b""
        for kind, body in self._reader.feed(data or b""):
            if kind == packets.PUBLISH:
                lines += packets.payload_of(body)
            elif kind == packets.PINGRESP:  # the one sign of life: a stream read out of step is full of other packets
                self._heard_ms = t_ms
            elif kind == packets.CONNACK and not self.up:
                self._accepted(body[1:2])
                self._heard_ms = t_ms
        return lines

    def _accepted(self, code: bytes) -> None:
        self.fault = "broker_password" if code in _NOT_AUTHORISED else ""
        if code != b"\0":
            raise OSError(errno.ECONNREFUSED)
        self._outgoing += packets.subscribe(self._topic("down"))
        self._outgoing += packets.publish(self._topic("state"), b"online", True)
        self.up = True

    def _topic(self, leaf: str) -> str:
        return topic(hexlify(self._table).decode(), hexlify(self._node.board).decode(), leaf)
