"""What the firmware may ask of the hardware. No call blocks, and answers come back as events."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Flag, auto
from typing import Protocol

from msgspec import Struct

from hal.events import AcceptorMark, Event, HopperMark
from hal.settings import AcceptorSettings, LedSettings


class HardwareError(Exception):
    """A device cannot be opened. The message names the cause and the cure."""


class Ability(Flag):
    """What the fitted parts can do. Ask this, never a driver's name."""

    TAKES_COINS = auto()
    BLOCKS_COINS = auto()
    HAS_COIN_LINE = auto()  # the acceptor's raw edges can be watched
    PAYS_COINS = auto()
    SEES_COINS_LEAVE = auto()  # otherwise the count is of strokes
    COUNTS_FOR_ITSELF = auto()  # the hopper's count outlasts our crashes, and a stray coin is no mere pulse
    ISSUES_CLAIMS = auto()  # with no hopper, a prize waits under a number and play goes on
    HAS_USB_CONTROLS = auto()  # which can be unplugged
    SHOWS_REELS = auto()
    SHOWS_COLOUR = auto()


Emit = Callable[[Event], None]

LedFrame = bytes
"""Three 8x8 pictures, left to right. Each runs row by row from its top left: red, green and blue for every pixel.

Colours are as on a screen, at full brightness. LEDs of one colour light every pixel that is not black.
"""

BLANK_FRAME: LedFrame = bytes(3 * 64 * 3)
MAX_DISPENSE = 255


class Ticket(Struct, frozen=True):
    """One dispense. It is on disk before the hopper hears of it."""

    number: int
    coins: int
    mark: HopperMark
    paid: int = 0


class Lamps(Protocol):
    """The buttons' lamps."""

    def light(self, lit: tuple[bool, ...]) -> None: ...


class Reels(Protocol):
    """The three LED reels."""

    def show(self, frame: LedFrame) -> None: ...

    def adjust(self, settings: LedSettings) -> None:
        """Takes on a new brightness or orientation at once."""


class Acceptor(Protocol):
    """A coin acceptor."""

    def start(self, mark: AcceptorMark | None) -> None:
        """Begins to report coins, from the stored mark on."""

    def accept(self, welcome: bool, stored: AcceptorMark | None) -> None:
        """Lets coins in or blocks them. After a reset they stay blocked until the new mark is stored."""

    def watch(self, raw_edges: bool) -> None:
        """Turns the coin test's events, `CoinLineEdge` and `PulsesMeasured`, on or off."""

    def adjust(self, settings: AcceptorSettings) -> None:
        """Takes on new pulse widths at once."""


class Hopper(Protocol):
    """A hopper or dispenser."""

    def start(self, unfinished: Ticket | None) -> None:
        """Finds out what an earlier run paid on the ticket, and answers as `dispense` does."""

    def prepare(self) -> None:
        """Answers with `HopperReady`."""

    def dispense(self, ticket: Ticket) -> None:
        """Pays the ticket, at most once. Answers with `CoinsOut` events up to one that has `ended`."""

    def stop(self) -> None:
        """Ends the dispense under way. Its last `CoinsOut` still follows."""


@dataclass(frozen=True)
class Devices:
    """The parts that the firmware commands. One that is not fitted is None."""

    lamps: Lamps
    reels: Reels | None
    acceptor: Acceptor | None
    hopper: Hopper | None
