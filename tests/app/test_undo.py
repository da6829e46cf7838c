"""Undo, where it reaches beyond the game's own state."""

import pytest

from podium.sim.conditions import Conditions
from tests.app.bench import Bench, refusal, score, stack, win


def test_a_win_undone_after_a_restart_finds_its_stacks(bench):
    win(bench)
    stacks = bench.state()["table"]["stacks"]
    assert any(stacks.values())
    bench.restart()
    bench.act("host", "undo")
    bench.run(1500)
    state, view = bench.state(), bench.view()
    assert (state["table"]["stacks"], state["table"]["sure"], view["table"]) == (stacks, True, stacks)
    assert (view["phase"], view["album"]) == ("playing", [])


def shown(bench):
    state = bench.state()
    return state["table"], state["game"]


@pytest.mark.parametrize("restart", [False, True])
def test_fixes_of_a_stack_are_undone_one_by_one_and_then_what_came_before(game, restart):
    card = score(game)
    game.run(5000)
    stacks = game.state()["table"]["stacks"]
    podium = card["podium"] or "red"
    first, second = {podium: stacks[podium][::-1]}, {podium: stacks[podium][:1]}
    game.act("table", "set", table=first)
    if restart:
        game.restart()
    game.act("table", "set", table=second)
    assert game.state()["game"]["undo"] == "stacks"

    for wanted in (first[podium], stacks[podium]):
        game.act("host", "undo")
        assert game.state()["table"]["stacks"][podium] == game.view()["table"][podium] == wanted
    assert (game.state()["game"]["undo"], len(game.view()["album"])) == ("photo", 1)


def test_undoing_a_fix_brings_back_the_halt_that_it_ended(game):
    stack(game, "red", "elephant", "lion")
    game.table.move("red", 1, "blue")
    game.settle()
    game.table.move("blue", 1, "red")
    game.settle(3000)
    before = shown(game)
    assert game.view()["halt"]
    game.act("table", "set", table=game.view()["halt"]["restore"])
    assert not game.view()["halt"]
    game.act("host", "undo")
    assert shown(game) == before


def test_a_fix_stands_once_blocks_have_moved_and_one_that_changes_nothing_is_no_step(game):
    stack(game, "red", "elephant", "lion")
    game.act("table", "set", table={"red": ["elephant", "lion"]})
    assert refusal(game, "host", "undo") == "nothing_to_undo"
    game.act("table", "set", table={"red": ["lion", "elephant"]})
    stack(game, "blue", "seal")
    assert refusal(game, "host", "undo") == "nothing_to_undo"


@pytest.mark.parametrize(("name", "form"), [("together", {"players": ["Zoé"]}), ("puzzles", {"player": "Zoé"})])
def test_a_fix_is_undone_in_the_other_games_of_stacks_too(bench, name, form):
    bench.act("host", "start", game=name, setup=form)
    stack(bench, "red", "elephant")
    bench.run(3000)
    before = shown(bench)
    bench.act("table", "set", table={"red": ["lion"]})
    assert shown(bench) != before
    bench.act("host", "undo")
    assert shown(bench) == before


def test_a_fix_is_undone_with_no_players(bench):
    bench.act("host", "start", game="chapito", setup={"mode": "referee"})
    stack(bench, "red", "lion", "bear")
    bench.act("table", "set", table={"red": ["bear", "lion"]})
    bench.act("host", "undo")
    assert bench.view()["table"]["red"] == ["lion", "bear"]


def test_a_verdict_keeps_its_number_when_an_earlier_fix_is_undone(game):
    def call():
        game.act("game", "claim", seat=0, slots=[0])
        game.run(500)
        return game.view()["verdicts"][-1]["n"]

    stack(game, "red", "lion")
    game.act("table", "set", table={"red": ["bear"]})
    numbers = [call(), call()]
    game.act("host", "undo")
    assert ([*numbers, call()], game.view()["table"]["red"]) == ([1, 2, 3], ["lion"])


def test_why_explains_the_penalty_that_is_shown_after_a_later_one_is_undone(game):
    falls = []
    for podium in ("red", "blue"):
        stack(game, podium, "elephant", "bear")
        game.table.topple(podium, 2)
        game.settle(3500)
        falls.append(game.view()["penalty"]["fall"])
    game.act("host", "undo")
    assert game.view()["penalty"]["fall"] == falls[0]
    assert [game.session.referee.charges[fall].podium for fall in falls] == ["red", "blue"]


def test_an_answer_reaches_only_the_question_that_it_was_meant_for(game):
    stack(game, "red", "elephant", "bear")
    game.table.lift("red", 2)
    game.settle(16_000)
    earlier, first_form = game.state()["table"]["question_id"], game.view()["asking"]["id"]
    game.act("game", "reply", yes=False, question=first_form)
    assert refusal(game, "game", "reply", yes=False, question=first_form) == "stale_question"
    game.act("table", "resync")
    assert refusal(game, "table", "answer", choice="empty", question=earlier) == "stale_question"


@pytest.mark.parametrize("block", ["lion", "bear"])
def test_a_restart_in_doubt_leaves_the_simulated_blocks_where_they_are(tmp_path, block):
    bench = Bench(tmp_path, conditions=Conditions(twins=True, weight_only=True))
    bench.act("host", "start", game="together", setup={"players": ["Zoé"]})
    stack(bench, "red", block)
    assert not bench.state()["table"]["sure"]
    bench.restart()
    assert (bench.table.truth.red, bench.view()["halt"], bench.state()["table"]["sure"]) == ((block,), None, False)
    bench.session.close()
