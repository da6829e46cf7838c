"""The board's BLE link against a stack with the real one's traps."""

import random

import pytest

from podium_fw import control
from tests.emulators.radios import bluetooth
from tests.links.radio_rigs import BleRig
from tests.links.rig import IDENTITY, STRANGER, settings

MOVES = list(range(10, 210, 10))


def test_the_advertisement_holds_the_service_and_the_table():
    rig = BleRig()
    rig.in_reach = False
    service = "020106 1107 c3a5b7d1602e169f584b3e7d0100a9c4"
    assert rig.run(100).advertised == bytes.fromhex(f"{service} 08ffffff {IDENTITY.table} 00")


def test_a_full_notification_queue_delays_moves_and_loses_none():
    """https://github.com/Heerkog/MicroPythonBLEHID/issues/26"""
    rig, chance = BleRig().run(1000), random.Random(15)
    rig.hub.stream("red", True, rig.now_ms)
    for grams in MOVES:
        if chance.random() < 0.4:
            rig.radio.stalled_until_us = rig.esp32.now_us + 500_000
        rig.load(grams)
    assert rig.run(3000).steps() == ["resumed", 0, *MOVES]
    assert rig.radio.refusals > 0
    assert rig.info.damaged_frames == 0


@pytest.mark.parametrize(("mtu", "longest"), [(None, range(20, 21)), (185, range(80, 183))])
def test_lines_pass_whole_both_ways_whether_or_not_the_mtu_is_exchanged(mtu, longest):
    """https://github.com/micropython/micropython/issues/8258"""
    rig = BleRig(mtu=mtu).run(1000)
    request = rig.hub.calibrate("red", 80_000, 500_000, rig.now_ms)
    rig.run(400).load(46)
    assert (request.result, len(request.counters), rig.steps()) == ("done", 1, ["resumed", 0, "resumed", 0, 92])
    assert max(map(len, rig.pieces)) in longest


def test_the_next_connection_starts_at_mtu_23_again():
    rig = BleRig(mtu=185).run(1000)
    rig.mtu = None
    rig.disconnect()
    rig.run(1000).load(46)
    assert (rig.steps(), rig.info.damaged_frames, rig.esp32.violations) == (["resumed", 0, 46], 0, {})


def test_a_radio_with_no_memory_is_reported_and_tried_again(monkeypatch):
    """https://github.com/KristianP26/ble-scale-sync/issues/139"""
    monkeypatch.setattr(bluetooth.BLE, "has_memory", False)
    rig = BleRig().run(1000)
    assert (rig.link.fault, rig.node.scale.resting) == ("no_start", True)
    monkeypatch.undo()
    assert (rig.run(5000).steps(), rig.info.health.radio_fault) == (["resumed", 0], "")


def test_a_board_that_reboots_at_each_connection_is_followed_once_it_holds():
    """https://github.com/KristianP26/ble-scale-sync/issues/139"""
    rig = BleRig(ticks_ms=900_000)
    rig.load(131, each_ms=1000)
    for _ in range(3):
        rig.boot()
        assert rig.run(40).connected
    rig.load(131, 85, each_ms=1000)
    assert (rig.steps(), rig.info.reboots) == (["resumed", 131, "resumed", 131, 85], 1)


def test_out_of_reach_for_30_s_loses_no_move():
    rig = BleRig().run(1000)
    rig.in_reach = False
    rig.disconnect()
    rig.load(*MOVES, each_ms=1500)
    rig.in_reach = True
    assert rig.run(2000).steps() == ["resumed", 0, *MOVES]


def test_a_central_without_the_key_is_sent_away():
    rig = BleRig(settings(identity=STRANGER)).run(1000)
    rig.in_reach = False
    assert rig.run(18_000).connected
    assert (rig.run(2000).connected, bool(rig.advertised)) == (False, True)


def test_a_flood_of_writes_is_dropped_and_not_hoarded():
    rig = BleRig().run(1000)
    rig.send(b"~" * 100_000)
    rig.run(200).hub.lights("red", "win", rig.now_ms)
    assert rig.run(200).lights == [control.EFFECTS[5]]
