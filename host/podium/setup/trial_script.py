"""What the trial run asks of the builder, and how the referee is marked on each task."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from podium.tabletop.events import Question, Tables
from podium.tabletop.table import PODIUMS, Stack, Table

TaskKind = Literal["gentle", "firm", "carry", "bump", "topple", "tidy"]
Mark = Literal["right", "asked", "wrong", "missed", "charged"]


class TrialTask(NamedTuple):
    kind: TaskKind
    podium: str
    blocks: Stack  # those that are handled
    after: Table | None  # nobody knows what a topple leaves standing


def script(grams: Mapping[str, float]) -> list[TrialTask]:
    """One stack visits every podium, so that a scale's error can be told from a block's.

    It is made of the three blocks that are least like any other, so that twins do not spoil the marks.
    """

    def gap_g(block: str) -> float:
        return min(abs(grams[block] - grams[other]) for other in grams if other != block)

    stack = tuple(sorted(sorted(grams, key=gap_g)[-3:], key=lambda block: -grams[block]))
    first, second, last = PODIUMS

    def standing(podium: str, count: int = len(stack)) -> Table:
        return Table().with_stack(podium, stack[:count])

    return [
        TrialTask("gentle", first, stack[:1], standing(first, 1)),
        TrialTask("firm", first, stack[1:2], standing(first, 2)),
        TrialTask("gentle", first, stack[2:], standing(first)),
        TrialTask("carry", second, stack, standing(second)),
        TrialTask("carry", last, stack, standing(last)),
        TrialTask("bump", last, (), standing(last)),
        TrialTask("topple", last, stack[1:], None),
        TrialTask("tidy", last, (), Table()),
    ]


def mark(task: TrialTask, charged: bool, tables: Tables, question: Question | None) -> Mark:
    """From whether the referee called a fall during the task, and what it believed and asked at the end."""
    asks_of_a_fall = question is not None and "fell" in question.answers
    if task.kind == "topple":
        return "right" if charged else "asked" if asks_of_a_fall else "missed"
    if charged:
        return "charged"
    if task.after not in tables:
        return "wrong"
    return "asked" if len(tables) > 1 or (asks_of_a_fall and task.kind != "tidy") else "right"


def passes(marks: Sequence[Mark]) -> bool:
    """A fall called for nothing is never forgiven. One other slip is, since a press or a tap mends it."""
    return "charged" not in marks and sum(each in ("wrong", "missed") for each in marks) < 2
