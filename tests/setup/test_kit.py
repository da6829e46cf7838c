"""The stored kit, and the advice on blocks that weigh too much alike."""

import json
import shutil
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from podium.family.kit import Kit, ScaleProof, TaggedCard, load_kit, save_kit
from podium.setup.ballast import BY_WEIGHT_ALONE, WITH_TAGS, Ballast, advise
from podium.storage import NewerFormat
from podium.tabletop.readings import Block
from podium.tabletop.table import CHARACTERS
from tests.tools import ROOT

FIXTURE = ROOT / "tests" / "fixtures" / "v1" / "kit.json"


def test_the_version_1_kit_opens_and_survives_being_saved(tmp_path):
    shutil.copy(FIXTURE, tmp_path)
    kit = load_kit(tmp_path)
    assert kit.complete and kit.on_trust
    assert (kit.blocks["lion"], kit.blocks["monkey"]) == (Block("E00401FC59487712", 41.0), Block("", 20.0))
    assert (sorted(kit.cards.values()), kit.table_gain) == ([("body-party", "43"), ("chapito", "12")], 1.4)
    for saved in (kit, replace(kit, scales={"c4000000": ScaleProof(0.1, -420_000, True)}, misweighed={"lion"})):
        save_kit(tmp_path, saved)
        assert load_kit(tmp_path) == saved


def test_a_version_2_kit_whose_scales_had_changed_is_not_taken_on_trust(tmp_path):
    shutil.copy(FIXTURE.parents[1] / "since-1.0.0" / "kit-2.json", tmp_path / "kit.json")
    kit = load_kit(tmp_path)
    assert (list(kit.blocks), kit.on_trust) == (["lion"], False)


def test_a_newer_kit_is_refused_and_left_alone(tmp_path):
    (tmp_path / "kit.json").write_text('{"version": 99}')
    with pytest.raises(NewerFormat):
        load_kit(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["kit.json"]


@pytest.mark.parametrize(
    "damage",
    [
        {"blocks": []},
        {"blocks": {"unicorn": {"uid": "", "grams": 30}}},
        {"blocks": {"lion": {"uid": "not hex", "grams": 30}}},
        {"blocks": {"lion": {"uid": "", "grams": "nan"}}},
        {"cards": {"04": None}},
        {"table_gain": 0},
    ],
)
def test_a_damaged_kit_is_kept_aside(tmp_path, damage):
    (tmp_path / "kit.json").write_text(json.dumps(json.loads(FIXTURE.read_text()) | damage))
    assert load_kit(tmp_path) == Kit()
    assert [path.name for path in tmp_path.iterdir()] == ["kit.json.damaged-1"]


def test_a_tag_names_one_thing_and_a_card_has_one_tag():
    card = TaggedCard("chapito", "1")
    kit = Kit().with_card("AA", card).with_card("BB", card)
    assert kit.cards == {"BB": card}
    kit = kit.with_block("lion", Block("BB", 30)).with_block("bear", Block("", 40)).with_block("seal", Block("", 50))
    assert (kit.cards, list(kit.blocks)) == ({}, ["lion", "bear", "seal"])


def test_one_crowded_block_is_the_only_one_to_get_ballast():
    grams = {"lion": 30, "bear": 30.4, "seal": 33, "clown": 36, "monkey": 45}
    assert advise(grams, WITH_TAGS) == [Ballast("bear", "lion", 9)]


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.lists(st.integers(1500, 6000), min_size=9, max_size=9), st.sampled_from([WITH_TAGS, BY_WEIGHT_ALONE]))
def test_following_the_advice_parts_every_block(centigrams, spacing):
    grams = {name: value / 100 for name, value in zip(CHARACTERS, centigrams, strict=True)}
    for block, _, add_g in advise(grams, spacing):
        assert add_g > 0
        grams[block] += add_g
    assert all(heavier - lighter >= spacing.least_g for lighter, heavier in pairwise(sorted(grams.values())))
    assert advise(grams, spacing) == []
