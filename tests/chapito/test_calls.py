"""Photo! calls, doubt, and winning."""

import pytest

from podium.games.base import Light
from podium.tabletop.events import Correction, Lifted, Placed, Status
from podium.tabletop.table import Table
from tests.chapito.evening import ANA, BEN, CLEO, DECK, Evening, refused, start


def bear_on_lion(*hands, **setup):
    return Evening(*hands, **setup).play("red", "lion", "bear").wait()


def test_c7_anyone_may_score_at_any_time_and_draws_back_to_four():
    game = bear_on_lion("a1 x1 x2 x3", pile="s1").claim(ANA, "a1")
    assert (game.turn, game.scores, game.hand(ANA)) == (CLEO, (1, 0, 0), ["x1", "x2", "x3", "s1"])
    assert Light("photo", "red") in game.effects
    assert [(*each.players, each.photo.card["id"]) for each in game.announced("photo")] == [("Ana", "a1")]
    assert game.sounds() == ["photo"]


def test_c7_the_card_must_come_from_the_callers_hand():
    game = bear_on_lion("a1", "a2")
    with refused("not_in_hand"):
        game.claim(ANA, "a1", "a2")
    assert game.scores == (0, 0, 0)


def test_c8_a_wrong_call_costs_nothing_and_says_why():
    game = bear_on_lion("s1")
    before = game.state.ledger
    verdict = game.claim(ANA, "s1").view()["verdicts"][-1]
    assert (verdict["good"], verdict["key"], verdict["params"]) == (False, "not_in_play", {"character": "seal"})
    assert (game.state.ledger, game.turn, game.sounds()) == (before, CLEO, ["wrong"])


def test_c9_several_cards_score_in_one_call_with_one_sound():
    game = bear_on_lion("a1 s1 a2").claim(ANA, "a1", "s1", "a2", "a1")
    assert (game.scored(ANA), game.sounds()) == (["a1", "a2"], ["photo"])


def test_c9_a_card_just_drawn_scores_at_once_again_and_again():
    game = bear_on_lion("a1", pile="a2 a3").do("photo").move("red", "blue")
    assert game.claim(ANA, "a1").claim(ANA, "a2").claim(ANA, "a3").scores == (3, 0, 0)


def test_c11_seven_cards_win():
    game = bear_on_lion("a1 a2 a3 a4", pile="a5 a6 a7 a8").claim(ANA, "a1", "a2", "a3", "a4").claim(ANA, "a5", "a6")
    assert game.wait().winners == ()
    game.claim(ANA, "a7", "a8").wait()
    assert (game.winners, game.scores, game.view()["phase"]) == ((ANA,), (7, 0, 0), "over")
    assert [win.players for win in game.announced("win")] == [("Ana",)]
    assert game.wait().sounds().count("fanfare") == 1
    with refused("game_over"):
        game.do("photo")


def test_c13_blocks_in_the_air_stand_on_no_podium():
    assert bear_on_lion("a1").lift("red").wait(2000).claim(ANA, "a1").verdict == "not_in_play"


@pytest.mark.parametrize(("after_ms", "score"), [(1000, 1), (1001, 0)])
def test_c13_a_call_just_after_a_lift_began_may_use_the_table_from_before(after_ms, score):
    game = bear_on_lion("a1").lift("red", began_ago_ms=300).wait(after_ms - 300)
    assert game.claim(ANA, "a1").scores[ANA] == score


def test_c13_a_call_waits_for_a_set_down_to_settle():
    game = Evening("a1").play("red", "lion").wait().settling().claim(ANA, "a1").wait(600)
    assert (game.view()["waiting"], game.view()["verdicts"]) == ([{"seat": ANA, "why": "settling"}], [])
    assert game.put("red", "bear").scores == (1, 0, 0)


@pytest.mark.parametrize(("began_ago_ms", "score"), [(401, 1), (399, 0)])
def test_c13_a_set_down_that_is_heard_of_late_counts_if_it_began_before_the_call(began_ago_ms, score):
    called = Evening("a1").play("red", "lion").wait().link_down().claim(ANA, "a1").wait(400)
    assert (called.view()["waiting"], called.view()["verdicts"]) == ([], [])
    assert called.link_down(False).put("red", "bear", began_ago_ms=began_ago_ms).scores[ANA] == score
    assert called.sounds() == ["photo" if score else "wrong"]
    frozen = Evening("a1").play("red", "lion").wait().do("photo").wait(400)
    assert frozen.put("red", "bear", began_ago_ms=began_ago_ms).wait().claim(ANA, "a1").scores[ANA] == score


def test_c13_a_wrong_call_waits_for_a_set_down_that_is_heard_to_begin_just_after_it():
    game = Evening("a1").play("red", "lion").wait().link_down().claim(ANA, "a1").wait(100)
    assert game.link_down(False).settling(began_ago_ms=200).wait(900).put("red", "bear", began_ago_ms=1100).scores == (
        1,
        0,
        0,
    )


