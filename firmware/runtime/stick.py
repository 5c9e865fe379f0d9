"""The cabinet's files on a USB stick. Each copy has a folder of its own, so nothing there is ever overwritten."""

import errno
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

import firmware
from firmware.config.load import load
from firmware.config.schema import Config
from firmware.controller.host import StickSettings
from firmware.errors import MoesError
from firmware.files import sync_path
from firmware.logo import Logo, read_logo
from firmware.money.audit import audit, read_books
from firmware.money.backups import backup_name, write_copy
from firmware.money.folder import Folder

REPORT_SECONDS = 600
_COPY = re.compile(r"copy-(\d{4,9})(-[\d-]+)?", re.ASCII)


def places(stick: Path) -> list[Path]:
    """Where files are looked for: where an owner would put them, and then the copies, newest first."""
    return [stick, stick / "moes", stick / "backups", *(path for _, path in _copies(stick))]


def export(stick: Path, folder: Folder, settings: str, logo: str, today: datetime | None) -> None:
    with TemporaryDirectory(prefix="moes-") as reports:
        files = [_report(Path(reports, name), folder) for name in ("report.csv", "report.html")]
        with suppress(MoesError):
            files += [Path(logo)] if logo and read_logo(Path(logo)) else []
        copy_books(stick, folder, settings, today, files)


def copy_books(stick: Path, folder: Folder, settings: str, today: datetime | None, files: Sequence[Path] = ()) -> None:
    """Writes nothing to the card. The copy gets its name only once all of it is on the stick."""
    draft = stick / "moes" / "unfinished"
    with read_books(folder) as books:
        audit(books)
        try:
            draft.parent.mkdir(exist_ok=True)
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            (draft / "settings.toml").write_text(settings, encoding="utf-8")
            for path in files:
                shutil.copyfile(path, draft / path.name)
            write_copy(books, draft / backup_name(books))
            for path in (*draft.iterdir(), draft):
                sync_path(path)
            number = max((number for number, _ in _copies(stick)), default=0) + 1
            draft.rename(draft.with_name(f"copy-{number:04}{f'-{today:%Y-%m-%d}' if today else ''}"))
            for path in (draft.parent, stick):
                sync_path(path)
        except (OSError, MoesError) as error:
            raise MoesError(f"Nothing was copied, and nothing is lost. {_cure(error)}") from None
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def read_settings(stick: Path, kind: type[Config], card: Path) -> StickSettings:
    """A logo that the file names must lie beside it, and is copied to the card."""
    files = (place / name for place in places(stick) for name in ("settings.toml", "config.toml"))
    path = next(filter(os.path.isfile, files), None)
    if path is None:
        raise MoesError("The stick has no settings.toml. Put one at its top, or in its folder moes.")
    name = path.relative_to(stick).as_posix()
    try:
        config = load(kind, path, ())
    except MoesError as error:
        raise MoesError(str(error).replace(str(path), path.name)) from None
    if config.bar.logo:
        logo = read_logo(path.parent / re.split(r"[/\\]", config.bar.logo)[-1])
        config = replace(config, bar=replace(config.bar, logo=str(_keep_logo(logo, Path(config.bar.logo), card))))
    return StickSettings(name, config)


def _copies(stick: Path) -> list[tuple[int, Path]]:
    with suppress(OSError):
        names = filter(None, map(_COPY.fullmatch, os.listdir(stick / "moes")))
        return sorted(((int(name[1]), stick / "moes" / name[0]) for name in names), reverse=True)
    return []


def _report(path: Path, folder: Folder) -> Path:
    """In a process of its own, which gives the plots' memory back when it ends."""
    command = [sys.executable, "-P", "-m", "firmware", "report", str(path), "--data", str(folder.path)]
    roots = filter(None, (str(Path(firmware.__file__).parents[1]), os.environ.get("PYTHONPATH")))
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(roots)}
    try:
        subprocess.run(
            command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, timeout=REPORT_SECONDS, check=True
        )
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
        why = (error.stderr or b"").decode(errors="replace").strip().rpartition("\n")[2]
        raise MoesError(f"The report could not be made. {why.removeprefix('moes: ')}") from None
    return path


def _cure(error: Exception) -> str:
    """`write_copy` words its own errors, so their cause is looked up."""
    cause = error.__context__ if isinstance(error, MoesError) else error
    number = getattr(cause, "errno", None)
    if number in (errno.ENOSPC, errno.EFBIG) or getattr(cause, "sqlite_errorname", "") == "SQLITE_FULL":
        return "The stick is full: delete old copies from its folder moes."
    if number == errno.EROFS:
        return "The stick is read-only: unlock it, or format it."
    return "The stick was pulled out, or cannot be written. Plug it in again, or try another."


def _keep_logo(logo: Logo, named: Path, card: Path) -> Path:
    with suppress(MoesError):
        if named.is_absolute() and read_logo(named) == logo:
            return named
    kept, draft = card.absolute() / f"logo-{sha256(logo.content).hexdigest()[:8]}.{logo.form}", card / "logo.draft"
    draft.write_bytes(logo.content)
    sync_path(draft)
    return draft.replace(kept)
