"""Phones against a running host: the code, the tokens, and what each may see and do."""

import json
import re
import socket
from ipaddress import IPv4Interface
from urllib.parse import urlsplit

import httpx
import ifaddr
import pytest
from websockets.exceptions import ConnectionClosed

from podium.desktop import networks
from podium.desktop.networks import Network
from podium.session import seats
from podium.session.guesses import MAX_GUESSES_BY_ALL
from podium.session.seats import Seats
from podium.storage import JsonFile, StorageError
from podium.text.errors import Refused
from podium.web import phone_port
from podium.web.page import CLOSE_UNSEATED
from tests.app.hosts import Client, http, join, running

THREE_PLAYERS = {"game": "chapito", "setup": {"players": ["Zoé", "Léo", "Max"], "first": 0}}


def hand(page, seat):
    return {card["id"] for card in page.view["players"][seat]["hand"]}


def cards_heard(page):
    """Every card in any message, but for the dashboard's list of the whole deck."""
    parts = [{**json.loads(text), "decks": None} for text in page.heard]
    return set(re.findall(r'"id": "(\d{1,2})"', json.dumps(parts)))


def close_code(connect):
    with pytest.raises(ConnectionClosed) as caught:
        page = connect()
        while True:
            page.receive()
    return caught.value.rcvd.code


def test_nothing_listens_for_phones_until_they_are_invited_or_after(tmp_path):
    with running(tmp_path) as app:
        assert (app.phone_url, http.post(app.url + "join", json={}).status_code) == (None, 404)
        app.act("host", "phones", open=True)
        url = app.phone_url
        assert b"<svg" in http.get(app.url + "qr.svg").content
        phone = Client(url, join(app, "Zoé"))
        app.act("host", "phones", open=False)
        assert close_code(lambda: phone) == CLOSE_UNSEATED
        with pytest.raises(httpx.TransportError):
            http.get(url)


def test_a_hand_goes_to_its_own_phone_and_nowhere_else(app):
    tokens = [join(app, "Zoé"), join(app, "léo")]
    with Client(app.url) as laptop, Client(app.phone_url, tokens[0]) as zoe, Client(app.phone_url, tokens[1]) as leo:
        laptop.wait_for_podiums()
        laptop.act("host", "start", **THREE_PLAYERS)
        pages = [zoe, leo, laptop]
        for seat, page in enumerate(pages):
            page.wait(lambda state: state["game"])
            page.act("game", "photo")
            if page is not laptop:  # a wrong call, whose card must stay secret too
                page.act("game", "claim", cards=[min(hand(page, seat))])
        for page in pages:
            page.act("game", "done")
        assert [cards_heard(page) for page in pages] == [hand(zoe, 0), hand(leo, 1), set()]
        assert len(set().union(*map(cards_heard, pages))) == 8


def test_a_phone_with_no_seat_sees_no_game(app):
    app.act("host", "start", **THREE_PLAYERS)
    with Client(app.phone_url, join(app, "Mia")) as phone:
        assert phone.state["game"] is None
        assert phone.state["you"] == {"name": "Mia", "seat": None, "waiting": False, "listed": True}
        assert phone.ask("game", "photo") == "not_seated"


def test_a_phone_cannot_correct_the_game_or_act_for_another(app):
    app.wait(lambda state: state["table"]["sure"])
    app.act("host", "start", **THREE_PLAYERS)
    with Client(app.phone_url, join(app, "Zoé")) as phone:
        app.act("host", "admit", name="Zoé")
        for do in ("undo", "pause", "quit", "settings", "phones", "stop", "launcher", "watch", "forget", "release"):
            assert phone.ask("host", do, open=False, name="Léo", panel="setup") == "laptop_only"
        for to, do in [("table", "fall"), ("sim", "bump"), ("setup", "start_over"), ("game", "set_turn")]:
            assert phone.ask(to, do, seat=0) == "laptop_only"
        assert phone.ask("game", "claim", seat=1, cards=["1"]) == "not_your_seat"
    for path in ("records.csv", "qr.svg", "decks/chapito", "cards/chapito.pdf"):
        assert http.get(app.phone_url + path).status_code == 404
    assert http.put(app.phone_url + "pictures/lion", content=b"").status_code == 405


