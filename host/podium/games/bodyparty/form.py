"""The start form: checked on the way in, and filled in for the next game on the way out."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from podium.games.bodyparty import lineup
from podium.games.bodyparty.cards import FACES, Card
from podium.games.bodyparty.offer import HEIGHTS_CM
from podium.games.bodyparty.state import Options, Player, Source, State
from podium.messages import Form
from podium.text.errors import Refused
from podium.text.names import same_name, tidy_name


class Entrant(Form):
    name: str
    height_cm: int | float | None = None  # a fraction is refused by name: it was probably meant as metres


class StartForm(Form):
    """Teams are cut from the players in the order in which they are listed, and the last ones referee."""

    players: tuple[Entrant | str, ...] = ()
    source: Source = "host"
    specials: bool = False
    trios: bool = False
    easy: bool = False
    referee: bool = True
    left_out: tuple[str, ...] = ()  # faces


def new_game(form: StartForm, deck: Sequence[Card], seed: int) -> State:
    players, options = _players(form), _options(form)
    if options.trios and len(players) != lineup.MAX_PLAYERS:
        raise Refused("party.trios_need_ten")
    most = sum(in_play(card, replace(options, left_out=())) for card in deck)
    if most < options.target:
        raise Refused("party.small_deck", cards=most, needed=options.target)
    pile = [card.id for card in deck if in_play(card, options)]
    if len(pile) < options.target:
        raise Refused("party.too_few_cards", cards=len(pile), needed=options.target)
    state = State(seed, players, options, tuple(deck), pile=(), teams=(), referees=())
    state.chance("pile").shuffle(pile)
    return lineup.arrange(replace(state, pile=tuple(pile)), range(len(players)))


def in_play(card: Card, options: Options) -> bool:
    return (options.specials or not card.special) and not set(card.faces) & set(options.left_out)


def _players(form: StartForm) -> tuple[Player, ...]:
    if not lineup.MIN_PLAYERS <= len(form.players) <= lineup.MAX_PLAYERS:
        raise Refused("party.player_count", min=lineup.MIN_PLAYERS, max=lineup.MAX_PLAYERS)
    players = tuple(map(_player, form.players))
    for one, other in combinations(players, 2):
        if same_name(one.name, other.name):
            raise Refused("same_name", name=other.name)
    return players


def _player(entrant: Entrant | str) -> Player:
    if isinstance(entrant, str):
        return Player(tidy_name(entrant))
    name, height_cm = tidy_name(entrant.name), entrant.height_cm
    if height_cm is not None and not (isinstance(height_cm, int) and height_cm in HEIGHTS_CM):
        raise Refused("party.bad_height", name=name, min=HEIGHTS_CM[0], max=HEIGHTS_CM[-1])
    return Player(name, height_cm)


def _options(form: StartForm) -> Options:
    if not set(form.left_out) <= set(FACES):
        raise Refused("bad_request", field="left_out")
    left_out = tuple(face for face in FACES if face in form.left_out)
    return Options(form.source, form.specials, form.trios, form.easy, form.referee, left_out)
