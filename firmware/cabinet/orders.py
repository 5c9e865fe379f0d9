"""A command on its way to the cabinet, and the answer that comes back."""

from concurrent.futures import Future
from enum import StrEnum, auto
from typing import Any

from msgspec import Struct, field

from firmware.cabinet.commands import Command
from firmware.money.ledger import Note
from hal.events import Event


class Giver(StrEnum):
    """Who gives a command."""

    ATTENDANT = auto()  # at the cabinet, behind the key
    PHONE = auto()
    SHELL = auto()  # someone who can write the books of a stopped cabinet, and so needs no key


class Order(Struct, frozen=True):
    """A command, and who gave it."""

    command: Command
    giver: Giver = Giver.ATTENDANT
    id: str = ""  # an order that comes again under the same id is not done again
    name: str = ""  # of the phone


class Why(StrEnum):
    """The reasons for which a command is refused."""

    NEEDS_KEY = auto()
    NOT_FROM_A_PHONE = auto()
    OUT_OF_RANGE = auto()
    HOPPER_RUNNING = auto()
    NO_HOPPER = auto()
    DOOR_SHUT = auto()
    NO_STICK = auto()
    NOTHING_OWED = auto()
    NOT_IN_DOUBT = auto()
    ROUND_OPEN = auto()
    TILT_STANDS = auto()
    BAD_SETTING = auto()
    NO_HAPPY_HOUR = auto()
    NO_SUCH_GAME = auto()
    TOURNAMENT_ON = auto()
    NO_TOURNAMENT = auto()
    WEAK_PIN = auto()
    NO_SUCH_ENTRY = auto()
    COINS_HAVE_LEFT = auto()
    CREDIT_SPENT = auto()
    LATER_ENTRY = auto()
    NO_PAGE = auto()
    NOT_INVITED = auto()
    NO_SUCH_PHONE = auto()
    STALE_PROPOSAL = auto()
    TOO_MANY_PROPOSALS = auto()
    BOOKS_UNWRITABLE = auto()


class Refusal(Struct, frozen=True, tag=True):
    """The answer to a command that changed nothing."""

    why: Why
    facts: dict[str, Any] = field(default_factory=dict)


class Done(Struct, frozen=True, tag=True):
    """The answer to a command that has been carried out."""

    notes: tuple[Note, ...] = ()  # what it wrote in the log; none if it had been done before
    entry: int = 0  # the number by which it can be undone, if it can


class Proposed(Struct, frozen=True, tag=True):
    """The answer to a phone's command that waits for the key at the cabinet."""


Answer = Done | Proposed | Refusal


class Ordered(Event, frozen=True):
    """An order in the loop's inbox. Its answer is given once what it did is committed."""

    order: Order
    answer: Future[Answer]
