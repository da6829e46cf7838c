"""The names by which a host finds boards, on BLE and on MQTT."""

SERVICE_UUID = "c4a90001-7d3e-4b58-9f16-2e60d1b7a5c3"
UP_UUID = "c4a90002-7d3e-4b58-9f16-2e60d1b7a5c3"
DOWN_UUID = "c4a90003-7d3e-4b58-9f16-2e60d1b7a5c3"
MAKER_ID = 0xFFFF  # the company identifier that is free for anyone's use; its data is the table and a spare byte


def topic(table: str, board: str, leaf: str) -> str:
    return "/".join(("podium", table, board, leaf))
