"""The deck of each format that a game would be dealt from: ours, the family's, or the one given with --deck.

The family's deck is stored as the cards that it was understood to be, so no later change to the CSV reader or to the
characters' names can lose it. The file as it was typed is kept beside them, only to be given back.
"""

import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from podium.family.settings import Settings
from podium.games.entry import Card
from podium.games.registry import MAIN_DECK, deck_formats
from podium.session import earlier_decks
from podium.storage import JsonFile, StorageError, keep_aside, storage_errors, write_atomically
from podium.storage.codec import Json
from podium.storage.spreadsheet import read_file
from podium.storage.upgrade_copy import keep_upgrade_copy
from podium.text.errors import PodiumError, Refused
from podium.text.phrase import Phrase, for_page

MAX_FILE_NAME_CHARS = 80

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class DeckFile:
    """A CSV that has been understood. Reading one takes time and changes nothing, so any thread may do it."""

    deck: str  # the format's name
    name: str | None  # None: ours
    typed: bytes
    cards: Sequence[Card]

    @classmethod
    def read(cls, deck: str, name: str | None, typed: bytes, names: Mapping[str, str]) -> "DeckFile":
        return cls(deck, name, typed, deck_formats()[deck].parse(typed, name or f"{deck}.csv", names))

    @classmethod
    def uploaded(cls, deck: str, name: str, typed: bytes, names: Mapping[str, str]) -> "DeckFile":
        name = "".join(filter(str.isprintable, name))[:MAX_FILE_NAME_CHARS] or "deck.csv"
        try:
            return cls.read(deck, name, typed, names)
        except PodiumError as error:
            raise Refused("bad_deck", reason=for_page(error)) from error

    @classmethod
    def load(cls, deck: str, stored: Json, typed: bytes) -> "DeckFile":
        cards = tuple(map(deck_formats()[deck].load_card, stored["cards"]))
        if not cards or len({card.id for card in cards}) < len(cards):
            raise ValueError("it has no cards, or two with one id")
        return cls(deck, str(stored["file"]), typed, cards)

    def dump(self) -> Json:
        return {"file": self.name, "cards": [card.to_json() for card in self.cards]}

    def to_download(self, names: Mapping[str, str]) -> bytes:
        """As it was typed, if that would load again whatever the family calls the characters by then."""
        with suppress(PodiumError):
            if all(self.read(self.deck, self.name, self.typed, each).cards == self.cards for each in ({}, names)):
                return self.typed
        return deck_formats()[self.deck].write(self.cards, names)


class Decks:
    def __init__(self, settings: Settings, main_file: Path | None = None) -> None:
        self._settings = settings
        self._stored: dict[str, DeckFile] = {}
        self.files: dict[str, DeckFile] = {}
        self.cards: dict[str, Sequence[Card]] = {}
        self.own: dict[str, str | None] = {}  # the name of the family's file
        for deck in deck_formats():
            if own := self._upgraded(deck, self._read(deck)):
                self._stored[deck] = own
            self._use(own or _ours(deck))
        if main_file:
            self._use(DeckFile.read(MAIN_DECK.name, main_file.name, read_file(main_file), settings.choices.names))

    def replace(self, file: DeckFile) -> None:
        self._store(file)
        self._use(file)

    def reset(self, deck: str) -> None:
        self._unlist(deck)
        for path in (self._file(deck).path, self._typed_path(deck)):
            with storage_errors(path):
                path.unlink(missing_ok=True)
        self._stored.pop(deck, None)
        self._use(_ours(deck))

    def save_again(self) -> None:
        for file in list(self._stored.values()):
            self._store(file)

    def _read(self, deck: str) -> DeckFile | None:
        typed = read_file(path) if (path := self._typed_path(deck)).is_file() else b""
        return self._file(deck).read(lambda stored: DeckFile.load(deck, stored, typed))

    def _store(self, file: DeckFile) -> None:
        self._file(file.deck).write(file.dump())
        self._stored[file.deck] = file
        with suppress(StorageError):  # without it, the deck is given back in our words
            write_atomically(self._typed_path(file.deck), file.typed)

    def _upgraded(self, deck: str, own: DeckFile | None) -> DeckFile | None:
        """The family's deck, if need be from the CSV that an earlier release stored, or wrongly set aside."""
        folder, choices, kind = self._settings.folder, self._settings.choices, deck_formats()[deck]
        path, listed = self._typed_path(deck), choices.decks.get(deck)
        if own is None and listed and path.exists():
            try:
                own = DeckFile(deck, listed.file, *earlier_decks.read(kind, path, listed.names))
            except PodiumError as damage:
                keep_aside(path, damage)
        aside = earlier_decks.set_aside(kind, folder, path, choices.names)
        if own is None and aside:
            own = DeckFile(deck, *aside[max(aside)])
            log.warning("%s", Phrase("deck_is_back", file=own.name))
        if listed or aside:
            with suppress(StorageError):  # with a full disk it is played from memory, and stored at the next start
                keep_upgrade_copy(folder)
                if own:
                    self._store(own)
                self._unlist(deck)
                earlier_decks.mark_readable(aside)
        return own

    def _unlist(self, deck: str) -> None:
        listed = self._settings.choices.decks
        if deck in listed:
            self._settings.update(decks={name: own for name, own in listed.items() if name != deck})

    def _use(self, file: DeckFile) -> None:
        """The mappings that the views compare are made anew."""
        self.files[file.deck] = file
        self.cards = {**self.cards, file.deck: file.cards}
        self.own = {**self.own, file.deck: file.name}

    def _file(self, deck: str) -> JsonFile:
        return JsonFile(self._settings.folder / f"deck-{deck}.json")

    def _typed_path(self, deck: str) -> Path:
        return self._settings.folder / "decks" / f"{deck}.csv"


def _ours(deck: str) -> DeckFile:
    return DeckFile.read(deck, None, read_file(deck_formats()[deck].built_in), {})
