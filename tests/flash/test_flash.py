"""`podium flash` with the real mpremote, against real MicroPython on a littlefs image."""

import io
import json
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
from rich.console import Console

from podium.flash import FlashError, job
from podium.flash.build import compile_firmware, read_files
from podium.flash.choices import FlashChoices, Wifi
from podium.flash.repl import connect
from podium.links.identity import Identity
from podium_fw import settings
from tests.tools import ROOT

Relay = pytest.importorskip("tests.flash.relay", reason="needs a pty", exc_type=ImportError).Relay

CALIBRATED = {"colour": "blue", "zero_counts": 84000, "counts_per_kg": 2150000}
PASSWORD = "sawdust & spangles"


class Desk:
    """A computer with a board plugged in."""

    def __init__(self, folder, relay):
        self.folder = folder
        self.relay = relay
        self.said = io.StringIO()

    def job(self, **choices):
        choices = FlashChoices(Identity.load(self.folder).board_settings(), **choices)
        console = Console(file=self.said)
        return job.FlashJob(self.relay.port, self.folder, choices, console, self._esptool, 60, 1000)

    def _esptool(self, port, image):
        self.relay.erase()

    def put(self, files):
        with connect(self.relay.port, 60) as repl:
            for path, content in files.items():
                repl.write(path, content, "draft")

    def get(self, *paths):
        with connect(self.relay.port, 60) as repl:
            return [repl.read(path) for path in paths]

    def settings(self):
        return settings.decode(self.get(settings.FILE)[0])

    def mpremote(self, *arguments):
        command = [sys.executable, "-m", "mpremote", "connect", self.relay.port, *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=True, timeout=100).stdout


@pytest.fixture(scope="module")
def firmware(tmp_path_factory):
    return compile_firmware(tmp_path_factory.mktemp("firmware"))


@pytest.fixture
def plug(tmp_path, firmware, monkeypatch):
    monkeypatch.setattr(job, "compile_firmware", lambda _: firmware)
    relays = []

    def plug(**options):
        relays.append(Relay(tmp_path / "board", **options).__enter__())
        return Desk(tmp_path, relays[-1])

    yield plug
    for relay in relays:
        relay.__exit__()


def test_the_command_sets_a_new_board_up_and_mpremote_still_gets_in(plug, tmp_path):
    desk = plug()
    command = ["flash", "--port", desk.relay.port, "--colour", "Red", "--data-dir", str(tmp_path)]
    said = subprocess.check_output([sys.executable, "-c", f"from podium.cli import main; main({command})"], text=True)
    for words in ("100%", "Board c4000001 is the red podium, on BLE", "80 samples a second", "PN5180"):
        assert words in said
    assert "Warning" not in said
    listing = desk.mpremote("resume", "exec", "import os; print(sorted(os.listdir('/')))")
    assert "['main.py', 'podium_fw', 'settings.json']" in listing
    # Ten minutes at the prompt: the watchdog was running, and must not bite.
    wait = "from tests.emulators.board import Board; Board.current.spend(600_000_000); print(Board.current.watchdog_ms)"
    assert desk.mpremote("resume", "exec", wait).split() == ["3600000"]
    assert desk.settings() == {**Identity.load(tmp_path).board_settings(), "colour": "red", "link": "ble"}


def test_an_upgrade_keeps_the_calibration_and_drops_old_files(plug, firmware):
    desk = plug(reader="mfrc522")
    desk.job().run()
    desk.put({settings.FILE: settings.encode(CALIBRATED), "podium_fw/app.py": b"raise SystemExit"})
    health = desk.job().run()
    assert (health.calibrated, health.counts_per_kg, health.reader) == (True, 2150000, "rc522")
    assert "is the blue podium" in desk.said.getvalue()
    app = read_files(firmware)["podium_fw/app.mpy"]
    assert desk.get("podium_fw/app.py", "podium_fw/app.mpy") == [None, app]


