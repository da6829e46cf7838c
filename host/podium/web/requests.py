"""Reading an HTTP request: its parameters, its body, and which part of the answer it wants."""

import asyncio
import io
import re
from collections.abc import Collection, Mapping

from starlette.requests import Request
from starlette.responses import Response

from podium.text.errors import Refused

BODY_TIMEOUT_S = 20
_ONE_RANGE = re.compile(r"bytes=(?:(?P<first>[0-9]{1,18})-(?P<last>[0-9]{0,18})|-(?P<tail>[0-9]{1,18}))")


def one_of(params: Mapping[str, str], name: str, choices: Collection[str]) -> str:
    if params[name] not in choices:
        raise Refused("bad_request", field=name)
    return params[name]


async def read_body(request: Request, limit_bytes: int) -> bytes:
    """Stops at the limit, whatever length the request claims. Nothing is ever decompressed."""
    body = io.BytesIO()  # which hands over its bytes without a copy
    try:
        async with asyncio.timeout(BODY_TIMEOUT_S):
            async for chunk in request.stream():
                body.write(chunk)
                if body.tell() > limit_bytes:
                    raise Refused("too_big", limit_mb=max(1, limit_bytes // 1_000_000))
    except TimeoutError as error:
        raise Refused("bad_request") from error
    return body.getvalue()


def ranged(request: Request, content: bytes, media_type: str) -> Response:
    """Safari plays no audio from a server that cannot send a part. Several ranges, or a bad one, get the whole."""
    size, headers = len(content), {"Accept-Ranges": "bytes"}
    asked = _ONE_RANGE.fullmatch(request.headers.get("range", ""))
    if asked is None or (asked["last"] and int(asked["last"]) < int(asked["first"])):
        return Response(content, 200, headers, media_type)
    start = max(0, size - int(asked["tail"])) if asked["tail"] else int(asked["first"])
    stop = min(size, int(asked["last"] or size) + 1)
    if start >= size:
        return Response(None, 416, headers | {"Content-Range": f"bytes */{size}"})
    headers["Content-Range"] = f"bytes {start}-{stop - 1}/{size}"
    return Response(content[start:stop], 206, headers, media_type)
