"""The bought boards as they look, full size. Each is drawn from its top left corner and returns its pins."""

from collections.abc import Sequence

from hardware.carrier import circuit
from hardware.carrier.layout import PITCH, Point
from hardware.carrier.sheet import INK, Sheet

Pins = list[tuple[str, Point]]
GOLD, METAL, CHIP = "#d9b45b", "#c9ccd2", "#15171b"


def esp32(sheet: Sheet, x: float, y: float) -> Pins:
    sheet.box((x, y + 5), 28.4, 50, "#23262d", 1)
    sheet.box((x + 6.7, y), 15, 25, CHIP, edge="#555")
    zigzag = [(x + 8.2 + 2 * (n // 2), y + (1.2 if (n + 1) // 2 % 2 else 4.6)) for n in range(14)]
    sheet.line(zigzag, GOLD, 0.4)
    sheet.box((x + 8, y + 6.5), 12.4, 17.5, METAL, 0.6)
    sheet.text("ESP32", (x + 14.2, y + 15), 2.8, anchor="middle", bold=True)
    sheet.box((x + 11.7, y + 38), 5, 5, CHIP, edge="#555")
    sheet.box((x + 10, y + 50), 8.4, 6.5, METAL, 1)
    sheet.text("USB", (x + 14.2, y + 53.4), 2, anchor="middle")
    left, right = circuit.ESP32_ROWS
    return [*_header(sheet, left, x + 1.5, y + 7.2, 1), *_header(sheet, right, x + 26.9, y + 7.2, -1)]


def hx711(sheet: Sheet, x: float, y: float) -> Pins:
    sheet.box((x, y), 30, 20, "#1f7a45", 0.8)
    for leg in range(8):
        sheet.line([(x + 11.6, y + 4.2 + 1.27 * leg), (x + 18.4, y + 4.2 + 1.27 * leg)], METAL, 0.5)
    sheet.box((x + 13, y + 3.5), 4, 10.3, CHIP)
    sheet.text("HX711", (x + 15, y + 17), 2.6, "white", "middle", bold=True)
    to_cell = _header(sheet, ("E+", "E-", "A-", "A+", "B-", "B+"), x + 1.8, y + 3.65, 1)
    return to_cell + _header(sheet, [pin.name for pin in circuit.parts()["J4"].pins], x + 28.2, y + 6.2, -1)


def cell(sheet: Sheet, x: float, y: float) -> Pins:
    """Upright, with its wires leaving to the right, near the top."""
    sheet.box((x, y), 12.7, 80, METAL, 0.6, "#8a8f99")
    for along in (5, 20, 60, 75):
        sheet.dot((x + 6.35, y + along), 2.3, "#6b707a")
    sheet.box((x + 0.8, y + 28), 11.1, 24, "white", 3)
    sheet.text("load", (x + 6.35, y + 38.5), anchor="middle")
    sheet.text("cell", (x + 6.35, y + 41.5), anchor="middle")
    return [(colour, (x + 12.7, y + 8 + PITCH * n)) for n, colour in enumerate(("red", "black", "white", "green"))]


def lights(sheet: Sheet, x: float, y: float) -> Pins:
    sheet.box((x, y), 58, 10, "#3a3d45")
    for led in range(3):
        sheet.box((x + 11 + 16.7 * led, y + 2.5), 5, 5, "white")
        sheet.dot((x + 13.5 + 16.7 * led, y + 5), 1.8, "#f3e3a0")
        sheet.line(
            [(x + 19 + 16.7 * led, y + 3.8), (x + 21 + 16.7 * led, y + 5), (x + 19 + 16.7 * led, y + 6.2)], "white"
        )
    return _header(sheet, [pin.name for pin in circuit.parts()["J5"].pins], x + 1.6, y + 2.46, 1)


def button(sheet: Sheet, x: float, y: float) -> Pins:
    """With its legs to the right."""
    sheet.box((x, y + 2), 5, 6, "#c62828", 1.5)
    sheet.box((x + 4, y + 1.5), 6, 7, METAL)
    sheet.box((x + 10, y), 8, 10, INK, 1)
    legs = [("one leg", (x + 22, y + 3)), ("other leg", (x + 22, y + 7))]
    for _, (leg_x, leg_y) in legs:
        sheet.line([(leg_x - 4, leg_y), (leg_x, leg_y)], GOLD, 1.2)
    return legs


def _header(sheet: Sheet, names: Sequence[str], x: float, y: float, inwards: int) -> Pins:
    pins = [(name, (x, y + PITCH * index)) for index, name in enumerate(names)]
    for name, at in pins:
        sheet.dot(at, 0.85, GOLD)
        sheet.text(name, (x + 1.4 * inwards, at[1]), 1.8, "white", "start" if inwards > 0 else "end")
    return pins
