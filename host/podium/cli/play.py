"""`podium play`."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from typer import Option

from podium.text.errors import PodiumError

DEFAULT_PORT = 8765

DataDir = Annotated[Path | None, Option(metavar="DIR", help="Where games and settings are kept.", show_default=False)]
Links = Annotated[
    str | None,
    Option(metavar="LIST", help="Look for podiums only on these of ble, usb and mqtt (with commas), or none."),
]


def command(
    sim: Annotated[bool, Option("--sim", help="Use simulated podiums, played with the mouse.")] = False,
    bots: Annotated[bool, Option("--bots", help="Watch bots play for ever, on simulated podiums.")] = False,
    port: Annotated[
        int, Option(min=0, max=65535, metavar="N", help="The dashboard's port; 0 picks one.")
    ] = DEFAULT_PORT,
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open the dashboard.")] = False,
    data_dir: DataDir = None,
    deck: Annotated[Path | None, Option(metavar="FILE", help="Play Chapito with this deck (CSV).")] = None,
    phones: Annotated[bool, Option("--phones", help="Let phones on the home network join.")] = False,
    screens: Annotated[
        bool, Option("--screens", help="Let tablets and televisions on the home network be paired, from now on.")
    ] = False,
    mqtt: Annotated[
        str | None, Option(metavar="URL", help="Find podiums and publish game events on this broker.")
    ] = None,
    home_assistant: Annotated[
        bool, Option("--home-assistant", help="With --mqtt: let Home Assistant discover the game events.")
    ] = False,
    links: Links = None,
    at_boot: Annotated[
        bool, Option("--at-boot", help="Open no browser, wait for a speaker, and say aloud when all is ready.")
    ] = False,
) -> None:
    """Referee a game, with its dashboard in the browser."""
    if home_assistant and mqtt is None:
        raise PodiumError("--home-assistant needs --mqtt URL, with Home Assistant's broker")
    with _loading():
        from podium.links.kinds import parse_kinds
        from podium.web.console import run
        from podium.web.host import HostOptions

    options = HostOptions(
        data_dir=data_dir,
        port=port,
        simulated=sim,
        bots=bots,
        deck=deck,
        phones=phones,
        screens=screens,
        mqtt=mqtt,
        home_assistant=home_assistant,
        link_kinds=parse_kinds(links, mqtt),
        at_boot=at_boot,
    )
    run(options, open_browser=not (no_browser or at_boot))


@contextmanager
def _loading() -> Iterator[None]:
    """Modules are never garbage. Searching them for it would take a tenth of the start, and stall a move later."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
