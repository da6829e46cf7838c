"""The gestures that a page may ask of the simulated table."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from podium.family.kit import HEAVIEST_G, LIGHTEST_G
from podium.messages import Action
from podium.messages.kinds import Character, Podium, Stacks, Word
from podium.sim.rebuilding import rebuild
from podium.sim.table import SimTable
from podium.sim.view import Flaw
from podium.tabletop.table import CHARACTERS, Table
from podium.text.errors import Refused

MAX_QUEUE_MS = 60_000  # of gestures still to be felt
MAX_OBJECT_G = 1000

_HAND_AWAY_MS = 900  # a topple that runs into the set-down before it may sound like a mere fumble
_Count = Annotated[int, Field(ge=1, le=len(CHARACTERS))]


class SimAction(Action):
    to = "sim"


class Take(SimAction):
    do: Literal["take"] = "take"
    block: Character


class LiftBlocks(SimAction):
    do: Literal["lift"] = "lift"
    podium: Podium
    count: _Count


class Topple(SimAction):
    do: Literal["topple"] = "topple"
    podium: Podium
    count: _Count | None = None  # None: the whole stack


class OnTable(SimAction):
    do: Literal["put_aside", "drop", "bump", "tidy", "clear"]


class OnPodium(SimAction):
    do: Literal["set_down", "set_down_gently", "wave", "tap", "press_and_tug", "remove_card", "remove_object"]
    podium: Podium


class WithCard(SimAction):
    do: Literal["lay_card", "show_card"]
    podium: Podium
    game: Word
    card: Word


class PutObject(SimAction):
    do: Literal["put_object"] = "put_object"
    podium: Podium
    grams: float = Field(ge=0.1, le=MAX_OBJECT_G)


class Rebuild(SimAction):
    do: Literal["rebuild"] = "rebuild"
    table: Stacks


class Unbox(SimAction):
    do: Literal["unbox"] = "unbox"
    twins: bool = False
    readers: bool = True


class AddBallast(SimAction):
    do: Literal["ballast"] = "ballast"
    block: Character
    grams: float = Field(ge=LIGHTEST_G, le=HEAVIEST_G)  # what it then weighs


class Refit(SimAction):
    do: Literal["refit"] = "refit"
    podium: Podium
    flaw: Flaw | None  # None mends it


class PressButton(SimAction):
    do: Literal["press_button"] = "press_button"
    podium: Podium


Gesture = Take | LiftBlocks | Topple | OnTable | OnPodium | WithCard | PutObject | Rebuild | AddBallast
AnySimAction = Gesture | Unbox | Refit | PressButton
ACTIONS = get_args(AnySimAction)


def perform(table: SimTable, gesture: Gesture) -> None:
    """A simple gesture's `do` is the name of the table's method."""
    if table.busy_until_ms - table.now_ms > MAX_QUEUE_MS:
        raise Refused("too_fast")
    match gesture:
        case Take():
            table.take(gesture.block)
        case LiftBlocks():
            table.lift(gesture.podium, gesture.count)
        case Topple():
            table.topple(gesture.podium, gesture.count or len(table.truth[gesture.podium]), after_ms=_HAND_AWAY_MS)
        case PutObject():
            table.put_object(gesture.podium, gesture.grams)
        case Rebuild():
            rebuild(table, Table.from_json(gesture.table))
        case AddBallast():
            table.ballast(gesture.block, gesture.grams)
        case OnTable():
            getattr(table, gesture.do)()
        case OnPodium():
            getattr(table, gesture.do)(gesture.podium)
        case WithCard():
            getattr(table, gesture.do)(gesture.podium, gesture.game, gesture.card)
