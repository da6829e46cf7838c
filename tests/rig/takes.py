"""More to learn from than the rig's own games: each again on a worse table, and games on the product's simulator."""

import random

from podium.recordings.raw import Line
from podium.sim.conditions import Conditions
from podium.sim.table import SimTable
from podium.tabletop.table import CHARACTERS, PODIUMS, Table
from tests.rig import troubles
from tests.tracker.boards import BLE, BUNCHED, SLOW_BLE, Boards


def worse(header, lines, truth, seed):
    """What the host receives of a game with more noise, a radio, flickers in its pauses, and a poor cell."""
    chance = random.Random(seed)
    if fault := chance.choice([None, None, "uneven", "uneven", "spoiled", "rubs"]):
        lines = troubles.lay(fault, header, lines, chance.randrange(1000)).lines
    lines = troubles.noise(header, lines, chance.uniform(0, 60_000), chance.uniform(0.1, 0.5), seed=seed)
    for action in chance.sample(truth, 8):
        grams, at_ms = chance.choice([-1, 1]) * chance.uniform(10, 70), action["done_ms"] + 400
        length_ms = min(chance.uniform(50, 900), action["until_ms"] - at_ms)
        lines = troubles.flicker(
            header, lines, [at_ms], chance.choice(PODIUMS), grams, length_ms, chance.choice([0, 40])
        )
    from_ms = truth[-2]["start_ms"] + chance.uniform(0, 2000)
    if "fall" not in (truth[-2]["action"], truth[-1]["action"]):
        grams, memory = 10 ** chance.uniform(0.3, 2.3), chance.choice([0, 0, 0.9, 0.995])
        lines = troubles.floating(header, lines, from_ms, chance.choice(PODIUMS), grams, memory, seed=seed)
    return Boards(header, chance.choice([BLE, BLE, SLOW_BLE, SLOW_BLE, BUNCHED]), seed).receive(lines)


def first_table(seed):
    """So that the model also meets a table which no set-down has rung yet."""
    chance = random.Random(seed)
    blocks = chance.sample(CHARACTERS, chance.randint(0, 7))
    return Table().with_stack(chance.choice(PODIUMS), tuple(blocks))


def _thinking_ms(chance):
    """With blocks in hand. It is the same before a drop and before a bump, so that it tells the model nothing."""
    return chance.choice([0, chance.randint(0, 1000), chance.randint(0, 5000)])


def simulated(seed, turns=10):
    """The lines and the truth of a game on the simulated podiums, which the same model has to referee."""
    chance, truth = random.Random(seed), []
    table = SimTable(seed, Conditions(), first_table(seed))
    table.wait(2000)
    for turn in range(turns):
        action = {"action": "move", "start_ms": table.busy_until_ms}
        stacks = [podium for podium, stack in table.truth.items() if stack]
        podium, target = chance.choice(stacks or PODIUMS), chance.choice(PODIUMS)
        count = chance.randint(1, len(table.truth[podium]) or 1)
        if (turn + seed) % 3 == 0 and stacks:
            kind = chance.choice(["topple", "topple", "carried", "carried"] + ["dropped"] * bool(table.spare))
            if kind == "topple":
                if table.spare and chance.random() < 0.5:  # the usual topple: the set-down was one too many
                    table.place(chance.choice(table.spare), podium)
                table.topple(podium, count, lands_on=target if target != podium and chance.random() < 0.3 else None)
            else:
                table.lift(podium, count) if kind == "carried" else table.take(table.spare[0])
                table.wait(_thinking_ms(chance))
                table.drop()
            action |= {"action": "fall", "fall_kind": kind, "fall_ms": table.fall_ms}
            table.wait(2000)
            table.tidy()
            table.wait(800)
        elif stacks and chance.random() < 0.2:
            table.lift(podium, count)
            table.wait(_thinking_ms(chance))
            table.bump(chance.uniform(0.5, 4))
            table.set_down(target)
        elif chance.random() < 0.25:
            gestures = [(table.bump, chance.uniform(0.5, 4)), (table.tap, target), (table.rest_hand, target, 900)]
            gesture, *arguments = chance.choice(gestures)
            gesture(*arguments)
        elif table.spare and (not stacks or chance.random() < 0.6):
            table.place(chance.choice(table.spare), target)
        else:
            table.move(podium, count, target)
        table.wait(chance.randint(0, 1200))
        truth.append(action | {"until_ms": table.busy_until_ms, "stacks": table.truth.to_json()})
    return table, [Line(*signal) for signal in table.advance(table.busy_until_ms + 500)], truth
