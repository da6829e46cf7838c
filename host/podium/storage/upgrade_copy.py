"""The data folder as the earlier release left it, kept before this release first writes what that one cannot read.

The copy is a whole data folder, so the earlier release can simply be started on it. It gets its name only once it is
complete: if there is none, nothing has been upgraded.
"""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from podium import __version__
from podium.storage.errors import StorageError, storage_errors

PREFIX = "before-"
_COPIED = ("*.json", "*.sqlite", "decks/*", "pictures/*", "sounds/**/*")


def keep_upgrade_copy(folder: Path) -> None:
    """Does nothing if this release has made its copy already."""
    copy = folder / f"{PREFIX}{__version__}"
    draft = folder / f"{copy.name}.part"
    if copy.exists():
        return
    with storage_errors(copy):
        shutil.rmtree(draft, ignore_errors=True)
        try:
            draft.mkdir(0o700)
            for path in (path for pattern in _COPIED for path in folder.glob(pattern) if path.is_file()):
                _copy_file(path, draft / path.relative_to(folder))
            draft.rename(copy)
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def _copy_file(path: Path, copy: Path) -> None:
    copy.parent.mkdir(0o700, parents=True, exist_ok=True)
    if not (path.suffix == ".sqlite" and _copy_database(path, copy)):
        shutil.copyfile(path, copy)
    copy.chmod(0o600)
    with copy.open("rb+") as file:
        os.fsync(file.fileno())


def _copy_database(path: Path, copy: Path) -> bool:
    """With its latest changes, which SQLite keeps in a second file. False if it is damaged."""
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as database:
            database.execute("VACUUM INTO ?", (str(copy),))
    except sqlite3.OperationalError as error:
        raise StorageError(f"cannot copy {path} before upgrading it: {error}") from error
    except sqlite3.DatabaseError:
        return False
    return True
