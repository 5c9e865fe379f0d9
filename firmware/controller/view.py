"""Everything the cabinet shows at one moment. The screen, the console, the LEDs and the sound all read this."""

from enum import StrEnum

from msgspec import Struct

from firmware.cabinet.saved import Bar as Bar
from firmware.controller.scenes import Scene
from firmware.money.records import Mode
from firmware.words import Words

BUTTONS = 6


class Key(Struct, frozen=True):
    """A labelled button, or the lever. An unlit key still answers, with the reason why not."""

    id: str
    label: str
    lit: bool


class Table(Struct, frozen=True):
    """Rows of text in columns."""

    rows: tuple[tuple[str, ...], ...]
    headings: tuple[str, ...] = ()
    tiles: bool = False  # each row is a name and its value, to be read at a glance
    options: tuple[str, ...] = ()  # in the list of games: the id of each row's key


class Balances(Struct, frozen=True):
    """The visitor's money, as the meters show it."""

    bankk: int | None  # None but in free play
    game: int  # play money in free play, and the visitor's credit in coin play
    leave_coins: int  # what Leave would pay now
    has_bankk: bool = True
    known: bool = True  # false while the books cannot be read
    mode: Mode | None = None  # None until Check, a coin or a credit
    prize_coins: int = 0  # free play's prize so far
    limit_coins: int | None = None  # the most that it can come to; None in coin play, and where there is no limit
    waiting: int = 0  # cents put in during a round of free play, which become credit when it ends
    rounds_left: int | None = None  # of a turn in a tournament

    @property
    def for_fun(self) -> bool:
        """Whether this is free play that can win no prize."""
        return self.limit_coins == 0


class Session(Struct, frozen=True):
    """The visit so far."""

    minutes: int
    net: int  # won less staked, without a result that is still hidden


class Motion(Struct, frozen=True):
    """A spin, throw or deal in progress. Times in a scene count from its start; without one, all is at rest."""

    start: float
    seconds: float


class Outcome(Struct, frozen=True):
    """A finished round, from the moment that it may be shown."""

    net: int
    stake: int  # 0 in a free game
    at: float
    adds_nothing: bool = False  # a win in free play whose prize was at its limit already
    wagered: int = 0  # with doubles, splits and insurance
    jackpot: bool = False
    call: str = ""  # a headline, such as "Blackjack!"
    coins: int = 0  # the net, in whole coins


class Mood(StrEnum):
    """Whom the cabinet is talking to."""

    ATTRACT = "attract"
    VISIT = "visit"
    TILT = "tilt"
    SERVICE = "service"


class Sound(StrEnum):
    """A sound that answers an event."""

    BUTTON = "button"
    LEVER = "lever"
    REFUSAL = "refusal"
    COIN_IN = "coin in"
    TILT = "tilt"


class Cue(Struct, frozen=True):
    """A sound to play once: each new cue has a higher number."""

    number: int
    sound: Sound


class Page(Struct, frozen=True):
    """The middle of the screen. With a scene there are at most two short lines."""

    title: str
    lines: tuple[str, ...] = ()
    table: Table | None = None
    scene: Scene | None = None


class View(Struct, frozen=True):
    """Everything that the cabinet shows at one moment."""

    state: str
    mood: Mood
    page: Page
    keys: tuple[Key | None, ...]  # one for each button
    lever: Key | None
    balances: Balances
    notice: str = ""  # a refusal or a warning
    motion: Motion | None = None
    outcome: Outcome | None = None
    cue: Cue | None = None
    volume: int = 0  # 0 to 10
    question: tuple[str, ...] = ()  # how to answer the open prompt from a keyboard; empty when there is none
    session: Session | None = None
    warnings: tuple[str, ...] = ()  # codes such as "hopper-low", for the staff
    bar: Bar = Bar()
    has_lever: bool = True
    words: Words = Words()  # for what the screen, the console and the LEDs write themselves

    @property
    def options(self) -> list[str]:
        """The ids of the lit buttons."""
        return [key.id for key in self.keys if key and key.lit]
