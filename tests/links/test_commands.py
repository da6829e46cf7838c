"""Commands, and who may give them."""

import shutil

import pytest
from hypothesis import example, given
from hypothesis import settings as effort
from hypothesis import strategies as st

from podium import __version__
from podium.links import Hub, Identity, LinkError
from podium.links.hub import MAX_BOARDS
from podium.storage import NewerFormat
from podium_fw import control
from podium_fw.auth import Key
from podium_fw.wire import Frame, parse
from tests.links.rig import IDENTITY, STRANGER, ZERO_COUNTS, Listener, Rig, settings
from tests.tools import ROOT


def signed(rig, command, identity=IDENTITY, counter=1_000_000):
    frame = Frame(command.KIND, rig.board, rig.node.boot, 0, counter, command.pack())
    return Key(identity.key).sign(frame).line()


def test_tare_then_a_known_mass_calibrates_and_outlives_a_reboot():
    rig = Rig({**IDENTITY.board_settings(), "colour": "red"}).run(1000)
    assert not rig.info.health.calibrated
    tare = rig.hub.tare("red", rig.now_ms)
    rig.run(100).load(200, each_ms=1000)
    rig.hub.snapshot("red", rig.now_ms)
    health = rig.run(100).info.health
    request = rig.hub.calibrate("red", health.zero_counts, (health.level_counts - health.zero_counts) * 5, rig.now_ms)
    rig.run(100).boot()
    rig.run(600)
    assert (tare.result, request.result, rig.info.health.calibrated) == ("done", "done", True)
    assert rig.steps() == ["resumed", 40, "resumed", 0, 100, "resumed", 200, "resumed", 200]


def test_tare_is_refused_while_the_platform_moves():
    rig = Rig().run(600)
    rig.load(50, each_ms=36)
    request = rig.hub.tare("red", rig.now_ms)
    assert (rig.run(600).stored["zero_counts"], request.result) == (ZERO_COUNTS, "moving")


@pytest.mark.parametrize(("zero", "per_kg"), [(0, 0), (0, 19), (1 << 24, 10**6), (0, -(2**31)), (0, 10**12)])
def test_an_impossible_calibration_changes_nothing(zero, per_kg):
    rig = Rig().run(600)
    request = rig.hub.calibrate("red", zero, per_kg, rig.now_ms)
    assert (rig.run(100).stored, request.result) == (settings(), "invalid")


def test_a_setting_that_cannot_be_stored_is_not_used():
    class FullFlash(Rig):
        def save(self, changed):
            raise OSError(28)

    rig = FullFlash().run(600)
    request = rig.hub.set_colour("red", "blue", rig.now_ms)
    assert (rig.run(100).info.colour, request.result) == ("red", "not_saved")


def test_a_lost_command_is_repeated_and_only_the_latest_lights_count():
    rig = Rig().run(600)
    rig.wire.cut = True
    rig.hub.lights("red", "fall", rig.now_ms)
    rig.hub.lights(None, "turn", rig.now_ms)
    rig.hub.lights("blue", "win", rig.now_ms)
    request = rig.hub.identify(rig.id, rig.now_ms)
    rig.run(1000).wire.cut = False
    assert (rig.run(2000).lights, rig.blinks, request.result) == (["turn"], 1, "done")


def test_a_command_to_a_silent_board_gives_up():
    rig = Rig().run(600)
    rig.wire.cut = True
    request = rig.hub.tare("red", rig.now_ms)
    rig.run(6000)
    assert request.result == "no_answer"
    with pytest.raises(LinkError, match="no board 'blue'"):
        rig.hub.tare("blue", rig.now_ms)


def test_steady_lights_come_back_after_a_reboot_or_a_long_cut_and_flashes_do_not():
    rig = Rig().run(600)
    rig.hub.lights("red", "yes", rig.now_ms)
    rig.run(100).boot()
    assert rig.run(600).lights == ["yes", "yes"]
    rig.wire.cut = True
    rig.hub.lights("red", "no", rig.now_ms)
    rig.run(15_000).wire.cut = False
    assert rig.run(2000).lights == ["yes", "yes", "no"]
    rig.hub.lights("red", "fall", rig.now_ms)
    rig.run(100).boot()
    assert rig.run(600).lights == ["yes", "yes", "no", "fall", "no"]


def test_raw_streaming_gives_every_sample_and_goes_on_after_a_reboot():
    rig = Rig().run(600)
    rig.hub.stream("red", True, rig.now_ms)
    rig.run(100).boot()
    rig.run(200).readings.clear()
    rig.run(1200)
    batches = [reading for reading in rig.readings if isinstance(reading.message, control.RawCounts)]
    times_ms = [batch.t_ms - age_ms for batch in batches for age_ms, _ in batch.message.samples]
    assert times_ms == list(range(times_ms[0], times_ms[0] + 12 * len(times_ms), 12))
    assert len(times_ms) > 90
    assert sum(isinstance(reading.message, control.RawTags) for reading in rig.readings) == 12


