"""What the kit's evidence says of the podiums as they are calibrated now. Nothing here depends on an open step."""

from podium.family.kit import Kit
from podium.links import BoardInfo, Hub

AGREE_SHARE = 0.005  # under 2 g on a stack of nine


def playable(hub: Hub, kit: Kit, now_ms: int) -> bool:
    """Whether a game of stacks can start. A podium that is merely switched off needs no set-up."""
    calibrated = all(board.health and board.health.calibrated for board in hub.podiums(now_ms).values())
    return calibrated and kit.complete and (kit.on_trust or scales_agree(hub, kit, now_ms))


def scales_agree(hub: Hub, kit: Kit, now_ms: int) -> bool:
    """A platform that rubs is left out: no calibration could make it agree, and it is named as a fault."""
    return all(agrees(kit, board) or kit.proof(board.id).rubs for board in hub.podiums(now_ms).values())


def agrees(kit: Kit, board: BoardInfo) -> bool:
    """Whether this board is known to weigh in the grams that the blocks are taught in."""
    proof, health = kit.proof(board.id), board.health
    if not (proof.agrees and proof.counts_per_kg and health and health.calibrated):
        return False
    return abs(health.counts_per_kg / proof.counts_per_kg - 1) <= AGREE_SHARE


def by_weight_alone(hub: Hub, now_ms: int) -> bool:
    """Whether some podium is built without a reader."""
    return any(board.health and not board.health.has_reader for board in hub.podiums(now_ms).values())


def reads_tags(hub: Hub, now_ms: int) -> bool:
    """False once boards have been heard, and all are built without a reader."""
    readers = [board.health.has_reader for board in hub.boards(now_ms) if board.health]
    return any(readers) or not readers
