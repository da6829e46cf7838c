"""The doctor names each simulated fault, and no other, from what the boards send."""

import asyncio
import time
from contextlib import asynccontextmanager

import pytest
from bleak.exc import BleakBluetoothNotAvailableError, BleakBluetoothNotAvailableReason

from hardware import response
from podium.cli import main
from podium.doctor import findings, laptop, report
from podium.doctor.examination import LEAST_COUNTS_PER_G, Examination
from podium.doctor.visit import PROMPT, Visit, visit_links, visit_simulated
from podium.links import Hub, Identity
from podium.sim.air import LinkFaults
from podium.sim.cell import Sample
from podium.sim.conditions import Build, Conditions
from podium.sim.simulator import Simulator
from podium.storage import locked
from podium.tabletop.table import Table
from podium.text.catalogue import ENGLISH, catalogues
from tests.links.live import run_without_waiting

FAULTS = {
    "cell-unplugged": ("cell_unplugged", "The load cell is unplugged"),
    "cell-saturated": ("cell_saturated", "The load cell is saturated"),
    "10-sps": ("slow", "only 10 samples a second"),
    "noisy-supply": ("noisy", "The weight is noisy"),
    "rubbing": ("rubbing", "The platform rubs"),
    "reader-missing": ("reader_missing", "The tag reader is missing"),
    "no-5v": ("no_5v", "Its 5 V wire is missing"),
    "same-colour": ("same_colour", "Another board is blue too"),
}


def codes(checkups):
    return [finding.code for checkup in checkups for finding in checkup.findings]


def run(capsys, *args):
    with pytest.raises(SystemExit) as stop:
        main(["doctor", *args])
    return stop.value.code, *capsys.readouterr()


def examine(conditions=None, prepare=lambda simulator: None, midway=lambda simulator: None):
    hub = Hub(Identity(bytes(16)))
    simulator = Simulator(hub.identity, lambda: 0, conditions=conditions)
    prepare(simulator)
    return codes(watch(hub, simulator, midway))


def watch(hub, simulator, midway=lambda simulator: None):
    examination = Examination(hub)
    for now_ms in range(0, 10_001, 100):
        if now_ms == 3000:
            midway(simulator)
        for reading in simulator.pump(hub, now_ms):
            examination.feed(reading)
        examination.tick(now_ms)
    return examination.checkups(10_000)


@pytest.mark.parametrize("fault", FAULTS)
def test_the_command_names_the_fault_with_its_cause_and_cure(capsys, fault):
    status, out, _ = run(capsys, "--sim", "--fault", fault)
    assert FAULTS[fault][1] in out
    assert "What to do: " in out
    assert status == (0 if fault == "10-sps" else 1)


@pytest.mark.parametrize("fault", FAULTS)
def test_nothing_else_is_blamed(fault):
    for seed in range(1, 3):
        assert codes(visit_simulated([fault], seed).checkups) == [FAULTS[fault][0]]


def test_sound_podiums_are_well(capsys):
    status, out, _ = run(capsys, "--sim")
    assert (status, out.splitlines()[-1], out.count("g off after a press")) == (0, "All is well.", 3)


def test_all_is_not_well_while_a_part_is_untested():
    hub = Hub(Identity(bytes(16)))
    simulator = Simulator(hub.identity, lambda: 0, start=Table.parse("red=lion"))
    simulator.table.press_and_tug("red")
    simulator.table.tap("blue")
    visit = Visit(watch(hub, simulator), [])
    *_, verdict = report.lines(report.all_checks([], visit))
    assert verdict == "No fault was found, but 2 platforms and 2 readers went untested."


def test_a_second_press_does_not_clear_a_platform_that_friction_holds_down():
    def press_twice(simulator):
        for _ in range(2):
            simulator.table.tap("red")
            simulator.table.wait(1200)

    assert examine(Conditions(builds={"red": Build(fault="rubbing")}), press_twice) == ["rubbing"]


@pytest.mark.parametrize("fault", ["cell_unplugged", "cell_saturated"])
def test_a_cell_fault_is_found_on_a_board_straight_from_the_box(fault):
    found = examine(Conditions(builds={"red": Build(sps=10, fault=fault)}), prepare=Simulator.unbox)
    assert found == ["not_adopted", fault, "slow", "not_adopted", "not_adopted"]


@pytest.mark.parametrize(
    ("cell_kg", "fault", "found"),
    [
        (1, None, []),
        (5, None, []),
        (1, "noisy_supply", ["noisy"]),
        (3, "noisy_supply", ["maybe_noisy"]),
        (5, "noisy_supply", ["maybe_noisy"]),
        (1, "rubbing", ["rubbing"]),
        (5, "cell_unplugged", ["cell_unplugged"]),
    ],
)
def test_an_uncalibrated_podium_is_blamed_only_for_what_is_a_fault_on_any_cell(cell_kg, fault, found):
    def flash_anew(simulator):
        del simulator.boards["red"].flash["counts_per_kg"]
        simulator.reboot("red")

    def press_and_leave_coins(simulator):
        simulator.table.tap("red")
        simulator.table.wait(1000)
        simulator.table.put_object("red", 20)
        simulator.table.hurry(100)
        simulator.table.tap("red")

    conditions = Conditions(builds={"red": Build(cell_kg=cell_kg, fault=fault)})
    assert examine(conditions, flash_anew, press_and_leave_coins) == ["not_calibrated", *found]


