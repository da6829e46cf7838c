"""The guide, the estimates and the paper templates, against the design. Nothing here needs a CAD library."""

import csv
import json
import math
import re
import shutil
import subprocess
import sys
from collections import Counter
from decimal import Decimal
from itertools import combinations, pairwise

import pytest
from PIL import Image, ImageOps

from hardware import block_sizes, estimate, manifest, reach, starter, templates
from hardware.carrier import power
from hardware.dimensions import Cell, Design, DesignError
from podium.setup import ballast
from podium.tabletop.table import CHARACTERS
from podium_fw import pins
from tests.tools import ROOT, need

PAGES = {path.stem: path.read_text(encoding="utf-8") for path in (ROOT / "docs").glob("build*.md")}
D = Design()
PX_PER_MM = 4


def table(page, heading):
    """The rows of the table whose first heading starts so."""
    lines = re.search(rf"^\| {heading}.*\n.*\n((?:\|.*\n)+)", page, re.MULTILINE)[1].splitlines()
    return [[cell.strip(" *") for cell in line.strip("|").split("|")] for line in lines]


def recorded(name):
    return json.loads((manifest.EXPORTS / f"{name}.json").read_text(encoding="utf-8"))


def bought(build):
    return {each.part: each for each in estimate.purchases(build)}


def test_the_exports_are_those_on_which_the_geometry_tests_passed():
    assert manifest.changed() == [], "run `python -m hardware`"


def test_a_change_is_noticed_but_windows_line_ends_are_not(tmp_path):
    for folder in (ROOT / "hardware", manifest.ART, manifest.GEOMETRY_TESTS.parent):
        shutil.copytree(folder, tmp_path / folder.relative_to(ROOT), ignore=shutil.ignore_patterns("carrier"))

    def python(*arguments):
        return subprocess.run([sys.executable, "-S", *arguments], cwd=tmp_path, capture_output=True, text=True)

    python("-c", "from hardware import manifest; manifest.record()")
    source = tmp_path / "hardware" / "dimensions.py"
    source.write_text(source.read_text(encoding="utf-8"), encoding="utf-8", newline="\r\n")
    assert python("-m", "hardware.manifest").returncode == 0
    changed = ["hardware/dimensions.py", "hardware/exports/podium.3mf", "host/podium/data/art/characters/seal.svg"]
    source.write_bytes(source.read_bytes() + b"#")
    (tmp_path / changed[1]).unlink()
    (tmp_path / changed[2]).write_text("<svg/>", encoding="utf-8")
    done = python("-m", "hardware.manifest")
    assert (done.returncode, done.stdout.splitlines()) == (1, changed)


def test_the_guides_tables_are_the_calculated_ones():
    for page, text in estimate.pages().items():
        assert page.read_text(encoding="utf-8") == text, "run `python3 -m hardware.estimate`"


def test_parts_are_bought_in_whole_packs_with_postage_from_each_shop():
    reference = bought("reference")
    assert (reference["Screws M3 x 8"].needed, reference["Screws M3 x 8"].packs) == (18, 1)
    assert estimate.Purchase("Tags", "", "", 11, 10, Decimal("3.50")).eur == 7
    assert {build: [part for part in bought(build) if "Postage" in part] for build in estimate.BUILDS} == {
        "starter": ["Postage from the marketplace"],
        "reference": ["Postage from the marketplace", "Postage from the board house"],
    }


def test_a_part_with_no_price_is_named(monkeypatch):
    monkeypatch.setattr(estimate.circuit, "shopping", lambda: Counter(["resistor 47k"]))
    with pytest.raises(estimate.EstimateError, match=r"prices\.csv has no row for: resistor 47k"):
        estimate.purchases("reference")


def test_prices_may_be_saved_by_a_french_spreadsheet_and_a_bad_one_is_named(monkeypatch, tmp_path):
    expected, rows = bought("reference"), list(csv.reader(estimate.PRICES.read_text(encoding="utf-8").splitlines()))
    monkeypatch.setattr(estimate, "PRICES", tmp_path / "prices.csv")
    lines = [";".join([*row[:-1], row[-1].replace(".", ",")]) for row in rows]
    estimate.PRICES.write_text("\r\n".join([*lines, ";;;;", ""]), encoding="utf-8-sig")
    assert bought("reference") == expected
    for ending in ("1;cheap", "0;2", "1"):
        estimate.PRICES.write_text(f"{lines[0]}\nFeet;rubber;local;{ending}", encoding="utf-8")
        with pytest.raises(estimate.EstimateError, match="line 2"):
            bought("reference")


def test_the_list_has_the_cell_the_cable_and_the_supply_that_the_design_needs():
    reference = bought("reference")
    for cell in (reference["Load cell"], bought("starter")["Load-cell kit"]):
        assert cell.search_for.startswith(f"{D.cell.rated_kg} kg")
    assert f"{power.CABLE.length_m} m at most, {power.CABLE.awg} AWG" in reference["Thick USB cable"].search_for
    supply_a = float(re.search(r"([\d.]+) A in all", reference["USB charger"].search_for)[1])
    assert 1000 * supply_a >= estimate.PODIUMS * power.total("reference").peak_ma
    assert D.leds == pins.RING_LEDS


