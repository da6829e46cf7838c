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
from podium.voice.host_voice import FindVoices
from podium.web.clock import Clock
from podium.web.events import EventFeed
from podium.web.messages import Watch
from podium.web.page import CLOSE_UNSEATED, Page
from podium.web.paired import PairedScreens
from podium.web.speech import Speech

_IDLE_REFRESH_MS = 250  # weights and links change with no event
_SETUP_REFRESH_MS = 100

log = logging.getLogger(__name__)


class Screens:
    def __init__(self, session: Session, clock: Clock, find_voices: FindVoices) -> None:
        self.session = session
        self.clock = clock
        self.pages: list[Page] = []
        self.phone_url: str | None = None
        self.networks: list[Network] = []  # while phones are invited
        self.host_handlers = Handlers[None]()  # of the actions that need more than the session
        self.events = EventFeed()
        self.speech = Speech(session, clock, find_voices)
        self.paired = PairedScreens(session, self.speech.say)
        self.host_handlers.on(self.paired.accept)
        self.host_handlers.on(self.paired.remove)
        self._peeker: Page | None = None  # the screen that last asked to see a hand
        self._views = Views(session)
        self._shown: object = None
        self._refresh_ms = 0

    @property
    def has_screen(self) -> bool:
        """A shared screen is open, or one is being paired."""
        pairing = self.paired.pairing
        is_pairing = bool(pairing.candidates) or pairing.takes_buttons(self.clock())
        return is_pairing or any(page.token is None for page in self.pages)

    def admits(self, page: Page) -> bool:
        if page.token is not None:
            return self.session.seats.name_of(page.token) is not None
        return page.screen is None or self.paired.pairing.admits(page.screen)

    def tick(self) -> None:
        """Comes straight after the session's."""
        self.paired.tick(self.clock())
        self.speech.tick()
        self.publish_if_due()

    def save_again(self) -> None:
        """The data folder has been deleted."""
        self.paired.pairing.save()
        self.speech.choices.save()

    def enter(self, page: Page) -> None:
        self.pages.append(page)
        self.publish()

    def leave(self, page: Page) -> None:
        self.pages.remove(page)
        self.speech.leave(page)
        self._watch(page, False)
        self.publish()

    def act(self, page: Page, message: Envelope) -> None:
        """A fault of ours costs this one action, not the page's connection."""
        try:
            action = dispatch.read(
                self.session, message, page.name, (Watch, *self.host_handlers, *self.speech.handlers)
            )
            if isinstance(action, Watch):
                self._watch(page, action.panel == "setup")
            elif type(action) in self.host_handlers:
                self.host_handlers[action](action)
            elif type(action) in self.speech.handlers:
                self.speech.handlers[action](page, action)
            else:
                peek = self._peek()
                dispatch.act(self.session, action, Sent(page.name, self.clock()))
                if self._peek() is not peek:
                    self._peeker = page
        except PodiumError:
            raise
        except Exception as fault:
            reason = Phrase("our_fault")
            log.exception("%s", reason)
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
        self.speech.hear(effects)
        for page in self.pages:
            self._update(page, effects)
        if session.match:
            for effect in effects:
                if isinstance(effect, AnnounceEffect):
                    self.events.publish(session.match.entry.name, effect)

    def dashboard_state(self, with_setup: bool = False, page: Page | None = None) -> DashboardState:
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
        state = self._views.dashboard(self.clock(), phones, with_setup, peeks=page in (None, self._peeker))
        pairing = self.paired.part(page.screen if page else None, {each.screen for each in self.pages})
        return state.model_copy(update={"voice": self.speech.part(), "pairing": pairing})

    def _update(self, page: Page, effects: list[PageEffect]) -> None:
        if not self.admits(page):
            page.close(CLOSE_UNSEATED)
            return
        if page.token is None:
            page.show(self.dashboard_state(page.watching, page))
        else:
            page.show(self._views.phone(str(self.session.seats.name_of(page.token))))
            effects = [effect for effect in effects if isinstance(effect, AnnounceEffect)]
        for effect in effects:
            page.tell(effect)

    def _peek(self) -> object:
        match = self.session.match
        return match and match.game.peek(match.state)

    def _watch(self, page: Page, watching: bool) -> None:
        page.watching = watching
        self.session.show_setup(any(page.watching for page in self.pages), self.clock())

    def _fingerprint(self) -> object:
        """All that must reach the pages at once. Comparing it is cheap, since an unchanged part is the same object."""
        match, tracker = self.session.match, self.session.sensors.tracker
        return match and match.state, tracker.tables, tracker.in_hand, tracker.question, tracker.status.faults
