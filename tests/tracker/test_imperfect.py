import pytest

from tests.tracker.scenarios import SCENARIOS, play


@pytest.mark.parametrize("name", SCENARIOS)
def test_imperfect_builds_and_real_players(name):
    tally = play(SCENARIOS[name], 0, turns=20)  # the `imperfect` benchmark plays 25 times as many
    assert tally["right"] == 20
    assert tally["wrong"] == tally["false"] == 0
    assert name == "10 SPS" or tally["missed"] == 0
