"""Real podiums: a game that goes on is checked against what stands on them."""

import time
from contextlib import closing
from random import Random

import pytest

from podium.family.kit import save_kit
from podium.links import Identity
from podium.session.core import Session, SessionOptions
from podium.session.notices import Notices
from podium.session.sensors import Simulation
from podium.sim.simulator import Simulator
from podium.sound import Mixer
from podium.tabletop.table import Table
from podium.web.clock import Clock
from tests.app.hosts import TWO_PLAYERS, running

SPEED = 4


@pytest.fixture
def stage(tmp_path):
    """The host takes these boards for real ones, so they stay as they are while it is away."""
    boards = Simulator(Identity.load(tmp_path), Clock(SPEED))
    save_kit(tmp_path, boards.kit)
    with running(tmp_path, simulated=False, speed=SPEED, links=lambda rig: [boards]) as app:
        app.wait(lambda state: state["table"]["sure"])
        app.act("host", "start", **TWO_PLAYERS)
        for block in ("elephant", "lion"):
            app.call(lambda host, block=block: boards.table.place(block, "red"))
        app.wait(lambda state: state["game"]["view"]["moves"] == 2)
        yield app, boards


def test_after_a_sleep_the_game_goes_on(stage, monkeypatch):
    app, boards = stage
    rig, wall = app.host.session.sensors, time.time
    monkeypatch.setattr(time, "time", lambda: wall() + 3600)
    app.wait(lambda state: app.host.session.sensors is not rig)
    state = app.wait(lambda state: state["table"]["sure"])
    assert state["table"]["stacks"]["red"] == ["elephant", "lion"]
    app.call(lambda host: boards.table.move("red", 2, "blue"))
    view = app.wait(lambda state: state["game"]["view"]["moves"] == 3)["game"]["view"]
    assert (view["table"]["blue"], view["halt"]) == (["elephant", "lion"], None)


@pytest.mark.parametrize("seed", [0, 58])
def test_a_laptop_that_stalls_on_waking_still_follows_the_next_move(tmp_path, seed):
    """It reads the boards in bursts, and the press of a hand must not pass for a step because its end is late."""
    now_ms, random = 10**9, Random(seed)
    boards = Simulator(Identity.load(tmp_path), lambda: now_ms, seed, Table(red=("elephant", "lion")))
    save_kit(tmp_path, boards.kit)
    with closing(Session(tmp_path, SessionOptions(), Simulation(lambda: now_ms), Mixer(), Notices())) as session:
        session.referee.restart_sensing((boards.table.truth,), now_ms)
        for burst in range(12):
            if burst == 2:
                boards.table.move("red", 2, "blue")
            now_ms += random.randint(50, 2500)
            session.feed(boards.pump(session.sensors.hub, now_ms), now_ms)
            session.tick(now_ms)
        assert session.sensors.tracker.tables == (Table(blue=("elephant", "lion")),)


def test_blocks_cleared_away_meanwhile_are_asked_for_with_no_penalty(stage):
    app, boards = stage
    app.stop()
    boards.table.clear()
    time.sleep(3 / SPEED)
    app.start()
    view = app.wait(lambda state: state["table"]["sure"] and state["game"]["view"]["halt"])["game"]["view"]
    assert Table.from_json(view["halt"]["restore"]) == Table(red=("elephant", "lion"))
    assert [player["falls"] for player in view["players"]] == [0, 0]


def test_a_jump_of_the_date_passes_for_a_sleep_and_leaves_no_trace_once_it_is_put_right(monkeypatch):
    clock, wall = Clock(), time.time
    assert not clock.woke()
    monkeypatch.setattr(time, "time", lambda: wall() + 10 * 365 * 86_400)
    assert clock.woke()
    monkeypatch.setattr(time, "time", wall)
    assert not clock.woke()
    assert clock() < (wall() + 86_400) * 1000


def test_a_game_goes_on_in_its_own_time_when_the_date_was_set_back(tmp_path, monkeypatch):
    with running(tmp_path) as app:
        app.act("host", "start", **TWO_PLAYERS)
        started_ms, wall = app.state()["game"]["started_ms"], time.time
        monkeypatch.setattr(time, "time", lambda: wall() - 86_400)
        app.restart()
        assert app.host.clock() >= started_ms
