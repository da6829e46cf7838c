"""Plays a game's sounds at once: everything is decoded and levelled beforehand."""

import random
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Self

from podium.games.base import Sound
from podium.sound import clips, family
from podium.text.catalogue import ENGLISH, translate

if TYPE_CHECKING:
    from podium.sound.device import Device

DEFAULT_VOLUME = 80
MAX_GAIN = 0.8  # the cap: it spares small ears, and leaves room for two sounds at once
NO_DEVICE = translate(ENGLISH, "notice.no_audio")


class Mixer:
    """Making one is instant. `open` and `reload` can take a second or more, and may run in a thread.

    Until `open` has found speakers, `available` is False and `play` only names the clip, for the page to play.
    """

    def __init__(
        self,
        folder: Path | None = None,
        notify: Callable[[str], None] = print,
        withdraw: Callable[[str], None] | None = None,
    ) -> None:
        self._folder = folder
        self._notify = notify
        self._withdraw = withdraw  # a problem that has been mended
        self._told: set[str] = set()
        self._clips: dict[str, clips.Clip] = {**clips.built_in()}
        self._device: Device | None = None
        self._volume = DEFAULT_VOLUME
        self._muted = False
        self._last_penalty = ""
        self.penalty = clips.PENALTIES[0]  # one of `penalties`, or RANDOM_PENALTY
        self.problems: tuple[str, ...] = ()  # why files of the family's folder are left out

    def open(self) -> None:
        try:
            from podium.sound.device import Device

            device = Device()
        except (ImportError, NotImplementedError, RuntimeError):  # pygame without SDL's mixer, or no driver at all
            self._tell(NO_DEVICE)
            return
        device.load(self._clips)
        self._device = device
        if not device.audible:
            self._tell(NO_DEVICE)
        self.reload()

    def close(self) -> None:
        device, self._device = self._device, None
        if device:
            device.close()

    def __enter__(self) -> Self:
        self.open()
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def reload(self) -> None:
        """Reads the family's folder again."""
        device = self._device
        if device is None or self._folder is None:
            return
        own, problems = family.read_folder(self._folder, device.decode)
        own_turn = dict.fromkeys(clips.JINGLES, own["turn"]) if "turn" in own else {}  # a jingle is a turn's sound
        wavs: dict[str, clips.Clip] = {**clips.built_in(), **own_turn, **own}
        device.load(self._clips | wavs)  # with the old ones, which another thread may be about to play
        self._clips = wavs
        for mended in set(self.problems) - set(problems):
            self._told.discard(mended)
            if self._withdraw:
                self._withdraw(mended)
        self.problems = tuple(problems)
        for problem in problems:
            self._tell(problem)

    @property
    def available(self) -> bool:
        return self._device is not None and self._device.audible

    @property
    def penalties(self) -> tuple[str, ...]:
        """The penalty sounds to choose from: ours, then the family's."""
        return tuple(name for name in self._clips if name not in clips.CUES)

    @property
    def volume(self) -> int:
        """From 0 to 100; a value beyond is brought back."""
        return self._volume

    @volume.setter
    def volume(self, percent: int) -> None:
        self._volume = max(0, min(100, percent))
        self._apply_gain()

    @property
    def muted(self) -> bool:
        return self._muted

    @muted.setter
    def muted(self, muted: bool) -> None:
        self._muted = muted
        self._apply_gain()

    @property
    def gain(self) -> float:
        """What volume and mute come to, from 0 to MAX_GAIN. Squared, so that the slider's steps sound even."""
        if self._muted or self._volume == 0:
            return 0.0
        return max(MAX_GAIN * (self._volume / 100) ** 2, 1 / 128)  # SDL rounds anything lower to silence

    def play(self, sound: Sound) -> str:
        """Returns at once, with the name of the clip that stands for this sound."""
        name = self._next_penalty() if sound == "penalty" else sound
        if self._device and self.available and self.gain:
            self._apply_gain()
            self._device.play(name)
        return name

    def speak(self, pcm: bytes) -> None:
        """Returns at once. `pcm` is in the clips' format, and takes the place of any speech under way."""
        if self._device and pcm:
            self.soften()
            self._device.speak(pcm, self.gain)

    @property
    def speaking(self) -> bool:
        return self._device is not None and self._device.speaking

    def stop_speaking(self) -> None:
        if self._device:
            self._device.stop_speaking()

    def soften(self) -> None:
        """Lets speech be heard over the sounds under way."""
        if self._device:
            self._device.soften()

    def length_ms(self, name: str) -> int:
        return clips.length_ms(self._clips[name]) if name in self._clips else 0

    def hush(self) -> None:
        if self._device:
            self._device.hush()

    def wav(self, name: str) -> bytes:
        """The clip that `play` named, as a WAV file."""
        try:
            return clips.wav_of(self._clips[name])
        except KeyError:
            raise clips.SoundError(f"there is no sound {name!r}; choose from {', '.join(self._clips)}") from None

    def _next_penalty(self) -> str:
        if self.penalty == clips.RANDOM_PENALTY:
            self._last_penalty = random.choice([name for name in self.penalties if name != self._last_penalty])
            return self._last_penalty
        return self.penalty if self.penalty in self.penalties else clips.PENALTIES[0]  # its file may have gone

    def _apply_gain(self) -> None:
        if self._device:
            self._device.set_gain(self.gain)

    def _tell(self, notice: str) -> None:
        if notice not in self._told:
            self._told.add(notice)
            self._notify(notice)
