"""Which serial ports may be opened: a known podium's, and one that the user has said yes to.

Opening a port restarts many devices, and a 3D printer's USB chip is the same as a podium's.
"""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from pydantic import TypeAdapter

from podium.links.ports import Port
from podium.storage import JsonFile, StorageError

_MAX_REMEMBERED = 64

Stance = Literal["open", "ask", "silent", "not_a_podium"]  # all but the first are left alone until the user says yes


def _only_the_answers(stored: dict[str, Any]) -> dict[str, Any]:
    """Version 1 also held the ports that had been tried unasked, or passed over."""
    roles = {key: entry["role"] for key, entry in stored["ports"].items()}
    return {"is_podium": {key: role == "podium" for key, role in roles.items() if role != "passed_over"}}


class PortBook:
    def __init__(self, folder: Path) -> None:
        self.unopened: tuple[tuple[Port, Stance], ...] = ()  # while podiums are missing: what a person could allow
        self._file = JsonFile(folder / "ports.json", (_only_the_answers,))
        stored = self._file.read(lambda data: TypeAdapter(dict[str, bool]).validate_python(data["is_podium"]))
        self._is_podium = stored or {}  # by Port.key, the latest last
        self._until_unplugged: dict[Port, Stance] = {}

    def stance(self, port: Port) -> Stance:
        if port in self._until_unplugged:
            return self._until_unplugged[port]
        if port.key in self._is_podium:
            return "open" if self._is_podium[port.key] else "not_a_podium"
        return "not_a_podium" if port.is_other_product else "ask"

    def answer(self, port: Port, may_try: bool) -> None:
        if may_try:
            self._until_unplugged[port] = "open"
        else:
            self._note(port, is_podium=False)
        self.unopened = tuple((each, self.stance(each)) for each, _ in self.unopened if self.stance(each) != "open")

    def found_podium(self, port: Port) -> None:
        self._note(port, is_podium=True)

    def found_silent(self, port: Port) -> None:
        """A cheap chip is known only by its socket, which something else may have taken. So that is known no more."""
        if self._is_podium.get(port.key):
            del self._is_podium[port.key]
            self._save()
        self._until_unplugged[port] = "silent"

    def plugged_in(self, present: Collection[Port]) -> None:
        self._until_unplugged = {port: stance for port, stance in self._until_unplugged.items() if port in present}

    def _note(self, port: Port, is_podium: bool) -> None:
        self._until_unplugged.pop(port, None)
        if self._is_podium.get(port.key) != is_podium:
            self._is_podium.pop(port.key, None)
            self._is_podium = dict([*self._is_podium.items(), (port.key, is_podium)][-_MAX_REMEMBERED:])
            self._save()

    def _save(self) -> None:
        with suppress(StorageError):  # it still holds for this run, and a failing disk has its own notice
            self._file.write({"is_podium": self._is_podium})
