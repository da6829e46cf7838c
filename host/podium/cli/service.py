"""`podium service`."""

from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from podium.cli.play import DEFAULT_PORT, DataDir, Links
from podium.desktop import service
from podium.storage.folder import folder_path

app = Typer(help="Start the host at boot, on Linux.", no_args_is_help=True, rich_markup_mode=None)


@app.command()
def install(
    into: Annotated[
        Path | None, Option(metavar="DIR", help="Only write the systemd unit here, and change nothing else.")
    ] = None,
    screens: Annotated[bool, Option("--screens", help="Let a tablet or a television be paired.")] = False,
    port: Annotated[int, Option(min=1, max=65535, metavar="N", help="The dashboard's port.")] = DEFAULT_PORT,
    links: Links = None,
    mqtt: Annotated[str | None, Option(metavar="URL", help="Also use this broker.")] = None,
    data_dir: DataDir = None,
) -> None:
    """Start the host now, and at every boot."""
    from podium.links.broker import Broker
    from podium.links.kinds import link_flags, parse_kinds

    kinds, folder = parse_kinds(links, mqtt), folder_path(data_dir)
    if folder.exists() and not folder.is_dir():
        raise service.ServiceError(f"{folder} is a file, and --data-dir needs a folder")
    if mqtt is not None:
        Broker.from_url(mqtt, folder)  # a bad one is refused now, and a password never reaches the unit
    flags = ["--screens"] * screens + ["--port", str(port)] * (port != DEFAULT_PORT) + link_flags(kinds, mqtt)
    flags += ["--data-dir", str(folder)]
    if into:
        print(f"Wrote {service.write_unit(into, flags)}.")
        return
    service.install(flags)
    print(f"Smart podium is starting, and will start at every boot. Its log: journalctl --user-unit {service.UNIT}")
    if screens:
        print(f"On a tablet, open http://smart-podium.local:{port}/")
    else:
        print("To play from a tablet or a television, run this again with --screens.")


@app.command()
def remove(
    into: Annotated[Path | None, Option(metavar="DIR", help="Only delete the unit that was written here.")] = None,
) -> None:
    """Stop starting at boot. Games and settings stay."""
    if into:
        service.delete_unit(into)
    else:
        service.remove()
    print("The service is removed. Your games and settings are kept.")
