"""A table that the cabinet's own engine deals. It is slow, but a user's Python class can sit at it."""

from collections.abc import Sequence
from random import Random
from types import SimpleNamespace

import numpy as np

from firmware.games.blackjack.cards import Card, count, value
from firmware.games.blackjack.engine import Move, Phase, Round, deal
from firmware.games.blackjack.shoe import Shoe
from firmware.lab.count import COUNTS, HIGHEST_COUNT, within
from firmware.lab.experiment import Experiment
from firmware.lab.kernel.betting import new_seats, place_bet, settle, tally
from firmware.lab.kernel.layout import SUMS, Record
from firmware.lab.program import TableView, Turn, UserStrategy


class EngineBatch:
    """One batch of an experiment, dealt by the engine."""

    def __init__(self, experiment: Experiment, seeds: np.random.SeedSequence) -> None:
        self._rules, self._stakes, self._keeps_count = experiment.rules, experiment.stakes, experiment.keeps_count
        self._tags, self._counter = (0, *experiment.count.tags), experiment.shoe_count
        self._players = experiment.players
        self._charts = [player.strategy.charts() for player in self._players]
        self._programs = [UserStrategy(code) if (code := each.strategy.program) else None for each in self._players]
        self._generator = np.random.default_rng(seeds)
        self._random = Random(self._generator.bytes(32))
        self._shoe = Shoe(self._rules)
        self._drawn: list[int] = []  # the values dealt since the shuffle
        self._running: float = 0
        self._last_nets = [0] * len(self._players)
        self.seats = list(map(_plain, new_seats(experiment)))
        self.tallies = [list(map(_plain, np.zeros(len(COUNTS), SUMS))) for _ in self.seats]

    @property
    def sums(self) -> Record:
        return np.array([[tuple(vars(each).values()) for each in by_count] for by_count in self.tallies], SUMS)

    def total(self, field: str) -> Record:
        """Each player's value of one of a seat's fields."""
        return np.array([getattr(seat, field) for seat in self.seats])

    def play(self, rounds: int) -> None:
        for _ in range(rounds):
            if self._shoe.start_round(self.shuffle):
                self._drawn, self._running = [], 0
            place = HIGHEST_COUNT + (self._count_in_tenths(()) // 10 if self._keeps_count else 0)
            for index, (seat, player, program) in enumerate(
                zip(self.seats, self._players, self._programs, strict=True)
            ):
                place_bet(seat, place)
                if program and player.betting == "own":
                    seat.bet = min(program.decide_bet(self._table_view(index)), seat.funds - seat.funds % 100)
            dealt = deal(self._rules, [int(seat.bet) for seat in self.seats], self._draw)
            while dealt.phase is not Phase.OVER:
                dealt.play(self._decide(dealt), self._draw)
            self._last_nets = [dealt.net(seat) for seat in dealt.seats]
            for seat, by_count, net in zip(self.seats, self.tallies, self._last_nets, strict=True):
                tally(by_count[place], int(seat.bet), net, 1)
                settle(seat, net)

    def shuffle(self, cards: list[Card]) -> None:
        cards[:] = self._generator.permutation(cards).tolist()

    def pick(self, allowed: tuple[Move, ...], situation: Round) -> Move:
        return self._random.choice(allowed)

    def _draw(self) -> Card:
        card = self._shoe.draw(self.shuffle)
        self._drawn.append(value(card))
        self._running += self._tags[value(card)]
        return card

    def _running_without(self, face_down: Sequence[Card]) -> float:
        return self._running - sum(self._tags[value(card)] for card in face_down)

    def _count_in_tenths(self, face_down: Sequence[Card]) -> int:
        seen = len(self._drawn) - len(face_down)
        if self._shoe.ran_out or seen == self._rules.shoe_size:
            return 0
        tenths = int(self._counter.tenths(self._running_without(face_down), seen))
        return within(range(10 * COUNTS[0], 10 * COUNTS[-1] + 1), tenths)

    def _decide(self, situation: Round) -> Move:
        index = situation.seat_index
        spare = self.seats[index].funds - situation.seat.wagered
        allowed = tuple(move for move in situation.moves() if situation.cost(move) <= spare)
        if len(allowed) == 1:
            return allowed[0]
        face_down = situation.dealer[len(situation.dealer_showing) :]
        strategy, charts, tenths = self._players[index].strategy, self._charts[index], self._count_in_tenths(face_down)
        if not charts:
            program = self._programs[index]
            return (
                program.decide(self._turn(situation, allowed, face_down)) if program else self.pick(allowed, situation)
            )
        insurance = strategy.indices.insurance
        if Move.INSURE in allowed and insurance is not None and tenths / 10 >= insurance:
            return Move.INSURE
        return charts[HIGHEST_COUNT + tenths // 10 if strategy.indices.plays else 0].best_move(situation, allowed)

    def _table_view(self, index: int) -> TableView:
        seat, stakes = self.seats[index], self._stakes
        return TableView(
            min_bet=stakes.bet // 100,
            max_bet=stakes.max_bet // 100,
            bankroll=stakes.bankroll and seat.funds / 100,
            last_net=None if seat.session_left == stakes.session else self._last_nets[index] / 100,
            true_count=within(self._counter.reported, self._count_in_tenths(()) // 10),
            running_count=self._counter.start + self._running,
            seen=tuple(self._drawn),
            cards_left=len(self._shoe.cards),
            random=self._random,
        )

    def _turn(self, situation: Round, allowed: tuple[Move, ...], face_down: Sequence[Card]) -> Turn:
        hand, seen = situation.hand, self._drawn[:]
        if face_down:
            del seen[len(seen) - len(self._shoe.on_table) + 2 * len(situation.seats) + 1]
        cards, dealer = (tuple(map(value, each)) for each in (hand.cards, situation.dealer_showing))
        total, soft = count(hand.cards)
        return Turn(
            cards,
            total,
            soft,
            dealer,
            allowed,
            hand.split,
            hand.doubled,
            within(self._counter.reported, self._count_in_tenths(face_down) // 10),
            tuple(seen),
            self._random,
            self._counter.start + self._running_without(face_down),
        )


def _plain(record: Record) -> SimpleNamespace:
    """One of the kernel's records as an ordinary object, which its functions work on far faster in Python."""
    return SimpleNamespace(**dict(zip(record.dtype.names, record.item(), strict=True)))
