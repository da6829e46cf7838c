"""What must stay true whatever the players and the tracker do, in whatever order."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from podium.games.base import Asked, ButtonPressed, CardShown, Say, SecretSeats, Unwatched
from podium.games.chapito.bot import choose_call, choose_move
from podium.games.chapito.cards import holds
from podium.games.chapito.entry import DECK as FORMAT
from podium.games.chapito.fairness import PRESETS
from podium.games.chapito.moves import legal_moves
from podium.games.chapito.state import Showing
from podium.tabletop.events import Corrected, Fell, Lifted, Placed, Question, Removed, Status
from podium.tabletop.table import CHARACTERS, PODIUMS, Table
from podium.text.errors import Refused
from tests.chapito.evening import GAME, Evening, in_words

DECK = FORMAT.read()
ACTIONS = ("photo", "claim", "done", "decide", "accept", "foul", "set_turn", "cancel_penalty", "reassign_penalty")
ACTIONS += ("return_card", "peek", "reply", "call", "call", "begin_check", "check", "end_check")
QUESTIONS = (None, Question("dropped", ("fell", "nothing")))


def any_game(random, mode="hands"):
    players = random.randint(1, 6)
    deck = random.sample(DECK, random.choice([4 * players + 1, 48]))
    fairness = [{"preset": random.choice(list(PRESETS))} for _ in range(players)]
    game = Evening(players=players, deck=deck, seed=random.randrange(1000), mode=mode, target=4, fairness=fairness)
    return game.sense(SecretSeats(frozenset(seat for seat in range(players) if random.random() < 0.5)))


def play_a_move(game, random):
    """The bot's move, or with printed cards any legal one."""
    move = choose_move(game.state, game.state.turn) or random.choice(list(legal_moves(game.table, None)))
    if move.source:
        game.move(move.source, move.target, move.count)
    else:
        game.play(move.target, move.block)


def make_calls(game):
    for seat in range(len(game.state.players)):
        if call := choose_call(game.state, seat):
            game.take(GAME.act(game.state, call, seat, game.now_ms))


def press_anything(game, random):
    seats, state = range(max(1, len(game.state.players))), game.state
    deck, doubt = state.setup.deck or DECK, game.view()["doubt"]
    card = random.choice([*(card for card in deck if holds(card, game.table)), random.choice(deck)])
    action = {"seat": random.choice(seats), "card": card.id, "cards": [card.id], **card.to_json()}
    action |= {name: random.random() < 0.5 for name in ("yes", "of_last_call", "award")}
    if doubt:
        action |= {"podium": doubt["podium"], "floor": doubt["floor"], "block": random.choice([None, *doubt["blocks"]])}
    with suppress(Refused):
        game.do(random.choice(ACTIONS), random.choice([None, None, action["seat"]]), **action)


def any_table(random):
    stacks = {podium: [] for podium in PODIUMS}
    for block in random.sample(CHARACTERS, random.randint(0, 9)):
        stacks[random.choice(PODIUMS)].append(block)
    return Table.from_json(stacks)


def sense_anything(game, random):
    """Events that need not agree with each other, nor with themselves."""
    now_ms, podium, count = game.now_ms, random.choice(PODIUMS), random.randint(1, 3)
    tables = tuple(any_table(random) for _ in range(random.choice([0, 1, 1, 1, 2])))
    events = [
        Lifted(now_ms, tables, podium, count, now_ms - 500),
        Placed(now_ms, tables, podium, count, random.choice([None, *PODIUMS]), now_ms - random.randrange(2000)),
        Removed(now_ms, tables),
        Fell(now_ms, tables, now_ms - random.choice([0, 9000]), random.choice(["impact", "missing", "answer"])),
        Corrected(now_ms, tables),
        Status(
            now_ms, now_ms, cluttered=random.choice([(), (podium,)]), faults=random.choice([(), ((podium, "frozen"),)])
        ),
        Status(now_ms, now_ms - 500, settling=random.random() < 0.5, tumbling=random.random() < 0.2),
        Unwatched(),
        Asked(random.choice(QUESTIONS)),
        ButtonPressed(podium),
        CardShown(random.choice(DECK).id),
    ]
    game.sense(random.choice(events))
    game.table = game.state.tables[0] if game.state.tables else Table()


def do_something(game, random):
    luck = random.random()
    if luck < 0.3 and not game.state.halt and game.state.tables == (game.table,):
        play_a_move(game, random)
    elif luck < 0.45:
        make_calls(game)
    elif luck < 0.7:
        press_anything(game, random)
    elif luck < 0.75 and game.history:
        game.undo()
    elif luck < 0.9:
        sense_anything(game, random)
    else:
        game.wait(random.choice([50, 1500, 12_000]))


