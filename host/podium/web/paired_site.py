"""What the paired screens' port serves: the whole dashboard to a paired screen, and to any other the way to pair.

The token travels in a cookie, so that pictures, downloads and the socket need no code of their own to show it.
"""

from collections.abc import Sequence
from functools import partial

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from podium.messages import Form, View
from podium.web.guard import RequestGuard
from podium.web.page import CLOSE_UNSEATED
from podium.web.requests import read_body
from podium.web.routes import dashboard_routes, reply, site
from podium.web.screens import Screens

COOKIE = "podium_screen"
_COOKIE_LASTS_S = 400 * 86_400  # the most that browsers allow. Each visit starts it afresh
_MAX_BYTES = 1000


class AskToPair(Form):
    name: str


class PairingProgress(View):
    paired: bool
    order: Sequence[str]  # empty if no try is under way
    pressed: int


def paired_site(screens: Screens) -> ASGIApp:
    pair = Route("/pair", partial(_pair, screens), methods=["GET", "POST"])
    dashboard = site(screens, "index.html", [pair, *dashboard_routes(screens)])
    door = site(screens, "pair.html", [pair, WebSocketRoute("/ws", _turn_away)], pictures=False)

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        token = HTTPConnection(scope).cookies.get(COOKIE, "")
        scope["screen"] = screens.paired.pairing.screen_of(token)

        async def send_renewing(message: Message) -> None:
            if message["type"] == "http.response.start" and scope["path"] == "/":
                MutableHeaders(scope=message).append("Set-Cookie", _cookie(token))
            await send(message)

        await (dashboard(scope, receive, send_renewing) if scope["screen"] else door(scope, receive, send))

    return RequestGuard(serve, loopback_only=False)


async def _pair(screens: Screens, request: Request) -> Response:
    """POST begins a try, and GET tells how it goes."""
    pairing, token = screens.paired.pairing, request.cookies.get(COOKIE, "")
    if request.method == "POST" and not request.scope["screen"]:
        form, address = AskToPair.read(await read_body(request, _MAX_BYTES)), request.client and request.client.host
        token = pairing.ask(form.name, address or "", screens.clock(), screens.session.date_ms())
        screens.publish()
    candidate = pairing.candidate_of(token)
    order, pressed = (candidate.order, candidate.pressed) if candidate else ((), 0)
    response = reply(PairingProgress(paired=pairing.screen_of(token) is not None, order=order, pressed=pressed))
    if request.method == "POST":
        response.headers.append("Set-Cookie", _cookie(token))
    return response


async def _turn_away(socket: WebSocket) -> None:
    """Only a socket that has opened can tell a page why it closes."""
    await socket.accept()
    await socket.close(CLOSE_UNSEATED)


def _cookie(token: str) -> str:
    return f"{COOKIE}={token}; Max-Age={_COOKIE_LASTS_S}; Path=/; HttpOnly; SameSite=Lax"
