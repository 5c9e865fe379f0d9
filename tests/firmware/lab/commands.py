"""Runs `moes lab` commands as a shell would split them."""

import json
import shlex

from typer.testing import CliRunner

from firmware.cli.lab import app


def lab(command):
    result = CliRunner().invoke(app, shlex.split(command.removeprefix("moes lab ")), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def answer(command):
    return json.loads(lab(f"{command} --json"))
