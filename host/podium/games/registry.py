"""The games. This is the one place outside a game's own folders that names it."""

from typing import Any

from podium.games.bodyparty.entry import BODY_PARTY
from podium.games.chapito.entry import CHAPITO, DECK
from podium.games.chapito.puzzles.entry import PUZZLES
from podium.games.chapito.together.entry import TOGETHER
from podium.games.entry import DeckFormat, GameEntry

GAMES: dict[str, GameEntry] = {entry.name: entry for entry in (CHAPITO, BODY_PARTY, PUZZLES, TOGETHER)}
MAIN_GAME = CHAPITO  # the one that `--bots` plays
MAIN_DECK = DECK  # the one that `--deck` and `podium cards` mean, unless told


def deck_formats() -> dict[str, DeckFormat[Any]]:
    return {entry.deck.name: entry.deck for entry in GAMES.values() if entry.deck}
