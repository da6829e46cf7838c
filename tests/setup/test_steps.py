"""Each step of the set-up, with the slips that a builder makes."""

import pytest

from podium.family.kit import Kit
from podium.setup.wizard import STEPS
from podium.sim.actions import PressButton
from podium.sim.conditions import Build, Conditions
from podium.sim.table import SimTable
from podium.tabletop.readings import Block
from podium.tabletop.table import CHARACTERS, PODIUMS, Table
from podium.text.errors import Refused
from tests.setup.desk import Desk


@pytest.mark.parametrize(
    "conditions",
    [
        Conditions(neighbour_tags=True, nearby_tags=True),
        Conditions(reader="rc522", builds=dict.fromkeys(PODIUMS, Build(sps=10, drift_g_per_min=0.5))),
    ],
    ids=["reference", "cheap"],
)
def test_new_boards_and_unknown_blocks_end_up_known(conditions):
    desk = Desk(new=True, conditions=conditions)
    assert not desk.playable
    desk.name_boards()
    desk.calibrate()
    desk.press()
    desk.cross_check()
    if desk.page["verdict"] == "differ":
        desk.do("match")
    desk.open("blocks")
    for turn, block in enumerate(CHARACTERS):
        assert desk.page["target"] == block
        desk.stand(PODIUMS[turn % 2], block, wait_ms=2500)
    assert desk.page["ballast"] == []
    assert desk.verdict() == "ready"
    for name, true in desk.simulator.kit.blocks.items():
        assert desk.kit.blocks[name].uid == true.uid
        assert desk.kit.blocks[name].grams == pytest.approx(true.grams, abs=0.3)


def test_a_new_board_shows_which_it_is_by_its_button_and_its_ring():
    desk = Desk(new=True)
    desk.simulator.act(PressButton(podium="red"), desk.now_ms)
    desk.wait(300)
    assert [board["id"] for board in desk.page["boards"] if board["pressed"]] == [desk.board("red")]
    desk.do("identify", board=desk.board("red"))
    assert desk.simulator.boards["red"].ring == "identify"


def test_giving_a_board_a_colour_takes_it_from_the_one_that_had_it():
    desk = Desk()
    desk.do("colour", board=desk.board("red"), colour="blue")
    assert not desk.view["done"]["boards"]
    desk.do("colour", board=desk.board("blue"), colour="red")
    desk.wait()
    assert desk.view["done"]["boards"]
    assert [board.flash["colour"] for board in desk.simulator.boards.values()] == ["blue", "yellow", "red"]


def test_calibration_refuses_a_wrong_figure_and_a_hand():
    desk = Desk(conditions=Conditions.everywhere(Build(cell_kg=1)))
    before = dict(desk.simulator.boards["red"].flash)
    desk.open("scales")
    desk.do("tare_all")
    desk.table.put_object("red", 750)
    desk.wait()
    with pytest.raises(Refused, match="setup_too_heavy"):
        desk.do("calibrate", podium="red", grams=75)
    desk.table.rest_hand("red", 3000)
    desk.table.busy_until_ms = desk.now_ms
    desk.wait(600)
    with pytest.raises(Refused, match="setup_moving"):
        desk.do("calibrate", podium="red", grams=750)
    assert desk.simulator.boards["red"].flash["counts_per_kg"] == before["counts_per_kg"]


@pytest.mark.parametrize(
    "build",
    [Build(), Build(cell_kg=1, fault="rubbing"), Build(cell_kg=1, drift_g_per_min=12)],
    ids=["sound", "rubbing", "drifting"],
)
def test_an_empty_podium_is_never_taken_for_the_known_weight(build):
    desk = Desk(new=True, conditions=Conditions(builds={"red": build}))
    desk.name_boards("red")
    desk.open("scales")
    desk.do("tare_all")
    desk.table.put_object("red", 20)
    desk.table.remove_object("red")
    desk.wait(25_000 if build.drift_g_per_min else 1800)
    with pytest.raises(Refused, match="setup_too_light"):
        desk.do("calibrate", podium="red", grams=20)


