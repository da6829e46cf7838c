"""The dashboard's routes, their guards and their limits."""

import gzip
import io
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
from PIL import Image
from websockets.exceptions import ConnectionClosed, InvalidStatus

from podium.session.decks import DeckFile
from podium.web import sockets
from podium.web.listener import MAX_MESSAGE_BYTES
from podium.web.page import RateLimit
from tests.app.hosts import PATIENCE_S, TWO_PLAYERS, Client, http, join

OWN_DECK = "Mon jeu\n\nid;kind;first;second\n1;pair;Rex;ours\n".encode("cp1252")


def image(kind, size=(1200, 600), **options):
    file = io.BytesIO()
    Image.new("RGB", size, "red").save(file, kind, **options)
    return file.getvalue()


def test_the_pages_are_served_under_a_strict_policy(app):
    for url in (app.url, app.phone_url):
        policy = http.get(url).raise_for_status().headers["content-security-policy"]
        assert "default-src 'self'" in policy
        assert "unsafe" not in policy
        assert http.get(url + "static/lib/app.js").headers["content-type"].startswith("text/javascript")
        assert http.get(url + "static/%2e%2e/host.py").status_code == 404
    assert http.get(app.url + "sounds/penalty").content.startswith(b"RIFF")
    assert http.get(app.url + "sounds/nothing").status_code == 404


def test_another_sites_name_or_page_is_refused(app):
    for url in (app.url, app.phone_url):
        port = urlsplit(url).port
        assert http.get(url, headers={"Host": f"localhost:{port}"}).status_code == 200
        assert http.get(url, headers={"Host": f"elsewhere.invalid:{port}"}).status_code == 403
        for origin in ("http://elsewhere.invalid", "null", f"http://127.0.0.1:{port - 1}"):
            assert http.delete(url + "decks/chapito", headers={"Origin": origin}).status_code == 403
            with pytest.raises(InvalidStatus, match="403"):
                Client(url, origin=origin)
    with Client(app.url, origin=app.url.rstrip("/")) as page:
        assert page.state["host"]["simulated"]


def test_a_reply_follows_the_state_and_only_changed_parts_are_sent(app):
    with Client(app.url) as page:
        page.act("host", "start", **TWO_PLAYERS)
        assert page.state["game"]["players"] == ["Zoé", "Léo"]
        assert ["decks" in json.loads(text) for text in page.heard].count(True) == 1


def test_nonsense_is_refused_and_the_page_carries_on(app):
    with Client(app.url) as page:
        for nonsense in ("", "[]", "{", b"\0", '{"id": NaN}', "[" * 20_000, '{"to": {}}'):
            page.socket.send(nonsense)
            while (reply := page.receive())["type"] != "error":
                pass
            assert reply["key"] == "bad_request"
        page.act("host", "settings", muted=True)
        page.socket.send(" " * (MAX_MESSAGE_BYTES + 1))
        with pytest.raises(ConnectionClosed):
            page.wait(lambda state: False)


def test_a_flood_is_refused(app, monkeypatch):
    monkeypatch.setattr(sockets, "PHONE_MESSAGES_PER_S", 1)
    with Client(app.phone_url, join(app, "Zoé")) as phone:
        keys = [phone.ask("game", "photo") for _ in range(10)]
    assert keys[:3] == ["not_seated"] * 3
    assert "too_fast" in keys


def test_an_allowance_refills_with_time():
    now_s = 0
    allowance = RateLimit(per_s=2, burst=3, clock=lambda: now_s)
    assert [allowance.spend() for _ in range(4)] == [True, True, True, False]
    now_s = 1
    assert [allowance.spend() for _ in range(3)] == [True, True, False]


def test_only_so_many_dashboards_connect(app, monkeypatch):
    monkeypatch.setattr(sockets, "MAX_DASHBOARDS", 1)
    with Client(app.url), pytest.raises(ConnectionClosed, match="1013"):
        Client(app.url)


def test_set_up_is_sent_only_to_the_page_that_shows_it(app):
    with Client(app.url) as other:
        with Client(app.url) as page:
            page.act("host", "watch", panel="setup")
            other.act("host", "dismiss", key="none")
            assert page.state["setup"]
            assert other.state["setup"] is None
        app.wait(lambda state: state["setup"] is None)


