"""Restoring from the menu: a backup is copied to the card and checked, and the next start puts it in place."""

import logging
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import msgspec

from firmware.controller.host import BackupFacts
from firmware.controller.restored import after_restore
from firmware.controller.saved import Saved
from firmware.controller.service.rescue import Guard
from firmware.errors import MoesError
from firmware.files import sync_path
from firmware.money import schema
from firmware.money.audit import audit, read_file
from firmware.money.backups import BackupStore
from firmware.money.ledger import Account
from firmware.money.restore import restore
from firmware.money.schema import Kind

# While it is restored, a backup is on the card twice.
_COPIES = 2

log = logging.getLogger(__name__)


class _UnfitError(MoesError):
    """Why a backup that may be whole cannot be used here, in words that follow its name."""


class Restorer:
    """Finds backups on the card and the stick. Once one is fetched, the stick is no longer needed."""

    def __init__(self, store: BackupStore, kind: Kind, cash: bool) -> None:
        self._store, self._kind, self._cash = store, kind, cash
        self._fetched, self._confirmed = store.folder.path / "fetched", store.folder.path / "to-restore"

    @property
    def is_due(self) -> bool:
        return os.path.isdir(self._confirmed)

    def fetch(self, skip: int, stick_places: Sequence[Path]) -> BackupFacts:
        unusable: list[str] = []
        for place, (path, on_stick) in enumerate(self._candidates(stick_places)):
            try:
                state, made = self._stage(path)
            except (MoesError, msgspec.DecodeError) as error:
                log.warning("Passing over the backup %s. %s", path, error)
                unusable.append(str(error) if isinstance(error, _UnfitError) else "is damaged")
                continue
            if place - len(unusable) == skip:
                return BackupFacts(path.name, on_stick, made, state, len(unusable))
        shutil.rmtree(self._fetched, ignore_errors=True)
        why = f" {len(unusable)} cannot be used: the newest {unusable[0]}." if unusable else ""
        where = "on the card or the stick" if stick_places else "on the card, and no stick is in"
        raise MoesError(f"There is no {'older' if skip else 'good'} backup {where}.{why}")

    def confirm(self) -> None:
        self._fetched.rename(self._confirmed)
        sync_path(self._store.folder.path)

    def finish(self) -> str:
        """Call it before the books are opened. Says what went wrong, if anything; the books are then as they were."""
        try:
            for backup in self._confirmed.glob("*.sqlite"):
                restore(self._store, backup, self._kind, after_restore)
        except MoesError as error:
            log.error("%s", error)
            return f"The backup was not restored. {error}"
        finally:
            shutil.rmtree(self._confirmed, ignore_errors=True)
            with suppress(OSError):
                sync_path(self._store.folder.path)
        return ""

    def guard(self) -> Guard:
        """For the Locked screen, where the books cannot keep count of the wrong PINs."""
        tally, tries = self._store.folder.path / "wrong-pins", 0

        def remember(tries: int) -> None:
            with suppress(OSError):
                tally.write_text(str(tries))
                sync_path(tally)

        with suppress(OSError, ValueError):
            tries = int(tally.read_text())
        return Guard(self._pin_on_card(), tries, remember)

    def _pin_on_card(self) -> str:
        folder = self._store.folder
        for path in (folder.books, *(each.path for each in self._store.backups([folder.backups]))):
            with suppress(MoesError, msgspec.DecodeError), read_file(path, folder) as books:
                return msgspec.json.decode(books.head.state, type=Saved).pin.digits
        return ""

    def _candidates(self, stick_places: Sequence[Path]) -> Iterator[tuple[Path, bool]]:
        """Newest first, and then files that the owner has named."""
        store = self._store
        numbered = [each.path for each in store.backups([store.chosen, store.folder.backups, *stick_places])]
        named = sorted(path for place in stick_places for path in place.glob("[!.]*.sqlite") if path not in numbered)
        return ((path, path.parent in stick_places) for path in numbered + named if os.path.isfile(path))

    def _stage(self, path: Path) -> tuple[bytes, datetime | None]:
        """Returns its state, and when it was last written."""
        folder, copy = self._store.folder, self._fetched / path.name
        shutil.rmtree(self._fetched, ignore_errors=True)
        self._fetched.mkdir()
        spare = shutil.disk_usage(folder.path).free - self._store.settings.min_free_mb * 1_000_000
        if spare < _COPIES * path.stat().st_size:
            raise OSError(f"the card has no room for {path.name}")
        try:
            shutil.copyfile(path, copy)
        except OSError as error:
            raise _UnfitError(f"cannot be read ({error.strerror})") from None
        sync_path(copy)
        sync_path(self._fetched)
        with read_file(copy, folder) as books:
            if books.head.kind != self._kind or schema.foreign_parts(books.database):
                raise _UnfitError(f"is not a {self._kind} cabinet's")
            audit(books)
            saved = msgspec.json.decode(books.head.state, type=Saved)
            # The cabinet would refuse to start, since play money and cash must not turn into each other.
            if saved.cash != self._cash and (
                saved.in_visit or any(map(saved.meters.balance, (Account.GAME, Account.OWED)))
            ):
                raise _UnfitError(f"needs money.cash = {str(saved.cash).lower()} in the file")
            made, (at,) = None, books.database.execute(_LAST_WRITTEN).fetchone()
            with suppress(OverflowError, OSError, ValueError, TypeError):
                made = datetime.fromtimestamp(at)
            return books.head.state, made


_LAST_WRITTEN = """
    SELECT (SELECT at FROM (
        SELECT * FROM (SELECT commit_number, at FROM log ORDER BY seq DESC LIMIT 1)
        UNION ALL SELECT * FROM (SELECT commit_number, at FROM entries ORDER BY seq DESC LIMIT 1)
    ) ORDER BY commit_number DESC)
"""
