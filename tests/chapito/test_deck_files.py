"""Decks as people save them: each form reads like the clean one, or is refused with its line."""

import gzip
import re
import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from podium.games.chapito.cards import Card
from podium.games.chapito.deck import parse_deck, write_deck
from podium.games.chapito.entry import DECK as FORMAT
from podium.storage.spreadsheet import MAX_BYTES, SheetError

HEADER = "id,kind,first,second,third,podium,floor\n"
CLEAN = (
    HEADER
    + "1,trio,lion,bear,seal,red,\n2,order,elephant,clown,monkey,,\n"
    + "3,pair,strongman,acrobat,,,\n4,floor,magician,,,,3\n"
)
FRENCH = (
    "N°;Type;Premier;Deuxième;Troisième;Couleur;Étage\r\n1;Trio;Lion;Ours;Otarie;Rouge;\r\n"
    "2;Ordre;L’éléphant;Clown;le singe;;\r\n3;Paire;Homme-fort;Acrobate;;;\r\n4;Étage;Magicien;;;;3,0\r\n"
)
CARDS = (
    Card("1", "trio", ("lion", "bear", "seal"), podium="red"),
    Card("2", "order", ("elephant", "clown", "monkey")),
    Card("3", "pair", ("strongman", "acrobat")),
    Card("4", "floor", ("magician",), floor=3),
)


def each_line(change):
    return "".join(change(line) + "\n" for line in CLEAN.splitlines())


FORMS = {
    "clean": CLEAN,
    "french": FRENCH,
    "decomposed accents": unicodedata.normalize("NFD", FRENCH),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "separator hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "Nos cartes, version 2\n\n" + FRENCH,
    "empty rows": CLEAN.replace("\n", "\n,,,,,,\n\n"),
    "upper case": CLEAN.upper(),
    "spaces": CLEAN.replace(",", " ,\u00a0"),
    "all quoted, with spaces": each_line(lambda line: " , ".join(f'"{cell}"' for cell in line.split(","))),
    "each line in one cell": each_line(lambda line: f'"{line}"'),
    "columns reversed": each_line(lambda line: ",".join(reversed(line.split(",")))),
    "empty columns around": each_line(lambda line: f",{line},,"),
    "short rows": each_line(lambda line: line.rstrip(",")),
    "a column of notes": each_line(lambda line: line + ",notes") + ",,,,,,,to be continued\n",
    "a note that ends with a line break": each_line(lambda line: line + ',"note\n\n"'),
    "decimals": CLEAN.replace("\n4,", "\n4.0,").replace(",3\n", ",3.0\n"),
    "numbers kept as text": CLEAN.replace("\n4,", '\n="4",').replace(",3\n", ",'3\n"),
    "scientific notation": CLEAN.replace(",3\n", ",3.00E+00\n"),
    "ordinal floor": FRENCH.replace("3,0", "3ème"),
    "dashes for nothing": CLEAN.replace("magician,,,,", "magician,-,–,n/a,"),
    "comments": "# ours\n" + CLEAN + "# the end\n",
    "pasted from a chat": f"```csv\n{CLEAN}```\n",
    "header repeated": CLEAN.replace("\n3,", f"\n{HEADER}3,"),
    "a card number beside the id": each_line(lambda line: line + (",n° de carte" if "kind" in line else ",B7")),
    "no id column": each_line(lambda line: line.partition(",")[2]),
}


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_a_deck_reads_the_same_in_every_form(text):
    assert parse_deck(text.encode(), "mine.csv") == CARDS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_deck_reads_the_same_in_every_ordinary_encoding(encoding):
    assert parse_deck(FRENCH.encode(encoding), "mine.csv") == CARDS


def two_cards(word):
    return f"id,kind,first,second\n{word}1,pair,{word},bear\n2,pair,bear,{word}\n"


WESTERN = ["Éléa", "Müller", "Père Noël", "Maëlle", "Ça", "Größe", "Niño", "Cœur", "L’Élu", "€uro", "é"]
ORDINARY = [(word, "cp1252") for word in WESTERN] + [
    (word, "utf-8") for word in (*WESTERN, "🦁", "狮子", "Лев", "Šárka")
]


@pytest.mark.parametrize(("word", "encoding"), ORDINARY)
def test_a_short_deck_keeps_the_accents_of_its_names_and_ids(word, encoding):
    first, _ = parse_deck(two_cards(word).encode(encoding), "mine.csv", {"lion": word})
    assert first == Card(f"{word}1", "pair", ("lion", "bear"))


