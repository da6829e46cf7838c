"""The judge of moves in all three games, from simulated hands through the real tracker.

`python -m tests.benchmarks.rulings` runs the same properties on many more seeds.
"""

import pytest

from podium.tabletop.table import PODIUMS
from tests.chapito.podiums import GAMES, SEEDS, Play

ANA, BEN, CLEO = 0, 1, 2

each_game = pytest.mark.parametrize("game", GAMES)
each_seed = pytest.mark.parametrize("seed", SEEDS)


def a_move(play):
    play.make(play.any_move())


def a_put_back(play):
    play.table.lift(podium := play.tall, 2)
    play.dawdle()
    play.table.set_down(podium)


def two_new(play):
    play.table.take(*play.table.spare[:2])
    play.table.set_down(play.random.choice(PODIUMS))


def out_of_play(play):
    play.take_off(play.tall, 2)
    play.settle(16_000)
    play.act("table", "answer", choice="aside")


def a_topple(play):
    play.table.wait(2500)
    play.table.topple(play.tall, 2, lands_on=play.random.choice([each for each in PODIUMS if each != play.tall]))
    play.settle(1500)
    play.last = None


def moved_in_a_pause(play):
    play.act("host", "pause")
    play.table.lift(play.tall, 2)
    play.table.set_down(next(each for each in PODIUMS if each != play.table.hand_from))
    play.table.place(play.table.spare[0], play.random.choice(PODIUMS))
    play.settle()
    play.act("host", "resume")


# What each is ruled: the halt, the moves counted, and the sound.
GESTURES = {
    a_move: (None, 1, []),
    a_put_back: (None, 0, []),
    two_new: ("two_new", 0, ["buzzer"]),
    out_of_play: ("removed", 0, ["buzzer"]),
    a_topple: ("tidy", 0, ["penalty"]),
    moved_in_a_pause: ("moved", 0, []),
}


def ruling_on(play, gesture):
    moves, play.effects = play.moves, []
    gesture(play)
    play.catch_up()
    reason = play.halt and play.halt["reason"].replace("fell", "tidy")  # a puzzle is built again, not only tidied
    return reason, play.moves - moves, [sound for sound in play.sounds() if sound in ("buzzer", "penalty")]


def is_possible(play, gesture):
    tall, spare = len(play.table.truth[play.tall]), len(play.table.spare)
    return (gesture is a_move or tall >= 2) and spare >= {two_new: 2, moved_in_a_pause: 1}.get(gesture, 0)


def obey(play):
    """Ends the halt as it says, then moves at once. Only that move counts."""
    cost, play.effects = play.cost[:-1], []
    if play.random.random() < 0.5:
        play.follow_the_picture()
    else:
        play.follow_the_words()
    if play.random.random() < 0.5:
        play.settle(play.random.choice([600, 600, 600, 16_000]))
        assert (play.halt, play.cost[:-1], play.state()["table"]["question"]) == (None, cost, None)
    a_move(play)
    play.catch_up()
    assert (play.halt, play.moves, play.view()["table"]) == (None, cost[0] + 1, play.table.truth.to_json())
    assert not {"buzzer", "penalty"} & set(play.sounds())


@each_seed
@each_game
def test_the_same_gestures_get_the_same_ruling_and_obeying_a_halt_costs_nothing(tmp_path, game, seed):
    play = Play(tmp_path, game, seed)
    for gesture in play.random.sample(list(GESTURES), len(GESTURES)):
        if is_possible(play, gesture) and play.view().get("phase") != "solved":
            assert ruling_on(play, gesture) == GESTURES[gesture], gesture.__name__
            if play.halt:
                obey(play)


@each_seed
@each_game
def test_a_topple_during_a_halt_is_free(tmp_path, game, seed):
    play = Play(tmp_path, game, seed)
    assert ruling_on(play, two_new) == GESTURES[two_new]
    assert ruling_on(play, a_topple)[1:] == (0, [])
    obey(play)


@each_seed
@pytest.mark.parametrize("game", GAMES[:2])
def test_going_straight_back_is_put_right_and_so_is_a_new_block_left_out_for_another(tmp_path, game, seed):
    play = Play(tmp_path, game, seed)
    play.make(move := play.any_move(new=False))
    play.table.move(move.target, move.count, move.source)
    assert ruling_on(play, lambda _: None) == ("undo", 1, ["buzzer"])
    obey(play)
    play.make(move := play.any_move(new=True))
    play.table.wait(1500)
    play.take_off(move.target)
    play.table.wait(3000)
    play.table.place(other := next(each for each in play.table.spare if each != move.block), "blue")
    assert ruling_on(play, lambda _: None) == ("removed", 1, ["buzzer"])
    assert [(step["key"], step["params"]["characters"]) for step in play.halt["steps"]] == [
        ("halt.take_off", [other]),
        ("halt.put_back", [move.block]),
    ]
    obey(play)


@each_seed
@pytest.mark.parametrize("game", GAMES)
def test_a_new_game_begins_once_its_table_stands(tmp_path, game, seed):
    play = Play(tmp_path, "together", seed)
    form = {"player": "Ana", "puzzle": f"6.{seed % 10 + 1}"} if game == "puzzles" else {"players": ["Ana", "Ben"]}
    a_move(play)
    play.catch_up()
    play.act("host", "start", game=game, setup=form)
    play.last = None
    assert play.halt["afresh"]
    obey(play)


