"""How many presses the dials take."""

import pytest

from firmware.controller.questions import Name


def press_label(moes, shown):
    labels = [key.label.split() if key else [] for key in moes.simulation.view.keys]
    moes(f"press {next(n for n, words in enumerate(labels, 1) if shown in words)}")


def name_of(moes):
    return moes.simulation.loop.cabinet.saved.visit.setups["tenzi"]["name"]


def test_thirty_seven_dollars_take_six_presses(moes):
    assert moes("choose check; press 2; press 2; press 3; press 4; press 4; press 5").game == 3700


def test_tony_takes_twelve_presses_and_one_the_next_time(moes):
    moes("choose games; choose tenzi")
    for letter in "TTTOOONNYYY":
        press_label(moes, letter)
    assert name_of(moes("press 5")) == "TONY"
    moes("choose leave; cut; choose games; choose tenzi")
    press_label(moes, "TONY")
    assert name_of(moes) == "TONY"


def test_the_groups_lead_to_every_letter_once(moes):
    moes("choose games; choose tenzi")
    dialogue, machine = moes.simulation.controller.dialogue, moes.simulation.loop.controller.machine
    prompt = dialogue.navigation.prompt

    def letters_under(group):
        found = ""
        for button in range(4):
            prompt.letters, prompt.edited = group, False
            if row := machine.buttons()[button]:
                row.run()
                found += letters_under(prompt.letters) if prompt.letters else prompt.value
        return found

    assert letters_under("") == Name.letters


def test_undo_leaves_a_group_and_keeps_the_name(moes):
    moes("choose games; choose tenzi; press 1; press 1; press 2; press 3; press 6; press 5")
    assert name_of(moes) == "B"


@pytest.mark.parametrize(("seconds", "dollars"), [(0.4, 21), (1.05, 26), (100, 267)])
def test_a_held_button_repeats_in_a_dial_until_it_counts_as_stuck(moes, seconds, dollars):
    assert moes(f"rig bankk 900; press 1; press 2; hold 4 {seconds}; press 5").game == 100 * dollars


def test_a_held_button_repeats_nowhere_else(moes):
    assert moes("coin 50; hold 3 10").rounds == 1


def test_back_from_a_set_up_goes_to_the_list_of_games(moes):
    assert moes("game blackjack; choose back").simulation.view.state == "games"
