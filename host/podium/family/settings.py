"""What this family chose: sound, names, colours, pictures and decks. Each change is stored before it is used."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, JsonValue, ValidationError, field_validator

from podium.desktop.networks import Network
from podium.family.experience import FallChoice
from podium.messages import HostAction
from podium.sound import DEFAULT_VOLUME, PENALTIES
from podium.storage import JsonFile, StorageError, storage_errors, write_atomically
from podium.storage.migration import adding
from podium.storage.spelling import Spellings
from podium.tabletop.table import CHARACTERS, PODIUMS
from podium.text.catalogue import in_every_language
from podium.text.errors import Refused
from podium.text.names import same_name, tidy_name

MAX_MEMORIES = 200
MIGRATIONS = (adding(remembered=[], phone_network=None), adding(falls="auto"))  # in version 3 decks have own files
_FILE = "settings.json"


class OwnDeck(BaseModel, frozen=True):
    """A CSV that an earlier release stored. It is listed only until `Decks` has converted it."""

    file: str
    names: dict[str, str] = {}  # as they were when it was loaded, so that renaming a character cannot break it


class RememberedPlayer(BaseModel, frozen=True):
    """What a game asked to have remembered of a player."""

    game: str
    name: str
    value: dict[str, JsonValue]


class Choices(BaseModel, frozen=True):
    simulated: bool = False  # the podiums last used, for the launcher
    port: int = Field(default=0, ge=0, le=65535)  # the dashboard's, so that a second launch can show it
    volume: float = Field(default=DEFAULT_VOLUME / 100, ge=0, le=1)
    muted: bool = False
    penalty: str = Field(default=PENALTIES[0], max_length=255)
    falls: FallChoice = "auto"
    names: dict[str, str] = {}
    colours: dict[str, Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]] = {}
    pictures: dict[str, str] = {}  # each one's digest, which tells a page that it changed
    decks: dict[str, OwnDeck] = {}
    phone_network: Network | None = None  # the one whose address the phones are given, if the family picked one
    remembered: tuple[RememberedPlayer, ...] = ()

    @field_validator("names", "colours", "pictures")
    @classmethod
    def _known_pieces(cls, by_piece: dict[str, str]) -> dict[str, str]:
        if unknown := by_piece.keys() - {*CHARACTERS, *PODIUMS}:
            raise ValueError(f"unknown character or podium {min(unknown)!r}")
        return by_piece


class ChangeSettings(HostAction):
    """Names and colours are merged with the earlier ones, and an empty one is reset."""

    do: Literal["settings"] = "settings"
    volume: float | None = None
    muted: bool | None = None
    penalty: str | None = None
    falls: FallChoice | None = None
    names: dict[str, str] | None = None
    colours: dict[str, str] | None = None


class Settings:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._file = JsonFile(folder / _FILE, MIGRATIONS)
        self.choices = self._file.read(Choices.model_validate) or Choices()

    def update(self, **changes: Any) -> None:
        try:
            changed = Choices.model_validate(self.choices.model_dump() | changes)
        except ValidationError as error:
            raise Refused("bad_request", field=str(error.errors()[0]["loc"][0])) from error
        # Every start of the host comes here, so the folder is copied before anything that is new is put in it.
        if changed != self.choices or self._file.is_of_earlier_version():
            self._file.write(changed.model_dump())
            self.choices = changed

    @property
    def is_gone(self) -> bool:
        return not self._file.path.exists()

    def save_again(self) -> None:
        """After the folder was deleted. The pictures went with it."""
        self.update(pictures={character: self.choices.pictures[character] for character in self.pictures})
        self._file.write(self.choices.model_dump())

    def remember(self, **changes: Any) -> None:
        """For conveniences, which are not worth refusing to play over when the disk is full."""
        with suppress(StorageError):
            self.update(**changes)

    def memory_of(self, game: str, name: str) -> Mapping[str, object] | None:
        kept = self.choices.remembered
        return next((each.value for each in kept if each.game == game and same_name(each.name, name)), None)

    def memories_of(self, game: str) -> Mapping[str, Mapping[str, object]]:
        """By name."""
        return {each.name: each.value for each in self.choices.remembered if each.game == game}

    def remember_player(self, game: str, name: str, value: Mapping[str, object]) -> None:
        others = [each for each in self.choices.remembered if not (each.game == game and same_name(each.name, name))]
        self.remember(remembered=[*others, {"game": game, "name": name, "value": value}][-MAX_MEMORIES:])

    def forget_player(self, name: str) -> None:
        self.update(remembered=[each for each in self.choices.remembered if not same_name(each.name, name)])

    def apply(self, action: ChangeSettings) -> None:
        changes = action.model_dump(exclude_none=True, exclude={"do"})
        changes["colours"] = _merged(self.choices.colours, action.colours or {})
        if action.names:
            changes["names"] = _renamed(self.choices.names, action.names)
        self.update(**changes)

    @property
    def pictures(self) -> dict[str, Path]:
        """By character."""
        paths = {character: self._picture_path(character) for character in self.choices.pictures}
        return {character: path for character, path in paths.items() if path.is_file()}

    def set_picture(self, character: str, png: bytes) -> None:
        write_atomically(self._picture_path(character), png)
        self.update(pictures=self.choices.pictures | {character: hashlib.sha256(png).hexdigest()[:12]})

    def remove_picture(self, character: str) -> None:
        self.update(pictures=_merged(self.choices.pictures, {character: ""}))
        with storage_errors(path := self._picture_path(character)):
            path.unlink(missing_ok=True)

    def _picture_path(self, character: str) -> Path:
        return self.folder / "pictures" / f"{character}.png"


def last_port(folder: Path) -> int:
    """The dashboard's, or 0. Unlike `Settings` it never writes, since the folder may be a running host's."""
    with suppress(OSError, ValidationError):
        return Choices.model_validate_json((folder / _FILE).read_bytes()).port
    return 0


def _merged(old: dict[str, str], new: dict[str, str]) -> dict[str, str]:
    return {key: value for key, value in {**old, **new}.items() if value != ""}


def _renamed(names: dict[str, str], typed: dict[str, str]) -> dict[str, str]:
    """Two characters, or two podiums, never answer to one name, or a card and a deck could mean either.

    Only the new names are judged, since an earlier release allowed more.
    """
    new = {piece: tidy_name(text) if text.strip() else "" for piece, text in typed.items()}
    names = _merged(names, new)
    for area, kind in (("character", CHARACTERS), ("podium", PODIUMS)):
        ours = Spellings({piece: in_every_language(f"{area}.{piece}") for piece in kind}, filler=None)
        for piece in filter(new.get, kind):
            if any(same_name(new[piece], names[other]) for other in kind if other != piece and other in names):
                raise Refused("same_name", name=new[piece])
            if ours.meanings(new[piece]) - {piece}:
                raise Refused("built_in_name", name=new[piece])
    return names
