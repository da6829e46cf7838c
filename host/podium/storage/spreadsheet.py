"""Reads a CSV file as people save it: any usual encoding and separator, a title above the header, loose spelling.

Nothing is guessed quietly. A cell is either understood for certain or refused with its file, line and value.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from podium.storage.encoding import WINDOWS, decode
from podium.storage.spelling import Spellings, fold
from podium.text.errors import PodiumError
from podium.text.phrase import Phrase

MAX_BYTES = 1_000_000
MAX_CARDS = 1000
MAX_ID_LENGTH = 40
MAX_LINES_ABOVE_HEADER = 50

_NUMBER = ("n°", "no", "num", "numéro")
ID_TITLES = (
    *("#", "nr", "number", "identifiant", "card", "card id", "card number", "carte"),
    *(title.format(number) for number in _NUMBER for title in ("{}", "{} carte", "{} de carte", "{} de la carte")),
    *(f"carte {number}" for number in _NUMBER),
)

ID_TITLES_OF_1_0 = (
    *("#", "n", "no", "nr", "num", "number", "numero", "identifiant"),
    *("card id", "card number", "numero de carte", "card", "carte"),
)

_SEPARATORS = ",;\t|"
_MAX_COLUMNS = 200
_OTHER_FORMATS = {
    b"PK\x03\x04": "Excel, Numbers, LibreOffice",
    b"\xd0\xcf\x11\xe0": "Excel",
    b"{\\rtf": "RTF",
    b"%PDF": "PDF",
    b"\x1f\x8b": "gzip",
}
_FILLED = re.compile(rf'[^ \n\xa0"{_SEPARATORS}]')
_COMMENT = re.compile(r"#+(?:\s+\D|$)|//|```")  # `# like this`, where `#12` is an id; or a pasted code fence
# What a file in a rarer encoding looks like as a Windows file: a sign where a letter was, or nothing but accents.
_SIGN = "[‚ƒ†‡ˆ‰ŠŽ˜šžŸ£¤¥¦§¨¬¯¸]"
_NO_WESTERN_WORD = re.compile(rf"[A-Za-z](?:{_SIGN}|[„¡¢©]|[‘“”™³¹][a-zà-ÿ])|{_SIGN}[A-Za-z]|[À-ÿ]{{3}}")
_SAFE_CELL = re.compile(r"[1-9][0-9]{0,8}|[^\W\d][\w ]*|")  # what no spreadsheet runs or rewrites

_Numbered = list[tuple[int, str]]


class SheetError(PodiumError):
    """A file that cannot be read, or a row that makes no sense."""


@dataclass(frozen=True, slots=True)
class Row:
    """The trimmed cells of one line, by column. A column that the file lacks reads as empty."""

    source: str
    line: int
    cells: Mapping[str, str]
    other_titles: tuple[str, ...] = ()  # the header's columns that nobody asked for

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def error(self, problem: Phrase) -> SheetError:
        return SheetError(Phrase("in_line", file=self.source, line=self.line, problem=problem))


class Vocabulary(Spellings):
    """The spellings that a column may hold. `what` names its things in a message."""

    def __init__(self, what: Phrase, words: Mapping[str, Iterable[str]], filler: Iterable[str] | None = ()) -> None:
        super().__init__(words, filler)
        self.what = what
        self.listed = ", ".join(words)

    def read(self, row: Row, column: str) -> str:
        text = row[column]
        if thing := self.get(text):
            return thing
        what, cell = self.what, quote(text)
        if not text:
            raise row.error(Phrase("empty_cell", what=what, column=column, choices=self.listed))
        if meanings := sorted(self.meanings(text)):
            plain = [quote(word) for thing in meanings if (word := self.plainly(thing))]
            if len(plain) < len(meanings):
                raise row.error(Phrase("one_name_for_two", cell=cell, one=meanings[0], other=meanings[1]))
            raise row.error(Phrase("two_meanings", cell=cell, one=plain[0], other=plain[1]))
        if close := self.suggest(text):
            raise row.error(Phrase("misspelt", what=what, cell=cell, close=close))
        raise row.error(Phrase("unknown_word", what=what, cell=cell, choices=self.listed))


def quote(text: str) -> str:
    """A cell, short and printable enough for a message."""
    return repr(text if len(text) <= MAX_ID_LENGTH else text[:MAX_ID_LENGTH] + "...")


def whole_number(text: str) -> int | None:
    """Reads 3, 3.0, 3,00 and 3E+00. Not 3.000, which is three thousand in half of Europe."""
    match = re.fullmatch(r"\+?(\d{1,9})(?:[.,](?:0{0,2}|0{4,}))?(?:[eE][+-]?0+)?", text)
    return int(match[1]) if match else None


def read_file(path: Path) -> bytes:
    """Stops just past the size limit, so that a huge or endless file is refused at once."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise SheetError(f"{path}: cannot be read: {error.strerror}") from error


