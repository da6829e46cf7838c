"""Answers a tag that means nothing to the game under way, so that nobody stands there waving a card in vain."""

from podium.family.kit import Kit
from podium.session.notices import Notices
from podium.tabletop.readings import Reading, Resumed
from podium_fw.sensed import Tags
from podium_fw.tagset import FIRM_HITS

SHOWN_MS = 6000
_SNAPSHOT_MS = 1500  # the tags told so soon after a stream starts were there before
_ANSWERS = 3  # to one tag: any more, and it is a bank card that lies at the edge of the field
_REMEMBERED = 64


class UnknownTags:
    def __init__(self, notices: Notices) -> None:
        self._notices = notices
        self._in_reach: dict[str, set[str]] = {}
        self._resumed_ms: dict[str, int] = {}
        self._answers: dict[str, int] = {}
        self._shown: tuple[str, int] | None = None  # the notice's key, and until when

    def feed(self, reading: Reading, kit: Kit, deck: str | None, now_ms: int) -> None:
        """`deck` is None while no game is listening for cards."""
        if isinstance(reading.message, Resumed):
            self._resumed_ms[reading.podium] = reading.t_ms
        if not isinstance(reading.message, Tags):
            return
        hits = {uid.hex().upper(): count for uid, count in reading.message.tags}
        before = set().union(*self._in_reach.values())
        firm = {uid for uid, count in hits.items() if count >= FIRM_HITS or uid in before}
        self._in_reach[reading.podium] = firm
        if deck is None or reading.t_ms - self._resumed_ms.get(reading.podium, 0) <= _SNAPSHOT_MS:
            return
        for uid in firm - before - {block.uid for block in kit.blocks.values()}:
            if uid not in kit.cards:
                self._answer(uid, "unknown_tag", now_ms)
            elif kit.cards[uid].game != deck:
                self._answer(uid, "other_games_tag", now_ms)

    def tick(self, now_ms: int) -> None:
        if self._shown and now_ms >= self._shown[1]:
            self._withdraw()

    def _answer(self, uid: str, key: str, now_ms: int) -> None:
        answers = self._answers.pop(uid, 0) + 1
        self._answers = dict(list(self._answers.items())[1 - _REMEMBERED :]) | {uid: answers}
        if answers <= _ANSWERS:
            self._withdraw()
            self._notices.add(key)
            self._shown = key, now_ms + SHOWN_MS

    def _withdraw(self) -> None:
        if self._shown:
            self._notices.dismiss(self._shown[0])
        self._shown = None
