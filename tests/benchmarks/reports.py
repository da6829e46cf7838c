"""From corrections to a better referee: python -m tests.benchmarks.reports [FOLDER...] (needs the `rig` extra).

A family plays on a simulated table that the model gets wrong, and corrects the referee. The model is fitted on the
simulator's games and any of the rig's in those folders, without and with the reports that the host kept. Both then
referee other evenings at that table, and the games of tests/data/recordings/. The model that ships is left as it is.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random
from unittest.mock import patch

from podium.recordings import raw
from podium.recordings.account import json_rows
from podium.recordings.replay import replay
from podium.recordings.scoring import reports_in, score
from podium.sim.forces import blow
from podium.tabletop.table import PODIUMS
from podium.tracker.fall_model import FallModel, fitted
from tests.app.bench import Bench
from tests.rig import fit
from tests.rig.score import RAW, RECORDINGS, Tally, truth_of
from tests.rig.study import study_games

TURNS = 24
EVENINGS = 6


def rattle(table, chance):
    """The platforms' screws are loose, so each clacks just after blocks are lifted, much as if one had hit it."""
    at_ms, grams = table.busy_until_ms + chance.uniform(60, 160), chance.uniform(100, 200)
    for _ in range(chance.randint(2, 3)):
        table._physics.cells[table.hand_from].apply(blow(at_ms, grams))
        table._physics._shake(at_ms, grams * 0.0003)
        at_ms, grams = at_ms + chance.uniform(50, 70), grams / 2
    table.wait(chance.randint(900, 2000))


def evening(folder, seed):
    """Counts what the referee did. The players correct each mistake, as they would on the dashboard."""
    folder.mkdir()
    bench, chance, counts = Bench(folder, seed), Random(seed), Counter()
    table = bench.table
    bench.act("host", "settings", falls="charge")  # or it would soon ask first
    bench.act("host", "start", game="chapito", setup={"players": ["A", "B"]})
    for _ in range(TURNS):
        stacks, target = [podium for podium, stack in table.truth.items() if stack], chance.choice(PODIUMS)
        if len(table.truth.blocks()) < 4:
            table.place(chance.choice(table.spare), target)
            bench.settle(1500)
            continue
        podium, falls = chance.choice(stacks), chance.random() < 0.2
        count, told = chance.randint(1, len(table.truth[podium])), len(bench.sounds())
        if falls:
            table.topple(podium, count)
        else:
            table.lift(podium, count)
            rattle(table, chance)
        bench.settle(2500 if falls else 0)
        charged, gasped = (sound in bench.sounds()[told:] for sound in ("penalty", "gasp"))
        counts.update(needless=gasped and not falls)
        counts.update(falls=falls, charged=falls and charged, rattles=not falls, false=charged and not falls)
        if charged and not falls:
            bench.act("game", "cancel_penalty")
            bench.act("host", "what_happened", about="penalty", mistaken=True)
        elif falls and not charged:
            bench.act("table", "fall")
        if not falls:
            table.set_down(chance.choice([other for other in PODIUMS if other != podium]))
        bench.settle(2500)
        if bench.session.match.state.halt:  # no fall is charged during a halt, so they play on as it is
            bench.act("game", "accept")
    bench.session.close()
    return counts


def row(title, model, folder):
    with patch("podium.tracker.tracker.fitted", lambda: model), tempfile.TemporaryDirectory() as scratch:
        mistakes = [each.mistakes for file in reports_in(folder, print) for each in score(file, print)]
        later = sum((evening(Path(scratch, str(seed)), seed) for seed in range(100, 100 + EVENINGS)), Counter())
        rig = Tally()
        for file in sorted(RECORDINGS.glob(f"*{RAW}")):
            with raw.reading(file, print) as recorded:
                rig.add(file.name, truth_of(file), list(json_rows(replay(*recorded))))
    cells = (
        f"{mistakes.count([])} of {len(mistakes)}",
        f"{later['false']}; {later['needless']} in {later['rattles']} lifts",
        f"{later['charged']} of {later['falls']}",
        f"{rig.count('topple_heard carried_heard')} of {rig.count('topple carried')}; {rig.count('false_collapse')}",
    )
    return f"| {title} | {' | '.join(cells)} |"


def main(folders):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for seed in range(EVENINGS):
            evening(folder / str(seed), seed)
        rows = [row("As shipped", fitted(), folder)]
        print(*rows, flush=True)
        games = study_games(folders)
        for title, reports in (("Without the reports", []), ("With them", list(reports_in(folder, print)))):
            rows.append(row(title, FallModel(**fit.model(games, reports)), folder))
    print("| Model | Reports right | False penalties; gasps | Falls charged | The rig's falls charged; false |")
    print("|---" * 5 + "|", *rows, sep="\n")


if __name__ == "__main__":
    main([Path(folder) for folder in sys.argv[1:]])
