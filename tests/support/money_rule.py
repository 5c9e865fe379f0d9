"""The money rule, worked out again from docs/coins.md. It shares no code with the cabinet. Amounts are cents."""

from dataclasses import dataclass
from math import inf

# A restart may forget the last minute of the pool's refilling, and what a stalled or failing card held up.
FORGOTTEN_SECONDS = 70


class BrokenPromiseError(AssertionError):
    pass


def promise(kept, broken):
    if not kept:
        raise BrokenPromiseError(broken)


def limit(setting):
    return inf if setting == "none" else setting


@dataclass
class Pool:
    """The least and the most that the pool can be short of full, in coins."""

    least_spent: float = 0.0
    most_spent: float = 0.0
    at: float = 0.0
    starts: int = 1

    def refill(self, now, starts, per_hour):
        seconds = now - self.at
        surely = max(0.0, seconds - FORGOTTEN_SECONDS * (1 + starts - self.starts))
        self.least_spent = max(0.0, self.least_spent - seconds * per_hour / 3600)
        self.most_spent = max(0.0, self.most_spent - surely * per_hour / 3600)
        self.at, self.starts = now, starts

    def spend(self, coins):
        self.least_spent += coins
        self.most_spent += coins

    def holds(self, money):
        """At least, and at most."""
        if money.gift_pool == "none":
            return inf, inf
        return tuple(max(0, int(money.gift_pool - spent + 1e-6)) for spent in (self.most_spent, self.least_spent))


@dataclass
class Stay:
    """One visitor's money. A stake counts as part of its balance until the round ends."""

    credit: int = 0
    play_money: int = 0
    transferred: int = 0  # above 0 for as long as free play lasts
    staked: int = 0
    goodwill: int = 0
    in_tournament: bool = False  # free play that wins no prize, and that no coin ends
    terms: object = None

    @property
    def is_free(self):
        return self.transferred > 0

    def prizes(self, pool):
        """The least and the most coins that free play can have won so far."""
        money = self.terms.money
        won = 0 if self.in_tournament else max(0, self.play_money - self.transferred) // money.coin_value
        return tuple(min(won, limit(money.prize_cap), held) for held in pool.holds(money))

    def transfer(self, cents, in_tournament):
        promise(not self.in_tournament, "an entrant got more than the stack")
        if in_tournament and not self.is_free:
            self.in_tournament = True
        else:
            promise(not self.credit, "play money joined credit")
            promise(not self.terms.money.cash, "cash mode gave play money")
        self.play_money += cents
        self.transferred += cents

    def give_credit(self, cents):
        """The attendant's, or with a minus its undoing."""
        self.credit += cents
        self.goodwill += cents
        promise(self.goodwill >= 0, "more credit was undone than this visit was given")
        promise(self.credit >= 0, "a credit was undone that had been played")

    def end_round(self, wagered, net):
        promise(wagered <= (self.play_money if self.is_free else self.credit), "a stake mixed the two kinds of money")
        self.staked -= wagered
        if self.is_free:
            self.play_money += net
        else:
            self.credit += net

    def end_free_play(self, prize, pool):
        least, most = self.prizes(pool)
        promise(prize <= most, "a prize was more than the winnings, the cap or the pool")
        promise(prize >= least, "a prize was less than the rule says")
        if self.terms.money.gift_pool != "none":
            pool.spend(prize)
        self.credit += prize * self.terms.money.coin_value
        self.play_money = self.transferred = 0


def slots_net(slots, reels, in_coin_play):
    triple, faces = slots.triple, slots.symbols
    pairs, misses = 3 * faces * (faces - 1), faces * (faces - 1) * (faces - 2)
    if in_coin_play and faces * triple + pairs * slots.pair >= misses * slots.stake:
        triple = slots.coin_triple
    return {1: triple, 2: slots.pair, 3: -slots.stake}[len(set(reels))]
