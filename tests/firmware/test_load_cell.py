"""The HX711 driver, and the faults that other builders have met with that chip."""

import pytest

from podium_fw import pins
from podium_fw.sensed import Motion
from tests.emulators.uart import Uart
from tests.firmware.bench import LINE_US, SLOW_LINE_US, TAGS, Bench, PacedBench, cable_on, hx711


def assert_every_word_right(bench, at_least):
    assert len(bench.samples) >= at_least
    assert all(given == held for given, held in bench.samples)


@pytest.mark.parametrize(("zero_counts", "counts_per_kg"), [(84000, 2150000), (-50000, 2150000), (20000, -1875000)])
def test_weights_of_either_sign(zero_counts, counts_per_kg):
    bench = Bench(None, zero_counts=zero_counts, counts_per_kg=counts_per_kg).run(0.5)
    bench.hub.calibrate("red", zero_counts, counts_per_kg, bench.now_ms)
    bench.run(1).do(grams=46)
    assert bench.run(1).moves_g()[-1] == 46
    assert_every_word_right(bench, 150)


def test_an_interrupt_cannot_stretch_a_clock_pulse():
    """https://github.com/geda/hx711-lopy/issues/2"""
    bench = Bench()
    bench.cell.interrupt_one_in = 5
    assert_every_word_right(bench.run(4), 310)
    assert bench.board.violations == {}


def test_without_the_mask_that_interrupt_would_spoil_words(monkeypatch):
    monkeypatch.setattr(hx711, "disable_irq", lambda: False)
    bench = Bench()
    bench.cell.interrupt_one_in = 5
    bench.run(2)
    assert bench.board.violations["HX711 powered down in mid-word"] > 5
    assert any(given != held for given, held in bench.samples)


@pytest.mark.parametrize("sps", [10, 80])
def test_wild_words_are_neither_moves_nor_blows(sps):
    """https://github.com/bogde/HX711/issues/216"""
    bench = Bench(None, sps=sps).run(2)
    moves, motions = bench.moves_g(), len(bench.heard(Motion))
    bench.cell.wild_one_in = 200 if sps == 80 else 30
    bench.run(20)
    assert bench.health.wild_samples >= 3
    assert bench.moves_g() == moves
    assert len(bench.heard(Motion)) == motions


def test_a_read_that_spans_a_conversion_is_not_believed():
    """https://github.com/bogde/HX711/issues/216"""
    bench = Bench(None).run(1)
    for duration_us in range(20_000, 27_000, 100):
        bench.stall_after_next_sample(duration_us)
        bench.run(0.06)
    assert bench.board.violations["HX711 read spans a conversion"] >= 5
    assert_every_word_right(bench, 250)


@pytest.mark.parametrize("sps", [10, 10.8, 72, 80, 92])
def test_the_rate_is_measured(sps):
    """https://github.com/garethky/klipper/issues/14 and https://github.com/olkal/HX711_ADC/issues/29"""
    bench = Bench(sps=sps).run(2)
    bench.do(grams=46)
    assert bench.run(2).health.samples_per_s == pytest.approx(sps, rel=0.02)
    assert bench.moves_g()[-1] == 46


def test_the_clock_rests_low_and_owes_nothing_to_spi():
    """https://github.com/crjeder/hx711_spi/issues/16: there, MOSI was the clock, and it idled high."""
    bench = Bench()
    assert pins.HX711_SCK not in bench.board.spi_pins
    bench.board.drive(pins.READER_MOSI, 1)
    while bench.now_ms < 1000:
        bench.step()
        assert bench.board.read(pins.HX711_SCK, None) == 0
    assert_every_word_right(bench, 70)


def test_a_chip_that_has_stopped_is_power_cycled():
    bench = Bench(None).run(0.5)
    bench.do(grams=30, faults={"cell.frozen": True})
    assert bench.run(2).moves_g()[-1] == 30


@pytest.mark.parametrize(("fault", "broken"), [("cell.plugged", False), ("cell.dout_shorted", True)])
def test_a_bad_wire_gives_no_samples_until_it_is_mended(fault, broken):
    bench = Bench().run(0.5)
    count = len(bench.samples)
    bench.do(tags=TAGS["pn5180"], faults={fault: broken})
    assert not bench.run(2).health.sampling
    assert len(bench.samples) == count
    assert bench.next_poll() == sorted(TAGS["pn5180"])
    bench.do(faults={fault: not broken})
    assert bench.run(1.5).health.sampling


def test_an_unplugged_cell_is_reported():
    bench = Bench(None)
    bench.cell.cell_plugged = False
    assert bench.run(1).health.saturated


@pytest.mark.parametrize("reader", TAGS)
def test_polling_costs_no_sample_even_as_the_clock_wraps(reader):
    bench = Bench(reader, sps=92, ticks_start_ms=(1 << 30) - 2000).run(0.2)
    before = bench.cell.conversions - len(bench.samples)
    for count in (1, 2, 3, 0):
        bench.do(grams=40 * count, tags=TAGS[reader][:count])
        bench.run(1.2)
    assert bench.moves_g()[-4:] == [40, 80, 120, 0]
    assert bench.cell.conversions - len(bench.samples) <= before + 1  # the last may be waiting
    assert (bench.cell.lost, bench.board.violations) == (0, {})


@pytest.mark.parametrize(("reader", "link"), [("pn5180", "ble"), ("mfrc522", "usb")])
@pytest.mark.parametrize(("line_us", "most_lost"), [(LINE_US, 0), (SLOW_LINE_US, 15)])
def test_the_loop_keeps_up_at_the_boards_own_speed(reader, link, line_us, most_lost):
    bench = PacedBench(reader, sps=92, line_us=line_us, kind=link).run(1)
    before = bench.cell.conversions - len(bench.samples)
    for count in (1, 2, 3, 0):
        bench.do(grams=40 * count, over_ms=400, tags=TAGS[reader][:count])
        bench.run(0.8)
    assert bench.moves_g()[-4:] == [40, 80, 120, 0]
    assert bench.cell.conversions - len(bench.samples) <= before + most_lost + 1  # the last may be waiting
    assert_every_word_right(bench, 340)
    assert not [what for what in bench.board.violations if what.startswith("serial")]


def test_a_hold_up_before_a_write_does_not_overfill_the_uart():
    board = Bench(None).board
    uart = Uart(board)
    cable = cable_on(uart)
    cable.send(bytes(600))
    for rest_us, held_up_us in [(10_000, 9000), (1000, 0)] * 6:
        board.spend(rest_us)
        t_ms = board.now_us // 1000
        board.spend(held_up_us)
        cable.poll(t_ms)
    assert (len(uart.sent), board.violations) == (600, {})