@pytest.mark.parametrize("cell_kg", [1, 3, 5])
def test_the_lightest_known_weight_calibrates_any_cell(cell_kg):
    desk = Desk(new=True, conditions=Conditions.everywhere(Build(cell_kg=cell_kg)))
    desk.name_boards("blue")  # a builder tries the first podium before making the others
    desk.open("scales")
    desk.do("tare_all")
    desk.table.put_object("blue", 20)
    desk.wait()
    desk.do("calibrate", podium="blue", grams=20)
    assert desk.simulator.boards["blue"].flash["counts_per_kg"] == pytest.approx(
        desk.table.calibration("blue")[1], 0.01
    )
    assert not desk.view["done"]["scales"]


@pytest.mark.parametrize(("step", "order"), [("scales", "tare_all"), ("service", "tare")])
def test_a_loaded_podium_is_set_to_zero_only_on_the_users_word(step, order):
    desk = Desk(start=Table.parse("blue=lion"))
    desk.open(step)
    for go_ahead, grams in [(False, 41), (True, 0)]:
        desk.do(order, board=desk.board("blue"))
        assert desk.view["query"] == {"kind": "loaded", "podium": "blue", "grams": pytest.approx(41, abs=0.2)}
        desk.do("answer", go_ahead=go_ahead)
        assert (desk.view["query"], desk.view["grams"]["blue"]) == (None, pytest.approx(grams, abs=0.2))


def test_taking_off_a_weight_that_was_tared_is_queried_and_never_ends_in_ready():
    desk = Desk()
    desk.table.put_object("red", 75)
    desk.wait()
    desk.open("scales")
    desk.do("tare_all")
    desk.do("answer", go_ahead=True)
    desk.table.remove_object("red")
    desk.wait()
    desk.do("calibrate", podium="red", grams=75)
    assert (desk.view["query"]["kind"], desk.page["fresh"]) == ("other_weight", [])
    desk.do("answer", go_ahead=True)
    desk.open("finish")
    assert (desk.page["verdict"], desk.page["off_zero"]) == ("left", {"red": pytest.approx(75, abs=0.2)})


def test_a_tare_that_a_board_cannot_take_is_said():
    desk = Desk(conditions=Conditions(builds={"blue": Build(fault="cell_unplugged")}))
    desk.open("scales")
    desk.do("tare_all")
    assert (desk.view["trouble"], desk.page["tared"]) == ("moving", [])


@pytest.mark.parametrize(("true_g", "verdict"), [(75, "agree"), (76.5, "differ"), (82.5, "far")])
def test_the_cross_check_finds_a_podium_that_was_calibrated_wrongly(true_g, verdict):
    desk = Desk(kit=Kit())
    desk.calibrate(yellow=true_g)
    desk.cross_check()
    assert desk.page["verdict"] == verdict


def test_podiums_are_matched_to_a_block_that_is_already_taught():
    desk = Desk()
    desk.calibrate(red=77, yellow=77, blue=76)
    assert not desk.playable
    desk.cross_check()
    desk.do("match")
    assert (desk.page["verdict"], desk.playable) == ("matched", True)
    for podium, board in desk.simulator.boards.items():
        assert board.flash["counts_per_kg"] == pytest.approx(desk.table.calibration(podium)[1], rel=0.002)


