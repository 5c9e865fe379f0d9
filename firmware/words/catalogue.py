"""The translations: one gettext .po file for each language. English is the source's own."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

FOLDER = Path(__file__).parent / "languages"


@cache
def catalogue(language: str) -> NullTranslations:
    """Returns a language's sentences. They are compiled here, so that a translator needs no tools."""
    if language == "en":
        return NullTranslations()
    # Imported late, since an English cabinet should not pay for them at start.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = BytesIO()
    with (FOLDER / f"{language}.po").open("rb") as file:
        write_mo(compiled, read_po(file))
    return GNUTranslations(BytesIO(compiled.getvalue()))
