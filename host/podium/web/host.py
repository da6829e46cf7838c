"""The running host. One thread owns the session; a board's message is acted on as it arrives, never polled for."""

import asyncio
import logging
import traceback
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from podium.desktop.launcher import make_launcher
from podium.desktop.local_name import keep_name
from podium.desktop.networks import networks
from podium.links import Identity, Link
from podium.links.broker import Broker
from podium.links.kinds import ALL_KINDS, link_flags
from podium.links.runner import LinkRunner
from podium.session.core import Session, SessionOptions
from podium.session.notices import Notices, warn
from podium.session.screenless import Screenless
from podium.session.sensors import Sensors, Simulation
from podium.sim.conditions import Conditions
from podium.sound import Mixer
from podium.sound.mixer import NO_DEVICE
from podium.storage import StorageError, data_folder
from podium.storage.folder import FolderLock
from podium.tabletop.readings import Reading
from podium.text.errors import PodiumError, Refused
from podium.voice.host_voice import FindVoices
from podium.voice.voices import find_voices
from podium.web.automation import Automation
from podium.web.clock import Clock
from podium.web.listener import LOOPBACK, Listener, bind
from podium.web.messages import InvitePhones, MakeLauncher, PickNetwork, ReloadSounds, Stop
from podium.web.phone_port import Networks, PhonePort
from podium.web.routes import dashboard_site
from podium.web.screen_port import KeepName, ScreenPort
from podium.web.screens import Screens

_TICK_S = 0.05
_RELINK_S = 2
_REOPEN_SOUND_S = 5
_KEEP_FOLDER_S = 1
_FOLLOW_NETWORKS_S = 3
_TELL_FAULT_AGAIN_MS = 60_000

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class HostOptions:
    data_dir: Path | None = None
    port: int = 0  # 0: any free one
    simulated: bool | None = False  # None: as last time
    bots: bool = False
    deck: Path | None = None
    phones: bool = False
    screens: bool = False  # switches pairing on
    mqtt: str | None = None
    home_assistant: bool = False
    link_kinds: frozenset[str] = ALL_KINDS
    at_boot: bool = False  # it waits for a speaker, and says aloud how things stand
    # For tests and benchmarks:
    speed: float = 1.0
    seed: int | None = None
    conditions: Conditions | None = None
    speakers: bool = True
    networks: Networks = networks
    keep_name: KeepName | None = keep_name
    find_voices: FindVoices = find_voices
    links: Callable[[Sensors], list[Link]] | None = None  # in place of the simulator's own, or of USB, BLE and MQTT


