"""A sentence of the host's: English on the terminal, and in its own language on a page."""

from typing import Any, Self

from podium.text.catalogue import ENGLISH, translate


class Phrase(str):
    """The catalogues' `reason.KEY` with its blanks filled. It remembers both, so that a page can say it afresh."""

    key: str
    params: dict[str, object]

    def __new__(cls, key: str, /, **params: object) -> Self:
        phrase = super().__new__(cls, translate(ENGLISH, f"reason.{key}", **params))
        phrase.key, phrase.params = key, params
        return phrase


def for_page(told: object) -> Any:
    """A phrase, or an error raised with one, becomes {key, params, text}. Anything else stays as it reads."""
    if isinstance(told, Exception) and len(told.args) == 1:
        told = told.args[0]
    if isinstance(told, Phrase):
        params = {name: for_page(value) for name, value in told.params.items()}
        return {"key": told.key, "params": params, "text": str(told)}
    return told if isinstance(told, int | float) else str(told)
