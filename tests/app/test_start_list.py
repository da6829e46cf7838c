"""Who plays next: the list that the host keeps, whose phone is let in, and starting whole or not at all."""

import pytest

from podium.session import joining
from podium.text.errors import Refused
from tests.app.bench import refusal, stack, win

FOUR = ["Zoé", "Léo", "Max", "Ada"]


def join(bench, name, token=None):
    return joining.join(bench.session, name, token or f"the phone of {name}", bench.now_ms)


def listed(bench):
    return [player["name"] for player in bench.state()["start_list"]["players"]]


def remove(bench, name):
    bench.act("host", "remove_player", player=bench.session.start_list.find(name).id)


def start(bench, game="chapito", bots=None, **setup):
    bench.act("host", "start", game=game, setup=setup, bots=bots)


def you(bench, name):
    return bench.state(name)["you"]


@pytest.mark.parametrize("since", ["the finale", "the home page", "other games"])
def test_a_name_that_the_table_knows_gets_no_hand_without_a_yes(bench, since):
    win(bench)
    if since == "other games":
        start(bench, players=["Max", "Ada"])
    if since != "the finale":
        bench.act("host", "quit")
    assert join(bench, "zoé", "a sibling's") == "Zoé"
    if since == "the finale":
        bench.act("host", "undo")
    else:
        start(bench, players=["Zoé", "Léo"])
    assert (you(bench, "Zoé")["waiting"], bench.state("Zoé")["game"]) == (True, None)
    bench.act("host", "admit", name="Zoé")
    assert len(bench.view("Zoé")["players"][0]["hand"]) >= 3


def test_a_phone_takes_back_a_name_that_it_has_held_until_its_seat_is_freed(bench):
    join(bench, "Zoé", "hers")
    win_at_the_laptop = {"players": ["Zoé", "Léo"]}
    bench.act("host", "start", game="chapito", setup=win_at_the_laptop, with_phones=False)
    bench.session.seats.close()
    bench.restart()
    join(bench, "Zoé", "a sibling's")
    assert you(bench, "Zoé")["waiting"]
    bench.act("host", "release", name="Zoé")
    join(bench, "Zoé", "hers")
    assert you(bench, "Zoé")["seat"] == 0
    bench.act("host", "release", name="Zoé")
    join(bench, "Zoé", "hers")
    assert you(bench, "Zoé")["waiting"]


def test_a_phone_that_asks_twice_holds_one_name(bench):
    for name in ("Mia", "Mia", "Mila"):
        join(bench, name, "hers")
    assert (bench.session.seats.names, listed(bench)) == (["Mila"], ["Mila", ""])
    with pytest.raises(Refused, match="name_taken"):
        join(bench, "mila", "another")


def test_a_phone_that_asks_for_a_seat_closes_a_peeked_hand(bench):
    start(bench, players=["Zoé", "Léo"])
    bench.act("game", "peek", seat=0)
    join(bench, "Léo")
    assert bench.view()["players"][0]["hand"] is None


@pytest.mark.parametrize(
    ("players", "key"), [(["Zoé", "zoé"], "same_name"), (["Zoé", "Max"], "game_under_way")], ids=["bad", "unasked"]
)
def test_a_refused_start_changes_nothing(bench, players, key):
    join(bench, "Zoé")
    start(bench, players=["Zoé", "Léo"])
    bench.table.place("lion", "red")
    bench.settle(3000)
    before = bench.state(), bench.state("Zoé")
    order = {"setup": {"players": players}, "with_phones": False, "clear_table": True, "ask_first": True}
    assert refusal(bench, "host", "start", game="chapito", **order) == key
    assert (bench.state(), bench.state("Zoé")) == before
    assert refusal(bench, "host", "again") == "game_under_way"


def test_the_list_follows_phones_that_come_and_go(bench):
    bench.act("host", "name_player", player=0, name="Zoé")
    for name in ("Mia", "Tom"):
        join(bench, name)
    bench.act("host", "leave", phone="Tom")
    assert listed(bench) == ["Zoé", "Mia"]
    bench.act("host", "name_player", player=1, name="Ben")
    assert not you(bench, "Mia")["listed"]
    bench.act("host", "admit", name="Mia")
    remove(bench, "Mia")
    bench.act("host", "leave", phone="Mia")
    join(bench, "Mia")
    bench.restart()
    assert listed(bench) == ["Zoé", "Ben", "Mia"]
    bench.act("host", "release", name="Mia")
    assert listed(bench) == ["Zoé", "Ben"]


def test_play_again_seats_a_newcomer_but_not_a_phone_that_was_left_out(bench):
    join(bench, "Mia")
    remove(bench, "Mia")
    win(bench)
    join(bench, "Tom")
    bench.act("host", "again")
    bench.settle(3000)
    assert bench.state()["game"]["players"] == ["Zoé", "Léo", "Tom"]
    assert (bench.view()["target"], bench.table.truth.blocks()) == (1, ())


@pytest.mark.parametrize(
    ("game", "setup", "kept"),
    [
        ("chapito", {"players": FOUR, "mode": "printed", "easy": True}, {"mode": "printed", "easy": True}),
        ("together", {"players": FOUR, "level": "daring"}, {"level": "daring"}),
        ("puzzles", {"player": "Ada"}, {"player": "Ada"}),
        ("body-party", {"players": [{"name": "Zoé", "height_cm": 120}, *FOUR[1:]], "left_out": ["ear"]}, {}),
    ],
)
def test_the_next_game_is_the_last_one_again_after_a_restart(bench, game, setup, kept):
    start(bench, game, **setup)
    same = {field: bench.view()[field] for field in ("players", "options") if game == "body-party"} | kept
    players = bench.state()["game"]["players"]
    bench.act("host", "quit")
    bench.restart()
    bench.session.start_next(bench.now_ms)
    assert (bench.state()["game"]["name"], bench.state()["game"]["players"]) == (game, players)
    assert {field: bench.view()[field] for field in same} == same


def test_a_game_that_an_earlier_release_began_fills_the_list(bench, tmp_path):
    start(bench, players=["Zoé", "Léo"], bots=[1], target=3)
    (tmp_path / "start-list.json").unlink()
    bench.restart()
    bench.act("host", "quit")
    bench.act("host", "again")
    assert (bench.state()["game"]["bots"], listed(bench), bench.view()["target"]) == ([1], ["Zoé", "Léo"], 3)


def test_real_podiums_have_real_cards_unless_the_family_chose_otherwise(bench):
    def mode_on(simulated):
        bench.act("host", "source", simulated=simulated)
        return bench.state()["start_list"]["options"]["chapito"]["mode"]

    start(bench, players=["Zoé", "Léo"], mode="hands")
    assert (mode_on(simulated=False), mode_on(simulated=True)) == ("trust", "hands")
    start(bench, mode="referee")
    assert (mode_on(simulated=False), listed(bench)) == ("referee", ["Zoé", "Léo"])


def test_a_notice_about_the_resumed_game_goes_with_its_cause(bench):
    def notices():
        bench.run(100)
        return {notice["key"] for notice in bench.state()["host"]["notices"]}

    start(bench, players=["Zoé", "Léo"])
    bench.restart()
    bench.settle(3000)
    bench.session.notices.add("bots_need_simulator")
    assert notices() == {"resumed"}
    stack(bench, "red", "lion")
    assert notices() == set()
