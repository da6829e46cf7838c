"""What the screens may ask of a game of Chapito. A phone acts only for its own seat."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from podium.games.base import Step
from podium.games.chapito import calls, disputes, doubts, penalties, presses, privacy, questions, turns
from podium.games.chapito.cards import Card, Kind
from podium.games.chapito.ledger import HAND_SIZE
from podium.games.chapito.opening import MAX_TARGET
from podium.games.chapito.state import State
from podium.messages import GameAction, Sender
from podium.messages.handlers import Handlers
from podium.messages.kinds import Word
from podium.text.errors import Refused

_ANY_PLAYER = Sender.LAPTOP | Sender.SEAT


class CallPhoto(GameAction):
    """Freezes the table, for cards to be picked afterwards."""

    senders = _ANY_PLAYER
    do: Literal["photo"] = "photo"
    unattended: bool = False  # nobody may be at the laptop to let the table go, so it does that by itself


class Claim(GameAction):
    """Shows cards: by their ids, or face down by their places in the hand, from 0."""

    senders = _ANY_PLAYER
    do: Literal["claim"] = "claim"
    seat: int | None = None  # a phone need not say, and the referee has none
    cards: Annotated[tuple[str, ...], Field(max_length=MAX_TARGET)] = ()
    slots: Annotated[tuple[int, ...], Field(max_length=HAND_SIZE)] = ()


class Press(GameAction):
    """A player's own button, or a tap on their name: the host finds the cards that hold."""

    senders = _ANY_PLAYER
    do: Literal["call"] = "call"
    seat: int | None = None


class Done(GameAction):
    """Closes this screen's frozen tables, or only the one that `seat` pressed for."""

    senders = _ANY_PLAYER
    do: Literal["done"] = "done"
    seat: int | None = None


class Peek(GameAction):
    """Opens a hand on the laptop, or with no seat closes it."""

    do: Literal["peek"] = "peek"
    seat: int | None = None


class Reply(GameAction):
    """To the view's `asking`."""

    do: Literal["reply"] = "reply"
    yes: bool
    question: int | None = None  # its id


class Decide(GameAction):
    """Who stood at the place that the view's `doubt` asks about. With no block, the calls that wait are given up."""

    do: Literal["decide"] = "decide"
    podium: Word | None = None
    floor: int | None = None
    block: Word | None = None


class BeginCheck(GameAction):
    """Opens Check this card."""

    do: Literal["begin_check"] = "begin_check"
    of_last_call: bool = False


class CheckCard(GameAction):
    """With no kind, it makes way for another card."""

    do: Literal["check"] = "check"
    kind: Kind | None = None
    characters: Annotated[tuple[Word, ...], Field(max_length=3)] = ()
    podium: Word | None = None
    floor: int | None = None


class EndCheck(GameAction):
    do: Literal["end_check"] = "end_check"
    award: bool = False  # the call that was checked gets its point after all


class Accept(GameAction):
    do: Literal["accept"] = "accept"


class Foul(GameAction):
    do: Literal["foul"] = "foul"


class SetTurn(GameAction):
    do: Literal["set_turn"] = "set_turn"
    seat: int


class PenaltyAction(GameAction):
    fall: int | None = None  # that of the view's `penalty`


class CancelPenalty(PenaltyAction):
    do: Literal["cancel_penalty"] = "cancel_penalty"


class ReassignPenalty(PenaltyAction):
    do: Literal["reassign_penalty"] = "reassign_penalty"
    seat: int


class ReturnCard(PenaltyAction):
    """Pays the open penalty with this card instead."""

    senders = _ANY_PLAYER
    do: Literal["return_card"] = "return_card"
    card: str


@dataclass(frozen=True, slots=True)
class ActionContext:
    state: State
    phone: int | None  # its seat, or None for the laptop
    now_ms: int


HANDLERS: Handlers[Step[State]] = Handlers()


def act(action: GameAction, request: ActionContext) -> Step[State]:
    if request.phone is not None:
        _seat(request.state, request.phone)
    if request.state.phase == "over" and not isinstance(action, Done | BeginCheck | CheckCard | EndCheck | Decide):
        raise Refused("game_over")
    return HANDLERS[action](action, request)


def judges_table(state: State, action: GameAction, phone: int | None) -> bool:
    """A call does, unless it is made on a table that was frozen before, or is taken on trust."""
    if isinstance(action, BeginCheck):
        return not action.of_last_call
    if state.setup.mode == "trust":
        return False
    if isinstance(action, Claim):
        return calls.freeze_for(state, phone, action.seat) is None
    if isinstance(action, Press):
        shared = state.freeze_of(None)
        return shared is None or state.setup.mode == "hands"
    return isinstance(action, CallPhoto) and state.freeze_of(phone) is None


