"""All that the rest of the host knows of a game. `registry` lists the entries.

Every command reads the entries, so what is slow to import is imported by their functions, when it is needed.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Literal, Protocol, TypeVar

from podium.storage.codec import Json
from podium.storage.spreadsheet import read_file

if TYPE_CHECKING:
    from podium.games.base import Bot, Game
    from podium.messages import View
    from podium.printing.look import Look
    from podium.printing.pen import Pen
    from podium.tabletop.table import Table

PAGES = Path(__file__).parent.parent / "web" / "static"
DECKS = Path(__file__).parent.parent / "data" / "decks"

# What a start form must know before there is a game, from what is remembered of each name. Every game's is loaded for
# the first page, so it imports none of the rules. Its return type is declared to the pages.
Offer = Callable[[Mapping[str, object]], "View"]


class Card(Protocol):
    @property
    def id(self) -> str: ...

    def to_json(self) -> Mapping[str, object]:
        """As the pages and `podium cards list --json` get it."""


AnyCard = TypeVar("AnyCard", bound=Card)
Parse = Callable[[bytes, str, Mapping[str, str]], Sequence[AnyCard]]  # a CSV, its name, the family's own names


@dataclass(frozen=True, slots=True)
class DeckFormat(Generic[AnyCard]):
    """One kind of cards. Several games may be dealt from it."""

    name: str  # in addresses, file names, the kit's tagged cards and `--game`
    title: str
    built_in: Path
    parse: Parse[AnyCard]
    parse_as_1_0: Parse[AnyCard]  # with only the columns that release 1.0.0 knew, for the decks that it stored
    write: Callable[[Sequence[AnyCard], Mapping[str, str]], bytes]  # a CSV that outlasts a change of the family's names
    load_card: Callable[[Json], AnyCard]  # from its `to_json`
    describe: Callable[[AnyCard], str]  # in one line, for the terminal
    draw: "Callable[[Pen, Look, Sequence[AnyCard], bool], None]"  # the last says whether backs are wanted
    two_faced: bool = False  # so it is printed on both sides, backs or not
    bears_names: bool = False  # the family's names for the characters and podiums are printed on it
    check: "Callable[[AnyCard, Table], tuple[bool, str]] | None" = None  # whether it holds on a table, in words too
    # What `podium cards solve` prints, from its table, its `--cards`, the deck, its limit and its `--json`.
    solve: "Callable[[Table, str, Sequence[AnyCard], int, bool], str] | None" = None

    def read(self, path: Path | None = None, names: Mapping[str, str] | None = None) -> Sequence[AnyCard]:
        """With no path, our own deck."""
        return self.parse(read_file(path or self.built_in), str(path or self.built_in.name), names or {})


@dataclass(frozen=True, slots=True)
class GameEntry:
    name: str  # in saved games, the records and MQTT
    title: str  # what the home page says if the catalogue has no `game.<name>`
    rules: "Callable[[], Game[Any]]"
    podiums: Literal["stacks", "buttons"]  # it senses the tracker's events, or taps and cards laid
    players: range
    page: Path  # a folder with an index.js, served as /static/<page_folder>/
    deck: DeckFormat[Any] | None = None
    bot: "Callable[[], Bot[Any]] | None" = None
    featured: bool = True  # on the home page it has a poster; the others are listed below the posters
    offer: Callable[[], Offer] | None = None
    # The defaults that depend on whether the podiums are real, and on whether the deck is the family's own.
    usual_options: Callable[[bool, bool], Mapping[str, object]] | None = None

    @property
    def page_folder(self) -> str:
        return self.page.relative_to(PAGES).as_posix() if self.page.is_relative_to(PAGES) else self.page.name
