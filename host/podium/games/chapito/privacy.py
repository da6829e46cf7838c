"""Who may see which card. A hand is on the shared screen only while its owner has just asked to see it."""

from podium.games.chapito.state import JudgedCall, OpenHand, State
from podium.text.errors import Refused

PEEK_MS = 30_000


def sees_hand(state: State, seat: int, viewer: int | None) -> bool:
    """`viewer` is a phone's seat, or None for the laptop. One who practises alone has nobody to hide from."""
    if state.setup.open_hands or seat == viewer:
        return True
    peek = state.screens.peek
    asked = len(state.players) == 1 or (peek is not None and peek.seat == seat)
    return viewer is None and asked and seat not in state.screens.secret


def is_hidden(state: State, card: str, viewer: int | None) -> bool:
    return any(card in hand and not sees_hand(state, seat, viewer) for seat, hand in enumerate(state.ledger.hands))


def sees_verdict(state: State, judged: JudgedCall, viewer: int | None) -> bool:
    """Its reason tells much of the card. A card shown at the laptop was shown to the table; a phone's was not."""
    if judged.card is None or judged.seat == viewer or state.setup.open_hands:
        return True
    if judged.verdict.good:
        return not is_hidden(state, judged.card, viewer)
    return judged.way == "laptop" and (viewer is None or state.setup.mode != "hands")


def check_on_laptop(state: State, seat: int) -> None:
    """The laptop neither shows nor tries the cards of a phone or a bot: one by one, that would reveal the hand."""
    if state.setup.mode == "hands" and seat in state.screens.secret and not state.setup.open_hands:
        raise Refused("not_your_seat")


def peek(state: State, seat: int | None, now_ms: int) -> State:
    if seat is None:
        return state.with_screens(peek=None)
    check_on_laptop(state, seat)
    return state.with_screens(peek=OpenHand(seat, now_ms + PEEK_MS))


def close_stale_peek(before: State, state: State, now_ms: int) -> State:
    """Whatever makes the others look at the screen closes the hand, and nothing but its owner opens it again."""
    peek = state.screens.peek
    if peek and peek == before.screens.peek and (now_ms >= peek.until_ms or _draws_eyes(before) != _draws_eyes(state)):
        return state.with_screens(peek=None)
    return state


def _draws_eyes(state: State) -> tuple[object, ...]:
    freezes = [(freeze.owner, freeze.moment.t_ms) for freeze in state.calling.freezes]
    play = (state.phase, state.halt, state.moves, state.turn, state.penalty, state.calling.verdict_count)
    return (*play, freezes, state.screens.secret, state.asking and state.asking.question)
