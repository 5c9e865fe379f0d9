import re
from pathlib import Path

import pytest

from firmware.errors import UsageError
from firmware.lab.experiment import Experiment, Gambler, Stakes, Strategy
from firmware.lab.pool import local_pool
from firmware.lab.program import read_program
from firmware.lab.program_chart import chart_of
from firmware.lab.ramp import parse_ramp
from firmware.lab.strategies import find_strategy
from tests.firmware.lab.commands import answer, lab
from tests.firmware.lab.support import CLASSIC, experiment, results, rules_with

LIKE_THE_DEALER = """
class Mimic:
    def decide(self, turn):
        return "hit" if turn.total < 17 and turn.seen else "stand"
"""


@pytest.fixture
def program(tmp_path):
    def save(source):
        (tmp_path / "mine.py").write_text(source)
        return str(tmp_path / "mine.py")

    return save


def test_a_class_plays_as_the_same_built_in_strategy_does(program):
    name = program(LIKE_THE_DEALER)
    mine, _ = results(experiment(seats=[name, name], rounds=2000))
    built_in, _ = results(experiment(seats=["dealer", name], rounds=2000))
    assert (mine.net_cents, mine.win_percent) == (built_in.net_cents, built_in.win_percent)
    assert mine.win_percent == pytest.approx(41, abs=4)


def test_the_manuals_example_gives_one_result_in_any_number_of_processes(program):
    manual = (Path(__file__).parents[3] / "docs" / "counting.md").read_text(encoding="utf-8")
    name = program(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])
    wanted = experiment(seats=[f"{name} own"], rounds=6000)
    with local_pool(2, processes=True) as pool:
        assert results(wanted, pool) == results(wanted)


def test_a_turn_shows_every_card_but_the_hole_card(program, capsys):
    source = """
class Watcher:
    def decide(self, turn):
        assert sorted(turn.seen) == sorted(turn.cards + turn.dealer), turn
        print("looked")
        return "hit" if "hit" in turn.allowed else "decline"
"""
    results(experiment(rules_with("cut_card=0"), [program(source)], 200))
    printed = capsys.readouterr()
    assert ("looked" in printed.err, printed.out) == (True, "")


def test_a_class_can_be_chosen_by_name(program):
    name = program(LIKE_THE_DEALER + "class Broken:\n    def decide(self, turn): pass\n")
    assert results(experiment(seats=[f"{name}:Mimic"], rounds=10))[0].rounds == 10
    with pytest.raises(UsageError, match=r"mine\.py:Mimic or .*mine\.py:Broken"):
        experiment(seats=[name])


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = (", "line 1: SyntaxError"),
        ("\nimport no_such_module", "line 2: ModuleNotFoundError"),
        ("raise SystemExit", "line 1: SystemExit"),
        ("x = 1", "has no strategy in it"),
        ("class A:\n    def decide(self, turn):\n        return 1 / 0", "line 3: ZeroDivisionError"),
        ("class A:\n    def decide(self, turn):\n        return 'split'", "returned 'split'.*turn.allowed"),
        ("class A:\n    def decide(self, turn):\n        pass", "returned 'None'"),
    ],
)
def test_a_fault_in_a_class_is_reported_with_its_place(program, source, message):
    with pytest.raises(UsageError, match=message):
        results(experiment(seats=[program(source)], rounds=50))


BY_THE_COUNT = """
class Wonger:
    def decide_bet(self, table):
        assert table.cards_left + len(table.seen) == 312
        assert table.running_count == sum((2 <= card <= 6) - (card in (1, 10)) for card in table.seen)
        return table.min_bet * min(max(table.true_count, 0), 2)
"""


def test_a_class_that_only_bets_plays_basic_strategy_as_a_ramp_would(program):
    name = program(BY_THE_COUNT)
    mine, _ = results(experiment(seats=[f"{name} own", name], rounds=1500))
    ramped, _ = results(experiment(seats=["basic ramp", name], rounds=1500, ramp=parse_ramp("0,1@1,2")))
    assert (mine.net_cents, mine.bet_cents) == (ramped.net_cents, ramped.bet_cents)
    assert 0 < mine.sat_out_percent < 100


def test_a_class_sees_its_last_result_and_bets_no_more_than_it_has(program):
    source = """
class Doubler:
    def decide_bet(self, table):
        if table.last_net is None:
            assert table.bankroll == 60
        if table.last_net is None or table.last_net > 0 or table.bankroll - table.last_net != self.had:
            self.bet = table.min_bet
        elif table.last_net < 0:
            self.bet = min(2 * self.bet, table.max_bet)
        self.had = table.bankroll
        return self.bet
"""
    name, stakes = program(source), {"rounds": 600, "bankroll": 6000, "session": 30}
    mine, _ = results(experiment(seats=[f"{name} own", name], **stakes))
    built_in, _ = results(experiment(seats=["basic martingale", name], **stakes))
    assert (mine.bet_cents, mine.risk_of_ruin_percent) == (built_in.bet_cents, built_in.risk_of_ruin_percent)
    assert mine.risk_of_ruin_percent > 0


