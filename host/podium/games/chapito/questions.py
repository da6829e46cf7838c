"""The tracker's questions, put as a chain of yes-or-no ones so that a button can answer them."""

from dataclasses import dataclass, replace

from podium.games.base import Light, PlaySound, Step
from podium.games.chapito import doubts
from podium.games.chapito.blocks import Blocks
from podium.games.chapito.state import Asking, State
from podium.tabletop.events import Correction, Question
from podium.text.errors import Refused

YES_PODIUM, NO_PODIUM = "blue", "yellow"  # as in Body Party. The red podium's button stays Photo!
ANSWER_RINGS = (Light("yes", YES_PODIUM), Light("no", NO_PODIUM))


@dataclass(frozen=True, slots=True)
class YesOrNo:
    """Whether `proposed` is the answer. With no `otherwise`, a no leads to another question."""

    question: Question
    proposed: str
    otherwise: str | None


def asked(asking: Asking | None, question: Question | None, now_ms: int) -> Asking | None:
    if question == (asking and asking.question):
        return asking
    return Asking(question, _after(asking, now_ms)) if question else None


def heard(asking: Asking | None, question: Question | None, blocks: Blocks, now_ms: int) -> Step[Asking | None]:
    """Where a game begins afresh, nobody need find out what stands: it only has to come off."""
    if question and question.kind in ("unstack", "restack") and blocks.rules.afresh:
        return Step(None, (Correction("answer", "done"),) if question.kind == "restack" else ())
    return Step(asked(asking, question, now_ms))


def proposal(asking: Asking | None) -> YesOrNo | None:
    if asking is None:
        return None
    left = _in_asking_order(asking.question)[asking.refused :]
    return YesOrNo(asking.question, left[0], left[1] if len(left) == 2 else None) if len(left) > 1 else None


def answered(asking: Asking | None, yes: bool, now_ms: int) -> Step[Asking | None]:
    put = proposal(asking)
    if put is None or asking is None:
        raise Refused("stale_question")
    if choice := put.proposed if yes else put.otherwise:
        return Step(None, (PlaySound("tap"), Correction("answer", choice)))
    return Step(Asking(put.question, _after(asking, now_ms), asking.refused + 1), (PlaySound("tap"),))


def yes_or_no(state: State) -> YesOrNo | None:
    return None if state.win else proposal(state.asking)


def with_doubt(state: State, now_ms: int) -> State:
    """Which block is which is the game's own question, and waits behind any of the tracker's."""
    if state.asking and state.asking.question.kind != "which":
        return state
    doubt = doubts.open_doubt(state)
    asking = asked(state.asking, doubt.question if doubt else None, now_ms)
    return state if asking is state.asking else replace(state, asking=asking)


def reply(state: State, yes: bool, now_ms: int) -> Step[State]:
    step = answered(None if state.win else state.asking, yes, now_ms)
    choice = next((effect.choice for effect in step.effects if isinstance(effect, Correction)), None)
    if choice and (doubt := doubts.open_doubt(state)) and state.asking and state.asking.question == doubt.question:
        return doubts.answer(state, doubt, choice)
    return Step(replace(state, asking=step.state), step.effects)


def _after(asking: Asking | None, now_ms: int) -> int:
    return max(now_ms, asking.since_ms + 1) if asking else now_ms


def _in_asking_order(question: Question) -> tuple[str, ...]:
    """The last is never asked: it is what is left. So it is one that costs nobody a card."""
    match question.kind:
        case "which":
            return question.answers
        case "missing":
            return ("held", "fell", "aside")
        case "dropped":
            return ("fell", "nothing")
    return ()
