"""Runs every check, and prints what they found."""

import textwrap
from pathlib import Path

from firmware.config.schema import Config
from firmware.controller.game import Advisor
from firmware.money.folder import Folder
from firmware.output.files import print_json
from firmware.owner.doctor import books, devices, house_rules, system
from firmware.owner.doctor.finding import Finding
from firmware.text import printable

_WIDTH, _MARGIN = 75, 25


def check_up(
    settings: Config, file: Path | None, learned: list[str], folder: Folder, advisor: Advisor, as_json: bool
) -> int:
    """Prints each finding, and returns the exit status."""
    overruled = f"It overrules the file in {', '.join(learned)}. An edit of one there wins; or: moes setup --forget"
    findings = [
        Finding("Settings", "ok", f"{file or 'The defaults'} can be used."),
        *([Finding("Set-up", "ok", overruled)] if learned else []),
        *house_rules.examine(settings, folder, advisor),
        *devices.examine(settings, in_use=system.service_is_up() or books.are_held(folder)),
        *system.examine(settings),
        *books.examine(folder, settings.books),
    ]
    problems = sum(each.state == "problem" for each in findings)
    if as_json:
        print_json({"problems": problems, "findings": findings})
    else:
        for each in findings:
            label = f"{each.state.upper() if each.state == 'problem' else each.state:9}{each.check}".ljust(_MARGIN)
            lines = textwrap.wrap(printable(each.text), _WIDTH, break_long_words=False, break_on_hyphens=False)
            print(label + f"\n{' ' * _MARGIN}".join(lines))
        print(f"\nProblems to mend: {problems}." if problems else "\nNo problem found.")
    return 1 if problems else 0
