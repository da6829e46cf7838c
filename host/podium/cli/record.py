"""`podium record`."""

import asyncio
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from podium.cli.play import DataDir, Links
from podium.cli.ports import ask_about_ports
from podium.family.kit import load_kit
from podium.links import Hub, Identity
from podium.links.choose import real_links
from podium.links.kinds import parse_kinds
from podium.recordings.recorder import Recorder
from podium.recordings.rows import RecordingError
from podium.storage import data_folder, locked
from podium.web.clock import Clock


def command(
    file: Annotated[Path, Argument(metavar="FILE", help="A new file; gzipped if it ends in .gz.", show_default=False)],
    seconds: Annotated[
        int | None, Option(min=1, max=86_400, metavar="N", help="Stop after this long, not at Ctrl-C.")
    ] = None,
    mqtt: Annotated[str | None, Option(metavar="URL", help="Look for podiums on this broker too.")] = None,
    links: Links = None,
    data_dir: DataDir = None,
) -> None:
    """Record the podiums' raw readings, for `podium replay`."""
    kinds = parse_kinds(links, mqtt)
    if not kinds:
        raise RecordingError("--links none leaves no podium to record")
    _check_can_be_made(file)
    folder = data_folder(data_dir)
    with locked(folder), suppress(KeyboardInterrupt):
        identity = Identity.load(folder)
        book = ask_about_ports(folder, kinds)
        recorder = Recorder(Hub(identity), Clock(), partial(print, flush=True))
        found, kit = real_links(identity, kinds, mqtt, folder, book), load_kit(folder)
        asyncio.run(recorder.run(found, file, kit.blocks, seconds, kit.table_gain))
    if file.exists():
        print(f"Saved. See what it holds with: podium replay {file}")


def _check_can_be_made(file: Path) -> None:
    """By trying, so that any refusal comes now, and not after the search for podiums."""
    if file.exists():
        raise RecordingError(f"{file}: already exists; choose another name")
    if not file.parent.is_dir():
        raise RecordingError(f"{file}: there is no folder {file.parent}")
    file.touch(exist_ok=False)
    file.unlink()
