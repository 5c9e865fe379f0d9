"""Writing the owner's first settings."""

import json
import re
import tomllib
from pathlib import Path
from typing import Annotated

import typer

from firmware.cli.options import SetOption
from firmware.config.parsing import default_text
from firmware.controller.settings import load_config
from firmware.errors import MoesError, UsageError
from firmware.money.guard import refuse_to_overwrite_books
from firmware.text import printable, quoted, suggestion

# What cash needs: no gift, and no game that returns 100% or more.
CASH_SETTINGS = ("money.cash=true", "money.bankk=[0, 0]", "slots.triple=15.00")
# The recipes of docs/building.md.
PRESETS = {
    "no-soldering": (
        *("controls.driver=usb", 'controls.buttons=["joy1", "joy2", "joy3", "joy4", "joy5", "joy6"]'),
        *("controls.lever=joy7", "controls.key=joy8", "controls.coin=joy9"),
        *("acceptor.driver=usb", "hopper.driver=claim", "leds.driver=none"),
    ),
    "bare": (
        *("pins.buttons=[5, 6, 12, 13]", "pins.lamps=none", "pins.door=none", "pins.key=none"),
        *("acceptor.driver=none", "screen.enabled=false"),
    ),
    "full": (),
}


def init(
    file: Annotated[Path, typer.Argument(metavar="[FILE]", help="Where to write, or - for standard output.")] = Path(
        "config.toml"
    ),
    config: Annotated[Path | None, typer.Option("--config", metavar="FILE", help="The same as FILE.")] = None,
    overrides: SetOption = None,
    preset: Annotated[
        str, typer.Option("--preset", metavar="NAME", help=f"The cabinet's parts: {', '.join(PRESETS)} (the default).")
    ] = "full",
    cash: Annotated[bool, typer.Option("--cash", help="Settings that pass the checks for cash.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace the file, keeping the old one as FILE.old.")] = False,
) -> None:
    """Write a commented config.toml."""
    path, text = config or file, default_text()
    if preset not in PRESETS:
        raise UsageError(f"--preset: there is no recipe {quoted(preset)}. {suggestion(preset, PRESETS)}")
    settings = [*PRESETS[preset], *(CASH_SETTINGS if cash else ()), *(overrides or ())]
    load_config(None, settings)
    for setting in settings:
        text = _with_setting(text, setting)
    if str(path) == "-":
        print(text, end="")
        return
    refuse_to_overwrite_books(path)
    name = printable(str(path))
    try:
        if force and path.is_file():
            path.replace(path.with_name(f"{path.name}.old"))
            print(f"The old settings are kept in {name}.old.")
        with path.open("x", encoding="utf-8") as stream:
            stream.write(text)
    except FileExistsError:
        cure = "Name a file in it." if path.is_dir() else "Name another file, or add --force to replace it."
        raise UsageError(f"{name} already exists. {cure}") from None
    except OSError as error:
        raise MoesError(f"Cannot write {name}: {error.strerror}. Check the folder, or use sudo.") from None
    print(f"Wrote {name}. Edit it, then check it with: moes doctor --config {name}")
    if cash:
        print("Paying cash needs a licence in most places.")


def _with_setting(text: str, setting: str) -> str:
    """Changes the key's own line, and keeps its comment in its column."""
    key, _, value = (part.strip() for part in setting.partition("="))
    section, _, name = key.rpartition(".")
    try:
        tomllib.loads(f"value = {value}")
    except tomllib.TOMLDecodeError:
        value = json.dumps(value, ensure_ascii=False)
    line = rf"(?m)^\[{re.escape(section)}\]\n(?:(?!\[).*\n)*?({re.escape(name)} = [^#\n]*)"
    if not (found := re.search(line, text)) or "\n" in value:
        raise UsageError(f"--set: the file has no line for {quoted(key)}. Write the file, then add that by hand.")
    changed = f"{name} = {value} ".ljust(len(found[1]))
    return text[: found.start(1)] + (changed if found[1].endswith(" ") else changed.rstrip()) + text[found.end(1) :]
