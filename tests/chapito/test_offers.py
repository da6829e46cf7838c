"""Whatever a page offers can be done: in every game and mode, amid moves, mishaps and corrections."""

import pytest

from podium.tabletop.table import PODIUMS, Table
from podium.text.errors import Refused
from tests.chapito.podiums import SEEDS, Play

STEPS = 30
GAMES = [("puzzles", {}), ("together", {})]
GAMES += [("chapito", {"mode": mode, "target": 2}) for mode in ("hands", "printed", "trust", "referee")]


def offers(play):
    """The buttons that the dashboard shows now, as (to, do, fields)."""
    state, view, choose = play.state(), play.view(), play.random.choice
    table, halt = state["table"], view["halt"]
    if state["game"]["undo"]:
        yield from [("host", "undo", {})] * 3
    if state["game"]["over"]:
        return
    stacks = Table.from_json(table["stacks"])
    podium = choose(PODIUMS)
    fixed = choose([stacks[podium][::-1], stacks[podium][:-1]])
    yield "table", "set", {"table": choose([stacks.with_stack(podium, fixed), play.table.truth]).to_json()}
    yield "table", choose(["fall", "fall", "resync"]), {}
    if question := table["question"]:
        yield from (
            ("table", "answer", {"choice": each, "question": table["question_id"]}) for each in question["answers"]
        )
    if halt:
        yield "sim", "rebuild", {"table": halt["restore"]}
    if halt and play.game != "puzzles":
        yield "game", "accept", {}
    yield from (
        ("game", do, fields)
        for do, fields in {"puzzles": puzzles, "together": together, "chapito": chapito}[play.game](view, choose)
    )


def puzzles(view, choose):
    yield "choose", {"puzzle": choose([None, view["puzzle"]["id"]])}
    if view["phase"] == "solving" and not view["halt"]:
        yield "hint", {}


def together(view, choose):
    if view["can_forgive"]:
        yield "cancel_penalty", {"fall": view["fall"]}


def chapito(view, choose):
    seats = range(len(view["players"]))
    if view["frozen"]:
        yield "done", {}
    elif view["phase"] == "playing":
        yield "photo", {}
    if seats and view["phase"] == "playing":
        yield from [("call", {"seat": choose(seats)}), ("set_turn", {"seat": choose(seats)})]
    if view["asking"]:
        yield "reply", {"yes": choose([True, False]), "question": view["asking"]["id"]}
    if view["waiting"]:
        yield "decide", {}
    if view["can_foul"]:
        yield "foul", {}
    if penalty := view["penalty"]:
        fall = {"fall": penalty["fall"]}
        yield from [("cancel_penalty", fall), ("reassign_penalty", {**fall, "seat": choose(seats)})]
        yield from (("return_card", {**fall, "card": card["id"]}) for card in penalty["choices"])


def handle_the_blocks(play):
    table, luck = play.table, play.random.random()
    if table.in_hand:
        play.random.choice([table.drop, table.put_aside, lambda: table.set_down(play.random.choice(PODIUMS))])()
    elif luck < 0.6 or not table.truth.blocks():
        play.last = None
        play.make(play.any_move())
    elif luck < 0.85:
        table.lift(play.tall, 1)
    else:
        table.topple(play.tall, 1)
    play.settle(play.random.choice([0, 300, 1200]))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("game", "setup"), GAMES, ids=lambda each: each.get("mode", "") if isinstance(each, dict) else each
)
def test_every_action_that_a_view_offers_can_be_done(tmp_path, game, setup, seed):
    play = Play(tmp_path, game, seed, **setup)
    for _ in range(STEPS):
        if play.random.random() < 0.3:
            handle_the_blocks(play)
        elif offered := list(offers(play)):
            to, do, fields = play.random.choice(offered)
            try:
                play.act(to, do, **fields)
            except Refused as refusal:
                if refusal.key != "fall_counted":  # one tumble is counted once, and the page says so
                    raise
            play.run(100)
    before = play.session.match.summary
    play.restart()
    assert play.session.match.summary.scores >= before.scores
    assert not list(tmp_path.rglob("*damaged*"))
