"""Sentences in one language, with the names that the family gave to the characters and podiums."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from podium.text.catalogue import translate

_UNBROKEN_SPACE = re.compile(r" (?=[!?:;»%])|(?<=«) ")


@dataclass(frozen=True, slots=True)
class Wording:
    language: str
    names: Mapping[str, str] = field(default_factory=dict)

    def text(self, key: str, /, **params: object) -> str:
        """A list among the parameters becomes "Ana, Ben and Cléo"."""
        filled = {name: self.listed(value) if isinstance(value, list) else value for name, value in params.items()}
        return _UNBROKEN_SPACE.sub("\u00a0", translate(self.language, key, **filled))

    def listed(self, items: Iterable[object]) -> str:
        words = [str(item) for item in items]
        if len(words) < 2:
            return "".join(words)
        return translate(self.language, "language.list", others=", ".join(words[:-1]), last=words[-1])

    def character(self, character: str) -> str:
        return self.names.get(character) or self.text(f"character.{character}")

    def podium(self, podium: str) -> str:
        return self.names.get(podium) or self.text(f"podium.{podium}")
