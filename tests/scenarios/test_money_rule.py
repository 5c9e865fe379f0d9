"""Free play and coin play: what the screen says is what the tray pays."""

import pytest

from firmware.controller.flows import GAMES
from firmware.controller.game import Game
from firmware.errors import MoesError, UsageError
from firmware.money.ledger import Account, Count
from tests.scenarios.test_adding_a_game import CoinFlip, flip_with
from tests.support.labs import SureLab
from tests.support.visitor import CASH, NoLab

WIN, LOSE = "rig reels 2 2 2; pull;", "rig reels 1 2 3; pull;"
NO_TOP = "money.top_prize=none"
STILL_POOL = "money.gift_per_hour=0"


def transfer(dollars):
    return f"choose check; choose transfer; enter {dollars};"


def slides(moes):
    return "\n".join(moes("wait 8").text for _ in range(12))


@pytest.mark.parametrize(
    ("settings", "steps", "coins"),
    [
        ((), transfer(30) + WIN, 30),
        (("money.gift_pool=12",), transfer(30) + WIN, 12),
        ((), transfer(20) + LOSE * 4 + "coin 10", 10),
        ((), transfer(30) + WIN + "coin 2", 32),
        ((), "coin 5;" + WIN, 20),
        (("money.gift_pool=2",), "coin 5;" + WIN, 20),
        (("money.gift_pool=0", "money.prize_cap=0"), "coin 5;" + WIN, 20),
        ((NO_TOP,), "coin 100; game blackjack bet=100; rig cards A 9 K 9; pull", 250),
        ((NO_TOP,), "coin 100; game tenzi stake=100; rig dice 6 6 6 6 6 6 6 6 6 6; pull", 919),
        ((NO_TOP,), transfer(5) + LOSE + "coin 5; game reels coins=5; rig line mug mug mug; pull", 1000),
        (("slots.triple=10",), "coin 5;" + WIN, 15),
    ],
)
def test_what_leave_pays(cabinet, settings, steps, coins):
    moes = cabinet(*settings, "sim.hopper_coins=2000", advisor=SureLab())(steps)
    assert moes.leave_pays == coins
    assert moes("choose leave; wait 300").tray == coins


def test_the_mode_follows_the_money(moes):
    steps = ("", "choose check", "coin 5", LOSE, "choose check", "choose leave")
    assert [moes(step).mode for step in steps] == [None, "free", "coins", "coins", "free", None]


def test_check_and_transfer_are_dark_while_credit_remains_and_say_why(moes):
    assert not {"check", "transfer"} & set(moes.fund()("coin 1").options)
    assert moes.bankk == 0
    assert all("until your credit is spent" in moes(f"press {button}").text for button in (1, 2))


def test_a_coin_waits_through_a_cut_for_the_hand_to_end(cabinet):
    moes = cabinet(STILL_POOL, advisor=SureLab()).fund(10)("game blackjack bet=10; rig cards 5 6 6 K K 9; pull")
    moes("coin 10; cut")
    assert (moes.mode, moes.game, moes.leave_pays) == ("free", 0, 10)
    assert "double" not in moes.options
    moes("rig cards K 9; choose hit; cut")
    assert (moes.mode, moes.game, moes.pool) == ("coins", 2000, 190)
    assert "prize of 10 coins is now in your credit" in moes.text
    assert (moes("choose leave").tray, moes.pool, moes.meters.total(Count.GIFT_COINS)) == (20, 190, 10)


def test_leave_finishes_the_round_that_a_coin_waits_for(cabinet):
    moes = cabinet(STILL_POOL, advisor=SureLab()).fund(10)
    moes("game blackjack bet=10; rig cards K 9 K 9; pull; coin 3; choose leave")
    assert (moes.tray, moes.pool) == (13, 190)


