"""Finds the board's serial port, and says why it cannot be opened."""

import errno
import time
from collections.abc import Callable
from typing import TypeVar

from mpremote.transport import TransportError

from podium.flash import FlashError
from podium.flash.image import DRIVERS
from podium.links.port_book import PortBook
from podium.links.ports import Port, is_busy, is_held, open_port
from podium_fw.wire import Splitter

Opened = TypeVar("Opened")

_BUSY_TRIES = 10
_BUSY_PAUSE_S = 0.1
_LISTEN_S = 4  # a podium says who it is every 3 s at the least
_IN_USE = "another program is using it; close `podium play` and any serial monitor"


def find_port(plugged_in: list[Port], book: PortBook) -> Port:
    found = [port for port in plugged_in if book.stance(port) != "not_a_podium"]
    if not found:
        others = "".join(f". {port} is taken for something else" for port in plugged_in)
        raise FlashError(
            "no board is plugged in. Use a USB cable that carries data, or name the port with --port."
            f" {DRIVERS}{others}"
        )
    if len(found) > 1:
        names = " or ".join(map(str, found))
        raise FlashError(f"several boards are plugged in; unplug all but one, or give --port with {names}")
    if is_held(found[0]):
        raise FlashError(f"{found[0]} is left alone: {_IN_USE}")
    return found[0]


def is_known_podium(port: Port, book: PortBook) -> bool:
    """It must also speak: most ports are known only by their socket, which something else may have taken since."""
    if book.stance(port) != "open":
        return False
    splitter, deadline = Splitter(), time.monotonic() + _LISTEN_S
    with when_free(port.name, open_port) as serial:
        while time.monotonic() < deadline:
            if splitter.feed(serial.read(serial.in_waiting or 1)):
                return True
    return False


def when_free(name: str, opener: Callable[[str], Opened]) -> Opened:
    """Opens the port with `opener`. A port that was only just closed can stay busy for a moment."""
    for _ in range(_BUSY_TRIES):
        try:
            return opener(name)
        except (OSError, TransportError, ValueError):
            time.sleep(_BUSY_PAUSE_S)
    raise FlashError(f"{name} cannot be opened: {_why_not(name)}")


def _why_not(name: str) -> str:
    """mpremote drops the reason, so the port is asked again."""
    try:
        open_port(name).close()
    except OSError as error:
        if error.errno == errno.EACCES:
            return "on Linux, join the group `dialout` and log in again"
        if error.errno == errno.ENOENT or "FileNotFoundError" in str(error):  # the last: Windows
            return "there is no such port"
        if not is_busy(error):
            return "it is not a serial port"
    return _IN_USE
