"""Whose fall it is, what it costs, the tidy-up, and putting a penalty right."""

from dataclasses import replace

import pytest

from podium.games.base import Hush, Light, Unwatched
from podium.tabletop.events import Evidence, Fell, Gasped
from tests.chapito.evening import ANA, BEN, CLEO, DECK, GAME, Evening, refused


def scoring(**setup):
    """Ana has scored a1 then a2, and Ben a3. Cleo has just set down the seal, so it is Ana's turn."""
    game = Evening("a1 a2 a4", "a3", **setup).play("red", "lion", "bear")
    game.claim(ANA, "a1").wait(10).claim(ANA, "a2").claim(BEN, "a3").play("red", "seal").sounds()
    return game


def ana_fell(**setup):
    return scoring(**setup).wait().fall("red", 1)


def test_c10_a_fall_ends_the_turn_returns_a_card_and_leaves_what_stands():
    game = ana_fell()
    assert (game.turn, game.scores, game.falls) == (BEN, (1, 1, 0), (1, 0, 0))
    assert ([fall.players for fall in game.announced("fall")], Light("fall") in game.effects) == ([("Ana",)], True)
    assert (game.sounds(), game.wait().view()["table"]["red"]) == (["penalty"], ["lion", "bear"])


def test_c10_with_no_card_scored_a_fall_costs_only_the_turn():
    game = Evening().fall()
    assert (game.turn, game.view()["pile"], game.view()["penalty"]["card"]) == (BEN, 36, None)


@pytest.mark.parametrize(("after_ms", "falls", "turn"), [(2000, (0, 0, 1), ANA), (2001, (1, 0, 0), BEN)])
def test_c15_a_fall_just_after_a_set_down_is_that_players_and_the_turn_passes_once(after_ms, falls, turn):
    game = scoring().wait(after_ms + 300).fall("red", 2, ago_ms=300)
    assert (game.falls, game.turn) == (falls, turn)


def test_c15_once_somebody_else_has_lifted_it_is_theirs():
    assert scoring().wait(900).lift("red").wait(800).fall().falls == (1, 0, 0)
    assert scoring().wait(600).lift("red").wait(600).put("red", source="red").wait(100).fall().falls == (1, 0, 0)


def test_c15_weight_that_leaves_as_the_stack_topples_is_nobodys_lift():
    assert scoring().wait(900).lift("red", 2).wait(200).fall().falls == (0, 0, 1)


def test_c15_a_set_down_that_the_tracker_revises_is_still_that_players():
    assert scoring().wait(300).correct("red=lion,bear,seal,clown").wait(300).fall().falls == (0, 0, 1)


def test_c15_a_silent_drop_found_by_the_next_move_is_the_droppers_and_that_move_counts():
    game = scoring().wait().lift("red").wait(20_000).fall(by="missing", ago_ms=20_000).put("blue", "clown")
    assert (game.falls, game.turn, game.halt) == ((1, 0, 0), CLEO, None)


@pytest.mark.parametrize(("by", "ago_ms"), [("missing", 20_000), ("answer", 0)])
def test_c15_blocks_that_were_lifted_and_lost_are_the_lifters_however_soon(by, ago_ms):
    game = scoring().wait(1000).lift("red").wait(20_000).fall(by=by, ago_ms=ago_ms).put("blue", "clown")
    assert (game.falls, game.turn) == ((1, 0, 0), CLEO)


def test_c15_a_topple_that_only_drew_a_gasp_is_the_builders_however_late_it_is_counted():
    game = scoring().wait(600).lift("red").wait(100)
    game.sense(Gasped(game.now_ms, Evidence("toppled", game.now_ms - 200)))
    assert game.wait(9000).fall(by="answer").falls == (0, 0, 1)


