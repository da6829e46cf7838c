"""How the tracker copes with imperfect builds and real players: python -m tests.benchmarks.imperfect [GAMES]"""

import sys
from collections import Counter

from tests.tracker.scenarios import SCENARIOS, play

TURNS = 25
COLUMNS = ("right", "asked", "wrong", "phantom", "due", "missed", "false")


def main(games, only=""):
    print("| Scenario | Right | Asked | Wrong | Briefly wrong | Falls | Missed | False penalties |")
    print("|---" * (len(COLUMNS) + 1) + "|")
    for name, scenario in SCENARIOS.items():
        if only in name:
            tally = sum((play(scenario, seed, TURNS) for seed in range(games)), Counter())
            print("|", " | ".join([name, *(str(tally[column]) for column in COLUMNS)]), "|", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20, *sys.argv[2:])
