"""What the pages are told to do once, as opposed to the state that they show."""

from typing import Literal

from podium.games.base import Moment, ScoredCard, Sound
from podium.messages import View
from podium.messages.kinds import Params


class _Effect(View):
    type: Literal["effect"] = "effect"


class SoundEffect(_Effect):
    effect: Literal["sound"] = "sound"
    sound: Sound
    clip: str


class HushEffect(_Effect):
    effect: Literal["hush"] = "hush"


class SayEffect(_Effect):
    effect: Literal["say"] = "say"
    key: str
    params: Params
    topic: str | None
    chatty: bool
    t_ms: int  # lines of one instant belong together, however they reach a slow page


class AnnounceEffect(_Effect):
    """The only kind that phones get too."""

    effect: Literal["announce"] = "announce"
    event: Moment
    players: tuple[str, ...]
    photo: ScoredCard | None


PageEffect = SoundEffect | HushEffect | SayEffect | AnnounceEffect
