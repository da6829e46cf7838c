"""The one table of what can happen between two plateaus of a podium, and what it costs a world to assume it.

Two things happen at once: the blocks move or do not, and whatever else bears on the podium comes, stays or goes.
The costs are judgements of life at a table: e^-5 is about 1 in 150.
"""

from collections.abc import Mapping
from typing import NamedTuple

from podium.tracker.touch import Touch


class Shape(NamedTuple):
    """What one way of coming to rest costs, if blocks made it, and if a hand did."""

    blocks: float
    hand: float


SHAPES: Mapping[Touch, Shape] = {
    "release": Shape(0.0, 6.5),
    "blow": Shape(0.0, 5.6),
    "unknown": Shape(0.0, 5.6),
    "soft": Shape(0.0, 4.6),
    "jump": Shape(6.0, 7.0),  # the cell did it by itself
    "drift": Shape(0.0, 6.0),
}

# The blocks. One lift, the set-down of what was lifted, and one new block cost nothing.
GONE_MISSING = ((3500, 4.6), (2000, 9.0), (0, 12.0))  # (ms in the air, cost): play goes on without blocks
TIDIED_AWAY = 3.0  # blocks that were lifted just after a tumble stay out of play
TWO_AT_ONCE = 7.0
TWO_HANDS = 4.5  # a new block is set down just as another hand lifts
HANDS_FULL = 9.0  # more blocks are lifted while others have long been in the air
HANDED_ON = 5.0  # the next player lifts from a stack that the last has hardly let go of
UNWEIGHED = 2.0  # blocks come from a podium that has not been still since they left it
NEVER_FELL = 1.0  # the very weight that was thought to have fallen is set down
STOOD_THROUGH = 5.5  # a block is set down properly while others fall

# What else bears on a podium.
OBJECT = 10.0  # the most that a hand comes to cost, by staying still
STILL_HAND_PER_MS = 0.018
ROUGH = (0.15, 1.3)  # (a sound plateau's noise in grams, the most that a rougher one takes off a hand's cost)
HAND_MID_MOVE = 3.0  # more, with blocks in the air: the player's hands are full
SECOND_HAND = (1.0, 0.2)  # more, and more for each gram, if blocks moved under it
HOLDS_UP = (1.5, 3.5)  # more, at once and in the end, if it takes weight off the stack
HAND_MOVES_ON = 6.0  # less, if the plateau ends at once: a hand soon moves, and blocks stay
HAND_STAYS = 2.0  # or moves a little, or is still there when something happens on another podium
LIES_LOOSE = 3.0  # a fallen block has stayed on a platform
ODD_HEAP = 5.0  # more, if no blocks weigh that much, or if a hand let go of them
ZERO_SHIFTS = (13.0, 0.1)  # (cost, and more for each gram): a cell is simply wrong after it was handled
SLOW_TO_RECOVER = 4.5  # a cell that has been seen to take its time does so again
COMES_BACK = 1.0  # a cell takes back what it did
