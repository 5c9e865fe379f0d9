"""The compiled simulator. It knows no rules: it walks tables that were filled in by asking the engine.

Its functions are plain Python, marked `part` or `inlined`. Only `compiler` imports numba, in a process of its own.
They cast indexes to unsigned, which spares numba's check for negative ones.
"""

from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

MARKED: dict[Callable[..., Any], bool] = {}  # whether each is inlined


def part(function: F) -> F:
    """Marks a function that compiled code calls."""
    MARKED[function] = False
    return function


def inlined(function: F) -> F:
    """Marks a part that runs every round."""
    MARKED[function] = True
    return function
