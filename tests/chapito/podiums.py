"""Any of the three games with blocks on simulated podiums, played by hands that see only what a page shows."""

import os
from random import Random

from podium.games.chapito.moves import legal_moves
from podium.games.chapito.puzzles.book import read_book
from podium.tabletop.table import PODIUMS, Table
from tests.app.bench import Bench

GAMES = ("chapito", "together", "puzzles")
SEEDS = range(*map(int, os.environ.get("RULING_SEEDS", "1 2").split()))
PLAYERS = ["Ana", "Ben", "Cléo"]
PUZZLES = [each for each in read_book().values() if each.grade == 6 and 4 <= len(each.start.blocks()) <= 6]
PAUSES_MS = (0, 0, 0, 400, 1500, 4000)


class Play(Bench):
    """Each game begins on the same few blocks, with no move made."""

    def __init__(self, folder, game, seed=1, **setup):
        super().__init__(folder, seed)
        self.game, self.random = game, Random(seed)
        self.puzzle = PUZZLES[seed % len(PUZZLES)]
        self.last = None  # the move that may not be undone
        form = {"player": "Ana", "puzzle": self.puzzle.id} if game == "puzzles" else {"players": PLAYERS}
        self.act("sim", "rebuild", table=self.puzzle.start.to_json())
        self.settle(1000)
        self.act("host", "start", game=game, setup=form | ({"first": 0} if game == "chapito" else {}) | setup)
        if self.halt:
            self.act("game", "accept")

    @property
    def halt(self):
        return self.view()["halt"]

    @property
    def moves(self):
        return self.view()["moves"]

    @property
    def cost(self):
        """All that a halt must leave as it was."""
        view = self.view()
        return (
            view["moves"],
            view.get("turn"),
            view.get("moves_left"),
            view.get("earned"),
            self.sounds().count("penalty"),
        )

    @property
    def tall(self):
        return max(PODIUMS, key=lambda podium: len(self.table.truth[podium]))

    def catch_up(self):
        """Until the page shows the blocks as they stand, or a person would have given up waiting."""
        self.settle(300)
        for _ in range(15):
            if self.view()["table"] == self.table.truth.to_json():
                return
            self.run(300)

    def any_move(self, new=None):
        """A legal one that solves no puzzle, and is not the newest block moved again."""
        table, last = self.table.truth, self.last
        moves = [
            move
            for move in legal_moves(table, last)
            if new in (None, move.source is None) and not (last and move.source == last.target and move.count == 1)
        ]
        return self.random.choice(moves)

    def make(self, move):
        if move.source:
            self.table.move(move.source, move.count, move.target)
        else:
            self.table.place(move.block, move.target)
        self.last = move

    def take_off(self, podium, count=1):
        """With no pause afterwards."""
        self.table.lift(podium, count)
        self.table.put_aside()
        self.table.hurry(-300)

    def dawdle(self):
        if pause_ms := self.random.choice(PAUSES_MS):
            self.table.wait(pause_ms)

    def follow_the_picture(self):
        """In any order and at any pace, without looking up."""
        wanted = Table.from_json(self.halt["restore"])
        self.table.tidy()
        while (table := self.table.truth) != wanted:
            podium = self.random.choice([podium for podium in PODIUMS if table[podium] != wanted[podium]])
            stack = table[podium]
            right = max(height for height in range(len(stack) + 1) if stack[:height] == wanted[podium][:height])
            if len(stack) > right:
                self.take_off(podium, self.random.randint(1, len(stack) - right))
            elif not self._fetch(wanted[podium][right], podium):
                continue
            self.dawdle()

    def follow_the_words(self):
        """One block of any line at a time, and then the lines as they are said again."""
        for _ in range(30):
            if not self.halt:
                return
            step = self.random.choice(self.halt["steps"])
            block, podium = step["params"].get("characters", [None])[0], step["params"].get("podium")
            if step["key"] == "halt.clear_fallen" or block in sum(self.table.loose.values(), ()):
                self.table.tidy()
            elif step["key"] == "halt.take_top":
                self.take_off(podium, self.random.randint(1, step["params"]["count"]))
            elif step["key"] == "halt.put_some_back":
                self.follow_the_picture()
            elif step["key"] == "halt.clear_all":
                self.take_off(self.tall, self.random.randint(1, len(self.table.truth[self.tall])))
            elif step["key"] == "halt.take_off" or not self._fetch(block, podium):
                self.take_off(self.table.truth.place_of(block).podium)
            self.dawdle()
            self.catch_up()

    def _fetch(self, block, podium):
        """False if it cannot be reached, or stands there already."""
        place = self.table.truth.place_of(block)
        if place is None:
            self.table.place(block, podium)
        elif place.podium != podium and place.floor == len(self.table.truth[place.podium]):
            self.table.move(place.podium, 1, podium)
        else:
            return False
        return True
