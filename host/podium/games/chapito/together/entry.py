"""The co-operative game in the registry. It is dealt from Chapito's deck."""

from typing import TYPE_CHECKING, Any

from podium.games.chapito.entry import CHAPITO, DECK
from podium.games.entry import GameEntry, Offer

if TYPE_CHECKING:
    from podium.games.base import Game


def _offer() -> Offer:
    from podium.games.chapito.together.offer import offer

    return offer


def _rules() -> "Game[Any]":
    from podium.games.chapito.together.game import Together

    return Together()


TOGETHER = GameEntry(
    "together",
    "Together",
    _rules,
    "stacks",
    CHAPITO.players,
    CHAPITO.page / "together",
    DECK,
    featured=False,
    offer=_offer,
)
