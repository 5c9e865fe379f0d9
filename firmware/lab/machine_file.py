"""Writes a reel machine as a settings file takes it."""

import shutil
from pathlib import Path
from typing import Any

import msgspec
import tomlkit
from tomlkit.exceptions import TOMLKitError

from firmware.errors import MoesError, UsageError
from firmware.files import drafting
from firmware.games.reels.machine import Machine
from firmware.text import printable, read_text

_MAX_BYTES = 256 * 1024


def machine_text(name: str, machine: Machine, settings_text: str = "") -> str:
    """Some settings with the whole machine in them, since one that gives its own reels inherits no rule."""
    settings: Any = tomlkit.parse(settings_text)
    machines = settings.setdefault("reels", tomlkit.table(True)).setdefault("machines", tomlkit.table(True))
    table = machines.setdefault(name, tomlkit.table())
    for key, value in msgspec.to_builtins(machine).items():
        if not value and key != "enabled":
            table.pop(key, None)
        elif key == "versions" and key in table:
            table[key].update({version: _inline(reels) for version, reels in value.items()})
        elif key == "versions":
            for version, reels in value.items():
                table.append(tomlkit.key([key, version]), _inline(reels))
        else:
            table[key] = _inline(value).multiline(True) if key in ("reels", "pays") else _inline(value)
    return tomlkit.dumps(settings)


def save_machine(path: Path, name: str, machine: Machine) -> None:
    """Puts the machine in a settings file, in place of any of that name. All else in the file stays."""
    exists, shown = path.exists(), printable(str(path))
    try:
        text = machine_text(name, machine, read_text(path, _MAX_BYTES) if exists else "")
        msgspec.toml.decode(text)
    except (TOMLKitError, msgspec.DecodeError, AttributeError, TypeError, ValueError):
        raise UsageError(f"Cannot put a machine in {shown} as it is written. Save to a new file.") from None
    try:
        with drafting(target := path.resolve()) as draft:
            draft.touch()
            if exists:  # its mode and group may keep a PIN from other users
                shutil.copymode(target, draft)
                if (group := target.stat().st_gid) != draft.stat().st_gid:
                    shutil.chown(draft, group=group)
            draft.write_bytes(text.encode())
    except OSError as error:
        raise MoesError(f"Cannot write {shown}: {error.strerror}. Try another place.") from None


def _inline(value: Any) -> Any:
    """A value that is written on its key's line."""
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(each) for key, each in value.items() if each is not False})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    return value
