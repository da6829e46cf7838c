"""A Chapito deck from a CSV file, typed in English, in French or with the family's own names."""

import re
from collections.abc import Mapping, Sequence
from typing import cast

from podium.games.chapito.cards import CHARACTER_COUNT, Card, Kind
from podium.storage.codec import Json
from podium.storage.spelling import Spellings, fold
from podium.storage.spreadsheet import (
    ID_TITLES,
    ID_TITLES_OF_1_0,
    Row,
    Vocabulary,
    card_ids,
    quote,
    read_rows,
    whole_number,
    write_rows,
)
from podium.tabletop.table import CHARACTERS, PODIUMS, Stack
from podium.text.catalogue import in_every_language
from podium.text.phrase import Phrase

Names = Mapping[str, str]  # a character or a podium -> what this family calls it
Words = Mapping[str, tuple[str, ...]]

TOP_FLOOR = len(CHARACTERS) - 1  # someone must stand above


def _character_titles(number: int, *ordinals: str) -> tuple[str, ...]:
    nouns = ("personnage", "perso", "bloc", "character", "block")
    numbered = (f"{noun} {sign}{number}" for noun in nouns for sign in ("", "n°"))
    return (*ordinals, *numbered, *(f"{ordinal} {noun}" for ordinal in ordinals for noun in nouns))


_COLUMNS: Words = {
    "id": ID_TITLES,
    "kind": ("type", "genre", "sorte", "catégorie", "type de carte", "sorte de carte"),
    "first": (*_character_titles(1, "premier", "première", "1er", "1re", "1st", "first"), "bas", "en bas", "bottom"),
    "second": _character_titles(2, "deuxième", "second", "seconde", "2e", "2ème", "2nd"),
    "third": _character_titles(3, "troisième", "3e", "3ème", "3rd", "third"),
    "podium": ("colour", "color", "couleur", "estrade", "couleur du podium", "podium colour"),
    "floor": ("étage", "niveau", "level", "n° d'étage", "numéro d'étage"),
}
COLUMNS_OF_1_0: Words = {  # for the decks that it stored, in which any other column is a note
    "id": ID_TITLES_OF_1_0,
    "kind": ("type", "genre", "sorte", "catégorie", "type de carte"),
    "first": ("premier", "première", "1er", "1st", "personnage 1", "character 1", "bas", "bottom"),
    "second": ("deuxième", "seconde", "2e", "2ème", "2nd", "personnage 2", "character 2"),
    "third": ("troisième", "3e", "3ème", "3rd", "personnage 3", "character 3"),
    "podium": ("colour", "color", "couleur", "estrade"),
    "floor": ("étage", "niveau", "level"),
}
_CHARACTER_COLUMNS = ("first", "second", "third")
_KINDS = Vocabulary(
    Phrase("a_kind"),
    {
        "trio": in_every_language("print.trio"),
        "order": (*in_every_language("print.order"), "ordre", "bon ordre", "ordonné", "ordonnée", "ordered"),
        "pair": (*in_every_language("print.pair"), "paire"),
        "floor": ("étage", "niveau", "level"),
    },
    filler=("carte", "card"),
)
_ALSO_CALLED: Words = {  # beside their names in the catalogues
    "elephant": ("éléphante",),
    "lion": ("lionne",),
    "bear": ("ourse",),
    "seal": ("phoque", "sea lion"),
    "monkey": ("guenon",),
    "magician": ("magicienne",),
    "strongman": ("homme fort", "femme forte", "costaud", "haltérophile"),
    "blue": ("bleue",),
}
# Folded, so a dash is "".
_LEFT_BLANK = {"", "/", "n/a", "na", "#n/a", "null", "none", "nan", "aucun", "aucune", "rien", "neant", "vide"}
_FLOOR_WORDS = (
    "un premier one first",
    "deux deuxieme seconde two second",
    "trois troisieme three third",
    "quatre quatrieme four fourth",
    "cinq cinquieme five fifth",
    "six sixieme sixth",
    "sept septieme seven seventh",
    "huit huitieme eight eighth",
)
_FLOORS_BY_WORD = {word: floor for floor, words in enumerate(_FLOOR_WORDS, 1) for word in words.split()}
_STOREY = r"(?:etage|niveau|floor|level)"
_FLOOR_PHRASE = re.compile(  # "3e", "au troisième étage", "étage n° 3", folded
    rf"(?:(?:au|a|le|l|on|the) )*(?P<before>{_STOREY} ?(?:n[o°]? ?)?)?"
    rf"(?:(?P<digit>[0-9]{{1,9}}) ?(?:st|nde?|rd|th|ere?|re|e|i?eme|°)?|(?P<word>[a-z]+))(?P<after> {_STOREY})?"
)


def parse_deck(data: bytes, source: str, names: Names | None = None, columns: Words = _COLUMNS) -> tuple[Card, ...]:
    rows = read_rows(data, source, columns, required=("kind", "first"))
    characters, podiums = _vocabularies(names or {})
    return tuple(
        _read_card(row, card_id, characters, podiums) for row, card_id in zip(rows, card_ids(rows), strict=True)
    )


