"""What the puzzles' screens show. The way to a solution stays on the host."""

from collections.abc import Mapping
from typing import Literal

from podium.games.chapito import halts
from podium.games.chapito.cards import Card
from podium.games.chapito.halts import Halt
from podium.games.chapito.puzzles.book import Puzzle
from podium.games.chapito.puzzles.rules import Phase, State
from podium.games.chapito.ringmaster import YesOrNoView, yes_or_no
from podium.messages import View
from podium.tabletop.table import Table


class Goal(View):
    card: Card
    holds: bool


class HintView(View):
    """With no target, the hint is to take the last move back."""

    blocks: list[str]  # from the one to hold
    target: str | None


class BookEntry(View):
    id: str
    grade: int
    number: int
    stars: int


class PuzzlesView(View):
    game: Literal["puzzles"] = "puzzles"
    seat: int | None
    player: str
    phase: Phase
    puzzle: BookEntry
    goals: list[Goal]
    moves: int
    hints: int
    hint: HintView | None
    earned: int  # the stars that a solution earns as things stand
    table: Table | None
    standing: Table  # as the puzzle has it
    halt: Halt | None
    asking: YesOrNoView | None
    book: list[BookEntry]


def view(state: State, book: Mapping[str, Puzzle], seat: int | None) -> PuzzlesView:
    def entry(puzzle: Puzzle) -> BookEntry:
        return BookEntry(id=puzzle.id, grade=puzzle.grade, number=puzzle.number, stars=state.stars.get(puzzle.id, 0))

    blocks = state.blocks
    return PuzzlesView(
        seat=seat,
        player=state.player,
        phase=state.phase,
        puzzle=entry(state.puzzle),
        goals=[Goal(card=card, holds=not blocks.halt and bool(blocks.meets(card))) for card in state.puzzle.cards],
        moves=state.moves,
        hints=state.hints,
        hint=hint_view(state),
        earned=state.earned,
        table=blocks.seen[0] if blocks.seen else None,
        standing=blocks.standing[0],
        asking=yes_or_no(state.asking),
        halt=halts.view(blocks),
        book=[entry(puzzle) for puzzle in book.values()],
    )


def hint_view(state: State) -> HintView | None:
    if state.hint is None:
        return None
    move = state.hint.move
    if move is None or move.undoes(state.blocks.previous):
        return HintView(blocks=[], target=None)
    carried = move.played_on(state.hint.table)[move.target][-move.count :]
    return HintView(blocks=list(carried), target=move.target)
