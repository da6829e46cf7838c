"""The dashboard asks before a serial port is tried. The ports are pseudo-terminals: no real one is listed or opened."""

from serial.tools.list_ports_common import ListPortInfo

from podium.links import ports
from tests.app.hosts import running
from tests.links.live import Terminal
from tests.links.rig import Rig


def listed(terminal, product):
    info = ListPortInfo(str(terminal.path), skip_link_detection=True)
    info.vid, info.pid, info.product = 0x1A86, 0x7523, product
    return info


def test_the_host_opens_only_the_port_that_it_is_told_to(browser, tmp_path, monkeypatch):
    printer, podium = Terminal(tmp_path / "usb0"), Terminal(tmp_path / "usb1")
    opened, open_port, board = [], ports.open_port, Rig(kind="usb", stored={})
    board.exchange = lambda: podium.write(board.wire.take(board.board_ms))
    monkeypatch.setattr(ports.list_ports, "comports", lambda: [listed(printer, "USB Serial"), listed(podium, "CH340")])
    monkeypatch.setattr(ports, "open_port", lambda name: opened.append(name) or open_port(name))

    with running(tmp_path / "data", simulated=False, links=None, link_kinds=frozenset({"usb"})) as app:
        screen = browser.open(app.url)
        screen.sees(f"Is WCH USB Serial ({printer.path}) a podium?")
        screen.audit("ports")
        screen.button(f"Not a podium ({printer.path})").click()
        assert opened == []
        screen.button(f"Try it ({podium.path})").click()
        screen.button("Set up the podiums").first.click()
        app.wait(lambda state: board.run(200) and state["setup"] and state["setup"]["page"]["boards"])
        screen.sees(f"Board {board.id}, on USB")
        screen.sees("is taken for something else")
    assert opened == [str(podium.path)]
    printer.unplug()
    podium.unplug()
