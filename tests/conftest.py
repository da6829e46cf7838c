import gc
import os
import signal
import sys

from hypothesis import HealthCheck, settings

os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

# Containers often forbid bytecode caches. Each program that a test starts would then compile all that it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# A script's `&` ignores SIGINT, and `nohup` SIGHUP. The programs that tests start would inherit that, and never stop.
# They do not inherit a handler, so the suite stays deaf by one that does nothing.
for ending in (signal.SIGINT, getattr(signal, "SIGHUP", signal.SIGINT)):
    if signal.getsignal(ending) == signal.SIG_IGN:
        signal.signal(ending, lambda *_: None)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Simulated sensors make short-lived objects by the million, and each sweep would visit every imported module."""
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)


def pytest_collection_modifyitems(items):
    """The long files go first, so that parallel workers end together. Those of the pages also share one Chromium."""
    items.sort(key=lambda item: {"browser": 0, "tracker": 1, "install": 2}.get(item.path.parent.name, 3))
