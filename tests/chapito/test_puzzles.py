"""The book of puzzles, and a player who solves them on simulated podiums."""

from dataclasses import replace

import pytest

from podium.games.chapito.cards import holds
from podium.games.chapito.entry import DECK
from podium.games.chapito.moves import legal_moves
from podium.games.chapito.puzzles import rules
from podium.games.chapito.puzzles.book import GRADES, NUMBERS, read_book
from podium.games.chapito.puzzles.making import make_puzzle
from podium.games.chapito.puzzles.offer import Progress
from podium.games.chapito.solver import solve
from tests.app.bench import Bench, make_move, refusal, stack
from tests.chapito.test_solver import played

BOOK = read_book()


@pytest.fixture
def bench(tmp_path):
    made = Bench(tmp_path)
    yield made
    made.session.close()


def build(bench, table):
    bench.act("sim", "rebuild", table=table.to_json())
    bench.settle()


def begin(bench, puzzle_id, player="Zoé"):
    bench.act("host", "start", game="puzzles", setup={"player": player, "puzzle": puzzle_id})
    assert bench.view()["phase"] == "building"
    build(bench, BOOK[puzzle_id].start)
    assert (bench.view()["phase"], bench.view()["moves"]) == ("solving", 0)
    return BOOK[puzzle_id]


def stars(bench):
    return {entry["id"]: entry["stars"] for entry in bench.view()["book"] if entry["stars"]}


def idle_move(bench, puzzle):
    """A new block that solves nothing."""
    table = bench.table.truth
    entries = (move for move in legal_moves(table, None) if move.block)
    return next(move for move in entries if len(solve(move.played_on(table), puzzle.cards)) >= puzzle.grade)


def test_each_puzzle_takes_exactly_its_grade_and_none_is_there_twice():
    assert list(BOOK) == [f"{grade}.{number}" for grade in GRADES for number in NUMBERS]
    assert len({(puzzle.start, puzzle.cards) for puzzle in BOOK.values()}) == len(BOOK)
    for puzzle in BOOK.values():
        assert len(solve(puzzle.start, puzzle.cards)) == len(puzzle.way) == puzzle.grade
        assert all(holds(card, played(puzzle.start, puzzle.way)) for card in puzzle.cards)


@pytest.mark.parametrize("grade", GRADES[:4])
def test_the_book_is_what_its_seeds_give(grade):
    assert make_puzzle(DECK.read(), grade, 2) == BOOK[f"{grade}.2"]


@pytest.mark.parametrize(
    ("extra_moves", "hints", "earned"), [(0, 0, 3), (0, 1, 2), (2, 1, 2), (3, 0, 1), (0, 2, 1), (9, 9, 1)]
)
def test_stars(extra_moves, hints, earned):
    state = rules.opened("Zoé", BOOK["3.1"], Progress(hints={"3.1": hints}))
    state = replace(state, solved=True, blocks=replace(state.blocks, trail=(None,) * (3 + extra_moves)))
    assert state.earned == earned


def test_the_next_puzzle_is_unsolved_or_else_has_a_star_left():
    everything = dict.fromkeys(BOOK, 3)
    assert rules.next_puzzle(BOOK, {}).id == "1.1"
    assert rules.next_puzzle(BOOK, {"1.1": 1, "3.10": 1}).id == "4.1"
    assert rules.next_puzzle(BOOK, {"1.1": 1, "1.2": 1}, "6.10").id == "1.3"
    assert rules.next_puzzle(BOOK, everything | {"2.5": 2}, "4.1").id == "2.5"
    assert rules.next_puzzle(BOOK, everything, "4.1").id == "4.2"


def test_a_puzzle_is_built_and_solved_across_a_restart_and_its_stars_are_kept_by_name(bench):
    puzzle = begin(bench, "4.1")
    for count, move in enumerate(puzzle.way, 1):
        make_move(bench, move)
        if count == 2:
            bench.restart()
            bench.act("host", "resume")
        assert bench.view()["moves"] == count
    assert (bench.view()["phase"], stars(bench), bench.sounds()[-1]) == ("solved", {"4.1": 3}, "fanfare")
    assert not {"penalty", "buzzer"} & set(bench.sounds())
    bench.act("game", "choose")
    assert (bench.view()["puzzle"]["id"], bench.view()["phase"]) == ("4.2", "building")
    build(bench, BOOK["4.2"].start)
    assert (bench.view()["phase"], bench.view()["moves"], bench.state()["table"]["question"]) == ("solving", 0, None)
    for player, kept, first in (("Léo", {}, "1.1"), (" zoé", {"4.1": 3}, "4.2")):
        bench.restart()
        bench.act("host", "start", game="puzzles", setup={"player": player})
        assert (stars(bench), bench.view()["puzzle"]["id"]) == (kept, first)


