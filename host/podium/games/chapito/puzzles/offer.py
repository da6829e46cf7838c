"""What is remembered of each player between games, and what the start form and the hall of fame are told of it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from podium.messages import View
from podium.text.catalogue import languages, translate
from podium.text.names import same_name

MOST_STARS = 3  # for one puzzle


@dataclass(frozen=True, slots=True)
class Progress:
    stars: Mapping[str, int] = field(default_factory=dict)  # the best, by puzzle
    hints: Mapping[str, int] = field(default_factory=dict)  # by puzzle, until it is solved
    puzzle: str | None = None  # the one to go on with


class Solver(View):
    name: str
    solved: int
    stars: int


class PuzzlesOffer(View):
    solvers: list[Solver]  # the most stars first


def names_of(player: str) -> list[str]:
    """A player who types no name is given one in the page's language, and is the same player in any other."""
    unnamed = [translate(language, "start.player_name", number=1) for language in languages()]
    return unnamed if any(same_name(player, name) for name in unnamed) else [player]


def progress_in(memories: Iterable[object]) -> Progress:
    """Of one player, under each of their names. What cannot be read is no reason not to play."""
    kept = [memory for memory in memories if isinstance(memory, Mapping)]

    def counts(part: str) -> dict[str, int]:
        pairs = (pair for memory in kept if isinstance(memory.get(part), dict) for pair in memory[part].items())
        return dict(
            sorted(((puzzle, count) for puzzle, count in pairs if type(count) is int and count > 0), key=_count)
        )

    stars = {puzzle: count for puzzle, count in counts("stars").items() if count <= MOST_STARS}
    puzzle = next((memory["puzzle"] for memory in kept if isinstance(memory.get("puzzle"), str)), None)
    return Progress(stars, counts("hints"), puzzle)


def offer(remembered: Mapping[str, object]) -> PuzzlesOffer:
    players: dict[str, list[str]] = {}
    for name in remembered:
        players.setdefault(names_of(name)[0], []).append(name)
    stars = {names[0]: progress_in(map(remembered.get, names)).stars for names in players.values()}
    solvers = (Solver(name=name, solved=len(won), stars=sum(won.values())) for name, won in stars.items() if won)
    return PuzzlesOffer(solvers=sorted(solvers, key=lambda solver: -solver.stars))


def _count(pair: tuple[str, int]) -> int:
    return pair[1]
