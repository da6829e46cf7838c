"""All that the doctor can find. The catalogues word each finding, as `su.fault.CODE` and `su.cure.CODE`."""

from dataclasses import dataclass, field

from podium.text.catalogue import ENGLISH, translate

FAULTS = (
    "no_podium",
    "offline",
    "upgrade_firmware",
    "upgrade_host",
    "same_colour",
    "not_calibrated",
    "no_samples",
    "cell_unplugged",
    "cell_saturated",
    "noisy",
    "rubbing",
    "miscounted",
    "reader_missing",
    "no_5v",
    "reboots",
    "serial_denied",
)
RADIO_WARNINGS = ("no_start", "no_network", "wifi_password", "no_broker", "broker_password")
WARNINGS = (
    "old_firmware",
    "not_adopted",
    "no_colour",
    "slow",
    "gain",
    "creeps",
    "rubs",
    "uneven",
    "maybe_noisy",
    "spikes",
    "reader_blind",
    "reader_hangs",
    "bad_link",
    *RADIO_WARNINGS,
    "bluetooth",
    "bluetooth_slow",
    "no_audio",
    "no_voice",
    "voice_broken",
)


@dataclass(frozen=True, slots=True)
class Finding:
    code: str  # one of FAULTS or WARNINGS
    params: dict[str, str | float] = field(default_factory=dict)

    @property
    def stops_play(self) -> bool:
        return self.code in FAULTS

    @property
    def symptom(self) -> str:
        return translate(ENGLISH, f"su.fault.{self.code}", **self.params)

    @property
    def cure(self) -> str:
        """With its likely cause."""
        return translate(ENGLISH, f"su.cure.{self.code}", **self.params)
