"""What a table of three podiums and nine blocks costs, in money and in time.

Quantities come from the design, the circuit and the slicer. Prices (prices.csv) and the pace of work are estimates.
`python3 -m hardware.estimate` needs only the standard library, and rewrites the guide's tables.
"""

import csv
import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from hardware import carrier_fit
from hardware.block_sizes import WEIGHTS_G, width
from hardware.carrier import circuit
from hardware.dimensions import Design
from hardware.manifest import EXPORTS, ROOT

BUILDS = ("starter", "reference")
PODIUMS = 3
PRICES = ROOT / "hardware" / "prices.csv"
USB_PARTS = {"USB cable", "USB hub", "Thick USB cable", "USB charger"}  # which most homes have already

_KERF_MM = 2
_JOINT_S, _PART_S, _WIRE_S = 10, 30, 60  # to solder one; to find, place and trim one; to strip and tin one
_CELL_WIRES = 4


class EstimateError(ValueError):
    """A fault in the price list or in the guide."""


class Purchase(NamedTuple):
    part: str
    search_for: str
    shop: str
    needed: int
    pack: int
    pack_eur: Decimal

    @property
    def packs(self) -> int:
        return math.ceil(self.needed / self.pack)

    @property
    def eur(self) -> Decimal:
        return self.packs * self.pack_eur


def needs(build: str) -> Counter[str]:
    """By the names in prices.csv."""
    each = Counter({"ESP32 board": 1, "HX711 board": 1, "Feet": 4, "Cable ties": 1})
    if build == "starter":
        each.update({"Load-cell kit": 1, "Jumper wires": 4, "USB cable": 1})
        batten_mm = math.ceil(sum(width(character) + _KERF_MM for character in WEIGHTS_G))
        once = {"USB hub": 1, "Batten, mm": batten_mm, "Printed sheets": 4}
    else:
        d, sliced = Design(), _sliced()
        each.update({"Load cell": 1, "Reader": 1, "Button": 1, "Carrier board": 1, "Thick USB cable": 1})
        each.update({"LEDs": d.leds, "Filament, g": sliced["podium"]["grams"], **circuit.shopping()})
        screws = [d.cell.fixed_screw, d.cell.free_screw] * 2
        screws += [d.screw for _ in carrier_fit.POST_HOLES + carrier_fit.CLAMP_HOLES]
        each.update(f"Screws {screw}" for screw in screws)
        blocks_g = sliced["blocks"]["grams"]
        once = {"USB charger": 1, "Tags": len(WEIGHTS_G), "Epoxy": 1, "Printed sheets": 1}
        once |= {"Filament, g": blocks_g, "Sand, g": sum(WEIGHTS_G.values()) - blocks_g}
    return Counter({part: PODIUMS * count for part, count in each.items()}) + Counter(once)


def purchases(build: str) -> list[Purchase]:
    """Whole packs, and postage from each shop that sends a parcel."""
    prices, wanted = _price_list(), needs(build)
    if unpriced := sorted(wanted.keys() - prices.keys()):
        raise EstimateError(f"hardware/prices.csv has no row for: {'; '.join(unpriced)}")
    wanted.update({f"Postage from the {prices[part].shop}" for part in wanted})
    return [price._replace(needed=wanted[part]) for part, price in prices.items() if part in wanted]


def work_minutes(build: str) -> dict[str, int]:
    """For someone who has soldered before, with the parts at hand. Nobody has timed it."""
    starter = build == "starter"
    parts = 1 if starter else 2 + circuit.shopping().total()  # a module's header counts as a part
    wires = _CELL_WIRES + (0 if starter else sum(len(circuit.parts()[lead].pins) for lead in ("J5", "J6")))
    soldering_s = circuit.joints()[build] * _JOINT_S + parts * _PART_S + wires * _WIRE_S
    return {
        "Flashing": 10 + PODIUMS * 3,
        "Starting and cleaning the prints": 0 if starter else (PODIUMS + 1) * 4,
        "Soldering": round(PODIUMS * soldering_s / 60),
        "Assembling and checking": PODIUMS * (8 if starter else 15),
        "Cutting and gluing card": PODIUMS * (7 if starter else 2),
        "Blocks": len(WEIGHTS_G) * (5 if starter else 4),
    }


