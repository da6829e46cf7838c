"""Calls with no hand on the laptop: a player's own button, and the podiums' buttons."""

from dataclasses import replace

from podium.games.base import Step
from podium.games.chapito import calls, moments, questions, real_cards, ringmaster
from podium.games.chapito.state import Call, State
from podium.text.errors import Refused


def press(state: State, seat: int, now_ms: int) -> Step[State]:
    """Every card of the hand is called, and only those that hold are shown."""
    if state.setup.mode != "hands":
        return real_cards.press(state, seat, now_ms)
    if moves := state.rest_left(seat):
        return Step(state, (ringmaster.still_resting(state, seat, moves),))
    waiting = {call.card: call for call in state.calling.calls if (call.seat, call.way) == (seat, "one_press")}
    made = []
    for card in state.ledger.hands[seat]:
        call = Call(seat, card, calls.moment_for(state, seat, card, now_ms), now_ms, "one_press")
        keeps_its_table = card in waiting and not moments.holds(call.moment, state.card(card))
        made.append(replace(waiting[card], t_ms=now_ms) if keeps_its_table else call)
    state = calls.prolonged(state, None, now_ms + calls.HANDS_FREE_MS)
    # A card that the player showed by name, and that still waits, keeps that call.
    shown = tuple(call for call in state.calling.calls if call not in waiting.values())
    fresh = tuple(call for call in made if all(other.card != call.card for other in shown))
    return Step(state.with_calling(calls=shown + fresh))


def podium_pressed(state: State, podium: str, now_ms: int) -> Step[State]:
    if state.asking and questions.yes_or_no(state) and podium in (questions.YES_PODIUM, questions.NO_PODIUM):
        if not state.asking.was_heard(now_ms):
            return Step(state)
        return questions.reply(state, podium == questions.YES_PODIUM, now_ms)
    try:
        return calls.freeze(state, None, now_ms, calls.PICKING_MS)
    except Refused:  # no screen asked, so it is said aloud
        return Step(state, () if state.win else (ringmaster.not_now(),))
