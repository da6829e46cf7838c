"""Fits the fall model: python -m tests.rig.fit FOLDER... (needs the `rig` extra).

It reads the rig's games and the labelled reports in those folders. docs/sensing.md has the games.
"""

import json
import sys
import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from podium.recordings.scoring import reports_in
from podium.tracker.clues import NAMES
from podium.tracker.fall_model import MODEL_FILE
from podium.tracker.worlds import DOUBT
from tests.rig.score import QUICK_MS
from tests.rig.study import study_games, study_report

# The scores at which to gasp and to charge. Of the varied games' actions with no fall, about 3% and 0.3% reach them.
GASP, CHARGE = 3.6, 7.2
# (ms after the impact, weight) for looks that are in time, and the weight of later ones. Nothing can be known until the
# chip's filter and the board's batches have let it through. A block that strikes a podium looks at first like one that
# is set down, and a drop is like a knock.
LOOKS = {"topple": (60, 2.5, 0.5), "carried": (60, 1, 0.2), "struck": (220, 3, 4.5), "dropped": (60, 0.2, 0.04)}
LAST_LOOK_MS = 950
HOPELESS = -3


@dataclass
class Fit:
    trees: HistGradientBoostingClassifier
    sizes: np.ndarray
    layers: list  # (weights, biases)

    def score(self, values):
        signals = np.arcsinh(values / self.sizes)
        for weights, biases in self.layers:
            sums = signals @ weights + biases
            signals = np.maximum(0, sums)
        return self.trees.decision_function(values) + sums[:, 0]


def examples(game):
    """A weight for each look, and whether a fall is behind it. Looks in the rest of a fall's action weigh nothing."""
    weights, fell = np.ones(len(game.times_ms)), np.zeros(len(game.times_ms), bool)
    for action in game.truth:
        if action["action"] == "fall":
            since_ms, (first_ms, in_time, later) = game.times_ms - action["fall_ms"], LOOKS[action["fall_kind"]]
            weights[(since_ms > -700) & (game.times_ms < action["until_ms"])] = 0
            heard = (since_ms >= first_ms) & (since_ms < LAST_LOOK_MS)
            weights[heard] = np.where(since_ms[heard] <= QUICK_MS[action["fall_kind"]] + 30, in_time, later)
            fell[heard] = True
    return weights * game.weight, fell


def fitted(games):
    """Looks that no tree could mistake are thinned out, and weigh more for it."""
    values = np.vstack([game.values for game in games])
    weights, fell = map(np.concatenate, zip(*map(examples, games), strict=True))
    options = {"max_features": 0.3, "l2_regularization": 5, "early_stopping": False, "random_state": 0}
    chance = np.random.default_rng(0).random(len(fell))
    some = (weights > 0) & (fell | (chance < 0.15))
    rough = HistGradientBoostingClassifier(max_iter=30, learning_rate=0.25, **options).fit(values[some], fell[some])
    easy = ~fell & (rough.decision_function(values) < -3.5)
    kept, weights = (weights > 0) & (~easy | (chance < 1 / 14)), weights * np.where(easy, 14, 1)
    values, fell, weights = values[kept], fell[kept], weights[kept]
    trees = HistGradientBoostingClassifier(
        max_iter=220, learning_rate=0.08, max_leaf_nodes=20, max_depth=6, min_samples_leaf=40, **options
    )
    return Fit(trees.fit(values, fell, sample_weight=weights), *network(values, fell, weights / weights.mean()))


def network(values, fell, weights):
    """Its sizes and layers. The first layer takes in the standardising of the clues."""
    sizes = np.array([np.quantile(np.abs(clue[clue != 0]), 0.2) if clue.any() else 1 for clue in values.T])
    signals = np.arcsinh(values / sizes).astype(np.float32)
    means, spreads = signals.mean(axis=0), signals.std(axis=0) + 1e-6
    net = MLPClassifier((48, 24), alpha=0.1, batch_size=512, tol=0, warm_start=True, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        for rate, passes in ((0.003, 25), (0.0004, 6)):
            net.set_params(learning_rate_init=rate, max_iter=passes, n_iter_no_change=99)
            net.fit((signals - means) / spreads, fell, sample_weight=weights)
    (first, biases), *others = zip(net.coefs_, net.intercepts_, strict=True)
    return sizes, [(first / spreads[:, None], biases - means / spreads @ first), *others]


def stored(fit):
    """Scaled so that a fall becomes a candidate at the one threshold, and the only one at the other."""

    def short(number):
        return float(f"{number:.5g}")

    def node(nodes, at):
        each = nodes[at]
        if each["is_leaf"]:
            return [round(float(each["value"]), 4)]
        sides = [int(each["left"]), int(each["right"])]
        under, over = (node(nodes, side) for side in sides)
        worth = np.average([under[0], over[0]], weights=nodes["count"][sides])
        return [round(float(worth), 4), int(each["feature_idx"]), short(each["num_threshold"]), under, over]

    slope, trees = 2 * DOUBT / (CHARGE - GASP), (node(tree.nodes, 0) for (tree,) in fit.trees._predictors)
    return {
        "clues": NAMES,
        "trees": [[short(fit.trees._baseline_prediction.item())], *trees],
        "hopeless": HOPELESS,
        "sizes": [*map(short, fit.sizes)],
        "layers": [
            [
                [short(bias), [round(float(each), 4) for each in own]]
                for bias, own in zip(biases, weights.T, strict=True)
            ]
            for weights, biases in fit.layers
        ],
        "slope": short(slope),
        "bias": short(-GASP * slope - DOUBT),
    }


def model(games, reports=()):
    if reports:
        score = fitted(games).score
        games = [*games, *(game for file in reports for game in study_report(file, score))]
    return stored(fitted(games))


def main(folders):
    reports = [file for folder in folders for file in reports_in(folder, lambda _warning: None)]
    print(f"{len(reports)} reports")
    MODEL_FILE.write_text(json.dumps(model(study_games(folders), reports), separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main([Path(folder) for folder in sys.argv[1:]])
