"""What a screen may know. The pile, and the under face of a card on offer, are shown to nobody."""

from collections.abc import Mapping, Sequence
from typing import Literal

from podium.games.base import Say
from podium.games.bodyparty import drops, inputs, lineup, script
from podium.games.bodyparty.narration import PartyNarration
from podium.games.bodyparty.state import Drawn, Drop, Options, Phase, Player, State, Team
from podium.games.narration import Room
from podium.messages import View
from podium.messages.kinds import Params
from podium.text.catalogue import languages
from podium.text.wording import Wording


class CardView(View):
    id: str | None  # None where the host cannot know it, or must not tell
    faces: Sequence[str]
    printed: bool = False  # the printed card of that id is the one in play


class TeamView(View):
    members: Sequence[int]
    gap_cm: int | None
    held: Sequence[CardView]
    out: bool


class DropView(View):
    team: int | None
    card: CardView | None
    new: bool
    number: int  # its key: a card's is the number that it bears in its team's list


class LineView(View):
    key: str
    params: Params
    texts: Mapping[str, str]  # by language


class PartyView(View):
    game: Literal["body-party"] = "body-party"
    seat: int | None
    may_referee: bool
    phase: Phase
    players: Sequence[Player]
    options: Options
    target: int
    teams: Sequence[TeamView]
    referees: Sequence[int]
    first: int
    turn: int
    round: int
    tie_break: bool
    pile: int
    card: CardView | None
    lines: Sequence[LineView]
    buttons: Mapping[str, str]  # what each one does now
    question: Sequence[DropView]
    question_id: int | None
    winners: Sequence[int]


def may_referee(state: State, seat: int | None) -> bool:
    """The laptop, a referee's phone, or any phone where nobody referees."""
    return seat is None or seat in state.referees or not state.referees


def view(state: State, seat: int | None) -> PartyView:
    return PartyView(
        seat=seat,
        may_referee=may_referee(state, seat),
        phase=state.phase,
        players=state.players,
        options=state.options,
        target=state.options.target,
        teams=[_team(state, team) for team in state.teams],
        referees=state.referees,
        first=state.first,
        turn=state.turn,
        round=state.round,
        tie_break=state.tie_break,
        pile=len(state.pile),
        card=_current_card(state),
        lines=[_line(line) for line in script.lines(state)],
        buttons=inputs.meanings(state),
        question=[_choice(state, drop) for drop in state.question],
        question_id=drops.question_id(state),
        winners=state.winners,
    )


def _team(state: State, team: Team) -> TeamView:
    held = [_card(state, card) for card in team.held]
    return TeamView(members=team.members, gap_cm=lineup.height_gap_cm(state, team), held=held, out=team.out)


def _card(state: State, card: Drawn) -> CardView:
    unknown = state.options.source in ("entered", "count")
    return CardView(id=None if unknown else card.id, faces=card.faces, printed=bool(card.printed_id))


def _current_card(state: State) -> CardView | None:
    if state.card is None:
        return None
    if state.phase == "offer":
        return CardView(id=None, faces=state.card.faces[:1])  # the number would give the other face away
    return _card(state, state.card)


def _choice(state: State, drop: Drop) -> DropView:
    held = state.teams[drop.team].held if drop.team is not None else ()
    new = state.card is not None and state.card.id == drop.card
    card = state.card if new else next((card for card in held if card.id == drop.card), None)
    team_place = len(state.teams) if drop.team is None else drop.team
    place = team_place if card is None else len(held) if new else held.index(card)
    return DropView(team=drop.team, card=_card(state, card) if card else None, new=new, number=place + 1)


def _line(line: Say) -> LineView:
    texts = {language: PartyNarration().words(line, Wording(language), Room()) for language in languages()}
    return LineView(key=line.key, params=line.params, texts=texts)
