"""Tournament night, and regulars who come back."""

import pytest

from firmware.cabinet.commands import EndTournament, StartTournament
from firmware.cabinet.orders import Giver, Order, Proposed, Why
from firmware.money.ledger import Count
from tests.support.labs import SureLab
from tests.support.visitor import CASH

WIN, LOSE = "rig reels 2 2 2; pull;", "rig reels 1 2 3; pull;"
FOUR_BUTTONS = "pins.buttons=[5,6,12,13]"


def start(moes, rounds=2, minutes=30, game_presses=0):
    terms = f"choose rounds; enter {rounds}; choose minutes; enter {minutes};" + "choose game;" * game_presses
    return moes(f"key; choose tournament; {terms} choose start; key")


def turn(name, steps):
    return f"choose sign-in; enter {name}; {steps} wait 6;"


def test_a_tournament_from_the_first_entrant_to_the_winner(moes):
    assert "2 rounds of Slots, with $100 of play money." in start(moes).text
    assert "AMY is number 1" in moes(turn("AMY", WIN + LOSE)).text
    moes(turn("BOB", WIN + WIN) + turn("CY", LOSE + "choose leave;") + "cut; wait 600")
    assert moes.simulation.view.page.table.rows == (("1", "BOB", "$160"), ("2", "AMY", "$125"), ("3", "CY", "$95"))
    assert "20 minutes left" in moes.text
    assert any("BOB wins the tournament!" in moes("wait 8").text for _ in range(160))
    assert (moes.tray, moes.pool, moes.meters.total(Count.GIFT_COINS)) == (0, 200, 0)
    assert moes("coin 1").game == 100


def test_a_turn_promises_no_cash_and_no_further_stake(moes):
    assert "Game: Slots." in start(moes, rounds=1).logged("service")[-1]
    assert "End my turn" in moes("choose sign-in; enter AMY").text
    assert moes(LOSE).simulation.view.lever.label == "Play"


def test_past_winners_outlast_the_celebration_and_a_cut(moes):
    start(moes)(turn("AMY", WIN + WIN) + "key; choose tournament; choose end; choose ok; key; wait 11000; cut")
    shown = "\n".join(moes("wait 8").text for _ in range(12))
    assert ("Tournament winners" in shown, "wins the tournament" in shown) == (True, False)
    moes("key; choose boards; choose remove; enter AMY; key")
    assert not any("AMY" in moes("wait 8").text for _ in range(12))


def test_no_coin_goes_in_between_turns_or_during_one(moes):
    assert start(moes)("coin 2").returned == 2
    assert (moes("choose sign-in; enter AMY; coin 1").returned, moes.game) == (3, 10_000)


def test_a_coin_that_slips_in_is_given_back_and_adds_nothing_to_the_stack(moes):
    start(moes)("choose sign-in; enter AMY").cabinet.insert_coin(forced=True)
    moes("wait 2;" + WIN + WIN + "wait 10")
    assert (moes.tray, moes.simulation.view.page.table.rows[0]) == (1, ("1", "AMY", "$160"))


def test_a_turn_survives_a_cut_and_has_no_more_rounds_or_money_than_the_rest(moes):
    start(moes, rounds=3)("choose sign-in; enter AMY;" + WIN + "cut")
    assert "2 rounds left" in moes.text
    assert not {"check", "transfer"} & set(moes.options)
    assert "reels" not in moes("choose games").options
    assert moes("game slots spins=9; pull").rounds == 3
    assert moes("pull").rounds == 3


def test_each_name_has_one_turn(moes):
    start(moes)(turn("AMY", LOSE + LOSE))
    assert ("amy has had a turn" in moes("choose sign-in; enter amy").text, moes.mode) == (True, None)


def test_the_turn_in_progress_is_played_out_when_the_time_is_up(moes):
    start(moes, minutes=1)("choose sign-in; enter AMY; wait 100;" + WIN + WIN + "wait 6")
    assert "AMY wins the tournament!" in moes.text


