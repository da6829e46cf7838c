"""Scores the lines of `podium replay --json` against a game's truth. docs/figures.md defines each figure."""

import json
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Row = dict[str, Any]
Table = dict[str, list[str]]

RECORDINGS = Path(__file__).parent.parent / "data" / "recordings"
RAW = ".raw.jsonl.gz"
MAX_CANDIDATES = 8
COLLAPSE_EARLY_MS = 700  # a toppling stack unloads its podium before it hits anything
COLLAPSE_LATE_MS = 12_000
JUST_NOW_MS = 1_500
QUICK_MS = {"topple": 300, "carried": 500, "struck": 500, "dropped": 500}


def truth_of(recording: Path) -> list[Row]:
    path = recording.with_name(recording.name.replace(RAW, ".truth.jsonl"))
    return [json.loads(line) for line in path.read_text().splitlines()]


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    move_delays_ms: list[int] = field(default_factory=list)
    misses: list[str] = field(default_factory=list)

    def add(self, name: str, truth: list[Row], events: list[Row]) -> "Tally":
        score_tables(name, truth, events, self)
        score_falls(name, truth, events, self)
        self.counts.update(games=1, games_naming_a_podium=any(e["event"] in ("fault", "advice") for e in events))
        return self

    def miss(self, kind: str, where: str) -> None:
        self.counts[kind] += 1
        self.misses.append(f"{kind:15} {where}")

    def count(self, kinds: str) -> int:
        return sum(self.counts[kind] for kind in kinds.split())

    def share(self, part: str, whole: str = "actions") -> float:
        return self.count(part) / max(1, self.count(whole))

    def move_p95_ms(self) -> int:
        return sorted(self.move_delays_ms or [0])[len(self.move_delays_ms) * 95 // 100]


def same(a: Table, b: Table) -> bool:
    return all(a.get(podium, []) == b.get(podium, []) for podium in {*a, *b})


def part_of(seen: Table, table: Table) -> bool:
    """True for the table itself, and for the table with the tops of its stacks in the air."""
    return all(table.get(podium, [])[: len(stack)] == stack for podium, stack in seen.items())


def one_move_on(seen: Table, table: Table) -> bool:
    """True if one move leads from the table to `seen`, which may then have stood just before a fall."""
    grown = [podium for podium, stack in seen.items() if not part_of({podium: stack}, table)]
    if len(grown) != 1:
        return False
    below = table.get(grown[0], [])
    added = seen[grown[0]][len(below) :]
    is_new = len(added) == 1 and not any(added[0] in stack for stack in table.values())
    was_lifted = any(stack[len(seen.get(podium, [])) :] == added for podium, stack in table.items())
    return seen[grown[0]][: len(below)] == below and (is_new or was_lifted)


def score_tables(name: str, truth: list[Row], events: list[Row], tally: Tally) -> None:
    beliefs = [e for e in events if e["event"] in ("stacks", "unsure")]
    before: Table = {}
    for act in truth:
        table, where = act["stacks"], f"{name} {act['action']} at {act['start_ms']} ms"
        so_far = [e for e in beliefs if e["t_ms"] <= act["until_ms"]]
        last = so_far[-1] if so_far else {"event": "stacks", "stacks": {}}
        told = [e for e in so_far if e["event"] == "stacks" and e["t_ms"] > act["start_ms"]]
        tally.counts["actions"] += 1
        if last["event"] == "unsure":
            offered = last.get("candidates", [])[:MAX_CANDIDATES]
            tally.miss("asked" if any(same(c, table) for c in offered) else "lost", where)
        elif not same(last["stacks"], table):
            tally.miss("wrong", where)
        else:
            tally.counts["right"] += 1
            hits = [e["t_ms"] for e in told if same(e["stacks"], table)]
            if hits and act["action"] in ("place", "move"):
                tally.move_delays_ms.append(hits[0] - act["done_ms"])
        may_stand = [before, act.get("via", {}), table]
        phantoms = [e for e in told if e is not last and not stood(e["stacks"], may_stand, act["action"] == "fall")]
        for _ in phantoms:
            tally.miss("phantom", where)
        tally.counts["right_throughout"] += last["event"] == "stacks" and same(last["stacks"], table) and not phantoms
        before = table


def stood(seen: Table, tables: list[Table], fell: bool) -> bool:
    """Whether `seen` may have stood during an action that went through these tables."""
    return any(part_of(seen, each) for each in tables) or (fell and one_move_on(seen, tables[0]))


def pair_up(falls_ms: list[int], times: list[int], late_ms: int = COLLAPSE_LATE_MS) -> tuple[dict[int, int], list[int]]:
    """When each fall was answered, and the times that answer no fall."""
    heard: dict[int, int] = {}
    needless = []
    for at in times:
        fits = [t for t in falls_ms if t not in heard and -COLLAPSE_EARLY_MS <= at - t <= late_ms]
        if fits:
            just_now = [t for t in fits if at - t <= JUST_NOW_MS]
            heard[(just_now or fits)[0]] = at
        else:
            needless.append(at)
    return heard, needless


def score_falls(name: str, truth: list[Row], events: list[Row], tally: Tally) -> None:
    falls = [act for act in truth if act["action"] == "fall"]
    charges, gasps = ([e["t_ms"] for e in events if e["event"] == kind] for kind in ("collapse", "gasp"))
    heard, needless = pair_up([fall["fall_ms"] for fall in falls], charges)
    for at in needless:
        tally.miss("false_collapse", f"{name} at {at} ms")
    for at in gasps:
        if not any(-COLLAPSE_EARLY_MS <= at - fall["fall_ms"] <= JUST_NOW_MS for fall in falls):
            tally.miss("needless_gasp", f"{name} at {at} ms")
    for fall in falls:
        kind, fall_ms = fall["fall_kind"], fall["fall_ms"]
        tally.counts[kind] += 1
        tally.counts[f"{kind}_noticed"] += any(
            -COLLAPSE_EARLY_MS <= at - fall_ms <= QUICK_MS[kind] for at in charges + gasps
        )
        if fall_ms in heard:
            tally.counts[f"{kind}_heard"] += 1
            tally.counts[f"{kind}_quick"] += heard[fall_ms] - fall_ms <= QUICK_MS[kind]
        else:
            tally.miss("missed_fall", f"{name} {kind} at {fall_ms} ms")
