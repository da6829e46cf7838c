"""The limit on guesses from the home network."""

from collections import deque

from podium.text.errors import Refused

GUESS_WINDOW_MS = 60_000
MAX_GUESSES_BY_ONE = 5
MAX_GUESSES_BY_ALL = 30


class GuessLimit:
    def __init__(self) -> None:
        self._guesses: deque[tuple[int, str]] = deque()

    def check(self, address: str, now_ms: int) -> None:
        while self._guesses and now_ms - self._guesses[0][0] >= GUESS_WINDOW_MS:
            self._guesses.popleft()
        own = [at_ms for at_ms, guesser in self._guesses if guesser == address]
        if len(own) >= MAX_GUESSES_BY_ONE or len(self._guesses) >= MAX_GUESSES_BY_ALL:
            oldest_ms = own[0] if len(own) >= MAX_GUESSES_BY_ONE else self._guesses[0][0]
            raise Refused("too_many_guesses", seconds=(oldest_ms + GUESS_WINDOW_MS - now_ms) // 1000 + 1)

    def count(self, address: str, now_ms: int) -> None:
        self._guesses.append((now_ms, address))
