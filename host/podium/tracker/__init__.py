"""Three streams of readings in; ordered stacks, moves, falls and doubt out. docs/sensing.md explains the method."""

from podium.tracker.learnt import Learnt
from podium.tracker.memory import Memory
from podium.tracker.tracker import Tracker

__all__ = ["Learnt", "Memory", "Tracker"]
