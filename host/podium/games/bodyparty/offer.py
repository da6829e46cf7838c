"""What the start form is told: the height that each name last gave."""

from collections.abc import Mapping

from podium.messages import View

HEIGHTS_CM = range(50, 251)


class PartyOffer(View):
    heights_cm: dict[str, int]  # by player


def height_in(memory: object) -> int | None:
    """What cannot be read is no reason not to play."""
    height_cm = memory.get("height_cm") if isinstance(memory, Mapping) else None
    return height_cm if type(height_cm) is int and height_cm in HEIGHTS_CM else None


def offer(remembered: Mapping[str, object]) -> PartyOffer:
    return PartyOffer(heights_cm={name: cm for name, memory in remembered.items() if (cm := height_in(memory))})
