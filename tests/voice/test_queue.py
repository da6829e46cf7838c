"""The order in which lines are spoken and shown, whoever speaks them."""

from podium.voice.captions import Captions
from podium.voice.queue import STALE_MS, LineQueue, QueuedLine


class Table:
    """A queue, a clock, and a voice that ends a line when it is told to."""

    def __init__(self):
        self.queue, self.now_ms = LineQueue(), 0
        self.heard, self.broken_off, self.busy = [], [], False

    def prepare(self, texts):
        return True

    def begin(self, text, now_ms):
        self.heard.append(text)
        self.busy = True

    def keep_speaking(self, now_ms):
        return self.busy

    def stop(self):
        self.broken_off.append(self.heard[-1])

    def step(self, *texts, holds=None, topical=True):
        """A line's first word is its topic."""
        self.now_ms += 1
        for text in texts:
            self.queue.add(QueuedLine({"en": text}, text.split()[0] if topical else None, self.now_ms, lambda: holds))
        self.wait(0)

    def wait(self, length_ms):
        self.now_ms += length_ms
        self.queue.tick(self, "en", self.now_ms)

    def hear_out(self):
        for _ in range(5):
            self.busy = False
            self.wait(0)
        return self.heard


def test_lines_are_spoken_one_at_a_time_and_a_later_one_replaces_an_unspoken_one_on_its_topic():
    table = Table()
    table.step("verdict bravo", "verdict two cards", "turn Ana")
    table.step("turn Ben")
    assert table.heard == ["verdict bravo"]
    assert table.hear_out() == ["verdict bravo", "verdict two cards", "turn Ben"]


def test_a_line_with_no_topic_is_cut_short_by_the_next_step():
    table = Table()
    table.step("That makes 1", "Ana, your turn", topical=False)
    table.step("Ana: nose!", topical=False)
    assert (table.hear_out(), table.broken_off) == (["That makes 1", "Ana: nose!"], ["That makes 1"])


def test_a_penalty_breaks_a_line_off_and_whose_fall_it_was_is_told_after_the_longest_sound():
    table = Table()
    table.step("turn Ana")
    table.queue.give_way("penalty", 15_000, table.now_ms)
    table.step("fall Ana")
    table.wait(14_900)
    assert table.heard == table.broken_off == ["turn Ana"]
    table.wait(100)
    assert table.heard == ["turn Ana", "fall Ana"]


def test_a_jingle_holds_a_line_back_only_for_a_moment():
    table = Table()
    table.queue.give_way("jingle-star", 1200, table.now_ms)
    table.step("turn Ana")
    assert table.heard == []
    table.wait(150)
    assert table.heard == ["turn Ana"]


def test_a_line_is_dropped_when_it_is_old_or_untrue_and_kept_while_it_is_known_to_be_true():
    table = Table()
    table.step("first", "verdict old")
    table.step("turn true", holds=True)
    table.wait(STALE_MS + 1)
    table.step("question answered", holds=False)
    assert table.hear_out() == ["first", "turn true"]


def test_a_correction_cancels_what_is_being_said_and_all_that_waits():
    table = Table()
    table.step("fall Ana", "turn Ben")
    table.queue.hush()
    assert table.hear_out() == table.broken_off == ["fall Ana"]


def test_the_captions_lose_what_is_stale_and_lose_a_steps_lines_together():
    captions = Captions()

    def shown_after(*lines, now_ms=10):
        for t_ms, topic, text in lines:
            captions.add(QueuedLine({"en": text}, topic, t_ms))
        return " ".join(line["en"] for line in captions.shown(now_ms))

    lines = (1, "verdict", "Not yet."), (1, "verdict", "It rests."), (2, "turn", "Ana."), (3, "turn", "Ben.")
    assert shown_after(*lines) == "Not yet. It rests. Ben."
    assert shown_after((4, "question", "Lion?"), (4, "question", "Hold for yes.")) == "Lion? Hold for yes."
    captions.clear()
    assert shown_after((5, "turn", "Max is next."), (6, "verdict", "Zoé has one card.")) == "Zoé has one card."
    assert shown_after((7, "turn", "Ana.")) == "Zoé has one card. Ana."
    assert shown_after(now_ms=15_000) == "Ana."
