"""The game under way, its undo steps and the past games, in one SQLite file.

The journal holds whole states, not events, so a later release never has to replay a game under changed rules.
Each is written as its difference from the game's opening state, so a deck is written once, however long the game.
"""

import json
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from pydantic import Field, TypeAdapter

from podium.games.base import Ring, Summary
from podium.session.parts import GameRecord, PlayerRecord, PlayerResult
from podium.storage import Migration, NewerFormat, StorageError, keep_aside, storage_errors
from podium.storage.codec import Json
from podium.storage.difference import applied, difference
from podium.storage.folder import identity
from podium.storage.migration import latest_version, migrate
from podium.storage.upgrade_copy import keep_upgrade_copy
from podium.text.names import name_key
from podium.text.phrase import Phrase

_VERSION_1 = """
BEGIN;
CREATE TABLE current (only INTEGER PRIMARY KEY CHECK (only = 1), saved TEXT NOT NULL);
CREATE TABLE undo (position INTEGER PRIMARY KEY, name TEXT NOT NULL, state TEXT NOT NULL);
CREATE TABLE games (id TEXT PRIMARY KEY, game TEXT NOT NULL, started_ms INTEGER NOT NULL, ended_ms INTEGER NOT NULL);
CREATE TABLE results (
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE, seat INTEGER NOT NULL, name TEXT,
    bot INTEGER NOT NULL, score INTEGER NOT NULL, falls INTEGER NOT NULL, won INTEGER NOT NULL,
    PRIMARY KEY (game_id, seat)
);
PRAGMA user_version = 1;
COMMIT;
"""
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_LATEST_MS = 10**13  # the year 2286
# SQLite takes any value in any column, and its own check looks at none.
_MISFITS = f"""
SELECT 'a past game is unreadable' FROM games WHERE typeof(id) != 'text' OR typeof(game) != 'text'
    OR started_ms NOT BETWEEN 0 AND {_LATEST_MS} OR ended_ms NOT BETWEEN 0 AND {_LATEST_MS}
UNION ALL SELECT 'a result is unreadable' FROM results WHERE typeof(name) = 'blob'
    OR typeof(score) != 'integer' OR typeof(falls) != 'integer' OR won NOT IN (0, 1)
UNION ALL SELECT 'an undo step is unreadable' FROM undo WHERE typeof(name) != 'text'
"""

_Time = Annotated[int, Field(ge=0, le=_LATEST_MS)]


@dataclass(frozen=True, slots=True)
class SavedGame:
    id: str
    game: str
    state_version: int
    state: Json
    table: str  # as it last stood with no block in the air
    started_ms: _Time
    saved_ms: _Time
    paused: bool
    bots: Sequence[int]
    rings: Mapping[str, Ring]
    played_ms: _Time | None = None  # None: from a release that did not count it
    rivals: Sequence[str] = ()  # the other tables that the tracker thought possible
    simulated: str | None = None  # what really stood on simulated podiums, whatever the tracker thought


UndoStep = tuple[str, Json]  # its name, and the state before it


@dataclass(frozen=True, slots=True)
class _Written:
    """What this process has put in the file, so that the next save adds only what is new."""

    game_id: str
    opening: Json
    undo: Mapping[int, UndoStep]  # by position


def _add_opening_state(database: sqlite3.Connection) -> sqlite3.Connection:
    """While this table is empty, the states are whole."""
    database.execute("CREATE TABLE opening (only INTEGER PRIMARY KEY CHECK (only = 1), state TEXT NOT NULL)")
    return database


def _allow_rival_tables(database: sqlite3.Connection) -> sqlite3.Connection:
    """Only the saved game has more fields. An earlier release would drop them, so it must refuse."""
    return database


_MIGRATIONS = (_add_opening_state, _allow_rival_tables)
VERSION = latest_version(_MIGRATIONS)


