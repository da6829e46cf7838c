"""`podium say`, the doctor's check, and getting a voice from a hub that is a server on loopback.

espeak-ng is the real program. Piper is large, so it has a stand-in here: the voice's benchmark runs the real one.
"""

import wave

import pytest

from podium.cli import main
from podium.doctor.laptop import check_voice
from podium.sound.clips import RATE_HZ, from_pcm, pcm_of
from podium.sound.loudness import TARGET_LUFS, loudness_lufs
from podium.voice.fetching import VoiceFetch
from podium.voice.voices import DOWNLOADS, VoiceError, find_voices, piper_folder
from tests.tools import need
from tests.voice.hub import CONFIG, serving_voices, stand_in_for_piper


@pytest.fixture
def say(tmp_path, capsys):
    def run(*args):
        with pytest.raises(SystemExit) as ended:
            main(["say", *map(str, args), "--data-dir", str(tmp_path / "data")])
        return ended.value.code, capsys.readouterr()

    return run


@pytest.fixture
def hub(monkeypatch):
    with serving_voices(monkeypatch) as server:
        yield server


@pytest.fixture
def no_espeak(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))


@pytest.mark.parametrize(("language", "text"), [("en", "--help [[h@]] Over to you, Zoé."), ("FR", "À toi, Léo !")])
def test_it_writes_speech_as_loud_as_the_sounds_and_nothing_else(say, tmp_path, language, text):
    need("espeak-ng")
    out = tmp_path / "line.wav"
    assert say("--lang", language, "--out", out, f" {text}")[0] == 0
    with wave.open(str(out)) as wav:
        assert (wav.getframerate(), wav.getnchannels()) == (RATE_HZ, 1)
        assert 0.5 < wav.getnframes() / RATE_HZ < 5
    assert loudness_lufs(from_pcm(pcm_of(out.read_bytes()))) == pytest.approx(TARGET_LUFS, abs=0.5)
    assert list(tmp_path.iterdir()) == [out]


def test_with_no_voice_it_and_the_doctor_say_how_to_get_one(say, tmp_path, no_espeak):
    status, told = say("Bonjour", "--lang", "fr", "--out", tmp_path / "line.wav")
    assert (status, told.err.count("\n"), list(tmp_path.iterdir())) == (1, 1, [])
    assert "podium say --get-voice --lang fr" in told.err
    assert [finding.code for finding in check_voice(tmp_path).findings] == ["no_voice"]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["Hello", "--lang", "xx"], "'xx'"),
        (["?!"], "no word"),
        ([], "TEXT"),
        (["a" * 1001], "1,000"),
        (["Hello", "--out", "nowhere/line.wav"], "nowhere"),
    ],
)
def test_bad_input_is_named(say, args, cause):
    status, told = say(*args)
    assert (status, told.err.count("\n")) == (2, 1)
    assert cause in told.err


def test_a_damaged_voice_gives_way_to_espeak_and_the_doctor_names_it(say, tmp_path):
    need("espeak-ng")
    voices = stand_in_for_piper(tmp_path / "data")
    (voices / "mine.onnx").write_bytes(b"rubbish")
    (voices / "mine.onnx.json").write_bytes(CONFIG)
    assert say("Hello", "--lang", "en", "--out", tmp_path / "line.wav")[0] == 0
    check = check_voice(tmp_path / "data", "en")
    assert (check.result, [finding.code for finding in check.findings]) == ("espeak-ng speaks en", ["voice_broken"])


@pytest.mark.parametrize("trouble", ["cut", "missing", "portal", "cancelled"])
def test_a_failed_download_leaves_nothing_and_the_next_one_works(say, tmp_path, hub, no_espeak, trouble):
    voices = stand_in_for_piper(tmp_path / "data")
    hub.trouble, fetch = trouble, VoiceFetch(voices, "en")
    if trouble == "cancelled":
        fetch.cancel()
    with pytest.raises(VoiceError):
        fetch.run()
    assert {path.name for path in voices.iterdir()} == {"lock", piper_folder(voices).name}
    if trouble == "cut":
        hub.trouble = None
        status, told = say("--get-voice", "--lang", "en")
        assert (status, "public-domain" in told.out) == (0, True)
        assert [voice.name for voice in find_voices(voices, "en")] == [f"Piper {DOWNLOADS['en'].name}"]
        assert find_voices(voices, "fr") == []
