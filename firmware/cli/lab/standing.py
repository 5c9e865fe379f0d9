"""The owner's settings as they stand: the file, the set-up's answers, the changes made at the cabinet, and --set."""

import logging
import os
from pathlib import Path

import msgspec

from firmware.cabinet.house_rules import HouseRules
from firmware.cabinet.saved import Saved
from firmware.cli.backups import owners_folder
from firmware.cli.options import cabinet_settings
from firmware.config.schema import Config
from firmware.config.stack import Stack
from firmware.controller.settings import GameOdds
from firmware.errors import MoesError
from firmware.money.audit import read_books
from firmware.money.ledger import Ledger

log = logging.getLogger(__name__)


def standing_settings(path: Path | None, overrides: list[str] | None, data: Path | None) -> Config:
    """Reads them, without writing to the books. With no books yet, there are no changes."""
    from firmware.lab.offers import DirectLab

    folder = owners_folder(data)
    config = cabinet_settings(path, overrides, folder.path).read()
    try:
        if not (data or folder.books.exists()):
            return config
        with read_books(folder) as books:
            saved = msgspec.json.decode(books.head.state, type=Saved)
    except (MoesError, OSError, msgspec.DecodeError):
        if data and not os.path.exists(folder.books):
            raise
        log.warning("Not counting changes made at the cabinet: cannot read the books in %s. Try sudo.", folder.path)
        return config
    for override in overrides or ():
        saved.owner.changes.pop(override.partition("=")[0].strip(), None)
    rules = HouseRules(Stack.of(config), saved.owner, Ledger(saved.meters), GameOdds(DirectLab()))
    if rules.changes:
        log.warning("Counting what was changed at the cabinet, from %s: %s.", folder.path, ", ".join(rules.changes))
    return rules.usual
