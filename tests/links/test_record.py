"""`podium record`."""

import asyncio
from itertools import pairwise

import pytest

from podium.cli import main, record
from podium.family.kit import Kit, save_kit
from podium.links import Hub, Identity, LinkError
from podium.recordings.raw import Calibration, Header, reading, writing
from podium.recordings.recorder import RawSorter, Recorder
from podium.tabletop.readings import Block, Reading
from podium.tabletop.table import PODIUMS
from podium_fw.control import RawCounts
from tests.emulators.process import FIRMWARE
from tests.links.live import MemoryLink, background, now_ms, run_without_waiting, until
from tests.links.radio_rigs import WIFI
from tests.links.rig import IDENTITY, Rig, settings
from tests.links.venue import BLOCKS, Lockstep, arrange, venue_in

LION = Block("E004015012AB34CD", 46.0)


def read_whole(path):
    with reading(path, pytest.fail) as (header, lines):
        return header, list(lines)


def test_it_records_every_sample_and_poll_of_three_podiums_and_no_secret(monkeypatch, tmp_path, capsys):
    identity, path = Identity.load(tmp_path), tmp_path / "game.jsonl"
    save_kit(tmp_path, Kit({"lion": LION}, table_gain=1.7))
    rigs = [Rig(settings(colour, identity, **WIFI), board=colour[:4].ljust(4).encode()) for colour in PODIUMS]
    rigs[0].grams, rigs[0].uids = 46, [bytes.fromhex(LION.uid)]
    rigs[0].node.reader("pn5180")
    monkeypatch.setattr(record, "real_links", lambda *_: [MemoryLink(*rigs)])
    monkeypatch.setattr(record, "Clock", lambda: now_ms)
    monkeypatch.setattr(record.asyncio, "run", run_without_waiting)
    with pytest.raises(SystemExit, match="0"):
        main(["record", str(path), "--seconds", "2", "--data-dir", str(tmp_path)])
    header, lines = read_whole(path)
    assert (header.podiums["red"], header.blocks) == (Calibration(80_000, 1000.0, "pn5180"), {"lion": LION})
    assert header.table_gain == 1.7
    for rig, colour in zip(rigs, PODIUMS, strict=True):
        samples = [line for line in lines if line.podium == colour and isinstance(line.value, int)]
        assert len(samples) > 50
        assert max(later.t_ms - earlier.t_ms for earlier, later in pairwise(samples)) <= 13
        assert {round(line.value, -3) for line in samples} == {80_000 + 1000 * rig.grams}
    assert [bytes.fromhex(LION.uid)] in [line.value for line in lines]
    said = capsys.readouterr().out
    assert "The red podium is not empty" in said
    assert not any(secret in said + path.read_text() for secret in (identity.key.hex(), WIFI["wifi_password"]))


def test_a_move_recorded_from_live_boards_replays(tmp_path, capsys):
    """The firmware under MicroPython, on three pseudo-terminals."""
    identity, path = Identity.load(tmp_path), tmp_path / "game.jsonl.gz"

    async def scenario():
        clock = Lockstep()
        async with venue_in(tmp_path, FIRMWARE, clock=clock) as venue:
            boards = {colour: venue.board(colour, "usb", identity) for colour in PODIUMS}
            with venue.links() as links:
                recorder = Recorder(Hub(identity), clock, print)
                async with background(recorder.run(links, path, BLOCKS, None)):
                    await until(path.exists)
                    for table in ("", "red=lion", "", "blue=lion", "blue=lion"):
                        await arrange(boards, table)

    asyncio.run(scenario())
    capsys.readouterr()
    with pytest.raises(SystemExit, match="0"):
        main(["replay", str(path)])
    said = capsys.readouterr().out
    assert "lion moved from red to blue" in said
    assert said.endswith("2 moves, 0 falls\n")


def test_stopping_leaves_a_whole_file_even_with_podiums_missing(tmp_path):
    path, said = tmp_path / "game.jsonl.gz", []

    async def scenario():
        rig = Rig()
        recorder = Recorder(Hub(IDENTITY), now_ms, said.append, wait_s=1)
        async with background(recorder.run([MemoryLink(rig)], path, {}, None)):
            await until(path.exists)
            started_ms = rig.now_ms
            await until(lambda: rig.now_ms > started_ms + 500)

    run_without_waiting(scenario())
    header, lines = read_whole(path)
    assert (list(header.podiums), len(lines) > 10) == (["red"], True)
    assert "The blue podium does not answer, and is left out." in said


def test_with_no_podium_there_is_one_error_and_no_file(tmp_path):
    with pytest.raises(LinkError, match="no podium of this table answers"):
        asyncio.run(Recorder(Hub(IDENTITY), now_ms, print, wait_s=0).run([], tmp_path / "game.jsonl", {}, None))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("name", "cause"), [("old.jsonl", "already exists"), ("no/new.jsonl", "there is no folder")])
def test_a_bad_file_name_is_refused_at_once(name, cause, monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(record, "real_links", lambda *_: pytest.fail("the links were opened"))
    (tmp_path / "old.jsonl").write_text("kept")
    with pytest.raises(SystemExit, match="1"):
        main(["record", str(tmp_path / name), "--data-dir", str(tmp_path)])
    assert cause in capsys.readouterr().err
    assert (tmp_path / "old.jsonl").read_text() == "kept"


def test_a_slow_links_samples_take_their_place_and_breaks_are_counted(tmp_path):
    merger, path = RawSorter(1000), tmp_path / "game.jsonl"
    with writing(path, Header(dict.fromkeys(PODIUMS, Calibration(0, 1000, "")), {})) as writer:
        for podium, t_ms, arrival_ms in [("red", 1500, 1500), ("blue", 1100, 2900), ("red", 9000, 9000)]:
            merger.take(Reading(podium, t_ms, RawCounts(((12, 1), (0, 2)))))
            merger.write(writer, arrival_ms)
        merger.take(Reading("blue", 1200, RawCounts(((0, 3),))))  # too late for its place in the file
        merger.write(writer, None)
    assert [line.t_ms for line in read_whole(path)[1]] == [88, 100, 488, 500, 7988, 8000]
    assert (merger.samples, +merger.breaks) == ({"red": 4, "blue": 2}, {"red": 1})
