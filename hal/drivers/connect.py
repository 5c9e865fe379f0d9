"""Puts the configured drivers on a set of wires, real or virtual."""

from collections.abc import Callable

from hal.drivers.cctalk.acceptor import CctalkAcceptor
from hal.drivers.cctalk.bus import Bus
from hal.drivers.cctalk.hopper import CctalkHopper
from hal.drivers.cctalk.port import Port
from hal.drivers.clock import Clock
from hal.drivers.lines import PinFactory
from hal.drivers.max7219 import Max7219Reels
from hal.drivers.motor_hopper import MotorHopper
from hal.drivers.pulse_acceptor import PulseAcceptor
from hal.drivers.switches import Panel
from hal.interfaces import Acceptor, Devices, Emit, Hopper
from hal.settings import HardwareSettings


def connect(
    settings: HardwareSettings, pins: PinFactory, open_port: Callable[[], Port], clock: Clock, emit: Emit
) -> Devices:
    bus = Bus(settings.cctalk, open_port, clock)
    # The hopper comes first: after a crash, its motor's pin may still be high.
    hopper: Hopper | None = None
    if settings.hopper.driver == "motor":
        hopper = MotorHopper(settings.hopper, pins, clock, emit)
    elif settings.hopper.driver == "cctalk":
        hopper = CctalkHopper(settings.hopper, bus, clock, emit)
    acceptor: Acceptor | None = None
    if settings.acceptor.driver == "pulse":
        acceptor = PulseAcceptor(settings.acceptor, pins, clock, emit)
    elif settings.acceptor.driver == "cctalk":
        acceptor = CctalkAcceptor(settings.acceptor, bus, clock, emit)
    reels = Max7219Reels(settings.leds, pins, clock) if settings.leds.driver == "max7219" else None
    return Devices(Panel(settings.pins, pins, clock, emit), reels, acceptor, hopper)
