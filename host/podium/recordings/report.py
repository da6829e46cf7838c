"""`podium-report` files: all that a tracker was given over some minutes, and nothing about the players.

docs/sensing.md describes the format.
"""

import gzip
import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter, ValidationError

from podium import __version__
from podium.recordings.raw import blocks_of, blocks_row
from podium.recordings.rows import TIMES_MS, JsonLines, JsonObject, short, whole
from podium.tabletop.events import Correction, TableEvent
from podium.tabletop.readings import Block, Reading, Resumed
from podium.tabletop.table import PODIUMS
from podium.tracker import Memory, Tracker
from podium_fw.sensed import Message, Motion, Resting, Settled, Tags

FORMAT = "podium-report"
VERSION = 1
MESSAGES: Mapping[str, type[Message]] = {
    kind.__name__.lower(): kind for kind in (Settled, Resting, Motion, Tags, Resumed)
}


@dataclass(frozen=True, slots=True)
class Remark:
    """A correction to the game, such as a cancelled penalty, which the tracker never hears of."""

    action: str


TrackerInput = tuple[int, Reading | Correction | Remark | None]  # None is a tick of the host's clock


@dataclass(frozen=True, slots=True)
class PlayersCorrection:
    """Among a replay's events: what the players did."""

    t_ms: int
    what: Correction | Remark


def packed(blocks: Mapping[str, Block], memory: Memory, entries: Iterable[TrackerInput]) -> bytes:
    start = TypeAdapter(Memory).dump_python(memory, mode="json")
    header = {"format": FORMAT, "version": VERSION, "host": __version__, "blocks": blocks_row(blocks), "start": start}
    rows = (header, *({"t_ms": now_ms, **_row(entry)} for now_ms, entry in entries))
    return gzip.compress("".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows).encode(), 6, mtime=0)


def replay(rows: JsonLines) -> Iterator[TableEvent | PlayersCorrection]:
    tracker = rows.header(_tracker, VERSION)
    for now_ms, entry in rows.lines(_entry):
        if isinstance(entry, Reading):
            yield from tracker.feed(entry, now_ms)
        elif entry is None:
            yield from tracker.tick(now_ms)
        else:
            yield PlayersCorrection(now_ms, entry)
            # Another release's tracker may not be asking what the players answered.
            if isinstance(entry, Correction) and tracker.takes(entry):
                yield from tracker.correct(entry, now_ms)


def described(what: Correction | Remark) -> JsonObject:
    if isinstance(what, Remark):
        return {"remark": what.action}
    details = {"choice": what.choice, "table": what.table and what.table.to_json()}
    return {"correction": what.kind, **{key: value for key, value in details.items() if value}}


def _row(entry: Reading | Correction | Remark | None) -> JsonObject:
    if isinstance(entry, Reading):
        kind, payload = type(entry.message).__name__.lower(), entry.message.pack().hex()
        return {"podium": entry.podium, "made_ms": entry.t_ms, "message": kind, "payload": payload}
    return described(entry) if entry else {}


def _tracker(row: JsonObject) -> Tracker:
    return Tracker.recalling(blocks_of(row), _checked(Memory, "start", row.get("start")))


def _entry(t_ms: int, row: JsonObject) -> TrackerInput:
    if "message" in row:
        kind, podium = MESSAGES.get(str(row["message"])), row.get("podium")
        if kind is None or podium not in PODIUMS:
            raise ValueError(f"{short(row['message'])} from {short(podium)} is no message of a podium")
        message = kind.unpack(bytes.fromhex(str(row.get("payload"))))
        return t_ms, Reading(podium, whole(row, "made_ms", range(-TIMES_MS.stop, TIMES_MS.stop)), message)
    if "correction" in row:
        return t_ms, _checked(Correction, "correction", {**row, "kind": row["correction"]})
    return t_ms, Remark(str(row["remark"])) if "remark" in row else None


def _checked(kind: type, name: str, value: object) -> Any:
    try:
        return TypeAdapter(kind).validate_python(value)
    except ValidationError as error:
        first = error.errors()[0]
        raise ValueError(f"{'.'.join(map(str, (name, *first['loc'])))}: {first['msg'].lower()}") from None
