"""Fits the fall model: python -m tests.rig.fit FOLDER... (needs the `rig` extra).

It reads the rig's games and the labelled reports in those folders. docs/sensing.md has the games.
"""

import json
import sys
from collections import deque
from dataclasses import dataclass, replace
from pathlib import Path
from zlib import crc32

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from podium.recordings import raw
from podium.recordings.replay import follow, readings
from podium.recordings.scoring import reports_in
from podium.tabletop.events import Correction
from podium.tabletop.table import PODIUMS, Table
from podium.tracker import Tracker
from podium.tracker.clues import NAMES, is_telling
from podium.tracker.fall_model import MODEL_FILE
from podium.tracker.worlds import DOUBT
from tests.rig import takes
from tests.rig.reports import labels_of_falls
from tests.rig.score import QUICK_MS, RAW, truth_of

SIMULATED = 240
SIMULATED_WEIGHT = 5  # their falls are few beside the rig's, and unlike them
REPORT_WEIGHT = 20  # a real table is what the model is for, and a report has only a few seconds of it
FOLDS = 4
NEEDLESS_GASPS = 0.017  # per action, on games that the trees did not see
FALSE_CHARGES = 0.001  # nearly all of them in the varied games, whose hands slam and bounce blocks
WEIGHTS = {"topple": 2.5, "carried": 1, "struck": 3, "dropped": 0.2}  # a topple must be quick; a drop is like a knock
HEARD_MS = 60  # the chip's filter and the board's batches: nothing can be known sooner after an impact
GONE_MS = 180  # and until then a block that strikes a podium looks like one that is set down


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


