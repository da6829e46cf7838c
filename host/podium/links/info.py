"""What the dashboard, the set-up and the doctor are told about a board."""

from collections.abc import Callable
from dataclasses import dataclass

from podium.text.phrase import Phrase
from podium_fw import control


def name_of(names: tuple[str, ...], index: int) -> str:
    """A later firmware may know names that we do not."""
    return names[index] if index < len(names) else "unknown"


@dataclass(frozen=True, slots=True)
class BoardHealth:
    """A board's latest status. Its counts run from the board's start, and wrap at 65,536."""

    firmware: str
    calibrated: bool
    zero_counts: int
    counts_per_kg: int
    level_counts: int
    resting: bool
    sampling: bool  # False: no sample from the HX711 in the last second
    saturated: bool
    samples_per_s: float  # 0 until measured
    noise_mg: int
    wild_samples: int
    reader: str  # control.READERS
    reader_fault: str  # control.READER_FAULTS
    reader_resets: int
    radio_fault: str  # control.RADIO_FAULTS
    dropped: int  # messages that the board had no room for

    @property
    def has_reader(self) -> bool:
        """Whether it is meant to have one."""
        return self.reader != "none"

    @classmethod
    def from_status(cls, status: control.Status) -> "BoardHealth":
        return cls(
            firmware=".".join(map(str, status.firmware)),
            calibrated=bool(status.flags & control.CALIBRATED),
            zero_counts=status.zero_counts,
            counts_per_kg=status.counts_per_kg,
            level_counts=status.level_counts,
            resting=bool(status.flags & control.RESTING),
            sampling=not status.flags & control.NO_SAMPLES,
            saturated=bool(status.flags & control.SATURATED),
            samples_per_s=round(1e6 / status.period_us, 1) if status.period_us else 0.0,
            noise_mg=status.noise_mg,
            wild_samples=status.wild_samples,
            reader=name_of(control.READERS, status.reader),
            reader_fault=name_of(control.READER_FAULTS, status.reader_fault),
            reader_resets=status.reader_resets,
            radio_fault=name_of(control.RADIO_FAULTS, status.radio_fault),
            dropped=status.dropped,
        )


@dataclass(frozen=True, slots=True)
class BoardInfo:
    id: str  # 8 hex digits
    colour: str  # "" until it has one
    link: str  # "usb", "ble", "mqtt" or "sim"
    online: bool
    adopted: bool  # it belongs to this table. Any other is listed only while it is on a cable
    playing: bool  # its Readings are handed on as those of its colour
    problem: str  # "", "upgrade_firmware", "upgrade_host" or "same_colour"
    health: BoardHealth | None  # None if either side needs an upgrade
    weight_mg: int | None
    tags: tuple[str, ...]  # upper-case hex
    heard_ms: int
    pressed_ms: int | None  # the last press of its button
    reboots: int
    keeps_restarting: bool
    gaps: int  # times that events were lost for good
    damaged_frames: int

    @property
    def advice(self) -> str:
        """What its owner must be told, even in play, or ""."""
        if self.problem:
            return _ADVICE[self.problem](self.id)
        if self.keeps_restarting:
            return Phrase("keeps_restarting", board=_PODIUMS.get(self.colour) or Phrase("board", id=self.id))
        return ""


_PODIUMS = {"red": Phrase("red_podium"), "yellow": Phrase("yellow_podium"), "blue": Phrase("blue_podium")}
_ADVICE: dict[str, Callable[[str], Phrase]] = {
    "upgrade_firmware": lambda board: Phrase("upgrade_firmware", id=board),
    "upgrade_host": lambda board: Phrase("upgrade_host", id=board),
    "same_colour": lambda board: Phrase("same_colour", id=board),
}
