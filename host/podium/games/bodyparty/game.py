"""Body Party, as the session runs a game."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from typing import get_args

from podium.games.base import Game, Hush, PlaySound, Remember, Say, SecretSeats, Step, Summary
from podium.games.bodyparty import actions, drops, inputs, lineup, script, turns, view
from podium.games.bodyparty.actions import AnyAction
from podium.games.bodyparty.cards import FACES, Card
from podium.games.bodyparty.form import Entrant, StartForm, new_game
from podium.games.bodyparty.migrations import MIGRATIONS
from podium.games.bodyparty.narration import PartyNarration
from podium.games.bodyparty.offer import height_in
from podium.games.bodyparty.state import Drop, State
from podium.games.bodyparty.view import PartyView
from podium.games.buttons import CardLaid, Tapped
from podium.games.card_ids import find_card_id
from podium.storage.codec import Json
from podium.text.errors import Refused


class BodyParty(Game[State]):
    record = State
    fixed = "cards"
    migrations = MIGRATIONS
    form = StartForm
    actions = get_args(AnyAction)
    view_model = PartyView
    narration = PartyNarration()

    def recall(self, setup: StartForm, remembered: Callable[[str], object]) -> StartForm:
        players = tuple(
            Entrant(name=each, height_cm=height_cm)
            if isinstance(each, str) and (height_cm := height_in(remembered(each)))
            else each
            for each in setup.players
        )
        return setup.model_copy(update={"players": players})

    def options(self, state: State) -> Json:
        return {**asdict(state.options), "left_out": list(state.options.left_out)}

    def seating(self, names: Sequence[str], last: State | None) -> Json:
        return {"players": list(names), **({} if len(names) == lineup.MAX_PLAYERS else {"trios": False})}

    def next_order(self, state: State) -> Sequence[str]:
        return [state.players[seat].name for seat in lineup.next_seats(state)]

    def start(self, setup: StartForm, deck: Sequence[Card], seed: int, now_ms: int) -> Step[State]:
        state = new_game(setup, deck, seed)
        asked = (
            player for player, given in zip(state.players, setup.players, strict=True) if isinstance(given, Entrant)
        )
        heights = (Remember(player.name, {"height_cm": player.height_cm}) for player in asked)
        return Step(state, (*script.present(state), *heights))

    def act(self, state: State, action: AnyAction, seat: int | None, now_ms: int) -> Step[State]:
        if not view.may_referee(state, seat):
            raise Refused("party.referee_only")
        if isinstance(action, actions.Repeat):
            return Step(state, (Hush(), *script.present(state)))
        if isinstance(action, actions.Lineup):
            return Step(_change_lineup(state, action))
        if isinstance(action, actions.Answering) and action.question not in (None, drops.question_id(state)):
            raise Refused("stale_question")
        return _step(state, _play(replace(state, news=()), action, now_ms))

    def sense(self, state: State, event: object, now_ms: int) -> Step[State]:
        if isinstance(event, SecretSeats):  # comes whenever the session takes the game up again
            return Step(state, script.rings(state))
        try:
            if isinstance(event, Tapped):
                return self.act(state, actions.Press(button=inputs.BUTTONS[event.podium]), None, now_ms)
            if isinstance(event, CardLaid):
                return _step(state, inputs.show_card(replace(state, news=()), event.card_id, now_ms, typed=False))
        except Refused as refusal:
            if refusal.key != "party.not_now":  # nobody is looking at a screen, so the reason is spoken
                return Step(state, (PlaySound("wrong"), Say(f"refused.{refusal.key}", refusal.params)))
        return Step(state)

    def tick(self, state: State, now_ms: int) -> Step[State]:
        if state.deadline_ms is None or now_ms < state.deadline_ms or state.question:
            return Step(state)
        over = turns.crown(replace(state, news=()), state.still_in())
        return Step(over, script.effects(state, over))

    def undo(self, state: State, earlier: State, now_ms: int) -> Step[State]:
        deadline_ms = now_ms + drops.TOGETHER_MS if earlier.phase == "closing" else None
        back = replace(_hide_again(earlier, state), question=(), deadline_ms=deadline_ms, news=()).tell("undone")
        return Step(back, (Hush(), *script.present(back)))

    def cancel(self, state: State) -> Step[State] | None:
        return _step(state, drops.cancel(replace(state, news=()))) if state.question else None

    def view(self, state: State, seat: int | None) -> PartyView:
        return view.view(state, seat)

    def summary(self, state: State) -> Summary:
        team_of = {seat: team for team in state.teams for seat in team.members}
        teams = [team_of.get(seat) for seat in range(len(state.players))]
        return Summary(
            players=tuple(player.name for player in state.players),
            scores=tuple(len(team.held) if team else 0 for team in teams),
            falls=tuple(team.drops if team else 0 for team in teams),
            winners=tuple(sorted(seat for team in state.winners for seat in state.teams[team].members)),
        )

    def from_record(self, record: State) -> State:
        if not set(record.pile) <= {card.id for card in record.cards}:
            raise ValueError("the pile holds a card that is not in the deck")
        self.view(record, None)
        return record


def _step(before: State, after: State) -> Step[State]:
    if after == replace(before, news=()):
        return Step(before, script.present(before))
    return Step(after, script.effects(before, after), _undo_name(before, after))


def _undo_name(before: State, after: State) -> str | None:
    """A drop and its questions are taken back as one."""
    if script.droppers(before, after):
        return "penalty"
    return None if before.question or after.question else "step"


def _play(state: State, action: actions.Play, now_ms: int) -> State:
    match action:
        case actions.Press():
            return inputs.press(state, action.button, now_ms)
        case actions.Choose(choice=choice):
            _expect(0 <= choice < len(state.question))
            return drops.settle(state, state.question[choice], now_ms)
        case actions.Dropped(team=team, held=held):
            _expect(state.phase != "over" and team in state.still_in() and 0 <= held < len(state.teams[team].held))
            return drops.settle(state, Drop(team, state.teams[team].held[held].id), now_ms)
        case actions.LayCard():
            card_id = find_card_id(action.card, [card.id for card in state.cards])
            return inputs.show_card(state, card_id or action.card.strip(), now_ms, typed=True)
        case actions.TellFace(face=face) if face in FACES:
            _expect(inputs.meanings(state).get("yes") == "skip")
            if face in state.options.left_out:
                raise Refused("party.set_aside")
            return turns.enter_face(state, face)
    raise Refused("bad_action")


def _change_lineup(state: State, action: actions.Lineup) -> State:
    _expect(state.phase == "lineup")
    seats = range(len(state.players))
    match action:
        case actions.Swap(one=one, other=other) if one in seats and other in seats:
            return lineup.swap(state, one, other)
        case actions.ChooseFirst(team=team) if team in range(len(state.teams)):
            return lineup.choose_first(state, team)
        case actions.Shuffle():
            return lineup.shuffle(state)
    raise Refused("bad_action")


def _expect(possible: bool) -> None:
    if not possible:
        raise Refused("party.not_now")


def _hide_again(earlier: State, later: State) -> State:
    """Undoing a take or a refusal must not let the team choose again knowing a face that was hidden."""
    seen = later.card if later.phase == "place" else None
    if not (seen and earlier.card and earlier.phase == "offer" and earlier.options.source == "host"):
        return earlier
    if seen.id != earlier.card.id:
        return replace(earlier, pile=(*(other for other in earlier.pile if other != seen.id), seen.id))
    upper = earlier.card.faces[0]
    twin = next((other for other in earlier.pile if upper in earlier.faces_of(other)), None)
    return turns.draw(turns.return_card(earlier), twin, upper) if twin else earlier
