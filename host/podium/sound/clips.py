"""The one format that every sound is kept in (16-bit mono WAV at RATE_HZ), and the clips that ship with the program."""

import io
import wave
from array import array
from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from podium.games.base import Jingle, Sound
from podium.text.errors import PodiumError

RATE_HZ = 24_000
FULL_SCALE = 32_767
FOLDER = Path(__file__).parent.parent / "data" / "sounds"

PENALTIES = ("trombone", "slide-whistle", "boing", "cymbal", "horn")
RANDOM_PENALTY = "random"
CUES = tuple(sound for sound in get_args(Sound) if sound != "penalty")
JINGLES: tuple[str, ...] = get_args(Jingle)


class SoundError(PodiumError):
    """A sound that cannot be used."""


Clip = Path | bytes  # one of our WAV files, which stays on disk, or one made from the family's sound


def built_in() -> dict[str, Path]:
    return {name: FOLDER / f"{name}.wav" for name in PENALTIES + CUES}


def wav_of(clip: Clip) -> bytes:
    return clip.read_bytes() if isinstance(clip, Path) else clip


def length_ms(clip: Clip) -> int:
    size = clip.stat().st_size if isinstance(clip, Path) else len(clip)
    return size * 1000 // (2 * RATE_HZ)


def to_wav(samples: Sequence[float]) -> bytes:
    """`samples` lie between -1 and 1."""
    return wav_from_pcm(array("h", (round(sample * FULL_SCALE) for sample in samples)).tobytes())


def wav_from_pcm(pcm: bytes) -> bytes:
    out = io.BytesIO()
    with wave.open(out, "wb") as wav:
        wav.setparams((1, 2, RATE_HZ, len(pcm) // 2, "NONE", ""))
        wav.writeframes(pcm)
    return out.getvalue()


def from_pcm(pcm: bytes) -> list[float]:
    return [count / FULL_SCALE for count in array("h", pcm)]


def pcm_of(wav_bytes: bytes) -> bytes:
    with wave.open(io.BytesIO(wav_bytes), "rb") as wav:
        return wav.readframes(wav.getnframes())