def test_a_fall_that_waits_for_a_players_word_is_charged_then_and_passes_no_later_turn():
    game = scoring().wait()
    fall = Fell(game.now_ms, (game.table,), game.now_ms, "impact", counts=False)
    assert (game.sense(fall).falls, game.turn, game.sounds()) == ((0, 0, 0), ANA, [])
    game.play("blue", "clown").sense(replace(fall, tables=(game.table,), by="answer", counts=True))
    assert (game.falls, game.turn, game.halt, game.sounds()) == ((1, 0, 0), BEN, None, ["penalty"])


def test_a_correction_meant_for_an_earlier_fall_is_refused():
    game = ana_fell()
    first = game.view()["penalty"]["fall"]
    game.wait().fall("red", 1)
    for action in ("cancel_penalty", "reassign_penalty"):
        with refused("no_penalty"):
            game.do(action, fall=first, seat=CLEO)
    assert game.do("cancel_penalty", fall=game.view()["penalty"]["fall"]).falls == (1, 0, 0)


@pytest.mark.parametrize("by", ["missing", "answer"])
def test_c15_blocks_that_were_heard_to_land_after_a_carry_did_not_slide_off(by):
    assert scoring().wait(1000).lift("red").wait(4000).fall(by=by, ago_ms=3000).falls == (1, 0, 0)


def test_c15_a_silent_drop_stays_the_droppers_after_the_turn_was_passed_by_hand():
    game = scoring().wait().lift("red").wait().do("set_turn", seat=BEN).fall(by="missing", ago_ms=5000)
    assert (game.falls, game.put("blue", "clown").turn) == ((1, 0, 0), CLEO)


def test_c15_blocks_taken_off_during_a_pause_are_nobodys_fall():
    game = scoring().wait().correct("red=lion").wait().fall(by="missing").put("blue", "clown")
    assert (game.falls, game.turn) == ((0, 0, 0), BEN)


def test_c15_a_fall_during_the_tidy_up_costs_nothing():
    game = ana_fell().clutter("blue").wait().fall("red", 1).clutter().wait()
    assert (game.falls, game.turn, game.sounds()) == ((1, 0, 0), BEN, ["penalty"])


def test_blocks_that_left_play_on_request_are_not_missed_during_a_later_move():
    game = scoring().wait().put("blue", "clown", "monkey").wait().lift("blue", 2).wait()
    game.lift("red").wait(1000).fall(by="missing", ago_ms=6000).put("yellow", "bear", source="red")
    assert (game.falls, game.halt, game.turn) == ((0, 0, 0), None, BEN)


def test_c15_the_next_player_can_fall_too():
    assert ana_fell().wait(2000).put("red", "seal").wait(500).fall("red", 1).falls == (1, 1, 0)


def test_c15_a_penalty_can_be_cancelled_and_disturbs_no_card():
    before = scoring()
    game = ana_fell().do("cancel_penalty")
    assert (game.state.ledger, game.turn, game.falls) == (before.state.ledger, ANA, (0, 0, 0))
    assert Hush() in game.effects
    with refused("no_penalty"):
        game.do("cancel_penalty")


def test_c15_a_penalty_can_be_reassigned_and_the_turn_goes_with_it():
    game = ana_fell().do("reassign_penalty", seat=BEN)
    assert (game.scores, game.falls, game.turn) == ((2, 0, 0), (0, 1, 0), ANA)
    game.do("reassign_penalty", seat=ANA)
    assert (game.scores, game.falls, game.turn) == ((1, 1, 0), (1, 0, 0), BEN)


def test_c15_a_late_correction_leaves_the_turn_alone_and_in_the_end_is_refused():
    assert ana_fell().play("blue", "clown").do("cancel_penalty").turn == CLEO
    game = ana_fell().play("blue", "clown")
    for _ in range(3):
        assert game.view()["penalty"]
        game.move("blue", "yellow").move("yellow", "red").move("red", "blue")
    assert game.view()["penalty"] is None


