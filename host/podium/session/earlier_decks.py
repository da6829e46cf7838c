"""The family's decks as releases 1.0.0 and 1.1.0 stored them: the CSV as it was typed, named in the settings."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count, product
from pathlib import Path
from typing import Any

from podium.games.entry import Card, DeckFormat
from podium.storage import storage_errors
from podium.storage.spreadsheet import SheetError, read_file

_OLD_ENCODINGS = ("cp1252", "mac_roman", "cp850")  # Excel's plain, Macintosh and MS-DOS CSV
_WIDE_ENCODINGS = ("utf-8", "utf-16", "utf-16-be", "utf-32", "utf-32-be")
_FRENCH_LETTERS = "éèêëàâçîïôùûœÉ°"


def read(kind: DeckFormat[Any], path: Path, names: Mapping[str, str]) -> tuple[bytes, Sequence[Card]]:
    """The file and its cards. A column that release 1.0.0 passed over may mean something now: it reads first."""
    typed = read_file(path)
    for text, parse in product(dict.fromkeys(_readings(typed)), (kind.parse_as_1_0, kind.parse)):
        with suppress(SheetError):
            return typed, parse(text.replace("\ufeff", "").rstrip("\0\x1a").encode(), path.name, names)
    return typed, kind.parse(typed, path.name, names)  # says what is wrong with it


def set_aside(
    kind: DeckFormat[Any], folder: Path, stored: Path, names: Mapping[str, str]
) -> dict[Path, tuple[str, bytes, Sequence[Card]]]:
    """The sound decks that release 1.1.0 took for damaged, each with its name. It forgot what the settings said."""
    listings = [(stored.name, names)]
    for copy in sorted(folder.glob("settings.json.before-upgrade-*")):
        with suppress(OSError, ValueError, LookupError, TypeError):
            listed = json.loads(copy.read_bytes())["decks"][kind.name]
            listings.insert(0, (str(listed["file"]), dict(listed["names"])))
    found = {}
    for path, (file, names_then) in product(stored.parent.glob(f"{stored.name}.damaged-*"), listings):
        if path not in found:
            with suppress(SheetError):
                found[path] = (file, *read(kind, path, names_then))
    return found


def mark_readable(paths: Iterable[Path]) -> None:
    """Gives each a name that a spreadsheet opens, under which it is not brought back again."""
    for path in paths:
        free = (path.with_name(f"recovered-{number}-{path.stem}") for number in count(1))
        with storage_errors(path):
            path.rename(next(name for name in free if not name.exists()))


def _readings(typed: bytes) -> Iterator[str]:
    """Those releases took more encodings than a new deck may have, and 1.1.0 took words with their accents garbled."""
    texts = []
    for encoding in _WIDE_ENCODINGS:
        with suppress(UnicodeError):
            texts.append(typed.decode(encoding))
    old = (typed.decode(encoding, "replace") for encoding in _OLD_ENCODINGS)
    texts += sorted(old, key=lambda text: -sum(map(text.count, _FRENCH_LETTERS)))
    yield from texts
    for text in texts:
        yield re.sub(r"[^\0-\x7f\ufeff’°]", "e", re.sub(r"\b([Nn])[^\0-\x7f](?!\w)", r"\1°", text))
