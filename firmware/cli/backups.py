"""Copying the books, and putting a copy back."""

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from firmware.cli.options import (
    ConfigOption,
    DataOption,
    JsonOption,
    SetOption,
    configure,
    real_books,
    simulated_books,
)
from firmware.errors import UsageError
from firmware.text import printable

if TYPE_CHECKING:
    from firmware.money.folder import Folder
    from firmware.money.schema import Kind


def owners_folder(data: Path | None) -> "Folder":
    """The real cabinet's books, or the simulator's where there are only those."""
    from firmware.money.folder import Folder

    only_simulated = not real_books().exists() and simulated_books().exists()
    return Folder(data or (simulated_books() if only_simulated else real_books()))


def backup(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A new file, or a folder. Default: the backup folder.")
    ] = None,
    config: ConfigOption = None,
    overrides: SetOption = None,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Check the books and copy them. The cabinet may be running."""
    from firmware.money.audit import audit, read_books
    from firmware.money.backups import BackupStore, backup_name
    from firmware.money.copies import write_copy
    from firmware.money.guard import refuse_to_overwrite_books
    from firmware.money.ledger import Count
    from firmware.output.files import print_json

    store = BackupStore(owners_folder(data), configure(config, overrides).books)
    with read_books(store.folder) as books:
        if file and os.path.isdir(file):
            file /= backup_name(books)
        elif file and os.path.lexists(file):
            raise UsageError(f"{printable(str(file))} already exists. Choose another name, or delete it first.")
        elif file and file.suffix != ".sqlite":  # such as a log that SQLite would replay into the books
            refuse_to_overwrite_books(file)
        audit(books)
        if file:
            write_copy(books, file)
            store.folder.note_backup(file, books.head.commits)
        path, rounds = file or store.add(books), books.meters.total(Count.ROUNDS)
    if as_json:
        print_json({"backup": printable(str(path)), "rounds": rounds})
    else:
        print(f"The books passed their audit, up to round {rounds:,}, and are copied to {printable(str(path))}")


def restore(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A backup. Default: the newest good one.")
    ] = None,
    config: ConfigOption = None,
    overrides: SetOption = None,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Put a backup in the place of the books, which are kept aside. Stop the cabinet first."""
    from firmware.cabinet.restored import after_restore
    from firmware.money import restore as restoring
    from firmware.money.backups import BackupStore, Whose
    from firmware.money.records import Method
    from firmware.money.state import money_of
    from firmware.output.files import print_json
    from firmware.words import Words

    if file and not os.path.isfile(file):
        raise UsageError(f"There is no file {printable(str(file))}. Name a backup, or none for the newest.")
    settings = configure(config, overrides)
    store, amend = BackupStore(owners_folder(data), settings.books), partial(after_restore, settings.money)
    kinds: dict[Path, Kind] = {real_books().resolve(): "real", simulated_books().resolve(): "simulated"}
    done = restoring.restore(store, file, kinds.get(store.folder.path.resolve()), amend)
    source, aside = printable(str(done.backup)), done.replaced_books and printable(str(done.replaced_books))
    payouts = money_of(done.state).accounts.payouts
    held = sum(each.owed for each in payouts if each.method is Method.HELD)
    if as_json:
        print_json({"backup": source, "rounds": done.rounds, "replaced_books": aside, "held_coins": held})
        return
    print(f"Restored {source}, up to round {done.rounds:,}. Rounds played since that backup are not in it.")
    if done.whose is Whose.OTHER:
        print("It is of other books than this folder had: another cabinet's, or an earlier card's.")
    if aside:
        print(f"The books that were there are kept in {aside}.")
    if held:
        print(f"Debts of {Words().coins(held)} are held, until you say at the cabinet whether they have been paid.")
    print("The cabinet will start with the tilt books-restored. Clear it with the attendant's key.")
