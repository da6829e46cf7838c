"""Pairing a screen: its rules on a fake clock, then its port and its name on loopback."""

import asyncio
import socket
from unittest.mock import patch

import pytest
from websockets.exceptions import ConnectionClosed
from zeroconf import DNSIncoming, DNSOutgoing, DNSQuestion, Zeroconf

from podium.desktop.local_name import keep_name
from podium.desktop.networks import Network
from podium.games.base import ButtonPressed, Step
from podium.session.pairing import MAX_CANDIDATES, PRESS_WITHIN_MS, TRY_LASTS_MS, Pairing
from podium.tabletop.table import PODIUMS
from podium.text.errors import Refused
from podium.web.paired_site import COOKIE
from tests.app.hosts import TWO_PLAYERS, Client, http, running
from tests.browser.stepped import stepped


@pytest.fixture
def pairing(tmp_path):
    pairing = Pairing(tmp_path)
    pairing.switch_on()
    return pairing


def ask(pairing, address="tablet", now_ms=0):
    return pairing.candidate_of(pairing.ask("Tablet", address, now_ms, 0))


def key_in(pairing, order, now_ms=0):
    return [pairing.press(podium, now_ms) for podium in order][-1]


def test_an_order_pairs_the_screen_that_shows_it_and_no_other_that_waits(pairing):
    ours, *others = (ask(pairing, str(number)) for number in range(MAX_CANDIDATES))
    assert len({each.order for each in (ours, *others)}) == MAX_CANDIDATES
    assert key_in(pairing, [ours.order[0], *ours.order]) is ours  # the first press bounces


@pytest.mark.parametrize("place", (1, 5, 9))
def test_one_wrong_press_ends_the_try(pairing, place):
    order = ask(pairing).order
    key_in(pairing, [*order[:place], next(podium for podium in PODIUMS if podium not in order[place - 1 : place + 1])])
    assert (key_in(pairing, order), pairing.candidates) == (None, [])


def test_a_try_lapses_and_gives_the_buttons_back(pairing):
    ask(pairing)
    pairing.press("blue", 0)
    assert not pairing.takes_buttons(0)
    pairing.press("red", 0)
    assert pairing.takes_buttons(0)
    pairing.expire(PRESS_WITHIN_MS)
    assert not pairing.takes_buttons(PRESS_WITHIN_MS)
    ask(pairing)
    pairing.expire(TRY_LASTS_MS)
    assert pairing.candidates == []


def test_tries_are_limited_from_one_address_and_from_many(pairing):
    for _ in range(5):
        ask(pairing)
    assert len(pairing.candidates) == 1
    with pytest.raises(Refused, match="too_many_guesses"):
        ask(pairing, now_ms=59_000)
    ask(pairing, now_ms=60_000)
    with pytest.raises(Refused, match="too_many_guesses"):
        for number in range(MAX_CANDIDATES):
            ask(pairing, str(number), 60_000)


def begin(app):
    """The headers that a browser would then send, and the order."""
    answer = http.post(app.host.screens.paired.url + "pair", json={"name": "Tablet"}).raise_for_status()
    http.cookies.clear()
    assert "HttpOnly" in answer.headers["Set-Cookie"]
    return {"Cookie": f"{COOKIE}={answer.cookies[COOKIE]}"}, answer.json()["order"]


def paired(app):
    headers, _ = begin(app)
    app.act("host", "accept_screen", screen=app.state()["pairing"]["candidates"][0]["id"])
    return headers


def test_nothing_listens_until_the_owner_says_so_and_a_token_is_worth_nothing_before_or_after_its_time(tmp_path):
    with running(tmp_path) as app:
        assert (app.state()["pairing"]["on"], app.state()["pairing"]["url"]) == (False, None)
        app.act("host", "pairing", on=True)
        url = app.state()["pairing"]["url"]

        def gets_in(headers):
            status = http.get(url + "records.csv", headers=headers).status_code
            assert status in (200, 404)
            return status == 200

        assert not gets_in(begin(app)[0])
        headers = paired(app)
        assert headers["Cookie"].partition("=")[2] not in (tmp_path / "screens.json").read_text()
        assert gets_in(headers | {"Host": "smart-podium.local"})
        for stranger in ({"Host": "podium.example"}, {"Origin": "http://podium.example"}):
            assert http.get(url + "records.csv", headers=headers | stranger).status_code == 403
        assert http.get(app.url, headers={"Host": "smart-podium.local"}).status_code == 403
        with Client(url, additional_headers=headers) as tablet, pytest.raises(ConnectionClosed):
            app.act("host", "remove_screen", screen=tablet.state["pairing"]["this"])
            tablet.act("host", "start", **TWO_PLAYERS)
        assert not gets_in(headers)
        assert app.state()["game"] is None
        app.act("host", "pairing", on=False)
        app.wait(lambda state: state["pairing"]["url"] is None)