def test_in_mid_game_a_phone_gets_no_hand_until_the_laptop_agrees(app):
    app.act("host", "start", **THREE_PLAYERS)
    token = join(app, "l\u200béo")
    app.restart()
    sibling = Client(app.phone_url, token)
    assert sibling.state["you"] == {"name": "Léo", "seat": None, "waiting": True, "listed": True}
    assert (sibling.ask("game", "photo"), sibling.ask("host", "admit", name="Léo")) == ("not_seated", "laptop_only")
    with Client(app.url) as laptop:
        laptop.act("game", "peek", seat=1)
        cards = hand(laptop, 1)
        laptop.act("host", "release", name="Léo")
        assert (close_code(lambda: sibling), cards_heard(sibling)) == (CLOSE_UNSEATED, set())
        with Client(app.phone_url, join(app, "Léo")) as leo:
            laptop.act("host", "admit", name="Léo")
            leo.wait(lambda state: state["game"])
            assert (hand(leo, 1), laptop.view["players"][1]["hand"]) == (cards, None)


def test_a_seat_is_taken_once_and_never_from_a_bot(app):
    app.act("host", "start", **THREE_PLAYERS, bots=[2])
    join(app, "Zoé")
    listed = http.post(app.phone_url + "join", json={"code": app.code.lower()}).json()
    assert listed == {"players": [{"name": "Zoé", "taken": True}, {"name": "Léo", "taken": False}], "joined": False}
    for name in ("ZOÉ ", "Max"):
        assert http.post(app.phone_url + "join", json={"code": app.code, "name": name}).json()["key"] == "name_taken"


def test_a_seat_outlives_a_restart_but_not_its_release(app, tmp_path):
    token = join(app, "Léo")
    app.act("host", "start", **THREE_PLAYERS)
    with Client(app.phone_url, token) as phone:
        url, cards = app.phone_url, hand(phone, 1)
    app.restart()
    phone = Client(url, token)
    assert hand(phone, 1) == cards
    assert token not in (tmp_path / "phones.json").read_text()
    app.act("host", "release", name="Léo")
    assert close_code(lambda: phone) == CLOSE_UNSEATED
    assert close_code(lambda: Client(url, token)) == CLOSE_UNSEATED
    assert app.state()["game"]["view"]["players"][1]["hand"] is None
    app.act("game", "peek", seat=1)
    assert {card["id"] for card in app.state()["game"]["view"]["players"][1]["hand"]} == cards


def test_guessing_the_code_is_cut_short(app):
    replies = [http.post(app.phone_url + "join", json={"code": "AAAAA"}) for _ in range(6)]
    assert [reply.status_code for reply in replies] == [403] * 5 + [429]
    assert http.post(app.phone_url + "join", json={"code": app.code}).json()["key"] == "too_many_guesses"


def test_guesses_are_limited_for_all_phones_together_and_only_for_a_minute(tmp_path):
    table = Seats(tmp_path, 0)
    table.open(1234, 0)
    for phone in range(MAX_GUESSES_BY_ALL):
        with pytest.raises(Refused, match="wrong_code"):
            table.check_code("AAAAA", f"phone {phone}", 0)
    with pytest.raises(Refused, match="too_many_guesses seconds=31"):
        table.check_code(table.code, "another phone", 30_000)
    table.check_code(table.code, "another phone", 60_000)


def test_an_invitation_lapses_overnight(tmp_path):
    Seats(tmp_path, 0).open(1234, 0)
    assert Seats(tmp_path, seats.INVITATION_LASTS_MS).code
    assert not Seats(tmp_path, seats.INVITATION_LASTS_MS + 1).code


