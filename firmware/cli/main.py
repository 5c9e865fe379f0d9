"""The entry point of `moes`: however it ends, one line names the cause and the exit status tells."""

import gc
import sys

INTERRUPTED = 130


def main() -> None:
    gc.set_threshold(2_000)  # as Python has it from 3.13: the start makes many objects and little garbage
    # Everything is imported in here, since Ctrl-C can come at any point of the start-up.
    try:
        from firmware.cli.ending import run_to_the_end

        status = run_to_the_end(_command)
    except KeyboardInterrupt:
        status = INTERRUPTED
    if status == INTERRUPTED and sys.stderr:
        print("moes: Interrupted.", file=sys.stderr)
    sys.exit(status)


def _command() -> int | None:
    from firmware.cli.app import app

    # Typer would read every command's options, to run one.
    if named := [
        each for each in app.registered_commands if each.callback and [each.callback.__name__] == sys.argv[1:2]
    ]:
        app.registered_commands, app.registered_groups = named, []
    status: int | None = app(prog_name="moes", standalone_mode=False)
    return status
