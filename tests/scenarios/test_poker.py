import pytest

from firmware.controller.settings import check_returns, load_config
from firmware.errors import MoesError, UsageError
from tests.support.labs import SureLab
from tests.support.visitor import CASH, NoLab

FOUR_TO_A_ROYAL = "rig cards Ah Kh Qh 2c Jh; pull;"
HOLD_THE_HEARTS = "choose hold-1; choose hold-2; choose hold-3; choose hold-5;"
FOUR_BUTTONS = "pins.buttons=[5,6,12,13]"


@pytest.mark.parametrize(
    "panel",
    [(), (FOUR_BUTTONS,), ("pins.lever=none",), (FOUR_BUTTONS, "pins.lever=none"), ("pins.buttons=[5,6,12,13,16]",)],
)
def test_a_hand_is_played_on_any_panel(cabinet, panel):
    moes = cabinet(*panel)("coin 2; game poker coins=2; rig cards Ah Kh Qh 2c Jh 3h; choose play")
    moes(HOLD_THE_HEARTS + "choose draw")
    assert "Flush pays $10. You win $8.00." in moes.text
    assert moes("choose leave").tray == 10


def test_a_hand_is_played_on_leds_alone(cabinet):
    moes = cabinet("screen.enabled=false", FOUR_BUTTONS, "pins.lamps=none", "visit.first_game=poker")
    assert "1 Hold A♥ · 2 Hold K♥" in moes("coin 1;" + FOUR_TO_A_ROYAL).led_text
    assert "Straight pays $4." in moes(HOLD_THE_HEARTS + "rig cards 10s; pull").led_text


def test_a_cut_between_deal_and_draw_keeps_the_cards_and_the_holds(moes):
    moes("coin 1; game poker;" + FOUR_TO_A_ROYAL + HOLD_THE_HEARTS + "choose hold-4; choose hold-4; cut")
    assert "Held: A♥ K♥ Q♥ J♥" in moes.text
    assert moes("rig cards 10h; choose draw").game == 25_000
    assert "After the draw: A♥ K♥ Q♥ 10♥ J♥" in moes("key; choose history").text


def test_a_discard_is_never_drawn_again(moes):
    moes.fund()("game poker")
    for _ in range(25):
        dealt = {each.card for each in moes("pull").simulation.view.page.scene.cards}
        drawn = {each.card for each in moes("pull").simulation.view.page.scene.cards}
        assert len(dealt | drawn) == 10


def test_leave_finishes_the_hand_with_the_best_hold(moes):
    moes("coin 1; game poker;" + FOUR_TO_A_ROYAL + "choose hold-4; rig cards 10h; choose leave; wait 100")
    assert moes.tray == 250


def test_leave_shows_the_pays_of_the_hand_that_it_finished(moes):
    moes.fund()("game poker coins=5;" + FOUR_TO_A_ROYAL + "rig cards 10h; choose leave")
    assert "Royal flush 4,000" in moes.text


def test_a_free_hand_gives_way_to_the_pays_of_coin_play(moes):
    moes.fund()("game poker coins=5; rig cards 2h 5c 9d Js Kh 3c 7d 8s 10h 4d; pull; coin 3; pull")
    assert "Royal flush 250," in moes.text


def test_jacks_or_better_only_gives_the_bet_back(moes):
    moes("coin 1; game poker; rig cards Jh Jc 2d 5s 9h 3c 7d Kh; pull; choose hold-1; choose hold-2; pull")
    assert (moes.last, moes.game) == ({"game": "poker", "net": 0}, 100)


def test_the_screen_gives_the_exact_return_of_the_bet_and_of_the_owners_table(cabinet):
    moes = cabinet().fund()
    assert "returns 96.06%" in moes("game poker coins=4").text
    assert all(words in moes("choose bet-max").text for words in ("returns 97.3", "Royal flush 4,000"))
    moes("choose leave")
    assert (
        "returns 99.54%" in cabinet("poker.pays.full_house=9", "poker.pays.flush=6").fund()("game poker coins=5").text
    )


def test_the_coach_advises_when_switched_on_and_otherwise_speaks_afterwards(moes):
    assert "coach" not in moes("coin 2; game poker;" + FOUR_TO_A_ROYAL).text
    assert "would have held A♥ K♥ Q♥ J♥" in moes("pull").text
    assert "The coach says: hold A♥ K♥ Q♥ J♥" in moes("choose coach;" + FOUR_TO_A_ROYAL).text
    assert "Coach: 1 of 2 decisions" in moes(HOLD_THE_HEARTS + "rig cards 2d; pull; choose leave").text


def test_coin_play_offers_only_the_bets_within_the_top_prize(cabinet):
    with pytest.raises(MoesError, match="up to 2 coins"):
        cabinet()("coin 5; game poker coins=3")


def test_a_table_that_favours_the_player_is_for_free_play_only(cabinet):
    moes = cabinet("poker.pays.two_pair=3")("coin 1; game poker; pull")
    assert (moes.game, "not offered for coins" in moes.text, "Royal" in moes.text) == (100, True, False)
    with pytest.raises(UsageError, match=r"poker returns 1\d\d"):
        check_returns(load_config(None, [*CASH, "poker.pays.two_pair=3"]), SureLab())


def test_coins_wait_until_the_return_is_known(cabinet):
    class SlowLab(NoLab):
        def work_out(self, function, question):
            return None

    moes = cabinet(advisor=SlowLab())("coin 1; game poker; pull")
    assert (moes.game, "still being worked out" in moes.text) == (100, True)


def test_a_straight_flush_may_not_pay_less_than_a_straight():
    with pytest.raises(UsageError, match=r"poker\.pays\.straight_flush: it must pay at least 4"):
        load_config(None, ["poker.pays.straight_flush=3"])
