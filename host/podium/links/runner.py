"""Runs links for a Hub, in the caller's event loop."""

import asyncio
from collections.abc import Callable, Sequence

from podium.links.base import Channel, Link
from podium.links.hub import Hub
from podium.tabletop.readings import Reading

_TICK_S = 0.1


class LinkRunner:
    def __init__(
        self,
        hub: Hub,
        clock: Callable[[], int],
        on_readings: Callable[[list[Reading]], object],
        on_notice: Callable[[str], object],
        on_withdrawn: Callable[[str], object] = lambda _text: None,
    ) -> None:
        self._hub = hub
        self._clock = clock
        self._on_readings = on_readings
        self._on_notice = on_notice
        self._on_withdrawn = on_withdrawn
        self._said: dict[str, str] = {}  # by subject

    async def run(self, links: Sequence[Link]) -> None:
        """Until cancelled."""
        async with asyncio.TaskGroup() as tasks:
            for link in links:
                tasks.create_task(link.run(self))
            while True:
                await asyncio.sleep(_TICK_S)
                now_ms = self._clock()
                self._hub.tick(now_ms)
                for board in self._hub.boards(now_ms):
                    if advice := board.advice:
                        self.notice(board.id, advice)
                    else:
                        self.withdraw(board.id)

    def received(self, channel: Channel, data: bytes) -> None:
        if readings := self._hub.receive(channel, data, self._clock()):
            self._on_readings(readings)

    def closed(self, channel: Channel) -> None:
        self._hub.closed(channel)

    def playing(self) -> list[str]:
        return [board.link for board in self._hub.podiums(self._clock()).values() if board.online]

    def notice(self, subject: str, text: str) -> None:
        if self._said.get(subject) != text:
            self.withdraw(subject)
            self._said[subject] = text
            self._on_notice(text)

    def withdraw(self, subject: str) -> None:
        if subject in self._said:
            self._on_withdrawn(self._said.pop(subject))