def test_health_tells_the_doctor_what_is_wrong():
    rig = Rig()
    rig.node.reader("pn5180", "no_field", 2)
    health = rig.run(3200).info.health
    assert (health.reader, health.reader_fault, health.reader_resets) == ("pn5180", "no_field", 2)
    assert (health.firmware, health.sampling, round(health.samples_per_s)) == (__version__, True, 83)
    rig.node.sample = lambda *_: None
    assert not rig.run(4200).info.health.sampling


def test_a_press_shows_which_board_is_which():
    rig = Rig().run(600)
    assert rig.info.pressed_ms is None
    rig.node.press()
    assert rig.run(4).info.pressed_ms == rig.now_ms


def test_over_the_air_only_the_tables_key_commands_a_board():
    rig = Rig().run(600)
    for command in (control.Tare(), control.Lights(1), control.Identify(), control.Adopt(STRANGER.key)):
        rig.wire.send(signed(rig, command, STRANGER))
        rig.wire.send(Frame(command.KIND, rig.board, rig.node.boot, 0, 1_000_000, command.pack()).line())
    assert (rig.run(100).stored, rig.lights, rig.blinks) == (settings(), [], 0)
    rig.wire.send(signed(rig, control.Lights(1)))
    assert rig.run(100).lights == ["turn"]


def test_a_command_played_back_is_refused_even_after_a_reboot():
    rig = Rig().run(600)
    overheard = signed(rig, control.Identify())
    rig.wire.send(overheard * 2)
    rig.run(100).boot()
    rig.wire.send(overheard)
    assert rig.run(100).blinks == 1


def test_a_forged_acknowledgement_makes_the_board_forget_nothing():
    rig = Rig().run(600)
    rig.wire.cut = True
    rig.load(46)
    rig.wire.cut = False
    forged = Frame(control.Ack.KIND, rig.board, rig.node.boot, rig.node.outbox.floor + 1, 1_000_000, b"")
    rig.wire.send(Key(STRANGER.key).sign(forged).line())
    assert rig.run(1000).steps() == ["resumed", 0, 46]


@pytest.mark.parametrize("stored", [{}, settings("blue", STRANGER)], ids=["new", "another table's"])
def test_over_the_air_a_board_that_is_not_ours_is_neither_listed_nor_adopted(stored):
    rig = Rig(stored)
    rig.load(0, 46)
    assert (rig.readings, rig.hub.boards(rig.now_ms)) == ([], [])
    with pytest.raises(LinkError, match="no board"):
        rig.hub.adopt(rig.id, rig.now_ms)
    rig.wire.send(signed(rig, control.Adopt(IDENTITY.key)))
    assert rig.run(100).stored == stored


def test_the_key_never_goes_on_the_air_even_if_the_cable_is_pulled_during_an_adoption():
    rig, radio = Rig(settings("blue", STRANGER), kind="usb").run(600), Listener()
    rig.wire.cut = True
    request = rig.hub.adopt(rig.id, rig.now_ms)
    rig.hub.closed(rig.wire)
    rig.wire.cut = False
    rig.exchange = lambda: rig.hub.receive(radio, rig.wire.take(rig.board_ms), rig.now_ms)
    rig.run(6000)
    assert request.result == "no_answer"
    assert control.Adopt.KIND not in [parse(line).kind for line in radio.sent]


def test_a_new_board_on_the_cable_is_adopted_and_coloured_at_one_go():
    rig = Rig({}, kind="usb").run(600)
    requests = [rig.hub.adopt(rig.id, rig.now_ms), rig.hub.set_colour(rig.id, "yellow", rig.now_ms)]
    assert rig.run(1200).steps() == ["resumed", 40]
    assert [request.result for request in requests] == ["done", "done"]
    assert list(rig.hub.podiums(rig.now_ms)) == ["yellow"]


def test_commands_from_before_a_second_adoption_by_the_same_table_stay_stale():
    rig = Rig(kind="usb").run(600)
    overheard = signed(rig, control.Lights(1), counter=500)
    rig.wire.send(overheard + signed(rig, control.Adopt(IDENTITY.key), counter=501) + overheard)
    assert rig.run(100).lights == ["turn"]


