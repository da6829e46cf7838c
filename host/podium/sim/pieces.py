"""The simulated blocks and tagged cards. They are the same for every seed, so that a stored kit keeps fitting."""

from hashlib import sha256

from podium.sim.conditions import Conditions, ReaderKind

CARD_G = 1.8
BANK_CARD_UID = bytes.fromhex("08A1B2C3")
_GRAMS = {
    "elephant": 54.0,
    "strongman": 49.4,
    "bear": 45.3,
    "lion": 41.0,
    "seal": 36.9,
    "magician": 32.4,
    "clown": 28.6,
    "acrobat": 24.2,
    "monkey": 20.0,
}
_TWINS = {"bear": "lion", "acrobat": "clown"}


def taught_grams(block: str, conditions: Conditions) -> float:
    return conditions.grams.get(block) or _GRAMS[_TWINS.get(block, block) if conditions.twins else block]


def tag_uid(reader: ReaderKind, *name: str) -> bytes:
    """An ICODE's 8 bytes or an NTAG's 7, for a block's name or for a card's game and id."""
    digest = sha256("/".join(name).encode()).digest()
    return b"\xe0\x04\x01" + digest[:5] if reader == "pn5180" else b"\x04" + digest[:6]
