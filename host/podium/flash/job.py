"""One board's flashing, step by step. Each step can be run again, so the cure for any failure is to start over."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console
from rich.progress import Progress

from podium.doctor.examination import health_findings
from podium.doctor.report import READER_NAMES
from podium.flash import FlashError, verify
from podium.flash.build import compile_firmware, read_files
from podium.flash.choices import FlashChoices, settings_file
from podium.flash.image import check_image, check_rom, write_image
from podium.flash.repl import NoPrompt, Repl, connect
from podium.links.identity import BoardSettings, Identity
from podium.links.info import BoardHealth
from podium.storage import JsonFile
from podium_fw import settings as board_settings

WIFI_SETTLE_MS = 15_000  # by then a board has joined, or says why not
_KEPT_ON_DISK = {"colour": str, "reader": str, "zero_counts": int, "counts_per_kg": int}  # no key, no password


class Backup:
    """A board's calibration, kept on this computer from the moment that its flash is erased until it is back."""

    def __init__(self, folder: Path, board_id: str) -> None:
        self._file = JsonFile(folder / f"calibration-{board_id}.json")

    def keep(self, settings: BoardSettings) -> None:
        if kept := self._select(settings):
            self._file.write(kept)

    def read(self) -> BoardSettings:
        return self._file.read(self._select) or {}

    def drop(self) -> None:
        self._file.path.unlink(missing_ok=True)

    @staticmethod
    def _select(settings: BoardSettings) -> BoardSettings:
        return {name: kind(settings[name]) for name, kind in _KEPT_ON_DISK.items() if name in settings}


@dataclass(frozen=True, slots=True)
class FlashJob:
    port: str
    folder: Path
    choices: FlashChoices
    console: Console
    write_image: Callable[[str, Path], None] = write_image
    patience_s: float = 12  # a new board formats its flash before it answers
    settle_ms: int = 2000
    wifi_settle_ms: int = WIFI_SETTLE_MS

    def run(self, image: Path | None = None) -> BoardHealth:
        if image:
            check_image(image)
        self._say("Compiling the firmware.")
        with TemporaryDirectory() as build:
            files = read_files(compile_firmware(Path(build)))
        before_erasing = self._renew_micropython(image) if image else {}
        self._say(f"Connecting to {self.port}.")
        with self._connect() as repl:
            repl.check_chip()
            repl.check_micropython()
            board_id = repl.board_id()
            backup = Backup(self.folder, board_id)
            settings = self.choices.apply(self._read_settings(repl) or before_erasing or backup.read())
            self._copy(repl, files)
            repl.write(board_settings.FILE, settings_file(settings), board_settings.DRAFT)
            backup.drop()
        self._say("Restarting the board, and listening to it.")
        settle_ms = self.wifi_settle_ms if settings["link"] == "mqtt" else self.settle_ms
        health = verify.listen(self.port, Identity.load(self.folder).table, settle_ms, self.patience_s)
        self._report(board_id, settings, health)
        return health

    @contextmanager
    def _connect(self) -> Iterator[Repl]:
        try:
            with connect(self.port, self.patience_s) as repl:
                yield repl
        except NoPrompt:
            check_rom(self.port)  # so that nobody is sent to download an image that their board cannot run
            raise

    def _renew_micropython(self, image: Path) -> BoardSettings:
        """Returns the settings that were erased."""
        self._say(f"Looking on {self.port} for a calibration to keep.")
        settings: BoardSettings = {}
        with suppress(NoPrompt), connect(self.port, self.patience_s / 3) as repl:
            repl.check_chip()
            settings = self._read_settings(repl)
            Backup(self.folder, repl.board_id()).keep(settings)
        self.choices.apply(settings)  # choices that cannot work are refused before anything is erased
        self._say("Writing MicroPython. If nothing happens, hold the board's BOOT button until the writing starts.")
        self.write_image(self.port, image)
        return settings

    def _read_settings(self, repl: Repl) -> BoardSettings:
        stored = repl.read(board_settings.FILE)
        try:
            return board_settings.decode(stored) if stored is not None else {}
        except board_settings.NewerError as error:
            raise FlashError(f"{error}, so the board is left as it is; upgrade smart-podium") from None
        except ValueError:
            repl.rename(board_settings.FILE, board_settings.DAMAGED)
            self._say(f"The board's settings were damaged. They stay on it as {board_settings.DAMAGED}.")
            return {}

    def _copy(self, repl: Repl, files: Mapping[str, bytes]) -> None:
        total_bytes = sum(map(len, files.values()))
        with Progress(console=self.console) as progress:
            task = progress.add_task("Copying the firmware", total=total_bytes)
            repl.install(files, lambda size: progress.advance(task, size))
            progress.update(task, completed=total_bytes)

    def _report(self, board_id: str, settings: BoardSettings, health: BoardHealth) -> None:
        colour = settings.get("colour")
        role = f"the {colour} podium" if colour else "a podium without a colour yet"
        self._say(f"Board {board_id} is {role}, on {str(settings['link']).upper()}, with firmware {health.firmware}.")
        if health.sampling:
            calibration = "its calibration was kept" if health.calibrated else "not calibrated yet"
            self._say(f"Load cell: {health.samples_per_s:.0f} samples a second; {calibration}.")
        if health.reader == "none":
            self._say("Tag reader: none, so blocks are told by weight. To add one, flash again with --reader auto.")
        elif health.reader and not health.reader_fault:
            self._say(f"Tag reader: {READER_NAMES[health.reader]}.")
        for finding in health_findings(health):
            self._say(f"Warning: {finding.symptom} {finding.cure}")
        if not health.sampling and not health.reader:
            self._say("If nothing is wired to the board yet, both warnings are to be expected.")
        self._say("When all three boards are flashed, run `podium play`.")

    def _say(self, text: str) -> None:
        self.console.print(text, markup=False, highlight=False, emoji=False, soft_wrap=True)
