"""Puts one question at a time on the screen and the LED reels, and waits for a press."""

from collections.abc import Callable, Sequence

from firmware.controller.scenes import Scene
from firmware.controller.view import Balances, Key, Mood, Page, Table, View
from firmware.runtime.real_time import Time
from firmware.runtime.setup.listener import Listener, Press

PATIENCE_SECONDS = 300.0
_NAP = 0.03
_MORE = "More"
_NO_MONEY = Balances(None, 0, 0, known=False)


class AbandonedError(Exception):
    """Nobody answered, or the cabinet is being stopped."""


class Dialogue:
    """The set-up's side of the conversation. `show` presents a view, and says whether to go on."""

    def __init__(self, listener: Listener, clock: Time, show: Callable[[View], bool]) -> None:
        self._listener, self._clock, self._show = listener, clock, show
        self.buttons: list[Press] = []
        """Those learned so far, from the left."""
        self._labels: Sequence[str] = ()
        self._page = 0
        self.tell(Page("Set-up"))

    def tell(self, page: Page, labels: Sequence[str] = (), notice: str = "") -> None:
        keys = [Key(label.lower(), label, lit=True) if label else None for label in labels]
        keys += [None] * (max(4, len(self.buttons)) - len(keys))
        self._view = View("setup", Mood.SERVICE, page, tuple(keys), None, _NO_MONEY, notice, has_lever=False)

    def pause(self, seconds: float) -> None:
        """Keeps the page alive while something else is waited for."""
        until = self._clock.now() + seconds
        while True:
            if not self._show(self._view):
                raise AbandonedError
            self._clock.sleep(min(_NAP, until - self._clock.now()))
            if self._clock.now() >= until:
                return

    def forget_presses(self) -> None:
        """Those from before a question are no answer to it."""
        self._listener.presses.clear()

    def next_press(self, seconds: float) -> Press | None:
        """None once `seconds` have passed."""
        began = self._clock.now()
        while not self._listener.presses:
            if self._clock.now() - began >= seconds:
                return None
            self.pause(_NAP)
        return self._listener.presses.popleft()

    def learn(self, page: Page, refusal: Callable[[Press], str], skip: str = "") -> Press | None:
        """The next press that is not refused; or None for button 1, if `skip` gives it a label."""
        self.forget_presses()
        notice = ""
        while True:
            self.tell(page, [skip], notice)
            press = self._await_press()
            if skip and press == self.buttons[0]:
                return None
            if not (notice := refusal(press)):
                return press

    def choose(
        self, title: str, lines: Sequence[str], *labels: str, table: Table | None = None, scene: Scene | None = None
    ) -> str:
        """The label of the button that is pressed. Labels beyond the buttons are behind More."""
        room = len(self.buttons)
        pages = [labels]
        if len(labels) > room:
            pages = [(*labels[at : at + room - 1], *[""] * room)[: room - 1] for at in range(0, len(labels), room - 1)]
            pages = [(*page, _MORE) for page in pages]
        if labels != self._labels:
            self._labels, self._page = labels, 0
        self.forget_presses()
        while True:
            shown = pages[self._page % len(pages)]
            self.tell(Page(title, tuple(lines), table, scene), shown)
            label = dict(zip(self.buttons, shown, strict=False)).get(self._await_press())
            if label == _MORE:
                self._page += 1
            elif label:
                return label

    def _await_press(self) -> Press:
        if not (press := self.next_press(PATIENCE_SECONDS)):
            raise AbandonedError
        return press
