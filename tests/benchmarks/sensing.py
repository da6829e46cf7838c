"""A replay's speed, its slowest message, and its growth with a game's length: python -m tests.benchmarks.sensing"""

import gc
import time
import tracemalloc
from collections import deque

from podium.recordings import raw
from podium.recordings.raw import Line
from podium.recordings.replay import replay
from podium.sim.conditions import Conditions
from podium.sim.table import SimTable
from podium.tabletop.table import CHARACTERS
from tests.rig.score import RAW, RECORDINGS, truth_of
from tests.tracker.sim_game import SimGame


def speed():
    for file in sorted(RECORDINGS.glob(f"*{RAW}")):
        began_s = time.process_time()
        with raw.reading(file, print) as (header, lines):
            deque(replay(header, lines), maxlen=0)
        played_s = truth_of(file)[-1]["until_ms"] / 1000
        print(f"{file.name}: {played_s / (time.process_time() - began_s):.0f} times real time")


def slowest_message():
    """With nine blocks of one weight and no reader, every order of them is possible, and nobody says which."""
    played = SimGame(conditions=Conditions(weight_only=True, grams=dict.fromkeys(CHARACTERS, 40.0)))
    feed, spent_ms = played.black_box.feed, []

    def timed(reading, now_ms):
        began_s = time.process_time()
        events = feed(reading, now_ms)
        spent_ms.append(1000 * (time.process_time() - began_s))
        return events

    played.black_box.feed = timed
    gc.freeze()  # as the host does once it has started
    for turn in range(1, 81):
        played.table.topple(*played.stack()) if turn % 20 == 0 else played.random_move()
        played.run(2500)
    print(f"nine blocks of one weight: the slowest of {len(spent_ms)} messages took {max(spent_ms):.1f} ms")


def scaling():
    """One simulated game that ends on an empty table, played again and again."""
    played = SimGame()
    table = played.table = SimTable()
    for _ in range(30):
        played.random_move()
    table.clear()
    length_ms = table.busy_until_ms + 5000
    game = [Line(*signal) for signal in table.advance(length_ms)]

    def run(times):
        lines = (line._replace(t_ms=line.t_ms + n * length_ms) for n in range(times) for line in game)
        deque(replay(played.header, lines), maxlen=0)

    for times in (5, 50):
        began_s = time.process_time()
        run(times)
        spent_s = time.process_time() - began_s
        tracemalloc.start()
        run(times)
        peak_kb = tracemalloc.get_traced_memory()[1] // 1000
        tracemalloc.stop()
        print(f"{times * length_ms / 60_000:.0f} min of play: {spent_s:.2f} s of CPU, peak {peak_kb} kB")


if __name__ == "__main__":
    speed()
    slowest_message()
    scaling()
