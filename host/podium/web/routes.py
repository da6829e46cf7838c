"""The dashboard's site and the phones'. The second is a separate application, with no route to any setting."""

import mimetypes
import secrets
from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from podium.games.entry import PAGES
from podium.games.registry import GAMES
from podium.messages import View
from podium.session import joining
from podium.text.errors import PodiumError, Refused
from podium.web import downloads, uploads, why
from podium.web.guard import RequestGuard
from podium.web.messages import Join, Lobby, LobbySeat, Problem, Ticket
from podium.web.requests import read_body
from podium.web.screens import Screens
from podium.web.sockets import serve_dashboard, serve_phone

MAX_JOIN_BYTES = 1000
_ART = Path(__file__).parent.parent / "data" / "art"
_STATUS = {"too_big": 413, "too_many_guesses": 429, "wrong_code": 403, "name_taken": 409, "cannot_save": 507}
# Windows takes these from a registry that other programs spoil, and a browser then refuses the modules.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".html": "text/html"}


def dashboard_site(screens: Screens) -> ASGIApp:
    routes = [*dashboard_routes(screens), WebSocketRoute("/events", screens.events.serve)]
    return RequestGuard(site(screens, "index.html", routes), loopback_only=True)


def dashboard_routes(screens: Screens) -> list[BaseRoute]:
    """A paired screen has these too."""
    return [
        WebSocketRoute("/ws", partial(serve_dashboard, screens)),
        Route("/sounds/{name}", partial(downloads.sound, screens)),
        Route("/speech/{line:int}", partial(downloads.speech, screens)),
        Route("/screen-qr.svg", partial(downloads.screen_qr_code, screens)),
        Route("/qr.svg", partial(downloads.qr_code, screens)),
        Route("/cards/{game}.pdf", partial(downloads.cards, screens)),
        Route("/cards/{game}/warning", partial(downloads.print_warning, screens)),
        Route("/why/{about}.json", partial(why.explanation, screens)),
        Route("/report.jsonl.gz", partial(downloads.report, screens)),
        Route("/reports.zip", partial(downloads.kept_reports, screens)),
        Route("/records.csv", partial(downloads.records, screens)),
        Route("/decks/{game}", partial(downloads.deck, screens)),
        Route("/decks/{game}", partial(uploads.deck, screens), methods=["PUT", "DELETE"]),
        Route("/pictures/{character}", partial(uploads.picture, screens), methods=["PUT", "DELETE"]),
    ]


def phone_site(screens: Screens) -> ASGIApp:
    routes = [
        WebSocketRoute("/ws", partial(serve_phone, screens)),
        Route("/join", partial(_join, screens), methods=["POST"]),
    ]
    return RequestGuard(site(screens, "phone.html", routes), loopback_only=False)


def site(screens: Screens, page: str, routes: list[BaseRoute], pictures: bool = True) -> Starlette:
    for suffix, media_type in _TYPES.items():
        mimetypes.add_type(media_type, suffix)

    async def home(_request: Request) -> Response:
        return FileResponse(PAGES / page)

    shared = [
        Route("/", home),
        Route("/words.json", downloads.words),
        *([Route("/pictures/{character}", partial(downloads.picture, screens))] if pictures else []),
        Route("/games.json", downloads.games),
        *(Mount(f"/static/{entry.page_folder}", StaticFiles(directory=entry.page)) for entry in GAMES.values()),
        Mount("/static", StaticFiles(directory=PAGES)),
        Mount("/art", StaticFiles(directory=_ART)),
    ]
    return Starlette(routes=routes + shared, exception_handlers={PodiumError: _refuse, ClientDisconnect: _refuse})


async def _refuse(_request: Request, error: Exception) -> Response:
    problem = Problem.of(error if isinstance(error, PodiumError) else Refused("bad_request"))
    return reply(problem, _STATUS.get(problem.key, 400))


async def _join(screens: Screens, request: Request) -> Response:
    """With the code alone it lists the players; with a name too it seats the phone."""
    form = Join.read(await read_body(request, MAX_JOIN_BYTES))
    session, address = screens.session, request.client.host if request.client else ""
    session.seats.check_code(form.code, address, screens.clock())
    token = form.token or secrets.token_urlsafe(24)
    if form.name is None:
        players = [LobbySeat(name=name, taken=session.seats.holds(name)) for name in joining.names_on_offer(session)]
        return reply(Lobby(players=players, joined=session.seats.name_of(token) is not None))
    name = joining.join(session, form.name, token, screens.clock())
    screens.publish()
    return reply(Ticket(token=token, name=name))


def reply(body: View, status: int = 200) -> Response:
    return Response(body.model_dump_json(), status, media_type="application/json")
