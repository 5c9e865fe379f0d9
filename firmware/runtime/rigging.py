"""Chance that a script can load. The real cabinet never imports this."""

import random
from collections import defaultdict, deque
from typing import Any

from firmware.cabinet.chance import Chance


class RiggedChance(Chance):
    """Chance with a queue of draws for each purpose."""

    def __init__(self, seed: int | None) -> None:
        super().__init__(None if seed is None else random.Random(seed))
        self.draws: dict[str, deque[Any]] = defaultdict(deque)

    def forced(self, purpose: str) -> int | None:
        return self.draws[purpose].popleft() if self.draws[purpose] else None

    def stack(self, purpose: str, pile: list[int]) -> None:
        if not self.draws[purpose]:
            return
        wanted = self.draws[purpose].popleft()  # the cards that would do
        found = next((card for card in reversed(pile) if card in wanted), None)
        if found is None:
            # The pile has none left, so one takes the place of the top card.
            pile[-1:] = wanted[:1]
        else:
            pile.remove(found)
            pile.append(found)
