"""Results as JSON, CSV and pictures."""

import csv
import io
import os
import re
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from firmware.errors import MoesError, UsageError
from firmware.money.guard import refuse_to_overwrite_books
from firmware.text import printable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PICTURE_SUFFIXES = (".png", ".svg", ".pdf")
# Where semicolons part the cells, as in much of Europe, a spreadsheet starts one there even inside our quotes.
_FORMULA_START = re.compile(r'(^|;)(?=[ "]*[=+@-])')


def json_text(result: object) -> str:
    return msgspec.json.format(msgspec.json.encode(result)).decode() + "\n"


def print_json(result: object) -> None:
    print(json_text(result), end="")


def picture_bytes(figure: "Figure", suffix: str, dpi: int = 100) -> bytes:
    picture = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # about letters that the font lacks
        figure.savefig(picture, format=suffix.lower().removeprefix("."), dpi=dpi)
    return picture.getvalue()


def csv_text(rows: Sequence[Mapping[str, object]]) -> str:
    """Leaves out values that are lists or tables. Text is quoted, so that a semicolon in it starts no new cell."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    names = [name for name, value in rows[0].items() if not isinstance(value, list | tuple | dict)]
    writer.writerows([names, *([_inert(row[name]) for name in names] for row in rows)])
    return text.getvalue()


def _inert(value: object) -> object:
    """Puts an apostrophe before whatever a spreadsheet would run as a formula."""
    if not isinstance(value, str):
        return value
    return _FORMULA_START.sub(r"\1'", printable(value))


def check_outputs(*paths: Path | None, picture: Path | None = None, inputs: Sequence[str] | None = None) -> None:
    """Finds the usual mistakes before the work is done rather than after."""
    if picture and picture.suffix.lower() not in PICTURE_SUFFIXES:
        raise UsageError(f"--plot takes a name that ends in {' or '.join(PICTURE_SUFFIXES)}.")
    for path in filter(None, (*paths, picture)):
        refuse_to_overwrite_books(path)
        if os.path.isdir(path) or not os.path.isdir(path.parent):
            raise UsageError(f"Cannot write {printable(str(path))}. Name a file in a folder that exists.")
        if os.path.realpath(path) in map(os.path.realpath, inputs or ()):
            raise UsageError(f"{printable(str(path))} is one of the inputs. Save the results under another name.")


def write(path: Path, content: str | bytes) -> None:
    refuse_to_overwrite_books(path)
    try:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    except OSError as error:
        raise MoesError(f"Cannot write {printable(str(path))}: {error.strerror}. Try another place.") from None
