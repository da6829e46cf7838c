"""The board's MQTT client against a broker and a network that misbehave."""

import pytest
from hypothesis import example, given
from hypothesis import settings as effort
from hypothesis import strategies as st

from podium.flash.job import WIFI_SETTLE_MS
from podium_fw.links import packets
from tests.emulators.radios import network
from tests.links.radio_rigs import WIFI, MqttRig
from tests.links.rig import IDENTITY, settings

MOVES = list(range(10, 210, 10))


def test_packet_bytes():
    assert packets.connect("id", 10, "t", "off", "u", "é") == bytes.fromhex(
        "101d 00044d515454 04 e6 000a 00026964 000174 00036f6666 000175 0002c3a9"
    )
    assert packets.subscribe("a/b") == bytes.fromhex("8208 0001 0003612f62 00")
    assert packets.publish("a", b"on", retain=True) == bytes.fromhex("3105 000161 6f6e")
    assert packets.publish("a", bytes(318))[:3] == bytes.fromhex("30 c102")


def test_a_connection_that_passes_nothing_for_a_minute_stalls_nothing_and_loses_no_move():
    """https://github.com/micropython/micropython-lib/issues/103. The host's acknowledgements stand for PUBACK."""
    rig = MqttRig().run(2000)
    rig.drop_one_in = 20
    rig.stalled = True
    rig.load(*MOVES, each_ms=3000)
    assert len(rig.sockets[0].from_board) == rig.sockets[0].SEND_BUFFER
    rig.stalled = False
    assert rig.run(11_000).steps() == ["resumed", 0, *MOVES]
    rig.load(*MOVES)
    assert rig.steps() == ["resumed", 0, *MOVES, *MOVES]
    assert all(socket.closed for socket in rig.sockets[:-1])


def test_the_keepalive_is_not_zero_and_is_honoured():
    """https://github.com/micropython/micropython-lib/issues/638"""
    rig = MqttRig().run(60_000)
    assert (len(rig.connects), rig.wills, rig.info.online) == (1, 0, True)
    assert rig.sockets[0].options == [(6, 1, 1)]  # TCP_NODELAY


@pytest.mark.parametrize(
    ("changes", "refusal", "fault"),
    [
        ({"wifi_password": "wrong"}, 0, "wifi_password"),
        ({"wifi_password": ""}, 0, "wifi_password"),
        ({"wifi_name": "Elsewhere"}, 0, "no_network"),
        ({}, 5, "broker_password"),
        ({}, 3, "no_broker"),
    ],
)
def test_a_failed_join_says_why_while_podium_flash_still_listens(changes, refusal, fault):
    rig = MqttRig(settings(**WIFI | changes))
    rig.refusal = refusal
    assert rig.run(WIFI_SETTLE_MS - 1500).link.fault == fault


def faults_during(rig, duration_ms):
    return {rig.run(200).link.fault for _ in range(duration_ms // 200)}


def test_an_access_point_that_is_slow_to_let_the_board_in_is_no_wrong_password(monkeypatch):
    monkeypatch.setattr(network.WLAN, "busy_until_us", 5_000_000)
    rig = MqttRig()
    assert (faults_during(rig, 7000), rig.info.online) == ({""}, True)


def test_a_router_that_restarts_is_no_wrong_password(monkeypatch):
    rig = MqttRig().run(15_000)
    with monkeypatch.context() as patch:
        patch.setattr(network.WLAN, "access_points", {})
        rig.sockets[-1].hung_up = True
        assert faults_during(rig, 10_000) == {"no_broker"}
        assert rig.run(4000).link.fault == "no_network"
    monkeypatch.setattr(network.WLAN, "busy_until_us", rig.esp32.now_us + 5_000_000)
    assert faults_during(rig, 7000) == {"no_network", ""}


def test_wifi_with_no_memory_is_reported_and_tried_again(monkeypatch):
    """https://github.com/KristianP26/ble-scale-sync/issues/139"""
    monkeypatch.setattr(network.WLAN, "has_memory", False)
    rig = MqttRig().run(1000)
    assert rig.link.fault == "no_start"
    monkeypatch.undo()
    assert (rig.run(3000).steps(), rig.link.fault) == (["resumed", 0], "")


def test_it_speaks_on_its_own_tables_topics():
    assert MqttRig().run(2000).topics == {f"podium/{IDENTITY.table}/00000001/{leaf}" for leaf in ("up", "state")}


def test_a_huge_message_is_passed_over_without_being_held():
    rig = MqttRig().run(2000)
    rig.sockets[0].to_board += b"\x30\xa0\x8d\x06" + bytes(100_000)
    rig.hub.lights("red", "win", rig.now_ms)
    assert (rig.run(2000).lights[:1], len(rig.sockets)) == (["win"], 1)


@given(st.lists(st.binary(max_size=1100)), st.integers(1, 300))
def test_packets_are_read_however_the_bytes_are_cut(payloads, size):
    data, reader = b"".join(packets.publish("t", payload) for payload in payloads), packets.Reader()
    found = [body for at in range(0, len(data), size) for _, body in reader.feed(data[at : at + size])]
    assert [packets.payload_of(body) for body in found] == [p for p in payloads if len(p) + 3 <= packets.MAX_PACKET]


@effort(max_examples=15)
@given(st.binary(max_size=40), st.booleans())
@example(b"\x00", True)  # one stray byte left the client out of step, and alive, for ever
@example(b"\x30\x00", True)  # a PUBLISH with no topic
@example(b"\x30\x02\xff\xff", True)  # a topic longer than its packet
@example(b"\x20\x00", False)  # a CONNACK with no code
@example(b"\x30\xff\xff\xff\xff\x01", True)  # a length of five bytes
@example(b"\x30\xff\xff\xff\x7f", True)  # a packet that never ends
def test_whatever_the_broker_sends_the_board_comes_back(noise, connected):
    rig = MqttRig()
    while not (rig.link.up if connected else rig.sockets):
        rig.run(4)
    rig.sockets[-1].to_board += noise
    rig.grams = 46
    rig.run(400)
    for _ in range(36):
        if rig.steps()[-1:] != [46]:
            rig.run(400)
    assert rig.steps()[-1] == 46
