"""What the referee has learnt of this table, and whether that has earned it the right to charge for a fall."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel, field_validator

from podium.storage import JsonFile, StorageError
from podium.tabletop.events import AdviceKind
from podium.tracker.learnt import Learnt

OnFall = Literal["charge", "ask", "gasp"]
FallChoice = Literal["auto", OnFall]
Distrust = Literal["slow", "trial", "denied"]

_FALLS_KEPT = 6
_DENIALS = 2  # among those kept: one can happen to any referee
_SANE = (0.5, 2.0)  # a gain or a share beyond these was never learnt, so the file is damaged


class FallPolicy(NamedTuple):
    on_fall: OnFall
    because: Distrust | None = None  # why it moved to asking by itself


class _StoredExperience(BaseModel, frozen=True, defer_build=True, allow_inf_nan=False):
    learnt: Learnt = Learnt()
    passed_trial: bool | None = None
    upheld: tuple[bool, ...] = ()  # for each of the latest falls that it called, whether the players agreed

    @field_validator("learnt")
    @classmethod
    def _sane(cls, learnt: Learnt) -> Learnt:
        factors = [*(cell.gain for cell in learnt.cells.values()), *(block.share for block in learnt.blocks.values())]
        if not all(_SANE[0] <= factor <= _SANE[1] for factor in factors):
            raise ValueError(f"a gain or a share is not between {_SANE[0]} and {_SANE[1]}")
        return learnt


class Experience:
    """With no folder nothing is stored, as on simulated podiums. A full disk only means learning it again."""

    def __init__(self, folder: Path | None = None) -> None:
        self._file = JsonFile(folder / "learnt.json") if folder else None
        self._stored = (self._file and self._file.read(_StoredExperience.model_validate)) or _StoredExperience()
        self.advice: tuple[tuple[str, AdviceKind], ...] = ()  # by podium, since the host started

    @property
    def learnt(self) -> Learnt:
        return self._stored.learnt

    @property
    def passed_trial(self) -> bool | None:
        return self._stored.passed_trial

    def policy(self, choice: FallChoice, slow_podiums: Sequence[str]) -> FallPolicy:
        if choice != "auto":
            return FallPolicy(choice)
        upheld = self._stored.upheld
        if slow_podiums:
            return FallPolicy("ask", "slow")
        if self.passed_trial is False and upheld.count(True) < _FALLS_KEPT - _DENIALS + 1:
            return FallPolicy("ask", "trial")
        return FallPolicy("ask", "denied") if upheld.count(False) >= _DENIALS else FallPolicy("charge")

    def learn(self, learnt: Learnt) -> None:
        self._keep(learnt=learnt)

    def advise(self, podium: str, advice: AdviceKind) -> None:
        if (podium, advice) not in self.advice:
            self.advice += ((podium, advice),)

    def forget_podium(self, podium: str) -> None:
        self.advice = tuple(each for each in self.advice if each[0] != podium)
        self.learn(self.learnt.without_podium(podium))

    def forget_blocks(self, blocks: Sequence[str]) -> None:
        kept = {name: block for name, block in self.learnt.blocks.items() if name not in blocks}
        self.learn(replace(self.learnt, blocks=kept))

    def end_trial(self, passed: bool | None) -> None:
        """None is as if there had been none."""
        self._keep(passed_trial=passed, upheld=())

    def add_fall(self, upheld: bool) -> None:
        self._keep(upheld=(*self._stored.upheld, upheld)[-_FALLS_KEPT:])

    def revise_fall(self, upheld: bool) -> None:
        """The players' word on the latest one."""
        self._keep(upheld=(*self._stored.upheld[:-1], upheld))

    def save(self) -> None:
        if self._file:
            self._file.write(self._stored.model_dump(mode="json"))

    def _keep(self, **changes: object) -> None:
        earlier, self._stored = self._stored, self._stored.model_copy(update=changes)
        if self._stored != earlier:
            with suppress(StorageError):
                self.save()
