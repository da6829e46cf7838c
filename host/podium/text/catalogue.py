"""Everything that people read, by language. The host, the printed cards and the pages all take their words from here.

A catalogue is `data/words/LANGUAGE/AREA.json`: one flat object from key to text, with blanks as `{name}`. A text that
depends on the blank `count` is an object of plural forms, such as `{"one": ..., "other": ...}`. The areas of a language
are merged, so a key belongs to one area. What a language lacks is said in English.
"""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path

Words = Mapping[str, str | Mapping[str, str]]

ENGLISH = "en"
FOLDER = Path(__file__).parent.parent / "data" / "words"
BLANK = re.compile(r"\{(\w+)\}")

_folders = [FOLDER]


@cache
def catalogues() -> Mapping[str, Words]:
    """By language, English first."""
    merged: dict[str, dict[str, str | Mapping[str, str]]] = {ENGLISH: {}}
    for folder in _folders:
        for path in sorted(folder.glob("*/[!.]*.json")):
            merged.setdefault(path.parent.name, {}).update(json.loads(path.read_bytes()))
    return merged


def languages() -> tuple[str, ...]:
    return tuple(catalogues())


def translate(language: str, key: str, /, **params: object) -> str:
    """The host knows two plural forms, and `language.singular` lists the counts that take the first."""
    text = catalogues()[language].get(key) or catalogues()[ENGLISH][key]
    if not isinstance(text, str):
        singular = translate(language, "language.singular").split()
        text = text.get("one" if str(params["count"]) in singular else "other") or text["other"]
    return BLANK.sub(lambda blank: str(params[blank[1]]), text)


def in_every_language(key: str) -> tuple[str, ...]:
    """For reading what people type: `in_every_language("podium.red")` is ("red", "rouge")."""
    return tuple(translate(language, key) for language in languages())


@contextmanager
def including(folder: Path) -> Iterator[None]:
    """Meanwhile `folder`'s catalogues count too: those of a game that lives outside this package, say."""
    _folders.append(folder)
    catalogues.cache_clear()
    try:
        yield
    finally:
        _folders.remove(folder)
        catalogues.cache_clear()
