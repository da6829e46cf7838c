"""Checks of this computer: Bluetooth, permission to use serial ports, audio and the voice."""

import asyncio
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import NamedTuple

from podium.doctor.findings import Finding
from podium.sound import Mixer
from podium.text.catalogue import translate
from podium.voice.choices import StoredVoiceChoices
from podium.voice.rendering import spoken
from podium.voice.voices import FOLDER, VoiceError, find_voices

_BLUETOOTH_WAIT_S = 60  # the system may be asking for permission
_BLUETOOTH_HINT_S = 3
_WAITING = "Waiting for Bluetooth. If the system asks whether this program may use it, allow that."


class Check(NamedTuple):
    subject: str
    result: str
    findings: tuple[Finding, ...] = ()
    untested: tuple[str, ...] = ()


async def check_bluetooth(
    say: Callable[[str], object], scanner: AbstractAsyncContextManager[object] | None = None
) -> Check:
    """Starts a scan and stops it."""
    from bleak import BleakScanner

    from podium.links.adapter import why_not

    hint = asyncio.get_running_loop().call_later(_BLUETOOTH_HINT_S, say, _WAITING)
    try:
        async with asyncio.timeout(_BLUETOOTH_WAIT_S), scanner or BleakScanner():
            return Check("Bluetooth", "it scans")
    except TimeoutError:
        return Check("Bluetooth", "no answer", (Finding("bluetooth_slow"),))
    except Exception as error:  # each system's back end has errors of its own
        if "InProgress" in str(error):
            return Check("Bluetooth", "another program is scanning with it")
        return Check("Bluetooth", "off", (Finding("bluetooth", {"reason": why_not(error)}),))
    finally:
        hint.cancel()


def check_serial(ports: Sequence[str]) -> Check:
    """Opens nothing, since opening a port can restart its board. Windows has no such permission."""
    denied = [port for port in ports if sys.platform != "win32" and not os.access(port, os.R_OK | os.W_OK)]
    findings = tuple(Finding("serial_denied", {"port": port}) for port in denied)
    return Check("USB", ", ".join(ports) or "no board is plugged in", findings)


def check_audio() -> Check:
    with Mixer(notify=lambda _: None) as mixer:
        return Check("Audio", "a device opens") if mixer.available else Check("Audio", "none", (Finding("no_audio"),))


def check_voice(data_folder: Path, language: str | None = None) -> Check:
    """Has each voice render a line, the best first, until one can."""
    language, folder = language or StoredVoiceChoices(data_folder).language, data_folder / FOLDER
    findings = []
    for voice in find_voices(folder, language):
        try:
            spoken(translate(language, "voice.sample"), voice, folder)
        except VoiceError as error:
            findings.append(Finding("voice_broken", {"reason": str(error), "language": language}))
        else:
            return Check("Voice", f"{voice.name} speaks {language}", tuple(findings))
    return Check("Voice", "none", (*findings, Finding("no_voice", {"language": language})))
