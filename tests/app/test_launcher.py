import configparser
import shlex
import subprocess
import sys

import pytest

from podium.cli import main
from podium.desktop.launcher import make_launcher
from podium.web import console
from podium.web.host import HostOptions
from podium.web.listener import PortError
from tests.app.hosts import PATIENCE_S, running

AWKWARD = "Zoé's 100% $games & more"


@pytest.mark.skipif(sys.platform == "win32", reason="runs a shell script")
def test_a_second_double_click_shows_the_host_that_is_running(tmp_path):
    folder = tmp_path / AWKWARD
    launcher = make_launcher(folder, [], tmp_path, "darwin")
    with running(folder) as app:
        done = subprocess.run([launcher], env={"BROWSER": "echo"}, capture_output=True, text=True, timeout=PATIENCE_S)
        assert (done.returncode, done.stdout, done.stderr) == (0, app.url + "\n", "")


def test_the_desktop_entry_escapes_as_its_specification_asks(tmp_path):
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(make_launcher(tmp_path / AWKWARD, [], tmp_path, "linux"), encoding="utf-8")
    line = entry["Desktop Entry"]["Exec"]
    assert shlex.split(line)[0] == sys.executable
    assert line.endswith("""Zoé's 100%% \\\\$games & more\"""")


def test_the_batch_file_keeps_accents_and_percent_signs(tmp_path):
    text = make_launcher(tmp_path / AWKWARD, [], tmp_path, "win32").read_bytes().decode()
    assert text.startswith("@echo off\r\nchcp 65001")
    assert """Zoé's 100%% $games & more"\r\n""" in text


def test_a_launch_uses_the_podiums_of_last_time(tmp_path):
    for simulated in (True, False):
        with running(tmp_path) as app:
            app.act("host", "source", simulated=simulated)
        with running(tmp_path, simulated=None) as app:
            assert app.state()["host"]["simulated"] is simulated


def test_a_launch_leaves_a_busy_port(tmp_path, monkeypatch):
    tried = []

    def run(options: HostOptions, open_browser):
        tried.append(options.port)
        if options.port:
            raise PortError

    monkeypatch.setattr(console, "run", run)
    console.launch(tmp_path, 8765, frozenset(), None)
    assert tried == [8765, 0]


@pytest.mark.skipif(sys.platform != "linux", reason="reads the desktop entry")
@pytest.mark.parametrize("made_by", ["the command", "the dashboard"])
def test_a_launcher_leaves_bluetooth_off_if_its_maker_did(tmp_path, monkeypatch, made_by):
    def podium(*words):
        with pytest.raises(SystemExit, match="0"):
            main(list(words))

    monkeypatch.setattr("podium.desktop.launcher._desktop", lambda: tmp_path)
    if made_by == "the command":
        podium("launcher", "--links", "USB", "--data-dir", str(tmp_path / "data"))
    else:
        with running(tmp_path / "data", link_kinds=frozenset({"usb"})) as app:
            app.act("host", "launcher")
    entry, used = configparser.ConfigParser(interpolation=None), []
    entry.read(tmp_path / "smart-podium.desktop", encoding="utf-8")
    monkeypatch.setattr(console, "run", lambda options, open_browser: used.append(options.link_kinds))
    podium(*shlex.split(entry["Desktop Entry"]["Exec"])[4:])
    assert used == [{"usb"}]
