import math
import random

import pytest

from podium_fw.scale import Scale
from podium_fw.sensed import Motion, Resting, Settled
from podium_fw.ticks import MASK, after, since

ZERO = 120_000


class Bench:
    def __init__(self, counts_per_g=2000, period_ms=12.5, noise_g=0.08, start_ms=0):
        self.counts_per_g, self.period_ms, self.noise_g, self.start_ms = counts_per_g, period_ms, noise_g, start_ms
        self.sent, self.t_ms, self.random = [], 0, random.Random(1)
        self.scale = Scale(lambda _, message: self.sent.append((self.t_ms, message)), ZERO, counts_per_g * 1000)

    def word(self, counts):
        self.t_ms += self.period_ms
        self.scale.sample((self.start_ms + round(self.t_ms)) & MASK, counts)

    def hold(self, grams, length_ms):
        """`grams` is a number, or a function of the time since this call."""
        for n in range(round(length_ms / self.period_ms)):
            true_g = grams(n * self.period_ms) if callable(grams) else grams
            self.word(ZERO + round(self.random.gauss(true_g, self.noise_g) * self.counts_per_g))

    def of(self, kind):
        return [message for _, message in self.sent if isinstance(message, kind)]

    def weights_g(self):
        return [round(message.weight_mg / 1000) for message in self.of(Settled)]


@pytest.mark.parametrize("counts_per_g", [2000, -1046, 375])
@pytest.mark.parametrize("start_ms", [0, MASK - 2050])
def test_a_step_settles_within_100_ms_at_its_weight(counts_per_g, start_ms):
    bench = Bench(counts_per_g, start_ms=start_ms)
    bench.hold(0, 2000)
    bench.hold(46, 1000)
    assert bench.weights_g() == [0, 46]
    t_ms, settled = [pair for pair in bench.sent if isinstance(pair[1], Settled)][-1]
    assert t_ms - 2000 <= 100
    assert settled.moved_ms == pytest.approx(75, abs=1)


def test_it_starts_with_a_stack_on_it_and_does_not_tare():
    bench = Bench()
    bench.hold(181, 500)
    assert bench.weights_g() == [181]


@pytest.mark.parametrize("sps", [10, 10.8, 72, 80, 92])
def test_the_rate_is_measured(sps):
    bench = Bench(period_ms=1000 / sps)
    bench.hold(0, 5000)
    bench.hold(30, 1000)
    assert bench.scale.period_us == pytest.approx(1e6 / sps, rel=0.03)
    assert bench.weights_g() == [0, 30]


@pytest.mark.parametrize(
    "words",
    [[-1], [0x7FFFFF], [-0x800000], [ZERO + 9000], [0x7FFFFF, -1], [0, 0], [0, -1, 0], [2 * ZERO, 2 * ZERO + 1]],
)
def test_spoiled_words_are_dropped(words):
    bench = Bench()
    bench.hold(0, 2000)
    bench.sent.clear()
    for word in words:
        bench.word(word)
    bench.hold(0, 400)
    assert bench.scale.wild_samples == len(words)
    assert not bench.of(Motion | Settled)


def test_the_briefest_real_blow_is_passed_on_whole():
    bench = Bench()
    bench.hold(0, 2000)
    for grams in (25, 400, 400, 25):
        bench.hold(grams, 12.5)
    bench.hold(0, 400)
    sent_g = [round(weight_mg / 1000) for motion in bench.of(Motion) for _, weight_mg in motion.samples]
    assert [grams for grams in sent_g if grams] == [25, 400, 400, 25]


def test_drift_is_followed_and_is_no_motion():
    bench = Bench()
    bench.hold(0, 1000)
    bench.sent.clear()
    bench.hold(lambda t_ms: 3 * t_ms / 60_000, 60_000)
    assert not bench.of(Motion)
    assert {message.moved_ms for message in bench.of(Settled)} == {0}
    assert bench.of(Resting)[-1].weight_mg == pytest.approx(3000, abs=100)


def test_every_sample_of_a_ringing_is_sent():
    bench = Bench()
    bench.hold(50, 2000)
    bench.sent.clear()
    bench.hold(lambda t_ms: 50 + 3 * math.cos(t_ms * 0.13), 500)
    bench.hold(50, 300)
    times_ms = [t - age_ms for t, message in bench.sent if isinstance(message, Motion) for age_ms, _ in message.samples]
    assert times_ms == pytest.approx([1987.5 + 12.5 * n for n in range(len(times_ms))], abs=1)
    assert len(times_ms) >= 42
    assert bench.weights_g() == [50]


def test_a_trembling_hand_is_not_a_weight():
    bench = Bench()
    bench.hold(0, 2000)
    bench.hold(lambda t_ms: 60 + 4 * math.sin(t_ms * 0.055), 2500)
    assert bench.weights_g() == [0]


def test_a_noisy_supply_still_comes_to_rest_and_is_measured():
    bench = Bench(noise_g=2.0)
    bench.hold(100, 20_000)
    assert bench.scale.resting
    assert bench.scale.noise_mg == pytest.approx(2000, rel=0.3)


def test_a_saturated_cell_gives_no_weight():
    bench = Bench()
    for _ in range(100):
        bench.word(0x7FFFFF)
    assert bench.scale.saturated
    assert not bench.of(Settled)


def test_tick_arithmetic_wraps():
    assert since(5, MASK - 4) == 10
    assert since(MASK - 4, 5) == -10
    assert after(MASK - 4, 10) == 5
