"""`podium score`: how today's referee does on a folder of labelled reports."""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from podium.recordings.account import claim, span
from podium.recordings.report import described
from podium.recordings.rows import RecordingError, printable
from podium.recordings.scoring import reports_in, score


def command(
    folder: Annotated[Path, typer.Argument(help="A folder of reports, or one report.", show_default=False)],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object for each label.")] = False,
) -> None:
    """Score the referee on a folder of labelled reports."""
    warnings: list[str] = []
    scores = {file: score(file, warnings.append) for file in reports_in(folder, warnings.append)}
    if not any(scores.values()):
        raise RecordingError(f"{folder}: holds no labelled report; the host keeps them in its data folder's reports/")
    tally: Counter[str] = Counter()
    for file, labels in scores.items():
        name = file.relative_to(folder).as_posix() if folder.is_dir() else file.name
        if not labels:
            warnings.append(f"{file}: has no label, and was left out")
        for each in labels:
            tally.update(each.mistakes or ["right"])
            if as_json:
                print(json.dumps({"file": name, **described(each.label), "mistakes": each.mistakes}))
            else:
                verdict = ", ".join(each.mistakes).upper() or "right"
                print(printable(f"{verdict:14} {name}, {span(each.label, each.origin_ms)}: {claim(each.label)}"))
    if not as_json:
        total, right = sum(map(len, scores.values())), tally.pop("right", 0)
        print(f"{right} of {total} right", *(f"{mistake}: {count}" for mistake, count in tally.most_common()), sep="; ")
    for warning in warnings:
        print(printable(f"podium: warning: {warning}"), file=sys.stderr)
