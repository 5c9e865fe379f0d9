"""The lever, the buttons and their lamps, the door and the key."""

from collections.abc import Callable
from functools import partial

from hal.drivers.clock import Clock
from hal.drivers.lines import Input, Output, PinFactory
from hal.events import ButtonPressed, Event, Fault, FaultChanged, KeyTurned, LeverPulled
from hal.interfaces import Emit
from hal.settings import PinSettings

DOOR_SETTLE = 0.05
# Contact time drains this much more slowly than it builds: chatter adds up to a press, mains spikes do not.
LEAK = 0.25


class PressFilter:
    """Reports one press for one contact, however it chatters."""

    def __init__(self, line: Input, press: float, release: float, on_press: Callable[[], None]) -> None:
        self._line, self._press, self._release, self._on_press = line, press, release, on_press
        self._contact = 0.0
        self._closed = self._pressed = line.active
        line.listen(self._on_edge)

    def _on_edge(self, active: bool, elapsed: float) -> None:
        if self._closed:
            self._contact += elapsed
            if self._contact >= self._press:
                self._report()
        elif elapsed >= self._release:
            self._contact, self._pressed = 0.0, False
        else:
            self._contact = max(0.0, self._contact - elapsed * LEAK)
        self._closed = active
        if active and not self._pressed:
            self._line.if_still(True, self._press - self._contact, self._report)

    def _report(self) -> None:
        if not self._pressed:
            self._pressed = True
            self._on_press()


class Door:
    def __init__(self, line: Input, emit: Emit) -> None:
        self._line, self._emit = line, emit
        self._open: bool | None = None
        line.listen(self._on_edge)
        self._report(not line.active)

    def _on_edge(self, shut: bool, _elapsed: float) -> None:
        self._line.if_still(shut, DOOR_SETTLE, partial(self._report, not shut))

    def _report(self, is_open: bool) -> None:
        if is_open != self._open:
            self._open = is_open
            self._emit(FaultChanged(Fault.DOOR_OPEN, is_open))


class Panel:
    def __init__(self, settings: PinSettings, factory: PinFactory, clock: Clock, emit: Emit) -> None:
        self._lamps = [Output(factory, pin) for pin in settings.lamps]
        events: dict[int, Event] = {settings.lever: LeverPulled(), settings.key: KeyTurned()}
        events |= {pin: ButtonPressed(number) for number, pin in enumerate(settings.buttons, 1)}
        press, release = settings.press_ms / 1000, settings.release_ms / 1000
        self._switches: list[PressFilter | Door] = [
            PressFilter(Input(factory, clock, pin), press, release, partial(emit, event))
            for pin, event in events.items()
        ]
        if settings.door != "none":
            self._switches.append(Door(Input(factory, clock, settings.door), emit))

    def light(self, lit: tuple[bool, ...]) -> None:
        for lamp, on in zip(self._lamps, lit, strict=True):
            if lamp.on != on:
                lamp.set(on)
