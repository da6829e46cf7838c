"""Checks an expected table against the first weights. Only here does an absolute weight count, and loosely."""

from collections.abc import Iterator, Mapping
from itertools import permutations, product

from podium.tabletop.events import Tables
from podium.tabletop.table import PODIUMS, Stack, Table
from podium.tracker.belief import MAX_WORLDS
from podium.tracker.predict import small_g
from podium.tracker.scales import Scales
from podium.tracker.sightings import Sightings

_MOST_REORDERED = 6


def is_bare(scales: Scales, weight_g: float) -> bool:
    return weight_g < 1.5 * small_g(scales.taught_g)


def first_sight(scales: Scales, expected: Tables, weights_g: Mapping[str, float]) -> tuple[Tables, list[str]]:
    """What may stand, and the podiums on which it is unknown. One move may have been made while nobody watched."""

    def misfits(table: Table) -> list[str]:
        return [podium for podium, stack in table.items() if not fits(podium, stack)]

    def fits(podium: str, stack: Stack) -> bool:
        if not stack:
            return is_bare(scales, weights_g[podium])
        stack_g = sum(scales.weights_g(podium).get(block, 0.0) for block in stack)
        return abs(weights_g[podium] - stack_g) <= small_g(scales.taught_g) + 0.015 * stack_g

    for tables in (expected, dict.fromkeys(moved for table in expected for moved in _one_move_on(table))):
        if fitting := tuple(table for table in tables if not misfits(table)):
            return fitting, []
    standing = Table(*(() if is_bare(scales, weights_g[podium]) else stack for podium, stack in expected[0].items()))
    return (standing,), misfits(standing)


def orders(tables: Tables, floors: Mapping[str, int], sightings: Sightings) -> Tables:
    """These tables, and the same in any order from these floors up that the tags allow. None, if that is too many."""
    for podium, floor in floors.items():
        if len(tables[0][podium]) - floor >= _MOST_REORDERED:
            return ()
        stacks = ((t, t[podium][: floor - 1] + top) for t in tables for top in permutations(t[podium][floor - 1 :]))
        others = (
            table.with_stack(podium, stack) for table, stack in stacks if not sightings.contradicts(podium, stack)
        )
        tables = tuple(dict.fromkeys((*tables, *others)))
        if len(tables) > MAX_WORLDS:
            return ()
    return tables


def _one_move_on(table: Table) -> Iterator[Table]:
    for source, target in product(PODIUMS, repeat=2):
        stack = table[source]
        for cut in range(len(stack)):
            lifted = table.with_stack(source, stack[:cut])
            yield lifted if source == target else lifted.with_stack(target, table[target] + stack[cut:])
