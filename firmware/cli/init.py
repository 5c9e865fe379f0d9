"""Writing the owner's first settings."""

from pathlib import Path
from typing import Annotated, Any

import typer

from firmware.cli.options import SetOption
from firmware.config.changes import as_toml, differing
from firmware.config.parsing import default_text
from firmware.config.schema import Config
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
    path: Annotated[Path, typer.Argument(metavar="[FILE]", help="Where to write, or - for standard output.")] = Path(
        "config.toml"
    ),
    overrides: SetOption = None,
    preset: Annotated[
        str, typer.Option("--preset", metavar="NAME", help=f"The cabinet's parts: {', '.join(PRESETS)} (the default).")
    ] = "full",
    cash: Annotated[bool, typer.Option("--cash", help="Settings that pass the checks for cash.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace the file, keeping the old one as FILE.old.")] = False,
) -> None:
    """Write a commented config.toml."""
    if preset not in PRESETS:
        raise UsageError(f"--preset: there is no recipe {quoted(preset)}. {suggestion(preset, PRESETS)}")
    settings = [*PRESETS[preset], *(CASH_SETTINGS if cash else ()), *(overrides or ())]
    text = _commented(load_config(None, settings))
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


def _commented(config: Config) -> str:
    """Returns the shipped file with these settings in it. Each comment stays in its column."""
    import tomlkit

    document = tomlkit.parse(default_text())
    for entry in differing(load_config(), config):
        *tables, name = entry.key.split(".")
        table: Any = document
        for part in tables:
            table = table[part]
        new = tomlkit.value(as_toml(entry.value, entry.hint))
        old = table.item(name) if name in table else None
        if isinstance(old, tomlkit.items.Item) and old.trivia.comment:
            spaces = len(old.as_string() + old.trivia.comment_ws) - len(new.as_string())
            old.trivia.comment_ws = " " * max(1, spaces)
        table[name] = new
    return tomlkit.dumps(document)
