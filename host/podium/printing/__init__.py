"""A deck as a PDF to cut out. ReportLab is slow to load, so import this package only to print."""

import io
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from podium.printing import lettering
from podium.printing.look import Look, PrintError
from podium.printing.pen import Pen
from podium.printing.sheets import PAPERS_MM
from podium.storage import StorageError, write_atomically
from podium.text.catalogue import languages
from podium.text.phrase import Phrase

__all__ = ["Look", "PrintError", "print_cards", "render_pdf", "warning"]

_MOST_NAMED = 12


class Printable(Protocol):
    """What printing needs of a deck's format."""

    @property
    def title(self) -> str: ...
    @property
    def two_faced(self) -> bool: ...
    @property
    def bears_names(self) -> bool: ...
    @property
    def draw(self) -> Callable[[Pen, Look, Sequence[Any], bool], None]: ...


def warning(deck: Printable, cards: Sequence[Any], names: Mapping[str, str]) -> Phrase | None:
    """To be said before printing, if a name or an id would not come out as it is."""
    texts = lettering.unprintable([*(names.values() if deck.bears_names else ()), *(card.id for card in cards)])
    shown = ", ".join(texts[:_MOST_NAMED]) + "…" * (len(texts) > _MOST_NAMED)
    return Phrase("unprintable", texts=shown) if texts else None


def render_pdf(deck: Printable, cards: Sequence[Any], look: Look, backs: bool = True) -> bytes:
    return _render(deck, cards, look, backs)[0]


def print_cards(out: Path, deck: Printable, cards: Sequence[Any], look: Look, backs: bool = True) -> int:
    """Returns the number of pages. If anything fails, `out` is as it was."""
    try:
        _check_destination(out)
        content, pages = _render(deck, cards, look, backs)
        write_atomically(out, content, private=False)
    except (OSError, StorageError) as error:
        reason = getattr(error.__cause__ or error, "strerror", error)
        raise PrintError(f"cannot write {out}: {reason}") from error
    return pages


def _check_destination(out: Path) -> None:
    if out.is_dir():
        raise PrintError(f"{out} is a folder; name a file, such as {out / 'cards.pdf'}")
    if not out.parent.is_dir():
        raise PrintError(f"cannot write {out}: there is no folder {out.parent}")
    if out.exists() and out.suffix.lower() != ".pdf":
        raise PrintError(f"{out} exists and is not named .pdf, so it is left alone; a deck goes after --deck")


def _render(deck: Printable, cards: Sequence[Any], look: Look, backs: bool) -> tuple[bytes, int]:
    for what, value, known in (
        ("language", look.lang, languages()),
        ("paper", look.paper, PAPERS_MM),
    ):
        if value not in known:
            raise PrintError(f"unknown {what} {value!r}; choose from {', '.join(known)}")
    width, height = PAPERS_MM[look.paper]
    content = io.BytesIO()
    canvas = Canvas(content, (width * mm, height * mm), invariant=True, lang=look.lang)
    canvas.setTitle(deck.title)
    canvas.setAuthor("Smart podium")
    canvas.setViewerPreference("PrintScaling", "None")
    deck.draw(Pen(canvas), replace(look, names=lettering.printable_names(look.names)), cards, backs)
    if backs or deck.two_faced:
        canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge")
    pages = canvas.getPageNumber() - 1
    canvas.save()
    return content.getvalue(), pages
