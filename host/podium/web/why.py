"""Why?: the three weights around a penalty or a question, and what the referee made of them."""

from collections.abc import Mapping, Sequence

from starlette.requests import Request
from starlette.responses import Response

from podium.messages import View
from podium.tabletop.events import Evidence, Reason
from podium.web.requests import one_of
from podium.web.screens import Screens

_BEFORE_MS = 2500
_AFTER_MS = 2500
_REPORTS_EVERY_MS = 600  # a resting podium's weight comes only so often, so the lines begin and end further out


class Explanation(View):
    """With no `reason`, the decision was taken before the host last started."""

    reason: Reason | None = None
    podium: str | None = None
    grams: int = 0
    span_ms: Sequence[int] = (-_BEFORE_MS, _AFTER_MS)
    weights: Mapping[str, Sequence[Sequence[float]]] = {}  # by podium: [ms from that moment, grams]


async def explanation(screens: Screens, request: Request) -> Response:
    referee = screens.session.referee
    about = one_of(request.path_params, "about", ("penalty", "question"))
    grounds = referee.charges if about == "penalty" else {referee.question_id: referee.question_grounds}
    evidence = next(
        (each for identity, each in grounds.items() if str(identity) == request.query_params.get("id")), None
    )
    body = _explained(screens, evidence) if evidence else Explanation()
    return Response(body.model_dump_json(), media_type="application/json")


def _explained(screens: Screens, evidence: Evidence) -> Explanation:
    at_ms, box = evidence.at_ms, screens.session.sensors.black_box
    found = box.weights(at_ms - _BEFORE_MS - _REPORTS_EVERY_MS, at_ms + _AFTER_MS + _REPORTS_EVERY_MS)
    weights = {podium: [(t_ms - at_ms, round(grams, 1)) for t_ms, grams in each] for podium, each in found.items()}
    return Explanation(
        reason=evidence.reason, podium=evidence.podium, grams=round(abs(evidence.grams)), weights=weights
    )
