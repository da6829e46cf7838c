"""Reads the JSON Lines of a recording or a report, gzipped or not, and checks their values."""

import gzip
import io
import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import isfinite
from pathlib import Path
from typing import Any, TypeVar

from podium.text.errors import PodiumError

MAX_LINE_CHARS = 16_384
MAX_INFLATION = 100  # a real recording shrinks about ten times
TIMES_MS = range(1 << 53)
_NOT_UTF_8 = "\N{REPLACEMENT CHARACTER}"  # what stands for a byte that cannot be decoded

JsonObject = dict[str, Any]
_Read = TypeVar("_Read")


class RecordingError(PodiumError):
    """A file that is no recording, or one with a bad line."""


@dataclass(frozen=True, slots=True)
class JsonLines:
    """An open file. What `read` functions refuse with a ValueError is told with the file's name and the line."""

    path: Path
    first: tuple[int, JsonObject]
    rest: Iterator[tuple[int, JsonObject]]

    @property
    def format(self) -> object:
        return self.first[1].get("format")

    def header(self, read: Callable[[JsonObject], _Read], newest_version: int) -> _Read:
        with at_line(self.path, self.first[0]):
            version = whole(self.first[1], "version", range(1, 1 << 31))
            if version > newest_version:
                raise ValueError(
                    f"version {version} is newer than this program reads ({newest_version}); upgrade the program"
                )
            return read(self.first[1])

    def lines(self, read: Callable[[int, JsonObject], _Read]) -> Iterator[_Read]:
        """They are read as they are asked for, each with its `t_ms`."""
        last_ms = 0
        for line_number, row in self.rest:
            try:
                t_ms = whole(row, "t_ms", TIMES_MS)
                if t_ms < last_ms:
                    raise ValueError(f"t_ms goes back from {last_ms} to {t_ms}; lines must be in time order")
                line = read(t_ms, row)
            except ValueError:
                with at_line(self.path, line_number):
                    raise
            last_ms = t_ms
            yield line


@contextmanager
def opened(path: Path, warn: Callable[[str], None]) -> Iterator[JsonLines]:
    """A file that was cut off ends with a warning."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise RecordingError(f"{path}: cannot be read: {error.strerror}") from None
    with file:
        rows = _rows(path, file, warn)
        first = next(rows, None)
        if first is None:
            raise RecordingError(f"{path}: is empty, or ends before its header does")
        yield JsonLines(path, first, rows)


@contextmanager
def at_line(path: Path, line_number: int) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise RecordingError(f"{path}, line {line_number}: {printable(str(error))}") from None


def _rows(path: Path, file: io.BufferedReader, warn: Callable[[str], None]) -> Iterator[tuple[int, JsonObject]]:
    line_number = 0
    try:
        for line_number, text in enumerate(_texts(path, file), 1):
            try:
                row = json.loads(text)
            except (ValueError, RecursionError):
                row = None
            if isinstance(row, dict) and _NOT_UTF_8 not in text:
                yield line_number, row
            elif not text.strip():
                continue
            elif line_number > 1 and (text.endswith("\0") or (len(text) < MAX_LINE_CHARS and not text.endswith("\n"))):
                raise EOFError  # a power cut leaves half a line, or a block of zeros
            elif _NOT_UTF_8 in text or "\0" in text:
                raise RecordingError(f"{path}, line {line_number}: is not UTF-8 text; save the recording as UTF-8")
            elif len(text) >= MAX_LINE_CHARS:
                raise RecordingError(f"{path}, line {line_number}: is longer than {MAX_LINE_CHARS} characters")
            else:
                raise RecordingError(f"{path}, line {line_number}: {short(text.strip())} is not a podium-raw line")
    except (EOFError, zlib.error, gzip.BadGzipFile):
        if line_number:
            warn(f"{path}: is cut off or damaged near line {line_number}; what comes before was replayed")
    except OSError as error:
        raise RecordingError(f"{path}: cannot be read: {error.strerror}") from None


def _texts(path: Path, file: io.BufferedReader) -> Iterator[str]:
    packed = file.peek(2)[:2] == b"\x1f\x8b"
    stream = gzip.GzipFile(fileobj=file) if packed else file
    with io.TextIOWrapper(stream, "utf-8-sig", errors="replace") as text:
        chars, check_at = 0, 1 << 20
        while line := text.readline(MAX_LINE_CHARS):
            chars += len(line)
            if packed and chars > check_at:
                check_at += 1 << 20
                if file.seekable() and chars > MAX_INFLATION * file.tell():
                    raise RecordingError(f"{path}: unpacks to over {MAX_INFLATION} times its size; no recording does")
            yield line


def entries(row: JsonObject, key: str, most: int) -> list[tuple[str, JsonObject]]:
    found = row.get(key)
    if not (isinstance(found, dict) and all(isinstance(each, dict) for each in found.values())):
        raise ValueError(f"{key} is {short(found)}; it must be an object of objects")
    if len(found) > most or (key == "podiums" and not found):
        raise ValueError(f"the header lists {len(found)} {key}; it takes 1 to {most}")
    return [(name.strip().lower(), each) for name, each in found.items()]


def number(row: JsonObject, key: str) -> float:
    value = row.get(key)
    if isinstance(value, bool) or not isinstance(value, int | float) or abs(value) > 1 << 63 or not isfinite(value):
        raise ValueError(f"{key} is {short(value) if key in row else 'missing'}; it must be a number")
    return value


def whole(row: JsonObject, key: str, allowed: range) -> int:
    value = row.get(key)
    found = value if type(value) is int else round(number(row, key))
    if found not in allowed:
        raise ValueError(f"{key} is {short(value)}; it must be from {allowed[0]} to {allowed[-1]}")
    return found


def short(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 50 else text[:47] + "..."


def printable(text: str) -> str:
    """A file may come from anybody, so its control codes are spelt out, and never reach a terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