def test_the_weakest_cell_that_the_doctor_allows_for_is_the_build_guides():
    assert round(min(response.COUNTS_PER_G)) == LEAST_COUNTS_PER_G


def test_playing_with_blocks_is_no_fault():
    def play(simulator):
        simulator.table.place("lion", "red")
        simulator.table.move("red", 1, "blue")
        simulator.table.lay_card("yellow", "chapito", "1")
        simulator.table.topple("blue", 1)

    assert examine(prepare=play) == []


def spoil_samples(simulator, spoil):
    board = simulator.boards["red"]
    sense = board.sense
    board.sense = lambda signal: [sense(kept) for kept in (spoil(signal) if isinstance(signal, Sample) else [signal])]


@pytest.mark.parametrize(
    ("mishap", "code"),
    [
        (lambda simulator: simulator.reboot("red"), "reboots"),
        (lambda simulator: simulator.cut("red", 60_000), "offline"),
        (lambda simulator: setattr(simulator.boards["red"], "faults", LinkFaults(corrupt=0.1)), "bad_link"),
        (lambda simulator: spoil_samples(simulator, lambda sample: []), "no_samples"),
        (lambda simulator: spoil_samples(simulator, lambda s: [s if s.t_ms % 47 else s._replace(counts=-1)]), "spikes"),
    ],
)
def test_a_mishap_during_the_check_is_named(mishap, code):
    assert examine(midway=mishap) == [code]


def quick_clock():
    return int(time.monotonic() * 10_000)


def test_the_whole_command_checks_the_laptop_and_then_the_links(capsys, monkeypatch, tmp_path):
    async def bluetooth(say):
        return laptop.Check("Bluetooth", "it scans")

    def links(identity, kinds, mqtt_url, folder, book):
        return [Simulator(identity, quick_clock, conditions=Conditions(builds={"blue": Build(fault="no_5v")}))]

    monkeypatch.setattr(laptop, "check_bluetooth", bluetooth)
    monkeypatch.setattr("serial.tools.list_ports.comports", list)
    monkeypatch.setattr("podium.cli.doctor.real_links", links)
    monkeypatch.setattr("podium.cli.doctor.Clock", lambda: quick_clock)
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    status, out, _ = run(capsys, "--data-dir", str(tmp_path))
    assert (status, out.splitlines()[1], out.splitlines()[-1]) == (1, PROMPT, "1 fault, 1 warning.")
    assert "Its 5 V wire is missing" in out
    assert out.count("rubbing is untested") == 3


def test_with_no_board_the_three_podiums_are_missing():
    visit = asyncio.run(visit_links(Hub(Identity.generate()), [], lambda _: None, quick_clock))
    assert [finding.params["colour"] for finding in visit.missing] == ["red", "yellow", "blue"]


def test_bad_options_and_a_running_host_get_one_message(capsys, tmp_path):
    status, out, err = run(capsys, "--fault", "gremlins")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert "'gremlins'" in err
    with locked(tmp_path):
        assert "stop it first" in run(capsys, "--data-dir", str(tmp_path))[2]


@pytest.mark.parametrize(
    ("start_s", "error", "found"),
    [
        (0, None, []),
        (25, None, []),  # a slow adapter, or somebody reading the system's question
        (999, None, ["bluetooth_slow"]),
        (0, BleakBluetoothNotAvailableError("", BleakBluetoothNotAvailableReason.POWERED_OFF), ["bluetooth_off"]),
        (0, BleakBluetoothNotAvailableError("", BleakBluetoothNotAvailableReason.DENIED_BY_USER), ["bluetooth_denied"]),
        (0, FileNotFoundError(2, "No such file"), ["no_bluetooth"]),
    ],
)
def test_bluetooth_is_tried(start_s, error, found, monkeypatch, tmp_path):
    @asynccontextmanager
    async def scanner():
        await asyncio.sleep(start_s)
        if error:
            raise error
        yield

    said = []
    monkeypatch.setattr("podium.links.adapter._RFKILL", tmp_path)
    check = run_without_waiting(laptop.check_bluetooth(said.append, scanner()))
    causes = [getattr(finding.params.get("reason"), "key", finding.code) for finding in check.findings]
    assert (causes, len(said)) == (found, start_s > 0)
    assert all(finding.cure for finding in check.findings)


def test_a_port_that_may_not_be_opened_is_a_fault(monkeypatch):
    monkeypatch.setattr(laptop.sys, "platform", "linux")
    monkeypatch.setattr(laptop.os, "access", lambda port, mode: port == "ours")
    assert [finding.params for finding in laptop.check_serial(["ours", "theirs"]).findings] == [{"port": "theirs"}]


@pytest.mark.parametrize(("driver", "found"), [("dummy", []), ("no-such-driver", ["no_audio"])])
def test_audio_is_tried(monkeypatch, driver, found):
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    assert codes([laptop.check_audio()]) == found


def test_every_finding_has_its_words():
    words = catalogues()[ENGLISH]
    for part in ("su.fault.", "su.cure."):
        worded = {key.removeprefix(part) for key in words if key.startswith(part)}
        assert worded == {*findings.FAULTS, *findings.WARNINGS}
