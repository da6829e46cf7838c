"""The committed sheets, read as a builder reads them, against the firmware's pin map."""

import math
from itertools import combinations, pairwise, product
from xml.etree import ElementTree

from hardware.carrier import circuit, export, modules
from podium_fw import pins

STRAPPING = {0, 2, 5, 12, 15}
INPUT_ONLY = set(range(34, 40))
USB_FLASH_OR_PSRAM = {1, 3, 6, 7, 8, 9, 10, 11, 16, 17}
ON_THE_HEADER = {*range(20), 21, 22, 23, 25, 26, 27, *range(32, 37), 39}

SCALE = [("GND", "GND"), (pins.HX711_DOUT, "DT"), (pins.HX711_SCK, "SCK"), ("3V3", "VCC")]
CELL = [("", "E+"), ("", "E-"), ("", "A-"), ("", "A+")]
STARTER = export.EXPORTS / "wiring-starter.svg"


def drawn_wires():
    """The names printed beside the two ends of each wire."""
    picture = ElementTree.parse(STARTER).getroot()
    names = {
        (float(dot.get("cx")), float(dot.get("cy"))): label.text
        for dot, label in pairwise(picture)
        if dot.tag.endswith("circle") and dot.get("fill") == modules.GOLD
    }

    def name_at(point):
        at = [float(number) for number in point.split(",")]
        return next((name for pin, name in names.items() if math.dist(pin, at) < 0.1), "")

    paths = [wire.find("{*}polyline").get("points").split() for wire in picture.iterfind("{*}g")]
    return [(name_at(path[0]), name_at(path[-1])) for path in paths]


def test_the_sheets_match_their_source():
    committed = {path.name: path.read_text(encoding="utf-8") for path in export.EXPORTS.glob("*.svg")}
    stale = [name for name, drawing in export.drawings().items() if committed.pop(name, "") != drawing]
    assert [*stale, *committed] == [], "run `python -m hardware.carrier`"


def test_each_wire_is_drawn_to_where_the_firmware_expects_it():
    assert sorted(drawn_wires()) == sorted((str(start), end) for start, end in CELL + SCALE)


def test_no_wire_hides_under_another_that_it_is_not_joined_to():
    def stretches(wire):
        points = [tuple(map(float, point.split(","))) for point in wire.find("{*}polyline").get("points").split()]
        return [[sorted(ends) for ends in zip(*pair, strict=True)] for pair in pairwise(points)]

    def along(one, other):
        shared = sorted(min(a[1], b[1]) - max(a[0], b[0]) for a, b in zip(one, other, strict=True))
        return shared[0] > -1 and shared[1] > 1  # a wire is about 1 wide

    wires = ElementTree.parse(STARTER).getroot().iterfind("{*}g")
    drawn = {wire.findtext("{*}title"): stretches(wire) for wire in wires}
    apart = [(a, b) for a, b in combinations(drawn, 2) if a.partition(" to ")[0] != b.partition(" to ")[0]]
    assert [(a, b) for a, b in apart if any(along(*pair) for pair in product(drawn[a], drawn[b]))] == []


def test_no_pin_is_shared_or_misused():
    used = list(circuit.gpios().values())
    assert len(set(used)) == len(used)
    assert set(used) <= ON_THE_HEADER - STRAPPING - INPUT_ONLY - USB_FLASH_OR_PSRAM


def test_podiums_that_are_already_wired_keep_their_pins():
    scale = pins.HX711_DOUT, pins.HX711_SCK
    reader = pins.READER_SCK, pins.READER_MISO, pins.READER_MOSI, pins.READER_NSS, pins.READER_RST, pins.READER_BUSY
    assert (scale, reader, pins.RING_DATA, pins.BUTTON) == ((32, 33), (18, 19, 23, 21, 22, 4), 25, 27)
