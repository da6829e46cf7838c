"""What Puzzles and Together share: their cards lie face up as goals, and nobody calls them."""

from collections.abc import Iterable
from dataclasses import replace

from podium.games.base import Asked, ButtonPressed, Say, Step
from podium.games.chapito import halts, questions
from podium.games.chapito.blocks import Blocks
from podium.games.chapito.cards import Card
from podium.games.chapito.ringmaster import question_lines, resync_lines
from podium.games.chapito.state import Asking


def told(topic: str, lines: Iterable[Say]) -> list[Say]:
    """One speech, which makes the unspoken lines of its topic stale."""
    return [replace(line, topic=topic) for line in lines]


def card_lines(cards: Iterable[Card], chatty: bool = False) -> list[Say]:
    return [Say("goal.card", {"wanted": card.to_json()}, chatty=chatty) for card in cards]


def is_answer(asking: Asking | None, event: object) -> bool:
    answering = isinstance(event, ButtonPressed) and event.podium in (questions.YES_PODIUM, questions.NO_PODIUM)
    return answering and questions.proposal(asking) is not None


def questioning(asking: Asking | None, event: object, blocks: Blocks, now_ms: int) -> Step[Asking | None]:
    """Puts the tracker's question aloud, and takes its answer from two podiums' buttons."""
    step: Step[Asking | None] = Step(asking)
    if isinstance(event, Asked):
        step = questions.heard(asking, event.question, blocks, now_ms)
    elif asking and isinstance(event, ButtonPressed) and is_answer(asking, event) and asking.was_heard(now_ms):
        step = questions.answered(asking, event.podium == questions.YES_PODIUM, now_ms)
    if step.state == asking:
        return step
    effects = [*step.effects, *(questions.ANSWER_RINGS if questions.proposal(step.state) else [halts.ring(blocks)])]
    effects += resync_lines(asking, step.state, blocks.seen)
    if step.state:
        effects += told("question", question_lines(step.state, blocks.halt is not None))
    return Step(step.state, tuple(effects))
