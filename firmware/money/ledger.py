"""Double-entry books in memory: every cent moves from one account to another, and meters add the moves up."""

from enum import Enum, StrEnum, auto
from typing import Any

from msgspec import Struct, field

from firmware.money.records import PayoutRecord, VisitRecord, VisitStep


class Account(StrEnum):
    """A place where money can be. THIN_AIR is where play money comes from and goes to."""

    THIN_AIR = auto()
    BANKK = auto()
    GAME = auto()
    HOUSE = auto()
    ACCEPTOR = auto()
    OWED = auto()
    HOPPER = auto()
    ATTENDANT = auto()
    JACKPOT = auto()
    RESTORE = auto()  # stands for what happened between a backup and its restore


class Movement(Enum):
    """The only ways that money moves: from the first account to the second."""

    GIFT = Account.THIN_AIR, Account.BANKK
    GIFT_RETURNED = Account.BANKK, Account.THIN_AIR
    TRANSFER = Account.BANKK, Account.GAME
    COIN_IN = Account.ACCEPTOR, Account.GAME
    STAKE = Account.GAME, Account.HOUSE
    WIN = Account.HOUSE, Account.GAME
    FORFEIT = Account.GAME, Account.THIN_AIR
    CASH_OUT = Account.GAME, Account.OWED
    PAID = Account.OWED, Account.HOPPER
    SHORT = Account.HOPPER, Account.OWED
    HANDPAY = Account.OWED, Account.ATTENDANT
    OVERPAID = Account.HOUSE, Account.HOPPER
    NOT_OVERPAID = Account.HOPPER, Account.HOUSE  # counted as overpaid, but not found in the tray
    CREDIT = Account.ATTENDANT, Account.GAME
    CREDIT_UNDONE = Account.GAME, Account.ATTENDANT
    UNCLAIMED = Account.OWED, Account.HOUSE
    HANDPAY_UNDONE = Account.ATTENDANT, Account.OWED
    UNCLAIMED_UNDONE = Account.HOUSE, Account.OWED
    JACKPOT_SHARE = Account.HOUSE, Account.JACKPOT
    JACKPOT_WON = Account.JACKPOT, Account.HOUSE
    BALANCE_CARRIED = Account.RESTORE, Account.GAME
    BALANCE_DROPPED = Account.GAME, Account.RESTORE
    DEBT_CARRIED = Account.RESTORE, Account.OWED
    DEBT_DROPPED = Account.OWED, Account.RESTORE
    STAKE_DROPPED = Account.HOUSE, Account.RESTORE  # its round is not in the books

    def __init__(self, source: Account, target: Account) -> None:
        self.source, self.target = source, target

    @property
    def meter(self) -> str:
        return self.name.lower()


class Count(StrEnum):
    """The meters that are not sums of entries."""

    VISITS = auto()
    ROUNDS = auto()
    TILTS = auto()
    COINS_IN = auto()
    COINS_OUT = auto()  # by the hopper, overruns included
    COINS_OVERPAID = auto()
    COINS_SHORT = auto()  # counted out, but not found in the tray
    COINS_HANDPAID = auto()
    COINS_IN_DOUBT = auto()
    DOUBTS_LAPSED = auto()  # payouts whose trays nobody counted
    COINS_REFILLED = auto()
    COINS_REMOVED = auto()  # from the hopper, by hand
    COINS_FOUND = auto()  # by counting the hopper
    COINS_MISSING = auto()
    GIFT_COINS = auto()  # due beyond the visitors' own money
    TEST_COINS_IN = auto()
    TEST_COINS_OUT = auto()
    COLLECTED_EXPECTED = auto()  # cents
    COLLECTED_COUNTED = auto()  # cents


def is_in_cents(meter: Movement | Count) -> bool:
    return isinstance(meter, Movement) or meter in (Count.COLLECTED_EXPECTED, Count.COLLECTED_COUNTED)


# What belongs to a visitor can never be overdrawn.
_VISITORS = (Account.BANKK, Account.GAME, Account.OWED)
_FLOWS = {
    account: [(each.meter, (each.target is account) - (each.source is account)) for each in Movement]
    for account in Account
}


