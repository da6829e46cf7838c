"""What the dashboard may ask about the labelled reports."""

from typing import Literal

from podium.messages import HostAction
from podium.messages.handlers import Handlers
from podium.session.actions import Sent
from podium.session.core import Session
from podium.session.parts import ReportSubject

HANDLERS = Handlers[None]()


class TellWhatHappened(HostAction):
    do: Literal["what_happened"] = "what_happened"
    about: ReportSubject
    mistaken: bool | None = None  # whether the referee was


@HANDLERS.on
def _tell(session: Session, action: TellWhatHappened, sent: Sent) -> None:
    session.reports.answer(action.about, action.mistaken, sent.now_ms)


class DeleteReports(HostAction):
    do: Literal["delete_reports"] = "delete_reports"


@HANDLERS.on
def _delete(session: Session, action: DeleteReports, sent: Sent) -> None:
    session.reports.shelf.clear()
