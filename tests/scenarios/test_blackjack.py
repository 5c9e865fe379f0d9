from contextlib import closing

import pytest

from firmware.controller.settings import check_returns, load_config
from firmware.errors import MoesError, UsageError
from firmware.lab.client import LabClient
from tests.support.visitor import CASH, NoLab


@pytest.fixture(scope="module")
def lab():
    with closing(LabClient(blocking=True)) as client:
        yield client


def deal(moes, cards, variant="classic", bet=10):
    return moes(f"game blackjack variant={variant} bet={bet}; rig cards {cards}; pull")


@pytest.mark.parametrize(
    ("variant", "cards", "moves", "net"),
    [
        ("classic", "A 9 K 7", "", 1500),
        ("classic", "K 9 9 K", "stand", 0),
        ("classic", "K 9 6 8 K", "hit", -1000),
        ("classic", "6 6 5 K K 8", "double", 2000),
        ("classic", "8 6 8 K 8 K 3 K 9 K", "split split stand double stand", 4000),
        ("classic", "A 6 A K K K 2", "split", 2000),
        ("classic", "K A K K", "insure", 0),
        ("classic", "K A K 8", "insure stand", 500),
        ("classic", "K A K K", "decline", -1000),
        ("european", "6 K 5 9 A", "double", -2000),
        ("single-deck", "A 9 K 7", "", 1200),
        ("double-exposure", "K K 9 9", "stand", -1000),
        ("double-exposure", "A A K K", "", 1000),
        ("spanish-21", "K K 6 9", "surrender", -500),
        ("spanish-21", "6s K 7s K 8s", "hit", 3000),
        ("spanish-21", "2 K 4 K 5 2", "hit double surrender", -1000),
    ],
)
def test_a_round_pays_by_its_tables_rules(moes, variant, cards, moves, net):
    deal(moes.fund(), cards, variant)
    for move in moves.split():
        moes(f"choose {move}")
    assert (moes.last, moes.game) == ({"game": "blackjack", "net": net}, 10000 + net)


def test_early_surrender_comes_before_the_peek_and_survives_a_restart(cabinet, lab):
    early = "blackjack.variants.classic.early_surrender=true"
    moes = deal(cabinet(early).fund(), "K A 6 K")("choose decline")
    assert "before the dealer checks" in moes.text
    assert moes.simulation.view.page.scene.dealer.cards[1].card is None
    moes = cabinet(early, advisor=lab)
    assert moes.options == ["decline", "surrender", "leave"]
    assert "The coach says: Surrender." in moes("choose coach").text
    assert moes("choose surrender").last["net"] == -500
    assert "The coach says: Play on." in deal(moes, "K K Q A")("choose coach").text
    assert moes("choose decline").last["net"] == -1000
    assert deal(moes, "K K Q 9")("choose leave").last["net"] == 1000


def test_a_charlie_wins_at_once_and_the_coach_plays_for_it(cabinet, lab):
    moes = deal(cabinet("blackjack.variants.classic.charlie=5", advisor=lab).fund(), "2 6 3 K 4 4 2")
    assert "The coach says: Hit." in moes("choose hit; choose hit; choose coach").text
    assert "Charlie: wins $10" in moes("choose hit").text


def test_only_legal_and_affordable_moves_are_lit(moes):
    assert deal(moes.fund(25), "2 9 2 7 2 2").options == ["hit", "stand", "double", "leave", "split"]
    assert moes("choose split").options == ["hit", "stand", "leave"]
    assert "That needs $10.00 more" in moes("choose double").text
    assert "play" not in moes("coin 5").options
    assert "split" not in moes.options
    assert moes("choose hit").options == ["hit", "stand", "leave"]


def test_insurance_needs_the_money_for_it(moes):
    assert deal(moes.fund(10), "K A K 8").options == ["decline", "leave"]


@pytest.mark.parametrize("bet", ["4", "101", "7.50"])
def test_the_table_has_limits(moes, bet):
    with pytest.raises(MoesError, match=r"\$5 to \$100"):
        moes.fund()(f"game blackjack bet={bet}")


def test_the_hole_card_is_in_no_view_until_the_round_is_over(moes):
    deal(moes.fund(), "K 9 6 8d")
    assert moes.simulation.view.page.scene.dealer.cards[1].card is None
    assert "8♦" not in moes.text
    assert "8♦" in moes("choose stand").text


