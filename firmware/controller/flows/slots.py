"""Slots on the cabinet."""

from collections.abc import Mapping
from functools import cached_property

from msgspec import Struct

from firmware.controller.advisor import Advisor
from firmware.controller.context import Context, Settlement
from firmware.controller.game import Game, Setting, net_sentence
from firmware.controller.machine import Transition
from firmware.controller.questions import Number
from firmware.controller.scenes import Reels, face_name
from firmware.controller.states import RESULT
from firmware.controller.view import Page, Table
from firmware.games import slots
from firmware.games.odds import Outcomes
from firmware.text import plural, short_dollars, signed_dollars

BETWEEN_SPINS = "slots.between-spins"
REEL_STOPS = (1.0, 1.6, 2.2)
PAUSE_SECONDS = 1.2
MATCHES = {1: "Three alike", 2: "Two alike", 3: "No match"}


class SlotsMemory(Struct):
    reels: tuple[int, ...] = (1, 2, 3)
    previous: tuple[int, ...] = (1, 2, 3)
    net: int = 0
    stake: int = 0
    spins_asked: int = 0
    spins_done: int = 0
    run_net: int = 0


class Slots(Game[SlotsMemory]):
    id = "slots"
    title = "Slots"
    summary = "Three reels. Match two or three."
    memory_type = SlotsMemory
    phases = (BETWEEN_SPINS,)

    @property
    def enabled(self) -> bool:
        return self.config.slots.enabled

    @property
    def smallest_stake(self) -> int:
        return self.config.slots.stake

    @cached_property
    def _outcomes(self) -> Outcomes:
        return self.config.slots.paytable.outcomes()

    def best_returns(self, advisor: Advisor) -> Mapping[str, float]:
        return {self.id: float(self._outcomes.return_percent)}

    def settings(self, context: Context) -> tuple[Setting, ...]:
        hint = f"Each needs {short_dollars(self.smallest_stake)} up front."
        return (Setting("spins", "Spins", Number("How many spins?", 1, self.config.slots.max_spins, hint=hint), 1),)

    def cost(self, context: Context) -> int:
        return self._spins(context) * self.smallest_stake

    def play_label(self, context: Context) -> str:
        spins = self._spins(context)
        return f"{'Spin' if spins == 1 else plural(spins, 'spin')}: {short_dollars(self.cost(context))}"

    def transitions(self) -> tuple[Transition, ...]:
        again = (BETWEEN_SPINS, RESULT)
        return (
            Transition(self.phases, "next spin", again, self._spin, "Spin now", lever=True, after=PAUSE_SECONDS),
            Transition(self.phases, "stop", (RESULT,), label="Stop spinning", button=6),
        )

    def start(self, context: Context) -> str:
        memory = self.memory(context)
        memory.spins_asked, memory.spins_done, memory.run_net = self._spins(context), 0, 0
        memory.stake = self.smallest_stake
        return self._spin(context)

    def page(self, context: Context) -> Page:
        memory = self.memory(context)
        lines = [f"{MATCHES[len(set(memory.reels))]}. {net_sentence(memory.net)}"]
        if memory.spins_asked > 1:
            lines.append(f"Spin {memory.spins_done} of {memory.spins_asked}: {signed_dollars(memory.run_net)} in all.")
        return Page(self.title, tuple(lines), scene=self._scene(memory.reels, memory.previous))

    def rules_page(self, context: Context) -> Page:
        settings = self.config.slots
        nets = (settings.triple, settings.pair, -settings.stake)
        rows = tuple(zip(MATCHES.values(), map(signed_dollars, nets), strict=True))
        lines = (
            f"A spin stakes {short_dollars(settings.stake)}. Each reel has {settings.symbols} faces, equally likely.",
            f"Two alike count in any positions. The return is {float(self._outcomes.return_percent):.2f}%.",
        )
        return Page(self.title, lines, Table(rows, ("Reels", "Your balance")))

    def attract_pages(self, context: Context) -> tuple[Page, ...]:
        line = f"Three alike wins {short_dollars(self.config.slots.triple)}."
        jackpot = (self.config.slots.symbols,) * slots.REELS
        return (Page(self.title, (line,), scene=self._scene(jackpot, jackpot)),)

    def _spins(self, context: Context) -> int:
        return int(self.chosen(context, "spins"))

    def _scene(self, reels: tuple[int, ...], previous: tuple[int, ...]) -> Reels:
        # The stored faces may be from before the owner took some symbols off the reels.
        symbols = max(self.config.slots.symbols, *reels, *previous)
        return Reels(reels, previous, symbols, self.config.slots.faces, REEL_STOPS)

    def _spin(self, context: Context) -> str:
        settings, memory = self.config.slots, self.memory(context)
        if memory.stake != settings.stake:
            return RESULT  # the owner changed it across a restart, and the visitor never agreed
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
