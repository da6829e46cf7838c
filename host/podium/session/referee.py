"""Passes what the podiums sense and what the players do to the game, and carries out the effects.

Sounds and lights go out at once. The journal is written afterwards, by `save`, and only then are the pages told.
"""

from collections.abc import Iterable, Mapping, Sequence
from random import SystemRandom
from typing import Any, Protocol

from podium.family.settings import Settings
from podium.games.base import (
    Announce,
    Asked,
    Effect,
    Handling,
    Hush,
    Light,
    NothingInHand,
    PlaySound,
    Remember,
    Ring,
    Say,
    SecretSeats,
    Sound,
    Step,
    Unwatched,
)
from podium.messages import GameAction
from podium.recordings.report import Remark
from podium.session.effects import AnnounceEffect, HushEffect, PageEffect, SayEffect, SoundEffect
from podium.session.fall_calls import FallCalls
from podium.session.match import Match
from podium.session.meddling import Meddling
from podium.session.sensors import Sensors
from podium.tabletop.events import Corrected, Correction, Evidence, Fell, Gasped, Lifted, Question, Tables
from podium.tabletop.readings import Reading, Resumed
from podium.tabletop.table import PODIUMS, Stack, Table
from podium.text.errors import Refused

_PASSING_RINGS = ("photo", "fall")  # shown for a moment, so a board that comes back is not sent them again
_SAME_GASP_MS = 3000


class Speaker(Protocol):
    def play(self, sound: Sound) -> str: ...

    def hush(self) -> None: ...


