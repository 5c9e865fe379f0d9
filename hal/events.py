"""What the hardware tells the firmware. Drivers queue these; only the firmware's loop acts on them."""

from enum import Enum, StrEnum, auto
from typing import Literal

from msgspec import Struct


class Event(Struct, frozen=True):
    """Something that the hardware reports."""


class ButtonPressed(Event, frozen=True):
    """A button has gone down. Chatter and noise are already filtered out."""

    number: int  # 1 to 6


class ButtonReleased(Event, frozen=True):
    """A button that was reported as pressed has come up."""

    number: int


class LeverPulled(Event, frozen=True):
    """The lever has been pulled."""


class KeyTurned(Event, frozen=True):
    """The attendant's key has been turned."""


class Typed(Event, frozen=True):
    """A whole answer to the open prompt, from a keyboard."""

    text: str


class Fault(StrEnum):
    """A device's trouble that stops play. The value is the tilt code."""

    DOOR_OPEN = "door-open"
    CONTROLS_LINK = "controls-link"
    ACCEPTOR_LINK = "acceptor-link"
    ACCEPTOR_JAM = "acceptor-jam"
    ACCEPTOR_MODE = "acceptor-mode"
    COIN_LINE_STUCK = "coin-line-stuck"
    COIN_LINE_CHATTER = "coin-line-chatter"
    HOPPER_LINK = "hopper-link"
    HOPPER_JAM = "hopper-jam"
    HOPPER_EMPTY = "hopper-empty"
    HOPPER_STALLED = "hopper-jam-or-empty"
    HOPPER_REFUSED = "hopper-refused"
    HOPPER_PIN = "hopper-pin"
    HOPPER_SINGLE_COIN = "hopper-single-coin"
    HOPPER_ENCRYPTED = "hopper-encrypted"
    HOPPER_RUNAWAY = "hopper-runaway"
    HOPPER_BLOCKED = "hopper-blocked"
    HOPPER_COUNT = "hopper-count"


class FaultChanged(Event, frozen=True):
    """A condition began or ended."""

    fault: Fault
    present: bool


class Caution(StrEnum):
    """A condition that does not stop play. The value is the warning's code."""

    HOPPER_LOW = "hopper-low"
    COIN_VALUES = "coin-values"


class CautionChanged(Event, frozen=True):
    """A device's own warning began or ended. A hopper with no level sensor never sends one."""

    caution: Caution
    present: bool


class Reason(Enum):
    """Why a coin device raises a doubt or a notice."""

    ACCEPTOR_RESTARTED = auto()
    EVENTS_LOST = auto()
    COIN_MAY_BE_KEPT = auto()
    COIN_WITHOUT_VALUE = auto()
    COINS_UNLISTED = auto()
    COINS_UNPRICED = auto()
    LINE_CHATTERED = auto()
    PULSE_TOO_LONG = auto()
    PULSE_TOO_SHORT = auto()
    TRAIN_SPLIT = auto()
    STOPPED_MID_PAYOUT = auto()
    NO_COIN_SEEN = auto()
    STROKES_UNSEEN = auto()
    SENSOR_CHATTERED = auto()
    PULSE_AFTER_PAUSE = auto()
    EXIT_BLOCKED = auto()
    HOPPER_SWAPPED = auto()
    MEMORY_DAMAGED = auto()
    TOTAL_LOST = auto()
    PAID_EXCEEDS_TOTAL = auto()
    HOPPER_RESTARTED = auto()
    EXIT_COVERED = auto()
    EXIT_LIT = auto()
    FINGERS_DISAGREE = auto()
    WRONG_CODE = auto()
    STROKES_COUNTED = auto()


COIN_NOT_CREDITED = frozenset(
    {
        Reason.EVENTS_LOST,
        Reason.COIN_MAY_BE_KEPT,
        Reason.COIN_WITHOUT_VALUE,
        Reason.LINE_CHATTERED,
        Reason.PULSE_TOO_LONG,
        Reason.PULSE_TOO_SHORT,
        Reason.TRAIN_SPLIT,
    }
)
"""The doubts after which a visitor may have just lost a coin, and must be told so."""


class Doubt(Event, frozen=True):
    """The hardware cannot know what became of up to `coins` coins."""

    device: Literal["acceptor", "hopper"]
    coins: int
    reason: Reason
    code: int = 0  # the device's own number for the error or the coin


class Notice(Event, frozen=True):
    """Something that belongs in the log, though no coin is in doubt."""

    device: Literal["acceptor", "hopper"]
    reason: Reason
    coin_ids: dict[int, str] = {}


class AcceptorMark(Struct, frozen=True):
    """How far a ccTalk acceptor's events have been read. It is stored with the credits that it covers."""

    serial: int
    counter: int
    events: bytes


class CoinsIn(Event, frozen=True):
    """Coins that an acceptor has kept, with the mark that covers them."""

    channels: tuple[int, ...]  # oldest first; empty when only the mark has moved
    mark: AcceptorMark


class PulseTrain(Event, frozen=True):
    """A coin line's good pulses so far. They are worth nothing until the train has ended cleanly."""

    pulses: int
    ended: bool


class CoinLineEdge(Event, frozen=True):
    """An unfiltered edge of the coin line, for the service menu's test."""

    active: bool
    after_ms: float  # since the edge before


class PulsesMeasured(Event, frozen=True):
    """The widths of the pulses since the coin test began, credited or not, and the settings that would suit them."""

    shortest_ms: float
    longest_ms: float
    min_pulse_ms: float
    max_pulse_ms: float


class HopperMark(Struct, frozen=True):
    """A ccTalk hopper's registers just before a dispense."""

    serial: int = 0
    total: int = 0
    counter: int = 0
    last_paid: int = 0


class HopperReady(Event, frozen=True):
    """The answer to `Hopper.prepare`."""

    mark: HopperMark
    fault: Fault | None = None  # why it cannot pay after all


class CoinsOut(Event, frozen=True):
    """The running count of one dispense, so that hearing it twice changes nothing."""

    ticket: int
    paid: int
    ended: bool = False
    fault: Fault | None = None


class StrayCoins(Event, frozen=True):
    """Coins left the hopper while no dispense was under way."""

    coins: int
