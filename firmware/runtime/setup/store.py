"""What the set-up has learned. The service may not write in /etc, so it is a layer over the file, beside the books."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from operator import attrgetter
from pathlib import Path
from typing import Any

import msgspec

from firmware.config.load import SettingsRefusedError, accepted, read_stack
from firmware.config.schema import Config
from firmware.config.stack import Source, Stack
from firmware.controller.settings import config_kind, load_config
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

    def stack(self) -> Stack:
        """Returns the layers, checked."""
        try:
            return accepted(self._with_answers({}, self._overrides), self.file)
        except SettingsRefusedError as error:
            if not self.learned():
                raise
            load_config(self.file, self._overrides)  # a mistake of their own is named as such
            raise UsageError(f"What the set-up learned no longer fits the file: {error.mistake} {_FORGET}") from None

    def read(self) -> Config:
        return self.stack().config

    def tried(self, answers: Mapping[str, str]) -> Config:
        """Returns the settings as they would be with these answers. Raises SettingError if they cannot work."""
        return self._with_answers(answers, self._overrides).checked().config

    def save(self, answers: Mapping[str, str]) -> None:
        """Keeps the answers that differ from the file."""
        stack = self._with_answers(answers, ())
        in_file = stack.up_to(Source.FILE).config
        learned = self.learned() | {key: Learned(value, _value(in_file, key)) for key, value in answers.items()}
        self.store.write({key: each for key, each in learned.items() if _value(stack.config, key) != each.instead_of})

    def _with_answers(self, answers: Mapping[str, str], overrides: Sequence[str]) -> Stack:
        values = {key: each.value for key, each in self.learned().items()} | dict(answers)
        return read_stack(config_kind(), self.file, overrides, [f"{key}={value}" for key, value in values.items()])


def _value(config: Config, key: str) -> Any:
    """As it comes back from JSON."""
    try:
        return msgspec.json.decode(msgspec.json.encode(attrgetter(key)(config)))
    except (AttributeError, TypeError):
        return None
