"""The judge of moves, for every game with blocks (C3 to C6, C12, C15, C17, C19, C20).

It hears the tracker's events, and rules on what was a move, what must go back, and whose fall it was. What a ruling
costs is each game's own affair. A move is known by its podiums and heights, since the tracker may change its mind on
which block is which.
"""

from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from podium.games.base import Asked, NothingInHand, Unwatched
from podium.games.chapito.blocks import PHASES, Blocks, CutShort, HaltReason, JudgedFall, Lift, PlayedMove, SetDown
from podium.games.chapito.moves import Move, legal_moves, without_top
from podium.tabletop.events import Corrected, Fell, Gasped, Lifted, Placed, Removed, Status, Tables
from podium.tabletop.table import PODIUMS, Stack, Table
from podium.text.errors import Refused

SET_DOWN_BLAME_MS = 2000
TOPPLING_MS = 400  # weight that left a podium this soon before a crash was falling, not lifted
PUTTING_AWAY_MS = 1000  # blocks that a halt had taken off may be put down noisily, or may have toppled
RETRACTION_MS = 1500  # the tracker may find that blocks only touched a stack

Change = Lifted | Placed | Removed | Fell | Corrected


@dataclass(frozen=True, slots=True)
class Ruling:
    """
    | kind       | Says                                                             |
    |------------|------------------------------------------------------------------|
    | moved      | `seat` has made a move                                           |
    | taken_back | the last move, which was `seat`'s, no longer counts              |
    | fell       | `fall` is `seat`'s                                               |
    | never_fell | the blocks of `fall` have been set down, and it is `seat`'s move |
    | halted     | play stops until the game's table stands                         |
    | resumed    | it stands, after a halt or a time in which nobody watched        |
    """

    kind: Literal["moved", "taken_back", "fell", "never_fell", "halted", "resumed"]
    seat: int = 0
    fall: int | None = None  # its identity


Ruled = tuple[Blocks, tuple[Ruling, ...]]


def opening(table: Table, reason: HaltReason, rewinds: bool = False) -> Blocks:
    """A game that begins on `table`, and halts for `reason` if the podiums turn out to hold another."""
    return Blocks((table,), (table,), rewinds=rewinds, unchecked=reason)


def hear(blocks: Blocks, event: object, turn: int) -> Ruled:
    """Takes anything that a game senses. `turn` is the seat whose turn it is."""
    match event:
        case Fell(by="answer") if blocks.fall and blocks.fall.at_ms == event.at_ms and not blocks.fall.counted:
            fall = replace(blocks.fall, counted=event.counts)
            return replace(blocks, fall=fall), (Ruling("fell", fall.seat, fall.at_ms),) if fall.counted else ()
        case Placed() if blocks.fall and (cut := _arriving(blocks, blocks.fall, event)):
            return _never_fell(blocks, blocks.fall, cut, event)
        case Lifted() | Placed() | Removed() | Fell() | Corrected():
            return _in_halt(blocks, event, turn) if blocks.halt else _in_play(blocks, event, turn)
        case Status() if event.tumbling and not blocks.tumbling and not blocks.halt:  # a tumble that seemed over
            return _halt(watch(blocks, event), _after_fall(blocks))
        case Status() if blocks.halt:
            return _resume_if_restored(watch(blocks, event), event.t_ms)
        case Gasped():
            return _noting_crash(blocks, event.evidence.at_ms, event.t_ms), ()
        case NothingInHand() if blocks.lifts and blocks.seen:
            return _adopt(blocks, blocks.seen, ())
        case Unwatched() if not blocks.halt:
            return replace(blocks, unchecked=blocks.unchecked or "moved"), ()
        case Asked() if event.question and not blocks.seen and blocks.unchecked and PHASES[blocks.unchecked].afresh:
            return _halt(blocks, blocks.unchecked)  # something stands, and the podiums cannot tell what
    return watch(blocks, event), ()


def watch(blocks: Blocks, event: object) -> Blocks:
    """Follows the podiums and rules on nothing, as when a game is over."""
    if isinstance(event, Change):
        tumbling = event.by == "impact" if isinstance(event, Fell) else blocks.tumbling
        settling = blocks.settling and not isinstance(event, Placed)
        return replace(blocks, seen=event.tables, tumbling=tumbling, settling=settling)
    if isinstance(event, Status):
        status = (event.settling, event.tumbling, event.cluttered)
        if status != (blocks.settling, blocks.tumbling, blocks.cluttered):
            return replace(blocks, settling=event.settling, tumbling=event.tumbling, cluttered=event.cluttered)
    return blocks


