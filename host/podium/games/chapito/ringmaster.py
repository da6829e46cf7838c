"""What the ringmaster says: enough to follow a game without looking at the screen, and never a hidden card.

The lines come from comparing the state before a step with the state after it, so no rule has to remember to speak.
Their words are in the catalogue's `ringmaster` area. A step's lines make earlier ones of their topic stale.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from podium.games.base import Announce, Say, Step
from podium.games.chapito import disputes, halts, privacy, questions
from podium.games.chapito.cards import Card
from podium.games.chapito.state import Asking, JudgedCall, State
from podium.messages import View
from podium.messages.kinds import Params
from podium.tabletop.events import Tables

WORDINGS = {"turn": 5, "holds": 4, "wrong": 3, "none_holds": 3, "fall": 3, "win": 2}  # taken in rotation


def opening(state: State) -> tuple[Say, ...]:
    if not state.players:
        return ()
    return (*_about("welcome", [_line("welcome", chatty=True)]), *_about("turn", [_turn(state)]))


def lines(before: State, step: Step[State]) -> tuple[Say, ...]:
    after = step.state
    announced = {effect.event for effect in step.effects if isinstance(effect, Announce)}
    fresh = [judged for judged in after.calling.judged if judged.number > before.calling.verdict_count]
    callers = dict.fromkeys(judged.seat for judged in fresh)
    return (
        *_about("photo", _freezes(before, after)),
        *(line for seat in callers for line in _about(f"verdict-{seat}", _verdicts(before, after, seat, fresh))),
        *_about("check", _check(before, after)),
        *_about("fall", _fall(before, after, "fall" in announced)),
        *_about("turn", _table(before, after, "turn" in announced)),
        *resync_lines(before.asking, after.asking, after.tables),
        *_about("question", _question(before, after)),
        *_about("turn", _win(after) if "win" in announced else ()),
    )


def undone(state: State) -> tuple[Say, ...]:
    if state.halt and not state.win:
        return _about("turn", [_line("undone"), *halts.lines(state.blocks)])
    return _about("turn", [_line("undone"), *([_turn(state)] if state.phase == "playing" else [])])


def still_resting(state: State, seat: int, moves: int) -> Say:
    return replace(_line("resting", name=state.players[seat].name, count=moves), topic="button")


def not_now() -> Say:
    return replace(_line("not_now"), topic="button")


class YesOrNoView(View):
    """A line of the catalogue, and the identity that a reply refers to."""

    id: int
    key: str
    params: Params


def yes_or_no(asking: Asking | None) -> YesOrNoView | None:
    put = questions.proposal(asking)
    if put is None or asking is None:
        return None
    line = _yes_or_no(put)
    return YesOrNoView(id=asking.since_ms, key=line.key, params=line.params)


def _yes_or_no(put: questions.YesOrNo) -> Say:
    question = put.question
    if question.kind == "which":
        return _line("is_it", character=put.proposed, podium=question.podium, floor=question.floor)
    if question.kind == "missing":
        key = "is_held" if put.proposed == "held" else "did_fall"
        return _line(key, characters=list(question.blocks))
    return _line("any_fall")


def _line(key: str, /, chatty: bool = False, wording: int = 0, **params: object) -> Say:
    full_key = f"ringmaster.{key}.{wording % WORDINGS[key] + 1}" if key in WORDINGS else f"ringmaster.{key}"
    return Say(full_key, params, chatty=chatty)


def _about(topic: str, said: Iterable[Say]) -> tuple[Say, ...]:
    return tuple(replace(line, topic=topic) for line in said)


def _turn(state: State) -> Say:
    return _line("turn", wording=state.moves + sum(state.falls), name=state.players[state.turn].name)


def _freezes(before: State, after: State) -> Iterator[Say]:
    told = {(each.owner, each.moment.t_ms) for each in before.calling.freezes if each.unread_since_ms is None}
    for frozen in after.calling.freezes:
        earlier = before.freeze_of(frozen.owner)
        if frozen.card and frozen.card != (earlier and earlier.card):
            yield _line("whose_card")
        elif frozen.unread_since_ms is not None or (frozen.owner, frozen.moment.t_ms) in told:
            continue
        elif frozen.one_press and frozen.owner is not None:
            yield _line("pick_card", name=after.players[frozen.owner].name)
        elif frozen.owner is None and frozen.expires_ms is not None:
            yield _line("who_called" if after.players else "show_any_card")


def _verdicts(before: State, after: State, seat: int | None, fresh: list[JudgedCall]) -> Iterator[Say]:
    """Of several cards in one call, the good ones are told, or else the first."""
    own = [judged for judged in fresh if judged.seat == seat]
    good = [judged for judged in own if judged.verdict.good]
    if not good:
        yield from _refusal(before, after, own[0])
        return
    if seat is None:
        yield _line("holds_for_anyone")
    else:
        yield _line("holds", wording=good[0].number, name=after.players[seat].name, count=after.score(seat))
    for judged in good:
        if judged.card:  # a real card that the host found by itself may not be the one that was laid down
            guessed = after.setup.mode == "printed" and judged.way == "one_press"
            yield replace(_what_holds(after.card(judged.card)), chatty=not guessed)
    if seat is not None and after.players[seat].target - after.score(seat) == 1:
        yield _line("one_to_go", chatty=True, name=after.players[seat].name)


def _what_holds(card: Card) -> Say:
    match card.kind:
        case "trio":
            return _line("shows_trio", characters=list(card.characters), podium=card.podium)
        case "order":
            return _line("shows_order", characters=list(card.characters))
        case "pair":
            return _line("shows_pair", character=card.characters[1], other=card.characters[0])
        case "floor":
            return _line("shows_floor", character=card.characters[0], floor=card.floor)


def _refusal(before: State, after: State, judged: JudgedCall) -> Iterator[Say]:
    verdict, seat = judged.verdict, judged.seat
    if verdict.key in ("halted", "undecided", "too_late"):
        yield Say(f"verdict.{verdict.key}")
        return
    if seat is None:
        yield _line("wrong_for_anyone")
    elif verdict.key == "no_match":
        yield _line("no_match", name=after.players[seat].name)
    else:
        key = "wrong" if judged.card else "none_holds"
        yield _line(key, wording=judged.number, name=after.players[seat].name)
    if judged.card and privacy.sees_verdict(after, judged, None):
        yield Say(f"verdict.{verdict.key}", verdict.params)
    if seat is not None and after.rests_until[seat] > before.rests_until[seat]:
        yield _line("rests", count=after.rest_left(seat))


def _check(before: State, after: State) -> Iterator[Say]:
    if (verdict := disputes.verdict(after)) and verdict != disputes.verdict(before):
        yield _line("holds_for_anyone") if verdict.good else Say(f"verdict.{verdict.key}", verdict.params)


def _fall(before: State, after: State, crashed: bool) -> Iterator[Say]:
    penalty, earlier = after.penalty, before.penalty
    if penalty is None:
        if earlier:
            yield _line("no_penalty", name=after.players[earlier.seat].name)
        elif crashed:
            yield _line("crash")
        return
    if penalty == earlier:
        return
    player = after.players[penalty.seat]
    if after.falls != before.falls:
        yield _line("fall", wording=sum(after.falls), name=player.name)
    if penalty.photo is None:
        yield _line("costs_nothing" if player.falls_cost else "spared")
    elif penalty.photo.card is None:
        yield _line("costs_any_card")
    elif after.setup.mode == "printed":
        yield from (_line("costs_real_card"), _what_holds(after.card(penalty.photo.card)))
    else:
        yield _line("costs_card", count=after.score(penalty.seat))


def _table(before: State, after: State, turn_announced: bool) -> Iterator[Say]:
    if after.phase != "playing":
        return
    watches_again = before.blocks.unchecked == "moved" and not after.blocks.unchecked  # after a pause or a restart
    if after.halt:
        yield from halts.lines(after.blocks, before.blocks) if after.blocks is not before.blocks else ()
    elif turn_announced or before.halt or watches_again:
        if before.halt:
            yield _line("in_order", chatty=True)
        yield _turn(after)
        for seat in after.seats:
            if before.rest_left(seat) and not after.rest_left(seat):
                yield _line("rested", chatty=True, name=after.players[seat].name)


def _question(before: State, after: State) -> Iterator[Say]:
    asking = after.asking
    if asking and not after.win and asking != before.asking:
        yield from question_lines(asking, after.halt is not None)


def resync_lines(before: Asking | None, after: Asking | None, tables: Tables) -> tuple[Say, ...]:
    """As a step-by-step check of the stacks begins, and once it has found them. A fault only interrupts it."""
    was, now = (asking is not None and asking.question.kind in ("unstack", "restack") for asking in (before, after))
    if was == now or (was and not tables):
        return ()
    return _about("resync", [_line("resync" if now else "following")])


def question_lines(asking: Asking, halted: bool) -> Iterator[Say]:
    question = asking.question
    if put := questions.proposal(asking):
        yield _yes_or_no(put)
        if not asking.refused:
            yield _line("how_to_answer")
    elif question.kind == "restack":
        yield _line("restack", character=question.blocks[0], podium=question.podium)
    elif question.kind == "unstack" or (question.kind == "clutter" and not halted):
        yield _line(question.kind, podium=question.podium)


def _win(state: State) -> Iterator[Say]:
    names = [state.players[seat].name for seat in state.winners()]
    yield _line("win", wording=state.moves, names=names, count=len(names))
    yield _line("farewell", chatty=True)
