"""Playing a reel machine. Its set-up screen is the machine itself, so the bet buttons stay under the hand."""

from collections.abc import Callable, Mapping
from functools import cached_property

from msgspec import Struct, field

from firmware.controller.flows.reels.offer import Offer
from firmware.controller.flows.reels.scene import Meter, ReelMachine
from firmware.controller.flows.reels.settings import ReelsSettings
from firmware.controller.game import Advisor, Game, GameContext, Pieces, RoundRecord, Setting, Settlement, net_sentence
from firmware.controller.machine import Transition
from firmware.controller.questions import Choice, Number
from firmware.controller.view import Page
from firmware.errors import UsageError
from firmware.games.odds import Wager
from firmware.games.reels import jackpot, odds
from firmware.games.reels.machine import BLANK, Machine, Win
from firmware.games.reels.strips import Strip
from firmware.text import quoted, suggestion
from firmware.words import Words, phrase

STOP_TIMES = (0.9, 1.4, 1.9)


class Spin(Struct, frozen=True):
    """A finished spin. The amounts are cents."""

    machine: str
    stops: tuple[int, ...]
    previous: tuple[int, ...]
    line: tuple[str, ...]
    win: Win | None
    stake: int
    back: int
    jackpot_before: int

    @property
    def times(self) -> int:
        """What the wilds multiplied the pay by."""
        return self.win.times if self.win else 1

    @property
    def is_jackpot(self) -> bool:
        return self.win is not None and self.win.jackpot


class ReelsMemory(Struct):
    """The latest spin, and the parts of a cent that each jackpot is still owed."""

    spin: Spin | None = None
    result_shows: bool = False  # until the bet or the machine is changed
    carried: dict[str, int] = field(default_factory=dict)


