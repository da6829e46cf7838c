"""`podium-report` files: all that a tracker was given over some minutes, and nothing about the players.

docs/reports.md describes the format.
"""

import gzip
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from podium import __version__
from podium.links.info import BoardInfo
from podium.recordings.labels import Label
from podium.recordings.raw import blocks_of, blocks_row
from podium.recordings.rows import TIMES_MS, JsonLines, JsonObject, short, whole
from podium.storage.codec import adapter
from podium.tabletop.events import Correction, TableEvent
from podium.tabletop.readings import Block, Reading, Resumed
from podium.tabletop.table import CHARACTERS, PODIUMS
from podium.tracker import Checkpoint, Learnt, Tracker
from podium_fw.sensed import Message, Motion, Resting, Settled, Tags

FORMAT = "podium-report"
VERSION = 2
MESSAGES: Mapping[str, type[Message]] = {
    kind.__name__.lower(): kind for kind in (Settled, Resting, Motion, Tags, Resumed)
}


@dataclass(frozen=True, slots=True)
class Remark:
    """A correction to the game, such as a cancelled penalty, which the tracker never hears of."""

    action: str


@dataclass(frozen=True, slots=True)
class FreshTracker:
    """A tracker begins here: at a report's start, after set-up, or after the computer slept."""

    blocks: Mapping[str, Block]
    checkpoint: Checkpoint


Word = Correction | Remark | Label | FreshTracker
Recalling = Callable[[Mapping[str, Block], Checkpoint], Tracker]
TrackerInput = tuple[int, Reading | Word | None]  # None is a tick of the host's clock


@dataclass(frozen=True, slots=True)
class PlayersWord:
    """Among a replay's events: what the players did or said."""

    t_ms: int
    what: Correction | Remark | Label


@dataclass(frozen=True, slots=True)
class Equipment:
    """How the table was when a report was saved. It is there for people to read: a replay does not use it."""

    podiums: Mapping[str, BoardInfo] = field(default_factory=dict)
    learnt: Learnt = field(default_factory=Learnt)


def packed(start: FreshTracker, entries: Iterable[TrackerInput], equipment: Equipment) -> bytes:
    header = {
        "format": FORMAT,
        "version": VERSION,
        "host": __version__,
        "podiums": {podium: _board_row(board) for podium, board in equipment.podiums.items()},
        "learnt": _dumped(equipment.learnt),
        **_row(start),
    }
    rows = (header, *({"t_ms": now_ms, **_row(entry)} for now_ms, entry in entries))
    return gzip.compress("".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows).encode(), 6, mtime=0)


def read(rows: JsonLines) -> tuple[FreshTracker, Iterator[TrackerInput]]:
    return rows.header(_fresh_tracker, VERSION), rows.lines(_entry)


def replay(
    start: FreshTracker, entries: Iterable[TrackerInput], recalling: Recalling = Tracker.recalling
) -> Iterator[TableEvent | PlayersWord]:
    tracker = recalling(start.blocks, start.checkpoint)
    for now_ms, entry in entries:
        if isinstance(entry, Reading):
            yield from tracker.feed(entry, now_ms)
        elif entry is None:
            yield from tracker.tick(now_ms)
        elif isinstance(entry, FreshTracker):
            tracker = recalling(entry.blocks, entry.checkpoint)
        else:
            yield PlayersWord(now_ms, entry)
            # Another release's tracker may not be asking what the players answered.
            if isinstance(entry, Correction) and tracker.takes(entry):
                yield from tracker.correct(entry, now_ms)


def described(what: Correction | Remark | Label) -> JsonObject:
    if isinstance(what, Remark):
        return {"remark": what.action}
    details = {key: value for key, value in _dumped(what).items() if value is not None}
    return {"label" if isinstance(what, Label) else "correction": details.pop("kind"), **details}


def _board_row(board: BoardInfo) -> JsonObject:
    """Without the board's id, which is part of its radio address."""
    keys = ("firmware", "reader", "samples_per_s", "noise_mg") if board.health else ()
    return {"link": board.link, **{key: getattr(board.health, key) for key in keys}}


def _row(entry: Reading | Word | None) -> JsonObject:
    if isinstance(entry, Reading):
        kind, payload = type(entry.message).__name__.lower(), entry.message.pack().hex()
        return {"podium": entry.podium, "made_ms": entry.t_ms, "message": kind, "payload": payload}
    if isinstance(entry, FreshTracker):
        return {"blocks": blocks_row(entry.blocks), "start": _dumped(entry.checkpoint)}
    return described(entry) if entry else {}


def _fresh_tracker(row: JsonObject) -> FreshTracker:
    start = row.get("start")
    if isinstance(start, dict) and "furniture" in start:  # its name in version 1
        start = {**start, "ringing": start["furniture"]}
    return FreshTracker(blocks_of(row), _checked(Checkpoint, "start", start))


def _entry(t_ms: int, row: JsonObject) -> TrackerInput:
    if "message" in row:
        kind, podium = MESSAGES.get(str(row["message"])), row.get("podium")
        if kind is None or podium not in PODIUMS:
            raise ValueError(f"{short(row['message'])} from {short(podium)} is no message of a podium")
        message = kind.unpack(bytes.fromhex(str(row.get("payload"))))
        return t_ms, Reading(podium, whole(row, "made_ms", range(-TIMES_MS.stop, TIMES_MS.stop)), message)
    if "correction" in row:
        return t_ms, _correction(row)
    if "label" in row:
        return t_ms, _checked(Label, "label", {**row, "kind": row["label"]})
    if "start" in row:
        return t_ms, _fresh_tracker(row)
    return t_ms, Remark(str(row["remark"])) if "remark" in row else None


def _correction(row: JsonObject) -> Correction:
    correction: Correction = _checked(Correction, "correction", {**row, "kind": row["correction"]})
    if correction.kind == "name":
        whole(row, "floor", range(1, len(CHARACTERS) + 1))
        if correction.podium not in PODIUMS or correction.choice not in CHARACTERS:
            raise ValueError(f"{short(correction.choice)} on {short(correction.podium)} is no block on a podium")
    return correction


def _dumped(value: object) -> JsonObject:
    kind: type = type(value)
    dumped: JsonObject = adapter(kind).dump_python(value, mode="json")
    return dumped


def _checked(kind: type, name: str, value: object) -> Any:
    try:
        return adapter(kind).validate_python(value)
    except ValidationError as error:
        first = error.errors()[0]
        raise ValueError(f"{'.'.join(map(str, (name, *first['loc'])))}: {first['msg'].lower()}") from None
