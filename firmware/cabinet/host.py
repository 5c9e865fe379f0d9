"""What the controller may ask of the computer that it runs on."""

from concurrent.futures import Future
from datetime import datetime
from typing import NamedTuple, Protocol

from firmware.config.schema import Config
from firmware.money.backups import Whose
from firmware.money.folder import BackupStatus


class Program(NamedTuple):
    """The software that is running."""

    version: str
    digest: str  # of its source


class BackupFacts(NamedTuple):
    """A backup that has passed its audit, and waits on the card to be restored."""

    name: str
    on_stick: bool
    made: datetime | None
    state: bytes
    whose: Whose
    passed_over: int = 0  # newer ones that cannot be used


class StickSettings(NamedTuple):
    """A settings file from the stick that has passed its checks."""

    name: str
    config: Config


class Host(Protocol):
    """The clock, the power and the USB stick. Slow work gives a Future, whose MoesError says what went wrong.

    What changes anything is called only after the commit that logs it.
    """

    @property
    def program(self) -> Program: ...

    def wall_time(self) -> float:
        """Unix time, by a clock that may be wrong."""

    def local_time(self) -> datetime | None:
        """None while the clock has not been set."""

    def set_clock(self, time: datetime) -> Future[None]: ...

    def power(self, restart: bool) -> Future[None]: ...

    def backup_status(self) -> BackupStatus: ...

    def has_stick(self) -> bool: ...

    def export(self, settings: Config) -> Future[None]:
        """Copies a backup, the reports, the card for the bar, these settings and their logo to the stick."""

    def copy_books(self) -> Future[None]:
        """Copies only a backup and the file's settings, which a full or read-only card still allows."""

    def read_settings(self) -> Future[StickSettings]: ...

    def fetch_backup(self, skip: int) -> Future[BackupFacts]:
        """The newest good backup on the stick or the card, after passing over `skip` good ones."""

    def restore(self) -> Future[None]:
        """Stops the cabinet, puts the backup last fetched in the place of the books, and starts again."""
