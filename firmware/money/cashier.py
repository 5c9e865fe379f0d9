"""Every change to a visitor's money, made to the purse, the ledger and the visit's record at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

from msgspec import Struct, field
from msgspec.structs import replace

from firmware.config.schema import MoneySettings
from firmware.money.ledger import Account, Count, Ledger, Movement, RoundRecord
from firmware.money.payouts import PayoutBook
from firmware.money.pool import Pool
from firmware.money.purse import PrizeTerms, Purse
from firmware.money.records import Ending, Mode, PayoutRecord, StepKind, VisitRecord, VisitStep

# A restart forgets at most this much of the running time that refills the pool.
POOL_SAVE_SECONDS = 60


class Accounts(Struct):
    """The money's part of the saved state, beyond the meters."""

    purse: Purse = Purse()
    pool: Pool = field(default_factory=Pool)
    visit: VisitRecord = field(default_factory=lambda: VisitRecord(1))  # the one in progress, or the next
    payouts: list[PayoutRecord] = field(default_factory=list)
    credit_lost: int = 0  # cents of the attendant's credit that this visit has played away


class Receipt(Struct, frozen=True):
    """What a Leave came to."""

    visit: int
    bankk: int
    balance: int
    coins: int
    coin_value: int
    given_back: int  # of the balance, to the Bankk
    over_pool: int  # coins that the pool could not pay
    over_cap: int  # coins that it could, but for the prize cap
    change: int  # less than a coin
    keeps_change: bool
    mode: Mode | None = None


