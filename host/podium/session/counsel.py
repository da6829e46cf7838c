"""Tells the family, once each, of a podium that weighs badly and of a referee that changes how it calls falls."""

from podium.family.experience import Distrust
from podium.games.base import Say
from podium.session.notices import Notices
from podium.session.referee import Referee
from podium.text.catalogue import ENGLISH, translate


class Counsel:
    def __init__(self, notices: Notices) -> None:
        self._notices = notices
        self._advice: dict[tuple[str, str], str] = {}  # the text of each notice that was given
        self._because: Distrust | None = None

    def tick(self, referee: Referee, now_ms: int) -> None:
        """A notice goes when its cause does."""
        standing = referee.sensors.experience.advice
        for mended in self._advice.keys() - standing:
            self._notices.withdraw(self._advice.pop(mended))
        for podium, advice in standing:
            if (podium, advice) not in self._advice:
                self._advice[podium, advice] = self._tell(f"notice.advice_{advice}", podium=podium)

        on_fall, because = referee.calls.policy
        if because != self._because:
            self._notices.dismiss(f"asks_first_{self._because}" if self._because else "charges_again")
            playing = referee.match is not None and not (referee.match.over or referee.match.paused)
            if because or (playing and on_fall == "charge"):
                key = f"notice.asks_first_{because}" if because else "notice.charges_again"
                self._tell(key)
                if playing:
                    referee.say(Say(key), now_ms)
            self._because = because

    def _tell(self, key: str, **params: str) -> str:
        text = translate(ENGLISH, key, **params)
        self._notices.add(key.removeprefix("notice."), text, **params)
        return text
