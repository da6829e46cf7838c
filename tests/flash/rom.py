"""The loader in an ESP32's ROM, on a pseudo-terminal: enough of its serial protocol for the real esptool."""

import hashlib
import os
import select
import struct
import threading
import tty
import zlib
from contextlib import contextmanager

_MEM_END, _SYNC, _READ_REG, _BAUD, _DEFLATE_BEGIN, _DEFLATE_DATA, _MD5, _SECURITY = 6, 8, 10, 15, 16, 17, 19, 20
_CHIP_IDS = {"ESP32-C3": 5, "ESP32-S3": 9}
_REGISTERS = {
    0x40001000: 0x00F01D83,  # the classic chip's mark
    0x3FF40014: 347,  # the UART's divider, which tells a 40 MHz crystal
    0x3FF42080: 0x1640EF,  # the answer of a 4 MB flash chip
}


class Rom:
    """Above `best_baud`, data arrives damaged, as it does through a poor USB chip or cable."""

    def __init__(self, chip="ESP32", best_baud=921_600):
        self.written = {}  # by address
        self.bauds = []  # of each attempt to write
        self._chip = chip
        self._best_baud = best_baud
        self._baud, self._has_stub = 115_200, False

    @contextmanager
    def plugged_in(self):
        """Gives the port's name."""
        self._cable, port = os.openpty()
        tty.setraw(port)
        unplugged = threading.Event()
        thread = threading.Thread(target=self._serve, args=(unplugged,))
        thread.start()
        try:
            yield os.ttyname(port)
        finally:
            unplugged.set()
            thread.join()
            os.close(port)
            os.close(self._cable)

    def _serve(self, unplugged):
        heard = b""
        while not unplugged.is_set():
            if select.select([self._cable], [], [], 0.02)[0]:
                *packets, heard = (heard + os.read(self._cable, 65536)).split(b"\xc0")
                for packet in packets:
                    if packet.startswith(b"\0"):
                        plain = packet.replace(b"\xdb\xdc", b"\xc0").replace(b"\xdb\xdd", b"\xdb")
                        self._obey(plain[1], plain[8:])

    def _obey(self, command, data):
        if command == _SYNC:  # a terminal has no reset line, and esptool would have pulled it just before
            self._baud, self._has_stub = 115_200, False
            for _ in range(8):
                self._reply(command, value=0x20120707)
        elif command == _SECURITY and self._chip in _CHIP_IDS:
            self._reply(command, struct.pack("<I8xII", 0, _CHIP_IDS[self._chip], 0))
        elif command == _SECURITY:
            self._reply(command, error=5)
        elif command == _READ_REG:
            self._reply(command, value=_REGISTERS.get(int.from_bytes(data, "little"), 0))
        elif command == _MD5:
            self._reply(command, hashlib.md5(self.written[int.from_bytes(data[:4], "little")]).digest())
        elif command == _DEFLATE_DATA and self._baud > self._best_baud:
            self._reply(command, error=0xC1)  # a bad checksum
        else:
            self._reply(command)
            self._carry_out(command, data)

    def _carry_out(self, command, data):
        if command == _MEM_END:
            self._has_stub = True
            self._send(b"OHAI")
        elif command == _BAUD:
            self._baud = int.from_bytes(data[:4], "little")
        elif command == _DEFLATE_BEGIN:
            self.bauds.append(self._baud)
            self._address, self._inflater = int.from_bytes(data[12:16], "little"), zlib.decompressobj()
            self.written[self._address] = b""
        elif command == _DEFLATE_DATA:
            self.written[self._address] += self._inflater.decompress(data[16:])

    def _reply(self, command, data=b"", value=0, error=0):
        data += bytes([bool(error), error]) + (b"" if self._has_stub else b"\0\0")
        self._send(struct.pack("<BBHI", 1, command, len(data), value) + data)

    def _send(self, packet):
        os.write(self._cable, b"\xc0" + packet.replace(b"\xdb", b"\xdb\xdd").replace(b"\xc0", b"\xdb\xdc") + b"\xc0")
