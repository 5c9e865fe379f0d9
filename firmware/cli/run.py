"""The real cabinet, its set-up, and the hook that makes it harmless after any stop."""

import time
from contextlib import closing
from typing import Annotated

import typer

from firmware.cli.options import ConfigOption, DataOption, SetOption, cabinet_settings, real_books
from firmware.runtime.setup.store import SetupStore


def run(config: ConfigOption = None, overrides: SetOption = None, data: DataOption = None) -> None:
    """Run the real cabinet, on a Raspberry Pi or, with USB controls, on any Linux computer."""
    from firmware.runtime.launch import launch

    launch(cabinet_settings(config, overrides, data))


def setup(
    data: DataOption = None,
    forget: Annotated[bool, typer.Option("--forget", help="Drop what it has learned, and go by the file.")] = False,
) -> None:
    """Have the real cabinet learn its controls and devices again, at its next start."""
    store = SetupStore(data or real_books())
    store.forget() if forget else store.request()
    print(f"At its next start the cabinet {'goes by the file' if forget else 'runs the set-up'}.")
    print("To restart the service: sudo systemctl restart moes")


def open_books(config: ConfigOption = None, overrides: SetOption = None, data: DataOption = None) -> None:
    """Bring the real cabinet's books to this version's format, and audit them. The installer runs this."""
    from firmware.money.audit import audit, read_books
    from firmware.money.books import Books
    from firmware.money.folder import Folder

    settings = cabinet_settings(config, overrides, data)
    settings.read()
    if not (folder := Folder(settings.data)).books.exists():
        print("There are no books yet.")
        return
    with closing(Books(folder.path, "real", time.time)), read_books(folder) as books:
        audit(books)
    print("The books are whole, and add up.")


def stop_outputs(config: ConfigOption = None, overrides: SetOption = None, data: DataOption = None) -> None:
    """Switch the hopper off and block coins. The service runs this after every stop."""
    from firmware.runtime.stop_hook import make_harmless

    settings = cabinet_settings(config, overrides, data)
    make_harmless(settings.read, settings.data)
    print("The hopper is off, and coins are blocked.")
