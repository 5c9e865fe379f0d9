"""A win grows with its prize on the screen, the LEDs, the lamps and the loudspeaker, and never hides the result."""

import re
from itertools import pairwise

import pygame
import pytest
from msgspec.structs import replace

from firmware.controller.flows.slots import Reels
from firmware.controller.scenes import Prize
from firmware.controller.view import Cue, Key, Mood, Outcome, Sound
from firmware.ui.lamps import lit_lamps
from firmware.ui.led_glyphs import GLYPHS
from firmware.ui.leds import LedDisplay
from firmware.ui.moments import Cheer, cheer
from firmware.ui.screen.layout import Layout
from firmware.ui.screen.screen import Screen
from firmware.ui.soundtrack import Soundtrack
from tests.firmware.ui.views import picture, pixels, view, written

pytestmark = pytest.mark.screen

SMALL = Outcome(100, 500, at=0, coins=1)
BIG = Outcome(3000, 500, at=0, coins=30)
HUGE = Outcome(17_700, 300, at=0, coins=177)
JACKPOT = Outcome(49_700, 300, at=0, coins=497, jackpot=True)
WINS = (SMALL, BIG, HUGE, JACKPOT)
MOMENTS = [tick / 20 for tick in range(240)]


def won(outcome, **changes):
    return view(Reels((1, 1, 1), (1, 1, 1), 4, "pictures"), "Three alike.", outcome=outcome, **changes)


def lit_leds(frame):
    return bytes(b".#"[any(frame[at : at + 3])] for at in range(0, len(frame), 3))


def fuss(shown):
    """How many moments differ from the same view without its outcome: on the LEDs, the lamps and the loudspeaker."""
    plain, leds, soundtrack = replace(shown, outcome=None), LedDisplay(has_screen=True), Soundtrack()
    return (
        sum(leds.frame(shown, now) != leds.frame(plain, now) for now in MOMENTS),
        sum(lit_lamps(shown, now) != lit_lamps(plain, now) for now in MOMENTS) and ending(lit_lamps, shown),
        sum(len(soundtrack.due(shown, now)) for now in MOMENTS),
    )


def ending(output, shown):
    return max(now for now in MOMENTS if output(shown, now) != output(shown, 100))


@pytest.mark.parametrize(
    ("outcome", "level"),
    [
        (SMALL, Cheer.SMALL),
        (Outcome(500, 500, 0, coins=5), Cheer.SMALL),
        (Outcome(2500, 500, 0, coins=25, wagered=4000), Cheer.SMALL),
        (Outcome(750, 500, 0, coins=7, call="Blackjack!"), Cheer.BIG),
        (Outcome(10_000, 10_000, 0, coins=100), Cheer.BIG),
        (BIG, Cheer.BIG),
        (replace(HUGE, adds_nothing=True), Cheer.SMALL),
        (Outcome(15_000, 10_000, 0, coins=150), Cheer.HUGE),
        (HUGE, Cheer.HUGE),
        (JACKPOT, Cheer.JACKPOT),
    ],
)
def test_the_size_of_a_win(outcome, level):
    assert cheer(outcome) is level


def test_each_size_makes_more_fuss_than_the_last():
    for less, more in pairwise([(0, 0, 0), *(fuss(won(outcome)) for outcome in WINS)]):
        assert all(one < other for one, other in zip(less, more, strict=True))


def test_each_size_takes_more_of_the_screen_and_a_jackpot_all_of_it():
    def share(outcome):
        screen, plain = Screen((480, 320)), Screen((480, 320))
        screen.draw(won(outcome), 1.6)
        plain.draw(won(None), 1.6)
        return 1 - pygame.mask.from_threshold(screen.surface, (0, 0, 0), (1, 1, 1), plain.surface).count() / (480 * 320)

    shares = [share(outcome) for outcome in WINS]
    assert shares == sorted(set(shares))
    assert shares[-1] > 0.99


@pytest.mark.parametrize("outcome", [Outcome(-1, 500, 0), Outcome(0, 500, 0, call="Blackjack!", jackpot=True)])
def test_getting_no_more_than_the_stake_back_is_not_celebrated(outcome):
    screen = Screen((480, 320))
    assert fuss(won(outcome)) == (0, 0, 0)
    assert {picture(screen, won(outcome), now) for now in MOMENTS[::10]} == {picture(screen, won(None))}


