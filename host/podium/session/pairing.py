"""Which tablets and televisions count as the shared screen, and how a new one proves that it is at the table.

A candidate is shown an order of podiums, and is paired once they have been pressed in that order. One wrong
press ends its try, so presses that were meant for something else fit it once in 512 times. No podium comes twice in a
row, so a press that bounces does no harm.
"""

import hashlib
import secrets
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, Field

from podium.session.guesses import GuessLimit
from podium.storage import JsonFile, StorageError
from podium.tabletop.table import PODIUMS
from podium.text.errors import Refused
from podium.text.names import tidy_name

FIRST_PODIUM = "red"  # its button answers no question, so a game that hears this first press comes to no harm
RANDOM_PRESSES = 9
TRY_LASTS_MS = 120_000
PRESS_WITHIN_MS = 20_000
MAX_CANDIDATES = 8
MAX_PAIRED = 16
_AFTERMATH_MS = 4000  # whoever has pressed wrong goes on pressing for a moment


class PairedScreen(BaseModel, frozen=True):
    id: str
    name: str
    token_hash: str  # whoever reads the file cannot pass for that screen
    paired_ms: int


class _Record(BaseModel, frozen=True):
    on: bool = False
    port: int = Field(default=0, ge=0, le=65535)
    screens: tuple[PairedScreen, ...] = ()


@dataclass(slots=True)
class ScreenCandidate:
    screen: PairedScreen  # what it would become
    address: str
    order: tuple[str, ...]
    expires_ms: int
    pressed: int = 0

    def is_upset_by(self, podium: str) -> bool:
        return self.pressed > 0 and podium not in self.order[self.pressed - 1 : self.pressed + 1]


class Pairing:
    def __init__(self, folder: Path) -> None:
        self.candidates: list[ScreenCandidate] = []
        self._file = JsonFile(folder / "screens.json")
        self._record = self._file.read(_Record.model_validate) or _Record()
        self._guesses = GuessLimit()
        self._unsaved = False
        self._takes_buttons_until_ms = 0

    @property
    def is_on(self) -> bool:
        return self._record.on

    @property
    def port(self) -> int:
        """Where the screens last found the table, or 0."""
        return self._record.port

    @property
    def screens(self) -> tuple[PairedScreen, ...]:
        return self._record.screens

    def switch_on(self) -> None:
        self._update(on=True)

    def switch_off(self) -> None:
        """The paired screens stay on the list, and work again once it is switched on."""
        self.candidates = []
        self._update_anyway(on=False)

    def keep_port(self, port: int) -> None:
        self._update_anyway(port=port)

    def screen_of(self, token: str) -> str | None:
        """Its id."""
        hashed = _hashed(token)
        return next((each.id for each in self.screens if self.is_on and each.token_hash == hashed), None)

    def admits(self, screen_id: str) -> bool:
        return self.is_on and any(each.id == screen_id for each in self.screens)

    def candidate_of(self, token: str) -> ScreenCandidate | None:
        hashed = _hashed(token)
        return next((each for each in self.candidates if each.screen.token_hash == hashed), None)

    def ask(self, name: str, address: str, now_ms: int, date_ms: int) -> str:
        """Returns a token that is worth nothing until its screen is paired. Each try counts as a guess."""
        if not self.is_on:
            raise Refused("screen_gave_up")
        self._guesses.check(address, now_ms)
        name, others = tidy_name(name), [each for each in self.candidates if each.address != address]
        if len(others) >= MAX_CANDIDATES:
            raise Refused("too_many_guesses", seconds=(min(each.expires_ms for each in others) - now_ms) // 1000 + 1)
        self._check_room()
        self._guesses.count(address, now_ms)
        while (order := _random_order()) in [each.order for each in others]:
            pass
        token = secrets.token_urlsafe(24)
        screen = PairedScreen(id=secrets.token_hex(4), name=name, token_hash=_hashed(token), paired_ms=date_ms)
        self.candidates = [*others, ScreenCandidate(screen, address, order, now_ms + TRY_LASTS_MS)]
        return token

    def press(self, podium: str, now_ms: int) -> ScreenCandidate | None:
        """Returns the candidate whose order is now complete, for `accept`."""
        fitting = [each for each in self.candidates if each.order[each.pressed : each.pressed + 1] == (podium,)]
        if self.takes_buttons(now_ms):
            self._takes_buttons_until_ms = now_ms + _AFTERMATH_MS
        self.candidates = [each for each in self.candidates if not each.is_upset_by(podium)]
        for each in fitting:
            each.pressed, each.expires_ms = each.pressed + 1, now_ms + PRESS_WITHIN_MS
        return next((each for each in fitting if each.pressed == len(each.order)), None)

    def takes_buttons(self, now_ms: int) -> bool:
        """Somebody is keying in an order, so the presses are not for the game."""
        return any(each.pressed for each in self.candidates) or now_ms < self._takes_buttons_until_ms

    def expire(self, now_ms: int) -> None:
        self.candidates = [each for each in self.candidates if now_ms < each.expires_ms]

    def accept(self, screen_id: str) -> None:
        candidate = next((each for each in self.candidates if each.screen.id == screen_id), None)
        if candidate is None:
            raise Refused("screen_gave_up")
        self._check_room()
        self._update(screens=(*self.screens, candidate.screen))
        self.candidates.remove(candidate)

    def remove(self, screen_id: str) -> None:
        """A paired screen, or a candidate."""
        self.candidates = [each for each in self.candidates if each.screen.id != screen_id]
        self._update_anyway(screens=tuple(each for each in self.screens if each.id != screen_id))

    def save(self) -> None:
        self._update()

    def save_if_behind(self) -> None:
        if self._unsaved:
            with suppress(StorageError):
                self.save()

    def _check_room(self) -> None:
        if len(self.screens) >= MAX_PAIRED:
            raise Refused("too_many_screens", count=MAX_PAIRED)

    def _update(self, **changes: object) -> None:
        changed = self._record.model_copy(update=changes)
        self._file.write(changed.model_dump())
        self._record, self._unsaved = changed, False

    def _update_anyway(self, **changes: object) -> None:
        """Shutting a screen out never needs the disk: the file catches up when it can."""
        changed = self._record.model_copy(update=changes)
        self._record, self._unsaved = changed, self._unsaved or changed != self._record
        self.save_if_behind()


def _random_order() -> tuple[str, ...]:
    order = [FIRST_PODIUM]
    for _ in range(RANDOM_PRESSES):
        order.append(secrets.choice([podium for podium in PODIUMS if podium != order[-1]]))
    return tuple(order)


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