def cards_in(view):
    if isinstance(view, dict):
        return {view["id"]} if "id" in view else cards_in(list(view.values()))
    return {card for part in view for card in cards_in(part)} if isinstance(view, list) else set()


def check_cards(state):
    ledger = state.ledger
    places = Counter(card for cards in (*ledger.hands, *ledger.promised, ledger.pile) for card in cards)
    places.update(photo.card for photo in ledger.album)
    assert places == Counter(card.id for card in state.setup.deck)
    assert all(len(hand) == 4 or (len(hand) < 4 and not ledger.pile) for hand in ledger.hands)
    assert all(holds(state.card(photo.card), photo.table) for photo in ledger.album)
    assert min(state.falls) >= 0
    assert bool(state.win) == bool(state.winners())


def check_secrets(state):
    """A screen has a hand's cards only if it is that hand's own, or open on it, or if the card was shown there."""
    peeked = state.screens.peek and state.screens.peek.seat
    shown = {judged.card for judged in state.calling.judged if judged.way == "laptop"}
    assert peeked not in state.screens.secret
    for viewer in (None, *state.seats):
        allowed = {
            viewer,
            peeked if viewer is None else None,
            *({0} - state.screens.secret if len(state.seats) == 1 else ()),
        }
        hidden = {card for seat in state.seats if seat not in allowed for card in state.ledger.hands[seat]}
        assert cards_in(GAME.view(state, viewer).model_dump(mode="json")) & hidden <= (
            shown if viewer is None else set()
        )


def check_lines(game):
    """Each can be put into words in both languages."""
    lines, game.effects = [effect for effect in game.effects if isinstance(effect, Say)], []
    for line in lines:
        assert line.topic
        assert "None" not in in_words(line, "en") + in_words(line, "fr")


def check_saving(state):
    """All comes back but what the session tells again."""
    kept = replace(state, screens=Showing(), asking=None)
    assert GAME.load(json.loads(json.dumps(GAME.dump(state)))) == kept


def play_to_the_end(game, random):
    """From any state, with only the dashboard's own buttons."""
    game.correct(str(game.table)).wait(60_000)
    for action in ("done", "decide", "accept"):
        with suppress(Refused):
            game.do(action)
    for _ in range(1000):
        make_calls(game)
        if game.wait().winners:
            return
        play_a_move(game, random)
        assert game.halt is None
    pytest.fail("the game is stuck")


@pytest.mark.parametrize("seed", range(30))
def test_no_card_is_lost_doubled_or_leaked_and_the_game_can_always_be_finished(seed):
    random = Random(seed)
    game = any_game(random)
    for _ in range(150):
        do_something(game, random)
        check_cards(game.state)
        check_secrets(game.state)
        check_lines(game)
    check_saving(game.state)
    play_to_the_end(game, random)
    check_cards(game.state)


@pytest.mark.parametrize("mode", ["printed", "trust", "referee"])
@pytest.mark.parametrize("seed", range(8))
def test_the_other_modes_survive_anything_too(mode, seed):
    random = Random(seed)
    game = any_game(random, mode)
    for _ in range(150):
        do_something(game, random)
        scored = [photo["card"]["id"] for photo in game.view()["album"] if photo["card"]]
        assert bool(game.state.win) == bool(game.state.winners())
        assert len(scored) == len(set(scored))
        check_lines(game)
    check_saving(game.state)


@pytest.mark.parametrize("seed", range(6))
def test_bots_move_legally_and_no_block_is_lost_or_doubled(seed):
    game = Evening(players=1 + seed, deck=DECK, seed=seed)
    while not game.state.win:
        before, move = game.table, choose_move(game.state, game.turn)
        assert move in legal_moves(before, game.state.blocks.previous)
        play_a_move(game, None)
        entered = [move.block] if move.block else []
        assert sorted(Table.from_json(game.view()["table"]).blocks()) == sorted([*before.blocks(), *entered])
        assert move.taken_back_from(game.table) == before
        make_calls(game)
    assert "wrong" not in game.sounds()


def test_a_bot_waits_for_its_turn_and_for_the_players_picking_cards():
    game = Evening(deck=DECK)
    assert choose_move(game.state, 1) is None
    assert choose_move(game.do("photo").state, 0) is None
    assert choose_move(game.do("done").state, 0) is not None


def test_a_tick_with_nothing_due_keeps_the_same_state():
    game = Evening().play("red", "lion").do("photo")
    assert GAME.tick(game.state, game.now_ms + 60_000).state is game.state
