"""What BLE, MQTT, USB and the simulator have in common."""

from typing import Protocol

from podium.text.errors import PodiumError

CABLES = ("usb", "sim")  # the kinds of channel on which nobody can listen in


class LinkError(PodiumError):
    """A link or a board that cannot be used as asked."""


class Channel(Protocol):
    """A stream of bytes to and from one board. It is hashable, by identity."""

    kind: str  # "usb", "ble", "mqtt" or "sim"

    def send(self, data: bytes) -> None:
        """Never blocks and never fails: what cannot be sent is dropped, and the Hub repeats what matters."""


class Sink(Protocol):
    """Where a link hands things in. Call it only from the event loop's thread."""

    def received(self, channel: Channel, data: bytes) -> None: ...

    def closed(self, channel: Channel) -> None: ...

    def playing(self) -> list[str]:
        """The kind of link of each podium that is online."""

    def notice(self, subject: str, text: str) -> None:
        """One line for the user, shown once however often it is said. It replaces the last on that subject."""

    def withdraw(self, subject: str) -> None:
        """The trouble is over."""


class Link(Protocol):
    async def run(self, sink: Sink) -> None:
        """Finds boards and keeps them connected until it is cancelled."""
