"""Listens to a freshly started board."""

import time
from collections.abc import Iterator

from podium.flash import FlashError
from podium.flash.port import when_free
from podium.links.info import BoardHealth
from podium.links.ports import open_port
from podium_fw.control import Status
from podium_fw.ticks import since
from podium_fw.wire import VERSION, Frame, Splitter


def listen(port: str, table: str, settle_ms: int, patience_s: float) -> BoardHealth:
    """The board's health `settle_ms` after its first word, by its own clock: faults take that long to show."""
    first: Frame | None = None
    try:
        for frame in _statuses(port, patience_s):
            status = Status.unpack(frame.payload)
            first = first or frame
            if frame.boot != first.boot:
                raise FlashError("the firmware was copied, but the board keeps restarting; try a better USB supply")
            if status.table.hex() != table:
                raise FlashError("the firmware was copied, but it did not take its settings; flash it again")
            if since(frame.stamp, first.stamp) >= settle_ms:
                return BoardHealth.from_status(status)
    except OSError:
        raise FlashError(f"the firmware was copied, but {port} was lost; check it with `podium doctor`") from None
    raise FlashError(f"the firmware was copied, but does not run; `mpremote connect {port} repl` shows why")


def _statuses(port: str, patience_s: float) -> Iterator[Frame]:
    """Ends when the board has been silent for too long."""
    splitter = Splitter()
    with when_free(port, open_port) as serial:
        deadline = time.monotonic() + patience_s
        while time.monotonic() < deadline:
            for frame in splitter.feed(serial.read(serial.in_waiting or 1)):
                if frame.kind == Status.KIND and frame.version == VERSION:
                    deadline = time.monotonic() + patience_s
                    yield frame
