"""The trial run: the builder follows a script while a referee that has not read it says what happened.

The gauges alone tell when a task has been done, so a referee that goes wrong cannot hold up the run.
"""

from dataclasses import replace
from itertools import pairwise
from statistics import median
from typing import Literal

from podium.doctor.findings import Finding
from podium.messages import Action, View
from podium.recordings.blackbox import BlackBox
from podium.recordings.labels import Label
from podium.setup.boards import FindingView, shown
from podium.setup.context import LEARNABLE_SHARE, Procedure, SetupAction, SetupContext
from podium.setup.finish import PodiumFindings
from podium.setup.readiness import agrees
from podium.setup.teaching import Insist
from podium.setup.trial_script import Mark, TaskKind, TrialTask, mark, passes, script
from podium.tabletop.events import Correction, Fell, TableEvent
from podium.tabletop.readings import Reading, Resumed
from podium.tabletop.table import PODIUMS, Stack, Table
from podium.text.errors import Refused
from podium_fw.sensed import Motion

_SLACK_G = 1.5
_STILL_MS: dict[TaskKind, int] = {"bump": 3000, "topple": 3000, "tidy": 2500}  # time for the referee to speak
_PLACED_MS = 1500
_PATIENCE_MS = 7000  # with a referee that has yet to see the move


class StartTrial(SetupAction):
    do: Literal["start_trial"] = "start_trial"


class TaskView(View):
    kind: TaskKind
    podium: str
    blocks: Stack
    after: Table | None
    mark: Mark | None


class Surprise(View):
    """A podium bears another weight than the task should leave on it."""

    podium: str
    grams: float
    expected_g: float


class TrialResult(View):
    passed: bool
    podiums: list[PodiumFindings]
    misweighed: list[str]


class TrialPage(View):
    tasks: list[TaskView]
    doing: int | None
    surprise: Surprise | None
    result: TrialResult | None


class _Run:
    """One go through the script."""

    def __init__(self, context: SetupContext, now_ms: int) -> None:
        kit = context.kit
        self.grams = {name: block.grams for name, block in kit.blocks.items()}
        self.tasks = script(self.grams)
        self.marks: list[Mark] = []
        self.loads_g = [dict.fromkeys(PODIUMS, 0.0)]  # before the first task, and after each
        self.times_ms = [now_ms]
        self.surprise: Surprise | None = None
        self.vouched = False  # the builder has said that the blocks stand as asked, whatever the scales say
        self.box = BlackBox(kit.blocks, Table(), kit.table_gain, context.experience.learnt)
        self._gauges = context.gauges
        self._zeros_g = {podium: gauge.weight_g or 0 for podium, gauge in self._gauges.items()}
        self._charged = self._stirred = False
        for podium in PODIUMS:
            self.feed(Reading(podium, now_ms, Resumed()), now_ms)
            context.hub.snapshot(podium, now_ms)

    @property
    def task(self) -> TrialTask | None:
        return self.tasks[len(self.marks)] if len(self.marks) < len(self.tasks) else None

    def feed(self, reading: Reading, now_ms: int) -> None:
        self._stirred |= isinstance(reading.message, Motion)
        self._hear(self.box.feed(reading, now_ms))

    def tick(self, task: TrialTask, now_ms: int) -> None:
        self._hear(self.box.tick(now_ms))
        self.surprise = None
        still_ms = min(now_ms - self.times_ms[-1], *(gauge.steady_ms for gauge in self._gauges.values()))
        if still_ms < _STILL_MS.get(task.kind, _PLACED_MS) or not self._seems_done(task):
            return
        self.surprise = None if self.vouched or task.kind == "tidy" else self._surprise(task)
        if self.surprise is None and (self._mark(task) != "wrong" or still_ms >= _PATIENCE_MS):
            self.end_task(task, now_ms)

    def end_task(self, task: TrialTask, now_ms: int) -> None:
        """The referee is then told the truth, so that one mistake is not marked twice."""
        self.marks.append(self._mark(task))
        if self.marks[-1] != "right":
            self.box.correct(Correction("fall") if task.after is None else Correction("set", table=task.after), now_ms)
        self.loads_g.append(self._loads_g())
        self.times_ms.append(now_ms)
        self._charged = self._stirred = False
        self.surprise = None

    def weight_g(self, blocks: Stack) -> float:
        return sum(self.grams[block] for block in blocks)

    def labels(self) -> list[Label]:
        return [
            Label(task.kind, start_ms, end_ms, fell=task.after is None, table=task.after)
            for task, (start_ms, end_ms) in zip(self.tasks, pairwise(self.times_ms), strict=True)
        ]

    def _mark(self, task: TrialTask) -> Mark:
        return mark(task, self._charged, self.box.tracker.tables, self.box.tracker.question)

    def _hear(self, events: list[TableEvent]) -> None:
        self._charged |= any(isinstance(event, Fell) for event in events)

    def _loads_g(self) -> dict[str, float]:
        return {podium: (gauge.weight_g or 0) - self._zeros_g[podium] for podium, gauge in self._gauges.items()}

    def _seems_done(self, task: TrialTask) -> bool:
        before_g, now_g = self.loads_g[-1], self._loads_g()
        some_g = min(self.grams.values()) / 2
        if task.kind == "bump":
            return self._stirred
        if task.kind == "topple":
            return self._charged or now_g[task.podium] < before_g[task.podium] - some_g
        if task.kind == "tidy":
            return max(now_g.values()) < some_g
        return any(now_g[podium] > before_g[podium] + some_g for podium in PODIUMS)

    def _surprise(self, task: TrialTask) -> Surprise | None:
        loads_g = self._loads_g()
        for podium, stack in task.after.items() if task.after else ():
            expected_g = self.weight_g(stack)
            if abs(loads_g[podium] - expected_g) > max(_SLACK_G, LEARNABLE_SHARE * expected_g):
                return Surprise(podium=podium, grams=round(loads_g[podium], 1), expected_g=round(expected_g, 1))
        return None


