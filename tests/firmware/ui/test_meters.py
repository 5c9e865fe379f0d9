"""A stranger can tell free play from coin play, and reads what Leave pays, on the screen, the console and the LEDs."""

import pygame
import pytest

from firmware.ui.console import menu_text
from firmware.ui.led_text import led_text
from firmware.ui.screen.screen import Screen
from tests.firmware.ui.views import written

pytestmark = pytest.mark.screen

WON_30 = "choose check; choose transfer; enter 30; rig reels 1 1 1; pull; wait 5"


def drawn(moes, size=(480, 320)):
    screen = Screen(size)
    screen.draw(moes.simulation.view, moes.simulation.now, settled=True)
    return screen


def everywhere(moes):
    view = moes.simulation.view
    return [text.lower() for text in (" ".join(written(drawn(moes))), menu_text(view), led_text(view, False))]


def test_free_play_names_its_play_money_its_prize_and_the_limit(moes):
    for text in everywhere(moes(WON_30)):
        assert all(part in text for part in ("free play", "play money", "$60.00", "prize", "30 coins", "at most 50"))
        assert "credit" not in text


def test_free_play_without_a_prize_says_that_it_is_for_fun(cabinet):
    for text in everywhere(cabinet("money.prize_cap=0")(WON_30)):
        assert "just for fun" in text
        assert "0 coins" not in text


def test_coin_play_has_one_credit_meter(moes):
    for text in everywhere(moes(WON_30 + "; coin 2; choose games")):
        assert all(part in text for part in ("credit", "$32.00", "leave pays 32 coins"))
        assert text.count("$32.00") == 1
        assert "$60" not in text


def test_a_coin_that_waits_for_the_round_to_end_is_shown(moes):
    moes.fund()("game blackjack; rig cards 10 9 6 9; pull; coin 2")
    assert all("coins in $2.00" in text for text in everywhere(moes))


@pytest.mark.parametrize("size", [(480, 320), (480, 800)])
def test_the_two_kinds_of_play_differ_in_colour(moes, size):
    def blue_over_red():
        red, _, blue, _ = pygame.transform.average_color(drawn(moes, size).surface, (0, size[1] - 70, size[0], 70))
        return blue - red

    moes(WON_30)
    assert blue_over_red() > 30
    moes("coin")
    assert blue_over_red() < -30