class Cashier:
    """The visitor's money, under the settings of the visit in progress."""

    def __init__(self, accounts: Accounts, ledger: Ledger, settings: MoneySettings, now: float) -> None:
        self.settings = settings
        self.payouts = PayoutBook(accounts.payouts, ledger)
        self._accounts, self._ledger = accounts, ledger
        self._regained_at = now

    @property
    def purse(self) -> Purse:
        return self._accounts.purse

    @property
    def visit(self) -> VisitRecord:
        return self._accounts.visit

    @property
    def bankk(self) -> int:
        """The play money that has not been transferred."""
        return self._ledger.meters.balance(Account.BANKK)

    @property
    def pool(self) -> int | None:
        """The coins in it, or None where there is none."""
        size = self.settings.gift_pool
        return None if self.settings.cash or size == "none" else self._accounts.pool.coins(size)

    @property
    def prize_terms(self) -> PrizeTerms:
        if self.purse.for_fun:
            return PrizeTerms(self.settings.coin_value, limit=0)
        limits = [limit for limit in (self.settings.prize_cap, self.pool) if isinstance(limit, int)]
        return PrizeTerms(self.settings.coin_value, min(limits, default=None))

    @property
    def coins_due(self) -> int:
        """What Leave would pay now."""
        return self.purse.coins_due(self.prize_terms)

    @property
    def has_credit(self) -> bool:
        """Whether money of the visitor's own is in the game, which keeps free play from beginning."""
        purse = self.purse
        return bool(purse.waiting if purse.mode is Mode.FREE else purse.balance or purse.staked)

    @property
    def wake_at(self) -> float:
        """When `tick` will next change the pool."""
        pool, per_hour = self._accounts.pool, self.settings.gift_per_hour
        if not (pool.spent and per_hour):
            return inf
        return self._regained_at + min(POOL_SAVE_SECONDS, pool.seconds_to_next_coin(per_hour))

    def tick(self, now: float) -> None:
        """Refills the pool. `now` is time spent running, which no change of the clock moves."""
        if self.wake_at == inf:
            self._regained_at = now
        elif now >= self.wake_at:
            seconds = int(now - self._regained_at + 1e-6)
            self._accounts.pool.regain(seconds, self.settings.gift_per_hour)
            self._regained_at += seconds

    def take_coin(self, cents: int) -> None:
        self._ledger.meters.add(Count.COINS_IN, 1)
        self.visit.coins_in += 1
        self._pay_in(StepKind.COIN, Movement.COIN_IN, cents)

    def credit(self, coins: int) -> None:
        """Gives the attendant's goodwill. It plays as coins do, but it is not in the cash box."""
        cents = coins * self.settings.coin_value
        self.visit.credited += cents
        self._pay_in(StepKind.CREDIT, Movement.CREDIT, cents)

    def can_take_back(self, coins: int) -> bool:
        """Whether that much of this visit's goodwill is still there, with no round riding on it."""
        purse, cents = self.purse, coins * self.settings.coin_value
        if cents > self.visit.credited - self._accounts.credit_lost:
            return False
        if purse.mode is Mode.FREE:
            return cents <= purse.waiting
        return cents <= purse.balance and not purse.staked

    def take_back_credit(self, coins: int) -> None:
        """Reverses `credit`. If that ended free play, the prize stays as credit and the play money stays gone."""
        assert self.can_take_back(coins)
        cents = coins * self.settings.coin_value
        self.visit.credited -= cents
        self._pay_in(StepKind.CREDIT_UNDONE, Movement.CREDIT_UNDONE, -cents)

    def begin_free_play(self, gift: int) -> None:
        """Puts a gift of play money in the Bankk."""
        assert self.purse.mode is not Mode.FREE
        assert not self.has_credit
        self._empty_bankk()
        self._ledger.move(Movement.GIFT, gift)
        self._accounts.purse = Purse(Mode.FREE)

    def begin_play_for_fun(self, stack: int) -> None:
        """Begins a visit with a stack of play money that can win no prize. Change on a cash meter waits beside it."""
        assert self.purse.mode is None
        self._ledger.move(Movement.GIFT, stack)
        self._accounts.purse = Purse(Mode.FREE, waiting=self.purse.balance, for_fun=True)
        self.transfer(stack)

    def transfer(self, cents: int) -> None:
        purse = self.purse
        assert purse.mode is Mode.FREE, "play money never joins credit"
        self.visit.transferred += cents
        with self._step(StepKind.TRANSFER):
            after = replace(purse, balance=purse.balance + cents, transferred=purse.transferred + cents)
            self._move(Movement.TRANSFER, cents, after)

    def end_free_play(self) -> int:
        """Turns the prize so far, and whatever waits, into credit. The play money goes. Returns the prize."""
        assert self.purse.mode is Mode.FREE
        assert not self.purse.staked
        if not (self.purse.balance or self.purse.waiting):
            return self._award_prize()
        with self._step(StepKind.PRIZE):
            return self._award_prize()

    def stake(self, cents: int) -> None:
        """Opens a round, or adds to the open one."""
        purse = self.purse
        if cents:
            mode = purse.mode or Mode.COINS  # change on a cash meter belongs to whoever plays it
            after = replace(purse, mode=mode, balance=purse.balance - cents, staked=purse.staked + cents)
            self._move(Movement.STAKE, cents, after)

    def settle(self, record: RoundRecord) -> None:
        """Ends the round, and pays what comes back."""
        purse, returned = self.purse, record.wagered + record.net
        assert (record.number, record.wagered) == (self.next_round, purse.staked)
        self._ledger.meters.add(Count.ROUNDS, 1)
        self._ledger.journal.rounds.append(record)
        self.visit.rounds += 1
        self.visit.net += record.net
        with self._step(StepKind.ROUND, record.number):
            self._move(Movement.WIN, returned, replace(purse, balance=purse.balance + returned, staked=0))
        if purse.mode is Mode.COINS:
            self._accounts.credit_lost = max(self._accounts.credit_lost, self.visit.credited - self.purse.balance)

    @property
    def next_round(self) -> int:
        return self._ledger.meters.total(Count.ROUNDS) + 1

    def receipt(self) -> Receipt:
        """What Leave would come to now."""
        purse, terms = self.purse, self.prize_terms
        if purse.waiting:
            purse = Purse(Mode.COINS, purse.credit(terms))
        given_back = min(purse.balance, purse.transferred)
        unlimited, change = divmod(purse.balance - given_back, terms.coin_value)
        within_pool, coins = purse.coins_due(terms._replace(limit=self.pool)), purse.coins_due(terms)
        return Receipt(
            visit=self.visit.number,
            bankk=self._ledger.meters.balance(Account.BANKK),
            balance=purse.balance,
            coins=coins,
            coin_value=terms.coin_value,
            given_back=given_back,
            over_pool=unlimited - within_pool,
            over_cap=within_pool - coins,
            change=change,
            keeps_change=self.settings.cash and purse.mode is not Mode.FREE,
            mode=purse.mode,
        )

    def cash_out(self, ending: Ending, keep_payout: int) -> PayoutRecord | None:
        """Ends the visit, and opens a payout for any coins that it is due."""
        assert not self.purse.staked, "a round is in progress"
        ledger, visit, receipt = self._ledger, self.visit, self.receipt()
        visit.ending, visit.coins_due = ending, receipt.coins
        payout = None
        with self._step(StepKind.LEAVE):
            if self.purse.mode is Mode.FREE:
                self._award_prize()
            if receipt.coins:
                payout = self.payouts.open(visit.number, receipt.coins, receipt.coin_value, keep_payout)
            kept = receipt.change if receipt.keeps_change else 0
            self._move(Movement.FORFEIT, ledger.meters.balance(Account.GAME) - kept, Purse(balance=kept))
        self._empty_bankk()
        ledger.meters.add(Count.VISITS, 1)
        ledger.journal.visits.append(visit)
        self._accounts.visit, self._accounts.credit_lost = VisitRecord(visit.number + 1), 0
        return payout

    def _pay_in(self, kind: StepKind, movement: Movement, cents: int) -> None:
        """Adds to the visitor's own money, or takes from it. In free play that money waits beside the balance."""
        purse = self.purse
        if purse.mode is Mode.FREE:
            after = replace(purse, waiting=purse.waiting + cents)
        else:
            after = replace(purse, mode=Mode.COINS, balance=purse.balance + cents)
        with self._step(kind):
            self._move(movement, abs(cents), after)

    def _award_prize(self) -> int:
        """Ends free play. This is the one place where a prize leaves the pool."""
        purse, terms = self.purse, self.prize_terms
        prize, credit = purse.prize(terms), purse.credit(terms)
        if self.pool is not None:
            self._accounts.pool.spend(prize)
        self._ledger.meters.add(Count.GIFT_COINS, prize)
        self.visit.gift_coins += prize
        after = Purse(Mode.COINS if credit else None, credit)
        self._move(Movement.FORFEIT, purse.balance + purse.waiting - credit, after)
        self._empty_bankk()
        return prize

    def _empty_bankk(self) -> None:
        self._ledger.move(Movement.GIFT_RETURNED, self._ledger.meters.balance(Account.BANKK))

    def _move(self, movement: Movement, cents: int, after: Purse) -> None:
        self._ledger.move(movement, cents)
        self._accounts.purse = after
        in_ledger = self._ledger.meters.balance(Account.GAME)
        assert after.balance + after.waiting == in_ledger, "the purse has parted from the ledger"

    @contextmanager
    def _step(self, kind: StepKind, round_number: int = 0) -> Iterator[None]:
        """Records what happens inside it as one step of the visit."""
        visit, before = self.visit, self.purse
        yield
        was, now = (each.balance + each.staked + each.waiting for each in (before, self.purse))
        visit.steps += 1
        self._ledger.journal.steps.append(VisitStep(visit.number, visit.steps, kind, now - was, was, now, round_number))
