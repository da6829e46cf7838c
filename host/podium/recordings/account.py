"""What `podium replay` prints: lines for programs, or an account for people."""

from collections.abc import Iterable, Iterator

from podium.recordings.labels import Label
from podium.recordings.report import PlayersWord, described
from podium.recordings.rows import JsonObject, printable
from podium.tabletop.events import (
    Advice,
    Corrected,
    Evidence,
    Fell,
    Gasped,
    Lifted,
    Placed,
    Removed,
    Status,
    TableEvent,
    Tables,
)
from podium.text.catalogue import translate

_ADVICE = {
    "gain": "weighs differently from the others",
    "creeps": "creeps",
    "rubs": "rubs",
    "slow": "samples too slowly",
    "uneven": "loses or spoils samples",
}
_TOLD_BY = {"impact": "an impact was heard", "missing": "play went on without the blocks", "answer": "a player said so"}


def json_rows(events: Iterable[TableEvent | PlayersWord], explain: bool = False) -> Iterator[JsonObject]:
    """A gasp, a fall, a fault, advice, a player's word, and each change of the table as it is known."""
    tables: Tables | None = None
    told: tuple[Tables | None, bool] = (None, False)
    faults: tuple[tuple[str, str], ...] = ()
    for event in events:
        evidence = getattr(event, "evidence", None) if explain else None
        when, why = {"t_ms": event.t_ms}, {"evidence": _evidence_row(evidence)} if evidence else {}
        if isinstance(event, Fell):
            yield {**when, "event": "collapse", "by": event.by, **why}
        elif isinstance(event, Gasped):
            yield {**when, "event": "gasp", **why}
        elif isinstance(event, PlayersWord):
            yield {**when, "event": "label" if isinstance(event.what, Label) else "correction", **described(event.what)}
        elif isinstance(event, Advice):
            yield {**when, "event": "advice", "podium": event.podium, "advice": event.advice}
        elif isinstance(event, Status):
            now = _faults(event, began=tables is not None)
            yield from ({**when, "event": "fault", "podium": p, "fault": f} for p, f in now if (p, f) not in faults)
            faults = now
        tables = getattr(event, "tables", tables)
        if (tables, bool(faults)) != told:
            told = (tables, bool(faults))
            if tables and len(tables) == 1 and not faults:
                yield {**when, "event": "stacks", "stacks": tables[0].to_json(), **why}
            else:
                yield {**when, "event": "unsure", "candidates": [table.to_json() for table in tables or ()], **why}


def account(events: Iterable[TableEvent | PlayersWord], explain: bool = False) -> Iterator[str]:
    """A line for each thing that happened, then the totals."""
    moves = falls = 0
    told, status, origin_ms = False, Status(0), None
    for event in events:
        if origin_ms is None:
            origin_ms = origin_of(event.t_ms)
        moves += isinstance(event, Placed) and event.source != event.podium
        falls += isinstance(event, Fell)
        if isinstance(event, Status):
            what, status = _changed(status, event, told), event
        else:
            what = _what(event, origin_ms)
        if what:
            told = True
            table = _table(event.tables) if isinstance(event, Placed | Corrected) else ""
            yield printable(f"{clock(event.t_ms - origin_ms):>9}  {what:44} {table}".rstrip())
        if explain and (evidence := getattr(event, "evidence", None)):
            yield from (printable(f"{'':13}{line}") for line in _explained(evidence))
    if told:
        yield f"{moves} move{'s' * (moves != 1)}, {falls} fall{'s' * (falls != 1)}"


def clock(ms: int) -> str:
    minutes, hundredths = divmod(round(max(0, ms) / 10), 6000)
    return f"{minutes}:{hundredths / 100:05.2f}"


def span(label: Label, origin_ms: int) -> str:
    return f"{clock(label.start_ms - origin_ms)} to {clock(label.end_ms - origin_ms)}"


def origin_of(first_ms: int) -> int:
    """A recording's clock starts with it, but a report's is the host's."""
    return first_ms if first_ms >= 60_000 else 0


def claim(label: Label) -> str:
    """What the label says, in words."""
    fell = {True: "something fell", False: "nothing fell", None: ""}[label.fell]
    stood = "" if label.table is None else f"the table was {_table((label.table,))}"
    did_not = "" if label.wrong_table is None else f"the table was not {_table((label.wrong_table,))}"
    return " and ".join(filter(None, (fell, stood, did_not)))


def _faults(status: Status, began: bool) -> tuple[tuple[str, str], ...]:
    """Every podium is silent before its first word, which is no news."""
    return tuple(fault for fault in status.faults if began or fault[1] != "silent")


def _changed(was: Status, now: Status, began: bool) -> str | None:
    if (faults := _faults(now, began)) and faults != was.faults:
        return "FAULT: " + ", ".join(f"{podium} is {fault}" for podium, fault in faults)
    if was.faults and not now.faults and any(fault != "silent" for _, fault in was.faults):
        return "the podiums are well again"
    if now.cluttered != was.cluttered:
        return f"loose weight on {' and '.join(now.cluttered)}" if now.cluttered else "the podiums are tidy"
    return None


def _what(event: TableEvent | PlayersWord, origin_ms: int) -> str | None:
    match event:
        case Lifted():
            return f"{event.count} lifted off {event.podium}"
        case Placed():
            tops = dict.fromkeys("+".join(table[event.podium][-event.count :]) for table in event.tables)
            blocks = " or ".join(list(tops)[:3]) if len(tops) == 1 or event.count == 1 else f"{event.count} blocks"
            if event.source is None:
                return f"{blocks} placed on {event.podium}"
            if event.source == event.podium:
                return f"{blocks} put back on {event.podium}"
            return f"{blocks} moved from {event.source} to {event.podium}"
        case Gasped():
            return "gasp: something may have fallen"
        case Fell():
            return f"FALL: {_TOLD_BY[event.by]}"
        case Removed():
            return "the lifted blocks were set aside"
        case Corrected():
            return "the table is"
        case Advice():
            return f"ADVICE: {event.podium} {_ADVICE.get(event.advice, event.advice)}"
        case PlayersWord(what=Label() as label):
            return f"LABEL: {span(label, origin_ms)}, {claim(label)}"
        case PlayersWord():
            return "PLAYERS: " + " ".join(str(word) for key, word in described(event.what).items() if key != "table")
    return None


def _table(tables: Tables) -> str:
    if not tables:
        return "unknown"
    likeliest = str(tables[0]) or "empty"
    return likeliest if len(tables) == 1 else f"{likeliest} (unsure: 1 of {len(tables)})"


def _explained(evidence: Evidence) -> Iterator[str]:
    if evidence.reason == "weighed":
        yield f"{evidence.podium} changed by {evidence.grams:+.1f} g; this table leads the next by {evidence.odds:.1f}"
        return
    yield translate("en", f"why.{evidence.reason}", podium=evidence.podium or "", grams=abs(round(evidence.grams)))
    if evidence.clues:
        clues = ", ".join(f"{clue.name} {clue.value:.3g} ({clue.worth:+.1f})" for clue in evidence.clues)
        yield f"odds {evidence.odds:+.1f}, most of all from {clues}"


def _evidence_row(evidence: Evidence) -> JsonObject:
    clues = {name: {"value": round(value, 3), "worth": round(worth, 2)} for name, value, worth in evidence.clues}
    where = {"reason": evidence.reason, "at_ms": evidence.at_ms, "podium": evidence.podium}
    return {**where, "grams": round(evidence.grams, 1), "odds": round(evidence.odds, 1), "clues": clues}
