"""Which printed card is meant: by its typed id, or by its tag."""

import pytest

from podium.games.card_ids import find_card_id
from podium.games.showings import ShownCards
from podium.tabletop.readings import Reading, Resumed
from podium_fw.sensed import Settled, Tags
from tests.chapito.evening import refused

IDS = ("7", "70", "A7", "Éléphant-12", "012", "x" * 40)


@pytest.mark.parametrize(
    ("meant", "spellings"),
    [
        ("7", ["07", "#7", " # 07 ", "n°7", "No. 7", "card 7", "Carte n° 7", "7.0", "７"]),
        ("A7", ["a7", "#a7", "A 07", "a-7"]),
        ("Éléphant-12", ["elephant 12"]),
        ("012", ["12", "#012"]),
        ("x" * 40, ["X" * 40]),
        (None, ["", "#", "0", "77", "b7", "7" * 5000]),
    ],
)
def test_an_id_is_found_however_it_is_typed(meant, spellings):
    assert {find_card_id(typed, IDS) for typed in spellings} == {meant}


def test_two_ids_that_differ_only_in_spelling_must_be_typed_exactly():
    assert [find_card_id(typed, ("7", "007")) for typed in ("7", "#007")] == ["7", "007"]
    with refused("which_card"):
        find_card_id("07", ("7", "007"))


def shown_at_s(*happenings):
    """Each is (seconds, podium, what): a number of hits, or another message."""
    showings, shown = ShownCards({"C7": "7"}), []
    for at_s, podium, what in happenings:
        message = Tags(((b"\xc7", what),) if what else ()) if isinstance(what, int) else what
        shown += [at_s for _ in showings.feed(Reading(podium, round(at_s * 1000), message))]
    return shown


def stays(*spans_s):
    return [each for came_s, went_s in spans_s for each in ((came_s, "red", 8), (went_s, "red", 0))]


def test_a_card_held_up_again_and_again_counts_each_time():
    assert shown_at_s(*stays((0, 1.5), (4, 5.5), (12, 13.5), (100, 101), (103, 104))) == [0, 4, 12, 100, 103]


def test_a_card_left_on_a_podium_counts_once_whatever_its_drop_outs():
    assert shown_at_s(*stays((0, 2), (2.7, 6), (9, 30), (50, 120), (175, 200))) == [0]


def test_a_faint_read_or_a_second_reader_is_no_new_showing():
    flicker = [(0, "red", 1), (1, "red", 8), (2, "red", 1), (20, "blue", 8), (21, "red", 0), (40, "red", 8)]
    assert shown_at_s(*flicker) == [1]


def test_a_card_that_the_scale_felt_picked_up_counts_again_at_once():
    laid, taken = (0.5, "red", Settled(41_600, 50, 200)), (299.8, "red", Settled(40_000, 50, 200))
    assert shown_at_s((0, "red", 8), laid, taken, (300, "red", 0), (302, "red", 8)) == [0, 302]


def test_a_card_that_lay_there_when_the_link_came_up_is_not_being_shown():
    assert shown_at_s((0, "red", Resumed()), *stays((0.2, 1), (4, 9))) == []
