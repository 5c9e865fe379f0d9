"""Text that people type or save, and its place in messages."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import BinaryIO

from msgspec import Struct

from firmware.errors import UsageError

MAX_ANSWER = 200
_AMOUNT = re.compile(r"\$?\s*(\d{1,3}(?:,\d{3})+|\d*)(?:\.(\d*))?", re.ASCII)
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "utf_16_le", "utf_16_be"]
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in Persian and Indic scripts


class Sentence(Struct, frozen=True):
    """A sentence of the catalogue with its facts, from code that does not know the reader's language."""

    template: str
    facts: "dict[str, str | Sentence]" = {}

    def __str__(self) -> str:
        """Returns it in English."""
        return self.template.format(**self.facts) if self.facts else self.template


def plural(count: int, noun: str) -> str:
    """Writes a count in English, for the command line."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def parse_cents(text: str) -> int:
    """Reads `30`, `$30`, ` 30.00 ` or `1,000`. Raises ValueError with a reason fit to show."""
    text = re.sub("^[€£¥]", "$", text.strip())
    if len(text) > 20:
        raise ValueError("That is too long to be an amount.")
    if re.match(r"\$?\s*[-−]", text):
        raise ValueError("An amount cannot be negative.")
    match = _AMOUNT.fullmatch(text)
    if not match or not (match[1] or match[2]):
        raise ValueError("That is not an amount. Use digits, such as 30 or 12.50.")
    whole, fraction = match[1].replace(",", ""), match[2] or ""
    if len(fraction) > 2:
        raise ValueError("An amount has at most two decimals.")
    return int(whole or 0) * 100 + int(fraction.ljust(2, "0"))


def printable(text: str) -> str:
    """One line with nothing in it that a terminal would act on or that reorders its neighbours."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(c for c in spaced if not unicodedata.category(c).startswith("C") or c in _JOINERS).strip()


def shortened(text: str) -> str:
    """Returns someone's text, safe and short enough to repeat in a message."""
    if address := re.match(r"(?s).*?://", text[:43]):  # the rest of an address may be a password
        return f"{printable(address[0])}..."
    return f"{printable(text[:40])}{'...' if len(text) > 40 else ''}"


def quoted(text: str) -> str:
    return f"'{shortened(text)}'"


def suggest(wrong: str, choices: Iterable[str]) -> Sentence:
    """Offers the nearest of `choices`, or else lists them."""
    choices = list(choices)
    if nearest := get_close_matches(wrong[:80].lower(), choices, n=1):
        return Sentence("Did you mean {choice}?", {"choice": nearest[0]})
    return Sentence("The choices are: {choices}.", {"choices": ", ".join(choices)})


def suggestion(wrong: str, choices: Iterable[str]) -> str:
    """Returns `suggest` in English."""
    return str(suggest(wrong, choices))


def read_text(path: Path, max_bytes: int) -> str:
    try:
        with path.open("rb") as stream:
            return read_stream(stream, str(path), max_bytes)
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {error.strerror}. Check the name and who may read it.") from None


def read_stream(stream: BinaryIO, name: str, max_bytes: int) -> str:
    """Decodes a file however an editor or spreadsheet saved it, with `\\n` line ends."""
    raw = stream.read(max_bytes + 1)
    if len(raw) > max_bytes:
        raise UsageError(f"{name} is larger than the limit of {max_bytes // 1024:,} KiB. Is it the right file?")
    from charset_normalizer import from_bytes  # late, since a start on the shipped settings reads no file

    # Its own ranking takes UTF-8's "€5" for Windows-1252, so every reading is kept and the plainest is taken.
    readings = from_bytes(raw, cp_isolation=_ENCODINGS, threshold=99, preemptive_behaviour=False)
    texts = [each for each in readings if "\0" not in str(each)]
    if not texts:
        raise UsageError(f"{name} is not a text file. Save it as plain text (UTF-8).")
    text = str(min(texts, key=lambda each: (each.encoding not in ("utf_8", "utf_16"), each.encoding != "cp1252")))
    return text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")