def toppled_at_once(play, podium):
    play.table.topple(podium, play.random.randint(1, len(play.table.truth[podium])))


def toppled_later(play, podium):
    play.table.wait(2500)
    toppled_at_once(play, podium)


def lifted_at_once_and_dropped(play, podium):
    play.table.wait(play.random.choice([0, 300, 1000]))
    play.table.lift(podium, play.random.randint(1, len(play.table.truth[podium])))
    play.table.wait(play.random.choice([0, 500, 3000]))
    play.table.drop()


def lifted_at_once_and_lost(play, podium):
    play.take_off(podium, 2)
    play.table.wait(4000)
    play.table.place(play.table.spare[0], podium)


@each_seed
@pytest.mark.parametrize(
    ("mishap", "culprit"),
    [(toppled_at_once, ANA), (toppled_later, BEN), (lifted_at_once_and_dropped, BEN), (lifted_at_once_and_lost, BEN)],
)
@each_game
def test_a_fall_is_charged_once_to_whoever_had_the_blocks(tmp_path, game, mishap, culprit, seed):
    play = Play(tmp_path, game, seed)
    first = play.view().get("turn", ANA)
    play.table.place(play.table.spare[-1], podium := play.tall)
    mishap(play, podium)
    play.settle(2500)
    if "penalty" not in play.sounds():  # too soft to be heard, so a player says it
        asked = play.state()["table"]["question"] and play.random.random() < 0.5
        play.act("table", "answer", choice="fell") if asked else play.act("table", "fall")
    assert play.sounds().count("penalty") == 1
    assert play.session.match.state.blocks.fall.seat == (0 if game == "puzzles" else (first + culprit) % 3)
    if game == "chapito":
        assert [player["falls"] for player in play.view()["players"]] == [seat == culprit for seat in range(3)]
        assert play.view()["turn"] == {toppled_at_once: BEN, lifted_at_once_and_lost: ANA}.get(mishap, CLEO)


def test_a_move_from_the_stack_whose_top_fell_unheard_is_a_legal_move(tmp_path):
    play = Play(tmp_path, "chapito")
    source = play.tall
    while len(play.table.truth[source]) < 4:
        play.table.place(play.table.spare[-1], source)
    play.table.wait(1500)
    play.table.move(source, 1, target := next(podium for podium in PODIUMS if podium != source))
    play.table.wait(1500)
    play.table.lift(source, 1)
    play.table.put_aside()
    play.table.wait(3000)
    play.table.move(source, 2, target)
    play.settle(2500)
    assert (play.sounds().count("penalty"), play.sounds().count("buzzer"), play.halt) == (1, 0, None)


@pytest.mark.parametrize("thought_ms", [0, 16_000])
def test_a_puzzles_new_block_that_is_taken_back_was_no_move(tmp_path, thought_ms):
    play = Play(tmp_path, "puzzles")
    play.make(move := play.any_move(new=True))
    play.table.wait(1000)
    play.take_off(move.target)
    play.settle(thought_ms)
    assert not (thought_ms and play.state()["table"]["question"])
    for move in play.puzzle.way:
        play.make(move)
    play.settle()
    assert (play.view()["phase"], play.moves, play.view()["earned"]) == ("solved", play.puzzle.grade, 3)
    assert not {"buzzer", "penalty"} & set(play.sounds())


@pytest.mark.parametrize("game", GAMES[:2])
def test_a_fix_by_hand_is_final_even_while_a_block_is_away(tmp_path, game):
    play = Play(tmp_path, game)
    play.take_off(play.tall)
    play.settle()
    play.act("table", "set", table=play.table.truth.to_json())
    assert ruling_on(play, a_move) == GESTURES[a_move]
    assert play.session.match.state.blocks.standing == (play.table.truth,)


@pytest.mark.parametrize("game", GAMES[:2])
def test_playing_again_on_simulated_podiums_orders_nothing_to_be_cleared(tmp_path, game):
    play = Play(tmp_path, game)
    play.effects = []
    play.act("host", "start", game=game, setup={"players": ["Ana", "Ben"]}, clear_table=True)
    assert (play.halt, play.table.truth.blocks()) == (None, ())
    a_move(play)
    play.catch_up()
    assert (play.halt, play.moves) == (None, 1)
    assert not [effect for effect in play.effects if effect.get("key", "").startswith("halt.")]


@pytest.mark.parametrize("skipped", [False, True])
def test_a_puzzle_after_body_party_needs_no_stack_check(tmp_path, skipped):
    play = Play(tmp_path, "together")
    play.act("host", "start", game="body-party", setup={"players": ["Ana", "Ben", "Cléo", "Dev"]})
    play.act("host", "start", game="puzzles", setup={"player": "Ana", "puzzle": play.puzzle.id})
    play.run(1500)
    assert (play.halt["reason"], play.halt["steps"][0]["key"]) == ("build", "halt.clear_all")
    if skipped:
        play.act("table", "set", table=play.halt["restore"])
    else:
        while play.table.truth.blocks():
            play.take_off(play.tall)
        play.follow_the_picture()
    play.catch_up()
    assert ruling_on(play, lambda _: None) == (None, 0, [])
    assert ruling_on(play, a_move) == GESTURES[a_move]