def test_c15_a_cancelled_penalty_can_bring_the_win():
    game = ana_fell(target=3).wait().claim(ANA, "a4").do("cancel_penalty")
    assert game.wait().winners == (ANA,)


def test_c15_a_photo_taken_before_the_fall_stands():
    game = Evening("a1").play("red", "lion", "bear").do("photo").fall("red", 2)
    assert game.claim(ANA, "a1").scores == (1, 0, 0)


def test_c15_a_win_before_the_fall_stands():
    game = scoring(target=3).wait().claim(ANA, "a4").wait(500).fall("red", 3).wait()
    assert (game.winners, game.falls, game.sounds()) == ((ANA,), (0, 0, 0), ["photo", "fanfare"])


def test_c15_so_does_a_win_whose_card_is_shown_after_the_fall():
    game = scoring(target=3).wait().do("photo").wait(500).fall("red", 3).claim(ANA, "a4").do("done").wait()
    assert (game.winners, game.scores) == ((ANA,), (3, 1, 0))


def test_c16_the_latest_card_is_shuffled_into_the_pile():
    places = {ana_fell(seed=seed).state.ledger.pile.index("a2") for seed in range(10)}
    assert len(places) > 5


def test_c16_the_player_may_pick_another():
    game = ana_fell()
    assert [card["id"] for card in game.view()["penalty"]["choices"]] == ["a1", "a2"]
    with refused("not_your_seat"):
        game.do("return_card", phone=BEN, card="a1")
    with refused("no_such_card"):
        game.do("return_card", card="a3")
    game.do("return_card", phone=ANA, card="a1")
    assert (game.scored(ANA), "a1" in game.state.ledger.pile) == (["a2"], True)


def test_c16_a_returned_card_is_not_drawn_while_its_penalty_may_be_cancelled():
    for seed in range(8):
        game = ana_fell(deck=DECK[:5] + DECK[-11:], target=5, seed=seed).wait().claim(ANA, "a4")
        assert "a2" not in game.hand(ANA)


def test_c16_c18_a_cancelled_card_comes_back_even_from_a_hand():
    game = ana_fell(deck=DECK[:4] + DECK[-8:], target=4)
    assert "a2" in game.hand(BEN)
    assert (game.do("cancel_penalty").scored(ANA), len(game.hand(BEN))) == (["a1", "a2"], 3)


def test_c19_nothing_counts_buzzes_or_scores_until_the_loose_blocks_are_cleared():
    game = ana_fell().clutter("blue").wait()
    game.sounds()
    with refused("tidy_first"):
        game.claim(ANA, "a4")
    game.lift("red").wait().put("red", source="red").wait().fall()
    assert (game.halt, game.turn, game.sounds()) == (("tidy", "red=lion,bear"), BEN, [])
    assert (game.wait().clutter().halt, game.turn, game.falls) == (None, BEN, (1, 0, 0))


def test_c19_a_block_that_lands_on_its_feet_is_no_move():
    game = ana_fell().wait(400).put("blue", "seal").wait()
    assert (game.halt, game.turn) == (("tidy", "red=lion,bear"), BEN)
    assert (game.lift("blue").halt, GAME.handling(game.state) != "carrying", game.put_aside().halt) == (
        None,
        True,
        None,
    )


def test_c19_the_table_may_accept_what_is_there():
    game = ana_fell().clutter("blue").wait().do("accept").correct("red=lion,bear;blue=seal")
    assert (game.halt, game.turn) == (None, BEN)


def test_c19_standing_blocks_cleared_by_mistake_cost_nothing():
    game = ana_fell().clutter("red").wait().lift("red").clutter().wait()
    game.fall(by="missing").put("blue", "clown")
    assert (game.falls, game.halt, game.turn) == ((1, 0, 0), None, CLEO)


def test_c19_the_late_end_of_a_tumble_is_part_of_the_tidy_up():
    game = ana_fell().wait(2500)
    assert game.halt is None
    assert game.tumbling(500).correct("red=lion").halt == ("tidy", "red=lion")


