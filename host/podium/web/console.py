"""The host as a program in a terminal: what it prints, the browser that it opens, and Ctrl-C."""

import asyncio
import logging
import os
import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from podium.family.settings import last_port
from podium.storage.folder import FolderInUse
from podium.web.host import Host, HostOptions, dashboard_url
from podium.web.listener import PortError


def run(options: HostOptions, open_browser: bool) -> None:
    logging.basicConfig(format="%(message)s", level=logging.CRITICAL)  # the libraries' chatter is of no use here
    logging.getLogger("podium").setLevel(logging.WARNING)
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(options, open_browser))


def launch(folder: Path, usual_port: int, link_kinds: frozenset[str], mqtt: str | None) -> None:
    """Nobody is there to read an error: a second double click shows the running host, and a busy port is left."""
    options = HostOptions(folder, simulated=None, port=usual_port, link_kinds=link_kinds, mqtt=mqtt)
    try:
        try:
            run(options, open_browser=True)
        except PortError:
            run(replace(options, port=0), open_browser=True)
    except FolderInUse:
        show_in_browser(dashboard_url(last_port(folder) or usual_port))


def show_in_browser(url: str) -> None:
    """With no desktop, Python would start a text browser in this very terminal."""
    no_desktop = sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    if no_desktop or not webbrowser.open(url):
        print(f"No browser could be started: open {url} yourself.", file=sys.stderr, flush=True)


async def _serve(options: HostOptions, open_browser: bool) -> None:
    async with Host.open(options) as host:
        if sys.platform != "win32":
            for ending in (signal.SIGTERM, signal.SIGHUP):  # the second comes when the terminal is closed
                if signal.getsignal(ending) != signal.SIG_IGN:  # as `nohup` leaves it
                    asyncio.get_running_loop().add_signal_handler(ending, host.stopping.set)
        podiums = "simulated" if host.session.sensors.simulator else "real"
        print(f"Smart podium is at {host.url} with {podiums} podiums. Ctrl-C stops it.", flush=True)
        if host.screens.phone_url:
            print(f"Phones: open {host.screens.phone_url} and type {host.session.seats.code}.", flush=True)
        if host.screens.paired.pairing.is_on:
            url = host.screens.paired.url
            print(f"Other screens: open {url}" if url else "Other screens must wait for a network.", flush=True)
        if open_browser:
            threading.Thread(target=show_in_browser, args=(host.url,), daemon=True).start()
        await host.stopping.wait()
