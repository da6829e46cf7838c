"""A game of Chapito told in the table's own words, on a fake clock, with the events that a tracker would give."""

import json
from dataclasses import replace

import pytest

from podium.games.base import Announce, PlaySound, Say
from podium.games.chapito.deck import parse_deck
from podium.games.chapito.game import Chapito
from podium.games.chapito.ledger import Ledger
from podium.games.chapito.moves import without_top
from podium.messages import Sender
from podium.tabletop.events import Corrected, Fell, Lifted, Placed, Removed, Status
from podium.tabletop.table import Table
from podium.text.catalogue import translate
from podium.text.errors import Refused
from podium.tracker.merger import SILENT_MS

GAME = Chapito()
ANA, BEN, CLEO = 0, 1, 2

# Cards "a1".."a12" hold once the bear is on the lion, "s1".."s12" once the seal is, and "x1".."x24" never do.
_FAMILIES = {"a": ("pair,lion,bear,", 12), "s": ("pair,lion,seal,", 12), "x": ("floor,strongman,,8", 24)}
_ROWS = [f"{name}{n},{card}" for name, (card, count) in _FAMILIES.items() for n in range(1, count + 1)]
DECK = parse_deck("\n".join(["id,kind,first,second,floor", *_ROWS]).encode(), "test deck")


def refused(key):
    return pytest.raises(Refused, match=rf"^{key}\b")


def in_words(line, language="en"):
    params = {name: " and ".join(value) if isinstance(value, list) else value for name, value in line.params.items()}
    return translate(language, line.key, **params)


def start(setup, deck=DECK, seed=1, now_ms=0):
    return GAME.start(GAME.form.read(json.dumps(setup)), deck, seed, now_ms)


