"""Imperfect builds and real players: random games on the simulator, each with one kind of trouble in it."""

from collections import Counter
from dataclasses import dataclass, field

from podium.sim.conditions import Build, Conditions
from podium.tabletop.table import CHARACTERS, PODIUMS, Table
from tests.rig.score import pair_up, stood
from tests.tracker.boards import BLE, BUNCHED, Radio
from tests.tracker.sim_game import SimGame


def topple(game):
    game.table.topple(*game.stack())


def think(game):
    game.table.lift(*game.stack())
    game.table.wait(60_000)
    game.table.set_down(game.podium())


def overlap(game):
    """The next player lifts from any podium, the one being set down on included."""
    game.random_move()
    via = game.table.truth
    game.table.hurry(game.random.randint(50, 300))
    game.table.move(*game.stack(), game.podium())
    return via


def two_new(game):
    if len(game.table.spare) < 2:
        topple(game)
    else:
        game.table.take(*game.random.sample(game.table.spare, 2))
        game.table.set_down(game.podium())


def fall_onto_another(game):
    podium, count = game.stack()
    game.table.topple(podium, count, lands_on=game.podium(but=podium))
    game.run(2500)
    game.table.tidy()


def resting_hand(game):
    game.table.rest_hand(game.podium(), game.random.randint(500, 8000))


def foreign_object(game):
    podium = game.podium()
    game.table.put_object(podium, game.random.uniform(3, 300))
    game.run(4000)
    game.table.remove_object(podium)


def clear(game):
    game.table.clear()
    game.table.wait(3000)


@dataclass(frozen=True)
class Scenario:
    conditions: Conditions = field(default_factory=Conditions)
    trouble: object = topple  # a gesture made every fifth turn; it returns the table on the way, if there is one
    radio: Radio = field(default_factory=Radio)
    poll_every: int = 1
    stacked: bool = False
    must_ask: bool = False  # no sensor can tell, so the table counts as right if it is once the players have answered


SCENARIOS = {
    "as designed": Scenario(),
    "BLE bursts, clocks apart": Scenario(radio=BLE),
    "messages bunched every 200 ms": Scenario(radio=BUNCHED),
    "10 SPS": Scenario(Conditions.everywhere(Build(sps=10))),
    "dead readers": Scenario(Conditions.everywhere(Build(fault="reader_dead"))),
    "two tag polls a second": Scenario(poll_every=5),
    "tags from the next podium": Scenario(Conditions(neighbour_tags=True)),
    "tags of blocks lying near": Scenario(Conditions(nearby_tags=True)),
    "a bank card": Scenario(Conditions(bank_card=True)),
    "zero 6 g off, drifting 3 g a minute": Scenario(Conditions.everywhere(Build(zero_error_g=6, drift_g_per_min=3))),
    "blocks 1% heavier": Scenario(Conditions(weight_change=0.01)),
    "blocks 1% lighter": Scenario(Conditions(weight_change=-0.01)),
    "a minute's thought": Scenario(trouble=think),
    "lifting before the last has let go": Scenario(trouble=overlap),
    "two new blocks at once": Scenario(trouble=two_new, must_ask=True),
    "a block falls onto another podium": Scenario(trouble=fall_onto_another),
    "a resting hand": Scenario(trouble=resting_hand),
    "a foreign object": Scenario(trouble=foreign_object),
    "starting with blocks stacked": Scenario(stacked=True),
    "all podiums cleared": Scenario(trouble=clear),
}


def play(scenario, seed, turns):
    """Counts tables `right`, `asked`, `wrong` and `phantom` (right in the end, but sure of a wrong one on the way).

    Each penalty is matched to its fall: falls are `due` or `missed`, and a penalty with no fall is `false`.
    """
    start = _random_table(seed) if scenario.stacked else ""
    game = SimGame(start, scenario.conditions, seed, scenario.radio, expected="", poll_every=scenario.poll_every)
    game.answer_truthfully()
    tally, falls_ms = Counter(), []
    for turn in range(1, turns + 1):
        before, told = game.table.truth, len(game.events)
        via = scenario.trouble(game) if turn % 5 == 0 and before.blocks() else game.random_move()
        if game.table.fall_ms not in (None, *falls_ms):
            falls_ms.append(game.table.fall_ms)
        game.run(1500)
        if scenario.must_ask:
            game.answer_truthfully()
        verdict = _verdict(game, game.events[told:], [before, via or before, game.table.truth])
        tally[verdict] += 1
        if verdict == "wrong":
            game.tell("set", table=game.table.truth)  # a player sees it, and fixes it by hand
        elif verdict == "asked":
            game.answer_truthfully()
    game.random_move()  # lets a last unheard fall come to light
    game.run(1500)
    heard, false = pair_up(falls_ms, [fell.t_ms for fell in game.falls])
    return tally + Counter(due=len(falls_ms), missed=len(falls_ms) - len(heard), false=len(false))


def _verdict(game, events, true_tables):
    tables = game.tracker.tables
    if tables != (game.table.truth,):
        return "wrong" if len(tables) == 1 else "asked"
    sure_of = [event.tables[0].to_json() for event in events if len(getattr(event, "tables", ())) == 1]
    true = [table.to_json() for table in true_tables]
    return "right" if all(stood(seen, true, fell=False) for seen in sure_of) else "phantom"


def _random_table(seed):
    blocks = CHARACTERS[seed % 3 :][:7]
    return str(Table(*(blocks[at::2] if at < 2 else () for at in ((seed + n) % len(PODIUMS) for n in range(3)))))
