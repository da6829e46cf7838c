"""What a halt looks and sounds like, in every game with blocks."""

from collections.abc import Iterator
from dataclasses import replace

from podium.games.base import Effect, Light, PlaySound, Say
from podium.games.chapito.blocks import Blocks, HaltReason
from podium.messages import View
from podium.messages.kinds import Params
from podium.tabletop.table import Stack, Table, unsure_blocks


class Instruction(View):
    """A line of the catalogue."""

    key: str
    params: Params


class Halt(View):
    reason: HaltReason
    restore: Table
    unsure: Stack  # blocks of `restore` that may really be others
    steps: list[Instruction]  # all that is left to do
    illegal: bool
    afresh: bool  # what stands now does not matter, so the podiums need not find it out
    fall: int | None  # the one that caused it


def view(blocks: Blocks) -> Halt | None:
    if blocks.halt is None:
        return None
    restore = _nearest(blocks)
    return Halt(
        reason=blocks.halt,
        restore=restore,
        unsure=_unsure(blocks, restore),
        steps=[Instruction(key=step.key, params=step.params) for step in _steps(blocks)],
        illegal=blocks.rules.illegal,
        afresh=blocks.rules.afresh,
        fall=blocks.fall.at_ms if blocks.fall and blocks.rules.after_fall else None,
    )


def ring(blocks: Blocks) -> Light:
    return Light("illegal" if blocks.rules.illegal else "idle" if blocks.halt else "turn")


def alarm(blocks: Blocks) -> tuple[Effect, ...]:
    """As a halt begins. After a fall, the rings are showing that."""
    if blocks.rules.after_fall:
        return ()
    return (PlaySound("buzzer"), ring(blocks)) if blocks.rules.illegal else (ring(blocks),)


def lines(blocks: Blocks, before: Blocks | None = None) -> tuple[Say, ...]:
    """Why play is halted and what to do. Given the blocks a moment `before`, only what has changed since."""
    if blocks.halt is None:
        return ()
    said = (Say(f"halt.{blocks.halt}"), *_steps(blocks))
    if before and before.halt == blocks.halt:
        # Whoever builds from a picture needs no commentary.
        changed = said[1:] != tuple(_steps(before)) and not blocks.tumbling
        said = tuple(replace(step, chatty=blocks.rules.afresh) for step in said[1:] if changed)
    return tuple(replace(line, topic="turn") for line in said)


def _steps(blocks: Blocks) -> Iterator[Say]:
    wanted = _nearest(blocks)
    if blocks.tumbling or (blocks.rules.after_fall and blocks.cluttered):
        yield Say("halt.clear_fallen")
    if blocks.rules.afresh and not (blocks.seen and wanted.blocks()):
        yield Say("halt.clear_all")
    if not (blocks.seen or blocks.rules.afresh):
        return
    table = blocks.seen[0] if blocks.seen and (wanted.blocks() or not blocks.rules.afresh) else Table()
    right = {podium: _right_height(stack, wanted[podium]) for podium, stack in table.items()}
    unsure = {
        *unsure_blocks([each for each in blocks.seen if len(each.blocks()) == len(table.blocks())]),
        *_unsure(blocks, wanted),
    }
    for podium, stack in table.items():
        wrong = stack[right[podium] :]
        if unsure.intersection(wrong):
            yield Say("halt.take_top", {"count": len(wrong), "podium": podium})
        elif spare := [block for block in reversed(wrong) if block not in wanted.blocks()]:
            yield Say("halt.take_off", {"characters": spare})
    for podium, stack in wanted.items():
        missing = stack[right[podium] :]
        if set(_unsure(blocks, wanted)).intersection(missing):
            yield Say("halt.put_some_back", {"count": len(missing), "podium": podium})
        elif missing and not blocks.rules.keeps_what_stands:
            key = "halt.put_on" if blocks.rules.afresh else "halt.put_back"
            yield Say(key, {"characters": list(missing), "podium": podium})


def _nearest(blocks: Blocks) -> Table:
    """Of the tables that would end the halt, the one that takes the least doing."""
    table = blocks.seen[0] if blocks.seen else Table()
    return max(blocks.standing, key=lambda wanted: sum(_right_height(stack, wanted[p]) for p, stack in table.items()))


def _unsure(blocks: Blocks, wanted: Table) -> Stack:
    return unsure_blocks((wanted, *blocks.standing))


def _right_height(stack: Stack, wanted: Stack) -> int:
    return max(height for height in range(len(wanted) + 1) if stack[:height] == wanted[:height])
