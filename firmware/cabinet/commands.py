"""What may be done to the cabinet. `checks.py` says when each command is refused, and `desk.py` carries it out."""

from datetime import datetime
from enum import StrEnum

from msgspec import Struct

from firmware.games.boards import Period

MOST_COINS = 100_000
MOST_CREDIT = 1000
MOST_CENTS = 100_000_000
MOST_TEST_COINS = 10
SESSION_DAYS = 30
TOURNAMENT_STACKS = range(500, 1_000_001)  # cents
TOURNAMENT_ROUNDS = range(1, 201)
TOURNAMENT_MINUTES = range(1, 1441)
YEARS = range(2020, 2100)


def is_far_from_books(counted: int, expected: int, one_coin: int) -> bool:
    """Says whether a count is out by over a tenth and over five coins, so that the attendant should look again."""
    return abs(counted - expected) > max(expected / 10, 5 * one_coin)


class Command(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    """One thing that an attendant or a phone asks of the cabinet. In JSON, `type` is the name of its class."""


class Refill(Command, frozen=True):
    """Records coins put into the hopper."""

    coins: int


class TakeOut(Command, frozen=True):
    """Records coins taken out of the hopper by hand."""

    coins: int


class CountHopper(Command, frozen=True):
    """Sets the hopper's level to what a person has counted."""

    coins: int


class Collect(Command, frozen=True):
    """Records that the cash box was emptied, and the cents that were found in it."""

    counted: int


class GiveCredit(Command, frozen=True):
    """Gives the visitor credit, as if that many coins had been inserted."""

    coins: int


class CountTray(Command, frozen=True):
    """Settles a payout that is in doubt, by a person's count of its tray."""

    payout: int
    coins: int


class HandPay(Command, frozen=True):
    """Records that a person has paid all that a payout still owes."""

    payout: int


class HandPayVisit(Command, frozen=True):
    """Ends the visit in progress, and records that a person has paid it."""


class CancelClaim(Command, frozen=True):
    """Writes off a claim that nobody has come for."""

    payout: int


class ReleaseDebt(Command, frozen=True):
    """Says that a debt which a restore has held was never paid, so that it can be."""

    payout: int


class Undo(Command, frozen=True):
    """Reverses one of the entries above, by its number."""

    entry: int


class ChangeSettings(Command, frozen=True):
    """Changes settings. Each dotted key is given its new value, as TOML."""

    changes: dict[str, str]
    source: str = "menu"


class FirstDayStep(StrEnum):
    """The questions of the owner's first day, in order."""

    LANGUAGE = "language"
    NAME = "name"
    CLOCK = "clock"
    HOPPER = "count"
    TOP_PRIZE = "top-prize"
    FREE_PLAY = "free-play"
    PAYOUT = "payout"
    BACKUPS = "backups"
    DONE = "done"


class MarkFirstDay(Command, frozen=True):
    """Records the step that the first day has reached, so that it can be resumed."""

    step: FirstDayStep


class SwitchHappyHour(Command, frozen=True):
    """Starts the happy hour now, or ends it early."""

    on: bool


class StartTournament(Command, frozen=True):
    """Starts a tournament at one game, in which each entrant gets a stack of play money and some rounds."""

    game: str
    stack: int = 10_000  # cents
    rounds: int = 20
    minutes: int = 120


class EndTournament(Command, frozen=True):
    """Ends the tournament early, once any turn in progress is over."""


class ClearTilts(Command, frozen=True):
    """Clears every tilt, so that play and payouts resume."""


class PayTestCoins(Command, frozen=True):
    """Has the hopper pay coins that belong to no visitor."""

    coins: int


class StartPeriod(Command, frozen=True):
    """Sets the period meters back to zero."""


class RemoveName(Command, frozen=True):
    """Takes a name off the best scores, and off the list of recent players."""

    name: str


class EmptyBoards(Command, frozen=True):
    """Empties a period's best scores, and those of the shorter periods."""

    period: Period


class ChoosePin(Command, frozen=True):
    """Sets the PIN that stands in for the key."""

    digits: str


class AcceptProgram(Command, frozen=True):
    """Acknowledges that the program has changed without an upgrade."""


class RunSelfTest(Command, frozen=True):
    """Tests the source of chance."""


class SetClock(Command, frozen=True):
    """Sets the computer's clock to a local time."""

    time: datetime


class SwitchOff(Command, frozen=True):
    """Shuts the computer down, or restarts it."""

    restart: bool = False


class StartSetup(Command, frozen=True):
    """Restarts the cabinet into the set-up."""


class Export(Command, frozen=True):
    """Copies the report, a backup and the settings to the USB stick."""


class Restore(Command, frozen=True):
    """Puts the backup that was last fetched in the place of the books, and restarts."""


class AcceptProposal(Command, frozen=True):
    """Carries out what a phone has proposed."""

    order: str


class RejectProposal(Command, frozen=True):
    """Drops what a phone has proposed."""

    order: str


class InvitePhone(Command, frozen=True):
    """Makes a link and a code, with which one phone can ask to be paired."""


class AskToPair(Command, frozen=True):
    """Takes up the invitation, by its link's token or its code. The digest is that of the phone's new cookie."""

    secret: str
    digest: str
    device: str


class AcceptPhone(Command, frozen=True):
    """Pairs the phone that has asked, for `SESSION_DAYS`."""


class EndPairing(Command, frozen=True):
    """Withdraws the invitation, and turns away any phone that has taken it up."""


class RevokePhone(Command, frozen=True):
    """Ends a phone's session, by the phone's number."""

    phone: int
