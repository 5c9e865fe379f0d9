"""The computer that the controller runs on: a real one, and the simulator's."""

import os
import socket
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

import firmware
from firmware.cabinet.host import BackupFacts, Program, StickSettings
from firmware.config.changes import as_file
from firmware.config.schema import Config
from firmware.errors import MoesError
from firmware.money.backups import BackupStore
from firmware.money.folder import BackupStatus, Folder
from firmware.money.schema import Kind
from firmware.runtime import stick
from firmware.runtime.restoring import Restorer
from firmware.words.errors import HostError
from firmware.words.words import phrase

T = TypeVar("T")

# The installer's files in systemd/ provide these three.
STICK, HELPER = Path("/media/moes-stick"), Path("/run/moes-helper.socket")
CLOCK_MARKS = (Path("/run/moes-helper/clock-set"), Path("/run/systemd/timesync/synchronized"))
CLOCK_CHIP = Path("/sys/class/rtc/rtc0/since_epoch")
EARLIEST = 1_577_836_800  # 2020; a clock chip with no battery starts at 1970 or 2000
HELPER_SECONDS = 25
_HASHED = (".py", ".toml")


@cache
def running_program() -> Program:
    """The hash is of the source and an installed copy's defaults, with their line ends made alike."""
    root, digest = Path(firmware.__file__).parents[1], sha256()
    folders = (each for package in ("firmware", "hal", "sim") for each in os.walk(root / package))
    paths = (os.path.join(folder, name) for folder, _, names in folders for name in names if name.endswith(_HASHED))
    for name in sorted(path.removeprefix(os.path.join(root, "")).replace(os.sep, "/") for path in paths):
        with open(os.path.join(root, name), "rb", buffering=0) as source:  # pathlib takes three times as long
            digest.update(name.encode() + b"\0" + source.read().replace(b"\r\n", b"\n") + b"\0")
    return Program(firmware.__version__, digest.hexdigest()[:16])


def clock_is_set() -> bool:
    """A Pi with no clock chip and no network wakes at the time that it last knew, which only looks right."""
    with suppress(OSError, ValueError):
        if int(CLOCK_CHIP.read_text()) >= EARLIEST:
            return True
    return sys.platform != "linux" or any(map(os.path.exists, CLOCK_MARKS))


class Computer:
    """The real host. Its slow work is done in turn on one thread, and what needs root by the installer's helper."""

    kind: Kind = "real"

    def __init__(self, config: Config, data: Path, start_again: Callable[[], None]) -> None:
        self._config, self._start_again = config, start_again
        self.store = BackupStore(Folder(data), config.books, self._backups_on_stick)
        self.restorer = Restorer(self.store, self.kind, config.money)
        self._worker = ThreadPoolExecutor(1, "host")
        self._clock_is_set = False

    @property
    def program(self) -> Program:
        return running_program()

    def wall_time(self) -> float:
        return time.time()

    def local_time(self) -> datetime | None:
        self._clock_is_set = self._clock_is_set or clock_is_set()
        return datetime.now() if self._clock_is_set else None

    def set_clock(self, time: datetime) -> Future[None]:
        return self.run(lambda: _ask_helper(f"clock {int(time.timestamp())}"))

    def power(self, restart: bool) -> Future[None]:
        return self.run(lambda: _ask_helper("reboot" if restart else "poweroff"))

    def backup_status(self) -> BackupStatus:
        return self.store.folder.backup_status

    def has_stick(self) -> bool:
        return self._stick() is not None

    def export(self, settings: Config) -> Future[None]:
        today = self.local_time()
        return self.run(lambda: stick.export(self._needed_stick(), self.store, settings, today))

    def copy_books(self) -> Future[None]:
        def copy() -> None:
            stick.copy_books(self._needed_stick(), self.store, as_file(self._config), self.local_time())

        return self.run(copy)

    def read_settings(self) -> Future[StickSettings]:
        kind = type(self._config)
        return self.run(lambda: stick.read_settings(self._needed_stick(), kind, self.store.folder.path))

    def fetch_backup(self, skip: int) -> Future[BackupFacts]:
        return self.run(lambda: self.restorer.fetch(skip, stick.places(top) if (top := self._stick()) else []))

    def restore(self) -> Future[None]:
        def confirm() -> None:
            self.restorer.confirm()
            self._start_again()

        return self.run(confirm)

    def run(self, work: Callable[[], T]) -> Future[T]:
        return self._worker.submit(_worded, work)

    def _stick(self) -> Path | None:
        return STICK if os.path.ismount(STICK) else None

    def _backups_on_stick(self) -> Path | None:
        top = self._stick()
        return stick.backup_place(top, self.store) if top else None

    def _needed_stick(self) -> Path:
        if top := self._stick():
            return top
        raise HostError(phrase("No stick is in, or it has been pulled out. Nothing is lost."))


class SimulatedComputer(Computer):
    """The simulator's host. Its clock starts at the real time and then follows virtual time; its stick is a folder."""

    kind = "simulated"

    def __init__(self, config: Config, data: Path, now: Callable[[], float], start_again: Callable[[], None]) -> None:
        super().__init__(config, data, start_again)
        self._now, self._epoch = now, time.time() - now()
        self.stick: Path | None = None

    def wall_time(self) -> float:
        return self._epoch + self._now()

    def local_time(self) -> datetime | None:
        return datetime.fromtimestamp(self.wall_time()) if self.wall_time() >= EARLIEST else None

    def set_clock(self, time: datetime) -> Future[None]:
        self._epoch = time.timestamp() - self._now()
        return self.run(lambda: None)

    def power(self, restart: bool) -> Future[None]:
        """Someone switches it straight on again."""
        return self.run(self._start_again)

    def run(self, work: Callable[[], T]) -> Future[T]:
        """At once, so that a script is repeatable."""
        future: Future[T] = Future()
        try:
            future.set_result(_worded(work))
        except MoesError as error:
            future.set_exception(error)
        return future

    def _stick(self) -> Path | None:
        return self.stick if self.stick and os.path.isdir(self.stick) else None


def _worded(work: Callable[[], T]) -> T:
    try:
        return work()
    except OSError as error:
        why = error.strerror or error
        raise HostError(phrase("That could not be done: {why}. Nothing is lost."), why=why) from None


def _ask_helper(request: str) -> None:
    if sys.platform == "win32" or not os.path.exists(HELPER):
        raise HostError(phrase("This computer does not let the cabinet do that. systemd/install.sh sets it up."))
    with socket.socket(socket.AF_UNIX) as line:
        line.settimeout(HELPER_SECONDS)
        line.connect(str(HELPER))
        line.sendall(f"{request}\n".encode())
        with line.makefile("rb") as answer:
            if answer.readline(40) != b"ok\n":
                raise HostError(phrase("The system refused. The journal of moes-helper says why."))
