"""The owner's report."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from firmware.cli.backups import owners_folder
from firmware.cli.options import DataOption, JsonOption
from firmware.errors import UsageError
from firmware.text import printable

if TYPE_CHECKING:
    from firmware.owner.report.figures import Report

TERMINAL_LINES = 14


def report(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="Save it here. Default: standard output.")
    ] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Tables for a spreadsheet.")] = False,
    as_html: Annotated[bool, typer.Option("--html", help="One web page, with plots.")] = False,
    as_json: JsonOption = False,
    data: DataOption = None,
) -> None:
    """Report takings, returns, coins and tilts. The cabinet may be running."""
    from firmware.money.audit import audit, read_books
    from firmware.output.files import check_outputs, json_text, write
    from firmware.owner.report.figures import gather

    form = _chosen_form(file, {".csv": as_csv, ".html": as_html, ".json": as_json})
    check_outputs(file)
    with read_books(owners_folder(data)) as books:
        audit(books)
        figures, curves = gather(books, time.time())
    if form == ".html":
        from firmware.owner.report.page import web_page

        text = web_page(figures, curves)
    elif form == ".csv":
        # Without the byte-order mark, Excel misreads every accented name.
        text = f"\ufeff{_csv(figures)}" if file else _csv(figures)
    elif form == ".json":
        text = json_text(figures)
    else:
        _print(figures)
        return
    if file:
        write(file, text)
    else:
        print(text, end="")


def _chosen_form(file: Path | None, flags: dict[str, bool]) -> str:
    """The file's ending must fit, which also keeps a slip from overwriting the books or the settings."""
    forms = {form for form, wanted in flags.items() if wanted}
    if file:
        forms.add({".htm": ".html"}.get(file.suffix.lower(), file.suffix.lower()))
    if len(forms) > 1 or not forms <= flags.keys():
        raise UsageError("Choose one of --csv, --html and --json, and give any file that ending: --html report.html")
    return forms.pop() if forms else ""


def _csv(figures: "Report") -> str:
    from firmware.output.files import csv_text
    from firmware.owner.report.tables import listings

    return "\n".join(
        csv_text([{"Table": table.title, **dict(zip(table.headings, row, strict=True))} for row in table.rows])
        for table in listings(figures)
    )


def _print(figures: "Report") -> None:
    from firmware.output.terminal import print_table
    from firmware.owner.report.tables import heading, listings, shown

    print(figures.opening)
    print(heading(figures))
    for table in listings(figures, TERMINAL_LINES):
        print(f"\n{table.title.upper()}")
        print_table(
            table.headings, ([shown(cell, figures.words) for cell in row] for row in table.rows), table.word_columns
        )
        for note in table.notes:
            print(printable(note))
