"""Data folders that release 1.1.0 wrote, stopped in each game and mode."""

import pytest

from tests.app.bench import Bench
from tests.releases.release import as_known_then, recorded, unpack
from tests.releases.test_data_folders import hand

SHOWN = recorded("shown", "1.1.0")


def shown(bench):
    view, summary = bench.view(), bench.session.match.summary
    facts = {name: list(getattr(summary, name)) for name in ("players", "scores", "falls")}
    facts |= {"undo": bench.state()["game"]["undo"], "halted": view.get("halt") is not None}
    if view["game"] == "chapito":
        facts["hands"] = [hand(bench, seat) for seat in range(len(summary.players))]
    if view["game"] == "together":
        facts["cards"] = [card["id"] for card in view["cards"]]
    return view | facts


@pytest.mark.parametrize("phase", SHOWN)
def test_a_game_and_each_undo_step_show_what_they_showed_then(tmp_path, phase):
    bench = Bench(unpack("data-folders", phase, tmp_path, "1.1.0"))
    bench.restart()  # from what the upgrade wrote
    for then in SHOWN[phase]:
        assert as_known_then(shown(bench), then) == then
        if then["undo"]:
            bench.act("host", "undo")
    bench.session.close()
    assert not list(tmp_path.rglob("*damaged*"))


def test_the_records_the_phone_and_the_players_terms_are_kept(tmp_path):
    bench = Bench(unpack("data-folders", "head-start", tmp_path, "1.1.0"))
    assert [(row["name"], row["won"]) for row in bench.state()["records"]["players"]] == [("Max", 1), ("Ada", 0)]
    assert bench.session.seat_of("Léo") == 1 and bench.session.seats.holds("Léo")
    assert bench.session.settings.memory_of("chapito", "Zoé")["preset"] == "little"
    bench.session.close()
