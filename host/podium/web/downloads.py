"""What the pages fetch besides their own files."""

import asyncio
import csv
import io
from collections.abc import Iterable
from datetime import datetime
from importlib import import_module

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response

from podium.games.registry import GAMES, deck_formats
from podium.session.parts import GameRecord
from podium.sound import RANDOM_PENALTY, SoundError
from podium.sound.clips import wav_from_pcm
from podium.text.catalogue import catalogues, languages
from podium.text.phrase import for_page
from podium.web.messages import GameListing
from podium.web.requests import one_of, ranged
from podium.web.screens import Screens

_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")


async def words(_request: Request) -> Response:
    return JSONResponse(catalogues())


async def games(_request: Request) -> Response:
    return JSONResponse([GameListing.of(entry).model_dump(mode="json") for entry in GAMES.values()])


async def sound(screens: Screens, request: Request) -> Response:
    mixer, name = screens.session.mixer, request.path_params["name"]
    if name in ("penalty", RANDOM_PENALTY):
        name = mixer.penalty if mixer.penalty in mixer.penalties else mixer.penalties[0]
    try:
        return ranged(request, mixer.wav(name), "audio/wav")
    except SoundError as error:
        raise HTTPException(404) from error


async def speech(screens: Screens, request: Request) -> Response:
    pcm = screens.speech.pcm_of(request.path_params["line"])
    return ranged(request, wav_from_pcm(pcm or b""), "audio/wav")  # a line that has been broken off is silent


async def picture(screens: Screens, request: Request) -> Response:
    path = screens.session.settings.pictures.get(request.path_params["character"])
    if path is None:
        raise HTTPException(404)
    return FileResponse(path, media_type="image/png")


async def qr_code(screens: Screens, _request: Request) -> Response:
    """The code goes after the `#`, which a browser keeps to itself."""
    return _qr_code(screens.phone_url and f"{screens.phone_url}#{screens.session.seats.code}")


async def screen_qr_code(screens: Screens, _request: Request) -> Response:
    return _qr_code(screens.paired.url)


def _qr_code(url: str | None) -> Response:
    import segno

    if url is None:
        raise HTTPException(404)
    svg = io.BytesIO()
    code = segno.make_qr(url, error="m")
    code.save(svg, kind="svg", scale=8, light="white", omitsize=True)
    return Response(svg.getvalue(), media_type="image/svg+xml")


async def deck(screens: Screens, request: Request) -> Response:
    game = one_of(request.path_params, "game", deck_formats())
    file, names = screens.session.decks.files[game], screens.session.settings.choices.names
    content = await asyncio.to_thread(file.to_download, names)
    return _attachment(content, "text/csv", f"{game}.csv")


async def print_warning(screens: Screens, request: Request) -> Response:
    """Null if every name and id can be printed. Plain ASCII can, which spares most families ReportLab's memory."""
    game = one_of(request.path_params, "game", deck_formats())
    cards, names = screens.session.decks.cards[game], screens.session.settings.choices.names
    if all(text.isascii() for text in (*names.values(), *(card.id for card in cards))):
        return JSONResponse(None)
    printing = await asyncio.to_thread(import_module, "podium.printing")
    warning = await asyncio.to_thread(printing.warning, deck_formats()[game], cards, names)
    return JSONResponse(warning and for_page(warning))


async def cards(screens: Screens, request: Request) -> Response:
    game = one_of(request.path_params, "game", deck_formats())
    query = {"lang": "en", "paper": "a4", **request.query_params}
    lang, paper = one_of(query, "lang", languages()), one_of(query, "paper", ("a4", "letter"))
    settings = screens.session.settings
    printing = await asyncio.to_thread(import_module, "podium.printing")  # ReportLab is slow to import
    look = printing.Look(
        lang=lang,
        paper=paper,
        names=settings.choices.names,
        colours=settings.choices.colours,
        pictures=settings.pictures,
    )
    pdf = await asyncio.to_thread(printing.render_pdf, deck_formats()[game], screens.session.decks.cards[game], look)
    return _attachment(pdf, "application/pdf", f"{game}-{lang}.pdf")


async def records(screens: Screens, _request: Request) -> Response:
    text = records_csv(screens.session.journal.games())
    return _attachment(text.encode("utf-8-sig"), "text/csv", "records.csv")  # Excel needs the mark to read accents


async def report(screens: Screens, _request: Request) -> Response:
    sensors = screens.session.sensors
    content = await asyncio.to_thread(sensors.black_box.reporter(sensors.hub.podiums(screens.clock())))
    return _attachment(content, "application/gzip", f"podium-report-{datetime.now():%Y-%m-%d-%H%M}.jsonl.gz")


async def kept_reports(screens: Screens, _request: Request) -> Response:
    content = await asyncio.to_thread(screens.session.reports.shelf.zipped)
    return _attachment(content, "application/zip", f"podium-reports-{datetime.now():%Y-%m-%d}.zip")


def records_csv(games: Iterable[GameRecord]) -> str:
    """One row for each player of each game."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(("ended", "game", "minutes", "player", "score", "falls", "won"))
    for game in games:
        ended = datetime.fromtimestamp(game.ended_ms / 1000).isoformat(" ", "minutes")
        for player in game.players:
            name = _as_text(player.name or "")
            writer.writerow((ended, game.game, game.minutes, name, player.score, player.falls, int(player.won)))
    return text.getvalue()


def _as_text(name: str) -> str:
    """A spreadsheet would run a name like `=A1` as a formula, also after a `;` where that separates cells."""
    return ";".join("'" + part if part.lstrip(' "').startswith(_FORMULA_SIGNS) else part for part in name.split(";"))


def _attachment(content: bytes, media_type: str, name: str) -> Response:
    return Response(content, media_type=media_type, headers={"Content-Disposition": f'attachment; filename="{name}"'})
