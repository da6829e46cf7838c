"""`podium replay`: follows a game from a raw recording, or from a report."""

import json
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import Annotated

import typer

from podium.recordings import raw, report
from podium.recordings.account import account, json_rows
from podium.recordings.replay import replay
from podium.recordings.rows import JsonLines, RecordingError, opened
from podium.tabletop.events import TableEvent


def command(
    file: Annotated[Path, typer.Argument(help="A recording or a report, gzipped or not.", show_default=False)],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Add the evidence behind each decision.")] = False,
) -> None:
    """Follow a game from a raw recording of the sensors, or from a saved report."""
    warnings: list[str] = []
    # The output waits for the end of the file, so that a bad line gives its message and nothing else.
    with SpooledTemporaryFile(1 << 20, "w+", encoding="utf-8", errors="replace") as output:
        with opened(file, warnings.append) as rows:
            events = report.replay(*report.read(rows)) if rows.format == report.FORMAT else _recorded(rows)
            for text in map(json.dumps, json_rows(events, explain)) if as_json else account(events, explain):
                print(text, file=output)
        if not output.tell():
            warnings.append(f"{file}: nothing to follow: not every podium in it gave a steady weight")
        output.seek(0)
        shutil.copyfileobj(output, sys.stdout)
    for warning in warnings:
        print(f"podium: warning: {warning}", file=sys.stderr)


def _recorded(rows: JsonLines) -> Iterator[TableEvent]:
    header, lines = raw.read(rows)
    if not header.blocks:
        raise RecordingError(f"{rows.path}: its header names no block; teach the blocks in set-up, then record")
    return replay(header, lines)
