"""The source of the clips in podium/data/sounds/. After a change, `python -m synthesiser` writes them again.

The clips ship ready-made, so this package is not part of the wheel.
"""

from podium.sound.clips import to_wav
from podium.sound.loudness import levelled
from synthesiser.scores import SCORES
from synthesiser.signals import faded


def render(name: str) -> bytes:
    return to_wav(levelled(faded(SCORES[name](), in_s=0.0005, out_s=0.04)))
