"""Commands on their way to one board: numbered, signed, and repeated until they are answered."""

from dataclasses import dataclass, field

from podium_fw import control

_REPEAT_MS = 500
_GIVE_UP_MS = 5000


@dataclass(eq=False, slots=True)
class SentCommand:
    """`result` is None until it becomes one of control.RESULTS, "no_answer" or "replaced"."""

    command: control.Record = field(repr=False)  # Adopt holds the key
    asked_ms: int
    result: str | None = None
    sent_ms: int | None = None
    counters: list[int] = field(default_factory=list)


class Pending:
    """At most one request of each kind: the latest wish is the one that counts."""

    def __init__(self) -> None:
        self._requests: dict[int, SentCommand] = {}

    def add(self, command: control.Record, now_ms: int) -> SentCommand:
        if earlier := self._requests.pop(command.KIND, None):
            earlier.result = "replaced"
        request = self._requests[command.KIND] = SentCommand(command, now_ms)
        return request

    def ensure(self, command: control.Record, now_ms: int) -> None:
        """Adds the command unless one of its kind is on its way."""
        if command.KIND not in self._requests:
            self.add(command, now_ms)

    def due(self, now_ms: int) -> list[SentCommand]:
        """Those to send now."""
        for request in list(self._requests.values()):
            if now_ms - request.asked_ms > _GIVE_UP_MS:
                self._finish(request, "no_answer")
        return [r for r in self._requests.values() if r.sent_ms is None or now_ms - r.sent_ms >= _REPEAT_MS]

    def answer(self, counter: int, result: str) -> SentCommand | None:
        for request in self._requests.values():
            if counter in request.counters:
                self._finish(request, result)
                return request
        return None

    def settle(self, kind: type[control.Record]) -> None:
        """The board's status shows that it has obeyed."""
        if request := self._requests.get(kind.KIND):
            self._finish(request, "done")

    def _finish(self, request: SentCommand, result: str) -> None:
        request.result = result
        del self._requests[request.command.KIND]
