"""What every request passes first: is it meant for this host, and does it come from one of our own pages?

A page from elsewhere can make a browser call us, so `Origin` must be ours. A name from elsewhere can be made to
resolve to us, so `Host` must be an address, or a name that only the home network can give out.
"""

import ipaddress
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HOST = re.compile(r"(?P<name>[a-z0-9.-]+)(:[0-9]{1,5})?")
_LOCAL_NAME = re.compile(r"[a-z0-9-]+\.local")
_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; media-src 'self' blob: data:; connect-src 'self' ws://{host}; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",  # after an upgrade, no page may mix old and new modules
}


class RequestGuard:
    def __init__(self, app: ASGIApp, loopback_only: bool) -> None:
        self._app = app
        self._loopback_only = loopback_only

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if refusal := self._refusal(host, headers.get("origin")):
            if scope["type"] == "websocket":
                await send({"type": "websocket.close"})
            else:
                await PlainTextResponse(refusal, status_code=403)(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update({**_HEADERS, "Content-Security-Policy": _POLICY.format(host=host)})
            await send(message)

        await self._app(scope, receive, send_with_headers)

    def _refusal(self, host: str, origin: str | None) -> str | None:
        match = _HOST.fullmatch(host)
        if match is None or not self._is_ours(match["name"]):
            return "Open the address that Smart podium shows."
        # Browsers send Origin with every WebSocket and every request that changes something. Scripts send none.
        if origin is not None and origin.lower() != f"http://{host}":
            return "Only Smart podium's own pages may call it."
        return None

    def _is_ours(self, name: str) -> bool:
        try:
            return ipaddress.ip_address(name).is_loopback or not self._loopback_only
        except ValueError:
            return name == "localhost" or (not self._loopback_only and bool(_LOCAL_NAME.fullmatch(name)))
