"""`podium play` as a real process."""

import signal
import socket
import subprocess
import sys
from contextlib import closing

import pytest

from podium.cli import main
from podium.session.journal import Journal
from tests.app.hosts import PATIENCE_S, PODIUM, TWO_PLAYERS, Client, host_process, http, play_command
from tests.benchmarks.kills import kill_again_and_again
from tests.chapito.evening import GAME
from tests.sound.capture import disk_audio, find, wait_for

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


@pytest.fixture
def refusal(capsys):
    """In this process, which is quicker."""

    def refusal(folder, *args):
        with pytest.raises(SystemExit) as end:
            main(play_command(folder, *args)[len(PODIUM) :])
        out, err = capsys.readouterr()
        assert (end.value.code, out, err.count("\n")) == (1, "", 1), err
        return err

    return refusal


def test_a_simulated_fall_reaches_the_speakers(tmp_path):
    capture = tmp_path / "speakers.raw"
    with host_process(play_command(tmp_path), env=disk_audio(capture)) as process, Client(process.url) as page:
        page.wait(lambda state: state["host"]["audio"])
        page.wait_for_podiums()
        page.act("host", "start", **TWO_PLAYERS)
        for block in ("elephant", "lion", "bear"):
            page.act("sim", "take", block=block)
            page.act("sim", "set_down", podium="red")
        page.wait(lambda state: state["game"]["view"]["moves"] == 3)
        assert find(capture, "penalty") is None
        page.act("sim", "topple", podium="red")
        _, gain = wait_for(capture, "penalty")
        assert gain == pytest.approx(page.state["settings"]["gain"], rel=0.25)


@posix_only
def test_a_second_host_is_refused_and_ctrl_c_is_clean(tmp_path, refusal):
    with host_process(play_command(tmp_path), env={"SDL_AUDIODRIVER": "none"}) as process, Client(process.url) as page:
        assert "already running" in refusal(tmp_path)
        page.wait(lambda state: any(notice["key"] == "no_audio" for notice in state["host"]["notices"]))
        assert http.get(process.url).status_code == 200
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE_S) == 0
        assert process.stderr.read().splitlines() == ["No audio device was found, so the dashboard plays the sounds."]


@posix_only
def test_closing_the_terminal_stops_the_host_cleanly_unless_it_runs_under_nohup(tmp_path):
    with host_process(play_command(tmp_path)) as process, Client(process.url) as page:
        page.act("host", "start", **TWO_PLAYERS)
        process.stdout.close()
        process.send_signal(signal.SIGHUP)
        assert (process.wait(PATIENCE_S), process.stderr.read()) == (0, "")
    assert not (tmp_path / "journal.sqlite-wal").exists()

    with host_process(["nohup", *play_command(tmp_path)]) as process:
        process.send_signal(signal.SIGHUP)
        with Client(process.url) as page:
            page.wait_for_podiums()
            page.act("host", "pause")


def test_a_port_in_use_is_named(tmp_path, refusal):
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        port = squatter.getsockname()[1]
        assert f"port {port} is already in use" in refusal(tmp_path, "--port", str(port))


def test_a_bad_deck_is_refused_with_its_line(tmp_path, refusal):
    deck = tmp_path / "mine.csv"
    deck.write_text("id,kind,first,second,third,podium,floor\n1,pair,lion,baer,,,\n")
    message = refusal(tmp_path / "data", "--deck", str(deck))
    assert all(word in message for word in ("mine.csv", "2", "baer"))


@posix_only
def test_a_disk_that_is_full_at_the_start_is_named(tmp_path):
    import resource

    done = subprocess.run(
        play_command(tmp_path),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
        capture_output=True,
        text=True,
        timeout=PATIENCE_S,
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    assert "disk is full" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="sets another process's limits")
def test_a_disk_that_fills_in_mid_game_is_named_and_nothing_is_lost(tmp_path):
    import resource

    def saving(state):
        return all(notice["key"] != "cannot_save" for notice in state["host"]["notices"])

    with host_process(play_command(tmp_path)) as process, Client(process.url) as page:
        page.act("host", "start", **TWO_PLAYERS)
        usual = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
        assert (page.ask("host", "pause"), saving(page.state)) == (None, False)
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, usual)
        page.wait(saving)
    with closing(Journal(tmp_path / "journal.sqlite")) as journal:
        assert journal.saved_game(lambda _: GAME.migrations)[0].paused


def test_a_killed_host_resumes_with_all_that_it_acknowledged(tmp_path):
    counts = kill_again_and_again(tmp_path, kills=3)
    assert counts["kills"] == 3
    assert counts["acknowledged"] > 0
