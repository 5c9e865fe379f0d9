"""What the attendant reads when the books, the stick or the computer fail."""

from firmware.config.load import SettingsRefusedError
from firmware.errors import MoesError
from firmware.money.folder import BooksError, BooksFault
from firmware.text import printable
from firmware.words import settings
from firmware.words.words import Words, phrase

_BOOKS = {
    BooksFault.DAMAGED: phrase("The books are damaged or gone. Restore a backup."),
    BooksFault.NEWER: phrase("The books are from a newer version of Moe's. Install it again, or restore a backup."),
    BooksFault.UNOPENABLE: phrase("The books cannot be opened. Run moes doctor."),
    BooksFault.FULL: phrase("The disk is full. Copy the books to a stick, and delete old files to make room."),
    BooksFault.READ_ONLY: phrase("The disk is read-only. Copy the books to a stick, and replace the card."),
}


class HostError(MoesError):
    """An error that is read at the cabinet: a sentence of the catalogue, and the facts for its places."""

    def __init__(self, sentence: str, /, **facts: object) -> None:
        super().__init__(Words().say(sentence, **facts))
        self.sentence, self.facts = sentence, facts


def error_line(error: MoesError, words: Words) -> str:
    if isinstance(error, HostError):
        return printable(words.say(error.sentence, **error.facts))
    if isinstance(error, BooksError):
        return words.say(_BOOKS[error.fault])
    if isinstance(error, SettingsRefusedError):
        return printable(f"{error.origin}: {settings.problem(words, error.mistake.key, error.mistake.sentence)}")
    return printable(str(error))
