"""A file on the desktop that starts the host on a double click, so that a parent needs no terminal."""

import shlex
import sys
from pathlib import Path

import platformdirs

from podium.storage import storage_errors, write_atomically

_ICON = Path(__file__).parent.parent / "data" / "art" / "characters" / "clown.svg"
_START = "import sys; from podium.cli import main; main(sys.argv[1:])"


def podium_command(*arguments: str) -> list[str]:
    """It runs this very Python, so it works from a clone and from an installed wheel alike.

    `-P` keeps whatever else lies in the working folder from being imported.
    """
    return [sys.executable, "-P", "-c", _START, *arguments]


def make_launcher(data_dir: Path, flags: list[str], folder: Path | None = None, platform: str = sys.platform) -> Path:
    command = podium_command("launcher", "--start", *flags, "--data-dir", str(data_dir))
    if platform == "win32":
        name, text = "Smart podium.cmd", _batch_file(command)
    elif platform == "darwin":
        name, text = "Smart podium.command", f"#!/bin/sh\nexec {shlex.join(command)}\n"
    else:
        name, text = "smart-podium.desktop", _desktop_entry(command)
    path = (folder or _desktop()) / name
    write_atomically(path, text.encode())
    with storage_errors(path):
        path.chmod(0o755)
    return path


def _desktop() -> Path:
    desktop = platformdirs.user_desktop_path()
    return desktop if desktop.is_dir() else Path.home()


def _batch_file(command: list[str]) -> str:
    """Code page 65001 is UTF-8, for a user whose name has an accent. `pause` keeps an error on the screen."""
    line = " ".join('"' + word.replace("%", "%%") + '"' for word in command)
    return "\r\n".join(["@echo off", "chcp 65001 >nul", "title Smart podium", line, "if errorlevel 1 pause", ""])


def _desktop_entry(command: list[str]) -> str:
    return (
        "[Desktop Entry]\nType=Application\nName=Smart podium\n"
        "Comment=Referee for Chapito and Body Party\nComment[fr]=Arbitre de Chapito et de Body Party\n"
        f"Exec={' '.join(map(_desktop_word, command))}\nIcon={_ICON}\nTerminal=true\nCategories=Game;BoardGame;\n"
    )


def _desktop_word(word: str) -> str:
    """The Desktop Entry specification escapes twice: once as an argument, then as a string."""
    argument = "".join("\\" + char if char in '"`$\\' else char for char in word).replace("%", "%%")
    return '"' + argument.replace("\\", "\\\\").replace("\n", "\\n") + '"'
