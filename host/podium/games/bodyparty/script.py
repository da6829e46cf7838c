"""What the referee says, plays and lights. Lines are keys and parameters; the pages hold the words."""

from collections.abc import Iterator

from podium.games.base import Announce, Effect, Hush, Light, PlaySound, Ring, Say
from podium.games.bodyparty.cards import OBJECTS
from podium.games.bodyparty.drops import is_typed
from podium.games.bodyparty.inputs import BUTTONS, meanings
from podium.games.bodyparty.state import Drop, State

_RINGS: dict[str, Ring] = {"drop": "drop", "no": "no", "yes": "yes"}


def lines(state: State) -> tuple[Say, ...]:
    """What has just happened, then what the table must do now."""
    prompt = _prompt(state)
    return (*state.news, prompt) if prompt else state.news


def present(state: State) -> tuple[Effect, ...]:
    """Says and lights the state as it stands."""
    return (*lines(state), *rings(state))


def rings(state: State) -> tuple[Light, ...]:
    if state.phase == "over":
        return (Light("win"),)
    usable = meanings(state)
    return tuple(Light(_RINGS[button] if button in usable else "idle", podium) for podium, button in BUTTONS.items())


def effects(before: State, after: State) -> tuple[Effect, ...]:
    return (*_sounds(before, after), *present(after), *_announcements(before, after))


def describe(state: State, drop: Drop) -> Say:
    """The question that stands for one possible drop."""
    if drop.team is None:
        return Say("ask_together")
    team = state.names(drop.team)
    if drop.card is None:
        return Say("ask_team", {"team": team})
    if is_typed(state):
        return Say("ask_typed", {"team": team, "id": drop.card})
    if state.card and state.card.id == drop.card:
        return Say("ask_new", {"team": team})
    faces = next(card.faces for card in state.teams[drop.team].held if card.id == drop.card)
    return Say("ask_card", {"team": team, "faces": list(faces)}) if faces else Say("ask_older", {"team": team})


def _prompt(state: State) -> Say | None:
    if state.question:
        return describe(state, state.question[0])
    team = state.names(state.turn)
    faces = state.card.faces if state.card else ()
    match state.phase:
        case "draw":
            return Say("lay_card" if state.options.source == "tagged" else "draw_card", {"team": team})
        case "offer":
            return Say("offer", {"team": team, "face": faces[0]})
        case "turn_over":
            return Say("turn_over", {"face": faces[0]})
        case "place":
            return _placing(team, faces)
        case "over":
            key = "win" if len(state.winners) == 1 else "win_shared"
            return Say(key, {"teams": [state.names(winner) for winner in state.winners]})
    return None


def _placing(team: list[str], faces: tuple[str, ...]) -> Say:
    if len(faces) < 2:
        return Say("place_any", {"team": team})
    part, other = sorted(faces, key=lambda face: face in OBJECTS)
    return Say("place_special" if other in OBJECTS else "place", {"team": team, "face": part, "other": other})


def droppers(before: State, after: State) -> list[int]:
    return [index for index, team in enumerate(after.teams) if team.drops > before.teams[index].drops]


def _sounds(before: State, after: State) -> Iterator[Effect]:
    if is_typed(after):
        yield PlaySound("wrong")
    elif is_typed(before) and droppers(before, after):
        yield PlaySound("penalty")
    elif before.question:
        if not after.question and not droppers(before, after):
            yield Hush()  # it was no drop after all
    elif after.question or droppers(before, after):
        yield PlaySound("penalty")  # at the first report: the questions can wait
    elif after.phase not in ("lineup", "over"):
        yield PlaySound("tap")
    if after.phase == "over":
        yield PlaySound("fanfare")


def _announcements(before: State, after: State) -> Iterator[Announce]:
    for team in droppers(before, after):
        yield Announce("fall", tuple(after.names(team)))
    if after.phase == "over":
        yield Announce("win", tuple(name for team in after.winners for name in after.names(team)))
    elif after.phase != "lineup" and (before.phase == "lineup" or before.turn != after.turn):
        yield Announce("turn", tuple(after.names(after.turn)))
