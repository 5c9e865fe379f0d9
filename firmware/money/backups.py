"""Where backups are kept, and when they are made. They are named and ordered by commit, since a clock may be wrong."""

import logging
import os
import re
import shutil
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from firmware.config.schema import BooksSettings
from firmware.errors import MoesError
from firmware.money.audit import Snapshot, audit, head_of, read_books
from firmware.money.copies import size_of, write_copy
from firmware.money.folder import BooksError, Folder, match_folder_owner
from firmware.money.identity import cabinet_of
from firmware.money.ledger import Movement
from firmware.money.schema import Head
from firmware.money.state import money_of

# Beyond the latest `books.backups`, the last backup of each of so many days and weeks is kept.
DAYS_KEPT, WEEKS_KEPT = 7, 8
# A backup under way at shutdown gets this long to finish, and is then abandoned at its next check.
FINISH_SECONDS, STEPS_BETWEEN_CHECKS = 2.0, 1_000_000
_DAY = 86_400
_NAME = re.compile(r"(real|simulated)-(\d{12})\.sqlite", re.ASCII)

log = logging.getLogger(__name__)


class Backup(NamedTuple):
    """A backup file, as its name describes it."""

    commits: int
    kind: str
    path: Path


class Whose(Enum):
    """Whether a backup is of this cabinet's books."""

    OURS = auto()
    UNKNOWN = auto()
    OTHER = auto()  # another cabinet's, or this one's from before it had a new card


class BackupStore:
    """Where backups are kept: the owner's folder, or beside the books while that one is missing.

    `on_stick` gives the folder for a second copy, while the owner's stick is in.
    """

    def __init__(
        self, folder: Folder, settings: BooksSettings, on_stick: Callable[[], Path | None] = lambda: None
    ) -> None:
        self.folder, self.settings, self._on_stick = folder, settings, on_stick
        self.chosen = folder.path / settings.backup_folder if settings.backup_folder else folder.backups

    @property
    def is_missing(self) -> bool:
        """It is never created: with the stick unplugged, that would put it on the card."""
        return self.chosen != self.folder.backups and not os.path.isdir(self.chosen)

    def backups(self, places: Iterable[Path] = ()) -> list[Backup]:
        """Newest first. Without `places`, those of this store."""
        found = (each for place in set(places) or {self.chosen, self.folder.backups} for each in _listed(place))
        return sorted(found, reverse=True)

    def whose(self, head: Head | None) -> Whose:
        present = head_of(self.folder.books, self.folder)
        ours = self.folder.witnessed_identity or (present.identity if present else "")
        if not (ours and head and head.identity):
            return Whose.UNKNOWN
        return Whose.OURS if cabinet_of(head.identity) == cabinet_of(ours) else Whose.OTHER

    @property
    def is_new_card(self) -> bool:
        present = head_of(self.folder.books, self.folder)
        return bool(present and _is_unused(present))

    def ours_first(self, paths: Iterable[Path]) -> list[Path]:
        """Sorts backups for a restore. A new card's own come last, since they hold nothing."""
        is_new_card = self.is_new_card

        def rank(path: Path) -> tuple[bool, bool]:
            head = head_of(path, self.folder)
            return bool(is_new_card and head and _is_unused(head)), self.whose(head) is Whose.OTHER

        return sorted(paths, key=rank)

    def add(self, books: Snapshot) -> Path:
        """Copies books that have passed their audit, and only then drops the copies that it makes needless."""
        if self.is_missing:
            log.warning("The backup folder %s is missing, so this backup goes beside the books.", self.chosen)
        elif self.chosen != self.folder.backups:
            try:
                return self._add_to(self.chosen, books)
            except MoesError as error:
                log.warning("%s This backup goes beside the books instead.", error)
        with suppress(OSError):
            self.folder.backups.mkdir(exist_ok=True)
            match_folder_owner(self.folder.backups)
            wanted = size_of(books) + self.settings.min_free_mb * 1_000_000
            if (short := wanted - shutil.disk_usage(self.folder.path).free) > 0:
                self.folder.make_room(short)
        return self._add_to(self.folder.backups, books)

    def add_to_stick(self, books: Snapshot) -> None:
        try:
            if (place := self._on_stick()) and not self.settings.backup_folder:
                place.mkdir(exist_ok=True)
                self._add_to(place, books)
        except (MoesError, OSError) as error:
            log.warning("No backup was put on the stick. %s", error)

    def _add_to(self, place: Path, books: Snapshot) -> Path:
        path = place / backup_name(books)
        for draft in place.glob(f"{books.head.kind}-*.draft"):
            with suppress(OSError):
                draft.unlink()
        write_copy(books, path, self.settings.min_free_mb)
        match_folder_owner(path)
        self.folder.note_backup(path, books.head.commits)
        with suppress(OSError):
            for needless in self._needless(place, books.head):
                needless.unlink()
        return path

    def _needless(self, place: Path, newest: Head) -> set[Path]:
        """Other books' backups may share the folder, and are never among them."""
        listed = (each for each in self.backups([place]) if each.kind == newest.kind and each.commits <= newest.commits)
        heads = {each.path: head_of(each.path, self.folder) for each in listed}
        ours = [path for path, head in heads.items() if self.whose(head) is not Whose.OTHER]
        history = ours.copy()
        # A backup with no play since the one before takes its place, so restarts do not push the history out.
        if len(ours) > 1 and (previous := heads[ours[1]]) and _moved(previous) == _moved(newest):
            del history[1]
        kept = {*history[: self.settings.backups], *_last_of_each(history, _DAY)[:DAYS_KEPT]}
        return set(ours) - kept - set(_last_of_each(history, 7 * _DAY)[:WEEKS_KEPT])


