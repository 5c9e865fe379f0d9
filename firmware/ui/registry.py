"""The games that have a folder in `games/`. `look.py` there may declare a `LOOK`, and `signals.py` `SIGNALS`.

The two are apart because the LEDs must work without loading pygame.
"""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

GAMES = ("slots", "tenzi", "blackjack", "reels", "poker", "party", "lab")


@cache
def declared(module: str) -> dict[str, Any]:
    """Each game's "look" or "signals", by its id."""
    names = {game: f"{__package__}.games.{game}.{module}" for game in GAMES}
    return {game: getattr(import_module(name), module.upper()) for game, name in names.items() if find_spec(name)}
