"""Plays through a real host process, kills it at a random moment, and checks what the next one finds.

python -m tests.benchmarks.kills [KILLS] [SEED]
"""

import shutil
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from random import Random

from websockets.exceptions import ConnectionClosed

from podium.games.registry import GAMES
from podium.session.journal import Journal
from podium.session.match import Match
from podium.tabletop.table import PODIUMS
from tests.app.hosts import TWO_PLAYERS, Client, host_process

# What `podium play --sim` runs, on a faster clock, so that a short life holds several moves.
_FAST_HOST = """
import pathlib, sys
from podium.web.console import HostOptions, run
run(HostOptions(pathlib.Path(sys.argv[1]), simulated=True, speed=6, speakers=False), open_browser=False)
"""


def kill_again_and_again(folder, kills, seed=0, longest_life_s=1.5):
    """Fails an assertion if anything that a page had been told is lost. Returns counts of what was done."""
    random, counts, told, ledger = Random(seed), Counter(), None, None
    for life in range(kills + 1):
        with host_process([sys.executable, "-c", _FAST_HOST, str(folder)]) as process, Client(process.url) as page:
            if told:
                _check_resumed(told, page.state)
            if life == kills:
                return counts
            page.wait_for_podiums()
            if not page.state["game"] or page.view["winners"]:
                page.act("host", "start", game="chapito", setup={**TWO_PLAYERS["setup"], "open_hands": True})
                counts["games"] += 1
                ledger = None
            moves, photos = page.view["moves"], len(page.view["album"])
            killer = threading.Timer(random.uniform(0.02, longest_life_s), process.kill)
            killer.start()
            with suppress(ConnectionClosed):
                while True:
                    _play(page, random, counts)
            killer.join()
            process.wait()
            told = page.state
            counts.update(moves=page.view["moves"] - moves, photos=len(page.view["album"]) - photos)
        ledger = _check_cards(folder, ledger)
        counts["kills"] += 1
    return counts


def _play(page, random, counts):
    """Wrong calls cost nothing and are each saved, so most kills land in or near a write."""
    view, sim = page.view, page.state["sim"]
    hands = [(seat, card) for seat, player in enumerate(view["players"]) for card in player["hand"]]
    seat, card = next((held for held in hands if held[1]["lit"]), random.choice(hands))
    counts["acknowledged"] += page.ask("game", "claim", seat=seat, cards=[card["id"]]) is None
    if view["halt"]:
        page.ask("game", "accept")
    elif not sim["busy"]:
        source, target = random.sample(PODIUMS, 2)
        if sim["spare"]:
            page.ask("sim", "take", block=random.choice(sim["spare"]))
        elif height := len(sim["stacks"][source]):
            page.ask("sim", "lift", podium=source, count=random.randint(1, height))
        page.ask("sim", "set_down", podium=target)
    time.sleep(0.005)  # within the limit on a page's messages


def _check_resumed(told, found):
    assert found["game"]["id"] == told["game"]["id"]
    assert [notice["key"] for notice in found["host"]["notices"] if notice["key"] == "damaged_file"] == []
    before, after = told["game"]["view"], found["game"]["view"]
    assert after["album"][: len(before["album"])] == before["album"]
    assert after["moves"] >= before["moves"]
    assert _calls_judged(after) >= _calls_judged(before)
    if len(after["album"]) == len(before["album"]):  # else the call in flight was saved too, and drew a card
        assert _hands(after) == _hands(before)
        assert after["pile"] == before["pile"]


def _check_cards(folder, earlier):
    """Reads a copy, so that recovering from the kill is left to the next host."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(folder, Path(scratch, "copy"))
        with closing(Journal(copy / "journal.sqlite")) as journal:
            ledger = Match.resume(journal, GAMES).state.ledger
    cards = [*ledger.pile, *sum(ledger.hands, ()), *(photo.card for photo in ledger.album)]
    assert sorted(cards, key=int) == [str(number) for number in range(1, 49)]
    if earlier:
        assert list(ledger.pile) == [card for card in earlier.pile if card in ledger.pile]
    return ledger


def _calls_judged(view):
    return max((verdict["n"] for verdict in view["verdicts"]), default=0)


def _hands(view):
    return [[card["id"] for card in player["hand"]] for player in view["players"]]


def main(kills=200, seed=0):
    with tempfile.TemporaryDirectory() as folder:
        counts = kill_again_and_again(Path(folder), kills, seed)
    print(", ".join(f"{what}: {count:,}" for what, count in counts.items()))
    print("Every restart had all that the page had been told, and its hands and draw pile were intact.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
