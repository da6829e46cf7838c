"""What `podium flash` refuses before it touches a board, and what its choices do to a board's settings."""

import io
import os
import subprocess

import pytest

from podium.cli import main
from podium.flash import FlashError
from podium.flash.choices import FlashChoices, Wifi, settings_file
from podium.flash.image import check_image
from podium.flash.port import find_port
from podium.flash.repl import NoPrompt, connect
from podium.links.port_book import PortBook
from podium.links.ports import Port, open_port
from podium_fw.wire import Frame
from tests.emulators.process import micropython_env
from tests.links.live import Terminal
from tests.tools import need

TABLE = {"key": "00" * 16}
ON_WIFI = {"link": "mqtt", "wifi_name": "Big top", "wifi_password": "old secret", "broker_host": "192.0.2.7"}


def test_the_port_is_found_only_if_just_one_can_be_a_board(tmp_path):
    board, other, stick = Port("COM4", key="4"), Port("COM5", key="5"), Port("COM6", "Nabu Casa SkyConnect", "6")
    book = PortBook(tmp_path)
    assert find_port([board, stick], book) == board
    with pytest.raises(FlashError, match=r"carries data.*SkyConnect"):
        find_port([stick], book)
    with pytest.raises(FlashError, match="COM4 or COM5"):
        find_port([board, other], book)
    book.answer(other, may_try=False)
    assert find_port([board, other], book) == board


@pytest.mark.parametrize(
    ("who", "known", "speaks", "answer", "erased"),
    [
        ("person", False, False, "n", False),
        ("person", False, False, "y", True),
        ("person", True, False, "n", False),  # something else has taken the podium's socket
        ("person", True, True, None, True),
        ("person with --port", False, False, None, True),
        ("script", False, False, None, False),
        ("script", True, True, None, True),
        ("script with --port", False, False, None, True),
    ],
)
def test_an_unknown_device_is_erased_only_on_the_users_word(
    who, known, speaks, answer, erased, write_image, tmp_path, monkeypatch, capsys
):
    terminal, flashed, opened = Terminal(tmp_path / "port", "WCH USB Serial"), [], []

    def open_and_hear(name):
        opened.append(open_port(name))
        terminal.write(Frame(16, bytes(4), bytes(4), 0, 0, b"").line() * speaks)
        return opened[-1]

    if known:
        PortBook(tmp_path).found_podium(terminal.port)
    monkeypatch.setattr("podium.links.ports.likely_ports", lambda: [terminal.port])
    monkeypatch.setattr("podium.flash.port.open_port", open_and_hear)
    monkeypatch.setattr("podium.flash.port._LISTEN_S", 60 if speaks else 0.05)
    monkeypatch.setattr("podium.cli.ports.at_a_terminal", lambda: "person" in who)
    monkeypatch.setattr("podium.flash.job.FlashJob.run", lambda job, image: flashed.append(job.port))
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{answer}\n"))
    port = ["--port", terminal.port.name] * ("--port" in who)
    with pytest.raises(SystemExit, match="0" if erased else "1"):
        main(["flash", "--image", str(write_image()), "--data-dir", str(tmp_path), *port])
    terminal.unplug()
    assert (f"Erase everything on {terminal.path} (WCH USB Serial)?" in capsys.readouterr().out) == bool(answer)
    assert (len(flashed), len(opened)) == (erased, known)
    assert (PortBook(tmp_path).stance(terminal.port) == "open") == (erased or known)


@pytest.mark.parametrize(
    ("options", "cause"), [({"chip_id": 9}, "another chip"), ({"partition_table": b"\0\0"}, "part of an image")]
)
def test_the_wrong_image(write_image, options, cause):
    check_image(write_image())
    with pytest.raises(FlashError, match=f"{cause}.*micropython.org/download/ESP32_GENERIC"):
        check_image(write_image(**options))