class Journal:
    """With no path, nothing outlives the process."""

    def __init__(self, path: Path | None) -> None:
        self.path = path or Path(":memory:")
        self.revision = 0  # counts changes to the past games
        self._written: _Written | None = None
        self._holds_older_game = False
        with self._errors():
            try:
                self._open()
            except sqlite3.DatabaseError as error:
                if _code(error) not in _DAMAGE:
                    raise
                self._start_afresh(error)

    def close(self) -> None:
        self._db.close()

    @property
    def is_gone(self) -> bool:
        """Somebody has deleted the file. It is still open, so all that it holds lasts as long as the process."""
        return self._identity is not None and identity(self.path) != self._identity

    def put_back(self) -> None:
        if not self.is_gone:
            return
        draft = self.path.with_name(self.path.name + ".part")
        with self._errors(), storage_errors(self.path):
            draft.unlink(missing_ok=True)
            self._db.execute("VACUUM INTO ?", (str(draft),))
            if self.path.exists():
                keep_aside(self.path, "it took the place of the one in use")
            for suffix in ("-wal", "-shm"):
                self.path.with_name(self.path.name + suffix).unlink(missing_ok=True)
            draft.replace(self.path)
            self._db.close()
            self._open()

    def set_game_aside(self, reason: object) -> None:
        """The game under way cannot be read, but the past games can: a copy keeps it, and they stay."""
        copy = self.path.with_name("game.sqlite")
        with self._errors(), storage_errors(copy):
            copy.unlink(missing_ok=True)
            self._db.execute("VACUUM INTO ?", (str(copy),))
        keep_aside(copy, reason)
        self.end_game()

    def saved_game(self, migrations: Callable[[str], Sequence[Migration]]) -> tuple[SavedGame, list[UndoStep]] | None:
        """The game under way and its undo steps, oldest first, each through its game's `migrations`.

        The file changes only with the next `save`. Raises ValueError, TypeError, LookupError or AttributeError if
        they are damaged.
        """
        with self._errors():
            row = self._db.execute("SELECT saved FROM current").fetchone()
            steps = self._db.execute("SELECT name, state FROM undo ORDER BY position").fetchall()
            opening = [json.loads(text) for (text,) in self._db.execute("SELECT state FROM opening")]
        if row is None:
            return None
        saved = TypeAdapter(SavedGame).validate_json(row[0])
        chain = migrations(saved.game)
        self._holds_older_game = saved.state_version < latest_version(chain)

        def state(stored: Json) -> Json:
            whole = applied(opening[0], stored) if opening else dict(stored)
            return migrate(deepcopy(whole) if self._holds_older_game else whole, saved.state_version, chain, self.path)

        undo = [(name, state(json.loads(text))) for name, text in steps]
        return replace(saved, state=state(saved.state), state_version=latest_version(chain)), undo

    def save(self, saved: SavedGame, undo: Sequence[UndoStep], summary: Summary, date_ms: int, flush: bool) -> None:
        """All or nothing, and safe from a crash; with `flush`, from a power cut too."""
        with self._errors():
            if self._holds_older_game:
                keep_upgrade_copy(self.path.parent)
            self._db.execute(f"PRAGMA synchronous = {'FULL' if flush else 'NORMAL'}")
            with self._db:
                written = self._written
                if written is None or written.game_id != saved.id:
                    written = _Written(saved.id, saved.state, {})
                    self._db.execute("REPLACE INTO opening VALUES (1, ?)", (json.dumps(saved.state),))
                    self._db.execute("DELETE FROM undo")
                fields = {name: getattr(saved, name) for name in saved.__slots__}
                text = json.dumps(fields | {"state": difference(written.opening, saved.state)})
                self._db.execute("REPLACE INTO current VALUES (1, ?)", (text,))
                written = self._write_undo(written, undo)
                self._record(saved, summary, date_ms)
        self._written, self._holds_older_game = written, False

    def end_game(self) -> None:
        with self._errors(), self._db:
            for table in ("current", "undo", "opening"):
                self._db.execute(f"DELETE FROM {table}")
        self._written, self._holds_older_game = None, False

    def forget(self, name: str) -> None:
        with self._errors():
            forget_results(self._db, name)
        self.revision += 1

    def players(self) -> list[PlayerRecord]:
        """One row for each player and game, the most wins first. A name is spelt as it was most often, or first."""
        rows = self._rows(
            "WITH played AS (SELECT *, fold(name) AS who FROM results JOIN games ON id = game_id"
            "  WHERE name NOT NULL AND NOT bot),"
            " spellings AS (SELECT who, name AS spelt,"
            "  row_number() OVER (PARTITION BY who ORDER BY count(*) DESC, min(ended_ms)) AS place"
            "  FROM played GROUP BY name)"
            " SELECT spelt AS name, game, count(*) AS played, sum(won) AS won, sum(score) AS cards, sum(falls) AS falls"
            " FROM played JOIN spellings USING (who) WHERE place = 1 GROUP BY who, game ORDER BY sum(won) DESC, who"
        )
        return [PlayerRecord(**row) for row in rows]

    def games(self, limit: int = -1) -> list[GameRecord]:
        """The latest first."""
        games = self._rows(
            "SELECT id, game, ended_ms, max(1, (ended_ms - started_ms + 30000) / 60000) AS minutes"
            " FROM games ORDER BY ended_ms DESC LIMIT ?",
            limit,
        )
        return [GameRecord(**game, players=self._results(game["id"])) for game in games]

    def _write_undo(self, written: _Written, undo: Sequence[UndoStep]) -> _Written:
        """Steps come and go only at the two ends, so those that stay keep their rows."""
        wanted = set(map(id, undo))
        rows = {position: step for position, step in written.undo.items() if id(step) in wanted}
        self._db.executemany("DELETE FROM undo WHERE position = ?", [(gone,) for gone in written.undo.keys() - rows])
        for position, step in enumerate(undo[len(rows) :], max(rows, default=0) + 1):
            text = json.dumps(difference(written.opening, step[1]))
            self._db.execute("INSERT INTO undo VALUES (?, ?, ?)", (position, step[0], text))
            rows[position] = step
        return replace(written, undo=rows)

    def _migrate(self, version: int) -> None:
        with self._db:
            self._db.execute("BEGIN")
            migrate(self._db, version, _MIGRATIONS, self.path).execute(f"PRAGMA user_version = {VERSION}")

    def _results(self, game_id: str) -> list[PlayerResult]:
        rows = self._rows("SELECT name, score, falls, won FROM results WHERE game_id = ? ORDER BY seat", game_id)
        return [PlayerResult(**row) for row in rows]

    def _record(self, saved: SavedGame, summary: Summary, date_ms: int) -> None:
        """The results follow the state, so a win that is undone leaves the records too."""
        if not summary.over:
            self.revision += self._db.execute("DELETE FROM games WHERE id = ?", (saved.id,)).rowcount
            return
        started_ms = max(0, date_ms - (saved.played_ms or 0))  # as if it had been played at one sitting
        self._db.execute("INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?)", (saved.id, saved.game, started_ms, date_ms))
        for seat, (name, score, falls) in enumerate(zip(summary.players, summary.scores, summary.falls, strict=True)):
            result = (saved.id, seat, name, seat in saved.bots, score, falls, seat in summary.winners)
            self._db.execute("REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?, ?)", result)
        self.revision += 1

    def _rows(self, query: str, *values: str | int) -> list[sqlite3.Row]:
        with self._errors():
            return self._db.execute(query, values).fetchall()

    def _open(self) -> None:
        self._db = sqlite3.connect(self.path, timeout=0.2, check_same_thread=False)
        self._identity = identity(self.path)  # None in memory
        self._db.row_factory = sqlite3.Row
        _teach_names(self._db)
        version = self._db.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            self._db.close()
            raise NewerFormat(self.path, version, VERSION)
        is_new = version == 0 and not self._db.execute("SELECT 1 FROM sqlite_master").fetchone()
        if is_new:
            self._db.executescript(_VERSION_1)
        self._check()
        if version < VERSION:
            if not is_new:
                keep_upgrade_copy(self.path.parent)
            self._migrate(max(1, version))
        self._db.execute("SELECT state FROM opening LIMIT 0")
        for pragma in ("journal_mode = WAL", "secure_delete = ON", "foreign_keys = ON", "wal_autocheckpoint = 200"):
            self._db.execute(f"PRAGMA {pragma}")

    def _start_afresh(self, reason: object) -> None:
        """Keeps the damaged file aside, with the log that holds its latest changes."""
        log_path = self.path.with_name(self.path.name + "-wal")
        with storage_errors(log_path):
            latest = log_path.read_bytes() if log_path.exists() else b""  # closing deletes it
            self._db.close()
            aside = keep_aside(self.path, reason)
            if latest:
                aside.with_name(aside.name + "-wal").write_bytes(latest)
            log_path.unlink(missing_ok=True)
        self._open()

    def _check(self) -> None:
        verdict = self._db.execute("PRAGMA quick_check(1)").fetchone()[0]
        if verdict == "ok":
            self._db.execute("SELECT saved, state, ended_ms, won FROM current, undo, games, results LIMIT 0")
            verdict = next((row[0] for row in self._db.execute(_MISFITS).fetchall()), "ok")
        if verdict != "ok":
            damage = sqlite3.DatabaseError(verdict)
            damage.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
            raise damage

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            problem = {
                sqlite3.SQLITE_FULL: Phrase("disk_full", path=self.path),
                sqlite3.SQLITE_IOERR: Phrase("disk_failing", path=self.path),
                sqlite3.SQLITE_READONLY: Phrase("read_only", path=self.path),
            }.get(_code(error), Phrase("unusable", path=self.path, cause=error))
            raise StorageError(problem) from error


def forget_results(database: sqlite3.Connection, name: str) -> None:
    """Leaves no byte of the name in a journal of any version, or in its log. The other players keep their results."""
    _teach_names(database)
    with database:
        database.execute("UPDATE results SET name = NULL WHERE fold(name) = fold(?)", (name,))
        database.execute(
            "DELETE FROM games WHERE id NOT IN (SELECT game_id FROM results WHERE name NOT NULL AND NOT bot)"
        )
        database.execute("DELETE FROM results WHERE game_id NOT IN (SELECT id FROM games)")
    database.execute("VACUUM")
    database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _teach_names(database: sqlite3.Connection) -> None:
    database.create_function("fold", 1, lambda name: name and name_key(name), deterministic=True)


def _code(error: sqlite3.Error) -> int:
    """The primary result code, without its extended bits."""
    code: int = getattr(error, "sqlite_errorcode", 0)
    return code & 0xFF
