"""Writing the owner's first settings."""

import re
from pathlib import Path
from typing import Annotated

import typer

from firmware.config.load import default_text
from firmware.errors import MoesError, UsageError
from firmware.text import printable

# What cash needs: no gift, and no game that returns 100% or more.
CASH_SETTINGS = {"money.cash": "true", "money.bankk": "[0, 0]", "slots.triple": "15.00"}


def init(
    file: Annotated[Path, typer.Argument(metavar="[FILE]", help="Where to write, or - for standard output.")] = Path(
        "config.toml"
    ),
    config: Annotated[Path | None, typer.Option("--config", metavar="FILE", help="The same as FILE.")] = None,
    cash: Annotated[bool, typer.Option("--cash", help="Settings that pass the checks for cash.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace the file, keeping the old one as FILE.old.")] = False,
) -> None:
    """Write a commented config.toml."""
    path, text = config or file, default_text()
    if cash:
        for key, value in CASH_SETTINGS.items():
            text = _with_setting(text, key, value)
    if str(path) == "-":
        print(text, end="")
        return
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


def _with_setting(text: str, key: str, value: str) -> str:
    """Keeps the line's comment in its column."""
    section, _, name = key.partition(".")
    before, heading, after = text.partition(f"\n[{section}]")
    return (
        before
        + heading
        + re.sub(rf"(?m)^{name} = [^#\n]*", lambda old: f"{name} = {value}".ljust(len(old[0])), after, count=1)
    )
