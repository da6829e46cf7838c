"""The data folder is deleted under a running host."""

import io
import shutil
import stat
import sys
from contextlib import closing

import pytest
from PIL import Image

from podium.family.kit import load_kit, save_kit
from podium.links import Identity
from podium.storage import locked, write_atomically
from podium.storage.folder import FolderInUse, FolderLock
from tests.app.hosts import TWO_PLAYERS, http, join, running
from tests.releases.formats import KIT

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows deletes no open file")


def notices(state):
    return [notice["key"] for notice in state["host"]["notices"]]


@posix_only
@pytest.mark.parametrize("deleted", ["", "journal.sqlite", "*.json"])
def test_the_host_says_so_and_saves_everything_again(tmp_path, deleted):
    folder, picture = tmp_path / "data", io.BytesIO()
    Image.new("RGB", (9, 9)).save(picture, "PNG")
    save_kit(folder, KIT)
    identity = Identity.load(folder)
    with running(folder, phones=True) as app:
        http.put(app.url + "pictures/lion", content=picture.getvalue()).raise_for_status()
        http.put(app.url + "decks/body-party", content=http.get(app.url + "decks/body-party").content)
        join(app, "Zoé")
        app.act("host", "start", **TWO_PLAYERS)
        app.act("game", "set_turn", seat=1)

        app.call(lambda _: [path.unlink() for path in list(folder.glob(deleted))] if deleted else shutil.rmtree(folder))
        app.call(lambda host: host.keep_folder())
        app.wait(lambda state: "folder_deleted" in notices(state))
        assert (load_kit(folder), Identity.read(folder), stat.S_IMODE(folder.stat().st_mode)) == (KIT, identity, 0o700)
        assert bool(app.state()["settings"]["pictures"]) == bool(deleted)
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
    with closing(FolderLock(folder)) as lock:
        assert not lock.is_gone
        shutil.rmtree(folder)
        folder.mkdir()
        with locked(folder), pytest.raises(FolderInUse):
            lock.renew()
        assert lock.is_gone


@posix_only
def test_a_write_makes_its_missing_folders_private(tmp_path):
    write_atomically(tmp_path / "data" / "decks" / "mine.csv", b"")
    assert {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.rglob("*")} == {0o700, 0o600}
