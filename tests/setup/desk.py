"""A set-up on simulated podiums and a fake clock, and a builder who follows it."""

from dataclasses import replace

from podium.family.experience import Experience
from podium.family.kit import Kit
from podium.links import Hub, Identity
from podium.messages import Sender, read_action
from podium.setup.context import SetupContext
from podium.setup.readiness import playable
from podium.setup.wizard import Wizard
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
        if not new and not self.kit.on_trust:
            self.kit = replace(self.kit, scales=self.simulator.kit.scales)
        self.experience = Experience()
        self.reports = []
        self._open()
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
    def playable(self):
        return playable(self.hub, self.kit, self.now_ms)

    def verdict(self):
        """The last step's, with the podiums cleared."""
        self.table.clear()
        self.send("open", step="finish")
        self.wait(600)
        return self.page["verdict"]

    def reopen(self, kit=None):
        """As after the host has been restarted."""
        self.kit = kit or self.kit
        self._open()
        self.wait(1000)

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
        if self.setup._context.gauges[podium].load_g is None:  # noise made the board settle twice
            self.wait(1500)

    def name_boards(self, *podiums):
        for podium in podiums or PODIUMS:
            self.do("colour", board=self.board(podium), colour=podium)

    def calibrate(self, *podiums, **true_g):
        """Says 75 g on each podium, and puts that much unless told otherwise."""
        self.table.clear()
        self.wait(600)
        self.open("scales")
        self.do("tare_all")
        self.do("answer", go_ahead=True)
        for podium in podiums or PODIUMS:
            self.table.put_object(podium, true_g.get(podium, 75))
            self.wait(1500)
            self.do("calibrate", podium=podium, grams=75)
            self.do("answer", go_ahead=True)
            self.table.remove_object(podium)
        self.wait()

    def press(self, *podiums):
        self.table.clear()
        self.open("platforms")
        self.wait(600)
        for podium in podiums or PODIUMS:
            self.table.press_and_tug(podium)
        self.wait(1200)

    def cross_check(self, block="elephant"):
        self.open("check")
        for podium in PODIUMS:
            self.stand(podium, block)

    def run_trial(self):
        """Does as it is asked, and says so when that is doubted."""
        self.open("trial")
        self.do("start_trial")
        table = self.table
        for index, task in enumerate(self.page["tasks"]):
            kind, podium, blocks = task["kind"], task["podium"], task["blocks"]
            if kind in ("gentle", "firm"):
                table.take(*blocks)
                table.set_down(podium, gently=kind == "gentle")
            elif kind == "carry":
                table.move(next(name for name, stack in table.truth.items() if stack), len(blocks), podium)
            elif kind == "topple":
                table.topple(podium, len(blocks))
            else:
                table.bump() if kind == "bump" else table.clear()
            self.wait(2500 if task["after"] and blocks else 4000)
            if self.page["doing"] == index and not self.page["surprise"]:
                self.wait(5500)
            if self.page["doing"] == index:
                self.do("insist")
        self.wait(100)

    def _open(self):
        context = SetupContext(
            self.hub, self.kit, self._keep, self.experience, lambda *report: self.reports.append(report)
        )
        self.setup = Wizard(context, None, self.now_ms)

    def _keep(self, kit):
        self.kit = kit
