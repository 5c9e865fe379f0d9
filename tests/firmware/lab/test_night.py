from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from firmware.controller.flows import GAMES
from firmware.controller.flows.slots import Slots
from firmware.controller.game import Game
from firmware.controller.settings import load_config
from firmware.errors import MoesError, UsageError
from firmware.games.odds import USUAL_PACE, Outcomes, Wager
from firmware.lab.night import forecast, play_nights, take_turns
from firmware.lab.offers import House, Offer, house_of
from firmware.lab.visits import Bets, Plans, Visits
from firmware.money.forecast import Habits
from tests.firmware.lab.commands import answer, lab
from tests.firmware.lab.real_night import SolvingLab, visit
from tests.support.visitor import CASH

DOUBLE_OR_NOTHING = Wager(Outcomes(100, {-100: Fraction(3, 5), 100: Fraction(2, 5)}))


def house_with(*settings):
    return house_of(load_config(None, settings))


def test_takings_follow_the_distribution_that_one_simple_bet_gives():
    house = House(Offer(load_config().money, {}, {"toss": [DOUBLE_OR_NOTHING]}))
    found = forecast(house, Habits(hours=2, visitors_per_hour=5, coins=1, rounds=1, hopper=9), 40_000)
    # Of 10 visitors on average, those who win and those who lose are two independent Poisson counts.
    wins, losses = (np.exp(-mean) * np.cumprod([1, *(mean / np.arange(1, 40))]) for mean in (4, 6))
    assert found.takings_coins == pytest.approx(2, abs=0.05)
    assert found.takings_sd_coins == pytest.approx(10**0.5, rel=0.02)
    assert found.house_loses_percent == pytest.approx(100 * sum(wins[n] * losses[:n].sum() for n in range(40)), abs=0.6)
    assert found.runs_dry_percent == pytest.approx(100 * wins[5:].sum(), abs=0.7)
    assert found.hand_pays == pytest.approx(wins[4:] @ np.arange(36), rel=0.03)
    assert (found.hopper_needed_coins, found.bad_night_coins) == (18, 5)


def test_a_visitor_stops_when_the_money_is_gone_or_the_goal_is_reached():
    bets, many = Bets(Offer(load_config().money, {}, {"toss": [DOUBLE_OR_NOTHING]}), USUAL_PACE), np.ones(50_000, int)
    ends = bets.play(Plans(many == 0, 300 * many, 0 * many, 10**6 * many, 600 * many), np.random.default_rng(1)).credit
    assert set(ends) == {0, 600}
    assert np.mean(ends == 600) == pytest.approx((1.5**3 - 1) / (1.5**6 - 1), abs=0.006)  # the gambler's ruin


def test_the_cabinet_serves_one_visitor_at_a_time():
    house = House(Offer(load_config().money, {}, {"toss": [DOUBLE_OR_NOTHING]}))
    nights = play_nights(house, Habits(hours=5, visitors_per_hour=100, coins=500), 100, seed=1)
    assert 2900 < nights.rounds.mean() < 3060


@pytest.mark.parametrize(
    "settings",
    [
        ("money.gift_pool=60", "money.gift_per_hour=0", "money.prize_cap=40"),
        (*CASH, "money.handpay_above=15", "money.top_prize=none"),
    ],
)
def test_the_real_cabinet_gives_the_same_visitors_the_same_odds_and_pays_them_alike(cabinet, settings):
    habits, house, moes = Habits(rounds=4), house_with(*settings), cabinet(*settings, advisor=SolvingLab())
    bets = Bets(house.usual, USUAL_PACE)
    plans = bets.plan(30, habits, np.random.default_rng(3))
    real, expected, by_hand = [], [], 0
    for number in np.flatnonzero(plans.money):
        real.append(played := visit(moes, bets, plans, number))
        outcomes = bets.wagers[plans.wager[number]].outcomes
        expected += [(bets.games[plans.wager[number]], outcomes.stake, outcomes)] * played.rounds
        if moes("choose leave").tilt == "handpay":
            by_hand += 1
            moes("attend")
    booked = moes.query("SELECT game, stake, expected_net, net FROM rounds ORDER BY number")
    assert {game for game, *_ in booked} == house.usual.coin_play.keys()
    for (game, stake, outcomes), (*opened, mean, net) in zip(expected, booked, strict=True):
        assert (opened, net in outcomes.chances) == ([game, stake], True)
        has_jackpot = max(outcomes.chances) > 200_000  # which the lab counts at its mean, with its 1% share
        assert mean == pytest.approx(float(outcomes.mean_net), abs=0.011 * stake if has_jackpot else 0.01)

    coins_in, balance, rounds, due = np.array(real).T
    free, money = plans.plays_free[plans.money > 0], plans.money[plans.money > 0]
    visits = bets.ended(Plans(free, money, *plans[2:]), balance, rounds, 0.0 * rounds)
    night = take_turns(house, habits, np.zeros((len(real), 1)), Visits(*(field[:, None] for field in visits)))
    assert (night.asked_of_hopper[0], night.hand_pays[0], night.coins_in[0]) == (moes.tray, by_hand, coins_in.sum())
    assert night.free_prizes[0] == due[free].sum() == (60 if free.any() else 0)
    change = (balance[~free] % 100).sum() / 100  # which stays on a cash meter, and so is not the house's
    assert night.takings[0] == pytest.approx(coins_in.sum() - due.sum() - change)


