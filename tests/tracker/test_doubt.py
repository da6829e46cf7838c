from itertools import cycle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from podium.recordings.blackbox import BlackBox
from podium.sim.conditions import Conditions
from podium.tabletop.events import Corrected, Placed, Removed
from podium.tabletop.table import CHARACTERS, PODIUMS, Table
from podium.text.errors import Refused
from tests.tracker.sim_game import SimGame

BASE = "red=elephant,seal,strongman,acrobat"


@pytest.fixture
def twins():
    """A tall stack, and two spare blocks that weigh the same."""
    game = SimGame(BASE, Conditions(twins=True))
    grams = {name: game.header.blocks[name].grams for name in game.table.spare}
    one, other = next((a, b) for a in grams for b in grams if a != b and grams[a] == grams[b])
    return game, one, other


def test_twins_out_of_reach_get_one_question(twins):
    game, one, other = twins
    game.table.place(one, "red")
    game.run()
    question = game.tracker.question
    assert (question.kind, question.podium, question.floor, set(question.answers)) == ("which", "red", 5, {one, other})
    assert len(game.told(Placed)[0].tables) == 2
    with pytest.raises(Refused, match="stale_question"):
        game.tell("answer", "elephant")
    game.tell("answer", one)
    assert game.told(Corrected)[-1].tables == (game.table.truth,)
    assert game.tracker.question is None


def test_a_twin_that_is_placed_after_the_other_was_tidied_away_is_asked_about(twins):
    game, one, other = twins
    game.table.place(one, "blue")
    game.table.place(next(block for block in game.table.spare if block != other), "blue")
    game.table.topple("blue", 1)
    game.run(2500)
    game.table.lift("blue", 1)
    game.table.put_aside()
    game.table.wait(4000)
    game.table.place(other, "red")
    game.run()
    assert (len(game.falls), set(game.tracker.question.answers)) == (1, {one, other})


def test_a_later_sighting_of_the_other_twin_settles_it(twins):
    game, one, other = twins
    game.table.place(one, "red")
    game.table.place(other, "blue")
    game.run()
    assert game.tracker.tables == (game.table.truth,)


@pytest.mark.parametrize("reader", PODIUMS)
@pytest.mark.parametrize("which", [1, 2])
def test_waving_a_block_before_placing_it_settles_it(twins, reader, which):
    game = twins[0]
    game.table.take(twins[which])
    game.table.wave(reader)
    game.table.set_down("red")
    game.run()
    assert game.told(Placed)[0].tables == (game.table.truth,)


def test_waving_the_spare_twin_afterwards_settles_it_too(twins):
    game, one, other = twins
    game.table.place(one, "red")
    game.table.wait(1500)
    game.table.take(other)
    game.table.wave("blue")
    game.table.put_aside()
    game.run()
    assert game.tracker.tables == (game.table.truth,)


@pytest.mark.parametrize(("answer", "falls", "removed"), [("held", 0, 0), ("fell", 1, 0), ("aside", 0, 1)])
def test_a_long_think_is_asked_about_and_never_punished(answer, falls, removed):
    game = SimGame(BASE)
    game.table.lift("red", 2)
    game.run(20_000)
    question = game.tracker.question
    assert (question.kind, question.blocks, game.falls) == ("missing", ("strongman", "acrobat"), [])
    game.tell("answer", answer)
    assert (len(game.falls), len(game.told(Removed)), game.tracker.question) == (falls, removed, None)
    assert bool(game.tracker.in_hand) == (answer == "held")


def test_a_dropped_new_block_is_asked_about_quietly(jumpy):
    game = SimGame(BASE)
    game.table.take("clown")
    game.table.drop()
    game.run()
    assert (game.tracker.question.kind, game.falls) == ("dropped", [])
    game.run(15_000)
    assert game.tracker.question is None


def test_an_accepted_object_becomes_part_of_the_podium():
    game = SimGame(BASE)
    game.table.put_object("blue", 250)
    game.run()
    assert (game.tracker.question.kind, game.tracker.question.podium) == ("clutter", "blue")
    game.tell("answer", "accept")
    game.table.move("red", 2, "blue")
    game.run()
    assert (game.tracker.tables, game.tracker.question) == ((game.table.truth,), None)


def test_an_accepted_fallen_block_joins_its_stack():
    game = SimGame(BASE)
    game.table.topple("red", 1, lands_on="blue")
    game.run(2000)
    game.tell("accept")
    assert game.believed == ["red=elephant,seal,strongman;blue=acrobat"]


