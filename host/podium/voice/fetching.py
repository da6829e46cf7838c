"""Fetches a Piper voice, and Piper itself if it is not installed.

Everything arrives in a folder aside, and takes its place only once it has spoken. So a download that fails or is cut
leaves the voices as they were.
"""

import os
import shutil
import ssl
import subprocess
import sys
import threading
from http.client import HTTPException
from pathlib import Path
from typing import Literal
from urllib.request import urlopen

from podium.storage import locked, storage_errors
from podium.storage.folder import FolderInUse
from podium.text.catalogue import translate
from podium.text.phrase import Phrase
from podium.voice.rendering import spoken
from podium.voice.voices import DOWNLOADS, Voice, VoiceError, has_piper, piper_folder

PIPER = "piper-tts>=1.8,<2"  # as in the `voice` extra
_HUB = "https://huggingface.co"  # unless HF_ENDPOINT names a mirror
_SILENCE_S = 30
_CHUNK_BYTES = 1 << 16
_MAX_BYTES = 300_000_000

Stage = Literal["engine", "voice", "trial"]


class VoiceFetch:
    """One thread calls `run`. Any other may read how far it is, or `cancel` it."""

    def __init__(self, folder: Path, language: str) -> None:
        if language not in DOWNLOADS:
            raise VoiceError(Phrase("no_download", folder=folder))
        self.stage: Stage = "voice"
        self.share: float | None = None  # of this stage, if that can be known
        self._folder = folder
        self._language = language
        self._aside = folder / ".unfinished"
        self.cancelled = threading.Event()

    def run(self) -> Voice:
        try:
            with storage_errors(self._folder):
                self._folder.mkdir(parents=True, exist_ok=True)
                with locked(self._folder):
                    try:
                        return self._fetch()
                    finally:
                        shutil.rmtree(self._aside, ignore_errors=True)
        except FolderInUse as error:
            raise VoiceError(Phrase("already_fetching")) from error

    def cancel(self) -> None:
        self.cancelled.set()

    def _fetch(self) -> Voice:
        shutil.rmtree(self._aside, ignore_errors=True)  # what a crash left
        self._aside.mkdir()
        download = DOWNLOADS[self._language]
        model = self._aside / f"{download.name}.onnx"
        config = Path(f"{model}.json")
        url = f"{os.environ.get('HF_ENDPOINT', _HUB).rstrip('/')}/{download.hub_path}"
        self._download(f"{url}.json", config)  # first, since it is small: with no internet, we fail at once
        needs_piper = not has_piper(self._folder)
        if needs_piper:
            self._install_piper()
        self._download(url, model)
        self.stage, self.share = "trial", None
        sample = translate(self._language, "voice.sample")
        spoken(sample, Voice("piper", str(model)), self._aside if needs_piper else self._folder)
        self._check_cancelled()
        for path in (*([piper_folder(self._aside)] if needs_piper else []), config, model):
            path.replace(self._folder / path.name)
        return Voice("piper", str(self._folder / model.name))

    def _install_piper(self) -> None:
        """Beside the voices, so that the program's own packages are never touched."""
        self.stage, self.share = "engine", None
        options = ("--quiet", "--disable-pip-version-check", "--no-input", "--only-binary", ":all:")
        command = [sys.executable, "-m", "pip", "install", *options, "--target", str(piper_folder(self._aside)), PIPER]
        log = self._aside / "pip.log"
        with log.open("wb") as output, subprocess.Popen(command, stdout=output, stderr=output) as pip:
            try:
                while pip.poll() is None:
                    self._check_cancelled(wait_s=0.05)
            finally:
                pip.kill()
        if pip.returncode:
            cause = log.read_text(encoding="utf-8", errors="replace").strip().rpartition("\n")[2]
            raise VoiceError(Phrase("no_piper", cause=cause))

    def _download(self, url: str, path: Path) -> None:
        import truststore  # the system's certificates, which Python's own installer for macOS does without

        self.stage, self.share = "voice", 0
        with path.open("wb") as file:
            try:
                with urlopen(url, timeout=_SILENCE_S, context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)) as reply:
                    size = reply.length
                    while file.tell() <= _MAX_BYTES and (chunk := reply.read(_CHUNK_BYTES)):
                        self._check_cancelled()
                        with storage_errors(path):
                            file.write(chunk)
                        self.share = file.tell() / size if size else None
            except (OSError, HTTPException, ValueError) as error:
                raise VoiceError(Phrase("download_failed", cause=getattr(error, "reason", error))) from error
            if file.tell() != (size or file.tell()):
                raise VoiceError(Phrase("download_failed", cause=Phrase("download_cut")))
            file.flush()
            os.fsync(file.fileno())

    def _check_cancelled(self, wait_s: float = 0) -> None:
        if self.cancelled.wait(wait_s):
            raise VoiceError(Phrase("download_failed", cause=Phrase("download_cut")))
