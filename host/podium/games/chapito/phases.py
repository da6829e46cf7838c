"""The phases of a game, and every way from one to another.

A game is `playing` until something halts it or somebody wins. The four halts differ in what caused them, and so in
what may end them. A photo from before a halt can still win, and the halt then waits under the win, in case that is
undone. `State.after` is the only code that changes the phase, and it follows this table.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

Phase = Literal["watching", "playing", "illegal", "tidying", "clearing", "moved", "finishing", "over"]
Trigger = Literal[
    "broke_rule",  # an illegal move, sensed or called by a player (C5, C17)
    "fell",  # a fall, or more news of one (C19)
    "found_leftovers",  # blocks stand before the first move (C1)
    "found_moved",  # the stacks changed while the game was not watching
    "restored",  # the table that the halt asks for stands
    "accepted",  # the players take the table as it is
    "moved_legally",  # the table is one legal move on from the one that the halt asks for
    "never_fell",  # the blocks that were heard to fall are set down
    "won",  # a player has enough cards (C11)
    "win_stands",  # nobody can share the win any more (C14)
    "win_undone",
]


@dataclass(frozen=True, slots=True)
class PhaseRule:
    shown_as: Literal["playing", "halted", "finishing", "over"]  # to the pages
    refereed: bool  # whether blocks that move are judged, or only followed
    leads_to: Mapping[Trigger, Phase]


_OUT_OF_A_HALT: Mapping[Trigger, Phase] = {
    "restored": "playing",
    "accepted": "playing",
    "never_fell": "playing",
    "won": "finishing",
}

PHASES: Mapping[Phase, PhaseRule] = {
    "watching": PhaseRule("playing", False, {}),  # the referee alone, with no players
    "playing": PhaseRule(
        "playing",
        True,
        {
            "broke_rule": "illegal",
            "fell": "tidying",
            "found_leftovers": "clearing",
            "found_moved": "moved",
            "never_fell": "playing",
            "won": "finishing",
        },
    ),
    "illegal": PhaseRule("halted", True, {**_OUT_OF_A_HALT, "moved_legally": "playing", "fell": "tidying"}),
    "tidying": PhaseRule("halted", True, {**_OUT_OF_A_HALT, "fell": "tidying"}),
    "clearing": PhaseRule("halted", True, _OUT_OF_A_HALT),
    "moved": PhaseRule("halted", True, {**_OUT_OF_A_HALT, "moved_legally": "playing"}),
    "finishing": PhaseRule(
        "finishing",
        False,
        {
            "fell": "finishing",
            "restored": "finishing",
            "accepted": "finishing",
            "win_stands": "over",
            "win_undone": "playing",
        },
    ),
    "over": PhaseRule("over", False, {"win_undone": "playing"}),
}
