"""Figures that look good enough, and must not be trusted."""

from types import SimpleNamespace

import pytest

from firmware.controller.settings import check_returns, load_config
from firmware.errors import UsageError
from hal.events import CoinsOut
from tests.support.visitor import CASH


def lab_that_finds(edge, allowance):
    solved = SimpleNamespace(optimal_house_edge_percent=edge, error_percent=allowance)
    return SimpleNamespace(solved=lambda rules: solved)


def test_cash_refuses_an_edge_that_is_within_the_solvers_allowance():
    check_returns(load_config(None, CASH), lab_that_finds(0.03, allowance=0.02))
    with pytest.raises(UsageError, match=r"classic returns 100\.01%"):
        check_returns(load_config(None, CASH), lab_that_finds(0.03, allowance=0.04))


def test_the_count_of_an_earlier_ticket_settles_nothing_of_this_one(moes):
    moes("coin 4; choose leave; coin 20")
    simulation = moes.simulation
    moes.cabinet.buttons[3].tap()
    while not simulation.loop.cabinet.saved.ticket:
        simulation.run_for(0.01)
    simulation.loop.inbox.put(CoinsOut(ticket=1, paid=4, ended=True))
    assert (moes("wait 20").tray, moes.owed, simulation.uncounted_coins, moes.tilt) == (24, 0, 0, None)
