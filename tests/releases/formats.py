"""A sample of each stored format at today's version. `python -m tests.releases.formats` writes those that are missing.

A sample's name holds its versions, so raising one asks for a new sample and leaves the old one to be migrated.
"""

import json
import sqlite3
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from podium.desktop.networks import Network
from podium.family.experience import Experience
from podium.family.kit import Kit, ScaleProof, TaggedCard, save_kit
from podium.family.settings import Settings
from podium.games.registry import GAMES
from podium.links import Identity
from podium.links.port_book import PortBook
from podium.links.ports import Port
from podium.session import journal
from podium.session.known_phones import KnownPhones
from podium.session.pairing import Pairing
from podium.session.start_list import StartList
from podium.storage.migration import latest_version
from podium.tabletop.readings import Block
from podium.tracker.learnt import Learnt, LearntBlock, LearntCell
from podium.voice.choices import StoredVoiceChoices
from tests.app.bench import Bench, score, stack
from tests.tools import ROOT

SAMPLES = ROOT / "tests" / "fixtures" / "since-1.0.0"
KIT = Kit({"lion": Block("E00401FC59487712", 41.0)}, {"04A1B2C3": TaggedCard("chapito", "12")}, 1.4)
PROOFS = {"c4000000": ScaleProof(0.1, -420_000, agrees=True)}
LEARNT = Learnt({"red": LearntCell(gain=1.02, weighings=9)}, {"lion": LearntBlock(share=1.01)})
NETWORK = Network("wlan0", "192.168.1.20")
SCREEN_TOKEN = "a screen's token"
STARS = {"stars": {"1.1": 3}}
PORT = Port("/dev/ttyUSB0", key="10c4:ea60 0001 1")
SETUPS = {
    "chapito": {"players": ["Zoé", "Léo"], "first": 0},
    "body-party": {"players": ["Zoé", "Léo", "Max", "Ada"]},
    "puzzles": {"player": "Zoé", "puzzle": "3.1"},
    "together": {"players": ["Zoé", "Léo"]},
}


def files_of_today():
    """By the name of their sample. The JSON files that are not here are as in fixtures/v1."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        settings = Settings(folder)
        settings.update(names={"lion": "Rex"}, phone_network=NETWORK)
        settings.remember_player("puzzles", "Zoé", STARS)
        save_kit(folder, replace(KIT, scales=PROOFS))
        Experience(folder).learn(LEARNT)
        Identity.load(folder)
        PortBook(folder).found_podium(PORT)
        StoredVoiceChoices(folder).follow_language("fr")
        KnownPhones(folder).note("a token's hash", "Zoé")
        start_list = StartList(folder)
        start_list.seat(["Zoé", "Léo"], [], 6)
        start_list.keep_options("together", {"level": "daring"}, {})
        start_list.save_if_behind()
        pairing = Pairing(folder)
        pairing.switch_on()
        with patch("secrets.token_urlsafe", lambda _: SCREEN_TOKEN):
            pairing.ask("Télé", "127.0.0.1", 0, 0)
        pairing.accept(pairing.candidates[0].screen.id)
        texts = {path.stem: path.read_text(encoding="utf-8") for path in folder.glob("*.json")}
    return {f"{stem}-{json.loads(text)['version']}.json": text for stem, text in texts.items()}


def journal_name(game):
    return f"{game}-{latest_version(GAMES[game].rules().migrations)}.journal-{journal.VERSION}.sql"


def journal_of_today(game):
    """A few steps into a game, as SQL."""
    with tempfile.TemporaryDirectory() as name:
        bench = Bench(Path(name))
        bench.act("host", "start", game=game, setup=SETUPS[game])
        play_a_step(bench)
        bench.session.close()
        with closing(sqlite3.connect(Path(name) / "journal.sqlite")) as database:
            return "\n".join([*database.iterdump(), f"PRAGMA user_version = {journal.VERSION};", ""])


def play_a_step(bench):
    if bench.session.match.entry.podiums == "buttons":
        bench.act("game", "press", button="yes")
    elif bench.session.match.entry.name == "chapito":
        score(bench)
        bench.act("table", "fall")
    else:
        if bench.view().get("phase") == "building":
            bench.act("sim", "rebuild", table=bench.session.match.state.puzzle.start.to_json())
        bench.settle(3000)
        stack(bench, "red", bench.state()["sim"]["spare"][0])


def main():
    SAMPLES.mkdir(exist_ok=True)
    journals = {journal_name(game): journal_of_today(game) for game in GAMES}
    for name, text in (files_of_today() | journals).items():
        if not (SAMPLES / name).exists():
            (SAMPLES / name).write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
