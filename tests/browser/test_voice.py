"""Who speaks: the host through its mixer where the browser has no voice, or else exactly one screen."""

import time
from array import array
from unittest.mock import patch

import pytest
from playwright.sync_api import expect

from podium.voice.rendering import sentences, spoken
from podium.voice.voices import find_voices
from tests.app.hosts import PATIENCE_S, TWO_PLAYERS, running
from tests.browser.stepped import stepped
from tests.sound import capture
from tests.tools import need
from tests.voice.hub import serving_voices, stand_in_for_piper

NO_VOICE = "speechSynthesis.getVoices = () => [];"
A_VOICE = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [{ name: "Test", lang: "en-GB", localService: true }];
speechSynthesis.speak = ({ text, onend }) => { spoken.push(text); setTimeout(onend); };
"""


def holds(mix, pcm):
    """Whether the mix has this speech at full volume, to the sample. It is found by its loudest moment."""
    speech = array("h", pcm)
    peak = max(range(len(speech)), key=speech.__getitem__)
    shape = [speech[peak + offset] for offset in range(-200, 200)]
    starts = range(peak % 512, len(mix) - 200, 512)  # a sound enters the mix where one of SDL's buffers begins
    return any(capture.is_like(mix[at - 200 : at + 200], shape, 0.9) for at in starts if at >= 200)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_with_no_voice_in_the_browser_the_mixer_speaks_a_turn_and_a_call(browser, tmp_path, monkeypatch, language):
    need("espeak-ng")
    mix = tmp_path / "mix.raw"
    for name, value in {**capture.disk_audio(mix), "SDL_DISKAUDIODELAY": "5"}.items():  # four times as fast as speech
        monkeypatch.setenv(name, value)

    def hears(text):
        deadline = time.monotonic() + PATIENCE_S
        for sentence in sentences(text):
            pcm = spoken(sentence, find_voices(tmp_path, language)[0], tmp_path)
            while not holds(capture.captured(mix), pcm):
                assert time.monotonic() < deadline, f"never heard: {sentence}"
                time.sleep(0.1)

    with running(tmp_path / "data", speakers=True, find_voices=find_voices) as app:
        screen = browser.open(app.url, language=language, script=NO_VOICE)
        app.wait(lambda state: state["host"]["audio"] and app.host.screens.speech.choices.language == language)
        app.act("host", "ringmaster", level="brief")
        app.act("host", "start", **TWO_PLAYERS)
        turn = screen.words("ringmaster.turn.1", name="Zoé")
        expect(screen.page.get_by_role("log")).to_contain_text(turn)
        hears(turn)
        app.act("host", "start", game="body-party", setup={"players": ["Zoé", "Léo", "Max", "Ada"]})
        for _ in range(2):
            app.act("game", "press", button="yes")
        call = app.state()["game"]["view"]["lines"][-1]
        assert call["key"] == "place"
        screen.sees(call["texts"][language])
        hears(call["texts"][language])


def test_of_three_screens_one_speaks_and_another_takes_over_when_it_closes(browser, tmp_path):
    with stepped(tmp_path) as app:
        first, second, mute = (browser.open(app.url, script=script) for script in (A_VOICE, A_VOICE, NO_VOICE))
        for screen in (first, second, mute):
            screen.button("Settings").click()
        mute.button("Brief").click()
        expect(first.button("Brief")).to_have_attribute("aria-pressed", "true")
        app.act("host", "start", **TWO_PLAYERS)
        second.page.wait_for_function("spoken.includes('Zoé, your turn.')")
        second.page.close()
        app.wait(lambda _: len(app.host.screens.pages) == 2)
        mute.button("Listen").click()
        first.page.wait_for_function("spoken.length")
        assert first.page.evaluate("spoken") == ["Roll up, roll up! The show is about to begin."]


def test_a_family_with_no_voice_is_told_and_gets_one_in_a_step(browser, tmp_path, monkeypatch):
    stand_in_for_piper(tmp_path)
    no_espeak = patch("podium.voice.voices.shutil.which", lambda _: None)
    with serving_voices(monkeypatch) as hub, no_espeak, stepped(tmp_path, find_voices=find_voices) as app:
        screen = browser.open(
            app.url, script=NO_VOICE + "localStorage.clear(); localStorage['podium.1.ringmaster'] = '\"brief\"';"
        )
        screen.sees("The ringmaster has no voice yet")
        screen.sees("public-domain")
        assert (
            app.wait(lambda state: state["voice"]["level"] != "chatty")["voice"]["level"] == "brief"
        )  # as 1.1.0 kept it
        screen.audit("home-no-voice")
        hub.trouble = "cut"
        screen.button("Get a voice").click()
        app.wait(lambda state: (state["voice"]["download"] or {}).get("problem"))
        app.pass_time(0)
        screen.sees("the download was cut short")
        hub.trouble = None
        hub.goes_on.clear()
        screen.button("Get a voice").click()
        app.wait(lambda state: 0.3 < ((state["voice"]["download"] or {}).get("share") or 0) < 0.6)
        app.pass_time(0)
        expect(screen.page.get_by_role("progressbar")).to_be_visible()
        screen.audit("home-voice-download", sizes=["phone"])
        with screen.page.expect_response("**/speech/*") as sample:  # this host has no speakers, so the page plays it
            hub.goes_on.set()
        assert sample.value.ok
        expect(screen.page.get_by_text("no voice yet")).to_have_count(0)
