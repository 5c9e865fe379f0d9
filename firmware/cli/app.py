"""The commands of `moes`."""

import sys
from typing import Annotated

import typer

from firmware import __version__
from firmware.cli import backups, doctor, init, lab, play, report, run, wiring
from firmware.cli.options import ConfigOption, DataOption, SeedOption, SetOption
from firmware.ui.desktop import has_desktop

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (play.sim, play.console, play.script, run.run, run.setup, doctor.bench):
    app.command()(command)
for tool in (init.init, wiring.wiring, doctor.doctor, report.report, backups.backup, backups.restore, run.stop_outputs):
    app.command()(tool)
app.command(hidden=True)(run.open_books)
app.add_typer(lab.app, name="lab")


@app.callback(invoke_without_command=True)
def moes(
    context: typer.Context,
    config: ConfigOption = None,
    overrides: SetOption = None,
    data: DataOption = None,
    seed: SeedOption = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Moe's gaming cabinet. With no command: the window where there is a display, otherwise the console."""
    if version:
        print(__version__)
        raise typer.Exit
    if context.invoked_subcommand:
        if (config, data, seed) != (None, None, None) or overrides:
            raise typer.BadParameter(f"options follow the command: moes {context.invoked_subcommand} --option ...")
    elif has_desktop():
        play.sim(config, overrides, data, seed)
    else:
        print("There is no display, so this is the console.", file=sys.stderr)
        play.console(config, overrides, data, seed)
