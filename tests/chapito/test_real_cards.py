"""Real cards: one press, the deck or trust, and Check this card."""

import pytest

from podium.games.base import ButtonPressed, CardShown
from podium.games.chapito.calls import CONTEST_MS, HANDS_FREE_MS, PICKING_MS
from podium.games.chapito.deck import parse_deck
from podium.games.chapito.real_cards import SAME_CALL_MS
from podium.tabletop.events import Correction
from tests.chapito.evening import ANA, BEN, CLEO, GAME, Evening, refused

_CARDS = [
    "bear-on-lion,pair,lion,bear,",
    "seal-on-lion,pair,lion,seal,",
    "bear-second,floor,bear,,2",
    "clown-on-bear,pair,bear,clown,",
    *(f"x{n},floor,strongman,,8" for n in range(20)),
]
DECK = parse_deck("\n".join(["id,kind,first,second,floor", *_CARDS]).encode(), "test deck")
PAIR = {"kind": "pair", "characters": ["lion", "bear"]}


def evening(mode="printed", **setup):
    return Evening(mode=mode, deck=DECK, **setup)


def one_match(mode="printed", **setup):
    game = evening(mode, **setup).play("red", "lion", "bear").wait()
    game.effects = []
    return game


def three_matches(**setup):
    game = one_match(**setup).play("red", "clown").wait()
    game.effects = []
    return game


def picks(game, screen=None):
    frozen = game.view(screen)["frozen"] or {"picks": []}
    return {pick["seat"]: [card["id"] for card in pick["cards"]] for pick in frozen["picks"]}


def test_the_one_card_that_matches_is_scored_shown_and_said():
    game = one_match().press(BEN)
    assert (game.scored(BEN), game.view()["frozen"]) == (["bear-on-lion"], None)
    assert game.view()["last_call"]["card"]["id"] == "bear-on-lion"
    assert "bear right on top of lion" in game.said()


def test_with_no_match_the_host_says_so_and_it_costs_nothing():
    game = evening().play("red", "lion").wait().press(BEN)
    assert (game.verdict, game.scores, game.view()["players"][BEN]["rests"]) == ("no_match", (0, 0, 0), 0)
    assert game.said().endswith("Not yet, Ben: no card matches this table.")


def test_a_card_that_is_won_is_no_longer_in_play():
    assert one_match().press(BEN).wait(CONTEST_MS + 1).press(ANA).verdict == "no_match"


def test_of_several_matches_only_those_are_offered_on_the_table_of_the_press():
    game = three_matches().press(BEN).move("red", "blue", 2)
    assert picks(game) == picks(game, BEN) == {BEN: ["bear-on-lion", "bear-second", "clown-on-bear"]}
    assert (game.claim(BEN, "bear-second").scores, game.view()["frozen"]) == ((0, 1, 0), None)


def test_two_callers_each_pick_in_a_row_of_their_own():
    game = three_matches().press(ANA).press(BEN)
    assert list(picks(game)) == [ANA, BEN]
    assert picks(game.claim(BEN, "bear-second")) == {ANA: ["bear-on-lion", "clown-on-bear"]}
    assert (game.scores, game.do("done", seat=ANA).view()["frozen"]) == ((0, 1, 0), None)


def test_a_tagged_card_goes_to_the_one_caller_or_else_to_whoever_presses_next():
    assert three_matches().press(BEN).sense(CardShown("bear-second")).scores == (0, 1, 0)
    game = three_matches().press(ANA).press(BEN).sense(CardShown("bear-second"))
    assert (game.scores, game.press(BEN).scores) == ((0, 0, 0), (0, 1, 0))


@pytest.mark.parametrize("target", [1, 7])
def test_the_one_match_that_went_to_a_quicker_player_can_be_claimed_by_its_holder(target):
    game = one_match(target=target).press(ANA).wait(900).press(BEN).wait()
    assert (picks(game), game.view()["frozen"]["picks"][0]["contested"]) == ({BEN: ["bear-on-lion"]}, True)
    assert game.sense(CardShown("bear-on-lion")).scores == (1, 0, 0)
    assert game.claim(BEN, "bear-on-lion").wait().scores == (0, 1, 0)
    assert game.winners == ((BEN,) if target == 1 else ())


def test_a_press_is_read_only_once_the_podiums_have_told_what_came_before_it():
    game = one_match().move("red", "blue").wait().link_down().press(BEN).wait(400)
    assert (game.view()["verdicts"], game.view()["frozen"]) == ([], None)
    assert game.link_down(False).put("red", "seal", began_ago_ms=500).scored(BEN) == ["seal-on-lion"]


@pytest.mark.parametrize("mode", ["printed", "trust"])
def test_no_point_is_scored_on_an_illegal_table(mode):
    game = evening(mode).wait().settling().press(BEN).put("red", "lion", "bear")
    assert (game.verdict, game.scores) == ("halted", (0, 0, 0))
    with refused("illegal_table"):
        game.wait().press(BEN)


