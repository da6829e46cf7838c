"""Tares the three scales, and calibrates each with a known weight."""

from dataclasses import replace
from functools import partial
from typing import Literal

from pydantic import Field

from podium.links import BoardHealth, SentCommand
from podium.messages import Action, View
from podium.messages.kinds import Podium
from podium.setup.context import Procedure, Query, SetupAction, SetupContext, Unconfirmed
from podium.setup.readiness import AGREE_SHARE
from podium.text.errors import Refused

KNOWN_G = (20, 1000)
_COUNTS_PER_KG = (150_000, 12_000_000)  # from a 10 kg bar to a 200 g one
_LEAST_COUNTS = 6000  # under 20 g on a 5 kg cell, and over what friction holds back on a 1 kg one
_AVERAGED_MS = 400  # the weight at which a platform settles is that of only a few samples
_LIKELY_CHANGE = 0.2  # of a scale that was calibrated before; two miscounted coins in ten


class TareAll(SetupAction):
    do: Literal["tare_all"] = "tare_all"


class Calibrate(SetupAction):
    do: Literal["calibrate"] = "calibrate"
    podium: Podium
    grams: float = Field(ge=KNOWN_G[0], le=KNOWN_G[1])


class CalibrationPage(View):
    tared: list[str]
    fresh: list[str]


class CalibrationStep(Procedure):
    actions = (TareAll, Calibrate)

    def __init__(self, context: SetupContext) -> None:
        super().__init__(context)
        self._tares: dict[str, SentCommand] = {}
        self._calibrations: dict[str, SentCommand] = {}

    @property
    def _tared(self) -> list[str]:
        """None of them, until all that were asked have obeyed."""
        return list(self._tares) if all(request.result == "done" for request in self._tares.values()) else []

    def act(self, action: Action, now_ms: int) -> None:
        match action:
            case TareAll():
                boards = self.context.hub.podiums(now_ms)
                self.context.once_empty([boards[each] for each in self.context.online(now_ms)], self._tare, now_ms)
            case Calibrate():
                if action.podium not in self._tared:
                    raise Refused("bad_request", field="podium")
                self._weigh(action.podium, action.grams, now_ms)

    def view(self, now_ms: int) -> CalibrationPage:
        fresh = [podium for podium, request in self._calibrations.items() if request.result == "done"]
        return CalibrationPage(tared=self._tared, fresh=fresh)

    def _tare(self, now_ms: int) -> None:
        online = self.context.online(now_ms)  # a builder tries the first podium before making the others
        if not online:
            raise Refused("setup_offline")
        self._tares = {podium: self.context.hub.tare(podium, now_ms) for podium in online}
        self.context.requests += self._tares.values()

    def _weigh(self, podium: str, known_g: float, now_ms: int) -> None:
        """It is judged in counts, since an uncalibrated board's grams may be five times too small."""
        health, gauge = self.context.health(podium, now_ms), self.context.gauges[podium]
        if gauge.weight_g is None or gauge.steady_ms < _AVERAGED_MS:
            raise Refused("setup_moving")
        felt_g = gauge.weight_g - gauge.drift_g
        counts_per_kg = round(health.counts_per_kg * felt_g / known_g)
        least, most = _COUNTS_PER_KG
        if abs(counts_per_kg) < max(least, _LEAST_COUNTS * 1000 / known_g):
            raise Refused("setup_too_light")
        if abs(counts_per_kg) > most:
            raise Refused("setup_too_heavy")
        zero_counts = health.zero_counts + round(health.counts_per_kg * gauge.drift_g / 1000)
        calibrate = partial(self._calibrate, podium, zero_counts, counts_per_kg)
        if health.calibrated and _change(health, counts_per_kg) > _LIKELY_CHANGE:
            self.context.unconfirmed = Unconfirmed(Query(kind="other_weight", podium=podium, grams=felt_g), calibrate)
        else:
            calibrate(now_ms)

    def _calibrate(self, podium: str, zero_counts: int, counts_per_kg: int, now_ms: int) -> None:
        context, health = self.context, self.context.health(podium, now_ms)
        if context.kit.on_trust and (not health.calibrated or _change(health, counts_per_kg) > AGREE_SHARE):
            context.keep(replace(context.kit, on_trust=False))
        self._calibrations[podium] = context.calibrate(podium, zero_counts, counts_per_kg, now_ms)


def _change(health: BoardHealth, counts_per_kg: int) -> float:
    return abs(counts_per_kg / health.counts_per_kg - 1)
