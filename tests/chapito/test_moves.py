"""The deal, turns, and legal and illegal moves."""

import pytest

from podium.games.base import Light
from podium.games.chapito.moves import Move, legal_moves
from podium.tabletop.events import Correction, Lifted, Placed, Removed
from podium.tabletop.table import Table
from tests.chapito.evening import ANA, BEN, CLEO, GAME, Evening, refused, start


def test_c1_the_podiums_start_empty_and_each_player_gets_four_shuffled_cards():
    game = Evening()
    assert game.view()["table"] == {"red": [], "yellow": [], "blue": []}
    assert [len(game.hand(seat)) for seat in range(3)] == [4, 4, 4]
    assert game.view()["pile"] == 36
    assert game.hand(ANA) == Evening().hand(ANA) != Evening(seed=2).hand(ANA)


def test_c1_blocks_left_on_the_podiums_are_cleared_at_no_cost():
    game = Evening().correct("red=lion,bear;blue=seal")
    assert game.halt == ("clear", "")
    game.lift("blue")
    assert GAME.handling(game.state) != "carrying"
    game.put_aside().fall("red", 1).lift("red").wait()
    assert (game.halt, game.turn, game.falls, game.sounds()) == (None, ANA, (0, 0, 0), [])


def test_c1_blocks_left_on_the_podiums_may_be_accepted():
    game = Evening().correct("red=lion,bear", "red=lion,seal").do("accept").correct("red=lion,seal")
    assert (game.halt, game.turn) == (None, ANA)


def test_c2_the_first_player_is_chosen_or_drawn_by_lot():
    assert Evening(first=CLEO).turn == CLEO
    assert {Evening(first=None, seed=seed).turn for seed in range(20)} == {ANA, BEN, CLEO}


@pytest.mark.parametrize(("players", "turns"), [(1, [0, 0, 0]), (2, [1, 0, 1]), (6, [1, 2, 3])])
def test_c2_turns_go_round_one_to_six_players(players, turns):
    game = Evening(players=players)
    assert [game.play("red", block).turn for block in ("lion", "bear", "seal")] == turns


@pytest.mark.parametrize(
    ("setup", "key"),
    [
        ({"players": []}, "player_count"),
        ({"players": list("abcdefg")}, "player_count"),
        ({"players": "Ana"}, "bad_request"),
        ({"players": ["Ana", " "]}, "bad_name"),
        ({"players": ["Ana", 7]}, "bad_request"),
        ({"players": ["Zoé", " zoé"]}, "same_name"),
        ({"target": 0}, "bad_target"),
        ({"target": True}, "bad_request"),
        ({"target": "7"}, "bad_request"),
        ({"first": 2}, "bad_setup"),
        ({"mode": ["hands"]}, "bad_request"),
        ({"easy": "no"}, "bad_request"),
    ],
)
def test_c2_a_bad_start_form_is_refused(setup, key):
    with refused(key):
        start({"players": ["Ana", "Ben"], **setup})


def test_c3_a_new_block_is_one_move():
    game = Evening().play("red", "lion")
    assert (game.turn, game.halt, game.announced("turn")[-1].players) == (BEN, None, ("Ben",))


def test_c4_a_stack_moves_as_one_and_keeps_its_order():
    game = Evening().play("red", "lion", "bear", "seal").move("red", "blue", 2)
    assert (game.turn, game.view()["table"]["blue"]) == (BEN, ["bear", "seal"])
    assert str(Move("red", "blue", 2).played_on(Table.parse("red=lion,bear,seal"))) == "red=lion;blue=bear,seal"


@pytest.mark.parametrize(
    ("table", "previous", "count"),
    [
        ("", None, 9 * 3),
        ("red=lion,bear", None, 7 * 3 + 2 * 2),
        ("red=lion,bear", Move("blue", "red", 1), 7 * 3 + 2 * 2 - 1),
        ("red=elephant,lion,bear,seal;blue=monkey,clown,acrobat,magician,strongman", None, 9 * 2),
    ],
)
def test_c3_c4_c6_the_legal_moves_are_counted(table, previous, count):
    table = Table.parse(table)
    assert len({move.played_on(table) for move in legal_moves(table, previous)}) == count


def test_c4_a_stack_set_down_in_two_goes_passes_the_turn_once():
    game = Evening().play("red", "lion", "bear", "seal").wait().lift("red", 2)
    game.put("blue", "bear", source="red").put("blue", "seal", source="red")
    assert game.turn == BEN


def test_c4_the_next_player_may_lift_before_the_last_has_set_down():
    game = Evening().play("red", "lion", "bear").play("blue", "seal").wait()
    game.lift("red").lift("blue").put("yellow", source="red").put("red", source="blue")
    assert (game.turn, game.halt) == (CLEO, None)


def test_c5_a_called_move_is_taken_back_and_played_again():
    game = Evening().play("red", "lion", "bear").do("foul")
    assert (game.halt, game.turn, game.sounds()) == (("foul", "red=lion"), BEN, ["buzzer"])
    game.lift("red")
    assert (game.halt, game.turn, GAME.handling(game.state) != "carrying") == (None, BEN, True)
    assert game.put_aside().play("red", "bear").turn == CLEO


def test_c5_the_move_before_the_one_taken_back_is_protected_again():
    game = Evening().play("red", "lion").move("red", "blue").play("yellow", "bear").do("foul").lift("yellow")
    assert game.put_aside().move("blue", "red").halt == ("undo", "blue=lion")


def test_c5_needs_a_move_to_take_back():
    for game in (Evening(), Evening().play("red", "lion", "bear").fall("red", 1).wait()):
        assert not game.view()["can_foul"]
        with refused("nothing_to_take_back"):
            game.do("foul")