class Meters(Struct):
    """Running totals, by name, and where each stood at the last new period and collection."""

    lifetime: dict[str, int] = field(default_factory=dict)
    at_period_start: dict[str, int] = field(default_factory=dict)
    at_collection: dict[str, int] = field(default_factory=dict)

    def total(self, meter: Movement | Count) -> int:
        return self.lifetime.get(_name(meter), 0)

    def period(self, meter: Movement | Count) -> int:
        return self.total(meter) - self.at_period_start.get(_name(meter), 0)

    def since_collection(self, meter: Movement | Count) -> int:
        return self.total(meter) - self.at_collection.get(_name(meter), 0)

    def balance(self, account: Account) -> int:
        return sum(sign * self.lifetime.get(meter, 0) for meter, sign in _FLOWS[account] if sign)

    @property
    def coins_ejected(self) -> int:
        return self.total(Count.COINS_OUT) - self.total(Count.COINS_SHORT) + self.total(Count.TEST_COINS_OUT)

    @property
    def has_hopper_level(self) -> bool:
        """Whether anyone has ever told the books what is in the hopper."""
        return self.total(Count.COINS_REFILLED) + self.total(Count.COINS_FOUND) > 0

    @property
    def hopper_level(self) -> int:
        """Coins that should be in the hopper, if every refill was recorded."""
        added = self.total(Count.COINS_REFILLED) + self.total(Count.COINS_FOUND)
        return added - self.total(Count.COINS_REMOVED) - self.total(Count.COINS_MISSING) - self.coins_ejected

    @property
    def cash_box(self) -> int:
        """Cents that should be in the cash box."""
        return self.total(Movement.COIN_IN) - self.total(Count.COLLECTED_EXPECTED)

    def add(self, meter: Movement | Count, amount: int) -> None:
        if amount < 0:
            raise ValueError(f"meters only go up, but {_name(meter)} was given {amount}")
        self.lifetime[_name(meter)] = self.total(meter) + amount

    def take_back(self, count: Count, amount: int) -> None:
        """Takes an entry that is being undone off its count. Money is never taken back: it moves the other way."""
        self.lifetime[count.value] = total = self.total(count) - amount
        for mark in (self.at_period_start, self.at_collection):
            if mark.get(count.value, 0) > total:
                mark[count.value] = total

    def mark_collection(self) -> None:
        self.at_collection = dict(self.lifetime)

    def start_period(self) -> None:
        self.at_period_start = dict(self.lifetime)


def _name(meter: Movement | Count) -> str:
    return meter.meter if isinstance(meter, Movement) else meter.value


class Entry(Struct, frozen=True):
    """One movement of money."""

    movement: Movement
    cents: int

    @property
    def fields(self) -> dict[str, Any]:
        """As the books store it."""
        movement = self.movement
        return {"movement": movement.meter, "source": movement.source, "target": movement.target, "cents": self.cents}


class RoundRecord(Struct, frozen=True):
    """A finished round."""

    number: int
    game: str
    variant: str
    player: str
    stake: int  # the opening bet; 0 in a free game
    wagered: int  # with doubles, splits and insurance
    net: int
    expected_net: float | None  # cents, by the odds in force; None where they were not known
    variance: float | None
    detail: str  # what a person needs to replay the round, one fact a line
    facts: dict[str, Any] = field(default_factory=dict)  # what a screen needs to draw it
    mode: str = ""  # a Mode; "" in a free game, and where the books do not say


class Note(Struct, frozen=True):
    """A line of the log."""

    kind: str  # "start", "tilt", "cleared", "doubt", "overrun", "leave", "service" or "audit"
    code: str
    coins: int
    text: str  # only in old lines, which hold a sentence in place of facts
    facts: dict[str, Any] = field(default_factory=dict)


class Journal(Struct):
    """What the next commit will append."""

    entries: list[Entry] = field(default_factory=list)
    rounds: list[RoundRecord] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    visits: list[VisitRecord] = field(default_factory=list)
    steps: list[VisitStep] = field(default_factory=list)
    payouts: list[PayoutRecord] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.entries or self.rounds or self.notes or self.visits or self.steps or self.payouts)


class Ledger:
    """The meters, and the journal of what has changed them since the last commit."""

    def __init__(self, meters: Meters) -> None:
        self.meters = meters
        self.journal = Journal()

    def move(self, movement: Movement, cents: int) -> None:
        if movement.source in _VISITORS and cents > self.meters.balance(movement.source):
            raise ValueError(f"{movement.meter} of {cents} cents would overdraw the {movement.source} account")
        if cents:
            self.meters.add(movement, cents)
            self.journal.entries.append(Entry(movement, cents))

    def note(self, kind: str, code: str, text: str = "", coins: int = 0, **facts: object) -> None:
        """Adds a line to the log. Its facts are stored as JSON, and put into words when it is shown."""
        self.journal.notes.append(Note(kind, code, coins, text, facts))
