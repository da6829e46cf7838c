"""Questions, printed cards, phones, Undo and the start form."""

import json
from copy import copy

import pytest

from podium.games.base import Hush, Light, SecretSeats
from podium.games.bodyparty.cards import PARTS
from podium.games.bodyparty.drops import TOGETHER_MS
from podium.games.bodyparty.inputs import HANDING_OVER_MS
from podium.games.buttons import Tapped
from podium.storage.migration import migrate
from podium.text.errors import Refused
from tests.bodyparty.party import DECK, GAME, NAMES, Party
from tests.tools import ROOT


def rings(party):
    return [effect.ring for effect in party.effects if isinstance(effect, Light)]


def test_the_podiums_are_the_buttons_and_only_usable_ones_are_lit():
    party = Party()
    assert rings(party) == ["idle", "no", "yes"]
    offer = party.state
    party.sense(Tapped("red"))
    assert (party.state, party.effects) == (offer, ())
    party.sense(Tapped("yellow"))
    assert (party.said, rings(party)) == (["refused", "place"], ["drop", "idle", "yes"])
    party.sense(SecretSeats(frozenset()))
    assert (party.said, rings(party)) == ([], ["drop", "idle", "yes"])


def test_a_drop_asks_the_team_then_the_card_and_sounds_once():
    party = Party(7)
    party.hold(6)
    older, newer = party.state.teams[2].held
    party.press("drop")
    assert (party.said, party.sounds) == (["ask_team"], ["penalty"])
    party.press("no", "no")  # only the third team is left, so it is not asked
    (line,) = party.view["lines"]
    assert (line["key"], line["params"]) == ("ask_card", {"team": ["Eli", "Fay"], "faces": list(newer.faces)})
    party.press("no")
    assert (party.state.teams[2].held, party.state.pile[-1], party.sounds) == ((newer,), older.id, [])


def test_a_mistaken_drop_is_cancelled_and_hushed():
    party = Party()
    party.hold(2)
    party.press("drop", "drop")
    assert (party.counts, party.said, party.effects[0]) == ([1, 1], ["no_drop", "offer"], Hush())


def test_a_tagged_card_is_the_draw_and_later_the_drop():
    party = Party(source="tagged")
    assert party.said == ["begin", "lay_card"]
    party.lay("3")
    assert sorted(party.state.card.faces) == ["chin", "knee"]
    party.lay("3")
    assert party.said == ["offer"]
    party.hold()
    party.lay("3")
    assert (party.counts, party.said, party.sounds) == ([0, 0], ["dropped_old", "lay_card"], ["penalty"])


def test_the_host_picks_either_face():
    def upper(seed):
        party = Party(source="tagged", seed=seed)
        party.lay("3")
        return party.state.card.faces[0]

    assert {upper(seed) for seed in range(12)} == {"chin", "knee"}


def test_a_tagged_card_answers_the_question():
    party = Party(source="tagged")
    for card_id in "1234":
        party.lay(card_id)
        party.hold()
    party.press("drop")
    party.lay("2")
    assert (party.counts, party.state.question, party.sounds) == ([2, 1], (), [])


def test_the_host_stops_drawing_once_a_fresh_card_is_laid():
    party = Party()
    fresh = party.state.pile[5]
    party.lay(fresh)
    assert (party.state.card.id, party.state.options.source, len(party.state.pile)) == (fresh, "tagged", 41)
    assert party.said == ["tagged_now", "offer"]


def test_no_printed_card_is_taken_for_the_one_of_that_number_that_the_host_drew():
    party = Party()
    refused = party.state.card.id
    party.press("no", "yes")
    party.hold(3)
    drawn = [card for team in party.state.teams for card in team.held]
    for card_id in (refused, party.state.card.id, *(card.id for card in drawn)):
        table = copy(party)
        table.lay(card_id)
        assert (table.state.card.id, table.state.phase, table.counts) == (card_id, "offer", [2, 2])
        assert [card.faces for team in table.state.teams for card in team.held] == [card.faces for card in drawn]
    table.hold()
    table.lay(drawn[0].id)  # and so it stays, once the table draws
    assert (table.state.card.id, table.counts) == (drawn[0].id, [3, 2])


