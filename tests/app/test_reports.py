"""From a player's correction to a labelled report, and on to its score."""

import gzip
import io
import json
import logging
import zipfile
from datetime import date

import pytest

from podium.cli import main
from podium.recordings import shelf
from podium.recordings.labels import Label
from podium.recordings.shelf import ReportShelf
from podium.session.reports import ASKED_FOR_MS
from podium.tabletop.table import Table
from tests.app.bench import refusal, stack


@pytest.fixture
def run(capsys):
    def podium(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(list(map(str, arguments)))
        return stop.value.code, *capsys.readouterr()

    return podium


def asking(game):
    return game.state()["reports"]["asking"]


def kept(game):
    game.session.reports.shelf.wait()
    return sorted(game.session.reports.shelf.folder.glob("*"))


def rows_of(packed):
    return [json.loads(line) for line in gzip.decompress(packed).splitlines()]


def scored(game, run):
    """What each label says, and what the referee had got wrong."""
    out = run("score", kept(game)[0].parent, "--json")[1]
    return [(row["label"], row["mistakes"]) for row in map(json.loads, out.splitlines())]


def topple(game):
    stack(game, "red", "elephant", "lion", "bear")
    game.table.topple("red", 2)
    game.settle(2500)
    assert "penalty" in game.sounds()


@pytest.mark.parametrize("taking_back", [("game", "cancel_penalty"), ("host", "undo")])
@pytest.mark.parametrize(("mistaken", "score"), [(True, ("false_alarm", ["false penalty"])), (False, ("let_off", []))])
def test_a_child_who_is_let_off_is_no_false_alarm(game, run, taking_back, mistaken, score):
    topple(game)
    assert asking(game) is None
    game.act(*taking_back)
    assert (asking(game), kept(game)) == ("penalty", [])
    game.act("host", "what_happened", about="penalty", mistaken=mistaken)
    assert (scored(game, run), asking(game), game.state()["reports"]["count"]) == ([score], None, 1)


def test_a_referee_that_asks_first_keeps_only_the_falls_that_were_none(game, run):
    game.act("host", "settings", falls="ask")
    for choice in ("fell", "nothing"):
        stack(game, "red", *game.table.spare[:2])
        game.table.topple("red", 2)
        game.settle(2500)
        game.act("table", "answer", choice=choice)
    assert (scored(game, run), asking(game)) == ([("false_alarm", ["false penalty"])], None)


def test_a_fall_that_is_forgiven_in_the_game_of_all_together_is_asked_about_too(game):
    game.act("host", "start", game="together", setup={"players": ["Zoé", "Léo"]})
    topple(game)
    game.act("game", "cancel_penalty")
    assert asking(game) == "penalty"


def test_a_question_that_nobody_answers_goes_away_and_labels_nothing(game):
    topple(game)
    game.act("game", "cancel_penalty")
    game.now_ms += ASKED_FOR_MS
    assert refusal(game, "host", "what_happened", about="penalty", mistaken=True) == "stale_question"
    assert (asking(game), kept(game)) == (None, [])


def test_the_question_goes_with_the_next_move(game):
    topple(game)
    game.act("game", "cancel_penalty")
    game.run(3000)
    assert asking(game) == "penalty"
    stack(game, "blue", "seal")
    assert (asking(game), kept(game)) == (None, [])


def test_the_question_outlasts_a_check_of_the_stacks(game):
    stack(game, "red", "elephant", "lion")
    game.act("table", "resync")
    for _ in range(2):
        game.table.lift("red", 1)
        game.table.put_aside()
        game.settle(2000)
    stack(game, "red", "elephant", "lion")
    assert (game.state()["table"]["question"], asking(game)) == (None, "stacks")


def test_a_fall_that_the_players_call_is_its_own_label_until_they_take_it_back(game, run):
    stack(game, "red", "elephant")
    game.act("table", "fall")
    assert (scored(game, run), asking(game)) == ([("called_fall", ["missed fall"])], None)
    game.act("host", "undo")
    assert (kept(game), asking(game)) == ([], None)


@pytest.mark.parametrize("fix", [{"do": "set", "table": {"red": ["lion", "elephant"]}}, {"do": "resync"}])
def test_stacks_that_were_put_right_are_a_mistake_only_if_the_screen_was_wrong(game, run, fix):
    stack(game, "red", "elephant", "lion")
    game.act("table", "set", table={"red": ["lion", "elephant"]})
    game.act("host", "what_happened", about="stacks", mistaken=False)
    game.act("host", "undo")
    game.run(1000)
    assert kept(game) == []
    game.act("table", **fix)
    game.act("host", "what_happened", about="stacks", mistaken=True)
    assert scored(game, run) == [("wrong_table", ["wrong table"])]


def test_a_report_tells_of_the_equipment_and_of_no_player_or_card(game):
    topple(game)
    game.act("game", "cancel_penalty")
    game.act("host", "what_happened", about="penalty", mistaken=True)
    (file,) = kept(game)
    header, *rows = rows_of(file.read_bytes())
    assert file.parent.name == "reports-simulated"
    assert set(header) == {"format", "version", "host", "podiums", "learnt", "blocks", "start"}
    red = header["podiums"]["red"]
    assert (red["reader"], red["link"], red["samples_per_s"]) == ("pn5180", "sim", pytest.approx(80, abs=5))
    assert set(red) == {"link", "firmware", "reader", "samples_per_s", "noise_mg"}
    assert [row["remark"] for row in rows if "remark" in row] == ["cancel_penalty"]
    messages, labels = {"podium", "made_ms", "message", "payload"}, {"label", "start_ms", "end_ms", "fell"}
    assert {key for row in rows for key in row} == {"t_ms", "remark"} | messages | labels


def test_the_black_box_outlasts_set_up_however_often_and_long_it_is_open(game, run, tmp_path, monkeypatch):
    topple(game)
    monkeypatch.setattr("podium.recordings.blackbox._REEL_MS", 500)
    game.session.show_setup(True, game.now_ms)
    game.run(8000)
    monkeypatch.undo()
    for shown in (False, True) * 10 + (False,):
        game.session.show_setup(shown, game.now_ms)
        game.run(100)
    game.session.use_podiums(True, game.now_ms)  # new sensors, as after a sleep
    game.run(2000)
    stack(game, "blue", "seal")
    (tmp_path / "saved.jsonl.gz").write_bytes(game.session.sensors.black_box.reporter()())
    code, out, _ = run("replay", tmp_path / "saved.jsonl.gz")
    assert (code, out.splitlines()[-1]) == (0, "4 moves, 1 fall")
    assert out.startswith("  0:00.")
    assert out.splitlines()[-2].endswith("red=elephant;blue=seal")


def test_a_trial_run_is_scored_label_by_label(game, run):
    began_ms = game.now_ms
    stack(game, "red", "lion")
    labels = [
        Label("gentle", began_ms, game.now_ms, fell=False, table=Table.parse("red=lion")),
        Label("topple", began_ms, game.now_ms, fell=True, table=Table()),
    ]
    game.session.reports.keep("trial", labels, game.now_ms)
    code, out, err = run("score", kept(game)[0])
    right, wrong, total = out.splitlines()
    assert (code, err, total) == (0, "", "1 of 2 right; missed fall: 1; wrong table: 1")
    assert (right.split()[0], right.split(": ")[-1]) == ("right", "nothing fell and the table was red=lion")
    assert wrong.startswith("MISSED FALL, WRONG TABLE 0001-")


def test_scoring_passes_over_other_files_and_names_what_it_cannot_read(game, run, tmp_path):
    folder = tmp_path / "sent"
    assert run("score", folder)[::2] == (1, f"podium: {folder}: there is no such folder\n")
    (folder / "inner").mkdir(parents=True)
    (folder / "notes.txt").write_text("hello")
    (folder / "game.jsonl").write_text('{"format":"podium-raw"}\n')
    assert "holds no labelled report" in run("score", folder)[2]
    game.act("table", "fall")
    unpacked = gzip.decompress(kept(game)[0].read_bytes())
    (folder / "inner" / "unpacked (1).JSONL").write_bytes(unpacked)
    code, out, err = run("score", folder)
    assert (code, "inner/unpacked (1).JSONL" in out, "game.jsonl: is no report" in err) == (0, True, True)
    (folder / "bad.jsonl").write_bytes(unpacked.replace(b'"fell":true', b'"fell":"perhaps"'))
    code, out, err = run("score", folder)
    assert (code, out, "bad.jsonl, line" in err, "label.fell" in err) == (1, "", True, True)


def test_the_shelf_keeps_the_newest_and_its_trials_and_leaves_other_files_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(shelf, "MOST_OTHERS", 2)
    (tmp_path / "mine.jsonl.gz").touch()
    reports = ReportShelf(tmp_path)
    for kind, year in (("trial", 2027), ("let_off", 2027), ("let_off", 2027), ("false_alarm", 1970)):
        reports.keep(kind, date(year, 1, 1), bytes)
    assert zipfile.ZipFile(io.BytesIO(reports.zipped())).namelist() == [
        "0001-2027-01-01-trial.jsonl.gz",
        "0003-2027-01-01-let_off.jsonl.gz",
        "0004-1970-01-01-false_alarm.jsonl.gz",
    ]
    reports.clear()
    reports.wait()
    assert (reports.count, [file.name for file in tmp_path.iterdir()]) == (0, ["mine.jsonl.gz"])


def test_a_report_that_cannot_be_written_is_told_of(tmp_path, caplog):
    (tmp_path / "reports").touch()
    reports = ReportShelf(tmp_path / "reports")
    reports.keep("let_off", date(2027, 1, 1), bytes)
    reports.wait()
    assert [(record.levelno, "reports" in record.getMessage()) for record in caplog.records] == [
        (logging.WARNING, True)
    ]
