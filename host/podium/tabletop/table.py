"""What stands on the three podiums, and its one-line notation: `red=elephant,lion;blue=seal`, bottom to top."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import NamedTuple

from podium.text.errors import PodiumError

PODIUMS = ("red", "yellow", "blue")
CHARACTERS = ("elephant", "lion", "bear", "seal", "monkey", "clown", "acrobat", "magician", "strongman")

Stack = tuple[str, ...]


class TableError(PodiumError):
    """A table that cannot stand, or text that is no table."""


class Place(NamedTuple):
    podium: str
    floor: int  # 1 touches the podium


@dataclass(frozen=True, slots=True)
class Table:
    """One stack a podium, each bottom to top."""

    red: Stack = ()
    yellow: Stack = ()
    blue: Stack = ()

    @classmethod
    def from_json(cls, stacks: Mapping[str, Sequence[str]]) -> "Table":
        """Checks every name. A podium left out is empty."""
        seen: set[str] = set()
        for podium, stack in stacks.items():
            _check_name(podium, PODIUMS, "podium")
            for block in stack:
                _check_name(block, CHARACTERS, "character")
                if block in seen:
                    raise TableError(f"table: {block!r} stands twice, and there is only one of each block")
                seen.add(block)
        return cls(*(tuple(stacks.get(podium, ())) for podium in PODIUMS))

    @classmethod
    def parse(cls, text: str) -> "Table":
        """Reads the one-line notation, or the JSON of `to_json`."""
        text = text.strip().lower()
        stacks: dict[str, list[str]] = {}
        for podium, blocks in _json_stacks(text) if text.startswith(("{", "[")) else _line_stacks(text):
            if podium.strip() in stacks:
                raise TableError(f"table: podium {podium.strip()!r} is given twice")
            stacks[podium.strip()] = [block.strip() for block in blocks]
        return cls.from_json(stacks)

    def __str__(self) -> str:
        return ";".join(f"{podium}={','.join(stack)}" for podium, stack in self.items() if stack)

    def __getitem__(self, podium: str) -> Stack:
        return (self.red, self.yellow, self.blue)[PODIUMS.index(podium)]

    def items(self) -> tuple[tuple[str, Stack], ...]:
        return (("red", self.red), ("yellow", self.yellow), ("blue", self.blue))

    def blocks(self) -> Stack:
        return self.red + self.yellow + self.blue

    def at(self, place: Place) -> str | None:
        stack = self[place.podium]
        return stack[place.floor - 1] if place.floor <= len(stack) else None

    def place_of(self, block: str) -> Place | None:
        return next((Place(podium, stack.index(block) + 1) for podium, stack in self.items() if block in stack), None)

    def with_stack(self, podium: str, stack: Stack) -> "Table":
        return Table(*(stack if name == podium else old for name, old in self.items()))

    def to_json(self) -> dict[str, list[str]]:
        return {podium: list(stack) for podium, stack in self.items()}


def unsure_places(tables: Sequence[Table]) -> list[Place]:
    """Where these candidates disagree, lowest first."""
    height = max((len(stack) for table in tables for _, stack in table.items()), default=0)
    places = (Place(podium, floor) for floor in range(1, height + 1) for podium in PODIUMS)
    return [place for place in places if any(table.at(place) != tables[0].at(place) for table in tables)]


def unsure_blocks(tables: Sequence[Table]) -> Stack:
    """The blocks of the first candidate that may really be others."""
    return tuple(block for place in unsure_places(tables) if (block := tables[0].at(place)))


def _line_stacks(text: str) -> Iterator[tuple[str, list[str]]]:
    for part in filter(str.strip, text.split(";")):
        podium, equals, blocks = part.partition("=")
        if not equals:
            raise TableError(f"table: {part.strip()!r} has no '='; write it like red=elephant,lion;blue=seal")
        yield podium, blocks.split(",") if blocks.strip() else []


def _json_stacks(text: str) -> Iterator[tuple[str, list[str]]]:
    example = 'write it like {"red": ["elephant", "lion"], "blue": ["seal"]}'
    try:
        stacks = json.loads(text, object_pairs_hook=tuple)
    except (ValueError, RecursionError) as error:
        raise TableError(f"table: this is not JSON ({error}); {example}") from None
    if not isinstance(stacks, tuple):
        raise TableError(f"table: a list names no podium; {example}")
    for podium, blocks in stacks:
        if not isinstance(blocks, list) or not all(isinstance(block, str) for block in blocks):
            raise TableError(f"table: {podium!r} must hold a list of characters; {example}")
        yield podium, blocks


def _check_name(name: str, known: tuple[str, ...], what: str) -> None:
    if name not in known:
        close = get_close_matches(str(name), known, n=1)
        hint = f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(known)}"
        raise TableError(f"table: unknown {what} {name!r}; {hint}")
