"""Joins a Node to a Hub in memory, for the simulator and for replay. The same bytes pass as on a real link."""

from podium.links.base import CABLES
from podium.links.hub import Hub
from podium.tabletop.readings import Reading
from podium_fw.links import Link as BoardLink
from podium_fw.node import Node


class _BoardEnd(BoardLink):
    def __init__(self, cable: bool) -> None:
        super().__init__()
        self.up = True
        self.cable = cable
        self.to_board = b""

    def poll(self, t_ms: int) -> bytes:
        data, self.to_board = self.to_board, b""
        return data

    def has_room(self) -> bool:
        """Memory is never full, however seldom the other end is read."""
        return True


class MemoryWire:
    """A Channel whose other end is `node`. While `cut`, bytes vanish both ways and neither side is told."""

    def __init__(self, node: Node, kind: str = "sim") -> None:
        self.kind = kind
        self.cut = False
        self.plug(node)

    def plug(self, node: Node) -> None:
        """Puts another Node on the wire, as a reboot does."""
        self.node = node
        self._end = _BoardEnd(cable=self.kind in CABLES)
        node.links.append(self._end)

    def send(self, data: bytes) -> None:
        if not self.cut:
            self._end.to_board += data

    def take(self, board_ms: int) -> bytes:
        """Polls the Node, and returns all that it has sent since the last call."""
        self.node.poll(board_ms)
        data, self._end.unsent = self._end.unsent, b""
        return b"" if self.cut else data

    def pump(self, hub: Hub, board_ms: int, now_ms: int) -> list[Reading]:
        """Passes bytes both ways, with no delay, until neither side has more to say."""
        readings: list[Reading] = []
        while data := self.take(board_ms):
            readings += hub.receive(self, data, now_ms)
        return readings
