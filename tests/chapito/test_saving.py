"""A saved game, which every later release must open."""

import json
import lzma

import pytest

from podium.games.base import Unwatched
from podium.games.chapito.moves import legal_moves
from podium.games.chapito.setup import Player
from podium.games.registry import GAMES
from podium.storage.migration import migrate
from podium.tabletop.events import Corrected, Placed, Status
from podium.tabletop.table import Table
from tests.chapito.evening import ANA, BEN, GAME, Evening
from tests.tools import ROOT

LATER_MS = 1_000_000


def version_1():
    """As the journal hands it over: migrated."""
    path = ROOT / "tests" / "fixtures" / "v1" / "chapito-game.json"
    return migrate(json.loads(path.read_text(encoding="utf-8")), 1, GAME.migrations, path)


def test_a_version_1_game_opens_and_goes_on():
    """Saved with a penalty open, an undone photo, a call in doubt on a frozen table, and a block in the air."""
    game = Evening()
    game.state, game.now_ms, game.table = GAME.load(version_1()), 200_000, Table.parse("red=lion,bear")
    assert (game.scores, game.falls, game.state.phase) == ((1, 0, 0), (1, 0, 0), "playing")
    assert game.state.players[BEN] == Player("Ben", "moon", target=5)
    assert game.view()["waiting"] == [{"seat": ANA, "why": "doubt"}]
    game.correct("red=lion,bear").do("cancel_penalty").do("done")
    assert (game.scored(ANA), game.hand(ANA)[-1]) == (["a1", "a2", "a3"], "s3")
    turn = game.turn
    assert game.put("yellow", "clown", source="blue").turn == (turn + 1) % 3


@pytest.mark.parametrize(
    "damage",
    [
        lambda stored: stored["setup"].pop("deck"),
        lambda stored: stored.update(turn=3),
        lambda stored: stored.update(falls=[]),
        lambda stored: stored.update(phase="tidying"),
        lambda stored: stored["setup"].update(mode="chess"),
        lambda stored: stored["ledger"]["pile"].pop(),
        lambda stored: stored["ledger"]["pile"].append("a1"),
        lambda stored: stored["setup"]["deck"][0].update(characters=["lion"]),
        lambda stored: stored["calling"]["calls"][0].update(card="nothing"),
    ],
)
def test_a_damaged_game_is_refused_as_it_is_loaded(damage):
    stored = version_1()
    damage(stored)
    with pytest.raises(ValueError, match=r"validation error|do not add up"):
        GAME.load(stored)


def test_each_game_with_blocks_plays_on_from_every_phase_of_release_1_1_0():
    path = ROOT / "tests" / "fixtures" / "release-1.1.0" / "phases.json.xz"
    for name, version, stored in json.loads(lzma.decompress(path.read_bytes())):
        game = GAMES[name].rules()
        state = game.load(migrate(stored, version, game.migrations, path))
        table = state.blocks.standing[0]
        for event in (Unwatched(), Corrected(1, (table,)), Status(1, 1)):
            state = game.sense(state, event, LATER_MS).state
        if game.handling(state) != "mending" and game.summary(state).players:
            before, move = game.view(state, None), next(legal_moves(table, state.blocks.previous))
            placed = Placed(2, (move.played_on(table),), move.target, move.count, move.source, 2)
            after = game.view(game.sense(state, placed, LATER_MS).state, None)
            assert (before.halt, after.halt, after.moves) == (None, None, before.moves + 1)
        else:
            assert game.view(state, None).halt is None
