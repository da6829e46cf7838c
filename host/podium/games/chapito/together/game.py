"""The co-operative game as the session sees it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Literal

from podium.games.base import (
    Announce,
    ButtonPressed,
    Effect,
    Game,
    Handling,
    Hush,
    Light,
    PlaySound,
    Say,
    ScoredCard,
    Step,
    Summary,
)
from podium.games.chapito import halts
from podium.games.chapito.cards import Card, podium_of
from podium.games.chapito.goals import card_lines, is_answer, questioning, told
from podium.games.chapito.migrations import with_judge
from podium.games.chapito.narration import TogetherNarration
from podium.games.chapito.setup import EMBLEMS, JINGLES, Emblem
from podium.games.chapito.together import rules
from podium.games.chapito.together.offer import Level
from podium.games.chapito.together.rules import FALL_COST, PLAYERS, Member, State
from podium.games.chapito.together.view import TogetherView, view
from podium.messages import Form, GameAction
from podium.storage.codec import Json
from podium.tabletop.events import Correction
from podium.text.errors import Refused
from podium.text.names import same_name, tidy_name

FEW_MOVES = 5  # from here on, each is counted aloud


class TogetherForm(Form):
    players: list[str]
    emblems: tuple[Emblem, ...] = ()  # by seat. Those left out get one that is free
    level: Level = "normal"


class AcceptStacks(GameAction):
    do: Literal["accept"] = "accept"


class ForgiveFall(GameAction):
    do: Literal["cancel_penalty"] = "cancel_penalty"
    fall: int | None = None  # the view's


_UNDOABLE = {"never_fell": "correction", "fell": "penalty", "moved": "move", "taken_back": "move"}


class Together(Game[State]):
    record = State
    fixed = "deck"
    migrations = (with_judge,)
    form = TogetherForm
    actions = (AcceptStacks, ForgiveFall)
    view_model = TogetherView
    narration = TogetherNarration()

    def options(self, state: State) -> Json:
        return {"level": state.level}

    def seating(self, names: Sequence[str], last: State | None) -> Json:
        worn = {member.name: member.emblem for member in last.players} if last else {}
        free = (emblem for emblem in EMBLEMS if emblem not in map(worn.get, names))
        return {"players": list(names), "emblems": [worn.get(name) or next(free) for name in names]}

    def start(self, setup: TogetherForm, deck: Sequence[Card], seed: int, now_ms: int) -> Step[State]:
        if len(setup.players) not in PLAYERS:
            raise Refused("player_count", min=PLAYERS[0], max=PLAYERS[-1])
        players = [tidy_name(name) for name in setup.players]
        for one, other in combinations(players, 2):
            if same_name(one, other):
                raise Refused("same_name", name=other)
        emblems = dict.fromkeys((*setup.emblems, *EMBLEMS))
        state = rules.new_game(list(map(Member, players, emblems)), deck, setup.level, seed)
        welcome = Say("together.welcome", {"goal": state.goal, "count": state.budget})
        return Step(state, tuple(told("welcome", [welcome, *card_lines(state.open_cards, chatty=True)])))

    def act(self, state: State, action: AcceptStacks | ForgiveFall, seat: int | None, now_ms: int) -> Step[State]:
        accepts = isinstance(action, AcceptStacks)
        after = rules.accept(state) if isinstance(action, AcceptStacks) else rules.forgive(state, action.fall)
        effects = (Hush(), *_photos(state, after), *_what_now(after, count_aloud=True))
        return Step(after, (*effects, Correction("accept")) if accepts else effects, "correction")

    def sense(self, state: State, event: object, now_ms: int) -> Step[State]:
        if isinstance(event, ButtonPressed) and not state.outcome and not is_answer(state.asking, event):
            lines = told("cards", [_moves_left(state), *card_lines(state.open_cards)])
            return Step(state, halts.lines(state.blocks) or tuple(lines))
        after, rulings = rules.sensed(state, event)
        kinds = [ruling.kind for ruling in rulings]
        effects = [*([Hush()] if "never_fell" in kinds else _fall() if "fell" in kinds else ()), *_photos(state, after)]
        if kinds or after.outcome != state.outcome:
            effects += _what_now(after, count_aloud=after.falls != state.falls or state.blocks.rules.after_fall)
        elif not after.outcome:
            effects += halts.lines(after.blocks, state.blocks)
        if not after.outcome:
            asked = questioning(after.asking, event, after.blocks, now_ms)
            after, effects = replace(after, asking=asked.state), [*effects, *asked.effects]
        undoable = next((name for kind, name in _UNDOABLE.items() if kind in kinds), None)
        return Step(state if after == state else after, tuple(effects), undoable)

    def undo(self, state: State, earlier: State, now_ms: int) -> Step[State]:
        after = rules.undone(state, earlier)
        return Step(after, (Hush(), *_what_now(after, count_aloud=True)))

    def undo_fix(self, state: State, earlier: State, now_ms: int) -> Step[State]:
        after = rules.reshuffled(state, earlier)
        return Step(after, (Hush(), *_what_now(after, count_aloud=True)))

    def handling(self, state: State) -> Handling:
        return "mending" if state.outcome else state.blocks.handling

    def asks_which(self, state: State) -> bool:
        return not state.outcome and not state.blocks.halt and state.in_doubt

    def view(self, state: State, seat: int | None) -> TogetherView:
        return view(state, seat)

    def summary(self, state: State) -> Summary:
        seats = tuple(range(len(state.players)))
        scores, falls = (len(state.album),) * len(seats), (0,) * len(seats)
        winners = seats if state.outcome == "won" else ()
        return Summary(state.names, scores, falls, winners, lost=state.outcome == "lost")

    def from_record(self, state: State) -> State:
        placed = [*state.pile, *state.open, *(scored.card for scored in state.album)]
        if sorted(placed) != sorted(card.id for card in state.deck) or state.turn not in range(len(state.players)):
            raise ValueError("the cards or the seats of this game do not add up")
        return state


def _fall() -> Iterator[Effect]:
    yield from (PlaySound("penalty"), Light("fall"), Announce("fall"))
    yield from told("fall", [Say("together.fall", {"count": FALL_COST})])


def _photos(before: State, after: State) -> Iterator[Effect]:
    scored = after.album[len(before.album) :]
    if not scored:
        return
    yield from (PlaySound("photo"), Light("photo"))
    for count, each in enumerate(scored, len(before.album) + 1):
        card = after.card(each.card)
        photo = ScoredCard(card.to_json(), podium_of(card.characters[0], each.table), count)
        yield Announce("photo", (after.names[each.seat],), photo)
    if not after.outcome:
        fresh = [card for card in after.open_cards if card.id not in before.open]
        news = [Say("together.new_card", {"count": len(fresh)}, chatty=True), *card_lines(fresh, chatty=True)]
        yield from told("cards", [Say("together.photo", {"count": after.goal - len(after.album)}), *(fresh and news)])


def _what_now(state: State, count_aloud: bool) -> list[Effect]:
    if state.outcome == "won":
        lines = [Say("together.won"), Say("together.to_spare", {"count": state.moves_left})]
        return [PlaySound("fanfare"), Light("win"), Announce("win", tuple(state.names)), *told("turn", lines)]
    if state.outcome == "lost":
        lines = [Say("together.lost"), Say("together.missed", {"count": state.goal - len(state.album)})]
        return [PlaySound("wrong"), Light("idle"), *told("turn", lines)]
    if state.blocks.halt:
        return [*halts.alarm(state.blocks), *halts.lines(state.blocks)]
    name, jingle = state.names[state.turn], JINGLES[state.players[state.turn].emblem]
    lines = [_moves_left(state)] if count_aloud or state.moves_left <= FEW_MOVES or state.moves_left % 5 == 0 else []
    lines += [Say("turn.of", {"name": name})] if len(state.players) > 1 else []
    return [
        PlaySound(jingle),
        Light("turn"),
        Announce("turn", (name,)),
        *told("turn", lines),
    ]


def _moves_left(state: State) -> Say:
    return Say("together.moves_left", {"count": state.moves_left})
