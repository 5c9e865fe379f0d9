"""Visits and payouts, as the books keep them. Amounts are cents unless they are called coins."""

from enum import StrEnum, auto

from msgspec import Struct


class Mode(StrEnum):
    """The kind of play that a visit is in. Their money never shares a balance or a stake."""

    FREE = auto()  # with the Bankk's play money, for a prize out of the pool
    COINS = auto()  # with the visitor's own credit


class Ending(StrEnum):
    """How a visit ended."""

    OPEN = auto()
    LEFT = auto()
    IDLE = auto()
    ATTENDANT = auto()
    SETTINGS = auto()  # the cabinet changed between tokens and cash
    RESTORED = auto()  # it was in progress in a backup
    UNKNOWN = auto()  # the books do not say


class VisitRecord(Struct, omit_defaults=True):
    """One visit's totals."""

    number: int
    ending: Ending = Ending.OPEN
    steps: int = 0
    coins_in: int = 0
    credited: int = 0
    transferred: int = 0
    rounds: int = 0
    net: int = 0
    coins_due: int = 0
    gift_coins: int = 0  # the prizes of its free play

    @property
    def is_empty(self) -> bool:
        return self == VisitRecord(self.number)


class StepKind(StrEnum):
    """What changed a game balance."""

    COIN = auto()
    CREDIT = auto()
    TRANSFER = auto()
    ROUND = auto()
    PRIZE = auto()  # a coin or a credit ended free play: the play money went, and its prize stayed as credit
    CREDIT_UNDONE = auto()
    LEAVE = auto()
    RESTORE = auto()  # the balance came over from the books that a backup replaced


class VisitStep(Struct, frozen=True):
    """One change of a visit's game balance. A stake counts as part of the balance until its round ends."""

    visit: int
    step: int
    kind: StepKind
    cents: int
    balance_before: int
    balance_after: int
    round: int = 0


class Method(StrEnum):
    """Who is to pay a payout."""

    HOPPER = auto()
    HAND = auto()  # play stops until the attendant has
    CLAIM = auto()  # the attendant, when the visitor brings its number
    HELD = auto()  # nobody, until the attendant says whether it has been paid since the backup that it came from


class PayoutRecord(Struct, omit_defaults=True):
    """What one Leave came to, and what has become of those coins. Coins that left unasked have one with no visit."""

    number: int
    visit: int  # 0 for none
    coin_value: int
    due: int = 0  # coins, as are the rest
    method: Method = Method.HOPPER
    claim: int = 0
    counted: int = 0  # out of the hopper for it, as corrected
    stray: int = 0  # into the same tray, while the hopper had not been asked
    by_hand: int = 0
    unclaimed: int = 0
    doubted: int = 0
    corrected: int = 0  # what counts of the tray have added or taken away
    doubtful: bool = False  # until someone counts the tray
    owed_cents: int = 0
    elsewhere: int = 0  # settled in books that a restore replaced

    @property
    def owed(self) -> int:
        return max(0, self.due - self.counted - self.by_hand - self.unclaimed - self.elsewhere)

    @property
    def in_tray(self) -> int:
        return self.counted + self.stray

    @property
    def coins_out(self) -> int:
        return self.in_tray + self.by_hand

    @property
    def overpaid(self) -> int:
        return self.coins_out + self.unclaimed + self.elsewhere + self.owed - self.due
