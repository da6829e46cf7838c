import json

import pytest

from podium.games.base import Announce, Light, Say
from podium.games.bodyparty.cards import OBJECTS, Card
from podium.games.bodyparty.drops import TOGETHER_MS
from podium.text.errors import Refused
from tests.bodyparty.party import DECK, GAME, NAMES, Party


def in_tie_break(count=5, **form):
    party = Party(count, easy=True, **form)
    party.hold(4 * len(party.state.teams))
    assert party.state.tie_break
    return party


def next_game(party):
    return Party(
        begin=False, **{**GAME.options(party.state), **GAME.seating(GAME.next_order(party.state), party.state)}
    )


def won_by_first_team(count, **form):
    party = Party(count, **form)
    while not party.state.winners:
        party.hold() if party.state.turn == 0 else party.fumble()
    return party


def lineup(party):
    state = party.state
    return [state.names(team) for team in range(len(state.teams))], [state.players[s].name for s in state.referees]


@pytest.mark.parametrize(
    ("count", "referee", "teams", "referees"),
    [
        (4, True, 2, 0),
        (5, True, 2, 1),
        (5, False, 2, 1),
        (6, True, 2, 2),
        (6, False, 3, 0),
        (7, True, 3, 1),
        (8, True, 3, 2),
        (8, False, 4, 0),
        (9, True, 4, 1),
        (10, True, 4, 2),
        (10, False, 5, 0),
    ],
)
def test_b1_every_player_count_gets_teams_and_referees_and_plays_to_a_win(count, referee, teams, referees):
    party = won_by_first_team(count, referee=referee)
    assert [len(team.members) for team in party.state.teams] == [2] * teams
    assert len(party.state.referees) == referees
    assert GAME.summary(party.state).winners == (0, 1)
    new_teams, new_referees = lineup(next_game(party))
    assert sorted([name for team in new_teams for name in team] + new_referees) == NAMES[:count]


@pytest.mark.parametrize("count", [0, 3, 11])
def test_b1_other_counts_are_refused(count):
    with pytest.raises(Refused, match="player_count"):
        Party(players=[f"P{number}" for number in range(count)])


def test_b2_special_cards_are_left_out_unless_asked_for_and_the_rest_are_shuffled():
    plain, other_seed = Party(begin=False).state.pile, Party(begin=False, seed=2).state.pile
    assert sorted(plain, key=int) == [card.id for card in DECK if not card.special] != list(plain)
    assert plain != other_seed
    assert len(Party(begin=False, specials=True).state.pile) == 48


@pytest.mark.parametrize("seed", range(5))
def test_b3_the_widest_gap_in_height_starts(seed):
    heights = [170, 165, 120, 181, 150, None, 100]
    players = [{"name": name, "height_cm": height} for name, height in zip(NAMES, heights, strict=False)]
    party = Party(players=players, begin=False, seed=seed)
    party.press("yes")
    assert party.state.turn == 1
    party.do("repeat")
    assert party.view["lines"][-1]["params"]["team"] == ["Cléo", "Dev"]


def test_b3_with_no_heights_lots_are_drawn():
    assert {Party(7, begin=False, seed=seed).state.first for seed in range(20)} == {0, 1, 2}


def test_b4_only_the_upper_face_is_told_until_the_card_is_taken():
    party = Party()
    upper, under = party.state.card.faces
    assert Say("offer", {"team": ["Ana", "Ben"], "face": upper}) in party.effects
    assert party.view["card"] == {"id": None, "faces": [upper], "printed": False}
    assert f'"{under}"' not in json.dumps(party.view)
    party.press("yes")
    assert Say("place", {"team": ["Ana", "Ben"], "face": upper, "other": under}) in party.effects


def test_b4_a_refused_card_goes_under_and_the_next_must_be_taken():
    party = Party()
    refused, following = party.state.card.id, party.state.pile[0]
    party.press("no")
    assert (party.state.pile[-1], party.state.card.id, party.state.phase) == (refused, following, "place")
    with pytest.raises(Refused):
        party.press("no")
    party.press("yes")
    assert party.view["buttons"]["no"] == "refuse"  # the next team may refuse again


def test_b5_a_card_that_holds_is_counted_aloud_and_the_turn_passes():
    party = Party()
    party.hold(3)
    assert party.counts == [2, 1]
    assert Say("count", {"team": ["Ana", "Ben"], "count": 2}) in party.effects
    assert Announce("turn", ("Cléo", "Dev")) in party.effects


def test_b6_dropping_the_new_card_ends_the_turn():
    party = Party()
    card = party.state.card.id
    party.press("yes", "drop")
    assert (party.counts, party.state.turn, party.state.pile[-1]) == ([0, 0], 1, card)
    assert party.sounds == ["penalty"]


def test_b6_dropping_an_older_card_loses_it_but_the_new_one_may_still_be_placed():
    party = Party()
    party.hold(2)
    older = party.state.teams[0].held[0].id
    party.press("yes")
    party.drop(0)
    assert (party.counts, party.state.turn, party.state.pile[-1]) == ([0, 1], 0, older)
    party.press("yes")
    assert party.counts == [1, 1]


