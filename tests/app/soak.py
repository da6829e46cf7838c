"""Bots play on links that misbehave, or through Mosquitto, while a watcher who sees the true table checks verdicts."""

import asyncio
import json
import time
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, field
from random import Random

from podium.games.chapito.actions import Claim
from podium.games.chapito.cards import holds
from podium.games.chapito.moments import LIFT_GRACE_MS
from podium.links import mosquitto
from podium.links.broker import Broker, OwnLogin
from podium.links.mqtt import MqttLink
from podium.session.core import Session
from podium.sim.air import LinkFaults
from podium.tabletop.table import PODIUMS, Table
from podium.text.errors import Refused
from podium_fw.links.names import topic
from tests.app.bench import STEP_MS, Bench
from tests.app.hosts import running
from tests.rig.score import COLLAPSE_LATE_MS, pair_up
from tests.tools import free_port, need

NOT_JUDGED = ("halted", "undecided", "too_late")
BAD_LINK = LinkFaults(drop=0.05, double=0.05, corrupt=0.02, delay_ms=120)
LONGEST_CUT_MS = 15_000
STUCK_MS = 120_000  # with no move and no card scored
LONGEST_GAME_MS = 3_600_000
EVERY_MS = {"reboot": 90_000, "cut": 60_000, "outage": 180_000, "call": 4000}


@dataclass
class Report:
    counts: Counter = field(default_factory=Counter)
    failures: list = field(default_factory=list)


class Watcher:
    def __init__(self, session, report, title):
        self._session, self._report, self._title = session, report, title
        self._match, self._table = session.match, session.sensors.simulator.table
        self._state, self._truth = self._match.state, self._table.truth
        self._gone_ms, self._called_ms = {}, {}
        self._photos = self._verdicts = 0
        self._last_fall_ms, self._falls_ms, self._penalties_ms = self._table.fall_ms, [], []
        self.view = self._match.game.view(self._state, None).model_dump(mode="json")

    def look(self, now_ms):
        """After each tick of the session."""
        if self._table.truth != self._truth:
            # The truth changes as a gesture is asked for, but the old table stands until the hand has done it.
            self._gone_ms[self._truth], self._truth = max(now_ms, self._table.busy_until_ms), self._table.truth
        if self._table.fall_ms != self._last_fall_ms:
            self._last_fall_ms = self._table.fall_ms
            self._falls_ms.append(self._last_fall_ms)
        if self._match.state is not self._state:
            self._state = self._match.state
            self.view = self._match.game.view(self._state, None).model_dump(mode="json")
            charged = sum(player["falls"] for player in self.view["players"])
            self._penalties_ms += [now_ms] * (charged - len(self._penalties_ms))
            self._check_photos()
            self._check_wrong_calls()

    def call_at_random(self, random, now_ms):
        """Children call at any moment, with any card."""
        match = self._match
        seat = random.choice(match.bots)
        card = random.choice(match.state.ledger.hands[seat])
        try:
            self._session.referee.act(Claim(cards=(card,)), seat, now_ms)
            self._called_ms[card] = now_ms  # a refused call leaves an earlier one of this card waiting
        except Refused:
            self._report.counts["call_refused"] += 1

    def check_penalties(self):
        """Each has a topple of its own. One that fell while a link was cut is charged once the link is back."""
        heard, false = pair_up(self._falls_ms, self._penalties_ms, COLLAPSE_LATE_MS + LONGEST_CUT_MS)
        self._report.counts.update(penalties=len(self._penalties_ms), topples_missed=len(self._falls_ms) - len(heard))
        for at_ms in false:
            self.fail(f"the penalty at {(at_ms - self._match.started_ms) / 1000:.1f} s has no topple")

    def fail(self, what):
        seconds = (self._table.now_ms - self._match.started_ms) / 1000
        self._report.failures.append(f"{self._title} at {seconds:.1f} s: {what}")

    def _check_photos(self):
        album = self.view["album"]
        for photo in album[self._photos :]:
            self._report.counts["photos"] += 1
            judged = Table.from_json(photo["table"])
            if judged != self._truth and photo["t_ms"] > self._gone_ms.get(judged, 0) + LIFT_GRACE_MS:
                self.fail(f"card {photo['card']['id']} scored on {judged}, truth {self._truth}")
        self._photos = len(album)

    def _check_wrong_calls(self):
        """Only where no hand has moved since the call: a card may rightly fail while its blocks are in the air."""
        for judged in self._state.calling.judged:
            if judged.number <= self._verdicts or judged.verdict.key in NOT_JUDGED or judged.verdict.good:
                continue
            self._report.counts["wrong_calls"] += 1
            still = max(self._gone_ms.values(), default=0) < self._called_ms.get(judged.card, 0)
            if still and holds(self._state.card(judged.card), self._truth):
                self.fail(f"card {judged.card} refused ({judged.verdict.key}) on {self._truth}")
        self._verdicts = self._state.calling.verdict_count


