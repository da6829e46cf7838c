"""Secret hands, printed cards, the referee alone, easy mode and undo."""

import json

import pytest

from podium.games.base import CardShown, SecretSeats, Unwatched
from tests.chapito.evening import ANA, BEN, CLEO, GAME, Evening, refused


def with_phones(*hands, **setup):
    return Evening(*hands, **setup).sense(SecretSeats(frozenset({BEN, CLEO}))).play("red", "lion", "bear").wait()


def test_each_screen_sees_only_its_own_hands():
    game = with_phones().do("peek", seat=ANA)
    seen = {seat: [bool(player["hand"]) for player in game.view(seat)["players"]] for seat in (None, BEN)}
    assert seen == {None: [True, False, False], BEN: [False, True, False]}


def test_a_phones_wrong_call_shows_its_card_to_nobody_else():
    game = with_phones("", "s1").do("claim", phone=BEN, cards=["s1"])
    assert game.view(BEN)["verdicts"][-1]["key"] == "not_in_play"
    assert game.verdict == "hidden"
    assert "s1" not in json.dumps([game.view(), game.view(CLEO), repr(game.effects)])


@pytest.mark.parametrize(
    ("phone", "action", "key"),
    [
        (BEN, {"do": "claim", "seat": ANA, "cards": ["a1"]}, "not_your_seat"),
        (None, {"do": "claim", "seat": BEN, "cards": ["a2"]}, "not_your_seat"),
        *((BEN, {"do": do}, "laptop_only") for do in ("accept", "foul", "set_turn", "cancel_penalty", "decide")),
        (BEN, {"do": "reassign_penalty", "seat": ANA}, "laptop_only"),
        (7, {"do": "photo"}, "no_such_seat"),
        (None, {"do": "set_turn", "seat": -1}, "no_such_seat"),
        (None, {"do": "claim", "seat": ANA, "cards": ["99"]}, "no_such_card"),
        (None, {"do": "claim", "seat": ANA, "cards": "a1"}, "bad_request"),
        (None, {"do": "peek", "seat": BEN}, "not_your_seat"),
        (BEN, {"do": "call", "seat": ANA}, "not_your_seat"),
        (None, {"do": "claim", "seat": ANA, "slots": [4]}, "not_in_hand"),
        (None, {"do": "decide"}, "nothing_to_decide"),
    ],
)
def test_what_a_screen_may_not_do_is_refused(phone, action, key):
    with refused(key):
        with_phones("a1", "a2").do(action["do"], phone, **action)


@pytest.mark.parametrize(("easy", "lit"), [(False, []), (True, ["a1"])])
def test_only_easy_mode_lights_the_cards_that_hold(easy, lit):
    hand = with_phones("a1 s1", easy=easy).view(ANA)["players"][ANA]["hand"]
    assert [card["id"] for card in hand if card["lit"]] == lit


def test_easy_mode_lights_nothing_that_is_in_doubt():
    assert not any(card["lit"] for card in Evening("a1 s1", easy=True).doubt().view(ANA)["players"][ANA]["hand"])


def test_a_printed_card_scores_once():
    game = Evening(mode="printed").play("red", "lion", "bear").claim(BEN, "a7")
    assert (game.scores, game.view()["pile"], game.view()["players"][BEN]["hand"]) == ((0, 1, 0), None, None)
    assert [card["id"] for card in game.view()["deck"] if card["scored"]] == ["a7"]
    with refused("already_scored"):
        game.claim(ANA, "a7")


def test_a_printed_card_returned_for_a_fall_can_score_again():
    game = Evening(mode="printed").play("red", "lion", "bear").claim(BEN, "a7").fall().wait()
    assert game.view()["penalty"]["card"]["id"] == "a7"
    assert (game.claim(ANA, "a7").scores, game.view()["penalty"]) == ((1, 0, 0), None)


def test_a_tagged_card_that_holds_freezes_the_table_until_its_player_is_named():
    game = Evening(mode="printed").play("red", "lion", "bear").sense(CardShown("a7")).move("red", "blue")
    assert (game.view()["frozen"]["card"]["id"], game.scores) == ("a7", (0, 0, 0))
    assert (game.claim(CLEO, "a7").scores, game.view()["frozen"]["card"]) == ((0, 0, 1), None)


