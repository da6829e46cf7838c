"""The referee's right to charge for a fall."""

import pytest

from podium.family.experience import Experience
from podium.sim.conditions import Build, Conditions
from tests.app.bench import Bench, refusal, stack


def playing(folder, falls="auto", **options):
    bench = Bench(folder, **options)
    bench.act("host", "settings", falls=falls)
    bench.act("host", "start", game="chapito", setup={"players": ["Zoé", "Léo"], "first": 0})
    return bench


def topple(bench):
    """The second player's block falls as it is set down."""
    spare = bench.table.spare
    stack(bench, "red", spare[0])
    bench.table.place(spare[1], "red")
    bench.table.topple("red", 1)
    bench.settle(1500)


def falls(bench):
    return bench.session.match.summary.falls


def notices(bench):
    return [notice["key"] for notice in bench.state()["host"]["notices"]]


def answer(bench, choice):
    bench.act("table", "answer", choice=choice)


@pytest.mark.parametrize(("choice", "charged"), [("fell", (0, 1)), ("nothing", (0, 0))])
def test_asking_first_charges_only_on_the_players_word(tmp_path, choice, charged):
    bench = playing(tmp_path, "ask")
    topple(bench)
    assert (falls(bench), bench.state()["table"]["question"]["kind"]) == ((0, 0), "dropped")
    assert ("gasp" in bench.sounds(), "penalty" in bench.sounds()) == (True, False)
    answer(bench, choice)
    assert (falls(bench), bench.sounds().count("penalty")) == (charged, sum(charged))
    assert bench.state()["table"]["question"] is None


def test_a_question_that_nobody_answers_costs_nothing(tmp_path):
    bench = playing(tmp_path, "ask")
    topple(bench)
    bench.run(30_000)
    assert (falls(bench), bench.state()["table"]["question"]) == ((0, 0), None)


def test_a_referee_that_only_gasps_asks_nothing_and_one_press_counts_the_fall(tmp_path):
    bench = playing(tmp_path, "gasp")
    topple(bench)
    assert (falls(bench), bench.state()["table"]["question"], "gasp" in bench.sounds()) == ((0, 0), None, True)
    bench.act("table", "fall")
    assert falls(bench) == (0, 1)
    bench.restart()
    assert bench.state()["falls"]["on_fall"] == "gasp"


def test_a_press_for_a_fall_that_was_just_charged_does_not_charge_the_next_player(tmp_path):
    bench = playing(tmp_path)
    topple(bench)
    bench.run(3000)
    assert (refusal(bench, "table", "fall"), falls(bench)) == ("fall_counted", (0, 1))
    stack(bench, "blue", "monkey")
    bench.act("table", "fall")
    assert falls(bench) == (1, 1)


def test_it_asks_once_players_keep_saying_that_nothing_fell_but_not_for_a_child_let_off(tmp_path):
    bench = playing(tmp_path)
    for fell, on_fall in [(False, "charge"), (True, "charge"), (False, "ask")]:
        topple(bench)
        bench.act("game", "cancel_penalty")
        bench.session.referee.calls.heard(fell)
        bench.run(4000)
        assert bench.state()["falls"]["on_fall"] == on_fall
    assert notices(bench) == ["asks_first_denied"]
    for _ in range(4):
        bench.session.sensors.experience.add_fall(upheld=True)
    bench.run(100)
    assert notices(bench) == ["charges_again"]


def test_a_slow_podium_makes_it_ask_unless_the_family_chooses_otherwise(tmp_path):
    bench = playing(tmp_path, conditions=Conditions(builds={"blue": Build(sps=10)}))
    stack(bench, "blue", "lion")
    assert (bench.state()["falls"]["because"], "asks_first_slow" in notices(bench)) == ("slow", True)
    bench.act("host", "settings", falls="charge")
    bench.run(100)
    assert (bench.state()["falls"]["on_fall"], "asks_first_slow" in notices(bench)) == ("charge", False)


def test_a_failed_trial_is_lived_down_by_falls_that_the_players_confirm(tmp_path):
    Experience(tmp_path).end_trial(passed=False)
    for _ in range(5):
        assert Experience(tmp_path).policy("auto", ()) == ("ask", "trial")
        Experience(tmp_path).add_fall(upheld=True)
    assert Experience(tmp_path).policy("auto", ()) == ("charge", None)
