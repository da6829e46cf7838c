"""The host's name on the home network, which outlasts a change of address."""

import asyncio
from collections.abc import Callable

_NAME = "smart-podium"
_SERVICE = "_http._tcp.local."
_MOST_TABLES = 9
_ANSWER_WITHIN_MS = 1000


async def keep_name(address: str, port: int, named: Callable[[str], None]) -> None:
    """Answers to smart-podium.local until it is cancelled. A second table in the house is smart-podium-2.local."""
    from zeroconf import AddressResolverIPv4, IPVersion, ServiceInfo  # type: ignore[attr-defined]
    from zeroconf.asyncio import AsyncZeroconf

    async with AsyncZeroconf(interfaces=[address], ip_version=IPVersion.V4Only) as responder:
        for name in (_NAME, *(f"{_NAME}-{number}" for number in range(2, _MOST_TABLES + 1))):
            holder = AddressResolverIPv4(f"{name}.local.")
            await holder.async_request(responder.zeroconf, _ANSWER_WITHIN_MS)
            if set(holder.parsed_addresses()) <= {address}:
                service = ServiceInfo(
                    _SERVICE, f"{name}.{_SERVICE}", port, server=f"{name}.local.", parsed_addresses=[address]
                )
                await responder.async_register_service(service, allow_name_change=True)
                named(f"{name}.local")
                await asyncio.Event().wait()
