"""Files that are whole or unchanged after a crash, and are never overwritten when they turn out damaged."""

import json
import logging
import os
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from podium.storage.encoding import decode
from podium.storage.errors import NewerFormat, storage_errors
from podium.storage.migration import Migration, latest_version, migrate
from podium.storage.upgrade_copy import keep_upgrade_copy
from podium.text.errors import PodiumError

MAX_JSON_BYTES = 4_000_000
_REPLACE_PAUSES_S = (0.01, 0.05, 0.2)

Parsed = TypeVar("Parsed")
log = logging.getLogger(__name__)


def write_atomically(path: Path, content: bytes, private: bool = True) -> None:
    """Only this user may read a private file. Those of the data folder all are, since some hold keys and tokens."""
    mode = 0o600 if private else 0o666
    draft = path.with_name(path.name + ".part")
    with storage_errors(path):
        for folder in reversed([folder for folder in path.parents if not folder.exists()]):
            folder.mkdir(0o700 if private else 0o777, exist_ok=True)
        try:
            with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            _replace(draft, path)
        finally:
            with suppress(OSError):
                draft.unlink()


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses while a program has either file open, as a virus scanner does for a moment."""
    for pause_s in _REPLACE_PAUSES_S:
        with suppress(PermissionError):
            return os.replace(draft, path)
        time.sleep(pause_s)
    return os.replace(draft, path)


def keep_aside(path: Path, reason: object) -> Path:
    """Renames a damaged file, warns of it and returns its new path."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    aside = next(name for name in names if not name.exists())
    with storage_errors(path):
        path.rename(aside)
    log.warning(
        "%s is damaged (%s): kept as %s, starting afresh",
        path,
        _in_one_line(reason),
        aside.name,
        extra={"notice": "damaged_file", "params": {"file": aside.name}},
    )
    return aside


def _in_one_line(reason: object) -> str:
    """Pydantic gives a count on its first line, then the field and its fault. A KeyError gives only the key."""
    if isinstance(reason, KeyError):
        return f"{reason} is missing or unknown"
    first, *details = str(reason).splitlines() or [""]
    if "validation error" in first:
        return ": ".join(line.strip() for line in details[:2]).partition(" [type=")[0]
    return first


@dataclass(frozen=True, slots=True)
class JsonFile:
    """One JSON object. Its `version` key is added on writing, and checked and removed on reading.

    Reading migrates a file of an earlier version in memory only. The first write then keeps a copy of the folder.
    """

    path: Path
    migrations: Sequence[Migration] = ()

    def read(self, parse: Callable[[dict[str, Any]], Parsed]) -> Parsed | None:
        """None if there is no file, or if it is damaged: `parse` says so by raising any error that bad data causes."""
        content = self._content()
        if content is None:
            return None
        try:
            version, stored = _version_and_data(content)
            return parse(migrate(stored, version, self.migrations, self.path))
        except NewerFormat:
            raise
        except (
            ValueError,
            TypeError,
            LookupError,
            AttributeError,
            ArithmeticError,
            RecursionError,
            PodiumError,
        ) as bad:
            keep_aside(self.path, bad)
            return None

    def write(self, data: Mapping[str, object]) -> None:
        text = json.dumps({"version": latest_version(self.migrations), **data}, indent=1, allow_nan=False)
        if self.is_of_earlier_version():
            keep_upgrade_copy(self.path.parent)
        write_atomically(self.path, (text + "\n").encode())

    def is_of_earlier_version(self) -> bool:
        if self.migrations and (content := self._content()):
            with suppress(ValueError, TypeError, ArithmeticError, RecursionError):  # damaged since it was read
                return _version_and_data(content)[0] < latest_version(self.migrations)
        return False

    def _content(self) -> bytes | None:
        with storage_errors(self.path):
            if not self.path.exists():
                return None
            with self.path.open("rb") as file:
                return file.read(MAX_JSON_BYTES + 1)


def _version_and_data(content: bytes) -> tuple[int, dict[str, Any]]:
    if len(content) > MAX_JSON_BYTES:
        raise ValueError(f"over {MAX_JSON_BYTES:,} bytes")
    text, _ = decode(content) or ("", None)
    data = json.loads(text)
    if not isinstance(data, dict) or "version" not in data:
        raise ValueError("it has no version")
    return int(data.pop("version")), data  # some tools save 1 as 1.0 or "1"
