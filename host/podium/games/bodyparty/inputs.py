"""What a button, an answer or a printed card means at this point of the game."""

from dataclasses import replace

from podium.games.bodyparty import drops, turns
from podium.games.bodyparty.state import Drop, State
from podium.storage.spreadsheet import MAX_ID_LENGTH
from podium.text.errors import Refused

BUTTONS = {"red": "drop", "yellow": "no", "blue": "yes"}  # by podium; also the names of the rings' patterns
HANDING_OVER_MS = 5000  # no card is handed over, wedged, dropped and brought back sooner


def meanings(state: State) -> dict[str, str]:
    """What each button does now. One that does nothing is left out."""
    if state.question:
        return {"drop": "cancel", "no": "no", "yes": "yes"}
    if state.phase in ("lineup", "over"):
        return {"yes": "begin"} if state.phase == "lineup" else {}
    usable = {"drop": "dropped"} if drops.suspects(state) else {}
    if state.phase == "offer":
        usable.update(no="refuse", yes="take")
    elif state.phase == "place":
        usable.update(yes="held")
    elif state.phase in ("draw", "turn_over") and state.options.source == "entered":
        usable.update(yes="skip")
    return usable


def press(state: State, button: str, now_ms: int) -> State:
    match meanings(state).get(button):
        case "begin":
            return turns.begin_turn(state.tell("begin", count=state.options.target))
        case "take":
            return turns.take(state)
        case "refuse":
            return turns.refuse(state)
        case "skip":
            return turns.count_only(state)
        case "held":
            return turns.hold(state)
        case "dropped":
            return drops.report(state, now_ms)
        case "yes":
            return drops.settle(state, state.question[0], now_ms)
        case "no":
            return drops.rule_out(state, now_ms)
        case "cancel":
            return drops.cancel(state)
    raise Refused("party.not_now")


def show_card(state: State, card_id: str, now_ms: int, typed: bool) -> State:
    """A fresh card is the draw, and a held one is a drop. A typed number may be a slip, so that drop is asked about."""
    if state.phase in ("lineup", "over") or state.options.source not in ("host", "tagged"):
        raise Refused("party.not_now")
    if _not_yet_wedged(state, card_id, now_ms):
        return state
    for team in state.still_in():
        if any(card.printed_id == card_id for card in drops.at_risk(state, team)):
            drop = Drop(team, card_id)
            return replace(state, question=(drop,)) if typed else drops.settle(state, drop, now_ms)
    if state.question or state.phase == "closing":
        raise Refused("party.not_held")
    if state.options.source == "host" and state.phase == "offer":
        # The table turns out to have tagged cards, so the host stops drawing for it.
        state = replace(turns.return_card(state), options=replace(state.options, source="tagged"), phase="draw")
        state = state.tell("tagged_now")
    if state.phase != "draw":
        raise Refused("party.one_at_a_time")
    state = _free_id(state, card_id)
    _check_fresh(state, card_id)
    return turns.draw(state, card_id, read_ms=now_ms)


def _not_yet_wedged(state: State, card_id: str, now_ms: int) -> bool:
    """A referee who is not sure that a card was read lays it again."""
    card = state.card
    if card is None or card.id != card_id or card.read_ms is None or state.question:
        return False
    return state.phase == "offer" or 0 <= now_ms - card.read_ms < HANDING_OVER_MS


def _free_id(state: State, card_id: str) -> State:
    """If that id only stands in for a card that a team holds, it changes places with one from the pile."""
    for index, team in enumerate(state.teams):
        for card in team.held:
            if card.id == card_id and not card.printed_id:
                held = tuple(replace(card, id=state.pile[0]) if other is card else other for other in team.held)
                return replace(state.with_team(index, replace(team, held=held)), pile=(card_id, *state.pile[1:]))
    return state


def _check_fresh(state: State, card_id: str) -> None:
    if all(card.id != card_id for card in state.cards):
        raise Refused("party.unknown_card", id=card_id[:MAX_ID_LENGTH])
    if card_id not in state.pile:
        raise Refused("party.set_aside")
    if card_id == state.returned and len(state.pile) > 1:
        raise Refused("party.goes_under")