def test_a_tagged_card_that_fails_gets_its_verdict():
    game = Evening(mode="printed").sense(CardShown("s1"))
    assert (game.verdict, game.view()["frozen"]) == ("not_in_play", None)


@pytest.mark.parametrize(("mode", "card"), [("hands", "a1"), ("printed", "unknown"), ("referee", "unknown")])
def test_a_tagged_card_that_is_not_in_this_game_is_ignored(mode, card):
    game = Evening(mode=mode).play("red", "lion", "bear")
    assert GAME.sense(game.state, CardShown(card), game.now_ms).state is game.state


def test_the_referee_alone_checks_cards_and_sounds_crashes_and_nothing_else():
    game = Evening(mode="referee").correct("blue=seal").put("red", "lion", "bear")
    assert (game.turn, game.halt, game.view()["players"], game.sounds()) == (None, None, [], [])
    assert game.do("claim", cards=["a1"]).sense(CardShown("a1")).sounds() == ["photo", "photo"]
    assert game.fall("red", 1).sounds() == ["penalty"]
    assert game.wait().lift("red").fall(by="missing").sounds() == []


def test_undo_gives_the_card_back_and_keeps_the_one_drawn_for_whoever_saw_it():
    game = with_phones("a1 x1 x2 x3", "a2", pile="s1 s2 s3").claim(ANA, "a1").undo()
    assert (game.hand(ANA), game.scores, game.view()["pile"]) == (["a1", "x1", "x2", "x3"], (0, 0, 0), 36)
    assert game.do("claim", phone=BEN, cards=["a2"]).hand(BEN)[-1] == "s2"
    assert game.claim(ANA, "a1").hand(ANA)[-1] == "s1"


def test_undo_twice_keeps_the_draws_in_their_order():
    game = with_phones("a1", pile="a2 s1").claim(ANA, "a1").claim(ANA, "a2").undo().undo()
    assert game.claim(ANA, "a1").claim(ANA, "a2").hand(ANA)[-1] == "s1"


def test_undo_of_a_penalty_leaves_the_pile_in_its_order():
    game = with_phones("a1").claim(ANA, "a1").play("blue", "seal").wait()
    before = game.state.ledger
    assert (game.fall("blue", 1).undo().state.ledger, game.turn, game.falls) == (before, ANA, (0, 0, 0))


def test_undo_leaves_the_blocks_and_the_turn_once_play_has_gone_on():
    game = with_phones("a1").claim(ANA, "a1").play("blue", "seal").undo()
    assert (game.turn, game.view()["table"]["blue"]) == (ANA, ["seal"])


def test_undo_takes_back_a_win():
    game = with_phones("a1", target=1).claim(ANA, "a1").wait().undo().wait()
    assert (game.winners, game.view()["phase"], game.play("blue", "seal").turn) == ((), "playing", ANA)


def test_after_a_pause_the_same_table_goes_on_and_can_still_be_fixed_by_hand():
    game = with_phones().sense(Unwatched()).correct().correct("red=lion,bear")
    assert (game.halt, game.correct("red=lion,seal").halt) == (None, None)


def test_blocks_moved_during_a_pause_are_put_back_at_no_cost():
    game = with_phones().sense(Unwatched()).correct().correct("blue=seal")
    assert game.halt == ("moved", "red=lion,bear")
    game.lift("blue").fall(by="missing").play("red", "lion", "bear")
    assert (game.halt, game.turn, game.falls, game.sounds()) == (None, CLEO, (0, 0, 0), [])


def test_blocks_moved_during_a_pause_may_be_accepted():
    game = with_phones().sense(Unwatched()).correct("blue=seal").do("accept")
    assert (game.halt, game.turn) == (None, CLEO)


@pytest.mark.parametrize(("found", "turn"), [("red=lion;blue=bear", ANA), ("red=lion,bear", CLEO), ("red=lion", CLEO)])
def test_a_move_under_way_may_be_finished_during_a_pause(found, turn):
    game = with_phones().lift("red").sense(Unwatched()).correct(found)
    assert (game.halt, game.turn) == (None, turn)


def test_a_frozen_table_outlasts_what_happens_during_a_pause():
    game = with_phones("a1").do("photo").sense(Unwatched()).correct("blue=seal")
    assert game.claim(ANA, "a1").scores == (1, 0, 0)
