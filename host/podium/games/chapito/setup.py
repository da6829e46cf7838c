"""What is settled at the start of a game, and never changes during it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

from podium.games.base import Jingle
from podium.games.chapito.cards import Card, Kind

# Who holds the cards: the host, or the players. Theirs are checked against the deck ("printed"), or taken on trust.
Mode = Literal["hands", "printed", "trust", "referee"]
Emblem = Literal["star", "moon", "heart", "crown", "balloon", "flower"]

EMBLEMS: tuple[Emblem, ...] = get_args(Emblem)
JINGLES: Mapping[Emblem, Jingle] = dict(zip(EMBLEMS, get_args(Jingle), strict=True))
KINDS: tuple[Kind, ...] = get_args(Kind)


@dataclass(frozen=True, slots=True)
class Player:
    """A name, and the terms that this player plays on."""

    name: str
    emblem: Emblem
    target: int  # cards to win
    kinds: tuple[Kind, ...] = KINDS  # dealt first, for as long as the pile has any
    hints: bool = False  # their cards light up when they hold
    falls_cost: bool = True  # a card (C10)


@dataclass(frozen=True)
class Setup:
    """`target` and `easy` are the table's choice, which each player's own terms start from."""

    mode: Mode
    players: tuple[Player, ...]
    deck: tuple[Card, ...]
    target: int
    easy: bool
    seed: int
    open_hands: bool = False
    rest_buttons: bool = True  # the house rule for wrong one-press calls

    def __hash__(self) -> int:
        return self.seed  # quick, however large the deck

    @cached_property
    def cards(self) -> Mapping[str, Card]:
        """By id."""
        return {card.id: card for card in self.deck}
