"""The session: readings, ticks and the pages' actions in; a saved game and effects out."""

import json
import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random, SystemRandom
from typing import TYPE_CHECKING, Any

from podium.family.settings import Settings
from podium.games.base import Step
from podium.games.entry import GameEntry
from podium.games.registry import GAMES, MAIN_GAME
from podium.session.advice_notices import AdviceNotices
from podium.session.bots import Bots
from podium.session.decks import Decks
from podium.session.forgetting import forget_in_copies
from podium.session.journal import Journal
from podium.session.match import Match
from podium.session.notices import Notices
from podium.session.referee import Referee
from podium.session.reports import Reports
from podium.session.seats import Seats, seat_of
from podium.session.sensors import Sensors, Simulation
from podium.session.start_list import StartList
from podium.session.unknown_tags import UnknownTags
from podium.setup.readiness import playable
from podium.sound import Mixer
from podium.storage import StorageError
from podium.storage.codec import Json
from podium.tabletop.readings import Reading
from podium.text.errors import PodiumError, Refused

if TYPE_CHECKING:
    from podium.links.port_book import PortBook
    from podium.setup.wizard import Wizard

_SAVE_RETRY_MS = 3000
_RELOAD_MS = 15_000  # a trial run goes on so long with no page to show it
_DEMO_PLAYERS = ("Pipo", "Zaza", "Bobo")
_DEMO_BOW_MS = 10_000  # the winner stays on screen so long

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class SessionOptions:
    """How a session begins. `simulated=None` means as last time. With no seed, nobody can foretell the cards."""

    simulated: bool | None = False
    demo: bool = False
    deck: Path | None = None
    seed: int | None = None


def _system_date_ms() -> int:
    return int(time.time() * 1000)


