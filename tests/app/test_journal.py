"""Resuming, records, forgetting, and a journal that is damaged, too new or on a full disk."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from podium.games.registry import GAMES
from podium.session import journal as journal_module
from podium.session.decks import DeckFile
from podium.session.journal import Journal
from podium.session.match import Match
from podium.storage import NewerFormat, StorageError
from podium.web.downloads import records_csv
from tests.app.bench import Bench, refusal, score, stack, win
from tests.app.hosts import TWO_PLAYERS
from tests.tools import ROOT

VERSION_1 = ROOT / "tests" / "fixtures" / "v1" / "host"


def notices(bench):
    return [notice["key"] for notice in bench.state()["host"]["notices"]]


def tamper(bench, statement):
    bench.session.close()
    with closing(sqlite3.connect(bench.session.journal.path)) as database, database:
        database.execute(statement)


def test_a_game_goes_on_after_a_restart_with_its_undo_steps(game):
    score(game)
    before, ledger = game.view(), game.session.match.state.ledger
    game.restart()
    assert (game.view(), game.session.match.state.ledger) == (before, ledger)
    assert game.state()["table"]["stacks"] == before["table"]
    assert notices(game) == ["resumed"]
    game.act("host", "undo")
    assert game.view()["album"] == []


def test_a_stack_that_was_in_the_air_is_back_on_its_podium(game):
    stack(game, "red", "elephant", "lion")
    game.table.lift("red", 1)
    game.settle()
    game.restart()
    game.table.move("red", 1, "blue")
    game.settle()
    view = game.view()
    assert (view["table"]["blue"], view["moves"], view["halt"]) == (["lion"], 3, None)
    assert not {"penalty", "buzzer"} & set(game.sounds())


def test_a_game_that_was_quit_stays_gone(game):
    game.act("host", "quit")
    game.restart()
    assert game.state()["game"] is None


def test_records_count_finished_games_by_name_whatever_its_case(bench):
    win(bench, ("Zoé", "Léo"))
    win(bench, ("zoé", "Max"))
    bench.act("host", "start", **TWO_PLAYERS)
    bench.restart()
    records = bench.state()["records"]
    assert [(row["name"], row["played"], row["won"]) for row in records["players"]] == [
        ("Zoé", 2, 2),
        ("Léo", 1, 0),
        ("Max", 1, 0),
    ]
    assert len(records["games"]) == 2


def test_a_win_that_is_undone_leaves_the_records(bench):
    win(bench)
    assert len(bench.state()["records"]["games"]) == 1
    bench.act("host", "undo")
    assert bench.state()["records"] == {"players": [], "games": [], "remembered": []}


def test_a_forgotten_player_is_in_no_file(bench, tmp_path):
    win(bench, ("Bartholomew", "Léo"))
    bench.session.seats.join("Bartholomew", "his token")
    bench.act("host", "forget", name="bartholomew")
    assert [player["name"] for player in bench.state()["records"]["games"][0]["players"]] == [None, "Léo"]
    files = [path for path in tmp_path.rglob("*") if path.is_file() and path.name != "lock"]
    assert [path.name for path in files if b"artholomew" in path.read_bytes()] == []


def test_the_records_know_a_player_under_every_spelling(bench, tmp_path):
    for typed in ("other", "d’arcy"):
        win(bench, (typed, "Léo"))
    with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as database, database:  # as Body Party once kept it
        database.execute("UPDATE results SET name = ? WHERE name = 'other'", ("D'Ar\u200bcy",))
    bench.restart()
    assert [each["won"] for each in bench.state()["records"]["players"]] == [2, 0]
    bench.act("host", "forget", name="D’ARCY")
    assert [each["name"] for each in bench.state()["records"]["players"]] == ["Léo"]


def test_a_player_cannot_be_forgotten_in_mid_game(game):
    assert refusal(game, "host", "forget", name="Zoé") == "player_in_game"


def test_names_stay_text_in_the_export(bench):
    win(bench, ("=1+1", 'a;@b,"c"'))
    rows = records_csv(bench.session.journal.games()).splitlines()
    assert ',"\'=1+1",1,0,1' in rows[1]
    assert ',"a;\'@b,""c""",0,0,0' in rows[2]


@pytest.mark.parametrize("start", [0, 4096, 8192])
def test_a_damaged_journal_is_kept_aside(game, tmp_path, caplog, start):
    game.session.close()
    path = tmp_path / "journal.sqlite"
    damaged = path.read_bytes()[:start].ljust(path.stat().st_size, b"\xaa")
    path.write_bytes(damaged)
    game.restart()
    assert (tmp_path / "journal.sqlite.damaged-1").read_bytes() == damaged
    assert "journal.sqlite is damaged" in caplog.text
    win(game)


def test_an_unreadable_game_is_kept_aside_and_the_records_stay(bench, tmp_path):
    win(bench)
    tamper(bench, "UPDATE current SET saved = json_set(saved, '$.state', json('{}'))")
    bench.restart()
    assert (bench.state()["game"], len(bench.state()["records"]["games"])) == (None, 1)
    assert (tmp_path / "game.sqlite.damaged-1").exists()