def test_of_two_boards_of_one_colour_the_first_plays_until_it_is_gone():
    first = Rig().run(600)
    spare = Rig(hub=first.hub, board=b"\0\0\0\2")
    spare.load(46)
    assert (spare.readings, spare.info.problem) == ([], "same_colour")
    assert "board 00000002 is left out" in spare.info.advice
    first.hub.closed(first.wire)
    assert spare.run(1200).steps() == ["resumed", 46]


@pytest.mark.parametrize(("version", "advice"), [(0, "podium flash"), (2, "upgrade smart-podium on this computer")])
def test_another_protocol_version_says_which_side_to_upgrade(version, advice):
    hub = Hub(IDENTITY)
    status = Frame(control.Status.KIND, b"abcd", b"boot", 0, 0, bytes.fromhex(IDENTITY.table) + b"unknown", version)
    assert hub.receive(Listener(), status.line(), 0) == []
    (board,) = hub.boards(0)
    assert advice in board.advice


def test_the_firmware_and_the_host_have_one_version():
    assert ".".join(map(str, control.FIRMWARE)) == __version__


def test_a_board_whose_firmware_is_too_old_is_not_heard_until_it_is_flashed(monkeypatch):
    monkeypatch.setattr(control, "FIRMWARE", (1, 0, 0))
    rig = Rig()
    rig.load(0, 46)
    assert (rig.readings, rig.hub.podiums(rig.now_ms)) == ([], {})
    assert rig.info.advice == "The firmware of board 00000001 is too old. Plug the board in, and run `podium flash`."
    monkeypatch.undo()
    rig.boot()
    assert (rig.run(1200).steps(), rig.info.advice) == (["resumed", 46], "")


def test_a_board_that_restarts_again_and_again_is_named_with_its_supply_until_that_stops():
    rig, told = Rig().run(600), []
    for _ in range(3):
        rig.boot()
        told.append(rig.run(1200).info.advice)
    assert told[:2] == ["", ""]
    assert told[2].startswith("The red podium keeps restarting, which a weak supply causes.")
    assert rig.hub.boards(rig.now_ms + 300_000)[0].advice == ""


def test_a_board_answers_a_command_of_another_version_with_its_status_alone():
    rig = Rig().run(600)
    rig.wire.send(Key(IDENTITY.key).sign(Frame(68, rig.board, rig.node.boot, 0, 999, b"\1", version=2)).line())
    assert (parse(rig.wire.take(rig.board_ms)).kind, rig.lights) == (control.Status.KIND, [])


def test_a_crowd_of_boards_does_not_push_a_podium_out():
    rig = Rig().run(600)
    for number in range(100, 400):
        crowd = Rig({}, rig.hub, number.to_bytes(4), "usb")
        crowd.run(4)
    assert len(rig.hub.boards(rig.now_ms)) == MAX_BOARDS
    rig.load(46)
    assert rig.steps() == ["resumed", 0, 46]


FRAMES = st.lists(
    st.tuples(
        st.sampled_from([*range(7), *range(16, 22), *range(64, 74)]),
        st.integers(0, 6),
        st.integers(0, 2**32 - 1),
        st.binary(max_size=20) | st.binary(min_size=43, max_size=60),
    ),
    max_size=12,
)


@effort(max_examples=25)
@given(FRAMES)
@example([(16, 0, 700, bytes.fromhex(IDENTITY.table) + b"\xff" * 50)])
@example([(68, 0, 1, b"\xff"), (71, 0, 2, b"\x09"), (72, 0, 3, b"short"), (67, 0, 4, b"\xff" * 8)])
def test_well_formed_frames_with_any_content_upset_neither_side(frames):
    rig = Rig(kind="usb").run(200)
    for counter, (kind, seq, stamp, payload) in enumerate(frames, 100):
        rig.hub.receive(rig.wire, Frame(kind, rig.board, rig.node.boot, seq, stamp, payload).line(), rig.now_ms)
        rig.hub.boards(rig.now_ms)
        rig.wire.send(Key(IDENTITY.key).sign(Frame(kind, rig.board, rig.node.boot, seq, counter, payload)).line())
        rig.run(16)
    rig.stored = settings()
    rig.boot()
    rig.load(46, each_ms=1200)
    assert rig.steps()[-2:] == ["resumed", 46]


def test_the_identity_is_made_once_and_never_shown(tmp_path):
    identity = Identity.load(tmp_path)
    assert Identity.load(tmp_path) == identity != Identity.generate()
    assert "key" not in repr(identity)


def test_a_version_1_identity_opens_and_a_newer_one_is_refused(tmp_path):
    shutil.copy(ROOT / "tests" / "fixtures" / "v1" / "table.json", tmp_path)
    assert Identity.load(tmp_path) == IDENTITY
    (tmp_path / "table.json").write_text('{"version": 99}')
    with pytest.raises(NewerFormat):
        Identity.load(tmp_path)
