"""The line that opens a step was foreseen, so the host's voice has it ready."""

from contextlib import suppress

import pytest

from podium.games.base import Say
from podium.session.lines import Lines
from podium.text.errors import Refused
from podium.voice.rendering import MAX_AHEAD, sentences
from tests.app.bench import STEP_MS, Bench


def foreseen(bench, play, count):
    """For each of so many steps that speak, its first sentence and whether that was expected."""
    lines, expected, found = Lines(bench.session), set(), []
    while len(found) < count:
        expected.update([sentences(lines.words(line, "en"))[0] for line in lines.likely()][:MAX_AHEAD])
        bench.effects.clear()
        play()
        if said := [Say(each["key"], each["params"]) for each in bench.effects if each["effect"] == "say"]:
            opening = sentences(lines.words(said[0], "en"))[0]
            found.append((opening, opening in expected))
            expected.add(opening)
    return found


@pytest.mark.parametrize("game", ["chapito", "body-party"])
def test_nine_steps_in_ten_open_with_a_sentence_that_was_rendered_ahead(tmp_path, game):
    bench = Bench(tmp_path, demo=game == "chapito")

    def press():
        with suppress(Refused):
            bench.act("game", "press", button="yes")
        bench.run(1000)

    if game == "chapito":
        found = foreseen(bench, lambda: bench.run(STEP_MS), 20)
    else:
        bench.act("host", "start", game=game, setup={"players": ["Zoé", "Léo", "Max", "Ada"]})
        found = foreseen(bench, press, 20)
    missed = [opening for opening, was_expected in found if not was_expected]
    assert len(missed) <= 2, missed
