"""What survives a power cut. It is stored as JSON: a new field needs a default, and a renamed one a migration."""

from enum import StrEnum
from typing import Any

from msgspec import Raw, Struct, field

from firmware.cabinet.backup_watch import BackupState
from firmware.cabinet.commands import FirstDayStep
from firmware.cabinet.house_rules import HouseRulesState
from firmware.cabinet.phones import PairedPhones
from firmware.cabinet.scores import Scores
from firmware.cabinet.tournament import TournamentState
from firmware.money.cashier import Accounts, Receipt
from firmware.money.ledger import Count, Meters
from firmware.money.records import Method, PayoutRecord
from hal.events import AcceptorMark
from hal.interfaces import Ticket

RECENT_NAMES = 13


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
    was_turn: bool = False  # in a tournament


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


class Bar(Struct, frozen=True):
    """The owner's own text and picture. None of it is trusted."""

    name: str = "Moe's"
    logo: str = ""  # the path of a picture
    lines: tuple[str, ...] = ()  # for attract mode


class EntryKind(StrEnum):
    """The entries that an attendant can make, and undo. The value is the code of its line in the log."""

    REFILL = "refill"
    REMOVAL = "removal"
    COUNT = "count"
    COLLECTION = "collection"
    CREDIT = "credit"
    CORRECTION = "correction"
    HANDPAY = "handpay"
    UNCLAIMED = "unclaimed"
    STILL_OWED = "still-owed"


class Entry(Struct, omit_defaults=True):
    """An attendant's entry, with all that is needed to undo it."""

    number: int
    kind: EntryKind
    coins: int
    facts: dict[str, int]  # of its line in the log
    counts: dict[Count, int] = field(default_factory=dict)  # what it added to the meters
    last_collection: dict[str, int] = field(default_factory=dict)  # the meters at the collection before this one
    visit: int = 0  # that was given the credit
    payouts_before: list[PayoutRecord] = field(default_factory=list)
    payouts_after: list[PayoutRecord] = field(default_factory=list)


class RecentEntries(Struct):
    """The entries that can still be undone, the oldest first."""

    entries: list[Entry] = field(default_factory=list)
    made: int = 0  # ever, which numbers them


class OwnerState(HouseRulesState):
    """The owner's changes, and what the audit trail compares with at the next start."""

    bar: Bar = field(default_factory=Bar)  # for the report, which reads only the books
    currency: str = "$"
    version: str = ""
    digest: str = ""
    program_changed: bool = False
    first_day: FirstDayStep | None = None  # where it has got to, once it has been opened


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
    owner: OwnerState = field(default_factory=OwnerState)
    pin: Pin = field(default_factory=Pin)
    recent_names: list[str] = field(default_factory=list)  # the latest first
    cash: bool = False
    scores: Scores = field(default_factory=Scores)
    tournaments: TournamentState = field(default_factory=TournamentState)
    jackpots: dict[str, int] = field(default_factory=dict)  # the cents that each has collected
    backups: BackupState = field(default_factory=BackupState)
    entries: RecentEntries = field(default_factory=RecentEntries)
    done_orders: list[str] = field(default_factory=list)  # the ids of the latest, so that none is done twice
    phones: PairedPhones = field(default_factory=PairedPhones)
    phone_entries: int = 0  # made since the key was last used
    origins: dict[str, int] = field(default_factory=dict)  # see money/identity.py
    running: bool = False  # still true at a start if the last run did not end in order

    @property
    def in_visit(self) -> bool:
        return self.visit != Visit() or not self.accounts.visit.is_empty or self.accounts.purse.mode is not None

    @property
    def awaits_entrant(self) -> bool:
        """Whether a tournament is on, and nobody is playing."""
        return self.tournaments.running is not None and not self.in_visit

    @property
    def owed_now(self) -> int:
        """The coins that play waits for. Claims and held debts are not among them."""
        return sum(each.owed for each in self.accounts.payouts if each.method in (Method.HOPPER, Method.HAND))

    @property
    def visitors_ticket(self) -> Ticket | None:
        return None if self.ticket_is_test else self.ticket

    @property
    def names(self) -> list[str]:
        """Every name that the cabinet knows, once each."""
        known = (*self.recent_names, *self.scores.boards.names, *self.tournaments.names)
        return sorted({name.casefold(): name for name in known}.values())

    def remember_name(self, name: str) -> None:
        self.recent_names = [name, *(each for each in self.recent_names if each.casefold() != name.casefold())][
            :RECENT_NAMES
        ]

    def forget_name(self, name: str) -> None:
        self.scores.boards.remove(name)
        self.tournaments.forget(name)
        self.recent_names = [each for each in self.recent_names if each.casefold() != name.casefold()]
