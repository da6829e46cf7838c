"""The host's part in the referee's learning: what it stores, hands back and drops, and the advice that it shows."""

import pytest

from podium.family.experience import Experience
from podium.family.kit import save_kit
from podium.links import Identity
from podium.session.core import SessionOptions
from podium.sim.conditions import Build, Conditions
from podium.sim.simulator import Simulator
from podium.tabletop.table import PODIUMS
from podium.tracker.learnt import Learnt, LearntBlock, LearntCell
from tests.app.bench import STEP_MS, Bench, stack

LEARNT = Learnt(
    {podium: LearntCell(gain=1.01, weighings=9) for podium in ("red", "blue")},
    {block: LearntBlock(share=0.99) for block in ("lion", "seal")},
)


class RealTable(Bench):
    """Simulated podiums that the session takes for real ones, so that it stores what it learns of them."""

    def __init__(self, folder, conditions=None):
        self.podiums = Simulator(Identity.load(folder), lambda: 1_800_000_000_000, conditions=conditions)
        save_kit(folder, self.podiums.kit)
        super().__init__(folder, start=SessionOptions(simulated=False, seed=1))

    @property
    def table(self):
        return self.podiums.table

    def run(self, length_ms):
        for _ in range(length_ms // STEP_MS):
            self.now_ms += STEP_MS
            self.session.feed(self.podiums.pump(self.session.sensors.hub, self.now_ms), self.now_ms)
            self.session.tick(self.now_ms)

    def set_up(self, order, **fields):
        self.session.show_setup(True, self.now_ms)
        self.act("setup", order, **fields)
        self.run(700)

    def calibrate(self, podium):
        self.table.clear()
        self.settle()
        self.set_up("open", step="scales")
        self.set_up("tare_all")
        self.table.put_object(podium, 75)
        self.settle(1500)
        self.set_up("calibrate", podium=podium, grams=75)
        self.table.remove_object(podium)
        self.settle()

    def notices(self):
        return [(each["key"], each["params"]) for each in self.state()["host"]["notices"] if "advice" in each["key"]]


def test_what_play_teaches_is_stored_and_handed_to_the_next_tracker(tmp_path):
    bench = RealTable(tmp_path)
    bench.table._physics.cells["yellow"].counts_per_g *= 1.03
    stack(bench, "red", "elephant", "lion", "seal")
    for source, target in zip(PODIUMS, (*PODIUMS[1:], "red"), strict=True):
        bench.table.move(source, 3, target)
        bench.settle(2000)
    bench.session.close()
    learnt = Experience(tmp_path).learnt
    assert learnt.cells["yellow"].gain / learnt.cells["red"].gain == pytest.approx(1.03, abs=0.01)
    assert RealTable(tmp_path).session.sensors.tracker.learnt.cells["yellow"].gain == pytest.approx(
        learnt.cells["yellow"].gain
    )


def test_the_service_page_shows_it_until_that_podium_or_block_is_taught_again(tmp_path):
    Experience(tmp_path).learn(LEARNT)
    bench = RealTable(tmp_path)
    bench.set_up("open", step="service")
    page = bench.state()["setup"]["page"]
    assert [bool(board["learnt"]) for board in page["boards"]] == [True, False, True]
    assert page["blocks"]["lion"] == {"taught_g": 41, "learnt_g": pytest.approx(40.59)}

    bench.set_up("open", step="blocks")
    bench.set_up("teach_block", block="lion")
    bench.table.place("lion", "blue")
    bench.settle(2000)
    bench.calibrate("red")
    stored = Experience(tmp_path).learnt
    assert ("red" in stored.cells, "lion" in stored.blocks) == (False, False)
    bench.session.show_setup(False, bench.now_ms)
    bench.run(20_000)
    bench.session.close()
    stored = Experience(tmp_path).learnt
    assert (stored.cells.get("red", LearntCell()).gain, stored.cells["blue"].gain) == pytest.approx((1, 1.01))
    assert (stored.blocks.get("lion", LearntBlock()).share, stored.blocks["seal"].share) == pytest.approx((1, 0.99))


def test_advice_is_given_once_and_goes_when_the_podium_is_calibrated_again(tmp_path):
    bench = RealTable(tmp_path, Conditions(builds=dict.fromkeys(("red", "blue"), Build(sps=10))))
    stack(bench, "red", "lion")
    stack(bench, "blue", "seal")
    assert bench.notices() == [("advice_slow", {"podium": "red"}), ("advice_slow", {"podium": "blue"})]
    bench.calibrate("red")
    assert bench.notices() == [("advice_slow", {"podium": "blue"})]
    bench.podiums.refit("red", None)
    bench.run(3000)
    bench.act("host", "dismiss", key="advice_slow")
    bench.session.show_setup(False, bench.now_ms)
    stack(bench, "blue", "bear")
    assert bench.notices() == []


@pytest.mark.parametrize("gain", ["NaN", "0", '"heavy"'])
def test_a_damaged_file_is_kept_aside(tmp_path, gain):
    Experience(tmp_path).learn(LEARNT)
    assert Experience(tmp_path).learnt == LEARNT
    path = tmp_path / "learnt.json"
    path.write_text(path.read_text().replace("1.01", gain))
    assert (Experience(tmp_path).learnt, path.exists()) == (Learnt(), False)
