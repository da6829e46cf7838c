"""How often bots win the co-operative game: `python -m tests.benchmarks.together [GAMES] [FIRST_SEED]`.

They see only the table and the open cards. A game is played once with no budget, and won at each level whose budget
covers what it spent, since no bot looks at the budget.
"""

import sys
from dataclasses import dataclass, replace
from random import Random
from statistics import quantiles

from podium.games.chapito.entry import DECK
from podium.games.chapito.moves import legal_moves, without_top
from podium.games.chapito.solver import moves_needed
from podium.games.chapito.together import rules
from podium.games.chapito.together.offer import BUDGETS
from podium.tabletop.events import Corrected, Fell, Placed, Status
from podium.tabletop.table import Table

STEADY_HEIGHT = 4
TURN_MS = 10_000
ENDLESS = 200


@dataclass(frozen=True)
class Troupe:
    cards_minded: int  # the nearest ones
    whim: float  # the share of moves made at random
    wobble: float  # the chance of a fall, for each floor above the steady height

    def move(self, state, random):
        table = state.blocks.standing[0]
        moves = list(legal_moves(table, state.blocks.previous))
        random.shuffle(moves)
        if random.random() < self.whim:
            return moves[0]
        cards = sorted(state.open_cards, key=lambda card: moves_needed(card, table))[: self.cards_minded]

        def cost(move):
            needed = [moves_needed(card, move.played_on(table)) for card in cards]
            return min(needed), sum(needed)

        return min(moves, key=cost)


TROUPES = {
    "good": Troupe(cards_minded=3, whim=0.0, wobble=0.025),
    "fair": Troupe(cards_minded=1, whim=0.15, wobble=0.025),
    "careless": Troupe(cards_minded=1, whim=0.4, wobble=0.05),
}


def spent(troupe, deck, seed):
    random = Random(f"bots {seed}")
    state = replace(rules.new_game([rules.Member("A", "star")], deck, "normal", seed), budget=ENDLESS)
    state, _ = rules.sensed(state, Corrected(0, (Table(),)))
    while not state.outcome:
        move, t_ms = troupe.move(state, random), (state.moves + 1) * TURN_MS
        table = move.played_on(state.blocks.standing[0])
        state, rulings = rules.sensed(state, Placed(t_ms, (table,), move.target, move.count, move.source, t_ms))
        assert [ruling.kind for ruling in rulings] == ["moved"]
        height = len(table[move.target])
        if random.random() < (height - STEADY_HEIGHT) * troupe.wobble:
            left = without_top(table, move.target, random.randint(1, height))
            state, _ = rules.sensed(state, Fell(t_ms + 500, (left,), t_ms + 500, "impact"))
            state, _ = rules.sensed(state, Status(t_ms + 2000))
    return ENDLESS - state.moves_left


def main(games=200, first_seed=0):
    deck = DECK.read()
    for name, troupe in TROUPES.items():
        costs = [spent(troupe, deck, seed) for seed in range(first_seed, first_seed + games)]
        wins = (f"{level} {sum(cost <= most for cost in costs) / games:4.0%}" for level, most in BUDGETS.items())
        print(f"{name:9}", *wins, "deciles of the moves spent:", *(round(cost) for cost in quantiles(costs, n=10)))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
