"""A game's public moments, as outsiders get them: on MQTT, and on the dashboard's `/events` for `podium watch`."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict

from starlette.websockets import WebSocket, WebSocketDisconnect

from podium.session.effects import AnnounceEffect
from podium.web.page import CLOSE_OVERLOADED, MAX_QUEUED

MAX_WATCHERS = 16

Audience = Callable[[str, str], None]  # is given an event's type, and its payload


def payload(game: str, announce: AnnounceEffect) -> str:
    """It is a promise to outsiders, so it is spelled out here, whatever else the games tell the pages."""
    fields = {"event_type": announce.event, "game": game, "players": announce.players}
    return json.dumps(fields | (asdict(announce.photo) if announce.photo else {}))


class EventFeed:
    def __init__(self) -> None:
        self.audiences: list[Audience] = []
        self._watchers = 0

    def publish(self, game: str, announce: AnnounceEffect) -> None:
        for audience in self.audiences:
            audience(announce.event, payload(game, announce))

    async def serve(self, socket: WebSocket) -> None:
        """A watcher that stops reading misses events, and holds nobody up. What it sends is ignored."""
        if self._watchers >= MAX_WATCHERS:
            await socket.accept()
            await socket.close(CLOSE_OVERLOADED)
            return
        queue: asyncio.Queue[str] = asyncio.Queue(MAX_QUEUED)

        def hear(_event: str, text: str) -> None:
            with suppress(asyncio.QueueFull):
                queue.put_nowait(text)

        self._watchers += 1
        self.audiences.append(hear)  # before the handshake, so that whoever is connected misses nothing
        try:
            await _relay(queue, socket)
        finally:
            self.audiences.remove(hear)
            self._watchers -= 1


async def _relay(queue: asyncio.Queue[str], socket: WebSocket) -> None:
    async def send() -> None:
        while True:
            await socket.send_text(await queue.get())

    with suppress(WebSocketDisconnect, OSError):
        await socket.accept()
        sending = asyncio.create_task(send())
        try:
            while (await socket.receive())["type"] != "websocket.disconnect":
                pass
        finally:
            sending.cancel()
            await asyncio.gather(sending, return_exceptions=True)
