"""The bar's language, kept beside the books for the screens that come before them or instead of them."""

from contextlib import suppress
from pathlib import Path

import msgspec

from firmware.config.schema import Config, Language
from firmware.files import write_safely
from firmware.words import Words

_NAME = "language.json"


def owners_words(config: Config, data: Path) -> Words:
    """Returns the language that the cabinet last spoke, which the owner may have chosen on its buttons."""
    try:
        language = msgspec.json.decode((data / _NAME).read_bytes(), type=Language)
    except (OSError, msgspec.DecodeError):
        language = config.bar.language
    return Words(language, config.bar.currency)


def remember_language(words: Words, data: Path) -> None:
    with suppress(OSError):  # the books report a card that cannot be written
        write_safely(data / _NAME, msgspec.json.encode(words.language))
