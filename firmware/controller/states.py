"""Where the cabinet can be, and the signals that can move it."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto

STARTING = "starting"
ATTRACT = "attract"
LOBBY = "lobby"  # attract mode during a tournament
MENU = "menu"
BALANCE = "balance"
HELP = "help"
GAMES = "games"
RESULT = "result"
REMINDER = "reminder"
PAYING = "paying"
GOODBYE = "goodbye"
WITH_MAIN_MENU = (ATTRACT, MENU, BALANCE, HELP, RESULT, GOODBYE)

TILT = "tilt"
ATTEND = "service.attend"
SERVICE = "service.menu"
FIRST_DAY = "service.first-day"
COIN_TEST = "service.coin-test"
HOPPER_TEST = "service.hopper-test"
SWITCH_TEST = "service.switch-test"

# Targets that close their layer, and so uncover what lay beneath it.
CLOSED, CLEARED, LOCKED = EXITS = "prompt.closed", "tilt.cleared", "service.locked"


class Layer(StrEnum):
    """A kind of screen. As a row's source it stands for every screen of that kind."""

    VISIT = "visit.*"
    PROMPT = "prompt.*"
    TILT = "tilt.*"
    SERVICE = "service.*"


def layer_of(screen: str) -> Layer:
    return next((layer for layer in Layer if layer == f"{screen.partition('.')[0]}.*"), Layer.VISIT)


class Signal(Enum):
    """Something other than a press or a timer that can fire a row. The topmost screen with a row for it gets it."""

    STARTED = auto()
    CHANGED = auto()  # sent after everything else, for rows that wait on a condition
    ASKED = auto()
    COIN = auto()
    KEY = auto()
    LONG_PRESS = auto()  # of button 1
    KEY_WANTED = auto()  # a command waits for the key
    DONE = auto()  # the command that a screen was opened for has been carried out
    RESUMED = auto()  # the attendant has cleared the tilts
    JOB = auto()  # slow work has been asked of the host
    IDLE = auto()
    SENT_AWAY = auto()  # the attendant has ended the visit
    BOOKS_UNWRITABLE = auto()
    BOOKS_UNREADABLE = auto()


@dataclass(frozen=True)
class State:
    """The machine's state: the visitor's screen, and whatever covers it. An empty layer is closed."""

    visit: str = STARTING
    tilt: str = ""
    service: str = ""
    prompt: str = ""  # the attendant's while `service` is open, otherwise the visitor's

    @property
    def screens(self) -> tuple[str, ...]:
        """Topmost first."""
        covers = (self.prompt, self.service, self.tilt) if self.service else (self.tilt, self.prompt)
        return *filter(None, covers), self.visit

    @property
    def screen(self) -> str:
        return self.screens[0]

    def after(self, target: str) -> "State":
        """A prompt closes when the screen that opened it goes."""
        screen = "" if target in EXITS else target
        match layer_of(target):
            case Layer.VISIT:
                return replace(self, visit=screen, prompt=self.prompt if self.service else "")
            case Layer.SERVICE:
                return replace(self, service=screen, prompt="")
            case Layer.TILT:
                return replace(self, tilt=screen)
            case Layer.PROMPT:
                return replace(self, prompt=screen)
