"""How people spell moves, the dealer's cards and the kinds of hand."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from firmware.lab.chart import CARD_LIMITS, CODES, UP_CARDS
from firmware.lab.chart_file.lines import Line

YES, NO = "Y", "N"

# Beyond the codes, a cell may mean a plain `D` or `R`, yes or no, or `P` and what to do instead where there is no
# doubling after a split: `Ph`, `Ps`, `Pd` or `Pn`.
_MEANINGS = {*CODES, "D", "R", YES, NO, "Ph", "Ps", "Pd", "Pn"}
_SPELLINGS = {
    "H": "h hit hits ht draw twist",
    "S": "s st sta std stand stands stay stick",
    "D": "d db dbl dd dou doub double doubles",
    "P": "p sp spl splt split splits",
    "R": "r u su sr sur surr surrender ls",
    YES: "y yes",
    NO: "n no",
}
_LETTERS = {word: letter for letter, words in _SPELLINGS.items() for word in words.split()}
_CODE = re.compile("(?i)(?![atjqk]+$)[a-z]{1,3}")  # a few letters that are not cards
_MOVE = "|".join(_LETTERS)
_LINKS = r"\b(?:if|else|or|otherwise|then|when|not|is|allowed|possible|offered|able|you|can|cannot|only|the|pair)\b"

_NUMBER_WORDS = (
    "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen "
    "nineteen twenty"
)
_CARD_WORDS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS.split(), 2)}
_CARD_WORDS |= {"ace": "a", "deuce": "2"} | dict.fromkeys(("jack", "queen", "king", "face", "picture"), "10")
_CARD_WORD = re.compile(rf"(?<![a-z])({'|'.join(_CARD_WORDS)})(e?s)?(?![a-z])")

KIND_WORDS = {
    **{kind + plural: kind for kind in ("hard", "soft", "pair", "rescue", "surrender") for plural in ("", "s")},
    **dict.fromkeys(("split", "splits", "splitting", "paired"), "pair"),
    **dict.fromkeys(("sur", "surr", "surrendering"), "surrender"),
}
FILLER_WORDS = re.compile(
    r"(?<![a-z])(?:total|hand|card|value|player'?|your|table|chart|basic|strategy|the|of|for|late|early)s?(?![a-z])"
)


@lru_cache(maxsize=1024)
def meaning_of(cell: str) -> str:
    """What a cell says to do, or nothing if it is not a move. A card limit, as in `S4`, stays at the end."""
    text, limit = cell.lower().replace("_", " "), ""
    if len(text) > 1 and text[-1] in CARD_LIMITS and text[:-1].capitalize() in CODES:
        text, limit = text[:-1], text[-1]
    if re.fullmatch(r"(no|don'?t|do not|never) ?(split|surrender)( the pair)?", text):
        return NO
    text, needs_das = re.subn(r"\bdas\b|doubl\w+ after (a )?split\w*", " ", re.sub(r"double[ -]?down", "d", text))
    text = " ".join(re.sub(rf"{_LINKS}|[-/,;.()]", " ", text).split())
    found = re.fullmatch(rf"({_MOVE})", text) or re.fullmatch(rf"({_MOVE}) ?(?:or|else)?({_MOVE})", text)
    # Whichever way round they are written, the move that may not be allowed comes first.
    letters = sorted((_LETTERS[word] for word in found.groups()), key="RPYDHSN".index) if found else []
    meaning = "".join(letters).capitalize()
    meaning = "Pn" if meaning == "Yn" or (needs_das and meaning in ("P", YES)) else meaning
    return meaning + limit if meaning in _MEANINGS else ""


def read_key(lines: Iterable[Line]) -> dict[str, str]:
    """The file's own spellings. They win over the usual ones, unless they only say less."""
    entries = (entry for line in lines for entry in _key_entries(line))
    return {spelling: meaning for spelling, meaning in entries if not meaning_of(spelling).startswith(meaning)}


def is_key(line: Line) -> bool:
    """Whether the line explains a spelling, as in `X = surrender` or `B,Double or stand`."""
    return any(_key_entries(line))


def _key_entries(line: Line) -> Iterator[tuple[str, str]]:
    parts = re.split(r"(?<![^\s,;|\"(#])([A-Za-z/*+]{1,6}|[^\s,;|\"(#=]{1,12}(?=\s*=))\s*(?:=|:\s|\s-\s)", line.text)
    entries = list(zip(parts[1::2], (part.strip(' \t,;|"') for part in parts[2::2]), strict=True))
    filled = [cell for cell in line.cells if cell]
    if len(filled) == 2 and _CODE.fullmatch(filled[0]):
        entries.append((filled[0], filled[1]))
    for spelling, words in entries:
        explains = "=" in line.text or _CODE.fullmatch(spelling) or re.search("[A-Za-z]{3}", words)  # unlike `AA: P`
        if explains and (meaning := meaning_of(words)):
            yield spelling.lower(), meaning


def in_digits(text: str) -> str:
    """Rewrites text in small letters, with `Eight` as `8`, `Kings` as `10s` and `Ace` as `a`."""
    return _CARD_WORD.sub(lambda word: _CARD_WORDS[word[1]] + ("s" if word[2] else ""), text.lower())


@lru_cache(maxsize=1024)
def dealer_column(cell: str, columns: tuple[str, ...]) -> str:
    """The column that a cell names, or nothing."""
    text = re.sub(r"^(dealer'?s?|up ?card|up|vs?\.?|d|x)[ _-]*(?=\w)", "", in_digits(cell))
    if columns == UP_CARDS:
        same_cards = {"a": "A", "1": "A", "11": "A"} | dict.fromkeys("tjqk", "10")
        named = {same_cards.get(card, card) for card in re.findall(r"\d+|[a-z]", text)}
        column = named.pop() if len(named) == 1 and re.fullmatch(r"\w[\w ,/-]*", text) else ""
    elif with_ace := re.fullmatch(r"a[ ,-]?([2-9a])", text):
        column = f"S{11 + int(with_ace[1].replace('a', '1'))}"
    else:
        total = re.fullmatch(r"(?:h|hard|(s|soft))? ?(\d+)", text)
        column = f"{'S' if total[1] else 'H'}{total[2]}" if total else ""
    return column if column in columns else ""


def kinds_titled(title: str) -> set[str]:
    """What a title such as `Soft totals` announces. A rule, such as `dealer hits soft 17`, announces nothing."""
    kinds = set()
    for part in re.split(r"[,;:|\t\\(]| - | vs?\.? ", title.lower()):
        words = set(re.findall(r"[a-z0-9]+", FILLER_WORDS.sub(" ", part))) - {"and", "dealer"}
        if words <= KIND_WORDS.keys():
            kinds |= {KIND_WORDS[word] for word in words}
    return kinds
