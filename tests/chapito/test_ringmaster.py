"""What is said aloud. Characters and podiums read here as their ids, which the pages turn into names."""

import re

import pytest

from podium.games.base import Asked, Unwatched
from podium.games.chapito.ringmaster import WORDINGS
from podium.tabletop.events import Question
from podium.text.catalogue import catalogues
from tests.chapito.evening import ANA, BEN, Evening


def bear_on_lion(*hands, **setup):
    game = Evening(*hands, **setup).play("red", "lion", "bear").wait()
    game.said()
    return game


def test_the_brief_lines_alone_tell_a_whole_game():
    game = Evening("a1 s1", "s2", players=2, target=2, pile="x1 a2")
    assert game.said() == "Ana, your turn."
    assert game.play("red", "lion").said() == "Over to you, Ben."
    assert game.press(BEN).said() == "Too soon, Ben: no card matches. Your button rests for 2 moves."
    assert game.play("red", "bear").press(BEN).said() == "Ana is next. Ben, your button rests for one more move."
    assert game.press(ANA).said() == "Well spotted, Ana! One card."
    assert game.wait().fall("red", 1).said() == (
        "Down they go! Bad luck, Ana. One card goes back. Your score is 0. Tidy up! Clear the fallen blocks away."
    )
    assert game.wait().said() == "Your move, Ben."
    assert game.do("cancel_penalty").said() == "No penalty for Ana after all. Ana is next."
    assert game.play("red", "seal").press(ANA).wait().said() == (
        "Your move, Ben. Click! Ana is up to 2. The star of the show: Ana wins!"
    )


def test_a_wrong_card_gets_its_reason_only_if_the_table_has_seen_it():
    game = bear_on_lion("s1", "s2")
    assert game.claim(ANA, "s1").said() == "Not quite, Ana. seal is not on a podium."
    assert game.do("claim", phone=BEN, cards=["s2"]).said() == "Too soon, Ben."


@pytest.mark.parametrize(
    ("mistake", "told"),
    [
        (lambda game: game.move("blue", "red"), "No going straight back! Put bear back on the blue podium."),
        (lambda game: game.put("red", "seal", "clown"), "One at a time! Take clown and seal off."),
        (lambda game: game.lift("red").put_aside(), "Stay in the ring! Put lion back on the red podium."),
        (lambda game: game.do("foul"), "Take that move back! Put bear back on the red podium."),
    ],
)
def test_an_illegal_move_is_told_with_what_to_put_back(mistake, told):
    game = bear_on_lion().move("red", "blue")
    game.said()
    assert mistake(game).said() == told


@pytest.mark.parametrize(
    ("setup", "cost"),
    [
        ({"mode": "printed"}, "Shuffle this card back into the pile. bear right on top of lion."),
        ({"mode": "printed", "fairness": [None, None, {"falls_cost": False}]}, "You keep your cards."),
    ],
)
def test_a_fall_is_told_with_what_it_costs(setup, cost):
    assert f"Cleo. {cost}" in bear_on_lion(**setup).claim(2, "a1").fall("red", 1).said()


def test_whose_turn_it_is_is_told_again_after_a_pause():
    game = Evening().play("red", "lion")
    game.said()
    assert game.sense(Unwatched()).correct("red=lion").said() == "Over to you, Ben."


def test_a_question_is_put_once_and_each_no_brings_the_next():
    question = Question("missing", ("held", "fell", "aside"), "red", blocks=("bear",))
    game = bear_on_lion().sense(Asked(question)).sense(Asked(question)).wait()
    assert game.said() == "Is somebody still holding bear? Hold your button for yes, or press it twice for no."
    assert game.do("reply", yes=False).said() == "Did bear fall?"


def test_a_check_of_the_stacks_is_told_as_it_begins_and_ends():
    unstack = Asked(Question("unstack", ("empty",), "red"))
    game = bear_on_lion().correct().sense(unstack)
    assert game.said() == "Let’s check the stacks, one block at a time. Take the top block off the red podium."
    assert game.sense(Asked(None)).said() == ""  # as when a podium cannot weigh
    game.sense(unstack).said()
    game.sense(Asked(Question("restack", ("done",), "red", 1, ("lion",))))
    assert game.said() == "Put lion on the red podium."
    assert game.correct("red=lion,bear").sense(Asked(None)).said() == "I am with you again."


def test_every_wording_in_the_catalogue_comes_round():
    found = [match for key in catalogues()["en"] if (match := re.fullmatch(r"ringmaster\.(\w+)\.(\d+)", key))]
    wanted = {(name, number) for name, count in WORDINGS.items() for number in range(1, count + 1)}
    assert {(match[1], int(match[2])) for match in found} == wanted
