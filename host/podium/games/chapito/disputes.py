"""Check this card: any card, given by its kind and characters, is judged on the table of the last call or of now."""

from dataclasses import replace

from podium.games.base import Step
from podium.games.chapito import calls, moments
from podium.games.chapito.cards import CHARACTER_COUNT, HOLDS, Card, Verdict
from podium.games.chapito.state import Call, CardCheck, State
from podium.tabletop.table import CHARACTERS, PODIUMS
from podium.text.errors import Refused


def begin(state: State, of_last_call: bool, now_ms: int) -> State:
    if of_last_call and (last := state.screens.last_call):
        return state.with_screens(check=CardCheck(last.moment, last.judged))
    shared = state.freeze_of(None)
    return state.with_screens(check=CardCheck(shared.moment if shared else moments.capture(state, now_ms)))


def with_card(state: State, card: Card | None) -> State:
    """None makes way for another."""
    if card and not _is_whole(card):
        raise Refused("bad_request", field="card")
    return state.with_screens(check=replace(_open_check(state), card=card))


def verdict(state: State) -> Verdict | None:
    """None while it waits. On trust nobody is asked which block is which, so the players look for themselves."""
    check = state.screens.check
    if check is None or check.card is None:
        return None
    if found := moments.verdict(check.moment, check.card):
        return found[0]
    if check.moment.settling:
        return None
    if not check.moment.table.candidates:
        return Verdict("undecided")
    return Verdict("look") if state.setup.mode == "trust" else None


def can_award(state: State) -> bool:
    """The call was refused and yet its card holds, so the deck that was entered lacks it."""
    check = state.screens.check
    refused = check and check.call and check.call.seat is not None and not check.call.verdict.good
    return bool(refused) and state.phase != "over" and verdict(state) == HOLDS


def award(state: State, now_ms: int) -> Step[State]:
    check = _open_check(state)
    if check.call is None or not can_award(state):
        raise Refused("nothing_to_decide")
    return calls.conclude(state.with_screens(check=None), Call(check.call.seat, None, check.moment, now_ms), HOLDS)


def _open_check(state: State) -> CardCheck:
    if state.screens.check is None:
        raise Refused("nothing_to_decide")
    return state.screens.check


def _is_whole(card: Card) -> bool:
    return (
        len(card.characters) == len(set(card.characters) & set(CHARACTERS)) == CHARACTER_COUNT[card.kind]
        and (card.podium in PODIUMS if card.kind == "trio" else card.podium is None)
        and (card.floor in range(1, len(CHARACTERS)) if card.kind == "floor" else card.floor is None)
    )
