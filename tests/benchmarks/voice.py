"""The host's own voice, with the real Piper: `python -m tests.benchmarks.voice DATA_FOLDER [SECONDS]`.

DATA_FOLDER holds the voice (`podium say --get-voice --lang en --data-dir DATA_FOLDER`); with none there, espeak-ng
speaks. Bots play Chapito, then a referee plays Body Party, in real time. A line is timed from its event until the mixer
has it, if nothing was being said or waiting at that moment. The audio device's buffer adds up to 21 ms.
"""

import os
import statistics
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

from podium.text.errors import Refused
from podium.voice.queue import LineQueue
from podium.voice.voices import FOLDER, find_voices
from tests.app.hosts import Client, running

TARGET_MS = 300
_THINKING_S = 7  # between two presses of Body Party's referee


def memory_mb(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def children(pid):
    return [child for path in Path(f"/proc/{pid}/task").glob("*/children") for child in path.read_text().split()]


def timed(app, play):
    """The delay of each line that found the ringmaster free."""
    delays_ms, awaited = [], []
    add, speak, speech = LineQueue.add, app.host.session.mixer.speak, app.host.screens.speech

    def note_event(queue, line):
        was_free = queue.is_empty
        add(queue, line)
        if was_free:
            awaited[:] = [line] if line.excused_ms < 1000 else []  # the others wait for a penalty or a fanfare

    def note_speech(pcm):
        speak(pcm)
        if awaited:
            line = awaited.pop()
            delays_ms.append((app.host.clock() - line.t_ms, line.texts["en"]))

    with patch.object(LineQueue, "add", note_event), patch.object(app.host.session.mixer, "speak", note_speech):
        play()
    print(f"  {speech.host_voice.voice.name}: the voice's process peaked at", end=" ")
    print(f"{sum(map(memory_mb, children(os.getpid()))):.0f} MB, and the host at {memory_mb(os.getpid()):.0f} MB")
    return delays_ms


def report(delays):
    delays_ms = [delay_ms for delay_ms, _ in delays]
    in_time = sum(delay_ms <= TARGET_MS for delay_ms in delays_ms)
    print(f"  median {statistics.median(delays_ms):.0f} ms; {in_time} of {len(delays)} lines within {TARGET_MS} ms")
    for delay_ms, text in sorted(delays, reverse=True)[: len(delays) - in_time]:
        print(f"  {delay_ms:6} ms  {text}")


def referee(app, seconds):
    names = ["Emma", "Oliver", "Lucy", "Jack"]
    app.act("host", "start", game="body-party", setup={"players": names})
    for _ in range(seconds // _THINKING_S):
        time.sleep(_THINKING_S)
        with suppress(Refused):
            app.act("game", "press", button="yes")
        if app.state()["game"]["over"]:
            app.act("host", "start", game="body-party", setup={"players": names})
    time.sleep(2)


def main(data_folder, seconds=300):
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    print(f"Load average: {os.getloadavg()[0]:.1f}.")
    for title, bots in (("Chapito", True), ("Body Party", False)):
        with tempfile.TemporaryDirectory() as name:
            (Path(name) / FOLDER).symlink_to(Path(data_folder, FOLDER).absolute())
            with running(Path(name), bots=bots, speakers=True, find_voices=find_voices) as app:
                with Client(app.url, max_queue=None) as screen:
                    screen.act("host", "listen", language="en", plays=True, has_voice=False, player_buttons=False)
                time.sleep(10)  # names are typed meanwhile
                print(title)
                play = (lambda: time.sleep(int(seconds))) if bots else (lambda app=app: referee(app, int(seconds)))
                report(timed(app, play))


if __name__ == "__main__":
    main(*sys.argv[1:])
