"""The puzzles in the registry. They keep to our own deck, from which their book was made."""

from typing import TYPE_CHECKING, Any

from podium.games.chapito.entry import CHAPITO
from podium.games.entry import GameEntry, Offer

if TYPE_CHECKING:
    from podium.games.base import Game


def _offer() -> Offer:
    from podium.games.chapito.puzzles.offer import offer

    return offer


def _rules() -> "Game[Any]":
    from podium.games.chapito.puzzles.game import Puzzles

    return Puzzles()


PUZZLES = GameEntry(
    "puzzles", "Puzzles", _rules, "stacks", range(1, 2), CHAPITO.page / "puzzles", featured=False, offer=_offer
)
