"""One driver on virtual pins, with no firmware: a test plays the edges and reads the events."""

from firmware.controller.settings import load_config
from sim.clock import VirtualClock
from sim.contact import Contact
from sim.pins import VirtualHeader


class Rig:
    def __init__(self, *settings):
        self.config = load_config(None, settings)
        self.clock = VirtualClock()
        self.header = VirtualHeader(self.clock)
        self.events = []
        self.wires = (self.header, self.clock, self.events.append)

    def contact(self, pin):
        return Contact(self.clock, self.header.pin(pin))

    def heard(self, kind):
        return [event for event in self.events if isinstance(event, kind)]
