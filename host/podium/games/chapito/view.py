"""What one screen may know. `privacy` decides which cards that takes in."""

from dataclasses import asdict
from functools import lru_cache
from typing import Literal

from podium.games.chapito import (
    calls,
    disputes,
    doubts,
    halts,
    moments,
    penalties,
    privacy,
    real_cards,
    ringmaster,
    turns,
)
from podium.games.chapito.cards import Card, Kind, holds, podium_of
from podium.games.chapito.halts import Halt
from podium.games.chapito.ledger import Photo
from podium.games.chapito.ringmaster import YesOrNoView
from podium.games.chapito.setup import Emblem, Mode
from podium.games.chapito.state import Freeze, JudgedCall, Penalty, State
from podium.messages import View
from podium.storage.spreadsheet import MAX_CARDS
from podium.tabletop.events import Tables
from podium.tabletop.table import Table, unsure_blocks


class HandCard(View):
    id: str
    kind: Kind
    characters: tuple[str, ...]
    podium: str | None
    floor: int | None
    lit: bool  # a call from this screen would score it, and its player gets hints


class DeckCard(HandCard):
    scored: bool


class PlayerView(View):
    name: str
    emblem: Emblem
    secret: bool  # a phone or a bot holds this hand
    score: int
    falls: int
    target: int
    kinds: tuple[Kind, ...]
    hints: bool
    falls_cost: bool
    rests: int  # the moves until this player's button works again
    cards: int | None  # None with real cards
    hand: list[HandCard] | None  # None unless this screen may see it
    lit_slots: list[int]  # the places in the hand that light up, even face down


class Snapshot(View):
    """The likeliest table of a moment."""

    table: Table
    unsure: tuple[str, ...]  # its blocks that may really be others


class PickView(View):
    """The real cards that a press can mean."""

    seat: int | None  # None for the referee
    cards: list[Card]
    contested: bool  # another player has just been given them


class FrozenView(View):
    snapshot: Snapshot | None
    settling: bool
    card: Card | None  # a tagged card that holds, whose player is to be named
    picks: list[PickView]


class DoubtView(View):
    """Who stood at this place of this table?"""

    snapshot: Snapshot
    podium: str
    floor: int
    blocks: tuple[str, ...]
    or_nobody: bool


class WaitingCall(View):
    seat: int | None
    why: Literal["doubt", "settling"]


class VerdictView(View):
    n: int
    seat: int | None
    good: bool
    card: Card | None
    key: str
    params: dict[str, str | int]


class CheckView(View):
    snapshot: Snapshot | None
    call: VerdictView | None  # the one in dispute
    card: Card | None
    key: str | None  # of the verdict, once there is one
    params: dict[str, str | int]
    can_award: bool


class PenaltyView(View):
    fall: int  # its identity
    n: int
    seat: int
    fresh: bool  # it is still the latest thing that happened
    cost: Literal["card", "nothing", "spared"]
    card: Card | None  # the one that goes back, unless somebody has drawn it
    choices: list[Card]


class PhotoView(View):
    n: int  # as its verdict's
    seat: int
    card: Card | None  # None on trust
    table: Table
    unsure: tuple[str, ...]
    podium: str | None
    t_ms: int


class ChapitoView(View):
    bulky = ("deck",)

    game: Literal["chapito"] = "chapito"
    mode: Mode
    target: int
    easy: bool
    open_hands: bool
    rest_buttons: bool
    seat: int | None
    phase: Literal["playing", "halted", "finishing", "over"]
    turn: int | None
    moves: int
    pile: int | None
    table: Table | None
    sure: bool
    players: list[PlayerView]
    peek: int | None  # whose hand is open on the laptop
    deck: list[DeckCard] | None  # with real cards that are checked
    halt: Halt | None
    frozen: FrozenView | None
    calling: list[int | None]
    waiting: list[WaitingCall]
    doubt: DoubtView | None
    last_call: VerdictView | None  # with real cards, while it may be disputed
    check: CheckView | None
    asking: YesOrNoView | None
    verdicts: list[VerdictView]
    penalty: PenaltyView | None
    reprieved: int | None
    can_foul: bool
    album: list[PhotoView]
    winners: list[int]


