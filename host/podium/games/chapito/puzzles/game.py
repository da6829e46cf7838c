"""The puzzles as the session sees them. They never end: a player goes from one to the next until they leave."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from podium.games.base import (
    Announce,
    ButtonPressed,
    Effect,
    Game,
    Hush,
    Light,
    PlaySound,
    Remember,
    Say,
    Step,
    Summary,
)
from podium.games.chapito.course import News
from podium.games.chapito.course_show import card_lines, halt_effects, halt_lines, questioning, told
from podium.games.chapito.narration import PuzzleNarration
from podium.games.chapito.puzzles import rules
from podium.games.chapito.puzzles.book import Puzzle, read_book
from podium.games.chapito.puzzles.offer import stars_in
from podium.games.chapito.puzzles.rules import State
from podium.games.chapito.puzzles.view import PuzzlesView, hint_view, view
from podium.messages import Form, GameAction, Sender
from podium.storage.codec import Json
from podium.text.errors import Refused
from podium.text.names import tidy_name


class PuzzlesForm(Form):
    player: str
    puzzle: str | None = None  # None: where this player left off


class _Recalled(PuzzlesForm):
    stars: dict[str, int]


class AskHint(GameAction):
    senders = Sender.LAPTOP | Sender.SEAT
    do: Literal["hint"] = "hint"


class ChoosePuzzle(GameAction):
    """The one under way starts again. None is the next."""

    senders = Sender.LAPTOP | Sender.SEAT
    do: Literal["choose"] = "choose"
    puzzle: Annotated[str, Field(max_length=8)] | None = None


class Puzzles(Game[State]):
    record = State
    form = PuzzlesForm
    actions = (AskHint, ChoosePuzzle)
    view_model = PuzzlesView
    narration = PuzzleNarration()

    def recall(self, setup: PuzzlesForm, remembered: Callable[[str], Mapping[str, object] | None]) -> PuzzlesForm:
        return _Recalled(player=setup.player, puzzle=setup.puzzle, stars=stars_in(remembered(setup.player)))

    def seating(self, names: Sequence[str], last: State | None) -> Json:
        return {"player": next(iter(names), "")}

    def start(self, setup: PuzzlesForm, deck: object, seed: int, now_ms: int) -> Step[State]:
        stars = setup.stars if isinstance(setup, _Recalled) else {}
        puzzle = _puzzle(setup.puzzle) if setup.puzzle else rules.next_puzzle(read_book(), stars)
        return Step(rules.opened(tidy_name(setup.player), puzzle, stars), tuple(told("puzzle", [_title(puzzle)])))

    def act(self, state: State, action: AskHint | ChoosePuzzle, seat: int | None, now_ms: int) -> Step[State]:
        if isinstance(action, AskHint):
            state = rules.hinted(state)
            return Step(state, (PlaySound("tap"), *told("turn", [_hint_line(state)])))
        following = rules.next_puzzle(read_book(), state.stars, state.puzzle.id)
        after = rules.chosen(state, _puzzle(action.puzzle) if action.puzzle else following)
        return Step(after, (Hush(), *told("puzzle", [_title(after.puzzle)]), *_what_now(after)), "puzzle")

    def sense(self, state: State, event: object, now_ms: int) -> Step[State]:
        if not state.solved and (step := questioning(state.asking, event, state.course, now_ms)):
            return Step(state if step.state == state.asking else replace(state, asking=step.state), step.effects)
        if isinstance(event, ButtonPressed):
            if state.course.halt:
                return Step(state, tuple(told("turn", halt_lines(state.course))))
            return self.act(state, ChoosePuzzle() if state.solved else AskHint(), None, now_ms)
        after, news = rules.sensed(state, event)
        if after == state:
            return Step(state)
        effects = _solved(after) if after.solved and not state.solved else _effects(after, news)
        return Step(after, tuple(effects), "move" if news in ("moved", "taken_back") else None)

    def undo(self, state: State, earlier: State, now_ms: int) -> Step[State]:
        after = rules.undone(state, earlier)
        return Step(after, (Hush(), *([Light("win")] if after.solved else _what_now(after))))

    def awaits_blocks(self, state: State) -> bool:
        return state.course.awaits_blocks

    def view(self, state: State, seat: int | None) -> PuzzlesView:
        return view(state, read_book(), seat)

    def summary(self, state: State) -> Summary:
        return Summary((state.player,), (sum(state.stars.values()),), (0,), ())


def _puzzle(puzzle_id: str) -> Puzzle:
    if puzzle_id not in read_book():
        raise Refused("no_such_puzzle", puzzle=puzzle_id)
    return read_book()[puzzle_id]


def _title(puzzle: Puzzle) -> Say:
    return Say("puzzle.opening", {"grade": puzzle.grade, "number": puzzle.number})


def _what_now(state: State) -> list[Effect]:
    if state.course.halt:
        return halt_effects(state.course)
    lines = [Say("puzzle.so_far", {"count": state.moves})]
    if state.moves == 0:
        lines = [Say("puzzle.go", {"count": state.puzzle.grade}), *card_lines(state.puzzle.cards)]
    return [PlaySound("turn"), Light("turn"), *told("turn", lines)]


def _effects(after: State, news: News | None) -> Iterator[Effect]:
    match news:
        case "moved" | "taken_back":
            count = Say("puzzle.so_far", {"count": after.moves}, chatty=True)
            yield from (PlaySound("tap"), Light("turn"))
            yield from told("turn", [Say("puzzle.taken_back"), count] if news == "taken_back" else [count])
        case "fell":
            yield from (PlaySound("penalty"), Light("fall"), Announce("fall", {"seat": 0, "name": after.player}))
            yield from _what_now(after)
        case "halted" | "restored":
            yield from _what_now(after)


def _solved(state: State) -> Iterator[Effect]:
    yield Remember(state.player, {"stars": dict(state.stars)})
    yield from (PlaySound("fanfare"), Light("win"), Announce("win", {"seats": [0], "names": [state.player]}))
    lines = [
        Say("puzzle.solved", {"name": state.player, "count": state.moves}),
        Say("puzzle.earned", {"count": state.earned}),
    ]
    if state.moves > state.puzzle.grade:
        lines.append(Say("puzzle.could_be", {"count": state.puzzle.grade}))
    yield from told("turn", [*lines, Say("puzzle.press_for_next", chatty=True)])


def _hint_line(state: State) -> Say:
    hint = hint_view(state)
    if hint is None or hint.target is None:
        return Say("puzzle.hint_back")
    key = "puzzle.hint_stack" if len(hint.blocks) > 1 else "puzzle.hint_block"
    return Say(key, {"character": hint.blocks[0], "podium": hint.target})
