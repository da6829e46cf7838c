"""The scorer and the faults that the figures rest on. These need no physics."""

import pytest

from podium.recordings.raw import Calibration, Header, Line
from podium.tabletop.readings import Block
from tests.rig import troubles
from tests.rig.score import Tally

HEADER = Header({"red": Calibration(5000, -400, "none")}, {"lion": Block("", 50)})
PRESSED = [Line(t, "red", 5000 - 400 * (900 if 1000 <= t < 1300 else 100 * (t >= 1000))) for t in range(0, 30_000, 12)]


def grams_at(lines, *times_ms):
    read = {line.t_ms: (line.value - 5000) / -400 for line in lines}
    return pytest.approx([read[t_ms] for t_ms in times_ms], abs=0.3)


def action(start_ms, stacks, **more):
    return {
        "action": "place",
        "start_ms": start_ms,
        "done_ms": start_ms,
        "until_ms": start_ms + 5000,
        "stacks": stacks,
    } | more


def said(t_ms, **stacks):
    return {"t_ms": t_ms, "event": "stacks", "stacks": stacks}


def test_a_false_penalty_does_not_make_up_for_a_missed_fall():
    truth = [action(20_000, {}, action="fall", fall_ms=21_000, fall_kind="topple")]
    counts = Tally().add("game", truth, [{"t_ms": 5000, "event": "collapse"}]).counts
    assert (counts["false_collapse"], counts["missed_fall"]) == (1, 1)


@pytest.mark.parametrize(("on_the_way", "phantoms"), [("lion", 0), ("bear", 1)])
def test_a_table_that_never_stood_counts_against_the_headline(on_the_way, phantoms):
    truth = [action(0, {"blue": ["lion"]}, via={"red": ["lion"]})]
    counts = Tally().add("game", truth, [said(100, red=[on_the_way]), said(900, blue=["lion"])]).counts
    assert (counts["right"], counts["phantom"], counts["right_throughout"]) == (1, phantoms, 1 - phantoms)


def test_each_fault_misreads_a_set_down_as_its_name_says():
    times_ms = (1308, 29_004)
    assert grams_at(troubles.gain(HEADER, PRESSED, "red", -0.04), *times_ms) == [96, 96]
    assert grams_at(troubles.creep(HEADER, PRESSED, "red", 0.05, [3000]), 1008, 29_004) == [855, 100]
    assert grams_at(troubles.rubs(HEADER, PRESSED, "red", 3), *times_ms) == [103, 103]
    assert grams_at(troubles.recovers(HEADER, PRESSED, "red", 25, 200, 8000), *times_ms) == [125, 100]
    assert troubles.heavier(HEADER, {"lion": 0.25}).blocks["lion"].grams == 40


@pytest.mark.parametrize("fault", troubles.FAULTS)
def test_a_fault_comes_in_several_shapes_and_leaves_a_valid_recording(fault):
    laid = [troubles.lay(fault, HEADER, PRESSED, seed) for seed in range(5)]
    assert len({each.shape for each in laid}) >= 3
    for each in laid:
        assert (each.header, each.lines) != (HEADER, PRESSED)
        assert each.lines == sorted(each.lines, key=lambda line: line.t_ms)
        assert all(-(1 << 23) <= line.value < 1 << 23 for line in each.lines)
