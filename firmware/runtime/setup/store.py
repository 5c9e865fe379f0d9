"""What the set-up has learned. The service may not write in /etc, so it is a layer over the file, beside the books."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from operator import attrgetter
from pathlib import Path
from typing import Any

import msgspec

from firmware.config.schema import Config
from firmware.controller.settings import load_config
from firmware.errors import MoesError, UsageError
from firmware.files import write_safely

MAX_BYTES = 64 * 1024
_SECTIONS = ("controls.", "pins.", "leds.", "cctalk.", "acceptor.", "hopper.", "screen.")
_FORGET = "Run 'sudo moes setup --forget' to go by the file alone."

log = logging.getLogger(__name__)


class Learned(msgspec.Struct, frozen=True):
    """One setting from the set-up. It holds for as long as the file still says what it said then."""

    value: str  # as --set takes it
    instead_of: Any


class SetupStore:
    """The set-up's files in the folder of the books: its result, and a request to run it."""

    def __init__(self, data: Path) -> None:
        self.result, self._request = data / "setup.json", data / "setup-wanted"

    def read(self) -> dict[str, Learned]:
        try:
            with self.result.open("rb") as file:
                learned = msgspec.json.decode(file.read(MAX_BYTES), type=dict[str, Learned])
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except PermissionError:
            log.warning("Going by the file alone: to include what the cabinet's set-up learned, use sudo.")
            return {}
        except (OSError, ValueError, RecursionError, msgspec.DecodeError):
            raise UsageError(f"{self.result} is damaged. {_FORGET}") from None
        if not all(key.startswith(_SECTIONS) for key in learned):
            raise UsageError(f"{self.result} holds a setting that is not about the parts. {_FORGET}")
        return learned

    def write(self, learned: Mapping[str, Learned]) -> None:
        try:
            self.result.parent.mkdir(parents=True, exist_ok=True)
            write_safely(self.result, msgspec.json.format(msgspec.json.encode(learned)))
        except OSError as error:
            raise MoesError(f"Cannot keep the set-up in {self.result}: {error.strerror}. Check the card.") from None

    def forget(self) -> None:
        try:
            self.result.unlink(missing_ok=True)
        except OSError as error:
            raise MoesError(f"Cannot delete {self.result}: {error.strerror}. Use sudo.") from None

    def request(self) -> None:
        try:
            self._request.parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileExistsError):
                self._request.touch(exist_ok=False)
        except OSError as error:
            raise MoesError(f"Cannot write in {self._request.parent}: {error.strerror}. Use sudo.") from None

    def take_request(self) -> bool:
        """A request serves one start: otherwise a visitor could find the set-up open, and choose the key."""
        try:
            self._request.unlink()
        except OSError:
            return False
        return True


class CabinetSettings:
    """The real cabinet's settings: the file, then what the set-up has learned, then `--set`."""

    def __init__(self, file: Path | None, overrides: Sequence[str], data: Path) -> None:
        self.file, self._overrides, self.data, self.store = file, overrides, data, SetupStore(data)

    def learned(self) -> dict[str, Learned]:
        """What has not been overtaken by an edit of the file."""
        if not (stored := self.store.read()):
            return {}
        in_file = load_config(self.file)
        return {key: each for key, each in stored.items() if each.instead_of == _value(in_file, key)}

    def read(self, changes: Mapping[str, str] = {}) -> Config:
        learned = {key: each.value for key, each in self.learned().items()}
        layer = [f"{key}={value}" for key, value in {**learned, **changes}.items()]
        try:
            return load_config(self.file, [*layer, *self._overrides])
        except UsageError as error:
            if changes or not learned:
                raise
            load_config(self.file, self._overrides)
            problem = str(error).partition(": ")[2]
            raise UsageError(f"What the set-up learned no longer fits the file: {problem} {_FORGET}") from None

    def save(self, changes: Mapping[str, str]) -> None:
        in_file = load_config(self.file)
        learned = self.learned() | {key: Learned(value, _value(in_file, key)) for key, value in changes.items()}
        chosen = load_config(self.file, [f"{key}={each.value}" for key, each in learned.items()])
        self.store.write({key: each for key, each in learned.items() if _value(chosen, key) != each.instead_of})


def _value(config: Config, key: str) -> Any:
    """As it comes back from JSON."""
    try:
        return msgspec.json.decode(msgspec.json.encode(attrgetter(key)(config)))
    except (AttributeError, TypeError):
        return None
