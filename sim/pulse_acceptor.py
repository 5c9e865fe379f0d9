"""A pulse coin acceptor, with its accept solenoid on a relay if one is wired."""

from sim.contact import Contact
from sim.pins import VirtualPin

PULSE_MS, GAP_MS = 20.0, 100.0


class VirtualPulseAcceptor:
    def __init__(self, line: Contact, relay: VirtualPin | None, pulses_per_coin: int) -> None:
        self.line, self._relay, self._pulses = line, relay, pulses_per_coin

    @property
    def accepting(self) -> bool:
        return self._relay is None or self._relay.output_high

    def insert(self, channel: int = 1, *, forced: bool = False) -> bool:
        """A coin on channel N is worth N coins' pulses. A forced one was past the gate when it closed."""
        if not (self.accepting or forced):
            return False
        self.line.play([PULSE_MS, GAP_MS] * self._pulses * channel)
        return True
