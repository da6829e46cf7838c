"""Data folders that release 1.0.0 wrote, each stopped in one phase of a game.

In all but two, Zoé and Léo play with a family deck of twelve cards that each ask for the bear on the lion.
"""

import pytest

from tests.app.bench import Bench, refusal, stack
from tests.releases.release import as_known_then, recorded, unpack

SHOWN = recorded("shown")
ZOE, LEO = 0, 1


@pytest.fixture
def resume(tmp_path):
    benches = []

    def opened(phase):
        benches.append(Bench(unpack("data-folders", phase, tmp_path)))
        return benches[0]

    yield opened
    benches[0].session.close()
    assert not list(tmp_path.glob("*damaged*"))


def hand(bench, seat):
    match = bench.session.match
    view = match.game.view(match.state, seat)
    cards = view.model_dump(mode="json")["players"][seat]["hand"]
    return cards and [card["id"] for card in cards]


def shown(bench):
    view = {**bench.view(), "undo": bench.state()["game"]["undo"]}
    if view["game"] == "chapito":
        view["album"] = [[photo["seat"], photo["card"]["id"]] for photo in view["album"]]
        view["halt"] = view["halt"] and {**view["halt"], "seat": view["turn"] if view["halt"]["illegal"] else None}
        view["hands"] = [hand(bench, seat) for seat in (ZOE, LEO)]
    return view


def call(bench, seat):
    bench.act("game", "claim", seat=seat, cards=hand(bench, seat)[:1])


def scores(bench):
    return [player["score"] for player in bench.view()["players"]]


def winners_in_the_end(bench):
    bench.run(4500)
    assert bench.state()["game"]["over"]
    return [player["name"] for player in bench.state()["records"]["games"][0]["players"] if player["won"]]


@pytest.mark.parametrize("phase", SHOWN)
def test_a_game_and_each_undo_step_show_what_they_showed_then(resume, phase):
    bench = resume(phase)
    bench.restart()  # from what the upgrade wrote
    for then in SHOWN[phase]:
        if phase == "shared-win":
            then = {**then, "table": bench.view()["table"]}  # that release lost the stacks of a game that was over
        assert as_known_then(shown(bench), then) == then
        if then["undo"]:
            bench.act("host", "undo")


def test_a_frozen_photo_is_still_judged_on_the_table_that_it_froze(resume):
    bench = resume("frozen-photo")
    assert (bench.view()["frozen"]["snapshot"]["table"]["red"], bench.view()["table"]["red"]) == (
        ["lion", "bear"],
        ["lion"],
    )
    call(bench, ZOE)
    bench.act("game", "done")
    assert winners_in_the_end(bench) == ["Zoé"]


def test_an_open_penalty_can_be_cancelled(resume):
    bench = resume("open-penalty")
    assert (bench.view()["penalty"]["card"]["id"], scores(bench)) == ("2", [1, 0])
    bench.act("game", "cancel_penalty")
    assert scores(bench) == [1, 1]
    call(bench, LEO)
    assert winners_in_the_end(bench) == ["Léo"]


def test_an_illegal_move_must_still_be_put_back(resume):
    bench = resume("illegal-move")
    assert refusal(bench, "game", "claim", seat=ZOE, cards=hand(bench, ZOE)[:1])
    bench.table.move("red", 1, "blue")
    bench.settle()
    assert (bench.view()["halt"], bench.view()["turn"]) == (None, LEO)
    stack(bench, "yellow", "seal")
    bench.table.move("blue", 1, "red")
    bench.settle()
    call(bench, ZOE)
    assert winners_in_the_end(bench) == ["Zoé"]


def test_a_tidy_up_ends_and_its_fall_is_paid_once(resume):
    bench = resume("tidy-up")
    stack(bench, "yellow", "seal")
    assert [(player["score"], player["falls"]) for player in bench.view()["players"]] == [(1, 0), (0, 1)]
    assert (bench.view()["moves"], bench.view()["turn"]) == (7, LEO)
    call(bench, ZOE)
    assert winners_in_the_end(bench) == ["Zoé"]


def test_a_winning_call_can_still_be_shared(resume):
    bench = resume("winning-call")
    call(bench, LEO)
    bench.act("game", "done")
    assert winners_in_the_end(bench) == ["Zoé", "Léo"]


def test_a_shared_win_is_in_the_records_and_the_family_deck_is_dealt_again(resume):
    bench = resume("shared-win")
    assert winners_in_the_end(bench) == ["Zoé", "Léo"]
    bench.table.clear()
    bench.settle(3000)
    bench.act("host", "start", game="chapito", setup={"players": ["Zoé", "Léo"], "target": 1})
    stack(bench, "blue", "lion", "bear")
    call(bench, LEO)
    assert winners_in_the_end(bench) == ["Léo"]


def test_a_game_with_printed_cards_goes_on_beside_the_records_and_pictures(resume):
    bench = resume("printed-cards")
    assert [(row["name"], row["won"]) for row in bench.state()["records"]["players"]] == [("Max", 1), ("Zoé", 0)]
    assert list(bench.session.settings.pictures) == ["lion"]
    pair = next(card for card in bench.view()["deck"][25:] if not {"elephant", "lion"} & set(card["characters"]))
    stack(bench, "blue", *pair["characters"])
    bench.act("game", "claim", seat=LEO, cards=[pair["id"]])
    assert winners_in_the_end(bench) == ["Léo"]


def test_a_tie_break_goes_to_the_team_that_holds_on(resume):
    bench = resume("tie-break")
    bench.act("game", "press", button="yes")
    bench.act("game", "press", button="yes")
    bench.act("game", "dropped", team=0, held=0)
    assert winners_in_the_end(bench) == ["Cléo", "Dev"]
