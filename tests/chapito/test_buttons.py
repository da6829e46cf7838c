"""Calls and answers with no hand on the laptop."""

import pytest

from podium.games.base import Asked, ButtonPressed, Light
from podium.games.chapito.calls import HANDS_FREE_MS, PICKING_MS
from podium.tabletop.events import Correction, Question
from tests.chapito.evening import ANA, BEN, Evening

MISSING = Question("missing", ("held", "fell", "aside"), "red", blocks=("bear",))
DROPPED = Question("dropped", ("fell", "nothing"))


def bear_on_lion(*hands, **setup):
    game = Evening(*hands, **setup).play("red", "lion", "bear").wait()
    game.effects = []
    return game


def rests(game):
    return [player["rests"] for player in game.view()["players"]]


def answers(game):
    return [effect.choice for effect in game.effects if isinstance(effect, Correction)]


def test_one_press_scores_every_card_that_holds_and_shows_no_other():
    game = bear_on_lion("a1 s1 a2").press(ANA)
    assert (game.scored(ANA), game.sounds(), rests(game)) == (["a1", "a2"], ["photo"], [0, 0, 0])
    assert [verdict["card"]["id"] for verdict in game.view()["verdicts"]] == ["a1", "a2"]


def test_a_good_press_does_not_wait_for_the_wrong_cards_in_that_hand():
    game = bear_on_lion("a1 s1").link_down().press(ANA)
    assert game.scores == (1, 0, 0)
    assert rests(game.link_down(False).wait(100)) == [0, 0, 0]


def test_a_wrong_press_is_one_verdict_with_no_card_and_rests_the_button_for_two_moves():
    game = bear_on_lion("s1").do("call", phone=ANA)
    assert [(each["key"], each["card"]) for each in game.view()["verdicts"]] == [("none_holds", None)]
    assert (game.sounds(), rests(game)) == (["wrong"], [2, 0, 0])
    assert game.move("red", "blue").press(ANA).view()["verdicts"][-1]["n"] == 1
    assert game.play("red", "seal").press(ANA).scores == (1, 0, 0)


def test_c8_a_resting_player_may_still_show_a_card_and_a_wrong_one_is_free():
    game = bear_on_lion("s1", "s2").press(ANA).claim(BEN, "s2").move("red", "blue")
    game.correct("red=lion,seal;blue=bear").claim(ANA, "s1")
    assert (game.scores, rests(game)) == ((1, 0, 0), [1, 0, 0])


def test_the_house_rule_can_be_left_out_and_a_rest_undone():
    assert rests(bear_on_lion("s1", rest_buttons=False).press(ANA)) == [0, 0, 0]
    assert rests(bear_on_lion("s1").press(ANA).undo()) == [0, 0, 0]


def test_hitting_the_button_again_for_joy_costs_nothing():
    game = bear_on_lion("a1").press(ANA).wait(800).press(ANA)
    assert (game.sounds(), rests(game)) == (["photo"], [0, 0, 0])


def test_no_button_rests_when_the_podiums_could_not_tell():
    game = bear_on_lion("s1").clutter("blue").press(ANA).wait(2500)
    assert (game.verdict, len(game.view()["verdicts"]), rests(game)) == ("undecided", 1, [0, 0, 0])
    game = bear_on_lion("s1").link_down().press(ANA).wait(2500)
    assert (game.view()["verdicts"], rests(game)) == ([], [0, 0, 0])


@pytest.mark.parametrize(("table", "score", "rest"), [("red=lion,bear", 2, 0), ("red=lion,seal", 0, 2)])
def test_a_press_in_doubt_waits_for_the_answer_and_tells_nothing_of_the_hand(table, score, rest):
    game = Evening("a1 a2").doubt().press(ANA).wait().press(ANA)
    assert (game.view()["waiting"], game.view()["verdicts"]) == ([{"seat": ANA, "why": "doubt"}], [])
    assert (game.correct(table).scores[ANA], rests(game)[ANA]) == (score, rest)


def test_c14_presses_on_one_table_share_the_win():
    assert bear_on_lion("a1", "a2", target=1).press(ANA).wait(900).press(BEN).wait().winners == (ANA, BEN)


def test_a_podiums_button_freezes_the_table_and_lets_go_by_itself():
    game = bear_on_lion("a1").sense(ButtonPressed("red")).move("red", "blue").press(ANA)
    assert (game.scores, game.wait(HANDS_FREE_MS).view()["frozen"]) == ((1, 0, 0), None)
    assert game.sense(ButtonPressed("blue")).wait(PICKING_MS).view()["frozen"] is None


@pytest.mark.parametrize("unattended", [False, True])
def test_the_laptops_photo_waits_for_ever_unless_nobody_may_be_there(unattended):
    game = bear_on_lion("a1").do("photo", unattended=unattended).wait(PICKING_MS)
    assert (game.view()["frozen"] is None) == unattended


@pytest.mark.parametrize(
    ("question", "replies", "answer"),
    [
        (MISSING, [True], "held"),
        (MISSING, [False, True], "fell"),
        (MISSING, [False, False], "aside"),
        (DROPPED, [True], "fell"),
        (DROPPED, [False], "nothing"),
    ],
)
def test_each_answer_can_be_given_by_yes_and_no(question, replies, answer):
    by_key, by_podium = (bear_on_lion().sense(Asked(question)) for _ in range(2))
    for yes in replies:
        by_key.do("reply", yes=yes)
        by_podium.wait(1500).sense(ButtonPressed("blue" if yes else "yellow"))
    assert (answers(by_key), answers(by_podium), by_key.view()["asking"]) == ([answer], [answer], None)


@pytest.mark.parametrize(("replies", "block"), [([True], "bear"), ([False, True], "seal"), ([False, False], "clown")])
def test_which_block_is_which_can_be_answered_by_yes_and_no(replies, block):
    game = Evening("a1 s1").doubt().correct("red=lion,bear", "red=lion,seal", "red=lion,clown")
    assert game.view()["asking"] is None
    game.press(ANA)
    for yes in replies:
        game.do("reply", yes=yes)
    assert (answers(game), game.view()["asking"]) == ([block], None)
    assert game.scored(ANA) == {"bear": ["a1"], "seal": ["s1"], "clown": []}[block]


def test_a_question_lights_its_two_buttons_and_leaves_the_third_for_photo():
    game = bear_on_lion().sense(Asked(DROPPED))
    assert game.effects[1:3] == [Light("yes", "blue"), Light("no", "yellow")]
    game.sense(ButtonPressed("blue")).wait(1000).sense(ButtonPressed("red"))  # the first was too soon to be an answer
    assert (answers(game), bool(game.view()["frozen"])) == ([], True)
    assert game.sense(Asked(None)).effects[-1] == Light("turn")
