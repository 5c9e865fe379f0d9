"""The bare cabinet: four labelled buttons and the LED reels. Every choice here is made from what the LEDs say."""

import re

import pytest

from firmware.controller.settings import load_config
from firmware.errors import UsageError

BARE = ("screen.enabled=false", "pins.buttons=[5,6,12,13]", "pins.lamps=none")
LABELS = {"Check": 1, "Transfer": 2, "Play": 3, "Leave": 4}


class Onlooker:
    """Someone who has the labels, the key and the LEDs, and no sight of the state."""

    def __init__(self, moes):
        self.moes = moes

    @property
    def leds(self):
        return self.moes.led_text

    def press_labelled(self, label):
        self.moes(f"press {LABELS[label]}")

    def follow(self, words):
        """Presses the button that the LEDs give for those words, turning the page if they offer More."""
        for _ in range(4):
            if offer := re.search(rf"· (\d) {re.escape(words)}", self.leds):
                self.moes(f"press {offer[1]}")
                return
            more = re.search(r"· (\d) More", self.leds)
            assert more, f"nothing says {words} in: {self.leds}"
            self.moes(f"press {more[1]}")
        pytest.fail(f"no page says {words}")

    def dial(self, wanted):
        for _ in range(20):
            gap = wanted - int(re.match(r"\$?(\d+)", self.leds)[1])
            if not gap:
                return self.follow("OK")
            step = re.search(r"\+ \$?(\d+)", self.leds)
            self.follow("More" if not step else "Step" if int(step[1]) > abs(gap) else "+" if gap > 0 else "−")
        pytest.fail(f"the dial stays at {self.leds}")


@pytest.mark.parametrize("lever", [(), ("pins.lever=none",)])
def test_a_stranger_plays_a_whole_visit(cabinet, lever):
    moes = cabinet(*BARE, *lever)("rig bankk 437; rig reels 2 2 2 1 2 3")
    stranger = Onlooker(moes)
    stranger.press_labelled("Play")
    assert stranger.leds.startswith("There is no money in the game yet. Press 1")
    stranger.follow("Check")
    assert stranger.leds.startswith("Bankk® balance $437.00")
    stranger.press_labelled("Transfer")
    stranger.dial(37)
    assert stranger.leds.startswith("Bankk® balance $400.00 · Game balance $37.00")
    assert "5" not in re.findall(r"[Pp]ress (\d)", stranger.leds)
    assert ("lever" in stranger.leds) is not bool(lever)
    stranger.press_labelled("Play")
    assert "You win $30.00. · Free play · Play money $67.00 · Prize 30 coins" in stranger.leds
    stranger.press_labelled("Play")
    assert "You lose $5.00. · Free play · Play money $62.00 · Prize 25 coins" in stranger.leds
    stranger.press_labelled("Leave")
    assert stranger.leds.startswith("25 coins paid.")
    assert moes.tray == 25


def test_no_word_gives_a_spin_away(cabinet):
    moes = cabinet(*BARE)("coin 5; rig reels 2 2 2")
    moes.cabinet.lever.tap()
    moes.simulation.run_for(2)
    assert moes.led_text == ""


def test_the_attendant_counts_the_tray_and_pays_the_rest_by_hand(cabinet):
    moes = cabinet(*BARE, "hopper.driver=motor")("coin 10; fault jam 6")
    attendant = Onlooker(moes)
    attendant.press_labelled("Leave")
    assert re.match(r"Tilt · The coin hopper is empty or jammed. · You are owed 4 coins", attendant.leds)
    moes("key")
    attendant.follow("Correct the count")
    attendant.dial(7)
    assert "Still owed: 3" in attendant.leds
    attendant.follow("Hand pay")
    assert "3 coins" in attendant.leds
    attendant.follow("I have paid")
    attendant.follow("Clear")
    assert (moes.tilt, moes.owed) == (None, 0)


def test_the_attendant_clears_a_tilt(cabinet):
    moes = cabinet(*BARE)("coin 5; door open; door shut")
    assert moes.led_text.startswith("Tilt")
    Onlooker(moes("key")).follow("Clear")
    assert moes.tilt is None
    assert "Credit $5.00" in moes.led_text


def test_with_a_screen_the_leds_scroll_only_the_bar_s_own_words(cabinet):
    assert cabinet().led_text == ""
    moes = cabinet("bar.name=Chez Zoé", 'bar.lines=["Quiz at nine"]')
    assert moes.led_text == "Chez Zoé · Quiz at nine"
    assert "Chez Zoé\nQuiz at nine" in moes("wait 8").text
    assert moes("coin 1").led_text == ""


def test_the_leds_announce_a_happy_hour(cabinet):
    moes = cabinet(*BARE, 'happy_hour.changes=["slots.triple=40"]')("key; choose happy-hour; choose switch; key")
    assert "Happy hour is on!" in moes.led_text


@pytest.mark.parametrize(
    ("settings", "cure"),
    [((*BARE, "leds.driver=none"), "Set leds.driver"), (("screen.size=[400,400]",), "smallest screen is 480x320")],
)
def test_a_cabinet_that_could_say_nothing_is_refused(settings, cure):
    with pytest.raises(UsageError, match=cure):
        load_config(None, settings)


def test_a_game_that_coin_play_does_not_offer_asks_for_no_more_coins(cabinet):
    scrolled = cabinet(*BARE, "slots.coin_triple=30")("coin 1").led_text
    assert "Slots is not offered for coins." in scrolled
    assert "Insert" not in scrolled
