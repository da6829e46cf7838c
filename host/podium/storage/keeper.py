"""The data folder of a running host: locked, and put back if somebody deletes it.

The small files are mirrored in memory, so whoever stores one need not know of this. The journal and the family's sounds
are not: the first is still open, and saves itself again, and the others are too large.
"""

from contextlib import ExitStack, suppress
from pathlib import Path

from podium.storage.errors import storage_errors
from podium.storage.files import MAX_JSON_BYTES, write_atomically
from podium.storage.folder import LOCK, data_folder, identity, locked

_MIRRORED = ("*.json", "decks/*.csv", "pictures/*.png")


class FolderLock:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = ExitStack()
        self._mirror: dict[Path, tuple[object, bytes]] = {}  # each file's stamp and content
        self._is_deleted = False
        self._take_lock()

    def close(self) -> None:
        self._lock.close()

    def deleted(self) -> bool:
        """Call it often: until the answer is yes, it also brings the mirror up to date."""
        present = [path for pattern in _MIRRORED for path in self._folder.glob(pattern)]
        emptied = len(self._mirror) > 1 and not present  # Windows spares the files that are open, the lock among them
        if emptied or identity(self._folder / LOCK) != self._lock_identity:
            self._is_deleted = True
        if not self._is_deleted:
            self._mirror = {path: copy for path in present if (copy := self._copy_of(path))}
        return self._is_deleted

    def put_back(self) -> None:
        """A file that has been written since is newer, and stays. Raises StorageError, and may then be tried again."""
        data_folder(self._folder)
        if identity(self._folder / LOCK) != self._lock_identity:
            self._take_lock()
        for path, (_, content) in self._mirror.items():
            if not path.exists():
                write_atomically(path, content)
        with storage_errors(self._folder):
            self._folder.chmod(0o700)
        self._is_deleted = False

    def _take_lock(self) -> None:
        """The old lock goes only once the new one is held."""
        earlier, lock = self._lock, ExitStack()
        lock.enter_context(locked(self._folder))
        self._lock, self._lock_identity = lock, identity(self._folder / LOCK)
        earlier.close()

    def _copy_of(self, path: Path) -> tuple[object, bytes] | None:
        with suppress(OSError):
            status = path.stat()
            stamp = status.st_ino, status.st_mtime_ns, status.st_size
            if (copy := self._mirror.get(path)) and copy[0] == stamp:
                return copy
            if status.st_size <= MAX_JSON_BYTES:
                return stamp, path.read_bytes()
        return None
