"""Set-up says "ready" only on the evidence, whatever was skipped, repeated or miscounted on the way."""

from random import Random

import pytest

from podium.family.kit import Kit, load_kit, save_kit
from podium.sim.conditions import Conditions
from podium.sim.pieces import taught_grams
from podium.sim.table import SimTable
from podium.tabletop.table import CHARACTERS, PODIUMS
from podium.text.errors import Refused
from tests.setup.desk import Desk

NINE_COINS_G = 67.5


def test_a_failed_cross_check_that_is_skipped_teaches_nothing_and_is_never_ready(tmp_path):
    desk = Desk()
    desk.calibrate(yellow=NINE_COINS_G)
    desk.cross_check()
    assert (desk.page["verdict"], desk.page["odd"]) == ("far", "yellow")
    desk.open("blocks")
    desk.do("teach_block", block="lion")
    desk.stand("yellow", "lion")
    assert (desk.page["doubt"]["kind"], desk.kit.blocks["lion"].grams) == ("unchecked", 41)
    save_kit(tmp_path, desk.kit)
    desk.reopen(load_kit(tmp_path))
    assert (desk.view["step"], desk.verdict(), desk.playable) == ("check", "left", False)

    desk.calibrate()
    desk.cross_check()
    assert desk.verdict() == "ready"


def test_a_platform_rubs_until_a_new_press_and_tug_show_that_it_does_not():
    desk = Desk()
    desk.simulator.refit("blue", "rubs")
    desk.press("blue")
    desk.open("service")
    desk.table.tap("blue")
    desk.table.tap("blue")
    desk.wait()
    desk.reopen()
    assert (desk.verdict(), desk.playable) == ("faults", True)
    desk.open("blocks")
    desk.stand("blue", "lion")
    assert desk.page["doubt"]["kind"] == "rubs"

    desk.simulator.refit("blue", None)
    assert desk.verdict() == "faults"
    desk.press("blue")
    assert (desk.verdict(), desk.view["left"]) == ("left", "check")
    desk.cross_check()
    assert desk.verdict() == "ready"


@pytest.mark.parametrize("block", ["elephant", "strongman"])
def test_the_blocks_are_rescaled_rightly_whichever_is_used_for_the_cross_check(block):
    desk = Desk(conditions=Conditions(weight_only=True))
    desk.calibrate(red=NINE_COINS_G, yellow=NINE_COINS_G, blue=68)
    desk.cross_check(block)
    assert (desk.page["verdict"], desk.playable) == ("new_measure", False)
    desk.do("match")
    assert desk.verdict() == "ready"
    assert worst_error(desk) < 0.01


def test_a_kit_from_before_proofs_were_kept_plays_until_a_scale_changes():
    conditions = Conditions(weight_only=True)
    desk = Desk(kit=SimTable(conditions=conditions).kit(), conditions=conditions)
    assert (desk.playable, desk.verdict(), desk.view["left"]) == (True, "left", "platforms")
    desk.calibrate(**dict.fromkeys(PODIUMS, NINE_COINS_G))
    desk.press()
    desk.cross_check()
    assert (desk.page["verdict"], desk.playable) == ("other_block", False)


def worst_error(desk):
    """The largest share by which any podium reads any block otherwise than it was taught."""
    gains = [desk.table.calibration(p)[1] / desk.simulator.boards[p].flash["counts_per_kg"] for p in PODIUMS]
    shares = [taught_grams(name, desk.table.conditions) / block.grams for name, block in desk.kit.blocks.items()]
    return max(abs(gain * share - 1) for gain in gains for share in shares)


class Muddler:
    """A builder who does the steps in any order, miscounts, picks up the wrong block and agrees to everything."""

    def __init__(self, seed):
        self.random = Random(seed)
        self.desk = Desk(conditions=Conditions(weight_only=seed % 2 == 0), seed=seed)
        self.steps = (self.calibrate, self.calibrate, self.check, self.teach, self.forget, self.rub, self.desk.reopen)

    def calibrate(self):
        coins = self.random.choice([9, 10, 10.3, 10.7, 11])
        podiums = self.random.sample(PODIUMS, self.random.choice([1, 1, 2, 3]))
        self.desk.calibrate(*podiums, **dict.fromkeys(podiums, 7.5 * coins))

    def check(self, block=None):
        self.desk.cross_check(block or self.random.choice(CHARACTERS))
        if self.desk.page["verdict"] in ("differ", "new_measure"):
            self.desk.do("match")

    def teach(self):
        """Those that are not known, or else any two."""
        desk = self.desk
        desk.open("blocks")
        for block in [name for name in CHARACTERS if name not in desk.kit.blocks] or self.random.sample(CHARACTERS, 2):
            desk.do("teach_block", block=block)
            desk.stand(self.random.choice(PODIUMS), block)
            desk.do("insist")

    def forget(self):
        self.desk.do("forget_blocks")

    def rub(self):
        podium = self.random.choice(PODIUMS)
        self.desk.simulator.refit(podium, None if podium in self.desk.simulator.flaws else "rubs")
        self.desk.press(podium)

    def mend(self):
        for podium in list(self.desk.simulator.flaws):
            self.desk.simulator.refit(podium, None)
            self.desk.press(podium)
        self.desk.calibrate()

    def check_as_asked(self):
        self.desk.open("check")
        self.check(self.desk.page["block"])


def walk(seed, length):
    muddler = Muddler(seed)
    desk = muddler.desk
    for step in [*muddler.random.choices(muddler.steps, k=length), muddler.mend, muddler.check_as_asked, muddler.teach]:
        step()
        if desk.verdict() == "ready":
            assert worst_error(desk) < 0.05, (seed, step.__name__)
            assert not desk.simulator.flaws
    assert desk.verdict() == "ready", seed


@pytest.mark.parametrize("seed", range(3))
def test_no_order_of_steps_is_ready_with_a_scale_or_a_block_that_the_referee_could_not_learn(seed):
    walk(seed, 7)


def test_a_refused_action_leaves_the_question_standing():
    desk = Desk(kit=Kit())
    desk.table.put_object("red", 75)
    desk.wait()
    desk.open("scales")
    desk.do("tare_all")
    for order, fields in [("calibrate", {"podium": "red", "grams": 75}), ("open", {"step": "nowhere"})]:
        with pytest.raises(Refused):
            desk.do(order, **fields)
    assert desk.view["query"]["kind"] == "loaded"
    desk.do("answer", go_ahead=True)
    assert desk.page["tared"] == list(PODIUMS)
