"""Copying the books, and putting a copy back."""

import os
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
from firmware.text import plural, printable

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
    from firmware.money.backups import BackupStore, backup_name, write_copy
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
        path, rounds = file or store.add(books), books.meters.total(Count.ROUNDS)
    if as_json:
        print_json({"backup": printable(str(path)), "rounds": rounds})
    else:
        print(f"The books ({plural(rounds, 'round')}) passed their audit, and are copied to {printable(str(path))}")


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
    from firmware.controller.restored import after_restore
    from firmware.money import restore as restoring
    from firmware.money.backups import BackupStore
    from firmware.output.files import print_json

    if file and not os.path.isfile(file):
        raise UsageError(f"There is no file {printable(str(file))}. Name a backup, or none for the newest.")
    store = BackupStore(owners_folder(data), configure(config, overrides).books)
    kinds: dict[Path, Kind] = {real_books().resolve(): "real", simulated_books().resolve(): "simulated"}
    done = restoring.restore(store, file, kinds.get(store.folder.path.resolve()), after_restore)
    source, aside = printable(str(done.backup)), done.replaced_books and printable(str(done.replaced_books))
    if as_json:
        print_json({"backup": source, "rounds": done.rounds, "replaced_books": aside})
        return
    print(f"Restored {plural(done.rounds, 'round')} from {source}. Anything played since that backup is not in them.")
    if aside:
        print(f"The books that were there are kept in {aside}.")
    print("The cabinet will start with the tilt books-restored. Clear it with the attendant's key.")
