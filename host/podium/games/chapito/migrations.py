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
    """Version 3 leaves halts and moves to the judge, and can hold a point on trust, which has no card."""
    blocks, halt = old["blocks"], old.pop("halt")
    played, previous = blocks["played"], blocks["previous_move"]
    lifts = [lift for lift in blocks["lifts"] if lift["moves"] == old["moves"] and lift["before"] and not halt]
    wanted = halt["restore"] if halt else lifts[0]["before"] if lifts else blocks["left_as"]
    standing = wanted or blocks["tables"] or [blocks["known"]]
    trail = _trail(played["follows"] if played else previous)
    if played and played["before"]:
        trail.append({name: played[name] for name in ("move", "seat", "before")})
    elif played:
        trail = _trail(previous)
    old["calling"]["before_lift"] = blocks["before_lift"]
    old["phase"] = old["phase"] if old["phase"] in ("watching", "finishing", "over") else "playing"
    old["blocks"] = {
        "standing": standing,
        "seen": blocks["tables"],
        "phase": halt["reason"] if halt else "playing",
        "buzzed": halt and halt["move"],
        "trail": trail,
        "lifts": [{name: lift[name] for name in ("podium", "seat", "began_ms", "t_ms")} for lift in lifts],
    }
    return old


def with_judge(old: Stored) -> Stored:
    """For Puzzles and Together, whose version 1 followed the blocks in a `course` of their own."""
    course = old.pop("course")
    standing, seen, rewinds = course["standing"], course["seen"], course["take_backs"]
    trail = [
        {"move": {**each["move"], "block": None}, "seat": 0, "before": [each["before"]]} for each in course["trail"]
    ]
    carried = [podium for podium, stack in seen[0].items() if len(stack) < len(standing[0][podium])] if seen else []
    lifts = [{"podium": podium, "seat": None, "began_ms": 0, "t_ms": 0} for podium in carried if course["carrying"]]
    old["blocks"] = {
        "standing": standing,
        "seen": seen,
        "phase": course["halt"] or "playing",
        "rewinds": rewinds,
        "trail": trail if rewinds else trail[-2:],
        "lifts": lifts,
    }
    return old


def _trail(move: Stored | None) -> list[Stored]:
    """Of a move that C6 protects, and that can no longer be taken back."""
    return [{"move": move, "seat": 0, "before": []}] if move else []


MIGRATIONS: tuple[Migration, ...] = (to_version_2, to_version_3)
