"""The state machine. Its rows are data, from which the buttons' labels, the timers and the docs' diagrams come."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from firmware.controller.buttons import ANY_FREE as ANY_FREE
from firmware.controller.buttons import button_pages
from firmware.controller.questions import Prompt
from firmware.controller.states import EXITS, Layer, Signal, State, layer_of
from firmware.controller.view import BUTTONS, Page
from firmware.words import Words
from hal.settings import Panel

C = TypeVar("C")  # the context that a row's functions are given


class DesignError(ValueError):
    """A table or a game that the machine refuses to be built from."""


def no_action(_context: object) -> None:
    pass


@dataclass(frozen=True)
class Transition(Generic[C]):
    """One row of a table. It is fired by its `button`, by the `lever`, `after` some seconds, or `on` a signal."""

    sources: tuple[str, ...]
    id: str
    targets: tuple[str, ...] = ()
    """None stays put. With several, the action returns the one to take."""
    action: Callable[[C], Any] = no_action
    label: str | Callable[[C], str] = ""
    button: int = 0
    lever: bool = False
    after: float | None = None
    offered: Callable[[C], object] = lambda _: True
    """While false, the row is not there at all."""
    refusal: Callable[[C], str] = lambda _: ""
    """While it gives a reason, the button is labelled but dark, and a press shows the reason."""
    on: Signal | None = None
    instead_of: str = ""
    """The id of a row that it hides while it is offered, and whose button it may take."""
    repeats: bool = False
    """Whether it fires again and again while its button is held."""

    def label_in(self, context: C, words: Words) -> str:
        return words.say(self.label) if isinstance(self.label, str) else self.label(context)

    def run(self, context: C) -> str | None:
        """Does the action, and returns the target."""
        chosen = self.action(context)
        if len(self.targets) <= 1:
            return next(iter(self.targets), None)
        assert chosen in self.targets, f"{self.id} chose {chosen!r}, which is not in its row"
        return str(chosen)


@dataclass(frozen=True)
class TransitionTable(Generic[C]):
    """A part of the machine: some screens, each with its page, and the ways out of them."""

    pages: Mapping[str, Callable[[C], Page]]
    rows: tuple[Transition[C], ...]
    layouts: Mapping[str, Callable[[C], Sequence[str]]] = field(default_factory=dict)
    """Screens that may place their own rows: each page of buttons as ids and spaces, with `other` to turn it."""


class Navigation:
    """Where the machine is: its state, and the place within the screen."""

    def __init__(self) -> None:
        self._state = State()
        self.signals: deque[Signal] = deque()
        self.entered_at = 0.0
        self.page_index = 0  # of a screen that has several pages
        self._button_pages: Counter[Layer] = Counter()
        self.asked: Prompt | None = None

    @property
    def state(self) -> State:
        return self._state

    @property
    def button_page(self) -> int:
        """Of a screen that has more rows than buttons. A covered screen keeps its own."""
        return self._button_pages[layer_of(self._state.screen)]

    @button_page.setter
    def button_page(self, page: int) -> None:
        self._button_pages[layer_of(self._state.screen)] = page

    @property
    def prompt(self) -> Prompt | None:
        return self.asked if self._state.prompt else None

    def ask(self, prompt: Prompt) -> None:
        self.asked = prompt
        self.signals.append(Signal.ASKED)


class Machine(Generic[C]):
    """The state machine: every table's rows, looked up by screen. Only `fire` changes the state."""

    def __init__(self, tables: Iterable[TransitionTable[C]], navigation: Navigation, panel: Panel, context: C) -> None:
        self._navigation, self._panel, self._context = navigation, panel, context
        self._more = Transition[C]((), "more", action=lambda _: self._turn_button_page(), label="More")
        self._layouts: dict[str, Callable[[C], Sequence[str]]] = {}
        self.pages: dict[str, Callable[[C], Page]] = {}
        self.rows: list[Transition[C]] = []
        for table in tables:
            if twice := self.pages.keys() & table.pages.keys():
                raise DesignError(f"these screens are defined twice: {', '.join(sorted(twice))}")
            self.pages |= table.pages
            self._layouts |= table.layouts
            self.rows += table.rows
        named = {screen for row in self.rows for screen in row.sources + row.targets}
        if missing := named - {*self.pages, *Layer, *EXITS}:
            raise DesignError(f"these screens have no page: {', '.join(sorted(missing))}")
        # A screen's own rows come before its layer's, and so win a signal.
        self._rows_of = {
            screen: [row for source in (screen, layer_of(screen)) for row in self.rows if source in row.sources]
            for screen in self.pages
        }
        for screen, rows in self._rows_of.items():
            _check_controls(screen, rows)

    def fire(self, row: Transition[C], now: float) -> None:
        navigation = self._navigation
        target = row.run(self._context)
        if row.on is None:
            navigation.entered_at = now
        if target is None:
            return
        navigation._state = state = navigation.state.after(target)
        navigation._button_pages[layer_of(target)] = 0
        if layer_of(target) is Layer.SERVICE or target == state.screen == state.visit:
            navigation.entered_at, navigation.page_index = now, 0

    def buttons(self) -> list[Transition[C] | None]:
        """What each button does now."""
        pages = self.button_pages()
        page = pages[self._navigation.button_page % len(pages)]
        return [page.get(number) for number in range(1, self._panel.buttons + 1)]

    def button_pages(self) -> list[dict[int, Transition[C]]]:
        rows = self._offered(lambda row: row.button or row.lever)
        layout = self._layouts.get(self._navigation.state.screen)
        if layout and (pages := layout(self._context)):
            by_id = {row.id: row for row in (*rows, replace(self._more, id="other"))}
            return [{n: by_id[name] for n, name in enumerate(page.split(), 1) if name in by_id} for page in pages]
        return button_pages(rows, self._more, self._panel.buttons, self._panel.lever)

    def turns_buttons(self, row: Transition[C]) -> bool:
        return row.action is self._more.action

    def lever(self) -> Transition[C] | None:
        return next(iter(self._offered(lambda row: row.lever and self._panel.lever)), None)

    def timer(self) -> Transition[C] | None:
        """The next row to fire by itself."""
        return min(self._offered(lambda row: row.after is not None), key=lambda row: row.after or 0, default=None)

    def row(self, row_id: str) -> Transition[C]:
        return self._offered(lambda row: row.id == row_id)[0]

    def listener(self, signal: Signal) -> Transition[C] | None:
        rows = (row for screen in self._navigation.state.screens for row in self._rows_of[screen])
        return next((row for row in rows if row.on is signal and row.offered(self._context)), None)

    def _offered(self, wanted: Callable[[Transition[C]], object]) -> list[Transition[C]]:
        rows = self._rows_of[self._navigation.state.screen]
        offered = [row for row in rows if wanted(row) and row.offered(self._context)]
        return [row for row in offered if not any(other.instead_of == row.id for other in offered)]

    def _turn_button_page(self) -> None:
        self._navigation.button_page += 1


def _check_controls(screen: str, rows: Iterable[Transition[C]]) -> None:
    taken: dict[str, str] = {}
    for row in rows:
        if row.button not in (ANY_FREE, *range(BUTTONS + 1)):
            raise DesignError(f"on {screen}, {row.id} wants button {row.button}, and there are {BUTTONS}")
        for control in [f"button {row.button}"] * (row.button > 0) + ["the lever"] * row.lever:
            if control in taken and taken[control] != row.instead_of:
                raise DesignError(f"on {screen}, {taken[control]} and {row.id} both want {control}")
            taken.setdefault(control, row.id)
