"""Real bleak over Bumble's Bluetooth stack and virtual radio. No adapter of this machine is ever touched.

Each board's `bluetooth` stand-in is mirrored by a Bumble peripheral; bleak gets back ends that drive a Bumble central.
"""

import asyncio
from contextlib import asynccontextmanager, suppress
from functools import partial

from bleak.backends.characteristic import BleakGATTCharacteristic
from bleak.backends.client import BaseBleakClient
from bleak.backends.scanner import AdvertisementData, BaseBleakScanner
from bleak.backends.service import BleakGATTService, BleakGATTServiceCollection
from bleak.exc import BleakDBusError, BleakError
from bumble import core, gatt, hci
from bumble.controller import Controller
from bumble.device import Device, Peer
from bumble.host import Host
from bumble.link import LocalLink
from bumble.transport.common import AsyncPipeSink

from podium.links.ble import BleLink
from tests.emulators.radios import air

_NOTIFIES = 0x10


class _Controller(Controller):
    def on_hci_le_create_connection_cancel_command(self, command):
        """Bumble's own ignores this, so one connection that timed out would block all later ones."""
        self.pending_le_connection = None
        return super().on_hci_le_create_connection_cancel_command(command)


def _text(uuid):
    return uuid.to_hex_str("-").lower()


def _in_progress():
    return BleakDBusError("org.bluez.Error.InProgress", ["Operation already in progress"])


class Peripheral:
    """Does on Bumble what the stand-in says, and tells it what the central does."""

    def __init__(self, device, tell):
        self._device = device
        self._tell = tell
        self._connection = self._notifier = None
        device.on("connection", self._connected)

    async def do(self, event, data):
        if event == air.SERVICE:
            parts = [self._characteristic(data[at : at + 16], data[at + 16]) for at in range(16, len(data), 17)]
            self._device.add_service(gatt.Service(core.UUID.from_bytes(data[:16]), parts))
            await self._device.power_on()
        elif event == air.ADVERTISE:
            await self._device.stop_advertising()
            if data:
                await self._device.start_advertising(
                    advertising_data=data, advertising_interval_min=100, advertising_interval_max=100
                )
        elif event == air.NOTIFY and self._connection:
            await self._device.notify_subscriber(self._connection, self._notifier, data)
        elif event == air.HANG_UP and self._connection:
            await self._connection.disconnect()

    async def vanish(self):
        await self.do(air.ADVERTISE, b"")
        await self.do(air.HANG_UP, b"")

    def _characteristic(self, uuid, flags):
        value = gatt.CharacteristicValue(write=lambda _, data: self._tell(air.WRITE, data))
        properties = gatt.Characteristic.Properties(flags)
        made = gatt.Characteristic(core.UUID.from_bytes(uuid), properties, gatt.Characteristic.WRITEABLE, value)
        if flags & _NOTIFIES:
            self._notifier = made
        return made

    def _connected(self, connection):
        self._connection = connection
        connection.on("disconnection", self._disconnected)
        connection.on("connection_att_mtu_update", lambda: self._tell(air.MTU, bytes([connection.att_mtu])))
        self._tell(air.CONNECT, b"")

    def _disconnected(self, _reason):
        self._connection = None
        self._tell(air.DISCONNECT, b"")


class Adapter:
    """One computer's Bluetooth. Like BlueZ, it refuses a scan or a connection while another is under way."""

    def __init__(self, device, mtu, connect_s):
        self.device = device
        self.mtu = mtu
        self.connect_s = connect_s
        self.refusals = 0
        self.aborts = 0  # attempts that will end in BlueZ's `le-connection-abort-by-local`
        self.connected_to = []
        self.busy = False
        self.scans = 0
        self.stop_fails = False  # https://github.com/hbldh/bleak/issues/2021
        self.hangs = []  # the next calls that never return, as after a sleep: "start", "stop" or "connect"

    async def answer(self, call):
        if self.hangs[:1] == [call]:
            del self.hangs[0]
            await asyncio.Event().wait()

    def claim(self):
        if self.busy:
            self.refusals += 1
            raise _in_progress()
        self.busy = True

    def link(self, identity):
        scanner = type("Scanner", (_Scanner,), {"adapter": self})
        client = type("Client", (_Client,), {"adapter": self})
        return BleLink(identity, scanner, client, rest_s=0.5)


