"""The host's own voice: the best that this computer has for a language, spoken through the mixer."""

import logging
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from podium.sound import Mixer
from podium.voice.rendering import SentenceCache, sentences
from podium.voice.voices import Voice

log = logging.getLogger(__name__)

FindVoices = Callable[[Path, str], list[Voice]]


class HostVoice:
    """A `VoiceOutlet`. No process is started until something is to be rendered."""

    def __init__(self, folder: Path, mixer: Mixer, find_voices: FindVoices) -> None:
        self.voice: Voice | None = None
        self._folder = folder
        self._mixer = mixer
        self._find_voices = find_voices
        self._language = ""
        self._broken: set[Voice] = set()
        self._cache: SentenceCache | None = None
        self._unspoken: list[str] = []  # the rest of the line under way

    @property
    def idle(self) -> bool:
        """It has nothing left to render."""
        return self._cache is None or self._cache.idle

    def choose(self, language: str, retry_broken: bool = False) -> None:
        """Looks at what there is now. A voice that has failed gives way to the next."""
        if self._cache and self._cache.failure:
            log.warning("%s", self._cache.failure)
            self._broken.add(self._cache.voice)
            self.close()
        if retry_broken:
            self._broken.clear()
        self._language = language
        voice = next((each for each in self._find_voices(self._folder, language) if each not in self._broken), None)
        if voice != self.voice:
            self.close()
            self.voice = voice

    def expect(self, texts: Iterable[str]) -> None:
        """Once a line's first sentence is ready, there is time to render the others while it is spoken."""
        openings = [sentence for text in texts for sentence in sentences(text)[:1]]
        if openings and (cache := self._working_cache()):
            cache.expect(openings)

    def prepare(self, texts: Sequence[str]) -> bool:
        if (cache := self._working_cache()) is None:
            return False
        cache.need([*self._unspoken, *(sentence for text in texts for sentence in sentences(text))])
        return all(cache.get(sentence) is not None for sentence in sentences(texts[0])[:1])

    def pcm_of(self, text: str) -> bytes | None:
        """The whole of a line that `prepare` was given, or None until it is rendered."""
        parts = [self._cache.get(sentence) if self._cache else None for sentence in sentences(text)]
        return None if None in parts else b"".join(filter(None, parts))

    def begin(self, text: str, now_ms: int) -> None:
        self._unspoken = sentences(text)
        self.keep_speaking(now_ms)

    def keep_speaking(self, now_ms: int) -> bool:
        if self._mixer.speaking:
            return True
        if not self._unspoken or (cache := self._working_cache()) is None:
            return False
        if (pcm := cache.get(self._unspoken[0])) is not None:
            self._unspoken.pop(0)
            self._mixer.speak(pcm)
        return True

    def stop(self) -> None:
        self._unspoken = []
        self._mixer.stop_speaking()

    def close(self) -> None:
        cache, self._cache, self._unspoken = self._cache, None, []
        if cache:
            cache.close()

    def _working_cache(self) -> SentenceCache | None:
        if self._cache and self._cache.failure:
            self.choose(self._language)
        if self._cache is None and self.voice:
            self._cache = SentenceCache(self.voice, self._folder)
        return self._cache
