import codecs
import gzip
import json
from contextlib import suppress
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from podium.cli import main
from podium.recordings import raw as recording
from podium.recordings.raw import Line
from podium.recordings.replay import replay
from podium.recordings.rows import RecordingError
from tests.rig.score import RECORDINGS
from tests.tools import ROOT

V1 = ROOT / "tests" / "fixtures" / "v1" / "recording.jsonl.gz"
TEXT = gzip.decompress(V1.read_bytes()).decode()
HEADER, *LINES = TEXT.splitlines(keepends=True)


@pytest.fixture
def run(tmp_path, capsys):
    """(exit code, standard output, standard error) of `podium replay` on these bytes."""

    def run(data, *flags):
        path = tmp_path / "game.jsonl"
        if data is not None:
            path.write_bytes(data.encode() if isinstance(data, str) else data)
        with pytest.raises(SystemExit) as stop:
            main(["replay", str(path), *flags])
        return stop.value.code, *capsys.readouterr()

    return run


def test_a_version_1_recording_replays(run):
    code, out, err = run(V1.read_bytes(), "--json")
    rows = [json.loads(line) for line in out.splitlines()]
    assert (code, err) == (0, "")
    assert [row["event"] for row in rows if row["event"] != "gasp"] == ["stacks"] * 4 + ["collapse"]
    assert rows[2]["stacks"] == {"red": ["lion", "bear"], "yellow": [], "blue": []}
    assert rows[3]["stacks"] == {"red": ["lion"], "yellow": [], "blue": []}


def test_the_account_is_readable(run):
    lines = [" ".join(line.split()[1:]) for line in run(TEXT)[1].splitlines()]
    assert lines[1:3] == ["lion placed on red red=lion", "bear placed on red red=lion,bear"]
    assert lines[-2:] == ["FALL: an impact was heard", "moves, 1 fall"]


def test_nothing_later_than_an_event_is_used_for_it(run):
    lines = gzip.decompress((RECORDINGS / "rowdy-08.raw.jsonl.gz").read_bytes()).decode().splitlines(keepends=True)
    whole = run("".join(lines), "--json")[1].splitlines()
    for cut in (3000, 9000):
        early = run("".join(lines[:cut]), "--json")[1].splitlines()
        assert early == whole[: len(early)]
        assert json.loads(whole[len(early)])["t_ms"] >= json.loads(lines[cut - 1])["t_ms"]


