"""Reads amounts and counts as people of the bar's language type them."""

import re

from babel.numbers import NumberFormatError, parse_decimal

from firmware.words.words import Words

LONGEST_NUMBER = 20


def parse_count(text: str, words: Words) -> int | None:
    """Reads `30` or `1,000`. Returns None for anything else."""
    cents = _hundredths(text.strip(), words)
    return cents // 100 if cents is not None and cents % 100 == 0 else None


def parse_cents(text: str, words: Words) -> int:
    """Reads `30`, `$30`, ` 30.00 ` or `1,000`. Raises ValueError with a reason fit to show."""
    text = re.sub("^[$€£¥]", "", text.replace(words.currency, "", 1).strip()).strip()
    if len(text) > LONGEST_NUMBER:
        raise ValueError(words.say("That is too long to be an amount."))
    if text.startswith(("-", "−")):
        raise ValueError(words.say("An amount cannot be negative."))
    cents = _hundredths(text, words)
    if cents is None:
        example = words.number(12.5, 2)
        raise ValueError(
            words.say(
                "That is not an amount. Use digits with at most two decimals, such as 30 or {example}.", example=example
            )
        )
    return cents


def _hundredths(text: str, words: Words) -> int | None:
    """Strict, so that a decimal comma typed in English is refused and not read as thousands."""
    if len(text) > LONGEST_NUMBER or not re.fullmatch(r"[0-9.,]+", text):
        return None
    try:
        hundredths = 100 * parse_decimal(text, words.language, strict=True)
    except NumberFormatError:
        return None
    return int(hundredths) if hundredths == int(hundredths) else None