def test_an_unknown_stack_is_taken_down_and_built_again_one_instruction_at_a_time():
    game = SimGame(BASE + ";blue=bear", expected="blue=bear")
    assert game.told(Corrected)[-1].tables == ()
    assert game.answer_truthfully() == 8
    assert game.believed == [str(game.table.truth)] == [BASE + ";blue=bear"]
    assert not game.told(Placed)


@pytest.mark.parametrize("counts", [(1, 1, 1, 1), (1, 3), (4,)])
def test_a_stack_taken_down_in_a_hurry_is_still_built_again(counts):
    game = SimGame(BASE)
    game.tell("resync")
    for count in counts:
        game.table.lift("red", count)
        game.table.put_aside()
    game.run()
    assert game.answer_truthfully() == 4
    assert game.believed == [str(game.table.truth)] == [BASE]


@pytest.mark.parametrize("standing", ["red=elephant,seal;yellow=strongman,acrobat", "red=elephant", ""])
def test_one_move_made_while_the_host_was_off_is_followed(standing):
    assert SimGame(standing, expected=BASE).believed == [standing]


def test_a_wrong_belief_that_the_weights_refute_leads_to_a_resync():
    game = SimGame(BASE)
    game.tell("set", table=Table.parse("red=elephant,seal,strongman,bear"))
    game.table.lift("red", 1)
    game.table.put_aside()
    game.run(6000)
    assert game.tracker.question.kind == "unstack"
    game.answer_truthfully()
    assert game.tracker.tables == (game.table.truth,)


GESTURES = st.sampled_from(["move", "move", "topple", "land", "object", "aside", "bump", "hurry", "lie", "accept"])


@settings(max_examples=15)
@given(st.lists(GESTURES, max_size=8), st.integers(0, 99))
def test_after_any_muddle_a_resync_finds_the_table_and_no_block_is_ever_doubled(gestures, seed):
    game = SimGame("red=elephant,seal;blue=bear", Conditions(twins=seed % 2 == 0), seed)
    table = game.table
    for gesture in gestures:
        if not table.truth.blocks():
            table.tidy()
        if gesture == "move" or not table.truth.blocks():
            game.random_move()
        elif gesture in ("topple", "land"):
            table.topple(*game.stack(), lands_on=game.podium() if gesture == "land" else None)
        elif gesture == "object":
            table.put_object(game.podium(), game.random.uniform(5, 120))
        elif gesture == "aside":
            table.lift(*game.stack())
            table.put_aside()
        elif gesture == "lie":
            game.tell("set", table=Table.parse("yellow=clown"))
        else:
            {"bump": table.bump, "hurry": lambda: table.hurry(200), "accept": lambda: game.tell("accept")}[gesture]()
        game.run(game.random.choice([0, 300, 1500]))
    table.tidy()
    game.run(2000)
    game.tell("resync")
    game.answer_truthfully()
    assert game.tracker.tables == (table.truth,)
    told = [each.blocks() for event in game.events for each in getattr(event, "tables", ())]
    assert all(len(set(blocks)) == len(blocks) for blocks in told)


def test_with_many_blocks_of_one_weight_the_true_one_is_always_offered(monkeypatch):
    monkeypatch.setattr("podium.sim.pieces._GRAMS", dict.fromkeys(CHARACTERS, 40.0))
    game = SimGame(conditions=Conditions(weight_only=True))
    for block, podium in zip(reversed(CHARACTERS), cycle(PODIUMS)):
        game.table.place(block, podium)
        game.run()
        if len(game.table.truth.blocks()) % 3 == 0:
            game.answer_truthfully()
            assert game.tracker.tables == (game.table.truth,)


@pytest.mark.parametrize("taught", [(), ("elephant", "seal")])
def test_blocks_that_set_up_has_not_taught_break_nothing(taught):
    game = SimGame(BASE)
    game.black_box = BlackBox({name: game.header.blocks[name] for name in taught}, None, 1.0)
    game.tracker = game.black_box.tracker
    game.run()
    game.tell("set", table=game.table.truth)
    game.table.move("red", 3, "blue")
    game.table.topple("blue", 2)
    game.table.wait(3500)
    game.table.topple("blue", 1)
    game.run(5000)
    assert game.tracker.question is not None or game.tracker.tables