def as_seen(blocks: Blocks) -> Blocks:
    """What stands becomes the game's table, with no move before it."""
    return replace(_playing(blocks), standing=blocks.seen or blocks.standing, trail=(), set_down=None)


def back_to(blocks: Blocks, earlier: Blocks, reason: HaltReason) -> Blocks:
    """The game's table and moves are those of `earlier` again. It halts for `reason`, unless that table stands."""
    blocks = replace(blocks, standing=earlier.standing, trail=earlier.trail, set_down=None, fall=earlier.fall)
    return _resume_if_restored(_halt(blocks, reason)[0], 0)[0]


def accept(blocks: Blocks, turn: int) -> Ruled:
    """The players take the table as it is. The set-down was a while ago, so a fall from now on is not that move's."""
    if not blocks.halt:
        raise Refused("nothing_to_accept")
    accepted = replace(as_seen(blocks), tumbling=False, cluttered=())
    if not blocks.rules.illegal:
        return accepted, (Ruling("resumed"),)
    trail = (PlayedMove(blocks.buzzed, turn, ()),) if blocks.buzzed else ()
    return replace(accepted, trail=trail, fall=_one_move_later(blocks.fall)), (Ruling("moved", turn),)


def can_foul(blocks: Blocks) -> bool:
    return not blocks.halt and bool(blocks.trail and blocks.trail[-1].before)


def foul(blocks: Blocks) -> Ruled:
    """C5: somebody saw the last move break a rule that no sensor sees."""
    if not can_foul(blocks):
        raise Refused("nothing_to_take_back")
    blocks, rulings = _take_back(blocks, blocks.trail[-1].before, played := blocks.trail[-1])
    earlier = tuple(replace(each, before=()) for each in blocks.trail)  # too late to call that one
    blocks, halted = _halt(replace(blocks, trail=earlier), "foul", played.move)
    return blocks, rulings + halted


def came_back(blocks: Blocks) -> bool:
    """Whether the one move since the latest fall brought in the lone block that was being carried then.

    No sensor tells a block that never fell from the same block picked up and played by the next player.
    """
    fall, move = blocks.fall, blocks.previous
    if not (fall and fall.cut_short and fall.moves_since == 1 and move and move.source is None):
        return False
    cut = fall.cut_short
    return blocks.standing[0][move.target][-1:] == cut.standing[0][cut.lift.podium][-cut.count :]


def excuse(blocks: Blocks, at_ms: int | None) -> Ruled:
    """The players say that this fall was none. If its block `came_back`, the carrier moved it or put it back."""
    fall, move = blocks.fall, blocks.previous
    if not (fall and fall.at_ms == at_ms and fall.cut_short and move and came_back(blocks)):
        return blocks, ()
    cut, undone = fall.cut_short, Ruling("taken_back", fall.seat)
    blocks = replace(blocks, trail=cut.trail, set_down=None, fall=None)
    if move.target == cut.lift.podium:
        return blocks, (undone,)
    played = PlayedMove(replace(move, source=cut.lift.podium), fall.seat, cut.standing)
    return replace(blocks, trail=_extended(blocks, played)), (undone, Ruling("moved", fall.seat))


def _in_play(blocks: Blocks, event: Change, turn: int) -> Ruled:
    if isinstance(event, Fell):
        return _fell(blocks, event, turn)
    if not event.tables:
        return watch(blocks, event), ()
    if isinstance(event, Corrected):
        return _corrected(blocks, event, turn)
    if isinstance(event, Removed):
        return _removed(blocks, event)
    blocks = replace(blocks, unchecked=None, obeyed_ms=None)
    return _lifted(blocks, event, turn) if isinstance(event, Lifted) else _placed(blocks, event, turn)


def _lifted(blocks: Blocks, event: Lifted, turn: int) -> Ruled:
    blocks, last = watch(blocks, event), blocks.trail[-1] if blocks.trail else None
    if blocks.rewinds and last and last.before and _heights(event.tables) == _heights(last.before):
        return _take_back(replace(blocks, lifts=()), event.tables, last)  # a new block has left again
    if any(lift.podium == event.podium for lift in blocks.lifts):  # the same hand takes more
        return blocks, ()
    return replace(blocks, lifts=(*blocks.lifts, Lift(event.podium, turn, event.began_ms, event.t_ms))), ()


