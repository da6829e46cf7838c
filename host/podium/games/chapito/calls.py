"""Photo! Freezing the table, showing cards, scoring and winning (C7 to C9, C11, C13, C14)."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from podium.games.base import Announce, Light, PlaySound, ScoredCard, Step
from podium.games.chapito import moments, penalties
from podium.games.chapito.cards import Verdict, podium_of
from podium.games.chapito.ledger import Photo
from podium.games.chapito.state import Call, CallMoment, CallWay, Freeze, JudgedCall, LastCall, State, Win, then
from podium.tabletop.events import Status, Tables
from podium.tabletop.table import unsure_blocks
from podium.text.errors import Refused

TOGETHER_MS = 2000
VERDICTS_KEPT = 8

# How long a frozen table lasts, unless it is the laptop's own. Each card shown starts it again.
PHONE_FREEZE_MS = 10_000
PICKING_MS = 20_000  # frozen by a button: time to find a card on the screen
HANDS_FREE_MS = 5000  # after a card that needed no screen

CONTEST_MS = 6000  # time to hear that the card in your hand has gone to somebody else, and to press

REST_MOVES = 2
CHEERING_MS = 3000  # a player who has just scored may well hit the button again


def freeze(state: State, owner: int | None, now_ms: int, lasts_ms: int | None) -> Step[State]:
    earlier = state.freeze_of(owner)
    waits = earlier and not earlier.used and (earlier.expires_ms is None or earlier.moment.table.untouched)
    if earlier and (state.win or (owner is None and waits)):
        return Step(state)  # in the excitement several hands hit the one button: the first press counts
    shared = state.freeze_of(None)
    moment = shared.moment if shared and (state.win or state.halt) else live_moment(state, now_ms)
    frozen = Freeze(owner, moment, None if lasts_ms is None else now_ms + lasts_ms)
    return Step(with_freeze(state, frozen), (PlaySound("tap"),))


def with_freeze(state: State, frozen: Freeze) -> State:
    others = (freeze for freeze in state.calling.freezes if freeze.owner != frozen.owner)
    return state.with_calling(freezes=(*others, frozen))


def unfreeze(state: State, *gone: Freeze) -> State:
    return state.with_calling(freezes=tuple(freeze for freeze in state.calling.freezes if freeze not in gone))


def prolonged(state: State, owner: int | None, until_ms: int) -> State:
    """Not once somebody has won, or one player could hold up the end for ever."""
    frozen = state.freeze_of(owner)
    if frozen is None or frozen.expires_ms is None or state.win:
        return state
    return with_freeze(state, replace(frozen, expires_ms=until_ms))


def used_shared_freeze(state: State, now_ms: int) -> State:
    """A real card has been called on it. It waits a moment for other callers, and then needs no press to let go."""
    shared = state.freeze_of(None)
    if shared is None or state.win:
        return state
    return with_freeze(state, replace(shared, used=True, expires_ms=now_ms + HANDS_FREE_MS))


def freezes_on(state: State, screen: int | None) -> list[Freeze]:
    """A screen's own frozen table first. The laptop also has those that players froze with their own buttons."""
    shown = [freeze for freeze in state.calling.freezes if freeze.unread_since_ms is None]
    pressed = [freeze for freeze in shown if freeze.one_press and screen is None]
    return [*(freeze for freeze in shown if freeze.owner == screen), *pressed]


def freeze_for(state: State, screen: int | None, seat: int | None) -> Freeze | None:
    """The frozen table that `seat` calls on from this screen."""
    freezes = freezes_on(state, screen)
    return next((freeze for freeze in freezes if freeze.owner == seat), freezes[0] if freezes else None)


def claim(
    state: State, screen: int | None, seat: int | None, cards: Sequence[str], now_ms: int, lasts_ms: int
) -> Step[State]:
    """`screen` is the phone that the call comes from, if any, and `seat` the player who makes it."""
    frozen = freeze_for(state, screen, seat)
    owner = frozen.owner if frozen else screen
    way: CallWay = "laptop" if screen is None else "phone"
    calls = [Call(seat, card, moment_for(state, owner, card, now_ms), now_ms, way) for card in dict.fromkeys(cards)]
    for card, call in zip(dict.fromkeys(cards), calls, strict=True):
        _check_holder(state, seat, card, call.moment)
    if (own := state.freeze_of(seat)) and own.one_press:  # the pick ends that call
        state = unfreeze(state, own)
    if (shared := state.freeze_of(None)) and shared.card in cards and seat is not None:
        state = with_freeze(state, replace(shared, card=None))
    made_again = {(call.seat, call.card) for call in calls}
    others = (call for call in state.calling.calls if (call.seat, call.card) not in made_again)
    return Step(prolonged(state, owner, now_ms + lasts_ms).with_calling(calls=(*others, *calls)))


