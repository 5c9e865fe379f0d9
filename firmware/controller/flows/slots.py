"""Slots on the cabinet."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from firmware.config.schema import GameSettings, Stake
from firmware.controller.game import (
    Advisor,
    Game,
    GameContext,
    Mode,
    Pieces,
    RoundRecord,
    Setting,
    Settlement,
    net_sentence,
)
from firmware.controller.machine import Transition
from firmware.controller.questions import Number
from firmware.controller.scenes import Scene
from firmware.controller.states import RESULT
from firmware.controller.view import Page, Table
from firmware.games import slots
from firmware.games.coin_rule import Results
from firmware.games.odds import Outcomes, Wager
from firmware.words import Words, phrase
from hal.settings import Amount

BETWEEN_SPINS = "slots.between-spins"
REEL_STOPS = (1.0, 1.6, 2.2)
PAUSE = 1.2  # seconds
# By the number of different faces.
MATCHES = {1: phrase("Three alike"), 2: phrase("Two alike"), 3: phrase("No match")}
PICTURES = (
    phrase("mug"),
    phrase("cherry"),
    phrase("horseshoe"),
    phrase("seven"),
    phrase("bell"),
    phrase("pretzel"),
    phrase("olive"),
    phrase("star"),
)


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

    @property
    def coin_paytable(self) -> slots.Paytable:
        """What coin play pays: the same, unless that returns 100% or more."""
        if self.paytable.outcomes().return_percent < 100:
            return self.paytable
        return slots.Paytable(self.stake, self.coin_triple, self.pair, self.symbols)


class Reels(Scene, frozen=True):
    """The three reels."""

    faces: tuple[int, ...]  # from 1 to `symbols`
    previous: tuple[int, ...]  # where the reels stood before this spin
    symbols: int
    style: str  # "digits", "letters" or "pictures"
    stops: tuple[float, ...] = ()  # when each reel comes to rest

    def describe(self, words: Words) -> tuple[str, ...]:
        return (" ".join(f"[ {words.say(face_name(face, self.style))} ]" for face in self.faces),)


def face_name(face: int, style: str) -> str:
    return {"digits": str(face), "letters": chr(ord("a") + face - 1), "pictures": PICTURES[face - 1]}[style]


class SlotsMemory(Struct):
    """The latest spin, and the run of spins that it is part of."""

    reels: tuple[int, ...] = (1, 2, 3)
    previous: tuple[int, ...] = (1, 2, 3)
    net: int = 0
    spins_asked: int = 0
    spins_done: int = 0
    run_net: int = 0


class Slots(Game[SlotsMemory]):
    """The original slots: three reels of equally likely faces."""

    id = "slots"
    title = phrase("Slots")
    summary = phrase("Three reels. Match two or three.")
    stake_setting = "spins"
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
    def _paytables(self) -> dict[Mode, slots.Paytable]:
        return {Mode.FREE: self._settings.paytable, Mode.COINS: self._settings.coin_paytable}

    @cached_property
    def _outcomes(self) -> dict[Mode, Outcomes]:
        return {mode: paytable.outcomes() for mode, paytable in self._paytables.items()}

    def odds(self) -> Mapping[str, Wager]:
        free, coins = self._outcomes[Mode.FREE], self._outcomes[Mode.COINS]
        if free == coins:
            return {self.title: Wager(free)}
        return {self.title: Wager(free), f"{self.title}: {phrase('coin play')}": Wager(coins)}

    def wagers(self, advisor: Advisor, coin_play: bool) -> list[Wager]:
        outcomes = self._outcomes[Mode.COINS if coin_play else Mode.FREE]
        return [] if coin_play and not self._offers_for_coins(outcomes) else [Wager(outcomes)]

    def best_returns(self, advisor: Advisor) -> Mapping[str, float]:
        return {self.id: float(self._outcomes[Mode.FREE].return_percent)}

    def returns_under_100(self, context: GameContext) -> bool:
        return self._coin_return < 100

    def results(self, context: GameContext, stake: int) -> Results:
        """Those of one spin, since each spin of a run is a round of its own."""
        return self._outcomes[Mode.COINS].chances.keys()

    def settings(self, context: GameContext) -> tuple[Setting, ...]:
        words = self.words
        hint = words.say("Each needs {stake} up front.", stake=words.short_money(self.smallest_stake))
        question = Number(words.say("How many spins?"), 1, self._settings.max_spins, hint=hint)
        return (Setting("spins", words.say("Spins"), question, 1),)

    def cost(self, context: GameContext) -> int:
        return self._spins(context) * self.smallest_stake

    def play_label(self, context: GameContext) -> str:
        words, spins, cost = self.words, self._spins(context), self.words.short_money(self.cost(context))
        if spins == 1:
            return words.say("Spin: {cost}", cost=cost)
        return words.plural("{n} spin: {cost}", "{n} spins: {cost}", spins, cost=cost)

    # fmt: off
    def transitions(self) -> tuple[Transition[GameContext], ...]:
        return (
            Transition(self.pauses, "next spin", lever=True, after=PAUSE, label=phrase("Spin now"), action=self._spin,
                       targets=(BETWEEN_SPINS, RESULT)),
            Transition(self.pauses, "stop", button=6, label=phrase("Stop spinning"), targets=(RESULT,)),
        )
    # fmt: on

    def draws(self) -> Mapping[str, range]:
        return {"reels": range(1, self._settings.symbols + 1)}

    def start(self, context: GameContext) -> str:
        memory = self.memory(context)
        memory.spins_asked, memory.spins_done, memory.run_net = self._spins(context), 0, 0
        return self._spin(context)

    def page(self, context: GameContext) -> Page:
        words, memory = self.words, self.memory(context)
        lines = [f"{words.say(MATCHES[len(set(memory.reels))])}. {net_sentence(memory.net, words)}"]
        if memory.spins_asked > 1:
            run = {"done": memory.spins_done, "asked": memory.spins_asked, "net": words.signed_money(memory.run_net)}
            lines.append(words.say("Spin {done} of {asked}: {net} in all.", **run))
        return Page(words.say(self.title), tuple(lines), scene=self._scene(memory.reels, memory.previous))

    def rules_page(self, context: GameContext) -> Page:
        words, mode = self.words, self._mode(context)
        if refusal := self.refusal(context, self.smallest_stake):
            return Page(words.say(self.title), (refusal,))
        pays, percent = self._paytables[mode], words.percent(float(self._outcomes[mode].return_percent))
        nets = map(words.signed_money, (pays.triple, pays.pair, -pays.stake))
        rows = tuple(zip(map(words.say, MATCHES.values()), nets, strict=True))
        stake = words.short_money(pays.stake)
        lines = (
            words.say(
                "A spin stakes {stake}. Each reel has {faces} faces, equally likely.", stake=stake, faces=pays.symbols
            ),
            words.say("Two alike count in any positions. The return is {percent}.", percent=percent),
        )
        heading = words.say("Your credit") if mode is Mode.COINS else words.say("Your play money")
        return Page(words.say(self.title), lines, Table(rows, (words.say("Reels"), heading)))

    def attract_pages(self, context: GameContext) -> tuple[Page, ...]:
        words, lines = self.words, []
        coins, free = (words.short_money(self._paytables[mode].triple) for mode in (Mode.COINS, Mode.FREE))
        if context.coin_play and self.stakes(context):
            lines.append(words.say("With coins, three alike wins {amount}.", amount=coins))
        if self.config.money.has_bankk:
            lines.append(
                words.say("In free play it wins {amount} of play money.", amount=free)
                if lines
                else words.say("Three alike wins {amount} of play money.", amount=free)
            )
        best = (self._settings.symbols,) * slots.REELS
        return (Page(words.say(self.title), tuple(lines), scene=self._scene(best, best)),) if lines else ()

    @classmethod
    def pieces(cls, played: RoundRecord) -> tuple[Pieces, ...]:
        return (Pieces("reels", [face_name(face, played.facts["style"]) for face in played.facts["reels"]]),)

    @classmethod
    def recall(cls, played: RoundRecord, words: Words) -> tuple[str, ...]:
        faces = " ".join(words.say(face_name(face, played.facts["style"])) for face in played.facts["reels"])
        return (words.say("Reels: {faces}", faces=faces),)

    @cached_property
    def _coin_return(self) -> float:
        return float(self._outcomes[Mode.COINS].return_percent)

    def _mode(self, context: GameContext) -> Mode:
        return Mode.COINS if context.coin_play else Mode.FREE

    def _spins(self, context: GameContext) -> int:
        return int(self.chosen(context, "spins"))

    def _scene(self, reels: tuple[int, ...], previous: tuple[int, ...]) -> Reels:
        # The stored faces may be from before the owner took some symbols off the reels.
        symbols = max(self._settings.symbols, *reels, *previous)
        return Reels(reels, previous, symbols, self._settings.faces, REEL_STOPS)

    def _spin(self, context: GameContext) -> str:
        settings, memory, mode = self._settings, self.memory(context), self._mode(context)
        if not context.may_stake(settings.stake) or self.refusal(context, settings.stake):
            return RESULT
        context.stake(settings.stake)
        reels = slots.spin(lambda: context.chance.between("reels", 1, settings.symbols))
        memory.previous, memory.reels, memory.net = memory.reels, reels, self._paytables[mode].net(reels)
        memory.spins_done += 1
        memory.run_net += memory.net
        mean, variance = self._moments[mode]
        figures = {"reels": reels, "style": settings.faces}
        context.settle(
            self.id, Settlement(settings.stake, memory.net, expected_net=mean, variance=variance, figures=figures)
        )
        context.animate(REEL_STOPS[-1])
        return BETWEEN_SPINS if memory.spins_done < memory.spins_asked else RESULT

    @cached_property
    def _moments(self) -> dict[Mode, tuple[float, float]]:
        return {mode: (float(each.mean_net), float(each.variance)) for mode, each in self._outcomes.items()}