def read_rows(data: bytes, source: str, columns: Mapping[str, Iterable[str]], required: Sequence[str]) -> list[Row]:
    """`columns` gives each column's other titles. The header is the first line that has all the `required` ones."""
    filled = _filled_lines(_decode(data, source))
    titles = Vocabulary(Phrase("a_column"), columns, filler=None)  # read loosely, notes could pass for a column
    separator, header = _find_header(filled, source, titles, required)
    places, other_titles = _place_columns(header, source, titles)
    rows: list[Row] = []
    for line in _lines(filled, source, separator):
        if line.number <= header.number or line.cells == header.cells or _is_remark(line, places):
            continue
        cells = {column: line.cells[at] if at < len(line.cells) else "" for column, at in places.items()}
        row = Row(source, line.number, cells, other_titles)
        if surplus := [cell for cell in line.cells[len(header.cells) :] if cell]:
            raise row.error(Phrase("past_last_column", cell=quote(surplus[0]), separator=repr(separator)))
        if len(rows) == MAX_CARDS:
            raise row.error(Phrase("too_many_cards", most=MAX_CARDS))
        rows.append(row)
    if not rows:
        raise _file_error(source, Phrase("no_cards", line=header.number))
    return rows


def write_rows(rows: Iterable[Iterable[str]]) -> bytes:
    """A file that reads back as these cells, and in which a spreadsheet takes none for a formula or a date."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [cell if _SAFE_CELL.fullmatch(cell) else '="{}"'.format(cell.replace('"', '""')) for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read accents


def card_ids(rows: Sequence[Row]) -> list[str]:
    """The `id` column, checked. A file that plainly has none is numbered from 1."""
    if "id" not in rows[0].cells:
        if others := rows[0].other_titles:  # one of these may be what is printed on the cards
            raise _file_error(rows[0].source, Phrase("no_id_column", title=quote(others[0])))
        return [str(number) for number in range(1, len(rows) + 1)]
    lines: dict[str, int] = {}
    for row in rows:
        card_id = _plain_id(row["id"])
        if not card_id:
            raise row.error(Phrase("no_id"))
        if len(card_id) > MAX_ID_LENGTH or not card_id.isprintable():
            raise row.error(Phrase("bad_id", cell=quote(card_id), most=MAX_ID_LENGTH))
        if card_id in lines:
            raise row.error(Phrase("same_id", cell=quote(card_id), line=lines[card_id]))
        lines[card_id] = row.line
    return list(lines)


@dataclass(frozen=True, slots=True)
class _Line:
    number: int
    cells: list[str]
    comment: bool = False


def _file_error(source: str, problem: Phrase) -> SheetError:
    return SheetError(Phrase("in_file", file=source, problem=problem))


def _plain_id(text: str) -> str:
    """3.0 is card 3, and 007 stays 007."""
    number = whole_number(text)
    return text if number is None or (text.isascii() and text.isdigit()) else str(number)


def _decode(data: bytes, source: str) -> str:
    if len(data) > MAX_BYTES:
        raise _file_error(source, Phrase("deck_too_big", megabytes=MAX_BYTES // 1_000_000))
    for start, name in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise _file_error(source, Phrase("other_format", format=name))
    text, encoding = decode(data) or (None, None)
    if text is None or "\0" in text or (encoding == WINDOWS and _NO_WESTERN_WORD.search(text)):
        raise _file_error(source, Phrase("not_utf_8"))
    if not text or text.isspace():
        raise _file_error(source, Phrase("empty_file"))
    return io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)


def _filled_lines(text: str) -> _Numbered:
    """Each run of blank lines is passed over in one go, so that padding costs next to nothing."""
    lines: _Numbered = []
    number, at = 1, 0
    while at < len(text):
        found = _FILLED.search(text, at)
        start = max(at, text.rfind("\n", at, found.start()) + 1) if found else len(text)
        if text.count('"', at, start) % 2:  # it closes a cell that ends with a line break
            lines.append((number, '"\n'))
        number += text.count("\n", at, start)
        at = text.find("\n", start) + 1 or len(text)
        lines.append((number, text[start:at]))
        number += 1
    return lines


def _lines(filled: _Numbered, source: str, separator: str, strict: bool = True) -> Iterator[_Line]:
    """`strict` refuses a quote left open, which would swallow the cards below it."""
    after_quote = re.compile(rf'" +(?={re.escape(separator)}|$)')
    texts = (after_quote.sub('"', text) for _, text in filled)
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=strict)
    at = 0
    try:
        for cells in reader:
            if len(cells) == 1 and separator in cells[0]:  # a whole line that Excel kept in one cell
                cells = cells[0].split(separator)
            trimmed = [cell and _trim(cell) for cell in cells]
            if any(trimmed):
                yield _Line(filled[at][0], trimmed, comment=bool(_COMMENT.match(cells[0].strip())))
            at = reader.line_num
    except csv.Error as error:
        if strict:
            raise Row(source, filled[at][0], {}).error(Phrase("open_quote")) from error


def _trim(cell: str) -> str:
    cell = unicodedata.normalize("NFC", cell).replace("\u200b", "").strip()
    kept_as_text = re.fullmatch(r'="(.*)"|\'([0-9]+)', cell)  # how Excel protects a number
    return (kept_as_text[1] or kept_as_text[2] or "").replace('""', '"') if kept_as_text else cell


def _find_header(filled: _Numbered, source: str, titles: Vocabulary, required: Sequence[str]) -> tuple[str, _Line]:
    candidates = [
        (separator, line, {titles.get(cell) for cell in line.cells[:_MAX_COLUMNS]} - {None})
        for separator in _SEPARATORS
        for line in islice(_lines(filled, source, separator, strict=False), MAX_LINES_ABOVE_HEADER + 1)
    ]
    if complete := [(separator, line) for separator, line, found in candidates if found.issuperset(required)]:
        return min(complete, key=lambda candidate: candidate[1].number)
    _, nearest, found = max(candidates, key=lambda candidate: len(candidate[2]), default=("", _Line(1, []), set()))
    if len(found) < 2:
        raise _file_error(source, Phrase("no_header", columns=titles.listed))
    missing = next(column for column in required if column not in found)
    raise Row(source, nearest.number, {}).error(Phrase("missing_column", column=missing, columns=titles.listed))


def _place_columns(header: _Line, source: str, titles: Vocabulary) -> tuple[dict[str, int], tuple[str, ...]]:
    """Where each known column is, and the titles of the others."""
    row = Row(source, header.number, {})
    if any(header.cells[_MAX_COLUMNS:]):
        raise row.error(Phrase("too_many_columns", most=_MAX_COLUMNS))
    places: dict[str, int] = {}
    others: list[str] = []
    has_id = "id" in map(fold, header.cells[:_MAX_COLUMNS])  # then a "card number" beside it is a note
    for at, title in enumerate(header.cells[:_MAX_COLUMNS]):
        column = titles.get(title) if title else None
        if column == "id" and has_id and fold(title) != "id":
            column = None
        if column in places:
            raise row.error(Phrase("same_column", column=column, title=quote(title)))
        if column:
            places[column] = at
        elif title:
            others.append(title)
    for title in others:
        close = titles.suggest(title, likeness=0.8)
        if close and titles.get(close) not in places:
            raise row.error(Phrase("misspelt", what=titles.what, cell=quote(title), close=close))
    return places, tuple(others)


def _is_remark(line: _Line, places: Mapping[str, int]) -> bool:
    """A comment, or a note beside the cards."""
    beside = not any(line.cells[at] for at in places.values() if at < len(line.cells))
    return beside or line.comment
