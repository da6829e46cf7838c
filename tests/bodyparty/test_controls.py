import pytest

from podium.games.buttons import CardLaid, Controls, Tapped
from podium.sim.conditions import Build, Conditions
from podium.tabletop.readings import Reading, Resumed
from podium.tabletop.table import PODIUMS
from podium_fw.sensed import Motion, Resting, Settled, Tags
from tests.bodyparty.party import Simulated

GAME = "body-party"
BOARDS = {
    "80 SPS": Conditions(),
    "10 SPS": Conditions.everywhere(Build(sps=10)),
    "MFRC522": Conditions(reader="rc522"),
    "neighbours' tags": Conditions(neighbour_tags=True),
}


@pytest.fixture(params=BOARDS)
def sensors(request):
    return Simulated(seed=1, conditions=BOARDS[request.param])


def test_a_tap_presses_its_own_podium_once(sensors):
    for podium in PODIUMS * 3:
        sensors.table.tap(podium)
        assert sensors.play() == [Tapped(podium)]


def test_a_bump_presses_nothing(sensors):
    for strength in (0.3, 1, 2, 4, 8):
        sensors.table.bump(strength)
    assert sensors.play() == []


def test_laying_a_card_reads_it_and_neither_that_nor_taking_it_is_a_tap(sensors):
    for podium in PODIUMS:
        sensors.table.lay_card(podium, GAME, "7")
        assert sensors.play() == [CardLaid("7")]
        sensors.table.remove_card(podium)
        assert sensors.play() == []


def test_a_podium_with_a_card_on_it_can_be_tapped(sensors):
    sensors.table.lay_card("blue", GAME, "7")
    sensors.table.tap("blue")
    assert sensors.play() == [CardLaid("7"), Tapped("blue")]


@pytest.mark.parametrize(("boards", "after_ms"), [("80 SPS", 300), ("80 SPS", 800), ("MFRC522", 500), ("10 SPS", 800)])
def test_a_tap_counts_on_the_podium_that_a_card_has_just_left(boards, after_ms):
    sensors = Simulated(seed=1, conditions=BOARDS[boards])
    sensors.table.lay_card("blue", GAME, "7")
    sensors.table.remove_card("blue")
    sensors.table.hurry(800 - after_ms)
    sensors.table.tap("blue")
    assert sensors.play() == [CardLaid("7"), Tapped("blue")]


def test_a_cup_a_leaning_hand_and_the_other_games_card_do_nothing(sensors):
    sensors.table.put_object("red", 120)
    sensors.table.wait(1000)
    sensors.table.remove_object("red")
    sensors.table.rest_hand("blue", 4000)
    sensors.table.lay_card("yellow", "chapito", "7")
    assert sensors.play() == []


class Script:
    """Readings written by hand, for what the simulator does not do."""

    def __init__(self):
        self.controls = Controls({f"0{number}": str(number) for number in range(1, 5)})
        self.events = []
        for podium in PODIUMS:
            self.send(0, podium, Resting(0, 100, 12))

    def send(self, t_ms, podium, message, late_ms=0):
        self.events += self.controls.feed(Reading(podium, t_ms, message), t_ms + late_ms)

    def push(self, t_ms, podium="blue", late_ms=0):
        self.send(t_ms + 100, podium, Motion(((100, 60_000), (50, 200_000), (0, 40_000))), late_ms)
        self.send(t_ms + 100, podium, Settled(0, 100, 100), late_ms)

    def tags(self, t_ms, *numbers, podium="blue", hits=8):
        self.send(t_ms, podium, Tags(tuple((bytes([number]), hits) for number in numbers)))

    def result(self, now_ms):
        return self.events + self.controls.tick(now_ms)


def test_a_double_tap_is_one_press():
    script = Script()
    for t_ms in (1000, 1250, 2000):
        script.push(t_ms)
    assert script.result(2500) == [Tapped("blue")] * 2


def test_two_podiums_pushed_at_once_press_nothing():
    script = Script()
    script.push(1000, "red")
    script.push(1000, "yellow")
    assert script.result(1500) == []


def test_a_tap_that_the_link_held_up_is_dropped():
    script = Script()
    script.push(1000, late_ms=5000)
    assert script.result(6500) == []


@pytest.mark.parametrize("late_ms", [0, 1000])
def test_a_card_too_light_to_weigh_is_still_no_tap(late_ms):
    script = Script()
    script.tags(900, 1)
    script.push(1000)
    script.push(5000, late_ms=late_ms)
    script.tags(5700)
    assert script.result(6500) == [CardLaid("1")]


def test_a_card_is_laid_once_though_it_flickers_or_two_readers_see_it():
    script = Script()
    script.tags(1000, 1)
    script.tags(1100, 1, podium="yellow")
    script.tags(2000, podium="yellow")
    script.tags(3000)
    script.tags(3400, 1)
    assert script.result(5000) == [CardLaid("1")]


def test_a_card_left_lying_is_not_laid_again_after_a_long_drop_out():
    script = Script()
    for t_ms, numbers in ((1000, [1]), (9000, []), (13_000, [1])):
        script.tags(t_ms, *numbers)
    assert script.result(15_000) == [CardLaid("1")]


def test_a_card_that_passes_by_counts_when_it_comes_back_to_stay():
    script = Script()
    script.tags(1000, 1)
    script.tags(1200)
    assert script.result(1550) == []
    script.tags(1600, 1)
    assert script.result(2000) == [CardLaid("1")]


def test_a_stray_read_and_the_whole_pack_are_not_laid():
    script = Script()
    script.tags(1000, 1, hits=1)
    script.tags(3000, 2, 3, 4)
    assert script.result(5000) == []


def test_a_card_that_lay_there_when_the_board_came_back_is_not_laid_again():
    script = Script()
    script.send(1000, "blue", Resumed())
    script.tags(1100, 1)
    script.tags(1500, 1, 2)
    assert script.result(5000) == [CardLaid("2")]
