"""A set-up on simulated podiums and a fake clock, and a builder who follows it."""

from podium.family.kit import Kit
from podium.links import Hub, Identity
from podium.messages import Sender, read_action
from podium.setup.panel import Setup
from podium.setup.readiness import ready
from podium.sim.simulator import Simulator
from podium.tabletop.table import PODIUMS
from tests.tools import envelope


class Desk:
    """With `new`, the boards and the kit know nothing. Without, they are as a finished set-up leaves them."""

    def __init__(self, new=False, conditions=None, kit=None, start=None, seed=0):
        self.now_ms = 1_000_000
        self.hub = Hub(Identity(bytes(16)))
        self.simulator = Simulator(self.hub.identity, lambda: self.now_ms, seed, start, conditions)
        self.table = self.simulator.table
        self.kit = kit or (Kit() if new else self.simulator.kit)
        self.setup = Setup(self.hub, self.kit, self._keep)
        if new:
            self.simulator.unbox()
        self.wait(2500)

    @property
    def view(self):
        return self.setup.view(self.now_ms).model_dump(mode="json")

    @property
    def page(self):
        return self.view["page"]

    @property
    def ready(self):
        return ready(self.hub, self.kit, self.now_ms)

    def board(self, place):
        return self.simulator.boards[place].id.hex()

    def wait(self, length_ms=1800):
        """Until this long after the last gesture."""
        until_ms = max(self.now_ms, self.table.busy_until_ms) + length_ms
        while self.now_ms < until_ms:
            self.now_ms += 50
            for reading in self.simulator.pump(self.hub, self.now_ms):
                self.setup.feed(reading, self.now_ms)
            self.setup.tick(self.now_ms)

    def send(self, order, **fields):
        action = read_action(envelope("setup", order, **fields), self.setup.actions, Sender.LAPTOP)
        self.setup.act(action, self.now_ms)

    def do(self, order, **fields):
        self.send(order, **fields)
        self.wait(300)

    def open(self, step):
        self.do("open", step=step)

    def stand(self, podium, *blocks, wait_ms=1800):
        self.table.clear()
        for block in blocks:
            self.table.place(block, podium)
        self.wait(wait_ms)

    def name_boards(self, *podiums):
        for podium in podiums or PODIUMS:
            self.do("colour", board=self.board(podium), colour=podium)

    def calibrate(self, **true_g):
        """Says 75 g on each podium, and puts that much unless told otherwise."""
        self.open("scales")
        self.do("tare_all")
        for podium in PODIUMS:
            self.table.put_object(podium, true_g.get(podium, 75))
            self.wait(1500)
            self.do("calibrate", podium=podium, grams=75)
            self.table.remove_object(podium)
        self.wait()

    def cross_check(self):
        self.open("check")
        for podium in PODIUMS:
            self.stand(podium, "elephant")

    def _keep(self, kit):
        self.kit = kit
