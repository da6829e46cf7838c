"""A card falls: finding out whose and which, and what it costs (B6, B8, B13).

A question lists what is still possible and asks about the first, so that Yes and No can answer it, whatever the
number of teams or cards. It is never asked about the only possibility left.
"""

from dataclasses import replace
from zlib import crc32

from podium.games.bodyparty import turns
from podium.games.bodyparty.state import Drawn, Drop, State
from podium.text.errors import Refused

TOGETHER_MS = 4000  # time for a referee to report a second drop that came with the first


def at_risk(state: State, team: int) -> tuple[Drawn, ...]:
    """The cards that a team could drop, likeliest first: the one being placed, then the newest."""
    placing = (state.card,) if state.card and state.phase == "place" and team == state.turn else ()
    return placing + state.teams[team].held[::-1]


def suspects(state: State) -> tuple[int, ...]:
    return tuple(team for team in state.still_in() if at_risk(state, team))


def question_id(state: State) -> int | None:
    """Tells the open question from the next, and from the same one about a later drop."""
    return crc32(repr((state.question, [team.drops for team in state.teams])).encode()) if state.question else None


def is_typed(state: State) -> bool:
    """Whether the question is about a typed number. No other has one card as its only answer."""
    return len(state.question) == 1 and state.question[0].card is not None


def report(state: State, now_ms: int) -> State:
    """Someone pressed "dropped"."""
    if state.phase == "closing":  # a press too many must not share out the win, so this one is confirmed
        return replace(state, question=(Drop(),))
    choices = tuple(Drop(team) for team in suspects(state))
    if not choices:
        raise Refused("party.nothing_held")
    return _narrow(state, (*choices, Drop()) if state.tie_break else choices, now_ms)


def rule_out(state: State, now_ms: int) -> State:
    """The answer to the question is No."""
    rest = state.question[1:]
    if not rest:
        return cancel(state)
    # Likewise, "all together" is never concluded from a row of noes.
    return replace(state, question=rest) if rest == (Drop(),) else _narrow(state, rest, now_ms)


def cancel(state: State) -> State:
    return replace(state, question=()).tell("no_drop")


def settle(state: State, drop: Drop, now_ms: int) -> State:
    """Applies a drop, or asks which card if that matters and is not clear."""
    state = replace(state, question=())
    if drop.team is None or state.phase == "closing":
        return _all_fall(state)
    if state.tie_break:
        return _put_out(_count_drop(state, drop.team), drop.team, now_ms)
    if drop.card is None:
        return _narrow(state, _card_choices(state, drop.team), now_ms)
    return _lose_card(_count_drop(state, drop.team), drop.team, drop.card)


def _narrow(state: State, choices: tuple[Drop, ...], now_ms: int) -> State:
    return settle(state, choices[0], now_ms) if len(choices) == 1 else replace(state, question=choices)


def _card_choices(state: State, team: int) -> tuple[Drop, ...]:
    """Older cards that the host cannot tell apart are one choice."""
    choices: dict[tuple[bool, frozenset[str]], Drop] = {}
    for card in at_risk(state, team):
        choices.setdefault((card == state.card, frozenset(card.faces)), Drop(team, card.id))
    return tuple(choices.values())


def _count_drop(state: State, index: int) -> State:
    return state.with_team(index, replace(state.teams[index], drops=state.teams[index].drops + 1))


def _lose_card(state: State, index: int, card_id: str) -> State:
    team = state.teams[index]
    if state.card and state.card.id == card_id:
        state = turns.return_card(state).tell("dropped_new", team=state.names(index), count=len(team.held))
        return turns.end_turn(state)
    [fallen] = (card for card in team.held if card.id == card_id)
    held = tuple(card for card in team.held if card is not fallen)
    state = state.with_team(index, replace(team, held=held)).put_under(fallen)
    return state.tell("dropped_old", team=state.names(index), count=len(held))


def _put_out(state: State, index: int, now_ms: int) -> State:
    state = state.with_team(index, replace(state.teams[index], out=True, fell_ms=now_ms))
    state = state.tell("out", team=state.names(index))
    if len(state.still_in()) == 1:
        return replace(turns.return_card(state), phase="closing", deadline_ms=now_ms + TOGETHER_MS)
    return turns.end_turn(turns.return_card(state)) if index == state.turn else state


def _all_fall(state: State) -> State:
    """The last teams dropped together, and share the win."""
    winners = list(state.still_in())
    for index in winners:
        state = _count_drop(state, index)
    if state.phase == "closing":
        fell_ms = {index: team.fell_ms for index, team in enumerate(state.teams) if team.fell_ms is not None}
        winners += [index for index, at_ms in fell_ms.items() if max(fell_ms.values()) - at_ms <= TOGETHER_MS]
    return turns.crown(state.tell("together"), winners)