@pytest.mark.parametrize(
    ("statement", "kept"),
    [
        ("UPDATE current SET saved = json_set(saved, '$.bots', 'x')", "game"),
        ("UPDATE current SET saved = json_set(saved, '$.id', json('[]'))", "game"),
        ("UPDATE current SET saved = json_set(saved, '$.rings.red', 'disco')", "game"),
        ("UPDATE current SET saved = json_set(saved, '$.saved_ms', 9000000000000000)", "game"),
        ("UPDATE games SET ended_ms = 'yesterday'", "journal"),
        ("UPDATE results SET name = x'ff'", "journal"),
        ("UPDATE undo SET name = x'ff'", "journal"),
    ],
)
def test_a_value_of_the_wrong_kind_is_found_at_the_start(tmp_path, statement, kept):
    shutil.copy(VERSION_1 / "journal.sqlite", tmp_path)
    with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as database, database:
        database.execute(statement)
    with closing(Journal(tmp_path / "journal.sqlite")) as journal:
        assert Match.resume(journal, GAMES) is None
    assert (tmp_path / f"{kept}.sqlite.damaged-1").exists()


@pytest.mark.parametrize(
    "statement", ["PRAGMA user_version = 99", "UPDATE current SET saved = json_set(saved, '$.state_version', 99)"]
)
def test_a_newer_journal_is_refused_and_left_alone(game, tmp_path, statement):
    tamper(game, statement)
    before = (tmp_path / "journal.sqlite").read_bytes()
    with pytest.raises(NewerFormat):
        game.restart()
    assert (tmp_path / "journal.sqlite").read_bytes() == before


def test_on_a_full_disk_the_game_goes_on_with_a_notice_and_is_saved_later(game, caplog):
    database = game.session.journal._db
    database.execute("CREATE TABLE ballast (bytes)")  # a step alone would fit in the pages that are there
    database.execute(
        "CREATE TRIGGER grow AFTER INSERT ON current BEGIN INSERT INTO ballast VALUES (zeroblob(9e3)); END"
    )
    database.execute("PRAGMA max_page_count = 1")  # SQLite rounds it up to the pages in use
    score(game)
    game.run(10_000)
    assert len(game.view()["album"]) == 1
    assert caplog.text.count("disk is full") == 1
    database.execute("PRAGMA max_page_count = 100000")
    game.run(4000)
    game.restart()
    assert len(game.view()["album"]) == 1


def test_a_version_1_data_folder_opens(tmp_path):
    shutil.copytree(VERSION_1, tmp_path, dirs_exist_ok=True)
    bench = Bench(tmp_path)
    state = bench.state()
    assert (state["game"]["players"], state["game"]["undo"]) == (["Zoé", "Léo"], "photo")
    assert [player["score"] for player in state["game"]["view"]["players"]] == [1, 0]
    assert state["table"]["stacks"] == state["game"]["view"]["table"]
    assert [row["name"] for row in state["records"]["players"]] == ["Max", "Zoé"]
    assert (state["settings"]["names"], state["settings"]["volume"]) == ({"lion": "Rex"}, 0.5)
    assert (state["settings"]["decks"]["chapito"], len(state["decks"]["chapito"])) == ("mine.csv", 1)
    assert bench.session.seats.name_of("token-of-version-1") == "Léo"
    bench.act("host", "undo")
    assert bench.view()["album"] == []
    bench.session.close()


def test_an_upgrade_that_fails_half_way_changes_nothing(tmp_path, monkeypatch):
    def fail(_database):
        raise sqlite3.OperationalError("disk I/O error")

    shutil.copy(VERSION_1 / "journal.sqlite", tmp_path)
    with monkeypatch.context() as patch, pytest.raises(StorageError):
        patch.setattr(journal_module, "_MIGRATIONS", (*journal_module._MIGRATIONS, fail))
        Journal(tmp_path / "journal.sqlite")
    with closing(Journal(tmp_path / "journal.sqlite")) as journal:
        assert Match.resume(journal, GAMES).undoable == "photo"


@pytest.mark.parametrize(
    ("game", "header", "card"),
    [("chapito", "kind,first,second", "pair,lion,bear"), ("body-party", "first,second", "arm,leg")],
)
def test_a_step_writes_no_more_with_a_thousand_cards_than_with_48(tmp_path, game, header, card):
    def chars_written(count):
        bench, statements = Bench(tmp_path / str(count)), []
        typed = f"{header}\n".encode() + f"{card}\n".encode() * count
        bench.session.decks.replace(DeckFile.read(game, "mine.csv", typed, {}))
        bench.act("host", "start", game=game, setup={"players": ["Ana", "Ben", "Cléo", "Dev"]})
        bench.session.journal._db.set_trace_callback(statements.append)
        if game == "chapito":
            score(bench)
            bench.act("table", "fall")
        else:
            for _ in range(9):
                bench.act("game", "press", button="yes")
        bench.act("host", "undo")
        chars, state = sum(map(len, statements)), bench.session.match.game.dump(bench.session.match.state)
        assert bench.session.journal.saved_game(lambda _: bench.session.match.game.migrations)[0].state == state
        bench.session.close()
        return chars

    for count in ("48", "1000"):
        (tmp_path / count).mkdir()
    assert chars_written(1000) < 1.1 * chars_written(48)


def test_a_file_that_is_some_other_database_is_kept_aside(tmp_path):
    with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as database:
        database.execute("CREATE TABLE recipes (name)")
    with closing(Journal(tmp_path / "journal.sqlite")) as journal:
        assert journal.saved_game(lambda _: ()) is None
    assert (tmp_path / "journal.sqlite.damaged-1").exists()
