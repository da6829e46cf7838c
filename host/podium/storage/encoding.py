"""The text in a file that a person may have saved."""

from math import inf

from charset_normalizer import from_bytes

WINDOWS = "cp1252"  # what Excel's plain CSV and Notepad's "ANSI" are in Western Europe and the Americas
# Any bytes make some sense in the last, so of those that fit, the first is right. The library's own ranking goes by
# how natural the text looks, which says little of a few short rows.
_ORDINARY = ["ascii", "utf_8", "utf_32", "utf_16", WINDOWS]


def decode(data: bytes) -> tuple[str, str] | None:
    """The text and its encoding, or None if it is in no ordinary one."""
    fitting = from_bytes(data, cp_isolation=_ORDINARY, threshold=inf, preemptive_behaviour=False)
    return next(((str(match), name) for name in _ORDINARY for match in fitting if match.encoding == name), None)