class Soak:
    """An outage cuts all three links at once, as a broker that restarts does."""

    def __init__(self, folder, report, faults=BAD_LINK, every_ms=EVERY_MS):
        self.bench = Bench(folder)
        self._report = report
        self._every_ms = every_ms
        self._faults = faults

    def play(self, seed):
        bench, random = self.bench, Random(seed)
        bench.act("host", "quit")
        bench.act("host", "source", simulated=True)
        bench.session.sensors.simulator.set_faults(self._faults)
        players = ["A", "B", "C", "D"][: random.randint(2, 4)]
        bench.act("host", "start", game="chapito", setup={"players": players}, bots=list(range(len(players))))
        match, watcher = bench.session.match, Watcher(bench.session, self._report, f"game {seed}")
        progress, progress_ms = None, bench.now_ms
        while not match.over:
            self._misbehave(random, watcher)
            bench.run(STEP_MS)
            watcher.look(bench.now_ms)
            if progress != (progress := (watcher.view["moves"], len(watcher.view["album"]))):
                progress_ms = bench.now_ms
            if bench.now_ms - progress_ms > STUCK_MS or bench.now_ms - match.started_ms > LONGEST_GAME_MS:
                watcher.fail(f"stuck: {bench.state()['table']}, halt {watcher.view['halt']}, truth {bench.table.truth}")
                break
        watcher.check_penalties()
        if bench.sounds().count("penalty") != sum(player["falls"] for player in watcher.view["players"]):
            watcher.fail("the penalty sounds are not as many as the penalties")
        if buzzers := bench.sounds().count("buzzer"):  # bots make no illegal move
            watcher.fail(f"{buzzers} needless buzzers")
        self._report.counts.update(needless_buzzers=buzzers)
        self._report.counts.update(games=1, seconds=(bench.now_ms - match.started_ms) // 1000)
        bench.effects.clear()

    def _misbehave(self, random, watcher):
        simulator = self.bench.session.sensors.simulator
        for mishap, every_ms in self._every_ms.items():
            if random.random() >= STEP_MS / every_ms:
                continue
            self._report.counts[mishap] += 1
            if mishap == "reboot":
                simulator.reboot(random.choice(PODIUMS))
            elif mishap == "cut":
                simulator.cut(random.choice(PODIUMS), random.randint(500, LONGEST_CUT_MS))
            elif mishap == "outage":
                for podium in PODIUMS:
                    simulator.cut(podium, random.randint(2000, 6000))
            else:
                watcher.call_at_random(random, self.bench.now_ms)


class BoardsOnBroker:
    """A Link that hands the host nothing: it publishes the simulated boards' bytes, as the firmware would."""

    def __init__(self, rig, broker):
        self._simulator = rig.simulator
        self._table = rig.hub.identity.table
        self._client = broker.client()

    async def run(self, _host):
        loop = asyncio.get_running_loop()
        boards = {topic(self._table, board.id.hex(), "down"): board for board in self._simulator.boards.values()}
        self._client.on_connect = lambda client, *_: client.subscribe([(name, 0) for name in boards])
        self._client.on_message = lambda _client, _data, message: loop.call_soon_threadsafe(
            boards[message.topic].send, message.payload
        )
        self._client.loop_start()
        try:
            await self._simulator.run(self)
        finally:
            self._client.disconnect()
            self._client.loop_stop()

    def received(self, board, data):
        self._client.publish(topic(self._table, board.id.hex(), "up"), data)


class BrokerGames(ExitStack):
    def __init__(self, folder, speed=5, **options):
        super().__init__()
        need("mosquitto")
        self._folder, self._port = folder, free_port()
        self._options = {"speed": speed, **options}
        self.messages = []
        self.report = Report()

    def __enter__(self):
        OwnLogin.ensure(self._folder, self._port)
        url = f"mqtt://127.0.0.1:{self._port}"
        broker = Broker.from_url(url, self._folder)
        self._mosquitto = self.enter_context(ExitStack())
        self._start_broker()
        self._listen(broker.client())

        def links(rig):
            return [BoardsOnBroker(rig, broker), MqttLink(rig.hub.identity, broker)]

        self.app = self.enter_context(running(self._folder, mqtt=url, links=links, **self._options))
        self.app.wait(lambda state: state["table"]["sure"])
        return self

    def start_game(self, players, target=7, calls_a_tick=0.0):
        """Returns the game's watcher, who looks on from the host's own loop."""
        setup, bots = {"players": players, "target": target}, list(range(len(players)))
        self.app.act("host", "start", game="chapito", setup=setup, bots=bots)
        self.report.counts["games"] += 1
        return self.app.call(lambda host: self._watch(host.session, calls_a_tick))

    def restart_broker(self):
        self._mosquitto.close()
        time.sleep(0.2)
        self._start_broker()
        self.report.counts["broker_restarts"] += 1

    def heard(self, ending):
        return [(name, payload) for name, payload in self.messages if name.endswith(ending)]

    def events(self, kind):
        return [json.loads(payload) for _, payload in self.heard(f"/game/event/{kind}")]

    def _watch(self, session, calls_a_tick):
        number = self.report.counts["games"]
        watcher, random = Watcher(session, self.report, f"game {number} on Mosquitto"), Random(number)

        def tick(now_ms):
            try:
                if random.random() < calls_a_tick and not session.match.over:
                    watcher.call_at_random(random, now_ms)
                Session.tick(session, now_ms)
                watcher.look(now_ms)
            except Exception as fault:  # the host would survive it, and the run would pass
                watcher.fail(repr(fault))
                raise

        session.tick = tick
        return watcher

    def _start_broker(self):
        self._mosquitto.enter_context(mosquitto.running(self._folder, "127.0.0.1", self._port))

    def _listen(self, client):
        client.on_connect = lambda *_: client.subscribe([("podium/+/game/#", 0), ("homeassistant/#", 0)])
        client.on_message = lambda _client, _data, message: self.messages.append((message.topic, message.payload))
        client.loop_start()
        self.callback(client.loop_stop)
        self.callback(client.disconnect)
