"""TwoZi to TenZi on the cabinet."""

import textwrap
from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from itertools import count
from typing import Annotated, ClassVar

from msgspec import Meta, Struct, field

from firmware.config.checks import check_order
from firmware.config.schema import MAX_NAME, Config, GameSettings, WholeStake
from firmware.controller.game import (
    Advisor,
    Board,
    Game,
    GameContext,
    Pieces,
    RoundRecord,
    Setting,
    Settlement,
    net_sentence,
    stake_question,
)
from firmware.controller.machine import Transition
from firmware.controller.questions import Name, Number
from firmware.controller.scenes import Scene
from firmware.controller.scores import score_table
from firmware.controller.states import RESULT
from firmware.controller.view import Page, Table
from firmware.games.boards import Period, Standing
from firmware.games.coin_rule import Results
from firmware.games.odds import Wager
from firmware.games.tenzi import odds
from firmware.games.tenzi.dice import NAMES, SIDES, Dice, seeded_roll
from firmware.games.tenzi.odds import Prize
from firmware.words import Words, phrase

THROWING = "tenzi.throwing"
LANDS, THROW_SECONDS = 0.6, 1.0
MAX_SEED, MAX_MADE_SEED = 999_999_999, 999_999
_RECALL_LINES = 6
RULES = (
    phrase("After each throw, the largest matching group is set aside."),
    phrase("Throw the rest until all show that face. Fewest throws is best."),
)
STANDINGS = {
    Period.TONIGHT: phrase("Number {place} tonight!"),
    Period.WEEK: phrase("Number {place} this week!"),
    Period.ALL_TIME: phrase("Number {place} in the best scores!"),
}


class TenziSettings(GameSettings, frozen=True):
    """The [tenzi] section of the settings."""

    key: ClassVar[str] = "tenzi"

    dice: Annotated[int, Meta(ge=2, le=10)]
    name: Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
    return_percent: Annotated[float, Meta(ge=50, le=200)]
    min_stake: WholeStake
    max_stake: WholeStake
    best_scores: Annotated[int, Meta(ge=1, le=5)]

    def check(self, config: Config) -> None:
        check_order(self.key, self, "min_stake", "max_stake")


class Throw(Scene, frozen=True):
    """The dice. Those in `thrown` that show the target land, and then slide aside to join those held before."""

    size: int
    throws: int
    target: int | None
    held_before: int
    thrown: tuple[int, ...]  # empty before the first throw
    lands: float = 0.0
    player: int = 0  # whose throw it is, where several take turns
    players: tuple[tuple[int, int], ...] = ()  # each of them, and how many dice they hold after it
    names: tuple[str, ...] = ()  # by player; empty for one who has given none

    @classmethod
    def of(
        cls, dice: Dice, player: int = 0, players: tuple[tuple[int, int], ...] = (), names: tuple[str, ...] = ()
    ) -> "Throw":
        held_before = dice.held - dice.thrown.count(dice.target)
        return cls(dice.size, dice.throws, dice.target, held_before, dice.thrown, LANDS, player, players, names)

    @property
    def held(self) -> int:
        return self.held_before + self.thrown.count(self.target)

    def describe(self, words: Words) -> tuple[str, ...]:
        if not self.thrown:
            return ()
        thrown, held = (" ".join(f"[{face}]" for face in faces) for faces in (self.thrown, [self.target] * self.held))
        return (
            words.say("Throw {number}: {dice}", number=self.throws, dice=thrown),
            words.say("Held: {dice}", dice=held) if held else words.say("Held: none"),
        )


class TenziMemory(Struct):
    """The latest game."""

    dice: Dice = Dice(10)
    name: str = ""
    stake: int = 0
    prizes: tuple[Prize, ...] = ()  # as shown before the bet, whatever the owner changes afterwards
    unit: int = 1  # the cents that its prizes are rounded down to
    seed: int = 0  # 0 in a staked round, whose dice nobody may be able to work out
    replayed: bool = False
    throws: list[str] = field(default_factory=list)
    standing: Standing | None = None

    def back(self, throws: int) -> int:
        """The cents that come back for finishing in so many throws."""
        return odds.winnings(self.prizes, self.stake, throws, self.unit)


