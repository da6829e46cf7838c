"""Boards on an MQTT broker. The host listens to its own table's topics only."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.reasoncodes import ReasonCode

from podium.links.base import Sink
from podium.links.broker import PASSWORD_VARIABLE, Broker
from podium.links.identity import Identity
from podium.text.phrase import Phrase
from podium_fw.links.names import topic

MAX_MESSAGE_BYTES = 4096
MAX_CHANNELS = 64
MAX_WAITING = 2000  # messages that the event loop has not yet taken


class _Topics:
    """One board's pair of topics."""

    kind = "mqtt"

    def __init__(self, client: Client, down: str) -> None:
        self._client = client
        self._down = down

    def send(self, data: bytes) -> None:
        self._client.publish(self._down, data)


class MqttLink:
    def __init__(self, identity: Identity, broker: Broker) -> None:
        self._table = identity.table
        self._broker = broker
        self._channels: dict[str, _Topics] = {}  # by board

    async def run(self, sink: Sink) -> None:
        loop = asyncio.get_running_loop()
        inbox: asyncio.Queue[Callable[[], None]] = asyncio.Queue()
        room = threading.Semaphore(MAX_WAITING)

        def later(work: Callable[[], None]) -> None:
            """paho calls back on its own thread, which can outlive the loop."""
            with suppress(RuntimeError):
                if room.acquire(blocking=False):
                    loop.call_soon_threadsafe(inbox.put_nowait, work)

        def connected(client: Client, _userdata: Any, _flags: Any, reason: ReasonCode, _properties: Any) -> None:
            if reason.is_failure:
                refusal = Phrase("broker_refused", broker=self._broker, variable=PASSWORD_VARIABLE)
                later(lambda: sink.notice("mqtt", refusal))
            else:
                later(lambda: sink.withdraw("mqtt"))
                client.subscribe([(topic(self._table, "+", leaf), 0) for leaf in ("up", "state")])

        silent = Phrase("broker_silent", broker=self._broker)
        client = self._broker.client()
        client.on_connect = connected
        client.on_connect_fail = lambda *_: later(lambda: sink.notice("mqtt", silent))
        client.on_disconnect = lambda *_: later(lambda: self._close_all(sink))
        client.on_message = lambda _client, _userdata, message: later(lambda: self._take(client, message, sink))
        client.loop_start()
        try:
            while True:
                (await inbox.get())()
                room.release()
        finally:
            client.disconnect()
            threading.Thread(target=client.loop_stop, daemon=True).start()  # it can take seconds: Ctrl-C must not
            self._close_all(sink)

    def _take(self, client: Client, message: MQTTMessage, sink: Sink) -> None:
        if message.retain or len(message.payload) > MAX_MESSAGE_BYTES or message.topic.count("/") != 3:
            return
        _, _, board, leaf = message.topic.split("/")
        if leaf == "state":
            if message.payload == b"offline":
                self._close(board, sink)
            return
        if board not in self._channels:
            if len(self._channels) >= MAX_CHANNELS:
                self._close(next(iter(self._channels)), sink)
            self._channels[board] = _Topics(client, topic(self._table, board, "down"))
        sink.received(self._channels[board], bytes(message.payload))

    def _close(self, board: str, sink: Sink) -> None:
        if channel := self._channels.pop(board, None):
            sink.closed(channel)

    def _close_all(self, sink: Sink) -> None:
        for board in list(self._channels):
            self._close(board, sink)
