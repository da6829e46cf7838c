"""Short games on poor scales, or from a second simulation with other hands. Nothing was fitted to them."""

from functools import cache

import pytest

from podium.recordings import raw
from podium.recordings.account import json_rows
from podium.recordings.replay import replay
from tests.rig.score import RAW, RECORDINGS, Tally, truth_of

TROUBLES = RECORDINGS.with_name("troubles")


@cache
def played(name):
    file = TROUBLES / f"{name}{RAW}"
    with raw.reading(file, pytest.fail) as (header, lines):
        rows = list(json_rows(replay(header, lines)))
    return Tally().add(name, truth_of(file), rows), [row["advice"] for row in rows if row["event"] == "advice"]


@pytest.mark.parametrize("name", sorted(file.name.removesuffix(RAW) for file in TROUBLES.glob(f"*{RAW}")))
def test_nobody_pays_for_nothing_and_no_wrong_table_is_sure(name):
    tally, _ = played(name)
    assert tally.count("false_collapse wrong lost phantom") == 0, tally.misses


@pytest.mark.parametrize("name", ["creep-00", "early-00", "gentle-00", "spoiled-00", "tidy-01", "uneven-01", "gain-00"])
def test_the_game_is_followed(name):
    assert played(name)[0].share("right") == 1


@pytest.mark.parametrize(
    ("name", "advice"),
    [("gain-00", "gain"), ("creep-00", "creeps"), ("rubs-00", "rubs"), ("recovers-01", "creeps")],
)
def test_the_poor_podium_is_named_once(name, advice):
    assert played(name)[1] == [advice]


def test_a_twin_out_of_reach_is_asked_about():
    assert played("twin-00")[0].count("asked") == 3


@pytest.mark.parametrize("name", ["gentle-00", "struck-00", "struck-01", "tidy-01", "uneven-00", "uneven-01"])
def test_each_fall_is_charged(name):
    tally, _ = played(name)
    assert tally.count("topple_heard carried_heard struck_heard") == tally.count("topple carried struck") > 0


def test_boards_that_sample_unevenly_are_named():
    assert played("uneven-01")[1] == ["uneven"] * 3
