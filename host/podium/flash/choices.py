"""What the user asks for, and the board settings that follow from it. Whatever is not asked for stays as it is."""

import json
import unicodedata
from dataclasses import dataclass, field

from podium.flash import FlashError
from podium.links.identity import BoardSettings
from podium_fw.settings import VERSION

_WIFI_SETTINGS = ("wifi_name", "wifi_password", "broker_host", "broker_port", "broker_user", "broker_password")
_MAX_NAME_BYTES = 32
_PASSWORD_BYTES = range(8, 65)


@dataclass(frozen=True, slots=True)
class Wifi:
    name: str
    password: str = field(repr=False)  # empty for an open network

    def __post_init__(self) -> None:
        if not (_is_text(self.name) and 0 < len(self.name.encode()) <= _MAX_NAME_BYTES):
            raise FlashError(f"--wifi: {self.name!r} cannot be a network's name: 1 to {_MAX_NAME_BYTES} bytes of text")
        if self.password and not (_is_text(self.password) and len(self.password.encode()) in _PASSWORD_BYTES):
            raise FlashError("--wifi: a Wi-Fi password has 8 to 64 characters, or none on an open network")


@dataclass(frozen=True, slots=True)
class FlashChoices:
    table: BoardSettings = field(repr=False)  # Identity.board_settings
    colour: str | None = None
    reader: str | None = None  # "auto", "pn5180", "rc522" or "none"
    link: str | None = None  # "ble", "usb" or "mqtt"
    wifi: Wifi | None = None
    broker: BoardSettings | None = field(default=None, repr=False)  # Broker.board_settings

    def apply(self, earlier: BoardSettings) -> BoardSettings:
        settings = {**earlier, **self.table, **(self.broker or {})}
        if self.colour:
            settings["colour"] = self.colour
        if self.reader:
            settings["reader"] = "" if self.reader == "auto" else self.reader
        if self.wifi:
            settings.update(wifi_name=self.wifi.name, wifi_password=self.wifi.password)
        on_wifi = bool(self.wifi or self.broker)
        settings["link"] = self.link or ("mqtt" if on_wifi else earlier.get("link", "ble"))
        if settings["link"] == "mqtt":
            _check_wifi(settings)
            return settings
        if on_wifi:
            raise FlashError(f"--link {self.link} uses no Wi-Fi: leave out --wifi and --mqtt, or --link")
        return {name: value for name, value in settings.items() if name not in _WIFI_SETTINGS}


def settings_file(settings: BoardSettings) -> bytes:
    """In plain UTF-8: MicroPython misreads the pair of escapes that would stand for an emoji in a network's name."""
    return json.dumps({**settings, "version": VERSION}, ensure_ascii=False).encode()


def _is_text(text: str) -> bool:
    """Not `isprintable`, which refuses a no-break space, a joined emoji and any emoji newer than this Python."""
    return not any(unicodedata.category(character) in ("Cc", "Cs") for character in text)


def _check_wifi(settings: BoardSettings) -> None:
    if "wifi_name" not in settings:
        raise FlashError("a board on MQTT needs a network: add --wifi NAME")
    if "broker_host" not in settings:
        raise FlashError("a board on Wi-Fi needs a broker: run `podium broker`, and add the --mqtt URL that it shows")