def test_a_hand_resumes_with_the_same_cards_and_the_same_shoe(cabinet):
    moes = deal(cabinet().fund(), "2 9 2 7")
    before, next_card = moes.text, moes.simulation.loop.cabinet.saved.games["blackjack"].shoe.cards[-1]
    moes = cabinet(seed=99)
    assert moes.text == before
    assert moes("choose hit").simulation.view.page.scene.hands[0].cards[2].card == next_card


@pytest.mark.parametrize(("cards", "net"), [("K A K 8", 1000), ("5 K 6 7 K", 1000), ("K K 6 7 K", -1000)])
def test_an_abandoned_hand_is_played_out(moes, cards, net):
    assert deal(moes.fund(), cards)("wait 141").last["net"] == net
    assert moes.tray == max(0, net // 100)


def test_the_shoe_is_shuffled_at_the_cut_card_and_in_cash_every_round(cabinet):
    def cards_left(moes):
        deal(moes, "A 9 K 7")
        return len(moes.simulation.loop.cabinet.saved.games["blackjack"].shoe.cards)

    moes = cabinet("blackjack.variants.classic.cut_card=8").fund()
    assert [cards_left(moes) for _ in range(3)] == [308, 304, 308]
    moes("choose leave")
    moes = cabinet(*CASH)("coin 10")
    assert [cards_left(moes) for _ in range(2)] == [308, 308]


def test_the_owner_adds_a_variant_without_code(cabinet):
    moes = cabinet("blackjack.variants.moes-special.blackjack_pays=2:1").fund()
    assert "Blackjack pays 2:1" in moes("game blackjack variant=moes-special").text
    assert deal(moes, "A 9 K 7", "moes-special").last["net"] == 2000


def test_each_variant_shows_its_house_edge(cabinet, lab):
    moes = cabinet(advisor=lab)
    assert "House edge 0.41%" in moes("game blackjack").text
    assert "House edge 1.58%" in moes("game blackjack variant=single-deck").text


def test_the_coach_advises_under_the_owners_rules_and_counts_at_leave(cabinet, lab):
    assert "The coach says: Hit." in deal(cabinet(advisor=lab).fund(), "K K 6 9")("choose coach").text
    assert "0 of 1 decision matched" in cabinet(advisor=lab)("choose stand; choose leave").text
    moes = cabinet("blackjack.variants.classic.late_surrender=true", advisor=lab).fund()
    assert "The coach says: Surrender." in deal(moes, "K K 6 9")("pull").text
    assert "1 of 1 decision matched" in moes("choose surrender; choose leave").text


def test_play_never_waits_for_the_lab_and_decisions_are_judged_once_it_answers(cabinet, lab):
    assert "still thinking" in deal(cabinet().fund(), "K 9 K 8")("pull").text
    cabinet()("choose stand")
    assert "1 of 1 decision matched" in cabinet(advisor=lab)("choose leave").text


def test_the_strategy_lab_compares_strategies_and_moves_no_money(cabinet, lab):
    moes = cabinet(advisor=lab).fund()("game lab first=basic second=random; pull")
    basic, random = moes.simulation.view.page.scene.tallies
    assert basic.house_edge_percent < 2 < 20 < random.house_edge_percent
    assert (moes.game, moes.rounds) == (10000, 0)
    assert moes("choose back; choose back; pull").last["game"] == "slots"


ONLY_CLASSIC = [
    f"blackjack.variants.{name}.enabled=false" for name in ("european", "single-deck", "double-exposure", "spanish-21")
]


@pytest.mark.parametrize(
    ("setting", "reason"),
    [
        ("slots.triple=30", "slots returns 111.25%"),
        ("slots.triple=21", "slots returns 100%"),
        ("tenzi.return_percent=101", r"tenzi \(\w+Zi\) returns 10[01]"),
        ("blackjack.variants.classic.decks=1", "Blackjack: classic returns 100.1"),
        ("blackjack.variants.classic.early_surrender=true", "Blackjack: classic returns 100.2"),
        ("blackjack.variants.classic.charlie=5", "Blackjack: classic returns 101.1"),
    ],
)
def test_cash_refuses_a_game_that_favours_the_player_and_names_its_return(lab, setting, reason):
    check_returns(load_config(None, [*CASH, *ONLY_CLASSIC]), lab)
    with pytest.raises(UsageError, match=reason):
        check_returns(load_config(None, [*CASH, *ONLY_CLASSIC, setting]), lab)


def test_cash_refuses_a_game_whose_return_is_not_known():
    with pytest.raises(UsageError, match="Blackjack: classic cannot be computed"):
        check_returns(load_config(None, CASH), NoLab())
