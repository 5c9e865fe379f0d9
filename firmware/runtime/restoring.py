"""Restoring from the menu: a backup is copied to the card and checked, and the next start puts it in place."""

import logging
import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

import msgspec

from firmware.cabinet.host import BackupFacts
from firmware.cabinet.restored import after_restore
from firmware.cabinet.saved import Pin, Saved
from firmware.config.schema import MoneySettings
from firmware.controller.service.rescue import Guard
from firmware.errors import MoesError
from firmware.files import drafting, rename, sync_path, write_safely
from firmware.money.audit import audit, read_file
from firmware.money.backups import BackupStore
from firmware.money.ledger import Account
from firmware.money.nights import BELIEVABLE_TIMES
from firmware.money.restore import restore, secrets_on_card
from firmware.money.schema import Kind
from firmware.words.errors import HostError
from firmware.words.words import phrase

# While it is restored, a backup is on the card twice.
_COPIES = 2

log = logging.getLogger(__name__)


class _NoRoomError(HostError):
    """The card cannot take a backup, so there is no use in trying an older one."""


class Restorer:
    """Finds backups on the card and the stick. Once one is fetched, the stick is no longer needed."""

    def __init__(self, store: BackupStore, kind: Kind, money: MoneySettings) -> None:
        self._store, self._kind, self._money = store, kind, money
        self._fetched, self._confirmed = store.folder.path / "fetched", store.folder.path / "to-restore"

    @property
    def is_due(self) -> bool:
        return os.path.isdir(self._confirmed)

    def fetch(self, skip: int, stick_places: Sequence[Path]) -> BackupFacts:
        """Copies a good backup to the card, after passing over `skip` good ones. This cabinet's own come first."""
        unusable: list[Exception] = []
        for place, path in enumerate(self._candidates(stick_places)):
            try:
                backup = self._stage(path, path.parent in stick_places)
            except _NoRoomError:
                raise
            except (MoesError, OSError, msgspec.DecodeError) as error:
                log.warning("Passing over the backup %s. %s", path, error)
                unusable.append(error)
                continue
            if place - len(unusable) == skip:
                return backup._replace(passed_over=len(unusable))
        shutil.rmtree(self._fetched, ignore_errors=True)
        raise _none_found(skip, bool(stick_places), unusable)

    def confirm(self) -> None:
        rename(self._fetched, self._confirmed)

    def finish(self) -> HostError | None:
        """Restores a confirmed backup, before the books are opened. After an error, the books are as they were."""
        try:
            for backup in self._confirmed.glob("*.sqlite"):
                restore(self._store, backup, self._kind, partial(after_restore, self._money))
        except MoesError as error:
            log.error("%s", error)
            return HostError(phrase("The backup was not restored, and the books are as they were."))
        finally:
            shutil.rmtree(self._confirmed, ignore_errors=True)
            with suppress(OSError):
                sync_path(self._store.folder.path)
        return None

    def guard(self) -> Guard:
        """The PIN for the Locked screen, where the books cannot keep count of the wrong tries."""
        tally, tries = self._store.folder.path / "wrong-pins", 0

        def remember(tries: int) -> None:
            with suppress(OSError):
                write_safely(tally, str(tries).encode())

        with suppress(OSError, ValueError):
            tries = int(tally.read_text())
        pin = msgspec.convert(secrets_on_card(self._store).pin or {}, Pin)
        return Guard(pin.digits, tries, remember)

    def _candidates(self, stick_places: Sequence[Path]) -> list[Path]:
        """Newest first, and then files that the owner has named."""
        store = self._store
        numbered = [each.path for each in store.backups([store.chosen, store.folder.backups, *stick_places])]
        named = sorted(path for place in stick_places for path in place.glob("[!.]*.sqlite") if path not in numbered)
        return store.ours_first(filter(os.path.isfile, numbered + named))

    def _stage(self, path: Path, on_stick: bool) -> BackupFacts:
        folder = self._store.folder
        shutil.rmtree(self._fetched, ignore_errors=True)
        spare = shutil.disk_usage(folder.path).free - self._store.settings.min_free_mb * 1_000_000
        if spare < _COPIES * path.stat().st_size:
            raise _NoRoomError(phrase("The card has no room for {name}. Delete old files."), name=path.name)
        with drafting(self._fetched) as draft:
            draft.mkdir()
            shutil.copyfile(path, draft / path.name)
        with read_file(self._fetched / path.name, folder) as books:
            if books.head.kind != self._kind:
                raise HostError(phrase("Real and simulated cabinets cannot use each other's backups."))
            audit(books)
            self._check_coins(msgspec.json.decode(books.head.state, type=Saved))
            at = books.history.last_written()
        made = datetime.fromtimestamp(at) if at in BELIEVABLE_TIMES else None
        return BackupFacts(path.name, on_stick, made, books.head.state, self._store.whose(books.head))

    def _check_coins(self, saved: Saved) -> None:
        """Play money and cash must not turn into each other."""
        holds_money = saved.in_visit or any(map(saved.meters.balance, (Account.GAME, Account.OWED)))
        if saved.cash != self._money.cash and holds_money:
            setting = f"money.cash = {str(saved.cash).lower()}"
            raise HostError(phrase("The backup needs {setting} in the file."), setting=setting)


def _none_found(skip: int, has_stick: bool, unusable: Sequence[Exception]) -> HostError:
    if skip:
        return HostError(phrase("There is no older backup that can be used."))
    if unusable and isinstance(unusable[0], HostError):
        return unusable[0]
    if unusable:
        return HostError(phrase("No backup can be used: the newest is damaged, or cannot be read."))
    if has_stick:
        return HostError(phrase("There is no backup on the card or the stick."))
    return HostError(phrase("There is no backup on the card, and no stick is in."))