def test_a_coin_does_not_give_a_spin_away_and_stops_the_run(moes):
    moes.fund(30)("game slots spins=6; rig reels 2 2 2")
    moes.cabinet.lever.tap()
    moes.simulation.run_for(0.3)
    moes.cabinet.insert_coin()
    moes.simulation.run_for(0.8)
    assert (moes.mode, moes.game, moes.leave_pays) == ("free", 2500, 1)
    assert (moes("wait 30").rounds, moes.game) == (1, 3100)


def test_a_coin_closes_the_question_of_a_transfer(moes):
    moes("choose check; choose transfer; coin 1")
    assert (moes.simulation.view.state, moes.game) == ("menu", 100)


def test_each_free_play_of_a_visit_takes_its_prize_from_the_pool_once(cabinet):
    moes = cabinet("money.gift_pool=40", STILL_POOL).win_30()("coin 5;" + LOSE * 7).win_30()
    assert (moes.leave_pays, moes.pool) == (10, 10)
    assert (moes("choose leave").tray, moes.pool) == (10, 0)
    assert moes.query("SELECT gift_coins, coins_due FROM visits") == [(40, 10)]


@pytest.mark.parametrize(
    ("settings", "game", "complaint"),
    [
        ((), "tenzi stake=100", r"\$100 is too much"),
        ((), "blackjack bet=5", r"from \$6 to \$62"),
        ((), "blackjack bet=7", r"steps of \$2"),
        ((), "blackjack bet=64", r"from \$6 to \$62"),
        ((), "blackjack variant=spanish-21 bet=42", r"from \$6 to \$40"),
        ((), "blackjack variant=single-deck bet=15", r"steps of \$10"),
        (("money.coin_value=5",), "blackjack bet=15", r"steps of \$10"),
        ((), "reels machine=moon", "not on the list"),
        ((), "reels machine=snacks coins=3", "up to 2 coins"),
    ],
)
def test_a_stake_that_could_not_be_paid_in_full_cannot_be_chosen(cabinet, settings, game, complaint):
    with pytest.raises(MoesError, match=complaint):
        cabinet(*settings, advisor=SureLab())(f"coin 1; game {game}")


def test_free_play_takes_any_stake_and_a_coin_takes_it_back(cabinet):
    moes = cabinet(advisor=SureLab()).fund()("game blackjack bet=99")
    assert "Deal: $6" in moes("coin 100").text


def test_cash_takes_odd_bets_and_keeps_the_change(cabinet):
    moes = cabinet(*CASH, advisor=SureLab())("coin 5; game blackjack; rig cards A 9 K 9; pull; choose leave")
    assert (moes.tray, moes.game) == (12, 50)


def test_tenzi_for_tokens_shows_and_pays_whole_coins(moes):
    assert "1 to 5      $45.00" in moes("coin 5; game tenzi stake=5").text
    assert "returns 92.08%" in moes.text
    assert moes("rig dice 6 6 6 6 6 6 6 6 6 6; pull").game == 4500


@pytest.mark.parametrize(
    ("settings", "lab", "game", "reason"),
    [
        (("slots.coin_triple=21",), NoLab(), "slots", "not offered for coins"),
        (("money.top_prize=14",), NoLab(), "slots", "more than 14 coins"),
        (("money.coin_value=2",), NoLab(), "slots", "part of a coin"),
        (("money.top_prize=9",), NoLab(), "reels", "not offered for coins"),
        ((), NoLab(), "blackjack", "still being worked out"),
        ((), SureLab(-0.1), "blackjack", "not offered for coins"),
    ],
)
def test_coin_play_refuses_a_game_and_says_why(cabinet, settings, lab, game, reason):
    moes = cabinet(*settings, f"visit.first_game={game}", advisor=lab)("coin 20; choose play")
    assert (moes.rounds, "play" in moes.options, reason in moes.text) == (0, False, True)
    assert moes("choose leave").fund()("pull").simulation.loop.cabinet.saved.visit.has_staked


def test_a_generous_tenzi_is_only_free_for_coins(cabinet):
    with pytest.raises(MoesError, match="No stake is offered"):
        cabinet("tenzi.return_percent=100")("coin 5; game tenzi stake=5")


