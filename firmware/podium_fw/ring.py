"""The LED ring: the podium's colour, the state of its link, and the host's effects.

Each look has a motion of its own as well as a colour. Nothing blinks faster than 2.5 times a second.
"""

from micropython import const

from podium_fw.pins import RING_LEDS
from podium_fw.ticks import since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from neopixel import NeoPixel

    from podium_fw.node import Node

MAX_MA = 100  # the ring's share of the power budget
_FULL = const(200)  # no colour's channels below add up to more
_BRIGHTEST = (MAX_MA // RING_LEDS - 1) * 255 // 20  # what they are scaled to: an LED takes 1 mA, and 20 a full channel

_STEADY = const(0)
_DIM = const(1)
_BLINK = const(2)
_CHASE = const(3)
_OWN = const(0)  # the podium's colour
_WHITE = const(0x424242)
_RED = const(0xC80000)
_AMBER = const(0x963200)
_GREEN = const(0x00C800)
_VIOLET = const(0x500078)
_ALL_LEDS = const(4)  # else 0 to 3: which of every four is lit
_BEAT_MS = const(200)
_REFRESH_MS = const(1000)  # a frame that was garbled on the wire stays until the next

_COLOURS = {"": _WHITE, "red": _RED, "yellow": 0x785000, "blue": 0x0014B4}
# Colour, motion, and how long it lasts; 0 is until the next one that lasts.
_LOOKS = {
    "idle": (_OWN, _DIM, 0),
    "turn": (_OWN, _STEADY, 0),
    "yes": (_GREEN, _STEADY, 0),
    "no": (_AMBER, _STEADY, 0),
    "drop": (_RED, _STEADY, 0),
    "photo": (_WHITE, _STEADY, 600),
    "fall": (_RED, _BLINK, 2400),
    "illegal": (_AMBER, _BLINK, 1200),
    "win": (_GREEN, _CHASE, 8000),
    "identify": (_WHITE, _BLINK, 2400),
    "pressed": (_WHITE, _CHASE, 800),
}
_SEARCHING = (_OWN, _CHASE, 0)
_RADIO_FAULT = (_VIOLET, _BLINK, 0)


class Ring:
    def __init__(self, pixels: "NeoPixel") -> None:
        self._pixels = pixels
        self._lasting = _LOOKS["idle"]
        self._passing: "tuple[int, int, int] | None" = None
        self._now_ms = self._began_ms = self._written_ms = 0
        self._colour = self._lit = -1

    def show(self, effect: str) -> None:
        look = _LOOKS[effect]
        if look[2]:
            self._passing, self._began_ms = look, self._now_ms
        else:
            self._lasting = look

    def identify(self) -> None:
        self.show("identify")

    def update(self, t_ms: int, node: "Node") -> None:
        self._now_ms = t_ms
        if self._passing and since(t_ms, self._began_ms) >= self._passing[2]:
            self._passing = None
        colour, motion, _ = self._look(node)
        colour = colour or _COLOURS[node.colour]
        beat = since(t_ms, self._began_ms) // _BEAT_MS
        if motion == _DIM:
            colour = colour >> 2 & 0x3F3F3F
        elif motion == _BLINK and beat & 1:
            colour = 0
        self.paint(colour, beat & 3 if motion == _CHASE else _ALL_LEDS)
        if since(t_ms, self._written_ms) >= _REFRESH_MS:
            self._write()

    def _look(self, node: "Node") -> "tuple[int, int, int]":
        if self._passing:
            return self._passing
        if node.hosted:
            return self._lasting
        for link in node.links:
            if link.fault:
                return _RADIO_FAULT
        return _SEARCHING

    def paint(self, colour: int, lit: int = _ALL_LEDS) -> None:
        if colour == self._colour and lit == self._lit:
            return
        self._colour, self._lit = colour, lit
        rgb = (_scaled(colour >> 16), _scaled(colour >> 8), _scaled(colour))
        for index in range(len(self._pixels)):
            self._pixels[index] = rgb if lit == _ALL_LEDS or index & 3 == lit else (0, 0, 0)
        self._write()

    def _write(self) -> None:
        self._written_ms = self._now_ms
        self._pixels.write()


def _scaled(channel: int) -> int:
    return (channel & 0xFF) * _BRIGHTEST // _FULL
