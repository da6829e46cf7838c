"""A sensor's fault is never a player's."""

from functools import partial

import pytest

from podium.tabletop.events import Fell, Gasped, Lifted, Placed, Status
from tests.rig import troubles
from tests.tracker.sim_game import SimGame

START = "red=elephant,seal;yellow=clown"


def play_on(game):
    game.table.wait(3000)
    game.table.place("bear", "blue")
    game.table.wait(1500)
    game.table.move("red", 1, "yellow")
    game.table.wait(1500)
    game.table.move("yellow", 2, "blue")


def faults(game):
    return {fault for status in game.told(Status) for fault in status.faults if fault[1] != "silent"}


@pytest.mark.parametrize("grams", [0.3, 0.6, 1.0])
@pytest.mark.parametrize("spells_ms", [(1e9, 0), (700, 1300)], ids=["rises", "comes and goes"])
def test_a_noisier_table_is_followed(grams, spells_ms):
    game = SimGame(START)
    play_on(game)
    on_ms, off_ms = spells_ms
    game.run(2500, partial(troubles.noise, game.header, from_ms=2000, grams=grams, on_ms=on_ms, off_ms=off_ms))
    assert (game.tracker.tables, len(game.told(Placed)), game.falls) == ((game.table.truth,), 3, [])


@pytest.mark.parametrize("grams", [-6, -3.5, 1.5, 3.5, 6])
@pytest.mark.parametrize("early_ms", [1200, 150], ids=["at rest", "in a set-down"])
def test_a_zero_that_jumps_gives_the_true_table_or_a_question(grams, early_ms):
    game = SimGame(START)
    game.table.place("bear", "blue")
    at_ms = game.table.busy_until_ms - early_ms
    jumped = partial(troubles.zero, game.header, from_ms=at_ms, podium="blue", grams=grams)
    game.run(3500, jumped)
    assert game.table.truth in game.tracker.tables
    assert not game.falls


@pytest.mark.parametrize("grams", [-60, -20, 20, 46, 150])
@pytest.mark.parametrize("length_ms", [100, 400, 1500])
def test_a_weight_that_flickers_is_no_move(grams, length_ms):
    game = SimGame(START)
    play_on(game)
    game.run()
    told, starts_ms = len(game.events), [game.now_ms + 500, game.now_ms + 3000]
    flicker = {"starts_ms": starts_ms, "podium": "blue", "grams": grams, "length_ms": length_ms}
    game.run(7000, partial(troubles.flicker, game.header, **flicker))
    assert not [event for event in game.events[told:] if isinstance(event, Placed | Lifted | Fell)]
    assert game.tracker.tables == (game.table.truth,)


@pytest.mark.parametrize(
    ("fault", "spoil"),
    [
        ("frozen", lambda _, lines, **span: troubles.stuck(lines, **span)),
        ("railed", lambda _, lines, **span: troubles.stuck(lines, counts=troubles.FULL_SCALE, **span)),
        ("railed", lambda _, lines, **span: troubles.stuck(lines, counts=-troubles.FULL_SCALE - 1, **span)),
        ("floating", partial(troubles.floating, grams=80)),
        ("floating", partial(troubles.floating, grams=30, memory=0.995)),
        ("noisy", partial(troubles.floating, grams=4)),
    ],
)
def test_a_cell_that_fails_is_named_and_nobody_pays(fault, spoil):
    game = SimGame(START)
    play_on(game)
    game.run(3000, partial(spoil, game.header, from_ms=2000, podium="red"))
    assert game.tracker.status.faults == (("red", fault),)
    assert (game.falls, game.tracker.question) == ([], None)


def test_a_cell_that_comes_back_is_followed_through_the_move_that_it_missed():
    game = SimGame(START)
    game.table.wait(2500)
    game.table.move("red", 1, "blue")
    game.run(5000, partial(troubles.stuck, from_ms=2000, podium="red", until_ms=game.table.busy_until_ms + 1000))
    assert (faults(game), game.tracker.status.faults) == ({("red", "frozen")}, ())
    assert (game.tracker.tables, game.told(Fell | Gasped)) == ((game.table.truth,), [])


def test_a_short_rattle_under_a_hand_that_has_long_been_there_is_no_fault():
    game = SimGame(START)
    game.table.rest_hand("red", 6000)
    rattle = {"from_ms": game.now_ms + 4500, "grams": 5, "podiums": ["red"], "on_ms": 800, "off_ms": 1e9}
    game.run(3000, partial(troubles.noise, game.header, **rattle))
    assert (faults(game), game.tracker.tables) == (set(), (game.table.truth,))


def test_a_tall_stack_that_rocks_for_seconds_is_no_fault():
    game = SimGame(START)
    rocking = {"from_ms": game.now_ms + 500, "grams": 6, "podiums": ["red"], "on_ms": 4500, "off_ms": 1e9}
    game.run(8000, partial(troubles.noise, game.header, **rocking))
    assert (faults(game), game.falls, game.tracker.tables) == (set(), [], (game.table.truth,))


@pytest.mark.parametrize("seed", range(3))
def test_a_platform_that_rubs_is_never_sure_of_a_wrong_table(seed):
    game, tables = SimGame(START, seed=seed), []
    for _ in range(12):
        game.random_move()
        game.table.wait(1200)
        tables.append((game.table.busy_until_ms, game.table.truth))
    game.run(0, partial(troubles.rubs, game.header, podium="red", grams=2.5))
    for t_ms, truth in tables:
        told = [event.tables for event in game.events if event.t_ms <= t_ms and hasattr(event, "tables")]
        assert truth in told[-1]
    assert not game.falls
