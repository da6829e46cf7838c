"""Tells the family, once each, of a podium that weighs badly and of a referee that changes how it calls falls."""

from podium.family.experience import Distrust
from podium.games.base import Say
from podium.session.notices import Notices
from podium.session.referee import Referee


class AdviceNotices:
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
                self._advice[podium, advice] = self._notices.add(f"advice_{advice}", podium=podium)

        on_fall, because = referee.calls.policy
        if because != self._because:
            self._notices.dismiss(f"asks_first_{self._because}" if self._because else "charges_again")
            playing = referee.match is not None and not (referee.match.over or referee.match.paused)
            if because or (playing and on_fall == "charge"):
                key = f"asks_first_{because}" if because else "charges_again"
                self._notices.add(key)
                if playing:
                    referee.say(Say(f"notice.{key}"), now_ms)
            self._because = because