def stakes(menu, game):
    return [wager.outcomes.stake // 100 for wager in menu.get(game, ())]


def test_coin_play_has_only_the_bets_that_the_money_rule_offers():
    usual, bold = (house_with(f"money.top_prize={top}").usual for top in (500, "none"))
    assert stakes(usual.coin_play, "blackjack") == list(range(6, 63, 2))
    assert [max(wager.outcomes.chances) for wager in usual.coin_play["slots"] + usual.free_play["slots"]] == [
        1500,
        3000,
    ]
    most = [max(max(w.outcomes.chances) for ws in offer.coin_play.values() for w in ws) for offer in (usual, bold)]
    assert most[0] <= 50_000 < 200_000 < most[1]
    assert not house_with("tenzi.return_percent=100").usual.coin_play.get("tenzi")
    generous = house_with("blackjack.variants.classic.decks=1").usual
    assert [menu["blackjack"][0].answers["variant"] for menu in (generous.free_play, generous.coin_play)] == [
        "classic",
        "european",
    ]


def test_a_new_game_takes_part_by_declaring_its_odds():
    class Toss(Slots):
        id, wagers = "toss", Game.wagers

        def odds(self):
            return {"Toss": DOUBLE_OR_NOTHING, "Kind": Wager(Outcomes(100, {100: Fraction(1)}))}

    offer = house_of(load_config(), (*GAMES, Toss)).usual
    assert (len(offer.free_play["toss"]), offer.coin_play["toss"]) == (2, [DOUBLE_OR_NOTHING])


def night(options=""):
    return answer(f"night --nights 500 --seed 1 {options}")


def test_the_hopper_that_it_asks_for_lasts():
    needed = night("--hours 8")["hopper_needed_coins"]
    enough, none = (night(f"--hours 8 --hopper {coins}") for coins in (needed, 0))
    assert 0 < enough["runs_dry_percent"] <= 1
    assert (none["runs_dry_percent"], none["bad_night_coins"]) == (100, enough["bad_night_coins"])


def test_free_play_costs_no_more_than_the_pool_and_a_happy_hour_can_cost_more():
    options = "--coin-share 0 --set money.gift_pool=100 --set money.gift_per_hour=10"
    usual = night(options)
    assert 130 < usual["free_play_coins"] == -usual["takings_coins"] < usual["bad_night_coins"] <= 165
    happy = "--set 'happy_hour.changes=[\"money.gift_pool=1000\"]'"
    assert night(f"{options} {happy}") == usual
    assert night(f"{options} {happy} --set happy_hour.days.friday=true")["free_play_coins"] > 180


def test_without_a_hopper_every_prize_is_paid_by_hand():
    claims, dry = night("--set hopper.driver=claim"), night("--hopper 0")
    assert (claims["runs_dry_percent"], claims["hand_pays"]) == (0, dry["hand_pays"])


def test_changes_made_at_the_cabinet_count_and_set_goes_over_them(cabinet, tmp_path):
    cabinet()("setting money.prize_cap 5")
    books = f"--data {tmp_path / 'books'}"
    assert night(books) == night("--set money.prize_cap=5") != night()
    assert night(f"{books} --set money.prize_cap=50") == night()
    with pytest.raises(MoesError, match="no books"):
        night(f"--data {tmp_path / 'elsewhere'}")


def test_it_prints_its_assumptions_and_draws_a_plot(tmp_path):
    text = lab(f"night --nights 100 --coins 7 --coin-share 1/4 --plot {tmp_path / 'night.png'}")
    assert "25% put in about 7 coins" in text
    assert Path(tmp_path / "night.png").read_bytes().startswith(b"\x89PNG")


def test_a_cabinet_with_nothing_to_play_has_an_empty_night(tmp_path):
    options = f"--set money.bankk=[0,0] --set money.top_prize=1 --plot {tmp_path / 'night.png'}"
    assert (night(options)["visits"], night(options)["house_loses_percent"]) == (0, 0)


@pytest.mark.parametrize("command", ["night --coin-share", "run --risk", "par --machine sevens --hit-rate"])
def test_a_bare_percentage_under_one_could_be_a_share(command):
    with pytest.raises(UsageError, match=r"Write 5% or 0\.05%"):
        lab(f"{command} 0.05")


def test_a_percentage_under_one_is_taken_with_its_sign():
    assert "0.5% put in" in lab("night --nights 100 --coin-share 0.5%")


@pytest.mark.parametrize("options", ["--hours nan", "--coin-share 101", "--nights 1000000 --rounds 5000"])
def test_what_cannot_be_simulated_is_refused(options):
    with pytest.raises(UsageError):
        lab(f"night {options}")
