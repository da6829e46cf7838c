"""The systemd unit that starts the host at boot.

It is a user's own unit, so it needs no root and shares that user's sound server. Such a unit cannot be ordered after
the network or Bluetooth. The host waits for those itself, which also covers one that comes late or goes away.
"""

import getpass
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs

from podium.desktop.launcher import podium_command
from podium.storage import storage_errors, write_atomically
from podium.text.errors import PodiumError

UNIT = "smart-podium.service"
_BEGAN_LINGERING = "# `podium service install` also made this user's units start at boot. `remove` undoes that.\n"
_TEXT = """\
[Unit]
Description=Smart podium, the referee for Chapito and Body Party
# The host itself waits for the network, Bluetooth and sound, and does not fail without them.
After=bluetooth.target sound.target pipewire-pulse.service wireplumber.service pulseaudio.service
StartLimitIntervalSec=0

[Service]
ExecStart={command}
Restart=on-failure
RestartSec=5
NoNewPrivileges=yes

[Install]
WantedBy=default.target
"""


class ServiceError(PodiumError):
    """The service cannot be set up or taken away as asked."""


def write_unit(folder: Path, flags: list[str], note: str = "") -> Path:
    """`flags` are those of `podium play`."""
    python, *arguments = podium_command("play", "--at-boot", *flags)
    words = [python, *(word.replace("$", "$$") for word in arguments)]  # variables are expanded only in arguments
    text = note + _TEXT.format(command=" ".join(map(_quoted, words)))
    write_atomically(folder / UNIT, os.fsencode(text), private=False)
    return folder / UNIT


def delete_unit(folder: Path) -> None:
    with storage_errors(path := _existing_unit(folder)):
        path.unlink()


def install(flags: list[str]) -> Path:
    """Starts the host now and at each boot. If a step fails, those before it are undone."""
    folder, user = _own_folder(), getpass.getuser()
    _run("systemctl", "--user", "daemon-reload")  # fails if this user has no systemd, before anything has changed
    earlier = (folder / UNIT).read_bytes() if (folder / UNIT).exists() else b""
    lingered = _run("loginctl", "show-user", user, "--property=Linger", "--value") == "yes"
    if not lingered:
        _run("loginctl", "enable-linger", user, cure=f"run `sudo loginctl enable-linger {user}`, then this again")
    try:
        path = write_unit(folder, flags, _BEGAN_LINGERING if not lingered or _began_lingering(earlier) else "")
        _run("systemctl", "--user", "daemon-reload")
        _run("systemctl", "--user", "enable", UNIT)
        _run("systemctl", "--user", "restart", UNIT)
    except PodiumError:
        with suppress(PodiumError):
            if earlier:
                write_atomically(folder / UNIT, earlier, private=False)
            else:
                with suppress(ServiceError):
                    _run("systemctl", "--user", "disable", UNIT)
                delete_unit(folder)
        if not lingered:
            _run("loginctl", "disable-linger", user)
        raise
    return path


def remove() -> None:
    folder = _own_folder()
    text = _existing_unit(folder).read_bytes()
    _run("systemctl", "--user", "disable", "--now", UNIT)
    delete_unit(folder)
    _run("systemctl", "--user", "daemon-reload")
    if _began_lingering(text):
        _run("loginctl", "disable-linger", getpass.getuser())


def _began_lingering(unit: bytes) -> bool:
    return _BEGAN_LINGERING.encode() in unit


def _existing_unit(folder: Path) -> Path:
    if not (folder / UNIT).is_file():
        raise ServiceError(f"there is nothing to remove: {folder} has no {UNIT}")
    return folder / UNIT


def _own_folder() -> Path:
    if sys.platform != "linux" or not (shutil.which("systemctl") and shutil.which("loginctl")):
        raise ServiceError("this computer has no systemd; `podium launcher` makes a file to double-click instead")
    if os.geteuid() == 0:
        raise ServiceError("the host must not run as root: run this as your ordinary user, without sudo")
    return platformdirs.user_config_path("systemd") / "user"


def _run(*command: str, cure: str = "") -> str:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        reason = " ".join(done.stderr.split()).rstrip(".") or f"exit status {done.returncode}"
        raise ServiceError(f"`{' '.join(command)}` failed: {reason}" + (f"; {cure}" if cure else ""))
    return done.stdout.strip()


def _quoted(word: str) -> str:
    """As systemd.syntax(7) asks."""
    for plain, escaped in (("\\", "\\\\"), ('"', '\\"'), ("%", "%%"), ("\n", "\\n"), ("\r", "\\r")):
        word = word.replace(plain, escaped)
    return f'"{word}"'
