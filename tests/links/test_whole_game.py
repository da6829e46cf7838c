"""Three MicroPythons run the firmware from main.py and play one game, on each radio and on all links at once.

The firmware is compiled as `podium flash` compiles it.
"""

import asyncio

import pytest

from podium.flash.build import compile_firmware
from podium.links import Hub
from podium.tabletop.table import PODIUMS, Table
from podium.tracker import Tracker
from podium_fw.wire import Splitter
from tests.links.live import Host, until
from tests.links.radio_rigs import WIFI
from tests.links.rig import IDENTITY, STRANGER, Rig, settings
from tests.links.venue import (
    AFTER_THE_CUT,
    BEFORE_THE_CUT,
    BLOCKS,
    IN_THE_CUT,
    WHOLE_GAME,
    Lockstep,
    account,
    arrange,
    load_of,
    venue_in,
)


@pytest.fixture(scope="module")
def firmware(tmp_path_factory):
    return compile_firmware(tmp_path_factory.mktemp("firmware"))


class Referee(Host):
    def __init__(self):
        super().__init__(clock=Lockstep())
        self.clock.on_step = lambda: self.events.extend(self.tracker.tick(self.clock()))
        self.tracker = Tracker(BLOCKS)
        self.events = []

    def take(self, readings):
        super().take(readings)
        for reading in readings:
            self.events += self.tracker.feed(reading, self.clock())

    async def hear(self, step):
        await until(lambda: step in account(self.events))


async def play(venue, referee, boards):
    async with venue.connected(referee):
        await until(lambda: referee.grams() == dict.fromkeys(PODIUMS, 0))
        for step in BEFORE_THE_CUT:
            await arrange(boards, step[0])
            await referee.hear(step)
    for table, _ in IN_THE_CUT:
        await arrange(boards, table)
    async with venue.connected(referee):
        await referee.hear(IN_THE_CUT[-1])
        for step in AFTER_THE_CUT:
            await arrange(boards, step[0])
            await referee.hear(step)
        boards["blue"] = venue.power_cycle(boards["blue"], *load_of(WHOLE_GAME[-1][0], "blue"))
        await until(lambda: referee.breaks().count("blue") == 2)
        await until(lambda: referee.readings[-1].podium == "blue" and not referee.tracker.status.faults)
        await arrange(boards, WHOLE_GAME[-1][0])
        return referee.hub.boards(referee.clock())


@pytest.mark.parametrize(
    ("links", "mtu"),
    [(["mqtt"] * 3, None), (["ble"] * 3, None), (["ble", "mqtt", "usb"], 185)],
    ids=["mosquitto", "bleak at MTU 23", "mixed"],
)
def test_the_same_game_gives_the_same_result_across_a_cut_and_a_reboot(links, mtu, firmware, tmp_path):
    async def scenario():
        async with venue_in(tmp_path, firmware, mtu, referee.clock) as venue:
            boards = {colour: venue.board(colour, link) for colour, link in zip(PODIUMS, links, strict=True)}
            if mtu:
                venue.board("red", "mqtt", STRANGER).do(grams=200)
            listed = await play(venue, referee, boards)
            return listed, [await asyncio.to_thread(board.report) for board in boards.values()]

    referee = Referee()
    listed, reports = asyncio.run(scenario())
    assert account(referee.events) == WHOLE_GAME
    assert (referee.tracker.tables, referee.tracker.question) == ((Table.parse(WHOLE_GAME[-1][0]),), None)
    assert {board.colour: (board.link, round(board.weight_mg / 1000), board.gaps) for board in listed} == {
        colour: (link, load_of(WHOLE_GAME[-1][0], colour)[0], 0) for colour, link in zip(PODIUMS, links, strict=True)
    }
    assert len(listed) == 3
    for link, report in zip(links, reports, strict=True):
        radios = {name.rpartition(".")[2] for name in report["modules"]} & {"ble", "mqtt"}
        assert (radios, report["violations"]) == ({link} - {"usb"}, {})


def test_mosquitto_keeps_state_and_will_and_a_wrong_password_is_told_on_the_cable(firmware, tmp_path):
    host, states = Host(clock=Lockstep()), []

    def faults():
        return {board.colour: board.health.radio_fault for board in host.hub.boards(host.clock())}

    async def scenario():
        async with venue_in(tmp_path, firmware, clock=host.clock) as venue:
            board = venue.board("red", "mqtt")
            venue.board("blue", "mqtt", broker_password="hunter2")
            async with venue.connected(host):
                await until(lambda: faults() == {"red": "", "blue": "broker_password"})
                watcher = venue.broker().client()
                watcher.on_connect = lambda *_: watcher.subscribe("podium/+/+/state")
                watcher.on_message = lambda _, __, got: states.append((got.topic, got.payload, got.retain))
                watcher.loop_start()
                await until(lambda: states)
                board.process.kill()
                await until(lambda: len(states) == 2 and "red" not in host.grams())
                watcher.disconnect()
                watcher.loop_stop()
            return board.process.stdout.read(), venue.login.password

    printed, password = asyncio.run(scenario())
    topic = f"podium/{IDENTITY.table}/c4000001/state"
    assert states == [(topic, b"online", True), (topic, b"offline", False)]
    assert all(line.startswith(b"~") for line in printed.splitlines())
    shown = repr((host.notices, host.hub.boards(host.clock()), [frame.payload for frame in Splitter().feed(printed)]))
    assert not any(secret in shown for secret in (password, "hunter2", WIFI["wifi_password"]))


@pytest.mark.parametrize(("cut", "days"), [(["red"], 0), (["blue"], 0), (PODIUMS, 0), (PODIUMS, 7)])
def test_a_cut_of_seconds_or_days_in_mid_game_loses_no_move(cut, days):
    hub, tracker, events = Hub(IDENTITY), Tracker(BLOCKS), []
    rigs = {colour: Rig(settings(colour), hub, bytes([0, 0, 0, at])) for at, colour in enumerate(PODIUMS)}

    def show(table, duration_ms):
        was_g = {colour: rig.grams for colour, rig in rigs.items()}
        for tick in range(1, duration_ms // 40 + 1):
            for colour, rig in rigs.items():
                grams, uids = load_of(table, colour)
                rig.grams = was_g[colour] + (grams - was_g[colour]) * min(1, tick / 4)  # as a hand brings it
                rig.uids = [bytes.fromhex(uid) for uid in uids]
                for reading in rig.run(40).readings:
                    events.extend(tracker.feed(reading, rig.now_ms))
                rig.readings.clear()
            events.extend(tracker.tick(rig.now_ms))

    show("", 2000)
    for step in WHOLE_GAME:
        for colour in cut:
            rigs[colour].wire.cut = step in IN_THE_CUT
        show(step[0], 12_000 if step == IN_THE_CUT[-1] else 2000)
        for rig in rigs.values():
            rig.now_ms += days * 86_400_000 * (step == IN_THE_CUT[-1])
    assert account(events) == WHOLE_GAME
