"""What crosses the socket: one request as JSON, and one reply, which is its answer or says why there is none.

A waiting claim's number is worth its coins, so no answer holds one.
"""

from datetime import date
from typing import Literal, Union

from msgspec import Struct

from firmware.cabinet import commands

MOST_REQUEST_BYTES = 6_000_000  # a logo, in base 64
VISITS_A_PAGE, STEPS_A_PAGE = 20, 300
State = Literal["idle", "playing", "service", "stopped"]
PhoneCommand = (
    commands.Refill
    | commands.Collect
    | commands.HandPay
    | commands.Undo
    | commands.ChangeSettings
    | commands.SwitchHappyHour
    | commands.StartTournament
    | commands.EndTournament
    | commands.AskToPair
    | commands.RevokePhone
)


class Trouble(Struct, frozen=True):
    """A tilt or a warning: what has happened, and what to do about it."""

    code: str
    what: str
    cure: str = ""


class Debt(Struct, frozen=True):
    """A payout that a person has to pay."""

    payout: int
    visit: int
    coins: int
    method: str  # "claim", "hand", or "hopper" while a tilt holds that up


class Proposal(Struct, frozen=True):
    """What a phone has asked for, and the key has yet to confirm."""

    order: str
    phone: str
    lines: tuple[str, ...]


class Entry(Struct, frozen=True):
    """An attendant's entry that can be undone."""

    number: int
    text: str


class Tournament(Struct, frozen=True):
    """The tournament that is on."""

    game: str
    minutes_left: int
    standings: tuple[tuple[str, int], ...]  # the best names, and their cents


class Status(Struct, frozen=True):
    """The cabinet as of one commit. `GET /api/status` gives these fields. Amounts are cents."""

    commits: int
    bar: str
    has_logo: bool
    currency: str
    state: State
    tilts: tuple[Trouble, ...]
    tilts_ever: int
    warnings: tuple[Trouble, ...]
    coins_in: int  # since the last collection, as is coins_out
    coins_out: int
    has_hopper: bool
    hopper_coins: int | None  # None until a refill or a count has been recorded
    cash_box: int
    collected: int  # all that collections have expected and counted, so it changes with each
    cash: bool
    coin_value: int
    owed: int  # the coins that play waits for
    debts: tuple[Debt, ...]
    proposals: tuple[Proposal, ...]
    done_orders: tuple[str, ...]  # the ids of the latest
    entries: tuple[Entry, ...]  # the latest first
    happy_hour: bool
    games: tuple[str, ...]  # those that are on
    tournament: Tournament | None
    night: int  # the ordinal of the day on which it began; 0 while the clock is not set


class Session(Struct, frozen=True):
    """A phone, known by the SHA-256 of its cookie."""

    digest: str
    name: str
    number: int = 0
    days_left: int = 0
    check: str = ""  # while it waits to be accepted: the digits that both it and the cabinet show


class Access(Struct, frozen=True):
    """Who may see the page, and where alerts go. None of it is ever sent to a browser."""

    enabled: bool = False
    port: int = 0
    certificate: str = ""
    key: str = ""
    alert_urls: tuple[str, ...] = ()
    paired: tuple[Session, ...] = ()
    waiting: Session | None = None


class Update(Struct, frozen=True):
    """The answer to `Poll`."""

    status: Status
    access: Access


class Event(Struct, frozen=True):
    """A tilt that began or was cleared."""

    trouble: Trouble
    present: bool


class News(Struct, frozen=True):
    """The answer to `GetNews`: what has happened, and the status that it has led to."""

    events: tuple[Event, ...]
    latest: int | None  # the number of the log's last line
    status: Status


class Outcome(Struct, frozen=True):
    """The answer to a command that was done or proposed."""

    text: str
    proposed: bool = False


class Totals(Struct, frozen=True):
    """The takings of a night, a week or a month. Amounts are coins, or cents on a cabinet for cash."""

    start: date | None
    taken: int
    paid: int
    kept: int
    visits: int


