"""Game events on MQTT, so that the room's lights can join in. docs/automation.md lists the topics."""

import json
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, get_args

from podium import __version__
from podium.games.base import Moment
from podium.links.broker import PASSWORD_VARIABLE, Broker
from podium.text.phrase import Phrase

if TYPE_CHECKING:
    from paho.mqtt.reasoncodes import ReasonCode

EVENTS: tuple[str, ...] = get_args(Moment)
_DISCOVERY_PREFIX = "homeassistant"
_GOODBYE_S = 0.5


class Automation:
    """Names go in payloads, never in topics. An event is not kept for later: a light that comes late is wrong."""

    def __init__(
        self,
        broker: Broker,
        table: str,
        home_assistant: bool,
        notify: Callable[[str], None],
        withdraw: Callable[[str], None],
    ) -> None:
        self._client = client = broker.client()
        self._broker = broker
        self._notify = notify
        self._withdraw = withdraw
        self._told: dict[str, str] = {}  # by key
        self._table = table
        self._root = f"podium/{table}/game"
        self._home_assistant = home_assistant
        client.will_set(f"{self._root}/status", "offline", retain=True)
        client.on_connect = self._answered
        client.on_connect_fail = lambda *_: self._tell("broker_silent")
        client.loop_start()

    def publish(self, event: str, payload: str) -> None:
        self._client.publish(f"{self._root}/event/{event}", payload)

    def close(self) -> None:
        self._client.publish(f"{self._root}/status", "offline", retain=True)
        self._client.disconnect()
        stopping = threading.Thread(target=self._client.loop_stop, daemon=True)
        stopping.start()
        stopping.join(_GOODBYE_S)  # with no broker in reach it takes seconds, and Ctrl-C must not

    def _answered(self, _client: Any, _userdata: Any, _flags: Any, reason: "ReasonCode", _properties: Any) -> None:
        for key in self._told.keys() - ({"broker_refused"} if reason.is_failure else set()):
            self._withdraw(self._told.pop(key))
        if reason.is_failure:
            self._tell("broker_refused")
        else:
            self._introduce()

    def _tell(self, key: str) -> None:
        if key not in self._told:
            self._told[key] = Phrase(key, broker=self._broker, variable=PASSWORD_VARIABLE)
            self._notify(self._told[key])

    def _introduce(self) -> None:
        if self._home_assistant:
            topic = f"{_DISCOVERY_PREFIX}/event/podium_{self._table}/game/config"
            self._client.publish(topic, json.dumps(self._discovery()), retain=True)
        self._client.publish(f"{self._root}/status", "online", retain=True)

    def _discovery(self) -> dict[str, object]:
        return {
            "name": "Game",
            "unique_id": f"podium_{self._table}_game",
            "state_topic": f"{self._root}/event/+",
            "availability_topic": f"{self._root}/status",
            "event_types": EVENTS,
            "device": {"identifiers": [f"podium_{self._table}"], "name": "Smart podium", "sw_version": __version__},
        }
