"""Questions about serial ports, for the commands that run in a terminal."""

import sys
from pathlib import Path

import typer

from podium.links.port_book import PortBook
from podium.links.ports import is_held, likely_ports


def at_a_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def ask_about_ports(folder: Path, kinds: frozenset[str]) -> PortBook:
    book = PortBook(folder)
    for port in likely_ports() if "usb" in kinds else []:
        if book.stance(port) != "ask" or is_held(port):
            continue
        if not at_a_terminal():
            print(f"{port} is left alone. If it is a podium, run `podium doctor` at a terminal once.", file=sys.stderr)
        elif typer.confirm(f"Is {port} a podium? Trying it restarts whatever it is"):
            book.answer(port, may_try=True)
    return book
