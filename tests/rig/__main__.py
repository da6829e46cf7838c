"""Plays fresh games on the rig and prints the manual's tables: python3 run.py rig"""

import argparse
import os
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from podium.recordings import raw
from podium.recordings.account import json_rows
from podium.recordings.replay import replay
from tests.rig import troubles
from tests.rig.score import RAW, Tally, truth_of
from tests.tracker.boards import BLE, over
from tests.tracker.degrade import at_10_sps, without_reader

os.environ.setdefault("OMP_NUM_THREADS", "1")  # before NumPy starts: there is a process for each core already

from tests.rig.generate import make
from tests.rig.scenario import HOME_SETS

RUNS = {
    "replay": replay,
    "ble": over(BLE),
    "no reader": lambda *recorded: replay(*without_reader(*recorded)),
    "10 sps": lambda *recorded: replay(*at_10_sps(*recorded)),
}


class Column(NamedTuple):
    sets: tuple[str, ...]
    run: str = "replay"  # one of RUNS, or a fault to lay over the games


SOUND = {
    "Varied": Column(("varied",)),
    "Homes": Column(HOME_SETS),
    "Homes, BLE": Column(HOME_SETS, run="ble"),
    "Starter": Column(("built",), run="no reader"),
    "Folding": Column(("folding",)),
    "Mixed": Column(("mixed",)),
    "Tiles": Column(("calm", "budget", "rowdy")),
    "Twins": Column(("twins",)),
    "10 SPS": Column(("built",), run="10 sps"),
}
FAULTY = {fault.capitalize(): Column(("varied",), run=fault) for fault in troubles.FAULTS}
COLUMNS = SOUND | FAULTY


def of(part, whole="actions", digits=0):
    return lambda tally: f"{tally.share(part, whole):.{digits}%}"


FIGURES = {
    "Actions": lambda tally: tally.count("actions"),
    "Topples; carried; struck": lambda tally: "; ".join(str(tally.count(k)) for k in ("topple", "carried", "struck")),
    "False penalties": lambda tally: f"{tally.share('false_collapse'):.2%} ({tally.count('false_collapse')})",
    "Tables right": of("right", digits=1),
    "Tables right, and never briefly wrong": of("right_throughout", digits=1),
    "Wrong, lost or phantom": of("wrong lost phantom", digits=2),
    "Move announced, p95": lambda tally: f"{tally.move_p95_ms()} ms",
    "Topples charged within 300 ms": of("topple_quick", "topple"),
    "Topples noticed within 300 ms": of("topple_noticed", "topple"),
    "Carried and struck noticed within 500 ms": of("carried_noticed struck_noticed", "carried struck"),
    "Topples and carried charged": of("topple_heard carried_heard", "topple carried"),
    "Topples, carried and struck charged": of("topple_heard carried_heard struck_heard", "topple carried struck"),
    "Needless gasps": of("needless_gasp", digits=1),
    "Games that name a podium": lambda tally: f"{tally.count('games_naming_a_podium')} of {tally.count('games')}",
}


def played(folder, seed, set_name, index, runs):
    """The game's truth, and what each run makes of it. A game in `folder` is used again."""
    out = folder / str(seed)
    file = out / "held" / f"{set_name}-{index:02d}{RAW}"
    if not file.exists():
        make(out, seed, "held", set_name, index)
    with raw.reading(file, print) as (header, lines):
        lines = list(lines)

    def events(run):
        if run in RUNS:
            return RUNS[run](header, lines)
        troubled = troubles.lay(run, header, lines, seed + index)
        return replay(troubled.header, troubled.lines)

    return truth_of(file), {run: list(json_rows(events(run))) for run in runs}


def tallies(folder, seed, count, columns):
    runs = defaultdict(set)
    for column in columns.values():
        for name in column.sets:
            runs[name].add(column.run)
    with ProcessPoolExecutor() as pool:
        games = {
            (name, at): pool.submit(played, folder, seed, name, at, runs[name])
            for name in runs
            for at in range(count * (4 if name == "varied" else 1))
        }
        found = {title: Tally() for title in columns}
        for (name, at), game in games.items():
            truth, rows = game.result()
            for title, column in columns.items():
                if name in column.sets:
                    found[title].add(f"{title}: {name}-{at:02d}", truth, rows[column.run])
    return found


def print_table(found):
    print("| |", " | ".join(found), "|")
    print("|---" * (len(found) + 1) + "|")
    for name, figure in FIGURES.items():
        print(f"| {name} |", " | ".join(str(figure(tally)) for tally in found.values()), "|")
    print()


def main():
    parser = argparse.ArgumentParser(prog="run.py rig", description=__doc__)
    parser.add_argument("--seed", type=int, default=9400, help="seeds under 9400 were fitted or tuned on")
    parser.add_argument("--count", type=int, default=10, help="games of each set, and four times as many varied")
    parser.add_argument("--only", nargs="+", choices=COLUMNS, default=COLUMNS, metavar="COLUMN", help="such as Varied")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the games here, and use those that are there")
    parser.add_argument("--misses", action="store_true", help="list each miss")
    args = parser.parse_args()
    with TemporaryDirectory() as scratch:
        found = tallies(args.keep or Path(scratch), args.seed, args.count, {t: COLUMNS[t] for t in args.only})
    for titles in (SOUND, FAULTY):
        if shown := {title: found[title] for title in titles if title in found}:
            print_table(shown)
    if args.misses:
        print(*(miss for tally in found.values() for miss in tally.misses), sep="\n")


if __name__ == "__main__":
    main()
