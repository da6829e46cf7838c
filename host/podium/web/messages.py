"""The actions that need the server and not only the session, the replies, and what is said over HTTP."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from podium.games.entry import GameEntry
from podium.messages import Form, HostAction, Sender, View
from podium.messages.kinds import Params, Word
from podium.storage import StorageError
from podium.text.errors import PodiumError, Refused
from podium.text.phrase import for_page


class Watch(HostAction):
    do: Literal["watch"] = "watch"
    panel: Literal["setup"] | None = None


class InvitePhones(HostAction):
    do: Literal["phones"] = "phones"
    open: bool


class PickNetwork(HostAction):
    do: Literal["phone_network"] = "phone_network"
    address: Word


class Ping(HostAction):
    """A browser hides the WebSocket's own pings, so a page that has heard nothing for a while asks for a reply."""

    senders = Sender.LAPTOP | Sender.PHONE
    do: Literal["ping"] = "ping"


class MakeLauncher(HostAction):
    do: Literal["launcher"] = "launcher"


class ReloadSounds(HostAction):
    do: Literal["reload_sounds"] = "reload_sounds"


class Stop(HostAction):
    do: Literal["stop"] = "stop"


class Succeeded(View):
    type: Literal["done"] = "done"
    id: int | None  # the action's own


class Problem(View):
    """What a page needs to tell of an error in its own language."""

    key: str
    params: Params
    text: str

    @classmethod
    def of(cls, error: PodiumError) -> "Problem":
        if isinstance(error, Refused):
            return cls(key=error.key, params=error.params, text=str(error))
        key = "cannot_save" if isinstance(error, StorageError) else "failed"
        return cls(key=key, params={"reason": for_page(error)}, text=str(error))


class Failed(Problem):
    type: Literal["error"] = "error"
    id: int | None


class Greeting(Form):
    """A phone's first message."""

    token: str


class Join(Form):
    """With the code alone it gets a `Lobby`, and with a name too a `Ticket`."""

    code: Word
    name: str | None = None
    token: Annotated[str, Field(min_length=32, max_length=64)] | None = None  # the phone's own, if it has one


class LobbySeat(View):
    name: str
    taken: bool


class Lobby(View):
    players: Sequence[LobbySeat]
    joined: bool  # that token holds a name already: the reply that said so was lost


class Ticket(View):
    token: str
    name: str


class GameListing(View):
    """What /games.json says of an entry."""

    name: str
    title: str
    folder: str
    podiums: Literal["stacks", "buttons"]
    players: tuple[int, int]  # the fewest and the most
    deck: str | None
    featured: bool

    @classmethod
    def of(cls, entry: GameEntry) -> "GameListing":
        return cls(
            name=entry.name,
            title=entry.title,
            folder=entry.page_folder,
            podiums=entry.podiums,
            players=(entry.players[0], entry.players[-1]),
            deck=entry.deck.name if entry.deck else None,
            featured=entry.featured,
        )
