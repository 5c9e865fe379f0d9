"""Turns the saved state of format 2, as plain JSON, into that of format 3."""

from typing import Any

from firmware.money.ledger import Entry, Movement
from firmware.money.migrations.dice_scores import upgrade_dice_scores
from firmware.money.migrations.open_visit import upgrade_open_visit

State = dict[str, Any]

# Each field that has a new name or place, as a dotted path, and where it went. One that is gone needs no line.
MOVED: dict[str, str] = {}


def upgrade_state(state: State) -> list[Entry]:
    """Changes it in place. Returns the entries to append, which are already in its meters."""
    entries = _drop_lost_stakes(state)
    entries += upgrade_open_visit(state)
    upgrade_dice_scores(state)
    for old, new in MOVED.items():
        _move(state, old, new)
    return entries


def _drop_lost_stakes(state: State) -> list[Entry]:
    """Version 0.1 could take a stake and then lose its round."""
    if cents := state.get("accounts", {}).pop("unrecorded_stakes", 0):
        state["meters"]["lifetime"][Movement.STAKE_DROPPED.meter] = cents
        return [Entry(Movement.STAKE_DROPPED, cents)]
    return []


def _move(state: State, old: str, new: str) -> None:
    *old_parents, old_name = old.split(".")
    *new_parents, new_name = new.split(".")
    source = target = state
    for parent in old_parents:
        source = source.get(parent) or {}
    if old_name in source:
        value = source.pop(old_name)
        for parent in new_parents:
            target = target.setdefault(parent, {})
        target[new_name] = value
