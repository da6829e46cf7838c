"""Blocks are put in another order while the game is not watching. No reader can see it."""

import pytest

from podium.sim.conditions import Conditions
from tests.app.bench import Bench, stack


@pytest.fixture
def bench(tmp_path):
    bench = Bench(tmp_path, conditions=Conditions(weight_only=True))
    bench.act("host", "start", game="chapito", setup={"players": ["Ana", "Ben"]})
    stack(bench, "red", "elephant", "lion", "seal")
    return bench


def tables(bench):
    return {str(table) for table in bench.session.sensors.tracker.tables}


def test_a_stack_that_was_rebuilt_during_set_up_is_in_doubt(bench):
    bench.session.show_setup(True, bench.now_ms)
    bench.table.lift("red", 2)
    bench.table.put_aside()
    for block in ("seal", "lion"):
        bench.table.place(block, "red")
    bench.settle()
    bench.session.show_setup(False, bench.now_ms)
    bench.settle()
    assert tables(bench) == {"red=elephant,lion,seal", "red=elephant,seal,lion"}


def test_a_stack_that_was_left_alone_during_set_up_stays_sure(bench):
    bench.session.show_setup(True, bench.now_ms)
    bench.table.rest_hand("red", 900)
    bench.settle()
    bench.session.show_setup(False, bench.now_ms)
    bench.settle()
    assert tables(bench) == {"red=elephant,lion,seal"}


def test_blocks_that_were_lifted_and_put_back_in_a_pause_are_in_doubt(bench):
    bench.act("host", "pause")
    bench.table.move("red", 2, "red")
    bench.settle()
    bench.act("host", "resume")
    assert tables(bench) == {"red=elephant,lion,seal", "red=elephant,seal,lion"}
