"""The co-operative game, on simulated podiums."""

from dataclasses import replace
from random import Random

import pytest

from podium.games.chapito.entry import DECK
from podium.games.chapito.together.offer import BUDGETS
from podium.games.chapito.together.rules import FALL_COST, GOAL
from tests.app.bench import Bench, make_move, refusal, stack
from tests.benchmarks.together import TROUPES, spent

PLAYERS = ["Zoé", "Léo", "Ada"]


@pytest.fixture
def bench(tmp_path):
    made = Bench(tmp_path)
    made.act("host", "start", game="together", setup={"players": PLAYERS})
    yield made
    made.session.close()


def good_move(bench):
    make_move(bench, TROUPES["good"].move(bench.session.match.state, Random(0)))


def test_good_play_usually_wins_and_careless_play_usually_loses():
    def wins(troupe):
        return sum(spent(TROUPES[troupe], DECK.read(), seed) <= BUDGETS["normal"] for seed in range(500, 512))

    assert wins("good") >= 10
    assert wins("careless") <= 4


def test_a_troupe_wins_across_a_restart_and_can_undo_its_last_move(bench):
    first = bench.view()["turn"]
    for moves in range(1, BUDGETS["normal"] + 1):
        good_move(bench)
        if moves == 5:
            bench.restart()
            bench.act("host", "resume")
        view = bench.view()
        assert (view["moves_left"], view["turn"]) == (BUDGETS["normal"] - moves, (first + moves) % 3)
        if view["outcome"]:
            break
    assert (view["outcome"], len(view["album"]), bench.state()["game"]["over"]) == ("won", GOAL, True)
    assert bench.session.match.summary.winners == (0, 1, 2)
    photos = [effect["photo"] for effect in bench.effects if effect.get("event") == "photo"]
    assert [(each["card"], each["podium"]) for each in photos] == [
        (each["card"], each["podium"]) for each in view["album"]
    ]
    assert not {"penalty", "buzzer"} & set(bench.sounds())
    bench.act("host", "undo")
    assert (bench.view()["outcome"], bench.view()["moves"], bench.view()["halt"]["reason"]) == (None, moves - 1, "back")


def test_a_fall_costs_moves_once_and_can_lose_the_game_until_it_is_forgiven(bench):
    match = bench.session.match
    match.state = replace(match.state, budget=3 + FALL_COST)
    stack(bench, "red", "elephant", "bear", "lion")
    bench.table.topple("red", 3)
    bench.settle(3000)
    assert (bench.view()["outcome"], bench.sounds().count("penalty")) == ("lost", 1)
    assert (bench.state()["game"]["over"], match.summary.winners) == (True, ())
    assert [(each["played"], each["won"]) for each in bench.state()["records"]["players"]] == [(1, 0)] * 3
    bench.table.tidy()
    bench.act("game", "cancel_penalty")
    assert (bench.view()["outcome"], bench.view()["moves_left"]) == (None, FALL_COST)
    assert refusal(bench, "game", "cancel_penalty") == "no_penalty"
    stack(bench, "blue", "bear")
    assert (bench.view()["moves_left"], bench.view()["halt"]) == (FALL_COST - 1, None)


def test_going_straight_back_is_buzzed_and_costs_a_move_only_if_allowed(bench):
    stack(bench, "red", "elephant")
    for source, target in (("red", "blue"), ("blue", "red")):
        bench.table.move(source, 1, target)
        bench.settle()
    assert (bench.view()["halt"]["reason"], bench.view()["moves"], bench.sounds()[-1]) == ("undo", 2, "buzzer")
    bench.act("game", "accept")
    assert (bench.view()["halt"], bench.view()["moves"]) == (None, 3)


def test_whose_turn_it_is_is_told_again_after_a_pause(bench):
    stack(bench, "red", "elephant")
    bench.act("host", "pause")
    bench.effects.clear()
    bench.act("host", "resume")
    said = [effect["params"] for effect in bench.effects if effect.get("key") == "turn.of"]
    assert said == [{"name": PLAYERS[bench.view()["turn"]]}]


def test_a_question_is_spoken_and_answered_by_the_podiums_buttons(bench):
    def said():
        return [effect["key"] for effect in bench.effects if effect.get("topic") == "question"]

    stack(bench, "red", "elephant", "bear")
    bench.table.lift("red", 1)
    bench.table.put_aside()
    bench.settle(20_000)
    assert said() == ["ringmaster.is_held", "ringmaster.how_to_answer"]
    for podium in ("yellow", "blue"):
        bench.act("sim", "press_button", podium=podium)
        bench.run(2000)
    assert said()[2:] == ["ringmaster.did_fall"]
    assert (bench.state()["table"]["question"], bench.view()["moves_left"]) == (None, BUDGETS["normal"] - 2 - FALL_COST)


def test_it_waits_for_bare_podiums_and_clearing_them_is_free(bench):
    stack(bench, "red", "elephant", "bear")
    bench.act("host", "start", game="together", setup={"players": PLAYERS, "level": "daring"})
    assert bench.view()["halt"]["reason"] == "clear"
    bench.table.lift("red", 2)
    bench.table.put_aside()
    bench.settle(20_000)
    assert bench.state()["table"]["question"] is None
    stack(bench, "blue", "seal", "lion")
    assert (bench.view()["halt"], bench.view()["moves_left"]) == (None, BUDGETS["daring"] - 2)


@pytest.mark.parametrize(
    ("players", "key"), [([], "player_count"), (["Zoé", "zoé "], "same_name"), ([" "], "bad_name")]
)
def test_a_bad_form_is_refused(bench, players, key):
    assert refusal(bench, "host", "start", game="together", setup={"players": players}) == key
