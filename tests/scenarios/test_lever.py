"""The lever always does the next sensible thing, and says what that is."""

import pytest

from tests.support.labs import SureLab


def lever(moes):
    return moes.simulation.view.lever.label


@pytest.mark.parametrize("settings", [(), ("pins.buttons=[5,6,12,13]",), ("screen.enabled=false",)])
def test_from_cold_three_pulls_check_transfer_and_spin(cabinet, settings):
    moes = cabinet(*settings)("rig bankk 300; rig reels 1 1 1")
    assert (lever(moes), "Pull the lever to play for free" in moes.text) == ("Play for free", True)
    assert (moes("pull").bankk, lever(moes)) == (30000, "Transfer $20")
    assert (moes("pull").game, moes.rounds) == (2000, 0)
    assert (moes("pull").game, moes("choose leave").tray) == (5000, 30)


def test_the_buttons_keep_their_order_and_their_refusals(moes):
    assert "no money in the game" in moes("press 3").text
    assert "must check" in moes("press 2").text
    assert moes.mode is None


def test_with_too_few_coins_for_slots_it_plays_a_one_coin_machine(moes):
    moes("coin; pull")
    assert moes.query("SELECT game, stake FROM rounds") == [("reels", 100)]


def test_it_transfers_enough_for_a_larger_stake_and_stays_at_that_game(moes):
    moes("rig bankk 300; choose check; game blackjack bet=50; pull")
    assert (moes.game, moes.rounds, moes.simulation.view.state) == (5000, 0, "blackjack.setup")


def test_it_transfers_what_is_left_and_then_is_refused(cabinet):
    moes = cabinet("money.bankk=[7,7]")("pull; pull; rig reels 1 2 3; pull")
    assert (moes.bankk, moes.game, moes.simulation.view.lever.lit) == (0, 200, False)


def test_it_never_begins_free_play_over_credit_or_for_cash(cabinet):
    moes = cabinet("reels.enabled=false", "poker.enabled=false")("coin 2; pull")
    assert (moes.mode, moes.game, moes.rounds) == ("coins", 200, 0)


@pytest.mark.parametrize(
    ("coins", "game", "lowered"),
    [(1, "poker coins=2", 1), (1, "reels coins=2", 1), (9, "blackjack bet=20", 8), (7, "tenzi stake=10", 7)],
)
def test_it_lowers_a_bet_that_the_credit_does_not_cover(cabinet, coins, game, lowered):
    moes = cabinet(advisor=SureLab())(f"coin {coins}; game {game}")
    assert lever(moes) == f"Bet ${lowered}"
    assert (moes("pull").game, moes.simulation.view.lever.lit) == (coins * 100, True)
    assert lever(moes).endswith(f": ${lowered}")
