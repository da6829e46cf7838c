"""One open page, dashboard or phone. Nothing here is ever waited for by the table.

A page is sent the parts of its state that differ from those it has, so a slow one skips states and builds no backlog.
"""

import asyncio
import time
from collections.abc import Callable

from starlette.websockets import WebSocket

from podium.messages import View
from podium.session.parts import GamePart, PageState

MAX_QUEUED = 500
SEND_TIMEOUT_S = 15
CLOSE_UNSEATED = 4401
CLOSE_OVERLOADED = 1013


class RateLimit:
    """A token bucket."""

    def __init__(self, per_s: float, burst: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_s = per_s
        self._burst = self._left = burst
        self._clock = clock
        self._at_s = clock()

    def spend(self) -> bool:
        now_s = self._clock()
        self._left = min(self._burst, self._left + (now_s - self._at_s) * self._per_s)
        self._at_s = now_s
        if self._left < 1:
            return False
        self._left -= 1
        return True


class Page:
    """`token` is a phone's, and None for a dashboard. `screen` is the id of a paired one."""

    def __init__(
        self, socket: WebSocket, token: str | None = None, name: str | None = None, screen: str | None = None
    ) -> None:
        self.token = token
        self.name = name
        self.screen = screen
        self.watching = False  # it shows the set-up screens
        self._socket = socket
        self._state: PageState | None = None
        self._sent: PageState | None = None
        self._queue: list[View] = []
        self._close_code: int | None = None
        self._due = asyncio.Event()

    def show(self, state: PageState) -> None:
        if state != self._state:
            self._state = state
            self._due.set()

    def tell(self, message: View) -> None:
        """Sent after the state last shown."""
        if len(self._queue) >= MAX_QUEUED:
            self.close(CLOSE_OVERLOADED)
            return
        self._queue.append(message)
        self._due.set()

    def close(self, code: int) -> None:
        self._close_code = code
        self._due.set()

    async def send_until_closed(self) -> None:
        """Raises TimeoutError if the page stops reading."""
        while True:
            await self._due.wait()
            self._due.clear()
            close_code = self._close_code
            async with asyncio.timeout(SEND_TIMEOUT_S):
                for message in self._take_messages():
                    await self._socket.send_text(message)
                if close_code:
                    await self._socket.close(close_code)
                    return

    def _take_messages(self) -> list[str]:
        state, sent = self._state, self._sent
        queued, self._queue, self._sent = [message.model_dump_json() for message in self._queue], [], state
        changed = {part for part, value in state or () if sent is None or _differ(getattr(sent, part), value)}
        if not (state and changed):
            return queued
        kept = _kept_fields(sent.game if sent else None, state.game)
        return [state.model_dump_json(include={"type", *changed}, exclude={"game": {"view": kept}}), *queued]


def _kept_fields(sent: GamePart | None, game: GamePart | None) -> set[str]:
    if not (sent and game and sent.id == game.id):
        return set()
    return {name for name in game.view.bulky if getattr(sent.view, name) == getattr(game.view, name)}


def _differ(one: object, other: object) -> bool:
    return one is not other and one != other
