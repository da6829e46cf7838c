"""The ring and the button, as the host and a player see them."""

import pytest

from podium_fw import control, pins
from tests.firmware.bench import SETTINGS, Bench

OFF = (0, 0, 0)


@pytest.fixture
def bench():
    return Bench(None).run(0.5)


def film(bench, seconds):
    """The ring, 20 times a second."""
    return [tuple(bench.run(0.05).board.leds) for _ in range(int(seconds * 20))]


def lights(bench, effect):
    bench.hub.lights("red", effect, bench.now_ms)
    bench.run(0.1)


@pytest.mark.parametrize(("colour", "lit"), [("red", [0]), ("yellow", [0, 1]), ("blue", [2])])
def test_a_connected_podium_glows_in_its_colour(colour, lit):
    (frame,) = set(film(Bench(None, {**SETTINGS, "colour": colour}).run(0.5), 0.5))
    (led,) = set(frame)
    assert len(frame) == pins.RING_LEDS
    assert [channel for channel in range(3) if led[channel] > max(led) / 2] == lit


def test_a_frame_garbled_on_the_wire_is_soon_repainted(bench):
    glow = bench.board.leds
    bench.board.leds = [(255, 0, 255)] * pins.RING_LEDS
    assert bench.run(1.1).board.leds == glow


def test_the_ring_turns_while_the_host_is_away(bench):
    glow = film(bench, 0.1)
    bench.wire.cut = True
    assert len(set(film(bench.run(11), 1))) == 4
    bench.wire.cut = False
    assert film(bench.run(2), 0.1) == glow


def test_a_radio_fault_blinks(bench):
    bench.wire.cut = True
    bench.node.links[0].fault = "wifi_password"
    frames = set(film(bench.run(11), 1))
    assert len(frames) == 2
    assert (OFF,) * pins.RING_LEDS in frames


def test_every_effect_looks_different_and_stays_within_the_power_budget():
    looks = set()
    for effect in control.EFFECTS:
        bench = Bench(None, {**SETTINGS, "colour": "blue"}).run(0.3)
        bench.hub.lights("blue", effect, bench.now_ms)
        frames = film(bench.run(0.1), 0.4)
        assert max(sum(map(sum, frame)) for frame in frames) * 20 / 255 + pins.RING_LEDS <= 100  # mA
        looks.add(frozenset(frames))
    assert len(looks) == len(control.EFFECTS)


@pytest.mark.parametrize("lasting", ["turn", "yes", "no", "drop"])
def test_a_passing_effect_gives_way_to_the_lasting_one(bench, lasting):
    lights(bench, lasting)
    steady = set(film(bench, 0.2))
    lights(bench, "fall")
    assert set(film(bench, 0.5)) != steady
    assert set(film(bench.run(2), 1)) == steady


def test_the_host_can_make_a_podium_blink(bench):
    bench.hub.identify("red", bench.now_ms)
    assert {frame[0] for frame in film(bench.run(0.1), 1)} == {OFF, (20, 20, 20)}


def test_a_bouncing_press_counts_once(bench):
    presses = []
    bench.node.press = lambda: presses.append(bench.now_ms)
    for down_ms in (3, 8, 200, 5, 2):
        bench.do(press_ms=down_ms)
        bench.run(down_ms / 1000 + 0.006)
    bench.run(0.2)
    assert len(presses) == 1


def test_the_host_hears_a_press(bench):
    bench.do(press_ms=100)
    assert 500 < bench.run(0.5).hub.podiums(bench.now_ms)["red"].pressed_ms < 800
