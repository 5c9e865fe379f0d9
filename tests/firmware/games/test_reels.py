import random
from collections import Counter
from fractions import Fraction
from itertools import product

import msgspec
import pytest

from firmware.errors import RuleError
from firmware.games.reels import jackpot, odds
from firmware.games.reels.machine import MAX_SYMBOLS, Jackpot, Machine
from firmware.games.reels.mistakes import check
from firmware.games.reels.strips import strip


def pays(table, any_order=()):
    return [
        {"line": line, "coins": [coins] if isinstance(coins, int) else coins, "any_order": line in any_order}
        for line, coins in table.items()
    ]


def thrice(table):
    return {" ".join([word] * 3): coins for word, coins in table.items()}


def counts(symbols, *reels):
    return [dict(zip(symbols.split(), reel, strict=True)) for reel in reels]


def machine(base, **changes):
    return msgspec.convert(base | changes, Machine)


# The Wizard of Odds, slot appendix 5. Some stops carry two symbols.
BELLS = {
    "reels": counts(
        "orange melon plum cherry 7 bell lemon bar bell+bar 7+orange plum+bar melon+orange 7+bar",
        (5, 2, 7, 2, 1, 0, 0, 2, 1, 0, 0, 0, 0),
        (2, 0, 2, 6, 0, 5, 0, 1, 0, 1, 1, 2, 0),
        (2, 0, 3, 0, 0, 8, 4, 0, 0, 0, 0, 2, 1),
    ),
    "pays": pays(
        thrice({"7s": 200, "bars": 100})
        | {
            f"{fruit} {fruit} {last}": coins
            for fruit, coins in {"melons": 100, "bells": 18, "plums": 14, "oranges": 10}.items()
            for last in (fruit, "bars")
        }
        | {"cherry cherry any": 5, "cherry any any": 2}
    ),
}
BELLS["groups"] = {
    f"{name}s": [symbol for symbol in BELLS["reels"][0] if name in symbol.split("+")]
    for name in ("7", "bar", "melon", "bell", "plum", "orange")
}
# The Wizard of Odds, slot appendix 6.
FLAG = {
    "reels": counts("r w b 3 2 1 blank", (1, 6, 6, 6, 7, 6, 32), (3, 1, 7, 7, 6, 8, 32), (1, 7, 1, 5, 9, 9, 32)),
    "groups": {"7": [*"rwb"], "bar": [*"123"], "red": [*"r1"], "white": [*"w2"], "blue": [*"b3"]},
    "pays": pays(
        {"r w b": [2400, 4800, 10000], "r r r": [1199, 2400, 5000]}
        | {
            line: [coins, 2 * coins, 3 * coins]
            for line, coins in (
                thrice({"w": 200, "b": 150, "7": 80, "3": 40, "2": 25, "1": 10, "bar": 5, "blank": 1})
                | thrice(dict.fromkeys(("red", "white", "blue"), 2))
                | {"1 2 3": 50, "red white blue": 20}
            ).items()
        }
    ),
}
# The symbol counts and the return are from github.com/slotopol/server (MIT licence, schwarzlichtbezirk).
DIAMONDS = {
    "reels": counts("blank diamond seven bar3 bar2 bar1 cherry", *[(26, 1, 4, 3, 5, 8, 3)] * 3),
    "groups": {"bar": ["bar1", "bar2", "bar3"]},
    "wild": {"symbol": "diamond", "times": 2},
    "pays": pays(
        thrice({"diamond": 1000, "seven": 80, "bar3": 40, "bar2": 25, "bar1": 10, "cherry": 10, "bar": 5})
        | {"cherry cherry any": 5, "cherry any any": 2},
        any_order=("cherry cherry any", "cherry any any"),
    ),
}
SMALL = {
    "reels": counts("blank star bar", *[(7, 1, 2)] * 3),
    "pays": pays(thrice({"star": [100, 200], "bar": [20, 40]})),
}
JACKPOT = {"line": "star star star", "start": 300, "share_percent": 5, "ceiling": 1000}


