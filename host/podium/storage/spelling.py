"""The ways in which people write one word."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache

_LONGEST_NAME = 200
_ARTICLE = re.compile(r"^(the|a|an|le|la|l|un|une) ")
_SMALL_WORDS = frozenset(
    ("the", "a", "an", "in", "on", "le", "la", "l", "les", "un", "une", "en", "dans", "sur", "au", "de", "du", "des")
)


class Spellings:
    """The words for a few things, whatever their case, accents, spacing or article.

    What is none of them is tried without small words, `filler` and plurals (`sur le podium rouge`, `les genoux`),
    unless `filler` is None.
    """

    def __init__(self, words: Mapping[str, Iterable[str]], filler: Iterable[str] | None = ()) -> None:
        self._words = [(word, thing) for thing, synonyms in words.items() for word in (thing, *synonyms)]
        self._filler = None if filler is None else _SMALL_WORDS.union(filler)
        self._meanings: dict[str, set[str]] = {}
        self._loose_meanings: dict[str, set[str]] = {}
        for word, thing in self._words:
            self._meanings.setdefault(_key(word), set()).add(thing)
            if gist := self._gist(word):
                self._loose_meanings.setdefault(gist, set()).add(thing)

    def meanings(self, text: str) -> set[str]:
        text = text[:_LONGEST_NAME]
        return self._meanings.get(_key(text)) or self._loose_meanings.get(self._gist(text)) or set()

    def get(self, text: str) -> str | None:
        """None unless the text means exactly one thing."""
        meanings = self.meanings(text)
        return next(iter(meanings)) if len(meanings) == 1 else None

    def plainly(self, thing: str) -> str | None:
        """The first word that means this thing and no other."""
        return next((word for word, meant in self._words if meant == thing == self.get(word)), None)

    def suggest(self, text: str, likeness: float = 0.6) -> str | None:
        spellings = {_key(word): word for word, _ in reversed(self._words)}
        close = get_close_matches(_key(text[:_LONGEST_NAME]), spellings, n=1, cutoff=likeness)
        return spellings[close[0]] if close else None

    def _gist(self, text: str) -> str:
        if self._filler is None:
            return ""
        words = (word for word in fold(text).split() if word not in self._filler)
        return "".join(re.sub(r"(?<=\w{3})[sx]$", "", word) for word in words)


def fold(text: str) -> str:
    """Lower case, with no accents, and one space for each run of spaces, hyphens, underscores or apostrophes."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", text) if unicodedata.category(c) not in ("Mn", "Cf"))
    return re.sub(r"[\s_'’‘\-‐–—]+", " ", letters.casefold().replace("œ", "oe")).strip()


@lru_cache(maxsize=1024)
def _key(text: str) -> str:
    """What two spellings of one word share. A name made only of punctuation stays as it is."""
    return _ARTICLE.sub("", fold(text)).replace(" ", "").strip(".:*°") or text
