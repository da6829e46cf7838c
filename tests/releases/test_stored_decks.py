"""A deck that a release stored opens with the cards that it had then, and is stored as those cards from now on."""

import json
from base64 import b64decode

import pytest

from podium.family.settings import Settings
from podium.games.registry import deck_formats
from podium.session.decks import DeckFile, Decks
from tests.releases.release import recorded, unpack

STORED = [(version, deck) for version, release in ((1, "1.0.0"), (2, "1.1.0")) for deck in recorded("decks", release)]
ONE_PAIR = b"kind,first,second\npair,seal,clown\n"


def cards(decks, game="chapito"):
    return [card.to_json() for card in decks.cards[game]]


def store_as_then(folder, version, deck):
    listed = {deck["game"]: {"file": "mine.csv", "names": deck["names"]}}
    (folder / "settings.json").write_text(json.dumps({"version": version, "decks": listed}))
    (folder / "decks").mkdir()
    (folder / "decks" / f"{deck['game']}.csv").write_bytes(b64decode(deck["typed"]))


@pytest.mark.parametrize(("version", "deck"), STORED)
def test_a_stored_deck_opens_as_it_did_and_can_be_saved_and_loaded_again(tmp_path, version, deck):
    store_as_then(tmp_path, version, deck)
    game = deck["game"]
    for _ in range(2):
        decks = Decks(Settings(tmp_path))
        assert (decks.own[game], cards(decks, game)) == ("mine.csv", deck["cards"])
    assert deck_formats()[game].parse(decks.files[game].to_download({}), "saved.csv", {}) == decks.cards[game]
    assert not list(tmp_path.rglob("*damaged*"))


def test_a_deck_that_was_set_aside_comes_back_once(tmp_path, caplog):
    decks = Decks(Settings(unpack("deck-set-aside", "deck-set-aside", tmp_path, "1.1.0")))
    assert (decks.own["chapito"], cards(decks)[0]["characters"]) == ("boîte.csv", ["lion", "bear"])
    assert "boîte.csv had been set aside by mistake" in caplog.text
    Decks(Settings(tmp_path)).reset("chapito")
    assert Decks(Settings(tmp_path)).own["chapito"] is None


def test_a_deck_that_was_set_aside_does_not_take_the_place_of_a_later_one(tmp_path):
    unpack("deck-set-aside", "deck-set-aside", tmp_path, "1.1.0")
    (tmp_path / "decks" / "chapito.csv").write_bytes(ONE_PAIR)
    Settings(tmp_path).update(decks={"chapito": {"file": "later.csv"}})
    assert Decks(Settings(tmp_path)).own["chapito"] == "later.csv"
    assert b"Baloo" in (tmp_path / "decks" / "recovered-1-chapito.csv").read_bytes()


def test_the_stored_cards_do_not_depend_on_the_reader(tmp_path):
    deck = DeckFile.read("chapito", "mine.csv", ONE_PAIR, {})
    Decks(Settings(tmp_path)).replace(DeckFile("chapito", "mine.csv", b"no longer understood", deck.cards))
    assert Decks(Settings(tmp_path)).cards["chapito"] == deck.cards


@pytest.mark.parametrize(("right", "wrong"), [('"seal"', '"sael"'), ('"seal"', '"clown"'), ('"pair"', '"trio"')])
def test_a_stored_card_that_makes_no_sense_is_found_at_the_start(tmp_path, right, wrong):
    Decks(Settings(tmp_path)).replace(DeckFile.read("chapito", "mine.csv", ONE_PAIR, {}))
    path = tmp_path / "deck-chapito.json"
    path.write_text(path.read_text().replace(right, wrong))
    assert Decks(Settings(tmp_path)).own["chapito"] is None
    assert (tmp_path / "deck-chapito.json.damaged-1").exists()
