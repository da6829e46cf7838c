"""Boards on BLE. One task scans and connects in turn, because BlueZ refuses to do two such things at once."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress
from typing import Any

from bleak import BleakClient, BleakScanner
from bleak.backends.device import BLEDevice
from bleak.backends.scanner import AdvertisementData

from podium.links.adapter import why_not
from podium.links.base import Sink
from podium.links.identity import Identity
from podium.tabletop.table import PODIUMS
from podium.text.phrase import Phrase
from podium_fw.links import names

_SCAN_S = 2.0
_GATHER_S = 0.3  # after the first board is seen, for the others
_CONNECT_S = 15.0
_ANSWER_S = 10.0  # to start a scan: after a sleep, BlueZ may never answer
_STALLS_TOLD = 3  # fewer are another program that has the adapter for a moment
_SILENCE_S = 10.0
_UNSENT_LINES = 16
_LARGEST_WRITE = 180
_MAX_CONNECTIONS = 7

log = logging.getLogger(__name__)


class _Connection:
    kind = "ble"

    def __init__(self) -> None:
        self.unsent: asyncio.Queue[bytes | None] = asyncio.Queue()  # None: the connection has ended
        self.heard = False
        self.established = False

    def lost(self) -> None:
        """On BlueZ, bleak tries again by itself after an aborted attempt, and reports that one as a disconnection."""
        if self.established:
            self.unsent.put_nowait(None)

    def send(self, data: bytes) -> None:
        if self.unsent.qsize() < _UNSENT_LINES:
            self.unsent.put_nowait(data)


class BleLink:
    """The back ends are bleak's own choice for this system, unless given."""

    def __init__(
        self, identity: Identity, scanner_backend: Any = None, client_backend: Any = None, rest_s: float = 5.0
    ) -> None:
        self._table = bytes.fromhex(identity.table)
        self._scanner_backend = scanner_backend
        self._client_backend = client_backend
        self._rest_s = rest_s
        self._connected: set[str] = set()
        self._lost = asyncio.Event()
        self._stalls = 0  # scans in a row that would not start

    async def run(self, sink: Sink) -> None:
        async with asyncio.TaskGroup() as tasks:
            while True:
                while len(sink.playing()) == len(PODIUMS):  # a scan would only take air time, and drain the battery
                    sink.withdraw("ble")
                    await asyncio.sleep(_GATHER_S)
                self._lost.clear()
                devices = await self._scan(sink)
                for device in devices or []:
                    if len(self._connected) < _MAX_CONNECTIONS:
                        settled = asyncio.Event()
                        tasks.create_task(self._serve(device, sink, settled))
                        await settled.wait()
                if devices is None or len(self._connected) >= len(PODIUMS):
                    with suppress(TimeoutError):
                        await _within(self._rest_s, self._lost.wait())

    async def _scan(self, sink: Sink) -> list[BLEDevice] | None:
        """Our own boards only: a connection to any other would hide it from its own host."""
        found: dict[str, BLEDevice] = {}
        seen = asyncio.Event()

        def detected(device: BLEDevice, advertisement: AdvertisementData) -> None:
            mark = advertisement.manufacturer_data.get(names.MAKER_ID, b"")
            if device.address not in self._connected and mark[:4] == self._table:
                found[device.address] = device
                seen.set()

        try:
            async with _scanning(BleakScanner(detected, [names.SERVICE_UUID], backend=self._scanner_backend)):
                with suppress(TimeoutError):
                    await _within(_SCAN_S, seen.wait())
                    await asyncio.sleep(_GATHER_S)
        except Exception as error:  # each system's back end has errors of its own, and none may stop the game
            log.debug("Bluetooth scan failed", exc_info=True)
            if isinstance(error, TimeoutError) or "InProgress" in str(error):
                self._stalls += 1
                if self._stalls >= _STALLS_TOLD:
                    sink.notice("ble", Phrase("bluetooth_stuck"))
            else:
                sink.notice("ble", why_not(error))
            return None
        self._stalls = 0
        sink.withdraw("ble")
        return list(found.values())

    async def _serve(self, device: BLEDevice, sink: Sink, settled: asyncio.Event) -> None:
        """Sets `settled` as soon as the adapter is free for the next scan or connection."""
        connection = _Connection()

        def notified(_: object, data: bytearray) -> None:
            connection.heard = True
            sink.received(connection, bytes(data))

        client = BleakClient(
            device,
            lambda _: connection.lost(),
            [names.SERVICE_UUID],
            timeout=_CONNECT_S,
            winrt={"use_cached_services": False},
            backend=self._client_backend,
        )
        self._connected.add(device.address)
        try:
            await _within(2 * _CONNECT_S, client.connect())  # its own timeout covers only a part of it
            connection.established = True
            await _within(_CONNECT_S, client.start_notify(names.UP_UUID, notified))
            settled.set()
            await _write_until_lost(client, connection)
        except Exception:  # as for a scan; the next one finds the board again
            log.debug("Bluetooth connection to %s ended", device.address, exc_info=True)
        finally:
            with suppress(Exception):
                await _within(_SCAN_S, client.disconnect())
            sink.closed(connection)
            self._connected.discard(device.address)
            self._lost.set()
            settled.set()


@asynccontextmanager
async def _scanning(scanner: BleakScanner) -> AsyncIterator[None]:
    """A stop that fails costs nothing: BlueZ answers InProgress to it when the scan has ended already."""
    try:
        await _within(_ANSWER_S, scanner.start())
        yield
    finally:
        with suppress(Exception):
            await _within(_SCAN_S, scanner.stop())


async def _within(seconds: float, work: Awaitable[object]) -> None:
    """Not `wait_for`, which on Python 3.11 swallows a cancellation that comes just as the work ends."""
    async with asyncio.timeout(seconds):
        await work


async def _write_until_lost(client: BleakClient, connection: _Connection) -> None:
    down = client.services.get_characteristic(names.DOWN_UUID)
    while down:
        try:
            async with asyncio.timeout(_SILENCE_S):
                data = await connection.unsent.get()
                if data is None:
                    return
                size = min(down.max_write_without_response_size, _LARGEST_WRITE)
                for at in range(0, len(data), size):
                    await client.write_gatt_char(down, data[at : at + size], response=False)
        except TimeoutError:
            if not connection.heard:  # a system can hold on to a connection whose board is long gone
                return
            connection.heard = False
