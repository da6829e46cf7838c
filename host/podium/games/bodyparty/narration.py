"""The referee's lines in words, as they are both spoken and shown."""

from collections.abc import Iterator
from typing import Any

from podium.games.base import Say
from podium.games.bodyparty.state import State
from podium.games.narration import Narration, Room
from podium.text.wording import Wording


class PartyNarration(Narration):
    def words(self, line: Say, wording: Wording, room: Room) -> str:
        if "." in line.key:  # a whole key of the catalogue, such as a refusal's
            return super().words(line, wording, room)
        params: dict[str, Any] = dict(line.params)
        for name in params.keys() & {"face", "other"}:
            params[name] = wording.text(f"bp.face.{params[name]}")
        if "faces" in params:
            params["faces"] = [wording.text(f"bp.face.{face}") for face in params["faces"]]
        if "teams" in params:
            params["teams"] = wording.text("bp.between_teams").join(map(wording.listed, params["teams"]))
        return wording.text(f"bp.say.{line.key}", **params)

    def likely(self, state: State) -> Iterator[Say]:
        yield Say("begin", {"count": 0})
        yield Say("refused")
        for index, team in enumerate(state.teams):
            params = {"team": state.names(index), "count": len(team.held) + 1, "face": "hand"}
            for key in ("offer", "count", "lay_card", "place_any", "dropped_new", "dropped_old", "ask_team"):
                yield Say(key, params)
