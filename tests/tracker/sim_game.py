"""A simulated table wired to a tracker through the firmware and the wire, with a clock that tests advance."""

import random
from functools import partial
from itertools import cycle
from math import sin

from podium.recordings.blackbox import BlackBox
from podium.recordings.raw import Calibration, Header, Line
from podium.recordings.replay import follow
from podium.sim.cell import Sample
from podium.sim.table import SimTable
from podium.tabletop.events import Correction, Fell, Lifted, Placed
from podium.tabletop.table import PODIUMS, Table
from tests.rig.troubles import overlay, pulse
from tests.tracker.boards import Boards, Radio

TALL = "red=elephant,seal,clown,monkey"


class SimGame:
    def __init__(self, start="", conditions=None, seed=0, radio=None, expected=None, poll_every=1):
        """The tracker expects the table that stands, unless told another."""
        self.table = SimTable(seed, conditions, Table.parse(start))
        scales = {podium: self.table.calibration(podium) for podium in PODIUMS}
        podiums = {podium: Calibration(zero, per_kg / 1000, "") for podium, (zero, per_kg) in scales.items()}
        self.header = Header(podiums, self.table.kit().blocks)
        self.boards = Boards(self.header, radio or Radio(), seed)
        self.black_box = BlackBox(self.header.blocks, Table.parse(start if expected is None else expected), 1.0)
        self.tracker = self.black_box.tracker
        self.random = random.Random(seed)
        self.events = []
        self._polls = {podium: cycle(range(poll_every)) for podium in PODIUMS}
        self.run(1500)

    @property
    def now_ms(self):
        return self.table.now_ms

    @property
    def believed(self):
        return [str(table) for table in self.tracker.tables]

    @property
    def falls(self):
        return self.told(Fell)

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def run(self, rest_ms=1200, spoil=iter):
        """Plays out every gesture made so far, and then lets the table rest. `spoil` lays a fault over the lines."""
        signals = self.table.advance(max(self.now_ms, self.table.busy_until_ms) + rest_ms)
        lines = (Line(*each) for each in signals if isinstance(each, Sample) or not next(self._polls[each.podium]))
        self.events += follow(self.black_box, self.boards.receive(spoil(lines)))

    def finger(self, podium, *presses, edge_ms=200):
        """For `run`. Each press is its grams, when it begins and how long it lasts. A finger sways and trembles."""
        now_ms = self.now_ms

        def grams_at(t_ms):
            unsteady = 1 + 0.04 * sin(t_ms / 18) + 0.05 * sin(t_ms / 70)
            return unsteady * sum(
                g * pulse(t_ms, now_ms + at_ms, length_ms, edge_ms) for g, at_ms, length_ms in presses
            )

        return partial(overlay, self.header, podiums=[podium], grams_at=grams_at)

    def tell(self, kind, choice=None, table=None):
        self.events += self.black_box.correct(Correction(kind, choice, table), self.now_ms)

    def podium(self, but=None):
        return self.random.choice([podium for podium in PODIUMS if podium != but])

    def stack(self):
        """A podium that has blocks, and how many of them to take."""
        podium = self.random.choice([podium for podium, stack in self.table.truth.items() if stack])
        return podium, self.random.randint(1, len(self.table.truth[podium]))

    def random_move(self):
        table = self.table
        if table.spare and (len(table.truth.blocks()) < 2 or self.random.random() < 0.45):
            table.place(self.random.choice(table.spare), self.podium())
        else:
            table.move(*self.stack(), self.podium())

    def answer_truthfully(self):
        """Does what a player at the table would, until nothing more is asked. Returns how many things were."""
        for asked in range(40):
            question = self.tracker.question
            if question is None:
                return asked
            self._obey(question)
        raise AssertionError(f"a dead end: {self.tracker.question}")

    def _obey(self, question):
        table, podium = self.table, question.podium
        if question.kind == "which":
            block = table.truth[podium][question.floor - 1]
            naming = Correction("name", block, podium=podium, floor=question.floor)  # it may be none of the answers
            self.events += self.black_box.correct(
                Correction("answer", block) if block in question.answers else naming, self.now_ms
            )
        elif question.kind == "unstack":
            table.lift(podium, 1)
            table.put_aside()
            self.run()
        elif question.kind == "restack":
            table.place(question.blocks[0], podium)
            self.run()
        elif question.kind == "clutter" and (table.loose or table.objects_g):
            table.tidy()
            self.run()
        else:
            self.tell("answer", {"clutter": "accept", "dropped": "nothing", "missing": "aside"}[question.kind])


def story(game):
    return [
        (type(event).__name__, event.podium, event.count, getattr(event, "source", None))
        for event in game.told(Lifted | Placed)
    ]
