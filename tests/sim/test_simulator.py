"""The simulator through the firmware's Node, the wire, the Hub and the tracker."""

import pytest

from podium.links import Hub, Identity
from podium.sim.actions import LiftBlocks
from podium.sim.air import LinkFaults
from podium.sim.simulator import Simulator
from podium.tabletop.events import Fell
from podium.tabletop.readings import Resumed
from podium.tabletop.table import Table
from podium.tracker import Tracker

START = Table.parse("red=elephant,lion;yellow=clown")


class Chain:
    def __init__(self, seed=0):
        self.now_ms = 1_800_000_000_000
        self.hub = Hub(Identity(bytes(16)))
        self.simulator = Simulator(self.hub.identity, lambda: self.now_ms, seed, START)
        self.table = self.simulator.table
        self.tracker = Tracker(self.simulator.kit.blocks, START)
        self.readings, self.events = [], []
        self.run(1000)

    def run(self, length_ms):
        until_ms = max(self.now_ms, self.table.busy_until_ms) + length_ms
        while self.now_ms < until_ms:
            self.now_ms += 20
            for reading in self.simulator.pump(self.hub, self.now_ms):
                self.readings.append(reading)
                self.events += self.tracker.feed(reading, self.now_ms)
            self.events += self.tracker.tick(self.now_ms)

    @property
    def falls(self):
        return [event for event in self.events if isinstance(event, Fell)]


def play_a_little(table):
    table.place("seal", "red")
    table.move("red", 2, "yellow")
    table.move("yellow", 3, "blue")


@pytest.mark.parametrize("seed", range(4))
def test_a_restored_table_is_followed_through_hasty_moves_a_bump_and_a_topple(seed):
    chain = Chain(seed)
    assert chain.tracker.tables == (START,)
    play_a_little(chain.table)
    chain.table.bump()
    chain.run(1000)
    assert (chain.tracker.tables, chain.falls) == ((Table.parse("red=elephant;blue=clown,lion,seal"),), [])
    chain.table.topple("blue", 2)
    chain.run(2000)
    assert [fall.by for fall in chain.falls] == ["impact"]
    assert chain.tracker.tables == (chain.table.truth,)


def test_a_bad_link_damages_frames_and_loses_no_move():
    chain = Chain()
    chain.simulator.set_faults(LinkFaults(drop=0.05, double=0.05, corrupt=0.1, delay_ms=80))
    play_a_little(chain.table)
    chain.run(6000)
    assert sum(board.damaged_frames for board in chain.hub.boards(chain.now_ms)) > 0
    assert chain.tracker.tables == (chain.table.truth,)


def test_a_cut_link_goes_offline_and_catches_up():
    chain = Chain()
    chain.simulator.cut("blue", 8000)
    chain.table.place("seal", "blue")
    chain.run(4000)
    assert not chain.hub.podiums(chain.now_ms)["blue"].online
    chain.run(8000)
    assert chain.tracker.tables == (chain.table.truth,)


def test_a_board_that_reboots_keeps_its_calibration_and_its_stack():
    chain = Chain()
    chain.readings.clear()
    chain.simulator.reboot("red")
    chain.run(3000)
    red = chain.hub.podiums(chain.now_ms)["red"]
    assert (red.reboots, round(red.weight_mg / 1000)) == (1, 95)
    assert [reading.podium for reading in chain.readings if isinstance(reading.message, Resumed)] == ["red"]


def test_the_view_shows_the_truth_and_what_the_host_told_the_rings():
    chain = Chain()
    chain.hub.lights("yellow", "turn", chain.now_ms)
    chain.hub.identify("blue", chain.now_ms)
    chain.simulator.act(LiftBlocks(podium="red", count=1), chain.now_ms)
    chain.run(100)
    view = chain.simulator.view(chain.now_ms).model_dump(mode="json")
    assert view["rings"] == {"red": "idle", "yellow": "turn", "blue": "identify"}
    assert (view["stacks"]["red"], view["hand"], view["hand_from"]) == (["elephant"], ["lion"], "red")


def test_a_night_with_the_lid_closed_is_not_sampled():
    chain = Chain()
    chain.now_ms += 8 * 3_600_000
    assert len(chain.simulator.pump(chain.hub, chain.now_ms)) < 20
    chain.table.place("seal", "blue")
    chain.run(4000)
    assert chain.tracker.tables == (chain.table.truth,)
