"""What a game is to the session that runs it: state and an event in, state and effects out.

A game has no clock, no I/O and no global randomness. Its state is immutable and holds its own seed.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, Protocol, TypeVar, cast

from podium.storage import Migration
from podium.storage.codec import Codec, Json
from podium.tabletop.events import Correction, Question
from podium.tabletop.table import Table

if TYPE_CHECKING:
    from podium.games.narration import Narration
    from podium.messages import Form, GameAction, View


State = TypeVar("State")
Seen = TypeVar("Seen", contravariant=True)

Jingle = Literal["jingle-star", "jingle-moon", "jingle-heart", "jingle-crown", "jingle-balloon", "jingle-flower"]
Sound = Literal["penalty", "gasp", "photo", "buzzer", "fanfare", "wrong", "turn", "tap", Jingle]
Moment = Literal["turn", "photo", "fall", "win"]
Ring = Literal["idle", "turn", "photo", "fall", "illegal", "win", "yes", "no", "drop"]

# What a game makes of blocks that are off the podiums. While "carrying" they have to land, and the players may be asked
# where they are. While "still" they are spare. While "mending" they come and go, and nobody is asked about a fall.
Handling = Literal["carrying", "still", "mending"]


@dataclass(frozen=True, slots=True)
class PlaySound:
    sound: Sound


@dataclass(frozen=True, slots=True)
class Hush:
    """A correction made the sounds and speech under way stale."""


@dataclass(frozen=True, slots=True)
class Say:
    """A line of the catalogue, to be shown and spoken. The game's `Narration` words it."""

    key: str
    params: Mapping[str, object] = field(default_factory=dict)
    topic: str | None = None  # with one it waits its turn, and a newer line on that topic replaces it
    chatty: bool = False  # left out when the ringmaster is asked to be brief


@dataclass(frozen=True, slots=True)
class Light:
    ring: Ring
    podium: str | None = None  # None: all three


@dataclass(frozen=True, slots=True)
class ScoredCard:
    """Its fields are published as they are named here: docs/automation.md lists them."""

    card: Json | None  # None, like the podium, for a real card that was taken on trust
    podium: str | None
    score: int | None  # the cards so far, or None in a game with no players


@dataclass(frozen=True, slots=True)
class Announce:
    """A public moment of the game, for the pages' animations and for home automation. Never a hidden card."""

    event: Moment
    players: tuple[str, ...] = ()  # whose moment it is
    photo: ScoredCard | None = None


@dataclass(frozen=True, slots=True)
class Remember:
    """Something about a player, which `recall` is offered when that name next plays."""

    name: str
    value: Mapping[str, object]


Effect = PlaySound | Hush | Say | Light | Announce | Remember | Correction  # the last passes on what a player said


@dataclass(frozen=True, slots=True)
class Asked:
    """Sensed at the start and on each change: the tracker's open question, for a game that puts it aloud."""

    question: Question | None


@dataclass(frozen=True, slots=True)
class ButtonPressed:
    """Sensed: the button on a podium's side."""

    podium: str


@dataclass(frozen=True, slots=True)
class CardShown:
    """Sensed: a tagged card of this game came within reach of a podium's reader."""

    card_id: str


@dataclass(frozen=True, slots=True)
class SecretSeats:
    """Sensed at the start and on each change: the seats of phones and bots, whose cards the laptop never sees."""

    seats: frozenset[int]


@dataclass(frozen=True, slots=True)
class Unwatched:
    """Sensed after a pause, a restart or a sleep: blocks may have moved meanwhile, as the next table will show."""


@dataclass(frozen=True, slots=True)
class NothingInHand:
    """Sensed by a game that is "carrying": a fix by hand, or the tracker itself, has written those blocks off."""


@dataclass(frozen=True, slots=True)
class Step(Generic[State]):
    state: State
    effects: tuple[Effect, ...] = ()
    undoable: str | None = None  # names the step ("photo", "penalty") if Undo may take it back


@dataclass(frozen=True, slots=True)
class Summary:
    """What the seats and the records need. A seat is an index into `players`."""

    players: tuple[str, ...]
    scores: tuple[int, ...]
    falls: tuple[int, ...]
    winners: tuple[int, ...]  # empty until the game is over
    lost: bool = False  # by everybody, as a co-operative game can be

    @property
    def over(self) -> bool:
        return self.lost or bool(self.winners)


