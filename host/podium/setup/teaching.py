"""Teaches a block by standing it on any podium, and a tagged card by showing it to any."""

from dataclasses import replace
from typing import Literal, NamedTuple

from pydantic import Field

from podium.family.kit import HEAVIEST_G, TaggedCard
from podium.games.registry import deck_formats
from podium.messages import Action, View
from podium.messages.kinds import Character, Word
from podium.setup.ballast import BY_WEIGHT_ALONE, QUESTIONS_BY_WEIGHT, QUESTIONS_WITH_TAGS, WITH_TAGS, advise
from podium.setup.context import Procedure, SetupAction, SetupContext
from podium.setup.gauge import Gauge
from podium.setup.readiness import agrees, by_weight_alone
from podium.tabletop.readings import Block, Reading
from podium.tabletop.table import CHARACTERS
from podium.text.errors import Refused

MAX_CARDS = 1000  # as in a deck
_SAME_BLOCK_G = 0.5  # two weighings of one block differ by less
_TAG_WAIT_MS = 2000
_STICKER_G = 1  # with the drift of some months


class TeachingDoubt(View):
    kind: str
    other: str | None
    can_insist: bool


class _Doubt(NamedTuple):
    """Why what the podium sees was not taught at once. If it has a `uid`, the user may insist."""

    kind: str
    uid: str | None = None
    other: str | None = None  # the character or the card that bears this tag

    def view(self) -> TeachingDoubt:
        return TeachingDoubt(kind=self.kind, other=self.other, can_insist=self.uid is not None)


class Insist(SetupAction):
    do: Literal["insist"] = "insist"


class TeachBlock(SetupAction):
    do: Literal["teach_block"] = "teach_block"
    block: Character


class TaughtBlock(View):
    grams: float
    tagged: bool


class BallastView(View):
    block: str
    like: str
    add_g: float


class BlocksPage(View):
    target: str | None
    last: str | None
    standing: str | None  # the block that is recognised, while none is asked for
    occupied: list[str]
    doubt: TeachingDoubt | None
    blocks: dict[str, TaughtBlock]
    ballast: list[BallastView]
    by_weight_alone: bool
    questions: int  # a game, which ballast would save
    saved_by_tags: int


class BlockTeaching(Procedure):
    actions = (TeachBlock, Insist)

    def __init__(self, context: SetupContext) -> None:
        super().__init__(context)
        self._target = self._next_untaught()
        self._last: str | None = None
        self._doubt: _Doubt | None = None
        self._standing: str | None = None
        self._podium: str | None = None  # where the block in question stands
        self._spent = self._loaded()  # podiums that must be emptied before they teach again

    def act(self, action: Action, now_ms: int) -> None:
        match action:
            case TeachBlock():
                self._target, self._last = action.block, None
                self._spent = self._loaded()
            case Insist():
                self.tick(now_ms)
                if self._target and self._doubt and self._doubt.uid is not None:
                    self._teach(self._target, self._doubt.uid)

    def tick(self, now_ms: int) -> None:
        context = self.context
        self._spent &= self._loaded()
        self._doubt = self._standing = None
        fresh = [podium for podium in context.calibrated(now_ms) if podium not in self._spent]
        self._podium = next((podium for podium in fresh if context.gauges[podium].load_g), None)
        if self._podium is None:
            return
        gauge, board = context.gauges[self._podium], context.hub.podiums(now_ms)[self._podium]
        if not agrees(context.kit, board):  # the kit would hold grams of two sizes
            self._doubt = _Doubt("rubs" if context.kit.proof(board.id).rubs else "unchecked")
        elif (gauge.load_g or 0) > HEAVIEST_G:
            self._doubt = _Doubt("too_heavy")
        elif len(gauge.tags()) > 1:
            self._doubt = _Doubt("several_tags")
        elif self._target is None:
            self._recognise(gauge)
        elif board.health and board.health.has_reader:
            self._learn_by_tag(self._target, gauge)
        else:
            self._learn_by_weight(self._target, gauge)

    def view(self, now_ms: int) -> BlocksPage:
        kit = self.context.kit
        weight_alone = by_weight_alone(self.context.hub, now_ms) or not all(each.uid for each in kit.blocks.values())
        grams = {name: block.grams for name, block in kit.blocks.items()}
        ballast = advise(grams, BY_WEIGHT_ALONE if weight_alone else WITH_TAGS) if self._next_untaught() is None else []
        return BlocksPage(
            target=self._target,
            last=self._last,
            standing=self._standing,
            occupied=sorted(self._spent),
            doubt=self._doubt.view() if self._doubt else None,
            blocks={name: TaughtBlock(grams=block.grams, tagged=bool(block.uid)) for name, block in kit.blocks.items()},
            ballast=[BallastView(**item._asdict()) for item in ballast],
            by_weight_alone=weight_alone,
            questions=QUESTIONS_BY_WEIGHT if weight_alone else QUESTIONS_WITH_TAGS,
            saved_by_tags=QUESTIONS_BY_WEIGHT - QUESTIONS_WITH_TAGS,
        )

    def _learn_by_tag(self, target: str, gauge: Gauge) -> None:
        tags = gauge.tags()
        if not tags:
            self._doubt = _Doubt("no_tag", "") if gauge.steady_ms >= _TAG_WAIT_MS else None
        elif (other := _block_with(self.context, tags[0])) not in (None, target):
            self._doubt = _Doubt("other_block", tags[0], other)
        else:
            self._teach(target, tags[0])

    def _learn_by_weight(self, target: str, gauge: Gauge) -> None:
        """A tag that another podium once read is kept. Only the weight can show that a block is put down twice."""
        uid = known.uid if (known := self.context.kit.blocks.get(target)) else ""
        if others := [name for name in self._weighing(gauge, _SAME_BLOCK_G) if name != target]:
            self._doubt = _Doubt("same_weight", uid, others[0])
        else:
            self._teach(target, uid)

    def _recognise(self, gauge: Gauge) -> None:
        """Names the block. One that is known by its weight alone and now has a tag is taught that, with no more ado."""
        kit, alike = self.context.kit, self._weighing(gauge, _STICKER_G)
        uid = next((uid for uid in gauge.tags() if uid not in kit.cards), None)
        untagged = [name for name in alike if not kit.blocks[name].uid]
        if uid is None:
            self._standing = alike[0] if len(alike) == 1 else None
            self._doubt = None if alike or gauge.steady_ms < _TAG_WAIT_MS else _Doubt("unknown_weight")
        elif name := _block_with(self.context, uid):
            self._standing = name
        elif len(untagged) == 1:
            self._teach(untagged[0], uid)
        else:
            self._doubt = _Doubt("unknown_tag")

    def _weighing(self, gauge: Gauge, within_g: float) -> list[str]:
        blocks = self.context.kit.blocks
        return [name for name, block in blocks.items() if abs(block.grams - (gauge.load_g or 0)) <= within_g]

    def _teach(self, name: str, uid: str) -> None:
        assert self._podium
        podium, self._doubt = self._podium, None
        self._spent.add(podium)
        grams = round(self.context.gauges[podium].load_g or 0, 2)
        self.context.keep(self.context.kit.with_block(name, Block(uid, grams)))
        self._last, self._target = name, self._next_untaught()

    def _next_untaught(self) -> str | None:
        kit = self.context.kit
        return next((name for name in CHARACTERS if name not in kit.blocks or name in kit.misweighed), None)

    def _loaded(self) -> set[str]:
        return {podium for podium, gauge in self.context.gauges.items() if gauge.loaded}