class ReelMachines(Game[ReelsMemory]):
    """Weighted three-reel machines, as the settings describe them."""

    id = "reels"
    title = phrase("Reels")
    summary = phrase("Classic machines, from one coin.")
    stake_setting = "coins"
    memory_type = ReelsMemory
    section = ReelsSettings
    for_coins = True

    @cached_property
    def _machines(self) -> dict[str, Machine]:
        """The one that is offered first comes first."""
        settings = ReelsSettings.of(self.config)
        return dict(sorted((settings.offered or settings.machines).items(), key=lambda e: e[0] != settings.machine))

    @cached_property
    def _free_offers(self) -> dict[str, Offer]:
        return {name: Offer(name, machine, None) for name, machine in self._machines.items()}

    @cached_property
    def _coin_offers(self) -> dict[str, Offer]:
        offers = (Offer(name, machine, self.coin_rule) for name, machine in self._machines.items())
        return {offer.name: offer for offer in offers if offer.max_bet}

    @cached_property
    def _symbols(self) -> list[str]:
        return sorted({symbol for machine in self._machines.values() for symbol in machine.symbols})

    @property
    def smallest_stake(self) -> int:
        return self.config.money.coin_value

    def odds(self) -> Mapping[str, Wager]:
        """At the highest bet. The settings' own check has seen to it that no bet returns 100%."""
        coin = self.smallest_stake
        return {
            f"{self.title}: {name}": Wager(
                odds.outcomes(each, each.max_bet, coin, round(odds.mean_jackpot(each) * coin))
            )
            for name, each in self._machines.items()
        }

    def wagers(self, advisor: Advisor, coin_play: bool) -> list[Wager]:
        coin, offers = self.smallest_stake, self._coin_offers if coin_play else self._free_offers
        wagers = []
        for name, offer in offers.items():
            mean_jackpot = round(odds.mean_jackpot(offer.machine)) * coin if offer.jackpot else None
            for bet in range(1, offer.max_bet + 1):
                outcomes = odds.outcomes(offer.machine, bet, coin, mean_jackpot)
                for_jackpot = mean_jackpot is not None and bet == offer.machine.max_bet
                wagers.append(Wager(outcomes, answers={"machine": name, "coins": bet}, jackpot=for_jackpot))
        return wagers

    def refusal(self, context: GameContext, stake: int) -> str:
        """A bet that is not on offer cannot be chosen, so only the lack of any is refused."""
        if context.coin_play and not self._coin_offers:
            return self.words.say("{game} is not offered for coins.", game=self.words.say(self.title))
        return ""

    def settings(self, context: GameContext) -> tuple[Setting, ...]:
        words, names, most = self.words, tuple(self._offers(context)), self._offer(context).max_bet
        too_high = words.plural(
            "This machine takes {n} coin a spin.", "This machine takes up to {n} coins a spin.", most
        )
        coins = Number(words.say("How many coins?"), 1, most, too_high=too_high)
        machine = Choice(words.say("Which machine?"), names, translated=True)
        return (
            Setting("machine", words.say("Machine"), machine, names[0], stepped=True),
            Setting("coins", words.say("Coins"), coins, 1, stepped=True),
        )

    def cost(self, context: GameContext) -> int:
        return self._bet(context) * self.smallest_stake

    def play_label(self, context: GameContext) -> str:
        return self.words.say("Spin: {cost}", cost=self.words.short_money(self.cost(context)))

    # fmt: off
    def transitions(self) -> tuple[Transition[GameContext], ...]:
        here = (self.setup_state,)
        return (
            Transition(here, "coins", button=1, label=phrase("Bet One"), action=self._bet_one, offered=self._has_bets),
            Transition(here, "bet-max", button=2, label=phrase("Bet Max"), action=self._bet_max,
                       offered=self._has_bets),
            Transition(here, "machine", button=5, action=self._next_machine, offered=lambda c: len(self._offers(c)) > 1,
                       label=lambda c: self.words.say("To {machine}", machine=self._title(self._next_offer(c)))),
        )
    # fmt: on

    def draws(self) -> Mapping[str, Callable[[str], object]]:
        def read(symbol: str) -> int:
            if symbol not in self._symbols:
                raise ValueError(f"no machine has {quoted(symbol)}. {suggestion(symbol, self._symbols)[:-1]}")
            return self._symbols.index(symbol)

        return {"line": read}

    def start(self, context: GameContext) -> str:
        offer, bet, stake, memory = self._offer(context), self._bet(context), self.cost(context), self.memory(context)
        name, coin, funds = offer.name, self.smallest_stake, context.jackpots
        stops = tuple(self._draw(context, each) for each in offer.glass.strips)
        line = tuple(each[stop] for each, stop in zip(offer.glass.strips, stops, strict=True))
        shown = self._jackpot(context, offer)
        context.stake(stake)
        at_stake = None
        if offer.jackpot:
            share, memory.carried[name] = jackpot.share(offer.jackpot, stake, memory.carried.get(name, 0))
            funds.add(name, share)
            at_stake = self._jackpot(context, offer)
        win = offer.machine.win(line, bet, for_jackpot=offer.jackpot is not None)
        back = win.coins * coin if win else 0
        if win and win.jackpot and offer.jackpot:
            back = self._jackpot(context, offer)
            funds.release(name, jackpot.from_fund(offer.jackpot, funds[name], coin, self.coin_rule.unit))
        memory.spin = spin = Spin(name, stops, self._resting(context, offer), line, win, stake, back, shown)
        memory.result_shows = True
        outcomes = odds.outcomes(offer.machine, bet, coin, at_stake)
        result = Settlement(
            stake,
            back - stake,
            variant=name,
            expected_net=float(outcomes.mean_net),
            variance=float(outcomes.variance),
            figures={"line": line, "coins": bet, "times": spin.times, "jackpot": spin.is_jackpot},
            jackpot=spin.is_jackpot,
        )
        context.settle(self.id, result)
        context.animate(STOP_TIMES[-1])
        return self.setup_state

    def farewell(self, context: GameContext) -> tuple[str, ...]:
        self.memory(context).result_shows = False
        return ()

    def setup_page(self, context: GameContext) -> Page:
        return self.page(context)

    def page(self, context: GameContext) -> Page:
        offer, memory = self._offer(context), self.memory(context)
        spin = self._last_spin(context, offer)
        if not (spin and memory.result_shows):
            return self.rules_page(context)
        # A meter that reset while the reels still turned would give the jackpot away.
        meter = self._meter(offer, spin.jackpot_before if context.animating else self._jackpot(context, offer))
        scene = ReelMachine(offer.glass, spin.stops, spin.previous, STOP_TIMES, self._bet(context), meter, spin.win)
        verdict = _verdict(spin.stake, spin.back, spin.times, spin.is_jackpot, self.words)
        return Page(self._title(offer), (verdict, *self._jackpot_terms(context)), scene=scene)

    def rules_page(self, context: GameContext) -> Page:
        words, offer, bet = self.words, self._offer(context), self._bet(context)
        if refusal := self.refusal(context, self.cost(context)):
            return Page(words.say(self.title), (refusal,))
        percent, one_in = offer.figures[bet]
        terms = words.say(
            "{cost} a spin. One in {spins} pays, and it returns {percent}.",
            cost=words.short_money(self.cost(context)),
            spins=words.number(one_in),
            percent=words.percent(percent, 1),
        )
        return Page(
            self._title(offer), (terms, *self._jackpot_terms(context)), scene=self._at_rest(context, offer, bet)
        )

    def attract_pages(self, context: GameContext) -> tuple[Page, ...]:
        if not self.stakes(context):
            return ()
        offers = sorted(self._offers(context).values(), key=lambda offer: not offer.jackpot)
        return tuple(
            Page(
                self._title(offer), (self._promise(context, offer),), scene=self._at_rest(context, offer, offer.max_bet)
            )
            for offer in offers
        )

    @classmethod
    def pieces(cls, played: RoundRecord) -> tuple[Pieces, ...]:
        return (Pieces("reels", played.facts["line"]),)

    @classmethod
    def recall(cls, played: RoundRecord, words: Words) -> tuple[str, ...]:
        facts, line = played.facts, " ".join(map(words.say, played.facts["line"]))
        return (
            words.plural("{n} coin bet. Reels: {line}", "{n} coins bet. Reels: {line}", facts["coins"], line=line),
            _verdict(played.stake, played.stake + played.net, facts["times"], facts["jackpot"], words),
        )

    def _title(self, offer: Offer) -> str:
        return self.words.say(offer.glass.title)

    def _promise(self, context: GameContext, offer: Offer) -> str:
        """A poster's line: the best prize on offer, and the bet that wins it."""
        words, bet, best = self.words, offer.max_bet, self.words.short_money(offer.best_pay * self.smallest_stake)
        if offer.jackpot:
            return words.plural(
                "{n} coin plays for the jackpot of {amount}. Under Games.",
                "{n} coins play for the jackpot of {amount}. Under Games.",
                bet,
                amount=words.short_money(self._jackpot(context, offer)),
            )
        if not context.coin_play:
            return words.say("It pays up to {amount} of play money. Under Games.", amount=best)
        return words.plural(
            "{n} coin can pay {amount}. Under Games.", "{n} coins can pay {amount}. Under Games.", bet, amount=best
        )

    def _offers(self, context: GameContext) -> dict[str, Offer]:
        """The machines to choose from. Where coin play has none, `refusal` keeps those of free play from playing."""
        return self._coin_offers if context.coin_play and self._coin_offers else self._free_offers

    def _offer(self, context: GameContext) -> Offer:
        offers = self._offers(context)
        return offers.get(str(context.answers.get("machine"))) or next(iter(offers.values()))

    def _next_offer(self, context: GameContext) -> Offer:
        offers = self._offers(context)
        names = list(offers)
        return offers[names[(names.index(self._offer(context).name) + 1) % len(names)]]

    def _bet(self, context: GameContext) -> int:
        return int(self.chosen(context, "coins"))

    def _has_bets(self, context: GameContext) -> bool:
        return self._offer(context).max_bet > 1

    def _bet_one(self, context: GameContext) -> None:
        self._change(context, "coins", self._bet(context) % self._offer(context).max_bet + 1)

    def _bet_max(self, context: GameContext) -> None:
        self._change(context, "coins", self._offer(context).max_bet)

    def _next_machine(self, context: GameContext) -> None:
        self._change(context, "machine", self._next_offer(context).name)
        self._change(context, "coins", 1)

    def _change(self, context: GameContext, setting_id: str, answer: int | str) -> None:
        context.keep_answer(setting_id, answer)
        self.memory(context).result_shows = False

    def _draw(self, context: GameContext, strip: Strip) -> int:
        rigged = context.chance.forced("line")
        stops = [stop for stop, symbol in enumerate(strip) if rigged is None or symbol == self._symbols[rigged]]
        if not stops:
            raise UsageError(f"rig line: that reel of {self._offer(context).name} has no {self._symbols[rigged or 0]}.")
        return stops[context.chance.between("stop", 0, len(stops) - 1)]

    def _last_spin(self, context: GameContext, offer: Offer) -> Spin | None:
        """The latest spin, unless it was on another machine or the owner has changed the reels since."""
        spin, strips = self.memory(context).spin, offer.glass.strips
        if spin is None or spin.machine != offer.name:
            return None
        now = tuple(symbol for each, stop in zip(strips, spin.stops, strict=True) for symbol in each[stop : stop + 1])
        return spin if now == spin.line else None

    def _resting(self, context: GameContext, offer: Offer) -> tuple[int, ...]:
        """Where the last spin left the reels; or else on three different pictures."""
        if spin := self._last_spin(context, offer):
            return spin.stops
        rarest = (sorted(reel, key=lambda s: (s == BLANK, reel[s])) for reel in offer.machine.stops)
        pairs = enumerate(zip(offer.glass.strips, rarest, strict=True))
        return tuple(each.index(symbols[reel % len(symbols)]) for reel, (each, symbols) in pairs)

    def _at_rest(self, context: GameContext, offer: Offer, bet: int) -> ReelMachine:
        stops = self._resting(context, offer)
        return ReelMachine(offer.glass, stops, stops, (), bet, self._meter(offer, self._jackpot(context, offer)))

    def _jackpot(self, context: GameContext, offer: Offer) -> int:
        if not offer.jackpot:
            return 0
        return jackpot.amount(offer.jackpot, context.jackpots[offer.name], self.smallest_stake, self.coin_rule.unit)

    def _meter(self, offer: Offer, amount: int) -> Meter | None:
        terms, row = offer.jackpot, offer.machine.jackpot_row
        return Meter(row, terms.start * self.smallest_stake, amount) if terms and row is not None else None

    def _jackpot_terms(self, context: GameContext) -> tuple[str, ...]:
        offer = self._offer(context)
        if offer.jackpot and self._bet(context) < offer.max_bet:
            return (self.words.say("Bet Max to play for the jackpot."),)
        return ()


def _verdict(stake: int, back: int, times: int, is_jackpot: bool, words: Words) -> str:
    if not back:
        pay = phrase("No pay.")
    elif is_jackpot:
        pay = phrase("Jackpot! It pays {amount}.")
    elif times > 1:
        pay = phrase("It pays {amount}, with the wild's ×{times}.")
    else:
        pay = phrase("It pays {amount}.")
    return f"{words.say(pay, amount=words.short_money(back), times=times)} {net_sentence(back - stake, words)}"
