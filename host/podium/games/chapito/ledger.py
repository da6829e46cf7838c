"""Where every card is: in a hand, in the pile, promised, or scored. Each card is in exactly one place.

With printed cards the players keep hands and pile themselves, and only the scored cards are known here.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from random import Random

from podium.tabletop.table import Stack, Table

HAND_SIZE = 4

CardIds = tuple[str, ...]


@dataclass(frozen=True, slots=True, order=True)
class Photo:
    """A scored card, and the table that met it. Photos are numbered as they are taken, and sort by that."""

    number: int
    seat: int
    card: str | None  # None: it was taken on trust
    table: Table
    t_ms: int
    unsure: Stack = ()  # the blocks of `table` that may really have been others


@dataclass(frozen=True, slots=True)
class Ledger:
    """`pile` is drawn from the front. `promised` holds, by seat, the cards that it saw before an undo."""

    hands: tuple[CardIds, ...] = ()
    pile: CardIds = ()
    promised: tuple[CardIds, ...] = ()
    album: tuple[Photo, ...] = ()

    @classmethod
    def shuffled(cls, cards: Sequence[str], seats: int, random: Random) -> "Ledger":
        """With empty hands, for `refilled` to deal."""
        return cls(((),) * seats, tuple(random.sample(cards, len(cards))), ((),) * seats)

    def photos(self, seat: int) -> tuple[Photo, ...]:
        return tuple(photo for photo in self.album if photo.seat == seat)

    def is_scored(self, card: str | None) -> bool:
        return card is not None and any(photo.card == card for photo in self.album)

    def with_photo(self, photo: Photo) -> "Ledger":
        """The card leaves whichever hand or pile has it."""
        return Ledger(
            hands=tuple(_without(hand, {photo.card}) for hand in self.hands),
            pile=_without(self.pile, {photo.card}),
            promised=tuple(_without(cards, {photo.card}) for cards in self.promised),
            album=tuple(sorted((*self.album, photo))),
        )

    def without_photo(self, photo: Photo, random: Random) -> "Ledger":
        """The card slips into the pile at a random place, so that the others keep their order (C16)."""
        album = tuple(each for each in self.album if each != photo)
        if not self.hands or photo.card is None:
            return replace(self, album=album)
        at = random.randint(0, len(self.pile))
        return replace(self, album=album, pile=(*self.pile[:at], photo.card, *self.pile[at:]))

    def refilled(
        self, first_seat: int, drawn_last: str | None = None, suits: Callable[[int, str], bool] = lambda *_: True
    ) -> "Ledger":
        """Every hand draws back to four while cards remain (C7, C18), clockwise from `first_seat`.

        A seat passes over the cards that do not suit it, until no others are left.
        """
        hands, promised, pile = list(self.hands), list(self.promised), self.pile
        for step in range(len(hands)):
            seat = (first_seat + step) % len(hands)
            on_offer = chain(promised[seat], _in_drawing_order(pile, drawn_last, partial(suits, seat)))
            drawn = tuple(islice(on_offer, HAND_SIZE - len(hands[seat])))
            hands[seat] += drawn
            promised[seat] = _without(promised[seat], drawn)
            pile = _without(pile, drawn)
        return replace(self, hands=tuple(hands), promised=tuple(promised), pile=pile)

    def rewound_to(self, earlier: "Ledger") -> "Ledger":
        """A card drawn since then is promised to the seat that saw it: nobody else gets it, and nobody redraws."""
        unseen = {*earlier.pile, *(card for cards in earlier.promised for card in cards)}
        promised = tuple(
            tuple(card for card in (*hand, *self.promised[seat]) if card in unseen)
            for seat, hand in enumerate(self.hands)
        )
        seen = {card for cards in promised for card in cards}
        undrawn = (*(card for cards in earlier.promised for card in cards), *earlier.pile)
        return replace(earlier, promised=promised, pile=_without(undrawn, seen))


def _in_drawing_order(pile: CardIds, last: str | None, suits: Callable[[str], bool]) -> Iterator[str]:
    yield from (card for card in pile if card != last and suits(card))
    yield from (card for card in pile if card != last and not suits(card))
    yield from (card for card in pile if card == last)


def _without(cards: CardIds, gone: Iterable[str | None]) -> CardIds:
    gone = set(gone)
    return cards if gone.isdisjoint(cards) else tuple(card for card in cards if card not in gone)
