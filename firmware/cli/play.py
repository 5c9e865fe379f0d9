"""The three ways to play the simulated cabinet."""

import io
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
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
from firmware.config.stack import Stack
from firmware.errors import UsageError
from firmware.text import read_stream, read_text

if TYPE_CHECKING:
    from firmware.runtime.simulated import SimulatedCabinet


PhoneOption = Annotated[
    int | None,
    typer.Option("--phone", metavar="PORT", min=1024, max=65_535, help="Serve the owner's page on this computer."),
]


def sim(
    config: ConfigOption = None,
    overrides: SetOption = None,
    data: DataOption = None,
    seed: SeedOption = None,
    phone: PhoneOption = None,
) -> None:
    """Play the cabinet in a window."""
    from firmware.runtime.window import play_in_window

    settings = configure_for_play(config, _with_page(overrides, phone))
    with _simulation(settings, data or simulated_books(), seed, blocking=False) as simulation, _page(simulation, phone):
        play_in_window(simulation)


def console(
    config: ConfigOption = None, overrides: SetOption = None, data: DataOption = None, seed: SeedOption = None
) -> None:
    """Play the cabinet as numbered text menus. The end of the input is Leave."""
    from firmware.script.conversation import converse

    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    with _simulation(
        configure_for_play(config, overrides), data or simulated_books(), seed, blocking=True
    ) as simulation:
        simulation.rest()
        converse(simulation, sys.stdin or io.StringIO(), sys.stdout)


def script(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The script, or - for standard input.")],
    config: ConfigOption = None,
    overrides: SetOption = None,
    data: DataOption = None,
    seed: SeedOption = None,
    as_json: JsonOption = False,
    phone: PhoneOption = None,
) -> None:
    """Run a script on the simulated cabinet, headless, in virtual time."""
    from firmware.runtime.phone.piped import piped_lines
    from firmware.script.player import MAX_BYTES, MAX_LINE, Player

    settings = configure_for_play(config, _with_page(overrides, phone))
    piped = str(file) == "-"
    name = "standard input" if piped else str(file)
    steps = None  # with a phone, standard input is played as it arrives
    if not (piped and phone):
        steps = _read_piped(MAX_BYTES) if piped else read_text(file, MAX_BYTES)
    shown = False

    def write(line: str) -> None:
        nonlocal shown
        shown = True
        print(line, flush=True)

    with _simulation(settings, data, seed, blocking=True) as simulation, _page(simulation, phone):
        simulation.rest()
        player = Player(simulation, write, _save_shot)
        player.play_lines(piped_lines(simulation, 4 * MAX_LINE + 4) if steps is None else steps.split("\n"), name)
        if as_json and not shown:
            player.play("show")


def _with_page(overrides: list[str] | None, port: int | None) -> list[str] | None:
    return [*(overrides or ()), "phone.enabled=true", f"phone.port={port}"] if port else overrides


@contextmanager
def _page(simulation: "SimulatedCabinet", port: int | None) -> Iterator[None]:
    if not port:
        yield
        return
    from firmware.runtime.phone.simulated import serving_page

    with serving_page(simulation) as address:
        if address:
            print(f"The owner's page is at {address}. To pair, turn the key and choose Phone.", file=sys.stderr)
        yield


def _read_piped(limit: int) -> str:
    with suppress(OSError):
        if sys.stdin:
            return read_stream(sys.stdin.buffer, "standard input", limit)
    raise UsageError("Cannot read standard input: it is closed. Pipe the script in, or name its file.")


@contextmanager
def _simulation(
    settings: Stack, data: Path | None, seed: int | None, *, blocking: bool
) -> Iterator["SimulatedCabinet"]:
    """Virtual time can wait for the lab's answers, and must, to be repeatable. A window cannot."""
    from firmware.lab.client import LabClient
    from firmware.money.backups import BackupStore, automatic_backups
    from firmware.runtime.simulated import open_simulation

    def report_damage() -> None:
        simulation.loop.inbox.report_damaged_books()  # each power cut brings a new loop

    with (
        nullcontext(data) if data else TemporaryDirectory(prefix="moes-") as folder,
        closing(LabClient(blocking=blocking)) as lab,
        open_simulation(settings, Path(folder), seed, lab) as simulation,
        automatic_backups(BackupStore(simulation.loop.books.folder, settings.config.books), report_damage)
        if data
        else nullcontext(),
    ):
        yield simulation


def _save_shot(simulation: "SimulatedCabinet", path: Path) -> None:
    from firmware.runtime.window import save_shot

    save_shot(simulation, path)