class Trial(Procedure):
    actions = (StartTrial, Insist)

    def __init__(self, context: SetupContext) -> None:
        super().__init__(context)
        self._run: _Run | None = None
        self._result: TrialResult | None = None

    @property
    def has_begun(self) -> bool:
        return self._run is not None

    def act(self, action: Action, now_ms: int) -> None:
        context, run = self.context, self._run
        if isinstance(action, StartTrial):
            if context.step_left(now_ms) in ("boards", "scales") or not context.kit.complete:
                raise Refused("not_set_up")
            if any(gauge.loaded or gauge.weight_g is None for gauge in context.gauges.values()):
                raise Refused("setup_not_empty")
            self._run, self._result = _Run(context, now_ms), None
        elif run and (task := run.task) and (run.surprise or task.kind == "bump"):
            run.vouched |= run.surprise is not None
            run.end_task(task, now_ms)
            self.tick(now_ms)

    def feed(self, reading: Reading, now_ms: int) -> None:
        if self._run and self._run.task:
            self._run.feed(reading, now_ms)

    def tick(self, now_ms: int) -> None:
        if (run := self._run) and run.task:
            run.tick(run.task, now_ms)
        if run and not (run.task or self._result):
            self._result = self._conclude(run, now_ms)

    def view(self, now_ms: int) -> TrialPage:
        run = self._run
        if run is None:
            return TrialPage(tasks=[], doing=None, surprise=None, result=None)
        marks = [*run.marks, *[None] * (len(run.tasks) - len(run.marks))]
        return TrialPage(
            tasks=[TaskView(**task._asdict(), mark=each) for task, each in zip(run.tasks, marks, strict=True)],
            doing=len(run.marks) if run.task else None,
            surprise=run.surprise,
            result=self._result,
        )

    def _conclude(self, run: _Run, now_ms: int) -> TrialResult:
        context, boards = self.context, self.context.hub.podiums(now_ms)
        gains = _gains(run, [podium for podium, proof in context.proofs(now_ms).items() if not proof.rubs])
        miscounted = [podium for podium, gain in gains.items() if abs(gain - 1) > LEARNABLE_SHARE]
        built_on = run.tasks[0].podium
        trusted = built_on in gains and built_on in boards and agrees(context.kit, boards[built_on])
        misweighed = _misweighed(run, gains[built_on]) if trusted else []
        context.disprove([boards[podium].id for podium in miscounted])
        context.keep(replace(context.kit, misweighed=context.kit.misweighed | set(misweighed)))

        passed = passes(run.marks) and len(gains) == len(PODIUMS) and not (miscounted or misweighed)
        context.experience.learn(run.box.tracker.learnt)
        context.experience.end_trial(passed)
        context.keep_trial(run.labels(), now_ms, run.box)

        found = {each.board.colour: list(each.findings) for each in context.checkups(now_ms) if each.board.playing}
        for podium in miscounted:
            found[podium].append(Finding("miscounted", {"percent": round(abs(gains[podium] - 1) * 100)}))
        for advice in run.box.tracker.advice:
            if not (misweighed and advice.advice == "rubs"):  # such a block misses its weight as friction does
                found[advice.podium] = found.get(advice.podium) or [Finding(advice.advice)]
        podiums = [PodiumFindings(podium=podium, findings=news) for podium in found if (news := _news(found[podium]))]
        return TrialResult(passed=passed, podiums=podiums, misweighed=misweighed)


def _news(findings: list[Finding]) -> list[FindingView]:
    return shown([finding for finding in findings if finding.code != "reboots"])  # boards get plugged in during set-up


def _gains(run: _Run, podiums: list[str]) -> dict[str, float]:
    """What each podium read for the whole stack, against the others. Between two, the taught weights decide."""
    stack = max((task.blocks for task in run.tasks), key=len)
    shares = {
        task.podium: loads_g[task.podium] / run.weight_g(stack)
        for task, loads_g in zip(run.tasks, run.loads_g[1:], strict=True)
        if task.after and task.after[task.podium] == stack and task.podium in podiums
    }
    usual = median([*shares.values(), 1.0] if len(shares) % 2 == 0 else shares.values())
    return {podium: share / usual for podium, share in shares.items()} if usual > 0 else {}


def _misweighed(run: _Run, gain: float) -> list[str]:
    """If all three blocks are off, as after a damp month, so are the other six."""
    steps_g = {
        task.blocks[0]: (after_g[task.podium] - before_g[task.podium]) / gain
        for task, before_g, after_g in zip(run.tasks, run.loads_g, run.loads_g[1:], strict=False)
        if task.kind in ("gentle", "firm")
    }
    off = [block for block, grams in steps_g.items() if abs(grams / run.grams[block] - 1) > LEARNABLE_SHARE]
    return list(run.grams) if len(off) == len(steps_g) else off
