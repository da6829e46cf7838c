"""What a board senses, as wire messages. All are in protocol version 1; numbers are little-endian.

A message holds no absolute time: its frame does, and every `_ms` field counts back from there.
A `RELIABLE` message is sent again until acknowledged; the others are worth nothing once late.
"""

import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Message:
    """A payload of fixed layout: `FIELDS` packed as `FORMAT`."""

    KIND = 0
    RELIABLE = False
    FORMAT = ""
    FIELDS: "tuple[str, ...]" = ()

    def values(self) -> "tuple[Any, ...]":
        return tuple(getattr(self, name) for name in self.FIELDS)

    def pack(self) -> bytes:
        return struct.pack(self.FORMAT, *self.values())

    @classmethod
    def unpack(cls, payload: bytes) -> "Any":
        """Raises ValueError if the payload is too short. Extra bytes are a later version's fields."""
        if len(payload) < struct.calcsize(cls.FORMAT):
            raise ValueError("short payload")
        return cls(*struct.unpack_from(cls.FORMAT, payload))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.values() == other.values()

    def __repr__(self) -> str:
        return type(self).__name__ + repr(self.values())


class Settled(Message):
    """The platform came to rest, `moved_ms` after it began to move. Also the first weight after a start."""

    KIND = 1
    RELIABLE = True
    FORMAT = "<iHH"
    FIELDS = ("weight_mg", "noise_mg", "moved_ms")

    def __init__(self, weight_mg: int, noise_mg: int, moved_ms: int) -> None:
        self.weight_mg = weight_mg
        self.noise_mg = noise_mg
        self.moved_ms = moved_ms


class Resting(Message):
    """Twice a second while nothing moves: the averaged weight, which follows drift, and the sample period."""

    KIND = 2
    FORMAT = "<iHB"
    FIELDS = ("weight_mg", "noise_mg", "period_ms")

    def __init__(self, weight_mg: int, noise_mg: int, period_ms: int) -> None:
        self.weight_mg = weight_mg
        self.noise_mg = noise_mg
        self.period_ms = period_ms


class SampleList(Message):
    """The layout of a few samples, oldest first, as (age_ms, value)."""

    FIELDS = ("samples",)

    def __init__(self, samples: "tuple[tuple[int, int], ...]") -> None:
        self.samples = samples

    def pack(self) -> bytes:
        return b"".join(struct.pack("<Bi", *sample) for sample in self.samples)

    @classmethod
    def unpack(cls, payload: bytes) -> "Any":
        if not payload or len(payload) % 5:
            raise ValueError("bad samples")
        return cls(tuple(struct.unpack_from("<Bi", payload, at) for at in range(0, len(payload), 5)))


class Motion(SampleList):
    """Each sample taken while the platform moves, a few to a message, as (age_ms, weight_mg)."""

    KIND = 3


class TagList(Message):
    """The layout of some tags, as (uid, hits).

    A uid is in the order in which it is printed: E0 04 ... for ISO 15693, 04 ... for ISO 14443A.
    """

    FIELDS = ("tags",)

    def __init__(self, tags: "tuple[tuple[bytes, int], ...]") -> None:
        self.tags = tags

    def pack(self) -> bytes:
        return b"".join(bytes((hits << 4 | len(uid),)) + uid for uid, hits in self.tags)

    @classmethod
    def unpack(cls, payload: bytes) -> "Any":
        tags = []
        at = 0
        while at < len(payload):
            end = at + 1 + (payload[at] & 15)
            if end > len(payload):
                raise ValueError("short uid")
            tags.append((bytes(payload[at + 1 : end]), payload[at] >> 4))
            at = end
        return cls(tuple(tags))


class Tags(TagList):
    """The whole set of tags in reach, sent when it changes, with their hits in the last 8 polls, sorted by uid."""

    KIND = 5
    RELIABLE = True


SENSED = (Settled, Resting, Motion, Tags)  # kinds 1 to 15 are kept for sensing; firmware 1 used kind 4
