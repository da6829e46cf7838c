"""Three podiums, real or simulated, and what is made of their readings."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from podium.family.experience import Experience
from podium.family.kit import Kit, load_kit, save_kit
from podium.games.base import ButtonPressed, CardShown
from podium.games.buttons import CardLaid, Controls, Tapped
from podium.games.showings import ShownCards
from podium.links import Hub, Identity
from podium.recordings.blackbox import BlackBox
from podium.session.side_buttons import SideButtons
from podium.sim.conditions import Conditions
from podium.sim.simulator import Simulator
from podium.tabletop.events import FaultKind, TableEvent, Tables
from podium.tabletop.readings import Reading
from podium.tracker import Tracker
from podium_fw.sensed import Motion

_KEEP_LEARNT_MS = 15_000


@dataclass(frozen=True, slots=True)
class Simulation:
    """What simulated podiums are made from."""

    clock: Callable[[], int]
    seed: int = 0
    conditions: Conditions | None = None


class Sensors:
    """`expected` may stand, in a game that goes on. Simulated podiums start with the first; real ones are checked."""

    def __init__(self, folder: Path, simulation: Simulation | None, expected: Tables) -> None:
        self._folder = folder
        self.deck: str | None = None  # only this deck's tagged cards are heeded
        self.buttons_lent = False  # to the pairing of a screen, so no game hears them
        self.recent_taps = deque[Tapped](maxlen=8)  # for that pairing to take
        self.simulator: Simulator | None = None
        self._real_identity = Identity.read(folder) if simulation else Identity.load(folder)
        self._real_kit = load_kit(folder)
        self._real_experience = Experience(folder)
        self.experience = Experience() if simulation else self._real_experience
        self._keep_learnt_ms = 0
        if simulation:
            self.hub = Hub(Identity.generate())
            self.simulator = Simulator(
                self.hub.identity, simulation.clock, simulation.seed, next(iter(expected), None), simulation.conditions
            )
            self.kit = self.simulator.kit
        else:
            assert self._real_identity
            self.hub = Hub(self._real_identity)
            self.kit = self._real_kit
        self._start_sensing(expected)

    @property
    def tracker(self) -> Tracker:
        """To be read only. All that it is told goes through the black box."""
        return self.black_box.tracker

    @property
    def broken_cells(self) -> tuple[tuple[str, FaultKind], ...]:
        """Those that cannot even feel a tap."""
        return tuple(each for each in self.tracker.status.faults if each[1] in ("frozen", "railed", "floating"))

    def keep_kit(self, kit: Kit) -> None:
        """A rehearsal on simulated podiums must not touch what the real ones were taught."""
        if self.simulator is None:
            save_kit(self._folder, kit)
            self._real_kit = kit
        self.kit = kit

    def save_again(self) -> None:
        """What set-up taught of the real podiums, even while simulated ones are in use."""
        if self._real_identity:
            self._real_identity.save(self._folder)
        if self._real_kit != Kit():
            save_kit(self._folder, self._real_kit)
            self._real_experience.save()

    def gain_experience(self, now_ms: int) -> None:
        """What the tracker has learnt is written only when the table is calm, since a disk can be slow."""
        for advice in self.tracker.advice:
            self.experience.advise(advice.podium, advice.advice)
        if now_ms >= self._keep_learnt_ms and self.tracker.calm:
            self._keep_learnt_ms = now_ms + _KEEP_LEARNT_MS
            self.experience.learn(self.tracker.learnt)

    def restart_sensing(self, expected: Tables) -> None:
        earlier = self.black_box
        self._start_sensing(expected)
        self.black_box.carry_on_from(earlier)

    def _start_sensing(self, expected: Tables) -> None:
        self.black_box = BlackBox(self.kit.blocks, expected, self.kit.table_gain, self.experience.learnt)
        self._controls = Controls({uid: uid for uid in self.kit.cards})
        self._showings = ShownCards({uid: uid for uid in self.kit.cards})
        self._side_buttons = SideButtons()

    def press(self, reading: Reading | None, now_ms: int) -> list[Tapped | CardLaid]:
        """What the podiums say as buttons, after a reading or (None) a tick."""
        if reading and isinstance(reading.message, Motion) and reading.podium in dict(self.broken_cells):
            return []  # its swings would pass for a bump of the table, and so cancel the other podiums' taps
        events = self._controls.feed(reading, now_ms) if reading else self._controls.tick(now_ms)
        laid = self._of_deck(event.card_id for event in events if isinstance(event, CardLaid))
        taps = [event for event in events if isinstance(event, Tapped)]
        self.recent_taps += taps
        return [*map(CardLaid, laid), *taps]

    def track(self, reading: Reading, now_ms: int) -> list[TableEvent | CardShown]:
        events, cards = self.black_box.feed(reading, now_ms), self._showings.feed(reading)
        return [*events, *(() if self.tracker.status.faults else map(CardShown, self._of_deck(cards)))]

    def tick(self, now_ms: int) -> list[TableEvent | ButtonPressed]:
        events = self.black_box.tick(now_ms)
        at_fault = [podium for podium, _ in self.tracker.status.faults]
        presses = self._side_buttons.pressed(self.hub.podiums(now_ms), at_fault, now_ms)
        return [*events, *(() if self.buttons_lent else presses)]

    def _of_deck(self, uids: Iterable[str]) -> list[str]:
        cards = (self.kit.cards.get(uid) for uid in uids)
        return [card.card_id for card in cards if card and card.game == self.deck]
