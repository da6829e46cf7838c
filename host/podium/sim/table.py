"""A table of three podiums and nine blocks: gestures in, sensor signals out, and the truth for whoever asks.

A gesture changes the truth at once, and its signals wait their turn behind those of earlier gestures.
So however fast gestures are asked for, the sensors feel movements that a hand could make.
"""

from collections.abc import Iterable
from dataclasses import replace

from podium.family.kit import Kit, TaggedCard
from podium.games.registry import deck_formats
from podium.sim.cell import Sample
from podium.sim.conditions import Build, Conditions
from podium.sim.physics import Physics
from podium.sim.pieces import BANK_CARD_UID, CARD_G, tag_uid, taught_grams
from podium.sim.reader import CLOSE, Poll
from podium.tabletop.readings import Block
from podium.tabletop.table import CHARACTERS, PODIUMS, Stack, Table
from podium.text.errors import Refused

_WARM_UP_MS = 600  # the boards find their first weight before anything moves
_REACH_MS = 250  # between one gesture and the next
_CARRY_MS = 200  # more, before blocks in the air come down
_ASIDE_MS = 1200  # to put blocks down beside the podiums, and let go of them
_SHOW_MS = 800
_BOXED_CARDS = tuple(TaggedCard(game, str(number)) for game in deck_formats() for number in range(1, 49))


def _require(possible: bool, why: str) -> None:
    if not possible:
        raise Refused("sim_impossible", why=why)


