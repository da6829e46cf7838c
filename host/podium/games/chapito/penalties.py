"""What a fall costs in Chapito, and how the players put a wrong penalty right (C10, C15, C16)."""

from dataclasses import replace

from podium.games.base import Hush, Light, PlaySound, Step
from podium.games.chapito import judge
from podium.games.chapito.judge import Ruling
from podium.games.chapito.ledger import Photo
from podium.games.chapito.state import Penalty, State, Win, then
from podium.text.errors import Refused


def charge(state: State, ruling: Ruling) -> Step[State]:
    """A fall that waited for a player's word may be some moves old."""
    fall = state.blocks.fall
    assert fall
    step = _charge(state, Penalty(ruling.seat, None, fall.at_ms, state.turn, state.moves - fall.moves_since))
    return then(Step(step.state, (PlaySound("penalty"), Light("fall"), *step.effects), "penalty"), _tell_turn)


def reprieve(state: State, ruling: Ruling, now_ms: int) -> Step[State]:
    """The very blocks that were heard to fall are set down: the game goes back to the middle of their move."""
    penalty = state.open_penalty()  # the players may have been quicker
    if penalty and penalty.at_ms != ruling.fall:
        penalty = None
    state = replace(_refund(state, penalty).refilled(ruling.seat) if penalty else state, turn=ruling.seat)
    if state.winners():  # scored meanwhile, and only the returned card was missing
        state = state.won(Win(now_ms, now_ms, None))
    return Step(state, (Hush(), Light("turn"), state.announce("turn", state.turn)), "correction" if penalty else None)


def reprieved_seat(state: State) -> int | None:
    """Whose fall turned out to be none, until the next player has moved."""
    fall = state.blocks.fall
    disproved = fall and fall.counted and fall.disproved and fall.moves_since <= 1
    return fall.seat if fall and disproved and state.penalty is None else None


def is_fresh(state: State, penalty: Penalty) -> bool:
    """Whether nothing has happened since but the tidy-up, and perhaps the block that was said to have fallen."""
    scored_since = any(photo.t_ms > penalty.at_ms for photo in state.ledger.album)
    if scored_since or state.halt not in (None, "tidy"):
        return False
    return state.moves == penalty.moves or judge.came_back(state.blocks)


def crash(state: State) -> Step[State]:
    """A fall with no players."""
    return Step(state, (PlaySound("penalty"), Light("fall"), state.announce("fall", None)))


def cancel(state: State, fall: int | None, now_ms: int) -> Step[State]:
    penalty = _open_penalty(state, fall)
    blocks, rulings = judge.excuse(state.blocks, penalty.at_ms)
    state = replace(_refund(state, penalty), blocks=blocks)
    if rulings:  # the move since then was the carrier's, or only a put-back
        last = rulings[-1]
        state = replace(state, turn=state.next_seat(last.seat) if last.kind == "moved" else last.seat)
    elif state.moves == penalty.moves:
        state = replace(state, turn=penalty.turn)
    return _corrected(state, now_ms)


def reassign(state: State, fall: int | None, seat: int, now_ms: int) -> Step[State]:
    penalty = _open_penalty(state, fall)
    if seat == penalty.seat:
        return Step(state)
    return _corrected(_charge(_refund(state, penalty), replace(penalty, seat=seat)).state, now_ms)


def choices(state: State, penalty: Penalty) -> tuple[Photo, ...]:
    """The cards that could pay this penalty."""
    if penalty.photo is None:
        return ()
    return tuple(sorted((*state.ledger.photos(penalty.seat), penalty.photo)))


def return_instead(state: State, fall: int | None, card: str, seat: int | None) -> Step[State]:
    penalty = _open_penalty(state, fall)
    if seat not in (None, penalty.seat):
        raise Refused("not_your_seat")
    photo = next((photo for photo in choices(state, penalty) if photo.card == card), None)
    if photo is None:
        raise Refused("no_such_card", card=state.card(card).id)
    if photo == penalty.photo:
        return Step(state)
    return Step(_take(_give_back(state, penalty), penalty, photo), undoable="correction")


def honour_earlier_call(state: State, seat: int, moment_ms: int) -> State:
    """C15: a call made before a fall wins if it would have won then, however late its card is shown."""
    penalty = state.open_penalty()
    if penalty and penalty.photo and penalty.seat == seat and moment_ms <= penalty.at_ms:
        refunded = _refund(state, penalty)
        if seat in refunded.winners():
            return refunded
    return state


def _charge(state: State, penalty: Penalty) -> Step[State]:
    """The turn passes only if it was still the culprit's: after their set-down it has passed already."""
    if state.moves == penalty.moves:
        state = replace(state, turn=state.next_seat(penalty.turn) if penalty.seat == penalty.turn else penalty.turn)
    photos = state.ledger.photos(penalty.seat) if state.players[penalty.seat].falls_cost else ()
    state = _take(_with_falls(state, penalty.seat, +1), penalty, photos[-1] if photos else None)
    return Step(state, (state.announce("fall", penalty.seat),))


def _take(state: State, penalty: Penalty, photo: Photo | None) -> State:
    ledger = state.ledger.without_photo(photo, state.random("return")) if photo else state.ledger
    state = replace(state, ledger=ledger, penalty=replace(penalty, photo=photo)).with_calling(judged=())
    return state.refilled(state.next_seat(penalty.seat))


def _give_back(state: State, penalty: Penalty) -> State:
    ledger = state.ledger.with_photo(penalty.photo) if penalty.photo else state.ledger
    return replace(state, ledger=ledger, penalty=None)


def _refund(state: State, penalty: Penalty) -> State:
    return _with_falls(_give_back(state, penalty), penalty.seat, -1)


def _with_falls(state: State, seat: int, change: int) -> State:
    return replace(state, falls=tuple(count + change * (at == seat) for at, count in enumerate(state.falls)))


def _open_penalty(state: State, fall: int | None) -> Penalty:
    """That of this fall, or with none the latest."""
    penalty = state.open_penalty()
    if penalty is None or fall not in (None, penalty.at_ms):
        raise Refused("no_penalty")
    return penalty


def _corrected(state: State, now_ms: int) -> Step[State]:
    state = state.refilled(state.turn)
    if state.winners():  # the card that came back was the last one needed
        state = state.won(Win(now_ms, now_ms, None))
    return then(Step(state, (Hush(),), "correction"), _tell_turn)


def _tell_turn(state: State) -> Step[State]:
    return Step(state, (state.announce("turn", state.turn),))
