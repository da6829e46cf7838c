"""Labelled reports, as the fitter reads them."""

import sys

from podium.recordings import report
from podium.recordings.labels import Label
from podium.recordings.rows import opened
from podium.tracker import Tracker


def recalling_with(judge):
    """For `report.replay`: trackers that ask this judge about falls, and not the model that ships."""

    class Judged(Tracker):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options, judge=judge)

    return Judged.recalling


def labels_of_falls(file, judge):
    """Replays the report before this judge. Returns the labels that say whether something fell."""
    with opened(file, sys.exit) as rows:
        told = [getattr(each, "what", None) for each in report.replay(*report.read(rows), recalling_with(judge))]
    return [each for each in told if isinstance(each, Label) and each.fell is not None]
