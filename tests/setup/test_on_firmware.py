"""The starter build from end to end: MicroPython boards with no reader go through set-up and a whole game."""

import os
import socket
from contextlib import ExitStack, closing, suppress

from podium.family.kit import load_kit
from podium.games.chapito.solver import solve, tables_after
from podium.session.core import SessionOptions
from podium.tabletop.table import CHARACTERS, PODIUMS, Table
from tests.app.bench import Bench
from tests.emulators.process import STEP_MS, BoardProcess

GRAMS = {name: 22 + 4 * place for place, name in enumerate(CHARACTERS)}
COUNTS_PER_KG = {"red": 380_000, "yellow": -465_000, "blue": 2_100_000}  # 5 kg cells wired either way, and a 1 kg one


class Cable:
    """A board that runs for one step each time that it is read."""

    kind = "usb"

    def __init__(self, stack, folder, place, **podium):
        self._pace, theirs = socket.socketpair()
        stack.enter_context(self._pace)
        options = {"reader": None, "speed": 0, "unique_id": f"240ac400000{place}", "seed": place, **podium}
        with theirs:
            self.board = BoardProcess(folder, {"reader": "none"}, lockstep=theirs.fileno(), **options)
        self.process = stack.enter_context(self.board).process
        os.set_blocking(self.process.stdout.fileno(), False)

    def send(self, data):
        os.write(self.process.stdin.fileno(), data)

    def read(self):
        assert self._pace.recv(1), "the board has stopped"
        data = b""
        with suppress(BlockingIOError):
            data = os.read(self.process.stdout.fileno(), 65536)
        self._pace.send(b".")
        return data


class Starter(Bench):
    def __init__(self, folder, cables):
        self.cables = cables
        super().__init__(folder, start=SessionOptions(simulated=False, seed=1))

    def run(self, length_ms):
        hub = self.session.sensors.hub
        for _ in range(length_ms // STEP_MS):
            self.now_ms += STEP_MS
            for cable in self.cables.values():
                self.session.feed(hub.receive(cable, cable.read(), self.now_ms), self.now_ms)
            hub.tick(self.now_ms)
            self.session.tick(self.now_ms)
        self._collect()

    def load(self, length_ms, **grams):
        for podium, cable in self.cables.items():
            cable.board.do(grams=grams.get(podium, 0))
        self.run(length_ms)

    def arrange(self, stacks, length_ms, pressed=None):
        """A hand presses a little on the podium that it sets blocks down on, and then lets go."""
        grams = {podium: sum(map(GRAMS.get, stack)) for podium, stack in stacks.items()}
        if pressed:
            self.load(250, **grams | {pressed: grams[pressed] + 25})
        self.load(length_ms, **grams)

    def set_up(self, order, **fields):
        self.act("setup", order, **fields)
        self.run(300)


def set_up(table):
    table.session.show_setup(True, table.now_ms)
    for place, podium in enumerate(PODIUMS):
        table.set_up("colour", board=f"c400000{place}", colour=podium)
    view = table.state()["setup"]
    assert (view["done"]["boards"], view["reads_tags"]) == (True, False)
    table.set_up("open", step="scales")
    table.set_up("tare_all")
    table.load(1200, **dict.fromkeys(PODIUMS, 75))
    for podium in PODIUMS:
        table.set_up("calibrate", podium=podium, grams=75)
    table.load(500)
    table.set_up("open", step="platforms")
    table.load(600)
    for grams in (150, -80):
        table.load(400, **dict.fromkeys(PODIUMS, grams))
        table.load(1500)
    table.set_up("open", step="check")
    for podium in PODIUMS:
        table.load(1900, **{podium: GRAMS["elephant"]})
    table.load(500)
    table.set_up("open", step="blocks")
    for turn, block in enumerate(CHARACTERS):
        table.load(1900, **{PODIUMS[turn % 3]: GRAMS[block]})
    table.load(500)
    table.set_up("open", step="finish")
    assert table.state()["setup"]["page"] == {"podiums": [], "off_zero": {}, "verdict": "ready"}
    table.session.show_setup(False, table.now_ms)
    table.run(1000)


def play_for_a_card(table, now):
    """Both players make the moves that the first one's hardest card needs."""
    cards = {card.id: card for card in table.session.decks.cards["chapito"]}
    match = table.session.match
    hand = [cards[card["id"]] for card in match.game.view(match.state, 0).model_dump(mode="json")["players"][0]["hand"]]
    card = max(hand, key=lambda card: len(solve(now, [card])))
    for after in tables_after(now, solve(now, [card])):
        table.arrange({podium: min(now[podium], after[podium], key=len) for podium in PODIUMS}, 500)
        target = next(name for name in PODIUMS if len(after[name]) > len(now[name]))
        table.arrange(dict(after.items()), 1000, target)  # weight that comes so smoothly is watched for 400 ms
        shown = table.state()["table"]
        assert (shown["stacks"], shown["sure"]) == ({podium: list(stack) for podium, stack in after.items()}, True)
        now = after
    table.act("game", "claim", seat=0, cards=[card.id])
    table.run(2500)
    return now


def test_boards_with_no_reader_go_through_set_up_and_a_whole_game(tmp_path):
    with ExitStack() as stack:
        cables = {
            podium: Cable(stack, tmp_path / podium, place, counts_per_kg=counts_per_kg, noise_counts=100)
            for place, (podium, counts_per_kg) in enumerate(COUNTS_PER_KG.items())
        }
        table = Starter(tmp_path, cables)
        stack.enter_context(closing(table.session))
        set_up(table)
        assert table.state()["host"]["ready"]
        taught = load_kit(tmp_path).blocks
        assert all(not block.uid and abs(block.grams - GRAMS[name]) < 0.4 for name, block in taught.items()), taught

        table.act("host", "start", game="chapito", setup={"players": ["Zoé", "Léo"], "target": 2})
        play_for_a_card(table, play_for_a_card(table, Table()))
        state = table.state()
    assert state["game"]["over"]
    assert [(each["name"], each["score"], each["falls"]) for each in state["records"]["games"][0]["players"]] == [
        ("Zoé", 2, 0),
        ("Léo", 0, 0),
    ]
