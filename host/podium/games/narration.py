"""How a game's lines become sentences, how long each stays true, and which are likely to come."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from podium.games.base import Say
from podium.text.catalogue import ENGLISH, catalogues
from podium.text.wording import Wording


@dataclass(frozen=True, slots=True)
class Room:
    """What a line may depend on, beyond the game."""

    simulated: bool = False  # such podiums have no button to press
    player_buttons: bool = False  # the players have keys or buzzers, plugged into a screen
    table_lost: bool = False
    tracker_asks: bool = False
    unsure: tuple[str, ...] = ()  # the blocks that may really be others


class Narration:
    """As it stands, this suits lines that are plain keys of the catalogue, with characters and podiums by their ids."""

    def words(self, line: Say, wording: Wording, room: Room) -> str:
        return wording.text(line.key, **with_names(line.params, wording))

    def holds(self, topic: str, state: Any, room: Room) -> bool | None:
        """Whether the latest lines on this topic are still true. With None, their age decides."""
        return None

    def likely(self, state: Any) -> Iterable[Say]:
        """Lines that may come soon, the likeliest first. The host's voice renders their openings ahead."""
        return ()


def with_names(params: Mapping[str, Any], wording: Wording) -> dict[str, Any]:
    namers = {"character": wording.character, "other": wording.character, "podium": wording.podium}
    named = dict(params)
    for name, value in params.items():
        if value is not None and (namer := namers.get(name.removesuffix("s"))):
            named[name] = namer(value) if isinstance(value, str) else [namer(each) for each in value]
    return named


def every_wording(key: str, /, **params: object) -> Iterator[Say]:
    """The catalogue's `key`, or else its `key.1`, `key.2` and so on."""
    words = catalogues()[ENGLISH]
    return (Say(each, params) for each in (key, *(f"{key}.{number}" for number in range(1, 10))) if each in words)
