"""The ringmaster's lines, worded once, shown on every screen and spoken from one place.

That place is a screen that has an offline voice, the last to have been opened. With no such screen it is the host.
"""

import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from podium.games.base import Say
from podium.messages import HostAction
from podium.messages.handlers import Handlers
from podium.session.core import Session
from podium.session.effects import HushEffect, PageEffect, SayEffect, SoundEffect
from podium.session.lines import Lines, Troubles
from podium.session.parts import VoicePart
from podium.text.catalogue import languages
from podium.text.errors import Refused
from podium.voice.captions import Captions
from podium.voice.choices import Loquacity, StoredVoiceChoices
from podium.voice.host_voice import FindVoices, HostVoice
from podium.voice.queue import LineQueue, QueuedLine, VoiceOutlet
from podium.voice.voices import DOWNLOADS, FOLDER
from podium.web.page import Page
from podium.web.speakers import ScreenSpeaker
from podium.web.voice_download import VoiceDownload

log = logging.getLogger(__name__)


class Listen(HostAction):
    """A screen says what it can do, as it opens and at each change."""

    do: Literal["listen"] = "listen"
    language: str
    plays: bool  # a browser makes no sound until it has been touched
    has_voice: bool
    player_buttons: bool


class Spoken(HostAction):
    do: Literal["spoken"] = "spoken"
    line: int


class SetLoquacity(HostAction):
    do: Literal["ringmaster"] = "ringmaster"
    level: Loquacity


class TryVoice(HostAction):
    do: Literal["try_voice"] = "try_voice"


class GetVoice(HostAction):
    do: Literal["get_voice"] = "get_voice"
    wanted: bool  # False cancels the download


@dataclass(slots=True)
class _Listener:
    says: Listen
    own_voice: ScreenSpeaker
    hosts_voice: ScreenSpeaker


