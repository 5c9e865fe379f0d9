"""Where outcomes come from."""

import random


class Chance:
    """The source of every outcome: by default the operating system's. `randint` and `shuffle` have no modulo bias."""

    def __init__(self, source: random.Random | None = None) -> None:
        self._source = source or random.SystemRandom()

    def between(self, purpose: str, low: int, high: int) -> int:
        """From `low` to `high` inclusive."""
        forced = self.forced(purpose)
        return self._source.randint(low, high) if forced is None else forced

    def shuffle(self, cards: list[int]) -> None:
        self._source.shuffle(cards)

    def forced(self, purpose: str) -> int | None:
        """A script's queued draw. Only the simulator's subclass ever has one."""
        return None

    def stack(self, purpose: str, pile: list[int]) -> None:
        """Lets a script put its queued card on top. Only the simulator's subclass ever does."""
