"""Which table a call is judged on (C13), and keeping that picture up to date while the call waits."""

from collections.abc import Callable
from dataclasses import replace

from podium.games.chapito.cards import Card, Verdict, judge
from podium.games.chapito.judge import Change
from podium.games.chapito.past_table import PastTable
from podium.games.chapito.state import CallMoment, State
from podium.tabletop.events import Fell, Lifted, Placed, Tables

LIFT_GRACE_MS = 1000
DISPUTE_MOVES = 2  # a call can be disputed until this many more moves have been made


def capture(state: State, now_ms: int) -> CallMoment:
    return CallMoment(now_ms, PastTable.of(state.tables), _before_lift(state, now_ms), state.blocks.settling)


def verdict(moment: CallMoment, card: Card) -> tuple[Verdict, Tables] | None:
    """The verdict and the tables on which the card holds, or None while the call has to wait."""
    if moment.settling:
        return None
    if moment.spoiled:
        return Verdict("halted"), ()
    verdicts = [(past.verdict(card), past) for past in moment.past_tables]
    for found, past in verdicts:
        if found and found.good:
            return found, past.tables
    if any(found is None and (past.candidates or past.untouched) for found, past in verdicts):
        return None
    return verdicts[0][0] or Verdict("undecided"), ()  # lost, and moved since: nothing can tell any more


def holds(moment: CallMoment, card: Card) -> bool:
    found = verdict(moment, card)
    return found is not None and found[0].good


def may_hold(moment: CallMoment, card: Card) -> bool:
    return any(judge(card, table).good for past in moment.past_tables for table in past.tables)


def photographed(moment: CallMoment) -> Tables:
    """With no card to tell which table was meant, it is the one that has no blocks in the air."""
    return max(
        (past.tables for past in moment.past_tables), key=lambda tables: len(tables[0].blocks()) if tables else -1
    )


def noting_lift(state: State, event: Lifted) -> State:
    """Remembers the table that this lift is about to change."""
    if state.halt:
        return state
    if (
        state.calling.before_lift
        and state.blocks.lifts
        and event.began_ms <= state.calling.before_lift.t_ms + LIFT_GRACE_MS
    ):
        return state  # one gesture, in two goes
    return state.with_calling(before_lift=CallMoment(event.began_ms, PastTable.of(state.tables)))


def following(state: State, change: Change) -> State:
    """`state` has already taken `change` in."""

    def follow(moment: CallMoment) -> CallMoment:
        if isinstance(change, Placed) and _takes_in(moment, change):
            return replace(_settled(state, moment), spoiled=state.halt is not None)
        return moment.with_each(lambda past: past.after(change))

    before_lift = state.calling.before_lift and state.calling.before_lift.with_each(lambda past: past.after(change))
    state = state.with_calling(before_lift=None if isinstance(change, Fell) else before_lift)
    if (last := state.screens.last_call) and state.moves >= last.moves + DISPUTE_MOVES:
        state = state.with_screens(last_call=None)
    if isinstance(change, Placed) and not state.win:
        state = state.with_calling(freezes=tuple(freeze for freeze in state.calling.freezes if not freeze.used))
    return with_each_moment(state, follow)


def unwatched(state: State) -> State:
    """Blocks may have moved unseen, so the next table says nothing for sure of the one that was photographed."""
    return with_each_moment(state, lambda moment: moment.with_each(lambda past: replace(past, untouched=False)))


def at_rest(state: State) -> State:
    """No set-down came: the calls that waited for one keep the table that they were made on."""
    return with_each_moment(state, lambda moment: replace(moment, settling=False))


def with_each_moment(state: State, change: Callable[[CallMoment], CallMoment]) -> State:
    last, check = state.screens.last_call, state.screens.check
    if last or check:
        state = state.with_screens(
            last_call=last and replace(last, moment=change(last.moment)),
            check=check and replace(check, moment=change(check.moment)),
        )
    if not state.calling.freezes and not state.calling.calls:
        return state
    return state.with_calling(
        freezes=tuple(replace(freeze, moment=change(freeze.moment)) for freeze in state.calling.freezes),
        calls=tuple(replace(call, moment=change(call.moment)) for call in state.calling.calls),
    )


def _takes_in(moment: CallMoment, placed: Placed) -> bool:
    """The call waits for this set-down, or would have done had the news come in time."""
    return moment.settling or placed.began_ms < moment.t_ms


def _settled(state: State, moment: CallMoment) -> CallMoment:
    return CallMoment(moment.t_ms, PastTable.of(state.tables), _before_lift(state, moment.t_ms))


def _before_lift(state: State, called_ms: int) -> PastTable | None:
    lift = state.calling.before_lift
    return lift.table if lift and called_ms <= lift.t_ms + LIFT_GRACE_MS else None