class Session:
    def __init__(
        self,
        folder: Path,
        start: SessionOptions,
        simulation: Simulation,
        mixer: Mixer,
        notices: Notices,
        date_ms: Callable[[], int] = _system_date_ms,
    ) -> None:
        now_ms = simulation.clock()
        self.folder = folder
        self.date_ms = date_ms  # for what is written down. It may jump, so it times nothing
        self.demo = start.demo
        self.mixer = mixer
        self.notices = notices
        self.settings = Settings(folder)
        self.decks = Decks(self.settings, start.deck)
        self.setup: Wizard | None = None  # while a page shows the set-up screens
        self._setup_step: str | None = None  # where it was left
        self._unwatched_trial: Wizard | None = None
        self._unwatched_since_ms = 0
        self._advice_notices = AdviceNotices(notices)
        self.port_book: PortBook | None = None  # once real podiums have been looked for
        self._unknown_tags = UnknownTags(notices)
        self._simulation = simulation
        self._random = SystemRandom() if start.seed is None else Random(start.seed)
        self.bots = Bots(Random(self._random.getrandbits(32)))
        self._save_after_ms = self._next_demo_ms = 0
        # A demonstration leaves the family's game and records alone.
        self.journal = Journal(None if start.demo else folder / "journal.sqlite")
        match = Match.resume(self.journal, GAMES)
        self.seats = Seats(folder, date_ms(), in_game=match is not None and not match.over)
        simulated = self.settings.choices.simulated if start.simulated is None else start.simulated or start.demo
        self.referee = Referee(self._new_sensors(simulated, match), mixer, match, self.settings)
        self._as_resumed = self._position()
        self.start_list = StartList(None if self.demo else folder)
        if match and self.start_list.now.game is None:  # an earlier release began this game, and kept no list
            self._list_players(match)
        self._drop_absent_phones()
        self.reports = Reports(folder, self.referee, date_ms)
        self.tune_mixer()
        self._go_on(now_ms)
        if match and not match.over:
            notices.add("resumed")
            if match.bots and not simulated:
                notices.add("bots_need_simulator")
        if self.demo:
            self._demonstrate(now_ms)  # now, so that a deck too small for it is refused before anything is served

    @property
    def match(self) -> Match | None:
        return self.referee.match

    @property
    def sensors(self) -> Sensors:
        return self.referee.sensors

    @property
    def under_way(self) -> bool:
        return self.match is not None and not self.match.over

    def close(self) -> None:
        self._keep_learnt()
        self.reports.close()
        self.start_list.save_if_behind()
        self.journal.close()

    def feed(self, readings: list[Reading], now_ms: int) -> None:
        deck = self.sensors.deck if self.match and not (self.match.over or self.match.paused) else None
        for reading in readings:
            self.referee.feed(reading, now_ms)
            self._unknown_tags.feed(reading, self.sensors.kit, deck, now_ms)
            if wizard := self.setup or self._unwatched_trial:
                wizard.feed(reading, now_ms)
        self._save_if_due(now_ms)

    def tick(self, now_ms: int) -> None:
        if self.match:
            self.match.count_time(now_ms)
        self.referee.tick(now_ms)
        self._unknown_tags.tick(now_ms)
        if now_ms - self._unwatched_since_ms > _RELOAD_MS:
            self._drop_unwatched_trial(now_ms)
        if wizard := self.setup or self._unwatched_trial:
            wizard.tick(now_ms)
        elif self.demo:
            self._demonstrate(now_ms)
        if self._learning:
            self.sensors.gain_experience(now_ms)
        self._advice_notices.tick(self.referee, now_ms)
        self.reports.tick()
        self.bots.tick(self.referee, now_ms)
        self.start_list.save_if_due(now_ms)
        self._withdraw_stale_notices()
        self._save_if_due(now_ms)

    def seat_of(self, name: str) -> int | None:
        """The seat whose hand that phone sees: never a bot's, and none while it waits to be let in."""
        return None if self.seats.waits(name) else self.human_seat(name)

    def human_seat(self, name: str) -> int | None:
        seat = seat_of(name, self.match.summary.players) if self.match else None
        return None if self.match is None or seat in self.match.bots else seat

    def seats_changed(self, now_ms: int) -> None:
        self._drop_absent_phones()
        self.referee.keep_secret(self._secret_seats(), now_ms)
        self._save_if_due(now_ms)

    def show_setup(self, shown: bool, now_ms: int) -> None:
        """Set-up has blocks and coins going on and off the podiums, so a game waits meanwhile."""
        if shown and self.setup is None:
            from podium.setup.context import SetupContext
            from podium.setup.wizard import Wizard  # late: most evenings need no set-up

            self._keep_learnt()
            sensors, keep_trial = self.sensors, partial(self.reports.keep, "trial")
            context = SetupContext(sensors.hub, sensors.kit, sensors.keep_kit, sensors.experience, keep_trial)
            self.setup, self._unwatched_trial = self._unwatched_trial or Wizard(context, self._setup_step, now_ms), None
            self.referee.begin_setup()
            if self.match and not self.match.over:
                self.referee.pause(True, now_ms)
        elif not shown and self.setup:
            if self.setup.in_trial_run:
                self._unwatched_trial, self._unwatched_since_ms = self.setup, now_ms
            else:
                self.setup.close(now_ms)
            self._setup_step, self.setup = self.setup.step, None
            self.referee.end_setup(now_ms)

    def _drop_unwatched_trial(self, now_ms: int) -> None:
        if self._unwatched_trial:
            self._unwatched_trial.close(now_ms)
            self._unwatched_trial = None

    def wake(self, now_ms: int) -> None:
        """The laptop slept, and anything may have happened on real podiums."""
        if self.sensors.simulator is None:
            self.use_podiums(False, now_ms)

    def options(self, entry: GameEntry) -> Json:
        """Those that the next game of this kind has, unless its form is changed."""
        return self.start_list.options(entry.name, self._usual_options(entry))

    def start_next(self, now_ms: int) -> None:
        """The last game again, with its options, for those on the start list. It never ends a game under way."""
        if self.under_way:
            raise Refused("game_under_way")
        entry = GAMES.get(self.start_list.now.game or "", MAIN_GAME)
        players = self.start_list.playing(entry.players[-1], bool(entry.bot and self.sensors.simulator))
        last = self.match.state if self.match and self.match.entry is entry else None
        form = {**self.options(entry), **entry.rules().seating([player.name for player in players], last)}
        bots = [seat for seat, player in enumerate(players) if player.bot]
        self.begin(*self.deal(entry, json.dumps(form), bots, now_ms), now_ms, clear_table=entry.podiums == "stacks")

    def deal(self, entry: GameEntry, form: str, bots: Sequence[int], now_ms: int) -> tuple[Match, Step[Any]]:
        """Makes every check, and changes nothing. `form` is that game's start form, in JSON."""
        if bots and (entry.bot is None or self.sensors.simulator is None):
            raise Refused("bots_need_simulator")
        if entry.podiums == "stacks" and not playable(self.sensors.hub, self.sensors.kit, now_ms):
            raise Refused("not_set_up")
        game, cards = entry.rules(), self.decks.cards[entry.deck.name] if entry.deck else ()
        filled_in = game.recall(game.form.read(form), partial(self.settings.memory_of, entry.name))
        step = game.start(filled_in, cards, self._random.getrandbits(63), now_ms)
        if not set(bots) <= set(range(len(game.summary(step.state).players))):
            raise Refused("bad_request", field="bots")
        return Match(entry, game, step.state, now_ms, sorted(set(bots))), step

    def begin(self, match: Match, opening: Step[Any], now_ms: int, clear_table: bool = False) -> None:
        """Takes what `deal` gave, and refuses nothing. Nobody wants to clear simulated podiums block by block."""
        self._drop_unwatched_trial(now_ms)
        self.referee.begin(match, now_ms, opening)
        if clear_table and self.sensors.simulator:
            self.sensors.simulator.sweep()
            self.referee.restart_sensing((), now_ms)
        self._brief(now_ms)
        self.seats.keep_open(self.date_ms())
        self.notices.dismiss("launcher_made")
        self._list_players(match)

    def quit(self, now_ms: int) -> None:
        self.journal.end_game()
        self.referee.begin(None, now_ms)

    def undo(self, now_ms: int) -> None:
        self.referee.undo(now_ms)
        self._brief(now_ms)

    def pause(self, paused: bool, now_ms: int) -> None:
        self.referee.pause(paused, now_ms)
        if not paused:
            self._drop_unwatched_trial(now_ms)
            self._go_on(now_ms)

    def forget(self, name: str, now_ms: int) -> None:
        in_match = self.match is not None and seat_of(name, self.match.summary.players) is not None
        if in_match and self.match and not self.match.over:
            raise Refused("player_in_game")
        self.settings.forget_player(name)
        if in_match:
            self.quit(now_ms)
        self.journal.forget(name)
        self.seats.forget(name)
        self.start_list.forget(name)
        forget_in_copies(self.folder, name)

    def save_again(self) -> None:
        """After the data folder was deleted: all that took trouble to make, and is still known."""
        self.sensors.save_again()
        self.decks.save_again()
        self.seats.save_again()
        self.start_list.save_again()
        self.journal.put_back()
        self.settings.save_again()

    def use_podiums(self, simulated: bool, now_ms: int) -> None:
        if not simulated and (self.demo or (self.match and self.match.bots and not self.match.over)):
            raise Refused("bots_need_simulator")
        self._keep_learnt()
        sensors = self._new_sensors(simulated, self.match)
        was_shown = self.setup is not None
        self.show_setup(False, now_ms)
        self._drop_unwatched_trial(now_ms)
        self._setup_step = None
        if simulated == (self.sensors.simulator is not None):
            sensors.black_box.carry_on_from(self.sensors.black_box)
        self.referee.use_sensors(sensors)
        self.show_setup(was_shown, now_ms)
        self._go_on(now_ms)

    @property
    def _learning(self) -> bool:
        """Coins, and the taps of a game whose podiums are buttons, teach the referee nothing true."""
        return self.setup is None and self.referee.tracking

    def _keep_learnt(self) -> None:
        if self._learning:
            self.sensors.experience.learn(self.sensors.tracker.learnt)

    def _new_sensors(self, simulated: bool, match: Match | None) -> Sensors:
        simulation = replace(self._simulation, seed=self._simulation.seed + self._random.getrandbits(16))
        sensors = Sensors(self.folder, simulation if simulated else None, match.tables if match else ())
        if sensors.simulator and match and match.simulated:
            sensors.simulator.table.lay_out(match.simulated, simulation.clock())
        if not self.demo:
            self.settings.remember(simulated=simulated)
        return sensors

    def _demonstrate(self, now_ms: int) -> None:
        if self.match and not self.match.over:
            self._next_demo_ms = now_ms + _DEMO_BOW_MS
        elif now_ms >= self._next_demo_ms:
            form = json.dumps({"players": _DEMO_PLAYERS})
            try:
                self.begin(*self.deal(MAIN_GAME, form, range(len(_DEMO_PLAYERS)), now_ms), now_ms)
            except Refused as refusal:
                raise PodiumError(f"--bots: three bots cannot play with this deck ({refusal})") from refusal

    def _list_players(self, match: Match) -> None:
        entry = match.entry
        self.start_list.seat(match.summary.players, match.bots, entry.players[-1])
        self.start_list.keep_options(entry.name, match.game.options(match.state), self._usual_options(entry))
        self.start_list.save_if_behind()

    def _drop_absent_phones(self) -> None:
        self.start_list.drop(lambda player: player.by_phone and not self.seats.holds(player.name))

    def _usual_options(self, entry: GameEntry) -> Json:
        has_own_deck = entry.deck is not None and self.decks.own[entry.deck.name] is not None
        return entry.usual_options(self.sensors.simulator is None, has_own_deck) if entry.usual_options else {}

    def _position(self) -> object:
        return self.match and (self.match.id, self.match.table, self.match.summary)

    def _withdraw_stale_notices(self) -> None:
        if self._position() != self._as_resumed:
            self.notices.dismiss("resumed")
        if self.sensors.simulator or not (self.under_way and self.match and self.match.bots):
            self.notices.dismiss("bots_need_simulator")

    def _brief(self, now_ms: int) -> None:
        self.referee.brief(self._secret_seats(), now_ms)

    def _go_on(self, now_ms: int) -> None:
        self.referee.go_on(self._secret_seats(), now_ms)

    def _secret_seats(self) -> frozenset[int]:
        phones = (self.seat_of(name) for name in self.seats.names)
        return frozenset(seat for seat in (*phones, *(self.match.bots if self.match else ())) if seat is not None)

    def tune_mixer(self) -> None:
        choices = self.settings.choices
        self.mixer.volume, self.mixer.muted = round(choices.volume * 100), choices.muted
        self.mixer.penalty = choices.penalty

    def save(self, now_ms: int, flush: bool) -> None:
        """With a full disk the game goes on in memory, says so, and is saved as soon as it can be."""
        match = self.match
        if match and not match.unsaved:
            return
        if match and match.over:
            self.start_list.arrange(match.game.next_order(match.state))
        try:
            if match:
                match.save(self.journal, now_ms, self.date_ms(), flush)
        except StorageError as error:
            if not self._save_after_ms:
                log.warning("%s", error, extra={"notice": "cannot_save"})
            self._save_after_ms = now_ms + _SAVE_RETRY_MS
            return
        if self._save_after_ms:
            self._save_after_ms = 0
            self.notices.dismiss("cannot_save")

    def _save_if_due(self, now_ms: int) -> None:
        if now_ms >= self._save_after_ms:
            self.save(now_ms, flush=False)
