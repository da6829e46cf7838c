"""A host whose time passes only when something happens, so that a game goes the same however slow the machine is.

After each action the simulated hands finish their gesture, and a beat passes. Anything longer takes `app.pass_time`,
or `app.wait`, which lets time pass until its condition is met.
"""

import asyncio
from contextlib import contextmanager
from unittest.mock import patch

from podium.web.clock import Clock
from podium.web.screens import Screens
from tests.app.hosts import running

BEAT_MS = 1000
_STEP_MS = 20
_START_UP_MS = 3000
_LOOK_EVERY_MS = 200
_PATIENCE_MS = 300_000


class SteppedClock(Clock):
    def __init__(self):
        super().__init__()
        self.now_ms = super().__call__()

    def __call__(self):
        return self.now_ms

    def woke(self):
        return False

    def catch_up(self, to_ms):
        self.now_ms = max(self.now_ms, int(to_ms))


class Stepped:
    """A `Running` host in all else."""

    def __init__(self, app, clock):
        self._app = app
        self._clock = clock
        self.beats = True  # False: not even an action makes time pass

    def __getattr__(self, name):
        return getattr(self._app, name)

    def start(self):
        self._app.start()
        self.pass_time(_START_UP_MS)

    def restart(self):
        self.stop()
        self.start()

    def pass_time(self, length_ms):
        self.call(lambda _: self._run(length_ms))

    def wait(self, condition):
        deadline_ms = self._clock() + _PATIENCE_MS

        def met(state):
            if condition(state):
                return True
            assert self._clock() < deadline_ms, f"it never happened: {state['table']} {state['game']}"
            return self.pass_time(_LOOK_EVERY_MS)

        state = self._app.wait(met)
        self.pass_time(0)  # the pages are told of what another thread has done meanwhile
        return state

    def beat(self):
        while self.beats and (simulator := self.host.session.sensors.simulator) and simulator.table.busy:
            self._run(100)
        self._run(BEAT_MS if self.beats else 0)

    def _run(self, length_ms):
        session = self.host.session
        for _ in range(length_ms // _STEP_MS):
            self._clock.now_ms += _STEP_MS
            if simulator := session.sensors.simulator:
                session.feed(simulator.pump(session.sensors.hub, self._clock()), self._clock())
            session.tick(self._clock())
            self.host.screens.tick()
        session.reports.shelf.wait()  # writing a report takes none of this clock's time
        self.host.screens.publish()


@contextmanager
def stepped(folder, **options):
    clock, act = SteppedClock(), Screens.act
    # This time passes in bursts, and each ends with a fresh state. The pages need not draw every weight on the way.
    seldom = patch.multiple("podium.web.screens", _IDLE_REFRESH_MS=_PATIENCE_MS, _SETUP_REFRESH_MS=_PATIENCE_MS)
    with patch("podium.web.host.Clock", lambda *_: clock), seldom, running(folder, **options) as real:
        app = Stepped(real, clock)

        def act_then_beat(screens, page, message):
            act(screens, page, message)
            if message.do not in ("listen", "spoken"):  # no player sent these
                asyncio.get_running_loop().call_soon(app.beat)

        with patch.object(Screens, "act", act_then_beat):
            app.pass_time(_START_UP_MS)
            yield app