def test_an_invitation_that_lapses_in_mid_game_waits_to_be_renewed_until_another_game_starts(tmp_path):
    def next_day():
        return Seats(tmp_path, 20 * 3_600_000, in_game=True)

    table = Seats(tmp_path, 0)
    table.open(1234, 0)
    table.join("Zoé", token := "hers")
    table.join("Léo", "his")
    next_day().release("léo")
    table = next_day()
    assert (table.code, table.names, table.name_of(token), table.lapsed) == ("", [], None, ["Zoé"])
    table.open(1234, 0)
    assert (table.name_of(token), table.lapsed) == ("Zoé", [])
    table = next_day()
    table.keep_open(0)
    table.open(1234, 0)
    assert table.name_of(token) is None


def test_the_table_takes_only_so_many_phones(tmp_path):
    table = Seats(tmp_path, 0)
    for number in range(seats.MAX_PHONES):
        table.join(f"Player {number}", f"token {number}")
    with pytest.raises(Refused, match="table_full"):
        table.join("One more", "its token")


@pytest.mark.parametrize(
    ("adapters", "shown"),
    [
        ({"lo": "127.0.0.1/8", "docker0": "172.17.0.1/16", "wlan0": "10.0.0.7/24"}, "10.0.0.7"),
        ({"VirtualBox Host-Only Ethernet Adapter": "192.168.56.1/24", "Wi-Fi": "192.168.1.20/24"}, "192.168.1.20"),
        ({"utun3": "10.8.0.2/24", "bridge100": "192.168.64.1/24", "en0": "172.20.10.2/28"}, "172.20.10.2"),
        ({"wg0": "192.168.9.2/24", "tailscale0": "100.64.0.9/10", "br0": "10.0.0.7/24"}, "10.0.0.7"),
        ({"TAP-Windows Adapter V9": "192.168.0.6/24", "Intel(R) Wi-Fi 6": "10.0.0.7/24"}, "10.0.0.7"),
        ({"office": "192.168.9.2/32", "en0": "10.0.0.7/24"}, "10.0.0.7"),
        ({"office": "192.168.9.2/24", "hardware0": "10.0.0.7/24"}, "10.0.0.7"),
        ({"lo": "127.0.0.1/8", "eth0": "169.254.3.3/16"}, None),
    ],
)
def test_phones_are_shown_the_address_on_the_home_network(monkeypatch, tmp_path, adapters, shown):
    def adapter(name, address):
        four = IPv4Interface(address)
        ips = [ifaddr.IP(("fe80::1", 0, 0), 64, name), ifaddr.IP(str(four.ip), four.network.prefixlen, name)]
        return ifaddr.Adapter(name, name, ips)

    (tmp_path / "hardware0" / "device").mkdir(parents=True)
    monkeypatch.setattr(networks, "_SYSTEM_ADAPTERS", tmp_path)
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter(*each) for each in adapters.items()])
    assert networks.home_address() == shown


def test_a_picked_network_is_remembered_and_followed_to_its_next_address(tmp_path):
    def shown(state):
        return urlsplit(state["phones"]["url"]).hostname

    found = [Network("cable", "127.0.0.1"), Network("radio", "127.0.0.2")]
    with running(tmp_path, phones=True, networks=lambda: list(found)) as app:
        with pytest.raises(Refused, match="bad_request"):
            app.act("host", "phone_network", address="127.0.0.9")
        app.act("host", "phone_network", address="127.0.0.2")
        found[1] = Network("radio", "127.0.0.3")
        app.restart()
        assert shown(app.state()) == "127.0.0.3"
        del found[1]
        app.wait(lambda state: shown(state) == "127.0.0.1")


