"""What the pages may ask of the session itself."""

from typing import Literal, NamedTuple

from podium.family.settings import ChangeSettings
from podium.games.base import Sound
from podium.messages import HostAction
from podium.messages.handlers import Handlers
from podium.messages.kinds import Word
from podium.session.core import Session
from podium.session.corrections import AnswerQuestion, AnyTableAction, correction_of
from podium.session.parts import ReportSubject
from podium.sim.actions import AnySimAction
from podium.text.errors import Refused

HANDLERS = Handlers[None]()


class Sent(NamedTuple):
    phone: str | None  # the player whose phone asks, or None for the laptop
    now_ms: int


class Quit(HostAction):
    do: Literal["quit"] = "quit"


@HANDLERS.on
def _quit(session: Session, action: Quit, sent: Sent) -> None:
    session.quit(sent.now_ms)


class Undo(HostAction):
    do: Literal["undo"] = "undo"


@HANDLERS.on
def _undo(session: Session, action: Undo, sent: Sent) -> None:
    session.undo(sent.now_ms)


class Pause(HostAction):
    do: Literal["pause", "resume"]


@HANDLERS.on
def _pause(session: Session, action: Pause, sent: Sent) -> None:
    session.pause(action.do == "pause", sent.now_ms)


class UsePodiums(HostAction):
    do: Literal["source"] = "source"
    simulated: bool


@HANDLERS.on
def _use_podiums(session: Session, action: UsePodiums, sent: Sent) -> None:
    session.use_podiums(action.simulated, sent.now_ms)


class TrySound(HostAction):
    do: Literal["try_sound"] = "try_sound"
    sound: Sound


@HANDLERS.on
def _try_sound(session: Session, action: TrySound, sent: Sent) -> None:
    session.referee.play(action.sound)


class Forget(HostAction):
    do: Literal["forget"] = "forget"
    name: str


@HANDLERS.on
def _forget(session: Session, action: Forget, sent: Sent) -> None:
    session.forget(action.name, sent.now_ms)


class Dismiss(HostAction):
    do: Literal["dismiss"] = "dismiss"
    key: Word


@HANDLERS.on
def _dismiss(session: Session, action: Dismiss, sent: Sent) -> None:
    session.notices.dismiss(action.key)


@HANDLERS.on
def _change_settings(session: Session, action: ChangeSettings, sent: Sent) -> None:
    session.settings.apply(action)
    session.tune_mixer()


@HANDLERS.on
def _correct_table(session: Session, action: AnyTableAction, sent: Sent) -> None:
    question_id = action.question if isinstance(action, AnswerQuestion) else None
    session.referee.correct_table(correction_of(action), sent.now_ms, question_id)


@HANDLERS.on
def _simulate(session: Session, action: AnySimAction, sent: Sent) -> None:
    if session.sensors.simulator is None:
        raise Refused("not_simulated")
    session.sensors.simulator.act(action, sent.now_ms)


class AnswerPort(HostAction):
    """The user's word on a serial port that is left alone while a podium is missing."""

    do: Literal["port"] = "port"
    name: str
    may_try: bool


@HANDLERS.on
def _answer_port(session: Session, action: AnswerPort, sent: Sent) -> None:
    book = session.port_book
    port = next((port for port, _ in book.unopened if port.name == action.name), None) if book else None
    if book is None or port is None:
        raise Refused("port_gone")
    book.answer(port, action.may_try)


class TellWhatHappened(HostAction):
    do: Literal["what_happened"] = "what_happened"
    about: ReportSubject
    mistaken: bool | None = None  # whether the referee was


@HANDLERS.on
def _tell_what_happened(session: Session, action: TellWhatHappened, sent: Sent) -> None:
    session.reports.answer(action.about, action.mistaken, sent.now_ms)


class DeleteReports(HostAction):
    do: Literal["delete_reports"] = "delete_reports"


@HANDLERS.on
def _delete_reports(session: Session, action: DeleteReports, sent: Sent) -> None:
    session.reports.shelf.clear()
