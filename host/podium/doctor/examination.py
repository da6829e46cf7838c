"""Watches a Hub's boards for as long as it is fed, and says what is wrong with each. It has no clock and no I/O."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from podium.doctor.findings import RADIO_WARNINGS, Finding
from podium.doctor.watch import SensorWatch
from podium.family.kit import RUBBING_G
from podium.links import BoardHealth, BoardInfo, Hub, LinkError
from podium.tabletop.readings import Reading
from podium.tabletop.table import PODIUMS
from podium_fw.control import FIRMWARE

LEAST_COUNTS_PER_G = 365  # a weak 5 kg cell. An uncalibrated board reckons with a 1 kg one, the most sensitive in use

_SLOW_SPS = 40
_NOISY_G = 0.6  # a sound 5 kg cell gives 0.1 to 0.37 g, and the tracker is tested with 0.2 g more
_FLOATING_COUNTS = 20_000
_RESTLESS_G = 1  # a board's own estimate creeps past this when its input floats
_WILD_PER_S = 0.3
_DAMAGED_PER_S = 0.3
_CHECK_S = 10
_READER_FINDINGS = {"missing": "reader_missing", "no_field": "no_5v", "hung": "reader_hangs"}


@dataclass(frozen=True, slots=True)
class Checkup:
    board: BoardInfo
    findings: tuple[Finding, ...]
    noise_g: float | None = None  # until the board is calibrated, these two are what a 1 kg cell would give
    stuck_g: float | None = None  # None: nobody pressed and tugged the platform, so rubbing is untested
    read_a_tag: bool = False  # a reader that never sees one reports no fault, so until then it is untested

    @property
    def untested(self) -> tuple[str, ...]:
        """The parts that only a hand or a tag can test, and none has."""
        health = self.board.health
        if health is None or not self.board.online:
            return ()
        platform = health.sampling and self.stuck_g is None
        reader = health.has_reader and not (health.reader_fault or self.read_a_tag)
        return ("platform",) * platform + ("reader",) * reader


class Examination:
    def __init__(self, hub: Hub) -> None:
        self.watches: defaultdict[str, SensorWatch] = defaultdict(SensorWatch)  # by colour
        self._hub = hub
        self._first: dict[str, BoardInfo] = {}
        self._rested: set[str] = set()
        self._streaming: set[str] = set()

    def feed(self, reading: Reading) -> None:
        self.watches[reading.podium].feed(reading)

    def tick(self, now_ms: int) -> None:
        for board in self._hub.boards(now_ms):
            self._first.setdefault(board.id, board)
            if board.health and board.health.resting:
                self._rested.add(board.id)
            if board.health and board.playing:
                self.watches[board.colour].press.calibrated = board.health.calibrated
            if board.playing and board.id not in self._streaming:
                self._streaming.add(board.id)
                self._hub.stream(board.id, True, now_ms)

    def close(self, now_ms: int) -> None:
        """Stops the raw samples that `tick` asked for."""
        while self._streaming:
            with suppress(LinkError):  # it has joined another table meanwhile
                self._hub.stream(self._streaming.pop(), False, now_ms)

    def checkups(self, now_ms: int) -> list[Checkup]:
        return [self._checkup(board) for board in self._hub.boards(now_ms)]

    def missing(self, now_ms: int) -> list[Finding]:
        heard = self._hub.podiums(now_ms)
        return [Finding("no_podium", {"colour": colour}) for colour in PODIUMS if colour not in heard]

    def _checkup(self, board: BoardInfo) -> Checkup:
        health = board.health
        if health is None or not board.online:
            return Checkup(board, (Finding(board.problem or "offline"),))
        watch = self.watches[board.colour] if board.playing else SensorWatch()
        noise_counts = watch.noise_counts()
        if noise_counts is None:  # only a playing board's samples are handed on, so take the others' word
            noise_g = health.noise_mg / 1000
            floating = noise_g > _RESTLESS_G and board.id not in self._rested
        else:
            noise_g = noise_counts * 1000 / abs(health.counts_per_kg)
            floating = noise_counts > _FLOATING_COUNTS or noise_counts == 0
        findings = (
            *_membership(board, health),
            *_cell(health, noise_g, floating, watch.press.stuck_g),
            *_chips(health),
            *_wear(self._first.get(board.id, board), board, floating),
        )
        distinct = tuple({finding.code: finding for finding in findings}.values())
        return Checkup(board, distinct, noise_g, watch.press.stuck_g, watch.read_a_tag)


def health_findings(health: BoardHealth) -> list[Finding]:
    """What a single status shows for certain. Noise and rubbing take an Examination."""
    return [*_cell(health, noise_g=0, floating=False, stuck_g=None), *_chips(health)]


def on_a_5_kg_cell(grams: float, health: BoardHealth) -> float:
    """The most that an uncalibrated board's grams may really be."""
    return grams * abs(health.counts_per_kg) / 1000 / LEAST_COUNTS_PER_G


def _membership(board: BoardInfo, health: BoardHealth) -> Iterator[Finding]:
    if not board.adopted:
        yield Finding("not_adopted")
    elif not board.colour:
        yield Finding("no_colour")
    elif board.problem:
        yield Finding(board.problem, {"colour": board.colour})
    elif not health.calibrated:
        yield Finding("not_calibrated")
    if tuple(map(int, health.firmware.split("."))) < FIRMWARE:
        yield Finding("old_firmware", {"version": health.firmware})


def _cell(health: BoardHealth, noise_g: float, floating: bool, stuck_g: float | None) -> Iterator[Finding]:
    """The first of these would explain the others, so only it is named."""
    if not health.sampling:
        yield Finding("no_samples")
    elif health.saturated:
        yield Finding("cell_saturated")
    elif floating:
        yield Finding("cell_unplugged")
    elif noise_g > _NOISY_G:
        yield Finding("noisy", {"grams": round(noise_g, 2)})
    elif stuck_g is not None and stuck_g > RUBBING_G:
        yield Finding("rubbing", {"grams": round(stuck_g, 1)})
    elif not health.calibrated and on_a_5_kg_cell(noise_g, health) > _NOISY_G:
        yield Finding("maybe_noisy", {"grams": round(on_a_5_kg_cell(noise_g, health), 1)})


def _chips(health: BoardHealth) -> Iterator[Finding]:
    if 0 < health.samples_per_s < _SLOW_SPS:
        yield Finding("slow")
    if health.reader_fault in _READER_FINDINGS:
        yield Finding(_READER_FINDINGS[health.reader_fault])
    if health.radio_fault in RADIO_WARNINGS:
        yield Finding(health.radio_fault)


def _wear(first: BoardInfo, now: BoardInfo, floating: bool) -> Iterator[Finding]:
    """What the counters have added since the board was first seen."""
    seconds = max(_CHECK_S, (now.heard_ms - first.heard_ms) / 1000)
    if now.reboots > first.reboots:
        yield Finding("reboots")
    elif first.health and now.health:
        wild_samples = (now.health.wild_samples - first.health.wild_samples) & 0xFFFF
        if wild_samples > _WILD_PER_S * seconds and not (floating or now.health.saturated):
            yield Finding("spikes")
        if now.health.reader_resets != first.health.reader_resets and not now.health.reader_fault:
            yield Finding("reader_hangs")
    if now.gaps > first.gaps or now.damaged_frames - first.damaged_frames > _DAMAGED_PER_S * seconds:
        yield Finding("bad_link")
