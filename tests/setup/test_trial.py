"""The trial run: its marks, what it says to mend, and what it leaves the referee allowed to do."""

import pytest

from podium.setup.trial_script import mark, passes, script
from podium.sim.conditions import Conditions
from podium.tabletop.events import Question
from podium.tabletop.table import Table
from podium.text.errors import Refused
from tests.setup.desk import Desk


def to_mend(desk):
    return {each["podium"]: [one["code"] for one in each["findings"]] for each in desk.page["result"]["podiums"]}


@pytest.mark.parametrize("conditions", [Conditions(), Conditions(weight_only=True, twins=True)], ids=["tags", "twins"])
def test_a_sound_table_passes_within_two_minutes(conditions):
    desk = Desk(conditions=conditions)
    began_ms = desk.now_ms
    desk.run_trial()
    assert [task["mark"] for task in desk.page["tasks"]] == ["right"] * 8
    assert desk.page["result"] == {"passed": True, "podiums": [], "misweighed": []}
    assert desk.now_ms - began_ms < 120_000
    [(labels, _, _)] = desk.reports
    assert [label.kind for label in labels if label.fell] == ["topple"]
    assert all(desk.experience.learnt.cells[podium].weighings for podium in ("red", "yellow", "blue"))
    assert (desk.verdict(), desk.experience.policy("auto", ())) == ("ready", ("charge", None))


def test_a_scale_that_has_changed_since_the_cross_check_is_named_and_must_be_checked_again():
    desk = Desk()
    desk.table._physics.cells["yellow"].counts_per_g *= 1.08
    desk.run_trial()
    assert (to_mend(desk), desk.page["result"]["misweighed"]) == ({"yellow": ["miscounted"]}, [])
    assert (desk.verdict(), desk.view["left"], desk.playable) == ("left", "check", False)
    assert desk.experience.policy("auto", ()) == ("ask", "trial")


def test_a_block_that_has_changed_is_named_and_must_be_weighed_again():
    desk = Desk(conditions=Conditions(weight_only=True))
    desk.table.ballast("elephant", 59)
    desk.run_trial()
    assert (to_mend(desk), desk.page["result"]["misweighed"]) == ({}, ["elephant"])
    assert (desk.verdict(), desk.view["left"]) == ("left", "blocks")
    desk.open("blocks")
    desk.stand("red", "elephant")
    assert (desk.verdict(), desk.kit.blocks["elephant"].grams) == ("ready", pytest.approx(59, abs=0.2))


def test_it_starts_on_empty_podiums_and_waits_for_a_wrong_block_to_be_put_right():
    desk = Desk(start=Table.parse("blue=lion"))
    desk.open("trial")
    with pytest.raises(Refused, match="setup_not_empty"):
        desk.do("start_trial")
    desk.table.clear()
    desk.wait()
    desk.do("start_trial")
    desk.stand("red", "monkey", wait_ms=2500)
    assert (desk.page["doing"], desk.page["surprise"]["grams"]) == (0, pytest.approx(20, abs=0.2))
    desk.stand("red", *desk.page["tasks"][0]["blocks"], wait_ms=2500)
    assert (desk.page["doing"], desk.page["surprise"]) == (1, None)


def test_a_fall_called_for_nothing_fails_the_run_and_one_missed_fall_does_not():
    tasks = {task.kind: task for task in script({"lion": 40, "bear": 50, "seal": 30})}
    bump, topple, dropped = tasks["bump"], tasks["topple"], Question("dropped", ("fell", "nothing"))
    assert mark(bump, True, (bump.after,), None) == "charged"
    assert mark(bump, False, (bump.after,), dropped) == mark(topple, False, (), dropped) == "asked"
    assert (mark(bump, False, (Table(),), None), mark(topple, False, (), None)) == ("wrong", "missed")
    assert passes(["missed", "asked"])
    assert not (passes(["charged"]) or passes(["wrong", "missed"]))
