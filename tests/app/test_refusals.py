"""When the data folder cannot be written, an action is either done, or refused with nothing changed."""

import errno
import os

import pytest

from podium.storage import StorageError
from tests.app.bench import win
from tests.app.hosts import TWO_PLAYERS


@pytest.fixture
def read_only(bench, monkeypatch):
    """After a game that Zoé won, with her phone at the table. Permissions alone would not stop a test run as root."""
    bench.session.seats.open(8000, bench.now_ms)
    win(bench)
    bench.session.seats.join("Zoé", "her token")

    def refuse(source, target):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS), str(target))

    monkeypatch.setattr(os, "replace", refuse)
    bench.session.journal._db.execute("PRAGMA query_only = ON")
    return bench


def test_a_game_starts_all_the_same_and_the_table_is_told_that_it_is_not_saved(read_only, caplog):
    read_only.act("host", "start", **TWO_PLAYERS)
    assert not read_only.state()["game"]["over"]
    assert "cannot_save" in [getattr(record, "notice", None) for record in caplog.records]


@pytest.mark.parametrize(("do", "fields"), [("quit", {}), ("forget", {"name": "Zoé"}), ("settings", {"muted": True})])
def test_what_needs_the_disk_is_refused_and_changes_nothing(read_only, do, fields):
    before = read_only.state(), read_only.state("Zoé"), read_only.session.seats.names
    with pytest.raises(StorageError):
        read_only.act("host", do, **fields)
    assert (read_only.state(), read_only.state("Zoé"), read_only.session.seats.names) == before