@pytest.mark.parametrize("mode", ["printed", "trust"])
def test_a_frozen_table_takes_a_tap_on_a_name_and_then_lets_go_by_itself(mode):
    game = one_match(mode).do("photo").move("red", "blue").wait(60_000).press(BEN)
    assert [photo["table"]["red"] for photo in game.view()["album"]] == [["lion", "bear"]]
    assert game.wait(HANDS_FREE_MS).view()["frozen"] is None
    assert one_match(mode).sense(ButtonPressed("red")).press(BEN).put("blue", "seal").view()["frozen"] is None


def test_c14_callers_on_one_frozen_table_have_time_to_share_the_win():
    game = one_match("trust", target=1).do("photo").press(ANA).wait(10_000).press(BEN)
    assert game.wait(PICKING_MS).winners == (ANA, BEN)


def test_on_trust_a_press_is_a_point_beside_the_photo_and_cheering_is_not_another():
    game = one_match("trust").press(BEN).wait(SAME_CALL_MS - 1).press(BEN)
    assert [(photo["card"], photo["table"]["red"]) for photo in game.view()["album"]] == [(None, ["lion", "bear"])]
    assert (game.wait(1).press(BEN).press(CLEO).scores, game.undo().scores) == ((0, 2, 1), (0, 2, 0))


def test_on_trust_the_photo_is_of_the_table_before_a_lift_that_had_just_begun():
    game = one_match("trust").lift("red").press(BEN)
    assert game.view()["album"][0]["table"]["red"] == ["lion", "bear"]


def test_on_trust_a_fall_costs_a_point_and_the_game_needs_no_deck():
    game = Evening(mode="trust", deck=DECK[:1]).play("red", "lion", "bear").wait().press(CLEO).wait().press(CLEO)
    assert (game.wait().fall("red", 1).scores, game.view()["penalty"]["cost"]) == ((0, 0, 1), "card")
    assert game.view()["last_call"] is None
    assert GAME.summary(GAME.load(GAME.dump(game.state))).scores == (0, 0, 1)
    assert game.do("cancel_penalty").scores == (0, 0, 2)


def test_on_trust_nobody_is_asked_which_block_is_which():
    game = evening("trust").doubt().press(BEN).do("begin_check", of_last_call=True).do("check", **PAIR)
    view = game.view()
    assert (game.scores, view["album"][0]["unsure"], view["check"]["key"]) == ((0, 1, 0), ["bear"], "look")
    assert (view["doubt"], view["asking"]) == (None, None)


def test_with_the_deck_it_is_asked_once_the_card_is_known_and_the_tracker_is_told():
    game = evening().doubt().press(BEN)
    assert (picks(game), game.view()["doubt"]) == ({BEN: ["bear-on-lion", "seal-on-lion"]}, None)
    assert game.claim(BEN, "seal-on-lion").view()["doubt"]["blocks"] == ["bear", "seal"]
    assert game.do("decide", podium="red", floor=2, block="seal").scored(BEN) == ["seal-on-lion"]
    assert Correction("name", "seal", podium="red", floor=2) in game.effects


def test_a_disputed_card_is_judged_on_the_table_of_its_call_with_the_reason():
    game = one_match("trust").press(BEN).move("red", "blue").do("begin_check", of_last_call=True)
    assert game.do("check", **PAIR).view()["check"]["key"] == "holds"
    game.said()
    assert game.do("check", kind="floor", characters=["bear"], floor=2).said() == "bear needs someone on top."
    assert game.do("begin_check").do("check", **PAIR).view()["check"]["key"] == "not_directly_on"
    assert (game.undo().scores, game.view()["check"], game.view()["last_call"]) == ((0, 0, 0), None, None)


def test_the_winning_call_can_still_be_checked():
    game = one_match("trust", target=1).press(BEN).wait().do("begin_check", of_last_call=True)
    assert (game.winners, game.do("check", **PAIR).view()["check"]["key"]) == ((BEN,), "holds")


def test_a_card_that_the_deck_lacks_can_be_given_its_point_once_it_is_checked():
    game = evening().play("red", "bear", "lion").wait().press(BEN).do("begin_check", of_last_call=True)
    with refused("nothing_to_decide"):
        game.do("check", **PAIR).do("end_check", award=True)
    assert game.do("check", kind="pair", characters=["bear", "lion"]).do("end_check", award=True).scores == (0, 1, 0)


@pytest.mark.parametrize(
    "card",
    [
        {"kind": "pair", "characters": ["lion", "lion"]},
        {"kind": "trio", "characters": ["lion", "bear", "seal"]},
        {"kind": "floor", "characters": ["lion"], "floor": 9},
        {"kind": "floor", "characters": ["tiger"], "floor": 1},
    ],
)
def test_a_card_that_cannot_exist_is_refused(card):
    with refused("bad_request"):
        one_match().do("begin_check").do("check", **card)