def test_a_table_with_no_reader_plays_with_twins_advises_ballast_and_takes_readers_later():
    desk = Desk(kit=Kit(), conditions=Conditions(weight_only=True, twins=True))
    assert (desk.view["reads_tags"], [board["findings"] for board in desk.page["boards"]]) == (False, [[]] * 3)
    desk.open("blocks")
    queried = []
    for block in CHARACTERS:
        desk.stand("red", block)
        if doubt := desk.page["doubt"]:
            queried.append((block, doubt["kind"], doubt["other"]))
            desk.do("insist")
    assert queried == [("bear", "same_weight", "lion"), ("acrobat", "same_weight", "clown")]
    assert (desk.kit.complete, desk.view["done"]["blocks"], desk.playable) == (True, True, True)
    assert [{item["block"], item["like"]} for item in desk.page["ballast"]] == [{"clown", "acrobat"}, {"lion", "bear"}]
    for advice in desk.page["ballast"]:
        desk.table.clear()
        desk.table.ballast(advice["block"], desk.kit.blocks[advice["block"]].grams + advice["add_g"])
        desk.do("teach_block", block=advice["block"])
        desk.stand("blue", advice["block"])
    assert (desk.page["ballast"], desk.playable) == ([], True)

    desk.table.clear()
    del desk.simulator.boards["yellow"].flash["reader"]
    desk.simulator.reboot("yellow")
    desk.wait(2500)
    for block in reversed(CHARACTERS):
        desk.stand("yellow", block)
    tags = {name: block.uid for name, block in SimTable().kit().blocks.items()}
    assert ({name: block.uid for name, block in desk.kit.blocks.items()}, desk.playable) == (tags, True)


def test_whatever_is_put_down_after_the_teaching_gets_an_answer():
    desk = Desk()
    desk.reopen(desk.kit.with_block("lion", Block("04AA", 41)))
    desk.open("blocks")
    desk.stand("red", "seal")
    assert desk.page["standing"] == "seal"
    desk.stand("red", "lion")
    assert desk.page["doubt"]["kind"] == "unknown_tag"
    desk.table.clear()
    desk.table.put_object("red", 75)
    desk.wait(3000)
    assert desk.page["doubt"]["kind"] == "unknown_weight"


@pytest.mark.parametrize(
    ("build", "found", "sound"),
    [
        (Build(), [], True),
        (Build(sps=10), ["slow"], True),
        (Build(fault="noisy_supply"), ["noisy"], False),
        (Build(fault="no_5v"), ["no_5v"], False),
    ],
)
def test_the_last_step_is_ready_only_with_no_fault_standing(build, found, sound):
    desk = Desk(conditions=Conditions(builds={"blue": build}))
    desk.open("finish")
    desk.wait(2000)
    listed = [finding["code"] for podium in desk.page["podiums"] for finding in podium["findings"]]
    assert (listed, desk.page["verdict"] == "ready") == (found, sound)


def test_a_reader_is_untested_until_it_reads_a_tag_and_coins_do_not_make_it_dead():
    desk = Desk(conditions=Conditions(builds={"blue": Build(fault="reader_dead")}))
    desk.open("service")
    desk.table.put_object("yellow", desk.kit.blocks["seal"].grams)
    desk.table.place("lion", "red")
    desk.wait(3000)
    found = [(board["reader_untested"], board["findings"]) for board in desk.page["boards"]]
    assert found == [(False, []), (True, []), (True, [])]
    desk.table.clear()
    desk.cross_check()
    desk.open("finish")
    assert [(each["podium"], each["findings"][0]["code"]) for each in desk.page["podiums"]] == [
        ("blue", "reader_blind")
    ]


def test_a_block_left_standing_or_shown_twice_is_not_taught_as_the_next():
    desk = Desk(kit=Kit())
    desk.open("blocks")
    desk.stand("red", "elephant", wait_ms=6000)
    assert (list(desk.kit.blocks), desk.page["occupied"]) == (["elephant"], ["red"])
    desk.stand("blue", "elephant")
    assert desk.page["doubt"] == {"kind": "other_block", "other": "elephant", "can_insist": True}
    desk.do("insist")
    assert (list(desk.kit.blocks), desk.page["target"]) == (["lion"], "elephant")


def test_blocks_that_stand_when_the_step_opens_are_not_taught():
    desk = Desk(kit=Kit(), start=Table.parse("red=seal"))
    desk.open("blocks")
    desk.wait()
    assert desk.kit.blocks == {}


def test_two_tags_teach_nothing_and_no_tag_needs_a_word_from_the_user():
    desk = Desk(kit=Kit(), conditions=Conditions(builds={"blue": Build(fault="reader_dead")}))
    desk.open("blocks")
    desk.stand("red", "elephant", "lion")
    desk.do("insist")
    assert (desk.page["doubt"]["kind"], desk.kit.blocks) == ("several_tags", {})
    desk.stand("blue", "elephant", wait_ms=3000)
    assert desk.page["doubt"]["kind"] == "no_tag"
    desk.do("insist")
    assert desk.page["blocks"]["elephant"] == {"grams": pytest.approx(54, abs=0.1), "tagged": False}


