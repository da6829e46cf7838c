"""This computer's serial ports: which could be a podium's, and whether another program has one."""

import errno
import os
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import serial
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

BAUD = 115_200
_BRIDGE_MAKERS = {0x10C4: "Silicon Labs", 0x1A86: "WCH", 0x0403: "FTDI", 0x303A: "Espressif"}
_MAKERS_DRIVER = re.compile("SLAB_USBtoUART|wchusbserial")  # macOS lists these beside the port of its own driver
_OTHER_PRODUCTS = re.compile(
    r"zigbee|z-?wave|sonoff|itead|skyconnect|nabu casa|conbee|smlight|slzb|hubz|enocean|rfxtrx"
    r"|printer|prusa|marlin|klipper|creality|\bgps\b|gnss|modem|\bdmx",
    re.IGNORECASE,
)
_LOCK_FOLDER = Path("/var/lock")
_DEVICE_FOLDER = Path("/dev")


@dataclass(frozen=True, slots=True)
class Port:
    name: str
    label: str = ""  # what the device calls itself
    key: str = ""  # the same next time. Cheap chips have no serial number of their own, so the socket is part of it
    plugging: int = 0  # changes when the device is plugged in again
    twins: tuple[str, ...] = ()  # other names for the same device

    def __str__(self) -> str:
        return f"{self.name} ({self.label})" if self.label else self.name

    @property
    def is_other_product(self) -> bool:
        return bool(_OTHER_PRODUCTS.search(self.label))


def likely_ports() -> list[Port]:
    """Those whose USB chip is of a kind found on ESP32 boards, each device once. Nothing is opened."""
    found = sorted((info for info in _listed() if info.vid in _BRIDGE_MAKERS), key=lambda info: info.device)
    ports = []
    interfaces: Counter[str] = Counter()
    for info in found:
        place = _place(info)
        twins = tuple(other.device for other in found if other is not info and _place(other) == place)
        if _MAKERS_DRIVER.search(info.device):  # preferred, since esptool fails on some chips with Apple's driver
            ports.append(Port(info.device, _label(info), f"{place} 1", _plugging(info.device), twins))
        elif not any(map(_MAKERS_DRIVER.search, twins)):
            interfaces[place] += 1
            ports.append(Port(info.device, _label(info), f"{place} {interfaces[place]}", _plugging(info.device)))
    return ports


def is_held(port: Port) -> bool:
    """Whether another program has the port open, as far as that shows without opening it.

    Windows refuses a second opening by itself. Elsewhere few programs lock a port, so open files are searched.
    """
    paths = {os.path.realpath(name) for name in (port.name, *port.twins)}
    if sys.platform == "linux":
        return any(map(_has_lock_file, paths)) or any(map(_is_locked, paths)) or _open_in_proc(paths)
    if sys.platform == "darwin":
        return _open_by_lsof(paths | {path.replace("/cu.", "/tty.") for path in paths})
    return False


def is_busy(error: OSError) -> bool:
    """Whether a port failed to open because another program has it."""
    return error.errno in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error)  # the last: Windows


def open_port(name: str) -> serial.Serial:
    """Raises OSError. DTR and RTS reset the board when they differ, so they are left as the system opens them."""
    port = serial.Serial(None, BAUD, timeout=0.02, write_timeout=1, exclusive=True)
    port.port = name
    if sys.platform == "win32":  # Windows raises them one after the other, unless both are to stay low
        port.dtr = port.rts = False
    port.open()
    return port


def _listed() -> Sequence[ListPortInfo]:
    """On macOS pyserial leaks memory at each listing, so it is asked only when the device files have changed."""
    if sys.platform == "darwin":
        return _listed_for(frozenset((path, _plugging(str(path))) for path in _DEVICE_FOLDER.glob("cu.*")))
    return list_ports.comports()


@lru_cache(maxsize=1)
def _listed_for(_device_files: frozenset[tuple[Path, int]]) -> Sequence[ListPortInfo]:
    return list_ports.comports()


def _place(info: ListPortInfo) -> str:
    return f"{info.vid:04x}:{info.pid or 0:04x} {info.serial_number or '-'} {info.location or info.device}"


def _label(info: ListPortInfo) -> str:
    product = next((text for text in (info.product, info.description) if text and text != "n/a"), "")
    maker = info.manufacturer or _BRIDGE_MAKERS.get(info.vid or 0, "")
    label = product if maker in product else f"{maker} {product}"
    return "".join(filter(str.isprintable, label.replace(f"({info.device})", ""))).strip()[:80]


def _plugging(name: str) -> int:
    """The device file is made afresh each time. Windows has none, so there every run counts as a new plugging."""
    if sys.platform != "win32":
        with suppress(OSError):
            return os.stat(name).st_ino
    return os.getpid()


def _has_lock_file(path: str) -> bool:
    """The old convention of terminal programs, which shows another user's too."""
    with suppress(OSError, ValueError):
        return Path("/proc", str(int((_LOCK_FOLDER / f"LCK..{Path(path).name}").read_text()))).exists()
    return False


def _is_locked(path: str) -> bool:
    """The kernel lists every user's locks, a Zigbee service's too, though not which files they have open."""
    if sys.platform == "linux":
        with suppress(OSError):
            file = os.stat(path)
            name = f"{os.major(file.st_dev):02x}:{os.minor(file.st_dev):02x}:{file.st_ino}"
            return name in Path("/proc/locks").read_text(encoding="ascii").split()
    return False


def _open_in_proc(paths: set[str]) -> bool:
    for process in os.listdir("/proc"):
        if process.isdigit() and int(process) != os.getpid():
            with suppress(OSError), os.scandir(f"/proc/{process}/fd") as files:  # another user's may not be read
                for file in files:
                    with suppress(OSError):
                        if os.readlink(file) in paths:
                            return True
    return False


def _open_by_lsof(paths: set[str]) -> bool:
    command = ["lsof", "-t", "--", *filter(os.path.exists, sorted(paths))]
    with suppress(OSError, subprocess.TimeoutExpired):
        holders = subprocess.run(command, capture_output=True, text=True, timeout=5).stdout if command[3:] else ""
        return bool(set(holders.split()) - {str(os.getpid())})
    return False
