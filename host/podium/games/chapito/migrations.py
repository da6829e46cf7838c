"""From each stored version of a game to the next. These work on plain JSON, and stay as they are once released."""

from typing import Any

from podium.storage import Migration

Stored = dict[str, Any]

_EMBLEMS = ("star", "moon", "heart", "crown", "balloon", "flower")
_HALTED_PHASES = {"tidy": "tidying", "clear": "clearing", "moved": "moved"}
_BLOCKS = ("tables", "known", "left_as", "played", "put_back", "previous_move", "lifts", "before_lift")


def to_version_2(old: Stored) -> Stored:
    """Version 1 was flat, had no phase, and gave every player the same terms. They keep those terms."""
    terms = {"target": old["target"], "hints": old["easy"]}
    players = [{"name": name, "emblem": _EMBLEMS[seat], **terms} for seat, name in enumerate(old["players"])]
    phase, win = _phase(old), old["win"]
    blocks = {"left_as": [], "put_back": False} | {name: old[name] for name in _BLOCKS if name in old}
    return {
        "setup": {"players": players, **{name: old[name] for name in ("mode", "deck", "target", "easy", "seed")}},
        "phase": phase,
        "halt": None if phase == "over" else old["halt"],
        "win": win and {"called_ms": win["called_ms"], "moment_ms": win["shot_ms"], "table": win["table"]},
        **{name: old[name] for name in ("moves", "turn", "ledger", "falls", "penalty")},
        "rests_until": [0] * len(players),
        "blocks": {**blocks, "interrupted": old.get("carry")},
        "calling": {
            "freezes": [_with_moment(freeze) for freeze in old["freezes"]],
            "calls": [_with_way(_with_moment(call), old["secret"]) for call in old["calls"]],
            "judged": [_with_way(judged, old["secret"]) for judged in old["judged"]],
            "verdict_count": old["verdict_count"],
        },
    }


def _phase(old: Stored) -> str:
    if old["win"]:
        return "over" if old["win"]["final"] else "finishing"
    if old["halt"]:
        return _HALTED_PHASES.get(old["halt"]["reason"], "illegal")
    return "playing" if old["players"] else "watching"


def _with_moment(record: Stored) -> Stored:
    return {"moment" if name == "shot" else name: value for name, value in record.items()}


def _with_way(call: Stored, secret: list[int]) -> Stored:
    return {**call, "way": "phone" if call["seat"] in secret else "laptop"}


def to_version_3(old: Stored) -> Stored:
    """Version 3 can hold a point on trust, which has no card. Its new fields have defaults."""
    return old


MIGRATIONS: tuple[Migration, ...] = (to_version_2, to_version_3)
