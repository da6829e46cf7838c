"""Replays labelled reports, and holds today's tracker to each label."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from podium.recordings import report
from podium.recordings.account import origin_of
from podium.recordings.labels import Label, mistakes
from podium.recordings.report import PlayersWord, Recalling
from podium.recordings.rows import RecordingError, opened
from podium.tracker import Tracker


@dataclass(frozen=True, slots=True)
class ScoredLabel:
    label: Label
    mistakes: list[str]
    origin_ms: int  # the report's 0:00


def reports_in(path: Path, warn: Callable[[str], None]) -> Iterator[Path]:
    """A report itself, or those in a folder and the folders inside it, gzipped or as a browser unpacked them."""
    if not path.exists():
        raise RecordingError(f"{path}: there is no such folder")
    if path.suffix.lower() == ".zip":
        raise RecordingError(f"{path}: unpack it first, then give the folder")
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        if file.is_file() and file.suffix.lower() in (".gz", ".jsonl") and not file.name.startswith("."):
            with opened(file, warn) as rows:
                is_report = rows.format == report.FORMAT
            if is_report:
                yield file
            else:
                warn(f"{file}: is no report, and was left out")


def score(file: Path, warn: Callable[[str], None], recalling: Recalling = Tracker.recalling) -> list[ScoredLabel]:
    with opened(file, warn) as rows:
        told = list(report.replay(*report.read(rows), recalling))
    events = [each for each in told if not isinstance(each, PlayersWord)]
    labels = [each.what for each in told if isinstance(each, PlayersWord) and isinstance(each.what, Label)]
    return [ScoredLabel(label, mistakes(label, events), origin_of(told[0].t_ms)) for label in labels]