def card_shown(state: State, card: str, now_ms: int) -> Step[State]:
    """A tag does not tell who holds it. Unless only one player can, the card waits on a frozen table for its player."""
    if state.ledger.is_scored(card):  # it may lie near a podium
        return Step(state)
    pressed = [freeze.owner for freeze in state.calling.freezes if freeze.one_press]
    holders = pressed or state.seats
    try:
        return claim(state, None, holders[0] if len(holders) == 1 else None, [card], now_ms, HANDS_FREE_MS)
    except Refused:  # nobody pressed anything, so there is nobody to refuse
        return Step(state)


def moment_for(state: State, owner: int | None, card: str, now_ms: int) -> CallMoment:
    """Anybody may also call on the table that the laptop or a podium has frozen."""
    own, shared = state.freeze_of(owner), state.freeze_of(None)
    if shared and moments.holds(shared.moment, state.card(card)):
        return shared.moment
    if own:
        return own.moment
    return shared.moment if shared and (state.win or state.halt) else live_moment(state, now_ms)


def verdict_of(state: State, call: Call) -> tuple[Verdict, Tables] | None:
    """None while the call has to wait."""
    return moments.verdict(call.moment, state.card(call.card)) if call.card else None


def by_press(state: State) -> list[Photo]:
    """The latest photos whose cards no player has named."""
    numbers = {judged.number for judged in state.calling.judged if judged.way == "one_press"}
    return [photo for photo in state.ledger.album if photo.number in numbers]


def contested(state: State, seat: int | None, moment: CallMoment) -> dict[str, Photo]:
    """By card. The one real card that matched went to whoever pressed first, and may really be this seat's."""
    if state.setup.mode != "printed" or seat is None:
        return {}
    rivals = (photo for photo in by_press(state) if photo.seat != seat and moment.t_ms - photo.t_ms <= CONTEST_MS)
    return {photo.card: photo for photo in rivals if photo.card and moments.holds(moment, state.card(photo.card))}


def give_up(state: State) -> Step[State]:
    """Nobody can tell what stood there, for the calls that wait."""
    step = Step(state)
    for call in state.calling.calls:
        step = then(step, partial(conclude, call=call, verdict=Verdict("undecided")))
    return step


def conclude(state: State, call: Call, verdict: Verdict) -> Step[State]:
    """For a verdict that no card gave. A good one is a point on trust."""
    tables = moments.photographed(call.moment) or state.blocks.standing
    return _judge(state, call, verdict, tables if verdict.good else ())


def judge_waiting(state: State, status: Status | None = None) -> Step[State]:
    """A call can overtake the word of a set-down, so a card is called wrong only on a `status` from after it."""
    step = Step(state)
    due = [(call, found) for call in state.calling.calls if (found := verdict_of(state, call))]
    held = {
        (call.seat, call.t_ms)  # the cards of one call are judged together
        for call, (verdict, _) in due
        if _is_wrong(verdict) and (status is None or status.known_until_ms < call.moment.t_ms)
    }
    for call, (verdict, tables) in due:
        if (call.seat, call.t_ms) not in held or (verdict.good and call.way == "one_press"):
            step = then(step, partial(_judge, call=call, verdict=verdict, tables=tables))
        elif status and any(fault != "silent" for _, fault in status.faults):  # a silent podium catches up
            unheard = Verdict("undecided") if _is_wrong(verdict) else verdict
            step = then(step, partial(_judge, call=call, verdict=unheard, tables=tables))
    # Several cards in one call make one noise, and a good card outweighs a wrong one.
    scored = PlaySound("photo") in step.effects
    effects = [effect for effect in step.effects if not (scored and effect == PlaySound("wrong"))]
    return replace(step, effects=tuple(each for at, each in enumerate(effects) if each not in effects[:at]))


def expire_freezes(state: State, now_ms: int) -> State:
    due = [frozen for frozen in state.calling.freezes if frozen.expires_ms is not None and now_ms >= frozen.expires_ms]
    return unfreeze(state, *due) if due else state


def finish_if_due(state: State, now_ms: int) -> Step[State]:
    """The win is final once nobody can still share it."""
    win = state.win
    if win is None or state.phase == "over" or now_ms <= win.called_ms + TOGETHER_MS:
        return Step(state)
    winners = state.winners()
    open_moments = [call.moment for call in state.calling.calls if call.seat not in winners]
    open_moments += [frozen.moment for frozen in state.calling.freezes if frozen.owner not in winners]
    if len(winners) < len(state.players) and any(_is_in_time(state, moment) for moment in open_moments):
        return Step(state)
    names = tuple(state.players[seat].name for seat in winners)
    state = replace(state, phase="over").with_calling(freezes=(), calls=())
    return Step(state, (PlaySound("fanfare"), Light("win"), Announce("win", names)))


