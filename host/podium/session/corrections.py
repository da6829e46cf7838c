"""What players may tell the tracker."""

from typing import Literal

from podium.messages import Action
from podium.messages.kinds import Stacks, Word
from podium.tabletop.events import Correction
from podium.tabletop.table import Table


class TableAction(Action):
    to = "table"


class AnswerQuestion(TableAction):
    do: Literal["answer"] = "answer"
    choice: Word
    question: int | None = None  # its `question_id`


class SetTable(TableAction):
    do: Literal["set"] = "set"
    table: Stacks


class Resync(TableAction):
    do: Literal["resync"] = "resync"


class AcceptTable(TableAction):
    do: Literal["accept"] = "accept"


class CallFall(TableAction):
    do: Literal["fall"] = "fall"


AnyTableAction = AnswerQuestion | SetTable | Resync | AcceptTable | CallFall


def correction_of(action: AnyTableAction) -> Correction:
    choice = action.choice if isinstance(action, AnswerQuestion) else None
    return Correction(action.do, choice, Table.from_json(action.table) if isinstance(action, SetTable) else None)