def view(state: State, viewer: int | None) -> ChapitoView:
    setup, ledger, peek = state.setup, state.ledger, state.screens.peek
    last_call = state.screens.last_call
    if last_call and last_call.judged not in state.calling.judged:  # a fall has come since
        last_call = None
    penalty = state.open_penalty()
    return ChapitoView(
        mode=setup.mode,
        target=setup.target,
        easy=setup.easy,
        open_hands=setup.open_hands,
        rest_buttons=setup.rest_buttons,
        seat=viewer,
        phase=_phase(state),
        turn=state.turn if state.players else None,
        moves=state.moves,
        pile=len(ledger.pile) + sum(map(len, ledger.promised)) if setup.mode == "hands" else None,
        table=_likeliest(state.tables),
        sure=len(state.tables) == 1,
        players=[_player(state, seat, viewer) for seat in state.seats],
        peek=peek.seat if peek and viewer is None else None,
        deck=_deck(state, viewer) if setup.mode in ("printed", "referee") else None,
        halt=None if state.win else halts.view(state.blocks),
        frozen=_frozen(state, viewer),
        calling=[freeze.owner for freeze in state.calling.freezes],
        waiting=_waiting(state),
        doubt=_doubt(state) if viewer is None else None,
        last_call=_verdict(state, last_call.judged, viewer) if last_call else None,
        check=_check(state) if viewer is None else None,
        asking=None if state.win else ringmaster.yes_or_no(state.asking),
        verdicts=[_verdict(state, judged, viewer) for judged in state.calling.judged],
        penalty=_penalty(state, penalty, viewer) if penalty else None,
        reprieved=None if state.win or state.halt else penalties.reprieved_seat(state),
        can_foul=turns.can_foul(state),
        album=[_photo(state, photo) for photo in ledger.album],
        winners=list(state.winners()),
    )


def _phase(state: State) -> Literal["playing", "halted", "finishing", "over"]:
    if state.phase == "watching" or state.phase == "playing":
        return "halted" if state.halt else "playing"
    return state.phase


def _likeliest(tables: Tables) -> Table | None:
    return tables[0] if tables else None


def _player(state: State, seat: int, viewer: int | None) -> PlayerView:
    player, dealt = state.players[seat], state.setup.mode == "hands"
    hand = [state.card(card) for card in state.ledger.hands[seat]] if dealt else []
    visible = dealt and privacy.sees_hand(state, seat, viewer)
    hinted = player.hints and (visible or (viewer is None and seat not in state.screens.secret))
    lit = [hinted and _would_score(state, card, viewer) for card in hand]
    return PlayerView(
        name=player.name,
        emblem=player.emblem,
        secret=seat in state.screens.secret,
        score=state.score(seat),
        falls=state.falls[seat],
        target=player.target,
        kinds=player.kinds,
        hints=player.hints,
        falls_cost=player.falls_cost,
        rests=state.rest_left(seat),
        cards=len(hand) if dealt else None,
        hand=[HandCard(**asdict(card), lit=lit[slot]) for slot, card in enumerate(hand)] if visible else None,
        lit_slots=[slot for slot in range(len(hand)) if lit[slot]],
    )


def _would_score(state: State, card: Card, viewer: int | None) -> bool:
    frozen = calls.freezes_on(state, viewer)
    tables = frozen[0].moment.table.tables if frozen else () if state.halt else state.tables
    return bool(tables) and all(holds(card, table) for table in tables)


def _deck(state: State, viewer: int | None) -> list[DeckCard]:
    """The laptop lights printed cards for the whole table, or for whoever froze it with their own button."""
    owners = [freeze.owner for freeze in calls.freezes_on(state, None)] if viewer is None else [viewer]
    hinted = state.setup.easy or (bool(owners) and all(s is not None and state.players[s].hints for s in owners))
    scored = {photo.card for photo in state.ledger.album}
    return [
        _deck_card(card, hinted and card.id not in scored and _would_score(state, card, viewer), card.id in scored)
        for card in state.setup.deck
    ]


