"""Measures what tells a fall from all else, in the last second of the three weights.

The size of a spike says little: a firm set-down hits harder than a fall. But a hand grips before it lifts, takes the
weight smoothly and leaves the platform quiet, while a toppling block slides off untouched and then hits something.
Blocks lost from a hand strike a platform and do not stay, or ring the table in proportion to their weight.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import mul, sub
from typing import NamedTuple

from podium.tracker.ringing import Ringing
from podium.tracker.waveform import KEPT, PERIOD_MS, Wave, Waveform

_LATELY = 44  # samples: from leaving the highest stack to hitting the table, with time to hear it
_LAST_BLOW = 76  # if all has been quiet since, a blow is judged for this long: whatever gave it has not come back
_STOOD = b"\1" * 6  # weight that stays for fewer samples was a blow, not a block
_NEVER_MS = 20_000
STRUCK_ITSELF = 4  # times the table's own shaking


@dataclass(frozen=True, slots=True)
class Scene:
    """What the tracker believes while the clues are measured."""

    small_g: float  # less than this is no block
    held_g: float
    held_count: int
    lifted_ms: int | None
    placed_ms: int | None


class Shedding(NamedTuple):
    """The podium that has lost most."""

    shed_g: float = 0.0  # what it bore and then did not
    since_shed_ms: float = 2000.0
    stood_ms: float = 0.0  # how long that weight had been there
    grip_g: float = 0.0  # the press just before: fingers closing
    grip_ms: float = 0.0  # how long that press lasted: fingers take their time, and a knock does not
    touched_ms: float = 0.0  # from the first stir to the weight being gone
    touch_roughness: float = 0.0  # the chatter over that time
    shed_ms: float = 0.0  # from nearly all of it to nearly none
    shed_steepness: float = 0.0  # the most in one sample, as a share
    shed_tail: float = 0.0  # the last third's time, as a share: a hand eases off, and a block tips ever faster
    shed_roughness: float = 0.0  # sliding and rocking chatter; a hand does not
    landing_jolt: float = 0.0  # the blow with which that weight had come
    rebound_g: float = 0.0  # a blow on the same platform after the weight had gone
    rebound_share: float = 0.0
    flight_ms: float = 0.0  # until that blow
    rebound_ms: float = 0.0  # how long weight was back: a blow is brief, a set-down lasts
    bounces: float = 0.0
    regained_share: float = 0.0  # what is back on the platform by now
    regained_mean_share: float = 0.0  # and on average since: a stack that only rocks loses nothing
    stack_g: float = 0.0  # a block takes longer to fall from a tall one
    stack_lost_g: float = 0.0  # under the believed stack; negative if only added weight went
    below_empty_g: float = 0.0  # no block can do that: the cell is at fault
    ring_before_g: float = 0.0  # the quieter other podium, before the weight went
    ring_after_g: float = 0.0  # and after: lifting never rings the table
    ring_rise: float = 0.0
    ring_per_shed: float = 0.0  # against what this table does for such a weight
    ring_over_own: float = 0.0  # the table cannot shake the others and spare this one
    next_door_g: float = 0.0  # a blow on another platform after the weight had gone


class Strike(NamedTuple):
    """The platform that was jolted most."""

    strike_g: float
    since_strike_ms: float
    strike_peak_g: float
    strike_ms: float  # how long it bore weight
    strike_over_shake: float  # large if it was hit itself, and did not only ride the table
    strike_per_held: float
    strike_before_g: float  # what pressed on it just before: a hand
    strike_stayed_g: float
    stayed_per_held: float  # 1 for a set-down
    strike_bounces: float  # fresh jolts after the first
    strike_fade: float  # how much of the jolt is left by now
    strike_edge: float  # the largest change in one sample, as a share of the range: near 1 only for a wiring fault
    strike_noise_g: float  # the usual jolt over the whole second
    strike_impulse: float  # of the first blow, in g ms: what struck, times its speed
    strike_mean_g: float  # what it has borne since then
    since_touch_ms: float  # since it last bore anything: blocks that bounce in a hand are soon back
    ring_alone_g: float  # the table rang afresh while this platform took no blow: something landed beside it


class Shake(NamedTuple):
    """The table, as the middle one of the three podiums feels it."""

    shake_g: float
    swing_g: float
    since_shake_ms: float
    shake_rise_ms: float  # blocks land one after another; an elbow is one blow
    shake_before_g: float  # company that was drumming already
    shake_evenness: float
    shake_fade: float
    shake_renewed: float  # ringing only dies away, so a rise is a bounce
    shake_pitch: float  # each sample's likeness to the next: the chip's filter passes less of a stiff table
    shake_per_held: float  # blocks fall from hand height, so their blow goes with their weight
    swing_per_held: float
    shake_over_company: float


class Setting(NamedTuple):
    held_g: float
    held_count: float
    since_lift_ms: float
    since_set_down_ms: float
    missing_g: float  # in the air or gone, all podiums together
    pressed_g: float  # the most that any podium bears over its stack
    table_echo: float
    table_unrest: float


NAMES = Shedding._fields + Strike._fields + Shake._fields + Setting._fields


class Clues(NamedTuple):
    shedding: Shedding
    strike: Strike
    shake: Shake
    setting: Setting
    source: int | None  # the index of the podium that shed weight
    struck: int | None  # and of the one that was hit

    def values(self) -> tuple[float, ...]:
        return (*self.shedding, *self.strike, *self.shake, *self.setting)


def measure(waveforms: Sequence[Waveform], ringing: Ringing, scene: Scene, now_ms: int) -> Clues | None:
    """None if nothing has happened that a fall could be behind."""
    waves = [waveform.wave(now_ms) for waveform in waveforms]
    jolts_g = [max(wave.jolts[-_LATELY:]) for wave in waves]
    rings_g = _rings_g(jolts_g, waveforms)
    offsets_g = [waveform.offset_g() for waveform in waveforms]
    shed_g, source, low_at = max(
        _loss(wave, waveform, at) for at, (wave, waveform) in enumerate(zip(waves, waveforms, strict=True))
    )
    shed, hit = shed_g > scene.small_g, max(jolts_g) > 0.3 * scene.small_g
    blows_g = [max(wave.jolts[-_LAST_BLOW:]) for wave in waves]
    late = not shed and max(blows_g) > max(scene.small_g, 5 * max(jolts_g))
    if not (shed or rings_g[1] > 0 or hit or late) or (not shed and _only_pressed(waves, waveforms, scene)):
        return None
    setting = Setting(
        scene.held_g,
        scene.held_count,
        _age_ms(scene.lifted_ms, now_ms),
        _age_ms(scene.placed_ms, now_ms),
        scene.held_g - sum(offsets_g),
        max(offsets_g),
        ringing.echo,
        ringing.unrest_at(now_ms),
    )
    strike, struck = _strike(waves, waveforms, *((blows_g, _LAST_BLOW) if late else (jolts_g, _LATELY)), scene)
    return Clues(
        _shedding(waves, waveforms, source, low_at, shed_g, scene, setting.table_echo) if shed else Shedding(),
        strike,
        _shake(waves, waveforms, rings_g, scene.held_g, ringing),
        setting,
        source if shed else None,
        struck if (hit or late) and strike.strike_over_shake > STRUCK_ITSELF else None,
    )


def _rings_g(jolts_g: Sequence[float], waveforms: Sequence[Waveform]) -> list[float]:
    """As a bare platform would feel them, least first."""
    return sorted(max(0.0, jolt_g - 2 * w.noise_g) * w.bareness for jolt_g, w in zip(jolts_g, waveforms, strict=True))


def _age_ms(t_ms: int | None, now_ms: int) -> float:
    return _NEVER_MS if t_ms is None else min(_NEVER_MS, now_ms - t_ms)


def _lows_g(wave: Wave) -> list[float]:
    """The latest weights, without the troughs of a ring so quick that it swings with every sample."""
    return list(map(max, wave.borne[-_LATELY - 1 :], wave.borne[-_LATELY:]))


def _loss(wave: Wave, waveform: Waveform, index: int) -> tuple[float, int, int]:
    """How much weight has lately gone, leaving no more than the believed stack, and where its low point is."""
    lately = _lows_g(wave)
    low_g = min(lately)
    low_at = KEPT - 1 - lately[::-1].index(low_g)
    if low_g - waveform.level_g > 0.5 * (max(lately) - waveform.level_g):
        return 0.0, index, low_at
    return sorted(wave.borne[max(0, low_at - 60) : low_at])[-4] - low_g, index, low_at


def _only_pressed(waves: Sequence[Wave], waveforms: Sequence[Waveform], scene: Scene) -> bool:
    """With empty hands, a podium that has borne more than its stack all this while is being built on or leant on."""
    pressed = (min(w.borne[-20:]) - t.level_g > scene.small_g for w, t in zip(waves, waveforms, strict=True))
    return not scene.held_g and any(pressed)


def _shedding(
    waves: Sequence[Wave],
    waveforms: Sequence[Waveform],
    source: int,
    low_at: int,
    shed_g: float,
    scene: Scene,
    echo: float,
) -> Shedding:
    (grams, borne, jolts), waveform = waves[source], waveforms[source]
    low_g = sorted(_lows_g(waves[source]))[1]
    mark_g = low_g + max(scene.small_g, 0.15 * shed_g)
    above = bytes([weight_g > mark_g for weight_g in grams])
    stood_at = above.rfind(_STOOD, 0, low_at)
    if stood_at < 0:
        return Shedding(shed_g)
    left = min(KEPT - 1, stood_at + len(_STOOD))
    came = above.rfind(b"\0", 0, stood_at) + 1
    before, after = grams[max(came, left - 36) : left], grams[left:]
    was_g = max(scene.small_g, sorted(before)[len(before) // 3 if came else len(before) // 2] - low_g)
    was_g = max(was_g, min(waveform.level_g, max(before)) - low_g)
    shed_samples, tail_samples = (_samples_under(before, low_g + share * was_g) for share in (0.9, 0.45))
    stir_g = 1.5 + 4 * waveform.noise_g
    touched = next((at for at in range(came, left) if abs(grams[at] - low_g - was_g) > stir_g), left)
    rebound_g = max(after) - low_g
    others = _others(waves, waveforms, source)
    rings_before_g = [max(each[max(0, left - 20) : left - 2]) * other.bareness for each, other in others]
    rings_after_g = [max(0.0, max(each[left - 2 :]) - 2 * other.noise_g) * other.bareness for each, other in others]
    ring_g = min(rings_after_g)
    return Shedding(
        shed_g,
        (KEPT - left) * PERIOD_MS,
        (left - came) * PERIOD_MS if came else 2000.0,
        max(before) - low_g - was_g,
        sum([weight_g > low_g + was_g + stir_g for weight_g in before]) * PERIOD_MS,
        (left - touched) * PERIOD_MS,
        sum(jolts[touched:left]) / (left - touched + 1) / was_g,
        shed_samples * PERIOD_MS,
        max(map(sub, grams[max(0, left - 16) : left], grams[max(0, left - 16) + 1 : left + 1])) / was_g,
        tail_samples / (shed_samples + 1),
        sum(jolts[max(came + 5, left - 12) : left + 1]) / was_g,
        max(jolts[came : came + 8]) / was_g if came else 0.0,
        rebound_g,
        rebound_g / was_g,
        after.index(max(after)) * PERIOD_MS,
        above.count(1, left) * PERIOD_MS,
        above.count(b"\0\1", left),
        (borne[-1] - low_g) / was_g,
        (sum(after) / len(after) - low_g) / was_g,
        waveform.load_g,
        waveform.level_g - low_g,
        waveform.level_g - waveform.load_g - low_g,
        min(rings_before_g),
        ring_g,
        (ring_g + 0.1) / (min(rings_before_g) + 0.1),
        ring_g / (echo * was_g),
        ring_g / (max(jolts[min(KEPT - 1, left + 4) :]) * waveform.bareness + 0.1),
        max(rings_after_g),
    )


def _samples_under(grams: list[float], mark_g: float) -> int:
    return next((count for count, weight_g in enumerate(reversed(grams)) if weight_g >= mark_g), len(grams))


def _others(waves: Sequence[Wave], waveforms: Sequence[Waveform], index: int) -> list[tuple[list[float], Waveform]]:
    """The jolts of the two other podiums."""
    return [(waves[at].jolts, waveforms[at]) for at in range(len(waves)) if at != index]


def _strike(
    waves: Sequence[Wave], waveforms: Sequence[Waveform], jolts_g: list[float], count: int, scene: Scene
) -> tuple[Strike, int]:
    """`jolts_g` are the largest in the last `count` samples. The number is the index of that platform."""
    struck, ring_g = jolts_g.index(max(jolts_g)), _rings_g(jolts_g, waveforms)[0]
    (grams, borne, jolts), waveform, strike_g = waves[struck], waveforms[struck], max(jolts_g) + 0.01
    at = next((at for at in range(KEPT - count, KEPT) if jolts[at] > 0.3 * strike_g), KEPT - 1)
    base_g, since, stayed_g = borne[at - 1], grams[at - 3 :], borne[-1] - waveform.level_g
    peak_g, held_g = max(since) - base_g, scene.held_g or 1000.0
    loud = bytes([jolt_g > 0.25 * strike_g for jolt_g in jolts[at:]])
    touched = bytes([weight_g > base_g + max(scene.small_g, 0.15 * peak_g) for weight_g in since])
    others = [(each, other.bareness) for each, other in _others(waves, waveforms, struck)]
    rings_g = [min([max(each[start : start + 4]) * bare for each, bare in others]) for start in range(at, KEPT, 4)]
    alone_g = (
        rings_g[step] - rings_g[step - 1]
        for step in range(2, len(rings_g))
        if max(grams[at + 4 * step - 3 : at + 4 * step + 4]) - borne[-1] < scene.small_g + 8 * rings_g[step]
    )
    return Strike(
        strike_g,
        (KEPT - at) * PERIOD_MS,
        peak_g,
        sum([weight_g > base_g + scene.small_g for weight_g in since]) * PERIOD_MS,
        strike_g * waveform.bareness / (ring_g + 0.2),
        peak_g / held_g,
        base_g - waveform.level_g,
        stayed_g,
        stayed_g / held_g,
        loud.count(b"\0\0\1"),
        max(jolts[-4:]) / strike_g,
        max(map(abs, map(sub, since[1:], since))) / (max(since) - min(since) + 0.5),
        sorted(jolts)[KEPT // 2],
        sum([weight_g - base_g for weight_g in since[:8]]) * PERIOD_MS,
        sum(since) / len(since) - base_g,
        (len(touched) - 1 - touched.rfind(1)) * PERIOD_MS,
        max(alone_g, default=0.0),
    ), struck


def _shake(
    waves: Sequence[Wave], waveforms: Sequence[Waveform], rings_g: list[float], held_g: float, ringing: Ringing
) -> Shake:
    ranked = sorted(
        zip(waves, waveforms, strict=True), key=lambda pair: max(pair[0].jolts[-_LATELY:]) * pair[1].bareness
    )
    (grams, borne, jolts), waveform = ranked[1]
    jolt_g = max(jolts[-_LATELY:])
    if not rings_g[1]:
        return Shake(0.0, 0.0, 2000.0, *(0.0,) * 9)
    at = next(at for at in range(KEPT - _LATELY, KEPT) if jolts[at] >= 0.35 * jolt_g)
    since = [weight_g - borne[at - 4] for weight_g in grams[at - 2 :]]
    swing_g = (max(since) - min(since)) / 2 * waveform.bareness
    envelope = [max(jolts[start : start + 4]) + 2 * waveform.noise_g + 0.01 for start in range(at, KEPT, 4)]
    fallen_g = held_g or 50.0
    return Shake(
        rings_g[1],
        swing_g,
        (KEPT - at) * PERIOD_MS,
        (jolts.index(jolt_g, at) - at) * PERIOD_MS,
        max(jolts[: at - 3]) * waveform.bareness,
        rings_g[0] / rings_g[2],
        envelope[-1] / max(envelope),
        max(map(float.__truediv__, envelope[2:], envelope[1:]), default=0.0),
        sum(map(mul, since[1:], since)) / (sum(map(mul, since, since)) + 0.01),
        rings_g[1] / (ringing.echo * fallen_g),
        swing_g / fallen_g,
        rings_g[1] / ringing.unrest_g,
    )
