"""The port of the paired screens. It is open only while pairing is switched on, and on one network."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

from podium.desktop.networks import Network, preferred
from podium.web.listener import Listener, PortError, bind
from podium.web.paired import SwitchPairing
from podium.web.paired_site import paired_site
from podium.web.phone_port import SILENCE_S, Networks
from podium.web.screens import Screens

KeepName = Callable[[str, int, Callable[[str], None]], Coroutine[Any, Any, None]]

_FAREWELL_S = 0.2  # for a screen that switches pairing off to get its reply

log = logging.getLogger(__name__)


class ScreenPort:
    """`first_port` is the dashboard's own: on another address, it is free for the screens too."""

    def __init__(self, screens: Screens, first_port: int, networks: Networks, keep_name: KeepName | None) -> None:
        self._screens = screens
        self._paired = screens.paired
        self._first_port = first_port
        self._networks = networks
        self._keep_name = keep_name
        self._listener: Listener | None = None
        self._address: str | None = None
        self._naming: asyncio.Task[None] | None = None
        self._ending: set[asyncio.Task[None]] = set()
        screens.host_handlers.on(self._switch)

    def open(self, switch_on: bool) -> None:
        if switch_on:
            self._paired.pairing.switch_on()
        if self._paired.pairing.is_on:
            self._listen(self._networks())

    async def follow_networks(self) -> None:
        """A host that starts at boot is often up before its network, and a router may change its address."""
        if self._paired.pairing.is_on:
            self._listen(await asyncio.to_thread(self._networks))

    async def close(self) -> None:
        self._stop_listening()
        await asyncio.gather(*self._ending, return_exceptions=True)

    def _switch(self, action: SwitchPairing) -> None:
        if action.on:
            self.open(switch_on=True)
        else:
            self._paired.pairing.switch_off()
            asyncio.get_running_loop().call_later(_FAREWELL_S, self._close_if_off)

    def _close_if_off(self) -> None:
        if not self._paired.pairing.is_on:
            self._stop_listening()

    def _listen(self, found: list[Network]) -> None:
        pairing, picked = self._paired.pairing, self._screens.session.settings.choices.phone_network
        has_screens = any(page.screen for page in self._screens.pages)
        in_use = next((network for network in found if has_screens and network.address == self._address), None)
        network = (in_use or preferred(found, picked)) if pairing.is_on else None
        if network and network.address == self._address:
            return
        self._stop_listening()
        if network is None:
            return
        try:
            bound = bind(network.address, self._first_port)
        except PortError:
            try:
                bound = bind(network.address, pairing.port)
            except PortError:
                bound = bind(network.address, 0)
        self._listener, self._address = Listener(paired_site(self._screens), bound, SILENCE_S), network.address
        pairing.keep_port(self._listener.port)
        self._paired.url = f"http://{network.address}:{self._listener.port}/"
        if self._keep_name:
            self._naming = asyncio.create_task(self._name(self._keep_name, network.address, self._listener.port))

    async def _name(self, keep_name: KeepName, address: str, port: int) -> None:
        def named(name: str) -> None:
            self._paired.named_url = f"http://{name}:{port}/"

        try:
            await keep_name(address, port, named)
        except Exception as error:  # the library's own, or the system's. The address still works
            log.info("The host has no name on the network: %s", error)
            self._paired.named_url = None

    def _stop_listening(self) -> None:
        if self._naming:
            self._naming.cancel()
        closing = asyncio.create_task(self._listener.close()) if self._listener else None
        for task in filter(None, (closing, self._naming)):
            self._ending.add(task)
            task.add_done_callback(self._ending.discard)
        self._listener = self._address = self._naming = self._paired.url = self._paired.named_url = None
