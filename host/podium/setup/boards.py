"""Finds the boards, and gives each its colour. Naming a board's colour is also what adopts it."""

from collections.abc import Sequence
from typing import Literal

from podium.doctor.findings import Finding
from podium.links import BoardInfo
from podium.messages import Action, View
from podium.messages.kinds import Podium, Word
from podium.setup.context import Procedure, SetupAction, SetupContext
from podium.text.errors import Refused

_PRESSED_MS = 3000


class GiveColour(SetupAction):
    do: Literal["colour"] = "colour"
    board: Word
    colour: Podium


class FindingView(View):
    code: str
    params: dict[str, str | int | float]
    stops_play: bool


class FoundBoard(View):
    id: str
    colour: str
    link: str
    online: bool
    pressed: bool
    findings: Sequence[FindingView]


class BoardsPage(View):
    boards: Sequence[FoundBoard]


class Boards(Procedure):
    actions = (GiveColour,)

    def __init__(self, context: SetupContext) -> None:
        super().__init__(context)
        self._promised: dict[str, str] = {}  # colours for the boards whose adoption is under way

    def act(self, action: Action, now_ms: int) -> None:
        assert isinstance(action, GiveColour)
        hub = self.context.hub
        board, colour = find_board(self.context, action.board, now_ms), action.colour
        self._promised = {other: name for other, name in self._promised.items() if name != colour}
        self._promised[board.id] = colour
        self.context.requests.append(hub.adopt(board.id, now_ms))
        self.tick(now_ms)

    def tick(self, now_ms: int) -> None:
        hub = self.context.hub
        boards = [board for board in hub.boards(now_ms) if board.adopted and board.online]
        for board in boards:
            if colour := self._promised.pop(board.id, None):
                rivals = [other for other in boards if other.colour == colour and other is not board]
                self.context.requests += [hub.set_colour(rival.id, "", now_ms) for rival in rivals]
                if board.colour != colour:
                    self.context.experience.forget_podium(colour)
                self.context.requests.append(hub.set_colour(board.id, colour, now_ms))

    def view(self, now_ms: int) -> BoardsPage:
        return BoardsPage(
            boards=[
                FoundBoard(
                    id=checkup.board.id,
                    colour=checkup.board.colour if checkup.board.adopted else "",
                    link=checkup.board.link,
                    online=checkup.board.online,
                    pressed=_just_pressed(checkup.board, now_ms),
                    findings=shown(checkup.findings),
                )
                for checkup in self.context.checkups(now_ms)
            ]
        )


def shown(findings: Sequence[Finding]) -> list[FindingView]:
    return [FindingView(code=one.code, params=one.params, stops_play=one.stops_play) for one in findings]


def find_board(context: SetupContext, board_id: str, now_ms: int) -> BoardInfo:
    """The board that an action names, if it would take a command."""
    board = next((board for board in context.hub.boards(now_ms) if board.id == board_id and board.online), None)
    if board is None:
        raise Refused("setup_offline")
    return board


def _just_pressed(board: BoardInfo, now_ms: int) -> bool:
    return board.pressed_ms is not None and now_ms - board.pressed_ms < _PRESSED_MS
