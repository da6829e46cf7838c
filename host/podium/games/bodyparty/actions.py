"""What a screen may ask of Body Party. Of the phones, only a referee's is heeded, unless nobody referees."""

from typing import Literal

from podium.messages import GameAction, Sender


class RefereeAction(GameAction):
    senders = Sender.LAPTOP | Sender.SEAT


class Answering(RefereeAction):
    question: int | None = None  # the view's `question_id`, if the page was showing one


class Press(Answering):
    do: Literal["press"] = "press"
    button: str  # yes, no or drop


class Choose(Answering):
    """Picks from the view's `question`."""

    do: Literal["answer"] = "answer"
    choice: int


class Dropped(RefereeAction):
    """Reports a drop in one go."""

    do: Literal["dropped"] = "dropped"
    team: int
    held: int  # counts the team's cards from 0


class LayCard(RefereeAction):
    """The typed number of a tagged card that will not read."""

    do: Literal["card"] = "card"
    card: str


class TellFace(RefereeAction):
    """Of an untagged card."""

    do: Literal["face"] = "face"
    face: str


class Repeat(RefereeAction):
    """Says it all again."""

    do: Literal["repeat"] = "repeat"


class Swap(GameAction):
    """Two seats change places."""

    do: Literal["swap"] = "swap"
    one: int
    other: int


class Shuffle(GameAction):
    do: Literal["shuffle"] = "shuffle"


class ChooseFirst(GameAction):
    do: Literal["first"] = "first"
    team: int


Play = Press | Choose | Dropped | LayCard | TellFace
Lineup = Swap | Shuffle | ChooseFirst
AnyAction = Play | Lineup | Repeat