def undone():
    return Evening("a1").play("red", "lion", "bear").move("red", "blue").move("blue", "red")


def test_c6_a_move_may_not_exactly_undo_the_last():
    assert undone().halt == ("undo", "red=lion;blue=bear")


@pytest.mark.parametrize(("target", "count"), [("yellow", 2), ("red", 1)])
def test_c6_other_blocks_or_another_podium_are_fine(target, count):
    game = Evening().play("red", "lion", "bear").move("red", "blue", 2).move("blue", target, count)
    assert (game.halt, game.turn) == (None, BEN)


def test_c6_protects_only_the_very_last_move():
    game = Evening().play("red", "lion").move("red", "blue").play("yellow", "bear").move("blue", "red")
    assert game.halt is None


def test_c6_a_fall_clears_the_previous_move():
    game = Evening().play("yellow", "seal").play("red", "lion").move("red", "blue").wait().fall("yellow", 1)
    assert game.move("blue", "red").halt is None


def test_c6_survives_a_put_back_and_a_restart_of_the_tracker():
    game = Evening().play("red", "lion").move("red", "blue").move("blue", "blue").correct().correct("blue=lion")
    assert game.move("blue", "red").halt == ("undo", "blue=lion")


def test_c12_lifting_and_putting_back_is_no_move_however_long():
    game = Evening().play("red", "lion", "bear").wait().lift("red", 2).wait(3_600_000).put("red", source="red")
    assert (game.turn, game.halt, game.sounds()) == (CLEO, None, [])


def test_c17_an_illegal_move_buzzes_costs_nothing_and_scores_nothing():
    game = undone()
    assert (game.turn, game.falls, Light("illegal") in game.effects) == (ANA, (0, 0, 0), True)
    assert game.sounds() == ["buzzer"]
    with refused("illegal_table"):
        game.claim(ANA, "a1")
    assert (game.move("red", "blue").halt, game.turn, game.sounds()) == (None, ANA, [])
    assert game.move("blue", "red").halt == ("undo", "red=lion;blue=bear")


def test_c17_going_straight_on_to_a_legal_move_makes_that_move():
    game = undone().move("red", "yellow")
    assert (game.halt, game.turn) == (None, BEN)
    assert game.move("yellow", "blue").halt == ("undo", "red=lion;yellow=bear")


@pytest.mark.parametrize("counts", [[2], [1, 1]])
def test_c17_two_new_blocks_come_off_again_with_no_penalty(counts):
    game = Evening().play("red", "lion").wait().put("red", "bear", "seal")
    assert game.halt == ("two_new", "red=lion")
    for count in counts:
        game.effects = []
        game.wait().lift("red", count)
        assert GAME.handling(game.state) != "carrying"
        game.put_aside()
    assert (game.halt, game.turn, game.falls) == (None, BEN, (0, 0, 0))


def test_c17_two_new_blocks_that_turn_out_to_be_one_are_a_move():
    game = Evening().play("red", "lion").wait().put("red", "bear", "seal").correct("red=lion,elephant")
    assert (game.halt, game.turn) == (None, CLEO)


def test_c17_a_block_taken_out_of_play_has_to_come_back():
    game = Evening().play("red", "lion", "bear").wait().lift("red").put_aside()
    assert (game.halt, game.sounds()) == (("removed", "red=lion,bear"), ["buzzer"])
    assert (game.play("red", "bear").halt, game.turn) == (None, CLEO)


def test_c17_the_table_may_accept_an_illegal_move():
    game = undone().do("accept")
    assert (game.halt, game.turn, Correction("accept") in game.effects) == (None, BEN, True)
    assert game.claim(ANA, "a1").scores == (1, 0, 0)
    with refused("nothing_to_accept"):
        game.do("accept")


def test_c17_blocks_that_go_missing_while_it_is_put_right_cost_nothing():
    assert undone().wait().lift("red").wait().fall(by="missing").falls == (0, 0, 0)


def test_c17_a_crash_while_it_is_put_right_costs_nothing():
    game = undone().wait().fall("red", 2)
    assert (game.falls, game.turn, game.halt) == ((0, 0, 0), ANA, ("undo", "red=lion;blue=bear"))


def test_a_block_that_was_mistaken_for_another_makes_no_move_illegal():
    game = Evening().play("red", "lion", "bear").wait()
    game.sense(Lifted(game.now_ms, (Table.parse("red=lion"),), "red", 1, game.now_ms))
    game.sense(Placed(game.now_ms, (Table.parse("red=lion;blue=seal"),), "blue", 1, "red", game.now_ms))
    assert (game.halt, game.turn) == (None, ANA)


@pytest.mark.parametrize(("target", "turn"), [("yellow", ANA), ("red", CLEO)])
def test_a_set_down_that_the_tracker_takes_back_was_no_move(target, turn):
    game = Evening().play("red", "lion", "bear").move("red", "blue").wait(600).correct("red=lion")
    assert game.turn == CLEO
    assert (game.wait(900).put(target, "bear", source="red").turn, game.halt) == (turn, None)


def test_the_turn_can_be_fixed_and_the_fix_undone():
    game = Evening().play("red", "lion").do("set_turn", seat=ANA)
    assert (game.turn, game.undo().turn) == (ANA, BEN)


def test_a_block_handled_before_the_start_comes_into_play_like_any_other():
    game = Evening().wait().put("red", "lion", source="red")
    assert (game.turn, game.halt) == (BEN, None)


def test_word_that_blocks_were_put_away_earlier_does_not_spoil_the_move_under_way():
    game = Evening().play("red", "lion", "bear").wait().lift("red").wait(500)
    game.sense(Removed(game.now_ms, (game.table,), before_ms=game.now_ms - 4000)).put("blue", source="red")
    assert (game.turn, game.halt, game.sounds()) == (ANA, None, [])