def live_moment(state: State, now_ms: int) -> CallMoment:
    if state.halt:
        raise Refused("illegal_table" if state.blocks.rules.illegal else "tidy_first")
    moment = moments.capture(state, now_ms)
    if not _is_in_time(state, moment):
        raise Refused("too_late")
    return moment


def _is_in_time(state: State, moment: CallMoment) -> bool:
    """C14: before the winning call, or on its table and together with it."""
    win = state.win
    if win is None or moment.t_ms < win.moment_ms:
        return True
    same_table = any(win.table in past.tables for past in moment.past_tables)
    return same_table and moment.t_ms <= win.called_ms + TOGETHER_MS


def _check_holder(state: State, seat: int | None, card: str, moment: CallMoment) -> None:
    state.card(card)
    if state.setup.mode == "hands" and (seat is None or card not in state.ledger.hands[seat]):
        raise Refused("not_in_hand")
    if state.ledger.is_scored(card) and card not in contested(state, seat, moment):
        raise Refused("already_scored")


def _is_wrong(verdict: Verdict) -> bool:
    return not verdict.good and verdict.key not in ("halted", "undecided")


def _judge(state: State, call: Call, verdict: Verdict, tables: Tables) -> Step[State]:
    state = state.with_calling(calls=tuple(other for other in state.calling.calls if other != call))
    try:
        if call.card:
            _check_holder(state, call.seat, call.card, call.moment)
    except Refused:  # the card changed places while the call waited
        return Step(state)
    if call.seat in state.winners():
        return Step(state)
    if not _is_in_time(state, call.moment):
        return _refuse(state, call, Verdict("too_late"))
    if _is_wrong(verdict) and state.blocks.cluttered:  # the weight that nothing explains may be the card's own blocks
        return _refuse(state, call, Verdict("undecided"))
    if not tables:
        return _refuse(state, call, verdict)
    if call.seat is None and state.players:
        return Step(with_freeze(state, Freeze(None, call.moment, card=call.card)), (PlaySound("tap"),))
    state = _noted(state, call, verdict)
    if call.seat is not None:
        number = state.calling.verdict_count
        state = _scored(state, call, Photo(number, call.seat, call.card, tables[0], call.t_ms, unsure_blocks(tables)))
    card = state.card(call.card) if call.card else None
    podium = podium_of(card.characters[0], tables[0]) if card else None
    score = None if call.seat is None else state.score(call.seat)
    announce = state.announce("photo", call.seat, ScoredCard(card.to_json() if card else None, podium, score))
    return Step(state, (PlaySound("photo"), Light("photo", podium), announce), None if call.seat is None else "photo")


def _scored(state: State, call: Call, photo: Photo) -> State:
    if mistaken := contested(state, call.seat, call.moment).get(photo.card or ""):
        state = replace(state, ledger=state.ledger.without_photo(mistaken, state.random("return")))
        state = state.without_win() if state.win and not state.winners() else state
    state = replace(state, ledger=state.ledger.with_photo(photo))
    state = penalties.honour_earlier_call(state, photo.seat, call.moment.t_ms).refilled(photo.seat)
    if state.winners() and state.phase == "playing":
        if (shared := state.freeze_of(None)) and shared.used:  # whoever can share the win is given time
            state = prolonged(state, None, call.t_ms + PICKING_MS)
        return state.won(Win(call.t_ms, call.moment.t_ms, photo.table))
    return state


def _refuse(state: State, call: Call, verdict: Verdict) -> Step[State]:
    noise = (PlaySound("wrong"),) if _is_wrong(verdict) else ()
    if call.way != "one_press" or call.seat is None:
        return Step(_noted(state, call, verdict), noise)
    # One press is one call, for the whole hand: it is wrong once its last card is, and that card stays hidden.
    others_wait = any((other.seat, other.way) == (call.seat, call.way) for other in state.calling.calls)
    if others_wait or any(photo.t_ms >= call.t_ms - CHEERING_MS for photo in state.ledger.photos(call.seat)):
        return Step(state)
    dealt = state.setup.mode == "hands"
    state = _noted(state, call, Verdict("none_holds" if dealt else "no_match") if noise else verdict)
    if not (noise and dealt and state.setup.rest_buttons) or state.win:
        return Step(state, noise)
    rests = tuple(state.moves + REST_MOVES if at == call.seat else until for at, until in enumerate(state.rests_until))
    return Step(replace(state, rests_until=rests), noise, "rest")


def _noted(state: State, call: Call, verdict: Verdict) -> State:
    card = None if call.way == "one_press" and not verdict.good else call.card
    judged = JudgedCall(state.calling.verdict_count + 1, call.seat, card, verdict, call.way)
    if state.setup.mode in ("printed", "trust"):
        state = state.with_screens(last_call=LastCall(judged, call.moment, state.moves))
    return state.with_calling(judged=(*state.calling.judged, judged)[-VERDICTS_KEPT:], verdict_count=judged.number)
