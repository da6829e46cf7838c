"""A call with real cards is one press, which names a player and no card.

The press freezes the table for its player. Once the podiums have told all that came before it, the press is read.
On trust it is a point. Otherwise the deck says which cards it can mean: with none it is wrong, one is called at once,
and of several the player picks theirs.
"""

from dataclasses import replace
from functools import partial

from podium.games.base import PlaySound, Step
from podium.games.chapito import calls, moments
from podium.games.chapito.cards import HOLDS, Card, Verdict
from podium.games.chapito.state import Call, CallMoment, Freeze, State, then
from podium.tabletop.events import Status

SAME_CALL_MS = 2000  # a player who presses again this soon is cheering, and has no second card


def press(state: State, seat: int, now_ms: int) -> Step[State]:
    shared = state.freeze_of(None)
    if shared and shared.card:  # it says whose the tagged card is
        state = calls.with_freeze(state, replace(shared, expires_ms=now_ms + calls.HANDS_FREE_MS))
        return calls.claim(state, None, seat, [shared.card], now_ms, calls.HANDS_FREE_MS)
    if _is_calling(state, seat, now_ms):
        return Step(state)
    moment = shared.moment if shared else calls.live_moment(state, now_ms)
    pressed = Freeze(seat, moment, now_ms + calls.PICKING_MS, one_press=True, unread_since_ms=now_ms)
    return Step(calls.with_freeze(calls.used_shared_freeze(state, now_ms), pressed))


def read_presses(state: State, status: Status) -> Step[State]:
    """A press can overtake the word of a set-down, and on the table before it would mean other cards."""
    step = Step(state)
    broken = any(fault != "silent" for _, fault in status.faults)  # a silent podium catches up
    for pressed in state.calling.freezes:
        if pressed.unread_since_ms is None:
            continue
        heard = not pressed.moment.settling and status.known_until_ms >= pressed.moment.t_ms
        call = Call(pressed.owner, None, pressed.moment, pressed.unread_since_ms, "one_press")
        if heard or broken or (status.faults and state.setup.mode == "trust"):
            step = then(step, partial(_read, pressed=pressed, call=call, heard=heard))
    return step


def cards_on_offer(state: State, frozen: Freeze) -> list[Card]:
    """Those that may hold. With none, those that the host has just given to another player, perhaps in error."""
    return _matches(state, frozen.moment) or list(map(state.card, calls.contested(state, frozen.owner, frozen.moment)))


def _is_calling(state: State, seat: int, now_ms: int) -> bool:
    own = state.freeze_of(seat)
    if own and own.one_press and (own.moment.table.untouched or state.win or now_ms - own.moment.t_ms < SAME_CALL_MS):
        return True
    waits = any((call.seat, call.way) == (seat, "one_press") for call in state.calling.calls)
    return waits or any(photo.seat == seat and now_ms - photo.t_ms < SAME_CALL_MS for photo in calls.by_press(state))


def _read(state: State, pressed: Freeze, call: Call, heard: bool) -> Step[State]:
    state = calls.unfreeze(state, pressed)
    if pressed.moment.spoiled:
        return calls.conclude(state, call, Verdict("halted"))
    if state.setup.mode == "trust":
        return calls.conclude(state, call, HOLDS)
    if not heard or not pressed.moment.table.candidates:
        return calls.conclude(state, call, Verdict("undecided"))
    matches = _matches(state, pressed.moment)
    if len(matches) == 1 and all(other.card != matches[0].id for other in state.calling.calls):
        waiting = state.with_calling(calls=(*state.calling.calls, replace(call, card=matches[0].id)))
        return calls.judge_waiting(waiting)
    if matches or calls.contested(state, call.seat, call.moment):
        return Step(calls.with_freeze(state, replace(pressed, unread_since_ms=None)), (PlaySound("tap"),))
    return calls.conclude(state, call, Verdict("no_match"))


def _matches(state: State, moment: CallMoment) -> list[Card]:
    scored = {photo.card for photo in state.ledger.album}
    return [card for card in state.setup.deck if card.id not in scored and moments.may_hold(moment, card)]