def test_wifi_is_set_and_no_password_is_shown_or_stored_here(plug, tmp_path):
    desk = plug()
    broker = {"broker_host": "127.0.0.1", "broker_port": 9, "broker_user": "podium", "broker_password": "hoop-la!"}
    desk.job(wifi=Wifi("Big top", PASSWORD + "?"), broker=broker).run()
    stored = desk.settings()
    assert (stored["link"], stored["wifi_password"], stored["broker_password"]) == ("mqtt", PASSWORD + "?", "hoop-la!")
    assert "The Wi-Fi password is wrong" in desk.said.getvalue()
    here = desk.said.getvalue() + "".join(path.read_text() for path in tmp_path.glob("*.json"))
    assert PASSWORD not in here
    assert "hoop-la!" not in here


def test_wiring_faults_are_named(plug):
    desk = plug(reader=None, sps=10)
    desk.job().run()
    assert "The tag reader is missing" in desk.said.getvalue()
    assert "only 10 samples a second" in desk.said.getvalue()
    desk.said = io.StringIO()
    assert desk.job(reader="none").run().reader == "none"
    assert "missing" not in desk.said.getvalue()


def test_the_calibration_outlives_an_erase_even_if_esptool_then_fails(plug, write_image, tmp_path):
    desk = plug()
    desk.put({settings.FILE: settings.encode({**CALIBRATED, "wifi_password": PASSWORD})})

    def erase_and_fail(port, image):
        desk.relay.erase()
        raise FlashError("esptool failed")

    with pytest.raises(FlashError, match="esptool failed"):
        replace(desk.job(), write_image=erase_and_fail).run(write_image())
    backup = tmp_path / "calibration-c4000001.json"
    assert json.loads(backup.read_text()) == {"version": 1, **CALIBRATED}
    assert desk.get(settings.FILE) == [None]
    assert desk.job().run(write_image()).counts_per_kg == 2150000
    assert not backup.exists()


def test_a_version_1_backup_opens(tmp_path):
    shutil.copy(ROOT / "tests/fixtures/v1/calibration-c4000001.json", tmp_path)
    assert job.Backup(tmp_path, "c4000001").read() == {**CALIBRATED, "reader": "rc522"}


def test_a_cable_pulled_in_mid_copy_loses_nothing(plug):
    desk = plug()
    desk.put({settings.FILE: settings.encode(CALIBRATED)})
    desk.relay.cut_after = 20_000
    with pytest.raises(FlashError, match="stopped answering"):
        desk.job().run()
    assert plug().job().run().counts_per_kg == 2150000


def test_someone_elses_program_and_damaged_settings_are_kept_aside(plug):
    desk = plug()
    desk.put({"main.py": b"print('mine')", settings.FILE: b"{oops"})
    desk.job().run()
    assert desk.get("main.old", settings.DAMAGED) == [b"print('mine')", b"{oops"]


def test_a_firmware_that_does_not_start_is_not_called_done(plug, monkeypatch):
    broken = {"main.py": b"import podium_fw.app", "podium_fw/__init__.py": b""}
    monkeypatch.setattr(job, "read_files", lambda folder: broken)
    listen = job.verify.listen
    monkeypatch.setattr(job.verify, "listen", lambda port, table, settle_ms, _: listen(port, table, settle_ms, 1))
    with pytest.raises(FlashError, match="does not run"):
        plug().job().run()


def test_a_newer_board_is_left_alone(plug):
    desk = plug()
    desk.put({settings.FILE: b'{"version": 2}'})
    with pytest.raises(FlashError, match="upgrade smart-podium"):
        desk.job().run()
    assert desk.get(settings.FILE, "main.py") == [b'{"version": 2}', None]


@pytest.mark.parametrize(("board", "cause"), [({"is_esp32": False}, "ESP32-WROOM"), ({"blocks": 10}, "flash is full")])
def test_an_unfit_board_is_refused(plug, board, cause):
    with pytest.raises(FlashError, match=cause):
        plug(**board).job().run()


def test_a_port_in_use_is_named_as_such(plug):
    desk = plug()
    with connect(desk.relay.port, 60), pytest.raises(FlashError, match="another program"):
        desk.job().run()