def test_b6_a_card_may_drop_during_another_teams_turn():
    party = Party()
    party.hold()
    offered = party.state.card
    party.press("drop")
    assert (party.counts, party.state.turn, party.state.card) == ([0, 0], 1, offered)
    assert GAME.summary(party.state).falls == (1, 1, 0, 0, 0)


@pytest.mark.parametrize("first", [0, 1, 2])
def test_b7_six_cards_win_once_the_round_is_played_out(first):
    party = Party(7, begin=False)
    party.do("first", team=first)
    party.press("yes")
    party.hold(16)
    assert party.counts[first] == 6
    assert "hold_on" in party.said
    party.fumble()
    assert not party.state.winners
    party.fumble()
    assert party.state.winners == (first,)
    assert "fanfare" in party.sounds
    assert Light("win") in party.effects


def test_b8_only_the_tied_teams_play_on_and_the_last_one_in_wins():
    party = Party(7, easy=True)
    party.fumble()
    party.hold(11)
    assert (party.counts, party.state.turn) == ([3, 4, 4], 1)
    assert "tie_break" in party.said
    party.hold(2)
    assert (party.counts, party.state.turn) == ([3, 5, 5], 1)
    party.drop(2)
    party.wait(TOGETHER_MS - 1)
    assert not party.state.winners
    party.wait(1)
    assert party.state.winners == (1,)


def test_b8_with_three_tied_one_drop_leaves_two_playing():
    party = in_tie_break(7)
    party.fumble()
    assert (party.state.still_in(), party.state.phase) == ((1, 2), "offer")


def test_b9_a_winner_referees_and_the_former_referee_picks_a_partner():
    party = next_game(won_by_first_team(5))
    teams, (referee,) = lineup(party)
    assert {referee, *teams[0]} == {"Ana", "Ben", "Eli"}
    assert referee != "Eli"
    names = [player.name for player in party.state.players]
    party.do("swap", one=names.index("Eli"), other=names.index("Cléo"))
    assert lineup(party)[0][1] == ["Eli", "Dev"]


def test_b9_both_winners_referee_when_the_count_is_even():
    teams, referees = lineup(next_game(won_by_first_team(6)))
    assert (sorted(referees), sorted(teams[0])) == (["Ana", "Ben"], ["Eli", "Fay"])


@pytest.mark.parametrize("seed", range(4))
def test_b10_a_special_card_goes_between_one_player_and_its_object(seed):
    party = Party(deck=[card for card in DECK if card.special], specials=True, seed=seed)
    party.press("yes")
    (line,) = party.view["lines"]
    assert line["key"] == "place_special"
    assert line["params"]["other"] in OBJECTS
    assert line["params"]["face"] not in OBJECTS


def test_b11_ten_may_play_in_threes_to_eight_cards():
    party = won_by_first_team(10, trios=True)
    assert [len(team.members) for team in party.state.teams] == [3, 3, 3]
    assert (party.counts, party.state.referees) == ([8, 0, 0], (9,))
    with pytest.raises(Refused, match="trios_need_ten"):
        Party(9, trios=True)


def test_b12_four_cards_win_the_easier_game():
    assert won_by_first_team(5, easy=True).counts == [4, 0]


def test_b13_a_team_that_slips_back_before_the_round_ends_has_not_won():
    party = Party(easy=True)
    party.hold(7)
    party.drop(0)
    party.fumble()
    assert (party.counts, party.state.winners, party.state.turn) == ([3, 3], (), 0)


def test_b13_the_last_teams_share_the_win_if_they_drop_together():
    party = in_tie_break()
    party.press("drop", "no", "no")
    assert party.said == ["ask_together"]
    party.press("yes")
    assert party.state.winners == (0, 1)
    assert party.said == ["together", "win_shared"]


def test_b13_two_drops_reported_one_after_the_other_are_together_but_an_earlier_one_is_not():
    party = in_tie_break(7)
    party.drop(0)
    party.wait(TOGETHER_MS + 1)
    party.drop(1)
    party.wait(1500)
    party.drop(2)
    assert party.state.winners == (1, 2)


def test_b13_a_press_too_many_does_not_share_the_win():
    party = in_tie_break()
    party.press("drop", "yes", "drop")
    party.wait(10 * TOGETHER_MS)
    assert not party.state.winners
    party.press("no")
    party.wait(50)
    assert party.state.winners == (1,)


@pytest.mark.parametrize(("cards", "winners"), [(5, (0,)), (4, (0, 1))])
def test_b13_with_no_card_left_the_highest_count_wins(cards, winners):
    party = Party(deck=[Card(str(number), ("arm", "leg")) for number in range(cards)], easy=True)
    party.hold(cards)
    assert (party.state.winners, party.said[1]) == (winners, "no_cards")


@pytest.mark.parametrize(("count", "form"), [(4, {}), (8, {"referee": False}), (10, {"trios": True})])
def test_b13_where_b9_does_not_fit_every_team_is_new(count, form):
    party = won_by_first_team(count, **form)
    before, after = (set(map(frozenset, lineup(game)[0])) for game in (party, next_game(party)))
    assert not before & after