@lru_cache(maxsize=2 * MAX_CARDS)
def _deck_card(card: Card, lit: bool, scored: bool) -> DeckCard:
    """The same object from step to step, so that an unchanged deck is quick to make and to compare."""
    return DeckCard(**asdict(card), lit=lit, scored=scored)


def _snapshot(tables: Tables) -> Snapshot | None:
    return Snapshot(table=tables[0], unsure=unsure_blocks(tables)) if tables else None


def _frozen(state: State, viewer: int | None) -> FrozenView | None:
    freezes = calls.freezes_on(state, viewer)
    if not freezes:
        return None
    frozen = freezes[0]
    picking = [each for each in freezes if each.one_press or state.setup.mode == "referee"]
    return FrozenView(
        snapshot=_snapshot(frozen.moment.table.tables),
        settling=frozen.moment.settling,
        card=state.card(frozen.card) if frozen.card else None,
        picks=[_pick(state, each) for each in picking],
    )


def _pick(state: State, frozen: Freeze) -> PickView:
    cards = real_cards.cards_on_offer(state, frozen)
    return PickView(seat=frozen.owner, cards=cards, contested=any(state.ledger.is_scored(card.id) for card in cards))


def _doubt(state: State) -> DoubtView | None:
    doubt = doubts.open_doubt(state)
    if doubt is None or (snapshot := _snapshot(doubt.past.tables)) is None:
        return None
    podium, floor = doubt.place
    blocks, answers = doubt.question.blocks, doubt.question.answers
    return DoubtView(snapshot=snapshot, podium=podium, floor=floor, blocks=blocks, or_nobody=blocks != answers)


def _check(state: State) -> CheckView | None:
    if (check := state.screens.check) is None:
        return None
    verdict = disputes.verdict(state)
    return CheckView(
        snapshot=_snapshot(moments.photographed(check.moment)),
        call=_verdict(state, check.call, None) if check.call else None,
        card=check.card,
        key=verdict.key if verdict else None,
        params=verdict.params if verdict else {},
        can_award=disputes.can_award(state),
    )


def _waiting(state: State) -> list[WaitingCall]:
    """One for each player, so as not to tell how many cards are in question. A wrong card's short wait is left out."""
    waiting = (call for call in state.calling.calls if calls.verdict_of(state, call) is None)
    settling = {call.seat: call.moment.settling for call in waiting}
    return [WaitingCall(seat=seat, why="settling" if waits else "doubt") for seat, waits in settling.items()]


def _verdict(state: State, judged: JudgedCall, viewer: int | None) -> VerdictView:
    verdict, seen = judged.verdict, privacy.sees_verdict(state, judged, viewer)
    return VerdictView(
        n=judged.number,
        seat=judged.seat,
        good=verdict.good,
        card=state.card(judged.card) if seen and judged.card else None,
        key=verdict.key if seen else "hidden",
        params=verdict.params if seen else {},
    )


def _penalty(state: State, penalty: Penalty, viewer: int | None) -> PenaltyView:
    photos = penalties.choices(state, penalty)
    choices = [photo.card for photo in photos if photo.card and not privacy.is_hidden(state, photo.card, viewer)]
    returned = penalty.photo.card if penalty.photo and penalty.photo.card in choices else None
    return PenaltyView(
        fall=penalty.at_ms,
        n=sum(state.falls),
        seat=penalty.seat,
        fresh=penalties.is_fresh(state, penalty),
        cost="card" if penalty.photo else "nothing" if state.players[penalty.seat].falls_cost else "spared",
        card=state.card(returned) if returned else None,
        choices=[state.card(card) for card in choices],
    )


def _photo(state: State, photo: Photo) -> PhotoView:
    card = state.card(photo.card) if photo.card else None
    return PhotoView(
        n=photo.number,
        seat=photo.seat,
        card=card,
        table=photo.table,
        unsure=photo.unsure,
        podium=podium_of(card.characters[0], photo.table) if card else None,
        t_ms=photo.t_ms,
    )