def test_the_port_is_open_only_at_the_address_shown_and_waits_for_a_network(tmp_path):
    def listens_at(address):
        with socket.socket() as probe:
            return probe.connect_ex((address, urlsplit(app.phone_url).port)) == 0

    found = []
    with running(tmp_path, phones=True, speed=10, networks=lambda: list(found)) as app:
        assert [notice["key"] for notice in app.state()["host"]["notices"]] == ["no_network"]
        found += [Network("cable", "127.0.0.1"), Network("radio", "127.0.0.2")]
        assert app.wait(lambda state: state["phones"]["open"])["host"]["notices"] == []
        assert (listens_at("127.0.0.1"), listens_at("127.0.0.2")) == (True, False)
        token = join(app, "Zoé")
        app.act("host", "phone_network", address="127.0.0.2")
        app.wait(lambda _: not listens_at("127.0.0.1"))
        with Client(app.phone_url, token) as phone:
            assert phone.state["you"]["name"] == "Zoé"


def test_a_phone_whose_link_dies_in_silence_is_shown_as_away(tmp_path, monkeypatch):
    monkeypatch.setattr(phone_port, "SILENCE_S", 1)
    with running(tmp_path, phones=True) as app:
        token = join(app, "Zoé")
        with Client(app.phone_url, token) as phone:
            phone.act("host", "ping")
            assert app.state()["phones"]["players"][0]["online"]
            with phone.socket.protocol_mutex:  # from now on it answers nothing, and closes nothing
                app.wait(lambda state: not state["phones"]["players"][0]["online"])


def test_phones_are_shut_out_though_the_disk_takes_nothing(app, tmp_path, monkeypatch):
    def refuse(*_):
        raise StorageError("read-only")

    url, tokens = app.phone_url, [join(app, name) for name in ("Zoé", "Léo")]
    with monkeypatch.context() as patch:
        patch.setattr(JsonFile, "write", refuse)
        app.act("host", "start", **THREE_PLAYERS)
        app.act("host", "release", name="Zoé")
        assert close_code(lambda: Client(url, tokens[0])) == CLOSE_UNSEATED
        leo = Client(url, tokens[1])
        app.act("host", "phones", open=False)
        assert (close_code(lambda: leo), app.phone_url) == (CLOSE_UNSEATED, None)
    app.wait(lambda _: json.loads((tmp_path / "phones.json").read_bytes())["names"] == {})


PRINTED = {"game": "chapito", "setup": {"mode": "printed", "players": ["Zoé", "Léo"], "first": 0}}
LARGEST_DECK = "id,kind,first,second\n" + "".join(f"card-{number:035},pair,lion,bear\n" for number in range(1000))


def test_a_printed_deck_goes_to_a_page_once_and_not_at_every_step(app):
    http.put(app.url + "decks/chapito", content=LARGEST_DECK).raise_for_status()
    with Client(app.phone_url, join(app, "Zoé")) as phone:
        app.act("host", "start", **PRINTED)
        phone.wait(lambda state: state["game"])
        assert len(phone.view["deck"]) == 1000
        app.act("game", "set_turn", seat=1)
        phone.wait(lambda state: state["game"]["view"]["turn"] == 1)
        assert "card-" not in phone.heard[-1]


def test_a_phone_that_stops_reading_holds_nobody_up(app):
    """Each new game holds a deck of 1,000 cards, so the phone's buffers are full after a few."""
    http.put(app.url + "decks/chapito", content=LARGEST_DECK).raise_for_status()
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    narrow.connect(("127.0.0.1", urlsplit(app.phone_url).port))
    with Client(app.phone_url, join(app, "Zoé"), sock=narrow, max_queue=1) as phone, Client(app.url) as laptop:
        for _ in range(50):
            laptop.act("host", "start", **PRINTED)
        laptop.act("host", "quit")
        phone.wait(lambda state: state["game"])
        phone.wait(lambda state: state["game"] is None)
        assert (
            sum('"deck"' in text for text in phone.heard) < 50
        )  # it skipped states, and did not work through a backlog
