"""What `python3 run.py test` runs once the Python packages are installed: the other tools, lint, types, tests."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pages

TOOLS = Path(".venv", "tools")
STUBS = TOOLS / "stubs"
MICROPYTHON = TOOLS / "micropython"
DEBIAN_PACKAGES = {
    "chromium-headless-shell": "chromium-headless-shell",
    "espeak-ng": "espeak-ng",
    "git": "git",
    "mosquitto": "mosquitto",
    "pdftoppm": "poppler-utils",
    "systemd-analyze": "systemd",
}
CHECKS = (
    ("-m", "mypy"),
    ("-m", "mypy", "--platform", "win32", "--cache-dir", ".mypy_cache/win32"),
    ("-m", "mypy", "--config-file", "hardware/mypy.ini", "--cache-dir", ".mypy_cache/hardware"),
    ("-m", "mypy", "--config-file", "firmware/mypy.ini"),
    (".ci/pages.py",),
    ("-m", "ruff", "check"),
    ("-m", "ruff", "format", "--check", "--quiet"),
)
WORKERS = ("--numprocesses", "auto", "--maxprocesses", "4", "--dist", "loadfile", "--no-loadscope-reorder")


def run(*command: object) -> bool:
    print("$", *command, flush=True)
    return subprocess.run([str(word) for word in command], check=False).returncode == 0


def check(arguments: tuple[str, ...]) -> bool:
    """Several run at once, so each is printed when it ends."""
    done = subprocess.run([sys.executable, *arguments], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    sys.stdout.buffer.write(f"$ python {' '.join(arguments)}\n".encode() + done.stdout)
    sys.stdout.flush()
    return done.returncode == 0


def install_tools() -> None:
    """What cannot be installed here is left out: its tests then fail in CI, and elsewhere say how to get it."""
    if not any(STUBS.glob("micropython_esp32_stubs-*")):
        run(sys.executable, "-m", "pip", "install", "--quiet", "--target", STUBS, "micropython-esp32-stubs~=1.29.0")
    conda = next(filter(shutil.which, ("micromamba", "mamba", "conda")), None)
    channel = ("--override-channels", "--channel", "conda-forge")
    if conda and not pages.has_node():
        run(conda, "create", "--quiet", "--yes", "--prefix", pages.OWN_NODE, *channel, "nodejs=22")
    if pages.has_node():
        print(pages.install(), end="")
    if conda and not (MICROPYTHON / "bin" / "micropython").exists():
        run(conda, "create", "--quiet", "--yes", "--prefix", MICROPYTHON.resolve(), *channel, "micropython=1.29")
    path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"])
    wanted = DEBIAN_PACKAGES | ({"kicad": "kicad"} if os.environ.get("PODIUM_TEST_CAD") else {})
    missing = [package for program, package in wanted.items() if not shutil.which(program, path=path)]
    # System packages are installed only in CI: nobody's own machine is changed unasked.
    if sys.platform == "linux" and missing and os.environ.get("CI") and shutil.which("apt-get"):
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        apt = ("apt-get", "-qq") if os.geteuid() == 0 else ("sudo", "-n", "apt-get", "-qq")
        if run(*apt, "update"):
            run(*apt, "install", "--yes", "--no-install-recommends", *missing)


def main(pytest_args: list[str]) -> int:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of these programs compiles its imports afresh
    install_tools()
    checks = () if pytest_args else CHECKS
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failed = [" ".join(each) for each, passed in zip(checks, pool.map(check, checks), strict=True) if not passed]
    marks = () if os.environ.get("PODIUM_TEST_CAD") else ("-m", "not cad")
    if not run(sys.executable, "-m", "pytest", *(pytest_args or ("-q", "-rsfE", *WORKERS, *marks))):
        failed.append("pytest")
    if failed:
        print("Failed:", *failed, sep="\n  ", file=sys.stderr)
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
