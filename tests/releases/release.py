"""What each release left among the fixtures."""

import json
import tarfile

from tests.tools import ROOT

FIXTURES = ROOT / "tests" / "fixtures"


def recorded(name, release="1.0.0"):
    return json.loads((FIXTURES / f"release-{release}" / f"{name}.json").read_bytes())


def unpack(archive, folder, into, release="1.0.0"):
    """Puts the files of one folder of the archive in `into`, and returns that."""
    with tarfile.open(FIXTURES / f"release-{release}" / f"{archive}.tar.xz") as packed:
        for member in packed:
            if member.isfile() and member.name.startswith(f"{folder}/"):
                path = into / member.name.removeprefix(f"{folder}/")
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(packed.extractfile(member).read())
    return into


def as_known_then(today, then):
    """`today` without the fields that were added since `then`, as a program written then would read it."""
    if isinstance(today, dict) and isinstance(then, dict):
        return {key: as_known_then(today[key], then[key]) for key in then if key in today}
    if isinstance(today, list) and isinstance(then, list) and len(today) == len(then):
        return list(map(as_known_then, today, then))
    return today