SAVED_AS = {
    "plain": lambda: TEXT,
    "windows": lambda: codecs.BOM_UTF8 + TEXT.replace("\n", "\r\n").encode(),
    "old mac": lambda: TEXT.replace("\n", "\r"),
    "empty lines": lambda: "\n" + TEXT.replace("\n", "\n \n"),
    "no last newline": lambda: TEXT.rstrip(),
    "lower case": lambda: TEXT.lower(),
    "capitals": lambda: TEXT.replace('"red"', '"Red"'),
    "3.0 for 3": lambda: TEXT.replace(',"podium"', '.0,"podium"').replace('"version":1', '"version":1.0'),
    "two gzip members": lambda: gzip.compress(HEADER.encode()) + gzip.compress("".join(LINES).encode()),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_however_it_was_saved_it_reads_the_same(run, form):
    assert run(SAVED_AS[form](), "--json") == run(V1.read_bytes(), "--json")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-32", "cp1252"])
def test_a_recording_in_another_encoding_is_refused_with_the_cure(run, encoding):
    code, out, err = run(TEXT.replace("elephant", "éléphant").encode(encoding), "--json")
    assert (code, out) == (1, "")
    assert "line 1" in err and "save the recording as UTF-8" in err


CUT = {
    "in a line": lambda: TEXT[: len(TEXT) * 6 // 10].rstrip("}\n"),
    "zeros": lambda: TEXT[: len(TEXT) * 6 // 10] + "\0" * 40_000,
    "gzip": lambda: V1.read_bytes()[: V1.stat().st_size * 6 // 10],
}


@pytest.mark.parametrize("how", CUT)
def test_a_recording_cut_by_a_power_failure_replays_up_to_the_cut(run, how):
    code, out, err = run(CUT[how](), "--json")
    assert code == 0
    assert out.splitlines() == run(TEXT, "--json")[1].splitlines()[:3]
    assert err.count("\n") == 1
    assert "warning" in err and "cut off" in err


def after_a_while(line):
    return "".join([HEADER, *LINES[:999], line + "\n", *LINES[999:]])


BAD = {
    "cannot be read": lambda: None,
    "is empty": lambda: "",
    "line 1: 'id,kind' is not a podium-raw line": lambda: "id,kind\n1,trio\n",
    "line 1: the first line must be a header": lambda: "".join(LINES),
    "version 2 is newer": lambda: TEXT.replace('"version":1', '"version":2'),
    "podium 'green' is none of": lambda: TEXT.replace('"red"', '"green"'),
    "counts_per_gram is missing": lambda: TEXT.replace("counts_per_gram", "scale", 1),
    "names no block": lambda: json.dumps({**json.loads(HEADER), "blocks": {}}),
    "line 1001: 'oops' is not": lambda: after_a_while("oops"),
    "line 1001: t_ms goes back": lambda: after_a_while('{"t_ms":1,"podium":"red","counts":1}'),
    "line 1001: counts is 'x'": lambda: after_a_while('{"t_ms":9999,"podium":"red","counts":"x"}'),
    "line 1001: counts is nan": lambda: after_a_while('{"t_ms":9999,"podium":"red","counts":NaN}'),
    "line 1001: counts is 99999999": lambda: after_a_while('{"t_ms":9999,"podium":"red","counts":99999999}'),
    "line 1001: tag 'zz' is not a uid": lambda: after_a_while('{"t_ms":9999,"podium":"red","tags":["zz"]}'),
    "line 1001: is longer than": lambda: after_a_while("[" * 100_000),
    "unpacks to over 100 times": lambda: gzip.compress((HEADER + LINES[0] * 200_000).encode()),
    "unpacks to over": lambda: gzip.compress(HEADER.encode() + b"\n" * 20_000_000),
}


@pytest.mark.parametrize("message", BAD)
def test_a_bad_recording_gets_one_message_and_no_output(run, message):
    code, out, err = run(BAD[message]())
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert "game.jsonl" in err and message in err


def test_what_is_written_is_read_back_and_never_overwritten(tmp_path):
    with recording.reading(V1, pytest.fail) as (header, lines):
        lines = list(lines)
    with recording.writing(tmp_path / "copy.gz", header) as writer:
        for line in lines:
            writer.write(line)
    with pytest.raises(RecordingError, match="already exists"), recording.writing(tmp_path / "copy.gz", header):
        pass
    with recording.reading(tmp_path / "copy.gz", pytest.fail) as (header_again, lines_again):
        assert (header_again, list(lines_again)) == (header, lines)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | st.just("red"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["red", "uid", "grams"]), inner),
    max_leaves=4,
)
KEYS = st.sampled_from(["version", "podiums", "blocks", "t_ms", "podium", "counts", "tags"])


@given(st.dictionaries(KEYS, JSON, max_size=1), st.dictionaries(KEYS, JSON, max_size=2), st.binary(max_size=20))
def test_any_file_is_read_or_refused(tmp_path, in_header, in_line, junk):
    path = tmp_path / "fuzzed"
    rows = [{**json.loads(HEADER), **in_header}, {**json.loads(LINES[0]), **in_line}]
    path.write_bytes("".join(json.dumps(row) + "\n" for row in rows).encode() + junk)
    with suppress(RecordingError), recording.reading(path, lambda _: None) as (_, lines):
        assert all(isinstance(line.value, int | list) and line.t_ms >= 0 for line in lines)


@settings(max_examples=25)
@given(st.lists(st.tuples(st.sampled_from([0, 12, 100, 1 << 29, 1 << 40]), st.integers(-(1 << 23), (1 << 23) - 1))))
def test_any_counts_at_any_times_replay_in_order(steps):
    with recording.reading(V1, pytest.fail) as (header, lines):
        lines = list(islice(lines, 300))
    for number, (gap_ms, counts) in enumerate(steps):
        lines += [Line(lines[-1].t_ms + gap_ms + 12 * n, list(header.podiums)[number % 3], counts) for n in range(9)]
    times_ms = [event.t_ms for event in replay(header, lines)]
    assert times_ms and times_ms == sorted(times_ms)