def _placed(blocks: Blocks, event: Placed, turn: int) -> Ruled:
    landed = tuple(without_top(table, event.podium, event.count) for table in event.tables)
    aloft = {podium: blocks.standing[0][podium][len(stack) :] for podium, stack in landed[0].items()}
    # Blocks that left the podiums before the game began, or during a halt, come into play like any others.
    arrived = event.tables[0][event.podium][-event.count :]
    source = event.source or next((lift.podium for lift in blocks.lifts if aloft[lift.podium] == arrived), None)
    source = source if source and len(aloft[source]) >= event.count else None
    move, last = Move(source, event.podium, event.count), blocks.trail[-1] if blocks.trail else None
    lift = next((lift for lift in blocks.lifts if lift.podium == source), None)
    if source:
        rest = tuple(block for block in aloft[source] if block not in arrived)
        aloft[source] = rest[: len(aloft[source]) - event.count]
    lifts = tuple(lift for lift in blocks.lifts if aloft[lift.podium])
    aloft = {lift.podium: aloft[lift.podium] for lift in lifts}
    before = _with_aloft(tuple(map(move.taken_back_from, _likely(event.tables))), aloft)
    blocks = replace(watch(blocks, event), standing=_with_aloft(event.tables, aloft), lifts=lifts)
    if source == event.podium:
        return replace(blocks, set_down=None), ()
    if lift and lift.seat is None and last and (last.move.source, last.move.target) == (source, event.podium):
        whole = replace(last, move=replace(move, count=last.move.count + move.count))  # one stack, in two goes
        return replace(blocks, trail=(*blocks.trail[:-1], whole)), ()
    if last and move.undoes(last.move):
        if blocks.rewinds:
            return _take_back(blocks, blocks.standing, last)
        return _halt(replace(blocks, standing=before), "undo", move)
    if source is None and move.count > 1:
        return _halt(replace(blocks, standing=before), "two_new")
    return _count(blocks, PlayedMove(move, turn, before), event.t_ms)


def _removed(blocks: Blocks, event: Removed) -> Ruled:
    carried = tuple(lift for lift in blocks.lifts if event.before_ms and lift.began_ms >= event.before_ms)
    if any(lift not in carried and not lift.tidied for lift in blocks.lifts):
        return _halt(watch(blocks, event), "removed")
    return _adopt(blocks, event.tables, carried)


def _corrected(blocks: Blocks, event: Corrected, turn: int) -> Ruled:
    tables, unchecked = event.tables, blocks.unchecked
    if unchecked is None and tables == blocks.seen:
        return blocks, ()
    under_way = blocks.handling == "carrying"
    if under_way and (played := _one_move_on(blocks, tables, turn)) and played.move.source:
        return _count(replace(_playing(blocks), standing=tables, seen=tables), played, event.t_ms)
    if unchecked:
        if set(_likely(tables)).isdisjoint((*blocks.standing, *(blocks.seen if under_way else ()))):
            return _halt(watch(blocks, event), unchecked)
        return _adopt(replace(blocks, unchecked=None), tables, blocks.lifts)[0], (Ruling("resumed"),)
    if blocks.trail and blocks.set_down and not blocks.lifts and event.t_ms - blocks.set_down.t_ms <= RETRACTION_MS:
        last = blocks.trail[-1]
        in_hand_again = without_top(blocks.standing[0], last.move.target, last.move.count)
        if last.before and _heights(tables) == _heights((in_hand_again,)):
            lifts = (Lift(last.move.source, last.seat, 0, event.t_ms),) if last.move.source else ()
            return _take_back(replace(blocks, seen=tables, lifts=lifts), last.before, last)
    return _adopt(blocks, tables, blocks.lifts)


def _adopt(blocks: Blocks, tables: Tables, lifts: tuple[Lift, ...]) -> Ruled:
    """The word of the tracker or of a player on what stands, with no move. Of the blocks in the air, `lifts` remain."""
    aloft = _aloft(blocks.standing[0], tables[0], lifts)
    standing, lifts = _with_aloft(tables, aloft), tuple(lift for lift in lifts if aloft[lift.podium])
    blocks = replace(blocks, seen=tables, lifts=lifts)
    if _heights(standing) == _heights(blocks.standing):
        return replace(blocks, standing=standing), ()
    if blocks.rewinds:  # its moves are counted from a given table, so no other will do
        return _halt(blocks, "moved")
    return replace(blocks, standing=standing, trail=()), ()  # the last move was not as told


