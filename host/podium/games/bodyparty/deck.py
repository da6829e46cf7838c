"""Reads a Body Party deck from a spreadsheet: an id and two faces a row, in any of our languages."""

from collections.abc import Mapping, Sequence

from podium.games.bodyparty.cards import FACES, OBJECTS, Card
from podium.storage.codec import Json
from podium.storage.spreadsheet import (
    ID_TITLES,
    ID_TITLES_OF_1_0,
    Row,
    Vocabulary,
    card_ids,
    quote,
    read_rows,
    write_rows,
)
from podium.text.catalogue import in_every_language
from podium.text.phrase import Phrase

_COLUMNS = {
    "id": ID_TITLES,
    "first": ("face 1", "face a", "side 1", "front", "recto", "premier", "première", "première face", "1re face"),
    "second": ("face 2", "face b", "side 2", "back", "verso", "seconde", "deuxième", "deuxième face", "2e face"),
}
COLUMNS_OF_1_0 = {  # for the decks that it stored, in which any other column is a note
    "id": ID_TITLES_OF_1_0,
    "first": ("face 1", "face a", "side 1", "front", "recto", "premier", "premiere"),
    "second": ("face 2", "face b", "side 2", "back", "verso", "seconde", "deuxieme"),
}
_ALSO_CALLED = {
    "nape": ("neck", "cou"),
    "belly": ("tummy", "stomach"),
    "foot": ("feet",),
    "floor": ("ground", "par terre"),
}
_FACES = Vocabulary(
    Phrase("a_face"),
    {face: (*in_every_language(f"bp.face.{face}"), *_ALSO_CALLED.get(face, ())) for face in FACES},
)


def parse_deck(data: bytes, source: str, columns: Mapping[str, Sequence[str]] = _COLUMNS) -> tuple[Card, ...]:
    rows = read_rows(data, source, columns, required=("first", "second"))
    return tuple(_card(card_id, row) for card_id, row in zip(card_ids(rows), rows, strict=True))


def write_deck(cards: Sequence[Card]) -> bytes:
    return write_rows([_COLUMNS, *((card.id, *card.faces) for card in cards)])


def load_card(stored: Json) -> Card:
    """From `Card.to_json`."""
    first, second = stored["faces"]
    if first not in FACES or second not in FACES:
        raise ValueError(f"card {stored['id']!r} has an unknown face")
    return Card(str(stored["id"]), (first, second))


def _card(card_id: str, row: Row) -> Card:
    first, second = _FACES.read(row, "first"), _FACES.read(row, "second")
    if first in OBJECTS and second in OBJECTS:
        raise row.error(Phrase("two_objects", one=quote(row["first"]), other=quote(row["second"])))
    return Card(card_id, (first, second))
