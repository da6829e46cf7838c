"""The phone that last held each name. That phone takes the name again without a yes at the table."""

from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter

from podium.storage import JsonFile, StorageError
from podium.text.names import name_key

MAX_KNOWN_NAMES = 64


class KnownPhones:
    """A phone is known by the hash of its token."""

    def __init__(self, folder: Path) -> None:
        self._file = JsonFile(folder / "known-phones.json")
        read = self._file.read(lambda stored: TypeAdapter(dict[str, str]).validate_python(stored["by_name"]))
        self._by_name = self._saved = read or {}

    def has_held(self, phone: str, name: str) -> bool:
        return self._by_name.get(name_key(name)) == phone

    def note(self, phone: str, name: str) -> None:
        if not self.has_held(phone, name):
            self._by_name = dict([*self._without(name).items(), (name_key(name), phone)][-MAX_KNOWN_NAMES:])
            self.save_if_behind()

    def forget(self, name: str) -> None:
        self._by_name = self._without(name)
        self.save_if_behind()

    def save_again(self) -> None:
        self._saved = {}
        self.save_if_behind()

    def save_if_behind(self) -> None:
        if self._saved != self._by_name:
            with suppress(StorageError):
                self._file.write({"by_name": self._by_name})
                self._saved = self._by_name

    def _without(self, name: str) -> dict[str, str]:
        return {key: phone for key, phone in self._by_name.items() if key != name_key(name)}
