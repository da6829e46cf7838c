"""The real SDL mixer, playing into a file."""

import os
import signal
import subprocess
import sys
import time
import wave
from importlib import resources

import pytest

from podium.sound import PENALTIES, RANDOM_PENALTY, Mixer, SoundError, clips, family
from podium.sound.loudness import TARGET_LUFS, loudness_lufs
from podium.sound.mixer import MAX_GAIN, NO_DEVICE
from tests.sound.capture import captured, disk_audio, find, wait_for


@pytest.fixture
def speakers(tmp_path, monkeypatch):
    path = tmp_path / "mix.raw"
    for name, value in disk_audio(path).items():
        monkeypatch.setenv(name, value)
    return path


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "sounds").mkdir()
    return tmp_path / "sounds"


def record(path, seconds=0.5, level=300, lead_s=0.0, rate_hz=44_100):
    """A stereo square wave, as a phone might save it."""
    cycle = (level.to_bytes(2, "little") * 100) + ((-level).to_bytes(2, "little", signed=True) * 100)
    with wave.open(str(path), "wb") as wav:
        wav.setparams((2, 2, rate_hz, 0, "NONE", ""))
        wav.writeframes(bytes(4 * round(lead_s * rate_hz)) + cycle * round(seconds * rate_hz / 100))


def let_play(speakers, seconds):
    until = len(captured(speakers)) + seconds * clips.RATE_HZ
    while len(captured(speakers)) < until:
        time.sleep(0.05)


def test_a_fall_is_heard_and_nothing_else(speakers):
    with Mixer() as mixer:
        assert mixer.available
        assert mixer.play("penalty") == "trombone"
        _, gain = wait_for(speakers, "penalty")
    assert gain == pytest.approx(mixer.gain, abs=0.02)
    assert [name for name in clips.built_in() if find(speakers, name)] == ["trombone"]


def test_the_volume_is_capped(speakers):
    with Mixer() as mixer:
        mixer.volume = 900
        mixer.play("buzzer")
        assert mixer.volume == 100
        assert wait_for(speakers, "buzzer")[1] == pytest.approx(MAX_GAIN, abs=0.02)


def test_muted_it_plays_nothing(speakers):
    with Mixer() as mixer:
        mixer.muted = True
        mixer.play("fanfare")
        let_play(speakers, 0.4)
    assert not any(captured(speakers))


@pytest.mark.parametrize("silence", [Mixer.hush, lambda mixer: setattr(mixer, "muted", True)])
def test_hush_and_mute_cut_a_sound_short(speakers, silence):
    with Mixer() as mixer:
        mixer.play("penalty")
        wait_for(speakers, "penalty")
        silence(mixer)
        let_play(speakers, 0.6)
    assert not any(captured(speakers)[-2000:])


def test_a_sound_straight_after_a_hush_is_heard_in_full(speakers):
    with Mixer() as mixer:
        mixer.play("wrong")
        mixer.hush()
        mixer.play("buzzer")
        assert wait_for(speakers, "buzzer")[1] == pytest.approx(mixer.gain, abs=0.05)


@pytest.mark.parametrize("suffix", [".ogg", ".mp3"])
def test_a_compressed_file_is_read(speakers, folder, suffix):
    music = resources.files("pygame") / "examples" / "data" / f"house_lo{suffix}"
    (folder / f"fanfare{suffix}").write_bytes(music.read_bytes())
    with Mixer(folder, notify=pytest.fail) as mixer:
        samples = clips.from_pcm(clips.pcm_of(mixer.wav("fanfare")))
    assert len(samples) / clips.RATE_HZ == pytest.approx(7.2, abs=0.2)
    assert loudness_lufs(samples) == pytest.approx(TARGET_LUFS, abs=0.2)


def test_the_choice_of_penalty():
    mixer = Mixer()
    mixer.penalty = "boing"
    assert mixer.play("penalty") == "boing"
    mixer.penalty = "a file that has since been deleted"
    assert mixer.play("penalty") == "trombone"
    mixer.penalty = RANDOM_PENALTY
    drawn = [mixer.play("penalty") for _ in range(200)]
    assert set(drawn) == set(PENALTIES)
    assert all(drawn[n] != drawn[n + 1] for n in range(199))


def test_an_unknown_clip_is_refused():
    with pytest.raises(SoundError, match=r"no sound '\.\./secret'"):
        Mixer().wav("../secret")