class GameTotals(Struct, frozen=True):
    """One game's play."""

    game: str
    rounds: int
    wagered: int
    kept: int


class Takings(Struct, frozen=True):
    """The figures of `money/takings.py`, whose import would bring all of the books' code into this process."""

    opening: str
    nights: tuple[Totals, ...]  # each of these begins with the present
    weeks: tuple[Totals, ...]
    months: tuple[Totals, ...]
    games: tuple[GameTotals, ...]
    undated: Totals


class Step(Struct, frozen=True):
    """A round, or a run of other changes to a visit's balance."""

    kind: str
    count: int
    cents: int
    balance: int
    time: str
    game: str = ""
    number: int = 0
    wagered: int = 0
    pieces: tuple[tuple[str, tuple[str, ...], str], ...] = ()  # each row's kind, faces and label
    lines: tuple[str, ...] = ()  # the round in words


class Visit(Struct, frozen=True):
    """One visit's totals and, if it alone was asked for, a page of its steps."""

    number: int
    ended: str  # "" while it goes on
    ending: str
    coins_in: int
    rounds: int
    coins_due: int
    coins_out: int
    by_hand: int
    coins_owed: int
    doubtful: bool
    steps: tuple[Step, ...] = ()
    earlier_steps: int = 0


class Field(Struct, frozen=True):
    """One setting, as a form shows it."""

    key: str
    label: str
    meaning: str
    kind: Literal["choice", "number", "text", "lines"]
    value: str
    choices: tuple[str, ...] = ()


class Preview(Struct, frozen=True):
    """What a change of settings would do."""

    changes: dict[str, str]  # as `ChangeSettings` takes them
    for_happy_hour: dict[str, str]  # the change that makes them part of the happy hour instead; empty if they cannot be
    rows: tuple[tuple[str, str, str], ...]  # what, before and after
    effects: tuple[str, ...]


class Copy(Struct, frozen=True):
    """A checked copy of the books."""

    name: str
    size: int
    commits: int


class Request(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    """Something that the page's process asks of the cabinet's."""


class Poll(Request, frozen=True):
    """Asks for an `Update`, and says where the page is served or why it cannot be."""

    address: str
    trouble: str


class GetNews(Request, frozen=True):
    """Asks for the `News` after a line of the log. With None, there is no news yet."""

    after: int | None


class GetTakings(Request, frozen=True):
    """Asks for the `Takings`."""


class GetVisits(Request, frozen=True):
    """Asks for a page of visits, the newest first."""

    skip: int


class GetVisit(Request, frozen=True):
    """Asks for a `Visit` with a page of its steps, which ends at step `until`. 0 is the last."""

    number: int
    until: int


class FindClaim(Request, frozen=True):
    """Asks for the waiting claims of that number: one `Debt`, or none."""

    number: int


class GetFields(Request, frozen=True):
    """Asks for a `Field` for each setting that can change while the cabinet runs."""


class GetPreview(Request, frozen=True):
    """Asks for the `Preview` of these values, as they were typed into their fields."""

    typed: dict[str, str]


class KeepLogo(Request, frozen=True):
    """Has the cabinet keep a picture, and asks for the path that `bar.logo` can then be given."""

    picture: bytes


class GetBackup(Request, frozen=True):
    """Asks for a `Copy` of the books, whose bytes follow it in pieces."""


class NoteCopy(Request, frozen=True):
    """Says that the copy as of that commit has reached a phone."""

    commits: int


class Give(Request, frozen=True):
    """Gives a command in a phone's name, and asks for its `Outcome`."""

    command: PhoneCommand
    order: str
    phone: str


AnyRequest = Union[tuple(Request.__subclasses__())]  # type: ignore[valid-type]  # noqa: UP007
# A reply's first byte says whether JSON or a sentence follows.
ANSWER, PROBLEM = b"+", b"-"
