"""Chooses the one thing to ask the players when the sensors cannot tell."""

from collections.abc import Mapping

from podium.tabletop.events import Evidence, Question
from podium.tabletop.table import PODIUMS
from podium.tracker.belief import Belief
from podium.tracker.charges import Suspicion

_ASK_MISSING_MS = 15_000
_ASK_UNHEARD_MS = 5000  # where a slow podium could not have heard them fall
_ASK_AFTER_GASP_MS = 2000
_ASK_AGAIN_MS = 45_000
_ASK_DROPPED_MS = 15_000  # time to hear the question, and to answer it by a button


def choose(
    belief: Belief, gasp: Suspicion | None, dismissed_ms: int | None, slow: bool, now_ms: int
) -> Question | None:
    """`dismissed_ms` is when the players last said that nothing had fallen."""
    tables, hand = belief.tables, belief.best.hand
    for podium in PODIUMS:
        if any(abs(world.clutter_g(podium)) >= belief.small_g for world in belief.candidates):
            return _clutter(belief, podium)
    if hand:
        lifted_ms = hand[-1].lifted_ms
        due_ms = lifted_ms + (_ASK_UNHEARD_MS if slow else _ASK_MISSING_MS)
        if dismissed_ms and dismissed_ms > lifted_ms:
            due_ms = dismissed_ms + _ASK_AGAIN_MS
        if now_ms >= (min(due_ms, gasp.fall.at_ms + _ASK_AFTER_GASP_MS) if gasp else due_ms):
            return Question("missing", ("held", "fell", "aside"), hand[0].source, blocks=belief.best.in_hand())
        return None
    if gasp and now_ms - gasp.fall.at_ms < _ASK_DROPPED_MS:
        return Question("dropped", ("fell", "nothing"))
    for podium in PODIUMS:
        if len({len(table[podium]) for table in tables}) > 1:
            return _clutter(belief, podium)
    for floor in range(1, len(tables[0].blocks()) + 1 if len(tables) > 1 else 0):
        for podium in PODIUMS:
            blocks = tuple(dict.fromkeys(block for table in tables for block in table[podium][floor - 1 : floor]))
            if len(blocks) > 1:
                return Question("which", blocks, podium, floor, blocks)
    return None


def grounds(question: Question, belief: Belief, gasp: Suspicion | None, weighed_ms: Mapping[str, int]) -> Evidence:
    """Why it is asked. `weighed_ms` is when each podium's weight last changed."""
    podium, grams = str(question.podium), [belief.best.scales.taught_g.get(block, 0.0) for block in question.blocks]
    if question.kind == "dropped" and gasp:
        return gasp.evidence
    if question.kind == "missing":
        return Evidence("lifted", belief.best.hand[0].lifted_ms, podium, sum(grams))
    if question.kind == "which":
        return Evidence("alike", weighed_ms[podium], podium, grams[0])
    if question.kind == "clutter":
        clutter_g = max((world.clutter_g(podium) for world in belief.candidates), key=abs)
        return Evidence("loose", weighed_ms[podium], podium, clutter_g)
    return Evidence("lost", weighed_ms[podium], podium)


def _clutter(belief: Belief, podium: str) -> Question:
    """Has this podium more on it than the shortest of the stacks that it may have?"""
    return Question("clutter", ("accept",), podium, blocks=min((table[podium] for table in belief.tables), key=len))