def test_an_own_deck_is_kept_through_renaming_and_restart(app):
    app.act("host", "settings", names={"lion": "Rex"})
    http.put(app.url + "decks/chapito?name=été.csv", content=OWN_DECK).raise_for_status()
    app.act("host", "settings", names={"lion": "Simba"})
    app.restart()
    state = app.state()
    assert state["settings"]["decks"]["chapito"] == "été.csv"
    assert [card["characters"] for card in state["decks"]["chapito"]] == [["lion", "bear"]]
    assert http.get(app.url + "cards/chapito.pdf?lang=fr&paper=letter").content.startswith(b"%PDF")
    http.delete(app.url + "decks/chapito").raise_for_status()
    assert len(app.state()["decks"]["chapito"]) == 48


def test_a_saved_deck_loads_again_whatever_the_characters_are_called_by_then(app):
    url = app.url + "decks/chapito"
    app.act("host", "settings", names={"lion": "Rex"})
    http.put(url, content=OWN_DECK).raise_for_status()
    cards, saved_before = app.state()["decks"]["chapito"], http.get(url).content
    app.act("host", "settings", names={"lion": "Simba", "seal": "Rex"})
    for saved in (saved_before, http.get(url).content):
        http.delete(url).raise_for_status()
        http.put(url, content=saved).raise_for_status()
        assert app.state()["decks"]["chapito"] == cards

    with_notes = OWN_DECK.replace(b"Rex", b"lion")
    http.put(url, content=with_notes).raise_for_status()
    assert http.get(url).content == with_notes


def test_the_game_goes_on_while_an_upload_is_read(app, monkeypatch):
    reading, done, read = threading.Event(), threading.Event(), DeckFile.read

    def slowly(*args):
        reading.set()
        assert done.wait(PATIENCE_S)
        return read(*args)

    monkeypatch.setattr(DeckFile, "read", slowly)
    with ThreadPoolExecutor() as pool:
        upload = pool.submit(http.put, app.url + "decks/chapito", content=OWN_DECK.replace(b"Rex", b"lion"))
        assert reading.wait(PATIENCE_S)
        app.act("host", "start", **TWO_PLAYERS)
        done.set()
    assert upload.result().status_code == 204


def test_a_sound_is_sent_in_the_parts_that_safari_asks_for(app):
    def part(asked):
        reply = http.get(app.url + "sounds/tap", headers={"Range": asked})
        return reply.status_code, reply.headers.get("content-range"), reply.content

    wav = http.get(app.url + "sounds/tap").content
    size, last = len(wav), len(wav) - 1
    assert part("bytes=0-1") == (206, f"bytes 0-1/{size}", b"RI")
    assert part("bytes=44-") == part(f"bytes=44-{size * 2}") == (206, f"bytes 44-{last}/{size}", wav[44:])
    assert part("bytes=-2") == (206, f"bytes {size - 2}-{last}/{size}", wav[-2:])
    assert part(f"bytes={size}-") == part("bytes=-0") == (416, f"bytes */{size}", b"")
    assert part("bytes=0-1,4-5") == part("bytes=5-2") == part("lines=1-2") == (200, None, wav)


def test_a_bad_deck_is_refused_and_changes_nothing(app):
    refusal = http.put(app.url + "decks/chapito?name=mine.csv", content=OWN_DECK).json()
    assert refusal["key"] == "bad_deck"
    assert all(word in refusal["params"]["reason"]["text"] for word in ("mine.csv", "4", "Rex"))
    bomb = gzip.compress(bytes(20_000_000))
    assert http.put(app.url + "decks/chapito", content=bomb, headers={"Content-Encoding": "gzip"}).status_code == 400
    assert http.put(app.url + "decks/chapito", content=bytes(1_000_001)).status_code == 413
    assert len(app.state()["decks"]["chapito"]) == 48


def test_a_picture_is_shrunk_and_loses_its_metadata(app):
    photo = image("JPEG", comment=b"taken at home")
    http.put(app.url + "pictures/lion", content=photo).raise_for_status()
    path = app.state()["settings"]["pictures"]["lion"].lstrip("/")
    stored = http.get(app.phone_url + path).content
    assert Image.open(io.BytesIO(stored)).size == (512, 256)
    assert b"taken at home" not in stored
    http.delete(app.url + "pictures/lion").raise_for_status()
    assert http.get(app.url + path).status_code == 404


def test_what_is_no_picture_is_refused(app):
    huge = io.BytesIO()
    Image.new("1", (9000, 9000)).save(huge, "PNG")
    assert http.put(app.url + "pictures/lion", content=huge.getvalue()).json()["key"] == "picture_too_big"
    for upload in (b"", b"<svg onload='x()'/>", image("PNG")[:200], image("BMP", (9, 9))):
        assert http.put(app.url + "pictures/lion", content=upload).json()["key"] == "bad_picture"
    assert http.put(app.url + "pictures/dragon", content=image("PNG")).status_code == 400
    assert app.state()["settings"]["pictures"] == {}