def test_a_visitor_who_was_playing_is_paid_as_usual_and_cannot_begin_again(moes):
    start(moes.win_30())
    assert moes("choose leave").tray == 30
    assert "check" not in moes.options
    assert moes("wait 20").options == ["sign-in"]


def test_every_entrant_plays_the_first_ones_paytable(moes):
    start(moes)(turn("AMY", WIN + WIN) + "setting slots.triple 90;")
    assert moes("choose sign-in; enter BOB;" + WIN).last["net"] == 3000


def test_a_tournament_in_cash_mode_leaves_the_change_on_the_meter(cabinet):
    moes = cabinet(*CASH, advisor=SureLab())("coin 5; game blackjack; rig cards A 9 K 9; pull; choose leave; wait 20")
    start(moes)(turn("AMY", WIN + WIN))
    assert (moes.tray, moes.game, moes.simulation.view.page.table.rows[0][2]) == (12, 50, "$130")


def test_a_free_game_does_not_count_in_a_tournament_at_tenzi(moes):
    start(moes, game_presses=1)("choose sign-in; enter AMY; pull")
    assert ("Choose a stake" in moes.text, moes.simulation.view.state) == (True, "tenzi.setup")


def test_a_phone_only_proposes_one_and_bad_terms_are_refused(moes):
    desk = moes.simulation.controller.desk
    assert desk.give(Order(StartTournament("poker"), Giver.PHONE, "1")) == Proposed()
    commands = StartTournament("party"), StartTournament("slots", rounds=0), EndTournament()
    assert [desk.refusal(each).why for each in commands] == [Why.NO_SUCH_GAME, Why.OUT_OF_RANGE, Why.NO_TOURNAMENT]


@pytest.mark.parametrize("panel", [(), (FOUR_BUTTONS,)])
def test_a_regular_signs_a_win_in_two_presses(cabinet, panel):
    moes = cabinet(*panel).win_30()("choose leave; choose sign; enter TONY; cut").fund()(WIN + WIN + "choose leave")
    moes(f"coin 5; {WIN} choose leave")
    moes(f"press {2 if panel else 6}; press 1")
    assert moes.simulation.loop.cabinet.saved.scores.boards.top("win.coins", "tonight")[0].name == "TONY"


@pytest.mark.parametrize(("panel", "more", "button", "regulars"), [((), 6, 5, 8), ((FOUR_BUTTONS,), 4, 3, 4)])
def test_the_last_few_names_are_at_most_two_presses_away(cabinet, panel, more, button, regulars):
    moes = start(cabinet(*panel))
    for name in "ABCDEFGH"[:regulars]:
        moes.simulation.loop.cabinet.saved.remember_name(name)
    moes(f"choose sign-in; press {more}; press {button}; choose leave")
    assert "A is number 1" in moes.text


def test_the_leds_alone_call_for_entrants_and_name_the_winner(cabinet):
    moes = cabinet("screen.enabled=false", FOUR_BUTTONS, "pins.lamps=none")
    assert "3 Sign in" in start(moes, minutes=2).led_text
    assert "AMY wins the tournament!" in moes(turn("AMY", WIN + WIN) + "wait 120").led_text


def test_a_turns_odd_cents_do_not_become_change_on_a_cash_meter(cabinet):
    moes = cabinet(*CASH, "slots.pair=0.50", advisor=SureLab())
    start(moes, rounds=1)(turn("AMY", "rig reels 1 1 2; pull;"))
    assert (moes.tray, moes.game, moes.simulation.view.page.table.rows[0][2]) == (0, 0, "$100.50")


def test_every_entrant_plays_for_the_prizes_that_the_first_had(moes):
    start(moes, rounds=1)(turn("AMY", WIN) + "setting slots.triple 90;" + turn("BOB", WIN))
    assert [row[2] for row in moes.simulation.view.page.table.rows] == ["$130", "$130"]


def test_a_name_that_is_removed_leaves_the_standings(moes):
    start(moes, rounds=1)(turn("AMY", WIN) + turn("BOB", LOSE) + "key; choose boards; choose remove; enter AMY; key")
    assert [row[1] for row in moes.simulation.view.page.table.rows] == ["BOB"]
