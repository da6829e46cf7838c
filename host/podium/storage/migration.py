"""How what an earlier release stored becomes what this one reads.

A format is its chain of migrations: the first turns version 1 into 2, the second 2 into 3, and so on. Whoever reads
the format runs the chain on a copy, checks the result, keeps what it is about to replace, and only then writes.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from podium.storage.errors import NewerFormat

Stored = TypeVar("Stored")

# Takes one version's JSON, which it may change in place, and returns the next version's. It works on plain data, never
# on today's classes, since those will move on.
Migration = Callable[[dict[str, Any]], dict[str, Any]]


def adding(**fields: object) -> Migration:
    """The migration to a version that only has more fields. An earlier release would drop them, so it must refuse."""
    return lambda stored: fields | stored


def latest_version(migrations: Sequence[object]) -> int:
    return len(migrations) + 1


def migrate(stored: Stored, version: int, migrations: Sequence[Callable[[Stored], Stored]], path: Path) -> Stored:
    """Brings `stored`, read from `path`, from `version` to the latest. Raises ValueError if there is no such one."""
    if version > latest_version(migrations):
        raise NewerFormat(path, version, latest_version(migrations))
    if version < 1:
        raise ValueError(f"there is no version {version}")
    for migration in migrations[version - 1 :]:
        stored = migration(stored)
    return stored
