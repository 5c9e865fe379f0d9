"""Slots on the cabinet."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from firmware.config.schema import GameSettings, Stake
from firmware.controller.game import Advisor, Game, GameContext, Setting, Settlement, net_sentence
from firmware.controller.machine import Transition
from firmware.controller.questions import Number
from firmware.controller.scenes import Scene
from firmware.controller.states import RESULT
from firmware.controller.view import Page, Table
from firmware.games import slots
from firmware.games.odds import Outcomes, Wager
from firmware.text import plural, short_dollars, signed_dollars
from hal.settings import Amount

BETWEEN_SPINS = "slots.between-spins"
REEL_STOPS = (1.0, 1.6, 2.2)
PAUSE = 1.2  # seconds
MATCHES = {1: "Three alike", 2: "Two alike", 3: "No match"}
PICTURES = ("mug", "cherry", "horseshoe", "seven", "bell", "pretzel", "olive", "star")


class SlotsSettings(GameSettings, frozen=True):
    """The [slots] section of the settings."""

    key: ClassVar[str] = "slots"

    stake: Stake
    triple: Amount
    coin_triple: Amount
    pair: Amount
    symbols: Annotated[int, Meta(ge=3, le=8)]
    faces: Literal["digits", "letters", "pictures"]
    max_spins: Annotated[int, Meta(ge=1, le=1000)]

    @property
    def paytable(self) -> slots.Paytable:
        return slots.Paytable(self.stake, self.triple, self.pair, self.symbols)


class Reels(Scene, frozen=True):
    """The three reels."""

    faces: tuple[int, ...]  # from 1 to `symbols`
    previous: tuple[int, ...]  # where the reels stood before this spin
    symbols: int
    style: str  # "digits", "letters" or "pictures"
    stops: tuple[float, ...] = ()  # when each reel comes to rest

    def words(self) -> tuple[str, ...]:
        return (" ".join(f"[ {face_name(face, self.style)} ]" for face in self.faces),)


def face_name(face: int, style: str) -> str:
    return {"digits": str(face), "letters": chr(ord("a") + face - 1), "pictures": PICTURES[face - 1]}[style]


class SlotsMemory(Struct):
    """The latest spin, and the run of spins that it is part of."""

    reels: tuple[int, ...] = (1, 2, 3)
    previous: tuple[int, ...] = (1, 2, 3)
    net: int = 0
    stake: int = 0
    spins_asked: int = 0
    spins_done: int = 0
    run_net: int = 0


class Slots(Game[SlotsMemory]):
    """The original slots: three reels of equally likely faces."""

    id = "slots"
    title = "Slots"
    summary = "Three reels. Match two or three."
    memory_type = SlotsMemory
    section = SlotsSettings
    pauses = (BETWEEN_SPINS,)

    @cached_property
    def _settings(self) -> SlotsSettings:
        return SlotsSettings.of(self.config)

    @property
    def smallest_stake(self) -> int:
        return self._settings.stake

    @cached_property
    def _outcomes(self) -> Outcomes:
        return self._settings.paytable.outcomes()

    def odds(self) -> Mapping[str, Wager]:
        return {self.title: Wager(self._outcomes)}

    def best_returns(self, advisor: Advisor) -> Mapping[str, float]:
        return {self.id: float(self._outcomes.return_percent)}

    def settings(self, context: GameContext) -> tuple[Setting, ...]:
        hint = f"Each needs {short_dollars(self.smallest_stake)} up front."
        return (Setting("spins", "Spins", Number("How many spins?", 1, self._settings.max_spins, hint=hint), 1),)

    def cost(self, context: GameContext) -> int:
        return self._spins(context) * self.smallest_stake

    def play_label(self, context: GameContext) -> str:
        spins = self._spins(context)
        return f"{'Spin' if spins == 1 else plural(spins, 'spin')}: {short_dollars(self.cost(context))}"

    def transitions(self) -> tuple[Transition[GameContext], ...]:
        again = (BETWEEN_SPINS, RESULT)
        return (
            Transition(
                self.pauses, "next spin", lever=True, after=PAUSE, label="Spin now", action=self._spin, targets=again
            ),
            Transition(self.pauses, "stop", button=6, label="Stop spinning", targets=(RESULT,)),
        )

    def draws(self) -> Mapping[str, range]:
        return {"reels": range(1, self._settings.symbols + 1)}

    def start(self, context: GameContext) -> str:
        memory = self.memory(context)
        memory.spins_asked, memory.spins_done, memory.run_net = self._spins(context), 0, 0
        memory.stake = self.smallest_stake
        return self._spin(context)

    def page(self, context: GameContext) -> Page:
        memory = self.memory(context)
        lines = [f"{MATCHES[len(set(memory.reels))]}. {net_sentence(memory.net)}"]
        if memory.spins_asked > 1:
            lines.append(f"Spin {memory.spins_done} of {memory.spins_asked}: {signed_dollars(memory.run_net)} in all.")
        return Page(self.title, tuple(lines), scene=self._scene(memory.reels, memory.previous))

    def rules_page(self, context: GameContext) -> Page:
        settings = self._settings
        nets = (settings.triple, settings.pair, -settings.stake)
        rows = tuple(zip(MATCHES.values(), map(signed_dollars, nets), strict=True))
        lines = (
            f"A spin stakes {short_dollars(settings.stake)}. Each reel has {settings.symbols} faces, equally likely.",
            f"Two alike count in any positions. The return is {float(self._outcomes.return_percent):.2f}%.",
        )
        return Page(self.title, lines, Table(rows, ("Reels", "Your balance")))

    def attract_pages(self, context: GameContext) -> tuple[Page, ...]:
        line = f"Three alike wins {short_dollars(self._settings.triple)}."
        jackpot = (self._settings.symbols,) * slots.REELS
        return (Page(self.title, (line,), scene=self._scene(jackpot, jackpot)),)

    def _spins(self, context: GameContext) -> int:
        return int(self.chosen(context, "spins"))

    def _scene(self, reels: tuple[int, ...], previous: tuple[int, ...]) -> Reels:
        # The stored faces may be from before the owner took some symbols off the reels.
        symbols = max(self._settings.symbols, *reels, *previous)
        return Reels(reels, previous, symbols, self._settings.faces, REEL_STOPS)

    def _spin(self, context: GameContext) -> str:
        settings, memory = self._settings, self.memory(context)
        # A run that version 0.1 began has no terms, so the owner may have changed its stake since.
        if memory.stake != settings.stake or not context.may_stake(settings.stake):
            return RESULT
        context.stake(settings.stake)
        reels = slots.spin(lambda: context.chance.between("reels", 1, settings.symbols))
        memory.previous, memory.reels, memory.net = memory.reels, reels, settings.paytable.net(reels)
        memory.spins_done += 1
        memory.run_net += memory.net
        detail = (f"Reels: {' '.join(face_name(face, settings.faces) for face in reels)}",)
        mean, variance = self._moments
        context.settle(self.id, Settlement(settings.stake, memory.net, detail, expected_net=mean, variance=variance))
        context.animate(REEL_STOPS[-1])
        return BETWEEN_SPINS if memory.spins_done < memory.spins_asked else RESULT

    @cached_property
    def _moments(self) -> tuple[float, float]:
        return float(self._outcomes.mean_net), float(self._outcomes.variance)