class Referee:
    def __init__(self, sensors: Sensors, speaker: Speaker, match: Match | None, settings: Settings) -> None:
        self.sensors = sensors
        self.match = match
        self.for_pages: list[PageEffect] = []  # effects that the pages have yet to be told
        self.charged_on: Evidence | None = None  # behind the latest penalty
        self.charges: dict[int, Evidence | None] = {}  # behind each penalty of this game, by its fall's identity
        self._speaker = speaker
        self._settings = settings
        self._gasped_ms = 0
        self._meddling = Meddling()
        self.calls = FallCalls(sensors, settings)
        self._asked: int | None = None  # the question that the game was last told
        self._numbered: tuple[Question | None, int] = (None, SystemRandom().getrandbits(40))  # unlike any earlier run's
        self._use_deck()

    @property
    def tracking(self) -> bool:
        """Where the podiums are buttons, what stands on them means nothing."""
        return self.match is None or self.match.entry.podiums == "stacks"

    @property
    def rings(self) -> Mapping[str, Ring]:
        return self.match.rings if self.match and not self.match.paused else {}

    @property
    def question(self) -> Question | None:
        """The tracker's, if it matters: nobody is asked about blocks that the game can do without."""
        question, match = self.calls.question if self.tracking else None, self.match
        if question and question.kind == "which" and match and not match.game.asks_which(match.state):
            return None
        if question and question.kind == "dropped" and self._handling == "mending" and not self.calls.uncounted:
            return None
        return None if question and question.kind == "missing" and self._handling != "carrying" else question

    @property
    def question_id(self) -> int | None:
        """What an answer refers to. The same question has another when it is asked again."""
        if (question := self.question) != self._numbered[0]:
            self._numbered = question, self._numbered[1] + 1
        return self._numbered[1] if question else None

    @property
    def question_grounds(self) -> Evidence | None:
        return self.calls.uncounted.evidence if self.calls.uncounted else self.sensors.tracker.question_grounds

    @property
    def in_hand(self) -> Stack:
        """The blocks in the air that have yet to land."""
        return self.sensors.tracker.in_hand if self.tracking and self._handling == "carrying" else ()

    def feed(self, reading: Reading, now_ms: int) -> None:
        if isinstance(reading.message, Resumed):
            self._relight([reading.podium], now_ms)
        self._meddling.weigh(reading)
        self._track(self.sensors.track(reading, now_ms), now_ms)
        self._press(self.sensors.press(reading, now_ms), now_ms)

    def tick(self, now_ms: int) -> None:
        self.calls.tick(now_ms)
        self._track([*self.sensors.tick(now_ms), self.sensors.tracker.status], now_ms)
        self._press(self.sensors.press(None, now_ms), now_ms)
        if (match := self.match) and not match.paused:
            self._carry_out(match.take(match.game.tick(match.state, now_ms)), now_ms)

    def begin(self, match: Match | None, now_ms: int, first_step: Step[Any] | None = None) -> None:
        """None leaves no game at all."""
        was_tracking, self.match = self.tracking, match
        self.charged_on, self.calls = None, FallCalls(self.sensors, self._settings)
        self.charges = {}
        self._use_deck()
        if self.tracking and not was_tracking:
            self.restart_sensing((), now_ms)
        self._carry_out([Hush(), Light("idle"), *(first_step.effects if first_step else ())], now_ms)

    def use_sensors(self, sensors: Sensors) -> None:
        self.sensors = sensors
        self.charged_on, self.calls = None, FallCalls(sensors, self._settings)
        self._use_deck()

    def begin_setup(self) -> None:
        self.sensors.black_box.recording = False
        self._meddling.begin_weighing(self.sensors.tracker.weights_g)

    def end_setup(self, now_ms: int) -> None:
        self._meddling.end_weighing(self.match.table if self.match else Table(), self.sensors.kit.blocks)
        self.restart_sensing(self.match.tables if self.match else (), now_ms)
        self._report_meddling(now_ms)

    def restart_sensing(self, expected: Tables, now_ms: int) -> None:
        """The new tracker has heard nothing, so each board is asked to say what it holds."""
        self.sensors.restart_sensing(expected)
        for podium in self.sensors.hub.podiums(now_ms):
            self.feed(Reading(podium, now_ms, Resumed()), now_ms)
            self.sensors.hub.snapshot(podium, now_ms)

    def brief(self, secret_seats: frozenset[int], now_ms: int) -> None:
        """Tells a game that begins or goes on what it may have missed."""
        self.keep_secret(secret_seats, now_ms)
        if self.tracking:
            self._sense([Corrected(now_ms, self.sensors.tracker.tables), self.sensors.tracker.status], now_ms)
            self._ask(now_ms)

    def go_on(self, secret_seats: frozenset[int], now_ms: int) -> None:
        """After a time in which the game heard nothing."""
        self._sense([Unwatched()], now_ms)
        self._report_meddling(now_ms)
        self.brief(secret_seats, now_ms)

    def keep_secret(self, seats: frozenset[int], now_ms: int) -> None:
        """Even during a pause."""
        if match := self.match:
            self._carry_out(match.take(match.game.sense(match.state, SecretSeats(seats), now_ms)), now_ms)

    def act(self, action: GameAction, seat: int | None, now_ms: int) -> None:
        match = self._playing()
        self._check_podiums(match, action, seat)
        effects = match.take(match.game.act(match.state, action, seat, now_ms))
        if Hush() in effects:  # which only a correction brings
            self.sensors.black_box.note(Remark(action.model_dump()["do"]), now_ms)
        self._carry_out(effects, now_ms)

    def undo(self, now_ms: int) -> None:
        self._carry_out(self._running().undo(now_ms), now_ms)
        self.sensors.black_box.note(Remark("undo"), now_ms)

    def pause(self, paused: bool, now_ms: int) -> None:
        self._running().paused = paused
        if paused:
            self._carry_out([Hush()], now_ms)
        self._relight(PODIUMS, now_ms)

    def correct_table(self, correction: Correction, now_ms: int, question_id: int | None = None) -> None:
        if question_id not in (None, self.question_id):
            raise Refused("stale_question")
        if not self.tracking:
            raise Refused("bad_request", field="do")
        if correction.kind == "fall" and self._playing().undoable == "penalty" and self.calls.just_counted(now_ms):
            raise Refused("fall_counted")
        tables = self.sensors.tracker.tables
        if self.match and correction.table is not None and tables and not self.in_hand:
            self.match.note_fix(tables[0], correction.table)
        self._correct(correction, now_ms)

    def say(self, line: Say, now_ms: int) -> None:
        self._carry_out([line], now_ms)

    def play(self, sound: Sound) -> None:
        self.for_pages.append(SoundEffect(sound=sound, clip=self._speaker.play(sound)))

    def _correct(self, correction: Correction, now_ms: int) -> None:
        settled = self.calls.settle(correction, now_ms)
        self._sense(self.sensors.black_box.correct(correction, now_ms) if settled is None else settled, now_ms)

    def _report_meddling(self, now_ms: int) -> None:
        for correction in self._meddling.corrections():
            self._correct(correction, now_ms)

    def _would_charge(self, fall: Fell) -> bool:
        """A game is pure, so it can be asked without being told."""
        match = self._running()
        return PlaySound("penalty") in match.game.sense(match.state, fall, fall.t_ms).effects

    def _check_podiums(self, match: Match, action: GameAction, seat: int | None) -> None:
        """While a podium is at fault the table on record may be an old one, and no card is judged on that."""
        faults = self.sensors.tracker.status.faults if self.tracking else ()
        if faults and match.game.judges_table(match.state, action, seat):
            podium, fault = faults[0]
            raise Refused("podium_silent" if fault == "silent" else "podium_faulty", podium=podium)

    @property
    def _handling(self) -> Handling:
        return self.match.game.handling(self.match.state) if self.match else "carrying"

    def _agree_on_hands(self, match: Match, now_ms: int) -> None:
        """Blocks that the game has let go would later seem lost, and it must not wait for those that are."""
        tracker = self.sensors.tracker
        if tracker.in_hand and self._handling == "still":
            self._correct(Correction("aside"), now_ms)
        elif tracker.tables and not tracker.in_hand and self._handling == "carrying":
            self._carry_out(match.take(match.game.sense(match.state, NothingInHand(), now_ms)), now_ms)

    def _use_deck(self) -> None:
        deck = self.match.entry.deck if self.match else None
        self.sensors.deck = deck.name if deck else None

    def _running(self) -> Match:
        if self.match is None:
            raise Refused("no_game")
        return self.match

    def _playing(self) -> Match:
        if (match := self._running()).paused:
            raise Refused("paused")
        return match

    def _press(self, events: Sequence[object], now_ms: int) -> None:
        """The controls hear everything, so that they know what lies on the podiums when their game begins."""
        if not self.tracking:
            self._sense(events, now_ms)

    def _track(self, events: Sequence[object], now_ms: int) -> None:
        if self.tracking:
            self._sense(events, now_ms)

    def _sense(self, events: Sequence[object], now_ms: int) -> None:
        match = self.match
        if match is None or match.paused:
            self._meddling.follow(events if match else ())
            return
        corrections: list[Effect] = []
        for heard in events:
            event = self.calls.screen(heard, self._would_charge)
            if isinstance(event, Lifted | Fell):
                match.let_fixes_stand()
            effects = match.take(match.game.sense(match.state, event, now_ms))
            in_silence = event is not heard and now_ms - self._gasped_ms > _SAME_GASP_MS  # a fall with no penalty
            if (isinstance(event, Gasped) and not match.over) or in_silence:
                self._gasped_ms = now_ms
                self.play("gasp")
            elif isinstance(event, Fell) and PlaySound("penalty") in effects:
                self.charged_on = self.charges[event.at_ms] = event.evidence
            self._carry_out((effect for effect in effects if not isinstance(effect, Correction)), now_ms)
            corrections += (effect for effect in effects if isinstance(effect, Correction))
        self._carry_out(corrections, now_ms)  # last, or the events that they cause would overtake older ones
        if not (events and self.tracking):
            return
        self._agree_on_hands(match, now_ms)
        tracker = self.sensors.tracker
        if tracker.tables and not self.in_hand:
            hands = self.sensors.simulator.table if self.sensors.simulator else None
            felt = hands and (hands.truth in tracker.tables or not (hands.busy or hands.in_hand))
            match.follow(tracker.tables, hands.truth if hands and felt else None)
        if self._asked != self.question_id:
            self._ask(now_ms)

    def _ask(self, now_ms: int) -> None:
        self._asked = self.question_id
        self._sense([Asked(self.question)], now_ms)

    def _carry_out(self, effects: Iterable[Effect], now_ms: int) -> None:
        for effect in effects:
            match effect:
                case PlaySound(sound):
                    self.play(sound)
                case Hush():
                    self._speaker.hush()
                    self.for_pages.append(HushEffect())
                case Say(key, params, topic, chatty):
                    self.for_pages.append(SayEffect(key=key, params=params, topic=topic, chatty=chatty, t_ms=now_ms))
                case Announce(event, players, photo):
                    self.for_pages.append(AnnounceEffect(event=event, players=players, photo=photo))
                case Light(ring, podium):
                    self._light(ring, podium, now_ms)
                case Remember(name, value):
                    self._settings.remember_player(self._running().entry.name, name, value)
                case Correction():
                    self._correct(effect, now_ms)

    def _light(self, ring: Ring, podium: str | None, now_ms: int) -> None:
        self.sensors.hub.lights(podium, ring, now_ms)
        if self.match and ring not in _PASSING_RINGS:
            self.match.rings = {**self.match.rings, **dict.fromkeys([podium] if podium else PODIUMS, ring)}

    def _relight(self, podiums: Iterable[str], now_ms: int) -> None:
        for podium in podiums:
            self.sensors.hub.lights(podium, self.rings.get(podium, "idle"), now_ms)
