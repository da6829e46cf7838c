"""What makes this host's table its own: a secret key, from which the table's public name follows."""

import secrets
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import BaseModel

from podium.storage import JsonFile
from podium.storage.migration import Migration
from podium_fw.auth import KEY_SIZE, Key

MIGRATIONS: tuple[Migration, ...] = (dict, lambda stored: {"key": stored["key"]})  # only version 2 held more
BoardSettings = dict[str, int | str]  # as podium_fw/settings.py stores them


class _Stored(BaseModel, defer_build=True, hide_input_in_errors=True):
    key: str


@dataclass(frozen=True, slots=True)
class Identity:
    key: bytes = field(repr=False)

    @classmethod
    def generate(cls) -> "Identity":
        return cls(secrets.token_bytes(KEY_SIZE))

    @classmethod
    def read(cls, folder: Path) -> "Identity | None":
        return _file(folder).read(lambda stored: cls._parse(_Stored.model_validate(stored)))

    @classmethod
    def load(cls, folder: Path) -> "Identity":
        """The data folder's identity, which is made on first use."""
        identity = cls.read(folder)
        if identity is None:
            identity = cls.generate()
            identity.save(folder)
        return identity

    def save(self, folder: Path) -> None:
        _file(folder).write({"key": self.key.hex()})

    @classmethod
    def _parse(cls, stored: _Stored) -> "Identity":
        key = bytes.fromhex(stored.key)
        if len(key) != KEY_SIZE:
            raise ValueError(f"the key is not {KEY_SIZE} bytes long")
        return cls(key)

    @property
    def table(self) -> str:
        """Eight hex digits, as in MQTT topics."""
        return Key(self.key).table.hex()

    def board_settings(self) -> BoardSettings:
        """The settings that make a board one of this table's."""
        return {"key": self.key.hex()}


def _file(folder: Path) -> JsonFile:
    return JsonFile(folder / "table.json", MIGRATIONS)
