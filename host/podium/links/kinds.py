"""The kinds of link, as `--links` names them."""

import re

from podium.links.base import LinkError

ALL_KINDS = frozenset({"ble", "usb", "mqtt"})
_FORM = "give some of ble, usb and mqtt, separated by commas, or none"


def parse_kinds(text: str | None, mqtt_url: str | None) -> frozenset[str]:
    """The links that may be used. MQTT is used only if there is a broker's URL as well."""
    if text is None:
        return ALL_KINDS
    words = re.findall(r"[^,;\s]+", text.lower())
    if set(words) == {"none"}:
        return frozenset()
    if not words:
        raise LinkError(f"--links is empty; {_FORM}")
    for word in words:
        if word not in ALL_KINDS:
            cause = "cannot go with a link" if word == "none" else "is not a link"
            raise LinkError(f"--links: {word!r} {cause}; {_FORM}")
    if set(words) == {"mqtt"} and mqtt_url is None:
        raise LinkError("--links mqtt needs --mqtt URL; `podium broker` shows one")
    return frozenset(words)


def link_flags(kinds: frozenset[str], mqtt_url: str | None) -> list[str]:
    """What gives a later run the same links."""
    links = [] if kinds == ALL_KINDS else ["--links", ",".join(sorted(kinds)) or "none"]
    return links if mqtt_url is None else [*links, "--mqtt", mqtt_url]
