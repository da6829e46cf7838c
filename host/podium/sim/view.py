"""The simulated table as the dashboard draws it."""

from typing import Literal

from podium.messages import View
from podium.tabletop.table import Stack, Table

Flaw = Literal["miscounted", "rubs", "slow"]  # with the first, the hands put too little on it to calibrate it


class LaidCard(View):
    game: str
    card: str


class SimView(View):
    stacks: Table
    hand: Stack
    hand_from: str | None
    spare: Stack
    loose: dict[str, Stack]  # by podium, like `objects`, `cards` and `rings`
    objects: dict[str, float]
    cards: dict[str, LaidCard]
    rings: dict[str, str]
    boards: dict[str, str]  # each one's place, by its id
    flaws: dict[str, Flaw]
    busy: bool
    rehearsing: bool  # its boards were wiped, to try the set-up
