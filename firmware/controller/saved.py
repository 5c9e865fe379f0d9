"""What survives a power cut. It is stored as JSON: a new field needs a default, and a renamed one a migration."""

from typing import Any

from msgspec import Raw, Struct, field

from firmware.cabinet.house_rules import HouseRulesState
from firmware.controller.scores import Scores
from firmware.controller.view import Bar
from firmware.money.cashier import Accounts, Receipt
from firmware.money.ledger import Meters
from firmware.money.records import Method
from hal.events import AcceptorMark
from hal.interfaces import Ticket


class Visit(Struct):
    """One visitor's stay, from the first press or coin until Leave. The cashier keeps its money."""

    has_staked: bool = False
    free_prize: int | None = None  # the coins that free play ended with, until coin play's first stake
    has_result: bool = False
    game: str = ""  # the chosen game; "" is the first
    setups: dict[str, dict[str, int | str]] = field(default_factory=dict)
    playing: str = ""  # the state of the round in progress
    minutes: int = 0
    reminded_at: int = 0  # minutes
    net_before: int = 0  # of whoever left this credit on the meter
    restored_at_step: int | None = None  # it came over in a restore, and does not time out until it is played again


class Farewell(Struct):
    """What the latest Leave has to report."""

    receipt: Receipt
    finished_round: bool  # Leave had to play out a round
    remarks: tuple[str, ...]  # from the games


class LastRound(Struct):
    """The latest finished round."""

    game: str
    net: int
    facts: dict[str, int] = field(default_factory=dict)


class Pin(Struct):
    """The service menu's PIN, on a cabinet with no key."""

    digits: str = ""  # none until the owner has chosen one
    wrong_tries: int = 0
    locked_out: bool = False


class OwnerState(HouseRulesState):
    """The owner's changes, and what the audit trail compares with at the next start."""

    bar: Bar = field(default_factory=Bar)  # for the report, which reads only the books
    currency: str = "$"
    version: str = ""
    digest: str = ""
    program_changed: bool = False


class Saved(Struct):
    """All that the cabinet needs in order to resume."""

    meters: Meters = field(default_factory=Meters)
    visit: Visit = field(default_factory=Visit)
    games: dict[str, Any] = field(default_factory=dict)  # each game's memory, by its id
    last: LastRound | None = None
    accounts: Accounts = field(default_factory=Accounts)
    terms: dict[str, Raw] = field(default_factory=dict)  # the settings that the visit began with
    farewell: Farewell | None = None
    ticket: Ticket | None = None  # a dispense that may have reached the hopper
    ticket_is_test: bool = False
    ticket_payout: int = 0  # the number of the payout that the latest ticket was for
    tickets: int = 0
    acceptor_mark: AcceptorMark | None = None
    pulses: int = 0  # of a train that has not ended yet
    tilts: list[str] = field(default_factory=list)  # the first cause first
    volume: int | None = None  # as version 0.1 kept it; a start moves it to `owner`
    owner: OwnerState = field(default_factory=OwnerState)
    pin: Pin = field(default_factory=Pin)
    recent_names: list[str] = field(default_factory=list)  # the latest first
    cash: bool = False
    scores: Scores = field(default_factory=Scores)
    jackpots: dict[str, int] = field(default_factory=dict)  # the cents that each has collected

    @property
    def in_visit(self) -> bool:
        return self.visit != Visit() or not self.accounts.visit.is_empty or self.accounts.purse.mode is not None

    @property
    def owed_now(self) -> int:
        """The coins that play waits for. Claims and held debts are not among them."""
        return sum(each.owed for each in self.accounts.payouts if each.method in (Method.HOPPER, Method.HAND))

    @property
    def visitors_ticket(self) -> Ticket | None:
        return None if self.ticket_is_test else self.ticket
