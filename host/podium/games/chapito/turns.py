"""What the judge's rulings mean in Chapito: whose turn it is, and who pays (C2, C10, C17)."""

from dataclasses import replace
from functools import partial

from podium.games.base import Hush, Light, PlaySound, Step
from podium.games.chapito import halts, judge, penalties
from podium.games.chapito.judge import Ruled, Ruling
from podium.games.chapito.setup import JINGLES
from podium.games.chapito.state import State, then
from podium.tabletop.events import Correction
from podium.text.errors import Refused


def show_turn(state: State) -> Step[State]:
    jingle = JINGLES[state.players[state.turn].emblem]
    return Step(state, (PlaySound(jingle), Light("turn"), state.announce("turn", state.turn)))


def ruled(state: State, outcome: Ruled, now_ms: int) -> Step[State]:
    blocks, rulings = outcome
    step = Step(state if blocks is state.blocks else replace(state, blocks=blocks))
    for ruling in rulings:
        step = then(step, partial(_follow, ruling=ruling, now_ms=now_ms))
    return step


def accept(state: State, now_ms: int) -> Step[State]:
    if state.win:
        raise Refused("nothing_to_accept")
    step = ruled(state, judge.accept(state.blocks, state.turn), now_ms)
    if not state.blocks.rules.illegal:
        step = show_turn(step.state)
    return Step(step.state, (Hush(), Correction("accept"), *step.effects))


def can_foul(state: State) -> bool:
    return state.phase == "playing" and judge.can_foul(state.blocks)


def foul(state: State, now_ms: int) -> Step[State]:
    if not can_foul(state):
        raise Refused("nothing_to_take_back")
    step = ruled(state, judge.foul(state.blocks), now_ms)
    return Step(step.state, (Hush(), *step.effects))


def set_turn(state: State, seat: int) -> Step[State]:
    return then(Step(replace(state, turn=seat), (Hush(),), "correction"), show_turn)


def _follow(state: State, ruling: Ruling, now_ms: int) -> Step[State]:
    match ruling.kind:
        case "moved":
            return show_turn(replace(state, turn=state.next_seat(ruling.seat), moves=state.moves + 1))
        case "taken_back":
            state = replace(state, turn=ruling.seat, moves=state.moves + 1)
            return Step(state, (state.announce("turn", state.turn),))
        case "fell":
            return penalties.charge(state, ruling)
        case "never_fell":
            return penalties.reprieve(state, ruling, now_ms)
        case "halted":
            return Step(state, halts.alarm(state.blocks))
        case "resumed":
            return Step(state, (Light("turn"),))
