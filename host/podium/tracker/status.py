"""Says whether the table on record is current and at rest."""

from podium.tabletop.events import Status
from podium.tabletop.table import PODIUMS
from podium.tracker.belief import Belief
from podium.tracker.cells import Cells
from podium.tracker.worlds import HAND_RESTS_MS, TUMBLE_MS, Act


def pressed(belief: Belief, cells: Cells) -> dict[str, int]:
    """The podiums that are taking weight which is no move yet, or may have unheard, and since when."""
    found = {}
    for podium, since_ms in cells.stirring.items():
        if (over_g := cells.over_g(podium)) is None or over_g > belief.small_g:
            found[podium] = since_ms
    for podium, extra in zip(PODIUMS, belief.best.extras, strict=True):
        if extra and extra.owing and extra.grams > belief.small_g:
            found[podium] = extra.since_ms
    return found


def coming_down(belief: Belief, cells: Cells, now_ms: int) -> bool:
    """Blocks of a fall that has been charged may still be on their way."""
    if (tumble_ms := belief.best.tumble_ms) is None:
        return False
    rocking = any(since_ms < tumble_ms + TUMBLE_MS for since_ms in cells.stirring.values())
    return now_ms - tumble_ms < TUMBLE_MS + HAND_RESTS_MS * rocking


def of(belief: Belief, cells: Cells, held_back: Act | None, heard_ms: int, now_ms: int) -> Status:
    best, taking = belief.best, pressed(belief, cells)
    if held_back and held_back.kind == "place":
        taking.setdefault(held_back.podium, held_back.began_ms)
    settling = {podium: began_ms for podium, began_ms in taking.items() if heard_ms - began_ms <= HAND_RESTS_MS}
    cluttered: tuple[str, ...] = ()
    if taking or any(best.extras):
        laden = (podium for podium in PODIUMS if podium in taking or abs(best.clutter_g(podium)) >= belief.small_g)
        cluttered = tuple(podium for podium in laden if podium not in settling)
    tumbling = coming_down(belief, cells, now_ms) or best.littered(*PODIUMS)
    return Status(now_ms, min([heard_ms, *settling.values()]), bool(settling), tumbling, cluttered)
