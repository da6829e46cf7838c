"""The judge's properties on many seeds: `python -m tests.benchmarks.rulings [SEEDS] [FIRST_SEED]`."""

import os
import sys

import pytest


def main(seeds=20, first_seed=100):
    os.environ["RULING_SEEDS"] = f"{first_seed} {first_seed + seeds}"
    return pytest.main(["-q", "--tb=line", "tests/chapito/test_judge.py", "tests/chapito/test_offers.py"])


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
