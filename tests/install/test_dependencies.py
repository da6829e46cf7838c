"""Nothing is imported that only happens to be installed."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from tests.tools import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
VOICE_EXTRA = {"piper", "onnxruntime"}  # imported by the voice's own process alone
POSIX_ONLY = {"fcntl", "grp", "pty", "pwd", "resource", "syslog", "termios", "tty"}


def imported(*paths):
    nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_bytes()))]
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
    return {name.partition(".")[0] for name in names}


def project_name(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def test_the_host_declares_all_that_it_imports_and_nothing_of_posix():
    modules = imported(*(ROOT / "host" / "podium").rglob("*.py"))
    declared = set(map(project_name, PROJECT["dependencies"]))
    providers = packages_distributions()
    outside = modules - sys.stdlib_module_names - {"podium", "podium_fw", *VOICE_EXTRA}
    assert "starlette" in outside
    assert [name for name in outside if declared.isdisjoint(map(project_name, providers.get(name, [])))] == []
    assert not modules & POSIX_ONLY


def test_run_py_needs_only_the_standard_library():
    assert imported(ROOT / "run.py") <= sys.stdlib_module_names - POSIX_ONLY
