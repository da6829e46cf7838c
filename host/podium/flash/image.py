"""Writes MicroPython itself, with esptool."""

import io
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from podium.flash import FlashError

WHERE = "Download the latest release's .bin from https://micropython.org/download/ESP32_GENERIC/"
ONLY_CLASSIC = "only the classic ESP32 (ESP32-WROOM-32) works as a podium, and no S2, S3, C3 or C6"
DRIVERS = (
    "Windows and macOS may need the driver of the board's USB chip: Silicon Labs' CP210x VCP driver,"
    " or WCH's CH341SER for a CH340 and CH343SER for a CH9102"
)

_ADDRESS = 0x1000
_PARTITION_TABLE_AT = 0x8000 - _ADDRESS
_PARTITION_MAGIC = b"\xaa\x50"
_IMAGE_MAGIC = b"\xe9"
_CHIP_ID = slice(12, 14)  # 0 for the original ESP32
_MAX_BYTES = 4 << 20
_BAUDS = (460_800, 115_200)  # many cheap USB chips and cables fail part-way at the first


def check_image(path: Path) -> None:
    """Refuses, before anything is erased, a file that would not start an ESP32-WROOM."""
    try:
        with path.open("rb") as file:
            image = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise FlashError(f"{path}: {error.strerror}. {WHERE}") from None
    if not image.startswith(_IMAGE_MAGIC) or len(image) > _MAX_BYTES:
        raise FlashError(f"{path} is not an ESP32 image. {WHERE}")
    if any(image[_CHIP_ID]):
        raise FlashError(f"{path} is for another chip: {ONLY_CLASSIC}. If your board is a classic one: {WHERE}")
    if not image.startswith(_PARTITION_MAGIC, _PARTITION_TABLE_AT):
        raise FlashError(f"{path} is only part of an image, such as an .app-bin. {WHERE}")


def check_rom(port: str) -> bool:
    """Whether the chip's own loader answers, as it does with no MicroPython. Another kind of chip is refused."""
    from esptool import FatalError
    from esptool.cmds import detect_chip

    try:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()), detect_chip(port) as chip:
            name = chip.CHIP_NAME
            chip.hard_reset()
    except (FatalError, OSError, StopIteration):  # the last is esptool's word for a chip that stopped answering
        return False
    if name != "ESP32":
        raise FlashError(f"this board is an {name}: {ONLY_CLASSIC}")
    return True


def write_image(port: str, path: Path) -> None:
    """Erases the whole flash first. esptool shows its own progress, and checks what it wrote."""
    if not check_rom(port):
        raise FlashError(
            f"no ESP32 answers on {port}. Try again, and hold the board's BOOT button until the writing starts."
            f" If that fails, try another cable. {DRIVERS}"
        )
    for baud in _BAUDS:
        if baud != _BAUDS[0]:
            print(f"That failed. Trying again more slowly, at {baud:,} baud.", flush=True)
        esptool = [sys.executable, "-m", "esptool", "--chip", "esp32", "--port", port, "--baud", str(baud)]
        if not subprocess.call([*esptool, "write-flash", "--erase-all", hex(_ADDRESS), str(path.absolute())]):
            return
    raise FlashError(
        f"esptool could not write to {port}, even slowly. Try a shorter cable with no hub, and hold the board's"
        f" BOOT button while it says Connecting. {DRIVERS}"
    )
