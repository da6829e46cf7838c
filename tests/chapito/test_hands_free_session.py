"""Podium buttons, tagged cards and remembered terms, from the simulated boards through the session."""

import pytest

from podium.sim.conditions import Build, Conditions
from podium.tabletop.table import PODIUMS
from tests.app.bench import Bench, stack

TWINS_AND_NO_READER = Conditions(twins=True, builds=dict.fromkeys(PODIUMS, Build(fault="reader_dead")))


@pytest.fixture
def bench(tmp_path, request):
    bench = Bench(tmp_path, conditions=getattr(request, "param", None))
    bench.run(3000)
    yield bench
    bench.session.close()


def start(bench, players=("Ana", "Ben"), **setup):
    bench.act("host", "start", game="chapito", setup={"players": list(players), "first": 0, **setup})


def press(bench, podium):
    bench.act("sim", "press_button", podium=podium)
    bench.run(1000)


def test_a_podiums_button_freezes_the_table_once(bench):
    start(bench)
    stack(bench, "red", "lion")
    press(bench, "yellow")
    assert bench.view()["frozen"]["snapshot"]["table"]["red"] == ["lion"]
    bench.act("game", "done")
    bench.run(2000)
    assert bench.view()["frozen"] is None


def test_a_press_from_before_the_game_or_from_a_pause_or_a_link_gap_freezes_nothing(bench):
    press(bench, "red")
    start(bench)
    bench.act("host", "pause")
    press(bench, "red")
    bench.act("host", "resume")
    bench.session.sensors.simulator.cut("red", 4000)
    press(bench, "red")
    bench.run(7000)
    assert bench.view()["frozen"] is None
    press(bench, "red")
    assert bench.view()["frozen"]


@pytest.mark.parametrize("bench", [TWINS_AND_NO_READER], indirect=True)
@pytest.mark.parametrize("podium", ["blue", "yellow"])
def test_the_blue_button_says_yes_and_the_yellow_one_no(bench, podium):
    start(bench)
    stack(bench, "red", "bear", "seal")
    bench.run(3000)
    assert (bench.view()["asking"], bench.state()["table"]["question"]) == (None, None)
    assert sorted(bench.state()["table"]["unsure"]) == ["bear", "lion"]
    bench.act("game", "begin_check")
    bench.act("game", "check", kind="pair", characters=["bear", "seal"])
    bench.run(1500)
    proposed = bench.view()["asking"]["params"]["character"]
    assert bench.state()["sim"]["rings"] == {"red": "turn", "yellow": "no", "blue": "yes"}
    press(bench, podium)
    (stands, _) = bench.view()["table"]["red"]
    assert (stands == proposed, bench.view()["sure"], bench.view()["frozen"]) == (podium == "blue", True, None)


def test_a_tagged_card_that_is_left_on_a_podium_is_called_once(bench):
    start(bench, ["Ana"], mode="printed")
    bench.act("sim", "lay_card", podium="blue", game="chapito", card="1")
    bench.run(5000)
    physics, tag = bench.table._physics, bench.table._uid("chapito", "1")
    for _ in range(3):
        physics.hide_tag(bench.now_ms, tag)  # its weight stays
        bench.run(2500)
        physics.stand_tag(bench.now_ms, tag, "blue", 1)
        bench.run(2500)
    assert [verdict["card"]["id"] for verdict in bench.view()["verdicts"]] == ["1"]


def test_terms_go_by_the_name_through_a_restart_until_it_is_forgotten(bench):
    start(bench, fairness=[{"preset": "little", "emblem": "crown"}])
    bench.restart()
    assert bench.state()["offers"]["chapito"]["remembered"]["Ana"]["preset"] == "little"
    start(bench, ["Ben", " ANA"])
    assert [(player["target"], player["hints"]) for player in bench.view()["players"]] == [(7, False), (4, True)]
    assert bench.view()["players"][1]["emblem"] == "crown"
    bench.act("host", "quit")
    bench.act("host", "forget", name="ana")
    assert bench.state()["offers"]["chapito"]["remembered"] == {}


def test_remembered_terms_that_cannot_be_read_are_left_out(bench):
    bench.session.settings.remember_player("chapito", "Ana", {"preset": "giant"})
    start(bench)
    assert (bench.state()["offers"]["chapito"]["remembered"], bench.view()["players"][0]["target"]) == ({}, 7)
