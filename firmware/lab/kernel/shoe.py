"""A shoe that is shuffled only as far as it is dealt."""

from math import perm

import numpy as np

from firmware.lab.kernel import inlined, part
from firmware.lab.kernel.layout import LARGEST_SHOE, OUTCOMES, SHOE, SHOE_SPACE, Record, int64, uint64

_ONE, _TWO, _HALF = uint64(1), uint64(2), uint64(32)
CARDS_PER_WORD = 6  # 416 ** 6 is under 2 ** 53, so fewer than one word in 2,000 is thrown away
# By the cards left: in how many ways the next few can fall, and how many words are left over when each has its share.
_WAYS = [perm(left, min(left, CARDS_PER_WORD)) for left in range(LARGEST_SHOE + 1)]
_WAYS_AND_SPARE = np.array([(ways, 2**64 % ways) for ways in _WAYS], np.uint64)


def new_shoes(table: Record, seeds: np.random.SeedSequence, number: int) -> Record:
    shoes: Record = np.zeros(number, SHOE)
    for shoe, generator in zip(shoes, map(np.random.SFC64, seeds.spawn(number)), strict=True):
        shoe["choice_key"] = generator.random_raw()
        shoe["generator"] = generator.state["state"]["state"]
    shoes["cards"] = table["fresh"]
    shoes["count_key"], shoes["count_key"][:, 0] = table["last_key"], table["first_key"]
    shoes["dealt"] = SHOE_SPACE  # past any cut card
    shoes["outcome"] = OUTCOMES
    shoes["first_seat"] = range(number)
    return shoes


@part
def sfc64(a: int, b: int, c: int, counter: int) -> tuple[int, int, int, int, int]:
    """One step of the generator that NumPy calls SFC64: 64 random bits, then the new state."""
    bits = a + b + counter
    turned = (c << uint64(24)) | (c >> uint64(40))
    return bits, b ^ (b >> uint64(11)), c + (c << uint64(3)), turned + bits, counter + _ONE


def wide_product(first: int, second: int) -> tuple[int, int]:
    """The high and low halves of a 128-bit product. The compiler makes it one instruction."""
    return divmod(int(first) * int(second), 2**64)


@inlined
def _is_fair(word: int, left: int) -> bool:
    """Whether a random word may pick the next few of the `left` cards.

    Lemire's method: the word is multiplied by the cards left, the high half picks one, and the low half goes on to
    the next. The few words that would favour some orders are known by the last low half. Past the last card the
    word is 0, which moves nothing.
    """
    return bool(word * _WAYS_AND_SPARE[left, 0] >= _WAYS_AND_SPARE[left, 1])


@part
def shuffle_up_to(table: Record, shoe: Record, wanted: int) -> None:
    """Fisher and Yates's shuffle, which fixes one place at a time and so can stop and go on."""
    first, stop = max(shoe.ready - 2, 0), min(wanted, shoe.end)
    counted = table.keeps_count and shoe.ready < table.shoe_size
    while shoe.ready < stop:
        if counted:
            _shuffle(table, shoe, stop, True)
        else:
            _shuffle(table, shoe, stop, False)
    if counted:
        for past in range(1, CARDS_PER_WORD):
            shoe.count_key[uint64(table.shoe_size + past)] = table.last_key
    _number_trios(table, shoe, uint64(first))


@inlined
def _number_trios(table: Record, shoe: Record, first: int) -> None:
    cards, values = shoe.cards, table.values
    if table.kinds == 10:  # then a kind is its value, and the compiler can number many trios at once
        for place in range(first, uint64(shoe.ready)):
            shoe.trios[place] = 100 * cards[place] + 10 * cards[place + _ONE] + cards[place + _TWO]
    else:
        for place in range(first, uint64(shoe.ready)):
            one, two, three = cards[place], cards[place + _ONE], cards[place + _TWO]
            shoe.trios[place] = 100 * values[one] + 10 * values[two] + values[three]


@inlined
def _shuffle(table: Record, shoe: Record, stop: int, counted: bool) -> None:
    """Shuffles as far as `stop`, or until it draws a word that would be unfair."""
    a, b, c, counter = shoe.generator[0], shoe.generator[1], shoe.generator[2], shoe.generator[3]
    place, end = uint64(shoe.ready), uint64(shoe.end)
    key = int64(shoe.count_key[place])
    while place < uint64(stop):
        word, a, b, c, counter = sfc64(a, b, c, counter)
        left = end - place
        if not _is_fair(word, left):
            break
        for each in range(CARDS_PER_WORD):
            here = place + uint64(each)
            offset, word = wide_product(word, left - uint64(each))
            card = shoe.cards[here + offset]
            shoe.cards[here + offset], shoe.cards[here] = shoe.cards[here], card
            if counted:
                key += table.key_step[card]
                shoe.count_key[here + _ONE] = key
        place += uint64(CARDS_PER_WORD)
    shoe.generator[0], shoe.generator[1], shoe.generator[2], shoe.generator[3] = a, b, c, counter
    shoe.ready = min(place, end)


@inlined
def start_round(table: Record, shoe: Record, usual_round: int) -> int:
    """Shuffles if the cut card is out. Returns the place of the round's first card."""
    start: int = shoe.dealt
    if start >= table.cut:
        start, shoe.dealt, shoe.ready, shoe.end = 0, 0, 0, table.shoe_size
        shuffle_up_to(table, shoe, table.cut + usual_round)
    return start


@part
def extend(table: Record, shoe: Record, start: int, more: int) -> None:
    """Readies more cards for the round that began at `start`: the shoe's, its discards, then a new shoe's."""
    if shoe.ready == shoe.end:
        discards = start if shoe.end == table.shoe_size else 0
        added = discards or table.shoe_size
        for each in range(added):
            shoe.cards[shoe.end + each] = shoe.cards[each] if discards else table.fresh[each]
        shoe.end += added
    shuffle_up_to(table, shoe, shoe.ready + more)


@inlined
def count_at(table: Record, shoe: Record, dealt: int, hole_step: int) -> int:
    """The count's place in COUNTS, leaving out the card that took the count key `hole_step` further."""
    place: int = table.count_place[uint64(shoe.count_key[uint64(dealt)] - hole_step)]
    return place


@part
def random_choice(key: int, round_number: int, decision: int, choices: int) -> int:
    """A random choice that depends only on when it is made, so that a round played again makes it again."""
    bits = uint64(key) + uint64(round_number * 2**20 + decision) * uint64(0x9E3779B97F4A7C15)
    # SplitMix64's mixing function.
    bits = (bits ^ (bits >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> uint64(27))) * uint64(0x94D049BB133111EB)
    return int((bits >> _HALF) * uint64(choices) >> _HALF)
