"""Programs written against release 1.0.0: scripts and home automation."""

import json
import shutil

import pytest
import typer.main

from podium.cli import main
from podium.cli.commands import build_app
from tests.app.soak import BrokerGames
from tests.releases.release import FIXTURES, as_known_then, recorded, unpack

COMMANDS = recorded("commands")


def test_each_option_is_read_as_it_was_and_has_the_same_default():
    root = typer.main.get_command(build_app())
    for line, then in COMMANDS["parsed"].items():
        command, words = root, line.split()
        while hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        values = command.make_context("podium", words).params
        today = {name if name[0] == "-" else "FILE": values[each.name] for each in command.params for name in each.opts}
        today |= {name: today.get(name) or [] for name in then if then[name] == []}  # Typer may give None for no values
        assert as_known_then(json.loads(json.dumps(today, default=str)), then) == then, line


@pytest.mark.parametrize("line", COMMANDS["run"])
def test_a_command_gives_the_same_exit_code_and_json(line, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    unpack("data-folders", "frozen-photo", tmp_path / "data")
    shutil.copy(FIXTURES / "v1" / "recording.jsonl.gz", tmp_path)
    with pytest.raises(SystemExit) as stop:
        main(line.split())
    then = COMMANDS["run"][line]
    assert stop.value.code == then["exit"]
    if "json" in then:
        rows = [json.loads(text) for text in capsys.readouterr().out.splitlines()]
        if line.startswith("replay"):
            rows = [row for row in rows if row["event"] in ("stacks", "collapse")]
            for row, old in zip(rows, then["json"], strict=True):  # a better tracker may tell it sooner or later
                assert type(row["t_ms"]) is int
                row["t_ms"] = old["t_ms"]
        assert as_known_then(rows, then["json"]) == then["json"]


def test_the_same_games_publish_the_same_messages(tmp_path):
    steps = recorded("mqtt")
    then = [message for step in steps for message in step["published"]]
    topics = {topic for topic, _ in then}

    def heard():
        table = games.heard("/status")[0][0].split("/")[1]
        texts = [(topic, payload.decode()) for topic, payload in games.messages]
        texts = [[text.replace(table, "TABLE") for text in message] for message in texts]
        return [[topic, json.loads(text) if text[0] == "{" else text] for topic, text in texts if topic in topics]

    with BrokerGames(tmp_path, home_assistant=True) as games:
        games.app.wait(lambda _: games.heard("/status"))
        due = 0
        for step in steps:
            for action in step["actions"]:
                games.app.act(**action)
            due += len(step["published"])
            games.app.wait(lambda _, due=due: len(heard()) >= due)
        today = heard()
    discovery, old = today[0][1], then[0][1]
    discovery["device"]["sw_version"] = old["device"]["sw_version"]
    discovery["event_types"] = [kind for kind in discovery["event_types"] if kind in old["event_types"]]
    assert as_known_then(today, then) == then
