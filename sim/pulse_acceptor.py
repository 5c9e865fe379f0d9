"""A pulse coin acceptor, with its accept solenoid on a relay if one is wired."""

from hal.drivers.pulse_train import PulseSettings
from sim.chassis import Chassis

PULSE_MS, GAP_MS = 20.0, 100.0
BETWEEN_COINS_MS = 250.0  # the pace of a visitor whose coins differ; coins of one kind may run together


class VirtualPulseAcceptor:
    """An acceptor that answers each coin with a train of pulses."""

    def __init__(self, chassis: Chassis) -> None:
        acceptor = PulseSettings.within(chassis.settings.acceptor)
        self.line, self._pulses = chassis.contact(acceptor.pin, acceptor.active_low), acceptor.pulses_per_coin
        self._rest_ms = BETWEEN_COINS_MS if acceptor.channel_values else 0.0
        self._listed = acceptor.channel_values
        self._relay = None if acceptor.accept_pin == "none" else chassis.header.pin(acceptor.accept_pin)

    @property
    def accepting(self) -> bool:
        return self._relay is None or self._relay.output_high

    def insert(self, channel: int = 1, *, forced: bool = False) -> bool:
        """Channel N gives N pulses if `channel_values` lists it, and otherwise N coins' worth."""
        if not (self.accepting or forced):
            return False
        self.line.play(
            [PULSE_MS, GAP_MS] * (channel if channel in self._listed else self._pulses * channel), self._rest_ms
        )
        return True


class VirtualCoinSwitch(VirtualPulseAcceptor):
    """Pulses on one of the encoder's inputs. It takes every coin."""

    def __init__(self, chassis: Chassis) -> None:
        super().__init__(chassis)
        self.line, self._relay = chassis.contact(chassis.settings.controls.coin), None