def test_the_print_times_are_those_of_the_shipped_plates_and_a_podium_takes_under_8_hours():
    sliced = recorded("sliced")
    for name, record in sliced.items():
        assert record["plate"] == manifest.fingerprint(manifest.EXPORTS / f"{name}.3mf"), "slice it again"
        assert record["profile"].partition(" @")[0] in PAGES["build-reference"] + PAGES["build"]
    assert sliced["podium"]["minutes"] <= 8 * 60
    assert f"{sliced['podium']['changes']['perimeters']} walls" in PAGES["build-reference"]


def test_the_quoted_figures_are_the_calculated_ones():
    figures = (ROOT / "docs" / "figures.md").read_text(encoding="utf-8")
    rows = table(figures, "Calculated") + table(figures, "Reach")
    quoted = [[float(number) for number in re.findall(r"-?\d[\d.]*", " ".join(row[1:]))] for row in rows]
    assert quoted == list(recorded("calculated").values())


def test_the_guide_gives_the_blocks_as_designed():
    assert set(block_sizes.WEIGHTS_G) == set(CHARACTERS)
    listed = {name: (int(grams), float(width)) for name, grams, width in table(PAGES["build"], "Block")}
    assert listed == {name: (grams, block_sizes.width(name)) for name, grams in block_sizes.WEIGHTS_G.items()}


def test_at_worst_no_block_is_within_3_g_of_another_or_of_two_together():
    weights, slack = block_sizes.WEIGHTS_G.values(), block_sizes.TOLERANCE_G
    assert min(abs(a - b) for a, b in combinations(weights, 2)) - 2 * slack >= 3
    assert min(abs(a + b - c) for a, b in combinations(weights, 2) for c in weights) - 3 * slack >= 3
    assert ballast.advise(block_sizes.WEIGHTS_G, ballast.BY_WEIGHT_ALONE) == []


@pytest.mark.parametrize("batten_g", [88, 102.5, 115.2, 137])
def test_the_nearest_ruler_gives_blocks_4_g_apart(batten_g):
    ruler = min(templates.BATTENS_G, key=lambda grams: abs(grams - batten_g))
    weights = [templates.cut_length(character, ruler) * batten_g / 100 for character in block_sizes.WEIGHTS_G]
    assert [heavier - lighter for lighter, heavier in pairwise(weights)] == pytest.approx([4] * 8, abs=0.11)


@pytest.mark.parametrize("character", block_sizes.WEIGHTS_G)
def test_a_block_fits_the_target_and_its_tag_then_has_a_third_of_the_best_field(character):
    across, depth = block_sizes.footprint(character)
    assert math.hypot(across, depth) / 2 < D.target_radius + 0.1
    off_centre = math.sqrt(D.target_radius**2 - (across / 2) ** 2) - depth / 2
    assert reach.coupling(off_centre, D.antenna_depth) > reach.coupling(0, D.antenna_depth) / 3


def test_the_templates_print_full_size_on_a4_and_on_letter(tmp_path):
    pdftoppm = [need("pdftoppm"), "-r", str(25.4 * PX_PER_MM), "-gray"]
    subprocess.run([*pdftoppm, manifest.EXPORTS / "templates.pdf", tmp_path / "page"], check=True)
    pages = [ImageOps.invert(Image.open(path)) for path in sorted(tmp_path.iterdir())]

    def inked_mm(page, top=0, bottom=297):
        return [px / PX_PER_MM for px in page.crop((0, top * PX_PER_MM, page.width, bottom * PX_PER_MM)).getbbox()]

    assert len(pages) == estimate.needs("starter")["Printed sheets"]
    for page in pages:
        left, top, right, bottom = inked_mm(page)
        assert min(left, 210 - right) >= 8 and min(top, 297 - bottom) >= (297 - 279) / 2 + 8
        left, _, right, _ = inked_mm(page, 26, 29)
        assert right - left == pytest.approx(100, abs=0.8)
    left, _, right, _ = inked_mm(pages[2], 80, 90)
    assert right - left == pytest.approx(starter.PLATE_DIAMETER, abs=0.8)


def test_the_starters_drum_stops_short_of_the_upper_plate():
    assert starter.PLATE_THICKNESS + 2 * starter.SPACER + D.cell.height > starter.DRUM_HEIGHT + 1


@pytest.mark.parametrize("cell", [Cell(free_holes=(5, 30)), Cell(fixed_holes=(20, 5)), Cell(height=12)])
def test_a_cell_that_cannot_fit_is_refused(cell):
    with pytest.raises(DesignError, match=r"holes|on the rim"):
        Design(cell=cell)


def test_the_guide_is_frank_checks_each_step_and_shows_every_picture():
    assert "Nothing here has been built" in PAGES["build"]
    for build in estimate.BUILDS:
        steps = re.split(r"^### \d+\. ", PAGES[f"build-{build}"], flags=re.MULTILINE)[1:]
        assert steps and all("**Check:**" in step for step in steps)
    assert f"{2 * D.outer_radius:.0f} mm across and {D.height:.0f} mm high" in PAGES["build-reference"]
    linked = set(re.findall(r"\]\(\.\./hardware/exports/([^)]+)\)", "".join(PAGES.values())))
    assert {path.name for path in manifest.EXPORTS.iterdir() if path.suffix != ".json"} == linked
