"""Three streams of readings in; ordered stacks, moves, falls and doubt out. docs/sensing.md explains the method."""

from podium.tracker.checkpoint import Checkpoint
from podium.tracker.learnt import Learnt
from podium.tracker.tracker import Tracker

__all__ = ["Checkpoint", "Learnt", "Tracker"]