@pytest.mark.parametrize(
    ("published", "ways", "back", "hits"), [(BELLS, 8000, 7556, 1073), (DIAMONDS, 125_000, 111_295, 26_214)]
)
def test_published_machines_return_exactly_their_figures(published, ways, back, hits):
    check(built := machine(published))
    assert odds.all_ways(built) == ways
    assert odds.return_percent(built, 1) == Fraction(100 * back, ways)
    assert odds.outcomes(built, 1).hit_rate == Fraction(hits, ways)


def test_a_published_machine_returns_more_at_its_highest_bet():
    check(flag := machine(FLAG))
    assert [round(float(odds.return_percent(flag, bet)), 4) for bet in (1, 3)] == [86.5761, 87.4673]
    assert round(float(100 * odds.outcomes(flag, 3).hit_rate), 4) == 17.3462


@pytest.mark.parametrize(
    ("line", "coins"),
    [
        ("diamond diamond diamond", 1000),  # the line names the wild, so nothing multiplies it
        ("diamond seven diamond", 320),
        ("bar1 diamond bar3", 10),
        ("cherry diamond blank", 4),  # the wild multiplies a line with `any`, and does not stand in
        ("diamond diamond blank", 0),
        ("blank cherry cherry", 5),
        ("bar1 bar1 bar1", 10),  # the higher of two pays, not their sum
    ],
)
def test_what_a_line_pays(line, coins):
    win = machine(DIAMONDS).win(tuple(line.split()), 1)
    assert (win.coins if win else 0) == coins


def test_three_wilds_stand_in_for_nothing():
    assert machine(DIAMONDS, pays=DIAMONDS["pays"][1:]).win(("diamond",) * 3, 1) is None


def test_which_pay_is_highest_can_depend_on_the_bet():
    check(built := machine(SMALL, pays=pays({"star star star": [0, 200], "star any any": [1, 2]})))
    assert [built.win(("star",) * 3, bet).coins for bet in (1, 2)] == [1, 200]


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"pays": pays({"star star stra": 5})}, "names 'stra', an unknown symbol.*Did you mean star"),
        ({"pays": pays({"star star": 5})}, "'star star' needs 3 words"),
        ({"pays": pays({"star star star": [5, 10], "bar bar bar": 2})}, "'bar bar bar' lists 1"),
        ({"pays": pays({"star star star": 0})}, "'star star star' pays nothing"),
        ({"pays": pays({"star star star": 2, "star any any": 3})}, "'star star star' cannot occur: 'star any any'"),
        ({"pays": SMALL["pays"] * 2}, "'star star star' cannot occur"),
        (
            {"reels": [*SMALL["reels"][:2], {"blank": 9, "bar": 1, "star": 0}]},
            "'star star star' cannot occur: the reels",
        ),
        ({"reels": [*SMALL["reels"][:2], {"blank": 0}]}, "reel 3 has no stops"),
        ({"reels": [*SMALL["reels"][:2], {"any": 1}]}, "another name"),
        ({"groups": {"star": ["bar"]}}, "'star' already means"),
        ({"groups": {"bars": ["bar", "bar2"]}}, "groups.bars: .*'bar2'"),
        ({"wild": {"symbol": "joker"}}, "wild: .*'joker'"),
        ({"version": "loose"}, "no loose version"),
        ({"versions": {"loose": [{"blnak": 1}, {}, {}]}}, "versions.loose: .*'blnak'"),
        ({"pays": pays({"star star star": [999, 2000]})}, "returns 100.00% at a bet of 2"),
        ({"jackpot": JACKPOT | {"line": "bar star bar"}}, "jackpot.line: .*'bar star bar'"),
        ({"jackpot": JACKPOT | {"start": 199}}, "jackpot.start: .*200 or more"),
        ({"jackpot": JACKPOT | {"ceiling": 299}}, "jackpot.ceiling"),
        ({"jackpot": JACKPOT | {"ceiling": 1680}}, "returns 100.00% at a bet of 2, with any jackpot"),
        ({"jackpot": JACKPOT | {"start": 1580, "ceiling": 1580}}, "returns 100.00% at a bet of 2"),
    ],
)
def test_a_mistake_is_refused_by_name(changes, complaint):
    with pytest.raises(RuleError, match=complaint) as refusal:
        check(machine(SMALL, **changes))
    assert refusal.value.key.partition(".")[0] in ("pays", *changes)