def test_the_familys_sounds_are_levelled_trimmed_and_played(speakers, folder):
    record(folder / "Mamie râle.WAV", level=200, lead_s=1)
    record(folder / "Photo.wav", level=32_000)
    (folder / ".DS_Store").write_bytes(b"litter")
    with Mixer(folder, notify=pytest.fail) as mixer:
        assert mixer.penalties == (*PENALTIES, "Mamie râle")
        for name in ("Mamie râle", "photo"):
            samples = clips.from_pcm(clips.pcm_of(mixer.wav(name)))
            assert loudness_lufs(samples) == pytest.approx(TARGET_LUFS, abs=0.2)
            assert len(samples) / clips.RATE_HZ == pytest.approx(0.5, abs=0.02)
        mixer.penalty = "Mamie râle"
        wait_for(speakers, "Mamie râle", mixer.wav(mixer.play("penalty")))


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("empty.wav", lambda path: path.write_bytes(b""), "not a sound"),
        ("text.mp3", lambda path: path.write_text("hello " * 99), "not a sound"),
        ("cut.wav", lambda path: path.write_bytes(clips.built_in()["tap"].read_bytes()[:30]), "not a sound"),
        ("memo.m4a", lambda path: path.write_bytes(b"x"), "save it as one of .wav, .mp3"),
        ("huge.wav", lambda path: path.write_bytes(bytes(family.MAX_FILE_BYTES + 1)), "larger than 10 MB"),
        ("song.wav", lambda path: record(path, seconds=60, rate_hz=8000), "lasts 60.0 s, and the limit is 15 s"),
        ("hush.wav", lambda path: record(path, level=0), "silent"),
        ("Random.wav", record, "rename it"),
    ],
)
def test_a_bad_file_gets_one_notice_and_spoils_nothing(speakers, folder, name, make, cause):
    make(folder / name)
    record(folder / "good.wav")
    notices = []
    with Mixer(folder, notices.append) as mixer:
        mixer.reload()
        assert mixer.penalties == (*PENALTIES, "good")
    [notice] = notices
    assert name in notice and cause in notice
    assert mixer.problems == (notice,)


def test_the_notice_of_a_bad_file_goes_when_it_is_mended(speakers, folder):
    record(folder / "hush.wav", level=0)
    notices = []
    with Mixer(folder, notices.append, notices.remove) as mixer:
        assert len(notices) == 1
        record(folder / "hush.wav")
        mixer.reload()
    assert notices == []


def test_a_familys_own_turn_stands_for_each_jingle_that_it_has_not_replaced(speakers, folder):
    record(folder / "turn.wav", seconds=0.2)
    record(folder / "Jingle-Moon.wav", seconds=0.4)
    with Mixer(folder) as mixer:
        assert mixer.wav("jingle-star") == mixer.wav("turn") != mixer.wav("jingle-moon")
        assert mixer.penalties == PENALTIES


def test_too_many_files(speakers, folder):
    for number in range(family.MAX_FILES + 5):
        record(folder / f"{number}.wav", seconds=0.02)
    with Mixer(folder, lambda _: None) as mixer:
        assert len(mixer.penalties) == len(PENALTIES) + family.MAX_FILES
        assert "holds 35 files" in mixer.problems[0]


def test_without_a_device_it_says_so_once_and_serves_the_page(monkeypatch, folder):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    record(folder / "ours.wav")
    notices = []
    with Mixer(folder, notices.append) as mixer:
        mixer.penalty = "ours"
        assert not mixer.available
        assert mixer.wav(mixer.play("penalty")).startswith(b"RIFF")
        mixer.hush()
    assert notices == [NO_DEVICE]
    assert os.environ["SDL_AUDIODRIVER"] == "no-such-driver"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to swallow")
def test_it_prints_no_banner_and_leaves_signals_alone():
    program = (
        "import signal, sys; from podium.sound import Mixer; mixer = Mixer(notify=lambda _: None);"
        "assert 'pygame' not in sys.modules; mixer.open(); signal.raise_signal(signal.SIGTERM)"
    )
    plain = {name: value for name, value in os.environ.items() if not name.startswith(("SDL_", "PYGAME_"))}
    done = subprocess.run([sys.executable, "-c", program], env=plain, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (-signal.SIGTERM, b"", b"")
