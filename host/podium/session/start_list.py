"""Who plays next, and with which options. Every screen shows this one list, and every game is started from it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, JsonValue

from podium.storage import JsonFile, StorageError
from podium.storage.codec import Json
from podium.text.errors import Refused
from podium.text.names import same_name

MAX_LISTED = 32
_FIRST_BLANKS = 2  # the empty boxes that a new family is shown
_SAVE_EVERY_MS = 1000


class ListedPlayer(BaseModel, frozen=True):
    id: int
    name: str = ""  # as it is being typed: a game checks it when it starts
    bot: bool = False
    by_phone: bool = False  # a phone brought this name, which has yet to play, so it goes when the phone does


class _Stored(BaseModel, frozen=True):
    players: tuple[ListedPlayer, ...] = tuple(ListedPlayer(id=number) for number in range(_FIRST_BLANKS))
    next_id: int = _FIRST_BLANKS
    game: str | None = None  # the last that was started
    soloist: str = ""  # who last played a game for one, which leaves the list alone
    with_phones: bool = False
    options: dict[str, dict[str, JsonValue]] = {}  # by game: those that the family changed


class StartList:
    """With no folder nothing is stored. A full disk is no reason not to play, so only `forget` fails on one."""

    def __init__(self, folder: Path | None) -> None:
        self._file = JsonFile(folder / "start-list.json") if folder else None
        self.now = self._saved = (self._file.read(_Stored.model_validate) if self._file else None) or _Stored()
        self._save_after_ms = 0

    def find(self, name: str) -> ListedPlayer | None:
        return next((player for player in self.now.players if same_name(player.name, name)), None)

    def playing(self, most: int, with_bots: bool) -> list[ListedPlayer]:
        """Those who have a name, for as far as a game has room."""
        if most == 1 and self.now.soloist:
            return [ListedPlayer(id=self.now.next_id, name=self.now.soloist)]
        return [each for each in self.now.players if each.name.strip() and (with_bots or not each.bot)][:most]

    def rename(self, player_id: int, name: str) -> None:
        """A form may show more boxes than the list has, numbered on from `next_id`. Typing in one makes it real."""
        self._add_blanks(player_id + 1 - self.now.next_id)
        self._replace(player_id, name=name, by_phone=False)

    def add(self, blanks: int, bot: bool) -> None:
        """After the `blanks` that a form shows beyond the list."""
        self._add_blanks(blanks + 1)
        self._replace(self.now.players[-1].id, bot=bot)

    def remove(self, player_id: int) -> None:
        self._change(players=tuple(each for each in self.now.players if each.id != player_id))

    def welcome(self, name: str) -> None:
        """A phone's player takes the first empty box. A full list leaves the phone out, and it is told so."""
        blank = next((each for each in self.now.players if not (each.name.strip() or each.bot)), None)
        if not self.find(name) and (blank or len(self.now.players) < MAX_LISTED):
            self._add_blanks(0 if blank else 1)
            self._replace((blank or self.now.players[-1]).id, name=name, by_phone=True)

    def drop(self, has_gone: Callable[[ListedPlayer], bool]) -> None:
        """Empty boxes take the place of those who have gone, if too few would be left for a game."""
        staying = tuple(each for each in self.now.players if not has_gone(each))
        if staying != self.now.players:
            self._change(players=staying)
            self._add_blanks(_FIRST_BLANKS - len(staying))

    def forget(self, name: str) -> None:
        self.drop(lambda player: same_name(player.name, name))
        if same_name(self.now.soloist, name):
            self._change(soloist="")
        self._save()

    def seat(self, names: Sequence[str], bots: Sequence[int], most: int) -> None:
        """These have sat down to a game for `most`. Whoever found no room, or came too late, is still waiting."""
        if most == 1:
            self._change(soloist=names[0])
        elif names:
            first_id = self.now.next_id
            seated = [ListedPlayer(id=first_id + seat, name=name, bot=seat in bots) for seat, name in enumerate(names)]
            waiting = [
                each
                for each in self.playing(MAX_LISTED, with_bots=False)
                if (each.by_phone or len(names) == most) and not any(same_name(each.name, name) for name in names)
            ]
            self._change(players=(*seated, *waiting)[:MAX_LISTED], next_id=first_id + len(seated))

    def arrange(self, names: Sequence[str]) -> None:
        """These take one another's places, so as to stand in this order."""
        ordered = [player for name in names if (player := self.find(name))]
        following = iter(ordered)
        self._change(players=tuple(next(following) if each in ordered else each for each in self.now.players))

    def options(self, game: str, usual: Json) -> Json:
        return {**usual, **self.now.options.get(game, {})}

    def keep_options(self, game: str, played: Json, usual: Json) -> None:
        """An option that was left as usual is not kept, so it follows the table: to real podiums, say."""
        offered = self.options(game, usual)
        changed = {name: value for name, value in played.items() if offered.get(name) != value}
        kept = {name: value for name, value in self.now.options.get(game, {}).items() if name not in changed}
        kept |= {name: value for name, value in changed.items() if usual.get(name) != value}
        self._change(game=game, options={**self.now.options, game: kept})

    def keep_phones(self, with_phones: bool) -> None:
        self._change(with_phones=with_phones)

    def save_if_due(self, now_ms: int) -> None:
        """A name changes at every keystroke, so not every change is worth a write."""
        if self._saved is not self.now and now_ms >= self._save_after_ms:
            self._save_after_ms = now_ms + _SAVE_EVERY_MS
            self.save_if_behind()

    def save_again(self) -> None:
        self._saved = _Stored()
        self._save()

    def save_if_behind(self) -> None:
        with suppress(StorageError):
            self._save()

    def _save(self) -> None:
        if self._file and self._saved != self.now:
            self._file.write(self.now.model_dump())
        self._saved = self.now

    def _add_blanks(self, count: int) -> None:
        if len(self.now.players) + count > MAX_LISTED:
            raise Refused("table_full")
        if count > 0:
            ids = range(self.now.next_id, self.now.next_id + count)
            self._change(players=(*self.now.players, *(ListedPlayer(id=number) for number in ids)), next_id=ids.stop)

    def _replace(self, player_id: int, **changes: object) -> None:
        players = (each.model_copy(update=changes) if each.id == player_id else each for each in self.now.players)
        self._change(players=tuple(players))

    def _change(self, **changes: object) -> None:
        self.now = self.now.model_copy(update=changes)
