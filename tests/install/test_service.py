"""`podium service`. The only programs on the PATH are stand-ins, so this machine's systemd is never reached."""

import getpass
import os
import shlex
import subprocess
import sys

import pytest

from podium.cli import main
from tests.install.user import linux_only
from tests.tools import need

pytestmark = linux_only

UNIT = "smart-podium.service"
STAND_IN = """#!/bin/sh
call="${0##*/} $*"
echo "$call" >> "$CALLS"
case "$call" in
    *"${FAILS:-nothing}"*) echo "Access denied." >&2; exit 1;;
    *show-user*) echo "$LINGERS";;
esac
"""


@pytest.fixture
def podium(tmp_path, monkeypatch, capsys):
    """Returns the status, the message, and the calls that change something."""
    (tmp_path / "bin").mkdir()
    for name in ("systemctl", "loginctl"):
        (tmp_path / "bin" / name).write_text(STAND_IN)
        (tmp_path / "bin" / name).chmod(0o755)
    calls = tmp_path / "bin" / "calls"
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)

    def podium(*words, **env):
        calls.write_text("")
        places = {"PATH": "bin", "XDG_CONFIG_HOME": "config", "XDG_DATA_HOME": "data", "CALLS": calls}
        with monkeypatch.context() as patch, pytest.raises(SystemExit) as end:
            for name, value in ({name: tmp_path / place for name, place in places.items()} | env).items():
                patch.setenv(name, str(value))
            main(["service", *words])
        made = [call for call in calls.read_text().splitlines() if "show-user" not in call and "reload" not in call]
        return end.value.code, capsys.readouterr().err, made

    return podium


def files(folder):
    return [path.relative_to(folder).as_posix() for path in folder.rglob("*.*")]


def test_into_writes_one_unit_that_systemd_accepts_and_nothing_else(podium, tmp_path):
    data = tmp_path / 'Zoé\'s "100%" $games'
    assert podium("install", "--into", "units", "--links", "usb", "--screens", "--data-dir", data.name) == (0, "", [])
    assert (sorted(path.name for path in tmp_path.iterdir()), files(tmp_path)) == (["bin", "units"], [f"units/{UNIT}"])
    lines = dict(line.split("=", 1) for line in (tmp_path / "units" / UNIT).read_text().splitlines() if "=" in line)
    command = [word.replace("%%", "%").replace("$$", "$") for word in shlex.split(lines["ExecStart"])]
    assert (command[0], lines["Restart"], lines["StartLimitIntervalSec"]) == (sys.executable, "on-failure", "0")
    assert command[4:] == ["play", "--at-boot", "--screens", "--links", "usb", "--data-dir", str(data)]
    with pytest.raises(SystemExit, match="0"):  # `play` has every one of those flags
        main([*command[4:], "--help"])
    for manager in ("--user", "--system"):
        verify = [need("systemd-analyze"), manager, "verify", tmp_path / "units" / UNIT]
        done = subprocess.run(verify, env={"XDG_RUNTIME_DIR": str(tmp_path)}, capture_output=True, text=True)
        assert (done.returncode, UNIT in done.stdout + done.stderr) == (0, False), done
    assert (podium("remove", "--into", "units"), files(tmp_path / "units")) == ((0, "", []), [])


@pytest.mark.parametrize("lingered", ["yes", "no"])
def test_remove_undoes_what_install_did_and_no_more(podium, tmp_path, lingered):
    def linger(verb):
        return [f"loginctl {verb}-linger {getpass.getuser()}"] * (lingered == "no")

    starts = [f"systemctl --user enable {UNIT}", f"systemctl --user restart {UNIT}"]
    assert podium("install", LINGERS=lingered) == (0, "", [*linger("enable"), *starts])
    assert podium("install", "--screens", LINGERS="yes") == (0, "", starts)
    assert files(tmp_path) == [f"config/systemd/user/{UNIT}"]
    assert podium("remove") == (0, "", [f"systemctl --user disable --now {UNIT}", *linger("disable")])
    assert files(tmp_path) == []


@pytest.mark.parametrize(
    ("words", "env", "cause"),
    [
        ("install", {"FAILS": "daemon-reload"}, "Access denied"),
        ("install", {"FAILS": "enable-linger"}, "sudo loginctl enable-linger"),
        ("install", {"FAILS": "restart"}, "restart smart-podium.service` failed"),
        ("install", {"PATH": "/nowhere"}, "no systemd"),
        ("install --links wifi", {}, "'wifi'"),
        ("install --mqtt mqtt://me:s3cret@127.0.0.1", {}, "PODIUM_MQTT_PASSWORD"),
        ("install --into bin/systemctl", {}, "systemctl"),
        ("install --data-dir bin/systemctl", {}, "needs a folder"),
        ("remove", {}, "nothing to remove"),
    ],
)
def test_a_failure_is_one_line_and_leaves_no_unit(podium, tmp_path, words, env, cause):
    status, message, _ = podium(*words.split(), **env)
    assert (status, message.count("\n"), cause in message, files(tmp_path)) == (1, 1, True, []), message


def test_sudo_is_refused(podium, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    status, message, calls = podium("install")
    assert (status, "without sudo" in message, calls) == (1, True, [])
