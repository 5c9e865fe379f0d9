"""The Pi's header: a gpiozero pin factory on the virtual clock, with the traps of the real one."""

from collections.abc import Callable
from typing import Any
from weakref import WeakMethod

from gpiozero import Factory, Pin, PinSetInput

from hal.drivers.pwm import Pwm
from sim.clock import VirtualClock

KERNEL_EPOCH = 86_400.0  # edge timestamps come from another clock than Python's


class VirtualPin(Pin):  # type: ignore[misc]
    """One pin, driven by the firmware or by a virtual part."""

    def __init__(self, header: "VirtualHeader") -> None:
        self._header = header
        self._function, self._pull, self._written = "input", "floating", False
        self._driven: bool | None = None
        self._when_changed: WeakMethod[Any] | None = None
        self.on_output: Callable[[bool], None] | None = None

    @property
    def output_high(self) -> bool:
        return self._function == "output" and self._written

    def drive(self, level: bool | None) -> None:
        """The outside world sets the level, or lets go of the line with None."""
        before, self._driven = self.state, level
        if self.state != before and self._when_changed and (handler := self._when_changed()):
            self._header.deliver(handler, self.state)

    def release(self) -> None:
        """The process has died. An output keeps its level, as on a Pi."""
        self._when_changed = None

    def close(self) -> None:
        self.release()
        self._set_function("input")

    def _get_function(self) -> str:
        return self._function

    def _set_function(self, value: str) -> None:
        if self.output_high:
            self._set_state(False)
        self._function = value

    def _get_state(self) -> bool:
        if self._function == "output":
            return self._written
        return self._pull == "up" if self._driven is None else self._driven

    def _set_state(self, value: bool) -> None:
        if self._function != "output":
            raise PinSetInput("cannot set the state of an input")
        changed, self._written = bool(value) != self._written, bool(value)
        if changed and self.on_output:
            self.on_output(self._written)

    def _set_pull(self, value: str) -> None:
        self._pull = value

    def _set_edges(self, value: str) -> None:
        if value != "both":
            super()._set_edges(value)

    def _set_when_changed(self, value: Any) -> None:
        self._when_changed = WeakMethod(value)


class VirtualSpi:
    """An open SPI device. It hands each transfer to the part that is wired to it."""

    def __init__(self, sink: Callable[[bytes], None]) -> None:
        self.write = sink

    def close(self) -> None:
        self.write = lambda _: None


class VirtualHeader(Factory):  # type: ignore[misc]
    """The 40-pin header, as a gpiozero pin factory."""

    def __init__(self, clock: VirtualClock) -> None:
        super().__init__()
        self._clock = clock
        self._pins = [VirtualPin(self) for _ in range(28)]
        self._held_until = 0.0
        self._held: list[tuple[Callable[[float, int], None], float, int]] = []
        self.spi_sinks: dict[int, Callable[[bytes, int], None]] = {}
        self.spi_speed = 1.0
        """The share of the asked speed that SPI runs at: 0.4 on an idle Pi 4 whose core clock is not fixed."""
        self.pwm_sinks: dict[int, Pwm] = {}

    def pin(self, name: int) -> VirtualPin:
        return self._pins[name]

    def open_spi(self, device: int, hertz: int) -> VirtualSpi:
        return VirtualSpi(lambda data: self.spi_sinks[device](data, round(hertz * self.spi_speed)))

    def ticks(self) -> float:
        return self._clock.now() + KERNEL_EPOCH

    def ticks_diff(self, later: float, earlier: float) -> float:
        return later - earlier

    def deliver(self, handler: Callable[[float, int], None], level: bool) -> None:
        self._held.append((handler, self.ticks(), int(level)))
        if self._clock.now() >= self._held_until:
            self._deliver_held()

    def hold_edges(self, seconds: float) -> None:
        """The edge thread falls behind: edges arrive late, with their true timestamps."""
        self._held_until = self._clock.now() + seconds
        self._clock.call_later(seconds, self._deliver_held)

    def release_all_pins(self) -> None:
        self._held.clear()
        for pin in self._pins:
            pin.release()

    def close(self) -> None:
        self._held.clear()
        for pin in self._pins:
            pin.close()

    def _deliver_held(self) -> None:
        while self._held:
            handler, ticks, level = self._held.pop(0)
            handler(ticks, level)
