"""The wiring drawings: the starter, and the reference on its carrier."""

from typing import NamedTuple

from hardware import carrier_fit as fit
from hardware.carrier import circuit, layout, modules
from hardware.carrier.layout import Point
from hardware.carrier.modules import Pins
from hardware.carrier.sheet import INK, Sheet

COLOURS = {
    **{"red": "#d9302a", "black": "#202124", "white": "#ffffff", "green": "#2e9e4f", "orange": "#f28b1e"},
    **{"yellow": "#f3cf1d", "blue": "#2f7de1", "violet": "#8e4fc7", "grey": "#9aa0a8", "brown": "#8a5a33"},
}
_NET_COLOURS = {
    **{"5V": "red", "3V3": "orange", "GND": "black"},
    **{"HX711_DOUT": "green", "HX711_SCK": "yellow", "RING_DATA": "brown"},
}
# With no carrier there is no level shifting, and the HX711 runs on 3.3 V.
_HX711 = {"GND": "GND", "DT": "HX711_DOUT", "SCK": "HX711_SCK", "VCC": "3V3"}
_LIGHTS = {"5V": "5V", "DIN": "RING_DATA", "GND": "GND"}
_CELL = {"red": "E+", "black": "E-", "white": "A-", "green": "A+"}
_ESP32_AT = (104, 30)
_LANE = 2.1


class Lead(NamedTuple):
    module: str
    pin: str
    net: str
    end: Point


def drawings() -> dict[str, str]:
    """By file name."""
    return {"wiring-starter.svg": _starter(), "wiring-reference.svg": _reference()}


def _starter() -> str:
    sheet = Sheet("The starter: four jumper wires, and the load cell's own four", 190, 124)
    _to_esp32(sheet, _scale(sheet), (140, 32))
    sheet.notes((24, 100), "Load cell", "White and green may go either way.")
    sheet.notes(
        (76, 100),
        "HX711: go by the names on your board",
        "Set it to 80 samples a second, as the guide says.",
        "VCC takes 3.3 V, never 5 V, which would harm the ESP32.",
        "If it has both VCC and VDD: VDD to 3V3, and VCC to 5V.",
        "DT may read DAT or DOUT, and SCK may read CLK.",
    )
    return str(sheet)


def _leads(module: str, pins: Pins, nets: dict[str, str]) -> list[Lead]:
    return [Lead(module, name, nets[name], at) for name, at in pins if name in nets]


def _scale(sheet: Sheet) -> list[Lead]:
    return _leads("HX711", _cell_and_hx711(sheet, (6, 30), (42, 42)), _HX711)


def _cell_and_hx711(sheet: Sheet, cell_at: Point, hx711_at: Point) -> Pins:
    wires, pins = modules.cell(sheet, *cell_at), modules.hx711(sheet, *hx711_at)
    for lane, (colour, (x, y)) in enumerate(wires):
        end = dict(pins)[_CELL[colour]]
        turn_x = x + 12 - _LANE * lane
        _wire(sheet, f"Load cell to HX711 {_CELL[colour]}", colour, [(x, y), (turn_x, y), (turn_x, end[1]), end])
    return pins


def _to_esp32(sheet: Sheet, leads: list[Lead], notes_at: Point) -> None:
    """Each wire has an upright lane of its own. One that starts on the far row goes round the nearer end."""
    pins, gpios, (left, top) = modules.esp32(sheet, *_ESP32_AT), circuit.gpios(), _ESP32_AT
    middle, lanes = left + 14.2, {-1: 0, 1: 0}

    def lane_x(side: int) -> float:
        lanes[side] += 1
        return middle + side * (15.5 + _LANE * lanes[side])

    for lead in leads:
        name, side = str(gpios.get(lead.net, lead.net)), 1 if lead.end[0] > middle else -1
        x, y = min((at for pin, at in pins if pin == name), key=lambda at: (-side * at[0], abs(at[1] - lead.end[1])))
        path = [(x, y)]
        if (x - middle) * side < 0:
            out_x = lane_x(-side)
            y = top - 3 if y < top + 15 else top + 50 + _LANE * lanes[-side]
            path += [(out_x, path[0][1]), (out_x, y)]
        turn_x = lane_x(side)
        path += [(turn_x, y), (turn_x, lead.end[1]), lead.end]
        _wire(sheet, f"ESP32 {name} to {lead.module} {lead.pin}", _NET_COLOURS[lead.net], path)
    sheet.notes(
        notes_at,
        "ESP32, 38 pins",
        "32 may read D32, G32 or P32,",
        "and 5V may read VIN.",
        "Leave CMD, next to 5V, free,",
        "even if it seems to read GND.",
    )


