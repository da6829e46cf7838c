"""From a page's message to an action, and from the action to what answers it.

A feature keeps its actions and their `Handlers` in a file of its own, which is listed here.
"""

from collections.abc import Iterable

from podium.messages import Action, Envelope, GameAction, Sender, read_action
from podium.messages.handlers import Handlers
from podium.session import actions, joining, starting
from podium.session.actions import Sent
from podium.session.core import Session
from podium.text.errors import Refused

HANDLERS = Handlers[None](actions.HANDLERS, joining.HANDLERS, starting.HANDLERS)


def read(session: Session, message: Envelope, phone: str | None, more: Iterable[type[Action]] = ()) -> Action:
    """Refuses what is malformed, what this sender may not send, and what nothing would answer just now."""
    sender = Sender.LAPTOP
    if phone is not None:
        sender = Sender.PHONE if session.seat_of(phone) is None else Sender.PHONE | Sender.SEAT
    if message.to == GameAction.to:
        if session.match is None:
            raise Refused("no_game" if phone is None else "not_seated")
        return read_action(message, session.match.game.actions, sender)
    return read_action(message, (*more, *HANDLERS, *(session.setup.actions if session.setup else ())), sender)


def act(session: Session, action: Action, sent: Sent) -> None:
    """If this raises, nothing has changed. If it returns, the result is on disk, or a notice says that it is not."""
    with session.reports.watching(action, sent.now_ms):
        if isinstance(action, GameAction):
            session.referee.act(action, None if sent.phone is None else session.seat_of(sent.phone), sent.now_ms)
        elif session.setup and action.to == "setup":
            session.setup.act(action, sent.now_ms)
        else:
            HANDLERS[action](session, action, sent)
    session.save(sent.now_ms, flush=True)
