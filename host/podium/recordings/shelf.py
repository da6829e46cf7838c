"""The labelled reports that the host keeps by itself, in a folder of this computer. The oldest make room."""

import io
import logging
import re
import zipfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path

from podium.storage import StorageError, storage_errors, write_atomically

TRIAL = "trial"
MOST_TRIALS = 5
MOST_OTHERS = 40
_NAME = re.compile(r"(?P<number>\d+)-\d{4}-\d\d-\d\d-(?P<kind>[a-z_]+)\.jsonl\.gz")

log = logging.getLogger(__name__)


class ReportShelf:
    """It writes in a thread of its own, in the order asked, so that play never waits. Other files are left alone."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.count = len(self._names())
        self._worker = ThreadPoolExecutor(1, "reports")

    def keep(self, kind: str, day: date, report: Callable[[], bytes]) -> None:
        def write() -> None:
            number = max((int(name["number"]) for name in self._names()), default=0) + 1
            write_atomically(self.folder / f"{number:04d}-{day}-{kind}.jsonl.gz", report())
            alike = [name for name in self._names() if (name["kind"] == TRIAL) == (kind == TRIAL)]
            self._delete(alike[: -(MOST_TRIALS if kind == TRIAL else MOST_OTHERS)])

        self._later(write)

    def withdraw_latest(self, kind: str) -> None:
        self._later(lambda: self._delete([name for name in self._names() if name["kind"] == kind][-1:]))

    def clear(self) -> None:
        self._later(lambda: self._delete(self._names()))

    def zipped(self) -> bytes:
        """It waits for the reports that are being written."""

        def pack() -> bytes:
            content = io.BytesIO()
            with storage_errors(self.folder), zipfile.ZipFile(content, "w", strict_timestamps=False) as archive:
                for name in self._names():
                    archive.write(self.folder / name.string, name.string)
            return content.getvalue()

        return self._worker.submit(pack).result()

    def wait(self) -> None:
        self._worker.submit(lambda: None).result()

    def close(self) -> None:
        self._worker.shutdown()

    def _later(self, work: Callable[[], None]) -> None:
        def guarded() -> None:
            try:
                with storage_errors(self.folder):
                    work()
                    self.count = len(self._names())
            except StorageError as error:
                log.warning("%s", error)
            except Exception:  # or the executor would keep it to itself
                log.exception("a report could not be kept")

        self._worker.submit(guarded)

    def _names(self) -> list[re.Match[str]]:
        """Oldest first, by number: the date of a computer with no clock battery may go back."""
        found = (_NAME.fullmatch(path.name) for path in self.folder.glob("*.jsonl.gz"))
        return sorted(filter(None, found), key=lambda name: int(name["number"]))

    def _delete(self, names: list[re.Match[str]]) -> None:
        for name in names:
            (self.folder / name.string).unlink(missing_ok=True)