class Game(ABC, Generic[State]):
    """The rules. `seat` is a phone's seat, or None for the laptop. What cannot be done raises `Refused`.

    The session validates each form and action, and checks who sent it, before the game sees it.
    """

    record: ClassVar[type]  # the dataclass that is stored
    fixed: ClassVar[str | None] = None  # its field that holds the deck, and stays as it is throughout a game
    migrations: Sequence[Migration] = ()  # of the record, from version 1 on
    form: "ClassVar[type[Form]]"  # what `start` takes
    actions: "ClassVar[Iterable[type[GameAction]]]" = ()  # what `act` takes
    view_model: "ClassVar[type[View]]"  # what `view` gives
    narration: "ClassVar[Narration | None]" = None  # if its lines need more than the catalogue

    def recall(self, setup: Any, remembered: Callable[[str], Mapping[str, object] | None]) -> Any:
        """Fills in a `form` from what was last remembered of each name."""
        return setup

    def options(self, state: State) -> Json:
        """The fields of its `form` that the next game keeps. They hold no name."""
        return {}

    def next_order(self, state: State) -> Sequence[str]:
        """Once it is over: its players, as they are to stand on the start list."""
        return self.summary(state).players

    def seating(self, names: Sequence[str], last: State | None) -> Json:
        """The other fields of the next `form`. `last` is the game that has just ended, if it was of this kind."""
        return {"players": list(names)}

    @abstractmethod
    def start(self, setup: Any, deck: Any, seed: int, now_ms: int) -> Step[State]:
        """`setup` is a `form`, and `deck` the cards of the entry's format."""

    @abstractmethod
    def act(self, state: State, action: Any, seat: int | None, now_ms: int) -> Step[State]:
        """`action` is one of `actions`."""

    def sense(self, state: State, event: object, now_ms: int) -> Step[State]:
        """Takes what the podiums noticed, and ignores the kinds of event that it has no use for."""
        return Step(state)

    def tick(self, state: State, now_ms: int) -> Step[State]:
        """Returns the same state object unless a deadline has passed."""
        return Step(state)

    def undo(self, state: State, earlier: State, now_ms: int) -> Step[State]:
        """Takes back the undoable step that followed `earlier`."""
        return Step(earlier, (Hush(),))

    def undo_fix(self, state: State, earlier: State, now_ms: int) -> Step[State]:
        """Takes back all that a stack fixed by hand did to `earlier`. No block has moved since."""
        return Step(earlier, (Hush(),))

    def cancel(self, state: State) -> Step[State] | None:
        """Undo asks this first: a step that withdraws an open question, or None if there is none."""
        return None

    def judges_table(self, state: State, action: Any, seat: int | None) -> bool:
        """Whether this action takes the table as it stands. It is then refused while a podium is at fault."""
        return False

    def asks_which(self, state: State) -> bool:
        """Whether the tracker's question of which block is which is worth the players' attention now."""
        return True

    def handling(self, state: State) -> Handling:
        return "carrying"

    def peek(self, state: State) -> object:
        """What one shared screen has asked to see, or None. Each asking gives a new object."""
        return None

    def without_peek(self, state: State) -> State:
        """As the other shared screens see it."""
        return state

    @abstractmethod
    def view(self, state: State, seat: int | None) -> Any:
        """A `view_model`: all that this screen may know."""

    @abstractmethod
    def summary(self, state: State) -> Summary: ...

    def to_record(self, state: State) -> Any:
        """A `record`: as much of the state as is stored."""
        return state

    def from_record(self, record: Any, /) -> State:
        """Its fields are of the right types. Raises ValueError or LookupError if they do not add up to a game."""
        return cast(State, record)

    def dump(self, state: State) -> Json:
        return self._codec.dump(self.to_record(state))

    def load(self, stored: Json) -> State:
        return self.from_record(self._codec.load(stored))

    @cached_property
    def _codec(self) -> Codec[Any]:
        return Codec(self.record, self.fixed)


class BotMove(Protocol):
    """`count` blocks go on `target`: from the top of `source`, or with no source `block` enters play."""

    @property
    def source(self) -> str | None: ...
    @property
    def target(self) -> str: ...
    @property
    def count(self) -> int: ...
    @property
    def block(self) -> str | None: ...


@dataclass(frozen=True, slots=True)
class Repair:
    """Play is halted until the table is `restore` again, or the laptop sends `accept`."""

    restore: Table
    accept: "GameAction"


class Bot(Protocol[Seen]):
    """The head of a simulated player, for a game of stacks. The session lends it hands, and the table as `seen`."""

    def call(self, state: Seen, seat: int, seen: Table) -> "GameAction | None": ...

    def answer(self, state: Seen, seen: Table) -> "GameAction | None":
        """To a question of the game's own."""

    def move(self, state: Seen, seat: int, seen: Table) -> BotMove | None: ...

    def waits(self, state: Seen) -> bool:
        """Somebody is busy with the table as it stands."""

    def repair(self, state: Seen, seen: Table) -> Repair | None: ...
