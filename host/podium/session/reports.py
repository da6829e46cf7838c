"""Turns the players' corrections into labelled reports. docs/reports.md says what is asked, and what is kept."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from podium.games.base import Summary
from podium.messages import Action, GameAction, HostAction
from podium.recordings.blackbox import BlackBox
from podium.recordings.labels import Label
from podium.recordings.shelf import ReportShelf
from podium.session.corrections import AnswerQuestion, CallFall, Resync, SetTable
from podium.session.parts import ReportsPart, ReportSubject
from podium.session.referee import Referee
from podium.tabletop.events import Evidence
from podium.tabletop.table import Table
from podium.text.errors import Refused

ASKED_FOR_MS = 45_000
_CALLED_WITHIN_MS = 12_000  # a fall that the players call is no older than this
_AROUND_A_FALL_MS = 1000
_CALLED_FALL = "called_fall"


@dataclass(frozen=True, slots=True)
class _Inquiry:
    about: ReportSubject
    if_mistaken: Label


@dataclass(frozen=True, slots=True)
class _Standing:
    summary: Summary
    table: Table | None  # None while it is being put right


class Reports:
    def __init__(self, folder: Path, referee: Referee, date_ms: Callable[[], int]) -> None:
        self._real, self._simulated = ReportShelf(folder / "reports"), ReportShelf(folder / "reports-simulated")
        self._referee = referee
        self._date_ms = date_ms
        self._inquiry: _Inquiry | None = None
        self._standing: _Standing | None = None  # at the open inquiry's last tick
        self._taken_back: Evidence | None = None
        self._called: Evidence | None = None  # the latest fall that the players called

    @property
    def shelf(self) -> ReportShelf:
        """Play on simulated podiums never pushes out what real ones have shown."""
        return self._simulated if self._referee.sensors.simulator else self._real

    def close(self) -> None:
        self._real.close()
        self._simulated.close()

    def tick(self) -> None:
        """The next move, point or fall ends the inquiry. To tidy up, or to find the stacks again, is no move."""
        match, was = self._referee.match, self._standing
        if not (self._inquiry and match):
            return
        mending = match.game.handling(match.state) == "mending" or not self._referee.sensors.tracker.tables
        self._standing = now = _Standing(match.summary, None if mending else match.table)
        if was and (was.summary != now.summary or (None not in (was.table, now.table) and was.table != now.table)):
            self._inquiry = None

    def view(self, now_ms: int) -> ReportsPart:
        inquiry = self._open_inquiry(now_ms)
        return ReportsPart(
            asking=inquiry.about if inquiry else None, count=self.shelf.count, folder=str(self.shelf.folder)
        )

    def keep(self, kind: str, labels: Sequence[Label], now_ms: int, black_box: BlackBox | None = None) -> None:
        """`kind` goes into the file's name. The black box is the referee's, unless another is given."""
        sensors = self._referee.sensors
        report = (black_box or sensors.black_box).reporter(sensors.hub.podiums(now_ms), labels)
        self.shelf.keep(kind, date.fromtimestamp(self._date_ms() / 1000), report)

    @contextmanager
    def watching(self, action: Action, now_ms: int) -> Iterator[None]:
        """Around each action of a player. One that is refused raises, and leaves no trace."""
        referee, match = self._referee, self._referee.match
        shown, charge = referee.sensors.tracker.tables, referee.charged_on
        word = action.model_dump()["do"] if isinstance(action, GameAction | HostAction) else None
        takes_back = word == "cancel_penalty" or (word == "undo" and match is not None and match.undoable == "penalty")
        uncounted = referee.calls.uncounted
        inquiry = self._inquiry
        yield
        if word == "undo" or referee.match is not match:
            self._inquiry = None
        if takes_back and charge and charge is not self._taken_back:
            self._taken_back = charge
            self._penalty_taken_back(charge, now_ms)
        elif uncounted and referee.calls.uncounted is None:  # the referee asked first
            if isinstance(action, AnswerQuestion) and action.choice == "nothing":
                self._keep_label(_false_alarm(uncounted.at_ms, now_ms), now_ms)
        elif isinstance(action, CallFall) or (isinstance(action, AnswerQuestion) and action.choice == "fell"):
            self._fall_called(charge, now_ms)
        elif isinstance(action, SetTable) and len(shown) == 1 and (table := Table.from_json(action.table)) != shown[0]:
            self._inquiry = _Inquiry("stacks", Label("wrong_table", now_ms, now_ms, table=table))
        elif isinstance(action, Resync) and len(shown) == 1:
            self._inquiry = _Inquiry("stacks", Label("wrong_table", now_ms, now_ms, wrong_table=shown[0]))
        if self._inquiry is not inquiry:
            self._standing = None

    def answer(self, about: ReportSubject, mistaken: bool | None, now_ms: int) -> None:
        """Whether the referee was mistaken. None leaves the question unanswered."""
        inquiry = self._open_inquiry(now_ms)
        if inquiry is None or inquiry.about != about:
            raise Refused("stale_question")
        self._inquiry = None
        if mistaken is not None and about == "penalty" and self._taken_back is self._referee.charged_on:
            self._referee.calls.heard(fell=not mistaken)
        if mistaken:
            self._keep_label(inquiry.if_mistaken, now_ms)
        elif mistaken is False and about == "penalty":
            self._keep_label(replace(inquiry.if_mistaken, kind="let_off", fell=True), now_ms)

    def _open_inquiry(self, now_ms: int) -> _Inquiry | None:
        inquiry = self._inquiry
        return inquiry if inquiry and now_ms - inquiry.if_mistaken.end_ms < ASKED_FOR_MS else None

    def _penalty_taken_back(self, charge: Evidence, now_ms: int) -> None:
        if charge is self._called:  # the players' own call was a slip, and the referee has nothing to answer for
            self.shelf.withdraw_latest(_CALLED_FALL)
        elif self._referee.sensors.black_box.holds(charge.at_ms):
            self._inquiry = _Inquiry("penalty", _false_alarm(charge.at_ms, now_ms))

    def _fall_called(self, earlier: Evidence | None, now_ms: int) -> None:
        """The call itself says what happened, so nothing is asked."""
        if (called := self._referee.charged_on) and called is not earlier:
            self._called = called
            start_ms = min(now_ms - _CALLED_WITHIN_MS, called.at_ms - _AROUND_A_FALL_MS)
            if earlier:
                start_ms = min(now_ms, max(start_ms, earlier.at_ms + _AROUND_A_FALL_MS))
            self._keep_label(Label(_CALLED_FALL, start_ms, now_ms, fell=True), now_ms)

    def _keep_label(self, label: Label, now_ms: int) -> None:
        self._referee.sensors.black_box.note(label, now_ms)  # so that a report saved by hand has it too
        self.keep(label.kind, [label], now_ms)


def _false_alarm(at_ms: int, now_ms: int) -> Label:
    return Label("false_alarm", min(now_ms, at_ms - _AROUND_A_FALL_MS), now_ms, fell=False)
