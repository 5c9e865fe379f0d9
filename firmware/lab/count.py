"""Card counts as data, and how a running count is read."""

import re
from math import sqrt
from typing import Any

from msgspec import Struct

from firmware.errors import UsageError
from firmware.games.blackjack.cards import value
from firmware.games.blackjack.rules import Rules
from firmware.games.blackjack.shoe import full_shoe
from firmware.text import quoted, suggestion

HIGHEST_COUNT = 32  # counts beyond this, either way, are played and bet alike
COUNTS = range(-HIGHEST_COUNT, HIGHEST_COUNT + 1)
HIGHEST_TAG = 4

_DECK = (*[4] * 9, 16)
_HIGHEST_REPORTED = 8  # in Hi-Lo
_USUALLY_UNSEEN = 0.6  # the share of a shoe that is left at a typical round


class Count(Struct, frozen=True):
    """A counting system: what each card adds to the running count."""

    name: str
    tags: tuple[float, ...]  # for the ace, 2 to 9, and the tens

    @property
    def imbalance(self) -> float:
        """What one deck adds up to. A count that has any is used without dividing by the decks left."""
        return sum(tag * cards for tag, cards in zip(self.tags, _DECK, strict=True))

    @property
    def kind(self) -> str:
        return "running count" if self.imbalance else "true count"

    @property
    def tag_deviation(self) -> float:
        squares = sum(tag**2 * cards for tag, cards in zip(self.tags, _DECK, strict=True))
        return sqrt(squares / 52 - (self.imbalance / 52) ** 2)

    @property
    def steps_per_point(self) -> int:
        return 2 if any(tag % 1 for tag in self.tags) else 1


HI_LO = Count("hi-lo", (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1))
SYSTEMS = {
    count.name: count
    for count in (
        HI_LO,
        Count("ko", (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1)),
        Count("hi-opt-2", (0, 1, 1, 2, 2, 1, 1, 0, 0, -2)),
        Count("omega-2", (0, 1, 1, 2, 2, 2, 1, 0, -1, -2)),
        Count("zen", (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2)),
    )
}


class ShoeCount:
    """One count, kept on one size of shoe. `running` is the sum of the tags of the `seen` cards."""

    def __init__(self, count: Count, rules: Rules) -> None:
        self._size, self._decks, self._imbalance = rules.shoe_size, rules.decks, count.imbalance
        self._scale = count.tag_deviation / HI_LO.tag_deviation
        self._whole_shoe = sum(count.tags[value(card) - 1] for card in full_shoe(rules))
        # As in KO, an unbalanced count starts so that the shoe ends on one deck's imbalance.
        self.start = self._imbalance - self._whole_shoe if self._imbalance else 0
        self.reported = range(self.like_hi_lo(-_HIGHEST_REPORTED), self.like_hi_lo(_HIGHEST_REPORTED) + 1)

    def tenths(self, running: Any, seen: Any) -> Any:
        """Ten times the count, floored, for numbers or arrays of them. Some cards must be unseen."""
        if self._imbalance:
            return 10 * (self.start + running) // 1
        # A shoe without pip tens does not count to zero, so the drift that is to be expected is taken off.
        surplus = running * self._size - self._whole_shoe * seen
        return 520 * surplus // ((self._size - seen) * self._size)

    def like_hi_lo(self, true_count: int) -> int:
        """The count at which the shoe is usually about as far from neutral as at this Hi-Lo count."""
        count = true_count * self._scale
        if self._imbalance:
            count = self._imbalance + (count - self._imbalance) * self._decks * _USUALLY_UNSEEN
        return within(COUNTS, round(count))


def within(counts: range, count: int) -> int:
    return max(counts[0], min(counts[-1], count))


def parse_count(text: str) -> Count:
    """Reads a system's name, or ten tags."""
    words = re.split(r"[\s,;]+", text[:200].lower().replace("−", "-").strip(" ,;"))
    if re.match("[a-z]", words[0]):
        spelled = re.sub("[-_]", "", "".join(words)).replace("ii", "2")
        for name, count in SYSTEMS.items():
            if name.replace("-", "") == spelled:
                return count
        raise UsageError(f"There is no count {quoted(text)}. {suggestion(text, SYSTEMS)} Or give ten tags.")
    tags = tuple(float(word) + 0 for word in words if re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)", word))
    if len(text) > 200 or not len(words) == len(tags) == len(_DECK):
        raise UsageError(
            f"The count {quoted(text)} will not do. Give ten tags, for the ace, 2 to 9 and the tens: "
            f"{_tag_list(HI_LO.tags)} is Hi-Lo."
        )
    if any(tag % 0.5 or abs(tag) > HIGHEST_TAG for tag in tags):
        raise UsageError(f"A count's tags are whole numbers or halves, from -{HIGHEST_TAG} to {HIGHEST_TAG}.")
    if len(set(tags)) == 1:
        raise UsageError("A count with the same tag for every card says nothing about the shoe. Change a tag.")
    return next((count for count in SYSTEMS.values() if count.tags == tags), Count(_tag_list(tags), tags))


def _tag_list(tags: tuple[float, ...]) -> str:
    return ",".join(f"{tag:g}" for tag in tags)
