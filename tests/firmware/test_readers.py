"""What holds for either reader: finding it, losing it, and sharing the air."""

import pytest

from podium.doctor.examination import health_findings
from tests.firmware.bench import SETTINGS, TAGS, Bench, PacedBench, run_together, side_by_side

KINDS = {"pn5180": "pn5180", "mfrc522": "rc522"}
either_reader = pytest.mark.parametrize("reader", KINDS)


@either_reader
@pytest.mark.parametrize("detected", [True, False])
def test_the_reader_is_detected_or_set(reader, detected):
    bench = Bench(reader, SETTINGS if detected else {**SETTINGS, "reader": KINDS[reader]}).run(0.5)
    assert (bench.health.reader, bench.health.reader_fault, bench.board.violations) == (KINDS[reader], "", {})


@pytest.mark.parametrize("fitted", [None, "pn5180"])
def test_a_podium_built_without_a_reader_weighs_and_has_no_fault(fitted):
    bench = Bench(fitted, {**SETTINGS, "reader": "none"}).run(1)
    bench.do(grams=25)
    assert (bench.run(1).moves_g()[-1], bench.polls) == (25, [])
    assert (bench.health.reader, health_findings(bench.health)) == ("none", [])


def test_an_empty_socket_is_never_taken_for_a_reader():
    bench = Bench(None)
    bench.board.chance.below = lambda limit: 0xA9 % limit  # noise that reads as the MFRC522's set-up
    assert (bench.run(1.5).health.reader, bench.health.reader_fault) == ("", "missing")


def test_a_setting_overrules_detection():
    assert Bench("mfrc522", {**SETTINGS, "reader": "pn5180"}).run(1).health.reader_fault == "missing"


@either_reader
def test_a_missing_reader_is_reported_and_found_once_plugged_in(reader):
    bench = Bench(reader)
    bench.do(grams=25, tags=TAGS[reader], faults={"reader.plugged": False})
    assert bench.run(1.5).health.reader_fault == "missing"
    assert bench.moves_g()[-1] == 25
    bench.chip.plugged = True
    assert bench.run(2).firm_sets() == [sorted(TAGS[reader])]
    assert (bench.health.reader_fault, bench.cell.lost) == ("", 0)


@either_reader
def test_a_reader_that_is_pulled_out_lets_its_tags_go(reader):
    bench = Bench(reader)
    bench.do(tags=TAGS[reader][:1])
    bench.run(1).chip.plugged = False
    assert bench.run(7).firm_sets() == [TAGS[reader][:1], []]
    assert (bench.health.reader_fault, bench.cell.lost) == ("missing", 0)


def assert_in_turn(benches, seconds, at_least):
    before = [(len(bench.polls), bench.chip.antenna.jammed_replies) for bench in benches]
    run_together(benches, seconds)
    for bench, (polls, jammed) in zip(benches, before, strict=True):
        assert bench.chip.antenna.jammed_replies == jammed
        assert len(bench.polls) - polls >= at_least
        assert all(uids == bench.tags for _, uids in bench.polls[polls:])


@pytest.mark.parametrize(("reader", "tags_each", "at_least"), [("pn5180", 3, 6), ("mfrc522", 2, 5)])
def test_three_readers_take_turns_at_the_boards_own_speed(reader, tags_each, at_least):
    benches = side_by_side(reader, tags_each, make=PacedBench)
    run_together(benches, 2)
    assert_in_turn(benches, 2.5, at_least)
    if reader == "pn5180":  # these queue for the air, where the others are given their turns
        polls = sorted((t_ms, seat) for seat, bench in enumerate(benches) for t_ms, _ in bench.polls if t_ms > 2000)
        order = [seat for _, seat in polls]
        assert order[3:] == order[:-3], "a reader jumped the queue"


def test_turns_follow_the_tags_and_outlast_a_cut_link():
    benches = side_by_side("mfrc522", 1)
    run_together(benches, 1)
    assert_in_turn(benches, 1, 5)
    benches[0].tags = sorted(TAGS["mfrc522"])
    benches[0].do(tags=benches[0].tags)
    run_together(benches, 1.5)
    benches[1].wire.cut = True
    assert_in_turn(benches, 5, 18)
