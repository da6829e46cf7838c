"""The copy of the data folder that an upgrade keeps, and what forgetting a player does to every copy."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from podium import __version__
from podium.session.journal import Journal
from podium.storage import StorageError
from tests.app.bench import Bench
from tests.releases.release import unpack

COPY = f"before-{__version__}"


def contents(folder):
    """What a release would find there."""
    paths = [path for path in folder.rglob("*.*") if path.is_file() and COPY not in str(path.relative_to(folder))]
    found = {path.relative_to(folder): path.read_bytes() for path in paths if "sqlite" not in path.name}
    with closing(sqlite3.connect(folder / "journal.sqlite")) as database:
        return found, database.execute("PRAGMA user_version").fetchone(), list(database.iterdump())


def holding(folder, *spellings):
    files = (path for path in folder.rglob("*") if path.is_file())
    return [path.name for path in files if any(each.encode() in path.read_bytes() for each in spellings)]


@pytest.mark.parametrize(("release", "phase"), [("1.0.0", "open-penalty"), ("1.1.0", "open-penalty")])
def test_the_copy_is_the_whole_folder_as_it_was_even_after_a_power_cut(tmp_path, release, phase):
    before = contents(unpack("data-folders", phase, tmp_path / "untouched", release))
    bench = Bench(unpack("data-folders", phase, tmp_path / "data", release))
    bench.act("host", "undo")
    bench.restart()
    bench.act("host", "forget", name="Nobody")
    assert contents(tmp_path / "data" / COPY) == before
    assert [path.name for path in (tmp_path / "data").glob("before-*")] == [COPY]
    bench.session.close()


def test_a_host_that_dies_while_it_copies_has_changed_nothing_and_copies_again(tmp_path, monkeypatch):
    def die(_file):
        raise KeyboardInterrupt

    before = contents(unpack("data-folders", "frozen-photo", tmp_path))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(os, "fsync", die)
        patch.setattr(shutil, "rmtree", lambda *_, **__: None)  # a killed process tidies nothing
        Bench(tmp_path)
    assert (contents(tmp_path), (tmp_path / COPY).exists()) == (before, False)
    Bench(tmp_path).session.close()
    assert (contents(tmp_path / COPY), [path.name for path in tmp_path.glob("before-*")]) == (before, [COPY])


def test_nothing_is_upgraded_while_no_copy_can_be_made(tmp_path):
    before = contents(unpack("data-folders", "frozen-photo", tmp_path))
    (tmp_path / f"{COPY}.part").touch()
    with pytest.raises(StorageError):
        Bench(tmp_path)
    assert contents(tmp_path) == before


def test_a_forgotten_name_leaves_every_copy_and_the_other_players_stay(tmp_path):
    unpack("data-folders", "head-start", tmp_path, "1.1.0")  # Max beat Ada; Zoé and Léo, on his phone, are playing
    for name in ("journal.sqlite", "settings.json", "phones.json"):
        for suffix in ("before-upgrade-1", "damaged-1")[name == "phones.json" :]:
            shutil.copy(tmp_path / name, tmp_path / f"{name}.{suffix}")
    (tmp_path / "settings.json.damaged-2").write_text('{"remembered": [{"name": "Maxime"}, {"name": "MAX')
    bench = Bench(tmp_path)
    bench.act("host", "forget", name="max")
    assert (
        holding(tmp_path, "Max", "MAX") == ["settings.json.damaged-2"] == holding(tmp_path, '"Maxime"}, {"name": "???')
    )
    with closing(Journal(Path(shutil.copy(tmp_path / COPY / "journal.sqlite", tmp_path / "opened.db")))) as copy:
        assert [player.name for player in copy.players()] == ["Ada"]
        assert copy.saved_game(lambda _: [dict] * 9)
    (tmp_path / "opened.db").unlink()

    bench.act("host", "quit")
    bench.act("host", "forget", name="léo")
    assert holding(tmp_path, "Léo", r"L\u00e9o", "léo", r"l\u00e9o") == []
    assert len(holding(tmp_path, "Ada")) == 4
    bench.session.close()
