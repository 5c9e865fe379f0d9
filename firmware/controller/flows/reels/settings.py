"""The [reels] section of the settings."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar

from msgspec import Meta

from firmware.config.schema import Config, GameSettings, KeyPath
from firmware.config.values import SettingError
from firmware.errors import RuleError
from firmware.games.reels import mistakes
from firmware.games.reels.machine import Machine
from firmware.text import quoted, suggest

MAX_MACHINES = 12

Name = Annotated[str, Meta(pattern=r"^[\w-]{1,20}$", description="a name of up to 20 letters, digits and hyphens")]


class ReelsSettings(GameSettings, frozen=True):
    """The reel machines, and which of them is offered first."""

    key: ClassVar[str] = "reels"

    machine: str
    machines: Annotated[dict[Name, Machine], Meta(max_length=MAX_MACHINES)]

    @property
    def offered(self) -> dict[str, Machine]:
        return {name: machine for name, machine in self.machines.items() if machine.enabled}

    @classmethod
    def not_inherited(cls, given: Mapping[str, Any]) -> Iterator[KeyPath]:
        """A machine with its own reels and pays inherits no rule. New reels alone keep the paytable they are for."""
        machines = given.get("machines")
        for name, machine in machines.items() if isinstance(machines, dict) else ():
            if isinstance(machine, dict) and "reels" in machine:
                rules = ("version", "versions", "groups", "wild", "jackpot") if "pays" in machine else ("versions",)
                yield from (("machines", name, rule) for rule in rules)

    def check(self, config: Config) -> None:
        for name, machine in self.machines.items():
            try:
                mistakes.check(machine)
            except RuleError as error:
                raise SettingError(f"reels.machines.{name}.{error.key}", error.problem, **error.facts) from None
        if self.machine not in self.machines:
            cure = suggest(self.machine, self.machines)
            raise SettingError(
                "reels.machine", "there is no machine {name}. {cure}", name=quoted(self.machine), cure=cure
            )
        if self.enabled and not self.offered:
            raise SettingError("reels.enabled", "every machine is switched off. Enable one, or set this to false.")