def _fell(blocks: Blocks, event: Fell, turn: int) -> Ruled:
    later = tuple(lift for lift in blocks.lifts if event.by == "missing" and lift.began_ms > event.at_ms)
    if event.by == "missing" and all(lift.tidied or lift in later for lift in blocks.lifts):
        return _adopt(blocks, event.tables, later) if event.tables else (watch(blocks, event), ())
    if blocks.obeyed_ms is not None and event.at_ms <= blocks.obeyed_ms + PUTTING_AWAY_MS:
        blocks, halted = _halt(blocks, _after_fall(blocks))
        blocks, resumed = _in_halt(blocks, event, turn)
        return blocks, resumed or halted
    if event.by == "impact":
        blocks = _noting_crash(blocks, event.at_ms, event.t_ms)
    seat = _culprit(blocks, event, [lift for lift in blocks.lifts if lift not in later], turn)
    fall = JudgedFall(event.at_ms, seat, event.counts, cut_short=_cut_short(blocks, event, turn))
    blocks = replace(watch(blocks, event), fall=fall)
    if not blocks.rewinds:
        blocks = replace(blocks, standing=_left_in_play(blocks, event, later), trail=())
    blocks, halted = _halt(blocks, _after_fall(blocks))
    blocks, resumed = _resume_if_restored(blocks, event.t_ms)
    return blocks, (*([Ruling("fell", seat, fall.at_ms)] if fall.counted else []), *(resumed or halted))


def _left_in_play(blocks: Blocks, event: Fell, later: tuple[Lift, ...]) -> Tables:
    """What stands, and what has been lifted since the fall, even from the very stack that lost its top."""
    if not event.tables:
        return blocks.standing
    aloft = partial(_aloft, blocks.standing[0], event.tables[0])
    carried = {podium: tuple(b for b in top if b in event.carried) for podium, top in aloft(blocks.lifts).items()}
    return _with_aloft(event.tables, carried | aloft(later))


def _noting_crash(blocks: Blocks, at_ms: int, told_ms: int) -> Blocks:
    def toppled(lift: Lift) -> bool:
        return lift.toppled or lift.began_ms - TOPPLING_MS <= at_ms <= told_ms < lift.t_ms + TOPPLING_MS

    return replace(blocks, lifts=tuple(replace(lift, toppled=toppled(lift)) for lift in blocks.lifts))


def _culprit(blocks: Blocks, event: Fell, lost: list[Lift], turn: int) -> int:
    """C15. Blocks that were lifted are the lifter's, however soon after a set-down."""
    if lifted := next((lift for lift in lost if not lift.toppled), None):
        return turn if lifted.seat is None else lifted.seat
    at_ms = min([event.at_ms, *(lift.t_ms for lift in lost)])  # a player's word may come long after the crash
    set_down = blocks.set_down
    return set_down.seat if set_down and at_ms <= set_down.t_ms + SET_DOWN_BLAME_MS else turn


def _cut_short(blocks: Blocks, event: Fell, turn: int) -> CutShort | None:
    if event.by != "impact" or len(blocks.lifts) != 1 or not blocks.seen:
        return None
    (lift,) = blocks.lifts
    count = len(blocks.standing[0][lift.podium]) - len(blocks.seen[0][lift.podium])
    lift = replace(lift, seat=turn if lift.seat is None else lift.seat, toppled=False)
    return CutShort(lift, count, blocks.standing, blocks.trail) if count > 0 else None


def _arriving(blocks: Blocks, fall: JudgedFall, event: Placed) -> CutShort | None:
    """The move that the fall cut short, if these are its very blocks."""
    cut = fall.cut_short
    if cut is None or fall.moves_since or fall.disproved or blocks.lifts or not event.tables:
        return None
    return cut if (event.source, event.count) == (cut.lift.podium, cut.count) else None


def _never_fell(blocks: Blocks, fall: JudgedFall, cut: CutShort, event: Placed) -> Ruled:
    seat = cut.lift.seat or 0
    blocks = replace(_playing(blocks), standing=cut.standing, trail=cut.trail, lifts=(cut.lift,))
    blocks, rulings = _placed(replace(blocks, fall=replace(fall, disproved=True)), event, seat)
    return blocks, (Ruling("never_fell", seat, fall.at_ms), *rulings)


def _in_halt(blocks: Blocks, event: Change, turn: int) -> Ruled:
    blocks = watch(blocks, event)
    if blocks.rules.keeps_what_stands and event.tables and not isinstance(event, Lifted | Placed):
        blocks = replace(blocks, standing=_likely(event.tables))
    # Taking blocks off is never a move, and nor is putting them where the halt wants them.
    may_be_a_move = isinstance(event, Corrected) or (isinstance(event, Placed) and not _belongs(blocks, event))
    if may_be_a_move and blocks.rules.ended_by_a_move and set(_likely(event.tables)).isdisjoint(blocks.standing):
        played = _one_move_on(blocks, event.tables, turn)
        # A correction makes a move only of two new blocks that were one.
        if played and (isinstance(event, Placed) or (blocks.phase == "two_new" and not blocks.tumbling)):
            return _count(replace(_playing(blocks), standing=event.tables), played, event.t_ms)
    return _resume_if_restored(replace(blocks, obeyed_ms=event.t_ms if isinstance(event, Lifted) else None), event.t_ms)


