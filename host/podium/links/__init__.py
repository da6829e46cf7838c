"""From the boards' bytes to Readings, and commands back. The Hub does no I/O; a Link carries bytes for it."""

from podium.links.base import Channel, Link, LinkError, Sink
from podium.links.commands import SentCommand
from podium.links.hub import Hub
from podium.links.identity import Identity
from podium.links.info import BoardHealth, BoardInfo
from podium.links.memory import MemoryWire

__all__ = [
    "BoardHealth",
    "BoardInfo",
    "Channel",
    "Hub",
    "Identity",
    "Link",
    "LinkError",
    "MemoryWire",
    "SentCommand",
    "Sink",
]
