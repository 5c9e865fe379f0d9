"""Prints the controller's state diagrams, as Markdown with Mermaid: python docs/diagram.py > states.md

"main menu" stands for the screens that show it, and `service.*` for any screen of that layer. `prompt.closed`,
`tilt.cleared` and `service.locked` close their layer. Rows that stay on their screen are left out.
"""

import re
import tempfile
from collections import defaultdict
from pathlib import Path

from firmware.controller import states
from firmware.controller.settings import load_config
from firmware.lab.client import LabClient
from firmware.runtime.simulated import open_simulation

MAIN_MENU = "main menu"


def arrows(machine):
    """The ids of the rows between each pair of screens. Those that share the main menu count as one."""
    found = defaultdict(dict)
    for row in machine.rows:
        shared = len(set(row.sources) & set(states.WITH_MAIN_MENU)) > 2
        for source in row.sources:
            for target in row.targets:
                found[MAIN_MENU if shared and source in states.WITH_MAIN_MENU else source, target][row.id] = None
    return found


def mermaid(found):
    names = {state: re.sub(r"\W", "_", state.replace("*", "any")) for pair in found for state in pair}
    lines = [f'    state "{state}" as {name}' for state, name in names.items() if state != name]
    lines += [f"    {names[source]} --> {names[target]}: {', '.join(ids)}" for (source, target), ids in found.items()]
    return "\n".join(("```mermaid", "stateDiagram-v2", "    direction LR", *lines, "```"))


def part_of(source, target, games):
    """Every arrow goes in exactly one diagram."""
    prefixes = [state.partition(".")[0] for state in (source, target)]
    if any("*" in state or state in (states.STARTING, states.TILT) for state in (source, target)):
        return "Starting, prompts, tilts, the key and idling"
    return next((f"`{part}`" for part in (*games, "service") if part in prefixes), "The visit")


def diagrams():
    with (
        tempfile.TemporaryDirectory() as folder,
        open_simulation(load_config(), Path(folder), 0, LabClient()) as simulation,
    ):
        found, games = arrows(simulation.loop.controller.machine), [game.id for game in simulation.controller.games]
    parts = defaultdict(dict)
    for pair, ids in found.items():
        parts[part_of(*pair, games)][pair] = ids
    return "\n\n".join(f"## {title}\n\n{mermaid(chosen)}" for title, chosen in parts.items())


if __name__ == "__main__":
    print(diagrams())