def load_card(stored: Json) -> Card:
    """From `Card.to_json`."""
    card = Card(str(stored["id"]), stored["kind"], tuple(stored["characters"]), stored["podium"], stored["floor"])
    podiums = PODIUMS if card.kind == "trio" else (None,)
    floors = range(1, TOP_FLOOR + 1) if card.kind == "floor" else (None,)
    has_cast = len(card.characters) == len(set(card.characters) & set(CHARACTERS)) == CHARACTER_COUNT[card.kind]
    if not has_cast or card.podium not in podiums or card.floor not in floors:
        raise ValueError(f"card {quote(card.id)} can never be met")
    return card


def write_deck(cards: Sequence[Card], names: Names) -> bytes:
    """In our own words, which are understood whatever the family calls the characters by then."""
    characters, podiums = _vocabularies(names)
    words = {thing: characters.plainly(thing) or thing for thing in CHARACTERS}
    words |= {thing: podiums.plainly(thing) or thing for thing in PODIUMS}

    def row(card: Card) -> tuple[str, ...]:
        cast_of_card = [*(words[character] for character in card.characters), "", ""][:3]
        return card.id, card.kind, *cast_of_card, words.get(card.podium or "", ""), str(card.floor or "")

    return write_rows([_COLUMNS, *map(row, cards)])


def _vocabularies(names: Names) -> tuple[Vocabulary, Vocabulary]:
    """Of the characters, and of the podiums. A name that the family gave outranks a mere synonym of ours."""

    def words(area: str, things: Sequence[str]) -> Words:
        given = Spellings({thing: [names.get(thing) or thing] for thing in things}, filler=None)
        return {
            thing: (
                *in_every_language(f"{area}.{thing}"),
                *(synonym for synonym in _ALSO_CALLED.get(thing, ()) if not given.meanings(synonym)),
                names.get(thing) or thing,
            )
            for thing in things
        }

    characters, podiums = words("character", CHARACTERS), words("podium", PODIUMS)
    return (
        Vocabulary(Phrase("a_character"), characters),
        Vocabulary(Phrase("a_podium"), podiums, filler=("podium", "estrade", "couleur")),
    )


def _read_card(row: Row, card_id: str, characters: Vocabulary, podiums: Vocabulary) -> Card:
    titled_floor = _floor_in(row["kind"], titled=True)  # "Étage 3", as the card itself says
    kind = "floor" if titled_floor else cast(Kind, _KINDS.read(row, "kind"))
    cast_of_card = _read_characters(row, kind, characters)
    for column, owner in (("podium", "trio"), ("floor", "floor")):
        if kind != owner and _is_filled(row, column):
            raise row.error(Phrase("unused_cell", kind=owner, column=column, cell=quote(row[column])))
    return Card(
        card_id,
        kind,
        cast_of_card,
        podium=podiums.read(row, "podium") if kind == "trio" else None,
        floor=_read_floor(row, titled_floor) if kind == "floor" else None,
    )


def _read_characters(row: Row, kind: Kind, characters: Vocabulary) -> Stack:
    filled = [column for column in _CHARACTER_COLUMNS if _is_filled(row, column) or characters.get(row[column])]
    found = tuple(characters.read(row, column) for column in filled)
    wanted = _CHARACTER_COLUMNS[: CHARACTER_COUNT[kind]]
    if tuple(filled) != wanted:
        raise row.error(Phrase("character_count", kind=kind, count=len(wanted), columns=", ".join(wanted)))
    for character in found:
        if found.count(character) > 1:
            raise row.error(Phrase("character_twice", character=character))
    return found


def _floor_in(text: str, titled: bool = False) -> int | None:
    """If `titled`, the text must also say that it is a floor."""
    phrase = None if re.search(r"(?<!\w)[-–][0-9]", text) else _FLOOR_PHRASE.fullmatch(fold(text))
    if phrase is None or (titled and not (phrase["before"] or phrase["after"])):
        return None
    return int(phrase["digit"]) if phrase["digit"] else _FLOORS_BY_WORD.get(phrase["word"])


def _read_floor(row: Row, titled_floor: int | None) -> int:
    text = row["floor"] if _is_filled(row, "floor") or not titled_floor else row["kind"]
    floor = _floor_in(text) if any(letter.isalpha() or letter == "°" for letter in text) else None
    floor = floor or whole_number(text)
    if titled_floor and floor and floor != titled_floor:
        raise row.error(Phrase("two_floors", title=quote(row["kind"]), cell=quote(text)))
    if floor is None or not 1 <= floor <= TOP_FLOOR:
        raise row.error(
            Phrase("bad_floor", cell=quote(text), top=TOP_FLOOR) if text else Phrase("no_floor", top=TOP_FLOOR)
        )
    return floor


def _is_filled(row: Row, column: str) -> bool:
    return fold(row[column]) not in _LEFT_BLANK
