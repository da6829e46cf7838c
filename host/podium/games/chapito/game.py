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
    Hush,
    Light,
    Remember,
    Ring,
    SecretSeats,
    Step,
    Summary,
    Unwatched,
)
from podium.games.chapito import (
    actions,
    calls,
    falls,
    moments,
    presses,
    privacy,
    questions,
    real_cards,
    ringmaster,
    saving,
    turns,
)
from podium.games.chapito.cards import Card
from podium.games.chapito.migrations import MIGRATIONS
from podium.games.chapito.narration import ChapitoNarration
from podium.games.chapito.offer import read_terms
from podium.games.chapito.opening import StartForm, new_game
from podium.games.chapito.past_table import Change
from podium.games.chapito.phases import PHASES
from podium.games.chapito.state import State, then
from podium.games.chapito.view import ChapitoView, view
from podium.messages import GameAction
from podium.storage.codec import Json
from podium.tabletop.events import Corrected, Fell, Lifted, Placed, Removed, Status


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
        effects = (Hush(), *_rings(state), state.announce("turn", state.turn), *ringmaster.undone(state))
        return Step(state, effects)

    def judges_table(self, state: State, action: GameAction, seat: int | None) -> bool:
        return actions.judges_table(state, action, seat)

    def asks_which(self, state: State) -> bool:
        return False  # `doubts` asks, and about the table of the call

    def awaits_blocks(self, state: State) -> bool:
        return bool(state.blocks.lifts) or state.phase == "watching"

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


def _sense(state: State, event: Any, now_ms: int) -> Step[State]:
    match event:
        case Lifted() | Placed() | Removed() | Fell() | Corrected():
            return _table_changed(state, event)
        case Status():
            state = turns.following(state, event)
            step = real_cards.read_presses(state if event.settling else moments.at_rest(state), event)
            return then(step, partial(calls.judge_waiting, status=event))
        case Unwatched():
            return Step(turns.unwatched(moments.unwatched(state)).with_screens(peek=None))
        case SecretSeats():  # a phone that comes or goes draws everybody's eyes to the screen
            return Step(state.with_screens(secret=event.seats, peek=None))
        case Asked():
            return Step(replace(state, asking=questions.asked(state.asking, event.question, now_ms)))
        case ButtonPressed() if state.phase != "over":
            return presses.podium_pressed(state, event.podium, now_ms)
        case CardShown() if state.setup.mode != "hands" and state.phase != "over":
            return calls.card_shown(state, event.card_id, now_ms)
    return Step(state)


def _table_changed(state: State, change: Change) -> Step[State]:
    if isinstance(change, Lifted):
        state = moments.noting_lift(state, change)
    if isinstance(change, Placed):
        state = state.with_blocks(settling=False)
    step = _apply_rules(state, change) if PHASES[state.phase].refereed else _only_watch(state, change)
    state = step.state.with_blocks(known=change.tables[0] if change.tables else state.blocks.known)
    return replace(step, state=moments.following(state, change))


def _apply_rules(state: State, change: Change) -> Step[State]:
    match change:
        case Lifted():
            return turns.lifted(state, change)
        case Placed():
            return then(falls.take_back_if_never_fell(state, change), partial(turns.placed, event=change))
        case Removed():
            return turns.removed(state, change)
        case Fell():
            return falls.fell(state, change)
        case Corrected():
            return turns.corrected(state, change)


def _only_watch(state: State, change: Change) -> Step[State]:
    """With no players, or once somebody has won, nothing is a move and nothing is penalised."""
    if isinstance(change, Fell) and state.phase == "watching":
        return falls.crashed(state, change)
    return Step(state.with_blocks(tables=change.tables, lifts=(), played=None, previous_move=None, left_as=()))


def _go_on(before: State, step: Step[State], now_ms: int) -> Step[State]:
    step = then(step, turns.end_halt_if_restored)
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
    idle = state.phase in ("watching", "clearing", "moved")
    ring: Ring = "illegal" if state.halt and state.halt.illegal else "idle" if idle else "turn"
    return (Light(ring), *(questions.ANSWER_RINGS if questions.yes_or_no(state) else ()))
