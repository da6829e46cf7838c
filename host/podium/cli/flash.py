"""`podium flash`."""

import os
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Option

from podium.cli.play import DataDir
from podium.flash import FlashError
from podium.flash.choices import FlashChoices, Wifi
from podium.flash.image import WHERE, check_image

PASSWORD_VARIABLE = "PODIUM_WIFI_PASSWORD"


def command(
    colour: Annotated[
        Literal["red", "yellow", "blue"] | None, Option(case_sensitive=False, help="The podium's colour.")
    ] = None,
    port: Annotated[str | None, Option(metavar="NAME", help="The serial port, if it is not found by itself.")] = None,
    image: Annotated[
        Path | None, Option(metavar="FILE", help=f"First erase the board and write MicroPython. {WHERE}")
    ] = None,
    wifi: Annotated[
        str | None,
        Option(metavar="NAME", help=f"Join this network. Its password is asked for, or read from {PASSWORD_VARIABLE}."),
    ] = None,
    mqtt: Annotated[str | None, Option(metavar="URL", help="With --wifi: the broker to use.")] = None,
    link: Annotated[
        Literal["ble", "usb", "mqtt"] | None,
        Option(case_sensitive=False, help="The radio: ble on a new board; usb for none. The cable always works."),
    ] = None,
    reader: Annotated[
        Literal["auto", "pn5180", "rc522", "none"] | None,
        Option(case_sensitive=False, help="The tag reader: auto on a new board; none for a podium built without one."),
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Put the firmware on a board and join it to this computer's table. Its calibration and settings are kept."""
    from rich.console import Console

    from podium.cli.ports import at_a_terminal
    from podium.flash.job import FlashJob
    from podium.flash.port import find_port, is_known_podium
    from podium.links.broker import Broker
    from podium.links.identity import Identity
    from podium.links.port_book import PortBook
    from podium.links.ports import likely_ports
    from podium.storage import data_folder

    folder = data_folder(data_dir)
    book, plugged_in = PortBook(folder), likely_ports()
    if not port:
        found = find_port(plugged_in, book)
        port = found.name
        if image:
            check_image(image)
        if not is_known_podium(found, book):
            if not at_a_terminal():
                raise FlashError(f"{found} is not known to be a podium; if it is one, give --port {found.name}")
            risk = f"Erase everything on {found}?" if image else f"Is {found} a podium's board? Flashing restarts it"
            if not typer.confirm(risk):
                raise FlashError("nothing was changed; plug in the podium's board alone, or name it with --port")
    broker = None if mqtt is None else Broker.from_url(mqtt, folder).board_settings()
    network = None if wifi is None else Wifi(wifi, _wifi_password())
    choices = FlashChoices(Identity.load(folder).board_settings(), colour, reader, link, network, broker)
    FlashJob(port, folder, choices, Console()).run(image)
    for each in plugged_in:
        if os.path.realpath(port) in map(os.path.realpath, (each.name, *each.twins)):
            book.found_podium(each)


def _wifi_password() -> str:
    if PASSWORD_VARIABLE in os.environ:
        return os.environ[PASSWORD_VARIABLE]
    if not sys.stdin.isatty():
        raise FlashError(f"--wifi: there is no terminal to ask for the password; put it in {PASSWORD_VARIABLE}")
    return str(typer.prompt("Wi-Fi password (it is not shown)", default="", hide_input=True, show_default=False))