def test_c13_no_card_is_called_wrong_on_podiums_that_have_not_spoken_since():
    game = bear_on_lion("s1").link_down().claim(ANA, "s1").wait(60_000)
    assert game.view()["verdicts"] == []
    assert (game.sense(Status(game.now_ms, faults=(("red", "frozen"),))).verdict, game.sounds()) == ("undecided", [])


def test_no_card_is_called_wrong_while_a_podium_holds_a_weight_that_nothing_explains():
    game = bear_on_lion("s1 a1").clutter("blue")
    assert (game.claim(ANA, "s1").verdict, game.sounds()) == ("undecided", [])
    assert game.claim(ANA, "a1").verdict == "holds"
    assert game.clutter().claim(ANA, "s1").verdict == "not_in_play"


def test_c13_a_wrong_card_on_a_table_frozen_earlier_waits_for_no_later_set_down():
    assert bear_on_lion("s1").do("photo").wait(2001).settling().claim(ANA, "s1").verdict == "not_in_play"


def test_c13_a_call_is_judged_on_its_own_table_if_no_set_down_comes():
    assert bear_on_lion("a1").settling().claim(ANA, "a1").settling(False).wait(50).scores == (1, 0, 0)


def test_c13_c17_a_call_that_waited_for_an_illegal_move_does_not_score():
    game = Evening("a1").wait().settling().claim(ANA, "a1").put("red", "lion", "bear")
    assert (game.verdict, game.scores, game.sounds()) == ("halted", (0, 0, 0), ["buzzer"])


def test_c13_the_big_button_freezes_the_table_for_as_long_as_it_takes():
    game = bear_on_lion("a1", "s1").do("photo").move("red", "blue").play("red", "seal").do("photo").wait(600_000)
    assert game.view()["frozen"]["snapshot"]["table"]["red"] == ["lion", "bear"]
    assert game.claim(ANA, "a1").claim(BEN, "s1").scores == (1, 0, 0)
    assert game.do("done").claim(BEN, "s1").scores == (1, 1, 0)
    assert [photo["table"]["red"] for photo in game.view()["album"]] == [["lion", "bear"], ["lion", "seal"]]


def test_c13_a_freeze_during_a_set_down_takes_in_that_set_down():
    game = Evening("a1").play("red", "lion").wait().settling().do("photo")
    assert game.view()["frozen"]["settling"]
    assert game.put("red", "bear").move("red", "blue").claim(ANA, "a1").scores == (1, 0, 0)


def test_c13_a_phones_freeze_is_its_own_and_expires():
    game = bear_on_lion("a1 a2", "a3").do("photo", phone=ANA).move("red", "blue")
    assert (game.view()["frozen"], game.view()["calling"]) == (None, [ANA])
    game.do("claim", phone=ANA, cards=["a1"]).do("claim", phone=BEN, cards=["a3"])
    assert game.wait(10_000).do("claim", phone=ANA, cards=["a2"]).scores == (1, 0, 0)


def test_c13_a_fix_by_hand_corrects_the_frozen_table():
    assert bear_on_lion("s1").do("photo").correct("red=lion,seal").claim(ANA, "s1").scores == (1, 0, 0)


@pytest.mark.parametrize(("after_ms", "winners"), [(2000, (ANA, BEN)), (2001, (ANA,))])
def test_c11_c14_calls_within_two_seconds_share_the_win(after_ms, winners):
    game = bear_on_lion("a1", "a2", target=1).claim(ANA, "a1").wait(after_ms)
    if game.view()["phase"] == "finishing":
        game.claim(BEN, "a2")
    assert game.wait().winners == winners


def test_c14_a_call_on_another_table_does_not_share_the_win():
    game = bear_on_lion("a1", "a2", target=1).claim(ANA, "a1").put("red", "seal")
    with refused("too_late"):
        game.claim(BEN, "a2")


def test_c14_all_calls_on_one_frozen_table_are_together():
    game = bear_on_lion("a1", "a2", "a3", players=4, target=1).do("photo").claim(ANA, "a1").wait(60_000)
    game.move("red", "blue").claim(BEN, "a2").do("photo", phone=CLEO).do("claim", phone=CLEO, cards=["a3"])
    assert (game.wait().winners, game.do("done").winners) == ((), (ANA, BEN, CLEO))


def test_c14_a_phone_that_pressed_in_time_may_take_a_moment_to_pick_its_card():
    game = bear_on_lion("a1", "a2", target=1).do("claim", phone=ANA, cards=["a1"]).wait(1500).do("photo", phone=BEN)
    assert game.wait(6000).do("claim", phone=BEN, cards=["a2"]).winners == (ANA, BEN)


