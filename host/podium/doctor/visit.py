"""Runs the ten-second check, on real links or on a simulated table with a chosen fault."""

import asyncio
from collections.abc import Callable, Sequence
from typing import NamedTuple

from podium.doctor.examination import Checkup, Examination
from podium.doctor.findings import Finding
from podium.links import Hub, Identity, Link
from podium.links.runner import LinkRunner
from podium.sim.conditions import Build, Conditions
from podium.sim.simulator import Simulator
from podium.tabletop.readings import Reading
from podium.tabletop.table import PODIUMS, Table
from podium.text.errors import PodiumError

CHECK_MS = 10_000
SEARCH_MS = 20_000  # Bluetooth connects to one board at a time, and unknown ports are tried after that
PROMPT = "Checking for ten seconds. On each platform in turn: press down, let go, tug gently up, let go."
_TICK_MS = 100

_BUILDS = {
    "cell-unplugged": Build(fault="cell_unplugged"),
    "cell-saturated": Build(fault="cell_saturated"),
    "10-sps": Build(sps=10),
    "noisy-supply": Build(fault="noisy_supply"),
    "rubbing": Build(fault="rubbing"),
    "reader-missing": Build(fault="reader_missing"),
    "no-5v": Build(fault="no_5v"),
}
SIM_FAULTS = (*_BUILDS, "same-colour")


class Visit(NamedTuple):
    checkups: list[Checkup]
    missing: list[Finding]


async def visit_links(hub: Hub, links: Sequence[Link], say: Callable[[str], object], clock: Callable[[], int]) -> Visit:
    examination = Examination(hub)

    def feed(readings: list[Reading]) -> None:
        for reading in readings:
            examination.feed(reading)

    async def watch(length_ms: int, enough: Callable[[], bool]) -> None:
        until_ms = clock() + length_ms
        while clock() < until_ms and not enough():
            await asyncio.sleep(_TICK_MS / 1000)
            examination.tick(clock())

    async with asyncio.TaskGroup() as tasks:
        runner = tasks.create_task(LinkRunner(hub, clock, feed, say).run(links))
        say("Looking for podiums. Stand a tagged block on each that has a reader, and get ready to press them.")
        await watch(SEARCH_MS, lambda: not links or len(hub.boards(clock())) >= len(PODIUMS))
        if hub.boards(clock()):
            say(PROMPT)
            examination = Examination(hub)  # opening a port restarts some boards, which is no fault
            await watch(CHECK_MS, lambda: False)
        visit = Visit(examination.checkups(clock()), examination.missing(clock()))
        runner.cancel()  # the boards stop streaming by themselves when their host falls silent
    return visit


def visit_simulated(faults: Sequence[str], seed: int = 0) -> Visit:
    """The faults go on the podiums in turn, from red on. A simulated hand presses and tugs each platform."""
    if unknown := [fault for fault in faults if fault not in SIM_FAULTS]:
        raise PodiumError(f"unknown fault {unknown[0]!r}; choose from {', '.join(SIM_FAULTS)}")
    if len(faults) > len(PODIUMS):
        raise PodiumError(f"{len(faults)} faults were asked for, and each of the three podiums takes one")
    builds = {podium: _BUILDS[fault] for podium, fault in zip(PODIUMS, faults, strict=False) if fault in _BUILDS}
    hub = Hub(Identity.generate())
    tagged = Table(("lion",), ("bear",), ("seal",))
    simulator = Simulator(hub.identity, lambda: 0, seed, tagged, Conditions(builds=builds))
    for place, fault in enumerate(faults):
        if fault == "same-colour":
            simulator.boards[PODIUMS[place]].flash["colour"] = PODIUMS[place - 1]
            simulator.reboot(PODIUMS[place])
    simulator.table.wait(1000)
    for podium in PODIUMS:
        simulator.table.press_and_tug(podium)
    examination = Examination(hub)
    for now_ms in range(0, CHECK_MS + 1, _TICK_MS):
        for reading in simulator.pump(hub, now_ms):
            examination.feed(reading)
        examination.tick(now_ms)
    return Visit(examination.checkups(CHECK_MS), examination.missing(CHECK_MS))
