"""`moes lab`. Each command imports the lab itself only when it runs."""

import typer

from firmware.cli.lab.hand import hand
from firmware.cli.lab.indices import indices
from firmware.cli.lab.night import night
from firmware.cli.lab.par import par
from firmware.cli.lab.prepare import prepare
from firmware.cli.lab.ramp import ramp
from firmware.cli.lab.run import run
from firmware.cli.lab.solve import solve
from firmware.cli.lab.sweep import sweep
from firmware.cli.lab.unused import StrictCommand

app = typer.Typer(no_args_is_help=True, help="Blackjack strategies, the odds of every game, and what a night can cost.")
for command in (run, solve, hand, par, night, sweep, indices, ramp, prepare):
    app.command(cls=StrictCommand)(command)