def _belongs(blocks: Blocks, event: Placed) -> bool:
    return any(
        wanted[event.podium][: len(table[event.podium])] == table[event.podium]
        for wanted in blocks.standing
        for table in event.tables
    )


def _resume_if_restored(blocks: Blocks, t_ms: int) -> Ruled:
    if blocks.tumbling or (blocks.rules.after_fall and blocks.cluttered):
        return blocks, ()
    if found := tuple(table for table in _likely(blocks.seen) if table in blocks.standing):
        return replace(_playing(blocks), standing=tuple(dict.fromkeys(found + blocks.seen))), (Ruling("resumed"),)
    if blocks.rules.keeps_what_stands and blocks.seen:
        # What has been lifted since may be a fallen block that lay on its stack, or the next player's move.
        wanted, table = blocks.standing[0], blocks.seen[0]
        if all(wanted[podium][: len(stack)] == stack for podium, stack in table.items()):
            short = (podium for podium in PODIUMS if table[podium] != wanted[podium])
            lifts = tuple(Lift(podium, None, t_ms, t_ms, tidied=True) for podium in short)
            return replace(_playing(blocks), lifts=lifts), (Ruling("resumed"),)
    return blocks, ()


def _one_move_on(blocks: Blocks, tables: Tables, turn: int) -> PlayedMove | None:
    tables = _likely(tables)
    for before in _likely(blocks.standing):
        for move in legal_moves(before, blocks.previous):
            if move.played_on(before) in tables:
                return PlayedMove(replace(move, block=None), turn, (before,))
    return None


def _count(blocks: Blocks, played: PlayedMove, t_ms: int) -> Ruled:
    blocks = replace(
        blocks,
        trail=_extended(blocks, played),
        set_down=SetDown(played.seat, t_ms),
        lifts=tuple(replace(lift, seat=None) for lift in blocks.lifts),
        fall=_one_move_later(blocks.fall),
    )
    return blocks, (Ruling("moved", played.seat),)


def _take_back(blocks: Blocks, standing: Tables, last: PlayedMove) -> Ruled:
    return replace(blocks, standing=standing, trail=blocks.trail[:-1], set_down=None), (
        Ruling("taken_back", last.seat),
    )


def _halt(blocks: Blocks, reason: HaltReason, buzzed: Move | None = None) -> Ruled:
    blocks = replace(blocks, standing=_likely(blocks.standing), lifts=(), set_down=None, unchecked=None)
    return replace(blocks, phase=reason, buzzed=buzzed), (Ruling("halted"),)


def _playing(blocks: Blocks) -> Blocks:
    return replace(blocks, phase="playing", buzzed=None, lifts=(), unchecked=None)


def _after_fall(blocks: Blocks) -> HaltReason:
    return "fell" if blocks.rewinds else "tidy"


def _extended(blocks: Blocks, played: PlayedMove) -> tuple[PlayedMove, ...]:
    return (*(blocks.trail if blocks.rewinds else blocks.trail[-1:]), played)


def _one_move_later(fall: JudgedFall | None) -> JudgedFall | None:
    return fall and replace(
        fall, moves_since=fall.moves_since + 1, cut_short=None if fall.moves_since else fall.cut_short
    )


def _aloft(standing: Table, seen: Table, lifts: tuple[Lift, ...]) -> dict[str, Stack]:
    """By podium, the blocks that were lifted from it and stand nowhere."""
    tops = {lift.podium: standing[lift.podium][len(seen[lift.podium]) :] for lift in lifts}
    return {podium: tuple(block for block in top if block not in seen.blocks()) for podium, top in tops.items()}


def _with_aloft(tables: Tables, aloft: dict[str, Stack]) -> Tables:
    def whole(table: Table) -> Table:
        away = {podium: tuple(block for block in top if block not in table.blocks()) for podium, top in aloft.items()}
        return Table(*(stack + away.get(podium, ()) for podium, stack in table.items()))

    return tuple(dict.fromkeys(map(whole, tables)))


def _likely(tables: Tables) -> Tables:
    """The candidates that differ from the likeliest only in which block is which. Others may count a hand."""
    return tuple(table for table in tables if _heights((table,)) == _heights(tables))


def _heights(tables: Tables) -> list[int]:
    return [len(stack) for _, stack in tables[0].items()]
