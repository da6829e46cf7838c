"""Lifts and set-downs: which are told, when, and in what order."""

from unittest.mock import patch

import pytest

from podium.sim.conditions import Build, Conditions
from podium.sim.forces import Ramp
from podium.sim.physics import Physics
from podium.tabletop.events import Fell, Lifted, Placed, Status
from tests.rig import troubles
from tests.tracker.sim_game import TALL, SimGame, story


def test_a_stack_keeps_its_order_far_above_the_readers_reach():
    game = SimGame(TALL, Conditions(reader="rc522"))
    game.table.place("bear", "blue")
    game.table.move("red", 3, "blue")
    game.table.move("blue", 2, "blue")
    game.run()
    assert game.believed == ["red=elephant;blue=bear,seal,clown,monkey"]
    assert story(game) == [
        ("Placed", "blue", 1, None),
        ("Lifted", "red", 3, None),
        ("Placed", "blue", 3, "red"),
        ("Lifted", "blue", 2, None),
        ("Placed", "blue", 2, "blue"),
    ]


def test_a_set_down_is_announced_while_it_settles():
    game = SimGame()
    game.table.place("bear", "blue")
    game.run()
    assert [getattr(event, "settling", "placed") for event in game.told(Status | Placed)][-3:] == [
        True,
        "placed",
        False,
    ]


@pytest.mark.parametrize("hold_ms", [1000, 5000])
@pytest.mark.parametrize("edge_ms", [120, 400])
def test_a_resting_hand_of_any_weight_is_no_block(hold_ms, edge_ms):
    game = SimGame("red=elephant")
    for grams in (15, 120, *(game.header.blocks[block].grams for block in ("lion", "bear"))):
        game.run(hold_ms + 1500, game.finger("red", (grams, 200, hold_ms), edge_ms=edge_ms))
    assert (game.told(Placed | Lifted | Fell), game.believed) == ([], ["red=elephant"])


def test_a_weight_that_was_taken_for_a_block_and_goes_again_costs_nothing():
    game = SimGame("red=elephant")
    grams = game.header.blocks["lion"].grams
    game.run(6000, lambda lines: troubles.flicker(game.header, lines, [game.now_ms - 5800], "red", grams, 2500, 300))
    game.table.place("bear", "blue")
    game.run()
    assert (game.falls, game.believed) == ([], ["red=elephant;blue=bear"])


def test_a_hand_that_stays_on_a_podium_is_soon_no_set_down():
    game = SimGame(TALL)
    game.table.rest_hand("red", 8000)
    game.run()
    (began, ended) = (next(s.t_ms for s in game.told(Status) if getattr(s, each)) for each in ("settling", "cluttered"))
    assert ended - began < 3000


def test_a_block_set_down_as_softly_as_a_hand_rests_is_announced_as_any_other():
    game = SimGame("red=elephant,seal", Conditions(weight_only=True))
    with patch.object(Physics, "set_down", softly):
        game.table.place("lion", "red")
    game.run()
    assert (story(game), game.believed) == ([("Placed", "red", 1, None)], ["red=elephant,seal,lion"])
    placed = game.told(Placed)[0]
    assert placed.t_ms - placed.evidence.at_ms <= 150


def softly(physics, t_ms, podium, grams):
    physics.cells[podium].apply(Ramp(t_ms, (400, grams)))
    return t_ms + 400


def test_a_block_is_known_once_the_last_finger_has_left_it():
    game = SimGame("red=elephant,seal", Conditions(weight_only=True))
    heaviest_g, heaviest = max((block.grams, name) for name, block in game.header.blocks.items() if name != "elephant")
    for grams in (10, heaviest_g - 2.2, -7.8):  # a steadying finger; the block, as the finger eases; the finger goes
        game.table.put_object("red", grams)
        game.run(2000)
    assert (game.believed[0], game.falls) == (f"red=elephant,seal,{heaviest}", [])


def test_a_flicker_that_ends_under_a_hand_leaves_nothing_behind():
    game = SimGame(TALL)
    game.random_move()
    game.run()
    begins_ms = game.now_ms + 100
    game.table.wait(1000)
    game.table.rest_hand("red", 900)
    game.run(3000, lambda lines: troubles.flicker(game.header, lines, [begins_ms], "red", 25, 1500))
    assert (game.tracker.tables, game.tracker.question) == ((game.table.truth,), None)


def test_the_table_at_an_earlier_time_is_remembered():
    game = SimGame(TALL)
    before_ms = game.now_ms
    game.table.wait(300)
    game.table.move("red", 2, "blue")
    game.run()
    assert [str(game.tracker.tables_at(t_ms)[0]) for t_ms in (before_ms, game.now_ms)] == [TALL, *game.believed]


def test_the_next_players_lift_is_told_after_the_set_down_that_it_overlaps():
    game = SimGame(TALL)
    game.table.place("bear", "blue")
    game.table.hurry(450)
    game.table.move("red", 1, "yellow")
    game.run()
    assert [act[:2] for act in story(game)] == [("Placed", "blue"), ("Lifted", "red"), ("Placed", "yellow")]


@pytest.mark.parametrize("seed", range(4))
def test_a_lift_right_after_a_set_down_is_a_second_move(seed):
    game = SimGame(TALL, seed=seed)
    game.table.move("red", 2, "blue")
    game.table.hurry(-180)
    game.table.move("blue", 2, "red")
    game.run()
    assert [act[:2] for act in story(game)][1:] == [("Placed", "blue"), ("Lifted", "blue"), ("Placed", "red")]


def test_the_top_of_a_stack_taken_before_it_was_let_go_is_two_moves_and_no_fall():
    game = SimGame(TALL)
    game.table.move("red", 3, "blue")
    game.table.hurry(250)
    game.table.move("blue", 2, "yellow")
    game.run()
    assert story(game)[1:] == [
        ("Placed", "blue", 3, "red"),
        ("Lifted", "blue", 2, None),
        ("Placed", "yellow", 2, "blue"),
    ]
    assert not game.falls


def test_a_slow_board_is_named():
    assert SimGame(conditions=Conditions(builds={"blue": Build(sps=10)})).tracker.slow == ("blue",)
