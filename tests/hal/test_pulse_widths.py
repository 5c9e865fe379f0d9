"""Which widths count on a coin line, what is said of the others, and what the coin test learns."""

import pytest
from msgspec.structs import replace

from hal.drivers.pulse_acceptor import PulseAcceptor
from hal.events import COIN_NOT_CREDITED, Doubt, PulsesMeasured, PulseTrain, Reason
from tests.support.rig import Rig


class CoinLine(Rig):
    def __init__(self, *settings, is_switch=False):
        super().__init__("acceptor.driver=pulse", *settings)
        self.acceptor = PulseAcceptor(self.config.acceptor, *self.wires, is_switch=is_switch)
        self.acceptor.start(None)
        self.clock.advance(2)

    def play(self, *milliseconds):
        """Returns the pulses that were credited."""
        self.events.clear()
        self.contact(self.config.acceptor.pin).play(milliseconds)
        self.clock.advance(sum(milliseconds) / 1000 + 1)
        return sum(train.pulses for train in self.heard(PulseTrain) if train.ended)


@pytest.mark.parametrize("width", [20, 25, 30, 45, 50, 65, 100, 120])
@pytest.mark.parametrize("tolerance", [0.8, 1.2])
def test_every_makers_width_counts_within_its_tolerance(width, tolerance):
    assert CoinLine().play(width * tolerance, 100, width * tolerance) == 2


@pytest.mark.parametrize(
    ("width", "reason"),
    [(10, Reason.PULSE_TOO_SHORT), (14.9, Reason.PULSE_TOO_SHORT), (151, Reason.PULSE_TOO_LONG)],
)
def test_another_width_is_a_doubt_that_the_visitor_is_to_hear_of(width, reason):
    line = CoinLine()
    assert line.play(width) == 0
    assert line.heard(Doubt) == [Doubt("acceptor", 1, reason)]
    assert reason in COIN_NOT_CREDITED


def test_noise_that_no_acceptor_makes_is_not_even_a_doubt():
    line = CoinLine()
    assert (line.play(9), line.events) == (0, [])


def test_short_pulses_earn_nothing_however_many_come(cabinet):
    assert cabinet("acceptor.driver=pulse")("edges coin 11;" * 20).game == 0


@pytest.mark.parametrize("width", [20, 200, 490])
def test_a_coin_switch_credits_a_slow_coin(cabinet, width):
    moes = cabinet("acceptor.driver=usb")(f"edges coin {width}")
    assert (moes.game, moes.doubts, moes.tilt) == (100, 0, None)


def test_coins_may_pass_a_switch_at_different_speeds():
    assert CoinLine(is_switch=True).play(40, 60, 200, 250, 90) == 3


@pytest.mark.parametrize("width", [6, 11, 50, 200, 480])
def test_the_measured_limits_load_and_credit_that_width_at_once(width):
    line = CoinLine()
    line.acceptor.watch(True)
    line.play(width)
    (measured,) = line.heard(PulsesMeasured)
    least, most = measured.min_pulse_ms, measured.max_pulse_ms
    line.acceptor.adjust(replace(line.config.acceptor, min_pulse_ms=least, max_pulse_ms=most))
    assert (measured.shortest_ms, line.play(width, 100, width), line.play(width * 0.7)) == (width, 2, 0)
    assert CoinLine(f"acceptor.min_pulse_ms={least}", f"acceptor.max_pulse_ms={most}").play(width) == 1


def test_a_measure_ignores_bounce_and_covers_every_coin_of_one_test():
    line = CoinLine()
    line.acceptor.watch(True)
    line.play(0.5, 0.5, 20, 1, 19)
    line.play(200)
    assert line.heard(PulsesMeasured) == [PulsesMeasured(40, 200, 30, 300)]
    line.acceptor.watch(False)
    line.play(20)
    assert line.heard(PulsesMeasured) == []
    line.acceptor.watch(True)
    line.play(100)
    assert line.heard(PulsesMeasured) == [PulsesMeasured(100, 100, 75, 150)]
