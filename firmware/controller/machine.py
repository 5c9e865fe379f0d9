"""The state machine. Its rows are data, from which the buttons' labels, the timers and the docs' diagrams come."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, ParamSpec

from firmware.controller.buttons import ANY_FREE as ANY_FREE
from firmware.controller.buttons import button_pages
from firmware.controller.questions import Prompt
from firmware.controller.states import EXITS, Layer, Signal, State, layer_of
from firmware.controller.view import BUTTONS, Page
from firmware.words import phrase
from hal.settings import Panel

Given = ParamSpec("Given")  # what a row's functions are called with


class DesignError(ValueError):
    """A table or a game that the machine refuses to be built from."""


def no_action(*_given: object) -> None:
    pass


@dataclass(frozen=True)
class Transition(Generic[Given]):
    """One row of a table. It is fired by its `button`, by the `lever`, `after` some seconds, or `on` a signal."""

    sources: tuple[str, ...]
    id: str
    targets: tuple[str, ...] = ()
    """None stays put. With several, the action returns the one to take."""
    action: Callable[Given, Any] = no_action  # type: ignore[assignment]
    label: str | Callable[Given, str] = ""
    """A `phrase` of the catalogue, or a function that gives the finished words."""
    button: int = 0
    lever: bool = False
    after: float | None = None
    offered: Callable[Given, object] = lambda *_: True  # type: ignore[assignment]
    """While false, the row is not there at all."""
    refusal: Callable[Given, str] = lambda *_: ""  # type: ignore[assignment]
    """While it gives a reason, the button is labelled but dark, and a press shows the reason."""
    on: Signal | None = None
    instead_of: str = ""
    """The id of a row that it hides while it is offered, and whose button it may take."""
    repeats: bool = False
    """Whether it fires again and again while its button is held."""

    def run(self, *given: Given.args, **named: Given.kwargs) -> str | None:
        """Does the action, and returns the target."""
        chosen = self.action(*given, **named)
        if len(self.targets) <= 1:
            return next(iter(self.targets), None)
        assert chosen in self.targets, f"{self.id} chose {chosen!r}, which is not in its row"
        return str(chosen)


Row = Transition[[]]
"""A row of the cabinet's own. Its functions are methods of its screen, and so are given nothing."""


def back_row(sources: tuple[str, ...], target: str) -> Row:
    return Row(sources, "back", button=6, label=phrase("Back"), targets=(target,))


@dataclass(frozen=True)
class Screens:
    """A part of the machine: some screens, each with its page, and the ways out of them."""

    pages: Mapping[str, Callable[[], Page]]
    rows: Sequence[Row]
    layouts: Mapping[str, Callable[[], Sequence[str]]] = field(default_factory=dict)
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
        """The page of buttons, on a screen that has more rows than buttons. A covered screen keeps its own."""
        return self._button_pages[layer_of(self._state.screen)]

    @button_page.setter
    def button_page(self, page: int) -> None:
        self._button_pages[layer_of(self._state.screen)] = page

    @property
    def prompt(self) -> Prompt | None:
        """The question that is open, if one is."""
        return self.asked if self.asked and self._state.prompt == self.asked.question.state else None

    def ask(self, prompt: Prompt) -> None:
        self.asked = prompt
        self.signals.append(Signal.ASKED)

    def enter(self, target: str, now: float) -> None:
        """Moves to a row's target. Only `Machine.fire` calls this."""
        self._state = state = self._state.after(target)
        self._button_pages[layer_of(target)] = 0
        if layer_of(target) is Layer.SERVICE or target == state.screen == state.visit:
            self.entered_at, self.page_index = now, 0


class Machine:
    """The state machine: every table's rows, looked up by screen. Only `fire` changes the state."""

    def __init__(self, tables: Iterable[Screens], navigation: Navigation, panel: Panel) -> None:
        self._navigation, self._panel = navigation, panel
        self._more = Row((), "more", action=self._turn_button_page, label=phrase("More"))
        self._layouts: dict[str, Callable[[], Sequence[str]]] = {}
        self.pages: dict[str, Callable[[], Page]] = {}
        self.rows: list[Row] = []
        for table in tables:
            if twice := self.pages.keys() & table.pages.keys():
                raise DesignError(f"these screens are defined twice: {', '.join(sorted(twice))}")
            self.pages |= table.pages
            self._layouts |= table.layouts
            self.rows += table.rows
        named = {screen for row in self.rows for screen in row.sources + row.targets}
        if missing := named - {*self.pages, *Layer, *EXITS}:
            raise DesignError(f"these screens have no page: {', '.join(sorted(missing))}")
        rows_from: defaultdict[str, list[Row]] = defaultdict(list)
        for row in self.rows:
            for source in dict.fromkeys(row.sources):
                rows_from[source].append(row)
        # A screen's own rows come before its layer's, and so win a signal.
        self._rows_of = {screen: rows_from[screen] + rows_from[layer_of(screen)] for screen in self.pages}
        for screen, rows in self._rows_of.items():
            _check_controls(screen, rows)

    def fire(self, row: Row, now: float) -> None:
        target = row.run()
        if row.on is None:
            self._navigation.entered_at = now
        if target is not None:
            self._navigation.enter(target, now)

    def buttons(self) -> list[Row | None]:
        """Returns what each button does now."""
        pages = self.button_pages()
        page = pages[self._navigation.button_page % len(pages)]
        return [page.get(number) for number in range(1, self._panel.buttons + 1)]

    def button_pages(self) -> list[dict[int, Row]]:
        rows = self._offered(lambda row: row.button or row.lever)
        layout = self._layouts.get(self._navigation.state.screen)
        if layout and (pages := layout()):
            by_id = {row.id: row for row in (*rows, replace(self._more, id="other"))}
            return [{n: by_id[name] for n, name in enumerate(page.split(), 1) if name in by_id} for page in pages]
        return button_pages(rows, self._more, self._panel.buttons, self._panel.lever)

    def turns_buttons(self, row: Row) -> bool:
        return row.action is self._more.action

    def lever(self) -> Row | None:
        return next(iter(self._offered(lambda row: row.lever and self._panel.lever)), None)

    def timer(self) -> Row | None:
        """Returns the next row to fire by itself."""
        return min(self._offered(lambda row: row.after is not None), key=lambda row: row.after or 0, default=None)

    def row(self, row_id: str) -> Row:
        return self._offered(lambda row: row.id == row_id)[0]

    def listener(self, signal: Signal) -> Row | None:
        rows = (row for screen in self._navigation.state.screens for row in self._rows_of[screen])
        return next((row for row in rows if row.on is signal and row.offered()), None)

    def _offered(self, wanted: Callable[[Row], object]) -> list[Row]:
        offered = [row for row in self._rows_of[self._navigation.state.screen] if wanted(row) and row.offered()]
        hidden = {row.instead_of for row in offered}
        return [row for row in offered if row.id not in hidden]

    def _turn_button_page(self) -> None:
        self._navigation.button_page += 1


def _check_controls(screen: str, rows: Iterable[Row]) -> None:
    taken: dict[str, str] = {}
    for row in rows:
        if row.button not in (ANY_FREE, *range(BUTTONS + 1)):
            raise DesignError(f"on {screen}, {row.id} wants button {row.button}, and there are {BUTTONS}")
        controls = ["the lever"] if row.lever else []
        if row.button > 0:
            controls.append(f"button {row.button}")
        for control in controls:
            if control in taken and taken[control] != row.instead_of:
                raise DesignError(f"on {screen}, {taken[control]} and {row.id} both want {control}")
            taken.setdefault(control, row.id)
