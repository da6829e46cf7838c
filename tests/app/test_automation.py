"""Game events on the real Mosquitto."""

import json
import logging
import re
import time
from contextlib import suppress

from websockets.exceptions import ConnectionClosed

from podium.links import mosquitto
from podium.links.broker import PASSWORD_VARIABLE, OwnLogin
from tests.app.hosts import running, watcher
from tests.app.soak import BrokerGames
from tests.tools import free_port, need

PLAYERS = ["Zoé/#", "+Léo"]  # each would be a wildcard or a level in a topic


def received(socket):
    events = []
    with suppress(ConnectionClosed):
        events.extend(map(json.loads, socket))
    return events


def test_game_events_are_published_and_play_outlasts_a_broker_restart(tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    with BrokerGames(tmp_path, home_assistant=True) as table, watcher(table.app.url) as watching:
        app = table.app
        app.wait(lambda state: table.heard("/status"))
        table.start_game(PLAYERS, target=3)
        app.wait(lambda state: state["game"]["view"]["moves"])
        table.restart_broker()
        app.wait(lambda state: [payload for _, payload in table.heard("/status")].count(b"online") >= 2)
        app.act("table", "fall")
        app.wait(lambda state: table.events("win"))
        state = app.state()
        app.stop()
        watched = received(watching)
        for _ in range(3000):
            if table.heard("/status")[-1][1] == b"offline":
                break
            time.sleep(0.02)
        assert table.heard("/status")[-1][1] == b"offline"

    view = state["game"]["view"]
    assert table.report.failures == []
    assert 0 <= table.report.counts["photos"] - len(view["album"]) <= len(table.events("fall"))  # one may cost a card
    assert table.events("win") == [
        {
            "event_type": "win",
            "game": "chapito",
            "players": [PLAYERS[seat] for seat in view["winners"]],
        }
    ]
    assert [event for event in watched if event["event_type"] == "win"] == table.events("win")
    assert table.events("photo")[-1] in watched
    assert table.events("photo")[-1]["card"] == view["album"][-1]["card"]
    assert {event["players"][0] for event in table.events("turn")} == set(PLAYERS)
    assert table.events("fall")[0]["players"] in [[name] for name in PLAYERS]
    assert all(re.fullmatch(r"[a-z0-9_/]+", name) for name, _ in table.messages)
    assert OwnLogin.read(tmp_path).password not in json.dumps(state) + caplog.text

    name, payload = table.heard("/config")[0]
    discovery = json.loads(payload)
    assert re.fullmatch(r"homeassistant/event/podium_[0-9a-f]{8}/game/config", name)
    assert discovery["event_types"] == ["turn", "photo", "fall", "win"]
    assert discovery["state_topic"].replace("+", "win") == table.heard("/win")[0][0]
    assert discovery["availability_topic"] == table.heard("/status")[0][0]


def test_a_broker_that_is_away_or_refuses_the_login_is_named(tmp_path, monkeypatch, caplog):
    def troubles(state):
        return [notice["params"]["reason"]["key"] for notice in state["host"]["notices"]]

    need("mosquitto")
    port = OwnLogin.ensure(tmp_path, free_port()).port
    monkeypatch.setenv(PASSWORD_VARIABLE, "mistyped")
    with running(tmp_path, mqtt=f"mqtt://podium@127.0.0.1:{port}") as app:
        assert troubles(app.wait(troubles)) == ["broker_silent"]
        with mosquitto.running(tmp_path, "127.0.0.1", port):
            state = app.wait(lambda state: "broker_refused" in troubles(state))
    assert troubles(state) == ["broker_refused"]
    assert "mistyped" not in json.dumps(state) + caplog.text