def test_the_new_card_laid_twice_running_is_not_a_drop_until_it_can_have_fallen():
    party = Party(source="tagged")
    party.lay("1")
    party.press("no")
    party.lay("2")
    party.wait(HANDING_OVER_MS - 1)
    party.lay("2")
    assert party.said[-1] == "place"
    party.wait(1)
    party.lay("2")
    assert party.said == ["dropped_new", "lay_card"]


@pytest.mark.parametrize(("answer", "counts", "sounds"), [("no", [1, 0], []), ("yes", [0, 0], ["penalty"])])
def test_the_typed_number_of_a_held_card_drops_it_only_on_a_yes(answer, counts, sounds):
    party = Party(source="tagged")
    party.lay("1")
    party.hold()
    party.do("card", card="1")
    assert (party.said, party.sounds, party.counts) == (["ask_typed"], ["wrong"], [1, 0])
    party.press(answer)
    assert (party.counts, party.sounds, party.state.phase) == (counts, sounds, "draw")


def test_an_answer_bears_the_number_of_its_card_and_reaches_only_its_own_question():
    party = Party()
    party.hold(4)
    party.press("yes", "drop")
    which_team = party.view["question_id"]
    party.do("press", button="yes", question=which_team)
    held = party.view["teams"][0]["held"]
    assert [(drop["number"], drop["card"]) for drop in party.view["question"]] == [
        (3, party.view["card"]),
        (2, held[1]),
        (1, held[0]),
    ]
    with pytest.raises(Refused, match="stale_question"):
        party.do("press", button="yes", question=which_team)


@pytest.mark.parametrize("typed", ["07", "#7", " n° 7"])
def test_a_cards_number_may_be_typed_as_people_do(typed):
    party = Party(source="tagged")
    party.do("card", card=typed)
    assert party.state.card.id == "7"


@pytest.mark.parametrize(
    ("card", "why"), [("43", "set_aside"), ("4", "set_aside"), ("99", "unknown_card"), ("1", "goes_under")]
)
def test_a_card_that_cannot_be_drawn_is_spoken_of_and_changes_nothing(card, why):
    party = Party(source="tagged", left_out=["foot"])
    party.lay("1")
    party.press("no")
    before = party.state
    party.lay(card)
    assert party.state is before
    assert (party.said, party.sounds) == ([f"refused.party.{why}"], ["wrong"])


def test_untagged_cards_are_entered_face_by_face_even_if_our_deck_has_no_such_pair():
    party = Party(source="entered")
    party.do("face", face="ear")
    party.press("yes")
    assert party.said == ["turn_over"]
    party.do("face", face="foot")
    party.press("yes")
    assert party.view["teams"][0]["held"] == [{"id": None, "faces": ["ear", "foot"], "printed": False}]
    party.press("yes", "yes")  # this one is only counted
    assert party.view["teams"][1]["held"] == [{"id": None, "faces": [], "printed": False}]


def test_when_only_counting_older_cards_need_no_telling_apart():
    party = Party(source="count")
    party.press(*["yes"] * 6)
    party.press("drop", "no")
    assert party.counts == [3, 2]
    party.press("drop", "yes")
    assert party.said == ["ask_new"]
    party.press("no")
    assert (party.counts, party.state.turn) == ([2, 2], 0)


def test_cards_that_show_a_part_left_out_stay_out():
    party = Party(begin=False, left_out=["belly", "thigh"])
    faces = {face for card in DECK if card.id in party.state.pile for face in card.faces}
    assert faces == set(PARTS) - {"belly", "thigh"}


def test_only_a_referees_phone_presses_and_no_phone_changes_the_teams():
    party = Party(begin=False)
    with pytest.raises(Refused, match="referee_only"):
        party.do("press", seat=0, button="yes")
    with pytest.raises(Refused, match="laptop_only"):
        party.do("shuffle", seat=4)
    party.do("press", seat=4, button="yes")
    assert party.state.phase == "offer"
    assert GAME.view(Party(4).state, 0).may_referee