def pages() -> dict[Path, str]:
    """The guide's pages, with their calculated tables up to date."""
    tables = {"build.md": [_summary()]}
    tables |= {f"build-{build}.md": [_shopping_list(build)] for build in BUILDS}
    return {ROOT / "docs" / name: _with_tables(ROOT / "docs" / name, new) for name, new in tables.items()}


def _price_list() -> dict[str, Purchase]:
    """A spreadsheet may have saved it, with semicolons and decimal commas."""
    header, *lines = PRICES.read_text(encoding="utf-8-sig").splitlines()
    prices = {}
    for number, row in enumerate(csv.reader(lines, delimiter=";" if ";" in header else ","), 2):
        if not any(cells := [cell.strip() for cell in row]):
            continue
        if len(cells) != 5 or not re.fullmatch(r"[1-9]\d* \d+([.,]\d+)?", " ".join(cells[3:])):
            raise EstimateError(f"hardware/prices.csv, line {number}: it must end with a pack size and a price")
        part, search_for, shop, pack, eur = cells
        prices[part] = Purchase(part, search_for, shop, 0, int(pack), Decimal(eur.replace(",", ".")))
    return prices


def _summary() -> str:
    def cost(build: str, without: Iterable[str] = ()) -> str:
        return f"€{sum(each.eur for each in purchases(build) if each.part not in without):.0f}"

    sliced = _sliced()
    printing = (
        f"{_hours(sliced['podium']['minutes'])} a podium, and {_hours(sliced['blocks']['minutes'])} for the blocks"
    )
    rows = [
        ("Cost, delivered", *map(cost, BUILDS)),
        ("The same, if you own the USB cables and supply", *(cost(build, USB_PARTS) for build in BUILDS)),
        ("Work", *(_hours(sum(work_minutes(build).values())) for build in BUILDS)),
        ("Solder joints", *(f"{circuit.joints()[build]} a podium" for build in BUILDS)),
        ("3D printing", "None", printing),
    ]
    return _table(("Estimated, for three podiums and nine blocks", "Starter", "Reference"), rows)


def _shopping_list(build: str) -> str:
    rows = [
        (each.part[0].upper() + each.part[1:], each.search_for, each.needed, _packs(each), f"{each.eur:.2f}")
        for each in purchases(build)
    ]
    return _table(("Part", "What to look for", "Needed", "Buy", "€"), rows)


def _packs(purchase: Purchase) -> str:
    return f"{purchase.packs} × {purchase.pack}" if purchase.pack > 1 else str(purchase.packs)


def _hours(minutes: int) -> str:
    hours, rest = divmod(5 * round(minutes / 5), 60)
    return f"{hours} h {rest:02d}"


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    head, *body = (f"| {' | '.join(map(str, row))} |\n" for row in (headings, *rows))
    return head + "|---" * len(headings) + "|\n" + "".join(body)


def _with_tables(page: Path, tables: list[str]) -> str:
    """Each takes the place of the one with the same headings."""
    text = page.read_text(encoding="utf-8")
    for table in tables:
        headings = table.partition("\n")[0]
        old = re.search(rf"^{re.escape(headings)}\n(\|.*\n)*", text, re.MULTILINE)
        if not old:
            raise EstimateError(f"docs/{page.name} has no table that begins {headings}")
        text = text.replace(old[0], table)
    return text


def _sliced() -> Any:
    return json.loads((EXPORTS / "sliced.json").read_text(encoding="utf-8"))


def write() -> None:
    for page, text in pages().items():
        page.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    try:
        write()
    except EstimateError as error:
        raise SystemExit(error) from None
