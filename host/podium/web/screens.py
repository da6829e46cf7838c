"""The open pages around one session: their actions go in, and each is kept up to date with what it may know."""

import logging

from podium.desktop.networks import Network
from podium.messages import Envelope
from podium.messages.handlers import Handlers
from podium.session import dispatch
from podium.session.actions import Sent
from podium.session.core import Session
from podium.session.effects import AnnounceEffect, PageEffect
from podium.session.parts import DashboardState, Guest, PhonesPart
from podium.session.views import Views
from podium.text.errors import PodiumError
from podium.text.phrase import Phrase
from podium.web.clock import Clock
from podium.web.events import EventFeed
from podium.web.messages import Watch
from podium.web.page import CLOSE_UNSEATED, Page

_IDLE_REFRESH_MS = 250  # weights and links change with no event
_SETUP_REFRESH_MS = 100

log = logging.getLogger(__name__)


class Screens:
    def __init__(self, session: Session, clock: Clock) -> None:
        self.session = session
        self.clock = clock
        self.pages: list[Page] = []
        self.phone_url: str | None = None
        self.networks: list[Network] = []  # while phones are invited
        self.host_handlers = Handlers[None]()  # of the actions that need more than the session
        self.events = EventFeed()
        self._views = Views(session)
        self._shown: object = None
        self._refresh_ms = 0

    def enter(self, page: Page) -> None:
        self.pages.append(page)
        self.publish()

    def leave(self, page: Page) -> None:
        self.pages.remove(page)
        self._watch(page, False)
        self.publish()

    def act(self, page: Page, message: Envelope) -> None:
        """A fault of ours costs this one action, not the page's connection."""
        try:
            action = dispatch.read(self.session, message, page.name, (Watch, *self.host_handlers))
            if isinstance(action, Watch):
                self._watch(page, action.panel == "setup")
            elif type(action) in self.host_handlers:
                self.host_handlers[action](action)
            else:
                dispatch.act(self.session, action, Sent(page.name, self.clock()))
        except PodiumError:
            raise
        except Exception as fault:
            log.exception("%s", Phrase("our_fault", "An action failed, which is a fault in Smart podium."))
            reason = Phrase("our_fault", "this is a fault in Smart podium; the terminal has the details")
            raise PodiumError(reason) from fault
        finally:
            self.publish()

    def publish_if_due(self) -> None:
        if self.session.referee.for_pages or self._shown != self._fingerprint() or self.clock() >= self._refresh_ms:
            self.publish()

    def publish(self) -> None:
        session = self.session
        self._shown = self._fingerprint()
        refresh_ms = _SETUP_REFRESH_MS if session.setup else _IDLE_REFRESH_MS
        self._refresh_ms = self.clock() + round(refresh_ms * self.clock.speed)
        effects, session.referee.for_pages = session.referee.for_pages, []
        for page in self.pages:
            self._update(page, effects)
        if session.match:
            for effect in effects:
                if isinstance(effect, AnnounceEffect):
                    self.events.publish(session.match.entry.name, effect)

    def dashboard_state(self, with_setup: bool = False) -> DashboardState:
        online = {page.name for page in self.pages}
        seats, start_list = self.session.seats, self.session.start_list
        phones = PhonesPart(
            open=self.phone_url is not None,
            url=self.phone_url,
            networks=self.networks,
            lapsed=seats.lapsed,
            code=seats.code if self.phone_url else None,
            players=[
                Guest(name=name, online=name in online, waiting=seats.waits(name), listed=bool(start_list.find(name)))
                for name in seats.names
            ],
        )
        return self._views.dashboard(self.clock(), phones, with_setup)

    def _update(self, page: Page, effects: list[PageEffect]) -> None:
        if page.token is None:
            page.show(self.dashboard_state(page.watching))
        elif name := self.session.seats.name_of(page.token):
            page.show(self._views.phone(name))
            effects = [effect for effect in effects if isinstance(effect, AnnounceEffect)]
        else:
            page.close(CLOSE_UNSEATED)
            return
        for effect in effects:
            page.tell(effect)

    def _watch(self, page: Page, watching: bool) -> None:
        page.watching = watching
        self.session.show_setup(any(page.watching for page in self.pages), self.clock())

    def _fingerprint(self) -> object:
        """All that must reach the pages at once. Comparing it is cheap, since an unchanged part is the same object."""
        match, tracker = self.session.match, self.session.sensors.tracker
        return match and match.state, tracker.tables, tracker.in_hand, tracker.question, tracker.status.faults
