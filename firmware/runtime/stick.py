"""The cabinet's files on a USB stick. Each copy has a folder of its own, so nothing there is ever overwritten."""

import errno
import logging
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

import firmware
from firmware.cabinet.host import StickSettings
from firmware.config.changes import as_file
from firmware.config.load import SettingsRefusedError, load
from firmware.config.schema import Config
from firmware.errors import MoesError
from firmware.files import drafting, sync_path, write_safely
from firmware.logo import Logo, read_logo
from firmware.money.audit import audit, head_of, read_books, read_file
from firmware.money.backups import BackupStore, Whose, backup_name
from firmware.money.copies import CopyError, salvage, write_copy
from firmware.money.folder import Folder
from firmware.words.errors import HostError
from firmware.words.words import phrase

REPORT_SECONDS = 600
_COPY = re.compile(r"copy-(\d{4,9})(-[\d-]+)?", re.ASCII)
# Notepad adds .txt, and Windows hides it, so that an owner may type the ending twice.
_SETTINGS = re.compile(r"(settings|config)\.toml(\.txt|\.toml)*", re.IGNORECASE)

log = logging.getLogger(__name__)


def places(stick: Path) -> list[Path]:
    """Where files are looked for: where an owner would put them, and then the copies, newest first."""
    return [stick, stick / "moes", stick / "moes" / "backups", stick / "backups", *(path for _, path in _copies(stick))]


def backup_place(stick: Path, store: BackupStore) -> Path | None:
    """Where automatic backups go, on a stick that has had a copy from this cabinet. A stranger's gets none."""
    copied = stick.glob("moes/copy-*/*.sqlite")
    is_owners = any(store.whose(head_of(path, store.folder)) is Whose.OURS for path in copied)
    return stick / "moes" / "backups" if is_owners else None


def export(stick: Path, store: BackupStore, settings: Config, today: datetime | None) -> None:
    """Copies the books and the settings, and then adds the logo, the card and the reports. Those may fail."""
    from firmware.output.card import card_page  # its templates would slow every start

    copy, logo = copy_books(stick, store, as_file(settings), today), settings.bar.logo
    try:
        with suppress(MoesError):
            write_safely(copy / Path(logo).name, read_logo(Path(logo)).content)
        write_safely(copy / "card.html", card_page(settings).encode())
        for name in ("report.csv", "report.html"):
            write_safely(copy / name, _report(name, store.folder))
    except (OSError, subprocess.SubprocessError) as error:
        log.error("The report was not put on the stick. %s", getattr(error, "stderr", "") or error)
        raise HostError(phrase("The books are on the stick, but the report could not be added.")) from None


def copy_books(stick: Path, store: BackupStore, settings: str, today: datetime | None) -> Path:
    """Makes a new folder with a backup and the settings. It works even if the card cannot be written."""
    with _new_copy(stick, today) as (draft, copy):
        (draft / "settings.toml").write_text(settings, encoding="utf-8")
        commits = _save_books(store, draft)
    if commits is None:
        raise HostError(phrase("The books are damaged. What could be saved of them is on the stick."))
    store.folder.note_copy(commits)
    return copy


@contextmanager
def _new_copy(stick: Path, today: datetime | None) -> Iterator[tuple[Path, Path]]:
    """Gives a folder to fill, and the name that it gets once all of it is on the stick."""
    number = max((number for number, _ in _copies(stick)), default=0) + 1
    copy = stick / "moes" / (f"copy-{number:04}-{today:%Y-%m-%d}" if today else f"copy-{number:04}")
    try:
        copy.parent.mkdir(exist_ok=True)
        sync_path(stick)
        for unfinished in copy.parent.glob("copy-*.draft"):
            shutil.rmtree(unfinished, ignore_errors=True)
        with drafting(copy) as draft:
            draft.mkdir()
            yield draft, copy
    except (OSError, CopyError) as error:
        raise _not_copied(error.errno) from None


