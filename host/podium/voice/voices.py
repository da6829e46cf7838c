"""The voices that this computer has, and those that it can fetch."""

import json
import shutil
import sys
import sysconfig
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from podium.text.catalogue import translate
from podium.text.errors import PodiumError
from podium.text.phrase import Phrase

FOLDER = "voices"  # within the data folder


class VoiceError(PodiumError):
    """A voice cannot be had, or cannot speak."""


@dataclass(frozen=True, slots=True)
class Voice:
    engine: Literal["piper", "espeak-ng"]
    source: str  # the path of Piper's model, or espeak-ng's name for the language

    @property
    def name(self) -> str:
        return f"Piper {Path(self.source).stem}" if self.engine == "piper" else self.engine

    @property
    def is_fetched(self) -> bool:
        return self.engine == "piper" and any(Path(self.source).stem == each.name for each in DOWNLOADS.values())


@dataclass(frozen=True, slots=True)
class HubVoice:
    """A voice in Hugging Face's `rhasspy/piper-voices`."""

    name: str
    licence: str  # a key of the catalogue

    @property
    def hub_path(self) -> str:
        locale, speaker, quality = self.name.split("-")
        return f"rhasspy/piper-voices/resolve/main/{locale[:2]}/{locale}/{speaker}/{quality}/{self.name}.onnx"


DOWNLOADS = {
    "en": HubVoice("en_US-john-medium", "voice.licence_john"),
    "fr": HubVoice("fr_FR-siwis-medium", "voice.licence_siwis"),
}


def find_voices(folder: Path, language: str) -> list[Voice]:
    """The best first: a Piper voice that the family chose, then the one that we fetch, then espeak-ng."""
    models = sorted(folder.glob("[!.]*.onnx"))
    voices = [Voice("piper", str(model)) for model in models if _language_of(model) == language and has_piper(folder)]
    voices.sort(key=lambda voice: voice.is_fetched)
    if shutil.which("espeak-ng"):
        voices.append(Voice("espeak-ng", translate(language, "language.locale").lower()))
    return voices


def how_to_get_one(language: str) -> str:
    if language in DOWNLOADS:
        return Phrase("no_voice", language=language)
    return Phrase("no_download", folder=FOLDER)


def piper_folder(folder: Path) -> Path:
    """Where Piper itself is fetched to. Its compiled parts suit one Python on one kind of computer."""
    return folder / f"piper-{sys.implementation.cache_tag}-{sysconfig.get_platform()}"


def has_piper(folder: Path) -> bool:
    return piper_folder(folder).is_dir() or find_spec("piper") is not None


def _language_of(model: Path) -> str | None:
    try:
        return str(json.loads(Path(f"{model}.json").read_bytes())["espeak"]["voice"]).partition("-")[0]
    except (OSError, ValueError, LookupError, TypeError):
        return None
