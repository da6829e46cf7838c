"""The audio device, through pygame's SDL mixer. Importing this module loads pygame, so the Mixer imports it late."""

import io
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")  # else SDL swallows the signals that should stop the host
if "pygame" not in sys.modules:  # it does without these two if it must, and their libraries take over 1 MB
    sys.modules["pygame.font"] = sys.modules["pygame.imageext"] = None  # type: ignore[assignment]

import pygame

from podium.sound.clips import RATE_HZ, Clip, SoundError, pcm_of, wav_of

BUFFER_SAMPLES = 512  # about 21 ms, the longest that a sound waits to enter the mix; less can crackle on a Pi
_HUSH_MS = 40  # a dead stop would click
_UNDER_SPEECH = 0.4  # of its level, at which a sound goes on while a line is spoken


class Device:
    """Without speakers it opens SDL's silent driver instead, which can still decode files."""

    def __init__(self) -> None:
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._by_clip: dict[Clip, pygame.mixer.Sound] = {}
        self.audible = True
        try:
            _start_mixer()
        except pygame.error:
            self.audible = False
            with _silent_driver():
                _start_mixer()
        pygame.mixer.set_reserved(1)  # so that no sound has to wait for speech, or cuts it off
        self._speech = pygame.mixer.Channel(0)

    def decode(self, data: bytes) -> bytes:
        """Any format that SDL knows, as PCM in ours."""
        try:
            return pygame.mixer.Sound(file=io.BytesIO(data)).get_raw()
        except pygame.error as error:
            raise SoundError("it is damaged, or not a sound") from error

    def load(self, clips: Mapping[str, Clip]) -> None:
        """A clip that is loaded already is kept, so that memory never holds it twice."""
        self._by_clip = {
            clip: self._by_clip.get(clip) or pygame.mixer.Sound(buffer=pcm_of(wav_of(clip))) for clip in clips.values()
        }
        self._sounds = {name: self._by_clip[clip] for name, clip in clips.items()}

    def set_gain(self, gain: float) -> None:
        for sound in self._sounds.values():
            sound.set_volume(gain)
        if line := self._speech.get_sound():
            line.set_volume(gain)

    def play(self, name: str) -> None:
        sound = self._sounds[name]
        sound.stop()  # played over itself it would be twice as loud
        sound.play()

    def speak(self, pcm: bytes, gain: float) -> None:
        sound = pygame.mixer.Sound(buffer=pcm)
        sound.set_volume(gain)
        self._speech.play(sound)

    @property
    def speaking(self) -> bool:
        return self._speech.get_busy()

    def stop_speaking(self) -> None:
        self._speech.fadeout(_HUSH_MS)

    def soften(self) -> None:
        """The sounds under way. One that begins later is at its full level."""
        for number in range(1, pygame.mixer.get_num_channels()):
            pygame.mixer.Channel(number).set_volume(_UNDER_SPEECH)

    def hush(self) -> None:
        pygame.mixer.fadeout(_HUSH_MS)

    def close(self) -> None:
        self._sounds, self._by_clip = {}, {}
        pygame.mixer.quit()


def _start_mixer() -> None:
    with _stderr_muted():
        pygame.mixer.init(frequency=RATE_HZ, size=-16, channels=1, buffer=BUFFER_SAMPLES, allowedchanges=0)


@contextmanager
def _silent_driver() -> Iterator[None]:
    chosen = os.environ.get("SDL_AUDIODRIVER")
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    try:
        yield
    finally:
        del os.environ["SDL_AUDIODRIVER"]
        if chosen is not None:
            os.environ["SDL_AUDIODRIVER"] = chosen


@contextmanager
def _stderr_muted() -> Iterator[None]:
    """ALSA writes a screenful straight to descriptor 2 when it finds no sound card."""
    saved = None
    if sys.stderr is not None:  # a launcher without a console has none
        with suppress(OSError), open(os.devnull, "wb") as nowhere:
            saved = os.dup(2)
            os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        if saved is not None:
            os.dup2(saved, 2)
            os.close(saved)
