"""What is charged as a fall, what draws only a gasp, and what leaves play for free."""

from math import sin
from unittest.mock import patch

import pytest

from podium.sim.conditions import Conditions
from podium.tabletop.events import Corrected, Evidence, Fell, Gasped, Lifted, Placed, Removed, Status
from podium.tabletop.table import PODIUMS, Table
from podium.tracker.belief import Belief
from podium.tracker.charges import Charges
from podium.tracker.clues import NAMES
from podium.tracker.fall_model import FallModel
from podium.tracker.learnt import Learnt
from podium.tracker.scales import Scales
from podium.tracker.worlds import Extra, World
from tests.rig.troubles import overlay, pulse
from tests.tracker.sim_game import TALL, SimGame


def test_a_topple_sounds_once_and_what_stands_stays():
    game = SimGame(TALL)
    game.table.topple("red", 3)
    game.run()
    assert [fall.by for fall in game.falls] == ["impact"]
    assert game.falls[0].t_ms - game.table.fall_ms <= 300
    assert game.believed == ["red=elephant"]
    settled_at = max(at for at, event in enumerate(game.events) if isinstance(event, Status))
    assert not any(isinstance(event, Corrected) for event in game.events[settled_at:])


@pytest.mark.parametrize("count", [2, 3])
def test_blocks_lost_from_the_hand_draw_a_gasp_and_the_penalty_comes_when_play_goes_on(count):
    game = SimGame(TALL)
    game.table.lift("red", count)
    game.table.wait(800)
    game.table.drop()
    game.run(2500)
    assert (game.told(Gasped)[0].t_ms - game.table.fall_ms <= 500, game.falls) == (True, [])
    assert game.tracker.question.kind == "missing"
    game.table.place("bear", "blue")
    game.run()
    assert [(fall.by, fall.evidence.podium) for fall in game.falls] == [("missing", "red")]
    assert game.tracker.tables == (game.table.truth,)


def test_a_fall_that_the_next_lift_proves_names_the_blocks_that_went():
    game = SimGame(TALL + ";blue=bear")
    game.table.lift("red", 2)
    game.table.wait(800)
    game.table.drop()
    game.run(4000)
    game.table.lift("blue", 1)
    game.run()
    (fall,) = game.falls
    went_g = game.header.blocks["clown"].grams + game.header.blocks["monkey"].grams
    assert (fall.by, fall.evidence.podium, fall.evidence.grams) == ("missing", "red", pytest.approx(went_g))


@pytest.mark.parametrize("strength", [1, 2, 4])
def test_an_elbow_during_a_move_costs_nothing(strength):
    game = SimGame(TALL)
    game.table.lift("red", 2)
    game.table.bump(strength)
    game.table.set_down("blue")
    game.run()
    assert (game.falls, game.tracker.question, game.tracker.tables) == ([], None, (game.table.truth,))


def test_a_new_block_that_is_taken_away_again_is_no_fall():
    game = SimGame(TALL)
    game.table.place("bear", "blue")
    game.table.wait(1500)
    game.table.lift("blue", 1)
    game.table.put_aside()
    game.table.wait(4000)
    game.table.place("lion", "yellow")
    game.run()
    assert (game.falls, game.tracker.tables) == ([], (game.table.truth,))


@pytest.mark.parametrize(("mishap", "falls"), [("tap", 1), ("bump", 0)])
def test_a_new_block_that_goes_again_has_fallen_if_it_hit_a_podium_but_not_if_the_table_rang(mishap, falls):
    game = SimGame(TALL)
    game.table.place("bear", "blue")
    game.table.wait(700)
    game.table.lift("blue", 1)
    game.run()
    game.table.tap("yellow") if mishap == "tap" else game.table.bump(2)
    with patch.object(FallModel, "odds", return_value=-2.0):
        game.run(500)
    game.table.put_aside()
    game.table.wait(4000)
    game.table.place("lion", "yellow")
    game.run()
    assert (bool(game.told(Gasped)), len(game.falls), game.tracker.tables) == (True, falls, (game.table.truth,))


def test_moving_the_last_block_that_stands_is_playing_on_and_not_clearing_the_podiums():
    game = SimGame(TALL + ";blue=bear")
    game.table.lift("red", 4)
    game.table.put_aside()
    game.table.wait(4000)
    game.table.move("blue", 1, "yellow")
    game.run()
    assert ([fall.by for fall in game.falls], game.believed) == (["missing"], ["yellow=bear"])


