"""The means by which a screen talks to whoever stands at the cabinet."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from firmware.controller.machine import Navigation
from firmware.controller.presentation import Presentation
from firmware.controller.questions import Answer, Prompt, Question
from firmware.controller.states import Signal, State
from firmware.words import Words
from hal.settings import Panel

T = TypeVar("T")


class Dialogue:
    """The conversation at the buttons: where it has got to, its language, and its time. It holds no money."""

    def __init__(self, panel: Panel, words: Words, now: float) -> None:
        self.panel, self.words, self.now = panel, words, now
        self.navigation, self.presentation = Navigation(), Presentation()

    @property
    def state(self) -> State:
        return self.navigation.state

    def ask(self, question: Question, value: Answer, accept: Callable[[Any], None]) -> None:
        """Opens a prompt that starts at `value`. `accept` gets the answer, unless the person backs out."""
        self.navigation.ask(Prompt(question, value, accept))

    def notify(self, notice: str) -> None:
        """Shows a line until the next press."""
        self.presentation.notice = notice

    def signal(self, signal: Signal) -> None:
        self.navigation.signals.append(signal)

    @property
    def page_index(self) -> int:
        """How many pages have been turned since the screen was entered."""
        return self.navigation.page_index

    def turn_page(self, pages: int = 1) -> None:
        self.navigation.page_index = max(0, self.navigation.page_index + pages)

    def first_page(self) -> None:
        self.navigation.page_index = 0

    def current(self, pages: Sequence[T]) -> T:
        """Returns the page that has been turned to. After the last comes the first."""
        return pages[self.page_index % len(pages)]
