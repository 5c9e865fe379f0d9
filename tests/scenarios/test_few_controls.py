"""Cabinets with four or five buttons, no lever, or no key."""

from itertools import product

import pytest

from firmware.controller.buttons import ANY_FREE, button_pages
from firmware.controller.machine import Transition

FOUR, FIVE = "pins.buttons=[5,6,12,13]", "pins.buttons=[5,6,12,13,16]"
NO_LEVER, NO_KEY = "pins.lever=none", "pins.key=none"
few = pytest.mark.parametrize("settings", [(FOUR,), (FIVE,), (FOUR, NO_LEVER), (FIVE, NO_LEVER), (NO_LEVER,)], ids=str)


def presses(digits):
    return ";".join(f"press {digit}" for digit in digits)


@pytest.mark.parametrize(("buttons", "has_lever"), list(product((4, 5, 6), (True, False))))
def test_every_row_of_every_screen_gets_a_button_and_leave_keeps_the_fourth(moes, buttons, has_lever):
    machine, more = moes.simulation.loop.controller.machine, Transition((), "MORE", button=ANY_FREE)
    for screen in machine.pages:
        rows = [row for row in machine.rows if screen in row.sources and (row.button or row.lever)]
        rows = [row for row in rows if not row.instead_of]
        pages = button_pages(rows, more, buttons, has_lever)
        placed = [row for page in pages for row in page.values()]
        assert [row.id for row in rows if row not in placed and not (row.lever and has_lever)] == [], screen
        assert all(set(page) <= set(range(1, buttons + 1)) for page in pages)
        assert len(pages) == 1 or all(more in page.values() for page in pages)
        if any(row.id == "leave" for row in rows):
            assert all(page[4].id == "leave" for page in pages)


def test_the_four_labels_are_enough_to_play(cabinet):
    moes = cabinet(FOUR, NO_LEVER)("rig reels 1 1 1")
    assert [key.id for key in moes.simulation.view.keys] == ["check", "transfer", "play", "leave"]
    assert moes(presses("12334")).tray == 30


@pytest.mark.parametrize(
    ("settings", "advice", "steps"),
    [
        ((FOUR, NO_LEVER), "Press 3 to play Slots, or press 1 for", ""),
        ((FOUR, "money.bankk=[0,0]"), "or press 1 for", ""),
        ((FIVE,), "Pull the lever to play Slots, or press 5 for", "press 5"),
    ],
)
def test_the_screen_says_which_of_this_cabinets_controls_to_use(cabinet, settings, advice, steps):
    moes = cabinet(*settings)("coin 5")
    assert advice in moes.text
    assert "games" in moes(steps).options


def test_leave_gets_a_visitor_out_of_the_dial(cabinet):
    assert cabinet(FOUR).win_30()("press 2; press 4; press 4; press 4").tray == 30


@few
def test_each_game_can_be_set_up_and_played(cabinet, settings):
    moes = cabinet(*settings).fund(137.5)
    moes("game blackjack bet=11; rig cards 8 6 8 10 3 10 10 10; choose play; choose coach; choose split; choose double")
    assert moes("choose stand").last == {"game": "blackjack", "net": 3300}
    assert "Thanks for playing, AB!" in moes("game tenzi dice=2 name=AB; rig dice 5 5; choose play").text
    assert moes("choose help").simulation.view.state == "help"
    assert moes("choose leave").tray == 33


@few
def test_the_attendant_can_do_the_rounds(cabinet, settings):
    moes = cabinet(*settings, NO_KEY)("coin 9; fault jam 3; choose leave; attend")
    assert (moes.tray, moes.tilt) == (9, None)
    moes("door open; key; choose service; choose coins; choose refill; enter 231; choose back")
    moes("choose tests; choose hopper; choose pay-1; key")
    assert (moes.meters.hopper_level, moes.simulation.controller.dialogue.state.service) == (221, "")


def test_without_a_lever_play_says_the_stake_and_skips_the_spin(cabinet):
    moes = cabinet(NO_LEVER)("coin 10")
    assert (moes.simulation.view.lever, moes.simulation.view.keys[2].label) == (None, "Spin: $5")
    for _ in range(2):
        moes.cabinet.buttons[2].tap()
    moes.simulation.run_for(0.4)
    assert (moes.simulation.view.motion, moes.rounds) == (None, 1)


@pytest.fixture
def keyless(cabinet):
    """Its PIN is 243111."""
    return cabinet(NO_KEY)(f"hold 1 4; {presses('243111' * 2)}; choose exit")


def screen(moes):
    return moes.simulation.view.state


def test_a_pin_must_be_chosen_twice_alike_and_not_be_one_button(cabinet):
    moes = cabinet(NO_KEY)("hold 1 4")
    assert "too easy" in moes(presses("222222")).text
    assert "did not match" in moes(presses("243111243112")).text
    assert screen(moes(presses("243111" * 2))) == "service.menu"


def test_only_the_pin_opens_the_menu_and_it_outlasts_a_cut(keyless):
    assert screen(keyless("cut; hold 1 2")) == "balance"
    assert "Wrong PIN" in keyless(f"hold 1 4; {presses('243112')}").text
    assert screen(keyless(f"hold 1 4; {presses('243111')}")) == "service.menu"


def test_wrong_tries_lock_it_out_for_ever_longer_and_a_restart_does_not_help(keyless):
    wrong, right = f"hold 1 4; {presses('444441')}", f"hold 1 4; {presses('243111')}"
    assert "Try again in 1 minute." in keyless(f"{wrong}; cut; {wrong}; cut; {wrong}").text
    assert "Too many wrong PINs" in keyless("wait 50; cut; wait 20; hold 1 4").text
    assert "Try again in 2 minutes." in keyless(f"wait 60; {wrong}").text
    assert screen(keyless(f"wait 121; {right}")) == "service.menu"
    assert "Wrong PIN" in keyless(f"choose exit; {wrong}").text
    assert screen(keyless(right)) == "service.menu"


def test_a_key_opens_the_menu_alone_and_forgets_the_pin(keyless, cabinet):
    assert screen(cabinet()("hold 1 4")) == "balance"
    assert "Choose a PIN" in cabinet(NO_KEY)("hold 1 4").text


def test_holding_1_for_the_pin_starts_no_visit(cabinet):
    moes = cabinet(NO_KEY)("key; key; setting slots.triple 15; key")
    assert ("visit in progress" in moes.text, moes.bankk) == (False, 0)
    assert moes("key; coin 5; rig reels 1 1 1; pull").last["net"] == 1500
    assert moes("choose leave").fund()("key; key").bankk > 0


def test_holding_1_for_the_pin_does_not_hit_a_visitors_hand(keyless):
    keyless.fund()("game blackjack bet=10; rig cards 10 10 10 7 10; pull; key; key")
    assert (keyless.rounds, "stand" in keyless.options) == (0, True)
    assert keyless("hold 1 1").last["net"] == -1000
