"""From a board's message to the sound and to the dashboard: `python -m tests.benchmarks.latency [GESTURES] [VOICE]`.

The host runs in a process of its own, as with real podiums. This one simulates the boards, stamps their bytes as
it writes them to a socket, and is the dashboard. A sound is timed from the last bytes that the host had read before
it, until the mixer has it; what the audio device's buffer and a browser's drawing add is not counted.

With VOICE, a data folder that holds a voice, the host speaks, and renders further lines without a pause.
"""

import asyncio
import itertools
import json
import logging
import multiprocessing
import os
import select
import socket
import statistics
import sys
import tempfile
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

from websockets.exceptions import ConnectionClosed

from podium.family.kit import save_kit
from podium.links import Identity
from podium.sim.simulator import Simulator
from podium.tabletop.table import PODIUMS
from podium.voice.voices import FOLDER
from podium.web.clock import Clock
from podium.web.host import Host, HostOptions
from tests.app.hosts import TWO_PLAYERS, Client

REST_S = 15


class Cable:
    """The host's end of one board's socket: a Link and its Channel."""

    kind = "sim"
    last_sent_s = 0.0  # of the latest bytes on any cable

    def __init__(self, end):
        self._end = end

    async def run(self, sink):
        """On a copy of the socket: the host starts its links again after a fault or a long stall."""
        reader, self._writer = await asyncio.open_connection(sock=self._end.dup())
        with closing(self._writer):
            while line := await reader.readline():
                sent_s, data = line.split()
                Cable.last_sent_s = float(sent_s)
                sink.received(self, bytes.fromhex(data.decode()))

    def send(self, data):
        self._writer.write(data)


async def keep_rendering(voice):
    for number in itertools.count():
        voice.expect([f"This is line number {number}, which has never been said before."])
        await asyncio.sleep(0.02)
        while not voice.idle:
            await asyncio.sleep(0.02)


async def serve(folder, ends, parent):
    speaks = (folder / FOLDER).exists()
    options = {"links": lambda rig: [Cable(end) for end in ends]} | ({} if speaks else {"find_voices": lambda *_: []})
    async with Host.open(HostOptions(folder, **options)) as host:
        rendering = asyncio.create_task(keep_rendering(host.screens.speech.host_voice) if speaks else asyncio.sleep(0))
        mixer, sounds = host.session.mixer, []
        play = mixer.play

        def timed_play(sound):
            clip = play(sound)
            sounds.append((sound, Cable.last_sent_s, time.perf_counter()))
            return clip

        mixer.play = timed_play
        parent.send(host.url)
        while await asyncio.to_thread(parent.recv):
            parent.send((time.process_time(), sounds))
        rendering.cancel()


def run_host(*args):
    logging.basicConfig()  # or a fault would only be a notice on a dashboard that nobody looks at
    asyncio.run(serve(*args))


class Boards(threading.Thread):
    """The simulator's end of the sockets."""

    def __init__(self, simulator, clock, ends):
        super().__init__(daemon=True)
        self.lock = threading.Lock()
        self._simulator, self._clock = simulator, clock
        self._ends = dict(zip(simulator.boards.values(), ends, strict=True))

    def run(self):
        with suppress(ConnectionError):  # the host has gone
            while True:
                with self.lock:
                    self._simulator.step(self, self._clock())
                for board, end in self._ends.items():
                    if select.select([end], [], [], 0)[0]:
                        board.send(end.recv(4096))
                time.sleep(0.0125)

    def received(self, board, data):
        self._ends[board].sendall(f"{time.perf_counter()} {data.hex()}\n".encode())


def listen(page, heard_s):
    with suppress(ConnectionClosed):
        while True:
            if page.receive().get("effect") == "sound":
                heard_s.append(time.perf_counter())


def gestures(table):
    """Builds a stack of three, carries it round the podiums, topples it, and begins again."""
    while True:
        for block in ("elephant", "lion", "bear"):
            yield table.place(block, "red")
        for source, target in zip(PODIUMS, (*PODIUMS[1:], PODIUMS[0]), strict=True):
            yield table.move(source, 3, target)
        yield table.topple("red", 3)
        yield table.wait(1500)


def report(title, delays_s):
    delays_ms = [delay_s * 1000 for delay_s in delays_s]
    p99_ms = statistics.quantiles(delays_ms, n=100, method="inclusive")[98]
    print(f"{title:30} median {statistics.median(delays_ms):5.1f} ms, p99 {p99_ms:5.1f} ms, of {len(delays_ms)}")


def measure(folder, count):
    clock = Clock()
    simulator = Simulator(Identity.load(folder), clock)
    save_kit(folder, simulator.kit)
    ours, theirs = zip(*(socket.socketpair() for _ in PODIUMS), strict=True)
    host, child = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(target=run_host, args=(folder, theirs, child), daemon=True)
    process.start()
    page, heard_s = Client(host.recv()), []
    boards = Boards(simulator, clock, ours)
    boards.start()
    page.wait_for_podiums()
    threading.Thread(target=listen, args=(page, heard_s), daemon=True).start()
    page.socket.send(json.dumps({"to": "host", "do": "start", **TWO_PLAYERS}))

    def ask_host():
        time.sleep(2)
        host.send(True)
        return host.recv()

    (before_s, opening), began_s = ask_host(), time.perf_counter()
    time.sleep(REST_S)
    share = (ask_host()[0] - before_s) / (time.perf_counter() - began_s)
    print(f"at rest, in a game with a dashboard open: {share:.2%} of a core")
    script = gestures(simulator.table)
    for _ in range(count):
        with boards.lock:
            next(script)
        while simulator.table.busy:
            time.sleep(0.05)
    timed = list(zip(ask_host()[1], heard_s, strict=True))[len(opening) :]
    host.send(False)
    process.join()
    report("message to any sound", [played_s - sent_s for (_, sent_s, played_s), _ in timed])
    report(
        "message to the penalty sound",
        [played_s - sent_s for (name, sent_s, played_s), _ in timed if name == "penalty"],
    )
    report("message to the dashboard", [page_s - sent_s for (_, sent_s, _), page_s in timed])


def main(count=240, voice=None):
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    with tempfile.TemporaryDirectory() as folder:
        if voice:
            Path(folder, FOLDER).symlink_to(Path(voice, FOLDER).absolute())
        measure(Path(folder), int(count))


if __name__ == "__main__":
    main(*sys.argv[1:])