class Host:
    def __init__(self, options: HostOptions, session: Session, clock: Clock, lock: FolderLock) -> None:
        self.options = options
        self.session = session
        self.clock = clock
        self.url = ""
        self.stopping = asyncio.Event()
        self.screens = Screens(session, clock, options.find_voices)
        for handler in (self._invite, self._pick_network, self._make_launcher, self._reload_sounds, self._stop):
            self.screens.host_handlers.on(handler)
        self._lock = lock
        self._is_folder_gone = False
        next_port = options.port and options.port % 65535 + 1
        self._phones = PhonePort(self.screens, next_port, options.networks)
        self._paired = ScreenPort(self.screens, options.port, options.networks, options.keep_name)
        self._loops: list[asyncio.Task[None]] = []
        self._linked: tuple[Sensors, asyncio.Task[None]] | None = None
        self._chores: set[asyncio.Task[None]] = set()
        self._faults_told: dict[tuple[str, int | None], int] = {}  # when, by the file and line that raised each
        if session.match:  # its deadlines must still come, on a Raspberry Pi that starts with yesterday's date too
            clock.catch_up(session.match.saved_ms)
        self._screenless = Screenless(session, self.screens.speech.say, options.at_boot, clock())

    @classmethod
    @asynccontextmanager
    async def open(cls, options: HostOptions) -> AsyncIterator["Host"]:
        """Serves until the block ends. What can be refused is refused before anything is changed."""
        async with AsyncExitStack() as stack:
            folder = data_folder(options.data_dir)
            broker = Broker.from_url(options.mqtt, folder) if options.mqtt is not None else None
            lock = stack.enter_context(closing(FolderLock(folder)))
            bound = stack.enter_context(bind(LOOPBACK, options.port))
            notices = stack.enter_context(_collected_notices())
            clock = Clock(options.speed)
            mixer = stack.enter_context(closing(Mixer(folder / "sounds", _sound_notice, notices.withdraw)))
            start = SessionOptions(options.simulated, options.bots, options.deck, options.seed)
            simulation = Simulation(clock, conditions=options.conditions)
            session = stack.enter_context(closing(Session(folder, start, simulation, mixer, notices)))
            host = cls(options, session, clock, lock)
            if broker:
                table = Identity.load(folder).table
                automation = Automation(
                    broker, table, options.home_assistant, host._automation_notice, notices.withdraw
                )
                host.screens.events.audiences.append(stack.enter_context(closing(automation)).publish)
            dashboard = Listener(dashboard_site(host.screens), bound)
            stack.push_async_callback(dashboard.close)
            stack.push_async_callback(host._finish)
            host._begin(dashboard.port)
            yield host

    def invite_phones(self, invited: bool) -> None:
        if invited:
            self._phones.open()
        else:
            self._phones.shut()
        self.session.seats_changed(self.clock())

    def keep_folder(self) -> None:
        """Saves everything again if the data folder has been deleted."""
        try:
            # Windows spares the files that are open, so there the settings are the only sign.
            self._is_folder_gone |= self._lock.is_gone or self.session.journal.is_gone or self.session.settings.is_gone
            if self._is_folder_gone:
                self._lock.renew()
                self.session.save_again()
                self.screens.save_again()
                self._is_folder_gone = False
                self._make_sounds_folder()
                self.session.notices.dismiss("cannot_save")
                warn("folder_deleted", path=str(self.session.folder))
        except StorageError as error:
            self.session.notices.add("cannot_save", reason=error)
        self._save_if_behind()

    def _begin(self, port: int) -> None:
        self.url = dashboard_url(port)
        self.session.settings.remember(port=port)
        self._make_sounds_folder()
        self._paired.open(self.options.screens)
        if self.options.phones or self.session.seats.code:
            try:
                self._phones.open_when_possible()
            except Refused:
                warn("no_network")
        loops = self._tick_for_ever(), self._keep_folder_for_ever(), self._follow_networks_for_ever()
        self._loops = [asyncio.create_task(loop) for loop in loops]
        if self.options.speakers:
            self._spawn(self._open_speakers())

    async def _open_speakers(self) -> None:
        """At boot the sound server, or a speaker, may come long after the host."""
        mixer = self.session.mixer
        await asyncio.to_thread(mixer.open)
        while self.options.at_boot and not mixer.available:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.stopping.wait(), _REOPEN_SOUND_S)
                return
            mixer.close()
            await asyncio.to_thread(mixer.open)
        if mixer.available:
            self.session.notices.dismiss("no_audio")

    async def _finish(self) -> None:
        self.stopping.set()
        tasks = [*self._loops, *([self._linked[1]] if self._linked else [])]
        for task in tasks:
            task.cancel()
        self._spawn(self._phones.close())
        self._spawn(self._paired.close())
        self.screens.speech.close()
        await asyncio.gather(*tasks, *self._chores, return_exceptions=True)
        self._save_if_behind()

    def _save_if_behind(self) -> None:
        self.session.seats.save_if_behind()
        self.screens.paired.pairing.save_if_behind()

    def _make_sounds_folder(self) -> None:
        with suppress(OSError):
            (self.session.folder / "sounds").mkdir(exist_ok=True)

    def _automation_notice(self, text: str) -> None:
        if self.session.sensors.simulator:  # with real podiums, their link to the same broker says it
            log.warning("%s", text)

    def _invite(self, action: InvitePhones) -> None:
        self.invite_phones(action.open)

    def _pick_network(self, action: PickNetwork) -> None:
        self._phones.pick(action.address)

    def _reload_sounds(self, action: ReloadSounds) -> None:
        self._spawn(asyncio.to_thread(self.session.mixer.reload))

    def _stop(self, action: Stop) -> None:
        asyncio.get_running_loop().call_later(0.2, self.stopping.set)  # once the page has its reply

    def _make_launcher(self, action: MakeLauncher) -> None:
        path = make_launcher(self.session.folder, link_flags(self.options.link_kinds, self.options.mqtt))
        self.session.notices.add("launcher_made", path=str(path))

    async def _tick_for_ever(self) -> None:
        while True:
            with self._surviving():
                if self.clock.woke():
                    self.session.wake(self.clock())
                self._follow_sensors()
                self.session.tick(self.clock())
                self._screenless.tick(self.screens.has_screen, self.clock())
                self.screens.tick()
            await asyncio.sleep(_TICK_S / self.clock.speed)

    async def _keep_folder_for_ever(self) -> None:
        while True:
            with self._surviving():
                self.keep_folder()
            await asyncio.sleep(_KEEP_FOLDER_S)

    async def _follow_networks_for_ever(self) -> None:
        while True:
            await asyncio.sleep(_FOLLOW_NETWORKS_S / self.clock.speed)
            with self._surviving():
                await self._phones.follow_networks()
            with self._surviving():
                await self._paired.follow_networks()

    def _on_readings(self, sensors: Sensors, readings: list[Reading]) -> None:
        if sensors is self.session.sensors:
            with self._surviving():
                self.session.feed(readings, self.clock())
                self.screens.publish_if_due()

    def _follow_sensors(self) -> None:
        """The session changes podiums by itself, and the links follow."""
        sensors = self.session.sensors
        if self._linked is None or self._linked[0] is not sensors:
            earlier = self._linked[1] if self._linked else None
            self._linked = sensors, asyncio.create_task(self._run_links(sensors, earlier))

    async def _run_links(self, sensors: Sensors, earlier: asyncio.Task[None] | None) -> None:
        if earlier:  # it must let go of the serial ports first
            earlier.cancel()
            await asyncio.gather(earlier, return_exceptions=True)
            self.session.notices.dismiss("link")
        runner = LinkRunner(
            sensors.hub,
            self.clock,
            lambda readings: self._on_readings(sensors, readings),
            _link_notice,
            self.session.notices.withdraw,
        )
        while True:
            with self._surviving():
                await runner.run(self._links(sensors))
            await asyncio.sleep(_RELINK_S)

    def _links(self, sensors: Sensors) -> list[Link]:
        if self.options.links:
            return self.options.links(sensors)
        if sensors.simulator:
            return [sensors.simulator]
        from podium.links.choose import real_links
        from podium.links.port_book import PortBook

        identity, folder = sensors.hub.identity, self.session.folder
        book = self.session.port_book = PortBook(folder)
        return real_links(identity, self.options.link_kinds, self.options.mqtt, folder, book)

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        """A fault of ours must not end game night. Each is told with its traceback, at most once a minute."""
        try:
            yield
        except Exception as fault:
            raised = traceback.extract_tb(fault.__traceback__)[-1]
            place, now_ms = (raised.filename, raised.lineno), self.clock()
            if place not in self._faults_told or now_ms - self._faults_told[place] >= _TELL_FAULT_AGAIN_MS:
                self._faults_told[place] = now_ms
                log.error("%s", fault, exc_info=not isinstance(fault, PodiumError))

    def _spawn(self, chore: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(chore)
        self._chores.add(task)
        task.add_done_callback(self._chores.discard)


def dashboard_url(port: int) -> str:
    return f"http://{LOOPBACK}:{port}/"


@contextmanager
def _collected_notices() -> Iterator[Notices]:
    notices, logger = Notices(), logging.getLogger("podium")
    logger.addHandler(notices)
    try:
        yield notices
    finally:
        logger.removeHandler(notices)


def _sound_notice(text: str) -> None:
    log.warning("%s", text, extra={"notice": "no_audio"} if text == NO_DEVICE else {})


def _link_notice(text: str) -> None:
    log.warning("%s", text, extra={"notice": "link"})
