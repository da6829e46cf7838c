"""Takes a player's name out of the copies in the data folder: those kept before an upgrade, and the damaged ones.

The copies themselves stay, with everybody else's records.
"""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

from podium.session.journal import forget_results
from podium.storage import storage_errors, write_atomically
from podium.storage.upgrade_copy import PREFIX
from podium.text.names import same_name

_DATABASES = (f"{PREFIX}*/journal.sqlite", "journal.sqlite.before-upgrade-*")  # the second is release 1.1.0's
_JSON_FILES = (f"{PREFIX}*/settings.json", f"{PREFIX}*/*phones.json", "settings.json.before-upgrade-*")
_DAMAGED = ("*.sqlite.damaged-*", "settings.json.damaged-*", "*phones.json.damaged-*", "start-list.json.damaged-*")
_NOT_OF_PLAYERS = "names"  # in the settings, where a character may be called after one
_JSON_TEXT = re.compile(r'"(?:[^"\\]|\\.)*"')


def forget_in_copies(folder: Path, name: str) -> None:
    for path in _files(folder, _DATABASES):
        try:
            _forget_in_database(path, name)
        except (sqlite3.DatabaseError, ValueError, TypeError):
            _blank_out(path, name)
    for path in _files(folder, _JSON_FILES):
        try:
            _forget_in_json(path, name)
        except (ValueError, AttributeError, RecursionError):
            _blank_out(path, name)
    for path in _files(folder, _DAMAGED):
        _blank_out(path, name)


def _files(folder: Path, patterns: tuple[str, ...]) -> list[Path]:
    return [path for pattern in patterns for path in folder.glob(pattern) if path.is_file()]


def _forget_in_database(path: Path, name: str) -> None:
    """A game under way that has this player goes too, as it must before they are forgotten."""
    with closing(sqlite3.connect(path)) as database:
        tables = {table for (table,) in database.execute("SELECT name FROM sqlite_master")}
        of_game = sorted(tables & {"current", "undo", "opening"})
        rows = [row for table in of_game for row in database.execute(f"SELECT * FROM {table}")]
        if any(same_name(json.loads(text), name) for row in rows for text in _JSON_TEXT.findall(row[-1])):
            for table in of_game:
                database.execute(f"DELETE FROM {table}")
        forget_results(database, name)


def _forget_in_json(path: Path, name: str) -> None:
    with storage_errors(path):
        stored = json.loads(path.read_bytes())
    spared = _NOT_OF_PLAYERS if path.name.startswith("settings") else None
    kept = {key: value if key == spared else _without(value, name) for key, value in stored.items()}
    if kept != stored:
        write_atomically(path, json.dumps(kept, indent=1).encode())


def _without(value: object, name: str) -> object:
    """Without the items that are that name, or have it as their key or their `name`."""

    def is_theirs(item: object) -> bool:
        named = item.get("name") if isinstance(item, dict) else item
        return isinstance(named, str) and same_name(named, name)

    if isinstance(value, dict):
        return {key: item for key, item in value.items() if not is_theirs(item) and not is_theirs(key)}
    return [item for item in value if not is_theirs(item)] if isinstance(value, list) else value


def _blank_out(path: Path, name: str) -> None:
    """Nothing can be parsed here, so the name is overwritten wherever it stands as a word. The rest keeps its place."""
    with storage_errors(path):
        content = path.read_bytes()
    letters = b"".join(b"(?:%b)" % b"|".join(map(re.escape, _as_stored(letter))) for letter in name)
    start = rb"(?:(?<![A-Za-z])|(?<=[0-9a-f]{32}))"  # in the journal's results it comes right after its game's id
    blanked = re.sub(start + letters + rb"(?![a-z])", lambda found: b"?" * len(found[0]), content)
    if blanked != content:
        write_atomically(path, blanked)


def _as_stored(letter: str) -> set[bytes]:
    forms = set("'’") if letter in "'’" else {letter, letter.lower(), letter.upper()}
    return {stored.encode(errors="replace") for form in forms for stored in (form, json.dumps(form)[1:-1])}
