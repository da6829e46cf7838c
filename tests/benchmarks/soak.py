"""Bot games on links that misbehave: `python -m tests.benchmarks.soak [GAMES] [FIRST_SEED]`.

The games run on a fake clock, where a broker's restart is a cut of all three links. One more game for every twenty
is played through the real Mosquitto, which is restarted again and again. Exits with 1 if a game sticks,
a card is judged on a wrong table, a penalty has no topple, a legal move is buzzed, or memory grows.
"""

import gc
import sys
import tempfile
import time
from pathlib import Path

from tests.app.bench import STEP_MS
from tests.app.soak import EVERY_MS, BrokerGames, Report, Soak

MOST_GROWTH = 0.05
RESTART_EVERY_S = 6
LONGEST_GAME_S = 300


def live_blocks():
    gc.collect()
    return sys.getallocatedblocks()


def play_through_mosquitto(folder, games):
    with BrokerGames(folder) as table:
        for _ in range(games):
            watcher = table.start_game(["A", "B", "C"], calls_a_tick=STEP_MS / EVERY_MS["call"])
            deadline_s = time.monotonic() + LONGEST_GAME_S
            while not (state := table.app.state())["game"]["over"]:
                if time.monotonic() > deadline_s:
                    watcher.fail(f"stuck: {state['table']}")
                    return table.report
                table.restart_broker()
                time.sleep(RESTART_EVERY_S)
            watcher.check_penalties()
    return table.report


def main(games=100, first_seed=0):
    report, blocks = Report(), []
    with tempfile.TemporaryDirectory() as folder:
        soak = Soak(Path(folder), report)
        for seed in range(first_seed, first_seed + games):
            soak.play(seed)
            blocks.append(live_blocks())
        report.counts.update({f"bots_{deed}": count for deed, count in soak.bench.session.bots.deeds.items()})
        soak.bench.session.close()
        if games >= 20:
            real = play_through_mosquitto(Path(folder), games // 20)
            report.counts.update({f"mosquitto_{name}": count for name, count in real.counts.items()})
            report.failures += real.failures
    fifth = max(1, games // 5)
    early, late = max(blocks[:fifth]), max(blocks[-fifth:])
    if late > early * (1 + MOST_GROWTH):
        report.failures.append("memory grew")
    for name, count in sorted(report.counts.items()):
        print(f"{name:26}{count:8,}")
    print(f"live memory blocks: {early:,} in the first fifth of the games, {late:,} in the last")
    print(*report.failures or ["no stuck game, no card judged on a wrong table, no false penalty or buzzer"], sep="\n")
    return bool(report.failures)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