RARER = [(word, old) for word in ("Éléa", "Müller", "Zoé", "Maëlle", "Größe") for old in ("mac_roman", "cp850")]


@pytest.mark.parametrize(("word", "encoding"), [*RARER, ("Лев", "cp1251"), ("Łódź", "cp1250"), ("Rex", "utf-16-le")])
def test_a_rarer_encoding_is_refused_even_if_only_an_id_shows_it(word, encoding):
    with pytest.raises(SheetError, match="save it as “CSV UTF-8”"):
        parse_deck(f"id,kind,first,second\n{word}1,pair,lion,bear\n".encode(encoding), "mine.csv")


SPELLINGS = {
    "2,order": ["2,en ordre", "2,Dans l’ordre", "2,dans le bon ordre", "2,In order", "2,carte ordre", "2,Ordonnée"],
    "3,pair": ["3,Duo", "3,une paire", "3,Paires", "3,pair card"],
    "red": ["podium rouge", "sur le rouge", "Sur le podium rouge", "on the red podium", "estrade rouge"],
    "seal": ["l'otarie", "les otaries", "Phoques"],
    ",3\n": [
        f",{floor}\n" for floor in ("3e", "3ᵉ", "3ième", "3°", "trois", "au troisième étage", "Étage n°3", "third")
    ],
    "floor,magician,,,,3": [
        "Étage 3,magicien",
        "3e étage,magicien,,,,3",
        "Floor 3,magician,,,,-",
        "à l'étage,magicien,,,,3",
    ],
    HEADER: ["N° de la carte,Sorte de carte,1er personnage,Perso 2,Personnage n°3,Couleur du podium,Numéro d’étage\n"],
}


@pytest.mark.parametrize(("ours", "typed"), [(ours, typed) for ours in SPELLINGS for typed in SPELLINGS[ours]])
def test_natural_spellings_are_understood(ours, typed):
    assert parse_deck(CLEAN.replace(ours, typed).encode(), "mine.csv") == CARDS


@pytest.mark.parametrize("blank", ["\n", "\r\n", "\r", " ,,,,,,\r\n", '"";""\n'])
def test_a_megabyte_of_blank_lines_is_passed_over_and_counted(blank):
    count = 300_000 // len(blank)
    padded = blank * count + CLEAN.replace("\n3,", f"\n{blank * count}3,") + blank * count
    assert parse_deck(padded.encode(), "mine.csv") == CARDS
    with pytest.raises(SheetError, match=f"line {3 * count + 6}: "):
        parse_deck((padded + "5,pair,lion").encode(), "mine.csv")


@pytest.mark.parametrize("names", [{}, {"lion": "Bear", "bear": "Lion", "red": "Blue"}])
def test_a_written_deck_reads_back_and_its_ids_stay_text(names):
    ids = ["007", "=1+1", '"&A1&"', "# a", "1/2", "é", "a, b", "-"]
    cards = (*CARDS, *(Card(each, "trio", ("lion", "bear", "seal"), "blue") for each in ids))
    written = write_deck(cards, names)
    assert parse_deck(written, "mine.csv", names) == parse_deck(written, "mine.csv") == cards
    assert '\n"=""=1+1""",' in written.decode()


def test_the_familys_own_names_are_understood_beside_ours():
    text = CLEAN.replace("bear", "PÈRE Noël").replace("red", "vert")
    assert parse_deck(text.encode(), "mine.csv", {"bear": "Père Noël", "red": "Vert", "lion": "Rex"}) == CARDS


def test_a_name_that_the_family_gave_outranks_a_synonym_of_ours():
    assert parse_deck(CLEAN.replace("bear", "guenon").encode(), "mine.csv", {"bear": "Guenon"}) == CARDS


