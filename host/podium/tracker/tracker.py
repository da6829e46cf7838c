"""Joins the parts: readings in time order, the steps and clues in them, and the worlds that explain those."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from podium.tabletop.events import (
    Advice,
    Corrected,
    Correction,
    Evidence,
    FaultKind,
    Lifted,
    Placed,
    Question,
    Removed,
    Status,
    TableEvent,
    Tables,
)
from podium.tabletop.readings import Block, Reading, Resumed
from podium.tabletop.table import PODIUMS, Stack, Table
from podium.text.errors import Refused
from podium.tracker import questions
from podium.tracker.belief import Belief
from podium.tracker.fall_model import Judge, fitted
from podium.tracker.falls import Falls
from podium.tracker.first_sight import first_sight, is_bare
from podium.tracker.furniture import USUAL_ECHO, Furniture
from podium.tracker.health import Health
from podium.tracker.learnt import Learnt
from podium.tracker.lookout import Lookout
from podium.tracker.memory import Memory
from podium.tracker.merger import Merger
from podium.tracker.narrator import Narrator
from podium.tracker.resync import ResyncGuide
from podium.tracker.steps import Steps
from podium.tracker.touch import stillness
from podium.tracker.trace import Trace
from podium.tracker.worlds import Act, WeightStep, World
from podium_fw.sensed import Motion, Resting, Settled, Tags

_HAND_RESTS_MS = 2500  # a set-down that lasts longer is a hand resting on the stack
_CLEARED_MS = 3000
_LOST_MS = 4000
_CALM_MS = 1200
_ONE_MOVE_CHANGES = 3
_EASED_OFF_G = 2.0  # a finger leaves a weight that fitted no block, and what is left may fit one


class Tracker:
    """Every method returns what has become known through it. `expected` is checked against the first weights.

    `table_gain` is how hard the table is thought to ring, 1 for a usual one, until set-downs have shown it.
    """

    def __init__(
        self,
        blocks: Mapping[str, Block],
        expected: Table | None = None,
        table_gain: float = 1.0,
        podiums: Sequence[str] = PODIUMS,
        judge: Judge | None = None,
        learnt: Learnt | None = None,
    ) -> None:
        self.learnt = learnt or Learnt()
        self.advice: tuple[Advice, ...] = ()  # all that has been given
        self._merger = Merger(podiums)
        self._traces = {podium: Trace() for podium in PODIUMS}
        self._belief = Belief(blocks, expected or Table())
        self._explainer = self._belief.explainer
        self._steps = Steps(self._traces, self._belief)
        self._health = Health(self._traces)
        self._lookout = Lookout(self._traces, Furniture((USUAL_ECHO * table_gain,)), judge or fitted())
        self._falls = Falls(self._traces, self._belief, self._lookout)
        self._narrator = Narrator()
        self._resync: ResyncGuide | None = None
        self._unweighed = set(podiums)
        self._loaded: World | None = None
        self._dismissed_ms: int | None = None
        self._stepped_ms = dict.fromkeys(PODIUMS, 0)
        self._now_ms = self._unseen_until_ms = self._changes_when_well = 0

    @classmethod
    def recalling(cls, blocks: Mapping[str, Block], memory: Memory) -> "Tracker":
        tracker = cls(blocks, memory.table)
        tracker._lookout.furniture = replace(memory.furniture)
        tracker._belief.reset(memory.table, memory.newcomers)
        tracker._belief.sightings.recall(memory.in_reach, memory.reach)
        tracker._steps.hands_seen, tracker._falls.placed_ms = memory.hands_seen, memory.placed_ms
        tracker._merger.recall(memory.heard_ms)
        tracker._merger.late_ms = memory.late_ms
        for trace, noise_g in zip(tracker._traces.values(), memory.noises_g, strict=False):
            trace.noise_g = noise_g
        for podium, level_g in zip(PODIUMS, memory.levels_g or (), strict=False):
            tracker._traces[podium].level_g = tracker._traces[podium].weight_g = level_g
            tracker._unweighed.discard(podium)
        return tracker

    def memory(self) -> Memory:
        """It is whole only while the tracker is `calm`. Worlds that are no candidates are left out."""
        best, sightings = self._belief.best, self._belief.sightings
        red_g, yellow_g, blue_g = (trace.level_g for trace in self._traces.values())
        return Memory(
            best.table,
            replace(self._lookout.furniture),
            (red_g, yellow_g, blue_g) if self.tables else None,
            tuple(self._merger.latest_ms.items()),
            tuple(trace.noise_g for trace in self._traces.values()),
            best.newcomers,
            sightings.in_reach(),
            tuple((podium, floor, votes) for (podium, floor), votes in sightings.reach.items()),
            self._steps.hands_seen,
            self._falls.placed_ms,
            self._merger.late_ms,
        )

    @property
    def calm(self) -> bool:
        """The table is known for sure, and nothing is in the air, under way or in question."""
        best, moved_ms = self._belief.best, max(trace.sampled_ms for trace in self._traces.values())
        unsettled = best.hand or any(best.extra_g) or self._falls.tumble or self._steps.busy or self.status.faults
        return len(self.tables) == 1 and not unsettled and self._now_ms - moved_ms > _CALM_MS

    @property
    def status(self) -> Status:
        return self._narrator.status

    @property
    def tables(self) -> Tables:
        return () if self._resync or self._unweighed else self._belief.tables

    def tables_at(self, t_ms: int) -> Tables:
        """What stood then, as far as it has been told. A move counts from when the blocks were first touched."""
        return self._narrator.tables_at(t_ms)

    @property
    def in_hand(self) -> Stack:
        return self._belief.best.in_hand() if self.tables else ()

    @property
    def weights_g(self) -> dict[str, float]:
        return {podium: trace.weight_g for podium, trace in self._traces.items() if trace.weight_g is not None}

    @property
    def slow(self) -> tuple[str, ...]:
        return tuple(podium for podium, trace in self._traces.items() if trace.slow)

    @property
    def question(self) -> Question | None:
        if self._unweighed or self._health.faults:
            return None
        if self._resync:
            return self._resync.question
        return questions.choose(self._belief, self._falls.tumble, self._dismissed_ms, self._now_ms)

    @property
    def question_grounds(self) -> Evidence | None:
        question = self.question
        return questions.grounds(question, self._belief, self._falls.tumble, self._stepped_ms) if question else None

    def feed(self, reading: Reading, now_ms: int) -> list[TableEvent]:
        self._merger.add(reading, now_ms)
        self._lookout.late_ms = self._merger.late_ms
        return self.tick(now_ms)

    def tick(self, now_ms: int) -> list[TableEvent]:
        self._now_ms = now_ms
        horizon_ms = self._merger.horizon_ms(now_ms)
        if horizon_ms is not None:
            for reading in self._merger.until(horizon_ms):
                self._read(reading)
            self._advance(min(now_ms, horizon_ms))
        return self._news(now_ms)

    def takes(self, correction: Correction) -> bool:
        """False for an answer to a question that is no longer asked."""
        question = self.question
        return correction.kind != "answer" or (question is not None and correction.choice in question.answers)

    def correct(self, correction: Correction, now_ms: int) -> list[TableEvent]:
        if not self.takes(correction):
            raise Refused("stale_question")
        self._now_ms, question = now_ms, self.question
        answered = question.kind if question and correction.kind == "answer" else None
        if answered and self._resync:
            self._resync.answer()
            self._follow_resync()
        elif question and answered == "which":
            self._belief.answer_which(str(question.podium), question.floor or 1, str(correction.choice), now_ms)
        elif correction.kind == "name":
            self._belief.answer_which(str(correction.podium), correction.floor or 1, str(correction.choice), now_ms)
        else:
            self._obey(str(correction.choice) if answered else correction.kind, correction.table, now_ms)
        return self._news(now_ms)

    def _obey(self, word: str, table: Table | None, now_ms: int) -> None:
        if word in ("fall", "fell"):
            self._tell(self._falls.said(self.question is not None, now_ms))
        elif word == "aside":
            self._set_aside(now_ms)
        elif word == "resync":
            self._lose(PODIUMS)
        elif word == "accept":
            self._falls.tumble = None
            self._belief.accept(now_ms)
        elif word == "set":
            self._resync = self._narrator.tables = self._falls.tumble = None
            self._steps.drop()
            self._belief.reset(table or Table())
        else:
            self._falls.acquit(now_ms)
            self._dismissed_ms = now_ms

    def _read(self, reading: Reading) -> None:
        podium, t_ms, message = reading.podium, reading.t_ms, reading.message
        was_faulty = bool(self._health.faults)
        if isinstance(message, Motion):
            self._moved(podium, t_ms, message)
        elif isinstance(message, Settled | Resting):
            self._rested(podium, t_ms, message)
        elif isinstance(message, Tags):
            self._belief.saw(podium, t_ms, message)
            self._steps.saw(podium)
        elif isinstance(message, Resumed) and podium not in self._unweighed:
            self._steps.resumed(podium, t_ms)
            self._unseen_until_ms = t_ms + _LOST_MS  # a set-down may be among what was never heard
            self._belief.change(World.excused, t_ms)
        if was_faulty != bool(self._health.faults):
            self._follow_health(t_ms)
        if self.tables and not self._health.faults:
            self._tell(self._falls.look(t_ms, self._now_ms))
        self._take_steps(t_ms)

    def _moved(self, podium: str, t_ms: int, motion: Motion) -> None:
        trace, began_ms = self._traces[podium], t_ms - motion.samples[0][0]
        self._take_steps(began_ms, podium)
        trace.moved(t_ms, motion)
        still = stillness(trace, (other for other in self._traces.values() if other is not trace))
        self._health.moved(podium, t_ms, still is not None)
        if podium in self._unweighed:
            if still:
                self._first_weight(podium, still[0])
        elif still:
            self._steps.rested(podium, t_ms, *still, moved_ms=t_ms - began_ms + 1, lost=not self.tables)
        else:
            self._steps.moved(podium, began_ms)

    def _rested(self, podium: str, t_ms: int, message: Settled | Resting) -> None:
        trace, moved_ms = self._traces[podium], message.moved_ms if isinstance(message, Settled) else 0
        moved_ms = min(moved_ms, 1) if trace.moving else moved_ms  # then its beginning is known already
        self._take_steps(t_ms - moved_ms, podium if moved_ms else None)
        if moved_ms and not trace.moving:  # the link lost a whole motion, which may have been the sound of a fall
            self._belief.change(World.excused, t_ms)
        trace.rested(t_ms, message)
        self._health.rested(podium, t_ms, message)
        if podium in self._unweighed:
            self._first_weight(podium, message.weight_mg / 1000)
        else:
            self._steps.rested(podium, t_ms, message.weight_mg / 1000, trace.noise_g, moved_ms, lost=not self.tables)

    def _follow_health(self, t_ms: int) -> None:
        """While a cell is at fault no step is taken. Afterwards one move can be made out, and no more."""
        if self._health.faults:
            self._falls.acquit(t_ms)
            self._belief.change(World.excused, t_ms)
            self._changes_when_well = self._steps.changes
        elif self._steps.changes - self._changes_when_well > _ONE_MOVE_CHANGES:
            self._steps.drop()
            self._lose(PODIUMS)
        else:
            self._steps.losses_first(t_ms)

    def _advance(self, t_ms: int) -> None:
        self._take_steps(t_ms)
        if not self.tables or self._health.faults:
            return
        self._tell(self._falls.look(t_ms - 25, self._now_ms))  # only if no reading has prompted one
        self._belief.rank(t_ms)
        self._tell(self._falls.charge(t_ms, self._now_ms))
        self._falls.follow(t_ms, self._steps.busy)
        best, quiet_ms = self._belief.best, t_ms - max(self._stepped_ms.values())
        if len(best.hand) > 1 and not best.table.blocks() and quiet_ms > _CLEARED_MS:
            self._set_aside(t_ms)
        elif min(best.extra_g) < 0 and quiet_ms > _LOST_MS and not self._belief.rule_out_shortfall(t_ms):
            self._lose([podium for podium in PODIUMS if best.extra_on(podium) < 0])

    def _set_aside(self, t_ms: int) -> None:
        self._falls.acquit(t_ms)
        self._belief.change(lambda world: replace(world, hand=(), story=()), t_ms)
        self._tell(Removed(self._now_ms, self.tables))

    def _first_weight(self, podium: str, weight_g: float) -> None:
        self._traces[podium].level_g, self._stepped_ms[podium] = weight_g, self._now_ms
        self._unweighed.discard(podium)
        if not self._unweighed:
            weights_g = {name: trace.level_g for name, trace in self._traces.items()}
            table, unknown = first_sight(self._explainer, self._belief.best.table, weights_g)
            self._belief.reset(table)
            self._lose(unknown)

    def _take_steps(self, t_ms: int, forced: str | None = None) -> None:
        if self._health.faults:
            return
        for step in self._steps.due(t_ms, forced):
            best, tumble = self._belief.best, self._falls.tumble
            if self._belief.revise(step):
                continue
            eased_off = step.grams < -_EASED_OFF_G and best.extra_on(step.podium) > 0 and not tumble
            if self._belief.is_drift(step) and not eased_off:
                self._belief.drift(step)
                continue
            self._stepped_ms[step.podium] = step.t_ms
            if self._resync:
                self._resync.step(step, self._is_bare(step.podium), self._belief.sightings.firm(step.podium))
                self._follow_resync()
            elif tumble and tumble.claims(step, best):
                self._belief.tumble(step)
            elif not self._unweighed:
                unseen = step.t_ms < self._unseen_until_ms or bool(tumble and tumble.may_be_tidied_by(step))
                self._move(replace(step, unseen=step.unseen or unseen, after_gasp=bool(tumble and not tumble.charged)))

    def _move(self, step: WeightStep) -> None:
        belief = self._belief
        belief.step(step, self._falls.before(step))
        story = belief.best.story
        left = belief.tables_before_story() if story else None
        self._tell(self._falls.charge(step.t_ms, self._now_ms, left))
        weighed = Evidence("weighed", step.t_ms, step.podium, step.grams, belief.lead)
        for index, act in enumerate(story):
            self._tell(self._event(act, belief.tables_after(index), step, weighed))
        if story and story[-1].kind == "place":
            self._lookout.furniture.set_down(self._traces, step.podium, step.t_ms)
            self._falls.landed(step.t_ms)

    def _event(self, act: Act, tables: Tables, step: WeightStep, weighed: Evidence) -> TableEvent | None:
        began_ms = max(step.began_ms, step.t_ms - _HAND_RESTS_MS)
        if act.kind == "lift":
            return Lifted(self._now_ms, tables, act.podium, act.count, began_ms, weighed)
        if act.kind == "place":
            return Placed(self._now_ms, tables, act.podium, act.count, act.source, began_ms, weighed)
        if act.kind == "lose":
            return None
        if act.kind == "set_aside":
            return Removed(self._now_ms, tables, act.lifted_ms + 1)
        return Corrected(self._now_ms, tables)

    def _is_bare(self, podium: str) -> bool:
        return is_bare(self._explainer, self._traces[podium].level_g)

    def _lose(self, podiums: Sequence[str]) -> None:
        """Starts a resync of those of these podiums that have anything on them."""
        believed = self._resync.table if self._resync else self._belief.best.table
        standing = Table(*(() if self._is_bare(podium) else stack for podium, stack in believed.items()))
        self._resync = ResyncGuide(
            self._explainer, standing, [podium for podium in podiums if not self._is_bare(podium)]
        )
        self._falls.tumble = None
        self._belief.reset(Table())
        self._follow_resync()

    def _follow_resync(self) -> None:
        if self._resync and self._resync.question is None:
            self._belief.reset(self._resync.table)
            self._resync = None

    def _tell(self, event: TableEvent | None) -> None:
        if event:
            self._narrator.tell(event)

    def _news(self, now_ms: int) -> list[TableEvent]:
        if (best := self._belief.best) is not self._loaded:
            self._loaded = best
            for podium, stack in best.table.items():
                self._traces[podium].load_g = self._explainer.weight_g(stack)
        return self._narrator.news(None if self._unweighed else self.tables, self._status(now_ms))

    def _status(self, now_ms: int) -> Status:
        """While a podium is at fault, the status stands still: its silence is not rest."""
        silent: dict[str, FaultKind] = dict.fromkeys(self._merger.silent(now_ms), "silent")
        if silent or self._health.faults:
            return replace(self.status, t_ms=now_ms, faults=tuple((self._health.faults | silent).items()))
        best, heard_ms = self._belief.best, self._merger.heard_ms
        pressed = self._steps.pressed() if self.tables and self._steps.busy else {}
        settling = {podium: began_ms for podium, began_ms in pressed.items() if heard_ms - began_ms <= _HAND_RESTS_MS}
        cluttered: tuple[str, ...] = ()
        if pressed or any(best.extra_g):
            cluttered = tuple(p for p in PODIUMS if best.extra_on(p) or (p in pressed and p not in settling))
        return Status(now_ms, min([heard_ms, *settling.values()]), bool(settling), self._falls.tumbling, cluttered)
