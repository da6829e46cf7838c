"""`--links`."""

import threading

import pytest

from podium.cli import main
from podium.doctor import laptop
from podium.links.choose import real_links
from podium.links.kinds import parse_kinds
from podium.text.phrase import Phrase
from tests.app.hosts import running
from tests.links.live import until
from tests.links.rig import IDENTITY

URL = "mqtt://127.0.0.1"


@pytest.mark.parametrize(
    ("text", "url", "used"),
    [
        (None, None, ["UsbLink", "_LateBle"]),
        (None, URL, ["UsbLink", "_LateBle", "MqttLink"]),
        ("usb", URL, ["UsbLink"]),
        (" MQTT, usb,", URL, ["UsbLink", "MqttLink"]),
        ("ble,mqtt", None, ["_LateBle"]),
        ("None", URL, []),
    ],
)
def test_only_the_named_links_are_used(text, url, used, tmp_path):
    assert [type(link).__name__ for link in real_links(IDENTITY, parse_kinds(text, url), url, tmp_path)] == used


@pytest.mark.parametrize("command", [["play"], ["doctor"], ["record", "new.jsonl"]])
@pytest.mark.parametrize(
    ("text", "cause"), [("usb,wifi", "'wifi'"), ("", "empty"), ("none,usb", "cannot go"), ("mqtt", "--mqtt URL")]
)
def test_a_bad_list_is_one_line_and_changes_nothing(command, text, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="1"):
        main([*command, "--links", text, "--data-dir", "data"])
    (line,) = capsys.readouterr().err.splitlines()
    assert (cause in line, list(tmp_path.iterdir())) == (True, [])


def test_the_doctor_leaves_a_link_that_is_off_untouched(tmp_path, monkeypatch, capsys):
    monkeypatch.delattr(laptop, "check_bluetooth")
    monkeypatch.delattr(laptop, "check_serial")
    with pytest.raises(SystemExit, match="1"):
        main(["doctor", "--links", "none", "--data-dir", str(tmp_path)])
    assert "No red podium answers." in capsys.readouterr().out


def test_a_links_notice_leaves_the_dashboard_when_its_trouble_is_over(tmp_path):
    mended = threading.Event()

    class Radio:
        async def run(self, sink):
            sink.notice("bluetooth", Phrase("bluetooth_off"))
            sink.notice("port", Phrase("port_busy", port="COM4"))
            await until(mended.is_set)
            sink.withdraw("bluetooth")

    def reasons(state):
        return [notice["params"]["reason"]["key"] for notice in state["host"]["notices"]]

    with running(tmp_path, simulated=False, links=lambda _: [Radio()]) as app:
        app.wait(lambda state: len(reasons(state)) == 2)
        mended.set()
        assert reasons(app.wait(lambda state: len(reasons(state)) < 2)) == ["port_busy"]
