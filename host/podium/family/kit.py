"""This family's set, as set-up taught it: the blocks, the tagged cards, and what it proved of each scale."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BaseModel, Field, StringConstraints

from podium.games.registry import deck_formats
from podium.messages.kinds import Character
from podium.storage import JsonFile
from podium.storage.migration import adding
from podium.tabletop.readings import Block
from podium.tabletop.table import CHARACTERS

LIGHTEST_G = 5
HEAVIEST_G = 300
RUBBING_G = 1  # a cell's own hysteresis is under 0.3 g


def _without_evidence(stored: dict[str, Any]) -> dict[str, Any]:
    on_trust = bool(stored["blocks"]) and not stored.pop("scales_changed")
    return stored | {"scales": {}, "misweighed": [], "on_trust": on_trust}


MIGRATIONS = (adding(scales_changed=False), _without_evidence)


class TaggedCard(NamedTuple):
    game: str
    card_id: str


@dataclass(frozen=True, slots=True)
class ScaleProof:
    """What set-up has seen of one board's platform and cell."""

    stuck_g: float | None = None  # how far off it stayed after a press and a tug
    counts_per_kg: int | None = None  # the calibration with which it last agreed with the others and with the blocks
    agrees: bool = False  # nothing has spoken against that since

    @property
    def rubs(self) -> bool:
        return self.stuck_g is not None and self.stuck_g > RUBBING_G

    @property
    def moves_freely(self) -> bool:
        return self.stuck_g is not None and not self.rubs


@dataclass(frozen=True, slots=True)
class Kit:
    blocks: Mapping[str, Block] = field(default_factory=dict)  # by character
    cards: Mapping[str, TaggedCard] = field(default_factory=dict)  # by uid, in upper-case hex
    table_gain: float = 1.0
    scales: Mapping[str, ScaleProof] = field(default_factory=dict)  # by board
    misweighed: frozenset[str] = frozenset()  # blocks that a trial run found to weigh something else
    on_trust: bool = False  # taught before proofs were kept: it plays until a scale is changed or found wrong

    @property
    def complete(self) -> bool:
        return all(character in self.blocks for character in CHARACTERS)

    def proof(self, board: str) -> ScaleProof:
        return self.scales.get(board, ScaleProof())

    def without_blocks(self) -> "Kit":
        return replace(self, blocks={}, misweighed=frozenset(), on_trust=False)

    def with_block(self, character: str, block: Block) -> "Kit":
        """A tag names one thing, so whatever bore this one before is forgotten."""
        kit = self._without_tag(block.uid)
        return replace(kit, blocks={**kit.blocks, character: block}, misweighed=kit.misweighed - {character})

    def with_card(self, uid: str, card: TaggedCard) -> "Kit":
        kit = self._without_tag(uid)
        return replace(kit, cards={other: known for other, known in kit.cards.items() if known != card} | {uid: card})

    def _without_tag(self, uid: str) -> "Kit":
        blocks = {name: block for name, block in self.blocks.items() if not uid or block.uid != uid}
        return replace(self, blocks=blocks, cards={other: card for other, card in self.cards.items() if other != uid})


def _deck(typed: str) -> str:
    if typed not in deck_formats():
        raise ValueError(f"no game has the cards of {typed!r}")
    return typed


_Uid = Annotated[str, AfterValidator(lambda text: bytes.fromhex(text).hex().upper())]


class _StoredBlock(BaseModel, defer_build=True):
    uid: _Uid
    grams: float = Field(ge=LIGHTEST_G, le=HEAVIEST_G)


class _StoredCard(BaseModel, defer_build=True, str_strip_whitespace=True, coerce_numbers_to_str=True):
    game: Annotated[str, StringConstraints(to_lower=True), AfterValidator(_deck)]
    id: str


class _StoredKit(BaseModel, defer_build=True, allow_inf_nan=False):
    blocks: dict[Character, _StoredBlock]
    cards: dict[_Uid, _StoredCard]
    table_gain: float = Field(gt=0, lt=1000)
    scales: dict[str, ScaleProof]
    misweighed: frozenset[Character]
    on_trust: bool


def load_kit(folder: Path) -> Kit:
    """An empty kit until set-up has taught something."""
    stored = _file(folder).read(_StoredKit.model_validate)
    if stored is None:
        return Kit()
    blocks = {name: Block(block.uid, block.grams) for name, block in stored.blocks.items()}
    cards = {uid: TaggedCard(card.game, card.id) for uid, card in stored.cards.items()}
    return Kit(blocks, cards, stored.table_gain, stored.scales, stored.misweighed, stored.on_trust)


def save_kit(folder: Path, kit: Kit) -> None:
    _file(folder).write(
        {
            "blocks": {name: {"uid": block.uid, "grams": block.grams} for name, block in kit.blocks.items()},
            "cards": {uid: {"game": card.game, "id": card.card_id} for uid, card in kit.cards.items()},
            "table_gain": kit.table_gain,
            "scales": {board: asdict(proof) for board, proof in kit.scales.items()},
            "misweighed": sorted(kit.misweighed),
            "on_trust": kit.on_trust,
        }
    )


def _file(folder: Path) -> JsonFile:
    return JsonFile(folder / "kit.json", MIGRATIONS)
