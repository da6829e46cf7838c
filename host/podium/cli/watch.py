"""`podium watch`."""

import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Option

from podium.cli.play import DEFAULT_PORT
from podium.storage.folder import folder_path
from podium.text.errors import PodiumError

_HOST = "127.0.0.1"
_ANSWER_S = 10


def command(
    as_json: Annotated[bool, Option("--json", help="Print each event as one line of JSON, as on MQTT.")] = False,
    port: Annotated[
        int | None, Option(min=1, max=65535, metavar="N", help="The dashboard's port, if not the one last used.")
    ] = None,
    data_dir: Annotated[Path | None, Option(metavar="DIR", help="Watch the host that uses this data folder.")] = None,
) -> None:
    """Print a running host's game events until it stops."""
    import socket

    from websockets.exceptions import ConnectionClosed, WebSocketException
    from websockets.sync.client import connect

    port = port or _last_port(data_dir)
    try:
        direct = socket.create_connection((_HOST, port), _ANSWER_S)  # or a proxy of the environment's would be asked
        direct.settimeout(None)
        host = connect(f"ws://{_HOST}:{port}/events", sock=direct, open_timeout=_ANSWER_S, close_timeout=1).__enter__()
    except (OSError, EOFError, WebSocketException) as error:
        raise PodiumError(
            f"no Smart podium answers on port {port}: start `podium play`, or give its --port or --data-dir"
        ) from error
    with suppress(KeyboardInterrupt), host:
        print(f"Watching the table at http://{_HOST}:{port}/. Ctrl-C stops.", file=sys.stderr, flush=True)
        try:
            while True:
                text = str(host.recv())
                print(text if as_json else _in_words(text), flush=True)
        except ConnectionClosed as closed:
            _explain(closed.rcvd.code if closed.rcvd else None)


def _last_port(data_dir: Path | None) -> int:
    from podium.family.settings import last_port

    folder = folder_path(data_dir)
    if data_dir and not folder.is_dir():
        raise PodiumError(f"{data_dir}: there is no such data folder")
    return last_port(folder) or DEFAULT_PORT


def _explain(close_code: int | None) -> None:
    from websockets.frames import CloseCode

    if close_code == CloseCode.TRY_AGAIN_LATER:
        raise PodiumError("too many programs are watching this table already")
    if close_code is None:
        raise PodiumError("the host went away without a word")
    print("The host has stopped.", file=sys.stderr)


def _in_words(text: str) -> str:
    event = json.loads(text)
    parts = [", ".join(event["players"])]
    if "card" in event:
        card = f"card {event['card']['id']} on {event['podium']}" if event["card"] else "a card on trust"
        parts += [card, f"score {event['score']}" * bool(event["score"])]
    return f"{event['game']} {event['event_type']}: {'; '.join(filter(None, parts))}".removesuffix(": ")
