"""Chapito in the registry."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from podium.games.chapito.cards import Card, judge
from podium.games.chapito.deck import COLUMNS_OF_1_0, load_card, parse_deck, write_deck
from podium.games.chapito.solve_command import solution_text
from podium.games.entry import DECKS, PAGES, DeckFormat, GameEntry, Offer
from podium.tabletop.table import Table
from podium.text.catalogue import ENGLISH
from podium.text.wording import Wording

if TYPE_CHECKING:
    from podium.games.base import Bot, Game
    from podium.printing.look import Look
    from podium.printing.pen import Pen

_WORDS = Wording(ENGLISH)


def _offer() -> Offer:
    from podium.games.chapito.offer import offer

    return offer


def _usual_options(real_podiums: bool, own_deck: bool) -> dict[str, object]:
    """Whoever has real blocks has the box's cards too. They can be checked only if their deck has been entered."""
    return {"mode": ("printed" if own_deck else "trust") if real_podiums else "hands"}


def _rules() -> "Game[Any]":
    from podium.games.chapito.game import Chapito

    return Chapito()


def _bot() -> "Bot[Any]":
    from podium.games.chapito.bot import SeatedBot

    return SeatedBot()


def _draw(pen: "Pen", look: "Look", cards: Sequence[Card], backs: bool) -> None:
    from podium.games.chapito.printing import draw_deck

    draw_deck(pen, look, cards, backs)


def _describe(card: Card) -> str:
    places = dict(zip(("first", "second", "third"), card.characters, strict=False))
    asked = _WORDS.text(
        f"card.{card.kind}", names=list(card.characters), podium=card.podium, floor=card.floor, **places
    )
    return f"{card.kind:<5}  {asked}"


def _check(card: Card, table: Table) -> tuple[bool, str]:
    verdict = judge(card, table)
    return verdict.good, "holds" if verdict.good else _WORDS.text(f"verdict.{verdict.key}", **verdict.params)


DECK = DeckFormat(
    "chapito",
    "Chapito",
    DECKS / "chapito.csv",
    parse_deck,
    partial(parse_deck, columns=COLUMNS_OF_1_0),
    write_deck,
    load_card,
    _describe,
    _draw,
    bears_names=True,
    check=_check,
    solve=solution_text,
)
CHAPITO = GameEntry(
    "chapito",
    "Chapito",
    _rules,
    "stacks",
    range(1, 7),
    PAGES / "chapito",
    DECK,
    _bot,
    offer=_offer,
    usual_options=_usual_options,
)
