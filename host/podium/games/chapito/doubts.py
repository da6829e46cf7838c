"""Which block is which. That is asked only while a verdict waits for it, and about the table of that call."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from math import log2

from podium.games.base import PlaySound, Step
from podium.games.chapito import moments
from podium.games.chapito.cards import Card, holds
from podium.games.chapito.past_table import PastTable
from podium.games.chapito.state import CallMoment, State
from podium.tabletop.events import Correction, Question
from podium.tabletop.table import Place, Table, unsure_places

NOBODY = "nobody"  # the answer where the candidates differ in height


@dataclass(frozen=True, slots=True)
class Doubt:
    past: PastTable
    place: Place

    @property
    def question(self) -> Question:
        """The likeliest answer comes first."""
        standing = dict.fromkeys(table.at(self.place) for table in self.past.tables)
        blocks = tuple(block for block in standing if block)
        return Question("which", blocks + (NOBODY,) * (None in standing), *self.place, blocks)


def open_doubt(state: State) -> Doubt | None:
    """That of the oldest call which waits on one."""
    for moment, card in _awaited(state):
        if not moment.settling and moments.verdict(moment, card) is None:
            for past in moment.past_tables:
                if past.candidates and past.verdict(card) is None:
                    return Doubt(past, _most_telling(past, card))
    return None


def answer(state: State, doubt: Doubt, choice: str) -> Step[State]:
    """The tracker is told too, if the block can be followed to where it stands now."""
    named = doubt.past.narrowed_to(doubt.place, None if choice == NOBODY else choice)

    def narrow(moment: CallMoment) -> CallMoment:
        return moment.with_each(lambda past: named if past == doubt.past else past)

    step = Step(moments.with_each_moment(state, narrow), (PlaySound("tap"),))
    places = {candidate.now.place_of(choice) for candidate in named.candidates}
    if len(places) == 1 and (place := places.pop()) and any(table.at(place) == choice for table in state.tables):
        return Step(step.state, (*step.effects, Correction("name", choice, podium=place.podium, floor=place.floor)))
    return step


def _awaited(state: State) -> Iterator[tuple[CallMoment, Card]]:
    yield from ((call.moment, state.card(call.card)) for call in state.calling.calls if call.card)
    if (check := state.screens.check) and check.card and state.setup.mode != "trust":
        yield check.moment, check.card


def _most_telling(past: PastTable, card: Card) -> Place:
    """The place whose answer leaves the least doubt about the card."""
    verdicts: dict[Table, bool] = {table: holds(card, table) for table in past.tables}

    def doubt_left(place: Place) -> float:
        groups = defaultdict(list)
        for table, good in verdicts.items():
            groups[table.at(place)].append(good)
        counts = ((group.count(good), len(group)) for group in groups.values() for good in set(group))
        return sum(count * log2(size / count) for count, size in counts)

    return min(unsure_places(past.tables), key=doubt_left)