def test_hints_lead_to_a_solution_from_a_wrong_turn(bench):
    puzzle = begin(bench, "3.1")
    make_move(bench, idle_move(bench, puzzle))
    assert bench.view()["earned"] == 3
    for hints in range(1, len(solve(bench.table.truth, puzzle.cards)) + 1):
        bench.act("game", "hint")
        bench.act("game", "hint")
        hint, table = bench.view()["hint"], bench.table.truth
        assert bench.view()["hints"] == hints
        (move,) = (
            move
            for move in legal_moves(table, None)
            if move.target == hint["target"]
            and list(move.played_on(table)[move.target][-move.count :]) == hint["blocks"]
        )
        make_move(bench, move)
    assert (bench.view()["phase"], stars(bench)) == ("solved", {"3.1": 1})
    assert refusal(bench, "game", "hint") == "no_hint_now"


def test_undo_and_a_fall_ask_for_the_blocks_back_and_cost_nothing(bench):
    puzzle = begin(bench, "2.1")
    make_move(bench, wrong := idle_move(bench, puzzle))
    bench.act("host", "undo")
    assert (bench.view()["moves"], bench.view()["halt"]["restore"]) == (0, puzzle.start.to_json())
    bench.table.lift(wrong.target, 1)
    bench.table.put_aside()
    bench.settle()
    assert bench.view()["halt"] is None
    tallest, blocks = max(puzzle.start.items(), key=lambda each: len(each[1]))
    bench.table.topple(tallest, len(blocks))
    bench.settle(3000)
    assert (bench.view()["halt"]["reason"], bench.sounds().count("penalty")) == ("fell", 1)
    bench.table.tidy()
    stack(bench, tallest, *blocks)
    for move in puzzle.way:
        make_move(bench, move)
    assert stars(bench) == {"2.1": 3}


def test_a_podiums_button_and_the_ringmaster_are_enough_and_the_player_can_be_forgotten(bench):
    def press():
        bench.effects.clear()
        bench.act("sim", "press_button", podium="yellow")
        bench.run(2000)
        return [(effect["key"], effect["params"]) for effect in bench.effects if effect["effect"] == "say"]

    bench.act("host", "start", game="puzzles", setup={"player": "Zoé"})
    assert press() == [
        ("halt.build", {}),
        ("halt.put_on", {"characters": ["bear"], "podium": "red"}),
        ("halt.put_on", {"characters": ["monkey", "lion", "acrobat"], "podium": "blue"}),
    ]
    build(bench, BOOK["1.1"].start)
    assert press() == [("puzzle.hint_stack", {"character": "lion", "podium": "red"})]
    make_move(bench, BOOK["1.1"].way[0])
    assert press()[0] == ("puzzle.opening", {"grade": 1, "number": 2})
    assert (stars(bench), bench.state()["records"]["remembered"]) == ({"1.1": 2}, ["Zoé"])
    assert bench.state()["offers"]["puzzles"] == {"solvers": [{"name": "Zoé", "solved": 1, "stars": 2}]}
    bench.act("host", "quit")
    bench.act("host", "forget", name="zoé")
    assert bench.state()["records"]["remembered"] == []


def test_a_player_goes_on_with_the_puzzle_that_they_left_and_its_hints_stay_seen(bench):
    begin(bench, "2.4")
    bench.act("game", "hint")
    for puzzle, hints in (("1.3", 0), ("2.4", 1)):
        bench.act("game", "choose", puzzle=puzzle)
        assert bench.view()["hints"] == hints
    bench.act("host", "quit")
    bench.restart()
    bench.act("host", "start", game="puzzles", setup={"player": "Zoé"})
    assert (bench.view()["puzzle"]["id"], bench.view()["hints"], bench.view()["earned"]) == ("2.4", 1, 2)


def test_a_player_with_no_name_keeps_their_stars_in_another_language(bench):
    make_move(bench, begin(bench, "1.1", "Joueur 1").way[0])
    make_move(bench, begin(bench, "1.2", "Player 1").way[0])
    assert (bench.view()["player"], stars(bench)) == ("Player 1", {"1.1": 3, "1.2": 3})
    assert bench.state()["offers"]["puzzles"]["solvers"] == [{"name": "Joueur 1", "solved": 2, "stars": 6}]


def test_an_unknown_puzzle_is_refused(bench):
    assert refusal(bench, "host", "start", game="puzzles", setup={"player": "Zoé", "puzzle": "7.1"}) == "no_such_puzzle"
