"""The carrier board as it is ordered, against the firmware, the podium and its page. Only `cad` tests need KiCad."""

import re
from collections import defaultdict

import pytest

from hardware import carrier_fit as fit
from hardware.carrier import board_file, circuit, erc, export, layout, manifest, power, router
from podium_fw import pins
from tests.hardware import gerbers
from tests.tools import ROOT, need

PAGE = "".join((ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("build-reference.md", "hardware.md"))
# Typed from the modules' own pin-outs, so that a slip in circuit.py shows.
PIN_NAMES = {
    "J1": "3V3 EN 36 39 34 35 32 33 25 26 27 14 12 GND 13 9 10 11 5V GND 23 22 1 3 21 GND 19 18 5 17 16 4 0 2 15 8 7 6",
    "J2": "5V 3V3 RST NSS MOSI MISO SCK BUSY GND",
    "J3": "SDA SCK MOSI MISO IRQ GND RST 3V3",
    "J4": "GND DT SCK VCC",
    "J5": "5V DIN GND",
    "J7": "GND 3V3 SCL SDA",
    "U1": "1OE 1A 1Y 2OE 2A 2Y GND 3Y 3A 3OE 4Y 4A 4OE VCC",
    "D1": "K A",
}


@pytest.fixture(scope="module")
def joined():
    """For a pin such as "J1.GND", all the others on its copper."""
    islands, on_island, islands_of = gerbers.islands(), defaultdict(set), defaultdict(set)
    for reference in layout.PLACES:
        for pad in layout.pads(reference):
            name = f"{reference}.{PIN_NAMES.get(reference, '1 2').split()[pad.number - 1]}"
            on_island[islands[pad.at]].add(name)
            if pad.net:
                islands_of[name].add(islands[pad.at])
    assert [name for name, found in islands_of.items() if len(found) > 1] == []  # a second row of holes is live too
    return {name: names - {name} for names in on_island.values() for name in names}


def test_the_files_are_those_on_which_erc_and_drc_were_clean():
    assert manifest.is_fresh(), "run `python -m hardware.carrier`"


def test_moving_a_pin_or_a_hole_calls_for_new_files(monkeypatch):
    for module, name, value in ((circuit, "SPARE_I2C", {"I2C_SDA": 14, "I2C_SCL": 26}), (layout, "HOLES", [(0, 0)])):
        with monkeypatch.context() as patch:
            patch.setattr(module, name, value)
            assert not manifest.is_fresh()


def test_the_copper_takes_each_of_the_firmwares_pins_to_its_part_and_no_other_pin_anywhere(joined):
    wanted = {
        pins.READER_SCK: {"J2.SCK", "J3.SCK"},
        pins.READER_MOSI: {"J2.MOSI", "J3.MOSI"},
        pins.READER_MISO: {"J2.MISO", "J3.MISO"},
        pins.READER_NSS: {"J2.NSS", "J3.SDA"},
        pins.READER_RST: {"J2.RST", "J3.RST"},
        pins.READER_BUSY: {"J2.BUSY"},
        pins.HX711_SCK: {"U1.1A", "R1.1"},
        pins.HX711_DOUT: {"D1.A", "R3.1"},
        pins.RING_DATA: {"U1.2A", "R2.1"},
        pins.BUTTON: {"J6.1"},
        13: {"J7.SDA"},
        26: {"J7.SCL"},
    }
    gpios = [int(name) for name in PIN_NAMES["J1"].split() if name.isdigit()]
    assert {gpio: joined[f"J1.{gpio}"] for gpio in gpios if joined[f"J1.{gpio}"]} == wanted


def test_the_5_volt_parts_are_reached_only_through_the_level_shifting(joined):
    assert joined["J4.SCK"] == {"U1.1Y"}
    assert joined["J4.DT"] == {"D1.K"}
    assert (joined["U1.2Y"], joined["J5.DIN"]) == ({"R5.1"}, {"R5.2"})


def test_each_supply_reaches_its_parts_and_both_kinds_of_capacitor(joined):
    assert joined["J1.5V"] == {"J2.5V", "J5.5V", "U1.VCC", "R4.1", "C1.1", "C4.1"}
    assert joined["J1.3V3"] == {"J2.3V3", "J3.3V3", "J7.3V3", "R3.2", "C2.1", "C5.1"}
    assert joined["J4.VCC"] == {"R4.2", "C3.1", "C6.1"}
    assert joined["J1.GND"] == {
        *(f"{part}.GND" for part in ("J2", "J3", "J4", "J5", "J7", "U1")),
        *(f"{part}.2" for part in ("J6", "R1", "R2", "C1", "C2", "C3", "C4", "C5", "C6")),
        *(f"U1.{pin}" for pin in ("1OE", "2OE", "3OE", "4OE", "3A", "4A")),
    }


@pytest.mark.parametrize("layer", ["F_Cu.gtl", "B_Cu.gbl"])
def test_no_copper_lies_inside_the_readers_coil_or_beside_the_esp32s_antenna(layer):
    corners = [(int(x) / 1e6, int(y) / 1e6) for x, y in re.findall(r"X(-?\d+)Y(-?\d+)D", gerbers.text(layer))]
    assert len(corners) > 1000
    assert [(x, y) for x, y in corners if -16 < x < 10 and abs(y) < 15] == []
    assert [(x, y) for x, y in corners if abs(x - fit.ESP32_X) < 9 and y > 14] == []


def test_the_board_has_the_podiums_outline_and_screw_holes_at_the_cheapest_size():
    corners = {at for edge in gerbers.strokes("Edge_Cuts.gm1") for at in edge}
    assert corners == set(fit.OUTLINE)
    assert set(gerbers.holes("NPTH")) == {*fit.POST_HOLES, *fit.CLAMP_HOLES}
    width, depth = (max(axis) - min(axis) for axis in zip(*corners, strict=True))
    assert max(width, depth) <= 100
    assert f"{width:.0f} × {depth:.0f} mm" in PAGE


def test_no_part_stands_in_the_clamps_place_and_no_tall_one_under_the_reader():
    def within(reference, xs, ys):
        (left, back), (right, front) = layout.PLACES[reference].body
        return left < xs[1] and right > xs[0] and back < ys[1] and front > ys[0]

    on_top = [reference for reference, place in layout.PLACES.items() if not place.underside]
    assert [part for part in on_top if within(part, fit.CLAMP_X, fit.CLAMP_Y)] == []
    reader = (-51, fit.READER_END_X + fit.READER_SHIFT_X), (-20, 20)
    assert [part for part in ("C1", "C2", "C3", "J5", "J6", "J7") if within(part, *reader)] == []


def test_the_rail_holds_on_the_stated_cable_and_not_on_a_thin_one():
    peak_ma = power.total("reference").peak_ma
    assert power.rail_v(power.LOWEST_SUPPLY_V, power.CABLE, peak_ma) >= power.LEAST_RAIL_V
    assert power.rail_v(power.LOWEST_SUPPLY_V, power.CABLE._replace(awg=28), peak_ma) < 2.7
    assert power.board_v(5, power.Cable(1, 24), 1000) == pytest.approx(5 - 0.168 - 0.06 - 0.45)


def test_the_page_shows_the_budget_as_calculated():
    rows = {**power.loads("reference"), "One reference podium": power.total("reference")}
    for name, load in {**rows, "One starter podium": power.total("starter")}.items():
        assert re.search(rf"\| \**{name}[^|]* \| {load.typical_ma} \| {load.peak_ma} \|", PAGE), name
    peak_ma, listed = power.total("reference").peak_ma, []
    for length, awg, volts in re.findall(r"(?m)^\| \**([\d.]+) m, (\d+) AWG[^|]*\|(.*)\|$", PAGE):
        cable = power.Cable(float(length), int(awg))
        steps = [(supply, step) for supply in (5, power.LOWEST_SUPPLY_V) for step in (power.board_v, power.rail_v)]
        assert volts.replace("|", " ").split() == [f"{step(supply, cable, peak_ma):.2f}" for supply, step in steps]
        listed.append(cable)
    assert power.CABLE in listed


def test_the_page_places_every_part():
    assert set(re.findall(r"\b[JURCD]\d\b", PAGE)) == set(circuit.parts())


@pytest.mark.cad
def test_erc_is_clean_and_would_find_two_outputs_joined():
    pytest.importorskip("skidl", reason="needs the cad extra")
    parts = circuit.parts()
    assert erc.faults(parts) == []
    rival = circuit.Part("rival", (circuit.Pin("OUT", "READER_SCK", "OUTPUT"),), ())
    assert "READER_SCK" in erc.faults(parts | {"U2": rival})[0]


@pytest.mark.cad
def test_drc_is_clean_and_would_find_a_missing_track_and_one_under_the_coil(tmp_path):
    need("kicad")
    assert export.write_board(export.BOARD.read_text(encoding="utf-8"), tmp_path) == []
    stray = router.Track((-5, 0), (5, 0), router.TOP, router.SIGNAL_WIDTH, "BUTTON")
    faults = export.write_board(board_file.board(router.Copper([stray], [])), tmp_path)
    assert {"[items_not_allowed]", "[unconnected_items]"} <= {fault.split(":")[0] for fault in faults}
