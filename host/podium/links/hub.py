"""All of a table's boards, on whatever links: bytes in, Readings out, commands back. It has no clock and no I/O.

A podium's Readings start with `Resumed`, which comes again after a reboot, a new calibration or events lost for good.
A link that merely drops for a while leaves no mark: the board keeps its events and sends them late.
"""

from podium.links import turns
from podium.links.base import Channel, LinkError
from podium.links.board import Board, Timed
from podium.links.commands import SentCommand
from podium.links.identity import Identity
from podium.links.info import BoardInfo
from podium.tabletop.readings import Reading, Resumed
from podium_fw import control
from podium_fw.auth import Key
from podium_fw.wire import Frame, Splitter

MAX_BOARDS = 32


class Hub:
    """A `board` argument is a board's id or a podium's colour. A command returns a Request to watch, or to ignore."""

    def __init__(self, identity: Identity) -> None:
        self.identity = identity
        self._key = Key(identity.key)
        self._boards: dict[bytes, Board] = {}
        self._podiums: dict[str, Board] = {}
        self._splitters: dict[Channel, Splitter] = {}

    def receive(self, channel: Channel, data: bytes, now_ms: int) -> list[Reading]:
        if channel not in self._splitters:
            self._splitters[channel] = Splitter()
        readings: list[Reading] = []
        heard: dict[bytes, Board] = {}
        for frame in self._splitters[channel].feed(data):
            if board := self._sender(channel, frame, now_ms):
                heard[board.id] = board
                readings += self._label(board, board.take(channel, frame, now_ms), now_ms)
        for board in heard.values():
            board.flush(now_ms)
        return readings

    def closed(self, channel: Channel) -> None:
        self._splitters.pop(channel, None)
        for board in self._boards.values():
            if board.channel is channel:
                board.channel = None

    def tick(self, now_ms: int) -> None:
        """Repeats unanswered commands and keeps the readers' turns apart. Call it every 100 ms or so."""
        self._share_air(now_ms)
        for board in self._boards.values():
            board.flush(now_ms)

    def boards(self, now_ms: int) -> list[BoardInfo]:
        """This table's boards, online or not, and those that it could adopt."""
        return [
            self._info(board, now_ms)
            for board in self._boards.values()
            if board.visible and (board.adopted or board.online(now_ms))
        ]

    def podiums(self, now_ms: int) -> dict[str, BoardInfo]:
        """The board that plays each colour. A colour that was never heard is left out."""
        return {colour: self._info(board, now_ms) for colour, board in self._podiums.items()}

    def lights(self, podium: str | None, effect: str, now_ms: int) -> None:
        """None means every podium. One that is missing is skipped."""
        for colour, board in self._podiums.items():
            if podium in (None, colour):
                board.light(effect, now_ms)

    def snapshot(self, board: str, now_ms: int) -> SentCommand:
        """Once it is done, the board's health is fresh. The same holds for every other request."""
        return self._find(board).ask(control.Snapshot(), now_ms)

    def identify(self, board: str, now_ms: int) -> SentCommand:
        return self._find(board).ask(control.Identify(), now_ms)

    def tare(self, board: str, now_ms: int) -> SentCommand:
        return self._find(board).ask(control.Tare(), now_ms)

    def calibrate(self, board: str, zero_counts: int, counts_per_kg: int, now_ms: int) -> SentCommand:
        if max(abs(zero_counts), abs(counts_per_kg)) >= 1 << 31:
            return SentCommand(control.Calibrate(0, 0), now_ms, "invalid")
        return self._find(board).ask(control.Calibrate(zero_counts, counts_per_kg), now_ms)

    def stream(self, board: str, on: bool, now_ms: int) -> SentCommand:
        """While on, control.RawCounts and control.RawTags come as Readings too, across reboots and reconnections."""
        found = self._find(board)
        found.streaming = on
        return found.ask(control.Stream(int(on)), now_ms)

    def set_colour(self, board: str, colour: str, now_ms: int) -> SentCommand:
        if colour not in control.COLOURS:
            raise LinkError(f"{colour!r} is no podium colour; choose red, yellow or blue")
        return self._find(board).ask(control.SetColour(control.COLOURS.index(colour)), now_ms)

    def adopt(self, board: str, now_ms: int) -> SentCommand:
        """Hands the table's key to a board on a cable. The board keeps its colour and calibration."""
        found = self._find(board)
        if found.adopted:
            return SentCommand(control.Ack(), now_ms, "done")
        return found.ask(control.Adopt(self.identity.key), now_ms)

    def _share_air(self, now_ms: int) -> None:
        wanted_ms = {board: ms for board in self._boards.values() if (ms := board.air_wanted_ms(now_ms)) is not None}
        if len(wanted_ms) > 1 and all(board.online(now_ms) for board in wanted_ms):  # else it would miss the change
            for board, slot in zip(wanted_ms, turns.plan(list(wanted_ms.values())), strict=True):
                board.keep_to(slot, now_ms)

    def _sender(self, channel: Channel, frame: Frame, now_ms: int) -> Board | None:
        if frame.kind >= control.Ack.KIND:  # our own command, echoed by a REPL
            return None
        if frame.board not in self._boards:
            if len(self._boards) >= MAX_BOARDS:
                spare = [board for board in self._boards.values() if board not in self._podiums.values()]
                del self._boards[min(spare, key=lambda board: (board.adopted, board.heard_ms)).id]
            self._boards[frame.board] = Board(frame.board, self._key, channel, now_ms)
        return self._boards[frame.board]

    def _label(self, board: Board, messages: list[Timed], now_ms: int) -> list[Reading]:
        """A colour stays with the board that has it until that one goes silent, leaves the table or is recoloured."""
        colour = board.colour if board.adopted else ""
        holder = self._podiums.get(colour)
        if holder is not board:
            self._podiums = {name: other for name, other in self._podiums.items() if other is not board}
            if not colour or (holder and holder.online(now_ms)):
                return []
            self._podiums[colour] = board
            if not (messages and isinstance(messages[0][1], Resumed)):
                messages = [board.resume(), *messages]
        return [Reading(colour, t_ms, message) for t_ms, message in messages]

    def _find(self, name: str) -> Board:
        for board in self._boards.values():
            if board is self._podiums.get(name) or (board.visible and board.id.hex() == name):
                return board
        raise LinkError(f"no board {name!r} has been heard; check that it has power and is in reach")

    def _info(self, board: Board, now_ms: int) -> BoardInfo:
        splitter = self._splitters.get(board.channel) if board.channel else None
        return board.info(now_ms, self._podiums.get(board.colour) is board, splitter.damaged if splitter else 0)
