"""Finds the real programs that tests run. A missing one fails in CI, and elsewhere skips with the way to get it."""

import json
import os
import shutil
import socket
from pathlib import Path

import pytest

from podium.messages import Envelope

ROOT = Path(__file__).parent.parent
_TOOLS = ROOT / ".venv" / "tools"
_FOLDERS = [str(_TOOLS / "micropython" / "bin"), str(_TOOLS / "node" / "bin"), os.environ.get("PATH", ""), "/usr/sbin"]
_HOW = {
    "chromium": "apt-get install chromium",
    "espeak-ng": "apt-get install espeak-ng",
    "git": "apt-get install git",
    "kicad": "apt-get install --no-install-recommends kicad (version 6)",
    "micropython": "micromamba create -p .venv/tools/micropython -c conda-forge micropython=1.29",
    "mosquitto": "apt-get install mosquitto",
    "mosquitto_passwd": "apt-get install mosquitto",
    "node": "micromamba create -p .venv/tools/node -c conda-forge nodejs=22",
    "pdftoppm": "apt-get install poppler-utils",
    "systemd-analyze": "apt-get install systemd",
}


def need(program):
    """The program's path."""
    path = shutil.which(program, path=os.pathsep.join(_FOLDERS))
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is missing: {_HOW[program]}")
    return path


def envelope(to, do=None, **fields):
    """A page's message, as it comes from the socket."""
    return Envelope.open(json.dumps({"to": to, "do": do, **fields}))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
