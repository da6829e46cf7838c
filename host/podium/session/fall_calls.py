"""Stands between the tracker's word that something fell and the game's penalty: it charges, asks first or only gasps.

A fall that is not charged still reaches the game, with `counts` cleared, so that the table is tidied and play goes on.
If the players then say that it fell, the game is told of the same fall again.
"""

from collections.abc import Callable
from dataclasses import replace

from podium.family.experience import FallPolicy
from podium.family.settings import Settings
from podium.session.sensors import Sensors
from podium.tabletop.events import Correction, Fell, Placed, Question

_ASKING = Question("dropped", ("fell", "nothing"))
_OPEN_MS = 30_000  # for so long the players may still count a fall
_PLAYED_ON_MS = 8000  # a block that is set down later than this shows that they have let it pass
_SAME_FALL_MS = 10_000  # players who call a fall so soon after a penalty, with no move between, mean that one


class FallCalls:
    def __init__(self, sensors: Sensors, settings: Settings) -> None:
        self.sensors = sensors
        self.uncounted: Fell | None = None
        self._settings = settings
        self._counted_ms: int | None = None  # the latest penalty, until a block is set down
        self._charged_unasked = False  # the latest penalty was on the referee's word alone

    @property
    def policy(self) -> FallPolicy:
        return self.sensors.experience.policy(self._settings.choices.falls, self.sensors.tracker.slow)

    @property
    def question(self) -> Question | None:
        """Ours goes before the tracker's. A referee that only gasps asks nobody whether something fell."""
        trackers = self.sensors.tracker.question
        if self.policy.on_fall == "gasp":
            return None if trackers and trackers.kind == "dropped" else trackers
        return _ASKING if self.uncounted else trackers

    def screen(self, event: object, would_charge: Callable[[Fell], bool]) -> object:
        """What the game is to hear of this event."""
        if isinstance(event, Placed):
            self._counted_ms = None
            if self.uncounted and event.t_ms - self.uncounted.t_ms > _PLAYED_ON_MS:
                self.uncounted = None
        if not (isinstance(event, Fell) and would_charge(event)):
            return event
        unasked = event.by != "answer"
        self._charged_unasked = unasked and self.policy.on_fall == "charge"
        self.uncounted = event if unasked and not self._charged_unasked else None
        self._counted_ms = None if self.uncounted else event.t_ms
        if self._charged_unasked:
            self.sensors.experience.add_fall(upheld=True)
        return replace(event, counts=False) if self.uncounted else event

    def settle(self, correction: Correction, now_ms: int) -> list[Fell] | None:
        """What the game is to hear, if this is the players' word on the uncounted fall. Else it is for the tracker."""
        answers = correction.kind == "answer" and self.question is _ASKING and correction.choice in _ASKING.answers
        if self.uncounted is None or not (answers or correction.kind == "fall"):
            return None
        fall, self.uncounted = self.uncounted, None
        fell = correction.choice != "nothing"
        self.sensors.experience.add_fall(upheld=fell)
        tables = self.sensors.tracker.tables
        return [replace(fall, t_ms=now_ms, tables=tables, by="answer")] if fell else []

    def just_counted(self, now_ms: int) -> bool:
        return self._counted_ms is not None and now_ms - self._counted_ms < _SAME_FALL_MS

    def heard(self, fell: bool) -> None:
        """The players have said what really happened at the latest penalty. A child let off is no false alarm."""
        if self._charged_unasked:
            self.sensors.experience.revise_fall(upheld=fell)

    def tick(self, now_ms: int) -> None:
        if self.uncounted and now_ms - self.uncounted.t_ms > _OPEN_MS:
            self.uncounted = None
