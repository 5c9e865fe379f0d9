"""Short visits to the hardware while no cabinet is running: to ask how it is, or to leave it harmless."""

import time
from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple, TypeVar

from hal.drivers.cctalk.bus import Bus
from hal.drivers.cctalk.frames import Command
from hal.drivers.cctalk.hopper import DISABLE
from hal.drivers.cctalk.hopper_verdict import Flags
from hal.drivers.cctalk.port import Port
from hal.drivers.clock import Task
from hal.drivers.pi import STOP_THE_SERVICE, coin_outputs, find_chip, import_lgpio
from hal.interfaces import HardwareError
from hal.settings import CctalkSettings, HardwareSettings

T = TypeVar("T")

_TEXT = range(1, 60)


class Identity(NamedTuple):
    category: str
    maker: str
    product: str


class Errand:
    """Runs the bus's procedures one by one, in the caller's thread. Nothing here can make a hopper pay."""

    def __init__(
        self,
        settings: CctalkSettings,
        open_port: Callable[[], Port],
        now: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self.now, self._sleep = now, sleep
        self._bus = Bus(settings, open_port, self)

    def call_later(self, seconds: float, action: Callable[[], None]) -> None:
        self._sleep(seconds)
        action()

    def identify(self, address: int) -> Identity | None:
        words: list[str] = []
        for command in (Command.CATEGORY, Command.MAKER, Command.PRODUCT):
            answer = self._finish(self._bus.ask(address, command, sizes=_TEXT, tries=2))
            if answer is None and not words:
                return None
            words.append((answer or b"").decode("ascii", errors="replace").strip())
        return Identity(*words)

    def hopper_flags(self, address: int) -> Flags:
        answer = self._finish(self._bus.ask(address, Command.HOPPER_FLAGS, sizes=(1, 2, 3)))
        return Flags(int.from_bytes(answer or b"", "little"))

    def stop_hopper(self, address: int) -> bool:
        """Whether it answered."""
        stopped = self._finish(self._bus.ask(address, Command.EMERGENCY_STOP, sizes=(1,)))
        self._finish(self._bus.ask(address, Command.ENABLE_HOPPER, DISABLE))
        return stopped is not None

    def block_coins(self, address: int) -> None:
        self._finish(self._bus.ask(address, Command.ACCEPT_CHANNELS, bytes(2)))

    def close(self) -> None:
        self._bus.close()

    def _finish(self, task: Task[T]) -> T:
        try:
            while True:
                self._sleep(next(task))
        except StopIteration as done:
            result: T = done.value
            return result


def lower_coin_outputs(settings: HardwareSettings) -> None:
    """Straight through lgpio, which loads faster than gpiozero. The pull-down holds once the pin is released."""
    if not coin_outputs(settings):
        return
    lgpio = import_lgpio()
    handle, refused = lgpio.gpiochip_open(find_chip(lgpio)), []
    for pin in sorted(coin_outputs(settings), key=lambda pin: pin != settings.hopper.motor_pin):
        try:
            lgpio.gpio_claim_output(handle, pin, 0, lgpio.SET_PULL_DOWN)
        except lgpio.error as error:
            refused.append(f"GPIO {pin} cannot be switched off: {error}.")
    lgpio.gpiochip_close(handle)
    if refused:
        raise HardwareError(" ".join([*refused, STOP_THE_SERVICE]))


def stop_cctalk_devices(settings: HardwareSettings, errand: Errand) -> None:
    with closing(errand):
        stopped = settings.hopper.driver != "cctalk" or errand.stop_hopper(settings.hopper.address)
        if settings.acceptor.driver == "cctalk":
            errand.block_coins(settings.acceptor.address)
    if not stopped:
        raise HardwareError("The ccTalk hopper did not answer the stop. If it is running, switch its power off.")
