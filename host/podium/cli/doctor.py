"""`podium doctor`."""

import asyncio
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from podium.cli.play import DataDir, Links
from podium.cli.ports import ask_about_ports
from podium.doctor import laptop, report
from podium.doctor.visit import SIM_FAULTS, visit_links, visit_simulated
from podium.links import Hub, Identity, Link
from podium.links.choose import real_links
from podium.links.kinds import parse_kinds
from podium.links.ports import likely_ports
from podium.storage import data_folder, locked
from podium.storage.folder import FolderInUse
from podium.text.errors import PodiumError
from podium.web.clock import Clock


def command(
    sim: Annotated[bool, Option("--sim", help="Check simulated podiums, and not this computer.")] = False,
    fault: Annotated[
        list[str] | None,
        Option(metavar="NAME", help=f"Simulate this fault; repeat it for the next podium: {', '.join(SIM_FAULTS)}."),
    ] = None,
    mqtt: Annotated[str | None, Option(metavar="URL", help="Also look for podiums on this broker.")] = None,
    links: Links = None,
    data_dir: DataDir = None,
) -> None:
    """Check this computer and each podium, and name the cure for each fault."""
    kinds = parse_kinds(links, mqtt)
    if sim or fault:
        checks = report.all_checks([], visit_simulated(fault or []))
    else:
        folder = data_folder(data_dir)
        try:
            with locked(folder):
                identity = Identity.load(folder)
                links_in_use = real_links(identity, kinds, mqtt, folder, ask_about_ports(folder, kinds))
                checks = asyncio.run(_check_for_real(folder, Hub(identity), kinds, links_in_use))
        except FolderInUse as error:
            raise PodiumError(
                "Smart podium is running and holds the podiums: stop it first, or open Set-up > Service page"
            ) from error
    for line in report.lines(checks):
        print(line)
    if report.count_faults(checks):
        raise Exit(1)


async def _check_for_real(folder: Path, hub: Hub, kinds: frozenset[str], links: list[Link]) -> list[laptop.Check]:
    # Bluetooth is tried before the links start, because an adapter runs one scan at a time.
    checks = [await laptop.check_bluetooth(print)] if "ble" in kinds else []
    if "usb" in kinds:
        checks.append(laptop.check_serial([port.name for port in likely_ports()]))
    checks += [laptop.check_audio(), laptop.check_voice(folder)]
    return report.all_checks(checks, await visit_links(hub, links, print, Clock()))
