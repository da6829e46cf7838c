"""From text to sound, a sentence at a time: a line can begin while its other sentences are still being rendered."""

import re
import subprocess
import sys
import threading
from collections import OrderedDict
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from podium.text.phrase import Phrase
from podium.voice.voices import Voice, VoiceError, piper_folder

MAX_AHEAD = 140
MAX_KEPT = 200  # sentences, of some 70 kB each
_PATIENCE_S = 120
_MARKUP = re.compile(r"[\x00-\x1f\x7f\[\]\ud800-\udfff]")  # both engines would take these for commands or phonemes


def sentences(text: str) -> list[str]:
    """A colon ends one too, so that "Ana and Ben:" is rendered once for all their cards."""
    pieces = re.split(r"(?<=[.!?:]) ", " ".join(_MARKUP.sub(" ", text).split()))
    return [piece for piece in pieces if re.search(r"\w", piece)]


class Renderer:
    """The host's end of one `worker` process. `folder` is the voices' folder."""

    def __init__(self, voice: Voice, folder: Path) -> None:
        self._voice = voice
        arguments = (voice.engine, voice.source, str(piper_folder(folder)))
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "podium.voice.worker", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def render(self, sentence: str) -> bytes:
        """PCM for the mixer. It blocks, and raises VoiceError."""
        questions, answers = self._process.stdin, self._process.stdout
        assert questions and answers
        watchdog = threading.Timer(_PATIENCE_S, self.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            with suppress(OSError):  # if the worker has ended, its last answer says why
                questions.write(f"{sentence}\n".encode())
                questions.flush()
            header = answers.read(4)
            length = int.from_bytes(header, signed=True)
            answer = answers.read(abs(length))
        finally:
            watchdog.cancel()
        if len(header) < 4 or len(answer) != length:
            cause = answer.decode(errors="replace") if length < 0 else Phrase("voice_stopped")
            raise VoiceError(Phrase("voice_broken", voice=self._voice.name, cause=cause))
        return answer

    def kill(self) -> None:
        """Any thread may. A `render` under way then fails."""
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self._process:
            pass


class SentenceCache:
    """Renders in a thread of its own: first what is needed now, then what may be. Nothing here blocks."""

    def __init__(self, voice: Voice, folder: Path) -> None:
        self.voice = voice
        self.failure: VoiceError | None = None  # after which nothing more is rendered
        self._renderer = Renderer(voice, folder)
        self._pcm: OrderedDict[str, bytes] = OrderedDict()  # the most recently used last
        self._needed: Sequence[str] = ()
        self._ahead: Sequence[str] = ()
        self._closed = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._render_until_closed, daemon=True)
        self._thread.start()

    @property
    def idle(self) -> bool:
        with self._changed:
            return self._next() is None

    def get(self, sentence: str) -> bytes | None:
        with self._changed:
            if sentence in self._pcm:
                self._pcm.move_to_end(sentence)
            return self._pcm.get(sentence)

    def need(self, wanted: Sequence[str]) -> None:
        with self._changed:
            if wanted != self._needed:
                self._needed = wanted
                self._changed.notify()

    def expect(self, likely: Sequence[str]) -> None:
        with self._changed:
            self._ahead = list(dict.fromkeys(likely))[:MAX_AHEAD]
            for sentence in self._ahead:
                self.get(sentence)
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._renderer.kill()

    def _next(self) -> str | None:
        return next((sentence for sentence in (*self._needed, *self._ahead) if sentence not in self._pcm), None)

    def _render_until_closed(self) -> None:
        try:
            while True:
                with self._changed:
                    self._changed.wait_for(lambda: self._closed or self._next())
                    if self._closed or (sentence := self._next()) is None:
                        return
                pcm = self._renderer.render(sentence)
                with self._changed:
                    self._pcm[sentence] = pcm
                    if len(self._pcm) > MAX_KEPT:
                        del self._pcm[next(each for each in self._pcm if each not in self._needed)]
        except VoiceError as error:
            self.failure = error
        finally:
            self._renderer.close()


def spoken(text: str, voice: Voice, folder: Path) -> bytes:
    """PCM of the whole text, from a process started for it alone. It blocks, and raises VoiceError."""
    with closing(Renderer(voice, folder)) as renderer:
        return b"".join(map(renderer.render, sentences(text)))
