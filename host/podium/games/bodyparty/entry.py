"""Body Party in the registry."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from podium.games.bodyparty.cards import Card
from podium.games.bodyparty.deck import COLUMNS_OF_1_0, load_card, parse_deck, write_deck
from podium.games.entry import DECKS, PAGES, DeckFormat, GameEntry, Offer

if TYPE_CHECKING:
    from podium.games.base import Game
    from podium.printing.look import Look
    from podium.printing.pen import Pen


def _offer() -> Offer:
    from podium.games.bodyparty.offer import offer

    return offer


def _rules() -> "Game[Any]":
    from podium.games.bodyparty.game import BodyParty

    return BodyParty()


def _draw(pen: "Pen", look: "Look", cards: Sequence[Card], _backs: bool) -> None:
    from podium.games.bodyparty.printing import draw_deck

    draw_deck(pen, look, cards)


def _describe(card: Card) -> str:
    return " / ".join(card.faces) + (" (special)" if card.special else "")


DECK = DeckFormat(
    "body-party",
    "Body Party",
    DECKS / "body-party.csv",
    lambda data, source, _names: parse_deck(data, source),
    lambda data, source, _names: parse_deck(data, source, COLUMNS_OF_1_0),
    lambda cards, _names: write_deck(cards),
    load_card,
    _describe,
    _draw,
    two_faced=True,
)
BODY_PARTY = GameEntry(
    "body-party", "Body Party", _rules, "buttons", range(4, 11), PAGES / "bodyparty", DECK, offer=_offer
)
