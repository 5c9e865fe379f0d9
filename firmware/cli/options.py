"""The options that the commands share."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from firmware.config.load import find_config
from firmware.config.schema import Config
from firmware.config.stack import Stack
from firmware.controller.settings import load_config, load_settings
from firmware.runtime.setup.store import CabinetSettings

ConfigOption = Annotated[
    Path | None,
    typer.Option("--config", metavar="FILE", help="Settings. Default: ./config.toml, then /etc/moes/config.toml."),
]
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="SECTION.KEY=VALUE", help="Change one setting. Repeatable."),
]
DataOption = Annotated[Path | None, typer.Option("--data", metavar="DIR", help="The folder of the books.")]
SeedOption = Annotated[
    int | None, typer.Option("--seed", metavar="N", min=0, max=2**63 - 1, help="Make every draw repeatable.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]

SERVICE_BOOKS = Path("/var/lib/moes")


def configure(path: Path | None, overrides: list[str] | None) -> Config:
    return load_config(find_config(path), overrides or ())


def cabinet_settings(path: Path | None, overrides: list[str] | None, data: Path | None) -> CabinetSettings:
    return CabinetSettings(find_config(path), overrides or (), data or real_books())


def configure_for_play(path: Path | None, overrides: list[str] | None) -> Stack:
    settings = load_settings(find_config(path), overrides or ())
    check_cash(settings.config)
    return settings


def check_cash(config: Config) -> None:
    """Refuses cash settings under which a game would not return less than it takes."""
    from firmware.controller.settings import check_returns
    from firmware.lab.client import LabClient

    with closing(LabClient(blocking=True)) as lab:
        check_returns(config, lab)


def simulated_books() -> Path:
    from platformdirs import user_data_path

    return user_data_path("moes") / "simulator"


def real_books() -> Path:
    return SERVICE_BOOKS if SERVICE_BOOKS.exists() else simulated_books().with_name("cabinet")
