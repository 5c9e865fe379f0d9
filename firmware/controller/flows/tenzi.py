"""TwoZi to TenZi on the cabinet."""

from collections.abc import Mapping
from itertools import count

from msgspec import Struct, field

from firmware.controller.advisor import Advisor
from firmware.controller.context import Context, Settlement
from firmware.controller.game import Game, Setting, net_sentence
from firmware.controller.machine import Transition
from firmware.controller.questions import Name, Number
from firmware.controller.scenes import Throw
from firmware.controller.states import RESULT
from firmware.controller.view import Page, Table
from firmware.games.tenzi import odds
from firmware.games.tenzi.dice import NAMES, SIDES, Dice, seeded_roll
from firmware.text import dollars, plural, short_dollars

THROWING = "tenzi.throwing"
LANDS, THROW_SECONDS = 0.6, 1.0
MAX_SEED, MAX_MADE_SEED = 999_999_999, 999_999
RULES = (
    "Each pull is a throw. The largest matching group is set aside.",
    "Throw the rest until all show that face. Fewest throws is best.",
)


class Score(Struct):
    name: str
    throws: int


class TenziMemory(Struct):
    dice: Dice = Dice(10)
    name: str = ""
    stake: int = 0
    prizes: tuple[odds.Prize, ...] = ()  # as shown before the bet, whatever the owner changes afterwards
    seed: int = 0  # 0 in a staked round, whose dice nobody may be able to work out
    replayed: bool = False
    throws: list[str] = field(default_factory=list)
    place: int = 0
    best: dict[int, list[Score]] = field(default_factory=dict)


