"""The loop: observe, predict, score, prune, commit. docs/sensing.md explains the method."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import inf

from podium.tabletop.events import (
    Advice,
    Correction,
    Evidence,
    FaultKind,
    Question,
    Removed,
    Status,
    TableEvent,
    Tables,
)
from podium.tabletop.readings import Block, Reading, Resumed
from podium.tabletop.table import CHARACTERS, PODIUMS, Stack, Table
from podium.text.errors import Refused
from podium.tracker import questions, status
from podium.tracker.belief import Belief
from podium.tracker.cells import Cells
from podium.tracker.charges import Charges
from podium.tracker.checkpoint import Checkpoint
from podium.tracker.clues import Scene
from podium.tracker.fall_model import Judge, fitted
from podium.tracker.fall_signs import FallSigns
from podium.tracker.finder import TableFinder
from podium.tracker.learnt import Learnt
from podium.tracker.lessons import Lessons
from podium.tracker.merger import Merger
from podium.tracker.narrator import Narrator
from podium.tracker.plateaus import Plateau
from podium.tracker.predict import Surroundings
from podium.tracker.ringing import USUAL_ECHO, Ringing
from podium.tracker.scales import Scales
from podium.tracker.worlds import DOUBT, World
from podium_fw.sensed import Motion, Resting, Settled, Tags

_CALM_MS = 1200
_SETTLED_MS = 3000  # a table that has been left alone for so long is as the players mean it to be
_TAGS_COME_MS = 600  # after a board's first weight
_ONE_MOVE_CHANGES = 3


class Tracker:
    """Every method returns what has become known through it.

    `expected` is checked against the first weights and tags.
    `table_gain` is how hard the table is thought to ring, 1 for a usual one, until set-downs have shown it.
    """

    def __init__(
        self,
        blocks: Mapping[str, Block],
        expected: Table | Tables | None = None,
        table_gain: float = 1.0,
        podiums: Sequence[str] = PODIUMS,
        judge: Judge | None = None,
        learnt: Learnt | None = None,
    ) -> None:
        learnt, tables = learnt or Learnt(), (expected,) if isinstance(expected, Table) else expected or (Table(),)
        scales = Scales.of({name: block.grams for name, block in blocks.items()}, learnt)
        self._merger = Merger(podiums)
        self._cells = Cells(learnt)
        self._signs = FallSigns(self._cells.waveforms, Ringing((USUAL_ECHO * table_gain,)), judge or fitted())
        self._belief = Belief(blocks, World(scales, tables[0]))
        self._lessons = Lessons(scales, learnt, self._cells)
        self._finder = TableFinder(self._belief, self._cells, self._lessons, tables, podiums)
        self._charges = Charges(self._belief)
        self._narrator = Narrator(self._belief)
        self._dismissed_ms: int | None = None
        self._placed_ms: int | None = None
        self._now_ms = self._settled_ms = self._missed_changes = 0

    @classmethod
    def recalling(cls, blocks: Mapping[str, Block], checkpoint: Checkpoint) -> "Tracker":
        tracker = cls(blocks, checkpoint.tables or checkpoint.table, learnt=checkpoint.learnt)
        tracker._signs.ringing, tracker._placed_ms = replace(checkpoint.ringing), checkpoint.placed_ms
        tracker._belief.sightings.recall(checkpoint.in_reach, checkpoint.reach)
        tracker._merger.recall(checkpoint.heard_ms)
        tracker._merger.late_ms = checkpoint.late_ms
        for podium, level_g, noise_g in zip(PODIUMS, checkpoint.levels_g or (), checkpoint.noises_g, strict=False):
            tracker._cells.read(
                podium, tracker._merger.heard_ms, Settled(round(1000 * level_g), round(1000 * noise_g), 0)
            )
        if checkpoint.levels_g:
            tracker._finder.unweighed.clear()
            tracker._finder.start_from(tracker._finder.expected, checkpoint.newcomers)
        return tracker

    def checkpoint(self) -> Checkpoint:
        """It is whole only while the tracker is `calm`. Worlds that are no candidates are left out."""
        best, sightings, waveforms = self._belief.best, self._belief.sightings, self._cells.waveforms.values()
        red_g, yellow_g, blue_g = (waveform.weight_g or 0.0 for waveform in waveforms)
        return Checkpoint(
            best.table,
            replace(self._signs.ringing),
            (red_g, yellow_g, blue_g) if self.tables else None,
            tuple(self._merger.latest_ms.items()),
            tuple(waveform.noise_g for waveform in waveforms),
            best.newcomers,
            sightings.in_reach(),
            tuple((podium, floor, votes) for (podium, floor), votes in sightings.reach.items()),
            self._placed_ms,
            self._merger.late_ms,
            self.learnt,
            self._finder.expected if self._finder.unweighed else self.tables,
        )

    @property
    def calm(self) -> bool:
        """The table is known, and nothing is in the air, under way or suspected."""
        best, moved_ms = self._belief.best, max(waveform.sampled_ms for waveform in self._cells.waveforms.values())
        under_way = best.hand, self.status.tumbling, self._charges.open, self._narrator.held_back, self._cells.stirring
        unsettled = any((*under_way, self.status.cluttered, self.status.faults))
        return bool(self.tables) and not unsettled and self._now_ms - moved_ms > _CALM_MS

    @property
    def learnt(self) -> Learnt:
        return self._lessons.learnt

    @property
    def advice(self) -> tuple[Advice, ...]:
        """All that has been given."""
        return self._lessons.advice

    @property
    def status(self) -> Status:
        return self._narrator.status

    @property
    def tables(self) -> Tables:
        return self._narrator.tables or ()

    def tables_at(self, t_ms: int) -> Tables:
        """What stood then, as far as it has been told. A move counts from when the blocks were first touched."""
        return self._narrator.tables_at(t_ms)

    @property
    def in_hand(self) -> Stack:
        return self._narrator.in_hand

    @property
    def unsure(self) -> Stack:
        """The blocks, standing or in hand, that may really be others."""
        hands = [world.in_hand() for world in self._belief.candidates] if self.in_hand else []
        return tuple(
            block
            for block in CHARACTERS
            if len({table.place_of(block) for table in self.tables}) > 1 or len({block in hand for hand in hands}) > 1
        )

    @property
    def weights_g(self) -> dict[str, float]:
        return {podium: each.weight_g for podium, each in self._cells.waveforms.items() if each.weight_g is not None}

    @property
    def slow(self) -> tuple[str, ...]:
        return tuple(podium for podium, waveform in self._cells.waveforms.items() if waveform.slow)

    @property
    def question(self) -> Question | None:
        if self._finder.unweighed or self._cells.faults:
            return None
        if self._finder.resync:
            return self._finder.resync.question
        tumbling = self._charges.fresh(self._now_ms) or status.coming_down(self._belief, self._cells, self._now_ms)
        if self._narrator.held_back or tumbling:
            return None
        return questions.choose(self._belief, self._charges.open, self._dismissed_ms, bool(self.slow), self._now_ms)

    @property
    def question_grounds(self) -> Evidence | None:
        question, latest = self.question, self._cells.latest
        weighed_ms = {podium: latest[podium].t_ms if podium in latest else 0 for podium in PODIUMS}
        return questions.grounds(question, self._belief, self._charges.open, weighed_ms) if question else None

    def feed(self, reading: Reading, now_ms: int) -> list[TableEvent]:
        self._merger.add(reading, now_ms)
        self._signs.late_ms = self._merger.late_ms
        return self.tick(now_ms)

    def tick(self, now_ms: int) -> list[TableEvent]:
        self._now_ms = now_ms
        horizon_ms = self._merger.horizon_ms(now_ms)
        if horizon_ms is not None:
            for reading in self._merger.until(horizon_ms):
                self._observe(reading)
                self._advance(reading.t_ms, reading.t_ms)
            t_ms = min(now_ms - self._merger.late_ms, horizon_ms)
            self._advance(t_ms, t_ms - 25)  # a look for falls that no reading has prompted
        return self._news()

    def takes(self, correction: Correction) -> bool:
        """False for an answer to a question that is no longer asked."""
        question = self.question
        return correction.kind != "answer" or (question is not None and correction.choice in question.answers)

    def correct(self, correction: Correction, now_ms: int) -> list[TableEvent]:
        if not self.takes(correction):
            raise Refused("stale_question")
        self._now_ms, question = now_ms, self.question
        answered = question if correction.kind == "answer" else None
        if answered and self._finder.resync:
            self._finder.resync.answer()
        elif correction.kind == "name" or (answered and answered.kind == "which"):
            place = answered or correction
            self._belief.name(str(place.podium), place.floor or 1, str(correction.choice))
        elif correction.kind == "handled":
            self._finder.handled[str(correction.podium)] = correction.floor or 1
        else:
            self._obey(str(correction.choice) if answered else correction.kind, correction.table or Table())
        self._commit(self._merger.heard_ms)
        return self._news()

    def _obey(self, word: str, table: Table) -> None:
        if word in ("fall", "fell"):
            self._narrator.tell(self._charges.said(self.question is not None, self._now_ms))
            return
        self._charges.let_off()
        if word == "aside":
            self._set_aside()
        elif word == "accept":
            self._finder.accept()
        elif word == "resync":
            self._finder.lose(PODIUMS)
        elif word == "set":
            self._finder.set(table)
            self._narrator.tables = None
        else:
            self._dismissed_ms = self._now_ms

    def _observe(self, reading: Reading) -> None:
        podium, t_ms, message, cells = reading.podium, reading.t_ms, reading.message, self._cells
        if isinstance(message, Tags):
            self._belief.saw(podium, t_ms, message)
        elif isinstance(message, Resumed) and podium in cells.latest:
            cells.plateaus[podium].resume(t_ms)
            self._belief.change(World.excused)
        elif isinstance(message, Motion | Settled | Resting):
            if isinstance(message, Settled) and message.moved_ms and not cells.waveforms[podium].moving:
                self._belief.change(World.excused)  # the link lost a whole motion, which may have been a fall's sound
            was_faulty, plateau = bool(cells.faults), cells.read(podium, t_ms, message)
            if was_faulty or cells.faults:
                self._sit_out_fault(was_faulty, plateau, t_ms)
            elif plateau:
                self._weigh(plateau)
            if isinstance(message, Resting):
                self._narrator.tell(*self._lessons.advise((), self._now_ms))

    def _weigh(self, plateau: Plateau) -> None:
        cells, finder = self._cells, self._finder
        if finder.unweighed:
            finder.see_first()
            self._settled_ms = plateau.t_ms + _TAGS_COME_MS
        elif finder.found:
            stirring = {other: cells.over_g(other) for other in cells.stirring}
            self._belief.weigh(plateau, Surroundings(stirring, self._charges.open is not None, cells.lingering))
            if abs(plateau.step_g) >= self._belief.small_g:
                self._settled_ms = plateau.t_ms + _SETTLED_MS
                finder.unchecked.add(plateau.podium)

    def _sit_out_fault(self, was_faulty: bool, plateau: Plateau | None, t_ms: int) -> None:
        """While a cell is at fault nothing is weighed. Afterwards one move can be made out, and no more."""
        if not was_faulty:
            self._charges.let_off()
            self._belief.change(World.excused)
            self._missed_changes = 0
        self._missed_changes += bool(plateau and abs(plateau.step_g) >= self._belief.small_g)
        if self._cells.faults:
            return
        if self._missed_changes > _ONE_MOVE_CHANGES and not self._finder.unweighed:
            self._finder.lose(PODIUMS)
        for podium in self._cells.latest:
            self._cells.plateaus[podium].resume(min(t_ms, self._settled_ms - _SETTLED_MS))

    def _advance(self, t_ms: int, look_ms: int) -> None:
        if self._cells.faults:
            return
        if self._finder.found:
            for podium, for_ms in self._cells.stillness_ms(t_ms):
                self._belief.stayed(podium, for_ms)
            self._belief.rank(t_ms)
            self._look_for_falls(look_ms)
        self._commit(t_ms)

    def _look_for_falls(self, t_ms: int) -> None:
        if not self._signs.is_due(t_ms):
            return
        best, fresh = self._belief.best, self._charges.fresh(t_ms)
        self._cells.follow(self._belief.lightest)
        scene = Scene(self._belief.small_g, 0.0, 0, None, self._placed_ms)
        if best.hand and (held := best.hand[-1]).excuse != "unseen":
            held_g = sum(best.scales.taught_g.get(block, 0.0) for block in held.blocks)
            scene = replace(scene, held_g=held_g, held_count=len(held.blocks), lifted_ms=held.lifted_ms)
        to_beat = -DOUBT if fresh is None else fresh.evidence.odds if self._belief.suspects else inf
        evidence = self._signs.look(scene, t_ms, to_beat)
        hit, knocked_ms = bool(evidence or fresh) and self._signs.hit, self._signs.knocked_ms
        if hit or any(each.knocked(knocked_ms) != each for each in best.hand[-1:]):
            self._belief.change(lambda world: world.knocked(knocked_ms, hit))
        if evidence:
            self._narrator.tell(self._charges.sign(evidence, t_ms, self._now_ms))

    def _commit(self, t_ms: int) -> None:
        belief, cells, narrator = self._belief, self._cells, self._narrator
        self._finder.follow(t_ms)
        if not self._finder.found:
            self._charges.let_off()
            narrator.held_back = None
            return
        narrator.tell(self._charges.due(t_ms, self._now_ms))
        while act := narrator.tell_move(
            t_ms, self._now_ms, bool(cells.stirring), partial(status.pressed, belief, cells)
        ):
            if act.kind == "place":
                self._placed_ms = act.t_ms
                self._signs.ringing.set_down(cells.waveforms, act.podium, act.t_ms)
                self._charges.played_on(act)
                self._lessons.learn(belief.candidates)
                narrator.tell(*self._lessons.advise(belief.candidates, self._now_ms))
        cells.follow(belief.lightest)
        if t_ms > self._settled_ms and not cells.stirring:
            if len(belief.best.hand) > 1 and not belief.best.table.blocks():  # the podiums have been cleared
                self._set_aside()
            self._finder.take_stock()

    def _set_aside(self) -> None:
        self._charges.let_off()
        self._belief.change(lambda world: world._replace(hand=(), story=()))
        self._narrator.tell(Removed(self._now_ms, self._belief.tables if self._finder.found else ()))

    def _news(self) -> list[TableEvent]:
        """While a podium is at fault, the status stands still: its silence is not rest."""
        finder, now_ms, heard_ms = self._finder, self._now_ms, self._merger.heard_ms
        silent: dict[str, FaultKind] = dict.fromkeys(self._merger.silent(now_ms), "silent")
        if silent or self._cells.faults:
            now = replace(self.status, t_ms=now_ms, faults=tuple((self._cells.faults | silent).items()))
        elif finder.found:
            now = status.of(self._belief, self._cells, self._narrator.held_back, heard_ms, now_ms)
        else:
            now = Status(now_ms, heard_ms)
        return self._narrator.news(None if finder.unweighed else () if finder.resync else self._belief.tables, now)