def test_a_draft_that_is_switched_off_may_return_anything():
    check(draft := machine(SMALL, enabled=False, pays=pays({"star star star": 5000})))
    assert odds.return_percent(draft, 1) == 500


@pytest.mark.parametrize("published", [BELLS, FLAG, DIAMONDS])
def test_a_strip_holds_each_stop_once_and_keeps_the_blanks_apart(published):
    for stops in machine(published).stops:
        laid = strip(stops)
        assert Counter(laid) == stops
        assert ("blank",) * 3 not in zip(laid, laid[1:] + laid, laid[2:] + laid, strict=False)


def test_the_return_counts_the_jackpots_start_and_share():
    built = machine(SMALL, jackpot=JACKPOT)
    assert odds.return_percent(built, 1) == 10 + 16
    assert odds.return_percent(built, 2) == 15 + 5 + 16
    assert built.win(("star",) * 3, 2).jackpot
    assert built.win(("star",) * 3, 2, for_jackpot=False)[2:] == (200, False)
    assert built.win(("star",) * 3, 1)[2:] == (100, False)


@pytest.mark.parametrize("ceiling", [320, 450, 1000])
def test_the_jackpot_pays_what_the_return_says_under_any_ceiling(ceiling):
    built, chance, fund, paid = machine(SMALL, jackpot=JACKPOT | {"ceiling": ceiling}), random.Random(1), 0, []
    for _ in range(4000):
        fund += jackpot.share(built.jackpot, 200, 0)[0] * (round(chance.expovariate(1 / 1000)))
        paid.append(jackpot.amount(built.jackpot, fund, 100))
        fund -= jackpot.from_fund(built.jackpot, fund, 100)
    assert 30_000 <= min(paid) <= max(paid) <= 100 * ceiling
    assert sum(paid) / len(paid) == pytest.approx(100 * float(odds.mean_jackpot(built)), rel=0.02)


@pytest.mark.parametrize(("percent", "stake"), [*product((0.1, 1.5, 3.33), (3, 25, 300))])
def test_no_part_of_a_cent_of_the_share_is_lost(percent, stake):
    fund = carried = 0
    for _ in range(10_000 // stake):
        cents, carried = jackpot.share(Jackpot("", 1, percent, 1), stake, carried)
        fund += cents
    assert fund == 10_000 // stake * stake * round(percent * 100) // 10_000


def test_one_win_is_counted_whatever_lesser_pays_it_beats():
    built = machine(SMALL, pays=pays({"bar any any": 5, "any star any": 1}))
    assert odds.ways(built, 1) == {(0, 1, 5, False): 2 * 10 * 10, (1, 1, 1, False): 8 * 1 * 10}


def test_a_jackpot_may_start_at_its_listed_pay_and_names_its_row():
    check(built := machine(SMALL, jackpot=JACKPOT | {"start": 200}))
    assert built.win(("star",) * 3, 2) == (0, 1, 200, True)
    assert odds.share_percent(machine(SMALL)) == 0


def test_with_no_jackpot_to_play_for_its_line_pays_as_listed():
    assert odds.outcomes(machine(SMALL, jackpot=JACKPOT), 2) == odds.outcomes(machine(SMALL), 2)


def test_another_version_changes_only_its_own_stops():
    built = machine(SMALL, versions={"loose": [{"blank": 2}, {}, {}]})
    assert odds.all_ways(built.as_version("loose")) == 5 * 10 * 10


def test_a_version_cannot_crowd_a_reel_with_symbols():
    full = {"star": 1, "bar": 1} | {f"s{each}": 9 for each in range(MAX_SYMBOLS - 2)}
    built = machine(SMALL, reels=[full, *SMALL["reels"][1:]], versions={"tight": [{"blank": 1}, {}, {}]})
    check(built)
    with pytest.raises(RuleError, match=f"reels: reel 1 has {MAX_SYMBOLS + 1} symbols"):
        check(built.as_version("tight"))
