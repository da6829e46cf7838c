"""The paired screens within a running host: the presses that pair one, and what the trusted screens show and decide."""

from collections.abc import Callable, Collection
from typing import Literal

from podium.games.base import Say
from podium.messages import HostAction
from podium.messages.kinds import Word
from podium.session.core import Session
from podium.session.pairing import PRESS_WITHIN_MS, Pairing
from podium.session.parts import CandidateListing, PairingPart, ScreenListing
from podium.session.side_buttons import SideButtons


class SwitchPairing(HostAction):
    do: Literal["pairing"] = "pairing"
    on: bool


class AcceptScreen(HostAction):
    do: Literal["accept_screen"] = "accept_screen"
    screen: Word


class RemoveScreen(HostAction):
    """Turns a candidate away, too."""

    do: Literal["remove_screen"] = "remove_screen"
    screen: Word


class PairedScreens:
    def __init__(self, session: Session, say: Callable[[Say], None]) -> None:
        self.pairing = Pairing(session.folder)
        self.url: str | None = None  # while the port is open
        self.named_url: str | None = None
        self._session = session
        self._say = say
        self._buttons = SideButtons()
        self._no_taps_until_ms = 0

    def tick(self, now_ms: int) -> None:
        """Comes straight after the session's, so that the game and the pairing hear a press at the same time."""
        pairing, sensors = self.pairing, self._session.sensors
        pairing.expire(now_ms)
        for podium in self._pressed(now_ms) if pairing.is_on else ():
            complete = pairing.press(podium, now_ms)
            if complete:
                pairing.accept(complete.screen.id)
                self._say(Say("pairing.done", topic="pairing"))
            elif pairing.takes_buttons(now_ms):
                self._session.referee.play("tap" if any(each.pressed for each in pairing.candidates) else "wrong")
        sensors.buttons_lent = pairing.takes_buttons(now_ms)

    def accept(self, action: AcceptScreen) -> None:
        self.pairing.accept(action.screen)

    def remove(self, action: RemoveScreen) -> None:
        self.pairing.remove(action.screen)

    def part(self, this: str | None, online: Collection[str | None]) -> PairingPart:
        return PairingPart(
            on=self.pairing.is_on,
            url=self.url,
            named_url=self.named_url,
            this=this,
            screens=[
                ScreenListing(id=each.id, name=each.name, paired_ms=each.paired_ms, online=each.id in online)
                for each in self.pairing.screens
            ],
            candidates=[
                CandidateListing(id=each.screen.id, name=each.screen.name, order=each.order)
                for each in self.pairing.candidates
            ],
        )

    def _pressed(self, now_ms: int) -> list[str]:
        """A podium's button, or a tap on its platform, since a starter podium has no button."""
        session = self._session
        buttons = self._buttons.pressed(session.sensors.hub.podiums(now_ms), (), now_ms)
        taps = list(session.sensors.recent_taps)
        session.sensors.recent_taps.clear()
        if buttons:  # which jolt the platform too
            self._no_taps_until_ms = now_ms + PRESS_WITHIN_MS
        taps_are_the_games = (
            session.match and session.under_way and not (session.referee.tracking or session.match.paused)
        )
        if taps_are_the_games or now_ms < self._no_taps_until_ms:
            return [press.podium for press in buttons]
        return [tap.podium for tap in taps]
