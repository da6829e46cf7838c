"""A session on simulated podiums and a fake clock, with no server."""

import pytest

from podium.games.base import Say
from podium.session import dispatch
from podium.session.actions import Sent
from podium.session.core import Session, SessionOptions
from podium.session.effects import SayEffect
from podium.session.lines import Lines
from podium.session.notices import Notices
from podium.session.parts import PhonesPart
from podium.session.sensors import Simulation
from podium.session.views import Views
from podium.sim.conditions import Build
from podium.sound import Mixer
from podium.tabletop.table import CHARACTERS
from podium.text.catalogue import languages
from podium.text.errors import Refused
from tests.tools import envelope

STEP_MS = 50


class Bench:
    def __init__(self, folder, seed=1, demo=False, conditions=None, deck=None, start=None):
        self.now_ms = 1_800_000_000_000
        self.date_ahead_ms = 0  # of the clock, as after a sleep
        self.effects = []
        self._folder = folder
        self._start = start or SessionOptions(simulated=True, demo=demo, deck=deck, seed=seed)
        self._simulation = Simulation(lambda: self.now_ms, conditions=conditions)
        self._open()

    def restart(self):
        self.session.close()
        self._open()

    @property
    def table(self):
        """The simulated table, for gestures and for the truth."""
        return self.session.sensors.simulator.table

    def act(self, to, do, phone=None, **fields):
        action = dispatch.read(self.session, envelope(to, do, **fields), phone)
        dispatch.act(self.session, action, Sent(phone, self.now_ms))
        self.session.reports.shelf.wait()
        self._collect()

    def run(self, length_ms):
        for _ in range(length_ms // STEP_MS):
            self.now_ms += STEP_MS
            rig = self.session.sensors
            self.session.feed(rig.simulator.pump(rig.hub, self.now_ms), self.now_ms)
            self.session.tick(self.now_ms)
            self._collect()

    def settle(self, more_ms=1000):
        """Plays out the gestures asked for so far."""
        self.run(max(0, self.table.busy_until_ms - self.now_ms) + more_ms)

    def state(self, phone=None):
        views = self._views
        state = views.phone(phone) if phone else views.dashboard(self.now_ms, PhonesPart(), with_setup=True)
        return state.model_dump(mode="json")

    def view(self, phone=None):
        return self.state(phone)["game"]["view"]

    def sounds(self):
        return [effect["sound"] for effect in self.effects if effect["effect"] == "sound"]

    def _open(self):
        self.session = Session(
            self._folder, self._start, self._simulation, Mixer(), Notices(), lambda: self.now_ms + self.date_ahead_ms
        )
        self._views = Views(self.session)
        self.run(1500)

    def _collect(self):
        for line in (effect for effect in self.session.referee.for_pages if isinstance(effect, SayEffect)):
            for language in languages():  # a line whose key or blank is missing fails whichever test says it
                Lines(self.session).words(Say(line.key, line.params), language)
        self.effects += [effect.model_dump(mode="json") for effect in self.session.referee.for_pages]
        self.session.referee.for_pages = []


def stack(bench, podium, *blocks):
    """One move a block."""
    for block in blocks:
        bench.table.place(block, podium)
        bench.settle()


def make_move(bench, move):
    if move.source:
        bench.table.move(move.source, move.count, move.target)
    else:
        bench.table.place(move.block, move.target)
    bench.settle()


def break_cell(table, podium, fault):
    table._physics.cells[podium]._build = Build(fault=fault)


def refusal(bench, to, do, **fields):
    with pytest.raises(Refused) as caught:
        bench.act(to, do, **fields)
    return caught.value.key


def score(bench, seat=0):
    """Builds the first card of that hand on empty podiums, and calls it."""
    match = bench.session.match
    card = match.game.view(match.state, seat).model_dump(mode="json")["players"][seat]["hand"][0]
    blocks = list(card["characters"])
    if card["kind"] == "floor":
        others = [block for block in CHARACTERS if block not in blocks]
        blocks = [*others[: card["floor"] - 1], *blocks, others[-1]]
    stack(bench, card["podium"] or "red", *blocks)
    bench.act("game", "claim", seat=seat, cards=[card["id"]])
    return card


def win(bench, players=("Zoé", "Léo")):
    """A whole game of one card, won by the first player."""
    bench.table.clear()
    bench.settle(5000)
    bench.act("host", "start", game="chapito", setup={"players": list(players), "target": 1})
    score(bench)
    bench.run(2500)
    assert bench.state()["game"]["over"]
