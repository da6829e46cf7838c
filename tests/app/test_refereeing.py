"""From simulated sensors to the penalty: doubt and faults cost nobody anything."""

import pytest

from tests.app.bench import Bench, break_cell, refusal, score, stack
from tests.app.hosts import TWO_PLAYERS


def unpunished(game):
    return "penalty" not in game.sounds() and [player["falls"] for player in game.view()["players"]] == [0, 0]


def test_a_block_handled_just_before_the_start_does_not_swallow_the_first_move(tmp_path):
    bench = Bench(tmp_path)
    stack(bench, "red", "lion")
    bench.table.lift("red", 1)
    bench.settle()
    bench.act("host", "start", **TWO_PLAYERS)
    bench.table.set_down("red")
    bench.settle()
    assert (bench.view()["turn"], bench.view()["halt"]) == (1, None)
    bench.session.close()


def test_blocks_cleared_away_for_the_start_are_never_asked_about_or_missed(tmp_path):
    bench = Bench(tmp_path)
    stack(bench, "red", "lion")
    stack(bench, "blue", "bear")
    bench.act("host", "start", **TWO_PLAYERS)
    for podium in ("red", "blue"):
        bench.table.lift(podium, 1)
        bench.table.put_aside()
    bench.settle(16_000)
    assert (bench.state()["table"]["question"], bench.state()["table"]["in_hand"]) == (None, [])
    stack(bench, "yellow", "seal")
    assert (unpunished(bench), bench.view()["turn"], bench.view()["halt"]) == (True, 1, None)
    bench.session.close()


def test_c17_a_block_that_was_put_aside_costs_nothing(game):
    stack(game, "red", "bear", "lion")
    game.table.move("red", 1, "blue")
    game.table.lift("red", 1)
    game.table.put_aside()
    game.settle(16_000)
    turn = game.view()["turn"]
    game.act("table", "answer", choice="aside")
    stack(game, "yellow", "seal")
    assert (unpunished(game), game.view()["turn"], game.view()["halt"]["reason"]) == (True, turn, "removed")


def test_a_new_block_that_is_taken_back_costs_no_card(game):
    score(game)
    block = game.table.spare[0]
    stack(game, "blue", block)
    game.table.lift("blue", 1)
    game.table.put_aside()
    game.settle(4000)
    stack(game, "yellow", next(other for other in game.table.spare if other != block))
    assert (unpunished(game), len(game.view()["album"])) == (True, 1)


def test_blocks_lost_from_the_hand_draw_a_gasp_and_a_player_can_say_that_they_fell(game):
    stack(game, "red", "elephant", "lion", "bear")
    game.run(2000)
    game.table.lift("red", 3)
    game.table.wait(800)
    game.table.drop()
    game.settle(2500)
    assert ("gasp" in game.sounds(), unpunished(game)) == (True, True)
    game.act("table", "answer", choice="fell")
    assert (game.sounds().count("penalty"), game.view()["penalty"]["seat"]) == (1, 1)


@pytest.mark.parametrize(("fault", "named"), [("cell_saturated", "railed"), ("cell_unplugged", "floating")])
def test_a_cell_that_fails_in_mid_game_is_named_and_no_card_is_judged(game, fault, named):
    stack(game, "red", "elephant", "lion")
    break_cell(game.table, "red", fault)
    game.run(5000)
    assert game.state()["table"]["faults"] == {"red": named}
    assert (refusal(game, "game", "photo"), unpunished(game)) == ("podium_faulty", True)
