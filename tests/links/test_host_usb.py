"""The host's USB link: real pyserial on pseudo-terminals. No real port is listed or opened."""

import asyncio
import json
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from serial.tools.list_ports_common import ListPortInfo

from podium.links import ports
from podium.links.port_book import PortBook
from podium.tabletop.table import PODIUMS
from tests.links.live import Host, Terminal, background, keep_time, until, usb_link
from tests.links.rig import Rig, settings

BOOT_TEXT = (
    b"~AQHEAAAB\xff\xfe\x00ets Jul 29 2019 12:21:46\r\n\r\nrst:0x1 (POWERON_RESET),boot:0x13\r\n~\x80entry 0x4008"
)


class CabledRig(Rig):
    def __init__(self, terminal, **options):
        super().__init__(kind="usb", **options)
        self.terminal = terminal
        self.deaf_until_ms = 0

    def exchange(self):
        data = self.wire.take(self.board_ms)
        if self.terminal.path.exists():
            self.terminal.write(data)
            heard = self.terminal.read()
            if self.now_ms >= self.deaf_until_ms:
                self.wire.send(heard)


class Desk:
    """A computer's sockets and its data folder. `opened` lists every opening of a port, by name."""

    def __init__(self, folder):
        self.folder = folder
        self.terminals = []
        self.rigs = []
        self.opened = []
        self.listings = []
        self.on_open = lambda: None

    def device(self, name, label=""):
        self.terminals.append(Terminal(self.folder / name, label))
        return self.terminals[-1]

    def podium(self, colour, known=True, **options):
        board = bytes([0, 0, 0, len(self.rigs)])
        self.rigs.append(CabledRig(self.device(colour), stored=settings(colour), board=board, **options))
        if known:  # as `podium flash` leaves it
            PortBook(self.folder).found_podium(self.terminals[-1].port)
        return self.rigs[-1]

    def run(self, scenario, **pace):
        """One run of the host."""

        async def whole():
            link = usb_link(self.terminals, self.book, lambda: self.listings.append(1), **pace)
            async with background(keep_time(*self.rigs)), host.running(link):
                await scenario(host)

        host = Host()
        self.book = PortBook(self.folder)
        self.opened.clear()
        asyncio.run(whole())
        return host

    def unopened(self):
        return {port.key: stance for port, stance in self.book.unopened}

    async def scans(self):
        """Long enough for any port to have been opened, and tried again."""
        before = len(self.listings)
        await until(lambda: len(self.listings) > before + 12)


@pytest.fixture
def desk(tmp_path, monkeypatch):
    desk, open_port = Desk(tmp_path), ports.open_port

    def open_and_note(name):
        desk.opened.append(name.rpartition("/")[2])
        port = open_port(name)
        desk.on_open()
        return port

    monkeypatch.setattr(ports, "open_port", open_and_note)
    yield desk
    for terminal in desk.terminals:
        terminal.unplug()


async def all_found(host):
    await until(lambda: len(host.grams()) == 3)


def test_a_board_that_reboots_when_its_port_opens_is_followed_with_its_stack(desk):
    """https://github.com/pyserial/pyserial/issues/729"""
    rig = desk.podium("red", ticks_ms=700_000)

    def reboot():
        rig.terminal.write(BOOT_TEXT)
        rig.deaf_until_ms = rig.now_ms + 300
        rig.boot()

    async def scenario(host):
        loop = asyncio.get_running_loop()
        desk.on_open = lambda: loop.call_soon_threadsafe(reboot)
        for rig.grams in (131, 85):
            await until(lambda: host.grams() == {"red": rig.grams})
            rig.terminal.unplug()
            await until(lambda: not host.grams())
            rig.terminal.plug()

    assert (desk.run(scenario).notices, rig.boots >= 3) == ([], True)


def test_a_board_that_browns_out_before_its_first_frame_is_named_and_found_once_it_runs(desk):
    rig = desk.podium("red")
    desk.on_open = lambda: rig.terminal.write(b"E BOD: Brownout detector was triggered\r\n" + BOOT_TEXT)
    rig.exchange = lambda: None

    async def scenario(host):
        await until(lambda: host.notices)
        del rig.exchange
        await until(host.grams)

    host = desk.run(scenario, patience_s=0.3)
    assert host.notices[0].startswith(f"The board on {rig.terminal.path} keeps restarting, which a weak supply causes")
    assert host.withdrawn == host.notices


@pytest.mark.parametrize("why_opened", ["a podium had its socket", "the user said yes"])
def test_a_silent_device_is_sent_nothing_and_never_opened_unasked_again(desk, why_opened):
    printer = desk.device("printer")
    desk.on_open = lambda: printer.write(b"ok T:21.0 /0.0\n")
    if why_opened == "a podium had its socket":
        PortBook(desk.folder).found_podium(printer.port)

    async def tried(host):
        if why_opened == "the user said yes":
            desk.book.answer(printer.port, may_try=True)
        await until(lambda: host.notices)
        await desk.scans()
        assert desk.unopened() == {"printer": "silent"}
        assert printer.read() == b""
        printer.unplug()
        printer.plug()
        await until(lambda: desk.unopened() == {"printer": "ask"})

    async def next_start(host):
        await desk.scans()
        assert (desk.opened, desk.unopened()) == ([], {"printer": "ask"})

    (notice,) = desk.run(tried, patience_s=0.1).notices
    assert (desk.opened, notice.startswith(f"No podium answers on {printer.path}")) == (["printer"], True)
    desk.run(next_start)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("how", ["unlocked", "lock file", "flock"])
