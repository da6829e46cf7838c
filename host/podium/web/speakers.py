"""The places from which a line can be spoken, besides the host's own speakers."""

from collections.abc import Sequence
from itertools import count
from typing import Literal

from podium.messages import View
from podium.sound import Mixer
from podium.voice.host_voice import HostVoice
from podium.web.page import Page

# Some voices never say that they have finished. None is slower than this.
_SLOWEST_START_MS = 2000
_SLOWEST_MS_PER_LETTER = 130

_numbers = count(1)


class SpeakEffect(View):
    """Goes to one screen alone. It answers with `Spoken`."""

    type: Literal["effect"] = "effect"
    effect: Literal["speak"] = "speak"
    line: int
    text: str
    url: str | None  # of the line in the host's voice, if the screen is only to play it


class BreakOffEffect(View):
    type: Literal["effect"] = "effect"
    effect: Literal["break_off"] = "break_off"


class ScreenSpeaker:
    """A screen's own voice. Given `rendered_by`, the screen plays that voice for a host that has no speakers."""

    def __init__(self, page: Page, mixer: Mixer, rendered_by: HostVoice | None = None) -> None:
        self.line = 0  # the number of the one under way
        self.pcm = b""  # and its sound, if the host rendered it
        self._page = page
        self._mixer = mixer
        self._rendered_by = rendered_by
        self._over_by_ms = 0

    def prepare(self, texts: Sequence[str]) -> bool:
        voice = self._rendered_by
        return voice is None or (voice.prepare(texts) and voice.pcm_of(texts[0]) is not None)

    def begin(self, text: str, now_ms: int) -> None:
        self.line = next(_numbers)
        self.pcm = (self._rendered_by and self._rendered_by.pcm_of(text)) or b""
        self._over_by_ms = now_ms + _SLOWEST_START_MS + _SLOWEST_MS_PER_LETTER * len(text)
        self._mixer.soften()
        self._page.tell(SpeakEffect(line=self.line, text=text, url=f"/speech/{self.line}" if self.pcm else None))

    def keep_speaking(self, now_ms: int) -> bool:
        return self.line != 0 and now_ms < self._over_by_ms

    def stop(self) -> None:
        self.line = 0
        self._page.tell(BreakOffEffect())
