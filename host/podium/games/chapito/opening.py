"""From the start form to the first turn (C1, C2, C18)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from zlib import crc32

from podium.games.chapito import judge
from podium.games.chapito.cards import Card
from podium.games.chapito.fairness import PRESETS, USUAL_TARGET
from podium.games.chapito.ledger import HAND_SIZE, Ledger
from podium.games.chapito.offer import Fairness
from podium.games.chapito.setup import EMBLEMS, KINDS, Emblem, Mode, Player, Setup
from podium.games.chapito.state import State
from podium.messages import Form
from podium.tabletop.table import Table
from podium.text.errors import Refused
from podium.text.names import name_key, same_name, tidy_name

MAX_PLAYERS = 6
MAX_TARGET = 20


class StartForm(Form):
    mode: Mode = "hands"
    players: tuple[str, ...] = ()
    first: int | None = None  # None: by lot
    target: int = USUAL_TARGET
    easy: bool = False
    open_hands: bool = False
    rest_buttons: bool = True
    fairness: tuple[Fairness | None, ...] = ()  # by seat. None, or left out: as this name last played

    def fairness_by_name(self) -> Iterator[tuple[str, Fairness | None]]:
        for seat, name in enumerate(self.players):
            yield name, self.fairness[seat] if seat < len(self.fairness) else None


def new_game(form: StartForm, deck: Sequence[Card], seed: int) -> State:
    if form.mode == "referee":
        return State(Setup(form.mode, (), tuple(deck), USUAL_TARGET, form.easy, seed), "watching")
    players = _seat_players(form)
    if form.mode == "trust":
        deck = ()
    else:
        _check_deck(len(deck), form)
    open_hands = form.open_hands and form.mode == "hands"
    setup = Setup(form.mode, players, tuple(deck), form.target, form.easy, seed, open_hands, form.rest_buttons)
    nothing = (0,) * len(players)
    state = State(setup, "playing", falls=nothing, rests_until=nothing, blocks=judge.opening(Table(), "clear"))
    if form.mode == "hands":
        ledger = Ledger.shuffled([card.id for card in deck], len(players), state.random("deal"))
        state = replace(state, ledger=ledger).refilled(0)
    if form.first is not None and form.first not in state.seats:
        raise Refused("bad_setup", field="first")
    return replace(state, turn=state.random("first").choice(state.seats) if form.first is None else form.first)


def cards_needed(targets: Sequence[int]) -> int:
    """Enough to deal, and one more than everybody could score without winning (C18)."""
    return max(len(targets) * HAND_SIZE, sum(target - 1 for target in targets) + 1)


def _seat_players(form: StartForm) -> tuple[Player, ...]:
    if not all(1 <= target <= MAX_TARGET for target in (form.target, *_targets(form, form.target))):
        raise Refused("bad_target", min=1, max=MAX_TARGET)
    if not 1 <= len(form.players) <= MAX_PLAYERS:
        raise Refused("player_count", min=1, max=MAX_PLAYERS)
    chosen = [(tidy_name(name), terms or Fairness()) for name, terms in form.fairness_by_name()]
    for (one, _), (other, _) in combinations(chosen, 2):
        if same_name(one, other):
            raise Refused("same_name", name=other)
    each = zip(chosen, _emblems(chosen), _targets(form, form.target), strict=True)
    return tuple(_player(name, emblem, target, terms, form) for (name, terms), emblem, target in each)


def _player(name: str, emblem: Emblem, target: int, terms: Fairness, form: StartForm) -> Player:
    preset = PRESETS[terms.preset]
    kinds = preset.kinds if terms.kinds is None else tuple(kind for kind in KINDS if kind in terms.kinds)
    if not kinds:
        raise Refused("no_kinds", name=name)
    return Player(
        name,
        emblem,
        target,
        kinds if form.mode == "hands" else KINDS,  # printed cards are dealt by the players
        hints=form.easy or (preset.hints if terms.hints is None else terms.hints),
        falls_cost=preset.falls_cost if terms.falls_cost is None else terms.falls_cost,
    )


def _targets(form: StartForm, table_target: int) -> list[int]:
    chosen = (terms or Fairness() for _, terms in form.fairness_by_name())
    return [PRESETS[terms.preset].target_in(table_target) if terms.target is None else terms.target for terms in chosen]


def _emblems(chosen: Sequence[tuple[str, Fairness]]) -> list[Emblem]:
    """Those who chose come first. The others' follows from their name, so that it is the same from game to game."""
    given: dict[int, Emblem] = {}
    for seat, (name, terms) in sorted(enumerate(chosen), key=lambda each: each[1][1].emblem is None):
        at = EMBLEMS.index(terms.emblem) if terms.emblem else crc32(name_key(name).encode()) % len(EMBLEMS)
        given[seat] = next(emblem for emblem in EMBLEMS[at:] + EMBLEMS[:at] if emblem not in given.values())
    return [given[seat] for seat in range(len(chosen))]


def _check_deck(cards: int, form: StartForm) -> None:
    """Each piece of advice is one that lets the game start."""
    targets = _targets(form, form.target)
    needed = cards_needed(targets)
    if cards >= needed:
        return
    if cards < HAND_SIZE:
        raise Refused("deck_too_small_to_deal", cards=cards, needed=HAND_SIZE)
    seats = min(len(targets), cards // HAND_SIZE)
    most = (cards - 1) // seats + 1  # for everybody alike
    if seats < len(targets):
        key = "deck_too_small_for_all" if max(targets) <= most else "deck_too_small_for_both"
        raise Refused(key, cards=cards, count=seats, most=most)
    for target in range(form.target - 1, 0, -1):
        if cards_needed(_targets(form, target)) <= cards:
            raise Refused("deck_too_small", cards=cards, needed=needed, most=target)
    raise Refused("deck_too_small_for_own_targets", cards=cards, most=most)
