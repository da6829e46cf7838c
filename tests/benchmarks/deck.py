"""Bots play thousands of games with a deck: is every seat fair, how long is a game, and is any card dead?

python -m tests.benchmarks.deck [--games 1000] [--players 2 3 4 5 6] [--deck FILE] [--attention 0.5]
"""

import argparse
from collections import Counter
from pathlib import Path
from random import Random
from statistics import mean, quantiles

from podium.games.chapito.bot import choose_call, choose_move
from podium.games.chapito.entry import DECK as FORMAT
from podium.games.chapito.moves import legal_moves, without_top
from podium.games.chapito.opening import StartForm
from podium.tabletop.events import Fell, Placed, Status
from tests.chapito.evening import GAME

# The pace is an assumption: nobody was timed.
MOVE_S, PHOTO_S, FALL_S = 15, 10, 30
STEADY_HEIGHT, WOBBLE_A_FLOOR = 4, 0.025
MOST_MOVES = 2000


def play(deck, players, seed, attention=1.0):
    """One game, seat 0 first. Returns its last state and its minutes.

    `attention` is the chance that a player finds the bot's move, and does not play any legal one. It is also each
    player's chance, after each move, of noticing the cards that hold; whoever found a move sees what it scores.
    """
    random, now_ms = Random(seed), 0
    state = GAME.start(StartForm(players=tuple(f"bot {seat}" for seat in range(players)), first=0), deck, seed, 0).state
    while not state.win and state.moves < MOST_MOVES:
        now_ms += MOVE_S * 1000
        mover = state.turn
        found = attention == 1 or random.random() < attention
        move = choose_move(state, mover) if found else any_move(state, random)
        table = move.played_on(state.tables[0])
        placed = Placed(now_ms, (table,), move.target, move.count, move.source, now_ms)
        state = GAME.sense(state, placed, now_ms).state
        height = len(table[move.target])
        if random.random() < (height - STEADY_HEIGHT) * WOBBLE_A_FLOOR:
            standing = without_top(table, move.target, random.randint(1, height))
            state = GAME.sense(state, Fell(now_ms, (standing,), now_ms, "impact"), now_ms).state
            now_ms += FALL_S * 1000
            state = GAME.sense(state, Status(now_ms, now_ms), now_ms).state
        looking = [seat for seat in range(players) if attention == 1 or random.random() < attention]
        state, photos = call_together(state, [*looking, mover] if found else looking, now_ms)
        now_ms += photos * PHOTO_S * 1000
    return state, now_ms / 60_000


def any_move(state, random):
    return random.choice(list(legal_moves(state.tables[0], state.blocks.previous)))


def call_together(state, seats, now_ms):
    """These seats show what holds at the same instant, so that none is favoured by being asked first."""
    before = len(state.ledger.album)
    while calls := [(seat, call) for seat in set(seats) if (call := choose_call(state, seat))]:
        for seat, call in calls:
            state = GAME.act(state, call, seat, now_ms).state
    return state, len(state.ledger.album) - before


def measure(deck, players, games, first_seed=0, attention=1.0):
    wins, scored, held, minutes, moves = [0.0] * players, Counter(), Counter(), [], []
    for seed in range(first_seed, first_seed + games):
        state, length = play(deck, players, seed, attention)
        assert state.win, f"game {seed} of {players} players never ended"
        for seat in state.winners():
            wins[seat] += 100 / games / len(state.winners())
        scored.update(photo.card for photo in state.ledger.album)
        held.update(card for hand in state.ledger.hands for card in hand)
        minutes.append(length)
        moves.append(state.moves)
    return wins, minutes, moves, scored, held


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="for each number of players")
    parser.add_argument("--players", type=int, nargs="+", default=[2, 3, 4, 5, 6])
    parser.add_argument("--deck", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--attention", type=float, default=1.0, help="the chance of seeing a good move or a match")
    options = parser.parse_args()
    deck = FORMAT.read(options.deck)
    all_scored, all_held = Counter(), Counter()
    print("players | wins by seat, % | worst gap | moves | minutes (10% to 90%)")
    for players in options.players:
        wins, minutes, moves, scored, held = measure(deck, players, options.games, options.seed, options.attention)
        all_scored += scored
        all_held += held
        gap = max(abs(share - 100 / players) for share in wins)
        short, *_, long = quantiles(minutes, n=10)
        shares = ", ".join(f"{share:.1f}" for share in wins)
        print(f"{players} | {shares} | {gap:.1f} | {mean(moves):.0f} | {mean(minutes):.1f} ({short:.0f} to {long:.0f})")
    print("kind | % of the cards that ended a game scored, and not in a hand (hardest to easiest card)")
    for kind in dict.fromkeys(card.kind for card in deck):
        ids = [card.id for card in deck if card.kind == kind and all_scored[card.id] + all_held[card.id]]
        rates = [100 * all_scored[card] / (all_scored[card] + all_held[card]) for card in ids]
        print(f"{kind} | {mean(rates):.0f} ({min(rates):.0f} to {max(rates):.0f})")


if __name__ == "__main__":
    main()
