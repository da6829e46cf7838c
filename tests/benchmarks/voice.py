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

from podium.session.bots import Bots
from podium.text.errors import Refused
from podium.voice.queue import LineQueue
from podium.voice.voices import FOLDER, find_voices
from tests.app.hosts import host_process, play_command, running

TARGET_MS = 300
_BREATH_MS = 1500
_MEMORY_S = 40
_THINKING_S = 7  # between two presses of Body Party's referee


def memory_mb(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def children(pid):
    return [child for path in Path(f"/proc/{pid}/task").glob("*/children") for child in path.read_text().split()]


def report_memory(title, voices, env):
    with tempfile.TemporaryDirectory() as name:
        if voices:
            Path(name, FOLDER).symlink_to(voices)
        with host_process(play_command(name, "--bots"), env) as host:
            time.sleep(_MEMORY_S)
            voice_mb = sum(map(memory_mb, children(host.pid)))
            print(f"Peak memory {title}: host {memory_mb(host.pid):.0f} MB, and its voice {voice_mb:.0f} MB")


def timed(app, play):
    """The delay of each line that found the ringmaster free."""
    delays_ms, awaited = [], []
    add, speak = LineQueue.add, app.host.session.mixer.speak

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
    return delays_ms


def pace_of_people(tick, speech, clock):
    """Bots move faster than anybody can be told whose turn it is. These let the ringmaster finish."""
    free_since_ms = 0

    def patient_tick(bots, referee, now_ms):
        nonlocal free_since_ms
        if not speech.queue.is_empty:
            free_since_ms = clock()
        if clock() - free_since_ms > _BREATH_MS or referee.sensors.simulator.table.busy:
            tick(bots, referee, now_ms)

    return patient_tick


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
    voices = Path(data_folder, FOLDER).absolute()
    report_memory("with no voice", None, {"PATH": ""})
    report_memory("with espeak-ng", None, {})
    report_memory(f"with {find_voices(voices, 'en')[0].name}", voices, {})
    for title, bots in (("Chapito", True), ("Body Party", False)):
        with tempfile.TemporaryDirectory() as name:
            (Path(name) / FOLDER).symlink_to(voices)
            with running(Path(name), bots=bots, speakers=True, find_voices=find_voices) as app:
                app.act("host", "listen", language="en", plays=False, has_voice=False, player_buttons=False)
                time.sleep(10)  # names are typed meanwhile
                print(title)
                play = (lambda: time.sleep(int(seconds))) if bots else (lambda app=app: referee(app, int(seconds)))
                with patch.object(Bots, "tick", pace_of_people(Bots.tick, app.host.screens.speech, app.host.clock)):
                    report(timed(app, play))


if __name__ == "__main__":
    main(*sys.argv[1:])
