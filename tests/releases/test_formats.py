"""Each format's samples open, and what is written today has the shape of the sample of its version.

If a shape has changed: docs/tests.md says how to raise its version. A version that no release has written yet may
keep its number: delete its sample, and run `python -m tests.releases.formats`.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from podium.family.experience import Experience
from podium.family.kit import load_kit
from podium.family.settings import Settings
from podium.games.registry import GAMES
from podium.links import Identity
from podium.links.broker import OwnLogin
from podium.links.port_book import PortBook
from podium.session.known_phones import KnownPhones
from podium.session.pairing import Pairing
from podium.session.seats import Seats
from podium.session.start_list import StartList
from podium.storage.difference import applied
from podium.voice.choices import StoredVoiceChoices
from tests.app.bench import Bench
from tests.releases import formats
from tests.releases.formats import SAMPLES

VERSION_1 = SAMPLES.parent / "v1"


def shape(value):
    return {key: shape(each) for key, each in value.items()} if isinstance(value, dict) else type(value)


def stored_game(folder):
    with closing(sqlite3.connect(folder / "journal.sqlite")) as database:
        saved, opening = database.execute("SELECT saved, state FROM current, opening").fetchone()
    fields = json.loads(saved)
    return fields, applied(json.loads(opening), fields["state"])


def test_each_file_is_written_as_its_sample_was():
    for name, text in formats.files_of_today().items():
        assert shape(json.loads(text)) == shape(json.loads((SAMPLES / name).read_bytes())), name


def test_the_other_files_are_written_as_in_version_1(tmp_path):
    Seats(tmp_path, 0).open(1234, 0)
    OwnLogin.ensure(tmp_path, 1883)
    for sample in (VERSION_1 / "host" / "phones.json", VERSION_1 / "broker.json"):
        then, today = (json.loads(path.read_bytes()) for path in (sample, tmp_path / sample.name))
        assert (today["version"], today.keys() - {"waiting"}) == (1, then.keys())  # release 1.0.0 wrote that one too


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.json")), ids=lambda path: path.name)
def test_a_sample_file_opens_whole(tmp_path, sample):
    name = sample.stem.rpartition("-")[0]
    shutil.copy(sample, tmp_path / f"{name}.json")
    match name:
        case "kit":
            kit = load_kit(tmp_path)
            assert (replace(kit, scales={}), kit.scales) == (formats.KIT, {} if "2" in sample.stem else formats.PROOFS)
        case "learnt":
            assert Experience(tmp_path).learnt == formats.LEARNT
        case "settings":
            settings = Settings(tmp_path)
            assert (settings.choices.names, settings.choices.phone_network) == ({"lion": "Rex"}, formats.NETWORK)
            assert settings.memory_of("puzzles", "zoé") == formats.STARS
        case "known-phones":
            assert KnownPhones(tmp_path).has_held("a token's hash", "zoé")
        case "start-list":
            start_list = StartList(tmp_path)
            assert [player.name for player in start_list.now.players] == ["Zoé", "Léo"]
            assert start_list.options("together", {}) == {"level": "daring"}
        case "voice":
            assert StoredVoiceChoices(tmp_path).language == "fr"
        case "screens":
            assert Pairing(tmp_path).screen_of(formats.SCREEN_TOKEN)
        case "table":
            assert Identity.load(tmp_path).key.hex() == json.loads(sample.read_bytes())["key"]
        case _:
            assert PortBook(tmp_path).stance(formats.PORT) == "open"


def test_each_game_has_a_sample_of_todays_version():
    assert [name for name in map(formats.journal_name, GAMES) if not (SAMPLES / name).exists()] == []


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.sql")), ids=lambda path: path.name)
def test_a_sample_game_resumes_and_is_saved_in_the_shape_of_its_version(tmp_path, sample):
    with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as database:
        database.executescript(sample.read_text(encoding="utf-8"))
    saved, state = stored_game(tmp_path)
    bench = Bench(tmp_path)
    match = bench.session.match
    assert (match.id, match.summary.players[0]) == (saved["id"], "Zoé")
    if sample.name == formats.journal_name(match.entry.name):
        assert json.loads(json.dumps(match.game.dump(match.game.load(state)))) == state
        assert stored_game(tmp_path)[0].keys() == saved.keys()
    bench.act("host", "undo")
    bench.session.close()
