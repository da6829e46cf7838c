"""Which phone speaks for which player: the short code and each player's token.

A token belongs to a name, not to a place at the table, so a phone stays seated from one game to the next. A phone makes
its own token and keeps it, so it may ask twice when a reply is lost, and it is recognised on another evening.
"""

import hashlib
import secrets
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, Field

from podium.session.guesses import GuessLimit
from podium.session.known_phones import KnownPhones
from podium.storage import JsonFile, StorageError
from podium.text.errors import Refused
from podium.text.names import same_name

CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so no words; none that looks like a digit
CODE_LENGTH = 5
MAX_PHONES = 16
INVITATION_LASTS_MS = 12 * 3_600_000  # unused for so long, it does not outlive a restart


class _Invitation(BaseModel, frozen=True):
    code: str = Field(default="", pattern="^[A-Z]*$")  # empty while the table is closed
    port: int = Field(default=0, ge=0, le=65535)
    used_ms: int = 0
    names: dict[str, str] = {}  # by the token's hash: whoever reads the file cannot take a seat
    waiting: list[str] = []  # those of the names that the laptop has yet to let in


class Seats:
    """An invitation that lapsed in mid-game is kept aside: no token works, until `open` gives them all back."""

    def __init__(self, folder: Path, now_ms: int, in_game: bool = False) -> None:
        self._file = JsonFile(folder / "phones.json")
        self._invitation = self._file.read(_Invitation.model_validate) or _Invitation()
        self._wrong_guesses = GuessLimit()
        self._has_lapsed = bool(self._invitation.code) and now_ms - self._invitation.used_ms > INVITATION_LASTS_MS
        self._unsaved = False
        self._known = KnownPhones(folder)
        for phone, name in self._invitation.names.items():
            if not self.waits(name):
                self._known.note(phone, name)
        if self._has_lapsed and not in_game:
            self.close()

    @property
    def code(self) -> str:
        return "" if self._has_lapsed else self._invitation.code

    @property
    def port(self) -> int:
        """Where the phones last found the table, or 0."""
        return self._invitation.port

    @property
    def names(self) -> list[str]:
        return [] if self._has_lapsed else list(self._invitation.names.values())

    @property
    def lapsed(self) -> list[str]:
        return list(self._invitation.names.values()) if self._has_lapsed else []

    def open(self, port: int, now_ms: int) -> None:
        code = self.code or "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        self._update(code=code, port=port, used_ms=now_ms)
        self._has_lapsed = False

    def close(self) -> None:
        self._has_lapsed = False
        self._update_anyway(code="", names={}, waiting=[])

    def keep_open(self, now_ms: int) -> None:
        """A game has started."""
        if self._has_lapsed:
            self.close()
        elif self.code:
            self._update_anyway(used_ms=now_ms)

    def save_again(self) -> None:
        self._known.save_again()
        self._update()

    def save_if_behind(self) -> None:
        self._known.save_if_behind()
        if self._unsaved:
            with suppress(StorageError):
                self._update()

    def check_code(self, code: str, address: str, now_ms: int) -> None:
        """Past the limit even the right code is refused, or the limit would hide nothing."""
        self._wrong_guesses.check(address, now_ms)
        if not self.code or not secrets.compare_digest(_hashed("".join(code.upper().split())), _hashed(self.code)):
            self._wrong_guesses.count(address, now_ms)
            raise Refused("wrong_code")

    def join(self, name: str, token: str, is_known: bool = False) -> None:
        """A name that the table knows gives no seat until `admit`, unless this phone has held it before."""
        phone = _hashed(token)
        others = {other: held for other, held in self._invitation.names.items() if other != phone}
        if seat_of(name, list(others.values())) is not None:
            raise Refused("name_taken")
        if len(others) >= MAX_PHONES:
            raise Refused("table_full")
        must_wait = is_known and not self._known.has_held(phone, name)
        waiting = [held for held in others.values() if self.waits(held)] + ([name] if must_wait else [])
        self._update(names={**others, phone: name}, waiting=waiting)
        if not must_wait:
            self._known.note(phone, name)

    def admit(self, name: str) -> str:
        """Returns the name as its phone holds it."""
        for phone, held in self._invitation.names.items():
            if same_name(held, name):
                self._update(waiting=self._waiting_but(name))
                self._known.note(phone, held)
                return held
        raise Refused("phone_gone", name=name)

    def release(self, name: str) -> None:
        names = {hashed: held for hashed, held in self._invitation.names.items() if not same_name(held, name)}
        if names != self._invitation.names:
            self._update_anyway(names=names, waiting=self._waiting_but(name))

    def forget(self, name: str) -> None:
        """From now on no phone has held that name."""
        self._known.forget(name)
        self.release(name)

    def holds(self, name: str) -> bool:
        return seat_of(name, self.names) is not None

    def waits(self, name: str) -> bool:
        return seat_of(name, self._invitation.waiting) is not None

    def name_of(self, token: str) -> str | None:
        return None if self._has_lapsed else self._invitation.names.get(_hashed(token))

    def _waiting_but(self, name: str) -> list[str]:
        return [other for other in self._invitation.waiting if not same_name(other, name)]

    def _update(self, **changes: object) -> None:
        changed = self._invitation.model_copy(update=changes)
        self._file.write(changed.model_dump())
        self._invitation, self._unsaved = changed, False

    def _update_anyway(self, **changes: object) -> None:
        """Shutting somebody out never needs the disk: the file catches up when it can."""
        self._invitation, self._unsaved = self._invitation.model_copy(update=changes), True
        self.save_if_behind()


def seat_of(name: str, players: Sequence[str]) -> int | None:
    return next((seat for seat, player in enumerate(players) if same_name(player, name)), None)


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
