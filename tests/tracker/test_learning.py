"""What play teaches about the scales, and what is checked after a time in which the tracker was not following."""

from functools import partial

import pytest

from podium.recordings.blackbox import BlackBox
from podium.sim.conditions import Build, Conditions
from podium.tabletop.events import Advice, Correction
from podium.tabletop.table import CHARACTERS, PODIUMS, Table
from podium.tracker import Tracker
from podium.tracker.learnt import Learnt, LearntCell
from tests.rig import troubles
from tests.tracker.sim_game import TALL, SimGame


def play(game, moves=16, spoil=iter):
    """Returns how many of the tables were right. None may be sure and wrong."""
    right = 0
    for _ in range(moves):
        game.random_move()
        game.run(1200, spoil)
        assert game.table.truth in game.tracker.tables
        right += len(game.tracker.tables) == 1
    return right


@pytest.mark.parametrize("share", [-0.05, 0.04])
def test_a_podium_that_reads_off_is_learnt_and_named_once(share):
    game = SimGame(seed=3)
    assert play(game, 20, partial(troubles.gain, game.header, podium="red", share=share)) >= 18
    cells = game.tracker.learnt.cells
    assert [cells[podium].gain for podium in PODIUMS] == pytest.approx([1 + share, 1, 1], abs=0.01)
    assert [(each.podium, each.advice) for each in game.told(Advice)] == [("red", "gain")]


def test_damp_blocks_are_learnt_and_no_podium_is_blamed():
    game = SimGame(conditions=Conditions(weight_change=0.04))
    assert play(game) >= 15
    shares = [game.tracker.learnt.blocks[block].share for block in game.table.truth.blocks()]
    assert shares == pytest.approx([1.04] * len(shares), abs=0.015)
    assert not game.told(Advice)


def test_what_was_learnt_names_the_first_block_of_the_next_evening():
    game = SimGame(conditions=Conditions(weight_only=True))
    game.black_box = BlackBox(game.header.blocks, None, 1.0, Learnt({"red": LearntCell(0.93, 0.003, weighings=20)}))
    game.tracker = game.black_box.tracker
    game.table.wait(1000)
    game.table.place("elephant", "red")
    game.run(spoil=partial(troubles.gain, game.header, podium="red", share=-0.07))
    assert game.believed == ["red=elephant"]


def test_what_is_learnt_is_bounded():
    wild = Learnt({podium: LearntCell(gain, weighings=5) for podium, gain in zip(PODIUMS, (3, 1, 0.1), strict=True)})
    tracker = Tracker(SimGame().header.blocks, learnt=wild)
    tracker.correct(Correction("set"), 0)
    assert [tracker.learnt.cells[podium].gain for podium in PODIUMS] == pytest.approx([1.08, 1, 0.92])


def test_a_table_that_the_players_say_was_wrong_is_unlearnt():
    game = SimGame(conditions=Conditions(weight_only=True))
    game.table.put_object("red", 1.025 * game.header.blocks["elephant"].grams)
    game.run(2500)
    assert game.tracker.learnt.blocks["elephant"].share > 1.005
    game.tell("set", table=Table.parse("red=monkey"))
    assert game.tracker.learnt == Learnt()


def test_a_slow_podium_is_named_and_its_falls_are_asked_about_and_never_charged():
    game = SimGame(TALL, Conditions.everywhere(Build(sps=10)))
    game.table.topple("red", 2)
    game.run(6000)
    assert (game.tracker.question.kind, {each.advice for each in game.told(Advice)}) == ("missing", {"slow"})
    game.table.place("bear", "blue")
    game.run()
    assert (game.falls, game.tracker.tables) == ([], (game.table.truth,))


def test_nothing_is_charged_long_after_it():
    game = SimGame(TALL)
    game.table.lift("red", 2)
    game.table.put_aside()
    game.table.wait(13_000)
    game.table.place("bear", "blue")
    game.run()
    assert (game.falls, game.tracker.tables) == ([], (game.table.truth,))


@pytest.mark.parametrize("reader", ["pn5180", "rc522"])
def test_an_order_that_the_reader_disputes_is_not_sure_after_a_restart(reader):
    game = SimGame("red=monkey,seal,clown,elephant", Conditions(reader=reader), expected=TALL)
    game.run(1500)
    assert game.believed != [TALL]
    game.answer_truthfully()
    assert game.tracker.tables == (game.table.truth,)


def test_handled_blocks_are_in_doubt_until_a_move_weighs_them():
    game = SimGame("red=elephant,seal,monkey,clown", Conditions(weight_only=True), expected=TALL)
    game.events += game.black_box.correct(Correction("handled", podium="red", floor=3), game.now_ms)
    assert set(game.believed) == {TALL, str(game.table.truth)}
    game.table.move("red", 1, "blue")
    game.run()
    assert game.tracker.tables == (game.table.truth,)


def test_nine_blocks_of_one_weight_are_never_sure_and_each_may_stand_anywhere():
    game = SimGame(conditions=Conditions(weight_only=True, grams=dict.fromkeys(CHARACTERS, 40.0)))
    for _ in range(14):
        game.random_move()
        game.run(800)
    for podium, stack in game.table.truth.items():
        for at in range(len(stack)):
            assert {table[podium][at] for table in game.tracker.tables} == set(CHARACTERS)
