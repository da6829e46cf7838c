"""Commits to falls: a gasp as soon as a fall is a candidate, and a penalty once every candidate has one.

A needless gasp is part of the fun, and a wrong penalty ends in tears. So one tumble is charged once, with all of its
tidying up, and nothing is charged long after it.
"""

from dataclasses import dataclass, replace

from podium.tabletop.events import Evidence, Fell, Gasped
from podium.tabletop.table import PODIUMS
from podium.tracker.belief import Belief
from podium.tracker.gestures import MOST_TIDIED
from podium.tracker.worlds import DOUBT, HAND_RESTS_MS, LONG_AGO_MS, TUMBLE_MS, Act, Fall, Parcel, World

_ONE_SUSPICION_MS = 1000  # later signs are weighed on their own
_ONE_TUMBLE_MS = 3000  # whatever else comes down this soon after a fall is part of it
_NOBODY_SAID = 2 * DOUBT  # play went on, or much time passed, and nobody said that anything fell


@dataclass(slots=True)
class Suspicion:
    fall: Fall
    evidence: Evidence  # the strongest so far
    settled: bool  # it has been charged, or is part of a tumble that has
    held: Parcel | None = None  # what was in the air


class Charges:
    """`now_ms` is the host's time, which events carry. `t_ms` is the time in the story, which may be behind it."""

    def __init__(self, belief: Belief) -> None:
        self.suspicion: Suspicion | None = None  # the latest, until play has gone on
        self._belief = belief
        self._explained_ms: int | None = None  # signs from before this time were a set-down

    @property
    def open(self) -> Suspicion | None:
        return self.suspicion if self.suspicion and not self.suspicion.settled else None

    def fresh(self, t_ms: int) -> Suspicion | None:
        """The suspicion that a sign would now belong to."""
        return self.suspicion if self.suspicion and t_ms - self.suspicion.fall.at_ms < _ONE_SUSPICION_MS else None

    def sign(self, evidence: Evidence, t_ms: int, now_ms: int) -> Gasped | None:
        """Takes a sign of a fall that is stronger than any before it in the same suspicion."""
        if self._explained_ms is not None and evidence.at_ms < self._explained_ms:
            return None
        if fresh := self.fresh(t_ms):
            self._belief.revalue(fresh.fall, evidence.odds - fresh.evidence.odds)
            fresh.evidence = evidence
            return None
        fall = Fall(evidence.at_ms, "impact", evidence.podium)
        held = next(reversed(self._belief.best.hand), None)
        self.suspicion = Suspicion(fall, evidence, self._is_same_tumble(fall, evidence), held)
        self._belief.suspect(fall, evidence.odds)
        return None if self.suspicion.settled or self._belief.best.fall else Gasped(now_ms, evidence)

    def due(self, t_ms: int, now_ms: int) -> Fell | None:
        belief, suspicion = self._belief, self.suspicion
        if suspicion and belief.suspects and t_ms - suspicion.fall.at_ms > LONG_AGO_MS:
            belief.change(lambda world: _innocent(world).excused(), _nobody_said)
        if (fall := belief.best.fall) is None:
            return None
        heard = suspicion if suspicion and any(world.fall == suspicion.fall for world in belief.suspects) else None
        went_on = bool(belief.best.story)
        touched = any(world.touched() for world in belief.worlds if not world.fall)
        overdue = went_on and t_ms > min(belief.best.story[0].t_ms + HAND_RESTS_MS, fall.at_ms + LONG_AGO_MS)
        proven = heard is not None and heard.evidence.odds > DOUBT
        if touched and not (overdue or proven):
            return None  # that hand may yet turn out to be setting the blocks down
        if heard and not (heard.settled or went_on or proven or belief.best.littered(*PODIUMS)):
            self.let_off()  # a tumble only made some odd weights cheaper, and nothing is left to show for it
            return None
        gone = next((world.fall for world in belief.worlds if world.fall and world.fall.by == "missing"), fall)
        if heard and heard.held and gone.by == "impact":
            gone = belief.best.missing(heard.held)
        belief.change(lambda world: _innocent(world if world.fall else world.after_fall(fall)).excused())
        if heard and heard.settled:
            return None
        tables = tuple(dict.fromkeys(world.table_before_story() for world in belief.candidates))
        evidence = Evidence("missing", gone.at_ms, gone.podium, gone.grams)
        if heard:
            heard.settled = True
            if not went_on or gone.by == "impact":
                return Fell(now_ms, tables, heard.fall.at_ms, "impact", heard.evidence)
            evidence = replace(evidence, at_ms=heard.fall.at_ms, odds=heard.evidence.odds, clues=heard.evidence.clues)
        return Fell(now_ms, tables, evidence.at_ms, "missing", evidence, carried=belief.best.in_hand_before_story())

    def said(self, asked: bool, now_ms: int) -> Fell | None:
        """A player says that something fell: what the tracker `asked` about, or something just now."""
        belief, fall = self._belief, Fall(now_ms, "impact")
        if belief.best.tumble_ms is not None and now_ms - belief.best.tumble_ms < _ONE_TUMBLE_MS:
            return None
        evidence = Evidence("said", self.open.fall.at_ms if asked and self.open else now_ms)
        if belief.suspects:
            belief.narrow(lambda world: world.fall is not None)
        belief.change(lambda world: _innocent(world.after_fall(fall)))
        self.suspicion = Suspicion(fall, evidence, settled=True)
        return Fell(now_ms, belief.tables, evidence.at_ms, "answer", evidence)

    def played_on(self, set_down: Act) -> None:
        """A set-down ends a suspicion, unless it may have been the fall itself."""
        littered = any(world.littered(*PODIUMS) for world in self._belief.suspects)
        if not (self.open and littered and set_down.began_ms < self.open.fall.at_ms + TUMBLE_MS):
            self._explained_ms = set_down.t_ms if self.suspicion else None
            self.let_off()

    def let_off(self) -> None:
        self.suspicion = None
        if any(world.fall for world in self._belief.worlds):
            self._belief.change(_innocent, _nobody_said)

    def _is_same_tumble(self, fall: Fall, evidence: Evidence) -> bool:
        """Fallen blocks are swept off a podium much as they fell off it."""
        best = self._belief.best
        if best.littered(*([fall.podium] if fall.podium else PODIUMS)):
            return True
        age_ms = LONG_AGO_MS if best.tumble_ms is None else fall.at_ms - best.tumble_ms
        if fall.podium:
            most_g = (MOST_TIDIED + 0.5) * max(best.scales.taught_g.values(), default=0.0)
            stood_g = sum(best.scales.taught_g.get(block, 0.0) for block in best.table[fall.podium])
            few = evidence.reason != "toppled" or min(evidence.grams, stood_g) < most_g
            is_tidying = few and fall.podium in best.reached and bool(best.table[fall.podium] or best.hand)
        else:
            is_tidying = not evidence.grams  # the table rang, with nothing in the air
        return age_ms < (LONG_AGO_MS if is_tidying else _ONE_TUMBLE_MS)


def _innocent(world: World) -> World:
    return world._replace(fall=None)


def _nobody_said(world: World) -> float:
    return _NOBODY_SAID * bool(world.fall and world.fall.by == "impact")
