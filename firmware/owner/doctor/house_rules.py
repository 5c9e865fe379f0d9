"""The settings that the service menu has changed, and the cabinet's warnings."""

import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import msgspec

from firmware.cabinet.cabinet import Cabinet
from firmware.cabinet.chance import Chance
from firmware.cabinet.commands import ChangeSettings
from firmware.cabinet.desk import Desk
from firmware.cabinet.house_rules import HouseRules
from firmware.cabinet.orders import Giver, Order, Refusal
from firmware.cabinet.saved import Saved
from firmware.cabinet.status import warnings_of
from firmware.config.changes import text_of
from firmware.config.schema import Config
from firmware.config.stack import Stack
from firmware.controller.game import Advisor
from firmware.controller.settings import GameOdds
from firmware.errors import MoesError
from firmware.logo import read_logo
from firmware.money.audit import read_books
from firmware.money.books import Books, WriteError
from firmware.money.folder import Folder, match_folder_owner
from firmware.money.ledger import Ledger
from firmware.owner.doctor.finding import Finding
from firmware.runtime.host import Computer, running_program
from firmware.words import Words
from firmware.words.refusals import refusal_line
from firmware.words.warnings import warning_line

_PUT_BACK = "Put them back under Changed settings in the service menu, or with: moes doctor --put-back"


def examine(file: Config, folder: Folder, advisor: Advisor) -> Iterator[Finding]:
    try:
        with read_books(folder) as books:
            saved = msgspec.json.decode(books.head.state, type=Saved)
    except (MoesError, msgspec.DecodeError):  # the check of the books says why
        saved = Saved()
    rules = HouseRules(Stack.of(file), saved.owner, Ledger(saved.meters), GameOdds(advisor))
    if changes := [f"{key} is {text}, not {text_of(file, key) or 'none'}" for key, text in rules.changes.items()]:
        yield Finding("Menu", "ok", f"It overrules the file: {'; '.join(changes)}. {_PUT_BACK}")
    for code, facts in warnings_of(saved, rules).items():
        yield Finding("Warning", "warning", f"{code}: {warning_line(code, facts, Words())}")
    if logo := rules.config.bar.logo:
        try:
            read_logo(Path(logo))
        except MoesError as error:
            yield Finding("Logo", "warning", str(error))
    version, digest = running_program()
    if saved.owner.version == version and saved.owner.digest != digest:
        yield Finding("Program", "warning", f"Version {version} has the hash {digest}, and had {saved.owner.digest}.")
    else:
        yield Finding("Program", "ok", f"Version {version}, hash {digest}.")


def put_back(file: Config, folder: Folder, advisor: Advisor) -> None:
    """Drops every change that the menu made. The cabinet must be stopped."""
    with read_books(folder) as snapshot:
        kind = snapshot.head.kind
    try:
        with closing(Books(folder.path, kind, time.time)) as books:
            if books.were_swapped:
                raise MoesError("These books have been swapped in. Start the cabinet and clear its tilt first.")
            saved = msgspec.json.decode(books.state, type=Saved)
            host = Computer(file, folder.path, start_again=lambda: None)
            cabinet = Cabinet(Stack.of(file), saved, GameOdds(advisor), Chance(), host, now=0.0)
            changes = cabinet.house_rules.put_back(list(cabinet.house_rules.changes))
            answer = Desk(cabinet).give(Order(ChangeSettings(changes, "moes doctor"), Giver.SHELL))
            if isinstance(answer, Refusal):
                raise MoesError(f"Nothing was put back. {refusal_line(answer, Words())}")
            books.commit(msgspec.json.encode(saved), cabinet.ledger.journal)
    except (WriteError, msgspec.DecodeError) as error:
        raise MoesError(f"Nothing was put back: {error}. Run moes doctor to check the books.") from None
    finally:
        for path in folder.path.glob("books.*"):
            match_folder_owner(path)