class _Scanner(BaseBleakScanner):
    _started = False

    def __init__(self, detection_callback, service_uuids, _mode, **_):
        super().__init__(detection_callback, service_uuids)

    async def start(self):
        await self.adapter.answer("start")
        self.adapter.claim()
        self.adapter.scans += 1
        self._started = True
        self.adapter.device.on("advertisement", self._heard)
        # Shielded: Bumble's host is confused by the answer to a command that was cancelled.
        await asyncio.shield(self.adapter.device.start_scanning(active=False))

    async def stop(self):
        if not self._started:
            return
        self.adapter.device.remove_listener("advertisement", self._heard)
        try:
            await asyncio.shield(self.adapter.device.stop_scanning())
        finally:
            self.adapter.busy = False
        await self.adapter.answer("stop")
        if self.adapter.stop_fails:
            raise _in_progress()

    def _heard(self, advertisement):
        fields = advertisement.data
        uuids = [_text(uuid) for uuid in fields.get(fields.COMPLETE_LIST_OF_128_BIT_SERVICE_CLASS_UUIDS) or []]
        if self.is_allowed_uuid(uuids):
            makers = dict(fields.get_all(fields.MANUFACTURER_SPECIFIC_DATA))
            data = AdvertisementData(None, makers, {}, uuids, None, -60, ())
            address = str(advertisement.address)
            self.call_detection_callbacks(self.create_or_update_device(address, address, None, None, data), data)


class _Client(BaseBleakClient):
    _peer = None

    @property
    def mtu_size(self):
        return self._peer.connection.att_mtu if self._peer else 23

    @property
    def is_connected(self):
        return self._peer is not None

    async def connect(self, pair, **_):
        await self.adapter.answer("connect")
        self.adapter.claim()
        try:
            await asyncio.sleep(self.adapter.connect_s)
            while self.adapter.aborts:  # bleak's BlueZ back end reports a disconnection, and tries again by itself
                self.adapter.aborts -= 1
                self._lost(None)
            async with asyncio.timeout(self._timeout):
                connection = await self.adapter.device.connect(hci.Address(self.address))
            connection.on("disconnection", self._lost)
            self._peer = Peer(connection)
            self.adapter.connected_to.append(self.address)
            if self.adapter.mtu:
                await self._peer.request_mtu(self.adapter.mtu)
            await self._discover()
        except core.BaseBumbleError as error:
            raise BleakError(str(error)) from error
        finally:
            self.adapter.busy = False

    async def disconnect(self):
        if self._peer:
            await self._peer.connection.disconnect()

    async def start_notify(self, characteristic, callback, **_):
        await characteristic.obj.subscribe(lambda data: callback(bytearray(data)))

    async def write_gatt_char(self, characteristic, data, response):
        if not self._peer or len(data) > self.mtu_size - 3:
            raise BleakError("not connected, or too long for the MTU")
        await characteristic.obj.write_value(bytes(data), response)

    async def _unused(self, *_, **__):
        raise NotImplementedError

    pair = unpair = read_gatt_char = read_gatt_descriptor = write_gatt_descriptor = stop_notify = _unused

    async def _discover(self):
        peer, self.services = self._peer, BleakGATTServiceCollection()
        for found in await peer.discover_services():
            service = BleakGATTService(found, found.handle, _text(found.uuid))
            self.services.add_service(service)
            for part in await found.discover_characteristics():
                self.services.add_characteristic(
                    BleakGATTCharacteristic(part, part.handle, _text(part.uuid), [], lambda: self.mtu_size - 3, service)
                )

    def _lost(self, _reason):
        self._peer = None
        if self._disconnected_callback:
            self._disconnected_callback()


class Room:
    """Everything that is in radio reach of everything else."""

    def __init__(self):
        self._link = LocalLink()
        self._devices = 0

    async def adapter(self, mtu=None, connect_s=0):
        """With no `mtu`, none is ever exchanged and it stays 23."""
        device = self._device()
        await device.power_on()
        return Adapter(device, mtu, connect_s)

    def peripheral(self, tell):
        return Peripheral(self._device(), tell)

    @asynccontextmanager
    async def bridge(self):
        """Gives the loopback port at which stand-ins in other processes join the room."""
        async with await asyncio.start_server(self._serve, "127.0.0.1", 0) as server:
            yield server.sockets[0].getsockname()[1]

    async def _serve(self, reader, writer):
        peripheral = self.peripheral(partial(_write_event, writer))
        with suppress(ConnectionError, asyncio.CancelledError):
            async for line in reader:
                await peripheral.do(*air.decode(line))
            await peripheral.vanish()
        writer.close()

    def _device(self):
        self._devices += 1
        address = f"F0:00:00:00:00:{self._devices:02X}"
        controller = _Controller(address, link=self._link, public_address=address)
        return Device(address=hci.Address(address), host=Host(controller, AsyncPipeSink(controller)))


def _write_event(writer, event, data):
    if not writer.is_closing():
        writer.write(air.encode(event, data))
