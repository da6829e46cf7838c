"""The button: it tells the host of each press, once."""

from micropython import const

from podium_fw.ticks import since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from machine import Pin

_BOUNCE_MS = const(30)


class Button:
    def __init__(self, pin: "Pin", on_press: "Callable[[], object]") -> None:
        self._pin = pin
        self._on_press = on_press
        self._level = 1
        self._changed_ms = 0
        self._pressed = False

    def update(self, t_ms: int) -> None:
        level = self._pin()
        if level != self._level:
            self._level, self._changed_ms = level, t_ms
        if since(t_ms, self._changed_ms) < _BOUNCE_MS:
            return
        if level:
            self._pressed = False
        elif not self._pressed:
            self._pressed = True
            self._on_press()