def test_an_unknown_device_is_not_even_opened_for_an_upgrade(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("podium.links.ports.likely_ports", lambda: [Port(str(tmp_path / "printer"), key="1")])
    with pytest.raises(SystemExit, match="1"):
        main(["flash", "--data-dir", str(tmp_path)])
    assert "is not known to be a podium; if it is one, give --port" in capsys.readouterr().err


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pty")
def test_a_board_without_micropython_is_told_where_to_get_it():
    ends = os.openpty()
    with pytest.raises(NoPrompt, match=r"micropython\.org.*--image"), connect(os.ttyname(ends[1]), 0):
        pass
    for end in ends:
        os.close(end)


@pytest.mark.parametrize(
    ("arguments", "password", "cause"),
    [
        ([], None, "there is no such port"),
        (["--image", "nothing.bin"], None, "nothing.bin"),
        (["--image", __file__], None, "not an ESP32 image"),
        (["--wifi", "Big top"], None, "PODIUM_WIFI_PASSWORD"),
        (["--wifi", "Big top"], "s3cret", "8 to 64"),
        (["--wifi", "x" * 33], "s3cret-enough", "network's name"),
        (["--mqtt", "mqtt://me:s3cret@192.0.2.7"], None, "PODIUM_MQTT_PASSWORD"),
        (["--mqtt", "mqtt://127.0.0.1"], None, "a board cannot reach"),
    ],
)
def test_bad_input_gets_one_line(tmp_path, monkeypatch, capsys, arguments, password, cause):
    monkeypatch.delenv("PODIUM_WIFI_PASSWORD", raising=False)
    if password:
        monkeypatch.setenv("PODIUM_WIFI_PASSWORD", password)
    with pytest.raises(SystemExit, match="1"):
        main(["flash", "--port", str(tmp_path / "no-port"), "--data-dir", str(tmp_path), *arguments])
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert "s3cret" not in line


def test_what_is_not_chosen_stays():
    earlier = {**ON_WIFI, "colour": "red", "reader": "rc522", "counts_per_kg": 5, "key": "11" * 16}
    assert FlashChoices(TABLE).apply(earlier) == {**earlier, **TABLE}
    changed = FlashChoices(TABLE, "blue", "auto", wifi=Wifi("Open air", "")).apply(earlier)
    assert changed == {**earlier, **TABLE, "colour": "blue", "reader": "", "wifi_name": "Open air", "wifi_password": ""}


def test_leaving_wifi_wipes_its_passwords():
    assert FlashChoices(TABLE, link="ble").apply(ON_WIFI) == {**TABLE, "link": "ble"}


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"link": "mqtt"}, "--wifi"),
        ({"wifi": Wifi("Big top", "")}, "podium broker"),
        ({"link": "ble", "wifi": Wifi("Big top", "")}, "uses no Wi-Fi"),
    ],
)
def test_half_a_wifi_set_up_is_refused(choices, cause):
    with pytest.raises(FlashError, match=cause):
        FlashChoices(TABLE, **choices).apply({})


@pytest.mark.parametrize("text", ['Chez "Zoé" \\ 🎪', "iPhone de\u00a0Zoé", "👨\u200d👩\u200d👧", "new \U0001fae9"])
def test_any_network_name_and_password_reach_micropython_intact(tmp_path, text):
    choices = FlashChoices(TABLE, wifi=Wifi(text, text), broker={"broker_host": "127.0.0.1"})
    (tmp_path / "settings.json").write_bytes(settings_file(choices.apply({})))
    script = "from podium_fw.settings import Store; s = Store(); s.save(s.load()); d = s.load()"
    script += "; print(d['wifi_name'], d['wifi_password'])"
    printed = subprocess.check_output([need("micropython"), "-c", script], cwd=tmp_path, env=micropython_env())
    assert printed.strip().decode() == f"{text} {text}"


def test_no_password_is_in_a_repr():
    assert "s3cret" not in repr(FlashChoices(TABLE, wifi=Wifi("a", "s3cret-one"), broker={"broker_password": "s3cret"}))