def test_the_port_waits_for_a_network_and_follows_it(tmp_path):
    found = []
    with running(tmp_path, screens=True, speed=50, networks=lambda: list(found)) as app:
        assert app.state()["pairing"]["url"] is None
        for address in ("127.0.0.2", "127.0.0.3"):
            found[:] = [Network("wlan0", address)]
            state = app.wait(lambda state, address=address: address in (state["pairing"]["url"] or ""))
            assert "pair/main.js" in http.get(state["pairing"]["url"]).text


def test_pairing_in_mid_game_keeps_its_presses_from_the_game(tmp_path):
    with stepped(tmp_path, screens=True) as app:
        app.act("host", "start", **TWO_PLAYERS)
        assert not app.host.screens.has_screen
        _, (first, *rest) = begin(app)
        assert app.host.screens.has_screen
        app.act("sim", "press_button", podium=first)
        app.state()
        with patch.object(type(app.host.session.match.game), "sense", autospec=True) as sense:
            sense.side_effect = lambda game, state, event, now_ms: heard.append(event) or Step(state)
            heard = []
            for podium in rest:
                app.act("sim", "press_button", podium=podium)
            assert [screen["name"] for screen in app.state()["pairing"]["screens"]] == ["Tablet"]
            app.pass_time(5000)
            app.act("sim", "press_button", podium="blue")
            app.state()
        assert [event for event in heard if isinstance(event, ButtonPressed)] == [ButtonPressed("blue")]


def test_podiums_with_no_button_pair_by_taps_unless_those_are_a_games(tmp_path):
    with stepped(tmp_path, screens=True) as app:
        app.act("host", "start", game="body-party", setup={"players": ["Zoé", "Léo", "Max", "Ada"]})
        _, order = begin(app)
        app.act("sim", "tap", podium=order[0])
        app.pass_time(0)
        assert [each.pressed for each in app.host.screens.paired.pairing.candidates] == [0]
        app.act("host", "quit")
        for podium in order:
            app.act("sim", "tap", podium=podium)
        assert [screen["name"] for screen in app.state()["pairing"]["screens"]] == ["Tablet"]


def test_a_peeked_hand_is_sent_only_to_the_screen_that_asked(tmp_path):
    def hands(client):
        client.act("host", "ping")
        return [bool(player["hand"]) for player in client.view["players"]]

    with (
        stepped(tmp_path, screens=True) as app,
        Client(app.url) as laptop,
        Client(app.state()["pairing"]["url"], additional_headers=paired(app)) as tablet,
    ):
        tablet.act("host", "start", **TWO_PLAYERS)
        tablet.act("game", "peek", seat=0)
        assert (hands(tablet), hands(laptop)) == ([True, False], [False, False])
        assert not any('"hand":[{' in message for message in laptop.heard)
        laptop.act("game", "peek", seat=0)
        assert (hands(tablet), hands(laptop)) == ([False, False], [True, False])


def test_the_host_answers_to_its_name_and_a_second_table_takes_another():
    """The real library, on a network made of loopback sockets: what it would multicast goes to each of them."""
    ends, send = [], Zeroconf.async_send

    def create_sockets(*_args, **_options):
        ends.append(socket.socket(type=socket.SOCK_DGRAM))
        ends[-1].bind(("127.0.0.1", 0))
        return ends[-1], [ends[-1]]

    def send_on_loopback(self, out, addr=None, port=0, *rest, **options):
        for to in [(addr, port)] if addr else [end.getsockname() for end in ends]:
            send(self, out, *to)

    async def two_tables():
        names = asyncio.Queue()
        async with asyncio.TaskGroup() as group:
            first = group.create_task(keep_name("127.0.0.2", 8765, names.put_nowait))
            found = [await names.get()]
            second = group.create_task(keep_name("127.0.0.3", 8765, names.put_nowait))
            found += [await names.get(), await asyncio.to_thread(look_up, "smart-podium.local.", ends[0].getsockname())]
            first.cancel()
            second.cancel()
        return found

    with patch("zeroconf._core.create_sockets", create_sockets), patch.object(Zeroconf, "async_send", send_on_loopback):
        assert asyncio.run(two_tables()) == ["smart-podium.local", "smart-podium-2.local", "127.0.0.2"]


def look_up(name, responder):
    question = DNSOutgoing(0, multicast=False)
    question.add_question(DNSQuestion(name, 1, 1))
    with socket.socket(type=socket.SOCK_DGRAM) as asker:
        asker.bind(("127.0.0.1", 0))
        asker.settimeout(20)
        asker.sendto(question.packets()[0], responder)
        return socket.inet_ntoa(DNSIncoming(asker.recv(2000)).answers()[0].address)
