"""What a board says about itself, and what a host may ask of it. All are in protocol version 1.

A name travels as its index in one of the tuples below, which only ever grow at the end.
"""

from podium_fw.sensed import Message, SampleList, TagList

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FIRMWARE = (2, 0, 0)  # the host's version too

COLOURS = ("", "red", "yellow", "blue")
EFFECTS = ("idle", "turn", "photo", "fall", "illegal", "win", "yes", "no", "drop")
READERS = ("", "pn5180", "rc522", "none")  # not found yet; the two chips; built without one
READER_FAULTS = ("", "missing", "no_field", "hung")
RADIO_FAULTS = ("", "no_start", "no_network", "wifi_password", "no_broker", "broker_password")
RESULTS = ("done", "unknown", "moving", "invalid", "not_saved")

# Status.flags. Firmware 1 used 2.
CALIBRATED = 1
HOSTED = 4
RESTING = 8
SATURATED = 16
NO_SAMPLES = 32
STREAMING = 64


class Record(Message):
    """A message that keeps its FIELDS in one tuple, because attributes would grow a dict for every status."""

    def __init__(self, *values: "Any") -> None:
        self._values = values

    def __getattr__(self, name: str) -> "Any":
        if name not in self.FIELDS:
            raise AttributeError(name)
        return self._values[self.FIELDS.index(name)]

    def values(self) -> "tuple[Any, ...]":
        return self._values


class Status(Record):
    """Who the board is and how it fares. A host follows no board until it has one.

    `floor` is the last reliable message that the board no longer holds, `counter` the last command that it took.
    """

    KIND = 16
    FORMAT = "<4sHIBB3sBBBBIHiiiHHHH"
    FIELDS = (
        "table",
        "floor",
        "counter",
        "flags",
        "colour",
        "firmware",
        "reader",
        "reader_fault",
        "radio_fault",
        "presses",
        "period_us",
        "noise_mg",
        "level_counts",
        "zero_counts",
        "counts_per_kg",
        "wild_samples",
        "reader_resets",
        "dropped",
        "poll_ms",
    )


class Done(Record):
    """The answer to the command with this number."""

    KIND = 17
    FORMAT = "<IB"
    FIELDS = ("counter", "result")


class Rescaled(Record):
    """The calibration changed here, so the next weight is no step from the last."""

    KIND = 18
    RELIABLE = True


class RawCounts(SampleList):
    """While streaming: every load-cell sample, as (age_ms, counts)."""

    KIND = 19


class RawTags(TagList):
    """While streaming: every finished tag poll. The hits are 0."""

    KIND = 20


class Ack(Record):
    """Does nothing but acknowledge, as the header of every command does."""

    KIND = 64


class Snapshot(Record):
    """Asks for the status, the weight and the tags."""

    KIND = 65


class Tare(Record):
    """What rests on the platform now weighs nothing."""

    KIND = 66


class Calibrate(Record):
    KIND = 67
    FORMAT = "<ii"
    FIELDS = ("zero_counts", "counts_per_kg")


class Lights(Record):
    KIND = 68
    FORMAT = "<B"
    FIELDS = ("effect",)


class Identify(Record):
    """Blinks the ring."""

    KIND = 69


class Stream(Record):
    """Starts or stops RawCounts and RawTags. They also stop when the host falls silent."""

    KIND = 70
    FORMAT = "<B"
    FIELDS = ("on",)


class SetColour(Record):
    KIND = 71
    FORMAT = "<B"
    FIELDS = ("colour",)


class Adopt(Record):
    """Joins the board to a table. It carries the key in clear, so it is taken only on the cable."""

    KIND = 72
    FORMAT = "<16s"
    FIELDS = ("key",)


class Turn(Record):
    """The reader polls at this board time and whole periods from it, so as not to jam its neighbours."""

    KIND = 73
    FORMAT = "<IH"
    FIELDS = ("start_ms", "period_ms")


REPORTS = (Status, Done, Rescaled, RawCounts, RawTags)  # kinds 16 to 63
COMMANDS = (Ack, Snapshot, Tare, Calibrate, Lights, Identify, Stream, SetColour, Adopt, Turn)  # kinds from 64
