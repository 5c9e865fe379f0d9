"""The three ways to play the simulated cabinet."""

import io
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from firmware.cli.options import (
    ConfigOption,
    DataOption,
    JsonOption,
    SeedOption,
    SetOption,
    configure_for_play,
    simulated_books,
)
from firmware.config.schema import Config
from firmware.text import read_stream, read_text

if TYPE_CHECKING:
    from firmware.script.stage import Stage


def sim(
    config: ConfigOption = None, overrides: SetOption = None, data: DataOption = None, seed: SeedOption = None
) -> None:
    """Play the cabinet in a window."""
    from firmware.cli.window import play_in_window

    with _stage(configure_for_play(config, overrides), data or simulated_books(), seed, patient=False) as stage:
        play_in_window(stage)


def console(
    config: ConfigOption = None, overrides: SetOption = None, data: DataOption = None, seed: SeedOption = None
) -> None:
    """Play the cabinet as numbered text menus. The end of the input is Leave."""
    from firmware.script.conversation import converse

    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    with _stage(configure_for_play(config, overrides), data or simulated_books(), seed, patient=True) as stage:
        stage.rest()
        converse(stage, sys.stdin or io.StringIO(), sys.stdout)


def script(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The script, or - for standard input.")],
    config: ConfigOption = None,
    overrides: SetOption = None,
    data: DataOption = None,
    seed: SeedOption = None,
    as_json: JsonOption = False,
) -> None:
    """Run a script on the simulated cabinet, headless, in virtual time."""
    from firmware.script.player import MAX_BYTES, Player

    settings = configure_for_play(config, overrides)
    piped = str(file) == "-"
    name = "standard input" if piped else str(file)
    steps = read_stream(sys.stdin.buffer, name, MAX_BYTES) if piped else read_text(file, MAX_BYTES)
    shown = False

    def write(line: str) -> None:
        nonlocal shown
        shown = True
        print(line, flush=True)

    with _stage(settings, data, seed, patient=True) as stage:
        stage.rest()
        player = Player(stage, write, _save_shot)
        player.play(steps, name)
        if as_json and not shown:
            player.play("show")


@contextmanager
def _stage(config: Config, data: Path | None, seed: int | None, *, patient: bool) -> Iterator["Stage"]:
    """Virtual time can wait for the lab's answers, and must, to be repeatable. A window cannot."""
    from firmware.cli.simulated import open_stage
    from firmware.lab.client import LabClient
    from firmware.money.backups import Shelf, automatic_backups

    def report_damage() -> None:
        stage.loop.inbox.report_damaged_books()  # each power cut brings a new loop

    with (
        nullcontext(data) if data else TemporaryDirectory(prefix="moes-") as folder,
        closing(LabClient(patient=patient)) as lab,
        open_stage(config, Path(folder), seed, lab) as stage,
        automatic_backups(Shelf(stage.loop.books.folder, config.books), report_damage) if data else nullcontext(),
    ):
        yield stage


def _save_shot(stage: "Stage", path: Path) -> None:
    from firmware.cli.window import save_shot

    save_shot(stage, path)