def test_a_port_that_another_program_holds_is_left_alone_until_it_is_free(desk, how, monkeypatch):
    path = desk.podium("red").terminal.path
    monkeypatch.setattr(ports, "_LOCK_FOLDER", desk.folder)

    async def scenario(host):
        await until(lambda: host.notices)
        assert desk.opened == []
        other_program.close()
        await until(lambda: host.grams() == {"red": 0})

    with ExitStack() as other_program:
        if how == "unlocked":
            with path.open("rb") as port:
                other_program.callback(other_program.enter_context(subprocess.Popen(["sleep", "99"], stdin=port)).kill)
        elif how == "lock file":
            lock = desk.folder / f"LCK..{path.resolve().name}"
            lock.write_text("         1\n")
            other_program.callback(lock.unlink)
        else:
            other_program.enter_context(ports.open_port(str(path)))
        host = desk.run(scenario)
    assert (["in use by another program" in notice for notice in host.notices], host.withdrawn) == (
        [True],
        host.notices,
    )


def test_an_unknown_port_is_asked_about_and_the_table_remembers_both_answers(desk):
    printer = desk.device("printer")
    desk.device("stick", "ITead Sonoff Zigbee 3.0 USB Dongle Plus")
    red = desk.podium("red", known=False).terminal

    async def first_time(host):
        await desk.scans()
        assert (desk.opened, desk.unopened()) == ([], {"printer": "ask", "stick": "not_a_podium", "red": "ask"})
        desk.book.answer(printer.port, may_try=False)
        desk.book.answer(red.port, may_try=True)
        await until(host.grams)

    async def later(host):
        await until(host.grams)
        await desk.scans()
        assert desk.unopened() == {"printer": "not_a_podium", "stick": "not_a_podium"}

    desk.run(first_time)
    assert desk.opened == ["red"]
    desk.run(later)
    assert desk.opened == ["red"]


def test_a_whole_table_lists_no_ports_and_one_that_loses_a_podium_opens_no_other(desk):
    for colour in PODIUMS:
        desk.podium(colour)
    desk.device("printer")

    async def scenario(host):
        await all_found(host)
        await until(lambda: not desk.unopened())
        listings = len(desk.listings)
        await asyncio.sleep(0.2)
        assert len(desk.listings) == listings
        desk.terminals.pop(0).unplug()
        await desk.scans()
        assert desk.unopened() == {"printer": "ask"}

    desk.run(scenario)
    assert set(desk.opened) == set(PODIUMS)


def test_nobody_is_asked_about_a_port_while_the_radios_may_still_bring_the_podiums(desk):
    desk.device("printer")

    async def scenario(host):
        await desk.scans()
        assert (desk.opened, desk.unopened()) == ([], {})

    desk.run(scenario, radios_s=60)


def test_the_answers_of_release_1_1_are_kept(tmp_path):
    stances = {"podium": "open", "refused": "not_a_podium", "passed_over": "ask"}
    entries = {role: {"role": role, "silent_plugging": None} for role in stances}
    (tmp_path / "ports.json").write_text(json.dumps({"version": 1, "ports": entries, "was_whole": True}))
    assert {role: PortBook(tmp_path).stance(ports.Port("COM4", key=role)) for role in stances} == stances


def test_macos_is_asked_for_its_ports_only_when_they_have_changed(tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(ports, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(ports, "_DEVICE_FOLDER", tmp_path)
    monkeypatch.setattr(ports.list_ports, "comports", lambda: asked.append(1) or [])
    for plugged_in in ("cu.usbserial-1", "cu.usbserial-2"):
        (tmp_path / plugged_in).touch()
        for _ in range(3):
            ports.likely_ports()
    assert len(asked) == 2


def listed(monkeypatch, *devices):
    """As pyserial lists them: (name, vid, location, product)."""
    infos = []
    for device in devices:
        infos.append(ListPortInfo(device[0], skip_link_detection=True))
        infos[-1].vid, infos[-1].location, infos[-1].product = device[1:]
    monkeypatch.setattr(ports.list_ports, "comports", lambda: infos)
    return ports.likely_ports()


def test_only_ports_with_an_esp32_boards_usb_chip_are_listed(monkeypatch):
    makers = {"COM1": None, "COM3": 0x10C4, "COM4": 0x2341, "COM5": 0x1A86}
    found = listed(monkeypatch, *((name, maker, None, None) for name, maker in makers.items()))
    assert list(map(str, found)) == ["COM3 (Silicon Labs)", "COM5 (WCH)"]


def test_a_board_with_two_drivers_on_macos_is_one_port_and_a_chip_with_two_channels_is_two(monkeypatch):
    """https://github.com/espressif/esptool/issues/280"""
    found = listed(
        monkeypatch,
        ("/dev/cu.usbserial-0001", 0x10C4, "20-1", "CP2102"),
        ("/dev/cu.SLAB_USBtoUART", 0x10C4, "20-1", "CP2102"),
        ("/dev/cu.usbserial-3", 0x10C4, "20-2", "CP2102"),
        ("/dev/cu.usbmodem5735", 0x1A86, "20-3", "USB Single Serial"),
        ("/dev/cu.wchusbserial5735", 0x1A86, "20-3", "USB Single Serial"),
        ("/dev/cu.usbserial-14400", 0x0403, "20-4", "Dual RS232-HS"),
        ("/dev/cu.usbserial-14401", 0x0403, "20-4", "Dual RS232-HS"),
    )
    names = ["SLAB_USBtoUART", "usbserial-14400", "usbserial-14401", "usbserial-3", "wchusbserial5735"]
    assert [port.name.removeprefix("/dev/cu.") for port in found] == names
    assert (len({port.key for port in found}), found[0].twins) == (5, ("/dev/cu.usbserial-0001",))