class SimTable:
    def __init__(
        self, seed: int = 0, conditions: Conditions | None = None, start: Table | None = None, now_ms: int = 0
    ) -> None:
        self.conditions = conditions or Conditions()
        self.fall_ms: int | None = None
        self._seed = seed
        self._ballasted_g: dict[str, float] = {}
        self.lay_out(start or Table(), now_ms)

    def lay_out(self, table: Table, now_ms: int) -> None:
        """The blocks stand so at once, by no gesture, and nothing else is on the podiums."""
        self.truth = table
        self.hand_from: str | None = None
        self.loose: dict[str, Stack] = {}  # fallen blocks that lie on a platform
        self.objects_g: dict[str, float] = {}
        self.cards: dict[str, TaggedCard] = {}
        self.now_ms = self.busy_until_ms = now_ms
        self._hands: dict[int, Stack] = {}
        self._next_ms: float = now_ms + _WARM_UP_MS
        loads_g = {podium: self._grams(stack) for podium, stack in self.truth.items()}
        self._physics = Physics(self._seed, self.conditions, loads_g, now_ms)
        for podium, stack in self.truth.items():
            self._stand_tags(now_ms, stack, podium, 1)
        self._leave_tags(now_ms, self.spare)
        if self.conditions.bank_card:
            self._physics.readers[PODIUMS[0]].expose(now_ms, BANK_CARD_UID, 0.6)

    @property
    def in_hand(self) -> Stack:
        return sum(self._hands.values(), ())

    @property
    def spare(self) -> Stack:
        """The blocks that lie around the podiums."""
        used = self.truth.blocks() + self.in_hand + sum(self.loose.values(), ())
        return tuple(block for block in CHARACTERS if block not in used)

    @property
    def busy(self) -> bool:
        """Whether some gesture is still to be felt."""
        return self.now_ms < self.busy_until_ms

    def kit(self, cards: Iterable[TaggedCard] = _BOXED_CARDS) -> Kit:
        """What set-up would have stored. By default, cards 1 to 48 of both games bear tags."""
        blocks = {
            name: Block(self._uid(name).hex().upper(), taught_grams(name, self.conditions)) for name in CHARACTERS
        }
        if self.conditions.weight_only:
            return Kit({name: Block("", block.grams) for name, block in blocks.items()}, on_trust=True)
        return Kit(blocks, {self._uid(*card).hex().upper(): card for card in cards}, on_trust=True)

    def calibration(self, podium: str) -> tuple[int, int]:
        """Zero in counts, and counts per kilogram."""
        cell = self._physics.cells[podium]
        return cell.zero_counts, round(cell.counts_per_g * 1000)

    def advance(self, now_ms: int) -> list[Sample | Poll]:
        """All that the chips gave since the last call, in time order."""
        self.now_ms = now_ms
        return self._physics.advance(now_ms)

    def skip(self, now_ms: int) -> None:
        """Lets time pass unsampled."""
        self.now_ms = now_ms
        for podium in PODIUMS:
            self._physics.cells[podium].next_ms = self._physics.readers[podium].next_ms = now_ms

    def wait(self, length_ms: int) -> None:
        self._finish(self._begin() + length_ms)

    def hurry(self, by_ms: int) -> None:
        """The next gesture begins this long before the last one ends."""
        self._next_ms = self.busy_until_ms - by_ms

    def take(self, *blocks: str, hand: int = 0) -> None:
        """Picks up spare blocks, bottom one first."""
        _require(hand not in self._hands, "the hand is full")
        _require(0 < len(set(blocks) & set(self.spare)) == len(blocks), "that block is not lying spare")
        self._hands[hand] = blocks
        self.hand_from = None
        for block in blocks:
            self._physics.hide_tag(self._begin(), self._uid(block))

    def ballast(self, block: str, grams: float) -> None:
        """It weighs that from now on."""
        _require(block in self.spare, "that block is not lying spare")
        self._ballasted_g[block] = grams

    def unbox(self, twins: bool) -> None:
        """Empty podiums, and a new set of blocks."""
        self.clear()
        self.conditions = replace(self.conditions, twins=twins)
        self._ballasted_g.clear()

    def refit(self, podium: str, build: Build) -> None:
        """The builder has opened that podium, and its load cell now behaves so."""
        self.conditions = replace(self.conditions, builds={**self.conditions.builds, podium: build})
        self._physics.cells[podium].refit(build)

    def lift(self, podium: str, count: int, hand: int = 0) -> None:
        _require(hand not in self._hands, "the hand is full")
        blocks = self._hands[hand] = self._unstack(podium, count)
        self.hand_from = podium
        end_ms = self._physics.lift(self._begin(), podium, self._grams(blocks))
        for block in blocks:
            self._physics.hide_tag(end_ms + 100, self._uid(block))
        self._finish(end_ms)

    def set_down(self, podium: str, hand: int = 0, gently: bool = False) -> None:
        blocks = self._let_go(hand)
        touch_ms = self._begin() + _CARRY_MS
        self._stand_tags(touch_ms - 120, blocks, podium, len(self.truth[podium]) + 1)
        self.truth = self.truth.with_stack(podium, self.truth[podium] + blocks)
        touch = self._physics.lay if gently else self._physics.set_down
        self._finish(touch(touch_ms, podium, self._grams(blocks)))

    def set_down_gently(self, podium: str) -> None:
        self.set_down(podium, gently=True)

    def place(self, block: str, podium: str) -> None:
        self.take(block)
        self.set_down(podium)

    def move(self, source: str, count: int, target: str) -> None:
        self.lift(source, count)
        self.set_down(target)

    def put_aside(self, hand: int = 0) -> None:
        self._leave_tags(self._begin(), self._let_go(hand))
        self._next_ms = self._begin() + _ASIDE_MS

    def topple(self, podium: str, count: int, lands_on: str | None = None, after_ms: int = 0) -> None:
        """The top `count` blocks fall, no sooner than `after_ms` after the last gesture.

        With `lands_on`, the topmost comes to lie on that podium's platform.
        """
        blocks = self._unstack(podium, count)
        begin_ms = max(self._begin(), self.busy_until_ms + after_ms)
        self._fall(self._physics.tip(begin_ms, podium, self._grams(blocks)), blocks, lands_on)

    def drop(self, lands_on: str | None = None, hand: int = 0) -> None:
        self._fall(self._begin() + _CARRY_MS, self._let_go(hand), lands_on)

    def bump(self, strength: float = 1.0) -> None:
        self._finish(self._physics.bump(self._begin(), strength))

    def rest_hand(self, podium: str, length_ms: int) -> None:
        self._finish(self._physics.press(self._begin(), podium, length_ms))

    def press_and_tug(self, podium: str) -> None:
        self._finish(self._physics.press_and_tug(self._begin(), podium))

    def tap(self, podium: str) -> None:
        self._finish(self._physics.tap(self._begin(), podium))

    def put_object(self, podium: str, grams: float) -> None:
        """Coins, a known weight, a cup: anything with no tag."""
        self.objects_g[podium] = self.objects_g.get(podium, 0) + grams
        self._finish(self._physics.set_down(self._begin(), podium, grams))

    def remove_object(self, podium: str) -> None:
        _require(podium in self.objects_g, "nothing lies there")
        self._finish(self._physics.lift(self._begin(), podium, self.objects_g.pop(podium)))

    def lay_card(self, podium: str, game: str, card_id: str) -> None:
        """Takes the place of a card that lies there, and takes this one from wherever it lay."""
        card = TaggedCard(game, card_id)
        for other in [other for other, lying in self.cards.items() if other == podium or lying == card]:
            self.remove_card(other)
        self.cards[podium] = card
        self._physics.stand_tag(self._begin(), self._uid(*card), podium, 1)
        self._finish(self._physics.lay(self._begin(), podium, CARD_G) + _SHOW_MS)

    def remove_card(self, podium: str) -> None:
        _require(podium in self.cards, "no card lies there")
        end_ms = self._physics.lay(self._begin(), podium, -CARD_G)
        self._physics.hide_tag(end_ms, self._uid(*self.cards.pop(podium)))
        self._finish(end_ms + _SHOW_MS)

    def show_card(self, podium: str, game: str, card_id: str) -> None:
        """Holds a tagged card near the reader, touching nothing."""
        self._show(podium, self._uid(game, card_id))

    def wave(self, podium: str) -> None:
        """Passes the lowest block in hand by the reader."""
        _require(bool(self.in_hand), "the hand is empty")
        self._show(podium, self._uid(self.in_hand[0]))

    def tidy(self) -> None:
        """Takes off the platforms all that is no part of a stack."""
        while self.loose:
            podium, blocks = self.loose.popitem()
            end_ms = self._physics.lift(self._begin(), podium, self._grams(blocks))
            self._leave_tags(end_ms, blocks)
            self._finish(end_ms)
        for podium in list(self.objects_g):
            self.remove_object(podium)
        for podium in list(self.cards):
            self.remove_card(podium)

    def clear(self) -> None:
        for hand in list(self._hands):
            self.put_aside(hand)
        self.tidy()
        for podium, stack in self.truth.items():
            if stack:
                self.lift(podium, len(stack))
                self.put_aside()

    def _begin(self) -> float:
        return max(self.now_ms, self._next_ms)

    def _finish(self, end_ms: float) -> None:
        self.busy_until_ms = max(self.busy_until_ms, round(end_ms))
        self._next_ms = self.busy_until_ms + _REACH_MS

    def _unstack(self, podium: str, count: int) -> Stack:
        stack = self.truth[podium]
        _require(1 <= count <= len(stack), f"the {podium} podium holds {len(stack)} blocks")
        self.truth = self.truth.with_stack(podium, stack[:-count])
        return stack[-count:]

    def _let_go(self, hand: int) -> Stack:
        _require(hand in self._hands, "the hand is empty")
        self.hand_from = None
        return self._hands.pop(hand)

    def _fall(self, impact_ms: float, blocks: Stack, lands_on: str | None) -> None:
        self.fall_ms = round(impact_ms)
        self._leave_tags(impact_ms, blocks)
        if lands_on:
            self.loose[lands_on] = (*self.loose.get(lands_on, ()), blocks[-1])
            self._physics.land(impact_ms, lands_on, self._grams(blocks[-1:]))  # on its side, where no tag reads
        self._finish(self._physics.crash(impact_ms, [self._grams((block,)) for block in blocks]))

    def _show(self, podium: str, uid: bytes) -> None:
        start_ms = self._begin()
        self._physics.readers[podium].expose(start_ms, uid, CLOSE)
        self._physics.hide_tag(start_ms + _SHOW_MS, uid)
        self._finish(start_ms + _SHOW_MS + 400)  # long enough for the board to find it gone

    def _stand_tags(self, t_ms: float, blocks: Stack, podium: str, lowest_floor: int) -> None:
        for floor, block in enumerate(blocks, lowest_floor):
            self._physics.stand_tag(t_ms, self._uid(block), podium, floor)

    def _leave_tags(self, t_ms: float, blocks: Stack) -> None:
        for block in blocks:
            self._physics.leave_tag(t_ms, self._uid(block))

    def _grams(self, blocks: Stack) -> float:
        grams = sum(self._ballasted_g.get(block, taught_grams(block, self.conditions)) for block in blocks)
        return grams * (1 + self.conditions.weight_change)

    def _uid(self, *name: str) -> bytes:
        return tag_uid(self.conditions.reader, *name)
