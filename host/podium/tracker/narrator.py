"""Commits to moves and tables. A move is told as soon as every candidate has it, and doubt once it has lasted."""

from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Mapping

from podium.tabletop.events import Corrected, Evidence, Fell, Lifted, Placed, Removed, Status, TableEvent, Tables
from podium.tabletop.table import Stack, Table
from podium.tracker.belief import Belief
from podium.tracker.worlds import HAND_RESTS_MS, Act, World

_DOUBT_MS = 700  # by then a hand has moved, or has paid for being still
_TAKEN_BACK = 2.5  # players act on what they are told, so another account needs more evidence after that
_HISTORY = 400


class Narrator:
    def __init__(self, belief: Belief) -> None:
        self.tables: Tables | None = None  # as last told. None makes the next table news, whatever it is
        self.in_hand: Stack = ()
        self.held_back: Act | None = None  # the move that is waiting to be told
        self.status = Status(0)
        self._belief = belief
        self._events: list[TableEvent] = []
        self._history: deque[tuple[int, Tables]] = deque([(-(1 << 62), ())], maxlen=_HISTORY)

    def tell(self, *events: TableEvent | None) -> None:
        for event in filter(None, events):
            self._events.append(event)
            if (tables := getattr(event, "tables", None)) is not None:
                self.tables = tables
                at_ms = event.began_ms if isinstance(event, Lifted | Placed) else event.t_ms
                at_ms = max(event.at_ms if isinstance(event, Fell) else at_ms, self._history[-1][0])
                self._history.append((at_ms, tables))

    def tables_at(self, t_ms: int) -> Tables:
        at = bisect_right(self._history, t_ms, key=lambda change: change[0])
        return self._history[at - 1][1] if at else ()

    def tell_move(self, t_ms: int, now_ms: int, stirring: bool, pressed: Callable[[], Mapping[str, int]]) -> Act | None:
        """Tells the next move, if it is due. `pressed` gives the podiums that are taking weight, and since when."""
        candidates, self.held_back = self._belief.candidates, None
        moves = [_next_move(world) for world in candidates]
        act, acts = moves[0], [each for each in moves if each]
        if not acts:
            return None
        waited_ms = t_ms - max(world.story[-1].t_ms for world in candidates if world.story)
        unsure = len(self._belief.tables) > 1
        touched = any(map(World.touched, candidates if unsure else candidates[:1]))
        disputed = (unsure and len(set(map(_gist, moves))) > 1) or (touched and acts[0].kind == "place")
        overtakes = act and act.kind == "lift" and any(ms < act.t_ms for p, ms in pressed().items() if p != act.podium)
        due_ms = HAND_RESTS_MS if overtakes or (disputed and stirring) else _DOUBT_MS * disputed
        if waited_ms < due_ms or candidates[0].fall:  # a fall is told before the move that proves it
            self.held_back = acts[0]
            return None
        if act:
            self._tell_act(act, now_ms)
        return act

    def news(self, tables: Tables | None, status: Status) -> list[TableEvent]:
        """Adds what has changed with no event of its own, and hands everything over."""
        told, was = self.tables, self.status
        if not self.held_back:
            self.in_hand = self._belief.best.in_hand() if tables else ()
            if tables is not None and tables is not told and (told is None or set(tables) != set(told)):
                self.tell(Corrected(status.t_ms, tables))
            self.tables = tables
        if _news_in(status) != _news_in(was):
            self.tell(status)
        self.status = status
        events, self._events = self._events, []
        return events

    def _tell_act(self, act: Act, now_ms: int) -> None:
        belief, gist = self._belief, _gist(act)
        before = tuple(dict.fromkeys(w.table_before_story() for w in belief.candidates if _gist(_next_move(w)) == gist))
        if _heights(before[0]) not in map(_heights, self.tables or ()):
            self.tell(Corrected(now_ms, before))
        for aside in belief.best.story[: belief.best.story.index(act)]:
            self.tell(
                Removed(now_ms, before, aside.began_ms + 1) if aside.kind == "set_aside" else Corrected(now_ms, before)
            )
        grams = sum(belief.best.scales.weights_g(act.podium).get(block, 0.0) for block in act.blocks)
        evidence = Evidence("weighed", act.t_ms, act.podium, grams if act.kind == "place" else -grams, belief.lead)

        def rest(world: World) -> World:
            own = _next_move(world)
            return world._replace(story=world.story[world.story.index(own) + 1 :] if own and _gist(own) == gist else ())

        agreed = all(_gist(_next_move(world)) == gist for world in belief.candidates)
        belief.change(rest, lambda world: _TAKEN_BACK * (agreed and _gist(_next_move(world)) != gist))
        tables = tuple(dict.fromkeys(world.table_before_story() for world in belief.candidates))
        began_ms, self.in_hand = max(act.began_ms, act.t_ms - HAND_RESTS_MS), belief.best.in_hand_before_story()
        if act.kind == "lift":
            self.tell(Lifted(now_ms, tables, act.podium, len(act.blocks), began_ms, evidence))
        else:
            self.tell(Placed(now_ms, tables, act.podium, len(act.blocks), act.source, began_ms, evidence))


def _next_move(world: World) -> Act | None:
    return next((act for act in world.story if act.kind in ("lift", "place")), None)


def _gist(act: Act | None) -> object:
    """What is told of a move. Which blocks moved may stay in doubt."""
    return act and (act.kind, act.podium, len(act.blocks), act.source)


def _heights(table: Table) -> list[int]:
    return [len(stack) for _, stack in table.items()]


def _news_in(status: Status) -> object:
    return status.settling, status.tumbling, status.cluttered, status.faults
