"""The links on which real podiums are looked for."""

import asyncio
from importlib import import_module
from pathlib import Path

from podium.links.base import Link, Sink
from podium.links.broker import Broker
from podium.links.identity import Identity
from podium.links.port_book import PortBook
from podium.links.usb import Pace, UsbLink


class _LateBle:
    """bleak is slow to import, and the dashboard should not wait for it."""

    def __init__(self, identity: Identity) -> None:
        self._identity = identity

    async def run(self, sink: Sink) -> None:
        ble = await asyncio.to_thread(import_module, "podium.links.ble")
        await ble.BleLink(self._identity).run(sink)


def real_links(
    identity: Identity, kinds: frozenset[str], mqtt_url: str | None, folder: Path, book: PortBook | None = None
) -> list[Link]:
    """Nothing is opened until they are run. Give a `book` to put its questions about ports to the user."""
    radios: list[Link] = []
    if "ble" in kinds:
        radios.append(_LateBle(identity))
    if "mqtt" in kinds and mqtt_url is not None:
        from podium.links.mqtt import MqttLink

        radios.append(MqttLink(identity, Broker.from_url(mqtt_url, folder)))
    if "usb" not in kinds:
        return radios
    return [UsbLink(book or PortBook(folder), Pace() if radios else Pace(radios_s=0)), *radios]
