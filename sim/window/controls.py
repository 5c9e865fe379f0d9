"""The keyboard and the mouse: what a visitor can do, and what a tester can."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Protocol

import pygame

from hal.drivers.registry import keys_in_use
from sim.cabinet import VirtualCabinet
from sim.contact import Contact
from sim.window.plan import DOOR, KEY, SLOT, Plan, Size

MESSAGE_SECONDS = 4.0
_COINS_FIRST = 3


class Simulation(Protocol):
    """The cabinet together with the computer in it."""

    @property
    def cabinet(self) -> VirtualCabinet: ...
    def cut(self) -> None: ...
    def stall(self, seconds: float, /) -> None: ...


class FaultKey(NamedTuple):
    """A key that makes something go wrong, and the script step that does the same."""

    key: str
    does: str
    step: str
    act: Callable[[], object]


def _key_name(key: int, scancode: int) -> str:
    # On a French keyboard the top row gives digits only with Shift, so go by where the key is.
    digit = scancode - pygame.KSCAN_1 + 1
    return str(digit) if 1 <= digit <= 9 else pygame.key.name(key)


class Controls:
    """What each key and each click does to the virtual cabinet."""

    def __init__(self, simulation: Simulation, attend: Callable[[], None]) -> None:
        self._attend = attend
        self._cabinet = cabinet = simulation.cabinet
        self.muted = self.overlay = self.quit = False
        self._message, self._said_at = "", 0.0
        self.faults = self._fault_keys(simulation)
        panel = cabinet.settings.panel
        self._switches: dict[str, tuple[tuple[str, ...], Callable[[], object]]] = {}
        """The keys and the action of each part that is fitted, but for the buttons."""
        if cabinet.acceptor:
            self._switches["slot"] = ("c",), self._insert_coin
        if panel.lever:
            self._switches["lever"] = ("space", "return", "enter"), cabinet.lever.tap
        if panel.key:
            self._switches["key"] = ("k",), cabinet.key.tap
        if panel.door:
            self._switches["door"] = ("d",), lambda: cabinet.set_door(is_open=not cabinet.door_open)

    @property
    def message(self) -> str:
        return self._message if self._cabinet.clock.now() < self._said_at + MESSAGE_SECONDS else ""

    def key_down(self, key: int, scancode: int = 0) -> None:
        name = _key_name(key, scancode)
        if name == "escape":
            self.quit, self.overlay = not self.overlay, False
        elif name in ("f1", "h"):
            self.overlay = not self.overlay
        elif name == "m":
            self.muted = not self.muted
            self._say("Sound off. M turns it on again." if self.muted else "Sound on.")
        elif button := self._button(name):
            button.hold()
        for keys, act in self._switches.values():
            if name in keys:
                act()
        for each in self.faults:
            if name == each.key.lower():
                self.overlay = False
                each.act()
                self._say(each.does if self._can(each) else "The coin line needs --set acceptor.driver=pulse.")

    def key_up(self, key: int, scancode: int = 0) -> None:
        if button := self._button(_key_name(key, scancode)):
            button.release()

    def let_go(self) -> None:
        """Releases what is held, when the mouse's button is up or the window has lost the keyboard."""
        for button in self._cabinet.buttons:
            button.release()

    def click(self, plan: Plan, pixel: Size) -> None:
        self.overlay = False
        point, buttons = plan.in_design(pixel), self._cabinet.buttons
        for box, button in zip(plan.design.buttons(len(buttons)), buttons, strict=True):
            # A click on a label counts as one on the button below it.
            if box.inflate(0, 120).move(0, -60).collidepoint(point):
                button.hold()
        boxes = {"slot": SLOT, "lever": plan.design.lever, "key": KEY, "door": DOOR}
        for name, (_, act) in self._switches.items():
            if boxes[name].collidepoint(point):
                act()

    def _button(self, key_name: str) -> Contact | None:
        return next((each for n, each in enumerate(self._cabinet.buttons, 1) if key_name in (f"{n}", f"[{n}]")), None)

    def _say(self, message: str) -> None:
        self._message, self._said_at = message, self._cabinet.clock.now()

    def _insert_coin(self) -> None:
        if not self._cabinet.insert_coin():
            self._say("The coin came back: the cabinet is not taking coins now.")

    def _can(self, fault: FaultKey) -> bool:
        return self._cabinet.coin_line is not None or not fault.step.startswith("edges coin")

    def _fault_keys(self, simulation: Simulation) -> list[FaultKey]:
        cabinet, wire = simulation.cabinet, simulation.cabinet.wire

        def edges(key: str, does: str, line: str, *milliseconds: int) -> FaultKey:
            contact = cabinet.lever if line == "lever" else cabinet.coin_line
            step = f"edges {line} {' '.join(map(str, milliseconds))}"
            return FaultKey(key, does, step, lambda: contact.play(milliseconds) if contact else None)

        def hopper(key: str, does: str, fault: str) -> FaultKey:
            act = partial(cabinet.plan_hopper_fault, fault, _COINS_FIRST)
            return FaultKey(key, f"{does} after {_COINS_FIRST} more coins", f"fault {fault} {_COINS_FIRST}", act)

        overrun = partial(cabinet.plan_hopper_fault, "overrun", 2)
        replug, on_usb = partial(cabinet.encoder.unplug, 5), bool(keys_in_use(cabinet.settings))
        return [
            edges("B", "The lever chatters as it is pulled", "lever", 2, 3, 6, 4, 20),
            edges("N", "A spike of noise on the lever's wire", "lever", 1),
            edges("G", "A glitch on a pulse acceptor's coin line", "coin", 3),
            edges("T", "A train of two pulses on the coin line", "coin", 20, 100, 20),
            FaultKey("X", "The power fails, then returns", "cut", simulation.cut),
            hopper("J", "The hopper jams", "jam"),
            hopper("E", "The hopper runs dry", "empty"),
            hopper("R", "The hopper resets", "reset"),
            hopper("P", "The power fails", "cut"),
            FaultKey("O", "Two extra coins leave after the next stop", "fault overrun 2", overrun),
            FaultKey("L", "The next dispense's reply is lost", "fault drop 167", partial(wire.drop_reply, 167)),
            FaultKey("I", "The acceptor ignores its master inhibit", "fault ignore 228", partial(wire.ignore, 228)),
            FaultKey("U", "The serial adapter vanishes for 5 s", "fault unplug 5", partial(wire.unplug, 5)),
            FaultKey("S", "The firmware hangs for half a second", "fault stall 500", partial(simulation.stall, 0.5)),
            FaultKey("A", "The attendant mends everything and clears the tilt", "attend", self._attend),
            *[FaultKey("V", "The USB encoder vanishes for 5 s", "fault replug 5", replug)] * on_usb,
        ]