@pytest.mark.parametrize("bet", ["4", "101", "7.5", "-5", "None", "'10'", "True", "float('nan')", "10**5000"])
def test_a_bet_that_the_table_does_not_take_is_refused(program, bet):
    name = program(f"class A:\n    def decide_bet(self, table):\n        return {bet}")
    with pytest.raises(UsageError, match="whole dollars from 5 to 100, or 0"):
        results(experiment(seats=[f"{name} own"], rounds=1))


def deciding(expression, setup=""):
    return f"{setup}\nclass Mine:\n    def decide(self, turn):\n        return {expression}\n"


def test_a_class_that_only_hits_or_stands_is_a_chart_with_an_exact_edge(program):
    name = program(deciding("'hit' if turn.total < 17 else 'Stand'"))
    (mine,), (dealer,) = (
        answer(f"run --strategy {each} --seed 1 --rule cut_card=0")["seats"] for each in (name, "dealer")
    )
    exact = mine["exact_house_edge_percent"]
    assert mine == dealer | {"strategy": name, "exact_house_edge_percent": exact}
    assert exact == pytest.approx(dealer["house_edge_percent"], abs=3 * dealer["standard_error_percent"])
    assert answer(f"solve --compare {name}")["comparison"]["house_edge_percent"] == exact


WANTS = """next(move for move, wanted in (
            ("surrender", (turn.total == 16 or turn.doubled) and turn.dealer[0] == 10),
            ("split", turn.soft or turn.total in (4, 16)),
            ("double", turn.total in (10, 11)),
            ("hit", turn.total < 13 + sum(turn.dealer) % 4),
            ("stand", True),
            ("decline", True),
        ) if wanted and move in turn.allowed)"""


@pytest.mark.parametrize(
    ("rules", "expression"),
    [
        (rules_with("early_surrender=true charlie=5 resplit_aces=true"), WANTS),
        (rules_with("split_to_hands=2", "spanish-21"), WANTS),
        (rules_with("", "double-exposure"), "'hit' if turn.total <= sum(turn.dealer) else 'stand'"),
        (CLASSIC, "'hit' if turn.total < (15 if len(turn.cards) > 3 else 12) else 'stand'"),
    ],
)
def test_the_chart_of_a_class_plays_every_round_as_the_class_does(program, rules, expression):
    code = read_program(Path(program(deciding(expression))), "")
    itself = Gambler(Strategy("mine", program=code))
    charted = Gambler(Strategy("mine", chart_of(code, rules)))
    stakes = Stakes(bankroll=2000, session=20)
    one, other = (results(Experiment(rules, (seat, itself), 3000, 1, stakes))[0] for seat in (itself, charted))
    assert one == other


@pytest.mark.parametrize(
    ("source", "why"),
    [
        (deciding("'hit' if turn.total < 12 + turn.true_count else 'stand'"), "reads turn.true_count"),
        (deciding("'hit' if getattr(turn, 'seen', 0) and turn.total < 12 else 'stand'"), "reads turn.seen"),
        (deciding("'hit' if random.random() < 1e-12 else 'stand'", "import random"), "uses chance"),
        (deciding("asked.append(1) or 'stand'", "asked = []"), "remembers"),
        (deciding("setattr(self, 'asked', 1) or 'stand'"), "remembers"),
        (deciding("asked.append(1) or 'stand'").replace("turn)", "turn, asked=[])"), "remembers"),
        (deciding("print(1) or 'stand'"), "prints"),
        (deciding("'insure' if 'insure' in turn.allowed else 'stand'"), "insures"),
        (deciding("'hit' if turn.cards == (7, 5) else 'stand'"), "no one cell says how it plays hard 12"),
        (deciding("'hit' if turn.total < 9 or turn.cards[:4] == (2, 3, 2, 5) else 'stand'"), "hard 12"),
    ],
)
def test_a_class_that_is_no_chart_is_left_to_the_engine(program, source, why):
    name = program(source)
    assert find_strategy(name, CLASSIC).chart is None
    with pytest.raises(UsageError, match=why) as refusal:
        lab(f"solve --compare {name}")
    assert answer(f"{str(refusal.value).split('`')[1]} --rounds 20 --workers 1")["rounds"] == 20