class Speech:
    def __init__(self, session: Session, clock: Callable[[], int], find_voices: FindVoices) -> None:
        self.handlers = Handlers[None]()  # each takes the page that asks, too
        for handler in (self._listen, self._spoken, self._set_level, self._try_voice, self._get_voice):
            self.handlers.on(handler)
        self.queue = LineQueue()
        self.host_voice = HostVoice(session.folder / FOLDER, session.mixer, find_voices)
        self._session = session
        self._clock = clock
        self.choices = StoredVoiceChoices(session.folder)
        self._lines = Lines(session)
        self._troubles = Troubles()
        self._captions = Captions()
        self._download = VoiceDownload(session.folder / FOLDER)
        self._listeners: dict[Page, _Listener] = {}  # the latest to change comes last
        self._expected_from: object = None
        self._match_id: object = None
        self.host_voice.choose(self.choices.language)

    def say(self, line: Say) -> None:
        """For a line that comes from no game."""
        self._say(line, self._clock())

    def hear(self, effects: Iterable[PageEffect]) -> None:
        now_ms = self._clock()
        for effect in effects:
            match effect:
                case SoundEffect(sound=sound, clip=clip):
                    self.queue.give_way(sound, self._session.mixer.length_ms(clip), now_ms)
                case HushEffect():
                    self.queue.hush()
                    self._captions.clear()
                case SayEffect():
                    self._say(Say(effect.key, effect.params, effect.topic, effect.chatty), effect.t_ms)
        self._speak(now_ms)

    def tick(self) -> None:
        now_ms, session = self._clock(), self._session
        match = session.match
        if not (match and session.referee.tracking) or match.over:
            self._troubles = Troubles()
        elif not match.paused and (news := self._troubles.news(session.sensors.tracker.status.faults, now_ms)):
            self.say(news)
        if self._match_id != (match and match.id):  # a voice may have been put in the folder meanwhile
            self._match_id = match and match.id
            self.host_voice.choose(self.choices.language)
        if self._download.has_arrived():
            self.host_voice.choose(self.choices.language, retry_broken=True)
            self._sample()
        self._speak(now_ms)
        self._render_ahead()

    def leave(self, page: Page) -> None:
        if listener := self._listeners.pop(page, None):
            listener.own_voice.line = listener.hosts_voice.line = 0

    def close(self) -> None:
        self._download.cancel()
        self.host_voice.close()
        self.host_voice.voice = None

    def pcm_of(self, line: int) -> bytes | None:
        speakers = (listener.hosts_voice for listener in self._listeners.values())
        return next((speaker.pcm for speaker in speakers if speaker.line == line), None)

    def part(self) -> VoicePart:
        voice, download = self.host_voice.voice, DOWNLOADS.get(self.choices.language)
        return VoicePart(
            level=self.choices.level,
            captions=self._captions.shown(self._clock()),
            on_a_screen=any(listener.says.has_voice for listener in self._listeners.values()),
            host=voice.name if voice else None,
            offer=download.licence if download and not (voice and voice.engine == "piper") else None,
            download=self._download.part(),
        )

    @property
    def _is_silent(self) -> bool:
        return self.choices.level == "off" or not self._session.mixer.gain

    def _say(self, line: Say, t_ms: int) -> None:
        if line.chatty and self.choices.level != "chatty":
            return
        try:
            texts = {language: self._lines.words(line, language) for language in languages()}
        except LookupError:  # a fault of ours, which must not cost the pages this step's other effects
            log.exception("The line %s cannot be worded.", line.key)
            return
        queued = QueuedLine(texts, line.topic, t_ms, lambda: self._holds(line))
        if line.topic:
            self._captions.add(queued)
        if not self._is_silent:
            self.queue.add(queued)

    def _holds(self, line: Say) -> bool | None:
        if line.topic == "trouble" and line.params:
            return line == self._troubles.trouble
        if line.topic == "ready":  # at boot, the sound device may come long after the host
            return not self._listeners or None
        return self._lines.holds(line.topic)

    def _speak(self, now_ms: int) -> None:
        if self._is_silent:
            self.queue.hush()
        elif not self.queue.is_empty:
            self.queue.tick(*self._outlet(), now_ms)

    def _outlet(self) -> tuple[VoiceOutlet | None, str]:
        """Where the next line is spoken, and in which language."""
        playing = [each for each in reversed(self._listeners.values()) if each.says.plays]
        if voiced := next((each for each in playing if each.says.has_voice), None):
            return voiced.own_voice, voiced.says.language
        if self.host_voice.voice is None:
            return None, self.choices.language
        if self._session.mixer.available:
            return self.host_voice, self.choices.language
        return playing[0].hosts_voice if playing else None, self.choices.language

    def _render_ahead(self) -> None:
        """Nothing is rendered, and so no engine is loaded, until it is known that the host has to speak."""
        match, voice = self._session.match, self.host_voice.voice
        if voice is None or self._is_silent or not (self._listeners or (match and not match.over)):
            return
        if any(each.says.has_voice for each in self._listeners.values()):
            return
        sources = match and match.state, voice, self._session.settings.choices.names
        if sources != self._expected_from:
            self._expected_from = sources
            self.host_voice.expect(self._lines.words(line, self.choices.language) for line in self._lines.likely())

    def _sample(self) -> None:
        self.queue.hush()
        self.say(Say("voice.sample"))

    def _listen(self, page: Page, action: Listen) -> None:
        if action.language not in languages():
            raise Refused("bad_request", field="language")
        mixer = self._session.mixer
        listener = self._listeners.pop(page, None)
        listener = listener or _Listener(
            action, ScreenSpeaker(page, mixer), ScreenSpeaker(page, mixer, self.host_voice)
        )
        listener.says = action
        self._listeners[page] = listener
        self._lines.player_buttons = any(each.says.player_buttons for each in self._listeners.values())
        self.choices.follow_language(action.language)
        self.host_voice.choose(action.language)

    def _spoken(self, page: Page, action: Spoken) -> None:
        if listener := self._listeners.get(page):
            for speaker in (listener.own_voice, listener.hosts_voice):
                if speaker.line == action.line:
                    speaker.line = 0

    def _set_level(self, _page: Page, action: SetLoquacity) -> None:
        self.choices.set_level(action.level)

    def _try_voice(self, _page: Page, action: TryVoice) -> None:
        self._sample()

    def _get_voice(self, _page: Page, action: GetVoice) -> None:
        if action.wanted:
            self._download.begin(self.choices.language)
        else:
            self._download.cancel()