class Evening:
    """`hands` and `pile` ("a1 x2") stack the deck; cards left out go under the pile, those that never hold first."""

    def __init__(self, *hands, pile="", players=3, deck=DECK, seed=1, **setup):
        self.now_ms = 100_000
        names = ["Ana", "Ben", "Cleo", "Dan", "Eva", "Fay"][:players]
        step = start({"players": names, "first": ANA, **setup}, deck, seed, self.now_ms)
        self.state, self.effects, self.history = step.state, list(step.effects), []
        self.table, self.held = Table(), {}
        self.unheard_since_ms = self.settling_since_ms = None
        self.cluttered, self.tumbling_until_ms = (), 0
        if hands:
            self._stack_the_deck([hand.split() for hand in hands] + [[]] * (players - len(hands)), pile.split())

    def _stack_the_deck(self, hands, top):
        chosen = {card for cards in (*hands, top) for card in cards}
        rest = [card.id for card in reversed(self.state.setup.deck) if card.id not in chosen]
        hands = tuple((*hand, *(rest.pop(0) for _ in range(4 - len(hand)))) for hand in hands)
        self.state = replace(self.state, ledger=Ledger(hands, (*top, *rest), ((),) * len(hands)))

    def take(self, step):
        if step.undoable:
            self.history.append(self.state)
        heard = GAME.sense(step.state, self.status(), self.now_ms)
        if heard.undoable:
            self.history.append(step.state)
        self.state = heard.state
        self.effects += (*step.effects, *heard.effects)
        return self

    def status(self):
        heard_ms, settling = self.unheard_since_ms or self.now_ms, self.settling_since_ms is not None
        faults = (("red", "silent"),) if self.now_ms - heard_ms > SILENT_MS else ()
        known_ms, tumbling = min(heard_ms, self.settling_since_ms or heard_ms), self.now_ms < self.tumbling_until_ms
        return Status(self.now_ms, known_ms, settling, tumbling, self.cluttered, faults)

    def link_down(self, down=True):
        self.unheard_since_ms = self.now_ms - 1 if down else None
        return self

    def sense(self, event):
        return self.take(GAME.sense(self.state, event, self.now_ms))

    def wait(self, ms=5000):
        self.now_ms += ms
        return self.take(GAME.tick(self.state, self.now_ms))

    def do(self, action, phone=None, **fields):
        model = next(model for model in GAME.actions if model.model_fields["do"].default == action)
        if phone is not None and Sender.SEAT not in model.senders:
            raise Refused("laptop_only")
        return self.take(GAME.act(self.state, model.read(json.dumps(fields)), phone, self.now_ms))

    def claim(self, seat, *cards):
        return self.do("claim", seat=seat, cards=list(cards))

    def undo(self):
        return self.take(GAME.undo(self.state, self.history.pop(), self.now_ms))

    def lift(self, podium, count=1, began_ago_ms=300):
        self.held[podium] = self.table[podium][-count:]
        self.table = without_top(self.table, podium, count)
        return self.sense(Lifted(self.now_ms, (self.table,), podium, count, self.now_ms - began_ago_ms))

    def put(self, podium, *blocks, source=None, began_ago_ms=0):
        """New blocks, or with a `source` those lifted from it."""
        blocks, self.settling_since_ms = blocks or self.held.pop(source), None
        self.table = self.table.with_stack(podium, self.table[podium] + blocks)
        return self.sense(Placed(self.now_ms, (self.table,), podium, len(blocks), source, self.now_ms - began_ago_ms))

    def play(self, podium, *blocks):
        """One unhurried move for each block."""
        for block in blocks:
            self.wait().put(podium, block)
        return self

    def move(self, source, target, count=1):
        return self.wait().lift(source, count).wait(1500).put(target, source=source)

    def put_aside(self):
        self.held = {}
        return self.sense(Removed(self.now_ms, (self.table,)))

    def fall(self, podium="red", count=0, by="impact", ago_ms=0):
        self.table, self.held = without_top(self.table, podium, count), {}
        self.tumbling_until_ms = self.now_ms + 1000 * (by == "impact")
        return self.sense(Fell(self.now_ms, (self.table,), self.now_ms - ago_ms, by))

    def correct(self, *tables):
        tables = tuple(map(Table.parse, tables))
        self.table = tables[0] if tables else self.table
        return self.sense(Corrected(self.now_ms, tables))

    def tumbling(self, lasts_ms):
        self.tumbling_until_ms = self.now_ms + lasts_ms
        return self.sense(self.status())

    def clutter(self, *podiums):
        self.cluttered = podiums
        return self.sense(self.status())

    def settling(self, under_way=True, began_ago_ms=1):
        self.settling_since_ms = self.now_ms - began_ago_ms if under_way else None
        return self.sense(self.status())

    def doubt(self):
        """The bear or the seal goes on the lion."""
        self.play("red", "lion").wait()
        tables = (Table.parse("red=lion,bear"), Table.parse("red=lion,seal"))
        self.table = tables[0]
        return self.sense(Placed(self.now_ms, tables, "red", 1, None, self.now_ms))

    def view(self, seat=None):
        return GAME.view(self.state, seat).model_dump(mode="json")

    def hand(self, seat):
        return [card["id"] for card in self.view(seat)["players"][seat]["hand"]]

    def scored(self, seat):
        return [photo["card"]["id"] for photo in self.view()["album"] if photo["seat"] == seat]

    def sounds(self):
        """Those since the last time of asking, but for the small ones."""
        sounds = [effect.sound for effect in self.effects if isinstance(effect, PlaySound)]
        self.effects = []
        return [sound for sound in sounds if sound not in ("turn", "tap") and not sound.startswith("jingle")]

    def said(self):
        """The ringmaster's brief lines since the last time of asking, in English."""
        lines = [effect for effect in self.effects if isinstance(effect, Say) and not effect.chatty]
        self.effects = [effect for effect in self.effects if not isinstance(effect, Say)]
        return " ".join(map(in_words, lines))

    def press(self, seat):
        return self.do("call", seat=seat)

    def announced(self, event):
        return [effect for effect in self.effects if isinstance(effect, Announce) and effect.event == event]

    @property
    def turn(self):
        return self.view()["turn"]

    @property
    def halt(self):
        halt = self.view()["halt"]
        return halt and (halt["reason"], str(Table.from_json(halt["restore"] or {})))

    @property
    def verdict(self):
        return self.view()["verdicts"][-1]["key"]

    @property
    def scores(self):
        return GAME.summary(self.state).scores

    @property
    def falls(self):
        return GAME.summary(self.state).falls

    @property
    def winners(self):
        return GAME.summary(self.state).winners
