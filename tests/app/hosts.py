"""The whole host on free loopback ports, in a thread or as a process, and a page's end of its WebSocket."""

import asyncio
import json
import os
import re
import subprocess
import sys
import threading
import time
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import replace
from urllib.parse import urlsplit

import httpx
from websockets.sync.client import connect

from podium.desktop.networks import Network
from podium.web.host import Host, HostOptions
from podium.web.page import Page
from tests.tools import envelope

PATIENCE_S = 60
PODIUM = [sys.executable, "-c", "from podium.cli import main; main()"]
TWO_PLAYERS = {"game": "chapito", "setup": {"players": ["Zoé", "Léo"], "first": 0, "easy": True}}
http = httpx.Client(trust_env=False, timeout=PATIENCE_S, headers={"Connection": "close"})


class Running:
    def __init__(self, options):
        self.options = options
        self.start()

    def start(self):
        started = Future()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve(started)), daemon=True)
        self._thread.start()
        self.host, self._loop = started.result(PATIENCE_S)
        self.url = self.host.url
        self.options = replace(self.options, port=urlsplit(self.url).port)

    def stop(self):
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self.host.stopping.set)
            self._thread.join(PATIENCE_S)

    def restart(self):
        self.stop()
        self.start()

    @property
    def phone_url(self):
        return self.host.screens.phone_url

    @property
    def code(self):
        return self.host.session.seats.code

    def call(self, function):
        """Runs `function(host)` on the host's own loop."""

        async def on_loop():
            return function(self.host)

        return asyncio.run_coroutine_threadsafe(on_loop(), self._loop).result(PATIENCE_S)

    def act(self, to, do, **fields):
        """As the dashboard would. Raises what it would be told."""
        self.call(lambda host: host.screens.act(Page(None), envelope(to, do, **fields)))

    def state(self):
        return self.call(lambda host: host.screens.dashboard_state(with_setup=True).model_dump(mode="json"))

    def wait(self, condition):
        """Returns the first state of the dashboard that meets the condition."""
        deadline = time.monotonic() + PATIENCE_S
        while not condition(state := self.state()):
            assert time.monotonic() < deadline, f"it never happened: {state['table']} {state['game']}"
            time.sleep(0.03)
        return state

    async def _serve(self, started):
        try:
            async with Host.open(self.options) as host:
                started.set_result((host, asyncio.get_running_loop()))
                await host.stopping.wait()
        except Exception as error:
            if started.done():
                raise
            started.set_exception(error)


def _simulated_only(rig):
    return [rig.simulator] if rig.simulator else []


@contextmanager
def running(folder, **options):
    """Simulated podiums, and no speakers or voice, unless told otherwise. Real podiums have no link but `links`."""
    defaults = {"simulated": True, "seed": 1, "speakers": False, "links": _simulated_only}
    defaults |= {"keep_name": None, "find_voices": lambda *_: []}
    defaults["networks"] = lambda: [Network("loopback", "127.0.0.1")]
    app = Running(HostOptions(data_dir=folder, **defaults | options))
    try:
        yield app
    finally:
        app.stop()


class Client:
    def __init__(self, url, token=None, **options):
        self.socket = connect(url.replace("http", "ws", 1) + "ws", proxy=None, close_timeout=0.5, **options).__enter__()
        self.state = {}
        self.effects = []
        self.heard = []  # every message, as text
        self._number = 0
        if token is not None:
            self.socket.send(json.dumps({"token": token}))
        self.receive()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.socket.close()

    @property
    def view(self):
        return self.state["game"]["view"]

    def receive(self):
        self.heard.append(self.socket.recv(PATIENCE_S))
        message = json.loads(self.heard[-1])
        if message["type"] == "state":
            self.state.update(message)
        elif message["type"] == "effect":
            self.effects.append(message)
        return message

    def ask(self, to, do, **fields):
        """The key of the refusal, or None if it was done."""
        self._number += 1
        self.socket.send(json.dumps({"id": self._number, "to": to, "do": do, **fields}))
        while (reply := self.receive()).get("id") != self._number:
            pass
        return reply.get("key")

    def act(self, to, do, **fields):
        assert self.ask(to, do, **fields) is None, self.heard[-1]

    def wait(self, condition):
        """Weights keep a socket talking for ever, so its own timeout is not enough."""
        deadline_s = time.monotonic() + PATIENCE_S
        while not condition(self.state):
            assert time.monotonic() < deadline_s, [self.state.get(part) for part in ("table", "podiums", "host")]
            self.receive()

    def wait_for_podiums(self):
        self.wait(lambda state: state["table"]["sure"] and not state["table"]["waiting_for"])


def watcher(url, **options):
    """The socket that `podium watch` reads."""
    return connect(url.replace("http", "ws", 1) + "events", proxy=None, close_timeout=0.5, max_queue=None, **options)


def join(app, name):
    """A phone's token."""
    return http.post(app.phone_url + "join", json={"code": app.code, "name": name}).raise_for_status().json()["token"]


def play_command(folder, *args):
    return [*PODIUM, "play", "--sim", "--no-browser", "--port", "0", "--data-dir", str(folder), *args]


def dashboard_url(process):
    found = re.search(r"http://\S+", process.stdout.readline())
    assert found, process.stderr.read()
    return found[0]


@contextmanager
def host_process(command, env=None):
    """The process has its dashboard's `url`."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    environment = {**os.environ, "SDL_AUDIODRIVER": "dummy", **(env or {})}
    with subprocess.Popen(command, env=environment, **pipes) as process:
        try:
            process.url = dashboard_url(process)
            yield process
        finally:
            process.kill()
