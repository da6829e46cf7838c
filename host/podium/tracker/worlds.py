"""A world is one account of where every block is, of what else bears on the podiums, and of whether anything fell.

Costs are surprises, in nats: minus the logarithm of a probability. They add up, and only differences matter.
"""

from typing import Literal, NamedTuple

from podium.tabletop.table import PODIUMS, Stack, Table
from podium.tracker.scales import Scales

DOUBT = 4.4  # a world within this cost of the best (about 1 in 80) is a candidate
OVERLAP_MS = 1000  # two hands at work within this time are both playing; neither has lost anything
HAND_RESTS_MS = 2500  # a set-down that lasts longer is a hand resting on the stack
TUMBLE_MS = 1200  # a podium that stirs this soon after a fall is part of it
LONG_AGO_MS = 11_900  # nobody is charged for what happened longer ago

# Why blocks may leave play with no fall.
# taken_back: they had only just come into play.    unseen: a tumble may have left them lying, or a board missed it.
Excuse = Literal["taken_back", "unseen"]


class Parcel(NamedTuple):
    """Blocks in the air."""

    blocks: Stack
    source: str
    lifted_ms: int
    excuse: Excuse | None = None
    knocked_ms: int | None = None  # the first knock that may have been their fall

    def knocked(self, at_ms: int) -> "Parcel":
        """A knock that comes much later than the lift is more likely somebody's elbow."""
        is_first = not self.knocked_ms and OVERLAP_MS // 2 < at_ms - self.lifted_ms < LONG_AGO_MS // 2
        return self._replace(knocked_ms=at_ms) if is_first else self

    def is_recent(self, t_ms: int) -> bool:
        """If they fell, it was not long ago."""
        return t_ms - (self.knocked_ms or self.lifted_ms + OVERLAP_MS // 2) <= LONG_AGO_MS


class Extra(NamedTuple):
    """What a podium reads beyond its stack: a hand or an object, fallen blocks lying loose, or the cell's own doing."""

    kind: Literal["hand", "loose", "cell"]
    grams: float
    since_ms: int
    changed_ms: int
    owing: float = 0.0  # what it will yet cost to stay this still: no hand can, so it would be an object


class Act(NamedTuple):
    """Besides moves: play went on without a parcel that was `set_aside`, or that had fallen before (`write_off`)."""

    kind: Literal["lift", "place", "set_aside", "write_off"]
    podium: str
    blocks: Stack
    began_ms: int
    t_ms: int
    source: str | None = None


class Fall(NamedTuple):
    at_ms: int
    by: Literal["impact", "missing"]
    podium: str | None = None
    grams: float = 0.0


class World(NamedTuple):
    scales: Scales
    table: Table
    hand: tuple[Parcel, ...] = ()
    extras: tuple[Extra | None, ...] = (None,) * len(PODIUMS)
    fall: Fall | None = None  # one that has been neither charged nor let off
    tumble_ms: int | None = None  # when blocks last began to come down, until play has gone on
    reached: tuple[str, ...] = ()  # the podiums that they left or struck
    fallen: Parcel | None = None  # what went at the last fall, in case that was no fall
    newcomers: Stack = ()  # blocks that came into play with the latest move
    story: tuple[Act, ...] = ()  # what has happened, and has not been told yet

    def in_hand(self) -> Stack:
        return tuple(block for parcel in self.hand for block in parcel.blocks)

    def spare(self) -> list[str]:
        busy = {*self.table.blocks(), *self.in_hand()}
        return [block for block in self.scales.taught_g if block not in busy]

    def extra_on(self, podium: str) -> Extra | None:
        return self.extras[PODIUMS.index(podium)]

    def clutter_g(self, podium: str) -> float:
        """Weight that has stayed, and that the players could take off."""
        extra = self.extra_on(podium)
        return extra.grams if extra and extra.kind != "cell" and not extra.owing else 0.0

    def littered(self, *podiums: str) -> bool:
        """Fallen blocks lie on one of these."""
        return any(extra and extra.kind == "loose" for extra in map(self.extra_on, podiums))

    def touched(self) -> bool:
        """A hand is on a podium, and has not been still for long."""
        return any(extra and extra.owing for extra in self.extras)

    def with_extra(self, podium: str, extra: Extra | None) -> "World":
        at = PODIUMS.index(podium)
        return self._replace(extras=(*self.extras[:at], extra, *self.extras[at + 1 :]))

    def table_before_story(self) -> Table:
        table = self.table
        for act in reversed(self.story):
            stack = table[act.podium]
            if act.kind in ("lift", "place"):
                table = table.with_stack(
                    act.podium, stack + act.blocks if act.kind == "lift" else stack[: -len(act.blocks)]
                )
        return table

    def in_hand_before_story(self) -> Stack:
        blocks = self.in_hand()
        for act in reversed(self.story):
            if act.kind == "lift":
                blocks = tuple(block for block in blocks if block not in act.blocks)
            elif act.kind != "place" or act.source:
                blocks += act.blocks
        return blocks

    def after_lift(self, podium: str, count: int, began_ms: int, t_ms: int, unseen: bool) -> "World":
        stack, hand, story = self.table[podium], self.hand, self.story
        blocks = stack[-count:]
        if hand and hand[-1].source == podium and t_ms - hand[-1].lifted_ms < OVERLAP_MS // 2:  # a pause in one lift
            hand, blocks = hand[:-1], blocks + hand[-1].blocks
        excuse: Excuse | None = "unseen" if unseen else "taken_back" if set(blocks) <= set(self.newcomers) else None
        table, last = self.table.with_stack(podium, stack[:-count]), story[-1] if story else None
        if last and last[:3] == ("place", podium, blocks) and not self.fall:  # they only hovered, as far as was told
            held = [Parcel(blocks, last.source, t_ms, excuse)] if last.source else []
            return self._replace(table=table, hand=(*hand, *held), story=story[:-1])
        return self._replace(
            table=table,
            hand=(*hand, Parcel(blocks, podium, t_ms, excuse)),
            story=(*story, Act("lift", podium, stack[-count:], began_ms, t_ms)),
        )

    def after_set_down(self, podium: str, blocks: Stack, began_ms: int, t_ms: int, parcel: Parcel | None) -> "World":
        """In the story it comes before the next player's lift, if it began before that was over."""
        act, story = Act("place", podium, blocks, began_ms, t_ms, parcel.source if parcel else None), self.story
        tumbling = self.tumble_ms is not None and began_ms - self.tumble_ms < TUMBLE_MS
        last = story[-1] if story else None
        overtaken = last and last.kind == "lift" and last.podium not in (podium, act.source) and began_ms < last.t_ms
        told = (*story[:-1], act, story[-1]) if overtaken else (*story, act)
        return self._replace(
            table=self.table.with_stack(podium, self.table[podium] + blocks),
            hand=tuple(other for other in self.hand if other != parcel),
            tumble_ms=self.tumble_ms if tumbling else None,
            reached=(*self.reached, podium) if tumbling else (),
            fallen=None,
            newcomers=blocks if parcel is None else self.newcomers if parcel.excuse == "taken_back" else (),
            story=story if tumbling and not self.fall else told,  # what lands in a charged tumble is no move
        )

    def after_fall(self, fall: Fall) -> "World":
        """Blocks that were in a hand leave play with those that fell."""
        reached = (*self.reached, fall.podium) if fall.podium else self.reached
        fallen = self.hand[-1] if self.hand else self.fallen
        return self._replace(
            hand=(), fall=fall, tumble_ms=fall.at_ms, reached=reached, fallen=fallen, newcomers=(), story=()
        )

    def without_parcels_before(self, before_ms: int, t_ms: int, may_be_cleared: bool) -> "World":
        """Play goes on at `t_ms` without what was lifted before then. Unless that has an excuse, it fell."""
        lost = [parcel for parcel in self.hand if parcel.lifted_ms < before_ms]
        if not lost:
            return self
        blocks = tuple(block for parcel in lost for block in parcel.blocks)
        cleared = may_be_cleared and len(blocks) > 1 and not self.table.blocks()
        fell = [parcel for parcel in lost if not parcel.excuse and parcel.is_recent(t_ms)]
        rest = self._replace(hand=self.hand[len(lost) :])
        if fell and not cleared:
            return rest._replace(fall=self.fall or self.missing(fell[0]))
        unseen = all(parcel.excuse == "unseen" for parcel in lost)
        act = Act("write_off" if unseen else "set_aside", lost[0].source, blocks, lost[-1].lifted_ms, t_ms)
        return rest._replace(story=(*self.story, act))

    def missing(self, parcel: Parcel) -> Fall:
        grams = sum(self.scales.taught_g.get(block, 0.0) for block in parcel.blocks)
        return Fall(parcel.lifted_ms, "missing", parcel.source, grams)

    def excused(self) -> "World":
        """What is in the air may come down unheard."""
        return self._replace(hand=tuple(parcel._replace(excuse="unseen") for parcel in self.hand))

    def knocked(self, at_ms: int, hit: bool) -> "World":
        """What is in the air may have fallen then. A block that is only taken back does not `hit` a podium."""
        hand = (parcel.knocked(at_ms) for parcel in self.hand[-1:])
        hand = (each._replace(excuse=None) if hit and each.excuse == "taken_back" else each for each in hand)
        return self._replace(hand=(*self.hand[:-1], *hand))

    def swapped(self, one: str, other: str) -> "World":
        names = {one: other, other: one}

        def renamed(blocks: Stack) -> Stack:
            return tuple(map(names.get, blocks, blocks))

        return self._replace(
            table=Table(*(renamed(stack) for _, stack in self.table.items())),
            hand=tuple(parcel._replace(blocks=renamed(parcel.blocks)) for parcel in self.hand),
            fallen=None,
            newcomers=renamed(self.newcomers),
            story=tuple(act._replace(blocks=renamed(act.blocks)) for act in self.story),
        )
