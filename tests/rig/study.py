"""Replays games through the tracker, and notes the clues at every look that it takes for a fall."""

import sys
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from zlib import crc32

import numpy as np

from podium.recordings import raw
from podium.recordings.replay import follow, readings
from podium.tabletop.events import Correction
from podium.tabletop.table import PODIUMS, Table
from podium.tracker import Tracker
from podium.tracker.worlds import DOUBT
from tests.rig import takes
from tests.rig.reports import labels_of_falls
from tests.rig.score import QUICK_MS, RAW, truth_of

SIMULATED = 240
SIMULATED_WEIGHT = 5  # their falls are few beside the rig's, and unlike them
REPORT_WEIGHT = 20  # a real table is what the model is for, and a report has only a few seconds of it


@dataclass
class Game:
    """Every look that the tracker took at one game."""

    name: str
    truth: list
    times_ms: np.ndarray
    values: np.ndarray
    weight: float = 1


class Witness:
    """Stands in for the model: it notes the clues, and suspects nothing."""

    def __init__(self):
        self.times_ms, self.values = [], []

    def odds(self, values, now_ms):
        self.times_ms.append(now_ms)
        self.values.append(values)
        return -2 * DOUBT


def study(name, blocks, received, truth, first_table=None):
    """After each fall the tracker is told the true table, as the players would tell it."""
    witness = Witness()
    tracker = Tracker(blocks, first_table, judge=witness)
    ends = deque(action for action in truth if action["action"] == "fall")
    for now_ms, reading in received:
        deque(follow(tracker, [(now_ms, reading)]), maxlen=0)
        if ends and now_ms >= ends[0]["until_ms"] - 100:
            tracker.correct(Correction("set", table=Table.from_json(ends.popleft()["stacks"])), now_ms)
    return Game(name, truth, np.array(witness.times_ms), np.array(witness.values, np.float32))


def study_simulated(seed):
    table, lines, truth = takes.simulated(seed)
    scales = {podium: table.calibration(podium) for podium in PODIUMS}
    podiums = {podium: raw.Calibration(zero, per_kg / 1000, "") for podium, (zero, per_kg) in scales.items()}
    header = raw.Header(podiums, table.kit().blocks)
    game = study(f"simulated-{seed}", header.blocks, readings(header, lines), truth, takes.first_table(seed))
    return replace(game, weight=SIMULATED_WEIGHT)


def study_report(file, score):
    """A game for each label. Players cannot say just when a block fell, so `score` picks the likeliest moment."""
    witness = Witness()
    for label in labels_of_falls(file, witness):
        times_ms = np.array(witness.times_ms)
        within = (times_ms >= label.start_ms) & (times_ms < label.end_ms)
        if within.any():
            times_ms, values = times_ms[within], np.array(witness.values, np.float32)[within]
            action = {"action": "move", "start_ms": label.start_ms, "until_ms": label.end_ms}
            if label.fell:
                plainest_ms = times_ms[score(values).argmax()]
                action |= {"action": "fall", "fall_kind": "topple", "fall_ms": plainest_ms - QUICK_MS["topple"] // 2}
            yield Game(file.name, [action], times_ms, values, REPORT_WEIGHT)


def study_file(file):
    """One game in three is also studied as a worse table would have sent it."""
    truth = truth_of(file)
    with raw.reading(file, sys.exit) as (header, lines):
        lines = list(lines)
    received = [readings(header, lines)]
    if crc32(file.name.encode()) // 4 % 3 == 0:
        received.append(takes.worse(header, lines, truth, file.name))
    return [study(file.name, header.blocks, each, truth) for each in received]


def study_games(folders):
    files = [file for folder in folders for file in sorted(folder.rglob(f"*{RAW}"))]
    with ProcessPoolExecutor() as pool:
        simulated, played = pool.map(study_simulated, range(SIMULATED)), pool.map(study_file, files)
        return [*simulated, *(game for games in played for game in games)]
