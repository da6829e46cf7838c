"""A board at its MicroPython prompt, through mpremote.

mpremote is used as a library, so that settings travel only over the cable, never in a command line or a file.
"""

import errno
import hashlib
import io
import re
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout, suppress
from functools import partial
from itertools import count
from pathlib import PurePosixPath

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from podium.flash import FlashError
from podium.flash.build import BYTECODE_VERSION, MAIN, PACKAGE
from podium.flash.image import ONLY_CLASSIC, WHERE
from podium.flash.port import when_free

_OLDEST_MICROPYTHON = (1, 28)
_KNOCK_S = 2
_REPLY_S = 10
_DRAFT = "podium_draft"
_STRANGERS_MAIN = "main.old"
_HELPERS = """
import binascii, hashlib, machine, os, sys
def walk(folder):
    try:
        entries = list(os.ilistdir(folder))
    except OSError:
        return
    for entry in entries:
        path = folder + "/" + entry[0]
        if entry[1] == 0x4000:
            yield from walk(path)
        else:
            yield path, False
    yield folder, True
def remove(folder):
    for path, is_folder in walk(folder):
        (os.rmdir if is_folder else os.remove)(path)
def digest(path):
    sha = hashlib.sha256()
    with open(path, "rb") as file:
        for _ in range(0, os.stat(path)[6], 512):
            sha.update(file.read(512))
    return binascii.hexlify(sha.digest()).decode()
def digests(folder):
    return {path[len(folder):]: digest(path) for path, is_folder in walk(folder) if not is_folder}
def has(module):
    try:
        return bool(__import__(module))
    except ImportError:
        return False
"""


class NoPrompt(FlashError):
    """The port opens, but no MicroPython answers on it."""


class Repl:
    def __init__(self, transport: SerialTransport) -> None:
        self._transport = transport
        transport.exec(_HELPERS)

    def check_chip(self) -> None:
        name = self._transport.eval("getattr(sys.implementation, '_machine', sys.platform)")
        if not self._transport.eval("has('esp32')") or re.search(r"ESP32-?[CHPS]\d", name):
            raise FlashError(f"this board is {name!r}: {ONLY_CLASSIC}")

    def check_micropython(self) -> None:
        version = self._transport.eval("sys.implementation.version[:2]")
        bytecode = self._transport.eval("getattr(sys.implementation, '_mpy', 0) & 0xFF")
        if version < _OLDEST_MICROPYTHON:
            raise FlashError(
                f"the board's MicroPython {version[0]}.{version[1]} is too old. {WHERE} and give it with --image"
            )
        if bytecode != BYTECODE_VERSION:
            raise FlashError(
                f"the board's MicroPython {version[0]}.{version[1]} is too new: upgrade smart-podium,"
                " or give MicroPython 1.29 with --image"
            )

    def board_id(self) -> str:
        return bytes(self._transport.eval("machine.unique_id()[-4:]")).hex()

    def read(self, path: str) -> bytes | None:
        return bytes(self._transport.fs_readfile(path)) if self._transport.fs_exists(path) else None

    def write(self, path: str, content: bytes, draft: str) -> None:
        """The file is whole and right, or as it was."""
        self._transport.fs_writefile(draft, content)
        if self._transport.eval(f"digest({draft!r})") != _digest(content):
            raise FlashError(f"{path} was damaged on its way to the board; try another cable")
        self.rename(draft, path)

    def rename(self, old: str, new: str) -> None:
        self._transport.exec(f"os.rename({old!r}, {new!r})")

    def install(self, files: Mapping[str, bytes], on_copied: Callable[[int], object]) -> None:
        """The old firmware stays in place until the whole of the new one is on the board and checked."""
        package = {path.removeprefix(PACKAGE): content for path, content in files.items() if path != MAIN}
        wanted = {path: _digest(content) for path, content in package.items()}
        if self._transport.eval(f"digests({PACKAGE!r})") != wanted:
            self._copy_draft(package, on_copied)
            if self._transport.eval(f"digests({_DRAFT!r})") != wanted:
                raise FlashError("the firmware was damaged on its way to the board; try another cable")
            self._transport.exec(f"remove({PACKAGE!r})")
            self.rename(_DRAFT, PACKAGE)
        main = self.read(MAIN)
        if main and PACKAGE.encode() not in main:
            self.rename(MAIN, _STRANGERS_MAIN)
        if main != files[MAIN]:
            self.write(MAIN, files[MAIN], "main.new")

    def _copy_draft(self, package: Mapping[str, bytes], on_copied: Callable[[int], object]) -> None:
        self._transport.exec(f"remove({_DRAFT!r})")
        for folder in sorted({PurePosixPath(_DRAFT + path).parent for path in package}):
            self._transport.fs_mkdir(str(folder))
        for path, content in package.items():
            self._transport.fs_writefile(_DRAFT + path, content)
            on_copied(len(content))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@contextmanager
def connect(port: str, patience_s: float) -> Iterator[Repl]:
    """Breaks into whatever the board is running. However the visit ends, the board is restarted."""
    transport = when_free(port, partial(SerialTransport, timeout=_KNOCK_S))
    try:
        _break_in(transport, port, patience_s)
        try:
            yield Repl(transport)
        except (FlashError, OSError, KeyboardInterrupt):
            with suppress(TransportError, OSError):
                _restart(transport)
            raise
        _restart(transport)
    except (TransportError, OSError) as error:
        # The error's own text is left out: it may quote what was being sent, passwords included.
        if getattr(error, "errno", None) == errno.ENOSPC:
            raise FlashError("the board's flash is full; erase it by giving --image") from None
        raise FlashError(f"the board on {port} stopped answering; check its cable and flash it again") from None
    finally:
        with suppress(OSError):
            transport.close()
        transport.serial.close()


def _restart(transport: SerialTransport) -> None:
    transport.exec_raw_no_follow("import machine, time; time.sleep_ms(100); machine.reset()")


def _break_in(transport: SerialTransport, port: str, patience_s: float) -> None:
    """Opening the port can restart the board, which is then deaf for a while, so one knock is not enough."""
    deadline = time.monotonic() + patience_s
    for knock in count(1):
        try:
            with redirect_stdout(io.StringIO()):  # mpremote prints whatever it heard
                transport.enter_raw_repl(timeout_overall=knock * _KNOCK_S)
        except TransportError:
            if time.monotonic() > deadline:
                raise NoPrompt(f"no MicroPython answers on {port}. {WHERE} and give it with --image") from None
        else:
            transport.serial.timeout = _REPLY_S
            return
