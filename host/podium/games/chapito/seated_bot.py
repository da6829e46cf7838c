"""The bot, as the session seats it."""

from podium.games.base import Repair
from podium.games.chapito import doubts
from podium.games.chapito.actions import Accept, Claim, Decide
from podium.games.chapito.bot import choose_call, choose_move
from podium.games.chapito.moves import Move
from podium.games.chapito.state import State
from podium.tabletop.table import Table


class SeatedBot:
    def call(self, state: State, seat: int, seen: Table) -> Claim | None:
        return choose_call(state, seat, seen)

    def answer(self, state: State, seen: Table) -> Decide | None:
        doubt = doubts.open_doubt(state)
        if doubt is None:
            return None
        fitting = [candidate.then for candidate in doubt.past.candidates if candidate.now == seen]
        if not fitting:
            return Decide()
        return Decide(**doubt.place._asdict(), block=fitting[0].at(doubt.place) or doubts.NOBODY)

    def move(self, state: State, seat: int, seen: Table) -> Move | None:
        return choose_move(state, seat, seen)

    def waits(self, state: State) -> bool:
        return bool(state.calling.freezes)

    def repair(self, state: State, seen: Table) -> Repair | None:
        if state.halt is None or state.win:
            return None
        return Repair(seen if seen in state.blocks.standing else state.blocks.standing[0], Accept())