def _wire(sheet: Sheet, what: str, colour: str, path: list[Point]) -> None:
    with sheet.group(f"{what}: {colour}"):
        sheet.line(path, INK, 1.15)
        sheet.line(path, COLOURS[colour], 0.8)
        for end in (path[0], path[-1]):
            sheet.dot(end, 0.95, COLOURS[colour], "#c9ccd2")


def _reference() -> str:
    sheet = Sheet("The reference: everything plugs into the carrier board", 244, 162)
    sheet.notes((8, 18), "From above", "The reader plugs in flat side up, with its coil over the lettering.")
    top = _carrier(sheet, (62, 62), underside=False)
    with sheet.group(transform="translate(11.7 42.5)"):
        sheet.box((0, 0), 70, 39, "#1c5fae55", 1, "#1c5fae")
        sheet.box((33, 2), 35, 35, "none", 3, "#cfe2fa")
    for (name, end), start in zip(modules.lights(sheet, 54, 126), top["J5"], strict=True):
        _wire(sheet, f"J5 to Lights {name}", _NET_COLOURS[_LIGHTS[name]], [start, (start[0], end[1]), end])
    with sheet.group(transform="translate(104 106) scale(-1 1)"):
        legs = modules.button(sheet, 0, 0)
    for (name, (x, y)), start in zip(legs, reversed(top["J6"]), strict=True):
        _wire(sheet, f"J6 to Button {name}", "grey", [start, (start[0], y + 106), (104 - x, y + 106)])
    sheet.notes((63, 120), "Button, either way round")
    sheet.notes(
        (8, 144),
        "Lights",
        "The arrows point away from the wires. Ready-made leads come in any colours:",
        "plug the lead in, and follow each wire from its name on the board.",
    )

    sheet.notes((136, 18), "From below", "The ESP32's metal can and the HX711's chip face you.")
    below = _carrier(sheet, (186, 62), underside=True)
    modules.esp32(sheet, below["J1"][0][0] - 1.5, below["J1"][0][1] - 7.2)
    (x, y), bar_at = below["J4"][0], (128, 122)
    with sheet.group(transform=f"translate({x - 6.2} {y + 28.2}) rotate(-90)"):
        pins = dict(modules.hx711(sheet, 0, 0))
    with sheet.group(transform=f"translate({bar_at[0] + 80} {bar_at[1]}) rotate(90)"):
        wires = modules.cell(sheet, 0, 0)
    for lane, (colour, (across, along)) in enumerate(reversed(wires)):
        start, (pin_x, pin_y) = (bar_at[0] + 80 - along, bar_at[1] + across), pins[_CELL[colour]]
        end, turn_y, turn_x = (x - 6.2 + pin_y, y + 28.2 - pin_x), start[1] + 10 - _LANE * lane, 220 - _LANE * lane
        path = [
            start,
            (start[0], turn_y),
            (turn_x, turn_y),
            (turn_x, 104 + _LANE * lane),
            (end[0], 104 + _LANE * lane),
            end,
        ]
        _wire(sheet, f"Load cell to HX711 {_CELL[colour]}", colour, path)
    sheet.notes((136, 152), "Load cell", "Red to E+, black to E-. White and green go to A- and A+, either way.")
    return str(sheet)


def _carrier(sheet: Sheet, middle: Point, underside: bool) -> dict[str, list[Point]]:
    """Returns each part's pads on the sheet."""

    def on_sheet(at: Point) -> Point:
        return middle[0] + (-at[0] if underside else at[0]), middle[1] - at[1]

    sheet.line(map(on_sheet, (*fit.OUTLINE, fit.OUTLINE[0])), "#0d3b24", fill="#17603a")
    for hole in layout.HOLES:
        sheet.dot(on_sheet(hole), fit.HOLE_DIAMETER / 2, "white")
    found = {reference: [on_sheet(pad.at) for pad in layout.pads(reference)] for reference in layout.PLACES}
    for reference, place in layout.PLACES.items():
        for outline in layout.outlines(reference) if place.underside == underside else ():
            (x, y), (far_x, far_y) = layout.around([on_sheet(corner) for corner in outline], 0)
            sheet.box((x, y), far_x - x, far_y - y, "none", edge="white")
        for at in found[reference]:
            sheet.dot(at, layout.PAD_DIAMETER / 2, modules.GOLD)
    for legend in layout.legends():
        if legend.underside == underside:
            x, y = on_sheet(legend.at)
            with sheet.group(transform=f"translate({x:.2f} {y:.2f}) rotate({-90 * legend.upright})"):
                sheet.text(legend.text, (0, 0), 1.35 * legend.size, "white", "middle")
    return found