def test_c20_time_alone_never_sounds_a_penalty():
    game = scoring().wait().lift("red", 3).wait(86_400_000)
    assert (game.falls, game.turn, game.sounds()) == ((0, 0, 0), ANA, [])


def test_c19_no_card_scores_on_blocks_that_are_still_falling():
    game = scoring().wait().fall(ago_ms=1400).tumbling(3400).wait(3000)
    with refused("tidy_first"):
        game.claim(ANA, "a4")
    assert game.correct("red=lion").wait(500).claim(ANA, "a4").verdict == "not_in_play"


def elbow_during_a_carry(count):
    """Ana lifts from red, and a knock on the table is taken for her blocks falling."""
    game = scoring().wait().lift("red", count).wait(500)
    carried = game.held["red"]
    assert game.fall().scores == (1, 1, 0)
    return game, carried


@pytest.mark.parametrize("after_ms", [300, 5000])
@pytest.mark.parametrize(("target", "turn"), [("blue", BEN), ("red", ANA)])
def test_a_stack_that_is_set_down_never_fell(after_ms, target, turn):
    game, carried = elbow_during_a_carry(2)
    game.wait(after_ms).put(target, *carried, source="red").wait()
    assert (game.scores, game.falls, game.turn, game.halt) == ((2, 1, 0), (0, 0, 0), turn, None)
    assert (game.view()["reprieved"], game.view()["penalty"], Hush() in game.effects) == (ANA, None, True)


def test_the_move_of_a_stack_that_never_fell_is_a_move_like_any_other():
    game, carried = elbow_during_a_carry(2)
    game.put("blue", *carried, source="red").move("blue", "red", 2)
    assert game.halt[0] == "undo"
    assert game.move("red", "blue", 2).play("yellow", "clown").view()["reprieved"] is None


def test_a_penalty_cancelled_before_the_stack_is_set_down_is_refunded_once():
    game, carried = elbow_during_a_carry(2)
    game.do("cancel_penalty").put("blue", *carried, source="red")
    assert (game.scores, game.falls, game.turn, game.halt) == ((2, 1, 0), (0, 0, 0), BEN, None)


def test_undo_restores_the_penalty_of_a_stack_that_was_picked_off_the_floor():
    game, carried = elbow_during_a_carry(2)
    game.wait().put("blue", *carried, source="red").undo()
    assert (game.scores, game.falls, game.turn, game.view()["reprieved"]) == ((1, 1, 0), (1, 0, 0), BEN, None)


def test_the_next_players_own_carry_takes_no_penalty_back():
    game = scoring().play("red", "clown").wait().lift("red", 2).wait(500).fall().move("red", "blue", 2)
    assert (game.falls, game.turn, game.view()["penalty"]["fresh"]) == ((0, 1, 0), ANA, False)


@pytest.mark.parametrize(("target", "turn"), [("blue", BEN), ("red", ANA)])
def test_one_tap_gives_a_lone_block_that_never_fell_back_to_its_carrier(target, turn):
    game, carried = elbow_during_a_carry(1)
    assert game.play(target, *carried).view()["penalty"]["fresh"]
    game.do("cancel_penalty")
    assert (game.scores, game.falls, game.turn) == ((2, 1, 0), (0, 0, 0), turn)


@pytest.mark.parametrize(
    "then",
    [
        lambda game: game.play("blue", "seal"),
        lambda game: game.put("blue", "seal", "clown"),
        lambda game: game.claim(BEN, "a2"),
        lambda game: game.sense(Unwatched()).correct("blue=seal"),
    ],
)
def test_a_penalty_is_news_only_until_something_else_happens(then):
    game = Evening("a1", "a2").play("red", "lion", "bear", "monkey").claim(ANA, "a1").wait().fall("red", 1).wait()
    assert game.view()["penalty"]["fresh"]
    assert not then(game).view()["penalty"]["fresh"]
