"""How much the ringmaster says, and in which language, kept for when no screen is there to say."""

import locale
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from podium.storage import JsonFile, StorageError
from podium.text.catalogue import ENGLISH, languages

Loquacity = Literal["off", "brief", "chatty"]


class _Record(BaseModel, frozen=True):
    level: Loquacity = "chatty"
    language: str | None = None  # that of the screen last used


class StoredVoiceChoices:
    def __init__(self, data_folder: Path) -> None:
        self._file = JsonFile(data_folder / "voice.json")
        self._record = self._file.read(_Record.model_validate) or _Record()

    @property
    def level(self) -> Loquacity:
        return self._record.level

    @property
    def language(self) -> str:
        """Until a screen has been used, it is the system's."""
        if self._record.language in languages():
            return str(self._record.language)
        system = (locale.setlocale(locale.LC_CTYPE) or "")[:2].lower()  # "fr_FR.UTF-8", or "French_France" on Windows
        return system if system in languages() else ENGLISH

    def set_level(self, level: Loquacity) -> None:
        changed = self._record.model_copy(update={"level": level})
        self._file.write(changed.model_dump())
        self._record = changed

    def follow_language(self, language: str) -> None:
        """Even if the disk is full."""
        if language != self._record.language:
            self._record = self._record.model_copy(update={"language": language})
            with suppress(StorageError):
                self.save()

    def save(self) -> None:
        self._file.write(self._record.model_dump())