def test_blocks_that_were_put_aside_are_not_missed_when_play_goes_on():
    game = SimGame(TALL)
    game.table.lift("red", 2)
    game.table.put_aside()
    game.run(16_000)
    game.tell("answer", "aside")
    game.table.place("bear", "blue")
    game.run()
    assert (game.falls, game.tracker.tables) == ([], (game.table.truth,))


def test_a_gasp_at_a_hard_set_down_is_forgotten_when_the_blocks_stand():
    game = SimGame(TALL, Conditions(weight_only=True))
    game.table.lift("red", 1)
    game.run(2000)
    game.table.set_down("blue")
    with patch.object(FallModel, "odds", return_value=3.5):
        game.run(100)
    game.run(3000)
    assert (len(game.told(Gasped)), game.falls, game.tracker.tables) == (1, [], (game.table.truth,))


@pytest.mark.parametrize(("landed", "falls"), [(True, 0), (False, 1)])
def test_a_lone_blow_is_charged_only_once_nothing_has_landed_after_it(landed, falls):
    game = SimGame(TALL, Conditions(weight_only=True))
    with patch.object(FallModel, "odds", return_value=8.0):
        game.run(250, game.finger("blue", (300, 20, 50), edge_ms=25))
    assert (len(game.told(Gasped)), game.falls) == (1, [])
    if landed:
        game.table.place("bear", "blue")
    with patch.object(FallModel, "odds", return_value=-20.0 if landed else 8.0):
        game.run()
    assert (len(game.falls), game.tracker.tables) == (falls, (game.table.truth,))


@pytest.mark.parametrize(("heard", "falls"), [(True, 1), (False, 0)])
def test_blocks_that_were_long_in_the_air_fell_at_the_first_knock(heard, falls):
    game = SimGame(TALL)
    game.table.lift("red", 2)
    game.run(4000)
    game.table.drop() if heard else game.table.put_aside()
    with patch.object(FallModel, "odds", return_value=-20.0):
        game.run(8500)
    game.table.place("bear", "blue")
    game.run()
    assert (game.told(Gasped), len(game.falls), game.tracker.tables) == ([], falls, (game.table.truth,))


def test_a_block_that_was_knocked_over_on_its_own_podium_is_cleared_away_for_free():
    game = SimGame("red=elephant")
    game.table.tap("red")
    with patch.object(FallModel, "odds", return_value=8.0):
        game.run(900)
    game.run(2500)
    game.table.lift("red", 1)
    game.table.put_aside()
    game.run(4000)
    game.table.place("bear", "blue")
    game.run()
    assert ([fall.by for fall in game.falls], game.believed) == (["impact"], ["blue=bear"])


def test_a_whole_table_that_goes_with_a_gasp_has_fallen_and_was_not_cleared():
    game = SimGame(TALL)
    game.table.topple("red", 4)
    with patch.object(FallModel, "odds", return_value=-2.0):
        game.run(1000)
    game.table.place("bear", "blue")
    game.run()
    assert (len(game.falls), game.told(Removed), game.believed) == (1, [], ["blue=bear"])


def test_one_tumble_is_one_fall():
    game = SimGame(TALL)
    game.table.topple("red", 1)
    game.table.topple("red", 2)
    game.run(0)
    game.tell("fall")
    game.run()
    assert (len(game.falls), game.believed) == (1, ["red=elephant"])


@pytest.mark.parametrize("strength", [0.5, 1, 4])
def test_a_bump_changes_nothing(strength):
    game = SimGame(TALL)
    game.table.bump(strength)
    game.table.tap("blue")
    game.run()
    assert game.believed == [TALL]
    assert not game.told(Fell | Lifted | Placed)


def test_a_knock_during_a_long_think_only_asks(jumpy):
    game = SimGame(TALL)
    game.table.lift("red", 2)
    game.table.wait(5000)
    game.table.bump(0.5)
    game.run(3000)
    assert game.tracker.question.kind == "missing"
    game.table.set_down("blue")
    game.run()
    assert not game.falls
    assert game.tracker.question is None


def test_play_going_on_without_the_blocks_is_a_fall():
    game = SimGame(TALL)
    game.table.lift("red", 2)
    game.table.put_aside()
    game.table.wait(2000)
    game.table.place("bear", "blue")
    game.run()
    assert [type(event) for event in game.told(Fell | Placed)] == [Fell, Placed]
    assert game.falls[0].by == "missing"
    assert game.believed == ["red=elephant,seal;blue=bear"]