def test_a_game_that_declares_no_odds_is_for_free_play_only(cabinet):
    moes = cabinet("poker.enabled=false", game_types=(*GAMES, flip_with(odds=Game.odds)))
    assert "flip" not in moes("coin 5; choose games").options
    assert "Not offered for coins." in moes.text
    assert "heads" in moes("choose leave").fund()("game flip; pull").options


def test_a_game_that_declares_its_odds_needs_nothing_more_for_coins(cabinet):
    moes = cabinet(game_types=(*GAMES, CoinFlip))
    assert moes("coin 5; game flip; rig flip 1; pull; choose tails; choose leave").tray == 9


def test_coin_play_shuffles_every_round_and_free_play_does_not(cabinet):
    hand = "game blackjack bet=6; rig cards K 9 K 9; pull;"
    moes = cabinet(advisor=SureLab())
    assert "Fresh shoe" not in moes.fund()(f"{hand} choose stand; {hand}").text
    assert "Fresh shoe" in moes(f"choose leave; coin 6; {hand} choose stand; {hand}").text


def test_a_jackpot_that_is_not_on_offer_keeps_its_fund_and_takes_no_share(cabinet):
    spin = "game reels machine=moon coins=2; rig line blank star blank; pull;"
    cabinet(NO_TOP)(f"coin 2; {spin} choose leave")
    moes = cabinet("money.top_prize=2500")(f"coin 2; {spin}")
    assert (moes.rounds, moes.meters.balance(Account.JACKPOT)) == (2, 2)
    assert "ackpot" not in moes.text


def test_posters_promise_only_what_is_on_offer(moes):
    shown = slides(moes)
    assert "With coins, three alike wins $15." in shown
    assert "2 coins can pay $400." in shown
    assert not any(words in shown for words in ("ackpot", "1,000", "Blue Moon"))


def test_a_cabinet_that_takes_no_coins_advertises_play_money(cabinet):
    shown = slides(cabinet("acceptor.driver=none"))
    assert "Three alike wins $30 of play money." in shown
    assert not any(words in shown for words in ("ackpot", "With coins"))


def test_help_shows_this_visitors_paytable_and_limits(cabinet):
    moes = cabinet("money.gift_pool=12").fund()("choose help")
    assert "+$30.00" in moes.text
    assert "up to 12 coins" in moes("choose help").text
    assert "pays it all" in moes("coin 5").text
    assert "up to 12" not in moes.text
    assert "+$15.00" in moes("choose games; choose slots").text


def test_play_money_and_coins_have_a_board_each(moes):
    moes.win_30()("coin 5;" + WIN + "choose leave")
    boards = moes.simulation.loop.cabinet.saved.scores.boards
    assert [boards.top(name, "tonight")[0].score for name in ("win", "win.coins")] == [3000, 1500]


def test_coins_too_few_for_any_game_come_back(cabinet):
    moes = cabinet("reels.enabled=false", "poker.enabled=false")("coin 6;" + LOSE)
    assert (moes.options, "Press 4 to leave" in moes.text) == (["leave"], True)
    assert moes("choose leave").tray == 1


def test_a_win_of_play_money_is_not_celebrated_as_credit(moes):
    assert moes.win_30().simulation.view.outcome
    assert (moes("coin").simulation.view.outcome, moes.game) == (None, 3100)


@pytest.mark.parametrize("panel", [(), ("pins.lever=none",)])
def test_no_label_names_a_stake_that_is_not_on_offer(cabinet, panel):
    moes = cabinet("money.coin_value=2", "reels.enabled=false", "poker.enabled=false", *panel)
    assert "Spin: $5" not in moes("coin 2").text


@pytest.mark.parametrize(("before", "after", "was"), [((), CASH, "false"), (CASH, (), "true")])
def test_credit_does_not_cross_between_tokens_and_cash(cabinet, before, after, was):
    cabinet(*before, advisor=SureLab())("coin 3")
    with pytest.raises(UsageError, match=f"Set cash = {was}"):
        cabinet(*after, advisor=SureLab())