def test_c14_a_phone_that_never_picks_cannot_hold_up_the_win():
    game = bear_on_lion("a1", target=1).do("photo", phone=BEN).claim(ANA, "a1")
    for _ in range(4):
        game.wait(2400).do("claim", phone=BEN, cards=game.hand(BEN)[:1]).do("photo", phone=BEN)
    assert game.wait(2400).winners == (ANA,)


def test_c18_hands_are_not_refilled_from_an_empty_pile_until_a_penalty():
    game = bear_on_lion("a1 a2 a3 a4", "a5 a6 a7 a8", players=2, deck=DECK[:8], target=4)
    game.claim(ANA, "a1").claim(BEN, "a5")
    assert (len(game.hand(ANA)), len(game.hand(BEN))) == (3, 3)
    assert game.fall("red", 1).hand(BEN) == ["a6", "a7", "a8", "a1"]


@pytest.mark.parametrize(("players", "target", "needed"), [(6, 7, 37), (2, 7, 13), (3, 2, 12), (1, 7, 7)])
def test_c18_a_deck_that_could_run_out_is_refused(players, target, needed):
    setup = {"players": list("abcdef"[:players]), "target": target}
    assert start(setup, DECK[:needed]).state.setup.target == target
    with refused(rf"deck_too_small\w* cards={needed - 1}"):
        start(setup, DECK[: needed - 1])


def test_in_doubt_a_card_on_which_every_candidate_agrees_needs_no_answer():
    game = Evening("x1").doubt().claim(ANA, "x1")
    assert (game.view()["sure"], game.verdict) == (False, "not_in_play")


def test_in_doubt_other_calls_wait_for_the_answer():
    game = Evening("a1", "s1").doubt().claim(ANA, "a1").claim(BEN, "s1").claim(BEN, "s1").wait(60_000)
    assert game.view()["waiting"] == [{"seat": ANA, "why": "doubt"}, {"seat": BEN, "why": "doubt"}]
    assert game.sounds() == []
    assert (game.correct("red=lion,seal").scores, game.view()["waiting"]) == ((0, 1, 0), [])


def test_a_doubt_settled_moves_later_judges_the_table_as_it_was():
    game = Evening("a1", "s1").doubt().claim(ANA, "a1").claim(BEN, "s1").wait()
    game.sense(Lifted(game.now_ms, (Table.parse("red=lion"),), "red", 1, game.now_ms))
    both = (Table.parse("red=lion;blue=bear"), Table.parse("red=lion;blue=seal"))
    assert game.sense(Placed(game.now_ms, both, "blue", 1, "red", game.now_ms)).scores == (0, 0, 0)
    assert game.correct("red=lion;blue=seal").scores == (0, 1, 0)


@pytest.mark.parametrize(("choice", "verdict"), [("bear", "holds"), ("seal", "not_in_play"), (None, "undecided")])
def test_a_doubt_that_a_fall_made_unanswerable_is_decided_by_the_players(choice, verdict):
    game = Evening("a1").doubt().claim(ANA, "a1").wait().fall("red", 1).wait()
    assert (game.view()["doubt"]["snapshot"]["table"]["red"], game.view()["doubt"]["floor"]) == (["lion", "bear"], 2)
    assert (game.do("decide", podium="red", floor=2, block=choice).verdict, game.view()["waiting"]) == (verdict, [])
    assert not any(isinstance(effect, Correction) for effect in game.effects)


def test_only_the_place_that_a_verdict_depends_on_is_asked_about_and_the_block_is_named_where_it_is_now():
    tables = [f"red=lion,{one};yellow={other}" for other in ("clown", "monkey") for one in ("bear", "seal")]
    game = Evening("a1").doubt().play("yellow", "clown").correct(*tables).claim(ANA, "a1").wait()
    lifted = tuple(Table.parse(f"red=lion;yellow={other}") for other in ("clown", "monkey"))
    moved = tuple(Table.parse(table.replace("lion,", "lion;blue=")) for table in tables)
    game.sense(Lifted(game.now_ms, lifted, "red", 1, game.now_ms))
    game.sense(Placed(game.now_ms, moved, "blue", 1, "red", game.now_ms))
    with refused("nothing_to_decide"):
        game.do("decide", podium="yellow", floor=1, block="clown")
    assert game.do("decide", podium="red", floor=2, block="bear").scores == (1, 0, 0)
    assert Correction("name", "bear", podium="blue", floor=1) in game.effects


def test_a_call_on_a_lost_table_waits_until_it_is_found():
    game = bear_on_lion("a1").correct().claim(ANA, "a1").wait()
    assert (game.view()["table"], game.scores) == (None, (0, 0, 0))
    assert game.correct("red=lion,bear").scores == (1, 0, 0)