def _last_of_each(backups: Sequence[Path], seconds: int) -> list[Path]:
    """The last backup of each period in which one was made. Both lists begin with the newest."""
    last: dict[float, Path] = {}
    for path in backups:
        last.setdefault(path.stat().st_mtime // seconds, path)
    return list(last.values())


def _moved(head: Head) -> list[int]:
    return list(map(money_of(head.state).meters.total, Movement))


def _is_unused(head: Head) -> bool:
    return not any(_moved(head))


def backup_name(books: Snapshot) -> str:
    return f"{books.head.kind}-{books.head.commits:012}.sqlite"


def back_up(
    store: BackupStore, on_damage: Callable[[], None], abandon: Callable[[], bool] = lambda: False
) -> Path | None:
    """Makes one automatic backup. Damage to the books stops play; any other failure leads to a warning."""
    try:
        with read_books(store.folder) as books:
            books.database.set_progress_handler(abandon, STEPS_BETWEEN_CHECKS)
            audit(books)
            store.add_to_stick(books)
            path = store.add(books)
    except BooksError as error:
        log.error("%s", error)
        on_damage()
    except MoesError as error:
        if not abandon():
            log.warning("No backup was made. %s", error)
            store.folder.note_failed_backup()
    else:
        log.info("The books passed their audit, and are backed up in %s.", path)
        return path
    return None


@contextmanager
def automatic_backups(store: BackupStore, on_damage: Callable[[], None]) -> Iterator[None]:
    """Backs up now, and then every `backup_hours`, on a thread that yields to everything else."""
    stopping, abandoned = threading.Event(), threading.Event()

    def keep_backing_up() -> None:
        if sys.platform == "linux":  # elsewhere a priority belongs to the whole process
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 19)
        back_up(store, on_damage, abandoned.is_set)
        while not stopping.wait(store.settings.backup_hours * 3600):
            back_up(store, on_damage, abandoned.is_set)

    thread = threading.Thread(target=keep_backing_up, name="backups", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join(FINISH_SECONDS)
        abandoned.set()
        thread.join(FINISH_SECONDS)


def _listed(place: Path) -> list[Backup]:
    try:
        names = [_NAME.fullmatch(name) for name in os.listdir(place)]
    except OSError:
        return []
    return [Backup(int(name[2]), name[1], place / name[0]) for name in names if name]
