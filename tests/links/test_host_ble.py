"""The host's BLE link: real bleak on Bumble, with the boards' own BLE code at the other end."""

import asyncio
from contextlib import AsyncExitStack

import pytest
from bleak.exc import BleakBluetoothNotAvailableError, BleakBluetoothNotAvailableReason

from podium.links import adapter as why
from podium.links.ble import BleLink
from podium.tabletop.table import PODIUMS
from tests.links.bumble_air import Room
from tests.links.live import Host, MemoryLink, background, run_without_waiting, until
from tests.links.radio_rigs import BleRig
from tests.links.rig import IDENTITY, STRANGER, Rig, settings


class BoardInRoom(BleRig):
    def __init__(self, room, number, stored, grams):
        super().__init__(stored, board=number.to_bytes(4))
        self.grams = grams
        self.peripheral = room.peripheral(lambda *event: self.radio.air.to_board.append(event))

    def exchange(self):
        self.step_board()

    async def live(self):
        while True:
            await asyncio.sleep(0.02)
            self.run(20)
            while self.radio.air.from_board:
                await self.peripheral.do(*self.radio.air.from_board.pop(0))


def test_three_boards_are_connected_one_at_a_time_and_again_when_lost():
    """https://github.com/hbldh/bleak/issues/1036"""

    async def scenario():
        room, host = Room(), Host()
        adapter = await room.adapter(mtu=185, connect_s=2)
        boards = [BoardInRoom(room, at, settings(colour), 10 * at) for at, colour in enumerate(PODIUMS, 1)]
        async with AsyncExitStack() as stack:
            for board in boards:
                await stack.enter_async_context(background(board.live()))
            await stack.enter_async_context(host.running(adapter.link(IDENTITY)))
            await until(lambda: host.grams() == {"red": 10, "yellow": 20, "blue": 30})
            for board in boards[:2]:
                await board.peripheral.vanish()
                board.grams += 5
            await until(lambda: host.grams() == {"red": 15, "yellow": 25, "blue": 30})
        assert (adapter.refusals, host.notices, host.breaks()) == (0, [], sorted(PODIUMS))

    run_without_waiting(scenario())


def test_a_connection_that_bleak_makes_at_its_second_try_is_kept():
    async def scenario():
        room, host = Room(), Host()
        adapter = await room.adapter()
        adapter.aborts = 1
        async with background(BoardInRoom(room, 1, settings(), 10).live()), host.running(adapter.link(IDENTITY)):
            await until(lambda: host.grams() == {"red": 10})
        assert len(adapter.connected_to) == 1

    run_without_waiting(scenario())


@pytest.mark.parametrize(
    "fault", [{"stop_fails": True}, {"hangs": ["start"]}, {"hangs": ["stop"]}, {"hangs": ["connect"]}], ids=str
)
def test_a_board_is_found_though_bluez_fails_to_stop_or_never_answers_a_call(fault):
    async def scenario():
        room, host = Room(), Host()
        adapter = await room.adapter()
        vars(adapter).update(fault)
        async with background(BoardInRoom(room, 1, settings(), 10).live()), host.running(adapter.link(IDENTITY)):
            await until(lambda: host.grams() == {"red": 10})
        assert (adapter.hangs, host.notices) == ([], [])

    run_without_waiting(scenario())


@pytest.mark.parametrize("fault", [{"busy": True}, {"hangs": ["start"] * 3}], ids=["InProgress", "no answer"])
def test_an_adapter_that_stays_stuck_is_named_until_it_scans_again(fault):
    """https://github.com/bluez/bluez/issues/1554"""

    async def scenario():
        adapter = await Room().adapter()
        vars(adapter).update(fault)
        async with host.running(adapter.link(IDENTITY)):
            await until(lambda: host.notices)
            adapter.busy = False
            await until(lambda: host.withdrawn)

    host = Host()
    run_without_waiting(scenario())
    assert [notice.partition(".")[0] for notice in host.withdrawn] == ["Bluetooth does not answer"]


def test_nothing_is_scanned_for_while_three_podiums_play_on_another_link():
    async def scenario():
        adapter, host = await Room().adapter(), Host()
        cables = MemoryLink(*(Rig(settings(colour), board=at.to_bytes(4)) for at, colour in enumerate(PODIUMS)))
        async with host.running(adapter.link(IDENTITY), cables):
            await asyncio.sleep(12)
            assert (len(host.grams()), adapter.scans) == (3, 1)
            host.hub.closed(cables.rigs[0].wire)
            cables.rigs[0].exchange = lambda: None
            await until(lambda: adapter.scans > 1)

    run_without_waiting(scenario())


def test_a_neighbours_board_is_left_alone():
    async def scenario():
        room, host = Room(), Host()
        adapter = await room.adapter()
        theirs, ours = BoardInRoom(room, 1, settings("blue", STRANGER), 70), BoardInRoom(room, 2, settings(), 10)
        async with background(theirs.live()), background(ours.live()), host.running(adapter.link(IDENTITY)):
            await until(lambda: host.grams() == {"red": 10})
            await asyncio.sleep(10)
        assert len(adapter.connected_to) == 1

    run_without_waiting(scenario())


def unavailable(reason):
    return BleakBluetoothNotAvailableError("", BleakBluetoothNotAvailableReason[reason])


@pytest.mark.parametrize(
    ("error", "rfkill", "notice"),
    [
        (FileNotFoundError(2, "no D-Bus"), "", "No Bluetooth adapter was found"),
        (ValueError("a back end's own surprise"), "", "No Bluetooth adapter"),
        (unavailable("NO_BLUETOOTH"), "", "No Bluetooth adapter"),
        (unavailable("POWERED_OFF"), "", "Bluetooth is turned off"),
        (unavailable("POWERED_OFF"), "soft", "rfkill unblock bluetooth"),
        (unavailable("POWERED_OFF"), "hard", "a switch or a key"),
        (unavailable("DENIED_BY_UNKNOWN"), "", "not allowed"),
    ],
)
def test_no_bluetooth_is_one_line_that_goes_once_it_works(error, rfkill, notice, tmp_path, monkeypatch):
    for name, radio, blocked in (("rfkill0", "wlan", "hard"), ("rfkill1", "bluetooth", rfkill)):
        (tmp_path / name).mkdir()
        for file, text in {"type": radio, "soft": int(blocked == "soft"), "hard": int(blocked == "hard")}.items():
            (tmp_path / name / file).write_text(f"{text}\n")
    monkeypatch.setattr(why, "_RFKILL", tmp_path)
    failures = [error] * 3

    class Scanner:
        def __init__(self, *_, **__):
            if failures:
                raise failures.pop()

        async def start(self):
            pass

        stop = start

    async def scenario():
        async with host.running(BleLink(IDENTITY, Scanner, Scanner)):
            await until(lambda: host.withdrawn)

    host = Host()
    run_without_waiting(scenario())
    assert ([notice in line for line in host.notices], host.withdrawn, failures) == ([True], host.notices, [])
