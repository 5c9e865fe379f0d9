"""How people name a row: by its total or its cards, with a word or a letter for its kind, singly or as a range."""

import re
from functools import lru_cache
from typing import NamedTuple

from firmware.lab.chart_file.words import FILLER_WORDS, KIND_WORDS, in_digits

ACES = 11  # the number of a pair of them

Named = tuple[str, int]  # a kind and its number. A bare number has no kind: its table gives it one

_LONGEST = 60
_KIND_LETTERS = {"h": "hard", "s": "soft", "p": "pair", "d": "pair", "r": "surrender"}
_CARD = r"(?:10|[2-9tjqk])"
_ACE = r"(?:a|11(?=\w)|1(?=[,/]))"
_BETWEEN = r"(?: ?[-,;:/|+_&] ?| )?"
_ONE_HAND = re.compile(
    rf"(?:(?P<aces>{_ACE}{_BETWEEN}(?:a|11?)|11{_BETWEEN}11)"
    rf"|{_ACE}{_BETWEEN}(?P<beside>{_CARD})|(?P<before>{_CARD}){_BETWEEN}a"
    rf"|(?P<pair>[2-9]){_BETWEEN}(?P=pair)|(?P<tens>(?:10|[tjqk]){_BETWEEN}(?:10|[tjqk]))"
    r"|(?P<bare>[0-9]{1,2}|[atjqk]))(?!\w)"
)
_AND_UP = re.compile(r"(?:>=|=>|≥) ?(.+)|(.+?) ?(?:\+|(?:or |and |& )?(?:more|up|over|higher|above|greater|plus))")
_AND_DOWN = re.compile(r"(?:<=|=<|≤|up to) ?(.+)|(.+?) ?(?:-|(?:or |and |& )?(?:less|under|lower|below|fewer))")


class Label(NamedTuple):
    """What the cells in front of a row say."""

    kind: str  # hard, soft, pair, rescue, or nothing
    surrender: bool
    hands: tuple[Named, ...]  # none if it cannot be read
    text: str


@lru_cache(maxsize=1024)
def read_label(text: str) -> Label:
    """Reads which hands a row is for."""
    if len(text) > _LONGEST:
        return Label("", False, (), text)
    kinds: set[str] = set()

    def take(kind: str | None, instead: str = "") -> str:
        kinds.add(kind or "")
        return instead

    rest = FILLER_WORDS.sub(" ", re.sub(r"\([^)]*[a-z]{3}[^)]*\)", " ", in_digits(text)))
    rest = re.sub(r"^\s*(bj|blackjack|natural)\s*$", "a10", rest)
    rest = re.sub(
        rf"(?<![a-z])({'|'.join(KIND_WORDS)})(?=[at]{{0,2}}(?![a-z]))", lambda w: take(KIND_WORDS[w[1]]), rest
    )
    rest = re.sub(rf"(?<!\w)({_CARD}|a)['’]?s(?!\w)", lambda plural: take("pair", plural[1]), rest)
    rest = re.sub(r"^a(?=1[2-9]$|2[01]$)", "s", rest)  # an ace, and the total
    rest = re.sub(r"^12(ds|sd|ps|sp)$", "aa", rest)  # the 12 that is both a pair and soft
    rest = re.sub(
        r"(?<!\w)([hspdr])[ _-]?(?=\d|[atjqk]{1,2}(?![a-z]))|(?<=\d)[ _]?([hspd])(?!\w)",
        lambda letter: take(_KIND_LETTERS[letter[1] or letter[2]]),
        rest,
    )
    rest = " ".join(rest.strip(" _:|.()[]").removeprefix("-").split())
    if "pair" in kinds:  # a pair is hard or soft as well, only aces are soft, and `2-A` can only be a range
        rest = "a" if "soft" in kinds and rest == "12" else re.sub(r"(?<=[^a ]) ?- ?(?=a$)|(?<=^a) ?- ?", " to ", rest)
        kinds -= {"hard", "soft"}
    kind, *others = sorted(kinds - {"surrender"}) or [""]
    return Label(kind, "surrender" in kinds, () if others else _hands(rest, kind), text)


def _hands(text: str, kind: str) -> tuple[Named, ...]:
    if beyond := re.fullmatch(r"(?:(<|under|below|less than)|>|over|above|more than) ?(\d\d?)", text):
        text = f"{int(beyond[2]) - 1}-" if beyond[1] else f"{int(beyond[2]) + 1}+"
    if open_end := _AND_DOWN.fullmatch(text) or _AND_UP.fullmatch(text):
        found = _ONE_HAND.fullmatch(open_end[1] or open_end[2])
        return _span(_hand(found), (_hand(found)[0], 21 if open_end.re is _AND_UP else 2)) if found else ()
    cards = re.fullmatch(rf"({_CARD})(?: ?[,;:/+_] ?| )?({_CARD})", text)
    if cards and kind != "pair" and _value(cards[1]) != _value(cards[2]):
        return (("hard", _value(cards[1]) + _value(cards[2])),)
    hands: list[Named] = []
    link, position = "", 0
    while found := _ONE_HAND.match(text, position):
        hands += _span(hands.pop(), _hand(found)) if link in ("-", "to", "..", "through") else [_hand(found)]
        if found.end() == len(text):
            return tuple(hands)
        between = re.compile(r" ?(-|to|\.\.|through|and|or|[,;/&]|) ?").match(text, found.end())
        assert between, "it may be empty"
        link, position = between[1], between.end()
    return ()


def _hand(found: re.Match[str]) -> Named:
    if found["aces"] or found["bare"] == "a":
        return "pair", ACES
    if beside := found["beside"] or found["before"]:
        return "soft", 11 + _value(beside)
    if found["pair"] or found["tens"]:
        return "pair", int(found["pair"] or 10)
    return "", _value(found["bare"])


def _span(first: Named, last: Named) -> tuple[Named, ...]:
    """Either end may be a bare number, as in `A2-6` and `2-A`."""
    kind = first[0] or last[0]
    ends = [number + 11 * (kind == "soft" and not own_kind and number <= 10) for own_kind, number in (first, last)]
    return tuple((kind, number) for number in range(min(ends), max(ends) + 1))


def _value(card: str) -> int:
    return int(card) if card.isdecimal() else 10
