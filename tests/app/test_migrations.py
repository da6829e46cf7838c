"""The chain from each version of a format to the next, and a state stored as a difference."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from podium import __version__
from podium.storage import JsonFile, StorageError
from podium.storage.difference import applied, difference


def renaming(old, new):
    return lambda stored: {new: stored[old]}


CHAIN = (renaming("one", "two"), renaming("two", "three"))


@pytest.mark.parametrize("stored", [{"version": 1, "one": "Zoé"}, {"version": 2, "two": "Zoé"}])
def test_a_file_goes_through_each_later_version_and_the_old_one_is_kept(tmp_path, stored):
    file = JsonFile(tmp_path / "a.json", CHAIN)
    file.path.write_text(json.dumps(stored))
    assert (file.read(dict), list(tmp_path.iterdir())) == ({"three": "Zoé"}, [file.path])
    for _ in range(2):
        file.write(file.read(dict))
    assert json.loads(file.path.read_text()) == {"version": 3, "three": "Zoé"}
    assert [json.loads(copy.read_text()) for copy in tmp_path.glob("before-*/a.json")] == [stored]


@pytest.mark.parametrize(
    ("chain", "parse"), [((CHAIN[0], renaming("none", "three")), dict), (CHAIN, lambda stored: stored["four"])]
)
def test_a_file_that_fails_half_way_is_kept_as_it_was(tmp_path, chain, parse):
    (tmp_path / "a.json").write_text('{"version": 1, "one": 1}')
    assert JsonFile(tmp_path / "a.json", chain).read(parse) is None
    assert [path.read_text() for path in tmp_path.iterdir()] == ['{"version": 1, "one": 1}']


def test_a_file_is_not_replaced_unless_its_copy_is_safe(tmp_path):
    (tmp_path / "a.json").write_text('{"version": 1, "one": 1}')
    (tmp_path / f"before-{__version__}.part").touch()
    with pytest.raises(StorageError):
        JsonFile(tmp_path / "a.json", CHAIN).write({"three": 1})
    assert (tmp_path / "a.json").read_text() == '{"version": 1, "one": 1}'


PILES = st.lists(st.sampled_from("abcdefghijkl"), min_size=8, max_size=14)
STATES = st.recursive(
    st.none() | st.integers(2, 3) | PILES, lambda inner: st.dictionaries(st.sampled_from("xy"), inner)
)


@settings(max_examples=100)
@given(STATES, STATES)
def test_a_difference_gives_the_new_value_back(old, new):
    assert applied(old, json.loads(json.dumps(difference(old, new)))) == new
