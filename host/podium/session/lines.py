"""A session's lines in words. A game's own `Narration` words them; this hands it the family's names and the room."""

from collections.abc import Iterable
from dataclasses import replace

from podium.games.base import Say
from podium.games.narration import Narration, Room
from podium.session.core import Session
from podium.tabletop.events import FaultKind
from podium.text.wording import Wording

_PASSING_MS = 2000  # a link that is back this soon is no news


class Lines:
    def __init__(self, session: Session) -> None:
        self.player_buttons = False
        self._session = session

    def words(self, line: Say, language: str) -> str:
        wording = Wording(language, self._session.settings.choices.names)
        room = replace(self._room(), unsure=self._session.sensors.tracker.unsure)
        return self._narration().words(line, wording, room)

    def holds(self, topic: str | None) -> bool | None:
        match = self._session.match
        return self._narration().holds(topic, match.state, self._room()) if match and topic else None

    def likely(self) -> Iterable[Say]:
        match = self._session.match
        return self._narration().likely(match.state) if match and not match.over else [Say("ringmaster.welcome")]

    def _narration(self) -> Narration:
        match = self._session.match
        return (match and match.game.narration) or Narration()

    def _room(self) -> Room:
        sensors, asks = self._session.sensors, self._session.referee.question is not None
        return Room(sensors.simulator is not None, self.player_buttons, asks and not sensors.tracker.tables, asks)


class Troubles:
    """When the podiums stop following the game, the ringmaster says so: with no screen in sight, nobody would know."""

    def __init__(self) -> None:
        self.trouble: Say | None = None
        self._told: Say | None = None
        self._since_ms = 0

    def news(self, faults: Iterable[tuple[str, FaultKind]], now_ms: int) -> Say | None:
        trouble = _trouble(dict(faults))
        if trouble != self.trouble:
            self.trouble, self._since_ms = trouble, now_ms
        if trouble == self._told or now_ms - self._since_ms < _PASSING_MS:
            return None
        self._told = trouble
        return trouble or Say("ringmaster.following", topic="trouble")


def _trouble(faults: dict[str, FaultKind]) -> Say | None:
    silent = [podium for podium, fault in faults.items() if fault == "silent"]
    podiums = silent or list(faults)
    key = "ringmaster.silent" if silent else "ringmaster.faulty"
    return Say(key, {"count": len(podiums), "podiums": podiums}, topic="trouble") if podiums else None