def _save_books(store: BackupStore, place: Path) -> int | None:
    """Returns the commit that was copied, or None for damaged books, whose rows and last good backup it saves."""
    try:
        with read_books(store.folder) as books:
            audit(books)
            write_copy(books, place / backup_name(books))
            return books.head.commits
    except CopyError:
        raise
    except MoesError as error:
        log.error("%s", error)
        with suppress(MoesError, sqlite3.Error), read_file(store.folder.books, store.folder) as books:
            salvage(books, place / "damaged-books.db")
        _save_last_good_backup(store, place)
        if not any(path.suffix in (".db", ".sqlite") for path in place.iterdir()):
            raise
        return None


def _save_last_good_backup(store: BackupStore, place: Path) -> None:
    for backup in store.backups([store.folder.backups]):
        with suppress(MoesError), read_file(backup.path, store.folder) as books:
            write_copy(books, place / backup_name(books))
            return


def _not_copied(number: int | None) -> HostError:
    if number in (errno.ENOSPC, errno.EFBIG):
        return HostError(phrase("Nothing was copied. The stick is full: delete old copies from its folder moes."))
    if number == errno.EROFS:
        return HostError(phrase("Nothing was copied. The stick is read-only: unlock it, or format it."))
    return HostError(phrase("Nothing was copied. The stick was pulled out, or cannot be written. Try again."))


def read_settings(stick: Path, kind: type[Config], card: Path) -> StickSettings:
    """Reads the first settings file that it finds. A logo that it names must lie beside it, and goes to the card."""
    path = next(filter(None, map(_settings_in, places(stick))), None)
    if path is None:
        raise HostError(phrase("The stick has no settings.toml. Put one at its top, or in its folder moes."))
    try:
        config = load(kind, path, ())
    except SettingsRefusedError as error:
        raise SettingsRefusedError(path.name, error.mistake) from None
    except MoesError as error:
        raise MoesError(str(error).replace(str(path), path.name)) from None
    if config.bar.logo:
        logo = read_logo(path.parent / re.split(r"[/\\]", config.bar.logo)[-1])
        config = replace(config, bar=replace(config.bar, logo=str(_keep_logo(logo, Path(config.bar.logo), card))))
    return StickSettings(path.relative_to(stick).as_posix(), config)


def _settings_in(place: Path) -> Path | None:
    """Of several, one that an editor has renamed is the edited one, and settings.toml comes before config.toml."""
    found = [path for path in place.glob("*") if _SETTINGS.fullmatch(path.name) and os.path.isfile(path)]
    return max(found, key=lambda path: (len(path.suffixes), path.name.lower()), default=None)


def _copies(stick: Path) -> list[tuple[int, Path]]:
    with suppress(OSError):
        names = filter(None, map(_COPY.fullmatch, os.listdir(stick / "moes")))
        return sorted(((int(name[1]), stick / "moes" / name[0]) for name in names), reverse=True)
    return []


def _report(name: str, folder: Folder) -> bytes:
    """Makes a report in a process of its own, which gives the plots' memory back when it ends."""
    roots = filter(None, (str(Path(firmware.__file__).parents[1]), os.environ.get("PYTHONPATH")))
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(roots)}
    with TemporaryDirectory(prefix="moes-") as scratch:
        path = Path(scratch, name)
        command = [sys.executable, "-P", "-m", "firmware", "report", str(path), "--data", str(folder.path)]
        subprocess.run(
            command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, timeout=REPORT_SECONDS, check=True
        )
        return path.read_bytes()


def _keep_logo(logo: Logo, named: Path, card: Path) -> Path:
    with suppress(MoesError):
        if named.is_absolute() and read_logo(named) == logo:
            return named
    kept = card.absolute() / f"logo-{sha256(logo.content).hexdigest()[:8]}.{logo.form}"
    write_safely(kept, logo.content)
    return kept
