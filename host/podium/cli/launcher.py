"""`podium launcher`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from podium.cli.play import DEFAULT_PORT, DataDir, Links
from podium.desktop.launcher import make_launcher
from podium.storage import data_folder


def command(
    into: Annotated[Path | None, Option(metavar="DIR", help="Put it here, not on the desktop.")] = None,
    data_dir: DataDir = None,
    links: Links = None,
    mqtt: Annotated[str | None, Option(metavar="URL", help="Also look for podiums on this broker.")] = None,
    start: Annotated[bool, Option("--start", help="Do what a double click does: play as last time.")] = False,
) -> None:
    """Make a launcher to double-click."""
    from podium.links.broker import Broker
    from podium.links.kinds import link_flags, parse_kinds

    kinds, folder = parse_kinds(links, mqtt), data_folder(data_dir)
    if start:
        from podium.web.console import launch

        launch(folder, DEFAULT_PORT, kinds, mqtt)
        return
    if mqtt is not None:
        Broker.from_url(mqtt, folder)  # a bad one is refused now, and a password never reaches the file
    print(f"Double-click {make_launcher(folder, link_flags(kinds, mqtt), into)} to play.")
