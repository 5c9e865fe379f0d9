"""Moves the best Tenzi scores of format 1, which the game itself kept, to the boards."""

from typing import Any

import msgspec

from firmware.games.boards import Boards, Period, Place


def upgrade_dice_scores(state: dict[str, Any]) -> None:
    """Changes the state in place."""
    best = state.get("games", {}).get("tenzi", {}).pop("best", {})
    if not best:
        return
    scores = state.setdefault("scores", {})
    boards = msgspec.convert(scores.get("boards", {}), Boards)
    for size, places in best.items():
        for place in places:
            boards.post(f"tenzi.{size}", Place(place["name"], place["throws"]), True, (Period.ALL_TIME,))
    scores["boards"] = msgspec.to_builtins(boards)
