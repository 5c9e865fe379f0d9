"""The owner's first day."""

from contextlib import closing

import pytest

from firmware.controller.settings import load_config
from firmware.lab.client import LabClient
from firmware.runtime.language import owners_words
from tests.support.pi import Bench

FOUR_BUTTONS = ("pins.buttons=[5,6,12,13]", "pins.lever=none")
OPEN = "key; choose first-day"


def title(moes):
    return moes.simulation.view.page.title


def go_to(moes, words):
    moes(f"{OPEN}; choose en")
    while words not in title(moes):
        moes("choose next")
    return moes


@pytest.fixture(scope="module")
def lab():
    with closing(LabClient(blocking=True)) as client:
        yield client


@pytest.mark.parametrize("panel", [(), FOUR_BUTTONS])
def test_every_answer_takes_effect(cabinet, tmp_path, panel):
    (tmp_path / "stick").mkdir()
    moes = cabinet(*panel)(f'{OPEN}; choose en; choose name; enter "Zum Anker"; choose next')
    moes("choose clock; enter 2027; enter 3; enter 4; enter 18; enter 30; wait 1")
    assert "2027-03-04 18:30" in moes.text
    moes("choose next; choose count; enter 400; choose next")
    moes("key; " + OPEN + "; choose top-prize; choose next; choose ok; choose next")
    moes("choose free-play; enter 100; choose ok; choose next")
    assert moes("door open; choose test; choose pay-1; wait 3; choose back; door shut").tray == 1
    moes(f'choose next; stick in "{tmp_path / "stick"}"; wait 61; choose export; key; wait 1; choose finish')
    assert "first day" not in moes("choose resume; key").text
    config = moes("cut").simulation.loop.cabinet.config
    money = config.money
    assert (config.bar.name, money.top_prize, money.gift_pool + 6 * money.gift_per_hour) == ("Zum Anker", 1000, 100)
    assert moes.meters.hopper_level == 399
    assert list((tmp_path / "stick").rglob("settings.toml"))


def test_on_four_buttons_no_question_hides_behind_more(cabinet):
    moes = cabinet(*FOUR_BUTTONS)(OPEN)
    assert [key.label for key in moes.simulation.view.keys] == ["English", "Deutsch", "Español", "Later"]
    moes("press 1")
    for _ in range(6):
        assert [key.id for key in moes.simulation.view.keys][1:] == ["previous", "next", "exit"]
        moes("press 3")
    assert [key.id for key in moes.simulation.view.keys] == ["export", "phone", "finish", "exit"]
    assert "Backups" in title(moes("press 2; choose switch; choose back"))
    assert moes.simulation.loop.cabinet.config.phone.enabled


def test_the_language_comes_first_and_holds_at_once(moes):
    assert moes(f"{OPEN}; choose de").simulation.view.words.language == "de"


def test_it_is_resumed_where_it_was_left_and_tonight_says_so(moes):
    assert "first day" not in moes("refill 500; key").text
    go_to(moes("key"), "largest prize")("choose exit; cut")
    assert "The first day is not finished" in moes("key").text
    assert "largest prize" in title(moes("choose first-day"))


def test_it_asks_only_what_applies(cabinet):
    moes = cabinet("hopper.driver=claim", "money.bankk=[0,0]")
    assert title(go_to(moes, "Backups")) == "5 of 5: Backups"


def test_the_largest_prize_shows_what_it_turns_on_and_what_a_bad_night_costs(cabinet, lab):
    moes = go_to(cabinet("blackjack.enabled=false", "poker.enabled=false", advisor=lab), "largest prize")
    shown = {}
    moes("choose top-prize")
    for _ in range(7):
        shown[title(moes).partition(": ")[2]] = dict(moes.simulation.view.page.table.rows)
        assert "one night in 100 loses" in moes.text
        moes("choose next")
    assert [shown[f"{coins} coins"]["Reels"] for coins in ("100", "500", "1,000")] == [
        "not for coins",
        "bets up to $2",
        "bets up to $5",
    ]
    assert [limit for limit, games in shown.items() if "Reels, with a jackpot" in games] == ["4,000 coins", "No limit"]


def test_a_preview_compares_simulated_nights(cabinet, lab):
    rules = cabinet("blackjack.enabled=false", "poker.enabled=false", advisor=lab).simulation.loop.cabinet.house_rules
    night, budget = rules.preview({"money.gift_pool": "0", "money.gift_per_hour": "0"}).effects
    assert (night.after.free_play_coins, budget.coins) == (0, 0)
    assert 0 < night.before.free_play_coins <= 320


def test_a_new_real_cabinet_opens_it_at_the_first_turn_of_the_key(tmp_path):
    bench = Bench(tmp_path)

    def owner():
        bench.cabinet.key.tap()
        yield 0.3
        assert bench.view.state == "service.first-day"
        for option in ("es", "exit", "resume"):
            yield from bench.press(option)
        yield 0.5

    bench.run(owner())
    assert bench.view.mood == "attract"
    assert owners_words(load_config(), tmp_path).language == "es"
