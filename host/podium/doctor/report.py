"""The doctor's findings, for a terminal."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence

from podium.doctor.examination import Checkup, on_a_5_kg_cell
from podium.doctor.findings import Finding
from podium.doctor.laptop import Check
from podium.doctor.visit import Visit
from podium.links import BoardHealth

_WIDTH = 100
READER_NAMES = {"pn5180": "PN5180", "rc522": "MFRC522", "none": "weight only", "": "no reader"}


def all_checks(laptop: Sequence[Check], visit: Visit) -> list[Check]:
    boards = [_board_check(checkup) for checkup in visit.checkups]
    missing = [Check("Table", "a podium is missing", tuple(visit.missing))] if visit.missing else []
    return [*laptop, *boards, *missing]


def count_faults(checks: Sequence[Check]) -> int:
    return sum(finding.stops_play for check in checks for finding in check.findings)


def lines(checks: Sequence[Check]) -> Iterator[str]:
    for check in checks:
        yield f"{check.subject}: {check.result}"
        for finding in check.findings:
            yield from _finding_lines(finding)
    faults = count_faults(checks)
    warnings = sum(len(check.findings) for check in checks) - faults
    yield ""
    untested = Counter(part for check in checks for part in check.untested)
    if faults or warnings:
        yield f"{_count(faults, 'fault')}, {_count(warnings, 'warning')}."
    elif untested:
        parts = " and ".join(_count(number, part) for part, number in untested.items())
        yield f"No fault was found, but {parts} went untested."
    else:
        yield "All is well."


def _board_check(checkup: Checkup) -> Check:
    board, health = checkup.board, checkup.board.health
    facts = [f"link {board.link}"]
    if health and checkup.noise_g is not None:
        facts += [f"firmware {health.firmware}", READER_NAMES.get(health.reader, health.reader)]
        if health.sampling:
            facts += [
                f"{health.samples_per_s:.0f} SPS",
                "saturated" if health.saturated else f"noise {_grams(checkup.noise_g, 2, health)}",
                "no press and tug felt, so rubbing is untested"
                if checkup.stuck_g is None
                else f"{_grams(checkup.stuck_g, 1, health)} off after a press",
            ]
        if "reader" in checkup.untested:
            facts.append("no tag in reach, so the reader is untested")
    name = f"{board.colour.capitalize()} podium ({board.id})" if board.colour else f"Board {board.id}"
    return Check(name, ", ".join(facts), checkup.findings, checkup.untested)


def _finding_lines(finding: Finding) -> Iterator[str]:
    parts = {"  FAULT: " if finding.stops_play else "  Warning: ": finding.symptom, "    What to do: ": finding.cure}
    for label, text in parts.items():
        yield from textwrap.wrap(text, _WIDTH, initial_indent=label, subsequent_indent=" " * 6)


def _count(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"


def _grams(grams: float, places: int, health: BoardHealth) -> str:
    if health.calibrated:
        return f"{grams:.{places}f} g"
    return f"{grams:.{places}f} g with a 1 kg cell ({on_a_5_kg_cell(grams, health):.{places}f} g with a 5 kg one)"
