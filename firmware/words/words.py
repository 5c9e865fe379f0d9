"""Sentences, amounts and dates, as one bar's language and currency write them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import lru_cache

from babel import Locale
from babel.numbers import format_currency, format_decimal, format_percent, get_currency_precision

from firmware.words.catalogue import catalogue

# The owner sets a sign, and Babel knows how many decimals a currency has by its code.
_CODES = {"¥": "JPY", "円": "JPY", "₩": "KRW", "₫": "VND"}


def phrase(sentence: str) -> str:
    """Marks a constant for the catalogue. Whoever shows it passes it to `Words.say`."""
    return sentence


@dataclass(frozen=True)
class Words:
    """A language and a currency sign. Everything that is read at the cabinet is written by one of these."""

    language: str = "en"
    currency: str = "$"

    def say(self, sentence: str, /, **facts: object) -> str:
        """Translates a whole sentence, and puts each fact in its `{place}`."""
        translated = catalogue(self.language).gettext(sentence) if sentence else ""
        return translated.format(**facts) if facts else translated

    def plural(self, one: str, many: str, count: int, /, **facts: object) -> str:
        """Translates a sentence whose form depends on a count, which goes in `{n}`."""
        return catalogue(self.language).ngettext(one, many, abs(count)).format(n=self.number(count), **facts)

    def coins(self, count: int) -> str:
        """Writes a number of coins as an amount, such as "3 coins"."""
        return self.plural("{n} coin", "{n} coins", count)

    def number(self, value: float, decimals: int = 0) -> str:
        """Writes 1,234 or, with decimals, 1,234.50."""
        return _number(value, decimals, self.language)

    def percent(self, value: float, decimals: int = 2) -> str:
        """Writes 92.5 as 92.5%, with at most that many decimals."""
        pattern = Locale.parse(self.language).percent_formats[None].pattern.replace("0", f"0.{'#' * decimals}", 1)
        return format_percent(Decimal(str(float(value))) / 100, pattern, self.language)

    def money(self, cents: int) -> str:
        """Writes $1,234.50, or ¥1,234 in a currency that has no decimals."""
        has_decimals = get_currency_precision(_CODES.get(self.currency, self.currency)) > 0
        return _amount(cents, self.currency, self.language, has_decimals)

    def short_money(self, cents: int) -> str:
        """Writes a whole amount without its decimals: $30, but $12.50."""
        return _amount(cents, self.currency, self.language, False)

    def signed_money(self, cents: int) -> str:
        """Writes a gain or a loss: +$30.00 or -$5.00."""
        return f"+{self.money(cents)}" if cents > 0 else self.money(cents)

    def time(self, time: datetime | None) -> str:
        """Writes a date and a time of day. None stands for a clock that has not been set."""
        from babel.dates import format_datetime  # slow to import, and no first frame needs it

        return format_datetime(time, "EEE yyyy-MM-dd HH:mm", locale=self.language) if time else self.say("not set")

    def stored_time(self, at: int) -> str:
        """Writes the Unix time of a record, which a clock that was wrong may have made nonsense of."""
        try:
            return f"{datetime.fromtimestamp(at):%Y-%m-%d %H:%M}"
        except (OverflowError, OSError, ValueError):
            return self.say("clock not set")

    def listed(self, items: Sequence[str]) -> str:
        """Writes "a, b, and c"."""
        from babel.lists import format_list

        return format_list(items, locale=self.language)


# Babel takes tens of microseconds for each, and every view writes the same few again.
@lru_cache(maxsize=512)
def _number(value: float, decimals: int, language: str) -> str:
    return format_decimal(value, f"#,##0.{'0' * decimals}".rstrip("."), language)


@lru_cache(maxsize=512)
def _amount(cents: int, currency: str, language: str, show_zero_cents: bool) -> str:
    pattern = Locale.parse(language).currency_formats["standard"].pattern
    if cents % 100 == 0 and not show_zero_cents:
        pattern = pattern.replace(".00", "")
    return format_currency(Decimal(cents) / 100, currency, pattern, language, currency_digits=False)