def study_report(file, trees):
    """A game for each label. Players cannot say just when a block fell, so `trees` pick the likeliest moment."""
    witness = Witness()
    for label in labels_of_falls(file, witness):
        times_ms = np.array(witness.times_ms)
        within = (times_ms >= label.start_ms) & (times_ms < label.end_ms)
        if within.any():
            times_ms, values = times_ms[within], np.array(witness.values, np.float32)[within]
            action = {"action": "move", "start_ms": label.start_ms, "until_ms": label.end_ms}
            if label.fell:
                plainest_ms = times_ms[trees.decision_function(values).argmax()]
                action |= {"action": "fall", "fall_kind": "topple", "fall_ms": plainest_ms - QUICK_MS["topple"] // 2}
            yield Game(file.name, [action], times_ms, values, REPORT_WEIGHT)


def examples(game):
    """A weight for each look, and whether a fall is behind it. Looks in the rest of a fall's action weigh nothing."""
    weights, fell = np.ones(len(game.times_ms)), np.zeros(len(game.times_ms), bool)
    for action in game.truth:
        if action["action"] == "fall":
            since_ms, kind = game.times_ms - action["fall_ms"], action["fall_kind"]
            weights[(since_ms > -700) & (game.times_ms < action["until_ms"])] = 0
            heard = (since_ms >= (GONE_MS if kind == "struck" else HEARD_MS)) & (since_ms <= QUICK_MS[kind] + 30)
            weights[heard], fell[heard] = WEIGHTS[kind], True
    return weights * game.weight, fell


def fitted(games):
    """Looks that no tree could mistake are thinned out, and weigh more for it."""
    values = np.vstack([game.values for game in games])
    weights, fell = map(np.concatenate, zip(*map(examples, games), strict=True))
    options = {"max_features": 0.3, "l2_regularization": 5, "early_stopping": False, "random_state": 0}
    chance = np.random.default_rng(0).random(len(fell))
    some = (weights > 0) & (fell | (chance < 0.15))
    rough = HistGradientBoostingClassifier(max_iter=25, learning_rate=0.25, **options).fit(values[some], fell[some])
    easy = ~fell & (rough.decision_function(values) < -4)
    kept, weights = (weights > 0) & (~easy | (chance < 0.1)), weights * np.where(easy, 10, 1)
    trees = HistGradientBoostingClassifier(
        max_iter=220, learning_rate=0.07, max_leaf_nodes=16, max_depth=6, min_samples_leaf=40, **options
    )
    return trees.fit(values[kept], fell[kept], sample_weight=weights[kept])


def peaks(game, scores):
    """(kind, the highest score) for each action: in time for a fall, and at any time for the rest."""
    for action in game.truth:
        kind = action.get("fall_kind")
        start_ms, end_ms = action["start_ms"], action["until_ms"]
        if kind:
            start_ms, end_ms = action["fall_ms"] - 700, action["fall_ms"] + QUICK_MS[kind]
        yield kind, scores[(game.times_ms >= start_ms) & (game.times_ms <= end_ms)].max(initial=-99)


def cross_validated(games):
    """Each game's scores from trees that saw no take of it."""
    scores, folds = [None] * len(games), [crc32(game.name.encode()) % FOLDS for game in games]
    for fold in range(FOLDS):
        trees = fitted([game for game, its in zip(games, folds, strict=True) if its != fold])
        for at, game in enumerate(games):
            if folds[at] == fold:
                scores[at] = trees.decision_function(game.values)
    return scores


def thresholds(games, scores):
    """The scores at which to gasp and to charge."""
    telling = [np.where([*map(is_telling, game.values)], each, -99) for game, each in zip(games, scores, strict=True)]
    limits = []
    for deed, counted, share in (("gasp", scores, NEEDLESS_GASPS), ("charge", telling, FALSE_CHARGES)):
        found = [peak for game, each in zip(games, counted, strict=True) for peak in peaks(game, each)]
        limits.append(np.quantile([score for kind, score in found if kind is None], 1 - share))
        for kind in QUICK_MS:
            in_time = [score > limits[-1] for each, score in found if each == kind]
            print(f"{kind}: {np.mean(in_time):.1%} of {len(in_time)} draw a {deed} in time")
    return limits


def stored(trees, gasp, charge):
    """Scaled so that a fall becomes a candidate at the one threshold, and the only one at the other."""
    scale = 2 * DOUBT / (charge - gasp)

    def node(nodes, at):
        each = nodes[at]
        if each["is_leaf"]:
            return [round(float(each["value"] * scale), 4)]
        sides = [int(each["left"]), int(each["right"])]
        under, over = (node(nodes, side) for side in sides)
        worth = np.average([under[0], over[0]], weights=nodes["count"][sides])
        return [round(float(worth), 4), int(each["feature_idx"]), float(f"{each['num_threshold']:.5g}"), under, over]

    bias = float((trees._baseline_prediction.item() - gasp) * scale - DOUBT)
    return {"clues": NAMES, "bias": round(bias, 4), "trees": [node(tree.nodes, 0) for (tree,) in trees._predictors]}


def study_games(folders):
    games = [study_simulated(seed) for seed in range(SIMULATED)]
    for at, file in enumerate(file for folder in folders for file in sorted(folder.rglob(f"*{RAW}"))):
        name, truth = f"{at}-{file.name}", truth_of(file)
        with raw.reading(file, sys.exit) as (header, lines):
            lines = list(lines)
        games.append(study(name, header.blocks, readings(header, lines), truth))
        if at % 3 == 0:
            games.append(study(name, header.blocks, takes.worse(header, lines, truth, name), truth))
    return games


def model(games, reports=()):
    if reports:
        trees = fitted(games)
        games = [*games, *(game for file in reports for game in study_report(file, trees))]
    return stored(fitted(games), *thresholds(games, cross_validated(games)))


def main(folders):
    reports = [file for folder in folders for file in reports_in(folder, lambda _warning: None)]
    print(f"{len(reports)} reports")
    MODEL_FILE.write_text(json.dumps(model(study_games(folders), reports), separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main([Path(folder) for folder in sys.argv[1:]])
