"""Watches the weights for signs of a fall. It decides nothing: its odds are evidence for the worlds."""

from collections.abc import Mapping
from math import inf

from podium.tabletop.events import Clue, Evidence
from podium.tracker.clues import NAMES, STRUCK_ITSELF, Clues, Scene, measure
from podium.tracker.fall_model import Judge
from podium.tracker.ringing import Ringing
from podium.tracker.waveform import Waveform
from podium.tracker.worlds import DOUBT

_EVERY_MS = ((250, 35), (850, 200))  # (until so long after a motion, the time between looks)
_SHAKE_ALONE = 2.5  # the most that clues which are not telling can say
_MOST = 2 * DOUBT
_CLUES_KEPT = 4
_ALL_HEARD_MS = 125  # until every board has told of it, a shake of the table looks like a blow on one platform
_STEADYING_G = 8.0
_HOP_SHARE = 0.4  # a platform under blocks that only hop goes on bearing this much of them, on average
_LANDS_MS = (225, 500)  # after blocks have left a stack
_BOUNCES_MS = 150  # blocks in a hand may bear on a podium so long, and bounce off again
_LEAST_HIT_SHARE = 0.5  # of the weight in the air: a lighter blow only grazed the podium
_PLAIN_ODDS = 10.0  # these prove a fall at any time
_REBOUND_MS = 425  # blocks that bounce in a hand are back on the platform by then


class FallSigns:
    def __init__(self, waveforms: Mapping[str, Waveform], ringing: Ringing, judge: Judge) -> None:
        self._podiums, self._waveforms = list(waveforms), list(waveforms.values())
        self.ringing = ringing
        self.late_ms = 0  # the other podiums' word of a shake may be this far behind
        self.hit = False  # at the latest look, one platform had taken a blow that the blocks in the air could give
        self.knocked_ms = 0  # when a platform or the table last took a blow
        self._judge = judge
        self._looked_ms = -inf
        self._shake: tuple[int, float] | None = None  # counted as company once it is over, so as not to excuse itself

    def is_due(self, now_ms: int) -> bool:
        rested_ms = min([inf if waveform.slow else now_ms - waveform.sampled_ms for waveform in self._waveforms])
        self._note_company(now_ms)
        return any(rested_ms < until_ms and now_ms - self._looked_ms >= every_ms for until_ms, every_ms in _EVERY_MS)

    def look(self, scene: Scene, now_ms: int, to_beat: float) -> Evidence | None:
        """The evidence for a fall just now, if its odds are over `to_beat`."""
        self._looked_ms = now_ms
        clues = measure(self._waveforms, self.ringing, scene, now_ms)
        self.hit = clues is not None and self._is_hit(clues)
        if clues is None:
            return None
        self.knocked_ms = now_ms - round(clues.strike.since_strike_ms) if clues.source is None else self.knocked_ms
        felt = clues.source is not None or clues.struck is not None
        if not felt and not scene.held_g and clues.shake.shake_g and clues.setting.pressed_g < scene.small_g:
            began_ms, size_g = self._shake or (now_ms, 0.0)
            self._shake = (began_ms, max(size_g, clues.shake.shake_g))
        age_ms = clues.shedding.since_shed_ms if clues.source is not None else clues.strike.since_strike_ms
        odds = self._judge.odds(clues.values(), now_ms)
        odds = min(odds, _MOST if _is_telling(clues, odds) and age_ms >= self.late_ms else _SHAKE_ALONE)
        return self._evidence(clues, odds, now_ms) if odds > to_beat else None

    def _is_hit(self, clues: Clues) -> bool:
        alone = clues.struck is not None and clues.strike.since_strike_ms >= _ALL_HEARD_MS + self.late_ms
        return alone and clues.strike.strike_per_held > _LEAST_HIT_SHARE

    def _note_company(self, now_ms: int) -> None:
        if self._shake and now_ms - self._shake[0] > 900:
            self.ringing.shaken(now_ms, self._shake[1])
            self._shake = None

    def _evidence(self, clues: Clues, odds: float, now_ms: int) -> Evidence:
        values = dict(zip(NAMES, clues.values(), strict=True))
        added = sorted(self._judge.reasons(clues.values()).items(), key=lambda pair: -pair[1])[:_CLUES_KEPT]
        best = tuple(Clue(name, values[name], worth) for name, worth in added)
        if clues.source is not None and clues.shedding.stood_ms:
            at_ms, podium = now_ms - round(clues.shedding.since_shed_ms), self._podiums[clues.source]
            lost_g = clues.shedding.stack_lost_g  # the stack's own, which the shove that began it does not blur
            grams = lost_g if lost_g > clues.shedding.shed_g / 2 else clues.shedding.shed_g
            return Evidence("toppled", at_ms, podium, grams, odds, best)
        if clues.struck is not None:
            at_ms, podium = now_ms - round(clues.strike.since_strike_ms), self._podiums[clues.struck]
            return Evidence("struck", at_ms, podium, clues.strike.strike_peak_g, odds, best)
        at_ms = now_ms - min(500, round(clues.shake.since_shake_ms))
        return Evidence("rang", at_ms, None, clues.setting.held_g, odds, best)


def _is_telling(clues: Clues, odds: float) -> bool:
    """Whether these clues could prove a fall. An elbow can ring a table, and a blow may be the start of a set-down.

    Weight that eases off a stack and leaves more than the stack may be a steadying hand's, and so may the next blow.
    A hard bump of the table throws blocks up, and they land again. A stack whose weight is back is only ringing.
    Before blocks could have landed, they may yet be lifted. Long after, the sound may belong to a move under way.
    """
    shed, strike, held_g = clues.shedding, clues.strike, clues.setting.held_g
    struck = strike.strike_over_shake > STRUCK_ITSELF
    only_rings = shed.stack_lost_g > _STEADYING_G and max(shed.regained_share, shed.regained_mean_share) > 0.85
    stale = shed.since_shed_ms > _LANDS_MS[1] and max(shed.stack_lost_g, held_g) > _STEADYING_G
    timely = odds >= _PLAIN_ODDS or (shed.since_shed_ms >= _LANDS_MS[0] and not stale)
    stood = shed.stood_ms > (_BOUNCES_MS if held_g else 0)
    if stood and timely and not only_rings:
        return shed.stack_lost_g > -_STEADYING_G and (struck or shed.regained_mean_share < _HOP_SHARE)
    bounced_off = strike.since_touch_ms >= _REBOUND_MS and strike.strike_stayed_g < _STEADYING_G
    weighty = strike.strike_peak_g >= _LEAST_HIT_SHARE * held_g
    return struck and bounced_off and weighty and strike.strike_edge < 0.95
