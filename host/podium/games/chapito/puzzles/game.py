"""The puzzles as the session sees them. They never end: a player goes from one to the next until they leave."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Annotated, Any, Literal

from pydantic import Field

from podium.games.base import (
    Announce,
    ButtonPressed,
    Effect,
    Game,
    Handling,
    Hush,
    Light,
    PlaySound,
    Remember,
    Say,
    Step,
    Summary,
)
from podium.games.chapito import halts
from podium.games.chapito.goals import card_lines, is_answer, questioning, told
from podium.games.chapito.judge import Ruling
from podium.games.chapito.migrations import with_judge
from podium.games.chapito.narration import PuzzleNarration
from podium.games.chapito.puzzles import rules
from podium.games.chapito.puzzles.book import Puzzle, read_book
from podium.games.chapito.puzzles.offer import Progress, names_of, progress_in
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
    progress: Progress
    remembered_as: str | None


class AskHint(GameAction):
    senders = Sender.LAPTOP | Sender.SEAT
    do: Literal["hint"] = "hint"


class ChoosePuzzle(GameAction):
    """The one under way starts again. None is the next."""

    senders = Sender.LAPTOP | Sender.SEAT
    do: Literal["choose"] = "choose"
    puzzle: Annotated[str, Field(max_length=8)] | None = None


def _to_version_2(old: dict[str, Any]) -> dict[str, Any]:
    """Version 1 knew only the hints of the puzzle under way."""
    puzzle, hints, hint = old["puzzle"], old.pop("hints"), old.pop("hint")
    old["hints_seen"] = {f"{puzzle['grade']}.{puzzle['number']}": hints} if hints else {}
    old["last_hint"] = hint and {**hint, "table": old["course"]["standing"][0]}
    return with_judge(old)


class Puzzles(Game[State]):
    record = State
    migrations = (_to_version_2,)
    form = PuzzlesForm
    actions = (AskHint, ChoosePuzzle)
    view_model = PuzzlesView
    narration = PuzzleNarration()

    def recall(self, setup: PuzzlesForm, remembered: Callable[[str], Mapping[str, object] | None]) -> PuzzlesForm:
        kept = {name: memory for name in names_of(setup.player) if (memory := remembered(name))}
        progress, name = progress_in(kept.values()), next(iter(kept), None)
        return _Recalled(player=setup.player, puzzle=setup.puzzle, progress=progress, remembered_as=name)

    def seating(self, names: Sequence[str], last: State | None) -> Json:
        return {"player": next(iter(names), "")}

    def start(self, setup: PuzzlesForm, deck: object, seed: int, now_ms: int) -> Step[State]:
        recalled = setup if isinstance(setup, _Recalled) else None
        progress, book = recalled.progress if recalled else Progress(), read_book()
        left_off = book.get(progress.puzzle or "") or rules.next_puzzle(book, progress.stars)
        state = rules.opened(tidy_name(setup.player), _puzzle(setup.puzzle) if setup.puzzle else left_off, progress)
        state = replace(state, remembered_as=recalled.remembered_as if recalled else None)
        return Step(state, (_kept(state), _title(state.puzzle)))

    def act(self, state: State, action: AskHint | ChoosePuzzle, seat: int | None, now_ms: int) -> Step[State]:
        if isinstance(action, AskHint):
            state = rules.hinted(state)
            return Step(state, (_kept(state), PlaySound("tap"), *told("turn", [_hint_line(state)])))
        following = rules.next_puzzle(read_book(), state.stars, state.puzzle.id)
        after = rules.chosen(state, _puzzle(action.puzzle) if action.puzzle else following)
        return Step(after, (_kept(after), Hush(), _title(after.puzzle), *_what_now(after)), "puzzle")

    def sense(self, state: State, event: object, now_ms: int) -> Step[State]:
        if isinstance(event, ButtonPressed) and not is_answer(state.asking, event):
            if state.blocks.halt:
                return Step(state, halts.lines(state.blocks))
            return self.act(state, ChoosePuzzle() if state.solved else AskHint(), None, now_ms)
        after, rulings = rules.sensed(state, event)
        effects = list(_solved(after) if after.solved and not state.solved else _effects(state, after, rulings))
        if not after.solved:
            asked = questioning(after.asking, event, after.blocks, now_ms)
            after, effects = replace(after, asking=asked.state), [*effects, *asked.effects]
        moved = any(ruling.kind in ("moved", "taken_back") for ruling in rulings)
        return Step(state if after == state else after, tuple(effects), "move" if moved else None)

    def undo(self, state: State, earlier: State, now_ms: int) -> Step[State]:
        after = rules.undone(state, earlier)
        return Step(after, (_kept(after), Hush(), *([Light("win")] if after.solved else _what_now(after))))

    def undo_fix(self, state: State, earlier: State, now_ms: int) -> Step[State]:
        after = replace(state, blocks=earlier.blocks, solved=earlier.solved)
        return Step(after, (_kept(after), Hush(), *([] if after.solved else _what_now(after))))

    def handling(self, state: State) -> Handling:
        return "mending" if state.solved else state.blocks.handling

    def asks_which(self, state: State) -> bool:
        return not state.solved and not state.blocks.halt and state.blocks.meets(*state.puzzle.cards) is None

    def view(self, state: State, seat: int | None) -> PuzzlesView:
        return view(state, read_book(), seat)

    def summary(self, state: State) -> Summary:
        return Summary((state.player,), (sum(state.stars.values()),), (0,), ())


def _puzzle(puzzle_id: str) -> Puzzle:
    if puzzle_id not in read_book():
        raise Refused("no_such_puzzle", puzzle=puzzle_id)
    return read_book()[puzzle_id]


def _kept(state: State) -> Remember:
    return Remember(state.remembered_as or state.player, asdict(rules.progress(state, read_book())))


def _title(puzzle: Puzzle) -> Say:
    return Say("puzzle.opening", {"grade": puzzle.grade, "number": puzzle.number}, topic="puzzle")


def _what_now(state: State) -> list[Effect]:
    if state.blocks.halt:
        return [*halts.alarm(state.blocks), *halts.lines(state.blocks)]
    lines = [Say("puzzle.so_far", {"count": state.moves})]
    if state.moves == 0:
        lines = [Say("puzzle.go", {"count": state.puzzle.grade}), *card_lines(state.puzzle.cards)]
    return [PlaySound("turn"), Light("turn"), *told("turn", lines)]


def _effects(before: State, after: State, rulings: Sequence[Ruling]) -> Iterator[Effect]:
    if not rulings:
        yield from halts.lines(after.blocks, before.blocks)
    for ruling in rulings:
        match ruling.kind:
            case "moved" | "taken_back":
                count = Say("puzzle.so_far", {"count": after.moves}, chatty=True)
                yield from (PlaySound("tap"), Light("turn"))
                yield from told("turn", [count] if ruling.kind == "moved" else [Say("puzzle.taken_back"), count])
            case "fell":
                yield from (PlaySound("penalty"), Light("fall"), Announce("fall", (after.player,)))
            case "never_fell":
                yield from (Hush(), Light("turn"))
            case "halted" | "resumed":
                yield from _what_now(after)


def _solved(state: State) -> Iterator[Effect]:
    yield _kept(state)
    yield from (PlaySound("fanfare"), Light("win"), Announce("win", (state.player,)))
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
