"""Where the data folder is, and the lock that keeps a second host out of it."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import platformdirs

from podium.storage.errors import StorageError, storage_errors

LOCK = "lock"


def folder_path(chosen: Path | None = None) -> Path:
    """The folder given with --data-dir, or this user's own."""
    return Path(os.path.expanduser(chosen or platformdirs.user_data_path("smart-podium", appauthor=False))).absolute()


def data_folder(chosen: Path | None = None) -> Path:
    """`folder_path`, made if it is missing, and proved writable."""
    path = folder_path(chosen)
    with storage_errors(path):
        if path.exists() and not path.is_dir():
            raise StorageError(f"{path} is a file, and --data-dir needs a folder")
        path.mkdir(parents=True, exist_ok=True, mode=0o700)
        with tempfile.TemporaryFile(dir=path):
            pass
    return path


def identity(path: Path) -> tuple[int, int] | None:
    """Tells an open file from one that has since taken its name. None if there is no such file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


class FolderInUse(StorageError):
    """Another host runs on this folder."""


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and dies with its process however that ends."""
    path = folder / LOCK
    with storage_errors(path):
        if path.exists() and path.stat().st_size:
            path.write_bytes(b"")  # it never holds data, so whatever is in it is damage
    try:
        holder = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
    except sqlite3.Error as error:
        raise StorageError(f"cannot use {path}: {error}") from error
    with closing(holder):
        try:
            holder.execute("PRAGMA journal_mode = OFF")
            holder.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise StorageError(f"cannot use {path}: {error}") from error
            raise FolderInUse(
                f"Smart podium is already running on {folder}: use that one, or choose another folder with --data-dir"
            ) from error
        yield


class FolderLock:
    """`locked`, for as long as a host runs."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._held = ExitStack()
        self._take()

    def close(self) -> None:
        self._held.close()

    @property
    def is_gone(self) -> bool:
        return identity(self._folder / LOCK) != self._identity

    def renew(self) -> None:
        """Makes and locks the folder again if it was deleted. Raises FolderInUse if another host was quicker."""
        if self.is_gone:
            data_folder(self._folder)
            self._take()

    def _take(self) -> None:
        self._held.enter_context(locked(self._folder))
        self._identity = identity(self._folder / LOCK)
