"""Turns the saved state of format 2, as plain JSON, into that of format 3."""

from typing import Any

from firmware.money.ledger import Entry, Movement
from firmware.money.migrations.dice_scores import upgrade_dice_scores
from firmware.money.migrations.open_visit import upgrade_open_visit

State = dict[str, Any]

_VOLUME_IN_FILE = "7"  # as version 0.1 shipped it


def upgrade_state(state: State) -> list[Entry]:
    """Changes it in place. Returns the entries to append, which are already in its meters."""
    entries = _drop_lost_stakes(state)
    entries += upgrade_open_visit(state)
    upgrade_dice_scores(state)
    _keep_volume(state)
    return entries


def _drop_lost_stakes(state: State) -> list[Entry]:
    """Version 0.1 could take a stake and then lose its round."""
    if cents := state.get("accounts", {}).pop("unrecorded_stakes", 0):
        state["meters"]["lifetime"][Movement.STAKE_DROPPED.meter] = cents
        return [Entry(Movement.STAKE_DROPPED, cents)]
    return []


def _keep_volume(state: State) -> None:
    """Version 0.1 kept the menu's volume by itself. Now it is a changed setting like any other."""
    if (volume := state.pop("volume", None)) is not None:
        changes = state.setdefault("owner", {}).setdefault("changes", {})
        changes["sound.volume"] = {"text": str(volume), "in_file": _VOLUME_IN_FILE}
