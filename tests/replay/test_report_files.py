"""Reports as they reach us: from an earlier release, from a stranger, and those in tests/data/reports/."""

import gzip
import json

import pytest

from podium.recordings import report
from podium.recordings.account import account, clock, json_rows
from podium.recordings.rows import RecordingError, opened
from podium.recordings.scoring import reports_in, score
from podium.tabletop.events import Advice
from tests.tools import ROOT

KEPT = ROOT / "tests" / "data" / "reports"
VERSION_1 = ROOT / "tests" / "fixtures" / "release-1.1.0" / "report.jsonl.gz"


def replayed(file):
    with opened(file, pytest.fail) as rows:
        return list(report.replay(*report.read(rows)))


def with_line(folder, **row):
    file = folder / "report.jsonl"
    file.write_bytes(gzip.decompress(VERSION_1.read_bytes()) + json.dumps({"t_ms": 99_000, **row}).encode() + b"\n")
    return file


@pytest.mark.parametrize("file", list(reports_in(KEPT, pytest.fail)), ids=lambda file: file.name)
def test_the_referee_is_right_on_each_kept_report(file):
    scores = score(file, pytest.fail)
    assert scores, "it has no label"
    assert [each for each in scores if each.mistakes] == []


def test_a_report_of_version_1_opens_whole():
    rows = list(json_rows(replayed(VERSION_1)))
    assert rows[0]["stacks"] == {"red": ["elephant", "seal"], "yellow": [], "blue": ["lion", "bear"]}
    assert [row.get("remark") or row.get("correction") or row["by"] for row in rows if row["event"][:2] == "co"] == [
        "impact",
        "cancel_penalty",
        "set",
    ]
    assert rows[-1]["stacks"] == {"red": ["elephant"], "yellow": ["clown"], "blue": ["lion"]}


@pytest.mark.parametrize("row", [{"remark": "TEXT"}, {"correction": "answer", "choice": "TEXT"}])
def test_a_report_cannot_steer_the_terminal(tmp_path, row):
    row = {key: value.replace("TEXT", "\x1b[2J\x9b\né\u202e") for key, value in row.items()}
    lines = list(account(replayed(with_line(tmp_path, **row))))
    assert lines[-2].endswith(r"\x1b[2J\x9b\né\u202e")


def test_a_block_that_a_game_named_comes_with_its_place(tmp_path):
    named = {"correction": "name", "choice": "lion", "podium": "blue", "floor": 1}
    assert {"t_ms": 99_000, "event": "correction", **named} in json_rows(replayed(with_line(tmp_path, **named)))
    with pytest.raises(RecordingError, match="floor is 0"):
        replayed(with_line(tmp_path, **named | {"floor": 0}))


def test_advice_is_printed_for_programs_and_for_people():
    advice = [Advice(41_000, "red", "rubs")]
    assert list(json_rows(advice)) == [{"t_ms": 41_000, "event": "advice", "podium": "red", "advice": "rubs"}]
    assert next(account(advice)) == "  0:41.00  ADVICE: red rubs"


def test_a_minute_has_sixty_seconds():
    assert [clock(ms) for ms in (0, 59_994, 59_996, 3_723_450)] == ["0:00.00", "0:59.99", "1:00.00", "62:03.45"]
