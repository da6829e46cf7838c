"""Board time wraps every 12.4 days. Whatever lasts hours or months, the next move is heard, at its own time."""

import pytest

from podium_fw import control, ticks
from podium_fw.sensed import Motion, Resting, Settled
from tests.links.rig import Rig

HOUR_MS = 3_600_000
DAY_MS = 24 * HOUR_MS
WRAP_MS = ticks.MASK + 1
SPELLS_MS = {
    "3 hours": 3 * HOUR_MS,
    "6 days": 6 * DAY_MS,
    "7 days": 7 * DAY_MS,
    "12 days": 12 * DAY_MS,
    "just under a wrap": WRAP_MS - 20_224,
    "just over a wrap": WRAP_MS + 20_176,
    "19 days": 19 * DAY_MS,
    "100 days": 100 * DAY_MS,
}
any_spell = pytest.mark.parametrize("spell_ms", SPELLS_MS.values(), ids=SPELLS_MS)


def played(rig):
    rig.load(0, 46)
    return rig


def let_pass(rig, spell_ms, sampling=True):
    """The board runs for a moment in each day, and is taken to do the same in between."""
    for _ in range(spell_ms // DAY_MS + 1):
        rig.now_ms += spell_ms // (spell_ms // DAY_MS + 1) // 4 * 4
        if sampling:
            rig.run(24)
        else:
            rig.exchange()


def assert_a_blow_and_a_move_are_heard(rig):
    rig.readings.clear()
    began_ms = rig.now_ms
    rig.load(150, 110, each_ms=24)
    rig.load(90, each_ms=1200)
    assert {type(reading.message) for reading in rig.readings} == {Motion, Settled, Resting}
    assert all(began_ms <= reading.t_ms <= rig.now_ms for reading in rig.readings)
    (settled,) = [reading for reading in rig.readings if isinstance(reading.message, Settled)]
    assert (round(settled.message.weight_mg / 1000), settled.t_ms - began_ms < 400) == (90, True)


@any_spell
def test_a_table_that_nobody_touches(spell_ms):
    rig = played(Rig())
    let_pass(rig, spell_ms)
    assert_a_blow_and_a_move_are_heard(rig.run(1200))


@any_spell
@pytest.mark.parametrize("speed", [1 - 50e-6, 1 + 50e-6], ids=["slow crystal", "fast crystal"])
def test_a_link_that_is_cut(spell_ms, speed):
    rig = played(Rig(speed=speed))
    rig.wire.cut = True
    rig.load(70)
    let_pass(rig, spell_ms)
    rig.wire.cut = False
    assert rig.run(2400).steps() == ["resumed", 0, 46, 70]
    assert_a_blow_and_a_move_are_heard(rig)


def test_a_move_made_early_in_a_long_cut_is_not_taken_for_a_new_one():
    rig = played(Rig())
    rig.wire.cut = True
    rig.load(70)
    moved_ms = rig.now_ms
    let_pass(rig, 10 * DAY_MS)
    rig.wire.cut = False
    settled = [reading for reading in rig.run(2400).readings if isinstance(reading.message, Settled)]
    assert abs(settled[-1].t_ms - moved_ms) < 1000


@pytest.mark.parametrize("spell_ms", [3 * HOUR_MS, 7 * DAY_MS, 100 * DAY_MS])
@pytest.mark.parametrize("clock", ["board", "host"])
def test_a_spell_that_only_one_clock_counts(spell_ms, clock):
    """A laptop's clock stands still in its sleep, and is put right some time after the boards are heard again."""
    rig = played(Rig())
    rig.boot_ticks += spell_ms if clock == "board" else -spell_ms
    rig.now_ms += spell_ms if clock == "host" else 0
    assert_a_blow_and_a_move_are_heard(rig.run(2400))


@pytest.mark.parametrize("spell_ms", [7 * DAY_MS, 19 * DAY_MS])
def test_a_load_cell_that_was_unplugged_while_streaming(spell_ms):
    rig = played(Rig())
    rig.hub.stream("red", True, rig.now_ms)
    rig.run(140)
    let_pass(rig, spell_ms, sampling=False)
    rig.readings.clear()
    assert {control.RawCounts, Resting} <= {type(reading.message) for reading in rig.run(4000).readings}


@pytest.mark.parametrize("lost", [1000, 40_000, 65_000, 100_000])
def test_a_cut_in_which_the_message_numbers_go_round(lost):
    """A tag that flickers at the edge of a reader's reach makes 29,000 messages a day."""
    rig = played(Rig())
    rig.wire.cut = True
    let_pass(rig, 3 * DAY_MS)
    rig.node.outbox.floor = (rig.node.outbox.floor + lost) & 0xFFFF
    rig.wire.cut = False
    assert rig.run(2400).steps() == ["resumed", 0, 46, "resumed", 46]
    assert_a_blow_and_a_move_are_heard(rig)


@pytest.mark.parametrize("gap", [-65_536, -1, 0, 1, 7 * DAY_MS, WRAP_MS - 65_537])
@pytest.mark.parametrize("then", [0, 5, WRAP_MS // 2, ticks.MASK])
def test_since(then, gap):
    assert ticks.since((then + gap) % WRAP_MS, then) == gap
