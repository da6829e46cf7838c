"""Reads and writes `podium-raw` recordings: JSON Lines, gzipped or not. docs/reports.md describes the format."""

import gzip
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from podium.recordings.rows import JsonLines, JsonObject, RecordingError, at_line, entries, number, opened, short, whole
from podium.tabletop.readings import Block
from podium.tabletop.table import PODIUMS

FORMAT = "podium-raw"
VERSION = 1
MAX_BLOCKS = 16
MAX_TAGS = 32
_COUNTS = range(-(1 << 23), 1 << 23)


@dataclass(frozen=True, slots=True)
class Calibration:
    zero: int
    counts_per_gram: float
    reader: str


@dataclass(frozen=True, slots=True)
class Header:
    podiums: Mapping[str, Calibration]
    blocks: Mapping[str, Block]
    table_gain: float = 1.0


class Line(NamedTuple):
    """A load-cell sample (an int) or a tag poll (a list of uids)."""

    t_ms: int
    podium: str
    value: int | list[bytes]


class Writer:
    """Lines must be given in time order. `flush` makes all so far readable after a power cut."""

    def __init__(self, file: IO[str], header: Header) -> None:
        self._file = file
        podiums = {
            name: {"zero": each.zero, "counts_per_gram": each.counts_per_gram, "reader": each.reader}
            for name, each in header.podiums.items()
        }
        kit = {"blocks": blocks_row(header.blocks), "table_gain": header.table_gain}
        self._put({"format": FORMAT, "version": VERSION, "podiums": podiums, **kit})

    def write(self, line: Line) -> None:
        t_ms, podium, value = line
        if isinstance(value, int):
            self._put({"t_ms": t_ms, "podium": podium, "counts": value})
        else:
            self._put({"t_ms": t_ms, "podium": podium, "tags": [uid.hex().upper() for uid in value]})

    def flush(self) -> None:
        self._file.flush()

    def _put(self, row: Mapping[str, object]) -> None:
        self._file.write(json.dumps(row, separators=(",", ":")) + "\n")


@contextmanager
def writing(path: Path, header: Header) -> Iterator[Writer]:
    """Creates the file, gzipped if its name ends in `.gz`. It never replaces one."""
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "xt", encoding="utf-8", newline="\n") as file:
            yield Writer(file, header)
    except FileExistsError:
        raise RecordingError(f"{path}: already exists; choose another name") from None
    except OSError as error:
        raise RecordingError(f"{path}: cannot be written: {error.strerror}") from None


@contextmanager
def reading(path: Path, warn: Callable[[str], None]) -> Iterator[tuple[Header, Iterator[Line]]]:
    with opened(path, warn) as rows:
        yield read(rows)


def read(rows: JsonLines) -> tuple[Header, Iterator[Line]]:
    if rows.format != FORMAT:
        with at_line(rows.path, rows.first[0]):
            raise ValueError(f'the first line must be a header with "format":"{FORMAT}"')
    header = rows.header(_header, VERSION)
    return header, rows.lines(partial(_line, header))


def blocks_row(blocks: Mapping[str, Block]) -> JsonObject:
    return {name: {"uid": block.uid, "grams": block.grams} for name, block in blocks.items()}


def _header(row: JsonObject) -> Header:
    podiums = {}
    for name, each in entries(row, "podiums", len(PODIUMS)):
        if name not in PODIUMS:
            raise ValueError(f"podium {short(name)} is none of {', '.join(PODIUMS)}")
        counts_per_gram = number(each, "counts_per_gram")
        if not 1 <= abs(counts_per_gram) <= 100_000:
            raise ValueError(f"{name}: counts_per_gram is {counts_per_gram}; a 1 kg cell gives about 2000")
        podiums[name] = Calibration(whole(each, "zero", _COUNTS), counts_per_gram, str(each.get("reader", "")))
    table_gain = number(row, "table_gain") if "table_gain" in row else 1.0
    if table_gain <= 0:
        raise ValueError(f"table_gain is {table_gain}; it must be over 0")
    return Header(podiums, blocks_of(row), table_gain)


def blocks_of(row: JsonObject) -> dict[str, Block]:
    blocks = {}
    for name, each in entries(row, "blocks", MAX_BLOCKS):
        grams = number(each, "grams")
        if not 1 <= grams <= 1000:
            raise ValueError(f"block {short(name)} weighs {grams} g; it must be 1 to 1000 g")
        blocks[name] = Block(_uid(each["uid"]).hex().upper() if each.get("uid") else "", grams)
    return blocks


def _line(header: Header, t_ms: int, row: JsonObject) -> Line:
    podium = str(row.get("podium")).strip().lower()
    if podium not in header.podiums:
        raise ValueError(f"podium {short(row.get('podium'))} is not in the header")
    if "tags" not in row:
        return Line(t_ms, podium, whole(row, "counts", _COUNTS))
    tags = row["tags"]
    if not isinstance(tags, list) or len(tags) > MAX_TAGS:
        raise ValueError(f"tags is {short(tags)}; it must be a list of up to {MAX_TAGS} uids")
    return Line(t_ms, podium, [_uid(uid) for uid in tags])


def _uid(text: object) -> bytes:
    try:
        uid = bytes.fromhex(text.replace(":", "")) if isinstance(text, str) else b""
    except ValueError:
        uid = b""
    if not 4 <= len(uid) <= 10:
        raise ValueError(f"tag {short(text)} is not a uid of 4 to 10 bytes in hexadecimal")
    return uid
