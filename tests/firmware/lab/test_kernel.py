from collections import Counter
from itertools import chain, cycle, islice, permutations
from math import perm
from random import Random

import numba
import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from firmware.games.blackjack.engine import Move, Phase
from firmware.lab.chart import CARD_LIMITS, CODES, PAIR_ROWS, RESCUE_ROWS, TOTAL_ROWS, Chart, columns_for
from firmware.lab.count import SYSTEMS, parse_count
from firmware.lab.engine_batch import EngineBatch
from firmware.lab.experiment import Experiment, Gambler, Stakes, Strategy
from firmware.lab.indices import IndexPlay, Indices
from firmware.lab.kernel import shoe as kernel_shoe
from firmware.lab.kernel.batch import KernelBatch, KernelSetup
from firmware.lab.kernel.compiler import teach_numba
from firmware.lab.kernel.play import EARLY_SURRENDER_TURN, INSURANCE_TURN, decision_id
from firmware.lab.kernel.shoe import shuffle_up_to
from firmware.lab.kernel.tables import tables_for
from firmware.lab.ramp import parse_ramp
from firmware.lab.shapes import MOVES
from firmware.lab.strategies import find_strategy
from tests.firmware.lab.support import CLASSIC, VARIANTS, experiment, random_rules, results, rules_with


def new_batch(wanted):
    return KernelBatch(KernelSetup(wanted), np.random.SeedSequence(wanted.seed), wanted.rounds)


@pytest.fixture(scope="module")
def shuffle():
    """The kernel's shuffle, compiled on its own."""
    teach_numba()
    return numba.njit(lambda table, shoe, wanted: shuffle_up_to(table, shoe, wanted))


class Shadow(EngineBatch):
    """The engine, dealt the cards that the kernel has just used from one of its shoes."""

    def __init__(self, wanted, shoe, shared=None):
        super().__init__(wanted, np.random.SeedSequence(0))
        self.kernel_shoe, self.kinds = shoe, list(map(tables_for(wanted.rules).kind, range(52)))
        if shared:
            self.tallies = shared.tallies

    def shuffle(self, cards):
        """Sorting stands for shuffling: _draw brings each card to the top as it is needed."""
        cards.sort()

    def _draw(self):
        if not self._shoe.cards:
            self._shoe._shuffle_discards(self.shuffle)
        cards, wanted = self._shoe.cards, int(self.kernel_shoe["cards"][len(self._drawn)])
        # Fails if the kernel dealt a card that the engine's shoe no longer holds.
        cards.append(cards.pop([self.kinds[card] for card in cards].index(wanted)))
        return super()._draw()

    def pick(self, allowed, situation):
        offers = {Phase.INSURANCE: INSURANCE_TURN, Phase.EARLY_SURRENDER: EARLY_SURRENDER_TURN}
        when = decision_id(len(self._drawn), situation.seat_index, offers.get(situation.phase, situation.hand_index))
        shoe = self.kernel_shoe
        with np.errstate(over="ignore"):
            choice = kernel_shoe.random_choice(shoe["choice_key"], shoe["rounds"] - 1, when, len(allowed))
        return sorted(allowed, key=list(Move).index)[choice]


