"""Games from the rig, a rigid-body simulation that shares no code with the product. The limits are our targets."""

from functools import cache

import pytest

from podium.recordings import raw
from podium.recordings.account import json_rows
from podium.recordings.replay import replay
from tests.rig.score import RAW, RECORDINGS, Tally, truth_of
from tests.tracker.boards import BLE, BUNCHED, over
from tests.tracker.degrade import at_10_sps, without_reader


@cache
def games():
    found = []
    for file in sorted(RECORDINGS.glob(f"*{RAW}")):
        with raw.reading(file, pytest.fail) as (header, lines):
            found.append((file.name, header, list(lines), truth_of(file)))
    return found


def scored(run):
    tally = Tally()
    for name, header, lines, truth in games():
        tally.add(name, truth, list(json_rows(run(header, lines))))
    assert tally.counts["actions"] > 50
    return tally


@pytest.mark.parametrize("radio", [None, BLE, BUNCHED], ids=["replay", "ble", "a link that stalls"])
def test_tables_are_right_falls_are_charged_and_nobody_pays_for_nothing(radio):
    tally = scored(over(radio) if radio else replay)
    assert tally.count("false_collapse wrong lost phantom") == 0, tally.misses
    assert tally.share("right") >= 0.99
    if radio is not BUNCHED:
        assert tally.share("topple_heard carried_heard", "topple carried") >= 0.95
        assert tally.share("needless_gasp") <= 0.03
        assert tally.share("topple_quick", "topple") >= 0.85
    if radio is None:
        assert tally.move_p95_ms() <= 120


def test_a_noisier_table_with_no_reader_does_as_well():
    tally = scored(lambda *recorded: replay(*without_reader(*recorded)))
    assert tally.count("false_collapse wrong lost") == 0, tally.misses
    asked = [miss for miss in tally.misses if miss.startswith("asked") and "twins" not in miss]
    assert len(asked) <= 0.01 * tally.count("actions")


def test_at_10_sps_it_is_slower_but_not_wrong():
    tally = scored(lambda *recorded: replay(*at_10_sps(*recorded)))
    assert tally.share("right") >= 0.97, tally.misses
    assert tally.count("false_collapse wrong lost") == 0


def test_the_scorer_catches_a_tracker_that_lies():
    truth = games()[0][3]
    lies = [
        {"t_ms": truth[0]["start_ms"] + 1, "event": "stacks", "stacks": {"red": ["lion", "bear", "seal"]}},
        {"t_ms": truth[0]["start_ms"] + 2, "event": "stacks", "stacks": {"red": ["bear", "lion", "seal"]}},
        {"t_ms": truth[0]["start_ms"] + 3, "event": "collapse"},
        {"t_ms": truth[0]["start_ms"] + 4, "event": "gasp"},
    ]
    counts = Tally().add("lies", truth, lies).counts
    assert [counts[kind] for kind in ("wrong", "phantom", "false_collapse", "needless_gasp")] == [len(truth), 1, 1, 1]
