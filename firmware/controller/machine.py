"""Transitions as data. The buttons' labels and lamps, the timers and the docs' diagram all come from them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from firmware.controller.view import BUTTONS, Page

if TYPE_CHECKING:
    from firmware.controller.context import Context

ANY_FREE = -1


@dataclass(frozen=True)
class Transition:
    """One row of a table. It is fired by its `button`, by the `lever`, or `after` some seconds in the state."""

    sources: tuple[str, ...]
    id: str
    targets: tuple[str, ...] = ()
    """None stays put. With several, the action returns the one to take."""
    action: Callable[["Context"], Any] = lambda _: None
    label: str | Callable[["Context"], str] = ""
    button: int = 0
    lever: bool = False
    after: float | None = None
    offered: Callable[["Context"], object] = lambda _: True
    """While false, the row is not there at all."""
    refusal: Callable[["Context"], str] = lambda _: ""
    """While it gives a reason, the button is labelled but dark, and a press shows the reason."""

    def fire(self, context: "Context") -> str | None:
        chosen = self.action(context)
        if len(self.targets) <= 1:
            return next(iter(self.targets), None)
        if chosen not in self.targets:
            raise ValueError(f"{self.id} chose {chosen!r}, which is not in its row of the table")
        return str(chosen)


@dataclass(frozen=True)
class Table:
    """A part of the machine: some states, each with its page, and the ways out of them."""

    pages: Mapping[str, Callable[["Context"], Page]] = field(default_factory=dict)
    rows: tuple[Transition, ...] = ()


def turn_leaf(context: "Context", leaves: int = 1) -> None:
    context.leaf = max(0, context.leaf + leaves)


def _turn_page(context: "Context") -> None:
    context.key_page += 1


MORE = Transition((), "more", action=_turn_page, label="More")


class Machine:
    def __init__(self, tables: Iterable[Table]) -> None:
        self.pages: dict[str, Callable[[Context], Page]] = {}
        self.rows: dict[str, list[Transition]] = defaultdict(list)
        for table in tables:
            self.pages |= table.pages
            for row in table.rows:
                for source in row.sources:
                    self.rows[source].append(row)
        named = {state for rows in self.rows.values() for row in rows for state in row.sources + row.targets}
        if missing := named - self.pages.keys():
            raise ValueError(f"these states have no page: {', '.join(sorted(missing))}")

    def buttons(self, context: "Context") -> list[Transition | None]:
        """What each button does now. Rows that take any free button share those left, a page at a time."""
        rows = [row for row in self.rows[context.state] if row.button and row.offered(context)]
        placed = {row.button: row for row in rows if row.button != ANY_FREE}
        floating = [row for row in rows if row.button == ANY_FREE]
        free = [number for number in range(1, BUTTONS + 1) if number not in placed]
        if len(floating) > len(free):
            placed[free.pop()] = MORE
            starts = range(0, len(floating), len(free))
            floating = floating[starts[context.key_page % len(starts)] :]
        placed |= zip(free, floating, strict=False)
        return [placed.get(number) for number in range(1, BUTTONS + 1)]

    def lever(self, context: "Context") -> Transition | None:
        return next((row for row in self.rows[context.state] if row.lever and row.offered(context)), None)

    def timer(self, context: "Context") -> tuple[float, Transition] | None:
        """The next row to fire by itself, and when."""
        timed = [
            (max(context.entered_at, context.deaf_until) + row.after, row)
            for row in self.rows[context.state]
            if row.after is not None and row.offered(context)
        ]
        return min(timed, key=lambda each: each[0], default=None)
