"""Chapito as the session sees it: each input goes to its rule, and then whatever was waiting for it goes on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from podium.games.base import (
    Asked,
    ButtonPressed,
    CardShown,
    Game,
    Handling,
    Hush,
    Light,
    Remember,
    SecretSeats,
    Step,
    Summary,
    Unwatched,
)
from podium.games.chapito import (
    actions,
    calls,
    halts,
    judge,
    moments,
    penalties,
    presses,
    privacy,
    questions,
    real_cards,
    ringmaster,
    saving,
    turns,
)
from podium.games.chapito.cards import Card
from podium.games.chapito.judge import Change
from podium.games.chapito.migrations import MIGRATIONS
from podium.games.chapito.narration import ChapitoNarration
from podium.games.chapito.offer import read_terms
from podium.games.chapito.opening import StartForm, new_game
from podium.games.chapito.state import State, then
from podium.games.chapito.view import ChapitoView, view
from podium.messages import GameAction
from podium.storage.codec import Json
from podium.tabletop.events import Fell, Lifted, Status


class Chapito(Game[State]):
    record = saving.StoredGame
    fixed = "setup"
    migrations = MIGRATIONS
    form = StartForm
    actions = tuple(model for model in actions.HANDLERS if issubclass(model, GameAction))
    view_model = ChapitoView
    narration = ChapitoNarration()

    def recall(self, setup: StartForm, remembered: Callable[[str], object]) -> StartForm:
        fairness = tuple(terms or read_terms(remembered(name)) for name, terms in setup.fairness_by_name())
        return setup.model_copy(update={"fairness": fairness})

    def options(self, state: State) -> Json:
        setup = state.setup
        options = {"mode": setup.mode, "easy": setup.easy}
        scoring = {"target": setup.target, "rest_buttons": setup.rest_buttons} if state.players else {}
        return {**options, **scoring, **({"open_hands": setup.open_hands} if setup.mode == "hands" else {})}

    def start(self, setup: StartForm, deck: Sequence[Card], seed: int, now_ms: int) -> Step[State]:
        state = new_game(setup, deck, seed)
        if not state.players:
            return Step(state, (Light("idle"),))
        chosen = ((name, terms) for name, terms in setup.fairness_by_name() if terms)
        kept = (Remember(name, terms.model_dump(exclude_defaults=True)) for name, terms in chosen)
        return Step(state, (*turns.show_turn(state).effects, *ringmaster.opening(state), *kept))

    def act(self, state: State, action: GameAction, seat: int | None, now_ms: int) -> Step[State]:
        step = actions.act(action, actions.ActionContext(calls.expire_freezes(state, now_ms), seat, now_ms))
        return _go_on(state, step, now_ms)

    def sense(self, state: State, event: Any, now_ms: int) -> Step[State]:
        return _go_on(state, _sense(state, event, now_ms), now_ms)

    def tick(self, state: State, now_ms: int) -> Step[State]:
        return _go_on(state, Step(calls.expire_freezes(state, now_ms)), now_ms)

    def undo(self, state: State, earlier: State, now_ms: int) -> Step[State]:
        """Cards and scores go back. The blocks stay where they are, and so does the turn once play has gone on."""
        state = state.without_win() if state.win else state
        if earlier.win:
            state = state.won(replace(earlier.win, called_ms=now_ms))
        state = replace(
            state.with_calling(judged=()).with_screens(peek=None, last_call=None, check=None),
            ledger=state.ledger.rewound_to(earlier.ledger),
            falls=earlier.falls,
            penalty=earlier.penalty,
            rests_until=earlier.rests_until,
            turn=earlier.turn if state.moves == earlier.moves else state.turn,
        )
        return _undone(state)

    def undo_fix(self, state: State, earlier: State, now_ms: int) -> Step[State]:
        """The verdicts given since then stay given."""
        return _undone(replace(state, blocks=earlier.blocks, turn=earlier.turn, moves=earlier.moves))

    def judges_table(self, state: State, action: GameAction, seat: int | None) -> bool:
        return actions.judges_table(state, action, seat)

    def asks_which(self, state: State) -> bool:
        return False  # `doubts` asks, and about the table of the call

    def handling(self, state: State) -> Handling:
        return "carrying" if state.phase == "watching" else "mending" if state.win else state.blocks.handling

    def peek(self, state: State) -> object:
        return state.screens.peek

    def without_peek(self, state: State) -> State:
        return state.with_screens(peek=None)

    def view(self, state: State, seat: int | None) -> ChapitoView:
        return view(state, seat)

    def summary(self, state: State) -> Summary:
        names, scores = tuple(player.name for player in state.players), tuple(map(state.score, state.seats))
        return Summary(names, scores, state.falls, state.winners() if state.phase == "over" else ())

    def to_record(self, state: State) -> saving.StoredGame:
        return saving.to_record(state)

    def from_record(self, record: saving.StoredGame) -> State:
        return saving.from_record(record)


def _undone(state: State) -> Step[State]:
    turn = [state.announce("turn", state.turn)] if state.players else []
    return Step(state, (Hush(), *_rings(state), *turn, *ringmaster.undone(state)))


def _sense(state: State, event: Any, now_ms: int) -> Step[State]:
    if isinstance(event, Lifted):
        state = moments.noting_lift(state, event)
    step = _judged(state, event, now_ms)
    return then(step, partial(_follow, event=event, now_ms=now_ms))


def _judged(state: State, event: object, now_ms: int) -> Step[State]:
    """With no players, or once somebody has won, nothing is a move and nothing is penalised."""
    if state.phase == "playing":
        return turns.ruled(state, judge.hear(state.blocks, event, state.turn), now_ms)
    blocks = judge.watch(state.blocks, event)
    state = replace(state, blocks=judge.as_seen(blocks) if isinstance(event, Change) and not blocks.halt else blocks)
    # Blocks that are only missing make no noise: with no players, anybody may put them away.
    crashed = isinstance(event, Fell) and event.counts and event.by != "missing" and not state.players
    return penalties.crash(state) if crashed else Step(state)


def _follow(state: State, event: Any, now_ms: int) -> Step[State]:
    """What an event means to the calls and the questions."""
    if isinstance(event, Change):
        return Step(moments.following(state, event))
    match event:
        case Status():
            step = real_cards.read_presses(state if event.settling else moments.at_rest(state), event)
            return then(step, partial(calls.judge_waiting, status=event))
        case Unwatched():
            return Step(moments.unwatched(state).with_screens(peek=None))
        case SecretSeats():  # a phone that comes or goes draws everybody's eyes to the screen
            return Step(state.with_screens(secret=event.seats, peek=None))
        case Asked():
            heard = questions.heard(state.asking, event.question, state.blocks, now_ms)
            return Step(replace(state, asking=heard.state), heard.effects)
        case ButtonPressed() if state.phase != "over":
            return presses.podium_pressed(state, event.podium, now_ms)
        case CardShown() if state.setup.mode != "hands" and state.phase != "over":
            return calls.card_shown(state, event.card_id, now_ms)
    return Step(state)


def _go_on(before: State, step: Step[State], now_ms: int) -> Step[State]:
    step = then(step, calls.judge_waiting)
    step = then(step, partial(calls.finish_if_due, now_ms=now_ms))
    return _presented(before, replace(step, state=questions.with_doubt(step.state, now_ms)), now_ms)


def _presented(before: State, step: Step[State], now_ms: int) -> Step[State]:
    """Adds what follows from any change: the ringmaster's lines, the rings of a question, and a hand that closes."""
    state = privacy.close_stale_peek(before, step.state, now_ms)
    if state == before:
        state = before  # the session saves each new object
        if not step.effects:
            return Step(before)
    asks, asked = questions.yes_or_no(state) is not None, questions.yes_or_no(before) is not None
    relit = any(isinstance(effect, Light) and effect.podium is None for effect in step.effects)
    rings = _rings(state) if asks != asked and not relit else questions.ANSWER_RINGS if asks and relit else ()
    return Step(state, (*step.effects, *rings, *ringmaster.lines(before, step)), step.undoable)


def _rings(state: State) -> tuple[Light, ...]:
    """As they are when nothing has just happened."""
    ring = halts.ring(state.blocks) if state.players else Light("idle")
    return (ring, *(questions.ANSWER_RINGS if questions.yes_or_no(state) else ()))
