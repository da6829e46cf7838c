"""The port on which phones join. It is open only while they are invited, and only at the invitation's address."""

import asyncio
from collections.abc import Callable

from podium.desktop.networks import Network, preferred
from podium.text.errors import PodiumError, Refused
from podium.web.listener import Listener, PortError, bind
from podium.web.routes import phone_site
from podium.web.screens import Screens

SILENCE_S = 5  # a phone is pinged so often, and given as long to answer

Networks = Callable[[], list[Network]]


class PhonePort:
    """`first_port` is tried if the phones have never had one. `networks` is slow on Windows."""

    def __init__(self, screens: Screens, first_port: int, networks: Networks) -> None:
        self._screens = screens
        self._session = screens.session
        self._first_port = first_port
        self._networks = networks
        self._listener: Listener | None = None
        self._address: str | None = None  # the listener's
        self._closing: set[asyncio.Task[None]] = set()
        self._awaits_network = False

    def open(self) -> None:
        if not self._listener:
            self._listen(self._networks())

    def open_when_possible(self) -> None:
        """A host that starts at boot is often up before its network."""
        try:
            self.open()
        except Refused:
            self._awaits_network = True
            raise

    def shut(self) -> None:
        """Voids the code and every token."""
        self._session.seats.close()
        self._screens.phone_url, self._screens.networks = None, []
        self._stop_listening()

    async def close(self) -> None:
        """The host is stopping, and the invitation stands."""
        self._stop_listening()
        await asyncio.gather(*self._closing)

    def pick(self, address: str) -> None:
        network = next((network for network in self._screens.networks if network.address == address), None)
        if network is None:
            raise Refused("bad_request", field="address")
        self._listen(self._screens.networks, network)
        self._session.settings.remember(phone_network=network)

    async def follow_networks(self) -> None:
        """The laptop may have changed Wi-Fi since the invitation."""
        found = await asyncio.to_thread(self._networks) if self._listener or self._awaits_network else []
        if found and (self._listener or self._awaits_network):  # the table may have been closed meanwhile
            self._listen(found)

    def _listen(self, found: list[Network], picked: Network | None = None) -> None:
        """An address that phones are connected to is kept, since plugging a cable in must not cut them off."""
        has_phones = any(page.token for page in self._screens.pages)
        in_use = next((network for network in found if has_phones and network.address == self._address), None)
        network = picked or in_use or preferred(found, self._session.settings.choices.phone_network)
        if network is None:
            raise Refused("no_network")
        if network.address != self._address:
            self._move_to(network.address)
        self._screens.networks = found

    def _move_to(self, address: str) -> None:
        """On the same port as last time if it can, since that is where the phones keep their tokens."""
        seats = self._session.seats
        try:
            bound = bind(address, seats.port or self._first_port)
        except PortError:
            bound = bind(address, 0)
        try:
            seats.open(bound.getsockname()[1], self._session.date_ms())
        except PodiumError:
            bound.close()
            raise
        self._stop_listening()
        self._listener, self._address = Listener(phone_site(self._screens), bound, SILENCE_S), address
        self._screens.phone_url = f"http://{address}:{self._listener.port}/"

    def _stop_listening(self) -> None:
        if self._listener:
            closing = asyncio.create_task(self._listener.close())
            self._closing.add(closing)
            closing.add_done_callback(self._closing.discard)
        self._listener, self._address, self._awaits_network = None, None, False
        self._session.notices.dismiss("no_network")
