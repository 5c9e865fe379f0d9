"""`moes lab`. Each command imports the lab itself only when it runs."""

import os

import typer

from firmware.cli.lab.par import par
from firmware.cli.lab.run import run
from firmware.cli.lab.solve import solve
from firmware.cli.lab.sweep import sweep

app = typer.Typer(no_args_is_help=True, help="Blackjack strategies, and the exact odds of every game.")


@app.callback()
def _prepare() -> None:
    # The solver's matrices are too small to gain from threads, which would only fight the workers for cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


for command in (run, solve, par, sweep):
    app.command()(command)
