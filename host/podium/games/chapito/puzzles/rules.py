"""One player's way through the book. A wrong move or a fall costs nothing but putting the blocks back."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from podium.games.chapito import judge
from podium.games.chapito.blocks import Blocks
from podium.games.chapito.judge import Ruling
from podium.games.chapito.moves import Move
from podium.games.chapito.puzzles.book import Puzzle
from podium.games.chapito.puzzles.offer import MOST_STARS, Progress
from podium.games.chapito.state import Asking
from podium.tabletop.table import Table
from podium.text.errors import Refused

SPARE_MOVES = 2  # for two stars
SPARE_HINTS = 1

Phase = Literal["building", "solving", "solved"]


@dataclass(frozen=True, slots=True)
class Hint:
    table: Table
    move: Move | None  # None: take the last move back


@dataclass(frozen=True, slots=True)
class State:
    player: str
    puzzle: Puzzle
    blocks: Blocks
    stars: Mapping[str, int] = field(default_factory=dict)  # the player's best, by puzzle
    hints_seen: Mapping[str, int] = field(default_factory=dict)  # by puzzle: only solving it wipes them
    last_hint: Hint | None = None
    solved: bool = False
    asking: Asking | None = None
    remembered_as: str | None = None  # the player's name in another language, if their progress is under that

    @property
    def phase(self) -> Phase:
        return "solved" if self.solved else "building" if self.blocks.halt == "build" else "solving"

    @property
    def moves(self) -> int:
        return len(self.blocks.trail)

    @property
    def hints(self) -> int:
        return self.hints_seen.get(self.puzzle.id, 0)

    @property
    def hint(self) -> Hint | None:
        """For the table as it stands."""
        return self.last_hint if self.last_hint and self.last_hint.table in self.blocks.standing else None

    @property
    def hints_kept(self) -> Mapping[str, int]:
        """Once this puzzle is left."""
        return {
            puzzle: count for puzzle, count in self.hints_seen.items() if puzzle != self.puzzle.id or not self.solved
        }

    @property
    def earned(self) -> int:
        """Until it is solved, what a solution by the next move would earn."""
        extra_moves = max(0, self.moves + (not self.solved) - self.puzzle.grade)
        if extra_moves == self.hints == 0:
            return MOST_STARS
        return 2 if extra_moves <= SPARE_MOVES and self.hints <= SPARE_HINTS else 1


def opened(player: str, puzzle: Puzzle, progress: Progress) -> State:
    return State(player, puzzle, judge.opening(puzzle.start, "build", rewinds=True), progress.stars, progress.hints)


def chosen(state: State, puzzle: Puzzle) -> State:
    blocks = judge.back_to(state.blocks, judge.opening(puzzle.start, "build"), "build")
    return replace(state, puzzle=puzzle, blocks=blocks, hints_seen=state.hints_kept, last_hint=None, solved=False)


def next_puzzle(book: Mapping[str, Puzzle], stars: Mapping[str, int], after: str | None = None) -> Puzzle:
    """The next that is unsolved, or else the next that has a star left to win, going round the book.

    With no puzzle to come `after`, it goes on from the hardest that is solved.
    """
    ids = list(book)
    after = after or next((each for each in reversed(ids) if each in stars), ids[-1])
    at = ids.index(after) + 1 if after in book else 0
    return book[min(ids[at:] + ids[:at], key=lambda each: (each in stars, stars.get(each) == MOST_STARS))]


def progress(state: State, book: Mapping[str, Puzzle]) -> Progress:
    puzzle = next_puzzle(book, state.stars, state.puzzle.id) if state.solved else state.puzzle
    return Progress(state.stars, state.hints_kept, puzzle.id)


def sensed(state: State, event: object) -> tuple[State, tuple[Ruling, ...]]:
    if state.solved:
        return replace(state, blocks=judge.watch(state.blocks, event)), ()
    blocks, rulings = judge.hear(state.blocks, event, 0)
    if blocks is state.blocks:
        return state, rulings
    state = replace(state, blocks=blocks)
    if blocks.halt or not blocks.meets(*state.puzzle.cards):
        return state, rulings
    state = replace(state, solved=True, asking=None)
    best = max(state.earned, state.stars.get(state.puzzle.id, 0))
    return replace(state, stars={**state.stars, state.puzzle.id: best}), rulings


def hinted(state: State) -> State:
    """Asking twice on one table is one hint."""
    if state.solved or state.blocks.halt:
        raise Refused("no_hint_now")
    if state.hint:
        return state
    table, hints = state.blocks.standing[0], {**state.hints_seen, state.puzzle.id: state.hints + 1}
    return replace(state, last_hint=Hint(table, state.puzzle.next_move(table)), hints_seen=hints)


def undone(state: State, earlier: State) -> State:
    """Stars that were won and hints that were seen stay."""
    blocks = judge.back_to(state.blocks, earlier.blocks, "build" if earlier.phase == "building" else "back")
    if earlier.solved:
        blocks = replace(blocks, phase="playing")
    hints = {**earlier.hints_seen, **state.hints_seen}
    return replace(earlier, blocks=blocks, stars=state.stars, hints_seen=hints, asking=state.asking)