def test_a_fallen_block_on_another_podium_is_clutter_until_it_is_tidied():
    game = SimGame(TALL)
    game.table.topple("red", 2, lands_on="blue")
    game.run(2000)
    assert (game.believed[0], game.tracker.question.kind) == ("red=elephant,seal", "clutter")
    game.table.tidy()
    game.run()
    assert game.told(Status)[-2].cluttered == ("blue",)
    assert (game.told(Status)[-2].tumbling, game.tracker.status.tumbling) == (True, False)
    assert len(game.falls) == 1
    assert not game.told(Placed)


def test_a_toy_that_weighs_what_a_block_does_costs_no_penalty():
    game = SimGame(TALL)
    game.table.put_object("red", game.header.blocks["bear"].grams)
    game.table.wait(3000)
    game.table.remove_object("red")
    game.table.wait(2000)
    game.table.place("acrobat", "blue")
    game.run()
    assert not game.falls
    assert game.believed == [TALL + ";blue=acrobat"]


def test_a_stack_that_is_cleared_away_may_be_split_and_played_at_once():
    game = SimGame(TALL)
    game.table.lift("red", 4)
    game.table.put_aside()
    game.table.place("clown", "blue")
    game.run()
    assert (game.believed, game.falls) == (["blue=clown"], [])


def test_clearing_the_podiums_is_no_fall():
    game = SimGame("red=elephant,seal;yellow=bear;blue=clown")
    game.table.clear()
    game.run(4000)
    assert [type(event) for event in game.told(Removed | Fell)] == [Removed]
    assert game.believed == [""]


@pytest.mark.parametrize("seed", range(8))
def test_a_lone_block_that_is_toppled_is_charged(seed):
    game = SimGame(seed=seed)
    game.random_move()
    game.run(900)
    game.table.topple(*game.stack())
    game.run()
    assert [fall.by for fall in game.falls] == ["impact"]


@pytest.mark.parametrize(
    ("after_ms", "odds", "falls"), [((0, 200), 6.0, 0), ((250, 450), 6.0, 1), ((550, 900), 6.0, 0), ((0, 200), 12.0, 1)]
)
def test_a_weak_sign_proves_a_fall_only_when_the_blocks_would_be_landing(after_ms, odds, falls):
    def judged(model, values, now_ms):
        return odds if after_ms[0] < values[NAMES.index("since_shed_ms")] < after_ms[1] else -20.0

    game = SimGame(TALL)
    game.table.lift("red", 2)
    with patch.object(FallModel, "odds", judged):
        game.run(1000)
    game.table.set_down("blue")
    game.run()
    assert len(game.falls) == falls


@pytest.mark.parametrize("dip_ms", [60, 90])
def test_a_stack_that_a_bump_throws_up_has_not_fallen(dip_ms):
    def shaken(lines):
        lines = overlay(game.header, lines, ["red"], lambda t_ms: -60 * pulse(t_ms, now_ms + 100, dip_ms, 25))
        return overlay(game.header, lines, PODIUMS, lambda t_ms: 15 * sin(t_ms / 7) * pulse(t_ms, now_ms, 600, 100))

    def judged(model, values, now_ms):
        return 8.0 if values[NAMES.index("stood_ms")] else -20.0

    game = SimGame(TALL)
    now_ms = game.now_ms
    with patch.object(FallModel, "odds", judged):
        game.run(2000, shaken)
    assert (bool(game.told(Gasped)), game.falls, game.believed) == (True, [], [TALL])


@pytest.mark.parametrize("press", [(15, 0, 60), (150, 0, 160)], ids=["a graze", "a bounce"])
def test_blocks_that_touch_a_podium_on_their_way_have_not_fallen(press):
    game = SimGame(TALL, Conditions(weight_only=True))
    game.table.lift("red", 2)
    game.run(1200)
    with patch.object(FallModel, "odds", return_value=12.0):
        game.run(800 if press[0] < 20 else 400, game.finger("blue", press, edge_ms=25))
    game.table.set_down("blue")
    game.run()
    assert (game.falls, game.tracker.tables) == ([], (game.table.truth,))


@pytest.mark.parametrize("heap", [None, Extra("loose", 40.0, 100, 100)], ids=["nothing lies there", "a heap"])
def test_weights_that_suit_a_tumble_make_a_gasp_a_penalty_only_if_a_heap_stays(heap):
    belief = Belief({}, World(Scales.of({"seal": 40.0}, Learnt()), Table()))
    charges = Charges(belief)
    assert charges.sign(Evidence("struck", 0, "red", 300, odds=2.0), 100, 100)
    belief.change(lambda world: world.with_extra("red", world.fall and heap), lambda world: 5.0 * (not world.fall))
    assert (bool(charges.due(900, 900)), belief.best.fall) == (bool(heap), None)