class Tenzi(Game[TenziMemory]):
    """The dice game, free or for a stake."""

    id = "tenzi"
    title = phrase("Tenzi")
    summary = phrase("Dice. Free, or for a stake.")
    stake_setting = "stake"
    memory_type = TenziMemory
    section = TenziSettings
    phases = (THROWING,)

    @cached_property
    def _settings(self) -> TenziSettings:
        return TenziSettings.of(self.config)

    @property
    def smallest_stake(self) -> int:
        return self._settings.min_stake

    def odds(self) -> Mapping[str, Wager]:
        return {
            name: Wager(
                odds.outcomes(size, self._prizes(size), self.smallest_stake), "throws", float(odds.mean_throws(size))
            )
            for size, name in NAMES.items()
        }

    def wagers(self, advisor: Advisor, coin_play: bool) -> list[Wager]:
        """Each stake, with the number of dice that is offered first."""
        size, unit = self._settings.dice, self.coin_rule.unit if coin_play else 1
        if coin_play and self._settings.return_percent >= 100:
            return []
        throws, outcomes = float(odds.mean_throws(size)), partial(odds.outcomes, size, self._prizes(size), unit=unit)
        stakes = self.coin_rule.stakes(self._table, lambda stake: outcomes(stake).chances) if coin_play else self._table
        return [Wager(outcomes(stake), "throws", throws, {"stake": stake}) for stake in stakes]

    def best_returns(self, advisor: Advisor) -> Mapping[str, float]:
        returns = {size: odds.outcomes(size, self._prizes(size), 100).return_percent for size in NAMES}
        best = max(returns, key=returns.__getitem__)
        return {f"{self.id} ({NAMES[best]})": float(returns[best])}

    def returns_under_100(self, context: GameContext) -> bool:
        return self._settings.return_percent < 100

    def results(self, context: GameContext, stake: int) -> Results:
        prizes, unit = self._prizes(self._size(context)), self.coin_rule.unit
        return [-stake, *(odds.winnings(prizes, stake, prize.most_throws, unit) - stake for prize in prizes)]

    def stakes(self, context: GameContext) -> range:
        if not context.coin_play:
            return self._table
        if not self.returns_under_100(context):
            return range(0)
        return self.coin_rule.stakes(self._table, partial(self.results, context))

    def settings(self, context: GameContext) -> tuple[Setting, ...]:
        words = self.words
        stake = stake_question(words.say("Your stake"), self.stakes(context), words, zero=words.say("Free"))
        seed_hint = words.say("In a free game, the same seed replays the same dice. It sets no record.")
        seed_steps = tuple(10**power for power in range(9))
        seed = Number(words.say("Seed"), 1, MAX_SEED, seed_steps, hint=seed_hint, zero=words.say("New"))
        dice = Number(words.say("How many dice?"), min(NAMES), max(NAMES), (1,))
        return (
            Setting(
                "name",
                words.say("Name"),
                Name(words.say("What's your name?")),
                context.player or self.words.say(self._settings.name),
                asked_first=True,
            ),
            Setting("dice", words.say("Dice"), dice, self._settings.dice),
            Setting("stake", words.say("Stake"), stake, 0),
            Setting("seed", words.say("Seed"), seed, 0),
        )

    def cost(self, context: GameContext) -> int:
        return int(self.chosen(context, "stake"))

    def play_label(self, context: GameContext) -> str:
        name, stake = NAMES[self._size(context)], self.cost(context)
        return f"{name}: {self.words.short_money(stake)}" if stake else self.words.say("{game}: free", game=name)

    # fmt: off
    def transitions(self) -> tuple[Transition[GameContext], ...]:
        return (
            Transition(self.phases, "play", button=3, lever=True, label=phrase("Throw"), action=self._throw,
                       targets=(THROWING, RESULT)),
            Transition(self.phases, "back", button=6, label=phrase("Back"), action=GameContext.forget_result,
                       targets=(self.setup_state,), offered=lambda c: not self.memory(c).stake),
        )
    # fmt: on

    def boards(self) -> tuple[Board, ...]:
        return tuple(map(self._board, reversed(NAMES)))

    def draws(self) -> Mapping[str, range]:
        return {"dice": range(1, SIDES + 1)}

    def start(self, context: GameContext) -> str:
        memory, size = self.memory(context), self._size(context)
        typed_seed = int(self.chosen(context, "seed"))
        memory.dice, memory.throws, memory.standing = Dice(size), [], None
        memory.name, memory.stake = str(self.chosen(context, "name")), self.cost(context)
        memory.prizes = self._prizes(size) if memory.stake else ()
        memory.unit = self._unit(context)
        memory.seed = 0 if memory.stake else typed_seed or context.chance.between("seed", 1, MAX_MADE_SEED)
        memory.replayed = typed_seed != 0
        context.stake(memory.stake)
        return self._throw(context)

    def finish(self, context: GameContext) -> None:
        while self._throw(context) == THROWING:
            pass

    def page(self, context: GameContext) -> Page:
        words, memory = self.words, self.memory(context)
        dice, name = memory.dice, NAMES[memory.dice.size]
        terms = words.say("Seed {seed}.", seed=memory.seed) if memory.seed else self._best_prize_left(memory)
        if dice.finished:
            first = words.plural(
                "{game}! It took {n} throw. Thanks for playing, {player}!",
                "{game}! It took {n} throws. Thanks for playing, {player}!",
                dice.throws,
                game=name,
                player=memory.name,
            )
            if memory.stake:
                terms = net_sentence(memory.back(dice.throws) - memory.stake, words)
            else:
                terms = f"{terms} {self._standing(memory)}".strip()
        elif dice.target:
            first = words.say(
                "{held} of {size} dice show {face}. Throw the rest.", held=dice.held, size=dice.size, face=dice.target
            )
        else:
            first = words.say("No two match. Throw them all again.")
        return Page(name, (first, terms), scene=Throw.of(dice))

    def rules_page(self, context: GameContext) -> Page:
        return self._paytable_page(context) if self.cost(context) else self._records_page(context)

    def attract_pages(self, context: GameContext) -> tuple[Page, ...]:
        line = self.words.say("Free dice, under Games: alone, or to see who buys.")
        return (Page(self.words.say("TwoZi to TenZi"), (line,), scene=Throw(10, 3, 6, 4, (6, 2, 6, 5, 1, 3))),)

    @classmethod
    def pieces(cls, played: RoundRecord) -> tuple[Pieces, ...]:
        throws, finished = played.facts["throws"], [str(played.facts["target"])] * played.facts["size"]
        return Pieces("dice", list(throws[0]), "First throw"), Pieces("dice", finished, f"After throw {len(throws)}")

    @classmethod
    def recall(cls, played: RoundRecord, words: Words) -> tuple[str, ...]:
        throws, face, seed = (played.facts[key] for key in ("throws", "target", "seed"))
        if seed:
            first = words.plural(
                "It took {n} throw to make every die a {face} (seed {seed}). They fell:",
                "It took {n} throws to make every die a {face} (seed {seed}). They fell:",
                len(throws),
                face=face,
                seed=seed,
            )
        else:
            first = words.plural(
                "It took {n} throw to make every die a {face}. They fell:",
                "It took {n} throws to make every die a {face}. They fell:",
                len(throws),
                face=face,
            )
        return first, *_list_throws(throws)

    def _records_page(self, context: GameContext) -> Page:
        words, size = self.words, self._size(context)
        if seed := self.chosen(context, "seed"):
            terms = words.say("Seed {seed} replays a game, and sets no record.", seed=seed)
        else:
            terms = words.say("It is free. Play for a record.")
        tables = (score_table(context.scores, self._board(size), period, words) for period in Period)
        return Page(NAMES[size], (*map(words.say, RULES), terms), next(filter(None, tables), None))

    def _paytable_page(self, context: GameContext) -> Page:
        words, size, stake, unit = self.words, self._size(context), self.cost(context), self._unit(context)
        prizes, rows, first = self._prizes(size), [], 1
        for last in (prize.most_throws for prize in prizes):
            throws = words.say("{first} to {last}", first=first, last=last) if first < last else str(first)
            rows.append((throws, words.money(odds.winnings(prizes, stake, last, unit))))
            first = last + 1
        rows.append((words.say("{first} or more", first=first), words.say("nothing")))
        headings = words.say("Throws"), words.say("Back for your {stake}", stake=words.short_money(stake))
        percent = words.percent(float(odds.outcomes(size, prizes, stake, unit).return_percent))
        title = words.say("{game}: returns {percent}", game=NAMES[size], percent=percent)
        return Page(title, tuple(map(words.say, RULES)), Table(tuple(rows), headings))

    def _board(self, size: int) -> Board:
        title, heading = self.words.say("Best {game} scores", game=NAMES[size]), self.words.say("Throws")
        return Board(f"{self.id}.{size}", title, heading, lowest_wins=True, places=self._settings.best_scores)

    def _size(self, context: GameContext) -> int:
        """Read without `chosen`, since the stake's question depends on it."""
        return int(context.answers.get("dice", self._settings.dice))

    def _prizes(self, size: int) -> tuple[Prize, ...]:
        return odds.paytable(size, self._settings.return_percent)

    def _unit(self, context: GameContext) -> int:
        return self.coin_rule.unit if context.coin_play else 1

    @property
    def _table(self) -> range:
        return range(self._settings.min_stake, self._settings.max_stake + 1, 100)

    def _best_prize_left(self, memory: TenziMemory) -> str:
        last = next((prize.most_throws for prize in memory.prizes if prize.most_throws > memory.dice.throws), None)
        if last is None:
            return self.words.say("The prizes are out of reach.")
        return self.words.say(
            "Finish by throw {last} for {amount}.", last=last, amount=self.words.money(memory.back(last))
        )

    def _standing(self, memory: TenziMemory) -> str:
        if memory.replayed:
            return self.words.say("A replay sets no record.")
        standing = memory.standing
        return self.words.say(STANDINGS[standing.period], place=standing.place) if standing else ""

    def _throw(self, context: GameContext) -> str:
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

    def _settle(self, context: GameContext, memory: TenziMemory) -> None:
        dice, mean, variance = memory.dice, 0.0, 0.0
        if memory.stake:
            outcomes = odds.outcomes(dice.size, memory.prizes, memory.stake, memory.unit)
            mean, variance = float(outcomes.mean_net), float(outcomes.variance)
        elif not memory.replayed:
            memory.standing = context.score(self._board(dice.size), dice.throws, memory.name)
        result = Settlement(
            memory.stake,
            memory.back(dice.throws) - memory.stake,
            variant=NAMES[dice.size],
            player=memory.name,
            expected_net=mean,
            variance=variance,
            facts={"rolls": dice.throws} | ({"seed": memory.seed} if memory.seed else {}),
            figures={"size": dice.size, "target": dice.target, "throws": memory.throws, "seed": memory.seed},
        )
        context.settle(self.id, result)


def _list_throws(throws: list[str]) -> Iterator[str]:
    """Lists them in at most `_RECALL_LINES` lines. A very long game shows its start and its end."""
    numbered = [f"{number}: {'-'.join(faces)}" for number, faces in enumerate(throws, 1)]
    lines = textwrap.wrap(", ".join(each.replace(" ", "_") for each in numbered), 60, break_on_hyphens=False)
    if len(lines) > _RECALL_LINES:
        lines[_RECALL_LINES - 2 : -1] = ["…"]
    return (line.replace("_", " ") for line in lines)
