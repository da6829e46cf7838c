"""One game under way: its state, what Undo can take back, and keeping both in the journal."""

import uuid
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from podium.games.base import Effect, Game, Ring, Step, Summary
from podium.games.entry import GameEntry
from podium.session.journal import Journal, SavedGame, UndoStep
from podium.storage import StorageError
from podium.storage.migration import latest_version
from podium.tabletop.events import Correction, Tables
from podium.tabletop.table import Table
from podium.text.errors import PodiumError, Refused

MAX_UNDO_STEPS = 20
_FIX = "stacks"  # the undo step of a stack that was fixed by hand
_TABLE_BEFORE = "table_before_fix"  # in that step, beside the fields of the state
_LONGEST_TICK_MS = 5000  # a longer gap is a sleep, on a system whose clock runs on through one


@dataclass(slots=True)
class Match:
    entry: GameEntry
    game: Game[Any]
    state: Any
    started_ms: int
    bots: Sequence[int] = ()
    paused: bool = False
    table: Table = field(default_factory=Table)  # as it last stood with no block in the air
    rivals: Tables = ()  # the other tables that the tracker thought possible then
    simulated: Table | None = None  # and what really stood, on simulated podiums
    rings: Mapping[str, Ring] = field(default_factory=dict)  # by podium, to light again after a restart
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    saved_ms: int = 0
    played_ms: int = 0  # pauses, sleeps and the time between two runs of the host are left out
    _ticked_ms: int | None = None
    _undo: tuple[UndoStep, ...] = ()
    _saved: tuple[object, ...] | None = None
    _saved_undo: object = None

    @classmethod
    def resume(cls, journal: Journal, games: Mapping[str, GameEntry]) -> "Match | None":
        try:
            found = journal.saved_game(lambda name: games[name].rules().migrations)
            if found is None:
                return None
            saved, undo = found
            entry = games[saved.game]
            game = entry.rules()
            state, table = game.load(saved.state), Table.parse(saved.table)
            for earlier in (state, *(game.load(stored) for _, stored in undo)):
                game.view(earlier, None)  # what cannot be shown must fail now, not on every page
            for name, stored in undo:
                if name == _FIX:
                    Table.parse(stored[_TABLE_BEFORE])
            return cls(
                entry,
                game,
                state,
                started_ms=saved.started_ms,
                bots=saved.bots,
                paused=saved.paused,
                table=table,
                rivals=tuple(map(Table.parse, saved.rivals)),
                simulated=None if saved.simulated is None else Table.parse(saved.simulated),
                rings=saved.rings,
                id=saved.id,
                saved_ms=saved.saved_ms,
                played_ms=max(0, saved.saved_ms - saved.started_ms) if saved.played_ms is None else saved.played_ms,
                _undo=tuple(undo),
            )
        except StorageError:
            raise
        except (ValueError, TypeError, LookupError, AttributeError, PodiumError) as damage:
            journal.set_game_aside(damage)
            return None

    @property
    def summary(self) -> Summary:
        return self.game.summary(self.state)

    @property
    def tables(self) -> Tables:
        return self.table, *self.rivals

    @property
    def over(self) -> bool:
        return self.summary.over

    @property
    def undoable(self) -> str | None:
        if self.game.cancel(self.state):
            return "question"
        return self._undo[-1][0] if self._undo else None

    @property
    def unsaved(self) -> bool:
        if self._saved is None or self._saved_undo is not self._undo:
            return True
        return self._saved[0] is not self.state or self._saved[1:] != self._beside_state

    def count_time(self, now_ms: int) -> None:
        if self._ticked_ms is not None and not self.paused and not self.over:
            self.played_ms += min(now_ms - self._ticked_ms, _LONGEST_TICK_MS)
        self._ticked_ms = now_ms

    def take(self, step: Step[Any]) -> Sequence[Effect]:
        if step.undoable:
            self.let_fixes_stand()
            self._push((step.undoable, self.game.dump(self.state)))
        self.state = step.state
        return step.effects

    def undo(self, now_ms: int) -> Sequence[Effect]:
        if withdrawal := self.game.cancel(self.state):
            return self.take(withdrawal)
        if not self._undo:
            raise Refused("nothing_to_undo")
        name, stored = self._undo[-1]
        earlier = self.game.load(stored)
        step = (self.game.undo_fix if name == _FIX else self.game.undo)(self.state, earlier, now_ms)
        self.state, self._undo = step.state, self._undo[:-1]
        if name != _FIX:
            return step.effects
        self.table, self.rivals = Table.parse(stored[_TABLE_BEFORE]), ()
        return (*step.effects, Correction("set", table=self.table))

    def note_fix(self, before: Table, after: Table) -> None:
        """Before the game hears of it. Undo then puts the whole state back, so it may only until play goes on."""
        if after != before:
            self._push((_FIX, {**self.game.dump(self.state), _TABLE_BEFORE: str(before)}))
            self.table, self.rivals = after, ()

    def let_fixes_stand(self) -> None:
        while self._undo and self._undo[-1][0] == _FIX:
            self._undo = self._undo[:-1]

    def follow(self, tables: Tables, simulated: Table | None) -> None:
        """One of them stands, with no block in the air."""
        if tables[0] != self.table:
            self.let_fixes_stand()
        self.table, self.rivals, self.simulated = tables[0], tables[1:], simulated

    def save(self, journal: Journal, now_ms: int, date_ms: int, flush: bool) -> None:
        saved = SavedGame(
            id=self.id,
            game=self.entry.name,
            state_version=latest_version(self.game.migrations),
            state=self.game.dump(self.state),
            table=str(self.table),
            started_ms=self.started_ms,
            saved_ms=now_ms,
            paused=self.paused,
            bots=self.bots,
            rings=self.rings,
            played_ms=self.played_ms,
            rivals=[str(table) for table in self.rivals],
            simulated=None if self.simulated is None else str(self.simulated),
        )
        journal.save(saved, self._undo, self.summary, date_ms, flush)
        self.saved_ms = now_ms
        self._saved, self._saved_undo = (self.state, *self._beside_state), self._undo

    @property
    def _beside_state(self) -> tuple[object, ...]:
        return self.paused, self.table, self.rivals, self.simulated

    def _push(self, step: UndoStep) -> None:
        self._undo = (*self._undo, step)[-MAX_UNDO_STEPS:]