@pytest.mark.parametrize(("reader", "floors"), [("pn5180", 2), ("rc522", 1)])
def test_the_reach_of_each_reader_is_measured(reader, floors):
    desk = Desk(conditions=Conditions(reader=reader, builds={"blue": Build(fault="reader_dead")}))
    desk.open("reach")
    desk.stand("red", *desk.page["stack"], wait_ms=4000)
    desk.table.move("red", 4, "blue")
    desk.wait(4000)
    assert desk.page["floors"] == {"red": floors, "blue": 0}


def test_cards_are_taught_in_turn_beside_a_block_and_a_bank_card_and_a_repeat_is_queried():
    desk = Desk(start=Table.parse("red=lion"), conditions=Conditions(bank_card=True))
    true_cards = desk.kit.cards
    desk.open("cards")
    desk.do("forget_cards", game="chapito")
    assert list(desk.page["taught"]) == ["body-party"]
    desk.do("teach_cards", game="chapito", cards=["1", "2", "3"])
    desk.wait(10_000)
    for card in ("1", "1"):
        desk.table.show_card("red", "chapito", card)
        desk.wait(800)
    assert desk.page["doubt"] == {"kind": "other_card", "other": "1", "can_insist": True}
    desk.do("skip_card")
    desk.table.lay_card("blue", "chapito", "3")
    desk.wait()
    assert (desk.page["taught"]["chapito"], desk.page["target"]) == (["1", "3"], None)
    assert desk.kit.cards.items() <= true_cards.items()


def test_a_card_shown_while_the_host_stalls_is_still_taught():
    desk = Desk(kit=Kit())
    desk.open("cards")
    desk.do("teach_cards", game="chapito", cards=["1"])
    desk.table.show_card("red", "chapito", "1")
    desk.now_ms += 3000
    desk.wait(50)
    assert desk.page["taught"] == {"chapito": ["1"]}


def test_a_table_gain_that_release_1_stored_outlives_starting_over():
    desk = Desk(kit=Kit({"lion": Block("", 41)}, table_gain=1.4))
    desk.do("start_over")
    assert (desk.kit.blocks, desk.kit.table_gain) == ({}, 1.4)


def test_the_service_page_plots_raw_weight_and_names_tags_until_it_is_closed():
    desk = Desk(conditions=Conditions(builds={"blue": Build(fault="no_5v")}))
    desk.open("service")
    desk.stand("red", "lion")
    red, _, blue = desk.page["boards"]
    assert (red["plot"][0][1], red["plot"][-1][1]) == pytest.approx((0, 41), abs=0.5)
    assert [tag["block"] for tag in red["tags"]] == ["lion"]
    assert (red["findings"], [finding["code"] for finding in blue["findings"]]) == ([], ["no_5v"])
    desk.setup.close(desk.now_ms)
    desk.simulator.pump(desk.hub, desk.now_ms + 200)
    later = desk.simulator.pump(desk.hub, desk.now_ms + 2000)
    assert {type(reading.message).__name__ for reading in later} == {"Resting"}


@pytest.mark.parametrize("new", [True, False])
def test_any_action_in_any_step_is_taken_or_refused(new):
    desk = Desk(new=new)
    orders = (
        "colour identify tare tare_all calibrate match teach_block insist teach_cards skip_card forget_cards answer"
    )
    junk = [None, [], "x" * 100, -1e99, "red"]
    names = ("board", "colour", "podium", "grams", "block", "game", "cards", "step")
    for step in STEPS:
        desk.open(step)
        for order in [*orders.split(), "open", None, {}]:
            for value in junk:
                try:
                    desk.send(order, **dict.fromkeys(names, value))
                except Refused as refusal:
                    assert refusal.key.startswith(("bad_request", "setup_"))
        assert desk.view["step"] == step
