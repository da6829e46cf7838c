"""The data folder is deleted under a running host."""

import io
import shutil
import stat
import sys
from contextlib import closing

import pytest
from PIL import Image

from podium.storage import locked, write_atomically
from podium.storage.folder import FolderInUse
from podium.storage.keeper import FolderLock
from tests.app.hosts import TWO_PLAYERS, http, join, running

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows deletes no open file")


def notices(state):
    return [notice["key"] for notice in state["host"]["notices"]]


def files(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if "sqlite-" not in path.name}


@posix_only
@pytest.mark.parametrize("deleted", ["", "journal.sqlite"])
def test_the_host_says_so_and_saves_everything_again(tmp_path, deleted):
    folder, picture = tmp_path / "data", io.BytesIO()
    Image.new("RGB", (9, 9)).save(picture, "PNG")
    with running(folder, phones=True) as app:
        http.put(app.url + "pictures/lion", content=picture.getvalue()).raise_for_status()
        http.put(app.url + "decks/body-party", content=http.get(app.url + "decks/body-party").content)
        join(app, "Zoé")
        app.act("host", "start", **TWO_PLAYERS)
        app.act("game", "set_turn", seat=1)
        app.call(lambda host: host.keep_folder())
        before = files(folder)

        app.call(lambda _: (folder / deleted).unlink() if deleted else shutil.rmtree(folder))
        app.act("host", "settings", muted=True)
        app.wait(lambda state: "folder_deleted" in notices(state))
        assert (files(folder), stat.S_IMODE(folder.stat().st_mode)) == (before, 0o700)
        with pytest.raises(FolderInUse), locked(folder):
            pass

        app.act("host", "pause")
        shown = app.state()
        app.restart()
        again = app.state()
        assert (again["game"]["id"], again["game"]["paused"]) == (shown["game"]["id"], True)
        assert again["game"]["undo"] == shown["game"]["undo"] is not None
        assert (again["settings"], again["phones"]) == (shown["settings"], shown["phones"])


@posix_only
def test_a_folder_that_another_host_has_taken_meanwhile_is_left_alone(tmp_path):
    folder = tmp_path / "data"
    write_atomically(folder / "kit.json", b"{}")
    with closing(FolderLock(folder)) as keeper:
        assert not keeper.deleted()
        shutil.rmtree(folder)
        folder.mkdir()
        with locked(folder):
            assert keeper.deleted()
            with pytest.raises(FolderInUse):
                keeper.put_back()
            assert files(folder) == {"lock"}


def test_one_deleted_file_stays_deleted_but_all_of_them_come_back_though_the_lock_was_spared(tmp_path):
    for name in ("kit.json", "ports.json", "table.json"):
        (tmp_path / name).write_text(name)
    with closing(FolderLock(tmp_path)) as keeper:
        assert not keeper.deleted()
        (tmp_path / "ports.json").unlink()
        assert not keeper.deleted()
        for path in list(tmp_path.glob("*.json")):
            path.unlink()
        assert keeper.deleted()
        keeper.put_back()
    assert {path.read_text() for path in tmp_path.glob("*.json")} == {"kit.json", "table.json"}


@posix_only
def test_a_write_makes_its_missing_folders_private(tmp_path):
    write_atomically(tmp_path / "data" / "decks" / "mine.csv", b"")
    assert {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.rglob("*")} == {0o700, 0o600}