def check_round_by_round(wanted):
    game = new_batch(wanted)
    first = Shadow(wanted, game.shoes[0])
    shadows = [first, *(Shadow(wanted, shoe, first) for shoe in game.shoes[1:])]
    for shadow in islice(chain([first] * game.rounds_at_one_shoe, cycle(shadows)), wanted.rounds):
        game.play(1)
        shadow.play(1)
        assert len(shadow._drawn) == shadow.kernel_shoe["dealt"]
        assert shadow.sums.tobytes() == game.sums.tobytes()
    if wanted.stakes.bankroll:
        for field in ("funds", "sessions", "ruins"):
            assert game.total(field).tolist() == sum(shadow.total(field) for shadow in shadows).tolist()
        assert set(game.total("sessions")) == {wanted.rounds // wanted.stakes.session}
    at_once = new_batch(wanted)
    at_once.play(wanted.rounds)
    assert at_once.sums.tobytes() == game.sums.tobytes()


@pytest.mark.parametrize("variant", VARIANTS)
def test_one_seat_agrees_with_the_engine(variant):
    check_round_by_round(experiment(VARIANTS[variant], rounds=2000))


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_full_table_agrees_with_the_engine(variant):
    seats = ["basic martingale", "random", "dealer paroli", "never-bust", "basic ramp", "random paroli"]
    seats.append("hi-lo ramp" if variant == "classic" else "basic")
    check_round_by_round(experiment(VARIANTS[variant], seats, rounds=400, bankroll=4000, session=50))


@pytest.mark.parametrize("seat", ["basic", "hi-lo ramp"])
def test_a_lone_seat_with_a_bankroll_agrees_with_the_engine_at_every_shoe(seat):
    wanted = experiment(seats=[seat], rounds=2530, bankroll=4000, session=100, ramp=parse_ramp("0,1@-1,3@2"))
    assert new_batch(wanted).rounds_at_one_shoe == 100
    check_round_by_round(wanted)


def random_chart(rules, chance):
    def cell(row):
        codes = ["S", "Rs"] if row in RESCUE_ROWS else [*CODES, "H", "H", *["P"] * 8 * (row in PAIR_ROWS)]
        return chance.choice(codes) + chance.choice([*CARD_LIMITS, *[""] * 12])

    columns = columns_for(rules)
    return Chart(columns, {row: tuple(cell(row) for _ in columns) for row in (*TOTAL_ROWS, *PAIR_ROWS, *RESCUE_ROWS)})


def random_indices(rules, chance):
    def play():
        row = chance.choice(TOTAL_ROWS + PAIR_ROWS)
        moves = chance.sample([move for move in MOVES if move != "split" or row in PAIR_ROWS], 2)
        return IndexPlay(row, chance.choice(columns_for(rules)), chance.randint(-3, 3), *moves)

    return Indices(tuple(play() for _ in range(200)), chance.randint(-15, 15) / 10)


@settings(max_examples=30, deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck))
@given(random_rules(), st.sampled_from([1, 1, 2, 3, 7]), st.integers(0, 2**32), st.sampled_from([None, None, 2500]))
def test_random_rules_and_charts_agree_with_the_engine(rules, seats, seed, bankroll):
    chance = Random(seed)
    count = chance.choice([*SYSTEMS.values(), parse_count("-1,.5,1,1,1.5,1,.5,0,-.5,-1")])
    one, two = random_chart(rules, chance), random_chart(rules, chance)
    counting = Strategy("counting", one, random_indices(rules, chance), count)
    strategies = [Strategy("one", one), Strategy("two", two), Strategy("random"), counting, counting]
    bettings = ["flat", "flat", "ramp", "ramp", "martingale", "paroli"]
    players = tuple(Gambler(chance.choice(strategies), chance.choice(bettings)) for _ in range(seats))
    stakes = Stakes(700, 9900, bankroll, 40, parse_ramp("0,1@-1,3,9"))
    check_round_by_round(Experiment(rules, players, 500 // seats, seed, stakes))


@pytest.mark.parametrize(
    ("changes", "tags"),
    [
        ("early_surrender=true charlie=5 decks=2", "ko"),
        ("early_surrender=true dealer_peeks=false charlie=6 decks=1 cut_card=52", "zen"),
        ("late_surrender=true decks=8 cut_card=100%", "-4,3.5,4,4,4,4,4,4,-4,-4"),
    ],
)
@pytest.mark.parametrize("others", [(), ("random", "dealer")])
def test_a_counter_agrees_with_the_engine_under_the_rarer_rules(changes, tags, others):
    rules, chance = rules_with(changes), Random(1)
    counter = Strategy("counter", random_chart(rules, chance), random_indices(rules, chance), parse_count(tags))
    players = (*(Gambler(find_strategy(name, rules)) for name in others), Gambler(counter, "ramp"))
    check_round_by_round(Experiment(rules, players, 900 // len(players), 1))


def test_a_flat_game_agrees_with_the_engine_on_early_surrender():
    rules = rules_with("early_surrender=true charlie=5")
    check_round_by_round(Experiment(rules, (Gambler(Strategy("any", random_chart(rules, Random(2)))),), 900, 1))


@pytest.mark.parametrize("cut", [0, 40])
def test_a_lone_seat_is_dealt_the_same_cards_however_its_rounds_turn_out(cut):
    """The engine takes the kernel's cards on trust, so it would not notice splits being shuffled away."""
    rules = rules_with(f"cut_card={cut}")
    fast, plain = (new_batch(experiment(rules, [seat])) for seat in ("basic", "basic paroli"))
    fast.play(500 * len(fast.shoes))
    plain.play(500)
    assert (len(fast.shoes) > 1, len(plain.shoes)) == (True, 1)
    assert fast.shoes["cards"][0].tolist() == plain.shoes["cards"][0].tolist()


def test_seven_seats_can_use_more_than_a_whole_deck():
    rules = rules_with("decks=1 cut_card=52 resplit_aces=true hit_split_aces=true")
    rows = {row: ("P" if row in PAIR_ROWS else "H",) * 10 for row in (*TOTAL_ROWS, *PAIR_ROWS)}
    greedy = Gambler(Strategy("greedy", Chart(columns_for(rules), rows)))
    wanted = Experiment(rules, (greedy,) * 7, 300, 2, by_count=True)
    check_round_by_round(wanted)
    game, longest = new_batch(wanted), 0
    for _ in range(wanted.rounds):
        start = game.shoes["dealt"][0] if game.shoes["dealt"][0] < 52 else 0
        game.play(1)
        longest = max(longest, game.shoes["dealt"][0] - start)
    assert longest > 52


def test_the_generator_is_numpys_sfc64():
    generator = np.random.SFC64(7)
    state = generator.state["state"]["state"]
    for expected in generator.random_raw(100):
        with np.errstate(over="ignore"):
            bits, *state = kernel_shoe.sfc64(*map(np.uint64, state))
        assert bits == expected


@pytest.mark.parametrize("left", [416, 312, 53, 6, 3])
def test_every_way_that_the_next_cards_can_fall_has_the_same_number_of_words(shuffle, left):
    setup = KernelSetup(experiment(seats=["dealer"]))
    shoe = KernelBatch(setup, np.random.SeedSequence(3), 1).shoes[0]

    def placed(word):
        """None if the shuffle draws another word in place of this one."""
        shoe["cards"], shoe["ready"], shoe["end"] = np.arange(len(shoe["cards"])), 0, left
        shoe["generator"] = np.array([word, 0, 0, 0], np.uint64)
        shuffle(setup.table, shoe, 1)
        return tuple(shoe["cards"]) if shoe["generator"][3] == 1 else None

    ways = perm(left, min(left, kernel_shoe.CARDS_PER_WORD))
    seen = set()
    for way in Random(1).sample(range(ways), 6):
        first, last = -(-way * 2**64 // ways), -(-(way + 1) * 2**64 // ways) - 1
        # Only a way's first word can be rejected.
        assert placed(first) in (None, placed(last))
        assert placed(first + 1) == placed(last) not in {None, *seen}
        assert last - first + (placed(first) is not None) == 2**64 // ways
        seen.add(placed(last))


def shuffled(shuffle, size, stops, times):
    setup = KernelSetup(experiment(seats=["dealer"]))
    shoe = KernelBatch(setup, np.random.SeedSequence(3), 1).shoes[0]
    cards, in_order = shoe["cards"][:size], np.arange(size)
    for _ in range(times):
        cards[:], shoe["ready"], shoe["end"] = in_order, 0, size
        for stop in stops:
            shuffle(setup.table, shoe, stop)
        yield cards.copy()


def looks_even(counts, freedom):
    chi_squared = ((counts - counts.mean()) ** 2 / counts.mean()).sum()
    return abs(chi_squared - freedom) < 4 * (2 * freedom) ** 0.5


@pytest.mark.parametrize("stops", [(5,), (1, 3, 9)])
def test_every_order_of_five_cards_is_as_likely(shuffle, stops):
    orders = Counter(tuple(cards.tolist()) for cards in shuffled(shuffle, 5, stops, 36_000))
    assert looks_even(np.array([orders[order] for order in permutations(range(5))]), 119)


def test_every_card_is_as_likely_in_every_place(shuffle):
    counts = np.zeros((52, 52))
    for cards in shuffled(shuffle, 52, (10, 52), 30_000):
        counts[np.arange(52), cards] += 1
    assert looks_even(counts, 52 * 51)


def test_classic_with_its_cut_card():
    (played,) = results(experiment(rounds=60_000_000))
    assert played.house_edge_percent == pytest.approx(0.425, abs=3 * played.standard_error_percent)
    assert played.sd_per_round == pytest.approx(1.154, abs=0.001)


def test_results_by_true_count():
    (played,) = results(experiment(rounds=20_000_000, by_count=True))
    rows = {row.true_count: row for row in played.by_count}
    shares, edges = (12.4, 18.9, 26.6, 11.8, 6.5, 3.7, 2.1), (-1.10, -0.62, -0.18, 0.38, 0.84, 1.32, 1.71)
    for count, share, edge in zip(range(-2, 5), shares, edges, strict=True):
        assert rows[count].share_percent == pytest.approx(share, abs=0.3)
        assert -rows[count].house_edge_percent == pytest.approx(edge, abs=0.05 + 3 * rows[count].standard_error_percent)


def test_counting_with_a_ramp_beats_the_house_unless_it_shuffles_every_round():
    (deep,) = results(experiment(CLASSIC, ["hi-lo ramp"], 3_000_000))
    assert deep.house_edge_percent < -deep.margin_95_percent
    (fresh,) = results(experiment(rules_with("cut_card=0"), ["hi-lo ramp"], 10_000))
    assert fresh.bet_cents == 500 * 10_000  # the bet never sees the cards of its own round
