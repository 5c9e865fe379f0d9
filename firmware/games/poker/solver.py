"""The exact worth of every hold, and a paytable's return with the best of them.

A hand's pay is split in two: what its ranks pay whatever their suits, and a bonus for being of one suit. The first
part does not look at suits, so 6,175 sets of ranks stand for all 2,598,960 deals. The second looks at one suit only.

For both parts, a table gives the total pay of all the hands that contain some cards. The draws to a hold are the hands
that contain the held cards and none of the discards, so their total follows by inclusion and exclusion.

A set of ranks is one number, its key. A choice among a deal's five cards is a mask, with a bit for each.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement, product
from math import comb, lcm
from operator import itemgetter

from firmware.games.blackjack.cards import Card, rank, suit
from firmware.games.poker.columns import Column, Columns
from firmware.games.poker.hands import CARDS, Hand, Pays, hand_of_ranks

Totals = dict[int, int]
"""By the key of some cards, the total pay of the hands that contain them."""

SUITS, RANKS = 4, range(1, 14)
ALL_CARDS = 2**CARDS - 1
HOLDS = range(ALL_CARDS + 1)
_DRAWS = [comb(52 - CARDS, CARDS - hold.bit_count()) for hold in HOLDS]
# A hold's total times its scale is its mean pay, in units that make every mean a whole number.
_UNIT = lcm(*_DRAWS)
_SCALES = [_UNIT // draws for draws in _DRAWS]
_ALL_OUTCOMES = comb(52, CARDS) * _UNIT


def hold_values(pays: Pays, cards: Sequence[Card]) -> list[Fraction]:
    """The mean pay for a coin of each hold, by its mask."""
    by_rank, bonus = _totals(pays)
    totals = []
    for hold in HOLDS:
        held = [card for place, card in enumerate(cards) if hold >> place & 1]
        key, suits = _key([rank(card) for card in held]), len(set(map(suit, held)))
        possible_flushes = {0: SUITS, 1: 1}.get(suits, 0)
        totals.append(by_rank[key] + possible_flushes * bonus.get(key, 0))
    draws = _Draws(totals.__getitem__)
    return [Fraction(draws.total(hold, ALL_CARDS - hold), _DRAWS[hold]) for hold in HOLDS]


def best_hold(pays: Pays, cards: Sequence[Card]) -> int:
    """The mask of the best hold. Between equals it is the one that keeps more cards."""
    values = hold_values(pays, cards)
    return max(HOLDS, key=lambda hold: (values[hold], hold.bit_count()))


@lru_cache(maxsize=32)
def return_percent(pays: Pays) -> Fraction:
    return Fraction(100 * total_of_best_holds(pays), _ALL_OUTCOMES)


@lru_cache(maxsize=32)
def chances(pays: Pays) -> dict[Hand, Fraction]:
    """How often the best holds end in each hand.

    Each pay is given low digits that count its hand. They cannot outweigh a difference in pay, and add up with it.
    """
    base = _ALL_OUTCOMES + 1
    total = total_of_best_holds(tuple(pay * base ** len(Hand) + base**place for place, pay in enumerate(pays)))
    return {hand: Fraction(total // base**place % base, _ALL_OUTCOMES) for place, hand in enumerate(Hand)}


def total_of_best_holds(pays: Pays) -> int:
    """The sum, over every deal, of the scaled total of its best hold. No straight may pay more than it would suited."""
    largest = max(pays) * _UNIT * SUITS**CARDS  # the sum over all the ways to give suits to one set of ranks
    width = largest.bit_length() // 8 + 1
    by_rank, bonus = ({key: total.to_bytes(width, "little") for key, total in each.items()} for each in _totals(pays))
    return sum(_solve(family, Columns(family.deals, width), by_rank, bonus) for family in _families())


@dataclass(frozen=True)
class _Family:
    """The deals whose ranks are grouped alike, such as all those of two pair. The larger groups come first."""

    deals: int
    lookups: list[Callable[[dict[int, bytes]], Sequence[bytes]]]  # by mask: the totals of those cards, in each deal
    suitings: Counter[tuple[int, ...]]  # the mask of the cards of each suit, and in how many ways suits fall so


class _Draws:
    """The total pay of the hands that contain some cards and lack others, for a column of deals at a time."""

    def __init__(self, containing: Callable[[int], Column]) -> None:
        self._containing = containing
        self._known: dict[tuple[int, int], Column] = {}

    def total(self, held: int, lacking: int) -> Column:
        if (held, lacking) not in self._known:
            self._known[held, lacking] = self._work_out(held, lacking)
        return self._known[held, lacking]

    def _work_out(self, held: int, lacking: int) -> Column:
        if not lacking:
            return self._containing(held)
        card = lacking & -lacking
        others = lacking - card
        return self.total(held, others) - self.total(held + card, others)


def _solve(family: _Family, columns: Columns, by_rank: dict[int, bytes], bonus: dict[int, bytes]) -> int:
    rank_draws = _Draws(lambda mask: columns.join(family.lookups[mask](by_rank)))
    bonus_draws = _Draws(lambda mask: columns.join(family.lookups[mask](bonus)))
    plain = [rank_draws.total(hold, ALL_CARDS - hold) for hold in HOLDS]
    # A bonus is never negative, so leaving it out here can only understate a hold that `best_suited` then counts.
    best_plain = columns.greatest(plain[hold] * _SCALES[hold] for hold in HOLDS[1:])

    @cache
    def best_suited(dealt: int) -> Column:
        """The best hold among the cards that were dealt of one suit."""
        holds = (hold for hold in HOLDS[1:] if hold & dealt == hold)
        return columns.greatest((plain[hold] + bonus_draws.total(hold, dealt - hold)) * _SCALES[hold] for hold in holds)

    total = 0
    for suiting, ways in family.suitings.items():
        five_new = (plain[0] + sum(bonus_draws.total(0, dealt) for dealt in suiting)) * _SCALES[0]
        total += ways * columns.greatest([five_new, best_plain, *(best_suited(dealt) for dealt in suiting if dealt)])
    return columns.sum(total)


def _key(ranks: Sequence[int]) -> int:
    """Three bits for each rank count its cards."""
    return sum(8**rank for rank in ranks)


@lru_cache(maxsize=4)
def _totals(pays: Pays) -> tuple[Totals, Totals]:
    """Those of what ranks pay, and those of the bonus within one suit."""
    pay: dict[Hand | None, int] = {None: 0, **dict(zip(Hand, pays, strict=True))}
    by_rank = {key: pay[plain] for key, (plain, _) in _hands().items()}
    bonus = {key: pay[suited] - pay[plain] for key, (plain, suited) in _hands().items() if suited}
    return _add_smaller_sets(by_rank, SUITS), _add_smaller_sets(bonus, 1)


def _add_smaller_sets(totals: Totals, suits: int) -> Totals:
    for key, missing, larger_sets in _smaller_sets(suits):
        # Each hand is reached once through each of its missing cards.
        totals[key] = sum([cards * totals[larger] for larger, cards in larger_sets]) // missing
    return totals


@cache
def _smaller_sets(suits: int) -> list[tuple[int, int, list[tuple[int, int]]]]:
    """Each set of under five cards, from the largest: its key, the cards that it lacks, and how one can be added."""
    sets = combinations_with_replacement if suits > 1 else combinations
    smaller = []
    for size in reversed(range(CARDS)):
        for ranks in sets(RANKS, size):
            key = _key(ranks)
            larger = [(key + 8**rank, left) for rank in RANKS if (left := suits - ranks.count(rank))]
            smaller.append((key, CARDS - size, larger))
    return smaller


def _sets_of_five() -> Iterator[tuple[int, ...]]:
    return (ranks for ranks in combinations_with_replacement(RANKS, CARDS) if ranks[0] != ranks[-1])


@cache
def _hands() -> dict[int, tuple[Hand | None, Hand | None]]:
    """What each set of five ranks makes in mixed suits, and in one suit if it can be."""
    return {
        _key(ranks): (hand_of_ranks(ranks, False), hand_of_ranks(ranks, True) if len(set(ranks)) == CARDS else None)
        for ranks in _sets_of_five()
    }


@cache
def _families() -> list[_Family]:
    deals: dict[tuple[int, ...], list[list[int]]] = {}
    for ranks in _sets_of_five():
        groups = Counter(ranks).most_common()
        keys = [0]  # by mask
        for card in (8**each for each, size in groups for _ in range(size)):
            keys += [key + card for key in keys]
        deals.setdefault(tuple(size for _, size in groups), []).append(keys)
    return [
        _Family(len(family), [itemgetter(*keys) for keys in zip(*family, strict=True)], _suitings(groups))
        for groups, family in deals.items()
    ]


def _suitings(groups: tuple[int, ...]) -> Counter[tuple[int, ...]]:
    suitings: Counter[tuple[int, ...]] = Counter()
    for suits_by_group in product(*(combinations(range(SUITS), size) for size in groups)):
        masks = [0] * SUITS
        for place, each in enumerate(each for suits in suits_by_group for each in suits):
            masks[each] += 1 << place
        suitings[tuple(sorted(masks))] += 1
    return suitings
