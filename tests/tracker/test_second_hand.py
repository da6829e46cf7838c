"""A child steadies a stack with one hand, and plays with the other."""

from math import sin
from unittest.mock import patch

import pytest

from podium.sim.conditions import Conditions
from podium.tabletop.events import Gasped, Placed
from podium.tabletop.table import Table
from podium.tracker.belief import Belief
from podium.tracker.fall_model import FallModel
from podium.tracker.learnt import Learnt
from podium.tracker.narrator import Narrator
from podium.tracker.scales import Scales
from podium.tracker.worlds import Extra, Parcel, World
from tests.rig.troubles import overlay, pulse
from tests.tracker.sim_game import SimGame, story

STACK = "red=elephant,seal"


@pytest.fixture(params=range(3))
def game(request):
    return SimGame(STACK, Conditions(weight_only=True), request.param)


def spare_by_weight(game):
    return sorted((game.header.blocks[block].grams, block) for block in game.table.spare)


def tables_told(game):
    return {str(table) for event in game.events for table in getattr(event, "tables", ())} - {STACK}


def test_a_light_block_and_a_finger_are_not_taken_for_a_heavy_block(game):
    (light_g, light), *_, (heavy_g, _) = spare_by_weight(game)[:5]
    game.table.wait(900)
    game.table.place(light, "red")
    game.run(2000, game.finger("red", (heavy_g - light_g, 0, game.table.busy_until_ms - game.now_ms + 450)))
    assert (tables_told(game), game.tracker.question) == ({f"{STACK},{light}"}, None)


def test_a_finger_that_eases_to_a_blocks_weight_has_set_nothing_down(game):
    grams, _ = spare_by_weight(game)[-1]
    game.run(3000, game.finger("red", (grams, 0, 1150), (15, 200, 450)))
    assert (tables_told(game), game.told(Placed)) == (set(), [])


def test_a_finger_may_stay_on_a_stack_until_its_top_has_landed_elsewhere(game):
    game.table.wait(300)
    game.table.lift("red", 1)
    game.table.wait(1000)
    game.table.set_down("blue")
    game.run(6000, game.finger("red", (11, 0, game.table.busy_until_ms - game.now_ms + 1500)))
    assert (game.believed, game.tracker.question, game.falls) == (["red=elephant;blue=seal"], None, [])


def test_a_finger_that_comes_little_by_little_may_leave_at_once(game):
    game.run(9000, game.finger("red", (5, 0, 3000), (5, 1500, 1500)))
    assert (game.believed, game.tracker.question) == ([STACK], None)


def test_a_hand_that_eases_just_before_the_block_lands_proves_no_fall(game):
    now_ms = game.now_ms
    game.table.wait(900)
    game.table.place("bear", "red")
    lands_ms = game.table.busy_until_ms

    def grams_at(t_ms):
        wandering_g = 40 * pulse(t_ms, now_ms, lands_ms - now_ms + 300, 200) * (1 + 0.1 * sin(t_ms / 20))
        return wandering_g + 40 * pulse(t_ms, now_ms, 1200, 200)

    def sure_of_any_shedding(model, values, now_ms):
        return 8.0 if values[0] and now_ms < lands_ms else -9.0

    with patch.object(FallModel, "odds", sure_of_any_shedding):
        game.run(3000, lambda lines: overlay(game.header, lines, ["red"], grams_at))
    assert (bool(game.told(Gasped)), game.falls, game.believed) == (True, [], [f"{STACK},bear"])


@pytest.mark.parametrize("source", ["red", None], ids=["carried", "new"])
def test_blocks_that_leave_a_podium_before_their_set_down_was_told_only_hovered(source):
    held = (Parcel(("seal",), source, 0),) if source else ()
    world = World(Scales.of({"seal": 40.0}, Learnt()), Table(), held)
    world = world.after_set_down("yellow", ("seal",), 1000, 1200, held[0] if held else None)
    world = world.after_lift("yellow", 1, 1400, 1600, unseen=False)
    assert (world.table, world.story) == (Table(), ())
    assert [parcel.source for parcel in world.hand] == [parcel.source for parcel in held]


def test_a_new_block_that_lands_together_with_a_carried_one_is_two_moves(game):
    game.table.lift("red", 1)
    game.run(300)
    game.table.set_down("blue")
    grams, lands_ms = game.header.blocks["bear"].grams, game.table.busy_until_ms - 300

    def bear_too(lines):
        return overlay(game.header, lines, ["blue"], lambda t_ms: grams * pulse(t_ms, lands_ms, 60_000, 200))

    game.run(2000, bear_too)
    assert story(game)[1:] == [("Placed", "blue", 1, "red"), ("Placed", "blue", 1, None)]
    assert game.believed == ["red=elephant;blue=seal,bear"]


def test_blocks_stay_in_the_hand_until_their_set_down_has_been_told():
    """Or the game would take them out of play, and buzz their set-down as new blocks."""
    world = World(Scales.of({"seal": 40.0}, Learnt()), Table.parse("red=seal")).after_lift("red", 1, 0, 200, False)
    world = world.after_set_down("blue", ("seal",), 500, 700, world.hand[0])
    narrator = Narrator(Belief({}, world.with_extra("blue", Extra("hand", 9.0, 500, 700, owing=5.0))))
    assert narrator.tell_move(700, 700, False, dict).kind == "lift"
    assert (narrator.tell_move(700, 700, False, dict), narrator.in_hand) == (None, ("seal",))
    assert (narrator.tell_move(1500, 1500, False, dict).kind, narrator.in_hand) == ("place", ())