@HANDLERS.on
def _photo(action: CallPhoto, request: ActionContext) -> Step[State]:
    on_laptop_ms = calls.PICKING_MS if action.unattended else None
    lasts_ms = on_laptop_ms if request.phone is None else calls.PHONE_FREEZE_MS
    return calls.freeze(request.state, request.phone, request.now_ms, lasts_ms)


@HANDLERS.on
def _claim(action: Claim, request: ActionContext) -> Step[State]:
    state = request.state
    if not action.cards and not action.slots:
        raise Refused("bad_request", field="cards")
    seat = _caller(action.seat, request) if state.players else None
    if seat is not None and request.phone is None:
        privacy.check_on_laptop(state, seat)
    hand = state.ledger.hands[seat] if seat is not None and state.ledger.hands else ()
    if any(slot not in range(len(hand)) for slot in action.slots):
        raise Refused("not_in_hand")
    cards = [*(state.card(card).id for card in action.cards), *(hand[slot] for slot in action.slots)]
    lasts_ms = calls.PICKING_MS if request.phone is None else calls.PHONE_FREEZE_MS
    return calls.claim(state, request.phone, seat, cards, request.now_ms, lasts_ms)


@HANDLERS.on
def _press(action: Press, request: ActionContext) -> Step[State]:
    return presses.press(request.state, _caller(action.seat, request), request.now_ms)


@HANDLERS.on
def _done(action: Done, request: ActionContext) -> Step[State]:
    freezes = calls.freezes_on(request.state, request.phone)
    return Step(calls.unfreeze(request.state, *(each for each in freezes if action.seat in (None, each.owner))))


@HANDLERS.on
def _peek(action: Peek, request: ActionContext) -> Step[State]:
    seat = None if action.seat is None else _seat(request.state, action.seat)
    state = calls.prolonged(request.state, None, request.now_ms + calls.PICKING_MS)
    return Step(privacy.peek(state, seat, request.now_ms))


@HANDLERS.on
def _reply(action: Reply, request: ActionContext) -> Step[State]:
    asking = request.state.asking
    if action.question not in (None, asking and asking.since_ms):
        raise Refused("stale_question")
    return questions.reply(request.state, action.yes, request.now_ms)


@HANDLERS.on
def _decide(action: Decide, request: ActionContext) -> Step[State]:
    state = request.state
    if action.block is None and state.calling.calls:
        return calls.give_up(state)
    doubt = doubts.open_doubt(state)
    if doubt is None or doubt.place != (action.podium, action.floor) or action.block not in doubt.question.answers:
        raise Refused("nothing_to_decide")
    return doubts.answer(state, doubt, action.block)


@HANDLERS.on
def _begin_check(action: BeginCheck, request: ActionContext) -> Step[State]:
    return Step(disputes.begin(request.state, action.of_last_call, request.now_ms))


@HANDLERS.on
def _check(action: CheckCard, request: ActionContext) -> Step[State]:
    card = Card("", action.kind, action.characters, action.podium, action.floor) if action.kind else None
    return Step(disputes.with_card(request.state, card))


@HANDLERS.on
def _end_check(action: EndCheck, request: ActionContext) -> Step[State]:
    return (
        disputes.award(request.state, request.now_ms) if action.award else Step(request.state.with_screens(check=None))
    )


@HANDLERS.on
def _accept(action: Accept, request: ActionContext) -> Step[State]:
    return turns.accept(request.state, request.now_ms)


@HANDLERS.on
def _foul(action: Foul, request: ActionContext) -> Step[State]:
    return turns.foul(request.state, request.now_ms)


@HANDLERS.on
def _set_turn(action: SetTurn, request: ActionContext) -> Step[State]:
    return turns.set_turn(request.state, _seat(request.state, action.seat))


@HANDLERS.on
def _cancel_penalty(action: CancelPenalty, request: ActionContext) -> Step[State]:
    return penalties.cancel(request.state, action.fall, request.now_ms)


@HANDLERS.on
def _reassign_penalty(action: ReassignPenalty, request: ActionContext) -> Step[State]:
    return penalties.reassign(request.state, action.fall, _seat(request.state, action.seat), request.now_ms)


@HANDLERS.on
def _return_card(action: ReturnCard, request: ActionContext) -> Step[State]:
    return penalties.return_instead(request.state, action.fall, action.card, request.phone)


def _caller(named: int | None, request: ActionContext) -> int:
    seat = _seat(request.state, request.phone if named is None else named)
    if request.phone not in (None, seat):
        raise Refused("not_your_seat")
    return seat


def _seat(state: State, seat: int | None) -> int:
    if seat is None or seat not in state.seats:
        raise Refused("no_such_seat")
    return seat