class TeachCards(SetupAction):
    do: Literal["teach_cards"] = "teach_cards"
    game: Word  # a deck's name
    cards: list[Word] = Field(max_length=MAX_CARDS)


class SkipCard(SetupAction):
    do: Literal["skip_card"] = "skip_card"


class ForgetCards(SetupAction):
    do: Literal["forget_cards"] = "forget_cards"
    game: Word


class WantedCard(View):
    game: str
    card_id: str


class CardsPage(View):
    target: WantedCard | None
    last: str | None
    doubt: TeachingDoubt | None
    taught: dict[str, list[str]]


class CardTeaching(Procedure):
    actions = (TeachCards, SkipCard, Insist, ForgetCards)

    def __init__(self, context: SetupContext) -> None:
        super().__init__(context)
        self._queue: list[TaggedCard] = []
        self._last: TaggedCard | None = None
        self._doubt: _Doubt | None = None
        self._spent: set[str] = set()  # tags that must go away before they count again

    def act(self, action: Action, now_ms: int) -> None:
        match action:
            case TeachCards(game=game) if game not in deck_formats():
                raise Refused("bad_request", field="game")
            case TeachCards():
                self._queue, self._last = [TaggedCard(action.game, card_id) for card_id in action.cards], None
                self._spent = self._near()
            case SkipCard():
                del self._queue[:1]
            case Insist():
                if self._queue and self._doubt and self._doubt.uid:
                    self._teach(self._doubt.uid)
            case ForgetCards():
                game, kit = action.game, self.context.kit
                self.context.keep(replace(kit, cards={uid: c for uid, c in kit.cards.items() if c.game != game}))
        self._doubt = None

    def feed(self, reading: Reading, now_ms: int) -> None:
        """Looks after each poll, because a card may come and go within one burst of late messages."""
        self._spent &= self._near()
        present = {uid for gauge in self.context.gauges.values() for uid in gauge.tags()}
        shown = [uid for uid in present - self._spent if _block_with(self.context, uid) is None]
        # A doubt stays when the card is taken away, because the hand is needed to answer it.
        if not self._queue or not shown:
            return
        if len(shown) > 1:
            self._doubt = _Doubt("several_tags")
        elif (other := self.context.kit.cards.get(shown[0])) and other != self._queue[0]:
            self._doubt = _Doubt("other_card", shown[0], other.card_id)
        else:
            self._teach(shown[0])

    def view(self, now_ms: int) -> CardsPage:
        taught: dict[str, list[str]] = {}
        for card in self.context.kit.cards.values():
            taught.setdefault(card.game, []).append(card.card_id)
        return CardsPage(
            target=WantedCard(**self._queue[0]._asdict()) if self._queue else None,
            last=self._last.card_id if self._last else None,
            doubt=self._doubt.view() if self._doubt else None,
            taught=taught,
        )

    def _teach(self, uid: str) -> None:
        self._spent.add(uid)
        self.context.keep(self.context.kit.with_card(uid, self._queue[0]))
        self._last, self._doubt = self._queue.pop(0), None

    def _near(self) -> set[str]:
        """However faintly: a bank card that comes and goes at the edge of the field has not gone away."""
        return {uid for gauge in self.context.gauges.values() for uid in gauge.shares()}


def _block_with(context: SetupContext, uid: str) -> str | None:
    return next((name for name, block in context.kit.blocks.items() if block.uid == uid), None)