class Tenzi(Game[TenziMemory]):
    id = "tenzi"
    title = "Tenzi"
    summary = "Dice. Free, or for a stake."
    memory_type = TenziMemory
    phases = (THROWING,)

    @property
    def enabled(self) -> bool:
        return self.config.tenzi.enabled

    @property
    def smallest_stake(self) -> int:
        return self.config.tenzi.min_stake

    def best_returns(self, advisor: Advisor) -> Mapping[str, float]:
        returns = {size: odds.outcomes(size, self._prizes(size), 100).return_percent for size in NAMES}
        best = max(returns, key=returns.__getitem__)
        return {f"{self.id} ({NAMES[best]})": float(returns[best])}

    def settings(self, context: Context) -> tuple[Setting, ...]:
        tenzi = self.config.tenzi
        stake = Number("Your stake", tenzi.min_stake, tenzi.max_stake, (500, 100), money=True, zero="Free")
        seed_hint = "In a free game, the same seed replays the same dice. It sets no record."
        seed = Number("Seed", 1, MAX_SEED, tuple(10**power for power in range(9)), hint=seed_hint, zero="New")
        return (
            Setting("name", "Name", Name("What's your name?"), tenzi.name, asked_first=True),
            Setting("dice", "Dice", Number("How many dice?", min(NAMES), max(NAMES), (1,)), tenzi.dice),
            Setting("stake", "Stake", stake, 0),
            Setting("seed", "Seed", seed, 0),
        )

    def cost(self, context: Context) -> int:
        return int(self.chosen(context, "stake"))

    def play_label(self, context: Context) -> str:
        stake = self.cost(context)
        return f"{NAMES[self._size(context)]}: {short_dollars(stake) if stake else 'free'}"

    def transitions(self) -> tuple[Transition, ...]:
        return (Transition(self.phases, "play", (THROWING, RESULT), self._throw, "Throw", button=3, lever=True),)

    def start(self, context: Context) -> str:
        memory, size = self.memory(context), self._size(context)
        typed_seed = int(self.chosen(context, "seed"))
        memory.dice, memory.throws, memory.place = Dice(size), [], 0
        memory.name, memory.stake = str(self.chosen(context, "name")), self.cost(context)
        memory.prizes = self._prizes(size) if memory.stake else ()
        memory.seed = 0 if memory.stake else typed_seed or context.chance.between("seed", 1, MAX_MADE_SEED)
        memory.replayed = typed_seed != 0
        context.stake(memory.stake)
        return self._throw(context)

    def finish(self, context: Context) -> None:
        while self._throw(context) == THROWING:
            pass

    def page(self, context: Context) -> Page:
        memory = self.memory(context)
        dice, name = memory.dice, NAMES[memory.dice.size]
        scene = Throw(
            dice.size,
            dice.throws,
            dice.target,
            dice.held - dice.thrown.count(dice.target),
            dice.thrown,
            LANDS,
        )
        terms = f"Seed {memory.seed}." if memory.seed else self._best_prize_left(memory)
        if dice.finished:
            first = f"{name}! It took {plural(dice.throws, 'throw')}. Thanks for playing, {memory.name}!"
            terms = net_sentence(self._net(memory)) if memory.stake else f"{terms} {self._standing(memory)}".strip()
        elif dice.target:
            first = f"{dice.held} of {dice.size} dice show {dice.target}. Pull to throw the rest."
        else:
            first = "No two match. Pull to throw them all again."
        return Page(name, (first, terms), scene=scene)

    def rules_page(self, context: Context) -> Page:
        size, stake = self._size(context), self.cost(context)
        if not stake:
            seed = self.chosen(context, "seed")
            terms = f"Seed {seed} replays a game, and sets no record." if seed else "It is free. Play for a record."
            return Page(NAMES[size], (*RULES, terms), self._best_table(context, size))
        prizes = self._prizes(size)
        firsts = (1, *(prize.most_throws + 1 for prize in prizes))
        rows = [
            (
                f"{first} to {prize.most_throws}" if first < prize.most_throws else str(first),
                dollars(odds.winnings(prizes, stake, first)),
            )
            for first, prize in zip(firsts, prizes, strict=False)
        ]
        rows.append((f"{firsts[-1]} or more", "nothing"))
        percent = float(odds.outcomes(size, prizes, stake).return_percent)
        table = Table(tuple(rows), ("Throws", f"Back for your {short_dollars(stake)}"))
        return Page(f"{NAMES[size]}: returns {percent:.2f}%", RULES, table)

    def attract_pages(self, context: Context) -> tuple[Page, ...]:
        sizes = sorted(self.memory(context).best, reverse=True)
        return (
            Page(
                "TwoZi to TenZi",
                ("Free dice. Press 5 for Games.",),
                scene=Throw(10, 3, 6, 4, (6, 2, 6, 5, 1, 3)),
            ),
            *(Page(f"Best {NAMES[size]} scores", table=self._best_table(context, size)) for size in sizes),
        )

    def _size(self, context: Context) -> int:
        return int(self.chosen(context, "dice"))

    def _prizes(self, size: int) -> tuple[odds.Prize, ...]:
        return odds.paytable(size, self.config.tenzi.return_percent)

    def _net(self, memory: TenziMemory) -> int:
        return odds.winnings(memory.prizes, memory.stake, memory.dice.throws) - memory.stake

    def _best_prize_left(self, memory: TenziMemory) -> str:
        prize = next((prize for prize in memory.prizes if prize.most_throws > memory.dice.throws), None)
        if prize is None:
            return "The prizes are out of reach."
        back = odds.winnings(memory.prizes, memory.stake, prize.most_throws)
        return f"Finish by throw {prize.most_throws} for {dollars(back)}."

    def _standing(self, memory: TenziMemory) -> str:
        if memory.replayed:
            return "A replay sets no record."
        return f"Number {memory.place} in the best scores!" if memory.place else ""

    def _best_table(self, context: Context, size: int) -> Table | None:
        scores = self.memory(context).best.get(size, [])[: self.config.tenzi.best_scores]
        rows = tuple((str(place), score.name, str(score.throws)) for place, score in enumerate(scores, 1))
        return Table(rows, ("", "Best scores", "Throws")) if rows else None

    def _throw(self, context: Context) -> str:
        memory, chance, die = self.memory(context), context.chance, count()

        def roll() -> int:
            if not memory.seed:
                return chance.between("dice", 1, SIDES)
            from_seed = seeded_roll(memory.seed, memory.dice.throws, next(die))
            return chance.forced("dice") or from_seed

        memory.dice = memory.dice.throw(roll)
        memory.throws.append("".join(map(str, memory.dice.thrown)))
        context.animate(THROW_SECONDS)
        if not memory.dice.finished:
            return THROWING
        self._settle(context, memory)
        return RESULT

    def _settle(self, context: Context, memory: TenziMemory) -> None:
        dice, mean, variance = memory.dice, 0.0, 0.0
        if memory.stake:
            outcomes = odds.outcomes(dice.size, memory.prizes, memory.stake)
            mean, variance = float(outcomes.mean_net), float(outcomes.variance)
        elif not memory.replayed:
            self._rank(memory)
        detail = (
            f"{plural(dice.throws, 'throw')} for {dice.target}s" + (f", seed {memory.seed}:" if memory.seed else ":"),
            " ".join(memory.throws),
        )
        facts = {"rolls": dice.throws} | ({"seed": memory.seed} if memory.seed else {})
        result = Settlement(
            memory.stake, self._net(memory), detail, NAMES[dice.size], memory.name, mean, variance, facts
        )
        context.settle(self.id, result)

    def _rank(self, memory: TenziMemory) -> None:
        scores, places = memory.best.setdefault(memory.dice.size, []), self.config.tenzi.best_scores
        ahead = sum(score.throws <= memory.dice.throws for score in scores)
        if ahead < places:
            scores.insert(ahead, Score(memory.name, memory.dice.throws))
            del scores[places:]
            memory.place = ahead + 1
