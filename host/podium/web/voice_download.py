"""A voice that a screen asked for, on its way. It comes in a thread, so the game goes on."""

import threading
from pathlib import Path
from typing import TYPE_CHECKING

from podium.session.parts import DownloadPart
from podium.text.errors import PodiumError
from podium.text.phrase import for_page

if TYPE_CHECKING:
    from podium.voice.fetching import VoiceFetch


class VoiceDownload:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._fetch: VoiceFetch | None = None
        self._failure: PodiumError | None = None
        self._arrived = False

    def begin(self, language: str) -> None:
        from podium.voice.fetching import VoiceFetch

        if self._fetch is None:
            self._fetch, self._failure = VoiceFetch(self._folder, language), None
            threading.Thread(target=self._run, args=(self._fetch,)).start()

    def cancel(self) -> None:
        if fetch := self._fetch:
            fetch.cancel()

    def has_arrived(self) -> bool:
        """True once."""
        if not self._arrived:
            return False
        self._fetch, self._arrived = None, False
        return True

    def part(self) -> DownloadPart | None:
        if fetch := self._fetch:
            return DownloadPart(stage=fetch.stage, share=fetch.share, problem=None)
        if self._failure is None:
            return None
        return DownloadPart(stage="failed", share=None, problem={"reason": for_page(self._failure)})

    def _run(self, fetch: "VoiceFetch") -> None:
        try:
            fetch.run()
            self._arrived = True
        except BaseException as error:
            self._fetch = None
            if not isinstance(error, PodiumError):
                raise
            self._failure = None if fetch.cancelled.is_set() else error
