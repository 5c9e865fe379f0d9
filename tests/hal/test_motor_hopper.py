"""The motor hopper's driver, with its exit sensor played by hand."""

import pytest

from hal.drivers.motor_hopper import MotorHopper
from hal.events import CoinsOut, Fault, FaultChanged, HopperMark
from hal.interfaces import Ticket
from tests.support.rig import Rig


class Hopper(Rig):
    def __init__(self, *settings, unfinished=None):
        super().__init__("hopper.driver=motor", *settings)
        self.driver = MotorHopper(self.config.hopper, *self.wires)
        self.sensor = self.contact(self.config.hopper.sensor_pin)
        self.driver.start(unfinished)

    @property
    def running(self):
        return self.header.pin(self.config.hopper.motor_pin).output_high

    @property
    def endings(self):
        return [event for event in self.heard(CoinsOut) if event.ended]

    def dispense(self, number, coins):
        self.driver.dispense(Ticket(number, coins, HopperMark()))

    def coins_pass(self, coins):
        self.sensor.play([30, 120] * coins)
        self.clock.advance(0.15 * coins)


@pytest.mark.parametrize(("number", "runs"), [(6, False), (7, False), (8, True)])
def test_only_a_newer_ticket_starts_the_motor(number, runs):
    hopper = Hopper()
    hopper.dispense(7, 2)
    hopper.coins_pass(2)
    hopper.clock.advance(1)
    hopper.dispense(number, 2)
    assert (hopper.endings, hopper.running) == ([CoinsOut(7, 2, ended=True)], runs)


def test_the_ticket_that_a_restart_found_is_not_paid_again():
    hopper = Hopper(unfinished=Ticket(7, 5, HopperMark(), paid=2))
    hopper.clock.advance(1)
    hopper.dispense(7, 5)
    assert (hopper.endings, hopper.running) == ([CoinsOut(7, 2, True, Fault.HOPPER_COUNT)], False)


def test_spikes_do_not_keep_an_empty_hopper_running():
    hopper = Hopper("hopper.empty_seconds=10")
    hopper.dispense(1, 1)
    hopper.sensor.play([1, 2999] * 20)
    hopper.clock.advance(9.9)
    assert hopper.running
    hopper.clock.advance(1)
    assert (hopper.endings, hopper.running) == ([CoinsOut(1, 0, True, Fault.HOPPER_STALLED)], False)


def test_a_covered_exit_stops_the_motor_until_it_clears():
    hopper = Hopper("hopper.blocked_ms=500")
    hopper.dispense(1, 9)
    hopper.sensor.play([2000])
    hopper.clock.advance(0.6)
    assert (hopper.running, hopper.heard(FaultChanged)) == (False, [FaultChanged(Fault.HOPPER_BLOCKED, True)])
    hopper.clock.advance(2)
    assert hopper.heard(FaultChanged)[1:] == [FaultChanged(Fault.HOPPER_BLOCKED, False)]


def test_each_coin_gives_the_next_its_full_time():
    hopper = Hopper("hopper.empty_seconds=10")
    hopper.dispense(1, 9)
    for _ in range(3):
        hopper.coins_pass(1)
        hopper.clock.advance(8)
    assert hopper.running