def test_mixing_gives_other_teams_of_the_same_players():
    party = Party(9, begin=False)
    before = party.state.teams
    party.do("shuffle")
    assert party.state.teams != before
    assert sorted(sum((team.members for team in party.state.teams), party.state.referees)) == list(range(9))


def test_undo_takes_back_a_drop_with_its_questions():
    party = Party()
    party.hold(4)
    teams = party.state.teams
    party.press("drop", "yes", "yes")
    party.undo()
    assert (party.state.teams, party.state.question, party.effects[0]) == (teams, (), Hush())
    assert party.said == ["undone", "offer"]


def test_undo_takes_back_a_win():
    party = Party(easy=True)
    party.hold(8)
    party.drop(0)
    party.wait(TOGETHER_MS)
    party.undo()
    party.wait(TOGETHER_MS)
    assert (party.state.winners, party.state.still_in()) == ((), (0, 1))


@pytest.mark.parametrize("button", ["yes", "no"])
def test_undo_gives_the_same_offer_but_not_the_card_that_was_seen(button):
    party = Party()
    upper = party.state.card.faces[0]
    party.press(button)
    seen = party.state.card.id
    party.undo()
    assert (party.state.phase, party.state.card.faces[0]) == ("offer", upper)
    party.press(button)
    assert party.state.card.id != seen


@pytest.mark.parametrize(
    ("form", "key"),
    [
        ({"players": "Ana"}, "bad_request"),
        ({"players": [*NAMES[:4], " ana "]}, "same_name"),
        ({"players": [*NAMES[:4], "Cle\u0301o"]}, "same_name"),
        ({"players": [*NAMES[:4], "  "]}, "bad_name"),
        ({"players": [*NAMES[:4], "x" * 25]}, "bad_name"),
        ({"players": [*NAMES[:4], "\ud800"]}, "bad_request"),
        ({"players": [*NAMES[:4], 5]}, "bad_request"),
        ({"players": [*NAMES[:4], {"name": "Jo", "height_cm": 1.75}]}, "bad_height"),
        ({"left_out": PARTS[2:]}, "too_few_cards"),
        ({"deck": DECK[:5], "left_out": ["arm"]}, "small_deck"),
        ({"left_out": [["arm"]]}, "bad_request"),
        ({"source": {}}, "bad_request"),
        ({"easy": "no"}, "bad_request"),
    ],
)
def test_a_bad_form_is_refused(form, key):
    with pytest.raises(Refused, match=key):
        Party(**form)


def stored_by_version_1(source=None):
    path = ROOT / "tests/fixtures/v1/body-party-game.json"
    party, stored = Party(), json.loads(path.read_bytes())
    stored["options"]["source"] = source or stored["options"]["source"]
    party.state = GAME.load(migrate(stored, 1, GAME.migrations, path))
    return party


@pytest.mark.parametrize(("source", "counts"), [("tagged", [2, 1]), ("host", [2, 2])])
def test_the_cards_of_a_game_stored_by_version_1_fall_by_their_tags_if_they_had_any(source, counts):
    party = stored_by_version_1(source)
    party.lay(party.state.teams[1].held[0].id)
    assert party.counts == counts


def test_a_game_stored_by_version_1_opens_and_plays_on():
    party = stored_by_version_1()
    assert (party.counts, party.state.names(0), party.view["lines"][-1]["key"]) == ([2, 2], ["Ana", "Ben"], "ask_team")
    party.press("no", "yes", "yes")
    assert party.counts == [3, 1]


@pytest.mark.parametrize(
    "damage", [{"turn": 7}, {"phase": "dance"}, {"teams": []}, {"pile": None}, {"pile": ["99"]}, {"card": None}]
)
def test_a_damaged_game_does_not_load(damage):
    with pytest.raises((ValueError, LookupError)):
        GAME.load({**GAME.dump(Party().state), **damage})
