"""One-line notices for the dashboard. Any warning that a part of the host logs becomes one."""

import logging

from podium.messages import View
from podium.messages.kinds import Params
from podium.text.catalogue import ENGLISH, translate
from podium.text.phrase import for_page

MAX_NOTICES = 8

log = logging.getLogger(__name__)


class Notice(View):
    key: str
    params: Params
    text: str  # in English


def warn(key: str, **params: str) -> None:
    """Shows the catalogues' `notice.KEY` in the terminal as well as on the dashboard."""
    log.warning("%s", translate(ENGLISH, f"notice.{key}", **params), extra={"notice": key, "params": params})


class Notices(logging.Handler):
    """A record's `notice` and `params` extras give the pages a key to translate. Any thread may log.

    A `Phrase`, or an error raised with one, is translated too if it is logged alone, as `log.warning("%s", phrase)`.
    """

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.shown: tuple[Notice, ...] = ()

    def emit(self, record: logging.LogRecord) -> None:
        text = record.getMessage()
        reason = for_page(record.args[0]) if record.msg == "%s" and isinstance(record.args, tuple) else text
        key, params = getattr(record, "notice", "warning"), getattr(record, "params", {"reason": reason})
        self._show(Notice(key=key, params=params, text=text))

    def add(self, key: str, **params: object) -> str:
        """Shows the catalogues' `notice.KEY`, and returns its text, by which it can be withdrawn."""
        text = translate(ENGLISH, f"notice.{key}", **params)
        self._show(Notice(key=key, params={name: for_page(value) for name, value in params.items()}, text=text))
        return text

    def _show(self, notice: Notice) -> None:
        if notice not in self.shown:
            self.shown = (*self.shown, notice)[-MAX_NOTICES:]

    def withdraw(self, text: str) -> None:
        self.shown = tuple(notice for notice in self.shown if notice.text != text)

    def dismiss(self, key: str) -> None:
        self.shown = tuple(notice for notice in self.shown if notice.key != key)
