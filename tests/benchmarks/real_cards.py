"""What real cards cost the players: presses for each call, and questions a game about which block is which.

    python -m tests.benchmarks.real_cards [GAMES [FIRST_SEED [KIT...]]]

Three bots hold real cards from our deck, and play to seven on simulated podiums. The host knows the deck, but no hand.
A bot calls only a card that truly holds, picks it if asked, and answers truly. Tall stacks topple as the demo's do.
"""

import statistics
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random

from podium.games.chapito.bot import choose_move
from podium.games.chapito.cards import holds
from podium.games.chapito.ledger import HAND_SIZE, Ledger
from podium.sim.conditions import Conditions
from podium.sim.rebuilding import rebuild
from podium.tabletop.table import CHARACTERS, Place
from podium.text.errors import Refused
from tests.app.bench import Bench, make_move

PLAYERS = ["Ann", "Ben", "Cléo"]
MOST_MOVES = 400
STEADY_HEIGHT = 4
WOBBLE_A_FLOOR = 0.025


def undrilled(random):
    return {block: round(random.uniform(35, 55), 1) for block in CHARACTERS}


KITS = {
    "undrilled": lambda random: Conditions(grams=undrilled(random), weight_only=True),
    "tagged": lambda random: Conditions(grams=undrilled(random)),
    "ballasted": lambda random: Conditions(weight_only=True),
}


class Family:
    def __init__(self, bench, random):
        self.bench, self.random = bench, random
        self.counts, self.presses = Counter(), []
        bench.act("host", "start", game="chapito", setup={"players": PLAYERS, "mode": "printed"})
        self.pile = random.sample([card.id for card in self.state.setup.deck], len(self.state.setup.deck))
        self.hands = [[self.pile.pop() for _ in range(HAND_SIZE)] for _ in PLAYERS]

    @property
    def state(self):
        return self.bench.session.match.state

    def play(self):
        while not self.state.win and self.counts["moves"] < MOST_MOVES:
            self.move()
            self.put_right()
            while not self.state.win and (due := self.cards_that_hold()):
                self.call(*self.random.choice(due))
        self.counts["unfinished"] += not self.state.win
        return self

    def move(self):
        state, table = self.state, self.bench.table
        with_hands = replace(state, setup=replace(state.setup, mode="hands"), ledger=Ledger(self.hands))
        self.counts["moves"] += 1
        if (move := choose_move(with_hands, state.turn, table.truth)) is None:
            return
        make_move(self.bench, move)
        height = len(table.truth[move.target])
        if self.random.random() < (height - STEADY_HEIGHT) * WOBBLE_A_FLOOR:
            table.topple(move.target, self.random.randint(1, height))
            self.bench.settle(3000)
            table.tidy()
            self.bench.settle(3000)
            self.counts["falls"] += 1

    def put_right(self):
        """What is no question of which block is which is counted apart."""
        bench, truth = self.bench, self.bench.table.truth
        if (question := bench.session.referee.question) and question.kind in ("missing", "dropped"):
            self.counts["other questions"] += 1
            bench.act("table", "answer", choice="fell")
        if bench.session.referee.question or truth not in self.state.tables:
            self.counts["stacks fixed by hand"] += 1
            bench.act("table", "set", table=truth.to_json())
            rebuild(bench.table, truth)
        if self.state.halt:
            with suppress(Refused):
                bench.act("game", "accept")
        held = {*self.pile, *(card for hand in self.hands for card in hand)}
        for card in self.state.setup.cards:
            if card not in held and not self.state.ledger.is_scored(card):
                self.pile.insert(self.random.randint(0, len(self.pile)), card)

    def cards_that_hold(self):
        truth = self.bench.table.truth
        return [
            (seat, card) for seat, hand in enumerate(self.hands) for card in hand if holds(self.state.card(card), truth)
        ]

    def call(self, seat, card):
        bench, presses, score = self.bench, 1, self.state.score(seat)
        bench.act("game", "call", seat=seat)
        bench.run(1500)
        if bench.view()["frozen"]:
            presses += 1
            bench.act("game", "claim", seat=seat, cards=[card])
        while doubt := bench.view()["doubt"]:
            self.counts["questions"] += 1
            place = Place(doubt["podium"], doubt["floor"])
            block = bench.table.truth.at(place)
            bench.act("game", "decide", **place._asdict(), block=block if block in doubt["blocks"] else None)
        bench.run(1000)
        self.presses.append(presses)
        self.counts["true cards not scored"] += self.state.score(seat) == score or not self.state.ledger.is_scored(card)
        self.hands[seat].remove(card)
        self.hands[seat] += self.pile[-1:]
        del self.pile[-1:]


def one_game(kit, seed):
    random = Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), seed=seed, conditions=KITS[kit](random))
        family = Family(bench, random).play()
        bench.session.close()
    return family


def spread(values):
    ninetieth = statistics.quantiles(values, n=10, method="inclusive")[-1]
    return f"median {statistics.median(values):g}, 90th percentile {ninetieth:.3g}, mean {statistics.mean(values):.2f}"


def main(games=40, first_seed=1000, *kits):
    for kit in kits or KITS:
        families = [one_game(kit, int(first_seed) + game) for game in range(int(games))]
        presses = [count for family in families for count in family.presses]
        print(f"{kit}: {games} games, {len(presses)} calls")
        print("  presses for each call:", spread(presses))
        print("  questions a game:", spread([family.counts["questions"] for family in families]))
        print("  in all:", dict(sum((family.counts for family in families), Counter())), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
