"""The pages' WebSockets: who is speaking, how fast they may, and the reply to each message."""

import asyncio
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from podium.messages import Envelope
from podium.text.errors import PodiumError, Refused
from podium.web.messages import Failed, Greeting, Ping, Problem, Succeeded
from podium.web.page import CLOSE_OVERLOADED, CLOSE_UNSEATED, Page, RateLimit
from podium.web.screens import Screens

MAX_DASHBOARDS = 16
MAX_PAGES_A_PHONE = 4
TOKEN_TIMEOUT_S = 10
PHONE_MESSAGES_PER_S = 20
DASHBOARD_MESSAGES_PER_S = 200
_GONE = (WebSocketDisconnect, TimeoutError, OSError)


async def serve_dashboard(screens: Screens, socket: WebSocket) -> None:
    with suppress(*_GONE):
        await socket.accept()
        if sum(page.token is None for page in screens.pages) >= MAX_DASHBOARDS:
            await socket.close(CLOSE_OVERLOADED)
            return
        await _converse(screens, socket, Page(socket, screen=socket.scope.get("screen")), DASHBOARD_MESSAGES_PER_S)


async def serve_phone(screens: Screens, socket: WebSocket) -> None:
    """The token comes as the first message, not in the address, which logs and histories keep."""
    with suppress(*_GONE):
        await socket.accept()
        async with asyncio.timeout(TOKEN_TIMEOUT_S):
            greeting = await _receive(socket)
        try:
            token = Greeting.read(greeting).token
        except Refused:
            token = ""
        name = screens.session.seats.name_of(token)
        if name is None:
            await socket.close(CLOSE_UNSEATED)
            return
        earlier = [page for page in screens.pages if page.token == token]
        for page in earlier[: 1 - MAX_PAGES_A_PHONE]:  # a phone that sleeps leaves dead connections behind
            page.close(CLOSE_OVERLOADED)
        await _converse(screens, socket, Page(socket, token, name), PHONE_MESSAGES_PER_S)


async def _converse(screens: Screens, socket: WebSocket, page: Page, messages_per_s: int) -> None:
    tasks = [
        asyncio.create_task(page.send_until_closed()),
        asyncio.create_task(_answer(screens, socket, page, RateLimit(messages_per_s, burst=3 * messages_per_s))),
    ]
    screens.enter(page)
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        screens.leave(page)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _answer(screens: Screens, socket: WebSocket, page: Page, allowance: RateLimit) -> None:
    while True:
        text = await _receive(socket)
        number = None
        try:
            allowed = allowance.spend()
            message = Envelope.open(text)
            number = message.id
            if not allowed:
                raise Refused("too_fast")
            if not screens.admits(page):
                raise Refused("not_seated")  # released a moment ago, and not yet closed
            if (message.to, message.do) not in Ping.tags():
                screens.act(page, message)
            page.tell(Succeeded(id=number))
        except PodiumError as error:
            page.tell(Failed(id=number, **dict(Problem.of(error))))
        # Yields to the table, which a full receive buffer would not; a page that floods is read slowly.
        await asyncio.sleep(0 if allowed else 0.01)


async def _receive(socket: WebSocket) -> str:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return str(message.get("text") or "")
