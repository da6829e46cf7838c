"""Highrise: build one tower, and stop when you dare not go on. The product knows nothing of it."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from podium.games.base import Announce, Game, Step, Summary
from podium.games.entry import GameEntry
from podium.messages import Form, GameAction, Sender, View
from podium.tabletop.events import Placed


@dataclass(frozen=True)
class State:
    player: str
    height: int = 0
    stopped: bool = False


class Builder(Form):
    player: str


class Stop(GameAction):
    senders = Sender.LAPTOP | Sender.SEAT
    do: Literal["stop"] = "stop"


class Tower(View):
    height: int


class Highrise(Game):
    form = Builder
    actions = (Stop,)
    view_model = Tower
    record = State

    def start(self, setup, deck, seed, now_ms):
        return Step(State(setup.player))

    def act(self, state, action, seat, now_ms):
        return Step(replace(state, stopped=True), (Announce("win", (state.player,)),), "stop")

    def sense(self, state, event, now_ms):
        if isinstance(event, Placed) and not state.stopped:
            return Step(replace(state, height=len(event.tables[0][event.podium])))
        return Step(state)

    def view(self, state, seat):
        return Tower(height=state.height)

    def summary(self, state):
        return Summary((state.player,), (state.height,), (0,), (0,) if state.stopped else ())


HIGHRISE = GameEntry("highrise", "Highrise", Highrise, "stacks", range(1, 2), Path(__file__).parent / "highrise")
