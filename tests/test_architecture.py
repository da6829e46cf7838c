"""The host has the shape that docs/architecture.md lays out."""

import ast
import inspect
import re
from collections import defaultdict
from pathlib import Path

from podium.games.registry import GAMES
from tests.tools import ROOT

HOST = ROOT / "host" / "podium"


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def documented_layers():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    rows = page.split("| Layer | Modules | Job |")[1].split("\n\n")[0].splitlines()[2:]
    return {name: layer for layer, row in enumerate(rows) for name in re.findall(r"`(\w+)`", row.split("|")[2])}


def test_a_host_module_imports_only_from_the_layers_above_it():
    layers = {"__version__": -1, **documented_layers()}
    upward = []
    for path in set(HOST.rglob("*.py")) - {HOST / "__init__.py"}:
        own = path.relative_to(HOST).parts[0].removesuffix(".py")
        others = {name.split(".")[1] for name in imported(path) if name.startswith("podium.")} - {own}
        upward += [(own, other) for other in others if layers[other] >= layers[own]]
    assert not upward


def test_neither_game_imports_the_other_nor_has_a_clock_or_a_network():
    for game, other in (("chapito", "bodyparty"), ("bodyparty", "chapito")):
        names = {name for path in (HOST / "games" / game).rglob("*.py") for name in imported(path)}
        assert names
        assert not [name for name in names if other in name or name.split(".")[0] in ("time", "asyncio", "socket")]


def test_at_most_six_files_outside_a_games_own_folders_name_a_game():
    """Catalogues and decks are data, and are not counted."""
    own = {folder for entry in GAMES.values() for folder in (entry.page, Path(inspect.getfile(entry.rules)).parent)}
    sources = (path for path in HOST.rglob("*") if path.suffix in (".py", ".js", ".ts", ".css", ".html"))
    outside = [path for path in sources if own.isdisjoint(path.parents)]
    name = re.compile(rf"chapito|body.?party|[\"'](?:{'|'.join(GAMES)})[\"']", re.IGNORECASE)
    naming = [path for path in outside if name.search(path.read_text(encoding="utf-8"))]
    assert HOST / "games" / "registry.py" in naming
    assert len(naming) <= 6, naming


def test_a_class_name_has_one_meaning():
    """Each game may have its own of a few things, which mean to it what they mean to the others."""
    of_each_game = {"Card", "Player", "Press", "StartForm", "State"}
    homes = defaultdict(list)
    for path in HOST.rglob("*.py"):
        for name in re.findall(r"^class ([A-Z]\w*)", path.read_text(encoding="utf-8"), re.MULTILINE):
            is_a_games_own = name in of_each_game and HOST / "games" in path.parents
            homes[name, path.parent if is_a_games_own else None].append(path.relative_to(HOST).as_posix())
    assert homes["Session", None] == ["session/core.py"]
    assert {name: paths for (name, _), paths in homes.items() if len(paths) > 1} == {}


def test_the_firmware_imports_nothing_of_the_host():
    names = {name for path in (ROOT / "firmware").rglob("*.py") for name in imported(path)}
    assert "podium_fw.scale.Scale" in names
    assert not [name for name in names if name.split(".")[0] in ("podium", "tests")]