@pytest.mark.parametrize(("outcome", "total"), [(BIG, 30), (HUGE, 177), (JACKPOT, 500)])
def test_the_meter_counts_up_to_the_prize_and_no_further(outcome, total):
    screen, counted, leds = Screen((480, 320)), [], LedDisplay(has_screen=True)
    for now in MOMENTS:
        screen.draw(won(outcome), now)
        counted += [int(text[1:]) for text in written(screen) if re.fullmatch(r"\$\d+", text)]
    assert counted == sorted(counted)
    assert len(set(counted)) > 20
    assert counted[-1] == total
    figures = b"".join(GLYPHS[digit] for digit in str(total)).rjust(192, b".")
    assert figures in {lit_leds(leds.frame(won(outcome), now)) for now in MOMENTS}


@pytest.mark.parametrize("size", [(480, 320), (480, 800)])
def test_nothing_flies_over_a_paytable_or_its_reels(cabinet, size):
    moes = cabinet("money.top_prize=none")
    shown = moes("coin 3; game reels machine=moon coins=3; rig line rocket rocket rocket; pull").simulation.view
    assert cheer(shown.outcome) is Cheer.HUGE
    screen, layout = Screen(size), Layout(size)
    stage = screen.surface.subsurface([side * layout.unit for side in layout.stage.inflate(-6, -6)])
    pictures = set()
    for tick in range(50):
        screen.draw(shown, shown.outcome.at + tick / 10, settled=True)
        pictures.add(pygame.image.tobytes(stage, "RGB"))
    assert len(pictures) == 3  # the steps of the bulbs' chase


def test_a_jackpot_shows_its_reels_before_and_after():
    screen = Screen((480, 320))
    for now in (1, 11):
        screen.draw(won(JACKPOT), now)
        assert "Three alike." in written(screen)


def test_a_game_s_own_call_is_the_headline():
    screen = Screen((480, 320))
    screen.draw(won(replace(SMALL, call="Blackjack!")), 0.5)
    assert "Blackjack!" in written(screen)


@pytest.mark.parametrize("outcome", WINS)
def test_no_lamp_or_led_flashes_too_fast_and_a_dark_button_stays_dark(outcome):
    shown = won(outcome, keys=(Key("a", "A", lit=False), None, *[Key("b", "B", lit=True)] * 4))
    leds, times = LedDisplay(has_screen=True), [tick / 60 for tick in range(660)]
    lamps = [lit_lamps(shown, now) for now in times]
    assert not any(any(lit[:2]) for lit in lamps)
    # Words that scroll move across the LEDs, so these are judged by whether most of them change at once.
    glow = [lit_leds(leds.frame(shown, now)).count(b"#") > 96 for now in times]
    for states in (*zip(*lamps, strict=True), glow):
        changes = [before != after for before, after in pairwise(states)]
        assert max(sum(changes[start : start + 60]) for start in range(600)) <= 6


def test_the_cabinet_s_own_lamps_dance_and_then_rest(moes):
    moes("coin 5; rig reels 1 1 1; pull")
    seen = []
    for _ in range(30):
        moes.simulation.run_for(0.2)
        moes.simulation.show_leds()
        seen.append(tuple(moes.cabinet.lamps))
    assert len(set(seen)) == 4
    assert seen[-1] == tuple(bool(key and key.lit) for key in moes.simulation.view.keys)


def test_a_press_ends_the_celebration_s_sounds():
    soundtrack = Soundtrack()
    assert soundtrack.due(won(JACKPOT), 0)
    assert not any(soundtrack.due(won(None), now) for now in MOMENTS)


def test_a_hand_pay_looks_and_sounds_like_a_prize():
    prize = view(Prize(250), "Call the attendant.", mood=Mood.TILT, cue=Cue(1, Sound.TILT))
    screen, visit = Screen((480, 320)), Screen((480, 320))
    screen.draw(prize, 0)
    visit.draw(replace(prize, mood=Mood.VISIT), 0)
    assert pixels(screen.surface) == pixels(visit.surface)
    assert "250 coins" in written(screen)
    assert Soundtrack().due(prize, 0) == ["huge win"]
    assert LedDisplay(has_screen=True).frame(prize, 0) != LedDisplay(True).frame(view(mood=Mood.TILT), 0)
