import math
from array import array

import pytest

from podium.sound import clips
from podium.sound.loudness import TARGET_LUFS, levelled, loudness_lufs
from synthesiser import render
from synthesiser.scores import SCORES

WAVS = {name: path.read_bytes() for name, path in clips.built_in().items()}


def samples_of(name):
    return clips.from_pcm(clips.pcm_of(WAVS[name]))


def sine(pitch_hz, level=1.0, seconds=1):
    return [level * math.sin(math.tau * pitch_hz * n / clips.RATE_HZ) for n in range(seconds * clips.RATE_HZ)]


def test_every_clip_has_a_score_and_a_file():
    assert set(SCORES) == set(WAVS) == {path.stem for path in clips.FOLDER.iterdir()}


@pytest.mark.parametrize("name", WAVS)
def test_a_clip_matches_its_source(name):
    fresh, committed = (array("h", clips.pcm_of(wav)) for wav in (render(name), WAVS[name]))
    assert max(abs(a - b) for a, b in zip(fresh, committed, strict=True)) <= 1


@pytest.mark.parametrize("name", WAVS)
def test_a_clip_is_as_loud_as_the_others_starts_at_once_and_never_clips(name):
    samples = samples_of(name)
    assert loudness_lufs(samples) == pytest.approx(TARGET_LUFS, abs=0.2)
    assert max(map(abs, samples[: clips.RATE_HZ // 100])) > 0.03
    assert max(map(abs, samples)) <= 0.951
    assert abs(samples[-1]) < 0.001


@pytest.mark.parametrize(("pitch_hz", "lufs"), [(997, -3.01), (100, -4.8), (8000, 0.35)])
def test_the_meter_reads_full_scale_tones_as_the_standard_says(pitch_hz, lufs):
    assert loudness_lufs(sine(pitch_hz)) == pytest.approx(lufs, abs=0.15)


@pytest.mark.parametrize("level", [0.002, 1.0])
def test_a_whisper_and_a_shout_are_levelled(level):
    assert loudness_lufs(levelled(sine(440, level))) == pytest.approx(TARGET_LUFS, abs=0.1)


def test_the_sad_trombone_goes_down_by_semitones():
    samples = samples_of("trombone")

    def period(at_s):
        part = samples[round(at_s * clips.RATE_HZ) :][:1000]
        return min(range(60, 130), key=lambda lag: sum(abs(a - b) for a, b in zip(part, part[lag:], strict=False)))

    pitches_hz = [clips.RATE_HZ / period(at_s) for at_s in (0.95, 1.41, 1.87, 2.3)]
    assert pitches_hz == pytest.approx([293.7, 277.2, 261.6, 246.9], rel=0.015)
