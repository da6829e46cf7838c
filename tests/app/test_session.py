"""The session on simulated sensors and a fake clock."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from podium.family.kit import load_kit
from podium.games.base import Say
from podium.session.lines import Lines
from podium.sim.conditions import Build, Conditions
from podium.tabletop.table import Table
from podium.text.errors import PodiumError
from tests.app.bench import Bench, refusal, score, stack
from tests.app.hosts import TWO_PLAYERS

PARTY = {"game": "body-party", "setup": {"players": [{"name": name} for name in "ABCDE"]}}


def test_a_move_goes_from_the_sensors_to_the_turn(game):
    stack(game, "red", "lion")
    state = game.state()
    assert state["table"]["stacks"]["red"] == ["lion"]
    assert state["game"]["view"]["turn"] == 1
    assert state["podiums"]["red"]["weight_g"] == pytest.approx(game.session.sensors.kit.blocks["lion"].grams, abs=2)


def test_a_topple_sounds_once_and_lights_the_rings(game):
    stack(game, "red", "elephant", "lion", "bear")
    game.table.topple("red", 3)
    rings = set()
    for _ in range(60):
        game.run(50)
        rings.add(game.state()["sim"]["rings"]["blue"])
    assert game.sounds().count("penalty") == 1
    assert "fall" in rings


def test_a_fall_that_the_sensors_missed_can_be_called_and_undone(game):
    card = score(game, seat=0)
    game.act("game", "set_turn", seat=0)
    game.run(3000)
    game.act("table", "fall")
    assert (game.view()["album"], game.state()["game"]["undo"]) == ([], "penalty")
    game.act("host", "undo")
    assert [photo["card"]["id"] for photo in game.view()["album"]] == [card["id"]]


def test_undo_needs_something_to_undo(bench):
    assert refusal(bench, "host", "undo") == "no_game"
    bench.act("host", "start", **TWO_PLAYERS)
    assert refusal(bench, "host", "undo") == "nothing_to_undo"


def test_nothing_counts_during_a_pause_and_the_table_is_checked_after_it(game):
    stack(game, "red", "elephant", "lion", "bear")
    game.act("host", "pause")
    assert refusal(game, "game", "photo") == "paused"
    game.table.topple("red", 2)
    game.settle(3000)
    game.act("host", "resume")
    assert "penalty" not in game.sounds()
    assert game.view()["table"]["red"] == ["elephant"]
    assert game.view()["moves"] == 3
    assert game.view()["halt"]["restore"]["red"] == ["elephant", "lion", "bear"]


def test_a_stack_is_fixed_by_hand(game):
    stack(game, "red", "lion")
    game.act("table", "set", table={"red": ["bear"]})
    assert game.view()["table"]["red"] == ["bear"]
    assert refusal(game, "table", "set", table={"red": ["bear", "bear"]}) == "bad_request"


def test_a_long_think_is_asked_about_and_the_answer_reaches_the_tracker(game):
    stack(game, "red", "lion")
    game.table.lift("red", 1)
    game.settle(20_000)
    assert game.state()["table"]["question"]["kind"] == "missing"
    assert "penalty" not in game.sounds()
    game.act("table", "answer", choice="fell")
    assert game.sounds().count("penalty") == 1


def test_a_lifted_block_that_may_be_its_twin_is_not_named(tmp_path):
    dead = dict.fromkeys(("red", "yellow", "blue"), Build(fault="reader_dead"))
    game = Bench(tmp_path, conditions=Conditions(twins=True, builds=dead))
    game.run(3000)
    game.act("host", "start", game="chapito", setup={"players": ["Zoé", "Léo"]})
    stack(game, "red", "lion")
    game.table.lift("red", 1)
    game.settle(20_000)
    table = game.state()["table"]
    assert set(table["question"]["blocks"]) < set(table["unsure"])
    asked = Say("ringmaster.is_held", {"characters": table["question"]["blocks"]})
    assert Lines(game.session).words(asked, "en") == "Is somebody still holding what was lifted?"
    game.session.close()


def test_no_card_is_judged_while_a_podium_is_silent(game):
    game.session.sensors.simulator.cut("blue", 10_000)
    game.run(4000)
    assert refusal(game, "game", "photo") == "podium_silent"
    game.run(10_000)
    game.act("game", "photo")
    assert game.view()["frozen"]


def verdicts_across_a_cut(folder, podium, cut_ms, call_after_ms):
    """The lion goes on the elephant just as a link is cut, and the card for that is called."""
    (folder / "one.csv").write_text("kind,first,second\npair,elephant,lion\n")
    bench = Bench(folder, deck=folder / "one.csv")
    bench.act("host", "start", game="chapito", setup={"mode": "referee"})
    stack(bench, "red", "elephant")
    bench.session.sensors.simulator.cut(podium, cut_ms)
    bench.table.place("lion", "red")
    bench.run(call_after_ms)
    bench.act("game", "claim", cards=["1"])
    bench.run(12_000)
    return [verdict["key"] for verdict in bench.view()["verdicts"]]


def test_a_call_that_waits_for_a_set_down_waits_out_a_cut_link_too(tmp_path):
    assert verdicts_across_a_cut(tmp_path, "yellow", 9000, call_after_ms=600) == ["holds"]


@pytest.mark.parametrize("cut_ms", [900, 9000])
def test_a_call_that_overtakes_the_word_of_a_set_down_is_not_called_wrong(tmp_path, cut_ms):
    assert verdicts_across_a_cut(tmp_path, "red", cut_ms, call_after_ms=650) == ["holds"]


def test_a_tagged_card_is_checked_once_a_showing(bench):
    bench.act("host", "start", game="chapito", setup={"mode": "referee"})
    for showings in (1, 2):
        bench.table.show_card("yellow", "chapito", "7")
        bench.settle(2000)
        assert [verdict["card"]["id"] for verdict in bench.view()["verdicts"]] == ["7"] * showings


def test_in_body_party_the_podiums_are_buttons_and_keep_their_lights(bench):
    bench.act("host", "start", **PARTY)
    bench.table.tap("blue")
    bench.settle()
    lit = {"red": "idle", "yellow": "no", "blue": "yes"}
    assert bench.state()["sim"]["rings"] == lit
    bench.session.sensors.simulator.reboot("blue")
    bench.run(5000)
    assert bench.state()["sim"]["rings"] == lit
    bench.restart()
    assert bench.state()["sim"]["rings"] == lit
    assert bench.state()["table"]["question"] is None


def test_chapito_is_tracked_again_after_body_party(bench):
    bench.act("host", "start", **PARTY)
    bench.run(3000)
    bench.act("host", "start", **TWO_PLAYERS)
    bench.run(1500)
    stack(bench, "blue", "seal")
    assert (bench.view()["moves"], bench.view()["table"]["blue"]) == (1, ["seal"])


def test_set_up_pauses_the_game_and_a_rehearsal_leaves_the_real_kit_alone(game, tmp_path):
    stack(game, "red", "lion")
    game.session.show_setup(True, game.now_ms)
    game.session.sensors.keep_kit(game.session.sensors.kit)
    assert game.state()["game"]["paused"]
    game.session.show_setup(False, game.now_ms)
    game.run(1500)
    game.act("host", "resume")
    assert game.view()["table"]["red"] == ["lion"]
    assert not load_kit(tmp_path).blocks


def test_real_podiums_need_set_up_and_take_no_bots(bench):
    bench.act("host", "source", simulated=False)
    state = bench.state()
    assert (state["sim"], state["host"]["simulated"], state["host"]["ready"]) == (None, False, False)
    assert refusal(bench, "host", "start", **TWO_PLAYERS) == "not_set_up"
    assert refusal(bench, "host", "start", **TWO_PLAYERS, bots=[1]) == "bots_need_simulator"
    assert refusal(bench, "sim", "bump") == "not_simulated"


def test_a_bot_takes_its_turn_and_keeps_its_hand_secret(bench):
    bench.act("host", "start", **TWO_PLAYERS, bots=[1])
    bench.run(5000)
    assert bench.table.truth == Table()
    stack(bench, "red", "lion")
    bench.act("game", "photo")
    bench.run(10_000)
    assert bench.view()["moves"] == 1  # it waits while somebody picks a card
    bench.act("game", "done")
    bench.run(6000)
    view = bench.view()
    assert (view["moves"], view["turn"], view["players"][1]["hand"]) == (2, 0, None)


def test_bots_play_game_after_game_and_leave_the_familys_game_alone(game, tmp_path):
    saved = game.state()["game"]["id"]
    demo, games = Bench(tmp_path, demo=True), set()
    while len(games) < 3 and demo.now_ms - game.now_ms < 3_600_000:
        demo.run(5000)
        games.add(demo.state()["game"]["id"])
    assert demo.sounds().count("fanfare") == 2
    game.restart()
    assert (game.state()["game"]["id"], game.state()["records"]["games"]) == (saved, [])


def test_a_deck_too_small_for_the_bots_is_refused_at_once(tmp_path):
    (tmp_path / "few.csv").write_text("kind,first,second\npair,lion,bear\n")
    with pytest.raises(PodiumError, match="--bots: three bots cannot play with this deck"):
        Bench(tmp_path, demo=True, deck=tmp_path / "few.csv")


def test_settings_reach_the_mixer_and_are_kept(bench):
    bench.act("host", "settings", volume=0.3, penalty="horn", names={"lion": " Rex ", "red": "Vert"})
    bench.act("host", "settings", names={"red": ""}, colours={"red": "#00aa00"})
    bench.restart()
    settings, mixer = bench.state()["settings"], bench.session.mixer
    assert (settings["names"], settings["colours"]) == ({"lion": "Rex"}, {"red": "#00aa00"})
    assert (mixer.volume, mixer.play("penalty")) == (30, "horn")


@pytest.mark.parametrize(
    ("change", "key"),
    [
        ({"volume": 2}, "bad_request"),
        ({"colours": {"red": "red;background:url(x)"}}, "bad_request"),
        ({"names": {"dragon": "Rex"}}, "bad_request"),
        ({"names": {"lion": "x" * 25}}, "bad_name"),
        ({"names": {"lion": "Rex", "bear": "REX"}}, "same_name"),
        ({"names": {"bear": "lion"}}, "built_in_name"),
        ({"names": {"bear": "L'éléphant", "elephant": "Babar"}}, "built_in_name"),
        ({"names": {"red": "Bleu"}}, "built_in_name"),
    ],
)
def test_a_bad_setting_changes_nothing(bench, change, key):
    before = bench.state()["settings"]
    assert refusal(bench, "host", "settings", muted=True, **change) == key
    assert bench.state()["settings"] == before


def test_a_name_that_an_earlier_release_allowed_stays_and_blocks_no_other(bench):
    bench.session.settings.update(names={"bear": "Lion"})
    bench.act("host", "settings", names={"seal": "Otarie"})
    assert bench.state()["settings"]["names"] == {"bear": "Lion", "seal": "Otarie"}


_WORDS = st.sampled_from(["chapito", "body-party", "red", "lion", "penalty", "Zoé", "7", "", "\ud800"])
_FIELDS = st.sampled_from(
    [
        "game",
        "setup",
        "bots",
        "name",
        "key",
        "names",
        "colours",
        "volume",
        "muted",
        "penalty",
        "sound",
        "choice",
        "table",
        "players",
        "seat",
        "cards",
        "card",
        "red",
        "podium",
        "block",
        "count",
        "mode",
        "target",
        "first",
    ]
)
_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 10**20) | st.floats(0, 2) | _WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_FIELDS, inner, max_size=3),
    max_leaves=5,
)
_ACTIONS = {
    "host": "start undo resume settings try_sound release forget dismiss",
    "table": "answer set resync accept fall",
    "game": "photo claim done decide accept foul reassign_penalty return_card set_turn",
    "sim": "take lift set_down topple show_card",
}


def test_any_message_is_done_or_else_refused_with_nothing_changed(game):
    @given(st.dictionaries(_FIELDS, _VALUES, max_size=8))
    def check(fields):
        for to, actions in _ACTIONS.items():
            for do in actions.split():
                before = game.state()
                try:
                    game.act(to, do, **fields)
                except PodiumError as error:
                    assert str(error)
                    assert game.state() == before
        assert game.state()["host"]["notices"] == []

    check()
