"""Frames and messages against literal bytes, written from docs/protocol.md: version 1 must never change."""

import base64
import hmac
import re
import subprocess
import zlib

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from podium.games.base import Ring
from podium.links.stream import decode
from podium.tabletop.table import PODIUMS
from podium_fw import control, sensed
from podium_fw.auth import Key
from podium_fw.wire import MAX_LINE, Frame, Splitter, ahead, parse
from tests.tools import ROOT, need

BOARD, BOOT = bytes.fromhex("c4000001"), bytes.fromhex("0badcafe")
KEY = bytes(range(16))
SETTLED = Frame(1, BOARD, BOOT, 7, 61_000, sensed.Settled(46_020, 55, 410).pack())
SETTLED_LINE = b"~AQHEAAABC63K/gcASO4AAMSzAAA3AJoBLONstw==\n"
LIGHTS_LINE = b"~AUTEAAABC63K/gcACQAAAAMPYrmHdJJwjglqpdOBhaMb\n"
UID = bytes.fromhex("E004015012AB34CD")
STATUS = control.Status(b"abcd", 258, 3, 0x0D, 2, b"\1\0\0", 1, 2, 3, 4, 12_500, 55, -2, 84_211, -1_093_200, 5, 6, 7, 8)

MESSAGES = [
    (1, sensed.Settled(46_020, 55, 410), "c4b30000 3700 9a01"),
    (2, sensed.Resting(-1, 55, 12), "ffffffff 3700 0c"),
    (3, sensed.Motion(((12, 256), (0, -2))), "0c 00010000 00 feffffff"),
    (5, sensed.Tags(((b"\4\1\2\3", 1), (UID, 8))), "14 04010203 88 e004015012ab34cd"),
    (
        16,
        STATUS,
        "61626364 0201 03000000 0d 02 010000 01 02 03 04 d4300000 3700 feffffff f3480100 b051efff 0500060007000800",
    ),
    (17, control.Done(9, 2), "09000000 02"),
    (18, control.Rescaled(), ""),
    (19, control.RawCounts(((0, 91_234),)), "00 62640100"),
    (20, control.RawTags(((UID, 0),)), "08 e004015012ab34cd"),
    (64, control.Ack(), ""),
    (65, control.Snapshot(), ""),
    (66, control.Tare(), ""),
    (67, control.Calibrate(84_211, -1_093_200), "f3480100 b051efff"),
    (68, control.Lights(3), "03"),
    (69, control.Identify(), ""),
    (70, control.Stream(1), "01"),
    (71, control.SetColour(3), "03"),
    (72, control.Adopt(KEY), "000102030405060708090a0b0c0d0e0f"),
    (73, control.Turn(61_000, 240), "48ee0000 f000"),
]


def line_of(body):
    return b"~" + base64.b64encode(body + zlib.crc32(body).to_bytes(4, "little")) + b"\n"


@pytest.mark.parametrize(("kind", "message", "payload"), MESSAGES, ids=lambda value: type(value).__name__)
def test_message_bytes(kind, message, payload):
    assert (message.KIND, message.pack()) == (kind, bytes.fromhex(payload))
    assert type(message).unpack(bytes.fromhex(payload)) == message


def test_every_message_is_pinned_and_documented():
    kinds = (*sensed.SENSED, *control.REPORTS, *control.COMMANDS)
    assert [type(message) for _, message, _ in MESSAGES] == list(kinds)
    manual = (ROOT / "docs" / "protocol.md").read_text(encoding="utf-8")
    assert re.findall(r"^\| (\d+) \| `([A-Z]\w+)`", manual, re.M) == [(str(k.KIND), k.__name__) for k in kinds]
    assert SETTLED_LINE.decode() in manual
    assert LIGHTS_LINE.decode() in manual


def test_names_on_the_wire_are_the_games_own():
    assert Ring.__args__ == control.EFFECTS
    assert control.COLOURS[1:] == PODIUMS


def test_frame_bytes():
    body = bytes.fromhex("01 01 c4000001 0badcafe 0700 48ee0000 c4b30000 3700 9a01")
    assert SETTLED.line() == line_of(body) == SETTLED_LINE


def test_signature_is_hmac_sha256():
    body = bytes.fromhex("01 44 c4000001 0badcafe 0700 09000000 03")
    signed = Key(KEY).sign(Frame(68, BOARD, BOOT, 7, 9, b"\3"))
    assert signed.line() == line_of(body + hmac.digest(KEY, body, "sha256")[:12]) == LIGHTS_LINE
    assert Key(KEY).table == hmac.digest(KEY, b"table", "sha256")[:4]


def test_micropython_reads_and_checks_the_same_bytes():
    data = b"~\xff\n~A\n~====\n" + SETTLED_LINE + LIGHTS_LINE
    script = f"""
from podium_fw.auth import Key
from podium_fw.wire import Splitter
for frame in Splitter().feed({data!r}):
    print(frame.line(), Key({KEY!r}).signed(frame))
"""
    run = [need("micropython"), "-c", script]
    said = subprocess.run(run, env={"MICROPYPATH": str(ROOT / "firmware")}, capture_output=True, text=True)
    assert said.stdout.splitlines() == [f"{SETTLED_LINE!r} False", f"{LIGHTS_LINE!r} True"]


def test_sequence_numbers_wrap():
    assert [ahead(0, 65_535), ahead(65_535, 0), ahead(5, 5)] == [1, -1, 0]


def test_no_flipped_bit_changes_a_frame():
    for bit in range(8 * len(SETTLED_LINE)):
        damaged = bytearray(SETTLED_LINE)
        damaged[bit // 8] ^= 1 << bit % 8
        assert all(frame.body() == SETTLED.body() for frame in Splitter().feed(bytes(damaged)))


@given(st.binary(max_size=200))
def test_a_line_holds_no_control_character_but_its_end(payload):
    line = Frame(3, b"\3\3\3\3", b"\n\r\4~", 3, 3, payload).line()
    assert re.fullmatch(rb"~[A-Za-z0-9+/=]+\n", line)
    assert parse(line).payload == payload


@given(st.lists(st.binary(max_size=700) | st.sampled_from([b"~", b"\r\n>>> ", SETTLED_LINE[:20]])), st.integers(1, 90))
@example([b"x" * (MAX_LINE - 3)], 7)
@example([b"~" * 5000], 20)
def test_frames_are_found_after_any_noise_however_the_bytes_are_cut(noises, size):
    data = b"".join(noise + SETTLED_LINE for noise in noises)
    splitter = Splitter()
    found = [frame.line() for at in range(0, len(data), size) for frame in splitter.feed(data[at : at + size])]
    assert found == [SETTLED_LINE] * len(noises)


def test_a_terminal_may_add_carriage_returns():
    assert [frame.seq for frame in Splitter().feed(SETTLED_LINE.replace(b"\n", b"\r\r\n"))] == [7]


def test_a_line_over_the_limit_is_refused():
    splitter = Splitter()
    assert splitter.feed(Frame(5, BOARD, BOOT, 1, 1, bytes(400)).line()) == []
    assert splitter.damaged == 1


def test_fields_that_a_later_firmware_appends_are_passed_over():
    assert decode(Frame(16, BOARD, BOOT, 0, 0, STATUS.pack() + b"more")) == STATUS
