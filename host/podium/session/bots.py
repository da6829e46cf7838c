"""Players with simulated hands. They move blocks on the simulated table, so the game learns of it from the sensors.

Like people, they see the true table: they answer the tracker's questions, tidy up, and correct it when it is wrong.
"""

from collections import Counter
from contextlib import suppress
from random import Random
from typing import Any

from podium.games.base import Bot, Repair
from podium.session.match import Match
from podium.session.referee import Referee
from podium.sim.rebuilding import step_towards
from podium.sim.table import SimTable
from podium.tabletop.events import Correction, Question
from podium.tabletop.table import Table
from podium.text.errors import Refused

_THINK_MS = (700, 1400)
_THINK_WITH_PEOPLE_MS = (1800, 3000)  # so that a child has a chance to call first
_PATIENCE_MS = 6000  # for the host to catch up with the table, before a bot corrects it
_STEADY_HEIGHT = 4
_WOBBLE_A_FLOOR = 0.025  # the chance of a topple, for each floor above the steady height


class Bots:
    _head: Bot[Any]

    def __init__(self, random: Random) -> None:
        self.deeds: Counter[str] = Counter()
        self._random = random
        self._ready_ms = self._calm_since_ms = 0
        self._left: Table | None = None  # the table as a bot last left it
        self._toppled = False
        self._toppling: str | None = None
        self._match_id = ""

    def tick(self, referee: Referee, now_ms: int) -> None:
        match, simulator = referee.match, referee.sensors.simulator
        if match is None or simulator is None or not match.bots or match.paused or match.over or not match.entry.bot:
            return
        self._head = match.entry.bot()
        table = simulator.table
        if self._toppling:  # straight after the set-down, so that the fall is the mover's
            podium, self._toppling = self._toppling, None
            if table.busy and table.truth == self._left:
                table.topple(podium, self._random.randint(1, len(table.truth[podium])))
                self._left = table.truth
        if table.busy or table.in_hand or referee.sensors.tracker.status.faults or match.id != self._match_id:
            self._match_id = match.id
            self._calm_since_ms = now_ms
            self._think(match, now_ms)
        elif now_ms >= self._ready_ms:
            self._think(match, now_ms)
            with suppress(Refused):  # a player was quicker
                if deed := self._call(referee, match, table.truth, now_ms) or self._play(referee, match, table, now_ms):
                    self.deeds[deed] += 1
                    self._calm_since_ms = now_ms

    def _think(self, match: Match, now_ms: int) -> None:
        self._ready_ms = now_ms + self._random.randint(*(_THINK_WITH_PEOPLE_MS if _has_people(match) else _THINK_MS))

    def _call(self, referee: Referee, match: Match, truth: Table, now_ms: int) -> str | None:
        if answer := self._head.answer(match.state, truth):
            referee.act(answer, None, now_ms)
            return "answer"
        for seat in self._random.sample(match.bots, len(match.bots)):
            if call := self._head.call(match.state, seat, truth):
                referee.act(call, seat, now_ms)
                return "call"
        return None

    def _play(self, referee: Referee, match: Match, table: SimTable, now_ms: int) -> str | None:
        tracker = referee.sensors.tracker
        repair = self._head.repair(match.state, table.truth)
        if self._head.waits(match.state):
            return None
        untidy = table.loose or referee.question or repair
        if not untidy and table.truth in tracker.tables:
            self._toppled = self._toppled and bool(referee.in_hand)  # a topple's blocks may be asked about later
            return self._move(match, table)
        if untidy and _has_people(match) and table.truth != self._left:  # a person's mess is theirs to clear
            return None
        deed = self._mend(referee, table, repair, now_ms)
        self._left = table.truth
        return deed

    def _mend(self, referee: Referee, table: SimTable, repair: Repair | None, now_ms: int) -> str | None:
        tracker = referee.sensors.tracker
        out_of_patience = now_ms - self._calm_since_ms >= _PATIENCE_MS
        if table.loose:
            table.tidy()
            return "tidy"
        if referee.question and (choice := self._answer(referee.question, table.truth)):
            referee.correct_table(Correction("answer", choice), now_ms)
            return "answer"
        if referee.question or table.truth not in tracker.tables:
            if not out_of_patience:
                return None
            referee.correct_table(Correction("set", table=table.truth), now_ms)
            return "fix"
        if repair and repair.restore != table.truth:
            step_towards(table, repair.restore)
            return "put_back"
        if repair and out_of_patience:
            referee.act(repair.accept, None, now_ms)
            return "accept"
        return None

    def _answer(self, question: Question, truth: Table) -> str | None:
        """None where no answer on offer is true."""
        match question.kind:
            case "missing" if not set(question.blocks) & set(truth.blocks()):
                return "fell" if self._toppled else "aside"
            case "dropped":
                return "nothing"
        return None

    def _move(self, match: Match, table: SimTable) -> str | None:
        move = next(filter(None, (self._head.move(match.state, seat, table.truth) for seat in match.bots)), None)
        if move is None:
            return None
        if move.source:
            table.move(move.source, move.count, move.target)
        elif move.block:
            table.place(move.block, move.target)
        height = len(table.truth[move.target])
        topples = self._random.random() < (height - _STEADY_HEIGHT) * _WOBBLE_A_FLOOR
        self._toppled, self._toppling = self._toppled or topples, move.target if topples else None
        self._left = table.truth
        return "topple" if topples else "move"


def _has_people(match: Match) -> bool:
    return len(match.bots) < len(match.summary.players)
