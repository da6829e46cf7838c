"""Listens to what the real mixer sends to the speakers, through SDL's disk driver."""

import math
import time
from array import array
from itertools import pairwise
from pathlib import Path

from podium.sound import clips

_PROBE = 480  # samples compared: 20 ms


def disk_audio(path):
    """The environment in which a process plays into this file instead of the speakers."""
    return {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(path)}


def captured(path):
    data = Path(path).read_bytes() if Path(path).exists() else b""
    return array("h", data[: len(data) // 2 * 2])


def find(path, name, wav=None):
    """(start in seconds, gain) where the clip begins in the capture, or None. "penalty" is the default penalty sound.

    It is found at any volume, but not if it begins under a brighter sound, such as a crash.
    """
    wav = wav or clips.built_in()[clips.PENALTIES[0] if name == "penalty" else name].read_bytes()
    probe = _slopes(array("h", clips.pcm_of(wav))[: _PROBE + 1])
    probe_energy = _dot(probe, probe)
    samples = captured(path)
    # A sound enters the mix only where one of SDL's buffers begins.
    for start in range(0, len(samples) - _PROBE, 256):
        heard = _slopes(samples[start : start + _PROBE + 1])
        match = _dot(heard, probe)
        if match > 0.7 * math.sqrt(_dot(heard, heard) * probe_energy) and _goes_on(samples[start:], wav):
            return start / clips.RATE_HZ, match / probe_energy
    return None


def wait_for(path, name, wav=None, timeout_s=20):
    """As `find`, but waits for the mixer to get there, and fails if it never does."""
    deadline = time.monotonic() + timeout_s
    while (found := find(path, name, wav)) is None:
        assert time.monotonic() < deadline, f"{name} was never played"
        time.sleep(0.1)
    return found


def _goes_on(samples, wav):
    """Clips can begin alike, so their first 100 ms must match too."""
    expected = _slopes(array("h", clips.pcm_of(wav))[: 5 * _PROBE])
    heard = _slopes(samples[: 5 * _PROBE])
    return len(heard) == len(expected) and is_like(heard, expected, 0.7)


def is_like(heard, expected, correlation):
    return _dot(heard, expected) > correlation * math.sqrt(_dot(heard, heard) * _dot(expected, expected))


def _slopes(samples):
    """Differences between neighbours, so that one bass drum does not pass for another."""
    return [after - before for before, after in pairwise(samples)]


def _dot(left, right):
    return sum(a * b for a, b in zip(left, right, strict=False))