def test_a_name_that_could_mean_two_things_is_refused_with_a_way_out():
    with pytest.raises(SheetError, match="line 2: 'Rouge' could mean two things; write 'blue' or 'red'"):
        parse_deck(FRENCH.encode(), "mine.csv", {"blue": "Rouge"})


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("5,trio,lion,baer,seal,red,", "unknown character 'baer'; did you mean 'bear'?"),
        ("5,trio,lion,bear,xyz,red,", "unknown character 'xyz'; choose from elephant, lion"),
        ("5,tiro,lion,bear,seal,red,", "unknown kind 'tiro'; did you mean 'trio'?"),
        ("5,trio,lion,bear,seal,,", "no podium in column 'podium'; choose from red, yellow, blue"),
        ("5,trio,lion,bear,,red,", "trio cards name 3"),
        ("5,pair,lion,bear,seal,,", "pair cards name 2"),
        ("5,pair,lion,,seal,,", "pair cards name 2 of the characters, under first, second"),
        ("5,pair,bear,ours,,,", "'bear' is there twice"),
        ("5,order,lion,bear,seal,red,", "only trio cards have a podium; remove 'red'"),
        ("5,pair,lion,bear,,,2", "only floor cards have a floor"),
        ("5,floor,lion,,,,", "has no floor"),
        *((f"5,floor,lion,,,,{floor}", "cannot be met; write 1") for floor in ("0", "9", "-1", "2.5", "1.000", "²")),
        ("5,floor,lion,,,,rez-de-chaussée", "cannot be met; write 1 (on the podium)"),
        ("5,floor,lion,,,,étage -1", "cannot be met"),
        ("5,Étage 2,lion,,,,3", "'Étage 2' and '3' are different floors"),
        ("5,sans ordre,lion,bear,seal,,", "unknown kind"),
        ("5,pair,Léon,bear,,,", "unknown character 'Léon'"),
        ("5,floor,lion,,,,3,5", "'5' is past the last column"),
        ("4.0,floor,lion,,,,3", "id '4' is already used on line 5"),
        (",floor,lion,,,,3", "has no id"),
        ("\x1b[2J,floor,lion,,,,3", "must be plain text"),
        ('5,"floor,lion,,,,3\n6,floor,bear,,,,3', "never closed"),
    ],
)
def test_an_impossible_card_is_refused_with_its_line_and_a_suggestion(row, message):
    with pytest.raises(SheetError, match=rf"^mine\.csv, line 6: .*{re.escape(message)}"):
        parse_deck((CLEAN + row).encode(), "mine.csv")


def test_lines_are_counted_as_an_editor_counts_them():
    with pytest.raises(SheetError, match="line 9: "):
        parse_deck(f'"A title\non two lines"\n{CLEAN}\n5,pair,lion'.encode(), "mine.csv")


BAD_FILES = {
    "is empty": b" \r\n",
    "no cards under the header": HEADER.encode(),
    "no header found": CLEAN.removeprefix(HEADER).encode(),
    "has no 'kind' column": CLEAN.replace("kind", "what").encode(),
    "unknown column 'podum'; did you mean 'podium'": CLEAN.replace("podium", "podum").encode(),
    "two columns mean 'podium'": CLEAN.replace("floor\n", "couleur\n", 1).encode(),
    "rename 'ref' to 'id'": CLEAN.replace("id", "ref").encode(),
    "LibreOffice); save or export it as CSV": b"PK\x03\x04" + bytes(100),
    "(gzip)": gzip.compress(CLEAN.encode()),
    "not a CSV file": bytes(range(256)),
    "too big": bytes(MAX_BYTES + 1),
    "at most 1000 cards": (HEADER + "".join(f"{n},pair,lion,bear\n" for n in range(1001))).encode(),
}


@pytest.mark.parametrize(("message", "data"), BAD_FILES.items(), ids=BAD_FILES)
def test_a_file_that_is_no_deck_is_refused(message, data):
    with pytest.raises(SheetError, match=rf"^mine\.csv.*{re.escape(message)}"):
        parse_deck(data, "mine.csv")


def test_a_deck_may_repeat_a_card_a_thousand_times():
    deck = parse_deck((HEADER + "".join(f"{n},pair,lion,bear\n" for n in range(1000))).encode(), "mine.csv")
    assert len(deck) == 1000


def test_ids_keep_their_spelling():
    ids = ["007", "#1", "A 1", "1.10", "é", "<b>"]
    deck = parse_deck((HEADER + "".join(f"{each},pair,lion,bear\n" for each in ids)).encode(), "mine.csv")
    assert [card.id for card in deck] == ids


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    for path in (tmp_path / "none.csv", tmp_path):
        with pytest.raises(SheetError, match="cannot be read"):
            FORMAT.read(path)


NOISE = st.one_of(st.binary(max_size=6), st.text('",;\t\r\n=#é0 ', max_size=6).map(str.encode))


@settings(max_examples=250)
@given(
    st.sampled_from(list(FORMS.values())),
    st.lists(st.tuples(st.integers(0, 200), st.integers(0, 9), NOISE), max_size=4),
)
def test_a_damaged_deck_gives_sound_cards_or_one_clear_error(text, damage):
    data = text.encode()
    for at, length, noise in damage:
        data = data[:at] + noise + data[at + length :]
    with suppress(SheetError):
        deck = parse_deck(data, "mine.csv")
        assert len({card.id for card in deck}) == len(deck) > 0
        assert all(len(set(card.characters)) == len(card.characters) > 0 for card in deck)
