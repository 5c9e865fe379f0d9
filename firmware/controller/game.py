"""What a game gives the cabinet. docs/adding-a-game.md walks through it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

import msgspec

from firmware.config.schema import Config
from firmware.controller.advisor import Advisor
from firmware.controller.context import Context
from firmware.controller.machine import Transition
from firmware.controller.questions import Answer, Question
from firmware.controller.view import Page
from firmware.text import signed_dollars

Memory = TypeVar("Memory", bound=msgspec.Struct)


@dataclass(frozen=True)
class Setting:
    """Something that the player picks before playing. It lasts for the visit."""

    id: str
    label: str
    question: Question
    default: Answer
    asked_first: bool = False  # asked on choosing the game, and has no button


class Game(ABC, Generic[Memory]):
    id: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]
    memory_type: type[Memory]
    """What the game must remember through a power cut. Every field needs a default."""
    phases: ClassVar[tuple[str, ...]] = ()
    """The states of a round in progress, each named `ID.something`."""
    takes_over_play: ClassVar[bool] = True
    """Whether choosing it makes it the main menu's Play."""

    def __init__(self, config: Config) -> None:
        self.config = config

    @property
    def enabled(self) -> bool:
        return True

    @property
    def setup_state(self) -> str:
        return f"{self.id}.setup"

    @property
    @abstractmethod
    def smallest_stake(self) -> int | None:
        """None if it is never played for money."""

    @abstractmethod
    def cost(self, context: Context) -> int:
        """The cents that Play needs up front, as it is set up now."""

    @abstractmethod
    def start(self, context: Context) -> str:
        """Starts a round. Returns one of `phases`, or RESULT if it is settled already."""

    @abstractmethod
    def page(self, context: Context) -> Page:
        """The round in progress, or just finished."""

    @abstractmethod
    def rules_page(self, context: Context) -> Page:
        """The rules and prizes, as it is set up now."""

    def setup_page(self, context: Context) -> Page:
        return self.rules_page(context)

    def play_label(self, context: Context) -> str:
        """What the lever says."""
        return f"Play {self.title}"

    def settings(self, context: Context) -> tuple[Setting, ...]:
        return ()

    def transitions(self) -> tuple[Transition, ...]:
        """The ways out of `phases`. Leave is added for you, on button 4."""
        return ()

    def finish(self, context: Context) -> None:
        """Settles the round in progress without asking anything, because the visitor is leaving."""

    def farewell(self, context: Context) -> tuple[str, ...]:
        """Forgets the visitor. Returns any lines for the Leave report."""
        return ()

    def attract_pages(self, context: Context) -> tuple[Page, ...]:
        return ()

    def best_returns(self, advisor: Advisor) -> Mapping[str, float | None]:
        """The percentage that each form of the game returns with best play. Cash mode refuses a None."""
        return {self.id: None}

    def memory(self, context: Context) -> Memory:
        stored = context.saved.games.get(self.id, {})
        if not isinstance(stored, self.memory_type):
            stored = context.saved.games[self.id] = msgspec.convert(stored, self.memory_type, str_keys=True)
        return stored

    def chosen(self, context: Context, setting_id: str) -> Answer:
        """The player's answer, or the default if there is none or the owner has since ruled it out."""
        setting = next(each for each in self.settings(context) if each.id == setting_id)
        answer = context.visit.setups.get(self.id, {}).get(setting_id, setting.default)
        return setting.default if setting.question.problem(answer) else answer


def net_sentence(net: int) -> str:
    if net == 0:
        return "You get your stake back."
    return f"You {'win' if net > 0 else 'lose'} {signed_dollars(net)[1:]}."
