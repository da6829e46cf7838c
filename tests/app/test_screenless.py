"""A host that starts at boot, and a table with no screen."""

import os
import time

import pytest

from podium.family.kit import Kit
from podium.session.screenless import Screenless
from podium.sound import device
from podium.voice.voices import find_voices
from tests.app.bench import STEP_MS, Bench, win
from tests.app.hosts import PATIENCE_S, TWO_PLAYERS, running
from tests.sound.capture import captured, disk_audio
from tests.tools import need


class Headless(Bench):
    has_screen = False
    screenless = None

    def boot(self):
        self.screenless = None
        self.restart()
        self._lines = []
        self.screenless = Screenless(self.session, self._lines.append, True, self.now_ms)
        return self

    def run(self, length_ms):
        for _ in range(length_ms // STEP_MS):
            if self.screenless:
                self.screenless.tick(self.has_screen, self.now_ms)
            super().run(STEP_MS)

    def press(self):
        self.run(100)
        self.act("sim", "press_button", podium="blue")
        self.run(500)

    def said(self):
        self.run(100)
        return [line.key for line in self._lines]


def test_a_button_starts_the_last_players_next_game_after_a_restart_unless_a_screen_is_open(tmp_path):
    bench = Headless(tmp_path)
    win(bench)
    bench.boot().has_screen = True
    bench.press()
    assert (bench.session.under_way, bench.said()) == (False, ["boot.ready_again"])
    bench.has_screen = False
    bench.press()
    assert (bench.session.under_way, sorted(bench.session.match.summary.players)) == (True, ["Léo", "Zoé"])


def test_a_press_just_after_the_win_leaves_the_finale_alone(tmp_path):
    bench = Headless(tmp_path).boot()
    win(bench)
    bench.press()
    assert bench.session.match.over
    bench.run(10_000)
    bench.press()
    assert bench.session.under_way


def test_a_button_goes_on_with_a_paused_game(tmp_path):
    bench = Headless(tmp_path)
    bench.act("host", "start", **TWO_PLAYERS)
    game = bench.session.match.id
    assert bench.boot().said() == ["boot.resumed"]
    bench.act("host", "pause")
    bench.press()
    assert (bench.session.match.id, bench.session.match.paused) == (game, False)


@pytest.mark.parametrize(
    ("is_set_up", "lines"), [(True, ["boot.ready", "boot.needs_screen"]), (False, ["boot.not_set_up"] * 2)]
)
def test_a_button_that_cannot_start_a_game_says_why(tmp_path, is_set_up, lines):
    bench = Headless(tmp_path).boot()
    if not is_set_up:
        bench.session.sensors.keep_kit(Kit())
    bench.press()
    assert (bench.session.match, bench.said()) == (None, lines)


def test_missing_podiums_are_told_once_and_ready_is_said_only_when_they_come(tmp_path):
    bench = Headless(tmp_path).boot()
    bench.now_ms += 10_000  # with no word from any podium
    for _ in range(30):
        bench.now_ms += 1000
        bench.screenless.tick(False, bench.now_ms)
    bench.run(4000)
    assert bench.said() == ["boot.no_podiums", "boot.ready"]


def test_a_host_that_is_up_before_its_speaker_says_that_it_is_ready_when_that_comes(tmp_path, monkeypatch):
    need("espeak-ng")
    heard, start_mixer, speaker = tmp_path / "speaker.raw", device._start_mixer, []

    def start_if_plugged_in():
        if not speaker and os.environ["SDL_AUDIODRIVER"] == "disk":
            raise device.pygame.error("no such device")
        start_mixer()

    for name, value in disk_audio(heard).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(device, "_start_mixer", start_if_plugged_in)
    monkeypatch.setattr("podium.web.host._REOPEN_SOUND_S", 0.1)
    with running(tmp_path / "data", at_boot=True, speakers=True, find_voices=find_voices) as app:
        app.wait(lambda state: [notice["key"] for notice in state["host"]["notices"]] == ["no_audio"])
        app.wait(lambda state: state["table"]["sure"])
        speaker.append("plugged in")
        app.wait(lambda state: state["host"]["audio"] and not state["host"]["notices"])
        deadline = time.monotonic() + PATIENCE_S
        while max(captured(heard), default=0) < 1000:
            assert time.monotonic() < deadline, "nothing was said"
            time.sleep(0.1)
