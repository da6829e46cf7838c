"""A table with no screen open: a podium's button starts the next game, and at boot the host says how things stand."""

from collections.abc import Callable

from podium.games.base import Say
from podium.session.core import Session
from podium.session.side_buttons import SideButtons
from podium.setup.readiness import playable
from podium.tabletop.table import PODIUMS
from podium.text.errors import Refused

_SEARCH_MS = 20_000  # for the podiums, before the host says that some are missing
_APPLAUSE_MS = 10_000  # after a game, in which a press is a late call or a cheer


class Screenless:
    def __init__(self, session: Session, say: Callable[[Say], None], at_boot: bool, now_ms: int) -> None:
        self._session = session
        self._speak = say
        self._buttons = SideButtons()
        self._greets = at_boot
        self._search_ends_ms: int | None = now_ms + _SEARCH_MS  # None once it has said that podiums are missing
        self._deaf_until_ms = 0

    def tick(self, has_screen: bool, now_ms: int) -> None:
        session = self._session
        podiums = session.sensors.hub.podiums(now_ms)
        missing = [podium for podium in PODIUMS if not (podium in podiums and podiums[podium].online)]
        pressed = self._buttons.pressed(podiums, missing, now_ms)
        if self._greets:
            self._greet(missing, now_ms)
        if session.match and session.under_way:
            self._deaf_until_ms = now_ms + _APPLAUSE_MS
            if pressed and session.match.paused and not has_screen:
                session.pause(False, now_ms)
        elif pressed and not has_screen and now_ms >= self._deaf_until_ms:
            self._start(now_ms)

    def _greet(self, missing: list[str], now_ms: int) -> None:
        if not missing:
            self._greets = False
            self._say(self._state_of_things(now_ms))
        elif self._search_ends_ms is not None and now_ms >= self._search_ends_ms:
            self._search_ends_ms = None
            self._say("boot.no_podiums")

    def _state_of_things(self, now_ms: int) -> str:
        session = self._session
        if session.match and session.under_way:
            return "boot.paused" if session.match.paused else "boot.resumed"
        if not playable(session.sensors.hub, session.sensors.kit, now_ms):
            return "boot.not_set_up"
        return "boot.ready_again" if session.start_list.now.game else "boot.ready"

    def _start(self, now_ms: int) -> None:
        try:
            self._session.start_next(now_ms)
        except Refused as refusal:
            self._say("boot.not_set_up" if refusal.key == "not_set_up" else "boot.needs_screen")

    def _say(self, key: str) -> None:
        self._speak(Say(key, topic="ready"))
